/* Animated materials and visibility as they are drawn, through each way of playing. */
#include "animated.h"

#include <stdio.h>

#define QUAD "{'mesh': 0}"
#define COLOR "/materials/0/pbrMetallicRoughness/baseColorFactor"
#define VISIBLE "/nodes/0/extensions/KHR_node_visibility/visible"

static const pointer_channel red_to_blue = {COLOR, 4, {1, 0, 0, 1}, {0, 0, 1, 1}};

/* At rest the quad is green. */
static void open_green(stage *set, sample *file, void **state)
{
    open_both(set, file, state);
    sample_edit(file, QUAD, "{'name': 'quad', 'mesh': 0}");
    sample_edit(file, "'paint'",
                "'paint', 'pbrMetallicRoughness': {'baseColorFactor': [0, 1, 0, 1]}");
}

#define assert_color(pixel, red, green, blue)                                                      \
    assert_pixel(pixel, level_of(red), level_of(green), level_of(blue), 255, 1)

static void assert_base_color(const stage *set, gso_node root, gso_vec3 expected)
{
    const gso_color color = named_material(set, root, "quad").base_color.value;
    assert_vec3(expected, color.r, color.g, color.b);
}

static void instances_differ_only_in_what_is_animated(void **state)
{
    stage set;
    sample file;
    open_green(&set, &file, state);
    sample_edit(&file, "'mesh': 0}",
                "'mesh': 0, 'children': [1]}, {'name': 'plain', 'mesh': 1, "
                "'translation': [0, 9, 0]}");
    sample_edit(
        &file, "'material': 0}]}",
        "'material': 0}]}, {'primitives': [{'attributes': {'POSITION': 0}, 'material': 1}]}");
    sample_edit(&file, "1]}}]", "1]}}, {}]");
    animate_sample(&file, &red_to_blue, 1);
    const gso_model model = load_sample(&set, &file, (gso_model_desc){0});
    const gso_node left = place_model(&set, model, &(gso_instance_desc){.root.position.x = -1});
    const gso_node right = place_model(&set, model, &(gso_instance_desc){.root.position.x = 1});
    assert_int_equal(named_info(&set, left, "plain").material.id,
                     named_info(&set, right, "plain").material.id);
    const gso_play_desc play = {gso_model_animation(set.ctx, model, 0)};
    assert_ok(set.ctx, gso_node_play(set.ctx, left, &play));
    assert_ok(set.ctx, gso_scene_advance(set.ctx, set.scene, 0.25));
    stage_draw(&set);
    assert_color(stage_at(&set, -0.5, 0), 0.75, 0, 0.25);
    assert_color(stage_at(&set, 0.5, 0), 0, 1, 0);
    assert_ok(set.ctx, gso_node_play(set.ctx, right, &play));
    assert_ok(set.ctx, gso_model_destroy(set.ctx, model));
    assert_ok(set.ctx, gso_scene_advance(set.ctx, set.scene, 0.5));
    stage_draw(&set);
    assert_color(stage_at(&set, -0.5, 0), 0.25, 0, 0.75);
    assert_color(stage_at(&set, 0.5, 0), 0.5, 0, 0.5);
    assert_ok(set.ctx, gso_scene_advance(set.ctx, set.scene, 0.1));
    assert_ok(set.ctx, gso_node_destroy(set.ctx, left));
    stage_draw(&set);
    assert_color(stage_at(&set, 0.5, 0), 0.4, 0, 0.6);
}

