#include "gltf/costs.h"

#include "base/error.h"
#include "base/numbers.h"
#include "gltf/geometry/accessors.h"
#include "scene/assets/mesh.h"

#include <string.h>

/* Bytes for each thing in a model and its instance, on the CPU and the GPU together, with the room
 * that their arrays have after growing. tests/gltf/test_memory.c holds them to what is taken. */
enum {
    OBJECT_BYTES = 1024, /* a sampler, a texture or an animation, without its data */
    PRIMITIVE_BYTES = 3072,
    MATERIAL_BYTES = 3 * sizeof(gso_material_data) + 2048,
    NODE_BYTES = 768,
    FILE_NODE_BYTES = 512, /* more for one of the file's own: its name, light, camera and rig */
    LIGHT_BYTES = 32768,   /* for a light that is in every cluster of a view */
    SKIN_BYTES = 512,
    JOINT_BYTES = 448,
    CHANNEL_BYTES = 256,
    PROPERTY_BYTES = 768, /* one that a pointer animates, in the model, its instance and a rig */
    MAP_BYTES = 128,      /* a material's own handles for a texture and a sampler */
    WEIGHT_BYTES = 96,    /* a morph weight, in each node that it deforms */
    PICKING_BYTES = 8,    /* for each index, in the tree of triangles */
    DECODER_BYTES = 12,   /* for each pixel, while an image is decoded or shrunk */
    NAME_COPIES = 3,      /* as a label, a node's name, or a key to find that by */
    ARENA_COPIES = 3,     /* a buffer that doubles has the old one beside it */
    TABLE_COPIES = 2      /* a table is whole rows */
};

typedef struct mesh_size {
    uint64_t part_count;
    uint64_t target_count;
} mesh_size;

/* For memory that has a cap of its own, or is at most a few times what has been charged already.
 * The default limit leaves it out, or a model with twenty large textures would not load. */
static gso_result spend_if_limited(gso_parser *parser, gso_json_value value, uint64_t size)
{
    return gso_json_spend(&parser->json, value, parser->desc->limits.max_decoded_size ? size : 0);
}

static uint64_t name_bytes(gso_json *json, gso_json_value object)
{
    const gso_json_value name = gso_json_member(json, object, "name");
    return name == GSO_GLTF_NONE
               ? 0
               : NAME_COPIES * (uint64_t)(json->tokens[name].end - json->tokens[name].start);
}

static uint64_t length_of(gso_json *json, gso_json_value object, const char *key)
{
    const gso_json_value array = gso_json_member(json, object, key);
    return array == GSO_GLTF_NONE ? 0 : (uint64_t)json->tokens[array].size;
}

gso_result gso_charge_geometry(gso_parser *parser, gso_json_value primitive,
                               uint64_t geometry_bytes, uint64_t table_bytes)
{
    GSO_TRY(gso_json_spend(&parser->json, primitive, geometry_bytes + table_bytes));
    return spend_if_limited(parser, primitive,
                            ARENA_COPIES * geometry_bytes + TABLE_COPIES * table_bytes);
}

gso_result gso_charge_joints(gso_parser *parser, gso_json_value primitive, int joint_count)
{
    return gso_json_spend(&parser->json, primitive, (uint64_t)joint_count * sizeof(gso_bounds));
}

gso_result gso_charge_image(gso_parser *parser, gso_json_value image, int width, int height)
{
    const uint64_t pixels = (uint64_t)width * (uint64_t)height;
    GSO_TRY(gso_json_spend(&parser->json, image, pixels * 4));
    const uint64_t beyond = pixels > parser->most_pixels ? pixels - parser->most_pixels : 0;
    parser->most_pixels += beyond;
    return spend_if_limited(parser, image, beyond * DECODER_BYTES);
}

static uint64_t gpu_bytes_of(const gso_image *image)
{
    const uint64_t width = (uint64_t)image->width;
    const uint64_t height = (uint64_t)image->height;
    const uint64_t mipmap_pixels = width * height / 3 + width + height;
    return (width * height + mipmap_pixels) * 4;
}

gso_result gso_charge_texture(gso_parser *parser, gso_json_value image,
                              const gso_gltf_texture *texture)
{
    GSO_TRY(gso_json_spend(&parser->json, image,
                           OBJECT_BYTES + NAME_COPIES * (uint64_t)strlen(texture->label)));
    /* What is uploaded is also kept for a context loss: the first level, or all of Basis's. That is
     * charged as RGBA8, since no device is known yet. */
    const uint64_t on_gpu = gpu_bytes_of(&texture->image);
    const uint64_t first_level =
        (uint64_t)texture->image.width * (uint64_t)texture->image.height * 4;
    const uint64_t band = first_level < GSO_GLTF_BAND_SIZE ? first_level : GSO_GLTF_BAND_SIZE;
    return spend_if_limited(parser, image, on_gpu + (texture->basis ? on_gpu + band : first_level));
}

