#include "canvas/path/sweep.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <string.h>

/* Chains nearer than this many pixels may lie in either order. */
#define SLACK 1e-4

/* Two neighbours are followed this many points ahead at a time, since they may part before. */
#define LOOK_AHEAD 48

#define NO_CHAIN UINT32_MAX
#define UNCHECKED (UINT32_MAX - 1)

enum {
    COST_OF_EVENT = 40,
    COST_OF_POINT = 6
};

typedef struct gso_swept_chain {
    const gso_vec2 *edge; /* the start of one that is not below the line */
    const gso_vec2 *last;
    const gso_vec2 *edge_since; /* as `edge` was at the subrow `since` */
    float left, right;
    gso_winding winding;
    gso_winding winding_after; /* of all that is just to its right */
    int32_t end;               /* subrows, as are the next and all events */
    int32_t since;
    int sign;          /* since then: 1 if it leads inside, -1 if it leads out, or else 0 */
    uint32_t neighbor; /* on its right, when its event was worked out */
} swept_chain;

typedef struct sweep {
    swept_chain *chains;
    uint32_t *order;
    int32_t *events; /* for each: its end, or when it must next be compared with its neighbour */
    size_t count;
    size_t first_changed; /* places in the order, at this subrow */
    size_t end_changed;
    int32_t subrow;
    double middle; /* of that, in pixels */
    gso_region_rule rule;
    gso_chains *boundary;
    bool is_out_of_memory;
    size_t cost;
} sweep;

static int32_t subrow_of(float y)
{
    return (int32_t)(y * GSO_SUBROWS);
}

static swept_chain *chain_at(const sweep *line, size_t place)
{
    return &line->chains[line->order[place]];
}

static const gso_vec2 *edge_at_line(const sweep *line, swept_chain *chain)
{
    while (chain->edge[1].y < line->middle) {
        chain->edge++;
    }
    return chain->edge;
}

static double x_of(const sweep *line, swept_chain *chain)
{
    return gso_edge_x(edge_at_line(line, chain), line->middle);
}

static void note_change(sweep *line, size_t first, size_t end)
{
    line->first_changed = gso_min_size(line->first_changed, first);
    line->end_changed = gso_max_size(line->end_changed, end);
}

/* Keeps the part of a chain that has had its present sign. */
static void keep_part(sweep *line, const swept_chain *chain)
{
    if (chain->sign == 0 || chain->since == line->subrow) {
        return;
    }
    const float top = (float)chain->since / GSO_SUBROWS;
    const float bottom = (float)line->subrow / GSO_SUBROWS;
    const gso_vec2 *first = chain->edge_since;
    while (first[1].y <= top && first + 1 < chain->last) {
        first++;
    }
    const gso_vec2 *last = line->subrow == chain->end ? chain->last : first + 1;
    while (last->y < bottom) {
        last++;
    }
    gso_chains *boundary = line->boundary;
    const size_t count = (size_t)(last - first) + 1;
    if (!gso_chains_reserve(boundary, count, 1)) {
        line->is_out_of_memory = true;
        return;
    }
    gso_vec2 *points =
        memcpy(boundary->points + boundary->point_count, first, count * sizeof *first);
    points[0] = (gso_vec2){(float)gso_edge_x(first, top), top};
    points[count - 1] = (gso_vec2){(float)gso_edge_x(last - 1, bottom), bottom};
    const uint32_t start = (uint32_t)boundary->point_count;
    boundary->items[boundary->count++] =
        (gso_chain){start, start + (uint32_t)count - 1, top, .winding = {chain->sign}};
    boundary->point_count += count;
}

/* Removes the chains that end here, and marks those that are due to be compared. */
static void take_events(sweep *line)
{
    size_t place = 0;
    while (place < line->count && line->events[place] != line->subrow) {
        place++;
    }
    size_t kept = place;
    for (; place < line->count; place++) {
        if (line->events[place] == line->subrow) {
            swept_chain *chain = chain_at(line, place);
            note_change(line, kept, kept + 1);
            chain->neighbor = UNCHECKED;
            if (chain->end == line->subrow) {
                keep_part(line, chain);
                continue;
            }
        }
        line->order[kept] = line->order[place];
        line->events[kept++] = line->events[place];
    }
    line->count = kept;
}

