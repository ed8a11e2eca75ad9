/* Exposure, curves and look-up tables, what opts out of them, and all the effects together. */
#include "post_fixtures.h"

static gso_vec3 grey(float light)
{
    return (gso_vec3){light, light, light};
}

static void exposure_finds_middle_grey_whatever_the_background(void **state)
{
    const float lights[] = {0.002f, 1, 3000};
    gso_auto_exposure metering = {0};
    const gso_camera_effects effects = {.auto_exposure = &metering};
    stage set;
    for (int i = 0; i < GSO_COUNT(lights); i++) {
        stage_open_with_floats(&set, state);
        set.render.effects = &effects;
        set.render.background_color = (gso_color){1, 1, 1, (float)(i % 2)};
        assert_int_equal(stage_draw(&set)[0], i % 2 * 255);
        stage_add_square(&set, (gso_vec3){0}, 6, grey(lights[i]));
        assert_grey(stage_draw(&set), 0.18, 1);
    }
    assert_int_equal(stage_cost(&set).bytes_read, 0);

    /* Neither black nor a small lamp counts. */
    stage_add_square(&set, (gso_vec3){0, 0, -1}, STAGE_SIZE, grey(0));
    stage_add_square(&set, (gso_vec3){(float)stage_x(3), (float)stage_y(3), 0}, 1, grey(60000));
    assert_grey(stage_draw(&set), 0.18, 2);
    metering.compensation = 1;
    set.render.exposure.value = 0.01f;
    assert_grey(stage_draw(&set), 0.36, 4);
    metering.min_exposure = 0.5f / 3000;
    assert_grey(stage_draw(&set), 0.5, 1);
    metering = (gso_auto_exposure){.max_exposure = 0.1f / 3000};
    assert_grey(stage_draw(&set), 0.1, 1);
}

static void exposure_adapts_over_time_until_a_cut(void **state)
{
    stage set;
    stage_open_with_floats(&set, state);
    const gso_auto_exposure metering = {.adaptation_time = {2}, .elapsed_time = {0.5f}};
    set.render.effects = &(gso_camera_effects){.auto_exposure = &metering};
    set.render.history = gso_history_create(set.ctx, NULL);
    stage_draw(&set);
    stage_add_square(&set, (gso_vec3){0}, STAGE_SIZE, grey(2));
    assert_grey(stage_draw(&set), 0.18, 1);
    stage_add_square(&set, (gso_vec3){0, 0, 1}, STAGE_SIZE, grey(8));
    for (int frame = 1; frame <= 4; frame++) {
        /* Neither a change of size nor many samples disturb it. */
        set.render.render_scale = frame == 2 ? 0.5f : 1;
        set.render.antialiasing = &(gso_antialiasing){.accumulated_samples = frame == 3 ? 4 : 0};
        assert_grey(stage_draw(&set), 0.18 * exp2(2 * exp(-0.5 * frame / 2)), 2);
    }
    set.render.antialiasing = NULL;
    assert_ok(set.ctx, gso_history_reset(set.ctx, set.render.history));
    assert_grey(stage_draw(&set), 0.18, 1);
}

/* Sobotka's sigmoid pivots at 0.5 for middle grey, and the display's power is 2.2. */
static void agx_keeps_middle_grey_and_whitens_bright_colours(void **state)
{
    stage set;
    stage_open(&set, state);
    set.render.tone_map = GSO_TONE_MAP_AGX;
    stage_add_square(&set, (gso_vec3){0}, STAGE_SIZE, grey(0.18f));
    assert_grey(stage_draw(&set), pow(0.5, 2.2), 1);
    stage_add_square(&set, (gso_vec3){0, 0, 1}, STAGE_SIZE, (gso_vec3){0, 0, 1000});
    assert_grey(stage_draw(&set), 1, 2);
}