gso_result gso_charge_premultiplied(gso_parser *parser, gso_json_value material,
                                    gso_gltf_texture *texture)
{
    const bool has_copy = texture->is_see_through;
    texture->is_see_through = true;
    if (has_copy || texture->basis) {
        return GSO_OK;
    }
    GSO_TRY(gso_json_spend(&parser->json, material,
                           2 * (OBJECT_BYTES + NAME_COPIES * (uint64_t)strlen(texture->label))));
    return spend_if_limited(parser, material, gpu_bytes_of(&texture->image));
}

/* Returns the bytes that they take for each vertex in the mesh. */
static uint64_t expect_attributes(gso_parser *parser, gso_json_value attributes)
{
    uint64_t size = 0;
    for (gso_attribute attribute = 0; attribute < GSO_ATTRIBUTE_COUNT; attribute++) {
        if (gso_expect_accessor(parser, attributes, gso_name_of_attribute(attribute).text).count >
            0) {
            size += gso_attribute_size(attribute);
        }
    }
    return size;
}

/* These two return the texels that each vertex takes in the mesh's table. */
static uint64_t expect_influences(gso_parser *parser, gso_json_value attributes,
                                  uint64_t vertex_count)
{
    int sets = 0;
    for (; sets < GSO_GLTF_MOST_JOINT_SETS &&
           gso_expect_accessor(parser, attributes, gso_numbered("JOINTS", sets).text).count > 0;
         sets++) {
        gso_expect_accessor(parser, attributes, gso_numbered("WEIGHTS", sets).text);
    }
    const uint64_t influences = (uint64_t)sets * GSO_GLTF_JOINT_SET_SIZE;
    gso_json_expect(&parser->json, attributes,
                    vertex_count * influences * (sizeof(uint16_t) + sizeof(float)));
    return influences / 2;
}

/* Every target has room for each part that any has, even if it moves nothing. */
static uint64_t expect_targets(gso_parser *parser, gso_json_value primitive)
{
    const gso_json_list targets = gso_json_array(&parser->json, primitive, "targets");
    if (targets.count > GSO_GLTF_MOST_TARGETS) {
        gso_json_fail_as(&parser->json, GSO_ERROR_LIMIT, primitive, "targets",
                         "there are more than %d", GSO_GLTF_MOST_TARGETS);
        return 0;
    }
    unsigned parts = GSO_MORPHS_POSITION;
    for (int i = 0; i < targets.count; i++) {
        for (gso_attribute attribute = 0; attribute < GSO_ATTRIBUTE_COUNT; attribute++) {
            if (gso_expect_accessor(parser, targets.items[i], gso_name_of_attribute(attribute).text)
                    .count > 0) {
                parts |= gso_morph_part_of(attribute);
            }
        }
    }
    return (uint64_t)targets.count * gso_morph_texel_count(parts);
}

/* A mesh makes its own copy, however often the accessors are used. */
static gso_result charge_primitive(gso_parser *parser, gso_json_value object, uint64_t label_bytes,
                                   mesh_size *mesh)
{
    gso_json *json = &parser->json;
    const gso_json_value attributes = gso_json_object(json, object, "attributes");
    const uint64_t all_vertices = gso_primitive_is_empty(parser, object)
                                      ? 0
                                      : gso_expect_accessor(parser, attributes, "POSITION").count;
    if (all_vertices == 0) {
        return json->result;
    }
    const uint64_t indices = gso_expect_accessor(parser, object, "indices").count;
    const uint64_t span = gso_index_span(parser, object, "indices");
    const uint64_t vertices = span > 0 && span < all_vertices ? span : all_vertices;
    const uint64_t geometry =
        vertices * expect_attributes(parser, attributes) + indices * sizeof(uint32_t);
    const uint64_t texels = expect_influences(parser, attributes, vertices);
    const uint64_t table = vertices * (texels + expect_targets(parser, object)) * GSO_TEXEL_SIZE;
    const uint64_t targets = length_of(json, object, "targets");
    mesh->part_count++;
    mesh->target_count = targets > mesh->target_count ? targets : mesh->target_count;
    GSO_TRY(
        gso_json_spend(json, object, PRIMITIVE_BYTES + label_bytes + targets * sizeof(gso_bounds)));
    GSO_TRY(gso_charge_geometry(parser, object, geometry, table));
    return spend_if_limited(parser, object, PICKING_BYTES * (indices ? indices : vertices));
}

