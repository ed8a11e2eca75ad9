/* Which parts of an array have changed since it was uploaded, as a bit for each element. */
#ifndef GESSO_SCENE_DIRTY_BITS_H
#define GESSO_SCENE_DIRTY_BITS_H

#include "kit/ranges.h"

/* Starts zeroed. */
typedef struct gso_dirty_bits {
    uint64_t *words;
    size_t capacity;
    bool any;
} gso_dirty_bits;

gso_result gso_dirty_bits_reserve(gso_context *ctx, gso_dirty_bits *dirty, size_t element_count);
void gso_dirty_bits_free(gso_context *ctx, gso_dirty_bits *dirty);

void gso_dirty_bits_mark(gso_dirty_bits *dirty, uint32_t first, uint32_t count);

/* Calls `upload` for each changed range among the first `element_count` elements, and clears the
 * marks if none fails. Ranges that are close together become one. */
gso_result gso_dirty_bits_flush(gso_dirty_bits *dirty, uint32_t element_count, size_t element_size,
                                gso_result (*upload)(void *user, gso_range range), void *user);

#endif
