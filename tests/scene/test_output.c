/* From light to the target's pixels: encodings, tone mapping, buffers and backgrounds. */
#include "fixtures.h"

static gso_node add_glow(stage *set, float red, float green, float blue)
{
    return stage_add(
        set, (gso_node_desc){.mesh = set->quad, .material = stage_unlit(set, red, green, blue)});
}

static void every_kind_of_target_gets_the_same_picture(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_node node = add_glow(&set, 0.2f, 0.2f, 0.2f);
    assert_ok(set.ctx, gso_node_set_position(set.ctx, node, (gso_vec3){0, 1, 0}));
    set.render.background_color = (gso_color){0.2f, 0.4f, 0.6f, 1};
    const gso_target_desc targets[] = {
        {0},
        {.depth.format = GSO_FORMAT_DEPTH16},
        {.colors[0].format = GSO_FORMAT_RGBA8_SRGB},
        {.colors[0].format = GSO_FORMAT_RGBA8_SRGB, .depth.format = GSO_FORMAT_DEPTH24},
    };
    const int grey = encoded_level_of(0.2);
    for (int i = 0; i < GSO_COUNT(targets); i++) {
        stage_retarget(&set, targets[i]);
        set.render.view = GSO_VIEW_LIT;
        stage_draw(&set);
        assert_pixel(stage_at(&set, 0, 0.5), grey, grey, grey, 255, 1);
        assert_pixel(stage_at(&set, 0, -0.5), 51, 102, 153, 255, 1);
        set.render.view = GSO_VIEW_NORMAL;
        stage_draw(&set);
        assert_pixel(stage_at(&set, 0, 0.5), 128, 128, 255, 255, 1);
    }
}

static void tone_maps_follow_their_formulas(void **state)
{
    stage set;
    stage_open(&set, state);
    add_glow(&set, 0.5f, 0.25f, 0.125f);
    set.render.tone_map = GSO_TONE_MAP_DEFAULT;
    assert_pixel(stage_draw(&set), level_of(0.46), level_of(0.21), level_of(0.085), 255, 1);

    /* (1.96, 0.96, 0.46) has its peak compressed to 0.96, and 0.15 / 1.15 of that is mixed in. */
    set.render.exposure = (gso_optional_float){4};
    const double scale = 0.96 / 1.96 / 1.15;
    const double white = 0.96 * 0.15 / 1.15;
    assert_pixel(stage_draw(&set), level_of(0.96), level_of(0.96 * scale + white),
                 level_of(0.46 * scale + white), 255, 1);

    set.render.view = GSO_VIEW_BASE_COLOR;
    assert_pixel(stage_draw(&set), 128, 64, 32, 255, 1);

    /* Grey passes through the matrices unchanged, so Hill's fit at 1 gives this. */
    add_glow(&set, 0.15f, 0.15f, 0.15f);
    set.render.view = GSO_VIEW_LIT;
    set.render.tone_map = GSO_TONE_MAP_ACES;
    assert_grey(stage_draw(&set), 1.024488 / 1.654761, 1);
}

static void a_float_target_keeps_light_past_1(void **state)
{
    stage set;
    stage_open(&set, state);
    if (!gso_context_capabilities(set.ctx)->half_float_targets) {
        skip();
    }
    add_glow(&set, 8, 2.5f, 0.25f);
    stage_retarget(&set, (gso_target_desc){.colors[0].format = GSO_FORMAT_RGBA16F});
    set.render.tone_map = GSO_TONE_MAP_DEFAULT;
    assert_ok(set.ctx, gso_scene_render(set.ctx, set.scene, &set.render));
    uint16_t halves[STAGE_SIZE * STAGE_SIZE][4];
    assert_ok(set.ctx, gso_target_read(set.ctx, set.render.target, halves, sizeof halves));
    assert_near(gso_half_to_float(halves[0][0]), 8, 0);
    assert_near(gso_half_to_float(halves[0][1]), 2.5, 0);
}

static void an_hdr_buffer_blends_before_encoding(void **state)
{
    stage set;
    stage_open(&set, state);
    stage_retarget(&set, (gso_target_desc){0});
    add_glow(&set, 0, 0, 0);
    const gso_material_desc veil = {GSO_SHADING_UNLIT, GSO_TRANSPARENCY_BLEND,
                                    .base_color = {{1, 1, 1, 0.5f}}};
    stage_add(&set, (gso_node_desc){
                        .mesh = set.quad, .material = stage_material(&set, veil), .position.z = 1});
    assert_pixel(stage_draw(&set), 128, 128, 128, 255, 1);
    set.render.hdr_buffer = true;
    if (gso_context_capabilities(set.ctx)->half_float_targets) {
        assert_pixel(stage_draw(&set), 188, 188, 188, 255, 1);
    } else {
        assert_refused(set.ctx, gso_scene_render(set.ctx, set.scene, &set.render),
                       GSO_ERROR_UNSUPPORTED, "half_float_targets");
    }
}

static void samples_and_scale_smooth_an_edge(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_node node = add_glow(&set, 1, 1, 1);
    assert_ok(set.ctx,
              gso_node_set_position(set.ctx, node, (gso_vec3){(float)stage_x(16) + 0.999f, 0, 0}));
    assert_grey(stage_draw(&set), 1, 0);
    set.render.render_scale = 2;
    assert_pixel(stage_draw(&set), 128, 128, 128, 128, 1);
    set.render.render_scale = 0.5f;
    assert_pixel(stage_draw(&set), 191, 191, 191, 191, 1);
    set.render.render_scale = 0;
    if (gso_context_capabilities(set.ctx)->max_samples < 4) {
        skip();
    }
    set.render.samples = 4;
    assert_pixel(stage_draw(&set), 128, 128, 128, 128, 1);
    stage_retarget(&set, (gso_target_desc){.alpha_mode = GSO_ALPHA_STRAIGHT});
    assert_pixel(stage_draw(&set), 255, 255, 255, 128, 1);
}

