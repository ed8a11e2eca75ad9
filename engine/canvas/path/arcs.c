/* Arcs, and the shapes that are made of them. They are kept as cubics of at most an eighth of a
 * turn, which stray by 4 millionths of the radius; and for a large radius by less than its float.
 */
#include "canvas/path/path.h"

#include "base/memory.h"

#include <gesso/extension.h>

#define LARGE_RADIUS 1000.0

/* Adds the image of an arc of the unit circle, from the present point to exactly `end`. */
static void add_arc(gso_path_data *path, const gso_xy_transform *ellipse, gso_xy direction,
                    double sweep, gso_vec2 end)
{
    const double size = fabs(ellipse->a) + fabs(ellipse->b) + fabs(ellipse->c) + fabs(ellipse->d);
    const double widest = GSO_HALF_TURN / (size > 2.0 * LARGE_RADIUS ? 8.0 : 4.0);
    const double pieces = fmin(fmax(ceil(fabs(sweep) / widest - 1e-6), 1.0), 16.0);
    const double step = sweep / pieces;
    const gso_xy rotation = {cos(step), sin(step)};
    const double handle = 4.0 / 3.0 * tan(0.25 * step);
    for (int piece = 0; piece < (int)pieces; piece++) {
        const gso_xy next = gso_xy_rotate(direction, rotation);
        const gso_xy first = gso_xy_step(direction, gso_xy_perpendicular(direction), handle);
        const gso_xy second = gso_xy_step(next, gso_xy_perpendicular(next), -handle);
        const gso_vec2 points[] = {
            gso_xy_narrow(gso_xy_apply(ellipse, first)),
            gso_xy_narrow(gso_xy_apply(ellipse, second)),
            piece + 1 == (int)pieces ? end : gso_xy_narrow(gso_xy_apply(ellipse, next)),
        };
        gso_path_data_cubic(path, points, piece > 0);
        direction = next;
    }
}

static bool is_at(const gso_path_data *path, gso_vec2 point)
{
    return path->verb_count > 0 &&
           gso_xy_equal(gso_xy_from(gso_path_data_present_point(path)), gso_xy_from(point));
}

static void go_to(gso_path_data *path, gso_vec2 point)
{
    if (!is_at(path, point)) {
        gso_path_data_line(path, point);
    }
}

/* As appendix B.2 of SVG 2, in the space where the ellipse is a unit circle. */
void gso_path_data_arc(gso_path_data *path, const gso_elliptical_arc *arc)
{
    gso_xy radii = {fabsf(arc->radii.x), fabsf(arc->radii.y)};
    if (path->verb_count == 0 || radii.x == 0.0 || radii.y == 0.0 || is_at(path, arc->end)) {
        go_to(path, arc->end);
        return;
    }
    const gso_xy start = gso_xy_from(gso_path_data_present_point(path));
    const gso_xy middle = gso_xy_mix(start, gso_xy_from(arc->end), 0.5);
    const gso_xy axis = {cos((double)arc->rotation), sin((double)arc->rotation)};
    const gso_xy upright = gso_xy_rotate(gso_xy_subtract(start, middle), (gso_xy){axis.x, -axis.y});
    gso_xy half_chord = {upright.x / radii.x, upright.y / radii.y};
    const double growth = gso_greater(gso_xy_length(half_chord), 1.0);
    radii = gso_xy_scale(radii, growth);
    half_chord = gso_xy_scale(half_chord, 1.0 / growth);

    const double sine = gso_xy_length(half_chord);
    const double cosine = sqrt(fmax(1.0 - sine * sine, 0.0));
    const double side = arc->is_large == arc->is_clockwise ? 1.0 : -1.0;
    const gso_xy center = gso_xy_scale(gso_xy_perpendicular(half_chord), side * cosine / sine);
    const double sweep = 2.0 * atan2(sine, arc->is_large ? -cosine : cosine);
    gso_xy_transform ellipse = {radii.x * axis.x, radii.x * axis.y, -radii.y * axis.y,
                                radii.y * axis.x, middle.x,         middle.y};
    const gso_xy placed_center = gso_xy_apply(&ellipse, center);
    ellipse.e = placed_center.x;
    ellipse.f = placed_center.y;
    add_arc(path, &ellipse, gso_xy_subtract(half_chord, center), arc->is_clockwise ? sweep : -sweep,
            arc->end);
}

gso_result gso_path_arc_to(gso_context *ctx, gso_path path, const gso_elliptical_arc *arc)
{
    gso_path_data *data = gso_path_get(ctx, path);
    if (!data) {
        return gso_canvas_last_code(ctx);
    }
    if (!GSO_DESC_IS_VALID(arc)) {
        return gso_object_fail(ctx, data, GSO_ERROR_INVALID_ARGUMENT,
                               "the arc is NULL, or its reserved space is not zero");
    }
    gso_path_data_arc(data, arc);
    return gso_path_result(ctx, data);
}

