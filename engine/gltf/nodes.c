/* Nodes, and what each of them uses. */
#include "gltf/geometry/accessors.h"

#include "base/error.h"
#include "scene/geometry.h"

static gso_result read_transform(gso_json *json, gso_json_value object, gso_transform *transform)
{
    *transform = (gso_transform){.rotation.w = 1.0f, .scale = {1.0f, 1.0f, 1.0f}};
    if (gso_json_member(json, object, "matrix") == GSO_GLTF_NONE) {
        gso_json_floats(json, object, "translation", &transform->position, 3);
        gso_json_floats(json, object, "rotation", &transform->rotation, 4);
        gso_json_floats(json, object, "scale", &transform->scale, 3);
        return json->result;
    }
    static const char *const parts[] = {"translation", "rotation", "scale"};
    for (int i = 0; i < GSO_COUNT(parts); i++) {
        if (gso_json_member(json, object, parts[i]) != GSO_GLTF_NONE) {
            gso_json_forgive(json, object, parts[i], "it is ignored", "the node has a matrix too");
        }
    }
    gso_mat4 matrix = gso_from_mat4s(glms_mat4_identity());
    gso_json_floats(json, object, "matrix", &matrix, GSO_COUNT(matrix.m));
    *transform = gso_transform_from_matrix(matrix);
    return gso_all_finite(transform, sizeof *transform)
               ? json->result
               : gso_json_fail(json, object, "matrix", "its numbers are too large");
}

static gso_result read_copies(gso_parser *parser, gso_json_value object, gso_gltf_node *node)
{
    gso_json *json = &parser->json;
    const gso_json_value attributes = gso_json_object(
        json, gso_json_extension(json, object, "EXT_mesh_gpu_instancing"), "attributes");
    const gso_float_array positions = gso_parse_floats(parser, attributes, "TRANSLATION", 3, 0);
    const gso_float_array rotations =
        gso_parse_floats(parser, attributes, "ROTATION", 4, positions.count);
    const size_t known = positions.count ? positions.count : rotations.count;
    const gso_float_array scales = gso_parse_floats(parser, attributes, "SCALE", 3, known);
    const size_t count = known ? known : scales.count;
    gso_transform *copies = count ? GSO_KEPT_ARRAY(parser, object, count, gso_transform) : NULL;
    for (size_t i = 0; copies && i < count; i++) {
        copies[i].position =
            positions.values ? ((const gso_vec3 *)positions.values)[i] : (gso_vec3){0};
        copies[i].rotation =
            rotations.values ? ((const gso_quat *)rotations.values)[i] : (gso_quat){0};
        copies[i].scale =
            scales.values ? ((const gso_vec3 *)scales.values)[i] : (gso_vec3){1.0f, 1.0f, 1.0f};
    }
    node->copies = copies;
    node->copy_count = (int)count;
    return json->result;
}

static gso_result read_mesh_use(gso_parser *parser, gso_json_value object,
                                const gso_gltf_mesh *mesh, gso_gltf_node *node)
{
    gso_json *json = &parser->json;
    const gso_blueprint *blueprint = &parser->gltf->blueprint;
    node->first_part = mesh->first_part;
    node->part_count = mesh->part_count;
    node->skin = gso_json_index(json, object, "skin", blueprint->skin_count);
    if (node->skin != GSO_GLTF_NONE && blueprint->skins[node->skin].joints.count == 0) {
        node->skin = GSO_GLTF_NONE;
    }
    if (node->skin != GSO_GLTF_NONE &&
        blueprint->skins[node->skin].joints.count < mesh->joint_count) {
        return gso_json_fail(json, object, "skin", "it has %d joints, but the mesh uses joint %d",
                             blueprint->skins[node->skin].joints.count, mesh->joint_count - 1);
    }
    float *weights =
        mesh->target_count ? GSO_KEPT_ARRAY(parser, object, mesh->target_count, float) : NULL;
    if (weights) {
        memcpy(weights, mesh->weights, (size_t)mesh->target_count * sizeof *weights);
        gso_json_weights(json, object, "weights", weights, mesh->target_count);
        node->weights = weights;
        node->weight_count = mesh->target_count;
    }
    return read_copies(parser, object, node);
}

static gso_result read_node(gso_parser *parser, gso_json_value object, gso_gltf_node *node)
{
    gso_json *json = &parser->json;
    node->name = gso_parse_name(parser, object);
    node->light = gso_json_index(json, gso_json_extension(json, object, "KHR_lights_punctual"),
                                 "light", parser->gltf->blueprint.light_count);
    const gso_json_value visible =
        gso_json_member(json, gso_json_extension(json, object, "KHR_node_visibility"), "visible");
    node->hidden = visible != GSO_GLTF_NONE && !gso_json_bool(json, visible, NULL);
    GSO_TRY(read_transform(json, object, &node->transform));
    const int mesh = gso_json_index(json, object, "mesh", parser->mesh_count);
    return mesh == GSO_GLTF_NONE ? json->result
                                 : read_mesh_use(parser, object, &parser->meshes[mesh], node);
}

static gso_result read_cameras(gso_parser *parser, gso_json_list nodes)
{
    gso_json *json = &parser->json;
    gso_blueprint *blueprint = &parser->gltf->blueprint;
    const gso_json_list list = gso_json_array(json, GSO_JSON_ROOT, "cameras");
    int count = 0;
    for (int node = 0; node < nodes.count; node++) {
        count += gso_json_index(json, nodes.items[node], "camera", list.count) != GSO_GLTF_NONE;
    }
    gso_camera *lenses = GSO_SCRATCH_ARRAY(parser, GSO_JSON_ROOT, list.count, gso_camera);
    blueprint->cameras = GSO_KEPT_ARRAY(parser, GSO_JSON_ROOT, count, gso_gltf_camera);
    parser->lenses = lenses;
    GSO_TRY(json->result);
    for (int i = 0; i < list.count; i++) {
        GSO_TRY(gso_parse_camera(parser, list.items[i], &lenses[i]));
    }
    for (int node = 0; node < nodes.count; node++) {
        const int camera = gso_json_index(json, nodes.items[node], "camera", list.count);
        if (camera != GSO_GLTF_NONE) {
            blueprint->cameras[blueprint->camera_count++] =
                (gso_gltf_camera){node, camera, lenses[camera]};
        }
    }
    return GSO_OK;
}

gso_result gso_parse_nodes(gso_parser *parser)
{
    gso_json *json = &parser->json;
    gso_blueprint *blueprint = &parser->gltf->blueprint;
    const gso_json_list list = gso_json_array(json, GSO_JSON_ROOT, "nodes");
    blueprint->nodes = GSO_KEPT_ARRAY(parser, GSO_JSON_ROOT, list.count, gso_gltf_node);
    blueprint->node_count = list.count;
    GSO_TRY(gso_parse_lights(parser));
    GSO_TRY(gso_parse_skins(parser));
    for (int i = 0; i < list.count; i++) {
        gso_gltf_node *node = &blueprint->nodes[i];
        *node = (gso_gltf_node){.parent = GSO_GLTF_NONE,
                                .first_child = GSO_GLTF_NONE,
                                .next_sibling = GSO_GLTF_NONE,
                                .skin = GSO_GLTF_NONE};
        GSO_TRY(read_node(parser, list.items[i], node));
    }
    GSO_TRY(read_cameras(parser, list));
    return gso_parse_hierarchy(parser, list);
}
