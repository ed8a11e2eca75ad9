/* What a render sees in each pixel, as numbers: depth, node ids, normals and motion.
 *
 *     gso_scene_render(ctx, scene, &(gso_render_desc){
 *         .target = target, .data_outputs = &(gso_data_outputs){.depth = depth, .ids = ids}});
 *
 * A pixel holds the values of the nearest surface at its centre, or zeroes. They are never blended,
 * averaged or jittered, whatever the picture is. docs/headless.md is the guide. */
#ifndef GESSO_DATA_OUTPUTS_H
#define GESSO_DATA_OUTPUTS_H

#include <gesso/scene.h>

GSO_BEGIN_DECLARATIONS

/* Each texture is optional. They are 2D and of one size, which is the target's if the render has
 * one. Those of floats need the float_targets capability, or with 16 bits half_float_targets. */
typedef struct gso_data_outputs {
    gso_texture depth;   /* R32F or R16F: the distance along the view's axis */
    gso_texture ids;     /* R32UI: the node's gso_node_data_id() */
    gso_texture normals; /* RGBA32F or RGBA16F: the shading normal in world space, and 1 */
    /* RG32F or RG16F: pixels, right and down, from where the surface is to where it was in the last
     * render that output motion with the same `history`. Zero in the first. */
    gso_texture motion;
    /* A blended or dithered surface counts where its alpha is at least this. Default: 0.5 */
    gso_optional_float alpha_cutoff;
    uint64_t reserved[8];
} gso_data_outputs;

/* What stands for a node in `ids`: a small number above 0, which it keeps for life and which a
 * later node of its scene may inherit. 0 on failure. */
GSO_API uint32_t gso_node_data_id(gso_context *ctx, gso_node node);

/* The reverse. If no node has that id, the null node, with no error set. */
GSO_API gso_node gso_scene_find_data_id(gso_context *ctx, gso_scene scene, uint32_t id);

GSO_END_DECLARATIONS

#endif