static void a_table_grades_the_encoded_picture(void **state)
{
    /* The first turns each channel over, and the second moves red to green to blue to red. */
    static const char text[] = "LUT_1D_SIZE 2\nLUT_3D_SIZE 2\n1 1 1\n0 0 0\n"
                               "0 0 0\n0 1 0\n0 0 1\n0 1 1\n1 0 0\n1 1 0\n1 0 1\n1 1 1\n";
    stage set;
    stage_open(&set, state);
    gso_camera_effects effects = {
        .lut = gso_lut_create(set.ctx, &(gso_lut_desc){.text = text, .text_size = strlen(text)})};
    assert_created(set.ctx, effects.lut);
    set.render.effects = &effects;
    stage_add_square(&set, (gso_vec3){0}, 8, (gso_vec3){0.1f, 0.3f, 0.7f});
    const int given[] = {encoded_level_of(0.1), encoded_level_of(0.3), encoded_level_of(0.7)};
    const gso_target_desc targets[] = {{.colors[0].format = GSO_FORMAT_RGBA8_SRGB}, {0}};
    for (int i = 0; i < GSO_COUNT(targets); i++) {
        stage_retarget(&set, targets[i]);
        assert_pixel(stage_draw(&set), 255 - given[2], 255 - given[0], 255 - given[1], 255, 2);
        assert_empty(set.pixels[0][0]);
    }
    effects.lut_strength.value = 0.5f;
    assert_near(stage_draw(&set)[0], (given[0] + 255 - given[2]) / 2.0, 1.5);
    assert_ok(set.ctx, gso_lut_destroy(set.ctx, effects.lut));
    assert_refused(set.ctx, gso_scene_render(set.ctx, set.scene, &set.render),
                   GSO_ERROR_STALE_HANDLE, "LUT");
}

static void add_strip(stage *set, float x, float z, gso_material_desc material)
{
    material.shading = GSO_SHADING_UNLIT;
    stage_add(set, (gso_node_desc){.mesh = set->quad,
                                   .material = stage_material(set, material),
                                   .position = {x, 0, z},
                                   .scale = {0.125f, 1, 1}});
}

static void a_material_can_keep_its_colour(void **state)
{
    const gso_auto_exposure metering = {.compensation = 8};
    const gso_camera_effects all = {&(gso_bloom){.threshold = 1000}, &(gso_depth_of_field){0},
                                    &metering};
    const gso_render_desc ways[] = {{0},
                                    {.hdr_buffer = true},
                                    {.hdr_buffer = true, .samples = 4},
                                    {.samples = 4, .effects = &all}};
    stage set;
    stage_open_with_floats(&set, state);
    set.render.tone_map = GSO_TONE_MAP_ACES;
    set.render.exposure.value = 50;
    stage_add_square(&set, (gso_vec3){0}, STAGE_SIZE, grey(1));
    const gso_material_desc label = {.base_color = {{1, 0.4f, 0, 1}}, .no_tone_map = true};
    const gso_material_desc faint_label = {.transparency = GSO_TRANSPARENCY_BLEND,
                                           .base_color = {{1, 0, 0, 0.5f}},
                                           .no_tone_map = true};
    const gso_material_desc shade = {.transparency = GSO_TRANSPARENCY_BLEND,
                                     .base_color = {{0, 0, 0, 0.5f}}};
    add_strip(&set, -0.75f, 0.1f, label);
    add_strip(&set, -0.25f, 0.1f, faint_label);
    add_strip(&set, 0.25f, 0.1f, label);
    add_strip(&set, 0.25f, 0.2f, shade);
    add_strip(&set, 0.75f, -0.1f, label);
    for (int i = 0; i < GSO_COUNT(ways); i++) {
        set.render.hdr_buffer = ways[i].hdr_buffer;
        set.render.samples = ways[i].samples;
        set.render.effects = ways[i].effects;
        stage_draw(&set);
        assert_pixel(stage_at(&set, -0.75, 0), 255, 102, 0, 255, 1);
        assert_pixel(stage_at(&set, -0.25, 0), 255, 128, 128, 255, 2);
        assert_pixel(stage_at(&set, 0.25, 0), 128, 51, 0, 255, 1);
        assert_pixel(stage_at(&set, 0.75, 0), 255, 255, 255, 255, 2);
    }
}

static uint64_t programs_made(const gso_context *ctx)
{
    const gso_stats stats = gso_context_stats(ctx);
    return stats.programs_compiled + stats.programs_from_cache;
}

