/* Find-or-compile: a bounded cache from a key to a shader variant, which is a program, a pipeline
 * or any other handle. It never waits for a program, so one may be made `asynchronous`.
 *
 * A frame with one variant too many would compile them all, every time. So the cache remembers the
 * keys that it has dropped, and makes room for one more whenever such a key comes back. */
#ifndef GESSO_KIT_PROGRAMS_H
#define GESSO_KIT_PROGRAMS_H

#include "base/cache.h"

enum {
    GSO_VARIANT_GROWTH = 16 /* how many times its `max_count` a cache may come to hold */
};

/* What a cache holds. Define it once, as a static constant. */
typedef struct gso_variant_type {
    /* Returns a new handle's id, or 0 with the error set. It may use other caches. */
    uint64_t (*build)(gso_context *ctx, const void *key, void *user);
    void (*destroy)(gso_context *ctx, uint64_t id);
    size_t max_count; /* past which, until it grows, the least recently used variant is destroyed */
} gso_variant_type;

/* For `destroy`. */
void gso_variant_destroy_program(gso_context *ctx, uint64_t id);
void gso_variant_destroy_pipeline(gso_context *ctx, uint64_t id);

/* Starts zeroed. Keys are compared as bytes, so they must have no padding. */
typedef struct gso_variant_cache {
    gso_cache entries;
    gso_cache built; /* the hashes of their keys, which outlast them */
} gso_variant_cache;

/* The id for a key, or 0 if it has not been built. */
uint64_t gso_variant_cache_find(gso_variant_cache *cache, const void *key, size_t key_size);

/* Finds, or else builds and keeps. `*id` is 0 on failure, and a failure is not remembered. The
 * handle is the cache's, and outlives at least `max_count` - 1 further builds. */
gso_result gso_variant_cache_get(gso_context *ctx, gso_variant_cache *cache,
                                 const gso_variant_type *type, const void *key, size_t key_size,
                                 void *user, uint64_t *id);

/* Destroys every variant. The cache can be used again. */
void gso_variant_cache_clear(gso_variant_cache *cache);

#endif
