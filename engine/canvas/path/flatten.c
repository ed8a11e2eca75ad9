#include "canvas/path/flatten.h"

#include "base/memory.h"
#include "base/numbers.h"

#define MOST_STEPS 32

void gso_polygons_clear(gso_polygons *polygons)
{
    polygons->count = 0;
    polygons->end_count = 0;
    polygons->failure = GSO_OK;
}

bool gso_polygons_grow(gso_polygons *polygons, size_t count)
{
    const size_t needed = polygons->count + count;
    if (polygons->failure != GSO_OK) {
        return false;
    }
    if (needed > GSO_MAX_POLYGON_POINTS) {
        polygons->failure = GSO_ERROR_LIMIT;
    } else if (!GSO_RESERVE(polygons->allocator, polygons->points, polygons->capacity, needed)) {
        polygons->failure = GSO_ERROR_OUT_OF_MEMORY;
    }
    polygons->capacity = gso_min_size(polygons->capacity, GSO_MAX_POLYGON_POINTS);
    return polygons->failure == GSO_OK;
}

void gso_polygons_close(gso_polygons *polygons)
{
    const size_t start = gso_polygons_start(polygons);
    if (polygons->count < start + 3) {
        polygons->count = start;
    } else if (GSO_RESERVE(polygons->allocator, polygons->ends, polygons->end_capacity,
                           polygons->end_count + 1)) {
        polygons->ends[polygons->end_count++] = polygons->count;
    } else {
        polygons->failure = GSO_ERROR_OUT_OF_MEMORY;
    }
}

/* The square of the second difference of three control points, in pixels. */
static double squared_bend(const gso_xy_transform *to_pixels, const gso_xy *points)
{
    const gso_xy bend = gso_xy_subtract(gso_xy_subtract(points[2], points[1]),
                                        gso_xy_subtract(points[1], points[0]));
    const gso_xy seen = {to_pixels->a * bend.x + to_pixels->c * bend.y,
                         to_pixels->b * bend.x + to_pixels->d * bend.y};
    return gso_xy_dot(seen, seen);
}

/* Wang's formula, before it is rounded up. */
static double steps_for(const gso_cubic *cubic, const gso_path_view *view, double reach)
{
    const double bend = sqrt(gso_greater(squared_bend(&view->to_pixels, cubic->points),
                                         squared_bend(&view->to_pixels, cubic->points + 1)));
    return sqrt(bend * (0.75 / gso_flatness_for(reach)));
}

static bool is_in_view(const gso_cubic *cubic, const gso_path_view *view, double reach)
{
    gso_xy_box hull = GSO_XY_BOX_EMPTY;
    for (int index = 0; index < 4; index++) {
        hull = gso_xy_box_add(hull, gso_xy_apply(&view->to_pixels, cubic->points[index]));
    }
    return gso_xy_boxes_meet(gso_xy_box_grow(hull, reach), view->window);
}

typedef struct part_visit {
    const gso_path_view *view;
    double reach;
    gso_cubic_part_fn visit;
    void *user;
} part_visit;

/* Halving halves the steps. Where it does not, the points are down to their rounding. */
static bool visit_parts(const part_visit *job, const gso_cubic *cubic, double steps_of_whole)
{
    const double steps = steps_for(cubic, job->view, job->reach);
    if (steps < MOST_STEPS) {
        return job->visit(job->user, cubic, steps);
    }
    if (!(steps < 0.75 * steps_of_whole) || !is_in_view(cubic, job->view, job->reach)) {
        return job->visit(job->user, cubic, GSO_OUT_OF_VIEW);
    }
    gso_cubic halves[2];
    gso_cubic_halve(cubic, halves);
    return visit_parts(job, &halves[0], steps) && visit_parts(job, &halves[1], steps);
}

bool gso_cubic_visit_parts(const gso_cubic *cubic, const gso_path_view *view, double reach,
                           gso_cubic_part_fn visit, void *user)
{
    return visit_parts(&(part_visit){view, reach, visit, user}, cubic, INFINITY);
}

static bool add_part(void *user, const gso_cubic *part, double least_steps)
{
    gso_polygons *polygons = user;
    const gso_curve_steps steps = gso_curve_steps_for(least_steps);
    if (!gso_polygons_reserve(polygons, (size_t)steps.count)) {
        return false;
    }
    gso_polynomial curve = gso_cubic_polynomial(part);
    curve.terms[0] = gso_xy_step(curve.terms[0], curve.terms[2], 2.0 * steps.shift);
    curve.terms[1] = gso_xy_step(curve.terms[1], curve.terms[3], 6.0 * steps.shift);
    gso_xy *next = polygons->points + polygons->count;
    const double step = 1.0 / steps.count;
    for (int index = 1; index < steps.count; index++) {
        *next++ = gso_polynomial_at(&curve, index * step);
    }
    *next = part->points[3];
    polygons->count += (size_t)steps.count;
    return true;
}

void gso_flatten_fill(const gso_path_data *path, const gso_path_view *view, gso_polygons *polygons)
{
    gso_path_cursor cursor = {path};
    while (polygons->failure == GSO_OK && gso_path_cursor_next(&cursor)) {
        if (cursor.verb == GSO_PATH_MOVE) {
            gso_polygons_close(polygons);
        }
        if (cursor.verb == GSO_PATH_CUBIC) {
            gso_cubic_visit_parts(&cursor.segment, view, 0.0, add_part, polygons);
        } else if (cursor.verb != GSO_PATH_CLOSE) {
            gso_polygons_add(polygons, cursor.segment.points[3]);
        }
    }
    gso_polygons_close(polygons);
}
