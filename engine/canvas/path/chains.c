#include "canvas/path/chains.h"

#include "base/lanes.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <stdlib.h>

#define FEW_CHAINS 48

bool gso_chains_reserve(gso_chains *chains, size_t point_count, size_t chain_count)
{
    const size_t points = chains->point_count + point_count;
    const size_t items = chains->count + chain_count;
    return (points <= chains->point_capacity && items <= chains->capacity) ||
           (GSO_RESERVE(chains->allocator, chains->points, chains->point_capacity, points) &&
            GSO_RESERVE(chains->allocator, chains->items, chains->capacity, items));
}

static void copy_snapped(gso_vec2 *copy, const gso_vec2 *points, size_t count)
{
    for (size_t index = 0; index < count; index++) {
        const int32_t subrow = (int32_t)(points[index].y * GSO_SUBROWS + 0.5f);
        copy[index] = (gso_vec2){points[index].x, (float)subrow * (1.0f / GSO_SUBROWS)};
    }
}

/* Adds the chain that starts at a point, unless its first edge is level, and returns its end. */
static const gso_vec2 *add_chain(gso_chains *chains, const gso_vec2 *first, const gso_vec2 *end,
                                 gso_winding winding)
{
    const int direction = (first[1].y > first->y) - (first[1].y < first->y);
    const gso_vec2 *last = first + 1;
    if (direction == 0) {
        return last;
    }
    while (last < end && (last[1].y - last->y) * (float)direction > 0.0f) {
        last++;
    }
    const size_t count = (size_t)(last - first) + 1;
    const gso_vec2 *next = direction > 0 ? first : last;
    const uint32_t start = (uint32_t)chains->point_count;
    gso_chain chain = {start,   start + (uint32_t)count - 1,
                       next->y, next->x,
                       next->x, {direction * winding.fill, direction * winding.stroke}};
    for (size_t index = 0; index < count; index++, next += direction) {
        chains->points[start + index] = *next;
        chain.left = gso_min_float(chain.left, next->x);
        chain.right = gso_max_float(chain.right, next->x);
    }
    chains->point_count += count;
    chains->items[chains->count++] = chain;
    return last;
}

/* The loop is laid out from where it first turns back, so that no chain is cut in two. That goes
 * past the room that its chains can take, which is two points for each of its own. */
static void split_loop(gso_chains *chains, const gso_vec2 *points, size_t count,
                       gso_winding winding)
{
    size_t start = 1;
    while (start < count && (points[start + 1].y > points[start].y) == (points[1].y > points->y)) {
        start++;
    }
    gso_vec2 *laid = chains->points + chains->point_count + 2 * count + 1;
    copy_snapped(laid, points + start, count - start);
    copy_snapped(laid + count - start, points, start + 1);
    for (const gso_vec2 *next = laid; next < laid + count;) {
        next = add_chain(chains, next, laid + count, winding);
    }
}

static int compare_tops(const void *first, const void *second)
{
    const gso_chain *one = first;
    const gso_chain *other = second;
    if (one->top != other->top) {
        return one->top < other->top ? -1 : 1;
    }
    return (one->first > other->first) - (one->first < other->first);
}

static void sort(gso_chains *chains)
{
    gso_chain *items = chains->items;
    if (chains->count > FEW_CHAINS) {
        qsort(items, chains->count, sizeof *items, compare_tops);
        return;
    }
    for (size_t index = 1; index < chains->count; index++) {
        const gso_chain chain = items[index];
        size_t place = index;
        for (; place > 0 && items[place - 1].top > chain.top; place--) {
            items[place] = items[place - 1];
        }
        items[place] = chain;
    }
}

bool gso_chains_split(gso_chains *chains, const gso_chains *loops)
{
    chains->count = 0;
    chains->point_count = 0;
    for (size_t index = 0; index < loops->count; index++) {
        const gso_chain *loop = &loops->items[index];
        const size_t count = loop->last - loop->first;
        if (!gso_chains_reserve(chains, 3 * count + 2, count)) {
            return false;
        }
        split_loop(chains, loops->points + loop->first, count, loop->winding);
    }
    sort(chains);
    return true;
}

double gso_chains_height(const gso_chains *chains)
{
    double height = 0.0;
    for (size_t index = 0; index < chains->count; index++) {
        height += chains->points[chains->items[index].last].y - chains->items[index].top;
    }
    return height;
}

gso_xy_box gso_chains_box(const gso_chains *chains)
{
    if (chains->point_count == 0) {
        return GSO_XY_BOX_EMPTY;
    }
    const gso_vec2 *last = chains->points + chains->point_count - 1;
    gso_lanes low = GSO_LANES(last->x, last->y, last->x, last->y);
    gso_lanes high = low;
    for (const gso_vec2 *pair = chains->points; pair < last; pair += 2) {
        low = gso_lanes_min(low, gso_lanes_load(pair));
        high = gso_lanes_max(high, gso_lanes_load(pair));
    }
    gso_vec2 corners[2];
    gso_lanes_store(corners,
                    GSO_LANES_PICK(gso_lanes_min(low, GSO_LANES_SWIZZLE(low, 2, 3, 0, 1)),
                                   gso_lanes_max(high, GSO_LANES_SWIZZLE(high, 2, 3, 0, 1)), 0, 1,
                                   0, 1));
    return (gso_xy_box){gso_xy_from(corners[0]), gso_xy_from(corners[1])};
}
