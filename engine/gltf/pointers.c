/* From the JSON pointers of KHR_animation_pointer to fields of the scene's descs. */
#include "gltf/properties.h"

#include "base/error.h"
#include "scene/geometry.h"

#include <string.h>

/* Curves overshoot, and tracks add up, so each field has a range that it is held to. */
#define LARGE 1e18f
#define SMALL 1e-6f
#define ANY -LARGE, LARGE
#define AMOUNT 0.0f, LARGE
#define POSITIVE SMALL, LARGE
#define SHARE 0.0f, 1.0f

#define CORE(path, property) [property] = {path, GSO_FIELD_CORE, property}
#define MATERIAL(path, member, ...)                                                                \
    {                                                                                              \
        path, GSO_FIELD_MATERIAL, offsetof(gso_material_desc, member), __VA_ARGS__                 \
    }
#define LIGHT(path, member, ...)                                                                   \
    {                                                                                              \
        path, GSO_FIELD_LIGHT, offsetof(gso_light, member), __VA_ARGS__                            \
    }
#define CAMERA(path, member, ...)                                                                  \
    {                                                                                              \
        path, GSO_FIELD_CAMERA, offsetof(gso_camera, member), 1, __VA_ARGS__                       \
    }

#define PBR "pbrMetallicRoughness/"
#define KHR(name) "extensions/KHR_materials_" name "/"
#define TRANSFORM "/extensions/KHR_texture_transform/"

const gso_pointer_field gso_core_fields[] = {
    CORE("translation", GSO_ANIMATE_POSITION),
    CORE("rotation", GSO_ANIMATE_ROTATION),
    CORE("scale", GSO_ANIMATE_SCALE),
    CORE("weights", GSO_ANIMATE_WEIGHTS),
};

const gso_pointer_field gso_emission_fields[] = {
    {"emissiveFactor", GSO_FIELD_EMISSION, 0, 3, AMOUNT},
    {KHR("emissive_strength") "emissiveStrength", GSO_FIELD_EMISSION, 1, 1, AMOUNT},
};

static const gso_pointer_field visibility_field = {"extensions/KHR_node_visibility/visible",
                                                   GSO_FIELD_VISIBILITY, 0, 1, SHARE};
static const gso_pointer_field weight_field = {"weights/", GSO_FIELD_WEIGHT, 0, 1, ANY};

static const gso_pointer_field material_fields[] = {
    MATERIAL("alphaCutoff", alpha_cutoff, 1, AMOUNT, GSO_FORM_OPTIONAL_FLOAT, GSO_VARIES_CUTOFF),
    MATERIAL("normalTexture/scale", normal_scale, 1, ANY, GSO_FORM_OPTIONAL_FLOAT),
    MATERIAL("occlusionTexture/strength", occlusion_strength, 1, SHARE, GSO_FORM_OPTIONAL_FLOAT),
    MATERIAL(PBR "baseColorFactor", base_color, 4, AMOUNT, GSO_FORM_OPTIONAL_COLOR),
    MATERIAL(PBR "metallicFactor", metallic, 1, SHARE),
    MATERIAL(PBR "roughnessFactor", roughness, 1, SHARE, GSO_FORM_OPTIONAL_FLOAT),
    MATERIAL(KHR("anisotropy") "anisotropyStrength", anisotropy, 1, SHARE,
             .varying = GSO_VARIES_ANISOTROPY),
    MATERIAL(KHR("anisotropy") "anisotropyRotation", anisotropy_rotation, 1, ANY),
    MATERIAL(KHR("clearcoat") "clearcoatFactor", clearcoat, 1, SHARE,
             .varying = GSO_VARIES_CLEARCOAT),
    MATERIAL(KHR("clearcoat") "clearcoatRoughnessFactor", clearcoat_roughness, 1, SHARE),
    MATERIAL(KHR("clearcoat") "clearcoatNormalTexture/scale", clearcoat_normal_scale, 1, ANY,
             GSO_FORM_OPTIONAL_FLOAT),
    MATERIAL(KHR("diffuse_transmission") "diffuseTransmissionFactor", diffuse_transmission, 1,
             SHARE, .varying = GSO_VARIES_DIFFUSE_TRANSMISSION),
    MATERIAL(KHR("diffuse_transmission") "diffuseTransmissionColorFactor",
             diffuse_transmission_color, 3, AMOUNT, GSO_FORM_OPTIONAL_COLOR),
    MATERIAL(KHR("dispersion") "dispersion", dispersion, 1, AMOUNT,
             .varying = GSO_VARIES_DISPERSION),
    MATERIAL(KHR("ior") "ior", ior, 1, 1.0f, LARGE, GSO_FORM_OPTIONAL_FLOAT),
    MATERIAL(KHR("iridescence") "iridescenceFactor", iridescence, 1, SHARE,
             .varying = GSO_VARIES_IRIDESCENCE),
    MATERIAL(KHR("iridescence") "iridescenceIor", iridescence_ior, 1, 1.0f, LARGE,
             GSO_FORM_OPTIONAL_FLOAT),
    MATERIAL(KHR("iridescence") "iridescenceThicknessMinimum", iridescence_thickness_min, 1, AMOUNT,
             GSO_FORM_OPTIONAL_FLOAT),
    MATERIAL(KHR("iridescence") "iridescenceThicknessMaximum", iridescence_thickness, 1, AMOUNT,
             GSO_FORM_OPTIONAL_FLOAT),
    MATERIAL(KHR("sheen") "sheenColorFactor", sheen_color, 3, AMOUNT, .varying = GSO_VARIES_SHEEN),
    MATERIAL(KHR("sheen") "sheenRoughnessFactor", sheen_roughness, 1, SHARE),
    MATERIAL(KHR("specular") "specularFactor", specular, 1, SHARE, GSO_FORM_OPTIONAL_FLOAT),
    MATERIAL(KHR("specular") "specularColorFactor", specular_color, 3, AMOUNT,
             GSO_FORM_OPTIONAL_COLOR),
    MATERIAL(KHR("transmission") "transmissionFactor", transmission, 1, SHARE,
             .varying = GSO_VARIES_TRANSMISSION),
    MATERIAL(KHR("volume") "thicknessFactor", thickness, 1, AMOUNT),
    MATERIAL(KHR("volume") "attenuationDistance", attenuation_distance, 1, POSITIVE,
             GSO_FORM_NO_DEFAULT),
    MATERIAL(KHR("volume") "attenuationColor", attenuation_color, 3, SHARE,
             GSO_FORM_OPTIONAL_COLOR),
};

