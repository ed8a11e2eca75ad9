/* Paint, rectangles and circles. */
#include "canvas/shape.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "canvas/paint.h"

#include <gesso/canvas_layer.h>

#define HUGE_SIZE 1e5f

gso_canvas *gso_shape_begin(gso_context *ctx, bool desc_is_valid)
{
    gso_canvas *canvas = gso_canvas_get_open(ctx);
    if (canvas && !desc_is_valid) {
        gso_canvas_refuse(canvas, GSO_ERROR_INVALID_ARGUMENT,
                          "the shape is NULL, or its reserved space is not zero");
    }
    return desc_is_valid ? canvas : NULL;
}

/* The shader always mixes four stops, so the last one is repeated. */
static gso_result pack_stops(gso_canvas *canvas, const gso_gradient *gradient,
                             gso_shape_piece *shape)
{
    const int count = gso_gradient_stop_count(gradient);
    GSO_TRY(gso_gradient_check_offsets(canvas, gradient->stops, count));
    for (int index = 0; index < GSO_MAX_GRADIENT_STOPS; index++) {
        const gso_gradient_stop stop = gradient->stops[gso_min_int(index, count - 1)];
        shape->piece.source[index] = (uint16_t)(stop.offset * (float)UINT16_MAX + 0.5f);
        shape->detail.stop_colors[index] = gso_pack_color(stop.color, canvas->state.opacity);
    }
    return GSO_OK;
}

gso_result gso_shape_paint(gso_canvas *canvas, gso_color color, const gso_gradient *gradient,
                           gso_shape_piece *shape)
{
    *shape = (gso_shape_piece){.piece.place = canvas->state.transform};
    if (gradient->kind == GSO_GRADIENT_NONE) {
        shape->detail.stop_colors[0] = gso_pack_color(color, canvas->state.opacity);
        return GSO_OK;
    }
    if ((unsigned)gradient->kind > GSO_GRADIENT_RADIAL) {
        return gso_canvas_refuse(canvas, GSO_ERROR_INVALID_ARGUMENT,
                                 "%d is not a gso_gradient_kind", (int)gradient->kind);
    }
    GSO_TRY(pack_stops(canvas, gradient, shape));
    const bool is_radial = gradient->kind == GSO_GRADIENT_RADIAL;
    const gso_vec2 line = is_radial ? (gso_vec2){fabsf(gradient->radius), 0.0f}
                                    : gso_point_subtract(gradient->to, gradient->from);
    const float squared_length = gso_point_dot(line, line);
    if (!isnormal(squared_length) || !isfinite(gradient->from.x + gradient->from.y)) {
        /* As in SVG, a gradient with no length is its last colour. */
        shape->detail.stop_colors[0] = shape->detail.stop_colors[GSO_MAX_GRADIENT_STOPS - 1];
        return GSO_OK;
    }
    shape->piece.flags = is_radial ? GSO_PIECE_RADIAL_GRADIENT : GSO_PIECE_LINEAR_GRADIENT;
    shape->detail.gradient_start = gradient->from;
    shape->detail.gradient_slope = (gso_vec2){line.x / squared_length, line.y / squared_length};
    return GSO_OK;
}

gso_result gso_shape_add(gso_canvas *canvas, const gso_shape_piece *shape, gso_extent extent)
{
    const gso_affine transform = shape->piece.place;
    const gso_extent reach = gso_extent_of_square(gso_affine_of_extent(transform, extent));
    if (!gso_extents_meet(reach, canvas->state.clip) ||
        !isnormal(gso_affine_determinant(transform))) {
        return GSO_OK;
    }
    GSO_TRY(gso_queue_make_room(canvas));
    gso_canvas_touch(canvas, reach);
    canvas->run.features |= GSO_FEATURE_SHAPES;
    canvas->run.features |= shape->piece.flags & GSO_PIECE_BLURRED ? GSO_FEATURE_BLURS : 0;
    canvas->details[canvas->run.piece_count] = shape->detail;
    gso_queue_add(canvas, shape->piece);
    return GSO_OK;
}

