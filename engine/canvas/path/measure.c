/* A path's bounds and length, and the point at a distance along it. */
#include "canvas/path/path.h"

#include "base/memory.h"

#include <gesso/extension.h>

#define PARTS_OF_CUBIC 16
#define BISECTIONS 24

/* A segment that has a length. A line is kept as a cubic too. */
typedef struct gso_path_mark {
    gso_cubic cubic;
    double end; /* the distance along the path */
} path_mark;

static gso_cubic cubic_of(const gso_path_cursor *cursor)
{
    gso_cubic cubic = cursor->segment;
    if (cursor->verb != GSO_PATH_CUBIC) {
        cubic.points[1] = gso_xy_mix(cubic.points[0], cubic.points[3], 1.0 / 3.0);
        cubic.points[2] = gso_xy_mix(cubic.points[0], cubic.points[3], 2.0 / 3.0);
    }
    return cubic;
}

static double length_of(const gso_path_cursor *cursor)
{
    const gso_xy *points = cursor->segment.points;
    if (cursor->verb == GSO_PATH_CUBIC) {
        const gso_polynomial curve = gso_cubic_polynomial(&cursor->segment);
        return gso_polynomial_length(&curve, 0.0, 1.0, PARTS_OF_CUBIC);
    }
    return cursor->verb == GSO_PATH_MOVE ? 0.0
                                         : gso_xy_length(gso_xy_subtract(points[3], points[0]));
}

/* Adds the points where a coordinate, with these terms of the first to third powers, turns back. */
static gso_xy_box add_extremes(gso_xy_box box, const gso_polynomial *curve, double first,
                               double second, double third)
{
    const double discriminant = second * second - 3.0 * third * first;
    const double stable = -(second + copysign(sqrt(gso_greater(discriminant, 0.0)), second));
    const double roots[] = {stable / (3.0 * third), first / stable};
    for (int index = 0; index < 2; index++) {
        if (roots[index] > 0.0 && roots[index] < 1.0) {
            box = gso_xy_box_add(box, gso_polynomial_at(curve, roots[index]));
        }
    }
    return box;
}

static gso_xy_box add_segment(gso_xy_box box, const gso_path_cursor *cursor)
{
    box = gso_xy_box_add(gso_xy_box_add(box, cursor->segment.points[0]), cursor->segment.points[3]);
    if (cursor->verb == GSO_PATH_CUBIC) {
        const gso_polynomial curve = gso_cubic_polynomial(&cursor->segment);
        const gso_xy *terms = curve.terms;
        box = add_extremes(box, &curve, terms[1].x, terms[2].x, terms[3].x);
        box = add_extremes(box, &curve, terms[1].y, terms[2].y, terms[3].y);
    }
    return box;
}

gso_box gso_path_data_bounds(gso_path_data *path)
{
    const bool is_finite = !gso_xy_box_is_empty(gso_path_data_notes(path)->hull);
    gso_xy_box box = GSO_XY_BOX_EMPTY;
    for (gso_path_cursor cursor = {path}; is_finite && gso_path_cursor_next(&cursor);) {
        box = cursor.verb == GSO_PATH_MOVE ? box : add_segment(box, &cursor);
    }
    return gso_xy_box_is_empty(box)
               ? (gso_box){0}
               : (gso_box){(float)box.low.x, (float)box.low.y, (float)(box.high.x - box.low.x),
                           (float)(box.high.y - box.low.y)};
}

gso_result gso_path_measure(gso_context *ctx, gso_path path, gso_path_metrics *metrics)
{
    gso_path_data *data = gso_path_get(ctx, path);
    if (!data) {
        return gso_canvas_last_code(ctx);
    }
    if (!metrics) {
        return gso_object_fail(ctx, data, GSO_ERROR_INVALID_ARGUMENT, "`metrics` is NULL");
    }
    *metrics = (gso_path_metrics){.bounds = gso_path_data_bounds(data)};
    const bool is_finite = !gso_xy_box_is_empty(gso_path_data_notes(data)->hull);
    double length = 0.0;
    for (gso_path_cursor cursor = {data}; gso_path_cursor_next(&cursor);) {
        if (cursor.verb == GSO_PATH_MOVE) {
            metrics->contour_count++;
        } else if (is_finite) {
            length += length_of(&cursor);
        }
    }
    metrics->length = (float)length;
    return GSO_OK;
}

static bool find_marks(gso_path_data *path)
{
    gso_path_notes *notes = gso_path_data_notes(path);
    if (notes->mark_count > 0 || gso_xy_box_is_empty(notes->hull)) {
        return true;
    }
    if (!GSO_RESERVE(path->allocator, notes->marks, notes->mark_capacity, path->verb_count)) {
        return false;
    }
    double end = 0.0;
    for (gso_path_cursor cursor = {path}; gso_path_cursor_next(&cursor);) {
        const double length = length_of(&cursor);
        if (length > 0.0) {
            end += length;
            notes->marks[notes->mark_count++] = (path_mark){cubic_of(&cursor), end};
        }
    }
    return true;
}

static double parameter_at(const gso_polynomial *curve, double distance)
{
    double t = 0.0;
    double step = 1.0 / PARTS_OF_CUBIC;
    for (int halvings = 0; halvings <= BISECTIONS && t < 1.0;) {
        const double length = gso_polynomial_length(curve, t, t + step, 1);
        if (length <= distance) {
            distance -= length;
            t += step;
        } else {
            step *= 0.5;
            halvings++;
        }
    }
    return gso_lesser(t, 1.0);
}

static gso_path_point point_on(const gso_cubic *cubic, double distance)
{
    const gso_polynomial curve = gso_cubic_polynomial(cubic);
    const double t = parameter_at(&curve, distance);
    const gso_xy velocity = gso_polynomial_derivative(&curve, t);
    const bool is_at_end = t < 1e-6 || t > 1.0 - 1e-6 || gso_xy_dot(velocity, velocity) == 0.0;
    const gso_xy direction =
        is_at_end ? gso_cubic_end_tangent(cubic, t > 0.5, 0.0) : gso_xy_normalize(velocity);
    return (gso_path_point){gso_xy_narrow(gso_polynomial_at(&curve, t)), gso_xy_narrow(direction)};
}

gso_result gso_path_point_at(gso_context *ctx, gso_path path, float distance, gso_path_point *point)
{
    gso_path_data *data = gso_path_get(ctx, path);
    if (!data) {
        return gso_canvas_last_code(ctx);
    }
    if (!point || data->verb_count == 0) {
        return gso_object_fail(ctx, data, GSO_ERROR_INVALID_ARGUMENT,
                               "it is empty, or `point` is NULL");
    }
    if (!find_marks(data)) {
        return gso_object_fail(ctx, data, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    const path_mark *marks = data->notes.marks;
    if (data->notes.mark_count == 0) {
        *point = (gso_path_point){data->points[0], {1.0f, 0.0f}};
        return GSO_OK;
    }
    size_t first = 0;
    for (size_t last = data->notes.mark_count - 1; first < last;) {
        const size_t middle = (first + last) / 2;
        const bool is_past = marks[middle].end <= distance;
        first = is_past ? middle + 1 : first;
        last = is_past ? last : middle;
    }
    *point = point_on(&marks[first].cubic, distance - (first > 0 ? marks[first - 1].end : 0.0));
    return GSO_OK;
}
