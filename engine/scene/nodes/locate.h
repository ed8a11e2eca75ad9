/* Working out a node's world and the flags that it inherits, for the loops that do so for many. */
#ifndef GESSO_SCENE_NODES_LOCATE_H
#define GESSO_SCENE_NODES_LOCATE_H

#include "base/inlining.h"
#include "scene/nodes/graph.h"

/* `parent` is NULL for a root. */
static GSO_IN_LINE void gso_node_locate_under(gso_scene_graph *graph, gso_node_data *node,
                                              const gso_node_data *parent)
{
    const uint32_t inherited = GSO_NODE_UNSEEN | GSO_NODE_MIRRORED;
    uint32_t flags = parent ? parent->flags : 0;
    assert(!(flags & GSO_NODE_DIRTY));
    flags |= node->flags & GSO_NODE_HIDDEN ? GSO_NODE_UNSEEN : 0U;
    flags ^= gso_transform_mirrors(&node->local) ? GSO_NODE_MIRRORED : 0U;
    node->flags = (node->flags & ~(inherited | GSO_NODE_DIRTY)) | (flags & inherited);
    gso_world *world = gso_node_world(graph, node);
    const gso_world *above = parent ? gso_node_world(graph, parent) : NULL;
    if (node->batch) {
        gso_node_batch_touch(graph, node->batch, node->instance);
    }
    gso_world_compose(world, above, &node->local);
}

void gso_node_locate_with_ancestors(gso_scene_graph *graph, gso_node_data *node);

static GSO_IN_LINE void gso_node_locate(gso_scene_graph *graph, gso_node_data *node)
{
    if (!(node->flags & GSO_NODE_DIRTY)) {
        return;
    }
    if (node->parent != GSO_NO_NODE && !(graph->nodes[node->parent].flags & GSO_NODE_DIRTY)) {
        gso_node_locate_under(graph, node, &graph->nodes[node->parent]);
    } else {
        gso_node_locate_with_ancestors(graph, node);
    }
}

#endif
