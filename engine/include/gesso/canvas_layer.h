/* Layers and shadows on the canvas. docs/layers.md is the guide.
 *
 *     gso_canvas_begin_layer(ctx, &(gso_canvas_layer_desc){.opacity = GSO_GIVEN(fade)});
 *     draw_menu(ctx);
 *     gso_canvas_end_layer(ctx);
 *
 * What is drawn in a layer is gathered on a transparent picture, which is then blurred, given its
 * shadow, masked, and painted as one thing. Layers nest, and cannot be recorded in a batch. */
#ifndef GESSO_CANVAS_LAYER_H
#define GESSO_CANVAS_LAYER_H

#include <gesso/canvas.h>
#include <gesso/layer_mode.h>

GSO_BEGIN_DECLARATIONS

/* Lengths are in the units of the transform at the layer's beginning. A blur is the standard
 * deviation of a Gaussian, which is half of the radius in CSS's box-shadow. */
typedef struct gso_drop_shadow {
    gso_color color; /* without alpha, there is no shadow */
    gso_vec2 offset;
    float blur;
    gso_vec2 blur_xy; /* in place of `blur`, if either is set: across and down */
    uint64_t reserved[2];
} gso_drop_shadow;

typedef struct gso_canvas_layer_desc {
    gso_optional_float opacity; /* Default: 1 */
    gso_layer_mode mode;        /* how it mixes with the target, or with the layer that it is in */
    float blur;                 /* these two are as a shadow's */
    gso_vec2 blur_xy;
    gso_drop_shadow shadow;
    /* Optional: a box that holds all that will be drawn, which saves memory and time. What is
     * outside it may be lost. Its blur and its shadow still reach beyond. */
    gso_box bounds;
    uint64_t reserved[8];
} gso_canvas_layer_desc;

/* A layer saves the state, and its end restores it. The transform and the sampling carry on inside.
 * The clip, opacity and blend mode apply to the layer as a whole, and start afresh inside. An
 * effect applies to what is drawn while it is set, the layer included if that is at its end.
 *
 * Call gso_canvas_end_layer() whatever the beginning gave, and for a layer that failed nothing is
 * drawn. A save inside a layer must be restored inside it. */
GSO_API gso_result gso_canvas_begin_layer(gso_context *ctx, const gso_canvas_layer_desc *desc);
GSO_API gso_result gso_canvas_end_layer(gso_context *ctx);

typedef enum gso_mask_kind {
    GSO_MASK_ALPHA = 0,
    GSO_MASK_LUMINANCE = 1 /* alpha times the brightness of the sRGB values, as in SVG */
} gso_mask_kind;

/* What is drawn from here to the end of the innermost layer is its mask, and the layer shows only
 * where that does. The state returns to what it was just inside the layer. A layer has one mask. */
GSO_API gso_result gso_canvas_begin_mask(gso_context *ctx, gso_mask_kind kind);

/* A rounded rectangle under a Gaussian blur: the shadow or glow of a panel. It needs no layer, and
 * shares draws with shapes. */
typedef struct gso_blurred_rectangle {
    gso_box box;
    float radius;             /* of the corners; at most half of the shorter side counts */
    float blur;               /* the standard deviation */
    gso_optional_color color; /* Default: white */
    uint64_t reserved[4];
} gso_blurred_rectangle;

GSO_API gso_result gso_canvas_blurred_rectangle(gso_context *ctx,
                                                const gso_blurred_rectangle *rectangle);

GSO_END_DECLARATIONS

#endif
