/* Making the nodes of a drawing. NULL is the node that paints nothing, and is what a failure gives.
 * Each call leaves out or merges what it can, since every clip and layer ends a draw. */
#ifndef GESSO_SVG_COMPILE_NODES_H
#define GESSO_SVG_COMPILE_NODES_H

#include "svg/read/loader.h"

/* The children of a group to be. Starts zeroed, and must be ended. */
typedef struct gso_svg_nodes {
    const gso_svg_node **items;
    size_t count;
    size_t capacity;
} gso_svg_nodes;

void gso_svg_nodes_add(gso_svg_loader *loader, gso_svg_nodes *nodes, const gso_svg_node *node);
const gso_svg_node *gso_svg_nodes_end(gso_svg_loader *loader, gso_svg_nodes *nodes);

const gso_svg_node *gso_svg_over(gso_svg_loader *loader, const gso_svg_node *top,
                                 const gso_svg_node *bottom);

const gso_svg_node *gso_svg_mark_node(gso_svg_loader *loader, const gso_svg_mark *mark,
                                      gso_extent bounds);

/* The mark's path is made here. */
const gso_svg_node *gso_svg_rectangle_node(gso_svg_loader *loader, gso_svg_mark mark,
                                           gso_extent extent);

const gso_svg_node *gso_svg_transformed(gso_svg_loader *loader, const gso_svg_node *node,
                                        gso_affine transform);
const gso_svg_node *gso_svg_clipped_to_box(gso_svg_loader *loader, const gso_svg_node *node,
                                           gso_extent box, gso_svg_edges edges);

/* To what `shape` covers. Its marks are opaque fills. */
const gso_svg_node *gso_svg_clipped(gso_svg_loader *loader, const gso_svg_node *node,
                                    const gso_svg_node *shape);

/* Keeps a node's blend modes from reaching what is under it. */
const gso_svg_node *gso_svg_isolated(gso_svg_loader *loader, const gso_svg_node *node);

const gso_svg_node *gso_svg_faded(gso_svg_loader *loader, const gso_svg_node *node, float opacity);
const gso_svg_node *gso_svg_masked(gso_svg_loader *loader, const gso_svg_node *node,
                                   const gso_svg_node *mask, gso_mask_kind kind);
const gso_svg_node *gso_svg_blended(gso_svg_loader *loader, const gso_svg_node *node,
                                    gso_layer_mode mode, gso_canvas_blend blend);
const gso_svg_node *gso_svg_blurred(gso_svg_loader *loader, const gso_svg_node *node,
                                    gso_vec2 blur);
const gso_svg_node *gso_svg_shadowed(gso_svg_loader *loader, const gso_svg_node *node,
                                     gso_svg_color color, gso_vec2 offset, gso_vec2 blur);
const gso_svg_node *gso_svg_recolored(gso_svg_loader *loader, const gso_svg_node *node,
                                      const gso_svg_recoloring *recoloring);

/* The node's silhouette in one colour. */
const gso_svg_node *gso_svg_tinted(gso_svg_loader *loader, const gso_svg_node *node,
                                   gso_svg_color color);

#endif
