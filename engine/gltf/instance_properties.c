#include "gltf/instance_properties.h"

#include "base/error.h"
#include "base/memory.h"
#include "scene/animation/rig.h"
#include "scene/nodes/deformation.h"

struct gso_live_property {
    gso_channel_target target;
    float value[4];
    float least; /* its field's range, widened to hold its value at rest */
    float most;
    gso_material_data *material;
    const uint64_t *node_ids; /* some may be null, or stale */
    int node_count;
};

static bool is_of_material(const gso_channel_target *target)
{
    return target->field->kind == GSO_FIELD_MATERIAL || target->field->kind == GSO_FIELD_EMISSION;
}

/* Writes it into a desc. Returns whether that changed. */
static bool store(const gso_live_property *property, void *holder)
{
    const gso_pointer_field *field = property->target.field;
    char *place = (char *)holder + property->target.offset;
    float value[4];
    memcpy(value, property->value, sizeof value);
    if (field->form == GSO_FORM_OPTIONAL_FLOAT) {
        ((gso_optional_float *)(void *)place)->given = true;
    } else if (field->form == GSO_FORM_OPTIONAL_COLOR) {
        ((gso_optional_color *)(void *)place)->given = true;
    } else if (field->form == GSO_FORM_UV_SCALE && value[0] == 0.0f && value[1] == 0.0f) {
        value[0] = FLT_MIN;
    } else if (field->form == GSO_FORM_HALF_HEIGHT) {
        value[0] = fmaxf(2.0f * fabsf(value[0]), FLT_EPSILON);
    }
    const size_t size = (size_t)field->width * sizeof *value;
    const bool changes = memcmp(place, (const void *)value, size) != 0;
    memcpy(place, value, size);
    return changes;
}

static bool store_emission(const gso_live_property *property, gso_material_desc *desc)
{
    const gso_live_property *color = property - property->target.offset;
    const float strength = color[1].value[0];
    const gso_vec3 before = desc->emissive;
    desc->emissive = (gso_vec3){fminf(color->value[0] * strength, FLT_MAX),
                                fminf(color->value[1] * strength, FLT_MAX),
                                fminf(color->value[2] * strength, FLT_MAX)};
    return before.x != desc->emissive.x || before.y != desc->emissive.y ||
           before.z != desc->emissive.z;
}

static void store_in_node(gso_scene_graph *graph, const gso_live_property *property, uint32_t slot)
{
    gso_node_data *node = &graph->nodes[slot];
    const float value = property->value[0];
    const gso_field_kind kind = property->target.field->kind;
    if (kind == GSO_FIELD_VISIBILITY && (value < 0.5f) != ((node->flags & GSO_NODE_HIDDEN) != 0)) {
        node->flags ^= GSO_NODE_HIDDEN;
        gso_scene_graph_mark_dirty(graph, slot);
    } else if (kind == GSO_FIELD_WEIGHT &&
               node->extras->weights[property->target.offset] != value) {
        node->extras->weights[property->target.offset] = value;
        gso_node_weights_changed(graph, slot);
    } else if (kind == GSO_FIELD_LIGHT && node->extras && node->extras->light.type) {
        store(property, &node->extras->light);
    }
}

static void write_value(void *user, size_t index, const float *value)
{
    const gso_instance_properties *properties = user;
    gso_live_property *property = &properties->items[index];
    const gso_pointer_field *field = property->target.field;
    for (int i = 0; i < field->width; i++) {
        property->value[i] = fminf(fmaxf(value[i], property->least), property->most);
    }
    if (property->material) {
        gso_material_desc *desc = &property->material->state.desc;
        if (field->kind == GSO_FIELD_EMISSION ? store_emission(property, desc)
                                              : store(property, desc)) {
            gso_material_numbers_changed(property->material);
        }
        return;
    }
    for (int i = 0; i < property->node_count; i++) {
        if (gso_handle_check(&properties->graph->pool, property->node_ids[i]) == GSO_OK) {
            store_in_node(properties->graph, property, gso_handle_slot(property->node_ids[i]));
        }
    }
}

void gso_properties_adjust_lens(const gso_instance_properties *properties, int index,
                                gso_camera *lens)
{
    for (int i = 0; i < properties->count; i++) {
        const gso_live_property *property = &properties->items[i];
        if (property->target.field->kind == GSO_FIELD_CAMERA && property->target.owner == index) {
            store(property, lens);
        }
    }
    lens->far_plane = lens->far_plane > lens->near_plane ? lens->far_plane : 0.0f;
}

