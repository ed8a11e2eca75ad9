/* What each pointer of glTF's object model reaches, and which are left out or refused. */
#include "animated.h"

#include <stdio.h>

#define QUAD "{'mesh': 0}"
#define NAMED_QUAD "{'name': 'quad', 'mesh': 0}"
#define KHR(name) "extensions/KHR_materials_" name "/"
#define LIGHT "/extensions/KHR_lights_punctual/lights/0/"
#define FIELD(member) offsetof(gso_material_desc, member)

typedef struct material_pointer {
    const char *path;
    size_t offset;
    int width;
} material_pointer;

/* Gives the sample's material each object on a path, and the last of them these members. */
static void nest(sample *file, const char *path, const char *members)
{
    sample_edit(file, "'name': 'paint'", "$M");
    for (const char *slash; (slash = strchr(path, '/')); path = slash + 1) {
        char text[128];
        const bool is_map = slash - path > 7 && memcmp(slash - 7, "Texture", 7) == 0;
        snprintf(text, sizeof text, "'%.*s': {%s$M}", (int)(slash - path), path,
                 is_map ? "'index': 0, " : "");
        sample_edit(file, "$M", text);
    }
    sample_edit(file, "$M", members);
}

static void assert_reaches(stage *set, const char *path, size_t offset, int width)
{
    sample file;
    sample_open(&file);
    file.desc.strict = true;
    sample_edit(&file, QUAD, NAMED_QUAD);
    sample_add(&file, "'textures': [{'source': 0}], 'images': [{'uri': '" SAMPLE_PNG_URI "'}]");
    nest(&file, path, "'attenuationDistance': 5");
    char pointer[160];
    snprintf(pointer, sizeof pointer, "/materials/0/%s", path);
    const float base = strstr(path, "ior") || strstr(path, "Ior") ? 1.0f : 0.0f;
    const pointer_channel channel = {
        pointer, width, {base + 0.25f, 0.25f, 0.25f, 0.25f}, {base + 0.5f, 0.75f, 1.0f, 0.25f}};
    animate_sample(&file, &channel, 1);
    const gso_model model = load_sample(set, &file, (gso_model_desc){0});
    assert_string_equal(file.log, "");
    const gso_node root = place_model(set, model, NULL);
    const gso_material_desc rest = named_material(set, root, "quad");
    gso_material_desc expected = rest;
    const float halfway[] = {base + 0.375f, 0.5f, 0.625f, 0.25f};
    memcpy((char *)&expected + offset, halfway, (size_t)width * sizeof(float));
    pose_at(set, model, root, 0, 0.5);
    gso_material_desc found = named_material(set, root, "quad");
    assert_memory_equal(&found, &expected, sizeof found);
    assert_ok(set->ctx, gso_node_play(set->ctx, root, &(gso_play_desc){0}));
    found = named_material(set, root, "quad");
    assert_memory_equal(&found, &rest, sizeof found);
}

static void each_factor_of_a_material_is_reached_and_no_other(void **state)
{
    static const material_pointer factors[] = {
        {"alphaCutoff", FIELD(alpha_cutoff), 1},
        {"emissiveFactor", FIELD(emissive), 3},
        {"normalTexture/scale", FIELD(normal_scale), 1},
        {"occlusionTexture/strength", FIELD(occlusion_strength), 1},
        {"pbrMetallicRoughness/baseColorFactor", FIELD(base_color), 4},
        {"pbrMetallicRoughness/metallicFactor", FIELD(metallic), 1},
        {"pbrMetallicRoughness/roughnessFactor", FIELD(roughness), 1},
        {KHR("anisotropy") "anisotropyStrength", FIELD(anisotropy), 1},
        {KHR("anisotropy") "anisotropyRotation", FIELD(anisotropy_rotation), 1},
        {KHR("clearcoat") "clearcoatFactor", FIELD(clearcoat), 1},
        {KHR("clearcoat") "clearcoatRoughnessFactor", FIELD(clearcoat_roughness), 1},
        {KHR("clearcoat") "clearcoatNormalTexture/scale", FIELD(clearcoat_normal_scale), 1},
        {KHR("diffuse_transmission") "diffuseTransmissionFactor", FIELD(diffuse_transmission), 1},
        {KHR("diffuse_transmission") "diffuseTransmissionColorFactor",
         FIELD(diffuse_transmission_color), 3},
        {KHR("dispersion") "dispersion", FIELD(dispersion), 1},
        {KHR("ior") "ior", FIELD(ior), 1},
        {KHR("iridescence") "iridescenceFactor", FIELD(iridescence), 1},
        {KHR("iridescence") "iridescenceIor", FIELD(iridescence_ior), 1},
        {KHR("iridescence") "iridescenceThicknessMinimum", FIELD(iridescence_thickness_min), 1},
        {KHR("iridescence") "iridescenceThicknessMaximum", FIELD(iridescence_thickness), 1},
        {KHR("sheen") "sheenColorFactor", FIELD(sheen_color), 3},
        {KHR("sheen") "sheenRoughnessFactor", FIELD(sheen_roughness), 1},
        {KHR("specular") "specularFactor", FIELD(specular), 1},
        {KHR("specular") "specularColorFactor", FIELD(specular_color), 3},
        {KHR("transmission") "transmissionFactor", FIELD(transmission), 1},
        {KHR("volume") "thicknessFactor", FIELD(thickness), 1},
        {KHR("volume") "attenuationDistance", FIELD(attenuation_distance), 1},
        {KHR("volume") "attenuationColor", FIELD(attenuation_color), 3},
    };
    stage set;
    stage_open(&set, state);
    for (int i = 0; i < GSO_COUNT(factors); i++) {
        assert_reaches(&set, factors[i].path, factors[i].offset, factors[i].width);
    }
}

