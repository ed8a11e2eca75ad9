/* What a layer above made a node from. It stays with the node wherever that is moved. */
#ifndef GESSO_SCENE_NODES_ORIGINS_H
#define GESSO_SCENE_NODES_ORIGINS_H

#include "scene/nodes/graph.h"

/* What the nodes that were made together share. It is the first member of that layer's struct, and
 * is destroyed when the last of its users releases it. */
typedef struct gso_node_source {
    gso_attachment_base base;
    size_t user_count;
} gso_node_source;

/* The numbers are the source's own. */
struct gso_node_origin {
    gso_node_source *source;
    int node;
    int primitive;
    int material;
};

/* For a node that has none. It becomes a user of the source. */
gso_result gso_node_set_origin(gso_context *ctx, gso_node node, gso_node_origin origin);

/* NULL if it has none. It moves when another is set. */
static inline gso_node_origin *gso_node_origin_at(const gso_scene_graph *graph, uint32_t slot)
{
    return graph->nodes[slot].flags & GSO_NODE_HAS_ORIGIN ? &graph->origins[slot] : NULL;
}

void gso_node_drop_origin(gso_context *ctx, gso_scene_graph *graph, uint32_t slot);
void gso_node_source_release(gso_context *ctx, gso_node_source *source);

#endif
