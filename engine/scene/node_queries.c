/* Asking about nodes. */
#include "scene/graph.h"

#include "base/error.h"

static const char *name_of(const gso_node_data *node)
{
    return node->extras && node->extras->name ? node->extras->name : "";
}

gso_result gso_node_get_info(gso_context *ctx, gso_node node, gso_node_info *info)
{
    gso_node_place place;
    GSO_TRY(gso_node_resolve(ctx, node, &place));
    if (!info) {
        return GSO_BAD_ARGUMENT(ctx, info);
    }
    GSO_TRY(gso_graph_update_nodes(ctx, place.graph));
    const gso_node_data *data = place.node;
    const gso_mat3x4 *world = gso_graph_world(place.graph, place.slot);
    *info = (gso_node_info){
        .name = name_of(data),
        .parent = gso_graph_node(place.graph, data->parent),
        .first_child = gso_graph_node(place.graph, data->first_child),
        .next_sibling = gso_graph_node(place.graph, data->next_sibling),
        .transform = data->local,
        .world = gso_from_mat4s(gso_mat3x4_to_mat4(world)),
        .world_position = gso_from_vec3s(gso_mat3x4_position(world)),
        .tint = {1.0f, 1.0f, 1.0f, 1.0f},
        .light = data->extras ? data->extras->light : (gso_light){0},
        .layers = data->layers,
        .hidden = (data->flags & GSO_NODE_HIDDEN) != 0,
        .casts_shadow = !(data->flags & GSO_NODE_NO_SHADOW),
    };
    if (data->batch) {
        const uint16_t *tint = data->batch->instances[data->instance].tint;
        info->mesh = data->batch->mesh;
        info->material = data->batch->material;
        info->tint = (gso_color){gso_half_to_float(tint[0]), gso_half_to_float(tint[1]),
                                 gso_half_to_float(tint[2]), gso_half_to_float(tint[3])};
    }
    return GSO_OK;
}

gso_result gso_node_get_bounds(gso_context *ctx, gso_node node, gso_bounds *bounds)
{
    gso_node_place root;
    GSO_TRY(gso_node_resolve(ctx, node, &root));
    if (!bounds) {
        return GSO_BAD_ARGUMENT(ctx, bounds);
    }
    const gso_graph *graph = root.graph;
    GSO_TRY(gso_graph_update(ctx, root.graph));
    *bounds = gso_bounds_empty();
    for (uint32_t slot = root.slot; slot != GSO_NO_NODE;
         slot = gso_graph_next(graph, root.slot, slot)) {
        const gso_node_data *data = &graph->nodes[slot];
        if (data->batch && !(data->flags & GSO_NODE_UNSEEN)) {
            const gso_bounds own = gso_node_batch_run_bounds(graph, data->batch, data->instance, 1);
            gso_bounds_merge(bounds, &own);
        }
    }
    return GSO_OK;
}

static bool has_name(const gso_node_data *node, const char *name)
{
    return name && name[0] && strcmp(name_of(node), name) == 0;
}

gso_node gso_scene_find(gso_context *ctx, gso_scene scene, const char *name)
{
    gso_graph *graph = NULL;
    if (gso_graph_resolve(ctx, scene, &graph) != GSO_OK) {
        return (gso_node){0};
    }
    for (uint32_t slot = 0; slot < graph->pool.slot_count; slot++) {
        if (has_name(&graph->nodes[slot], name)) {
            return gso_graph_node(graph, slot);
        }
    }
    return (gso_node){0};
}

gso_node gso_node_find(gso_context *ctx, gso_node root, const char *name)
{
    gso_node_place place;
    if (gso_node_resolve(ctx, root, &place) != GSO_OK) {
        return (gso_node){0};
    }
    uint32_t slot = place.slot;
    while (slot != GSO_NO_NODE && !has_name(&place.graph->nodes[slot], name)) {
        slot = gso_graph_next(place.graph, place.slot, slot);
    }
    return gso_graph_node(place.graph, slot);
}
