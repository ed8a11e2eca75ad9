#include "canvas/path/chains.h"

#include "base/memory.h"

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

static double clamp(double value, double low, double high)
{
    return gso_lesser(gso_greater(value, low), high);
}

/* The x of a line at a y. Unlike a step from one end, it holds when both ends are far away. */
static double x_at(gso_xy start, gso_xy end, double y)
{
    const double x = (gso_xy_cross(start, end) + y * (end.x - start.x)) / (end.y - start.y);
    return clamp(x, gso_lesser(start.x, end.x), gso_greater(start.x, end.x));
}

static double y_at(gso_xy start, gso_xy end, double x)
{
    return x_at((gso_xy){start.y, start.x}, (gso_xy){end.y, end.x}, x);
}

static void add_clamped(gso_polygons *pressed, gso_xy_box window, gso_xy point)
{
    gso_polygons_add(pressed, (gso_xy){clamp(point.x, window.low.x, window.high.x),
                                       clamp(point.y, window.low.y, window.high.y)});
}

/* The points where an edge passes the window's sides, in order, and its end. */
static void add_pressed_edge(gso_polygons *pressed, gso_xy_box window, gso_xy start, gso_xy end)
{
    gso_xy first = {start.x, clamp(start.y, window.low.y, window.high.y)};
    gso_xy last = {end.x, clamp(end.y, window.low.y, window.high.y)};
    if (first.y != last.y) {
        if (first.y != start.y) {
            first.x = x_at(start, end, first.y);
            add_clamped(pressed, window, first);
        }
        last.x = last.y != end.y ? x_at(start, end, last.y) : last.x;
        const bool goes_right = first.x < last.x;
        for (int index = 0; index < 2; index++) {
            const double side = (index == 0) == goes_right ? window.low.x : window.high.x;
            if ((first.x < side) != (last.x < side)) {
                add_clamped(pressed, window, (gso_xy){side, y_at(start, end, side)});
            }
        }
    }
    add_clamped(pressed, window, last);
}

/* Adding it leaves a double with no bit finer than a subrow. */
static float snap(double y)
{
    const double rounder = 6755399441055744.0 / GSO_SUBROWS;
    return (float)(y + rounder - rounder);
}

static void add_chain(gso_chains *chains, const gso_vec2 *first, const gso_vec2 *last,
                      int direction, bool is_stroke)
{
    const size_t count = (size_t)(last - first) + 1;
    const gso_vec2 *top = direction > 0 ? first : last;
    const uint32_t start = (uint32_t)chains->point_count;
    gso_vec2 *points = chains->points + start;
    for (size_t index = 0; index < count; index++) {
        points[index] = top[(ptrdiff_t)index * direction];
    }
    chains->point_count += count;
    chains->items[chains->count++] =
        (gso_chain){start,
                    start + (uint32_t)count - 1,
                    points->y,
                    {is_stroke ? 0 : direction, is_stroke ? direction : 0}};
}

static gso_vec2 snapped(gso_xy point)
{
    return (gso_vec2){(float)point.x, snap(point.y)};
}

/* The polygon is laid out from a top to that top again, so that no chain is cut in two. It goes
 * past the room that its chains can take, which is two points for each of its own. */
static void add_polygon(gso_chains *chains, const gso_xy *points, size_t count, double top,
                        bool is_stroke)
{
    size_t start = 0;
    while (start + 1 < count && points[start].y > top) {
        start++;
    }
    gso_vec2 *next = chains->points + chains->point_count + 2 * count;
    for (size_t index = start; index < count; index++) {
        next[index - start] = snapped(points[index]);
    }
    for (size_t index = 0; index <= start; index++) {
        next[count - start + index] = snapped(points[index]);
    }
    for (const gso_vec2 *end = next + count; next < end;) {
        const gso_vec2 *first = next;
        const int direction = (next[1].y > next->y) - (next[1].y < next->y);
        for (next++; next < end && (next[1].y - next->y) * (float)direction > 0.0f;) {
            next++;
        }
        if (direction != 0) {
            add_chain(chains, first, next, direction, is_stroke);
        }
    }
}

static gso_xy_box transform_points(gso_xy *points, size_t count, const gso_xy_transform *to_pixels)
{
    const gso_xy_transform transform = *to_pixels;
    gso_xy_box box = GSO_XY_BOX_EMPTY;
    for (size_t index = 0; index < count; index++) {
        const gso_xy point = gso_xy_apply(&transform, points[index]);
        points[index] = point;
        box = gso_xy_box_add(box, point);
    }
    return box;
}

static void count_polygon(const gso_xy *points, size_t count, gso_xy center,
                          gso_polygon_census *census)
{
    gso_xy previous = gso_xy_subtract(points[count - 1], center);
    const double sense = gso_xy_cross(gso_xy_subtract(points[count - 2], center),
                                      gso_xy_subtract(points[0], center));
    int half_turns = 0;
    for (size_t index = 0; index < count; index++) {
        const gso_xy point = gso_xy_subtract(points[index], center);
        if (!(gso_xy_cross(previous, point) * sense > 0.0) && !gso_xy_equal(previous, point)) {
            census->others++;
            return;
        }
        half_turns += (point.y > 0.0) != (previous.y > 0.0);
        previous = point;
    }
    census->others += half_turns != 2;
    *(sense > 0.0 ? &census->clockwise_stars : &census->anticlockwise_stars) += 1;
}

static bool holds(gso_xy_box outer, gso_xy_box inner)
{
    return inner.low.x >= outer.low.x && inner.low.y >= outer.low.y &&
           inner.high.x <= outer.high.x && inner.high.y <= outer.high.y;
}

gso_result gso_chains_add(gso_chains *chains, gso_polygons *polygons, const gso_path_view *view,
                          bool is_stroke, gso_polygons *scratch, gso_polygon_census *census)
{
    for (size_t index = 0; index < polygons->end_count && polygons->failure == GSO_OK; index++) {
        const size_t start = index > 0 ? polygons->ends[index - 1] : 0;
        gso_xy *points = polygons->points + start;
        size_t count = polygons->ends[index] - start;
        const gso_xy_box box = transform_points(points, count, &view->to_pixels);
        if (!gso_xy_boxes_meet(box, view->window)) {
            continue;
        }
        if (census->others == 0) {
            count_polygon(points, count, gso_xy_mix(box.low, box.high, 0.5), census);
        }
        if (!holds(view->window, box)) {
            gso_polygons_clear(scratch);
            for (size_t point = 0; point < count; point++) {
                add_pressed_edge(scratch, view->window, points[point], points[(point + 1) % count]);
            }
            if (scratch->failure != GSO_OK) {
                return scratch->failure;
            }
            points = scratch->points;
            count = scratch->count;
        }
        if (!gso_chains_reserve(chains, 3 * count + 1, count)) {
            return GSO_ERROR_OUT_OF_MEMORY;
        }
        add_polygon(chains, points, count, gso_greater(box.low.y, view->window.low.y), is_stroke);
    }
    return polygons->failure;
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

void gso_chains_sort(gso_chains *chains)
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

double gso_chains_height(const gso_chains *chains)
{
    double height = 0.0;
    for (size_t index = 0; index < chains->count; index++) {
        height += chains->points[chains->items[index].last].y - chains->items[index].top;
    }
    return height;
}
