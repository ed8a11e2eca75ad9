/* Skins and morph weights: posing them, and the table from which the vertex shader reads them.
 *
 * Each deformed instance has a record there: one texel of (where its joint matrices start or -1,
 * how many morph targets are in use), then a texel of (target, weight) for each of those. */
#ifndef GESSO_SCENE_DEFORMATION_H
#define GESSO_SCENE_DEFORMATION_H

#include "scene/graph.h"

/* NULL is ignored. */
void gso_skin_release(gso_context *ctx, gso_skin *skin);

/* Works out the joint matrices, if anything has changed. World matrices must be up to date. */
void gso_deformations_pose(gso_graph *graph);
gso_result gso_deformations_upload(gso_context *ctx, gso_graph *graph);

/* In world space, as last posed. */
gso_bounds gso_deformed_bounds(const gso_graph *graph, const gso_mesh_data *mesh,
                               const gso_instance *instance);
vec3s gso_deformed_position(const gso_graph *graph, const gso_mesh_data *mesh,
                            const gso_instance *instance, uint32_t vertex);

/* Gives a node at least `count` morph weights, the new ones being zero. */
gso_result gso_node_reserve_weights(gso_context *ctx, gso_node_data *node, size_t count);

#endif