/* A huge one is cut short out of sight, beyond where its corners and border could show. */
static gso_extent extent_of_rectangle(const gso_canvas *canvas, gso_box box, const float radii[4],
                                      float border)
{
    const gso_extent extent = gso_extent_of_box(box);
    if (box.width + box.height < HUGE_SIZE || !isfinite(box.width) || !isfinite(box.height)) {
        return extent;
    }
    const float radius = fmaxf(fmaxf(radii[0], radii[1]), fmaxf(radii[2], radii[3]));
    const gso_extent cut = gso_canvas_cut_far_sides(canvas, extent, 2.0f * (radius + border));
    return cut.left < cut.right && cut.top < cut.bottom ? cut : extent;
}

static gso_result add_rectangle(gso_canvas *canvas, const gso_rectangle *rectangle, float blur)
{
    const gso_box box = rectangle->box;
    const float border = fmaxf(rectangle->border.width, 0.0f);
    const gso_color fill =
        gso_color_or(rectangle->color, border > 0.0f ? (gso_color){0} : GSO_WHITE);
    gso_shape_piece shape;
    GSO_TRY(gso_shape_paint(canvas, fill, &rectangle->gradient, &shape));
    if (!(box.width > 0.0f && box.height > 0.0f)) {
        return GSO_OK;
    }
    const float largest_radius = 0.5f * fminf(box.width, box.height);
    const bool has_radii = !gso_is_zeroed(rectangle->radii, sizeof rectangle->radii);
    float radii[4];
    for (int corner = 0; corner < 4; corner++) {
        const float radius = has_radii ? rectangle->radii[corner] : rectangle->radius;
        radii[corner] = fminf(fmaxf(radius, 0.0f), largest_radius);
    }
    const gso_extent extent =
        extent_of_rectangle(canvas, box, radii, border + GSO_BLUR_REACH * blur);
    shape.piece.flags |= GSO_PIECE_BOX | (blur > 0.0f ? GSO_PIECE_BLURRED : 0);
    const gso_color border_color = gso_color_or(rectangle->border.color, GSO_WHITE);
    shape.piece.color = gso_rgba8_from(&border_color, canvas->state.opacity);
    shape.detail.points[0] = (gso_vec2){extent.left, extent.top};
    shape.detail.points[1] = (gso_vec2){extent.right, extent.bottom};
    shape.detail.points[2] = (gso_vec2){radii[0], radii[1]};
    shape.detail.points[3] = (gso_vec2){radii[2], radii[3]};
    shape.detail.measures = (gso_vec2){fminf(border, largest_radius), blur};
    return gso_shape_add(canvas, &shape,
                         gso_extent_grow(extent, GSO_BLUR_REACH * blur, GSO_BLUR_REACH * blur));
}

gso_result gso_canvas_rectangle(gso_context *ctx, const gso_rectangle *rectangle)
{
    gso_canvas *canvas = gso_shape_begin(ctx, GSO_DESC_IS_VALID(rectangle));
    return canvas ? add_rectangle(canvas, rectangle, 0.0f) : gso_canvas_last_code(ctx);
}

gso_result gso_canvas_circle(gso_context *ctx, const gso_circle *circle)
{
    gso_canvas *canvas = gso_shape_begin(ctx, GSO_DESC_IS_VALID(circle));
    if (!canvas) {
        return gso_canvas_last_code(ctx);
    }
    const float radius = circle->radius;
    const gso_rectangle rectangle = {
        .box = {circle->center.x - radius, circle->center.y - radius, 2.0f * radius, 2.0f * radius},
        .radius = radius,
        .color = circle->color,
        .gradient = circle->gradient,
        .border = circle->border,
    };
    return add_rectangle(canvas, &rectangle, 0.0f);
}

gso_result gso_canvas_blurred_rectangle(gso_context *ctx, const gso_blurred_rectangle *rectangle)
{
    gso_canvas *canvas = gso_shape_begin(ctx, GSO_DESC_IS_VALID(rectangle));
    if (!canvas) {
        return gso_canvas_last_code(ctx);
    }
    const gso_rectangle sharp = {rectangle->box, rectangle->radius, .color = rectangle->color};
    return add_rectangle(canvas, &sharp, fmaxf(rectangle->blur, 0.0f));
}
