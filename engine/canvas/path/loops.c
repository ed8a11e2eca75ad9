#include "canvas/path/loops.h"

#include "base/lanes.h"

#define MOST_NESTED 4

/* The x of a line at a y. Unlike a step from one end, it holds when both ends are far away. */
static double x_at(gso_xy start, gso_xy end, double y)
{
    const double x = (gso_xy_cross(start, end) + y * (end.x - start.x)) / (end.y - start.y);
    return gso_clamp_double(x, gso_lesser(start.x, end.x), gso_greater(start.x, end.x));
}

static double y_at(gso_xy start, gso_xy end, double x)
{
    return x_at((gso_xy){start.y, start.x}, (gso_xy){end.y, end.x}, x);
}

static void add_clamped(gso_polygons *pressed, gso_xy_box window, gso_xy point)
{
    gso_polygons_add(pressed, (gso_xy){gso_clamp_double(point.x, window.low.x, window.high.x),
                                       gso_clamp_double(point.y, window.low.y, window.high.y)});
}

/* The points where an edge passes the window's sides, in order, and its end. */
static void add_pressed_edge(gso_polygons *pressed, gso_xy_box window, gso_xy start, gso_xy end)
{
    gso_xy first = {start.x, gso_clamp_double(start.y, window.low.y, window.high.y)};
    gso_xy last = {end.x, gso_clamp_double(end.y, window.low.y, window.high.y)};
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

static bool holds(gso_xy_box outer, gso_xy_box inner)
{
    return inner.low.x >= outer.low.x && inner.low.y >= outer.low.y &&
           inner.high.x <= outer.high.x && inner.high.y <= outer.high.y;
}

/* Leaves the polygon in `pressed`, in pixels; or nothing, if it is out of view. */
static void press(gso_xy *points, size_t count, const gso_path_view *view, gso_polygons *pressed)
{
    gso_xy_box box = GSO_XY_BOX_EMPTY;
    for (size_t index = 0; index < count; index++) {
        points[index] = gso_xy_apply(&view->to_pixels, points[index]);
        box = gso_xy_box_add(box, points[index]);
    }
    gso_polygons_clear(pressed);
    const bool is_inside = holds(view->window, box);
    for (size_t index = 0; index < count && gso_xy_boxes_meet(box, view->window); index++) {
        if (is_inside) {
            gso_polygons_add(pressed, points[index]);
        } else {
            add_pressed_edge(pressed, view->window, points[index], points[(index + 1) % count]);
        }
    }
}

static bool add_loop(gso_chains *loops, const gso_xy *points, size_t count,
                     gso_xy_transform to_pixels, bool is_stroke)
{
    if (count == 0) {
        return true;
    }
    count -= count > 1 && gso_xy_equal(points[0], points[count - 1]);
    if (!gso_chains_reserve(loops, count + 1, 1)) {
        return false;
    }
    const uint32_t first = (uint32_t)loops->point_count;
    gso_vec2 *added = loops->points + first;
    for (size_t index = 0; index < count; index++) {
        added[index] = gso_xy_narrow(gso_xy_apply(&to_pixels, points[index]));
    }
    added[count] = added[0];
    loops->point_count += count + 1;
    loops->items[loops->count++] =
        (gso_chain){first, first + (uint32_t)count, .winding = {!is_stroke, is_stroke}};
    return true;
}

gso_result gso_loops_add(gso_chains *loops, gso_polygons *polygons, const gso_path_view *view,
                         bool is_stroke, gso_polygons *scratch)
{
    for (size_t index = 0; index < polygons->end_count && polygons->failure == GSO_OK; index++) {
        const size_t start = index > 0 ? polygons->ends[index - 1] : 0;
        gso_xy *points = polygons->points + start;
        const size_t count = polygons->ends[index] - start;
        if (!view->holds_all) {
            press(points, count, view, scratch);
            polygons->failure = scratch->failure;
        }
        const gso_xy_transform identity = {.a = 1.0, .d = 1.0};
        if (!(view->holds_all
                  ? add_loop(loops, points, count, view->to_pixels, is_stroke)
                  : add_loop(loops, scratch->points, scratch->count, identity, is_stroke))) {
            return GSO_ERROR_OUT_OF_MEMORY;
        }
    }
    return polygons->failure;
}

/* How a loop lies about a point. */
typedef struct orbit {
    int sense;      /* 1 if it goes once round clockwise, -1 if anticlockwise, or else 0 */
    float nearest;  /* squared, and no more than it truly is */
    float farthest; /* squared */
} orbit;

/* Lanes 0 and 2 each serve every other edge. */
typedef struct orbit_sums {
    gso_lanes least_turn;
    gso_lanes most_turn;
    gso_lanes nearest;
    gso_lanes farthest;
    unsigned half_turns;
} orbit_sums;

static inline gso_lanes exchanged(gso_lanes pairs)
{
    return GSO_LANES_SWIZZLE(pairs, 1, 0, 3, 2);
}

static inline gso_lanes dots_of(gso_lanes first, gso_lanes second)
{
    const gso_lanes products = gso_lanes_multiply(first, second);
    return gso_lanes_add(products, exchanged(products));
}

/* An edge that points straight at the centre or away turns by nothing, and is let through. */
static inline void add_two_edges(orbit_sums *sums, gso_lanes starts, gso_lanes ends)
{
    const gso_lanes products = gso_lanes_multiply(starts, exchanged(ends));
    const gso_lanes turns = gso_lanes_subtract(products, exchanged(products));
    const gso_lanes slack = gso_lanes_multiply(dots_of(starts, ends), gso_lanes_all(1e-7f));
    const gso_lanes steps = gso_lanes_subtract(ends, starts);
    const gso_lanes from_line =
        gso_lanes_divide(gso_lanes_multiply(turns, turns), dots_of(steps, steps));
    const unsigned passes = gso_lanes_negatives(starts) ^ gso_lanes_negatives(ends);
    sums->least_turn = gso_lanes_min(gso_lanes_add(turns, slack), sums->least_turn);
    sums->most_turn = gso_lanes_max(gso_lanes_subtract(turns, slack), sums->most_turn);
    sums->nearest = gso_lanes_min(from_line, sums->nearest);
    sums->farthest = gso_lanes_max(dots_of(starts, starts), sums->farthest);
    sums->half_turns += (passes >> 1 & 1) + (passes >> 3);
}

static float least_of(gso_lanes lanes)
{
    return gso_lanes_x(gso_lanes_min(lanes, GSO_LANES_SPREAD(lanes, 2)));
}

static float most_of(gso_lanes lanes)
{
    return gso_lanes_x(gso_lanes_max(lanes, GSO_LANES_SPREAD(lanes, 2)));
}

static orbit orbit_of(const gso_vec2 *point, const gso_vec2 *last, gso_vec2 center)
{
    const gso_lanes centers = GSO_LANES(center.x, center.y, center.x, center.y);
    const gso_lanes high = gso_lanes_all(INFINITY);
    const gso_lanes low = gso_lanes_all(-INFINITY);
    orbit_sums sums = {high, low, high, low};
    for (; point + 2 <= last; point += 2) {
        add_two_edges(&sums, gso_lanes_subtract(gso_lanes_load(point), centers),
                      gso_lanes_subtract(gso_lanes_load(point + 1), centers));
    }
    add_two_edges(&sums,
                  gso_lanes_subtract(GSO_LANES(point->x, point->y, last->x, last->y), centers),
                  gso_lanes_subtract(GSO_LANES(last->x, last->y, last->x, last->y), centers));
    const int sense = (least_of(sums.least_turn) > 0.0f) - (most_of(sums.most_turn) < 0.0f);
    return (orbit){sums.half_turns == 2 ? sense : 0, least_of(sums.nearest),
                   most_of(sums.farthest)};
}

/* A clockwise loop's left side goes up, so inside it the winding is -1. */
static gso_winding winding_within(const gso_chain *loop, orbit round)
{
    return (gso_winding){-round.sense * loop->winding.fill, -round.sense * loop->winding.stroke};
}

/* The two sides of a closed stroke cannot cross if they run opposite ways, since its winding has
 * one sign everywhere. */
bool gso_loops_resolve_nested(gso_chains *loops, gso_xy center, gso_region_rule rule)
{
    if (loops->count > MOST_NESTED) {
        return false;
    }
    orbit orbits[MOST_NESTED];
    for (size_t index = 0; index < loops->count; index++) {
        const gso_chain *loop = &loops->items[index];
        orbits[index] = orbit_of(loops->points + loop->first, loops->points + loop->last,
                                 gso_xy_narrow(center));
        if (orbits[index].sense == 0) {
            return false;
        }
    }
    const bool are_sides = rule.is_stroke && rule.align == GSO_STROKE_CENTER && loops->count == 2 &&
                           orbits[0].sense != orbits[1].sense;
    const bool second_is_outer = are_sides && orbits[1].farthest > orbits[0].farthest;
    int32_t signs[MOST_NESTED];
    for (size_t index = 0; index < loops->count; index++) {
        gso_winding outside = {0};
        for (size_t other = 0; other < loops->count; other++) {
            if (are_sides ? other != index && (other == 1) == second_is_outer
                          : orbits[other].nearest > orbits[index].farthest) {
                outside =
                    gso_winding_add(outside, winding_within(&loops->items[other], orbits[other]));
            } else if (!are_sides && other != index &&
                       orbits[index].nearest <= orbits[other].farthest) {
                return false;
            }
        }
        const gso_winding inside =
            gso_winding_add(outside, winding_within(&loops->items[index], orbits[index]));
        signs[index] = orbits[index].sense *
                       (gso_region_holds(rule, outside) - gso_region_holds(rule, inside));
    }
    for (size_t index = 0; index < loops->count; index++) {
        loops->items[index].winding = (gso_winding){signs[index]};
    }
    return true;
}