static gso_result charge_meshes(gso_parser *parser, gso_json_list meshes, mesh_size *sizes)
{
    gso_json *json = &parser->json;
    for (int mesh = 0; mesh < meshes.count; mesh++) {
        const gso_json_list primitives = gso_json_array(json, meshes.items[mesh], "primitives");
        const uint64_t label_bytes = name_bytes(json, meshes.items[mesh]);
        for (int i = 0; i < primitives.count; i++) {
            GSO_TRY(charge_primitive(parser, primitives.items[i], label_bytes, &sizes[mesh]));
        }
    }
    return json->result;
}

static uint64_t expect_copies(gso_parser *parser, gso_json_value node)
{
    static const char *const names[] = {"TRANSLATION", "ROTATION", "SCALE"};
    gso_json *json = &parser->json;
    const gso_json_value attributes = gso_json_object(
        json, gso_json_extension(json, node, "EXT_mesh_gpu_instancing"), "attributes");
    size_t count = 0;
    for (int i = 0; i < GSO_COUNT(names); i++) {
        count = gso_max_size(count, gso_expect_accessor(parser, attributes, names[i]).count);
    }
    return count;
}

/* `*total` counts the nodes of an instance. */
static gso_result charge_node(gso_parser *parser, gso_json_value object, const mesh_size *mesh,
                              uint64_t *total)
{
    gso_json *json = &parser->json;
    const mesh_size size = mesh ? *mesh : (mesh_size){0};
    const uint64_t copies = mesh ? expect_copies(parser, object) : 0;
    const bool holds_mesh = size.part_count == 1 && copies == 0;
    const uint64_t nodes = 1 + (holds_mesh ? 0 : (copies ? copies : 1) * size.part_count);
    *total += nodes;
    if (*total > (uint64_t)json->limits.max_elements) {
        return gso_json_fail_as(json, GSO_ERROR_LIMIT, object, NULL,
                                "with their primitives and copies, the nodes pass max_elements, %d",
                                json->limits.max_elements);
    }
    if (gso_json_extension(json, object, "KHR_lights_punctual") != GSO_GLTF_NONE) {
        GSO_TRY(spend_if_limited(parser, object, LIGHT_BYTES));
    }
    const uint64_t own_arrays = copies * sizeof(gso_transform) + size.target_count * sizeof(float);
    GSO_TRY(gso_json_expect(json, object, own_arrays));
    return gso_json_spend(json, object,
                          FILE_NODE_BYTES + name_bytes(json, object) + own_arrays +
                              nodes * (NODE_BYTES + size.target_count * WEIGHT_BYTES));
}

static gso_result charge_meshes_and_nodes(gso_parser *parser)
{
    gso_json *json = &parser->json;
    const gso_json_list meshes = gso_json_array(json, GSO_JSON_ROOT, "meshes");
    mesh_size *sizes = GSO_SCRATCH_ARRAY(parser, GSO_JSON_ROOT, meshes.count, mesh_size);
    GSO_TRY(json->result);
    GSO_TRY(charge_meshes(parser, meshes, sizes));
    const gso_json_list nodes = gso_json_array(json, GSO_JSON_ROOT, "nodes");
    uint64_t total = 0;
    for (int i = 0; i < nodes.count; i++) {
        const int mesh = gso_json_index(json, nodes.items[i], "mesh", meshes.count);
        GSO_TRY(charge_node(parser, nodes.items[i], mesh == GSO_GLTF_NONE ? NULL : &sizes[mesh],
                            &total));
    }
    return json->result;
}

static gso_result charge_skins(gso_parser *parser)
{
    gso_json *json = &parser->json;
    const gso_json_list skins = gso_json_array(json, GSO_JSON_ROOT, "skins");
    for (int i = 0; i < skins.count; i++) {
        gso_expect_accessor(parser, skins.items[i], "inverseBindMatrices");
        GSO_TRY(
            gso_json_spend(json, skins.items[i],
                           SKIN_BYTES + length_of(json, skins.items[i], "joints") * JOINT_BYTES));
    }
    return json->result;
}

