/* Asking about nodes. */
#include "scene/nodes/graph.h"

#include "base/error.h"
#include "scene/nodes/deformation.h"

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
    GSO_TRY(gso_scene_graph_update_node(ctx, place.graph, place.slot));
    const gso_node_data *data = place.node;
    const gso_mat3x4 *world = &gso_node_world(place.graph, data)->matrix;
    *info = (gso_node_info){
        .name = name_of(data),
        .parent = gso_scene_graph_node(place.graph, data->parent),
        .first_child = gso_scene_graph_node(place.graph, data->first_child),
        .next_sibling = gso_scene_graph_node(place.graph, data->next_sibling),
        .transform = data->local,
        .world = gso_from_mat4s(gso_mat3x4_to_mat4(world)),
        .world_position = gso_from_vec3s(gso_mat3x4_position(world)),
        .tint = {1.0f, 1.0f, 1.0f, 1.0f},
        .light = data->extras ? data->extras->light : (gso_light){0},
        .layers = data->layers,
        .hidden = (data->flags & GSO_NODE_HIDDEN) != 0,
        .casts_shadow = !(data->flags & GSO_NODE_NO_SHADOW),
        .draw_order = gso_draw_order_in(data->flags),
        .shadow_only = (data->flags & GSO_NODE_SHADOW_ONLY) != 0,
    };
    if (data->batch) {
        const uint16_t *tint = gso_node_instance(place.graph, data)->tint;
        info->data =
            gso_instance_data(&place.graph->instances, data->batch->first + data->instance);
        info->mesh.id = gso_object_lend(ctx, data->batch->mesh.id);
        info->material.id = gso_object_lend(ctx, data->batch->material.id);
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
    gso_scene_graph *graph = root.graph;
    gso_bounds total = gso_bounds_empty();
    for (uint32_t slot = root.slot; slot != GSO_NO_NODE;
         slot = gso_scene_graph_next(graph, root.slot, slot)) {
        GSO_TRY(gso_scene_graph_update_node(ctx, graph, slot));
        const gso_node_data *data = &graph->nodes[slot];
        if (data->batch && !(data->flags & GSO_NODE_UNSEEN)) {
            const gso_bounds own =
                gso_instances_bounds(data->batch, data->batch->first + data->instance, 1);
            gso_bounds_merge(&total, &own);
        }
    }
    *bounds = total;
    return GSO_OK;
}
