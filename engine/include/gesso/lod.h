/* Levels of detail: simpler meshes that stand in for a mesh where it is small in the picture.
 *
 *     gso_mesh_set_lods(ctx, tree, (gso_lod[]){{simple_tree, .pixels = 150}, {.pixels = 8}}, 2);
 *
 * A render with a `history` fades from one level to the next, and does not flicker between two. */
#ifndef GESSO_LOD_H
#define GESSO_LOD_H

#include <gesso/scene.h>

GSO_BEGIN_DECLARATIONS

#define GSO_MAX_LODS 7

typedef struct gso_lod {
    gso_mesh mesh;         /* null draws nothing. It has no levels of its own */
    gso_material material; /* Default: the node's */
    /* It is used where the sphere around the full mesh is less than this many pixels across, or in
     * a shadow map this many texels. */
    float pixels;
    uint64_t reserved[2];
} gso_lod;

/* Replaces a mesh's levels, for every node that uses it. They are in order of falling `pixels`. The
 * mesh keeps them alive. Each has at most the mesh's joints, and its morph targets or none. */
GSO_API gso_result gso_mesh_set_lods(gso_context *ctx, gso_mesh mesh, const gso_lod *lods,
                                     int count);

/* The handles are valid until the mesh's levels are replaced. */
GSO_API gso_result gso_mesh_get_lods(gso_context *ctx, gso_mesh mesh, gso_lod lods[GSO_MAX_LODS],
                                     int *count);

GSO_END_DECLARATIONS

#endif