/* An animation makes its own copy too, with a fifth number beside each quaternion. */
static gso_result charge_channel(gso_parser *parser, gso_json_value object, gso_json_list samplers)
{
    gso_json *json = &parser->json;
    const int index = gso_json_required_index(json, object, "sampler", samplers.count);
    const gso_json_value target = gso_json_object(json, object, "target");
    if (gso_json_member(json, target, "node") == GSO_GLTF_NONE &&
        gso_json_extension(json, target, "KHR_animation_pointer") == GSO_GLTF_NONE) {
        return json->result;
    }
    const gso_float_array times = gso_expect_accessor(parser, samplers.items[index], "input");
    const gso_float_array values = gso_expect_accessor(parser, samplers.items[index], "output");
    const uint64_t numbers =
        times.count +
        (uint64_t)values.count * (size_t)(values.components == 4 ? 5 : values.components);
    return gso_json_spend(json, samplers.items[index], CHANNEL_BYTES + numbers * sizeof(float));
}

gso_result gso_charge_channels(gso_parser *parser, gso_json_value animation, uint64_t count)
{
    return gso_json_spend(&parser->json, animation, count * CHANNEL_BYTES);
}

gso_result gso_charge_split_keys(gso_parser *parser, gso_json_value sampler,
                                 const gso_animation_channel *whole)
{
    const uint64_t times = (uint64_t)whole->key_count * sizeof(float);
    return gso_json_spend(&parser->json, sampler, (uint64_t)whole->weight_count * times);
}

gso_result gso_charge_property(gso_parser *parser, const gso_gltf_property *property)
{
    const uint64_t users = (uint64_t)property->nodes.count * (sizeof(int) + sizeof(uint64_t));
    return gso_json_spend(&parser->json, GSO_GLTF_NONE, PROPERTY_BYTES + users);
}

gso_result gso_charge_material_copy(gso_parser *parser, int material)
{
    const gso_gltf_material *source = &parser->gltf->materials[material];
    uint64_t size = MATERIAL_BYTES + (source->desc.label ? strlen(source->desc.label) : 0);
    for (gso_map map = 0; map < GSO_MAP_COUNT; map++) {
        size += source->textures[map] != GSO_GLTF_NONE ? MAP_BYTES : 0;
    }
    return gso_json_spend(&parser->json, GSO_GLTF_NONE, size);
}

static gso_result charge_animations(gso_parser *parser)
{
    gso_json *json = &parser->json;
    const gso_json_list animations = gso_json_array(json, GSO_JSON_ROOT, "animations");
    for (int animation = 0; animation < animations.count; animation++) {
        const gso_json_value object = animations.items[animation];
        GSO_TRY(gso_json_spend(json, object, OBJECT_BYTES + name_bytes(json, object)));
        const gso_json_list samplers = gso_json_array(json, object, "samplers");
        const gso_json_list channels = gso_json_array(json, object, "channels");
        for (int i = 0; i < channels.count; i++) {
            GSO_TRY(charge_channel(parser, channels.items[i], samplers));
        }
    }
    return json->result;
}

static gso_result charge_materials(gso_parser *parser)
{
    gso_json *json = &parser->json;
    const gso_gltf *gltf = parser->gltf;
    const gso_json_list materials = gso_json_array(json, GSO_JSON_ROOT, "materials");
    uint64_t size = (uint64_t)gltf->material_count * MATERIAL_BYTES;
    for (int i = 0; i < materials.count; i++) {
        size += name_bytes(json, materials.items[i]);
    }
    for (int i = 0; i < gltf->blueprint.variant_count; i++) {
        size += 2 * sizeof(uint64_t) + strlen(gltf->blueprint.variant_names[i]);
    }
    size += (uint64_t)gltf->sampler_count * (OBJECT_BYTES + strlen(gltf->name));
    return gso_json_spend(json, GSO_GLTF_NONE, size);
}

/* A model's copies of scenes and of variants' mappings are not charged: they are smaller than the
 * tokens that they came from, which are freed by then. A light is not. */
static gso_result charge_lights(gso_parser *parser)
{
    gso_json *json = &parser->json;
    const gso_json_value lights = gso_json_extension(json, GSO_JSON_ROOT, "KHR_lights_punctual");
    return gso_json_spend(json, lights, length_of(json, lights, "lights") * sizeof(gso_light));
}

gso_result gso_charge_file(gso_parser *parser)
{
    GSO_TRY(charge_materials(parser));
    GSO_TRY(charge_lights(parser));
    GSO_TRY(charge_meshes_and_nodes(parser));
    GSO_TRY(charge_skins(parser));
    GSO_TRY(charge_animations(parser));
    return gso_json_settle(&parser->json);
}
