/* Rigs: the nodes that animations move, and their poses. */
#ifndef GESSO_SCENE_ANIMATION_RIG_H
#define GESSO_SCENE_ANIMATION_RIG_H

#include "scene/animation/tracks.h"
#include "scene/nodes/graph.h"

typedef struct gso_pose {
    gso_transform *transforms; /* one for each node; the weights are in the same allocation */
    float *weights;
} gso_pose;

typedef struct gso_rig_node {
    size_t first_weight; /* in a pose */
    size_t weight_count;
    uint8_t animated; /* a bit for each property that a track has a channel for */
    uint8_t was_animated;
} gso_rig_node;

typedef struct gso_rig {
    gso_attachment_base base;
    gso_scene_graph *graph;
    gso_rig_node *nodes;
    size_t weight_count;
    gso_pose rest;
    gso_pose mixed; /* these two are scratch */
    gso_pose sampled;
    gso_link in_scene;
    size_t node_count;
    /* The animation that made its last pose, if one did alone. Whatever adds a track clears it. */
    gso_keyframes *soloist;
    gso_track_stack tracks;
    uint64_t node_ids[]; /* null where one is skipped */
} gso_rig;

/* The rig that `owner` has. */
gso_result gso_rig_resolve(gso_context *ctx, gso_node owner, gso_rig **rig);

/* The node at `index` in it. */
gso_result gso_rig_get_node(gso_context *ctx, gso_node owner, size_t index, gso_node *node);

/* posing.c: gives the nodes the pose of its one or more tracks, and marks those that change. */
void gso_rig_pose(gso_rig *rig);

#endif
