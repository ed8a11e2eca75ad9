/* Changing what a node is. */
#include "scene/nodes/graph.h"

#include "base/error.h"
#include "base/memory.h"

#define LARGEST_HALF 65504.0f

gso_result gso_node_set_mesh(gso_context *ctx, gso_node node, gso_mesh mesh)
{
    gso_node_place place;
    GSO_TRY(gso_node_resolve(ctx, node, &place));
    const gso_material material =
        place.node->batch ? place.node->batch->material : (gso_material){0};
    return gso_scene_graph_set_mesh(ctx, place.graph, place.slot, mesh, material);
}

gso_result gso_node_set_material(gso_context *ctx, gso_node node, gso_material material)
{
    gso_node_place place;
    GSO_TRY(gso_node_resolve_with_mesh(ctx, node, &place));
    return gso_scene_graph_set_mesh(ctx, place.graph, place.slot, place.node->batch->mesh,
                                    material);
}

/* Both a tint and data are four floats, which need a mesh. */
typedef struct node_value {
    const char *name;
    gso_result (*store)(gso_context *ctx, gso_scene_graph *graph, const gso_node_data *node,
                        gso_vec4 value);
} node_value;

static gso_result store_tint(gso_context *ctx, gso_scene_graph *graph, const gso_node_data *node,
                             gso_vec4 tint)
{
    (void)ctx;
    const float channels[] = {tint.x, tint.y, tint.z, tint.w};
    gso_instance *instance = gso_node_instance(graph, node);
    for (int i = 0; i < GSO_COUNT(channels); i++) {
        instance->tint[i] = gso_half_from_float(glm_clamp(channels[i], 0.0f, LARGEST_HALF));
    }
    return GSO_OK;
}

static gso_result store_data(gso_context *ctx, gso_scene_graph *graph, const gso_node_data *node,
                             gso_vec4 data)
{
    GSO_TRY(gso_instances_need_data(ctx, &graph->instances));
    gso_instance_set_data(&graph->instances, node->batch->first + node->instance, data);
    return GSO_OK;
}

static const node_value tint_value = {"tint", store_tint};
static const node_value data_value = {"data", store_data};

static gso_result set_value(gso_context *ctx, gso_node node, bool of_model, const node_value *kind,
                            gso_vec4 value)
{
    gso_node_place root;
    GSO_TRY(of_model ? gso_node_resolve(ctx, node, &root)
                     : gso_node_resolve_with_mesh(ctx, node, &root));
    if (!gso_all_finite(&value, sizeof value)) {
        return gso_object_fail(ctx, root.graph, GSO_ERROR_INVALID_ARGUMENT,
                               "a node's %s holds a number that is not finite", kind->name);
    }
    for (uint32_t slot = root.slot; slot != GSO_NO_NODE;
         slot = of_model ? gso_scene_graph_next(root.graph, root.slot, slot) : GSO_NO_NODE) {
        const gso_node_data *part = &root.graph->nodes[slot];
        if (part->batch) {
            GSO_TRY(kind->store(ctx, root.graph, part, value));
            gso_node_batch_touch(root.graph, part->batch, part->instance);
        }
    }
    return GSO_OK;
}

gso_result gso_node_set_tint(gso_context *ctx, gso_node node, gso_color tint)
{
    return set_value(ctx, node, false, &tint_value, (gso_vec4){tint.r, tint.g, tint.b, tint.a});
}

gso_result gso_node_set_model_tint(gso_context *ctx, gso_node node, gso_color tint)
{
    return set_value(ctx, node, true, &tint_value, (gso_vec4){tint.r, tint.g, tint.b, tint.a});
}

gso_result gso_node_set_data(gso_context *ctx, gso_node node, gso_vec4 data)
{
    return set_value(ctx, node, false, &data_value, data);
}

gso_result gso_node_set_model_data(gso_context *ctx, gso_node node, gso_vec4 data)
{
    return set_value(ctx, node, true, &data_value, data);
}

