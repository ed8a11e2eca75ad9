/* From the handles of scenes and nodes to their data, and back. */
#include "scene/nodes/graph.h"

#include "base/error.h"
#include "base/memory.h"

gso_result gso_scene_graph_resolve(gso_context *ctx, gso_scene scene, gso_scene_graph **graph)
{
    *graph = gso_object_get(ctx, &gso_scene_type, scene.id);
    return *graph ? GSO_OK : gso_scene_last_result(ctx);
}

gso_result gso_scene_graph_check_node(gso_context *ctx, const gso_scene_graph *graph, gso_node node)
{
    const gso_result result = gso_handle_check(&graph->pool, node.id);
    if (result == GSO_OK) {
        return GSO_OK;
    }
    const char *cause = result == GSO_ERROR_STALE_HANDLE     ? "has been destroyed"
                        : result == GSO_ERROR_FOREIGN_HANDLE ? "belongs to another scene"
                                                             : "is null";
    return gso_object_fail(ctx, graph, result, "the node %s", cause);
}

gso_result gso_node_resolve(gso_context *ctx, gso_node node, gso_node_place *place)
{
    if (!node.id) {
        gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT, "the node is null");
        return GSO_ERROR_INVALID_ARGUMENT;
    }
    GSO_TRY(gso_scene_graph_resolve(ctx, node.scene, &place->graph));
    GSO_TRY(gso_scene_graph_check_node(ctx, place->graph, node));
    place->slot = gso_handle_slot(node.id);
    place->node = &place->graph->nodes[place->slot];
    return GSO_OK;
}

gso_result gso_node_resolve_with_mesh(gso_context *ctx, gso_node node, gso_node_place *place)
{
    GSO_TRY(gso_node_resolve(ctx, node, place));
    return place->node->batch
               ? GSO_OK
               : gso_object_fail(
                     ctx, place->graph, GSO_ERROR_INVALID_STATE,
                     "the node has no mesh: a model has its meshes on the root's descendants");
}

gso_node gso_scene_graph_node(const gso_scene_graph *graph, uint32_t slot)
{
    return slot == GSO_NO_NODE ? (gso_node){0}
                               : (gso_node){gso_handle_at(&graph->pool, slot), graph->handle};
}

gso_result gso_node_need_extras(gso_context *ctx, gso_scene_graph *graph, uint32_t slot)
{
    gso_node_data *node = &graph->nodes[slot];
    if (node->extras) {
        return GSO_OK;
    }
    node->extras = gso_allocate_zeroed(gso_context_allocator(ctx), 1, sizeof *node->extras);
    if (!node->extras) {
        return gso_scene_out_of_memory(ctx);
    }
    node->extras->slot = slot;
    return GSO_OK;
}