gso_result gso_properties_copy_materials(gso_context *ctx, gso_instance_properties *properties,
                                         const gso_model_data *model)
{
    const gso_blueprint *blueprint = &model->blueprint;
    if (blueprint->property_count == 0) {
        return GSO_OK;
    }
    properties->materials = gso_allocate_zeroed(
        gso_context_allocator(ctx), (size_t)model->material_count, sizeof(gso_material));
    if (!properties->materials) {
        return gso_scene_out_of_memory(ctx);
    }
    properties->material_count = model->material_count;
    /* A material's factors are together in the list, and ahead of its emission, which needs none of
     * its features. */
    for (int i = 0; i < blueprint->property_count; i++) {
        const gso_channel_target *first = &blueprint->properties[i].target;
        if (!is_of_material(first) || properties->materials[first->owner].id) {
            continue;
        }
        unsigned varying = 0;
        for (int other = i; other < blueprint->property_count; other++) {
            const gso_channel_target *target = &blueprint->properties[other].target;
            if (target->field->kind != first->field->kind || target->owner != first->owner) {
                break;
            }
            varying |= target->field->varying;
        }
        gso_material *copy = &properties->materials[first->owner];
        *copy = gso_material_copy_to_vary(ctx, model->materials[first->owner], varying);
        GSO_TRY(gso_scene_created(ctx, copy->id));
    }
    return GSO_OK;
}

static gso_live_property at_rest(const gso_gltf_property *source)
{
    const gso_pointer_field *field = source->target.field;
    gso_live_property property = {source->target, .least = field->least, .most = field->most};
    for (int i = 0; i < field->width; i++) {
        property.value[i] = source->rest[i];
        property.least = fminf(property.least, source->rest[i]);
        property.most = fmaxf(property.most, source->rest[i]);
    }
    return property;
}

gso_result gso_properties_bind(gso_context *ctx, gso_instance_properties *properties,
                               const gso_blueprint *blueprint, gso_node root, const gso_node *nodes)
{
    if (blueprint->property_count == 0) {
        return GSO_OK;
    }
    GSO_TRY(gso_scene_graph_resolve(ctx, root.scene, &properties->graph));
    size_t id_count = 1;
    for (int i = 0; i < blueprint->property_count; i++) {
        id_count += (size_t)blueprint->properties[i].nodes.count;
    }
    const gso_allocator *allocator = gso_context_allocator(ctx);
    properties->items =
        gso_allocate(allocator, (size_t)blueprint->property_count, sizeof *properties->items);
    properties->node_ids = gso_allocate(allocator, id_count, sizeof *properties->node_ids);
    if (!properties->items || !properties->node_ids) {
        return gso_scene_out_of_memory(ctx);
    }
    uint64_t *next_id = properties->node_ids;
    for (; properties->count < blueprint->property_count; properties->count++) {
        const gso_gltf_property *source = &blueprint->properties[properties->count];
        gso_live_property *property = &properties->items[properties->count];
        *property = at_rest(source);
        if (is_of_material(&source->target)) {
            property->material = gso_object_get(ctx, &gso_material_type,
                                                properties->materials[source->target.owner].id);
        }
        property->node_ids = next_id;
        property->node_count = source->nodes.count;
        for (int i = 0; i < source->nodes.count; i++) {
            *next_id++ = nodes[source->nodes.nodes[i]].id;
        }
    }
    return GSO_OK;
}

gso_result gso_properties_rig(gso_context *ctx, gso_instance_properties *properties,
                              const gso_blueprint *blueprint, gso_node root, const gso_node *nodes)
{
    gso_rig_value *values = NULL;
    if (properties->count > 0) {
        values =
            gso_allocate(gso_context_allocator(ctx), (size_t)properties->count, sizeof *values);
        if (!values) {
            return gso_scene_out_of_memory(ctx);
        }
    }
    for (int i = 0; i < properties->count; i++) {
        const gso_gltf_property *source = &blueprint->properties[i];
        const uint64_t user = source->nodes.count > 0 ? nodes[source->nodes.nodes[0]].id : 0;
        values[i] = (gso_rig_value){source->name, user ? user : root.id, source->rest,
                                    (uint32_t)source->target.field->width};
    }
    const gso_rig_values list = {values, (size_t)properties->count, {write_value, properties}};
    const gso_result result = gso_rig_create(ctx, root, nodes, blueprint->node_count, &list);
    gso_scene_free(ctx, values);
    return result;
}

void gso_properties_free(gso_context *ctx, gso_instance_properties *properties)
{
    for (int i = 0; i < properties->material_count; i++) {
        gso_material_destroy(ctx, properties->materials[i]);
    }
    gso_scene_free(ctx, properties->materials);
    gso_scene_free(ctx, properties->items);
    gso_scene_free(ctx, properties->node_ids);
}