static void colours_fade_mix_and_layer_as_poses_do(void **state)
{
    static const pointer_channel white = {COLOR, 4, {1, 1, 1, 1}, {1, 1, 1, 1}};
    static const pointer_channel moves = {"/nodes/1/translation", 3, {0}, {1}};
    stage set;
    sample file;
    open_green(&set, &file, state);
    sample_edit(&file, "'mesh': 0}", "'mesh': 0, 'children': [1]}, {'name': 'child'}");
    animate_sample(&file, &red_to_blue, 1);
    animate_sample(&file, &white, 1);
    animate_sample(&file, &moves, 1);
    gso_context *ctx = set.ctx;
    const gso_model model = load_sample(&set, &file, (gso_model_desc){0});
    const gso_node root = place_model(&set, model, NULL);
    const gso_animation whiten = gso_model_animation(ctx, model, 1);

    pose_at(&set, model, root, 0, 0);
    assert_ok(ctx, gso_node_seek(ctx, root, 0.5));
    assert_base_color(&set, root, (gso_vec3){0.5f, 0, 0.5f});
    assert_ok(ctx, gso_node_set_track(ctx, root, 1, &(gso_track_desc){whiten, GSO_GIVEN(3)}));
    assert_base_color(&set, root, (gso_vec3){0.875f, 0.75f, 0.875f});
    const gso_track_desc added = {whiten, GSO_GIVEN(0.25f), .blend = GSO_TRACK_ADD};
    assert_ok(ctx, gso_node_set_track(ctx, root, 1, &added));
    assert_base_color(&set, root, (gso_vec3){0.75f, 0, 0.75f});

    gso_mask_joint joint = {gso_node_find(ctx, root, "child")};
    const gso_track_desc masked = {whiten, .mask = &joint, .mask_count = 1};
    assert_ok(ctx, gso_node_set_track(ctx, root, 1, &masked));
    assert_base_color(&set, root, (gso_vec3){0.5f, 0, 0.5f});
    joint = (gso_mask_joint){gso_node_find(ctx, root, "quad"), GSO_GIVEN(0.5f)};
    assert_ok(ctx, gso_node_set_track(ctx, root, 1, &masked));
    assert_base_color(&set, root, (gso_vec3){0.75f, 0.5f, 0.75f});
    assert_ok(ctx, gso_node_set_track(ctx, root, 1, NULL));

    const gso_play_desc other = {gso_model_animation(ctx, model, 2), .fade = 1};
    assert_ok(ctx, gso_node_play(ctx, root, &other));
    assert_ok(ctx, gso_scene_advance(ctx, set.scene, 0.5));
    assert_base_color(&set, root, (gso_vec3){0.25f, 0.5f, 0.25f});
    assert_ok(ctx, gso_scene_advance(ctx, set.scene, 0.5));
    assert_base_color(&set, root, (gso_vec3){0, 1, 0});

    /* More fades than a rig keeps leave the colour as it was. */
    for (int i = 0; i < 30; i++) {
        const gso_color before = named_material(&set, root, "quad").base_color.value;
        const gso_play_desc next = {gso_model_animation(ctx, model, i % 2), .fade = 1};
        assert_ok(ctx, gso_node_play(ctx, root, &next));
        assert_base_color(&set, root, (gso_vec3){before.r, before.g, before.b});
        assert_ok(ctx, gso_scene_advance(ctx, set.scene, 0.01));
    }
}

static void a_variant_shows_its_own_animated_material(void **state)
{
    static const pointer_channel second = {
        "/materials/1/pbrMetallicRoughness/baseColorFactor", 4, {1, 0, 0, 1}, {0, 0, 1, 1}};
    stage set;
    sample file;
    open_green(&set, &file, state);
    sample_edit(&file, "1]}}]", "1]}}, {'pbrMetallicRoughness': {}}]");
    sample_edit(&file, "'material': 0",
                "'material': 0, 'extensions': {'KHR_materials_variants':"
                "{'mappings': [{'material': 1, 'variants': [0]}]}}");
    sample_add(&file, "'extensions': {'KHR_materials_variants': {'variants': [{'name': 'hot'}]}}");
    animate_sample(&file, &second, 1);
    const gso_model model = load_sample(&set, &file, (gso_model_desc){0});
    const gso_node group = stage_add(&set, (gso_node_desc){0});
    const gso_node left = place_model(&set, model, &(gso_instance_desc){{group, .position.x = -1}});
    const gso_node right = place_model(&set, model, &(gso_instance_desc){{group, .position.x = 1}});
    pose_at(&set, model, left, 0, 0);
    pose_at(&set, model, right, 0, 1);
    assert_ok(set.ctx, gso_model_set_variant(set.ctx, model, group, "hot"));
    stage_draw(&set);
    assert_color(stage_at(&set, -0.5, 0), 1, 0, 0);
    assert_color(stage_at(&set, 0.5, 0), 0, 0, 1);
    assert_ok(set.ctx, gso_model_set_variant(set.ctx, model, left, NULL));
    stage_draw(&set);
    assert_color(stage_at(&set, -0.5, 0), 0, 1, 0);
}

