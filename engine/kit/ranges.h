/* Hands out ranges of an array that lives elsewhere, such as in a GPU buffer: first fit, with
 * neighbouring gaps merged. The array is taken to be endless, and its owner grows it to `end`. */
#ifndef GESSO_KIT_RANGES_H
#define GESSO_KIT_RANGES_H

#include <gesso/base.h>

typedef struct gso_range {
    uint32_t first;
    uint32_t count;
} gso_range;

/* Starts zeroed. */
typedef struct gso_range_allocator {
    uint32_t end; /* of the last range in use */
    size_t live_count;
    gso_range *gaps; /* in order; it has room for one beside each live range */
    size_t gap_count;
    size_t gap_capacity;
    uint32_t gap_limit; /* no gap is larger */
} gso_range_allocator;

/* A count of 0 gives an empty range. */
gso_result gso_ranges_acquire(gso_context *ctx, gso_range_allocator *ranges, size_t count,
                              gso_range *range);

/* Leaves the range empty. An empty one is ignored. */
void gso_ranges_release(gso_range_allocator *ranges, gso_range *range);

/* Whether a range of this count would end at or before `limit`. */
bool gso_ranges_fit(gso_range_allocator *ranges, size_t count, size_t limit);

void gso_ranges_free(gso_context *ctx, gso_range_allocator *ranges);

#endif
