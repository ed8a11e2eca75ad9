/* What nodes carry besides meshes: lights, cameras and skins. */
#include "gltf/geometry/accessors.h"

#include "base/error.h"
#include "scene/geometry.h"

enum {
    MOST_JOINTS = 65536
};

static gso_result read_light(gso_json *json, gso_json_value object, gso_light *light)
{
    static const char *const types[] = {"directional", "point", "spot"};
    GSO_TRY(gso_json_require(json, object, "type"));
    light->type = (gso_light_type)(GSO_LIGHT_DIRECTIONAL +
                                   gso_json_choice(json, object, "type", types, GSO_COUNT(types)));
    light->color = (gso_optional_color){{1.0f, 1.0f, 1.0f, 1.0f}, true};
    gso_json_floats(json, object, "color", &light->color.value, 3);
    light->intensity =
        (gso_optional_float){gso_json_positive(json, object, "intensity", 1.0f), true};
    light->range = gso_json_positive(json, object, "range", 0.0f);
    const gso_json_value spot = gso_json_object(json, object, "spot");
    light->inner_angle = gso_json_positive(json, spot, "innerConeAngle", 0.0f);
    light->outer_angle =
        fminf(gso_json_positive(json, spot, "outerConeAngle", GLM_PI_4f), GLM_PI_2f);
    const gso_color color = light->color.value;
    return color.r < 0.0f || color.g < 0.0f || color.b < 0.0f
               ? gso_json_fail(json, object, "color", "it is negative")
               : json->result;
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

gso_result gso_parse_camera(gso_parser *parser, gso_json_value object, gso_camera *camera)
{
    static const char *const types[] = {"perspective", "orthographic"};
    gso_json *json = &parser->json;
    const int type = gso_json_choice(json, object, "type", types, GSO_COUNT(types));
    GSO_TRY(gso_json_require(json, object, types[type]));
    const gso_json_value lens = gso_json_object(json, object, types[type]);
    camera->near_plane = gso_json_positive(json, lens, "znear", 0.0f);
    camera->far_plane = gso_json_positive(json, lens, "zfar", 0.0f);
    if (type == 0) {
        camera->fov = gso_json_positive(json, lens, "yfov", 0.0f);
    } else {
        camera->orthographic_height = 2.0f * fabsf(gso_json_float(json, lens, "ymag", 1.0f));
    }
    return json->result;
}

static gso_result read_skin(gso_parser *parser, gso_json_value object, gso_gltf_skin *skin)
{
    gso_json *json = &parser->json;
    const gso_json_list list = gso_json_array(json, object, "joints");
    if (list.count == 0 || list.count > MOST_JOINTS) {
        return gso_json_fail(json, object, "joints", "a skin needs 1 to %d", MOST_JOINTS);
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
