/* Skins and morph weights: posing them, and the array from which the vertex shader reads them.
 *
 * A skin has three texels there for each joint: the rows of its matrix, relative to the skin's
 * origin. A deformed instance has a record: a texel of (that origin, where the joints start or -1),
 * and for a mesh with morph targets a texel of (how many are in use), then one of (target, weight)
 * for each of those. The two texels before a skinned instance's record hold its box around that
 * origin, which only the CPU reads. */
#ifndef GESSO_SCENE_NODES_DEFORMATION_H
#define GESSO_SCENE_NODES_DEFORMATION_H

#include "scene/nodes/bind_pose.h"

typedef struct gso_skin_joint {
    gso_link in_node;
    gso_skin *skin;
} gso_skin_joint;

struct gso_skin {
    gso_list users; /* of the nodes' extras; it is freed with the last */
    bool stale;     /* a joint has moved since it was posed, and its users have been queued */
    bool mirrored;  /* most of its joints turn faces inside out */
    vec3s origin;
    gso_range matrices;
    gso_bind_pose *bind_pose;
    gso_skin_joint *joints;
    size_t joint_count;
    /* Of the joints' nodes; GSO_NO_NODE for one that was destroyed, whose matrix stays as it was.
     */
    uint32_t slots[];
};

/* skin.c */

void gso_skins_mark_stale(gso_scene_graph *graph, const gso_node_data *joint);

static inline void gso_joints_moved(gso_scene_graph *graph, const gso_node_data *node)
{
    if (node->joint_of && (!node->joint_of->stale || (node->flags & GSO_NODE_SHARED_JOINT))) {
        gso_skins_mark_stale(graph, node);
    }
}

/* For a node with extras that is being destroyed. */
void gso_joints_release(gso_node_data *node);

/* Takes away the skin of the node with these extras, if it has one. */
void gso_skin_detach(gso_context *ctx, gso_scene_graph *graph, gso_node_extras *extras);

void gso_skin_pose(gso_scene_graph *graph, gso_skin *skin);

static inline gso_mat3x4 *gso_skin_matrices(const gso_scene_graph *graph, const gso_skin *skin)
{
    return (void *)(graph->poses.texels + skin->matrices.first);
}

/* poses.c */

/* The range is zeroed. */
gso_result gso_poses_acquire(gso_context *ctx, gso_scene_graph *graph, size_t count,
                             gso_range *range);
void gso_poses_free(gso_context *ctx, gso_pose_array *poses);

/* deformation.c */

/* For a node whose mesh deforms. The first poses its skin and writes its record. */
gso_result gso_deformation_update(gso_context *ctx, gso_scene_graph *graph, uint32_t slot);
bool gso_deformation_mirrors(const gso_node_data *node);

/* These are as last posed. Instances are numbered as in the scene's array. The first is in world
 * space, and the others are relative to `origin`. */
gso_bounds gso_instances_bounds(const gso_node_batch *batch, uint32_t first, uint32_t count);
gso_bounds gso_instance_bounds(const gso_node_batch *batch, uint32_t instance,
                               gso_precise_point origin);
vec3s gso_deformed_position(const gso_scene_graph *graph, const gso_mesh_data *mesh,
                            uint32_t instance, uint32_t vertex, gso_precise_point origin);

/* Gives a node at least `count` morph weights, the new ones being zero. */
gso_result gso_node_reserve_weights(gso_context *ctx, gso_scene_graph *graph, uint32_t slot,
                                    size_t count);
void gso_node_weights_changed(gso_scene_graph *graph, uint32_t slot);

#endif