static const char *const map_paths[GSO_MAP_COUNT] = {
    [GSO_MAP_BASE_COLOR] = PBR "baseColorTexture",
    [GSO_MAP_METALLIC_ROUGHNESS] = PBR "metallicRoughnessTexture",
    [GSO_MAP_NORMAL] = "normalTexture",
    [GSO_MAP_EMISSIVE] = "emissiveTexture",
    [GSO_MAP_OCCLUSION] = "occlusionTexture",
    [GSO_MAP_ANISOTROPY] = KHR("anisotropy") "anisotropyTexture",
    [GSO_MAP_CLEARCOAT] = KHR("clearcoat") "clearcoatTexture",
    [GSO_MAP_CLEARCOAT_NORMAL] = KHR("clearcoat") "clearcoatNormalTexture",
    [GSO_MAP_CLEARCOAT_ROUGHNESS] = KHR("clearcoat") "clearcoatRoughnessTexture",
    [GSO_MAP_DIFFUSE_TRANSMISSION] = KHR("diffuse_transmission") "diffuseTransmissionTexture",
    [GSO_MAP_DIFFUSE_TRANSMISSION_COLOR] =
        KHR("diffuse_transmission") "diffuseTransmissionColorTexture",
    [GSO_MAP_IRIDESCENCE] = KHR("iridescence") "iridescenceTexture",
    [GSO_MAP_IRIDESCENCE_THICKNESS] = KHR("iridescence") "iridescenceThicknessTexture",
    [GSO_MAP_SHEEN_COLOR] = KHR("sheen") "sheenColorTexture",
    [GSO_MAP_SHEEN_ROUGHNESS] = KHR("sheen") "sheenRoughnessTexture",
    [GSO_MAP_SPECULAR] = KHR("specular") "specularTexture",
    [GSO_MAP_SPECULAR_COLOR] = KHR("specular") "specularColorTexture",
    [GSO_MAP_TRANSMISSION] = KHR("transmission") "transmissionTexture",
    [GSO_MAP_THICKNESS] = KHR("volume") "thicknessTexture",
};

/* Their paths and offsets go on from a map's. */
static const gso_pointer_field map_fields[] = {
    {TRANSFORM "offset", GSO_FIELD_MATERIAL, offsetof(gso_material_map, offset), 2, ANY,
     GSO_FORM_PLAIN, GSO_VARIES_UVS},
    {TRANSFORM "rotation", GSO_FIELD_MATERIAL, offsetof(gso_material_map, rotation), 1, ANY,
     GSO_FORM_PLAIN, GSO_VARIES_UVS},
    {TRANSFORM "scale", GSO_FIELD_MATERIAL, offsetof(gso_material_map, scale), 2, ANY,
     GSO_FORM_UV_SCALE, GSO_VARIES_UVS},
};

