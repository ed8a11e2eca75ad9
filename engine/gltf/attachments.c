/* What nodes carry besides meshes: lights, cameras and skins. */
#include "gltf/geometry/accessors.h"

#include "base/error.h"
#include "scene/geometry.h"

#define ROUNDING 1e-3f /* of an angle, as files write it */

enum {
    MOST_JOINTS = 65536
};

/* A number that must not be negative. One that is becomes 0. */
static float read_amount(gso_json *json, gso_json_value object, const char *key, float fallback,
                         const char *remedy)
{
    const float amount = gso_json_float(json, object, key, fallback);
    if (amount < 0.0f) {
        gso_json_forgive(json, object, key, remedy, "it is negative");
    }
    return fmaxf(amount, 0.0f);
}

static void read_cone(gso_json *json, gso_json_value spot, gso_light *light)
{
    const float outer = gso_json_positive(json, spot, "outerConeAngle", GLM_PI_4f);
    if (outer > GLM_PI_2f + ROUNDING) {
        gso_json_forgive(json, spot, "outerConeAngle", "it is taken as that", "it is past pi / 2");
    }
    light->outer_angle = fminf(outer, GLM_PI_2f);
    light->inner_angle = read_amount(json, spot, "innerConeAngle", 0.0f, "it is taken as 0");
}

static gso_result read_light(gso_json *json, gso_json_value object, gso_light *light)
{
    static const char *const types[] = {"directional", "point", "spot"};
    GSO_TRY(gso_json_require(json, object, "type"));
    light->type = (gso_light_type)(GSO_LIGHT_DIRECTIONAL +
                                   gso_json_choice(json, object, "type", types, GSO_COUNT(types)));
    gso_vec3 color = {1.0f, 1.0f, 1.0f};
    gso_json_color(json, object, "color", &color, 3);
    if (color.x < 0.0f || color.y < 0.0f || color.z < 0.0f) {
        gso_json_forgive(json, object, "color", "it is taken as 0", "a part of it is negative");
    }
    light->color = (gso_optional_color){
        {fmaxf(color.x, 0.0f), fmaxf(color.y, 0.0f), fmaxf(color.z, 0.0f), 1.0f}, true};
    light->intensity = (gso_optional_float){
        read_amount(json, object, "intensity", 1.0f, "the light is off"), true};
    light->range = read_amount(json, object, "range", 0.0f, "the light has no limit");
    read_cone(json, gso_json_object(json, object, "spot"), light);
    return json->result;
}

gso_result gso_parse_lights(gso_parser *parser)
{
    gso_json *json = &parser->json;
    gso_blueprint *blueprint = &parser->gltf->blueprint;
    const gso_json_list list = gso_json_array(
        json, gso_json_extension(json, GSO_JSON_ROOT, "KHR_lights_punctual"), "lights");
    blueprint->lights = GSO_KEPT_ARRAY(parser, GSO_JSON_ROOT, list.count, gso_light);
    blueprint->light_count = list.count;
    GSO_TRY(json->result);
    for (int i = 0; i < list.count; i++) {
        GSO_TRY(read_light(json, list.items[i], &blueprint->lights[i]));
    }
    return GSO_OK;
}

static float read_field_of_view(gso_json *json, gso_json_value lens)
{
    const float angle = read_amount(json, lens, "yfov", 0.0f, "the default is used");
    if (angle < GLM_PIf) {
        return angle;
    }
    const bool is_in_degrees = glm_rad(angle) < GLM_PIf;
    gso_json_forgive(json, lens, "yfov",
                     is_in_degrees ? "it is read as degrees" : "the default is used",
                     "it is pi or more");
    return is_in_degrees ? glm_rad(angle) : 0.0f;
}

static float read_height(gso_json *json, gso_json_value lens)
{
    const float half = fabsf(gso_json_float(json, lens, "ymag", 1.0f));
    if (half == 0.0f) {
        gso_json_forgive(json, lens, "ymag", "it is taken as 1", "it is 0");
    }
    return 2.0f * (half == 0.0f ? 1.0f : half);
}

