#include "scene/nodes/locate.h"

void gso_node_locate_with_ancestors(gso_scene_graph *graph, gso_node_data *node)
{
    size_t length = 0;
    uint32_t slot = (uint32_t)(node - graph->nodes);
    for (; slot != GSO_NO_NODE && (graph->nodes[slot].flags & GSO_NODE_DIRTY);
         slot = graph->nodes[slot].parent) {
        graph->path[length++] = slot;
    }
    const gso_node_data *parent = slot == GSO_NO_NODE ? NULL : &graph->nodes[slot];
    while (length > 0) {
        gso_node_data *child = &graph->nodes[graph->path[--length]];
        gso_node_locate_under(graph, child, parent);
        parent = child;
    }
}

const gso_world *gso_scene_graph_locate(gso_scene_graph *graph, uint32_t slot)
{
    gso_node_locate(graph, &graph->nodes[slot]);
    return gso_node_world(graph, &graph->nodes[slot]);
}
