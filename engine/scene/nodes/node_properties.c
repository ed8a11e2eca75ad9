/* Changing what a node is. */
#include "scene/nodes/graph.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"

#define LARGEST_HALF 65504.0f

gso_result gso_node_set_mesh(gso_context *ctx, gso_node node, gso_mesh mesh)
{
    gso_node_place place;
    GSO_TRY(gso_node_resolve(ctx, node, &place));
    const gso_material material =
        place.node->batch ? place.node->batch->material : (gso_material){0};
    return gso_scene_graph_set_mesh(ctx, place.graph, place.slot, mesh, material);
}

static gso_result resolve_with_mesh(gso_context *ctx, gso_node node, gso_node_place *place)
{
    GSO_TRY(gso_node_resolve(ctx, node, place));
    return place->node->batch ? GSO_OK
                              : gso_object_fail(ctx, place->graph, GSO_ERROR_INVALID_STATE,
                                                "the node has no mesh");
}

gso_result gso_node_set_material(gso_context *ctx, gso_node node, gso_material material)
{
    gso_node_place place;
    GSO_TRY(resolve_with_mesh(ctx, node, &place));
    return gso_scene_graph_set_mesh(ctx, place.graph, place.slot, place.node->batch->mesh,
                                    material);
}

gso_result gso_node_set_tint(gso_context *ctx, gso_node node, gso_color tint)
{
    gso_node_place place;
    GSO_TRY(resolve_with_mesh(ctx, node, &place));
    if (!gso_all_finite(&tint, sizeof tint)) {
        return GSO_BAD_ARGUMENT(ctx, tint);
    }
    const float channels[] = {tint.r, tint.g, tint.b, tint.a};
    gso_instance *instance = gso_node_instance(place.graph, place.node);
    for (int i = 0; i < GSO_COUNT(channels); i++) {
        instance->tint[i] = gso_half_from_float(glm_clamp(channels[i], 0.0f, LARGEST_HALF));
    }
    gso_node_batch_touch(place.graph, place.node->batch, place.node->instance);
    return GSO_OK;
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
    if (!GSO_DESC_IS_VALID(light) || light->reserved_word != 0 ||
        (unsigned)light->type > GSO_LIGHT_SPOT ||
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

static void set_flag(gso_node_data *node, uint32_t flag, bool set)
{
    node->flags = set ? node->flags | flag : node->flags & ~flag;
}

gso_result gso_node_set_hidden(gso_context *ctx, gso_node node, bool hidden)
{
    gso_node_place place;
    GSO_TRY(gso_node_resolve(ctx, node, &place));
    if (hidden != ((place.node->flags & GSO_NODE_HIDDEN) != 0)) {
        set_flag(place.node, GSO_NODE_HIDDEN, hidden);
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

static gso_result set_flag_of_tree(gso_context *ctx, gso_node node, uint32_t flag, bool set)
{
    gso_node_place root;
    GSO_TRY(gso_node_resolve(ctx, node, &root));
    for (uint32_t slot = root.slot; slot != GSO_NO_NODE;
         slot = gso_scene_graph_next(root.graph, root.slot, slot)) {
        set_flag(&root.graph->nodes[slot], flag, set);
        gso_scene_graph_enqueue(root.graph, slot);
    }
    return GSO_OK;
}

gso_result gso_node_set_casts_shadow(gso_context *ctx, gso_node node, bool casts)
{
    return set_flag_of_tree(ctx, node, GSO_NODE_NO_SHADOW, !casts);
}

gso_result gso_node_set_shadow_only(gso_context *ctx, gso_node node, bool shadow_only)
{
    return set_flag_of_tree(ctx, node, GSO_NODE_SHADOW_ONLY, shadow_only);
}
