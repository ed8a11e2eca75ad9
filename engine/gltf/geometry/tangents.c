/* Generating the tangents that a primitive's materials need and its file leaves out. */
#include "gltf/geometry/primitive.h"

#include "base/error.h"
#include "gltf/costs.h"
#include "scene/assets/tangents.h"

/* GSO_GLTF_NONE if the material gets no tangents. An anisotropic one always does, since each face's
 * own would break its highlight into facets. */
static int uv_set_of_material(const gso_parser *parser, int index)
{
    const gso_gltf_material *material = &parser->gltf->materials[index];
    if (!parser->desc->generate_tangents && material->desc.anisotropy == 0.0f) {
        return GSO_GLTF_NONE;
    }
    static const gso_map maps[] = {GSO_MAP_NORMAL, GSO_MAP_CLEARCOAT_NORMAL, GSO_MAP_ANISOTROPY};
    const gso_material_desc *desc = &material->desc;
    const int sets[] = {desc->normal_map.uv_set, desc->clearcoat_normal_map.uv_set,
                        desc->anisotropy_map.uv_set};
    for (int i = 0; i < GSO_COUNT(maps); i++) {
        if (material->textures[maps[i]] != GSO_GLTF_NONE) {
            return sets[i];
        }
    }
    return desc->anisotropy != 0.0f ? 0 : GSO_GLTF_NONE;
}

static int uv_set_of_part(const gso_parser *parser, const gso_gltf_part *part)
{
    int set = uv_set_of_material(parser, part->material);
    for (int i = 0; set == GSO_GLTF_NONE && i < part->mapping_count; i++) {
        set = uv_set_of_material(parser, part->mappings[i].material);
    }
    return set;
}

/* What the mesh gains: tangents, a texel in each target, and whole vertices and indices where it is
 * split. Each target also takes a pass over the corners, which is charged as a byte for each, so
 * that the limit bounds the time too. */
static gso_result charge_gain(const gso_primitive_reader *reader, const gso_tangent_groups *groups)
{
    const gso_mesh_desc *desc = reader->desc;
    const uint64_t targets = (uint64_t)desc->morph_target_count;
    const uint64_t split = groups->vertex_count - (size_t)desc->vertex_count;
    const uint64_t vertex_bytes =
        2 * sizeof(gso_vec3) + sizeof(gso_color) + GSO_MAX_UV_SETS * sizeof(gso_vec2);
    const uint64_t geometry = (uint64_t)groups->vertex_count * sizeof(gso_vec4) +
                              split * vertex_bytes +
                              (split > 0 ? (uint64_t)groups->corner_count * sizeof(uint32_t) : 0);
    const uint64_t texels =
        groups->vertex_count * targets + split * ((uint64_t)desc->influence_count / 2 +
                                                  targets * gso_morph_texel_count(GSO_MORPHS_ALL));
    GSO_TRY(gso_json_spend(&reader->parser->json, reader->object, targets * groups->corner_count));
    return gso_charge_geometry(reader->parser, reader->object, geometry, texels * GSO_TEXEL_SIZE);
}

static gso_result keep_tangents(const gso_primitive_reader *reader, gso_tangent_groups *groups)
{
    gso_json *json = &reader->parser->json;
    GSO_TRY(charge_gain(reader, groups));
    const uint64_t size = gso_describe_with_tangents(groups, NULL, NULL);
    void *memory =
        GSO_KEPT_ARRAY(reader->parser, reader->object, size < SIZE_MAX ? size : SIZE_MAX, char);
    if (memory) {
        gso_describe_with_tangents(groups, memory, reader->desc);
    }
    return json->result;
}

gso_result gso_generate_tangents(const gso_primitive_reader *reader)
{
    gso_json *json = &reader->parser->json;
    const gso_mesh_desc *desc = reader->desc;
    const int set = uv_set_of_part(reader->parser, reader->part);
    if (desc->tangents || !desc->normals || !gso_primitive_has_faces(desc->primitive) || set < 0 ||
        set >= GSO_MAX_UV_SETS || !desc->uvs[set]) {
        return GSO_OK;
    }
    GSO_TRY(gso_json_expect(json, reader->object, gso_tangent_groups_bytes(desc)));
    const gso_allocator *allocator = &reader->parser->desc->allocator;
    gso_tangent_groups groups;
    if (gso_tangent_groups_find(allocator, desc, set, &groups)) {
        keep_tangents(reader, &groups);
    } else {
        gso_json_fail_as(json, GSO_ERROR_OUT_OF_MEMORY, reader->object, NULL, "out of memory");
    }
    gso_tangent_groups_free(allocator, &groups);
    return gso_json_settle(json);
}