static void insert(sweep *line, const gso_chains *given, size_t index)
{
    const gso_chain *source = &given->items[index];
    swept_chain *chain = &line->chains[index];
    *chain = (swept_chain){.edge = given->points + source->first,
                           .last = given->points + source->last,
                           .left = source->left,
                           .right = source->right,
                           .winding = source->winding,
                           .end = subrow_of(given->points[source->last].y),
                           .neighbor = UNCHECKED};
    const double x = x_of(line, chain);
    size_t place = 0;
    for (size_t end = line->count; place < end;) {
        const size_t middle = (place + end) / 2;
        const bool is_after = x_of(line, chain_at(line, middle)) <= x;
        place = is_after ? middle + 1 : place;
        end = is_after ? end : middle;
    }
    const size_t moved = line->count++ - place;
    memmove(&line->order[place + 1], &line->order[place], moved * sizeof *line->order);
    memmove(&line->events[place + 1], &line->events[place], moved * sizeof *line->events);
    line->order[place] = (uint32_t)index;
    line->events[place] = chain->end;
    line->end_changed += line->end_changed > place;
    note_change(line, place, place + 1);
    line->cost += COST_OF_EVENT + moved / 4;
}

static bool is_checked(const sweep *line, size_t place)
{
    const uint32_t neighbor = place + 1 < line->count ? line->order[place + 1] : NO_CHAIN;
    return chain_at(line, place)->neighbor == neighbor;
}

/* An insertion sort, of as much as has changed. */
static void restore_order(sweep *line, double budget)
{
    size_t place = line->first_changed - (line->first_changed > 0);
    while (place + 1 < line->count && place < line->end_changed && (double)line->cost < budget) {
        swept_chain *left = chain_at(line, place);
        swept_chain *right = chain_at(line, place + 1);
        if (is_checked(line, place) || left->right <= right->left ||
            x_of(line, left) <= x_of(line, right) + SLACK) {
            place++;
            continue;
        }
        line->order[place] = (uint32_t)(right - line->chains);
        line->order[place + 1] = (uint32_t)(left - line->chains);
        left->neighbor = UNCHECKED;
        right->neighbor = UNCHECKED;
        note_change(line, place, place + 2);
        line->cost += COST_OF_EVENT;
        place -= place > 0;
    }
}

/* The first subrow whose middle is below `y`, but no earlier than the next. */
static int32_t subrow_after(const sweep *line, double y)
{
    const int32_t subrow = (int32_t)(y * GSO_SUBROWS + 0.5);
    return subrow > line->subrow ? subrow : line->subrow + 1;
}

/* They are in order at the line, or where the later of these edges starts, but not at `end`. */
static int32_t crossing_of(const sweep *line, const gso_vec2 *left, const gso_vec2 *right,
                           double end)
{
    const double start = gso_greater(line->middle, gso_greater(left->y, right->y));
    const double first_gap = gso_edge_x(right, start) - gso_edge_x(left, start) + SLACK;
    const double last_gap = gso_edge_x(right, end) - gso_edge_x(left, end) + SLACK;
    const bool is_between = first_gap > 0.0 && last_gap < 0.0;
    return subrow_after(
        line, is_between ? start + (end - start) * first_gap / (first_gap - last_gap) : start);
}

/* When two neighbours must next be compared: as they cross, or never. Each step tests the next
 * point of either against the other's edge. */
