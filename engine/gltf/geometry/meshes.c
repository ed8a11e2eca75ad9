/* Meshes and their primitives. */
#include "gltf/geometry/primitive.h"

#include "base/error.h"
#include "base/numbers.h"

/* Tools that prune a file leave mappings to what they removed. */
static bool is_listed(gso_json *json, gso_json_value object, const char *key, int count)
{
    const size_t index = gso_json_size(json, object, key, 0);
    if (index >= (size_t)count) {
        gso_json_forgive(json, object, key, "the mapping is ignored",
                         "the index %zu is past a list of %d", index, count);
    }
    return index < (size_t)count;
}

static gso_result read_materials(const gso_primitive_reader *reader)
{
    gso_json *json = &reader->parser->json;
    const gso_gltf *gltf = reader->parser->gltf;
    const int material_count = gltf->material_count - 1;
    const int material = gso_optional_index(json, reader->object, "material", material_count);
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
        if (!is_listed(json, list.items[i], "material", material_count)) {
            continue;
        }
        const int mapped = gso_json_required_index(json, list.items[i], "material", material_count);
        const gso_json_list variants = gso_json_array(json, list.items[i], "variants");
        for (int variant = 0; variant < variants.count; variant++) {
            if (!is_listed(json, variants.items[variant], NULL, gltf->blueprint.variant_count)) {
                continue;
            }
            mappings[reader->part->mapping_count++] = (gso_gltf_mapping){
                gso_json_index(json, variants.items[variant], NULL, gltf->blueprint.variant_count),
                mapped};
        }
    }
    return json->result;
}

static gso_result read_primitive(gso_primitive_reader *reader)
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
    GSO_TRY(gso_read_indices(reader));
    GSO_TRY(gso_read_vertices(reader));
    GSO_TRY(read_materials(reader));
    return gso_generate_tangents(reader);
}

static gso_result read_weights(gso_parser *parser, gso_json_value object, gso_gltf_mesh *mesh)
{
    gso_json *json = &parser->json;
    float *weights = GSO_KEPT_ARRAY(parser, object, mesh->target_count, float);
    mesh->weights = weights;
    if (mesh->target_count == 0 || gso_json_member(json, object, "weights") == GSO_GLTF_NONE) {
        return json->result;
    }
    const gso_json_list list = gso_json_array(json, object, "weights");
    if (list.count != mesh->target_count) {
        GSO_TRY(gso_json_forgive(json, object, "weights",
                                 list.count < mesh->target_count ? "the rest are 0"
                                                                 : "the rest are ignored",
                                 "expected %d numbers, found %d", mesh->target_count, list.count));
    }
    for (int i = 0; i < gso_min_int(list.count, mesh->target_count); i++) {
        weights[i] = gso_json_float(json, list.items[i], NULL, 0.0f);
    }
    return json->result;
}

static gso_result read_mesh(gso_parser *parser, gso_json_value object, gso_gltf_mesh *mesh)
{
    gso_json *json = &parser->json;
    gso_blueprint *blueprint = &parser->gltf->blueprint;
    const gso_json_list primitives = gso_json_array(json, object, "primitives");
    const char *name = gso_parse_name(parser, object);
    mesh->first_part = blueprint->part_count;
    for (int i = 0; i < primitives.count; i++) {
        gso_primitive_reader reader = {
            .parser = parser,
            .object = primitives.items[i],
            .attributes = gso_json_object(json, primitives.items[i], "attributes"),
            .desc = &parser->gltf->meshes[blueprint->part_count],
            .part = &blueprint->parts[blueprint->part_count],
        };
        if (gso_primitive_is_empty(parser, reader.object)) {
            GSO_TRY(gso_json_forgive(json, reader.object, NULL, "it is left out",
                                     "its positions or its indices have a count of 0"));
            continue;
        }
        reader.full_count = gso_parse_vectors(parser, reader.attributes, "POSITION").count;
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
    return read_weights(parser, object, mesh);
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