static void a_texture_slides(void **state)
{
    static const pointer_channel slide = {"/materials/0/pbrMetallicRoughness/baseColorTexture/"
                                          "extensions/KHR_texture_transform/offset",
                                          2,
                                          {0, 0},
                                          {1, 0}};
    stage set;
    sample file;
    open_both(&set, &file, state);
    paint_sample(&file, "'uri': '" SAMPLE_PNG_URI "'");
    animate_sample(&file, &slide, 1);
    const gso_model model = load_sample(&set, &file, (gso_model_desc){0});
    pose_at(&set, model, place_model(&set, model, NULL), 0, 0.25);
    stage_draw(&set);
    assert_color(stage_at(&set, -0.6, 0), 1, 0, 0);
    assert_color(stage_at(&set, -0.4, 0), 0, 0, 1);
    assert_color(stage_at(&set, 0.6, 0), 1, 0, 0);
}

static void visibility_hides_the_meshes_and_lights_below(void **state)
{
    static const pointer_channel appear = {VISIBLE, 1, {0}, {200}, "STEP"};
    stage set;
    sample file;
    open_both(&set, &file, state);
    set.render.view = GSO_VIEW_LIT;
    sample_edit(&file, QUAD,
                "{'name': 'top', 'children': [1], 'extensions': {'KHR_node_visibility': "
                "{'visible': false}}}, {'mesh': 0, 'translation': [1, 0, 0.5], 'extensions': {"
                "'KHR_node_visibility': {'visible': true}, 'KHR_lights_punctual': {'light': 0}}}");
    sample_add(&file,
               "'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'directional'}]}}");
    animate_sample(&file, &appear, 1);
    stage_add(&set,
              (gso_node_desc){.mesh = set.quad, .material = stage_matte(&set), .position.x = -1});
    stage_add(&set, (gso_node_desc){.light = {GSO_LIGHT_DIRECTIONAL, .intensity = {0.5f}}});
    const gso_model model = load_sample(&set, &file, (gso_model_desc){0});
    const gso_node root = place_model(&set, model, NULL);
    static const double times[] = {-1, 1, 0.9};
    for (int i = 0; i < GSO_COUNT(times); i++) {
        if (times[i] >= 0) {
            pose_at(&set, model, root, 0, times[i]);
        }
        stage_draw(&set);
        assert_grey(stage_at(&set, -0.5, 0), (times[i] == 1 ? 1.5 : 0.5) / PI, 1);
        assert_int_equal(stage_at(&set, 0.5, 0)[3], times[i] == 1 ? 255 : 0);
    }
    pose_at(&set, model, root, 0, 1);
    assert_ok(set.ctx, gso_node_play(set.ctx, root, &(gso_play_desc){.fade = 1}));
    assert_ok(set.ctx, gso_scene_advance(set.ctx, set.scene, 0.45));
    assert_false(named_info(&set, root, "top").hidden);
    assert_ok(set.ctx, gso_scene_advance(set.ctx, set.scene, 0.1));
    assert_true(named_info(&set, root, "top").hidden);
    assert_ok(set.ctx, gso_scene_advance(set.ctx, set.scene, 1));
    assert_ok(set.ctx, gso_node_set_hidden(set.ctx, gso_node_find(set.ctx, root, "top"), false));
    assert_ok(set.ctx, gso_scene_advance(set.ctx, set.scene, 1));
    assert_false(named_info(&set, root, "top").hidden);
}