/* A host's red wall hides the right half of the view, and glass then slides into the left. */
static void everything_at_once_is_prepared_and_fits_a_hosts_frame(void **state)
{
    static const gso_vec3 identity[] = {{0, 0, 0}, {1, 1, 1}};
    stage set;
    stage_open_with_floats(&set, state);
    gso_context *ctx = set.ctx;
    set.render.camera.near_plane = 1;
    set.render.camera.far_plane = 10;
    stage host = set;
    host.scene = gso_scene_create(ctx, NULL);
    stage_add_square(&host, (gso_vec3){1, 0, 0.1f}, STAGE_SIZE, (gso_vec3){1, 0, 0});
    stage_add_square(&set, (gso_vec3){0}, 2 * STAGE_SIZE, grey(5));
    add_strip(&set, -0.9f, 0.05f, (gso_material_desc){.no_tone_map = true});
    const gso_node glass = stage_add(
        &set,
        (gso_node_desc){.mesh = set.quad,
                        .material = stage_material(
                            &set, (gso_material_desc){.transmission = 1, .specular = GSO_GIVEN(0)}),
                        .position = {5, 0, 0.05f}});
    const gso_camera_effects effects = {
        &(gso_bloom){0}, &(gso_depth_of_field){0}, &(gso_auto_exposure){0},
        gso_lut_create(ctx, &(gso_lut_desc){.entries = identity, .size = 2})};
    set.render.effects = &effects;
    set.render.antialiasing = &(gso_antialiasing){.temporal = true, .fxaa = true, .dither = true};
    set.render.history = gso_history_create(ctx, NULL);
    set.render.background = GSO_BACKGROUND_KEEP;
    set.render.keep_depth = true;
    set.render.samples = 4;
    set.render.render_scale = 1.5f;
    set.render.area = (gso_rect){0, 8, STAGE_SIZE, 24};
    stage_draw(&host);
    assert_ok(ctx, gso_scene_prepare(ctx, set.scene, &set.render, NULL));
    const uint64_t prepared = programs_made(ctx);
    for (int frame = 0; frame < 3; frame++) {
        stage_draw(&host);
        stage_draw(&set);
        assert_empty(set.pixels[2][8]);
        assert_grey(set.pixels[20][10], 0.18, 5);
        assert_pixel(set.pixels[20][28], 255, 0, 0, 255, 2);
        assert_ok(ctx,
                  gso_node_set_position(ctx, glass, (gso_vec3){0.1f * (float)frame, 0, 0.04f}));
    }
    assert_int_equal(programs_made(ctx), prepared);
}

static void bad_effects_are_refused(void **state)
{
    stage set;
    stage_open(&set, state);
    const struct {
        gso_camera_effects effects;
        const char *text;
    } cases[] = {
        {{.reserved = {1}}, "`effects`"},
        {{.lut_strength = {2}}, "lut_strength"},
        {{.bloom = &(gso_bloom){.strength = {NAN}}}, "strength"},
        {{.bloom = &(gso_bloom){.threshold = 2, .limit = 1}}, "limit"},
        {{.depth_of_field = &(gso_depth_of_field){.focus_distance = -1}}, "focus_distance"},
        {{.depth_of_field = &(gso_depth_of_field){.blur = {8}}}, "share of the view"},
        {{.depth_of_field = &(gso_depth_of_field){.f_number = 2}}, "orthographic"},
        {{.auto_exposure = &(gso_auto_exposure){.min_exposure = 2, .max_exposure = 1}},
         "`max_exposure`"},
        {{.auto_exposure = &(gso_auto_exposure){.elapsed_time = {-1}}}, "time"},
    };
    for (int i = 0; i < GSO_COUNT(cases); i++) {
        set.render.effects = &cases[i].effects;
        assert_refused(set.ctx, gso_scene_render(set.ctx, set.scene, &set.render),
                       GSO_ERROR_INVALID_ARGUMENT, cases[i].text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(exposure_finds_middle_grey_whatever_the_background),
        GPU_TEST(exposure_adapts_over_time_until_a_cut),
        GPU_TEST(agx_keeps_middle_grey_and_whitens_bright_colours),
        GPU_TEST(a_table_grades_the_encoded_picture),
        GPU_TEST(a_material_can_keep_its_colour),
        GPU_TEST(everything_at_once_is_prepared_and_fits_a_hosts_frame),
        GPU_TEST(bad_effects_are_refused),
    };
    return RUN_GPU_TESTS(tests);
}
