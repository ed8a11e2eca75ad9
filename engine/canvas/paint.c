/* In the table, a paint is a transform from pixels to a space in which it is simplest, three
 * numbers, its count of stops, and the stops:
 *
 *     linear   the offset is x
 *     radial   the circles are about (0, 0) and (first number, 0); the first radius, and its growth
 *     conic    the offset starts along x; the first number is its growth in a radian
 *     image    the texture is the unit square */
#include "canvas/paint.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"

#define HEADING_TEXELS 5

int gso_gradient_stop_count(const gso_gradient *gradient)
{
    int count = 1;
    while (count < GSO_MAX_GRADIENT_STOPS &&
           !gso_is_zeroed(&gradient->stops[count], sizeof *gradient->stops)) {
        count++;
    }
    return count;
}

gso_result gso_gradient_check_offsets(gso_canvas *canvas, const gso_gradient_stop *stops, int count)
{
    for (int index = 0; index < count; index++) {
        const float offset = stops[index].offset;
        if (!(offset >= (index > 0 ? stops[index - 1].offset : 0.0f) && offset <= 1.0f)) {
            return gso_canvas_refuse(canvas, GSO_ERROR_INVALID_ARGUMENT,
                                     "the offset of gradient stop %d falls, or is not from 0 to 1",
                                     index);
        }
    }
    return GSO_OK;
}

static gso_result check_stops(gso_canvas *canvas, const gso_paint *paint)
{
    if (!paint->stops || paint->stop_count < 1 || paint->stop_count > GSO_MAX_PAINT_STOPS) {
        return gso_canvas_refuse(canvas, GSO_ERROR_INVALID_ARGUMENT,
                                 "a gradient takes an array of 1 to %d stops, not %d",
                                 GSO_MAX_PAINT_STOPS, paint->stops ? paint->stop_count : 0);
    }
    return gso_gradient_check_offsets(canvas, paint->stops, paint->stop_count);
}

gso_result gso_paint_check(gso_canvas *canvas, const gso_paint *paint)
{
    if (!GSO_DESC_IS_VALID(paint)) {
        return gso_canvas_refuse(canvas, GSO_ERROR_INVALID_ARGUMENT,
                                 "the paint's reserved space is not zero");
    }
    if ((unsigned)paint->kind > GSO_PAINT_IMAGE || (unsigned)paint->spread > GSO_SPREAD_NONE) {
        return gso_canvas_refuse(canvas, GSO_ERROR_INVALID_ARGUMENT,
                                 "the paint's kind or spread is not one of the constants");
    }
    if (paint->kind == GSO_PAINT_RADIAL && (paint->from_radius < 0.0f || paint->to_radius < 0.0f)) {
        return gso_canvas_refuse(canvas, GSO_ERROR_INVALID_ARGUMENT,
                                 "a gradient's radius is negative");
    }
    if (paint->kind == GSO_PAINT_IMAGE) {
        return gso_canvas_inspect_texture(canvas, paint->texture, &(gso_texture_info){0});
    }
    if (paint->kind != GSO_PAINT_COLOR) {
        return check_stops(canvas, paint);
    }
    return paint->stop_count == 0 && !paint->texture.id
               ? GSO_OK
               : gso_canvas_refuse(canvas, GSO_ERROR_INVALID_ARGUMENT,
                                   "a paint with stops or a texture needs a `kind` that uses them");
}

typedef struct paint_space {
    gso_xy_transform to_paint; /* from the simple space to the paint's own positions */
    double numbers[3];
    bool has_length;
} paint_space;

static paint_space space_along(gso_vec2 origin, gso_xy axis)
{
    return (paint_space){{axis.x, axis.y, -axis.y, axis.x, origin.x, origin.y},
                         .has_length = axis.x != 0.0 || axis.y != 0.0};
}

static paint_space radial_space(const gso_paint *paint)
{
    const gso_xy line = gso_xy_subtract(gso_xy_from(paint->to), gso_xy_from(paint->from));
    const double distance = gso_xy_length(line);
    const double growth = (double)paint->to_radius - paint->from_radius;
    const double unit = gso_greater(distance, fabs(growth));
    paint_space space = space_along(
        paint->from, distance > 0.0 ? gso_xy_scale(line, unit / distance) : (gso_xy){unit, 0.0});
    if (space.has_length) {
        space.numbers[0] = distance / unit;
        space.numbers[1] = paint->from_radius / unit;
        space.numbers[2] = growth / unit;
    }
    return space;
}

static paint_space conic_space(const gso_paint *paint)
{
    paint_space space =
        space_along(paint->from, (gso_xy){cos((double)paint->angle), sin((double)paint->angle)});
    space.numbers[0] = 1.0 / (paint->sweep != 0.0f ? fabsf(paint->sweep) : 2.0 * GSO_HALF_TURN);
    if (paint->sweep < 0.0f) {
        space.to_paint.c = -space.to_paint.c;
        space.to_paint.d = -space.to_paint.d;
    }
    return space;
}

static paint_space image_space(gso_context *ctx, const gso_paint *paint)
{
    gso_texture_info info = {0};
    gso_texture_get_info(ctx, paint->texture, &info);
    return (paint_space){{.a = info.width,
                          .d = info.bottom_up ? -info.height : info.height,
                          .f = info.bottom_up ? info.height : 0},
                         .has_length = true};
}

