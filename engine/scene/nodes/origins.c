#include "scene/nodes/origins.h"

#include "base/error.h"

gso_result gso_node_set_origin(gso_context *ctx, gso_node node, gso_node_origin origin)
{
    gso_node_place place;
    GSO_TRY(gso_node_resolve(ctx, node, &place));
    gso_scene_graph *graph = place.graph;
    assert(!gso_node_origin_at(graph, place.slot));
    GSO_TRY(GSO_GROW(ctx, graph->origins, graph->origin_capacity, (size_t)place.slot + 1));
    graph->origins[place.slot] = origin;
    place.node->flags |= GSO_NODE_HAS_ORIGIN;
    origin.source->user_count++;
    return GSO_OK;
}

void gso_node_drop_origin(gso_context *ctx, gso_scene_graph *graph, uint32_t slot)
{
    const gso_node_origin *origin = gso_node_origin_at(graph, slot);
    if (origin) {
        graph->nodes[slot].flags &= ~(uint32_t)GSO_NODE_HAS_ORIGIN;
        gso_node_source_release(ctx, origin->source);
    }
}

void gso_node_source_release(gso_context *ctx, gso_node_source *source)
{
    if (--source->user_count == 0) {
        source->base.destroy(ctx, &source->base);
    }
}
