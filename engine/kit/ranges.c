#include "kit/ranges.h"

#include "base/memory.h"

#include <gesso/extension.h>

#include <assert.h>
#include <string.h>

static gso_range *find_gap(gso_range_allocator *ranges, size_t count)
{
    if (count > ranges->gap_limit) {
        return NULL;
    }
    for (size_t i = 0; i < ranges->gap_count; i++) {
        if (ranges->gaps[i].count >= count) {
            return &ranges->gaps[i];
        }
    }
    ranges->gap_limit = (uint32_t)count - 1;
    return NULL;
}

static void remove_gap(gso_range_allocator *ranges, gso_range *gap)
{
    const gso_range *end = ranges->gaps + --ranges->gap_count;
    memmove(gap, gap + 1, (size_t)(end - gap) * sizeof *gap);
}

bool gso_ranges_fit(gso_range_allocator *ranges, size_t count, size_t limit)
{
    return count == 0 || (uint64_t)ranges->end + count <= limit || find_gap(ranges, count);
}

gso_result gso_ranges_acquire(gso_context *ctx, gso_range_allocator *ranges, size_t count,
                              gso_range *range)
{
    *range = (gso_range){0};
    if (count == 0) {
        return GSO_OK;
    }
    if (!gso_ranges_fit(ranges, count, INT32_MAX)) {
        return gso_context_fail(ctx, GSO_ERROR_LIMIT, "%zu elements do not fit after %u others",
                                count, (unsigned)ranges->end);
    }
    if (!GSO_RESERVE(gso_context_allocator(ctx), ranges->gaps, ranges->gap_capacity,
                     ranges->live_count + 1)) {
        return gso_context_fail(ctx, GSO_ERROR_OUT_OF_MEMORY, "out of memory for a list of ranges");
    }
    ranges->live_count++;
    gso_range *gap = find_gap(ranges, count);
    *range = (gso_range){gap ? gap->first : ranges->end, (uint32_t)count};
    if (!gap) {
        ranges->end += range->count;
    } else if (gap->count == count) {
        remove_gap(ranges, gap);
    } else {
        *gap = (gso_range){gap->first + range->count, gap->count - range->count};
    }
    return GSO_OK;
}

static gso_range *first_gap_after(const gso_range_allocator *ranges, uint32_t place)
{
    size_t low = 0;
    size_t high = ranges->gap_count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (ranges->gaps[middle].first < place) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return ranges->gaps + low;
}

void gso_ranges_release(gso_range_allocator *ranges, gso_range *range)
{
    gso_range freed = *range;
    *range = (gso_range){0};
    if (freed.count == 0) {
        return;
    }
    assert(ranges->live_count > 0 && freed.first + freed.count <= ranges->end);
    ranges->live_count--;
    gso_range *place = first_gap_after(ranges, freed.first);
    if (place < ranges->gaps + ranges->gap_count && place->first == freed.first + freed.count) {
        freed.count += place->count;
        remove_gap(ranges, place);
    }
    if (place > ranges->gaps && place[-1].first + place[-1].count == freed.first) {
        place--;
        freed = (gso_range){place->first, place->count + freed.count};
        remove_gap(ranges, place);
    }
    if (freed.first + freed.count == ranges->end) {
        ranges->end = freed.first;
        return;
    }
    assert(ranges->gap_count < ranges->gap_capacity);
    memmove(place + 1, place, (size_t)(ranges->gaps + ranges->gap_count++ - place) * sizeof *place);
    *place = freed;
    ranges->gap_limit = freed.count > ranges->gap_limit ? freed.count : ranges->gap_limit;
}

void gso_ranges_free(gso_context *ctx, gso_range_allocator *ranges)
{
    gso_deallocate(gso_context_allocator(ctx), ranges->gaps);
    *ranges = (gso_range_allocator){0};
}