static void add_circular_arc(gso_path_data *path, gso_xy center, double radius, gso_xy direction,
                             double sweep)
{
    const gso_xy_transform circle = {radius, 0.0, 0.0, radius, center.x, center.y};
    const bool is_whole = fabs(sweep) >= 2.0 * GSO_HALF_TURN;
    const gso_xy last =
        is_whole ? direction : gso_xy_rotate(direction, (gso_xy){cos(sweep), sin(sweep)});
    go_to(path, gso_xy_narrow(gso_xy_apply(&circle, direction)));
    if (radius != 0.0 && sweep != 0.0) {
        add_arc(path, &circle, direction, is_whole ? copysign(2.0 * GSO_HALF_TURN, sweep) : sweep,
                gso_xy_narrow(gso_xy_apply(&circle, last)));
    }
}

gso_result gso_path_arc(gso_context *ctx, gso_path path, gso_vec2 center, float radius, float start,
                        float sweep)
{
    gso_path_data *data = gso_path_get(ctx, path);
    if (!data) {
        return gso_canvas_last_code(ctx);
    }
    const gso_xy direction = {cos((double)start), sin((double)start)};
    add_circular_arc(data, gso_xy_from(center), fabsf(radius), direction, sweep);
    return gso_path_result(ctx, data);
}

gso_result gso_path_round_corner(gso_context *ctx, gso_path path, gso_vec2 corner, gso_vec2 next,
                                 float radius)
{
    gso_path_data *data = gso_path_get(ctx, path);
    if (!data) {
        return gso_canvas_last_code(ctx);
    }
    const gso_vec2 start = data->verb_count > 0 ? gso_path_data_present_point(data) : corner;
    const gso_xy along = gso_xy_subtract(gso_xy_from(corner), gso_xy_from(start));
    const gso_xy onward = gso_xy_subtract(gso_xy_from(next), gso_xy_from(corner));
    const double cross = gso_xy_cross(along, onward);
    if (cross == 0.0 || radius <= 0.0f) {
        gso_path_data_line(data, corner);
        return gso_path_result(ctx, data);
    }
    const double turn = atan2(cross, gso_xy_dot(along, onward));
    const gso_xy direction = gso_xy_normalize(along);
    const gso_xy outward = gso_xy_scale(gso_xy_perpendicular(direction), turn > 0.0 ? -1.0 : 1.0);
    const gso_xy touch =
        gso_xy_step(gso_xy_from(corner), direction, -radius * tan(0.5 * fabs(turn)));
    add_circular_arc(data, gso_xy_step(touch, outward, -radius), radius, outward, turn);
    return gso_path_result(ctx, data);
}

/* Goes clockwise round four quarters of an ellipse, whose centres are the corners of a box.
 * Quarter 0 starts at the right. */
static void add_quarters(gso_path_data *path, gso_xy_box centers, gso_xy radii, int first)
{
    static const gso_xy directions[] = {{1.0, 0.0}, {0.0, 1.0}, {-1.0, 0.0}, {0.0, -1.0}};
    for (int quarter = first; quarter < first + 4; quarter++) {
        const gso_xy from = directions[quarter % 4];
        const gso_xy to = gso_xy_perpendicular(from);
        const gso_xy_transform ellipse = {.a = radii.x,
                                          .d = radii.y,
                                          .e = from.x + to.x > 0.0 ? centers.high.x : centers.low.x,
                                          .f =
                                              from.y + to.y > 0.0 ? centers.high.y : centers.low.y};
        go_to(path, gso_xy_narrow(gso_xy_apply(&ellipse, from)));
        if (radii.x > 0.0) {
            add_arc(path, &ellipse, from, 0.5 * GSO_HALF_TURN,
                    gso_xy_narrow(gso_xy_apply(&ellipse, to)));
        }
    }
    gso_path_data_close(path);
}

gso_result gso_path_add_rectangle(gso_context *ctx, gso_path path, gso_box box, gso_vec2 radii)
{
    gso_path_data *data = gso_path_get(ctx, path);
    if (!data) {
        return gso_canvas_last_code(ctx);
    }
    if (box.width > 0.0f && box.height > 0.0f) {
        radii.y = radii.y == 0.0f ? radii.x : radii.y;
        const bool is_round = radii.x > 0.0f && radii.y > 0.0f;
        const gso_xy kept = {is_round ? gso_lesser(radii.x, 0.5 * box.width) : 0.0,
                             is_round ? gso_lesser(radii.y, 0.5 * box.height) : 0.0};
        const gso_xy_box centers = {{box.x + kept.x, box.y + kept.y},
                                    {box.x + (box.width - kept.x), box.y + (box.height - kept.y)}};
        gso_path_data_move(data, (gso_vec2){(float)centers.low.x, box.y});
        add_quarters(data, centers, kept, 3);
    }
    return gso_path_result(ctx, data);
}

gso_result gso_path_add_ellipse(gso_context *ctx, gso_path path, gso_vec2 center, gso_vec2 radii)
{
    gso_path_data *data = gso_path_get(ctx, path);
    if (!data) {
        return gso_canvas_last_code(ctx);
    }
    if (radii.x > 0.0f && radii.y > 0.0f) {
        const gso_xy middle = gso_xy_from(center);
        gso_path_data_move(data, (gso_vec2){(float)(middle.x + radii.x), center.y});
        add_quarters(data, (gso_xy_box){middle, middle}, gso_xy_from(radii), 0);
    }
    return gso_path_result(ctx, data);
}
