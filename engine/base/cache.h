/* A map from byte strings to fixed-size values that evicts the least recently used entry. */
#ifndef GESSO_BASE_CACHE_H
#define GESSO_BASE_CACHE_H

#include <gesso/base.h>

typedef struct gso_cache_entry gso_cache_entry;

/* Fill in the first five fields and leave the rest zero. */
typedef struct gso_cache {
    const gso_allocator *allocator;
    size_t value_size;
    size_t max_count;
    void (*evict)(void *user, void *value); /* releases what a value holds; may be NULL */
    void *user;

    struct gso_cache_slot *slots;
    size_t slot_count;
    size_t count;
    gso_cache_entry *newest;
    gso_cache_entry *oldest;
    gso_cache_entry *expected;
} gso_cache;

/* The value for a key, now the most recently used, or NULL. It stays in place until evicted. */
void *gso_cache_find(gso_cache *cache, const void *key, size_t key_size);

/* The same, for keys that come in much the same order each time round, as those of a frame do. It
 * first tries the entry that followed the last one found, which needs no hash. `*next` is the value
 * that it now expects, for prefetching, or NULL. */
void *gso_cache_find_in_turn(gso_cache *cache, const void *key, size_t key_size, const void **next);

/* Adds a key that is not there, and returns its zeroed value; NULL if memory runs out. */
void *gso_cache_insert(gso_cache *cache, const void *key, size_t key_size);

/* The least and the most recently used values, or NULL. */
void *gso_cache_oldest(const gso_cache *cache);
void *gso_cache_newest(const gso_cache *cache);

/* Evicts the entry that holds `value`. */
void gso_cache_remove(gso_cache *cache, void *value);

/* Evicts everything and frees the memory. The cache can be used again. */
void gso_cache_clear(gso_cache *cache);

#endif