static void on_another_model_a_property_goes_by_its_owners_name(void **state)
{
    static const pointer_channel theirs[] = {
        {"/materials/1/pbrMetallicRoughness/baseColorFactor", 4, {1, 1, 1, 1}, {1, 1, 1, 1}},
        {"/materials/0/pbrMetallicRoughness/baseColorFactor", 4, {0, 0, 0, 1}, {0, 0, 0, 1}},
        {"/nodes/1/translation", 3, {7}, {7}},
    };
    stage set;
    sample file;
    open_green(&set, &file, state);
    animate_sample(&file, &red_to_blue, 1);
    const gso_node root = place_model(&set, load_sample(&set, &file, (gso_model_desc){0}), NULL);

    static const float black[] = {0, 0, 0, 1};
    const gso_animation_channel past_its_nodes = {
        1, GSO_ANIMATE_WEIGHTS, .key_count = 1, &(float){0}, black, .weight_count = 4};
    const gso_play_desc play = {
        gso_animation_create(set.ctx, &(gso_animation_desc){&past_its_nodes, 1})};
    assert_ok(set.ctx, gso_node_play(set.ctx, root, &play));
    assert_base_color(&set, root, (gso_vec3){0, 1, 0});

    sample_open(&file);
    sample_edit(&file, QUAD, "{}, {'name': 'quad'}");
    sample_edit(&file, "{'name': 'paint'}", "{'name': 'rust'}, {'name': 'paint'}");
    animate_sample(&file, theirs, GSO_COUNT(theirs));
    const gso_model other = load_sample(&set, &file, (gso_model_desc){0});
    pose_at(&set, other, root, 0, 0);
    assert_base_color(&set, root, (gso_vec3){1, 1, 1});
    assert_near(named_info(&set, root, "quad").transform.position.x, 7, 0);
    const gso_play_desc fitted = {
        gso_animation_retarget(set.ctx, gso_model_animation(set.ctx, other, 0), root)};
    assert_ok(set.ctx, gso_node_play(set.ctx, root, &(gso_play_desc){0}));
    assert_ok(set.ctx, gso_node_play(set.ctx, root, &fitted));
    assert_base_color(&set, root, (gso_vec3){1, 1, 1});
}

#define LOBES(factor, color)                                                                       \
    "'pbrMetallicRoughness': {'metallicFactor': 0, 'roughnessFactor': 0.6}, 'extensions': {"       \
    "'KHR_materials_clearcoat': {'clearcoatFactor': " factor ", 'clearcoatRoughnessFactor': 0.5}," \
    "'KHR_materials_sheen': {'sheenColorFactor': " color ", 'sheenRoughnessFactor': 0.8},"         \
    "'KHR_materials_anisotropy': {'anisotropyStrength': " factor "},"                              \
    "'KHR_materials_iridescence': {'iridescenceFactor': " factor "},"                              \
    "'KHR_materials_diffuse_transmission': {'diffuseTransmissionFactor': " factor "},"             \
    "'KHR_materials_dispersion': {'dispersion': " factor "},"                                      \
    "'KHR_materials_transmission': {'transmissionFactor': " factor "}}"
#define FROM_ZERO(path)                                                                            \
    {                                                                                              \
        "/materials/0/extensions/KHR_materials_" path, 1, {0},                                     \
        {                                                                                          \
            1                                                                                      \
        }                                                                                          \
    }

static void open_lit(stage *set, sample *file, void **state, const char *material)
{
    open_both(set, file, state);
    set->render.view = GSO_VIEW_LIT;
    stage_add(set, (gso_node_desc){.light = {GSO_LIGHT_DIRECTIONAL, .direction = {1, 0, -1}}});
    sample_edit(file, "'name': 'paint'", material);
}

