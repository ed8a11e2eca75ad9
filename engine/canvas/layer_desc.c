/* From a layer's desc to what it means in pixels. */
#include "canvas/canvas.h"

#include "base/memory.h"

#include <gesso/capabilities.h>

/* What lies further than this many pixels beyond the clip is not blurred or shadowed into it. */
#define WIDEST_MARGIN 2048.0f

static gso_layer_blur blur_in_pixels(gso_affine transform, float blur, gso_vec2 blur_xy)
{
    const gso_vec2 given =
        blur_xy.x != 0.0f || blur_xy.y != 0.0f ? blur_xy : (gso_vec2){blur, blur};
    return (gso_layer_blur){{{transform.a * given.x, transform.b * given.x},
                             {transform.c * given.y, transform.d * given.y}}};
}

gso_layer_finish gso_layer_finish_of(const gso_canvas_layer_desc *desc, gso_affine transform)
{
    const gso_drop_shadow *shadow = &desc->shadow;
    transform.e = 0.0f;
    transform.f = 0.0f;
    return (gso_layer_finish){
        .blur = blur_in_pixels(transform, desc->blur, desc->blur_xy),
        .shadow_color = shadow->color,
        .shadow_offset = gso_affine_apply(transform, shadow->offset),
        .shadow_blur = blur_in_pixels(transform, shadow->blur, shadow->blur_xy),
        .mode = desc->mode,
    };
}

static bool is_near(gso_vec2 point)
{
    return fabsf(point.x) + fabsf(point.y) < GSO_FARTHEST;
}

static bool is_finite(const gso_layer_finish *finish)
{
    return is_near(finish->blur.axes[0]) && is_near(finish->blur.axes[1]) &&
           is_near(finish->shadow_blur.axes[0]) && is_near(finish->shadow_blur.axes[1]) &&
           is_near(finish->shadow_offset);
}

gso_extent gso_layer_find_extent(const gso_canvas *canvas, const gso_layer_finish *finish,
                                 gso_box bounds)
{
    const gso_extent clip = canvas->state.clip;
    if (!gso_extent_has_area(clip) || !is_finite(finish)) {
        return (gso_extent){0};
    }
    const float largest = (float)gso_context_capabilities(canvas->ctx)->max_texture_size;
    const gso_vec2 size = {clip.right - clip.left, clip.bottom - clip.top};
    gso_extent extent = gso_extent_intersect(
        gso_layer_finish_spread(finish, clip, -1.0f),
        gso_extent_grow(clip, fminf(floorf(0.5f * (largest - size.x)), WIDEST_MARGIN),
                        fminf(floorf(0.5f * (largest - size.y)), WIDEST_MARGIN)));
    if (!gso_is_zeroed(&bounds, sizeof bounds)) {
        const gso_extent local = gso_extent_of_box(bounds);
        const gso_extent seen =
            gso_extent_of_square(gso_affine_of_extent(canvas->state.transform, local));
        const float slack = 1.0f + 1e-6f * (fabsf(seen.left) + fabsf(seen.top));
        extent =
            gso_extent_intersect(extent, gso_extent_round_out(gso_extent_grow(seen, slack, slack)));
    }
    return extent;
}

const char *gso_layer_find_fault(const gso_canvas_layer_desc *desc)
{
    if (!GSO_DESC_IS_VALID(desc) || !GSO_DESC_IS_VALID(&desc->shadow)) {
        return "a layer's reserved space is not zero";
    }
    if ((unsigned)desc->mode > GSO_MODE_LUMINOSITY) {
        return "a layer's mode is not a gso_layer_mode";
    }
    const gso_drop_shadow *shadow = &desc->shadow;
    const bool is_negative = desc->blur < 0.0f || desc->blur_xy.x < 0.0f ||
                             desc->blur_xy.y < 0.0f || shadow->blur < 0.0f ||
                             shadow->blur_xy.x < 0.0f || shadow->blur_xy.y < 0.0f;
    return is_negative ? "a layer's blur is negative" : NULL;
}