static paint_space space_of(gso_context *ctx, const gso_paint *paint)
{
    switch (paint->kind) {
    case GSO_PAINT_RADIAL:
        return radial_space(paint);
    case GSO_PAINT_CONIC:
        return conic_space(paint);
    case GSO_PAINT_IMAGE:
        return image_space(ctx, paint);
    default:
        return space_along(paint->from,
                           gso_xy_subtract(gso_xy_from(paint->to), gso_xy_from(paint->from)));
    }
}

/* Whole repeats are taken off, so that a float is exact enough far from the paint's origin. */
static gso_xy_transform transform_from_pixels(const gso_canvas *canvas, const gso_paint *paint,
                                              const paint_space *space, gso_rect pixels)
{
    const gso_xy_transform view = gso_canvas_wide_transform(canvas);
    const gso_xy_transform own = gso_xy_transform_from(gso_affine_or_identity(paint->transform));
    const gso_xy_transform outer = gso_xy_transform_multiply(&view, &own);
    const gso_xy_transform to_pixels = gso_xy_transform_multiply(&outer, &space->to_paint);
    gso_xy_transform result = gso_xy_transform_invert(&to_pixels);
    if ((paint->spread == GSO_SPREAD_REPEAT || paint->spread == GSO_SPREAD_REFLECT) &&
        (paint->kind == GSO_PAINT_LINEAR || paint->kind == GSO_PAINT_IMAGE)) {
        const gso_xy corner = gso_xy_apply(&result, (gso_xy){pixels.x, pixels.y});
        result.e -= 2.0 * floor(0.5 * corner.x);
        result.f -= 2.0 * floor(0.5 * corner.y);
    }
    return result;
}

static bool add_texels(gso_texel_list *queued, const gso_paint *paint, const paint_space *space,
                       const gso_xy_transform *transform)
{
    const int stop_count = paint->kind == GSO_PAINT_IMAGE ? 0 : paint->stop_count;
    if (!gso_texel_list_reserve(queued, HEADING_TEXELS + (size_t)stop_count)) {
        return false;
    }
    gso_table_texel *next = queued->items + queued->count;
    *next++ = gso_texel_of_floats((float)transform->a, (float)transform->b);
    *next++ = gso_texel_of_floats((float)transform->c, (float)transform->d);
    *next++ = gso_texel_of_floats((float)transform->e, (float)transform->f);
    *next++ = gso_texel_of_floats((float)space->numbers[0], (float)space->numbers[1]);
    *next++ = gso_texel_of_float_and_bits((float)space->numbers[2], (uint32_t)stop_count);
    for (int index = 0; index < stop_count; index++) {
        const gso_gradient_stop *stop = &paint->stops[index];
        *next++ = gso_texel_of_float_and_bits(stop->offset, gso_pack_color(stop->color, 1.0f));
    }
    queued->count = (size_t)(next - queued->items);
    return true;
}

static bool fits_floats(const gso_xy_transform *transform)
{
    return fabs(transform->a) + fabs(transform->b) + fabs(transform->c) + fabs(transform->d) +
               fabs(transform->e) + fabs(transform->f) <
           GSO_FARTHEST;
}

gso_result gso_paint_encode(gso_canvas *canvas, const gso_paint *paint, gso_rect pixels,
                            gso_piece *piece)
{
    gso_color tint = gso_color_or(paint->color, GSO_WHITE);
    *piece = (gso_piece){.flags = GSO_PIECE_TILES | (paint->aliased ? GSO_PIECE_ALIASED : 0)};
    if (paint->kind != GSO_PAINT_COLOR) {
        const paint_space space = space_of(canvas->ctx, paint);
        const gso_xy_transform transform = transform_from_pixels(canvas, paint, &space, pixels);
        if (!space.has_length) {
            const gso_color last = paint->stops[paint->stop_count - 1].color;
            tint = (gso_color){tint.r * last.r, tint.g * last.g, tint.b * last.b, tint.a * last.a};
        } else if (!fits_floats(&transform)) {
            tint.a = 0.0f;
        } else {
            gso_piece_set_index(piece->source + 2, canvas->tiles.queued.count);
            piece->flags |= (uint32_t)paint->kind << GSO_PIECE_PAINT_SHIFT |
                            (uint32_t)paint->spread << GSO_PIECE_SPREAD_SHIFT |
                            (paint->mixes_straight ? GSO_PIECE_MIXES_STRAIGHT : 0);
            if (!add_texels(&canvas->tiles.queued, paint, &space, &transform)) {
                return gso_canvas_refuse(canvas, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
            }
        }
    }
    piece->color = gso_rgba8_from(&tint, canvas->state.opacity);
    return GSO_OK;
}

gso_result gso_paint_make_room(gso_canvas *canvas, const gso_paint *paint, gso_piece *piece)
{
    const gso_paint_kind kind = (gso_paint_kind)(piece->flags >> GSO_PIECE_PAINT_SHIFT & 7);
    if (kind == GSO_PAINT_IMAGE) {
        uint32_t flags = 0;
        GSO_TRY(gso_queue_bind_image(canvas, paint->texture, paint->spread, &flags));
        flags |= canvas->state.sampling_flags;
        piece->flags = (piece->flags & ~(uint32_t)(GSO_CANVAS_TEXTURES - 1)) | flags;
        canvas->run.sprite_flags |= flags;
        canvas->run.features |= GSO_FEATURE_CONVERTED;
    } else if (!gso_queue_has_room(canvas)) {
        GSO_TRY(gso_queue_flush(canvas));
    }
    canvas->run.features |= GSO_FEATURE_PATHS | (kind != GSO_PAINT_COLOR ? GSO_FEATURE_PAINTS : 0);
    return GSO_OK;
}
