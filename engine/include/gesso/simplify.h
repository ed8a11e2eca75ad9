/* Generating levels of detail, with meshoptimizer. Without it these give GSO_ERROR_UNSUPPORTED.
 *
 *     gso_mesh_generate_lods(ctx, rock, NULL);
 *
 * This takes time, so do it while loading. lod.h says how levels are used. */
#ifndef GESSO_SIMPLIFY_H
#define GESSO_SIMPLIFY_H

#include <gesso/lod.h>

GSO_BEGIN_DECLARATIONS

typedef struct gso_simplify_desc {
    /* A level is used where it strays from the full mesh by about this many pixels at most.
     * Default: 1 */
    float pixel_error;
    float ratio;    /* of each level's triangles to those before it: up to 0.9. Default: 0.4 */
    int max_levels; /* Default: as many as are of use, up to GSO_MAX_LODS */
    /* Adds a last level that draws nothing, where the mesh is less than this many pixels across. */
    float vanish_pixels;
    uint64_t reserved[8];
} gso_simplify_desc;

/* Replaces a mesh's levels. Each is a mesh of its own, with all the attributes, joints and morph
 * targets of this one as it is now. Lines, points and very simple meshes get none. `desc` may be
 * NULL. */
GSO_API gso_result gso_mesh_generate_lods(gso_context *ctx, gso_mesh mesh,
                                          const gso_simplify_desc *desc);

/* The same for each mesh of a node and its descendants, but for those that have levels already. If
 * memory runs out, the meshes that were finished keep theirs. */
GSO_API gso_result gso_node_generate_lods(gso_context *ctx, gso_node node,
                                          const gso_simplify_desc *desc);

GSO_END_DECLARATIONS

#endif