static int32_t next_meeting(sweep *line, swept_chain *left, swept_chain *right)
{
    if (left->right <= right->left) {
        return INT32_MAX;
    }
    const gso_vec2 *edge = edge_at_line(line, left);
    const gso_vec2 *other = edge_at_line(line, right);
    const float end = left->last->y < right->last->y ? left->last->y : right->last->y;
    int side = 1; /* -1 while `edge` is the right one */
    for (int step = 0; step < LOOK_AHEAD; step++) {
        const int swaps = other[1].y < edge[1].y; /* as a branch, it cannot be predicted */
        const ptrdiff_t apart = (other - edge) & -swaps;
        edge += apart;
        other -= apart;
        side *= 1 - 2 * swaps;
        const gso_vec2 point = edge[1];
        const double height = other[1].y - other->y;
        const double overshoot = ((double)point.x - other->x) * height -
                                 ((double)other[1].x - other->x) * (point.y - other->y);
        if (overshoot * side > SLACK * height) {
            line->cost += (size_t)step * COST_OF_POINT;
            return crossing_of(line, side > 0 ? edge : other, side > 0 ? other : edge, point.y);
        }
        if (point.y == end) {
            line->cost += (size_t)step * COST_OF_POINT;
            return INT32_MAX;
        }
        edge++;
        other += other[1].y == point.y;
    }
    line->cost += LOOK_AHEAD * COST_OF_POINT;
    return subrow_after(line, edge->y);
}

static void schedule(sweep *line, size_t place)
{
    swept_chain *chain = chain_at(line, place);
    int32_t event = INT32_MAX;
    chain->neighbor = NO_CHAIN;
    if (place + 1 < line->count) {
        chain->neighbor = line->order[place + 1];
        event = next_meeting(line, chain, chain_at(line, place + 1));
    }
    line->events[place] = event < chain->end ? event : chain->end;
}

/* Between the changes at one subrow the windings may all differ, but beyond them none does. */
static void settle(sweep *line)
{
    size_t place = line->first_changed - (line->first_changed > 0);
    const size_t end = gso_min_size(line->end_changed, line->count);
    gso_winding winding = place > 0 ? chain_at(line, place - 1)->winding_after : (gso_winding){0};
    bool was_inside = gso_region_holds(line->rule, winding);
    for (; place < end; place++) {
        swept_chain *chain = chain_at(line, place);
        winding = gso_winding_add(winding, chain->winding);
        const bool is_inside = gso_region_holds(line->rule, winding);
        const int sign = is_inside - was_inside;
        if (sign != chain->sign) {
            keep_part(line, chain);
            chain->sign = sign;
            chain->since = line->subrow;
            chain->edge_since = chain->edge;
        }
        chain->winding_after = winding;
        was_inside = is_inside;
        if (!is_checked(line, place)) {
            schedule(line, place);
        }
        line->cost += COST_OF_POINT;
    }
}

static int32_t earliest(const int32_t *events, size_t count, int32_t first)
{
    for (size_t place = 0; place < count; place++) {
        first = events[place] < first ? events[place] : first;
    }
    return first;
}

gso_result gso_sweep(gso_sweep_memory *memory, const gso_chains *chains, gso_region_rule rule,
                     double budget, gso_chains *boundary)
{
    const gso_allocator *allocator = chains->allocator;
    if (!GSO_RESERVE(allocator, memory->chains, memory->chain_capacity, chains->count) ||
        !GSO_RESERVE(allocator, memory->order, memory->order_capacity, chains->count) ||
        !GSO_RESERVE(allocator, memory->events, memory->event_capacity, chains->count)) {
        return GSO_ERROR_OUT_OF_MEMORY;
    }
    sweep line = {memory->chains, memory->order, memory->events, .rule = rule,
                  .boundary = boundary};
    boundary->count = 0;
    boundary->point_count = 0;
    memory->steps = 0.0;
    size_t next = 0;
    while (next < chains->count || line.count > 0) {
        const int32_t top = next < chains->count ? subrow_of(chains->items[next].top) : INT32_MAX;
        line.subrow = earliest(line.events, line.count, top);
        line.middle = (line.subrow + 0.5) / GSO_SUBROWS;
        line.first_changed = SIZE_MAX;
        line.end_changed = 0;
        line.cost += COST_OF_EVENT + line.count;
        take_events(&line);
        for (; next < chains->count && subrow_of(chains->items[next].top) == line.subrow &&
               (double)line.cost < budget;
             next++) {
            insert(&line, chains, next);
        }
        restore_order(&line, budget);
        memory->steps = (double)line.cost;
        if (memory->steps >= budget) {
            return GSO_ERROR_LIMIT;
        }
        settle(&line);
    }
    return line.is_out_of_memory ? GSO_ERROR_OUT_OF_MEMORY : GSO_OK;
}