static void a_render_can_keep_the_colour_and_depth_beneath(void **state)
{
    stage set;
    stage_open(&set, state);
    set.render.camera.near_plane = 1;
    set.render.camera.far_plane = 10;
    const gso_node wall = add_glow(&set, 1, 0, 0);
    assert_ok(set.ctx, gso_node_set_position(set.ctx, wall, (gso_vec3){1, 0, 1}));
    stage_draw(&set);
    assert_ok(set.ctx, gso_node_destroy(set.ctx, wall));
    assert_ok(set.ctx,
              gso_node_set_position(set.ctx, add_glow(&set, 0, 1, 0), (gso_vec3){0, 1, 0}));
    set.render.background = GSO_BACKGROUND_KEEP;
    set.render.keep_depth = true;
    stage_draw(&set);
    assert_pixel(stage_at(&set, -0.5, 0.5), 0, 255, 0, 255, 0);
    assert_pixel(stage_at(&set, 0.5, 0.5), 255, 0, 0, 255, 0);

    set.render.render_scale = 2;
    stage_draw(&set);
    assert_pixel(stage_at(&set, 0.5, 0.5), 255, 0, 0, 255, 0);
    set.render.keep_depth = false;
    stage_draw(&set);
    assert_pixel(stage_at(&set, 0.5, 0.5), 0, 255, 0, 255, 0);
    assert_pixel(stage_at(&set, 0.5, -0.5), 255, 0, 0, 255, 0);

    stage_retarget(&set, (gso_target_desc){0});
    set.render.keep_depth = true;
    assert_refused(set.ctx, gso_scene_render(set.ctx, set.scene, &set.render),
                   GSO_ERROR_INVALID_ARGUMENT, "keep_depth");
}

static void a_hosts_matrices_match_the_cameras_own(void **state)
{
    stage set;
    stage_open(&set, state);
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = stage_matte(&set)});
    stage_add(&set, (gso_node_desc){.position = {0.5f, 0.5f, 0.5f},
                                    .light = {GSO_LIGHT_POINT, .intensity = {0.5f}, .range = 1}});
    set.render.camera = (gso_camera){.eye = {0, 0, 2}, .fov = (float)PI / 2};
    stage_draw(&set);
    assert_true(stage_at(&set, 0.25, 0.25)[0] > 100);
    /* Its far plane is at infinity. */
    stage host = set;
    host.render.camera = (gso_camera){
        .view = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -2, 1}},
        .projection = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -0.2f, 0}},
    };
    stage_draw(&host);
    for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
        const uint8_t *own = set.pixels[i / STAGE_SIZE][i % STAGE_SIZE];
        assert_pixel(host.pixels[i / STAGE_SIZE][i % STAGE_SIZE], own[0], own[1], own[2], own[3],
                     1);
    }
}

static void zeroed_descs_draw_something_lit(void **state)
{
    stage set;
    stage_open(&set, state);
    stage_retarget(&set, (gso_target_desc){0});
    set.render = (gso_render_desc){.target = set.render.target};
    assert_empty(stage_draw(&set));
    stage_add(&set, (gso_node_desc){.mesh = stage_shape(&set, GSO_MESH_SPHERE),
                                    .position = {300, -20, 7}});
    assert_in_range(stage_draw(&set)[1], 180, 250);
    assert_empty(set.pixels[0][0]);
}

static void a_bad_render_is_refused(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_context *ctx = set.ctx;
    gso_render_desc desc = set.render;
    desc.area = (gso_rect){16, 0, 17, 4};
    assert_refused(ctx, gso_scene_render(ctx, set.scene, &desc), GSO_ERROR_INVALID_ARGUMENT,
                   "17x4+16+0");
    desc = set.render;
    desc.exposure.value = NAN;
    assert_refused(ctx, gso_scene_render(ctx, set.scene, &desc), GSO_ERROR_INVALID_ARGUMENT,
                   "not finite");
    desc = set.render;
    desc.reserved_word = 1;
    assert_refused(ctx, gso_scene_render(ctx, set.scene, &desc), GSO_ERROR_INVALID_ARGUMENT,
                   "not initialised");
    desc = set.render;
    desc.camera.view.m[0] = 1;
    assert_refused(ctx, gso_scene_render(ctx, set.scene, &desc), GSO_ERROR_INVALID_ARGUMENT,
                   "no inverse");
    assert_ok(ctx, gso_pass_begin(ctx, &(gso_pass_desc){.target = set.render.target}));
    assert_refused(ctx, gso_scene_render(ctx, set.scene, &set.render), GSO_ERROR_INVALID_STATE,
                   "pass");
    assert_ok(ctx, gso_pass_end(ctx));
    stage_retarget(&set, (gso_target_desc){.colors[0].format = GSO_FORMAT_R32UI});
    assert_refused(ctx, gso_scene_render(ctx, set.scene, &set.render), GSO_ERROR_INVALID_ARGUMENT,
                   "integer");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(every_kind_of_target_gets_the_same_picture),
        GPU_TEST(tone_maps_follow_their_formulas),
        GPU_TEST(a_float_target_keeps_light_past_1),
        GPU_TEST(an_hdr_buffer_blends_before_encoding),
        GPU_TEST(samples_and_scale_smooth_an_edge),
        GPU_TEST(a_render_can_keep_the_colour_and_depth_beneath),
        GPU_TEST(a_hosts_matrices_match_the_cameras_own),
        GPU_TEST(zeroed_descs_draw_something_lit),
        GPU_TEST(a_bad_render_is_refused),
    };
    return RUN_GPU_TESTS(tests);
}
