/* Meshes and their primitives. */
#include "gltf/geometry/accessors.h"

#include "base/error.h"
#include "base/numbers.h"
#include "gltf/costs.h"

#include <string.h>

enum {
    SET_SIZE = GSO_GLTF_JOINT_SET_SIZE
};

/* A primitive keeps only the range of its attributes that its indices reach, since some exporters
 * give every primitive the vertices of the whole model. */
typedef struct primitive_reader {
    gso_parser *parser;
    gso_json_value object;
    gso_json_value attributes;
    size_t full_count;
    size_t first;
    size_t count;
    gso_mesh_desc *desc;
    gso_gltf_part *part;
} primitive_reader;

static const void *read_attribute(const primitive_reader *reader, gso_json_value holder,
                                  const char *key, int components)
{
    const gso_float_array array =
        gso_parse_floats(reader->parser, holder, key, components, reader->full_count);
    return array.values ? array.values + reader->first * (size_t)components : NULL;
}

static gso_result read_indices(primitive_reader *reader)
{
    gso_json *json = &reader->parser->json;
    const gso_index_array indices = gso_parse_indices(reader->parser, reader->object, "indices");
    if (!indices.values) {
        return json->result;
    }
    size_t lowest = SIZE_MAX;
    size_t highest = 0;
    for (size_t i = 0; i < indices.count; i++) {
        lowest = gso_min_size(lowest, indices.values[i]);
        highest = gso_max_size(highest, indices.values[i]);
    }
    if (highest >= reader->full_count) {
        return gso_json_fail(json, reader->object, "indices",
                             "the index %zu is past the %zu vertices", highest, reader->full_count);
    }
    reader->first = lowest;
    reader->count = highest - lowest + 1;
    reader->desc->indices = indices.values;
    reader->desc->index_count = (int)indices.count;
    if (lowest > 0) {
        uint32_t *moved = GSO_KEPT_ARRAY(reader->parser, reader->object, indices.count, uint32_t);
        for (size_t i = 0; moved && i < indices.count; i++) {
            moved[i] = indices.values[i] - (uint32_t)lowest;
        }
        reader->desc->indices = moved;
    }
    return json->result;
}

static const gso_color *read_colors(const primitive_reader *reader)
{
    const gso_float_array array =
        gso_parse_floats(reader->parser, reader->attributes, "COLOR_0", 0, reader->full_count);
    if (array.components != 3) {
        return read_attribute(reader, reader->attributes, "COLOR_0", 4);
    }
    gso_color *colors = GSO_KEPT_ARRAY(reader->parser, reader->object, reader->count, gso_color);
    for (size_t i = 0; colors && i < reader->count; i++) {
        const float *color = array.values + 3 * (reader->first + i);
        colors[i] = (gso_color){color[0], color[1], color[2], 1.0f};
    }
    return colors;
}

static gso_result read_influence_set(const primitive_reader *reader, int set, uint16_t *joints,
                                     float *weights)
{
    gso_json *json = &reader->parser->json;
    GSO_TRY(gso_json_require(json, reader->attributes, gso_numbered("WEIGHTS", set).text));
    const float *set_joints =
        read_attribute(reader, reader->attributes, gso_numbered("JOINTS", set).text, SET_SIZE);
    const float *set_weights =
        read_attribute(reader, reader->attributes, gso_numbered("WEIGHTS", set).text, SET_SIZE);
    GSO_TRY(json->result);
    for (size_t i = 0; i < reader->count * SET_SIZE; i++) {
        if (set_weights[i] < 0.0f) {
            return gso_json_fail(json, reader->attributes, gso_numbered("WEIGHTS", set).text,
                                 "a weight is negative");
        }
        if (set_weights[i] == 0.0f) {
            continue;
        }
        if (set_joints[i] < 0.0f || set_joints[i] > UINT16_MAX) {
            return gso_json_fail(json, reader->attributes, gso_numbered("JOINTS", set).text,
                                 "a joint is not between 0 and 65535");
        }
        const size_t place = i / SET_SIZE * (size_t)reader->desc->influence_count +
                             (size_t)set * SET_SIZE + i % SET_SIZE;
        joints[place] = (uint16_t)set_joints[i];
        weights[place] = set_weights[i];
        reader->part->joint_count = gso_max_int(reader->part->joint_count, joints[place] + 1);
    }
    return GSO_OK;
}