static void the_transform_of_each_map_is_reached_and_no_other(void **state)
{
    static const material_pointer maps[] = {
        {"normalTexture", FIELD(normal_map)},
        {"occlusionTexture", FIELD(occlusion_map)},
        {"emissiveTexture", FIELD(emissive_map)},
        {"pbrMetallicRoughness/baseColorTexture", FIELD(base_color_map)},
        {"pbrMetallicRoughness/metallicRoughnessTexture", FIELD(metallic_roughness_map)},
        {KHR("anisotropy") "anisotropyTexture", FIELD(anisotropy_map)},
        {KHR("clearcoat") "clearcoatTexture", FIELD(clearcoat_map)},
        {KHR("clearcoat") "clearcoatRoughnessTexture", FIELD(clearcoat_roughness_map)},
        {KHR("clearcoat") "clearcoatNormalTexture", FIELD(clearcoat_normal_map)},
        {KHR("diffuse_transmission") "diffuseTransmissionTexture", FIELD(diffuse_transmission_map)},
        {KHR("diffuse_transmission") "diffuseTransmissionColorTexture",
         FIELD(diffuse_transmission_color_map)},
        {KHR("iridescence") "iridescenceTexture", FIELD(iridescence_map)},
        {KHR("iridescence") "iridescenceThicknessTexture", FIELD(iridescence_thickness_map)},
        {KHR("sheen") "sheenColorTexture", FIELD(sheen_color_map)},
        {KHR("sheen") "sheenRoughnessTexture", FIELD(sheen_roughness_map)},
        {KHR("specular") "specularTexture", FIELD(specular_map)},
        {KHR("specular") "specularColorTexture", FIELD(specular_color_map)},
        {KHR("transmission") "transmissionTexture", FIELD(transmission_map)},
        {KHR("volume") "thicknessTexture", FIELD(thickness_map)},
    };
    static const material_pointer parts[] = {
        {"offset", offsetof(gso_material_map, offset), 2},
        {"rotation", offsetof(gso_material_map, rotation), 1},
        {"scale", offsetof(gso_material_map, scale), 2},
    };
    stage set;
    stage_open(&set, state);
    for (int i = 0; i < GSO_COUNT(maps); i++) {
        const material_pointer *part = &parts[i % GSO_COUNT(parts)];
        char path[140];
        snprintf(path, sizeof path, "%s/extensions/KHR_texture_transform/%s", maps[i].path,
                 part->path);
        assert_reaches(&set, path, maps[i].offset + part->offset, part->width);
    }
}

