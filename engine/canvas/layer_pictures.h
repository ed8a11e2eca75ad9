/* The pictures that layers are gathered on, and the passes that blur, shadow, mask and blend them.
 * Each of those passes interrupts the canvas's own. */
#ifndef GESSO_CANVAS_LAYER_PICTURES_H
#define GESSO_CANVAS_LAYER_PICTURES_H

#include "canvas/geometry.h"
#include "kit/pool.h"
#include "kit/programs.h"

#include <gesso/canvas_layer.h>
#include <gesso/pass.h>

/* Part of a texture, in the pixels of what a layer is painted on. It is transparent elsewhere. */
typedef struct gso_layer_picture {
    gso_target target; /* from the pool; null for a picture of nothing */
    gso_texture texture;
    gso_vec2 texture_size;
    gso_vec2 origin;     /* of the texture's first texel */
    gso_vec2 texel_size; /* negative if its rows run up */
    gso_extent extent;   /* of the part that counts */
} gso_layer_picture;

/* A Gaussian, as its standard deviations along two axes, in pixels. */
typedef struct gso_layer_blur {
    gso_vec2 axes[2];
} gso_layer_blur;

/* What is done to a layer at its end, in pixels. */
typedef struct gso_layer_finish {
    gso_layer_blur blur;
    gso_color shadow_color;
    gso_vec2 shadow_offset;
    gso_layer_blur shadow_blur;
    bool has_mask;
    gso_mask_kind mask_kind;
    gso_layer_mode mode;
} gso_layer_finish;

/* Starts zeroed. */
typedef struct gso_layer_painter {
    gso_pool pool;
    gso_variant_cache pipelines;
    gso_format format;
    bool linear;
    bool has_pass;
} gso_layer_painter;

void gso_layer_painter_begin_canvas(gso_layer_painter *painter, gso_format format, bool linear);
void gso_layer_painter_end_canvas(gso_context *ctx, gso_layer_painter *painter);
void gso_layer_painter_clear(gso_context *ctx, gso_layer_painter *painter);

/* Ends its pass, and unless the target is null, begins one on the top left of that. */
gso_result gso_layer_painter_aim(gso_context *ctx, gso_layer_painter *painter, gso_target target,
                                 gso_vec2 size, gso_load_action load);

/* A picture over whole pixels, which holds anything. */
gso_result gso_layer_picture_acquire(gso_context *ctx, gso_layer_painter *painter,
                                     gso_extent extent, gso_layer_picture *picture);
void gso_layer_picture_release(gso_layer_painter *painter, gso_layer_picture *picture);

/* A copy of part of a canvas's own target. */
gso_result gso_layer_picture_copy(gso_context *ctx, gso_layer_painter *painter, gso_target source,
                                  gso_extent extent, gso_layer_picture *picture);

/* All that a finish can reach from an extent; or with a `sign` of -1, all that can reach it. */
gso_extent gso_layer_finish_spread(const gso_layer_finish *finish, gso_extent extent, float sign);

/* Replaces `content` with its finished picture over `extent`, which is then painted in the usual
 * way. The backdrop is read only for a blend mode. */
gso_result gso_layer_finish_apply(gso_context *ctx, gso_layer_painter *painter,
                                  const gso_layer_finish *finish, gso_extent extent,
                                  const gso_layer_picture *mask, const gso_layer_picture *backdrop,
                                  gso_layer_picture *content);

#endif
