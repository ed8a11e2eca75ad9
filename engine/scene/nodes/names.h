/* The index from a name to the nodes that have it. */
#ifndef GESSO_SCENE_NODES_NAMES_H
#define GESSO_SCENE_NODES_NAMES_H

#include "scene/nodes/graph.h"

void gso_names_init(gso_context *ctx, gso_scene_graph *graph);

/* Names a node that has no name. */
gso_result gso_names_add(gso_context *ctx, gso_scene_graph *graph, uint32_t slot, const char *name);

/* A node without a name is ignored. */
void gso_names_remove(gso_context *ctx, gso_scene_graph *graph, gso_node_extras *extras);

#endif