static gso_result read_influences(const primitive_reader *reader)
{
    gso_json *json = &reader->parser->json;
    int set_count = 0;
    while (set_count < GSO_GLTF_MOST_JOINT_SETS &&
           gso_json_member(json, reader->attributes, gso_numbered("JOINTS", set_count).text) !=
               GSO_GLTF_NONE) {
        set_count++;
    }
    if (set_count == 0) {
        return json->result;
    }
    gso_arena *arena = &reader->parser->gltf->arena;
    const size_t influences = (size_t)set_count * SET_SIZE;
    uint16_t *joints =
        gso_json_allocate(json, arena, reader->object, reader->count, influences * sizeof *joints);
    float *weights =
        gso_json_allocate(json, arena, reader->object, reader->count, influences * sizeof *weights);
    reader->desc->joints = joints;
    reader->desc->weights = weights;
    reader->desc->influence_count = (int)influences;
    reader->part->joint_count = 1;
    for (int set = 0; set < set_count; set++) {
        GSO_TRY(read_influence_set(reader, set, joints, weights));
    }
    return gso_charge_joints(reader->parser, reader->object, reader->part->joint_count);
}

static gso_result read_targets(const primitive_reader *reader)
{
    gso_json *json = &reader->parser->json;
    const gso_json_list list = gso_json_array(json, reader->object, "targets");
    gso_morph_target *targets =
        GSO_KEPT_ARRAY(reader->parser, reader->object, list.count, gso_morph_target);
    GSO_TRY(json->result);
    for (int i = 0; i < list.count; i++) {
        targets[i].positions = read_attribute(reader, list.items[i], "POSITION", 3);
        targets[i].normals = read_attribute(reader, list.items[i], "NORMAL", 3);
        targets[i].tangents = read_attribute(reader, list.items[i], "TANGENT", 3);
        if (gso_json_member(json, list.items[i], "COLOR_0") != GSO_GLTF_NONE ||
            gso_json_member(json, list.items[i], "TEXCOORD_0") != GSO_GLTF_NONE) {
            gso_json_warn(json, list.items[i], NULL, "colours and UVs are not morphed");
        }
    }
    reader->desc->morph_targets = targets;
    reader->desc->morph_target_count = list.count;
    return json->result;
}

static gso_result read_materials(const primitive_reader *reader)
{
    gso_json *json = &reader->parser->json;
    const gso_gltf *gltf = reader->parser->gltf;
    const int material_count = gltf->material_count - 1;
    const int material = gso_json_index(json, reader->object, "material", material_count);
    reader->part->material = material == GSO_GLTF_NONE ? material_count : material;

    const gso_json_list list = gso_json_array(
        json, gso_json_extension(json, reader->object, "KHR_materials_variants"), "mappings");
    size_t total = 0;
    for (int i = 0; i < list.count; i++) {
        total += (size_t)gso_json_array(json, list.items[i], "variants").count;
    }
    gso_gltf_mapping *mappings =
        GSO_KEPT_ARRAY(reader->parser, reader->object, total, gso_gltf_mapping);
    reader->part->mappings = mappings;
    for (int i = 0; i < list.count; i++) {
        const int mapped = gso_json_required_index(json, list.items[i], "material", material_count);
        const gso_json_list variants = gso_json_array(json, list.items[i], "variants");
        for (int variant = 0; variant < variants.count; variant++) {
            mappings[reader->part->mapping_count++] = (gso_gltf_mapping){
                gso_json_index(json, variants.items[variant], NULL, gltf->blueprint.variant_count),
                mapped};
        }
    }
    return json->result;
}

