/* A skin's inverse bind matrices. Skins that were given the same ones share them, so that a crowd
 * reads one copy. */
#ifndef GESSO_SCENE_NODES_BIND_POSE_H
#define GESSO_SCENE_NODES_BIND_POSE_H

#include "scene/nodes/graph.h"

typedef struct gso_joint_bind {
    gso_mat3x4 inverse;
    bool mirrors;
} gso_joint_bind;

typedef struct gso_bind_pose {
    gso_joint_bind *joints;
    size_t user_count;
} gso_bind_pose;

void gso_bind_poses_init(gso_context *ctx, gso_scene_graph *graph);

/* Without matrices, each is the identity. NULL if memory runs out. */
gso_bind_pose *gso_bind_pose_acquire(gso_context *ctx, gso_scene_graph *graph,
                                     const gso_mat4 *matrices, size_t count);

/* NULL is ignored. */
void gso_bind_pose_release(gso_scene_graph *graph, gso_bind_pose *pose);

#endif