static void emission_is_its_colour_times_its_strength(void **state)
{
    static const pointer_channel channels[] = {
        {"/materials/0/" KHR("emissive_strength") "emissiveStrength", 1, {0}, {8}},
        {"/materials/0/emissiveFactor", 3, {0, 0, 0}, {0, 1, 0.5f}},
    };
    stage set;
    sample file;
    open_both(&set, &file, state);
    sample_edit(&file, QUAD, NAMED_QUAD);
    sample_edit(&file, "'name': 'paint'",
                "'emissiveFactor': [1, 0.5, 0], 'extensions': "
                "{'KHR_materials_emissive_strength': {'emissiveStrength': 3}}");
    animate_sample(&file, channels, 1);
    animate_sample(&file, channels + 1, 1);
    animate_sample(&file, channels, 2);
    const gso_model model = load_sample(&set, &file, (gso_model_desc){0});
    const gso_node root = place_model(&set, model, NULL);
    static const gso_vec3 expected[] = {{4, 2, 0}, {0, 1.5f, 0.75f}, {0, 2, 1}};
    for (int i = 0; i < GSO_COUNT(expected); i++) {
        pose_at(&set, model, root, i, 0.5);
        const gso_vec3 emissive = named_material(&set, root, "quad").emissive;
        assert_vec3(emissive, expected[i].x, expected[i].y, expected[i].z);
    }
}

static void a_pointer_moves_a_node_as_a_path_does(void **state)
{
    static const pointer_channel channels[] = {
        {"/nodes/0/translation", 3, {0, 0, 0}, {4, 0, 0}},
        {"/nodes/0/rotation", 4, {0, 0, 0, 1}, {0, 0, 1, 0}},
        {"/nodes/0/scale", 3, {1, 1, 1}, {5, 1, 1}},
    };
    stage set;
    sample file;
    open_both(&set, &file, state);
    sample_edit(&file, QUAD, NAMED_QUAD);
    animate_sample(&file, channels, GSO_COUNT(channels));
    const gso_model model = load_sample(&set, &file, (gso_model_desc){0});
    const gso_node root = place_model(&set, model, NULL);
    pose_at(&set, model, root, 0, 0.25);
    const gso_transform moved = named_info(&set, root, "quad").transform;
    assert_vec3(moved.position, 1, 0, 0);
    assert_vec3(moved.scale, 2, 1, 1);
    assert_near(moved.rotation.z, sin(PI / 8), 1e-5);
}

static float height_of_quad(const stage *set, gso_node root)
{
    const gso_pick_desc from_above = {{{0, 0, 50}, {0, 0, -1}}};
    gso_pick pick;
    assert_ok(set->ctx, gso_scene_pick(set->ctx, root.scene, &from_above, &pick));
    assert_true(pick.node.id);
    return pick.position.z;
}

/* The quad's z is its first weight plus ten times its second. */
static void one_weight_mixes_with_all_of_them(void **state)
{
    static const float near[12] = {[2] = 1, [5] = 1, [8] = 1, [11] = 1};
    static const float far[12] = {[2] = 10, [5] = 10, [8] = 10, [11] = 10};
    static const pointer_channel one = {"/nodes/0/weights/1", 1, {0}, {1}};
    static const pointer_channel all = {"/nodes/0/weights", 2, {0, 0}, {4, 2}};
    stage set;
    sample file;
    open_both(&set, &file, state);
    SAMPLE_ADD_ARRAY(&file, near, "'componentType': 5126, 'count': 4, 'type': 'VEC3'");
    SAMPLE_ADD_ARRAY(&file, far, "'componentType': 5126, 'count': 4, 'type': 'VEC3'");
    sample_edit(&file, "'material': 0", "'targets': [{'POSITION': 3}, {'POSITION': 4}]");
    sample_edit(&file, QUAD, "{'mesh': 0, 'weights': [0.25, 0.5]}");
    animate_sample(&file, &one, 1);
    animate_sample(&file, &all, 1);
    sample_edit(&file, "'count': 2, 'type': 'VEC2'", "'count': 4, 'type': 'SCALAR'");
    const gso_model model = load_sample(&set, &file, (gso_model_desc){0});
    const gso_node root = place_model(&set, model, NULL);
    pose_at(&set, model, root, 1, 0.5);
    assert_near(height_of_quad(&set, root), 2 + 10 * 1, 1e-4);
    pose_at(&set, model, root, 0, 0.25);
    assert_near(height_of_quad(&set, root), 0.25 + 10 * 0.25, 1e-4);
    const gso_track_desc other = {gso_model_animation(set.ctx, model, 1), .time = {0.5f}};
    assert_ok(set.ctx, gso_node_set_track(set.ctx, root, 1, &other));
    assert_near(height_of_quad(&set, root), (2 + 0.25) / 2 + 10 * (1 + 0.25) / 2, 1e-4);
}

