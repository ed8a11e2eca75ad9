/* Drawing nodes on the canvas, which keeps the first failure for gso_canvas_end(). */
#ifndef GESSO_SVG_DRAW_H
#define GESSO_SVG_DRAW_H

#include "canvas/canvas.h"
#include "svg/drawing.h"

/* An edge this close to a pixel's counts as on it. */
#define GSO_SVG_PIXEL_TOLERANCE (1.0f / 32.0f)

typedef struct gso_svg_recolorings {
    const gso_svg_recoloring *first;
    const struct gso_svg_recolorings *rest;
} gso_svg_recolorings;

/* What the canvas's own counts may rise to during one draw. */
typedef struct gso_svg_allowance {
    double effort;
    double layer_texels;
} gso_svg_allowance;

typedef struct gso_svg_painter {
    gso_context *ctx;
    gso_canvas *canvas;
    gso_svg_drawing *drawing;
    gso_color current_color;
    gso_affine host; /* the transform in which a stroke that does not scale is measured */
    gso_svg_allowance allowance;
    const gso_svg_recolorings *recolorings;
    bool is_repeating; /* it is inside a pattern, where repeats would multiply */
} gso_svg_painter;

/* For a draw that starts now, and shows in these pixels. */
gso_svg_allowance gso_svg_allowance_for(const gso_canvas *canvas, const gso_svg_drawing *drawing,
                                        gso_extent shown);

gso_result gso_svg_draw_node(const gso_svg_painter *self, const gso_svg_node *node);

/* Until the canvas is restored. */
gso_result gso_svg_clip_to_box(const gso_svg_painter *self, gso_extent box, gso_svg_edges edges);

#endif