static void factors_that_start_from_zero_compile_and_allocate_nothing(void **state)
{
    static const pointer_channel channels[] = {
        FROM_ZERO("clearcoat/clearcoatFactor"),
        FROM_ZERO("anisotropy/anisotropyStrength"),
        FROM_ZERO("iridescence/iridescenceFactor"),
        FROM_ZERO("diffuse_transmission/diffuseTransmissionFactor"),
        FROM_ZERO("dispersion/dispersion"),
        FROM_ZERO("transmission/transmissionFactor"),
        {"/materials/0/extensions/KHR_materials_sheen/sheenColorFactor", 3, {0}, {1, 0, 0}},
        {VISIBLE, 1, {1}, {0}, "STEP"},
    };
    stage set;
    stage fixed;
    sample file;
    open_lit(&fixed, &file, state, LOBES("0.5", "[0.5, 0, 0]"));
    draw_sample(&fixed, &file);
    open_lit(&set, &file, state, LOBES("0", "[0, 0, 0]"));
    sample_edit(&file, QUAD,
                "{'mesh': 0, 'extensions': {'KHR_node_visibility': {'visible': false}}}");
    animate_sample(&file, channels, GSO_COUNT(channels));
    const gso_model model = load_sample(&set, &file, (gso_model_desc){0});
    const gso_node root = place_model(&set, model, NULL);
    assert_ok(set.ctx, gso_scene_prepare(set.ctx, set.scene, &set.render, NULL));
    stage_cost(&set);
    stage_cost(&set);
    pose_at(&set, model, root, 0, 0);
    for (int frame = 0; frame < 3; frame++) {
        test_fail_allocation(state, 0);
        assert_ok(set.ctx, gso_node_seek(set.ctx, root, 0.25 * frame));
        assert_ok(set.ctx, gso_scene_advance(set.ctx, set.scene, 0.1));
        const gso_stats cost = stage_cost(&set);
        assert_false(test_fail_allocation(state, -1));
        assert_int_equal(cost.programs_compiled, 0);
    }
    stage_draw(&set);
    assert_int_not_equal(stage_at(&set, 0, 0)[3], 0);
    assert_int_equal(stage_count_differing(&set, &fixed, 1), 0);
    const uint64_t still = stage_cost(&set).bytes_uploaded;
    assert_ok(set.ctx, gso_scene_advance(set.ctx, set.scene, 0.1));
    assert_int_equal(stage_cost(&set).bytes_uploaded, still);
}

static gso_model load_khronos(const stage *set, const char *name)
{
    char path[128];
    snprintf(path, sizeof path, "extensions/models/%s/%s.gltf", name, name);
    const test_path full = test_corpus_path(path);
    gso_error error;
    gso_gltf *gltf = gso_gltf_parse(&(gso_gltf_desc){full.text, .strict = true}, &error);
    const gso_model model = gso_model_create(set->ctx, &(gso_model_desc){gltf});
    gso_gltf_free(gltf);
    assert_created(set->ctx, model);
    return model;
}

static bool shows_red(const stage *set)
{
    for (const uint8_t *pixel = set->pixels[0][0]; pixel < set->pixels[0][0] + sizeof set->pixels;
         pixel += 4) {
        if (pixel[0] > pixel[1] + 32 && pixel[0] > pixel[2] + 32) {
            return true;
        }
    }
    return false;
}

/* Their makers put red on what must never be seen, and have a blue thing blink. */
static void khronos_visibility_models_blink_and_show_no_red(void **state)
{
    static const char *const names[] = {"CubeVisibility", "LightVisibility"};
    for (int i = 0; i < GSO_COUNT(names); i++) {
        stage set;
        stage_open(&set, state);
        set.render.view = i == 0 ? GSO_VIEW_BASE_COLOR : GSO_VIEW_LIT;
        set.render.camera.orthographic_height = 6;
        const gso_model model = load_khronos(&set, names[i]);
        const gso_node root = place_model(&set, model, NULL);
        pose_at(&set, model, root, 0, 0.25);
        stage_draw(&set);
        const stage first = set;
        pose_at(&set, model, root, 0, 0.75);
        stage_draw(&set);
        assert_false(shows_red(&first) || shows_red(&set));
        assert_in_range(stage_count_differing(&first, &set, 8), 9, STAGE_SIZE * STAGE_SIZE / 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(instances_differ_only_in_what_is_animated),
        GPU_TEST(colours_fade_mix_and_layer_as_poses_do),
        GPU_TEST(a_variant_shows_its_own_animated_material),
        GPU_TEST(a_texture_slides),
        GPU_TEST(visibility_hides_the_meshes_and_lights_below),
        GPU_TEST(on_another_model_a_property_goes_by_its_owners_name),
        GPU_TEST(factors_that_start_from_zero_compile_and_allocate_nothing),
        GPU_TEST(khronos_visibility_models_blink_and_show_no_red),
    };
    return RUN_GPU_TESTS(tests);
}