static void a_light_changes_on_every_node_that_has_it(void **state)
{
    static const pointer_channel channels[] = {
        {LIGHT "color", 3, {1, 0, 0}, {0, 0, 1}},
        {LIGHT "intensity", 1, {4}, {-4}},
        {LIGHT "range", 1, {1}, {3}},
        {LIGHT "spot/innerConeAngle", 1, {0}, {0.5f}},
        {LIGHT "spot/outerConeAngle", 1, {1}, {0.5f}},
    };
    stage set;
    sample file;
    open_both(&set, &file, state);
    sample_edit(
        &file, QUAD,
        "{'name': 'a', 'children': [1], 'extensions': {'KHR_lights_punctual': {'light': 0}}},"
        "{'name': 'b', 'extensions': {'KHR_lights_punctual': {'light': 0}}}");
    sample_add(&file, "'extensions': {'KHR_lights_punctual': {'lights': "
                      "[{'type': 'spot', 'range': 9, 'spot': {}}]}}");
    animate_sample(&file, channels, GSO_COUNT(channels));
    const gso_model model = load_sample(&set, &file, (gso_model_desc){0});
    const gso_node root = place_model(&set, model, &(gso_instance_desc){.light_shadows = true});
    const gso_node still = place_model(&set, model, NULL);
    const gso_node dark = place_model(&set, model, &(gso_instance_desc){.no_lights = true});
    pose_at(&set, model, root, 0, 0.25);
    pose_at(&set, model, dark, 0, 0.25);
    for (int i = 0; i < 2; i++) {
        const gso_light light = named_info(&set, root, i ? "a" : "b").light;
        assert_vec3(((gso_vec3){0.75f, 0.25f, 2}), light.color.value.r, light.color.value.b,
                    light.intensity.value);
        assert_vec3(((gso_vec3){1.5f, 0.125f, 0.875f}), light.range, light.inner_angle,
                    light.outer_angle);
        assert_true(light.shadows);
    }
    assert_near(named_info(&set, still, "a").light.range, 9, 0);
    assert_int_equal(named_info(&set, dark, "a").light.type, GSO_LIGHT_NONE);
    assert_ok(set.ctx, gso_node_destroy(set.ctx, gso_node_find(set.ctx, root, "b")));
    pose_at(&set, model, root, 0, 1);
    const gso_optional_float off = named_info(&set, root, "a").light.intensity;
    assert_true(off.given && off.value == 0);
}

static void a_camera_has_its_instances_lens_even_when_hidden(void **state)
{
    static const pointer_channel channels[] = {
        {"/cameras/1/perspective/yfov", 1, {1}, {2}},
        {"/cameras/1/perspective/znear", 1, {1}, {13}},
        {"/cameras/1/perspective/zfar", 1, {10}, {12}},
        {"/cameras/1/perspective/aspectRatio", 1, {1}, {2}},
        {"/cameras/0/orthographic/ymag", 1, {1}, {5}},
    };
    stage set;
    sample file;
    open_both(&set, &file, state);
    sample_edit(&file, QUAD,
                "{'mesh': 0, 'children': [1, 2]}, {'camera': 1}, {'camera': 0, 'translation': "
                "[0, 0, 5], 'extensions': {'KHR_node_visibility': {'visible': false}}}");
    sample_add(&file, "'cameras': [{'type': 'orthographic', 'orthographic': {'ymag': 4}},"
                      "{'type': 'perspective', 'perspective': {'yfov': 0.5, 'zfar': 50}}]");
    animate_sample(&file, channels, GSO_COUNT(channels));
    const gso_model model = load_sample(&set, &file, (gso_model_desc){0});
    assert_string_equal(file.log, "");
    const gso_node root = place_model(&set, model, NULL);
    const gso_node still = place_model(&set, model, NULL);
    pose_at(&set, model, root, 0, 0.25);
    gso_camera lens;
    assert_ok(set.ctx, gso_model_get_camera(set.ctx, model, root, 0, &lens));
    assert_vec3(((gso_vec3){1.25f, 4, 10.5f}), lens.fov, lens.near_plane, lens.far_plane);
    assert_ok(set.ctx, gso_model_get_camera(set.ctx, model, still, 1, &lens));
    assert_near(lens.orthographic_height, 8, 0);
    assert_ok(set.ctx, gso_model_get_camera(set.ctx, model, root, 1, &set.render.camera));
    stage_draw(&set);
    assert_grey(stage_at(&set, 0.45, 0), 1, 0);
    assert_empty(stage_at(&set, 0.55, 0));
    pose_at(&set, model, root, 0, 1);
    assert_ok(set.ctx, gso_model_get_camera(set.ctx, model, root, 0, &set.render.camera));
    stage_draw(&set);
}