static gso_result read_primitive(primitive_reader *reader)
{
    static const gso_primitive modes[] = {
        GSO_PRIMITIVE_POINTS,       GSO_PRIMITIVE_LINES,     GSO_PRIMITIVE_LINE_LOOP,
        GSO_PRIMITIVE_LINE_STRIP,   GSO_PRIMITIVE_TRIANGLES, GSO_PRIMITIVE_TRIANGLE_STRIP,
        GSO_PRIMITIVE_TRIANGLE_FAN,
    };
    gso_mesh_desc *desc = reader->desc;
    const int mode =
        gso_json_index(&reader->parser->json, reader->object, "mode", GSO_COUNT(modes));
    desc->primitive = mode == GSO_GLTF_NONE ? GSO_PRIMITIVE_TRIANGLES : modes[mode];
    reader->count = reader->full_count;
    GSO_TRY(read_indices(reader));
    desc->vertex_count = (int)reader->count;
    desc->positions = read_attribute(reader, reader->attributes, "POSITION", 3);
    desc->normals = read_attribute(reader, reader->attributes, "NORMAL", 3);
    desc->tangents = read_attribute(reader, reader->attributes, "TANGENT", 4);
    desc->colors = read_colors(reader);
    for (int set = 0; set < GSO_MAX_UV_SETS; set++) {
        desc->uvs[set] =
            read_attribute(reader, reader->attributes, gso_numbered("TEXCOORD", set).text, 2);
    }
    GSO_TRY(read_influences(reader));
    GSO_TRY(read_targets(reader));
    return read_materials(reader);
}

static gso_result read_mesh(gso_parser *parser, gso_json_value object, gso_gltf_mesh *mesh)
{
    gso_json *json = &parser->json;
    gso_blueprint *blueprint = &parser->gltf->blueprint;
    const gso_json_list primitives = gso_json_array(json, object, "primitives");
    const char *name = gso_parse_name(parser, object);
    mesh->first_part = blueprint->part_count;
    for (int i = 0; i < primitives.count; i++) {
        primitive_reader reader = {
            .parser = parser,
            .object = primitives.items[i],
            .attributes = gso_json_object(json, primitives.items[i], "attributes"),
            .desc = &parser->gltf->meshes[blueprint->part_count],
            .part = &blueprint->parts[blueprint->part_count],
        };
        reader.full_count = gso_parse_floats(parser, reader.attributes, "POSITION", 3, 0).count;
        if (reader.full_count == 0) {
            gso_json_warn(json, reader.object, NULL, "it has no POSITION, so it is left out");
            continue;
        }
        GSO_TRY(read_primitive(&reader));
        reader.desc->label = name;
        reader.part->primitive = i;
        mesh->target_count = gso_max_int(mesh->target_count, reader.desc->morph_target_count);
        mesh->joint_count = gso_max_int(mesh->joint_count, reader.part->joint_count);
        mesh->part_count++;
        blueprint->part_count++;
    }
    float *weights = GSO_KEPT_ARRAY(parser, object, mesh->target_count, float);
    if (mesh->target_count > 0) {
        gso_json_floats(json, object, "weights", weights, mesh->target_count);
    }
    mesh->weights = weights;
    return json->result;
}

gso_result gso_parse_meshes(gso_parser *parser)
{
    gso_json *json = &parser->json;
    const gso_json_list list = gso_json_array(json, GSO_JSON_ROOT, "meshes");
    size_t most_parts = 0;
    for (int i = 0; i < list.count; i++) {
        GSO_TRY(gso_json_require(json, list.items[i], "primitives"));
        most_parts += (size_t)gso_json_array(json, list.items[i], "primitives").count;
    }
    parser->mesh_count = list.count;
    parser->meshes = GSO_SCRATCH_ARRAY(parser, GSO_JSON_ROOT, list.count, gso_gltf_mesh);
    parser->gltf->meshes = GSO_KEPT_ARRAY(parser, GSO_JSON_ROOT, most_parts, gso_mesh_desc);
    parser->gltf->blueprint.parts =
        GSO_KEPT_ARRAY(parser, GSO_JSON_ROOT, most_parts, gso_gltf_part);
    GSO_TRY(json->result);
    for (int i = 0; i < list.count; i++) {
        GSO_TRY(read_mesh(parser, list.items[i], &parser->meshes[i]));
    }
    return GSO_OK;
}
