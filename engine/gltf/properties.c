#include "gltf/properties.h"

#include "base/error.h"
#include "base/hash.h"
#include "gltf/costs.h"

#include <stdlib.h>
#include <string.h>

/* The nodes that use each thing. Each number is a node's index plus one, or 0 for none. */
typedef struct user_table {
    int *first_of_material;
    int *first_of_camera;
    int *first_of_light;
    int *next_with_light; /* for each node */
} user_table;

static int compare_targets(const void *first, const void *second)
{
    const gso_channel_target *one = first;
    const gso_channel_target *other = second;
    if (one->field->kind != other->field->kind) {
        return one->field->kind < other->field->kind ? -1 : 1;
    }
    return one->owner != other->owner ? one->owner - other->owner : one->offset - other->offset;
}

int gso_find_property(const gso_blueprint *blueprint, gso_field_kind kind, int owner, int offset)
{
    const gso_channel_target wanted = {&(gso_pointer_field){.kind = kind}, owner, offset};
    const gso_gltf_property *found =
        blueprint->property_count == 0
            ? NULL
            : bsearch(&wanted, blueprint->properties, (size_t)blueprint->property_count,
                      sizeof *found, compare_targets);
    return found ? (int)(found - blueprint->properties) : GSO_GLTF_NONE;
}

/* How many properties come with a target, itself included. Their offsets then count from 0. */
static int group_size(const gso_blueprint *blueprint, const gso_channel_target *target)
{
    if (target->field->kind == GSO_FIELD_WEIGHT) {
        return blueprint->nodes[target->owner].weight_count;
    }
    return target->field->kind == GSO_FIELD_EMISSION ? GSO_COUNT(gso_emission_fields) : 1;
}

/* One target for each group, in order. Returns their number. */
static size_t list_groups(const gso_blueprint *blueprint, const gso_channel_target *targets,
                          size_t count, gso_channel_target *groups)
{
    size_t listed = 0;
    for (size_t i = 0; i < count; i++) {
        if (targets[i].field && targets[i].field->kind != GSO_FIELD_CORE) {
            groups[listed] = targets[i];
            groups[listed++].offset =
                group_size(blueprint, &targets[i]) > 1 ? 0 : targets[i].offset;
        }
    }
    qsort(groups, listed, sizeof *groups, compare_targets);
    size_t different = 0;
    for (size_t i = 0; i < listed; i++) {
        if (different == 0 || compare_targets(&groups[different - 1], &groups[i]) != 0) {
            groups[different++] = groups[i];
        }
    }
    return different;
}

static void note_user(int *first, int user)
{
    *first = *first && (*first < user || !user) ? *first : user;
}

static gso_result find_users(gso_parser *parser, const gso_pointer_owners *owners,
                             user_table *users)
{
    const gso_gltf *gltf = parser->gltf;
    const gso_blueprint *blueprint = &gltf->blueprint;
    users->first_of_material = GSO_SCRATCH_ARRAY(parser, GSO_JSON_ROOT, gltf->material_count, int);
    users->first_of_camera = GSO_SCRATCH_ARRAY(parser, GSO_JSON_ROOT, owners->cameras.count, int);
    users->first_of_light = GSO_SCRATCH_ARRAY(parser, GSO_JSON_ROOT, blueprint->light_count, int);
    users->next_with_light = GSO_SCRATCH_ARRAY(parser, GSO_JSON_ROOT, blueprint->node_count, int);
    int *first_of_part = GSO_SCRATCH_ARRAY(parser, GSO_JSON_ROOT, blueprint->part_count, int);
    GSO_TRY(parser->json.result);
    for (int index = blueprint->node_count - 1; index >= 0; index--) {
        const gso_gltf_node *node = &blueprint->nodes[index];
        for (int i = 0; i < node->part_count; i++) {
            first_of_part[node->first_part + i] = index + 1;
        }
        if (node->light != GSO_GLTF_NONE) {
            users->next_with_light[index] = users->first_of_light[node->light];
            users->first_of_light[node->light] = index + 1;
        }
    }
    for (int index = 0; index < blueprint->part_count; index++) {
        const gso_gltf_part *part = &blueprint->parts[index];
        note_user(&users->first_of_material[part->material], first_of_part[index]);
        for (int i = 0; i < part->mapping_count; i++) {
            note_user(&users->first_of_material[part->mappings[i].material], first_of_part[index]);
        }
    }
    for (int i = 0; i < blueprint->camera_count; i++) {
        const gso_gltf_camera *camera = &blueprint->cameras[i];
        note_user(&users->first_of_camera[camera->source], camera->node + 1);
    }
    return GSO_OK;
}

