/* Making a node as its desc says. */
#include "scene/nodes/graph.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "scene/nodes/names.h"

static gso_result fill_node(gso_context *ctx, gso_scene_graph *graph, gso_node node,
                            const gso_node_desc *desc)
{
    const uint32_t slot = gso_handle_slot(node.id);
    const gso_vec3 scale = gso_vec3_is_zero(desc->scale) ? (gso_vec3){1, 1, 1} : desc->scale;
    GSO_TRY(
        gso_node_set_transform(ctx, node, (gso_transform){desc->position, desc->rotation, scale}));
    if (desc->name && desc->name[0]) {
        GSO_TRY(gso_names_add(ctx, graph, slot, desc->name));
    }
    if (desc->light.type != GSO_LIGHT_NONE || !GSO_DESC_IS_VALID(&desc->light)) {
        GSO_TRY(gso_node_set_light(ctx, node, &desc->light));
    }
    GSO_TRY(desc->draw_order ? gso_node_set_draw_order(ctx, node, desc->draw_order) : GSO_OK);
    const bool has_data = !gso_is_zeroed(&desc->data, sizeof desc->data);
    if (!desc->mesh.id) {
        return desc->material.id || has_data
                   ? gso_object_fail(ctx, graph, GSO_ERROR_INVALID_ARGUMENT,
                                     "a node has %s but no mesh", has_data ? "data" : "a material")
                   : GSO_OK;
    }
    GSO_TRY(gso_scene_graph_set_mesh(ctx, graph, slot, desc->mesh, desc->material));
    GSO_TRY(has_data ? gso_node_set_data(ctx, node, desc->data) : GSO_OK);
    return gso_node_set_tint(ctx, node, gso_color_or(desc->tint, (gso_color){1, 1, 1, 1}));
}

gso_node gso_node_create(gso_context *ctx, gso_scene scene, const gso_node_desc *desc)
{
    desc = GSO_DESC_OR_DEFAULTS(desc, gso_node_desc);
    if (!GSO_FLAGGED_DESC_IS_VALID(desc) || desc->reserved_word != 0) {
        GSO_BAD_ARGUMENT(ctx, desc);
        return (gso_node){0};
    }
    gso_scene_graph *graph = NULL;
    gso_node node = {0};
    if (gso_scene_graph_resolve(ctx, scene, &graph) != GSO_OK ||
        (desc->parent.id && gso_scene_graph_check_node(ctx, graph, desc->parent) != GSO_OK) ||
        gso_scene_graph_add_node(ctx, graph, desc, &node) != GSO_OK ||
        fill_node(ctx, graph, node, desc) != GSO_OK) {
        gso_node_destroy(ctx, node);
        return (gso_node){0};
    }
    return node;
}
