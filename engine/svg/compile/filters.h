/* Filters, as far as the canvas's layers can draw them. Each primitive's result is a node, so the
 * many chains in which editors spell a shadow need no recognising one by one. */
#ifndef GESSO_SVG_COMPILE_FILTERS_H
#define GESSO_SVG_COMPILE_FILTERS_H

#include "svg/compile/compiler.h"

/* As feColorMatrix: a row for each channel, of four weights and an offset. */
typedef struct gso_svg_matrix {
    float rows[4][5];
} gso_svg_matrix;

/* color_matrix.c */

gso_svg_matrix gso_svg_scaling_matrix(float slope, float intercept, float alpha);
gso_svg_matrix gso_svg_saturation_matrix(float saturation);
gso_svg_matrix gso_svg_hue_matrix(float degrees);
gso_svg_matrix gso_svg_sepia_matrix(float amount);

/* One that cannot be drawn changes nothing, and gets a warning about `name`. */
const gso_svg_node *gso_svg_apply_matrix(gso_svg_loader *loader, const gso_svg_node *node,
                                         const gso_svg_matrix *matrix, bool is_linear,
                                         const char *name);

/* recolor.c */

/* As gso_svg_recolored(), but for its images and patterns too. The node is not NULL. */
const gso_svg_node *gso_svg_recolored_throughout(gso_svg_loader *loader, const gso_svg_node *node,
                                                 const gso_svg_recoloring *recoloring);

/* filter_primitives.c */

/* Applies the <filter> that a link names. */
const gso_svg_node *gso_svg_apply_filter_link(const gso_svg_scope *scope, gso_svg_figure figure,
                                              gso_svg_word link);

#endif