static gso_gltf_kind owner_kind(const gso_pointer_field *field)
{
    switch (field->kind) {
    case GSO_FIELD_MATERIAL:
    case GSO_FIELD_EMISSION:
        return GSO_GLTF_MATERIAL;
    case GSO_FIELD_LIGHT:
        return GSO_GLTF_LIGHT;
    case GSO_FIELD_CAMERA:
    case GSO_FIELD_ASPECT:
        return GSO_GLTF_CAMERA;
    default:
        return GSO_GLTF_NODE;
    }
}

static int first_user(const user_table *users, const gso_channel_target *target)
{
    switch (owner_kind(target->field)) {
    case GSO_GLTF_MATERIAL:
        return users->first_of_material[target->owner];
    case GSO_GLTF_LIGHT:
        return users->first_of_light[target->owner];
    case GSO_GLTF_CAMERA:
        return users->first_of_camera[target->owner];
    default:
        return target->owner + 1;
    }
}

static gso_gltf_node_list list_users(gso_parser *parser, const user_table *users,
                                     const gso_channel_target *target)
{
    const int first = first_user(users, target);
    const int *next = target->field->kind == GSO_FIELD_LIGHT ? users->next_with_light : NULL;
    int count = 0;
    for (int user = first; user; user = next ? next[user - 1] : 0) {
        count++;
    }
    int *nodes = GSO_KEPT_ARRAY(parser, GSO_JSON_ROOT, count, int);
    for (int i = 0, user = first; nodes && user; user = next ? next[user - 1] : 0) {
        nodes[i++] = user - 1;
    }
    return (gso_gltf_node_list){count, nodes};
}

/* The material's desc has only the product of the two. */
static void read_emission(gso_json *json, gso_json_value material, int offset, float *rest)
{
    if (offset == 0) {
        gso_json_color(json, material, "emissiveFactor", rest, 3);
    } else {
        rest[0] = gso_json_positive(
            json, gso_json_extension(json, material, "KHR_materials_emissive_strength"),
            "emissiveStrength", 1.0f);
    }
}

static void read_rest(gso_parser *parser, const gso_pointer_owners *owners,
                      gso_gltf_property *property)
{
    const gso_blueprint *blueprint = &parser->gltf->blueprint;
    const gso_channel_target target = property->target;
    const void *holder = NULL;
    switch (target.field->kind) {
    case GSO_FIELD_VISIBILITY:
        property->rest[0] = blueprint->nodes[target.owner].hidden ? 0.0f : 1.0f;
        return;
    case GSO_FIELD_WEIGHT:
        property->rest[0] = blueprint->nodes[target.owner].weights[target.offset];
        return;
    case GSO_FIELD_EMISSION:
        read_emission(&parser->json, owners->materials.items[target.owner], target.offset,
                      property->rest);
        return;
    case GSO_FIELD_MATERIAL:
        holder = &parser->gltf->materials[target.owner].desc;
        break;
    case GSO_FIELD_LIGHT:
        holder = &blueprint->lights[target.owner];
        break;
    case GSO_FIELD_CAMERA:
        holder = &parser->lenses[target.owner];
        break;
    default:
        return;
    }
    memcpy(property->rest, (const char *)holder + target.offset,
           (size_t)target.field->width * sizeof(float));
    property->rest[0] *= target.field->form == GSO_FORM_HALF_HEIGHT ? 0.5f : 1.0f;
}