static const gso_pointer_field light_fields[] = {
    LIGHT("color", color, 3, AMOUNT, GSO_FORM_OPTIONAL_COLOR),
    LIGHT("intensity", intensity, 1, AMOUNT, GSO_FORM_OPTIONAL_FLOAT),
    LIGHT("range", range, 1, POSITIVE, GSO_FORM_NO_DEFAULT),
    LIGHT("spot/innerConeAngle", inner_angle, 1, 0.0f, GLM_PI_2f),
    LIGHT("spot/outerConeAngle", outer_angle, 1, 1e-3f, GLM_PI_2f),
};

static const gso_pointer_field camera_fields[] = {
    CAMERA("perspective/yfov", fov, 1e-4f, GLM_PIf - 1e-3f),
    CAMERA("perspective/znear", near_plane, POSITIVE),
    CAMERA("perspective/zfar", far_plane, POSITIVE, GSO_FORM_NO_DEFAULT),
    CAMERA("orthographic/ymag", orthographic_height, ANY, GSO_FORM_HALF_HEIGHT),
    CAMERA("orthographic/znear", near_plane, AMOUNT),
    CAMERA("orthographic/zfar", far_plane, POSITIVE, GSO_FORM_NO_DEFAULT),
    {"perspective/aspectRatio", GSO_FIELD_ASPECT, 0, 1, ANY},
    {"orthographic/xmag", GSO_FIELD_ASPECT, 0, 1, ANY},
};

typedef struct pointer_reader {
    gso_parser *parser;
    gso_json_value pointer;
    gso_json_value owner;
    const char *path; /* what follows the owner's index */
    gso_channel_target *target;
} pointer_reader;