static void read_planes(gso_json *json, gso_json_value lens, gso_camera *camera)
{
    static const char fitted[] = "the plane is fitted to the scene";
    camera->near_plane = gso_json_float(json, lens, "znear", 0.0f);
    if (camera->near_plane < 0.0f) {
        const bool can_be_behind = camera->orthographic_height > 0.0f;
        gso_json_forgive(json, lens, "znear",
                         can_be_behind ? "the plane is behind the eye" : fitted, "it is negative");
        camera->near_plane = can_be_behind ? camera->near_plane : 0.0f;
    }
    camera->far_plane = read_amount(json, lens, "zfar", 0.0f, fitted);
    if (camera->far_plane > 0.0f && camera->far_plane <= camera->near_plane) {
        gso_json_forgive(json, lens, "zfar", fitted, "it is not beyond znear");
        camera->far_plane = 0.0f;
    }
}

gso_result gso_parse_camera(gso_parser *parser, gso_json_value object, gso_camera *camera)
{
    static const char *const types[] = {"perspective", "orthographic"};
    gso_json *json = &parser->json;
    int type = gso_json_choice(json, object, "type", types, GSO_COUNT(types));
    if (gso_json_member(json, object, "type") == GSO_GLTF_NONE) {
        type = gso_json_member(json, object, types[0]) == GSO_GLTF_NONE &&
               gso_json_member(json, object, types[1]) != GSO_GLTF_NONE;
        gso_json_forgive(json, object, "type", "its lens decides", "it is missing");
    }
    const gso_json_value lens = gso_json_object(json, object, types[type]);
    if (lens == GSO_GLTF_NONE) {
        gso_json_forgive(json, object, types[type], "the default lens is used", "it is missing");
    }
    if (type == 0) {
        camera->fov = read_field_of_view(json, lens);
    } else {
        camera->orthographic_height = read_height(json, lens);
    }
    read_planes(json, lens, camera);
    return json->result;
}

static gso_result read_skin(gso_parser *parser, gso_json_value object, gso_gltf_skin *skin)
{
    gso_json *json = &parser->json;
    const gso_json_list list = gso_json_array(json, object, "joints");
    if (list.count == 0) {
        return gso_json_forgive(json, object, "joints", "its meshes are drawn without it",
                                "the skin has none");
    }
    if (list.count > MOST_JOINTS) {
        return gso_json_fail(json, object, "joints", "a skin can have up to %d", MOST_JOINTS);
    }
    int *joints = GSO_KEPT_ARRAY(parser, object, list.count, int);
    for (int i = 0; joints && i < list.count; i++) {
        joints[i] = gso_json_index(json, list.items[i], NULL, parser->gltf->blueprint.node_count);
    }
    const gso_float_array matrices = gso_parse_floats(parser, object, "inverseBindMatrices", 16, 0);
    if (matrices.values && matrices.count < (size_t)list.count) {
        return gso_json_fail(json, object, "inverseBindMatrices",
                             "it has %zu matrices for %d joints", matrices.count, list.count);
    }
    *skin = (gso_gltf_skin){{list.count, joints}, (const gso_mat4 *)matrices.values};
    return json->result;
}

gso_result gso_parse_skins(gso_parser *parser)
{
    gso_blueprint *blueprint = &parser->gltf->blueprint;
    const gso_json_list list = gso_json_array(&parser->json, GSO_JSON_ROOT, "skins");
    blueprint->skins = GSO_KEPT_ARRAY(parser, GSO_JSON_ROOT, list.count, gso_gltf_skin);
    blueprint->skin_count = list.count;
    GSO_TRY(parser->json.result);
    for (int i = 0; i < list.count; i++) {
        GSO_TRY(read_skin(parser, list.items[i], &blueprint->skins[i]));
    }
    return GSO_OK;
}