static const char *fault_of_light(const gso_light *light)
{
    const float numbers[] = {light->intensity.value, light->range,         light->inner_angle,
                             light->outer_angle,     light->color.value.r, light->color.value.g,
                             light->color.value.b,   light->size};
    for (int i = 0; i < GSO_COUNT(numbers); i++) {
        if (!gso_is_amount(numbers[i])) {
            return "has a colour, intensity, range, angle or size that is negative or not finite";
        }
    }
    if (!GSO_DESC_IS_VALID(light) || (unsigned)light->type > GSO_LIGHT_SPOT ||
        !gso_all_finite(&light->direction, sizeof light->direction)) {
        return "is not initialised";
    }
    if (light->outer_angle > GLM_PI_2f + 1e-4f) {
        return "has an outer_angle past pi / 2";
    }
    return light->type == GSO_LIGHT_DIRECTIONAL && light->size > GLM_PI_2f + 1e-4f
               ? "is directional, with a size past pi / 2: it is an angle, in radians"
               : NULL;
}

gso_result gso_node_set_light(gso_context *ctx, gso_node node, const gso_light *light)
{
    gso_node_place place;
    GSO_TRY(gso_node_resolve(ctx, node, &place));
    const gso_light given = light ? *light : (gso_light){0};
    const char *fault = fault_of_light(&given);
    if (fault) {
        return gso_object_fail(ctx, place.graph, GSO_ERROR_INVALID_ARGUMENT, "a light %s", fault);
    }
    GSO_TRY(gso_node_need_extras(ctx, place.graph, place.slot));
    gso_node_extras *extras = place.node->extras;
    const int gained = (given.type != GSO_LIGHT_NONE) - (extras->light.type != GSO_LIGHT_NONE);
    if (gained > 0) {
        gso_list_append(&place.graph->lights, &extras->in_lights);
    } else if (gained < 0) {
        gso_list_remove(&place.graph->lights, &extras->in_lights);
    }
    place.graph->light_count += gained;
    extras->light = given;
    return GSO_OK;
}

gso_result gso_node_set_hidden(gso_context *ctx, gso_node node, bool hidden)
{
    gso_node_place place;
    GSO_TRY(gso_node_resolve(ctx, node, &place));
    if (hidden != ((place.node->flags & GSO_NODE_HIDDEN) != 0)) {
        place.node->flags ^= GSO_NODE_HIDDEN;
        gso_scene_graph_mark_dirty(place.graph, place.slot);
    }
    return GSO_OK;
}

gso_result gso_node_set_layers(gso_context *ctx, gso_node node, uint32_t layers)
{
    gso_node_place root;
    GSO_TRY(gso_node_resolve(ctx, node, &root));
    for (uint32_t slot = root.slot; slot != GSO_NO_NODE;
         slot = gso_scene_graph_next(root.graph, root.slot, slot)) {
        root.graph->nodes[slot].layers = layers;
        gso_scene_graph_enqueue(root.graph, slot);
    }
    return GSO_OK;
}

static gso_result set_flags_of_tree(gso_context *ctx, gso_node node, uint32_t mask, uint32_t flags)
{
    gso_node_place root;
    GSO_TRY(gso_node_resolve(ctx, node, &root));
    for (uint32_t slot = root.slot; slot != GSO_NO_NODE;
         slot = gso_scene_graph_next(root.graph, root.slot, slot)) {
        gso_node_data *part = &root.graph->nodes[slot];
        part->flags = (part->flags & ~mask) | (flags & mask);
        gso_scene_graph_enqueue(root.graph, slot);
    }
    return GSO_OK;
}

gso_result gso_node_set_casts_shadow(gso_context *ctx, gso_node node, bool casts)
{
    return set_flags_of_tree(ctx, node, GSO_NODE_NO_SHADOW, casts ? 0 : UINT32_MAX);
}

gso_result gso_node_set_shadow_only(gso_context *ctx, gso_node node, bool shadow_only)
{
    return set_flags_of_tree(ctx, node, GSO_NODE_SHADOW_ONLY, shadow_only ? UINT32_MAX : 0);
}

gso_result gso_node_set_draw_order(gso_context *ctx, gso_node node, int draw_order)
{
    if (draw_order < INT8_MIN || draw_order > INT8_MAX) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "a node's draw_order is %d, which is not from %d to %d", draw_order,
                                INT8_MIN, INT8_MAX);
    }
    return set_flags_of_tree(ctx, node, GSO_NODE_ORDER,
                             (uint32_t)draw_order << GSO_NODE_ORDER_SHIFT);
}
