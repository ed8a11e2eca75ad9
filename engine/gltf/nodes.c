/* Nodes, the trees they form, and scenes. Nothing here recurses, so a tree may be of any depth. */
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
    gso_mat4 matrix = {0};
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
    if (node->skin != GSO_GLTF_NONE &&
        blueprint->skins[node->skin].joints.count < mesh->joint_count) {
        return gso_json_fail(json, object, "skin", "it has %d joints, but the mesh uses joint %d",
                             blueprint->skins[node->skin].joints.count, mesh->joint_count - 1);
    }
    float *weights =
        mesh->target_count ? GSO_KEPT_ARRAY(parser, object, mesh->target_count, float) : NULL;
    if (weights) {
        memcpy(weights, mesh->weights, (size_t)mesh->target_count * sizeof *weights);
        gso_json_floats(json, object, "weights", weights, mesh->target_count);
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
    GSO_TRY(read_transform(json, object, &node->transform));
    const int mesh = gso_json_index(json, object, "mesh", parser->mesh_count);
    return mesh == GSO_GLTF_NONE ? json->result
                                 : read_mesh_use(parser, object, &parser->meshes[mesh], node);
}

static gso_result link_children(gso_parser *parser, gso_json_value object, int parent)
{
    gso_json *json = &parser->json;
    const gso_blueprint *blueprint = &parser->gltf->blueprint;
    const gso_json_list children = gso_json_array(json, object, "children");
    int *link = &blueprint->nodes[parent].first_child;
    for (int i = 0; i < children.count; i++) {
        const int index = gso_json_index(json, children.items[i], NULL, blueprint->node_count);
        GSO_TRY(json->result);
        gso_gltf_node *child = &blueprint->nodes[index];
        if (child->parent != GSO_GLTF_NONE) {
            return gso_json_fail(json, children.items[i], NULL,
                                 "nodes[%d] is already a child of nodes[%d]", index, child->parent);
        }
        child->parent = parent;
        *link = index;
        link = &child->next_sibling;
    }
    return json->result;
}

/* With one parent each, the nodes that no root leads to are those in a cycle or under one. */
static gso_result check_for_cycles(gso_parser *parser, gso_json_list list)
{
    const gso_blueprint *blueprint = &parser->gltf->blueprint;
    bool *reached = GSO_SCRATCH_ARRAY(parser, GSO_JSON_ROOT, list.count, bool);
    GSO_TRY(parser->json.result);
    for (int root = 0; root < list.count; root++) {
        const int first = blueprint->nodes[root].parent == GSO_GLTF_NONE ? root : GSO_GLTF_NONE;
        for (int node = first; node != GSO_GLTF_NONE;
             node = gso_blueprint_next(blueprint, root, node)) {
            reached[node] = true;
        }
    }
    for (int node = 0; node < list.count; node++) {
        if (reached[node]) {
            continue;
        }
        for (; !reached[node]; node = blueprint->nodes[node].parent) {
            reached[node] = true;
        }
        return gso_json_fail(&parser->json, list.items[node], "children",
                             "the node is its own ancestor, in a cycle");
    }
    return GSO_OK;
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
    GSO_TRY(json->result);
    for (int i = 0; i < list.count; i++) {
        GSO_TRY(gso_parse_camera(parser, list.items[i], &lenses[i]));
    }
    for (int node = 0; node < nodes.count; node++) {
        const int camera = gso_json_index(json, nodes.items[node], "camera", list.count);
        if (camera != GSO_GLTF_NONE) {
            blueprint->cameras[blueprint->camera_count++] = (gso_gltf_camera){node, lenses[camera]};
        }
    }
    return GSO_OK;
}

static gso_result read_scene(gso_parser *parser, gso_json_value object, gso_gltf_node_list *scene)
{
    gso_json *json = &parser->json;
    const gso_blueprint *blueprint = &parser->gltf->blueprint;
    const gso_json_list list = gso_json_array(json, object, "nodes");
    int *roots = GSO_KEPT_ARRAY(parser, object, list.count, int);
    for (int i = 0; i < list.count; i++) {
        const int root = gso_json_index(json, list.items[i], NULL, blueprint->node_count);
        GSO_TRY(json->result);
        if (blueprint->nodes[root].parent != GSO_GLTF_NONE) {
            return gso_json_fail(json, list.items[i], NULL,
                                 "nodes[%d] is not a root: it is a child of nodes[%d]", root,
                                 blueprint->nodes[root].parent);
        }
        roots[i] = root;
    }
    *scene = (gso_gltf_node_list){list.count, roots};
    return json->result;
}

/* A file without scenes gets one of all its roots. */
static gso_result gather_roots(gso_parser *parser, gso_gltf_node_list *scene)
{
    const gso_blueprint *blueprint = &parser->gltf->blueprint;
    int *roots = GSO_KEPT_ARRAY(parser, GSO_JSON_ROOT, blueprint->node_count, int);
    for (int node = 0; roots && node < blueprint->node_count; node++) {
        if (blueprint->nodes[node].parent == GSO_GLTF_NONE) {
            roots[scene->count++] = node;
        }
    }
    scene->nodes = roots;
    return parser->json.result;
}

static gso_result read_scenes(gso_parser *parser)
{
    gso_json *json = &parser->json;
    gso_blueprint *blueprint = &parser->gltf->blueprint;
    const gso_json_list list = gso_json_array(json, GSO_JSON_ROOT, "scenes");
    const int chosen = gso_json_index(json, GSO_JSON_ROOT, "scene", list.count);
    blueprint->default_scene = chosen == GSO_GLTF_NONE ? 0 : chosen;
    blueprint->scene_count = list.count > 0 ? list.count : 1;
    blueprint->scenes =
        GSO_KEPT_ARRAY(parser, GSO_JSON_ROOT, blueprint->scene_count, gso_gltf_node_list);
    GSO_TRY(json->result);
    for (int i = 0; i < list.count; i++) {
        GSO_TRY(read_scene(parser, list.items[i], &blueprint->scenes[i]));
    }
    return list.count > 0 ? GSO_OK : gather_roots(parser, blueprint->scenes);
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
    for (int i = 0; i < list.count; i++) {
        GSO_TRY(link_children(parser, list.items[i], i));
    }
    GSO_TRY(check_for_cycles(parser, list));
    GSO_TRY(read_cameras(parser, list));
    return read_scenes(parser);
}