/* What follows `prefix`, or NULL if the text does not start with it. */
static const char *after(const char *text, const char *prefix)
{
    return prefix && strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static bool match(const char *path, const gso_pointer_field *fields, int count,
                  gso_channel_target *target)
{
    for (int i = 0; path && i < count; i++) {
        if (strcmp(path, fields[i].path) == 0) {
            target->field = &fields[i];
            target->offset = fields[i].offset;
            return true;
        }
    }
    return false;
}

/* Reads an index as RFC 6901 writes one, and moves past it and any slash that follows. */
static gso_result take_index(const pointer_reader *reader, const char **text, int count, int *index)
{
    gso_json *json = &reader->parser->json;
    const char *start = *text;
    const size_t length = strspn(start, "0123456789");
    if (length == 0 || (length > 1 && start[0] == '0') || (start[length] && start[length] != '/')) {
        return gso_json_fail(json, reader->pointer, NULL, "\"%.*s\" in it is not an index",
                             (int)strcspn(start, "/"), start);
    }
    int64_t number = 0;
    for (size_t i = 0; i < length && number < count; i++) {
        number = 10 * number + (start[i] - '0');
    }
    if (number >= count) {
        return gso_json_fail(json, reader->pointer, NULL, "the index %.*s is past a list of %d",
                             (int)length, start, count);
    }
    *index = (int)number;
    *text = start + length + (start[length] == '/');
    return GSO_OK;
}

static gso_result leave_out(const pointer_reader *reader, const char *fault)
{
    reader->target->field = NULL;
    return gso_json_forgive(&reader->parser->json, reader->pointer, NULL, "the channel is left out",
                            "%s", fault);
}

static gso_result aim_at_node(const pointer_reader *reader)
{
    gso_channel_target *target = reader->target;
    const int weight_count = reader->parser->gltf->blueprint.nodes[target->owner].weight_count;
    const char *weight = after(reader->path, weight_field.path);
    if (weight_count == 0 && (weight || strcmp(reader->path, "weights") == 0)) {
        return leave_out(reader, "the node has no morph targets");
    }
    if (weight) {
        GSO_TRY(take_index(reader, &weight, weight_count, &target->offset));
        target->field = *weight ? NULL : &weight_field;
    } else if (!match(reader->path, &visibility_field, 1, target)) {
        match(reader->path, gso_core_fields, GSO_COUNT(gso_core_fields), target);
    }
    return GSO_OK;
}

static gso_result aim_at_material(const pointer_reader *reader)
{
    const char *path = reader->path;
    gso_channel_target *target = reader->target;
    /* A specular-glossiness material is converted into these fields, and does not read its own. */
    if (reader->parser->gltf->materials[target->owner].desc.glossiness_in_alpha &&
        (after(path, PBR) || after(path, KHR("specular")) || after(path, KHR("ior")))) {
        return GSO_OK;
    }
    match(path, material_fields, GSO_COUNT(material_fields), target);
    match(path, gso_emission_fields, GSO_COUNT(gso_emission_fields), target);
    for (gso_map map = 0; map < GSO_MAP_COUNT; map++) {
        if (match(after(path, map_paths[map]), map_fields, GSO_COUNT(map_fields), target)) {
            target->offset += (int)gso_map_describe(map)->offset;
        }
    }
    return GSO_OK;
}

static gso_result aim_at_light(const pointer_reader *reader)
{
    match(reader->path, light_fields, GSO_COUNT(light_fields), reader->target);
    return GSO_OK;
}

static gso_result aim_at_camera(const pointer_reader *reader)
{
    const gso_camera *lens = &reader->parser->lenses[reader->target->owner];
    const char *own_type = lens->orthographic_height > 0.0f ? "orthographic" : "perspective";
    return match(reader->path, camera_fields, GSO_COUNT(camera_fields), reader->target) &&
                   !after(reader->path, own_type)
               ? leave_out(reader, "the camera is of the other type")
               : GSO_OK;
}

/* A property is defined if it is written, or has a default and is in an object that is. */
static gso_result check_defined(const pointer_reader *reader)
{
    gso_json *json = &reader->parser->json;
    const gso_pointer_field *field = reader->target->field;
    gso_json_value object = reader->owner;
    const char *rest = reader->path;
    for (const char *slash; field->kind != GSO_FIELD_WEIGHT && (slash = strchr(rest, '/'));
         rest = slash + 1) {
        char key[48] = {0};
        memcpy(key, rest, (size_t)(slash - rest));
        object = gso_json_object(json, object, key);
    }
    if (field->form == GSO_FORM_NO_DEFAULT && !(gso_json_float(json, object, rest, 0.0f) > 0.0f)) {
        return leave_out(reader, "the file does not give what it points to, which has no default");
    }
    return object != GSO_GLTF_NONE
               ? json->result
               : gso_json_forgive(json, reader->pointer, NULL, "the defaults stand in for it",
                                  "the file lacks an object on its way");
}

static bool is_well_formed(const char *pointer)
{
    for (const char *tilde = strchr(pointer, '~'); tilde; tilde = strchr(tilde + 1, '~')) {
        if (tilde[1] != '0' && tilde[1] != '1') {
            return false;
        }
    }
    return pointer[0] == '/' || pointer[0] == '\0';
}

gso_result gso_parse_pointer(gso_parser *parser, const gso_pointer_owners *owners,
                             gso_json_value extension, gso_channel_target *target)
{
    const struct {
        const char *prefix;
        gso_json_list list;
        gso_result (*aim)(const pointer_reader *reader);
    } kinds[] = {
        {"/nodes/", owners->nodes, aim_at_node},
        {"/materials/", owners->materials, aim_at_material},
        {"/cameras/", owners->cameras, aim_at_camera},
        {"/extensions/KHR_lights_punctual/lights/", owners->lights, aim_at_light},
    };
    gso_json *json = &parser->json;
    gso_json_require(json, extension, "pointer");
    pointer_reader reader = {parser, gso_json_member(json, extension, "pointer"), .target = target};
    const char *text = gso_json_string(json, &json->scratch, reader.pointer, NULL);
    GSO_TRY(json->result);
    if (!is_well_formed(text)) {
        return gso_json_fail(json, reader.pointer, NULL, "\"%s\" is not a JSON pointer", text);
    }
    const int warning_count = json->warning_count;
    for (int i = 0; i < GSO_COUNT(kinds) && !reader.path; i++) {
        reader.path = after(text, kinds[i].prefix);
        if (reader.path) {
            GSO_TRY(take_index(&reader, &reader.path, kinds[i].list.count, &target->owner));
            reader.owner = kinds[i].list.items[target->owner];
            GSO_TRY(kinds[i].aim(&reader));
        }
    }
    if (reader.path && target->field) {
        return check_defined(&reader);
    }
    /* It may be valid, as one into extras or another extension is, so strictness has no say. */
    if (json->warning_count == warning_count) {
        gso_json_warn(json, reader.pointer, NULL,
                      "\"%s\" is not animated, so the channel is left out", text);
    }
    return json->result;
}
