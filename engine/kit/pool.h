/* A pool of temporary textures, targets and buffers. An entry is marked in use from when it is
 * acquired until it is released, and idle entries are freed after a while. What is acquired holds
 * whatever its last user left there, and stays the pool's to destroy. */
#ifndef GESSO_KIT_POOL_H
#define GESSO_KIT_POOL_H

#include <gesso/target.h>

#define GSO_POOL_MAX_COLORS 3

/* A 2D texture, of colour or depth. */
typedef struct gso_pool_texture_key {
    gso_format format;
    int width;
    int height;
    int level_count; /* as in gso_texture_desc */
    gso_alpha_mode alpha_mode;
    bool may_be_taller; /* an idle texture with up to four times the rows will do */
} gso_pool_texture_key;

/* A target with textures of its own. Its colours are tagged as premultiplied. */
typedef struct gso_pool_target_key {
    int width;
    int height;
    int samples;
    gso_format colors[GSO_POOL_MAX_COLORS]; /* GSO_FORMAT_DEFAULT for none */
    int level_count;                        /* of the first colour; the target draws to level 0 */
    gso_format depth;                       /* GSO_FORMAT_DEFAULT for none */
    bool sampled_depth;                     /* depth is a texture, not a renderbuffer */
} gso_pool_target_key;

typedef struct gso_pooled_target {
    gso_target target;
    gso_texture colors[GSO_POOL_MAX_COLORS];
    gso_texture depth; /* null without `sampled_depth` */
} gso_pooled_target;

typedef struct gso_pool_entry gso_pool_entry;

/* Fill in the first three fields and leave the rest zero. A round is the owner's unit of work,
 * such as a render. */
typedef struct gso_pool {
    const char *label;        /* of the objects that it creates; not copied */
    uint64_t max_idle_rounds; /* 0 for no limit */
    uint64_t max_spare_bytes; /* kept beside what the latest round used; 0 for no limit */

    gso_pool_entry *entries;
    size_t count;
    size_t capacity;
    uint64_t round;
    uint64_t clock; /* counts releases, to order the idle entries */
} gso_pool;

/* Each takes an idle entry that matches, or creates one. If that fails for want of memory, idle
 * entries are freed and it is tried again. A buffer may be up to four times the size asked for. */
gso_result gso_pool_acquire_texture(gso_context *ctx, gso_pool *pool, gso_pool_texture_key key,
                                    gso_texture *texture);
gso_result gso_pool_acquire_target(gso_context *ctx, gso_pool *pool, gso_pool_target_key key,
                                   gso_pooled_target *target);
gso_result gso_pool_acquire_buffer(gso_context *ctx, gso_pool *pool, size_t size,
                                   gso_buffer *buffer);

/* Whether acquiring this texture would create nothing. */
bool gso_pool_has_texture(const gso_pool *pool, gso_pool_texture_key key);

/* Makes the texture, target or buffer with this id idle. An id of 0 is ignored. */
void gso_pool_release(gso_pool *pool, uint64_t id);

/* Releases everything, and frees what is past the pool's limits. */
void gso_pool_end_round(gso_context *ctx, gso_pool *pool);

/* Frees idle entries, oldest first, until they take at most `max_idle_bytes`. */
void gso_pool_trim(gso_context *ctx, gso_pool *pool, uint64_t max_idle_bytes);

/* Frees everything, in use or not. The pool can be used again. */
void gso_pool_clear(gso_context *ctx, gso_pool *pool);

#endif
