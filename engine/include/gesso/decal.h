/* Decals: pictures that are projected onto the opaque surfaces within a box, and lit as part of
 * them.
 *
 *     gso_node mark = gso_node_create(ctx, scene, &(gso_node_desc){
 *         .position = hit.position, .rotation = gso_quat_facing(ray.direction)});
 *     gso_node_set_decal(ctx, mark, &(gso_decal){.texture = scorch, .size = {0.5f, 0.5f, 0.2f}});
 */
#ifndef GESSO_DECAL_H
#define GESSO_DECAL_H

#include <gesso/scene.h>

GSO_BEGIN_DECLARATIONS

/* The box is centred on its node, and projects along the node's -Z. The picture's top is at +Y. */
typedef struct gso_decal {
    gso_vec3 size;                /* of the box. All zeroes is (1, 1, 1) */
    gso_texture texture;          /* colour and alpha, read by its tags. Default: white */
    gso_optional_color color;     /* linear; multiplies the texture. Default: white */
    gso_texture normal_map;       /* optional; green points to the top */
    gso_optional_float roughness; /* these two: default, the surface keeps its own */
    gso_optional_float metallic;
    gso_vec3 emissive; /* multiplies its colour */
    /* It fades out toward surfaces that slope this many radians from facing it. Default: 1.4, which
     * is 80 degrees */
    float steepest_angle;
    uint64_t reserved[8];
} gso_decal;

/* NULL removes the decal. The node keeps the textures alive. Of two decals, the one that was given
 * to its node later is on top, unless their nodes' draw orders differ. A camera shows those whose
 * nodes are in its layers. */
GSO_API gso_result gso_node_set_decal(gso_context *ctx, gso_node node, const gso_decal *decal);

GSO_END_DECLARATIONS

#endif
