/* Rigs: the nodes that animations move, and what is playing on them. */
#ifndef GESSO_SCENE_ANIMATION_RIG_H
#define GESSO_SCENE_ANIMATION_RIG_H

#include "scene/nodes/graph.h"

/* The node at `index` in the rig that `owner` has. */
gso_result gso_rig_get_node(gso_context *ctx, gso_node owner, size_t index, gso_node *node);

#endif