typedef enum verdict {
    REFUSED,
    FORGIVEN,
    UNKNOWN /* warned of, even if strict */
} verdict;

static void pointers_are_refused_forgiven_or_left_out(void **state)
{
    (void)state;
    static const struct {
        const char *pointer;
        verdict verdict;
        const char *message;
    } cases[] = {
        {"materials/0/alphaCutoff", REFUSED, "KHR_animation_pointer.pointer: \"materials/0/"},
        {"/extras/a~2", REFUSED, "is not a JSON pointer"},
        {"/materials/1/alphaCutoff", REFUSED, "pointer: the index 1 is past a list of 1"},
        {"/materials/99999999999999999999999/alphaCutoff", REFUSED, "is past a list of 1"},
        {"/materials/00/alphaCutoff", REFUSED, "\"00\" in it is not an index"},
        {"/nodes/quad/scale", REFUSED, "\"quad\" in it is not an index"},
        {"/materials/0/emissiveFactor", REFUSED, "samplers[0].output: accessors[4].type"},
        {"/nodes/0/weights/0", FORGIVEN, "no morph targets"},
        {"/materials/0/pbrMetallicRoughness/metallicFactor", FORGIVEN, "lacks an object"},
        {"/cameras/0/perspective/zfar", FORGIVEN, "has no default"},
        {"/cameras/0/orthographic/ymag", FORGIVEN, "of the other type"},
        {"/nodes/0/extensions/KHR_node_visibility/visible", FORGIVEN, "must be STEP"},
        {"/nodes/0/extras/a~1b", UNKNOWN, "\"/nodes/0/extras/a~1b\" is not animated"},
        {"/materials/0/doubleSided", UNKNOWN, "is not animated"},
        {"/materials/0", UNKNOWN, "is not animated"},
        {"/extensions/ACME_wind/speed", UNKNOWN, "is not animated"},
    };
    for (int i = 0; i < GSO_COUNT(cases); i++) {
        for (int strict = 0; strict < 2; strict++) {
            sample file;
            sample_open(&file);
            file.desc.strict = strict;
            sample_edit(&file, QUAD, "{'mesh': 0, 'extensions': {'KHR_node_visibility': {}}}");
            sample_add(&file, "'cameras': [{'type': 'perspective', 'perspective': {}}],"
                              "'extensionsRequired': ['KHR_animation_pointer']");
            animate_sample(&file, &(pointer_channel){cases[i].pointer, 1}, 1);
            gso_gltf *gltf = sample_parse(&file);
            assert_int_equal(!gltf, cases[i].verdict == REFUSED ||
                                        (cases[i].verdict == FORGIVEN && strict));
            const char *message = gltf ? file.log : file.error.message;
            if (!strstr(message, cases[i].message) || !strstr(message, "animations[0].") ||
                strchr(message, '\n') != strrchr(message, '\n')) {
                fail_msg("%s gave: %s", cases[i].pointer, message);
            }
            gso_gltf_free(gltf);
        }
    }
}

static void of_two_channels_for_one_property_the_last_counts(void **state)
{
    static const pointer_channel channels[] = {{"/materials/0/alphaCutoff", 1, {0.1f}, {0.1f}},
                                               {"/materials/0/alphaCutoff", 1, {0.7f}, {0.7f}}};
    stage set;
    sample file;
    open_both(&set, &file, state);
    sample_edit(&file, QUAD, NAMED_QUAD);
    animate_sample(&file, channels, GSO_COUNT(channels));
    const gso_model model = load_sample(&set, &file, (gso_model_desc){0});
    assert_non_null(strstr(file.log, "channels[1].target: an earlier channel"));
    const gso_node root = place_model(&set, model, NULL);
    pose_at(&set, model, root, 0, 0);
    assert_near(named_material(&set, root, "quad").alpha_cutoff.value, 0.7, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(each_factor_of_a_material_is_reached_and_no_other),
        GPU_TEST(the_transform_of_each_map_is_reached_and_no_other),
        GPU_TEST(emission_is_its_colour_times_its_strength),
        GPU_TEST(a_pointer_moves_a_node_as_a_path_does),
        GPU_TEST(one_weight_mixes_with_all_of_them),
        GPU_TEST(a_light_changes_on_every_node_that_has_it),
        GPU_TEST(a_camera_has_its_instances_lens_even_when_hidden),
        cmocka_unit_test(pointers_are_refused_forgiven_or_left_out),
        GPU_TEST(of_two_channels_for_one_property_the_last_counts),
    };
    return RUN_GPU_TESTS(tests);
}