/* The same in another model that has this property of a thing with this name, or with none, of the
 * thing at this index. */
static uint64_t name_of(const gso_gltf *gltf, const gso_channel_target *target)
{
    const char *given = gltf->catalog.lists[owner_kind(target->field)].entries[target->owner].name;
    const char *name = given ? given : "";
    const int numbers[] = {(int)target->field->kind, target->offset, name[0] ? 0 : target->owner};
    return gso_hash(name, strlen(name), gso_hash(numbers, sizeof numbers, 0));
}

static gso_result add_group(gso_parser *parser, const gso_pointer_owners *owners,
                            const user_table *users, gso_channel_target target)
{
    gso_gltf *gltf = parser->gltf;
    gso_blueprint *blueprint = &gltf->blueprint;
    const int size = group_size(blueprint, &target);
    const uint64_t name = name_of(gltf, &target);
    for (int i = 0; i < size; i++) {
        const int index = blueprint->property_count++;
        gso_gltf_property *property = &blueprint->properties[index];
        property->target = target;
        property->target.offset += i;
        if (target.field->kind == GSO_FIELD_EMISSION) {
            property->target.field = &gso_emission_fields[i];
        }
        property->name = gltf->property_names[index] = gso_hash(&i, sizeof i, name) | 1;
        property->nodes = list_users(parser, users, &target);
        read_rest(parser, owners, property);
        GSO_TRY(gso_charge_property(parser, property));
    }
    return GSO_OK;
}

static gso_result charge_material_copies(gso_parser *parser, const gso_channel_target *groups,
                                         size_t count)
{
    bool *is_copied = GSO_SCRATCH_ARRAY(parser, GSO_JSON_ROOT, parser->gltf->material_count, bool);
    GSO_TRY(parser->json.result);
    for (size_t i = 0; i < count; i++) {
        if (owner_kind(groups[i].field) == GSO_GLTF_MATERIAL && !is_copied[groups[i].owner]) {
            is_copied[groups[i].owner] = true;
            GSO_TRY(gso_charge_material_copy(parser, groups[i].owner));
        }
    }
    return GSO_OK;
}

gso_result gso_list_properties(gso_parser *parser, const gso_pointer_owners *owners,
                               const gso_channel_target *targets, size_t count)
{
    gso_gltf *gltf = parser->gltf;
    gso_json *json = &parser->json;
    gso_channel_target *groups =
        GSO_SCRATCH_ARRAY(parser, GSO_JSON_ROOT, count, gso_channel_target);
    GSO_TRY(json->result);
    const size_t group_count = list_groups(&gltf->blueprint, targets, count, groups);
    uint64_t total = 0;
    for (size_t i = 0; i < group_count; i++) {
        total += (uint64_t)group_size(&gltf->blueprint, &groups[i]);
    }
    if (total == 0) {
        return GSO_OK;
    }
    if (total > (uint64_t)json->limits.max_elements ||
        total > (uint64_t)(INT32_MAX - gltf->blueprint.node_count)) {
        return gso_json_fail_as(json, GSO_ERROR_LIMIT, GSO_JSON_ROOT, "animations",
                                "the properties that they change pass max_elements, %d",
                                json->limits.max_elements);
    }
    user_table users;
    gltf->blueprint.properties = GSO_KEPT_ARRAY(parser, GSO_JSON_ROOT, total, gso_gltf_property);
    gltf->property_names = GSO_KEPT_ARRAY(parser, GSO_JSON_ROOT, total, uint64_t);
    GSO_TRY(find_users(parser, owners, &users));
    for (size_t i = 0; i < group_count; i++) {
        GSO_TRY(add_group(parser, owners, &users, groups[i]));
    }
    return charge_material_copies(parser, groups, group_count);
}
