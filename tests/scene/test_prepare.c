/* Once a scene is prepared, nothing that happens in play compiles a program. */
#include "fixtures.h"

typedef struct level {
    stage set;
    gso_node glass;
    gso_node skinned;
    gso_node masked;
    gso_node lights[3];
    gso_environment environment;
} level;

/* A floor, a box, and three hidden nodes. There is no light, so at first the studio lights it. */
static void level_open(level *game, gso_context *ctx)
{
    static const uint8_t holes[] = {255, 255, 255, 255, 255, 255, 255, 0};
    stage *set = &game->set;
    stage_open_in(set, ctx);
    set->render = (gso_render_desc){
        .target = set->render.target, .camera.eye = {0.5f, 1, 4}, .shadows.resolution = 64};
    const gso_material matte = stage_matte(set);
    const gso_mesh box = stage_shape(set, GSO_MESH_BOX);
    const gso_material_desc mask = {GSO_SHADING_UNLIT, GSO_TRANSPARENCY_MASK,
                                    .base_color_map = stage_map(set, holes, 2)};
    stage_add(set, (gso_node_desc){.mesh = set->quad, .material = matte, .scale = {2, 2, 1}});
    stage_add(set, (gso_node_desc){.mesh = box, .material = matte, .position = {-0.7f, 0, 0.7f}});
    game->glass = stage_add(set, (gso_node_desc){.mesh = box,
                                                 .material = stage_material(
                                                     set, (gso_material_desc){.transmission = 1}),
                                                 .position = {0.6f, 0, 1},
                                                 .hidden = true});
    game->masked = stage_add(set, (gso_node_desc){.mesh = box,
                                                  .material = stage_material(set, mask),
                                                  .position = {0, 1.1f, 1},
                                                  .hidden = true,
                                                  .casts_no_shadow = true});
    game->skinned = stage_add_skinned(
        set,
        (gso_node_desc){
            .mesh = stage_mesh(set, skinned_quad_desc()), .material = matte, .hidden = true},
        stage_add(set, (gso_node_desc){.position = {0, -1, 1}, .scale = {0.4f, 0.4f, 1}}));
    for (int i = 0; i < GSO_COUNT(game->lights); i++) {
        game->lights[i] = stage_add(set, (gso_node_desc){.position = {(float)i - 1, 1, 3}});
    }
    gso_color light[] = {{0.1f, 0.2f, 0.4f, 1}, {0.4f, 0.2f, 0.1f, 1}};
    const gso_image panorama = {2, 1, GSO_FORMAT_RGBA32F, .pixels = light};
    game->environment = gso_environment_create(ctx, &(gso_environment_desc){.image = &panorama});
    assert_created(ctx, game->environment);
}

typedef enum event {
    NOTHING,
    A_SUN,
    ITS_SHADOW,
    A_SECOND_SUN,
    A_LAMP,
    A_SPOT_SHADOW,
    A_SKINNED_NODE,
    A_MASKED_CASTER,
    AN_ENVIRONMENT,
    GLASS,
    NO_SHADOWS,
    A_LINE,
    NO_LIGHTS,
    NO_ENVIRONMENT,
    THE_PREPASS, /* the only one that changes no pixel */
    EVENT_COUNT
} event;

static void set_light(level *game, int index, gso_light_type type, bool shadows)
{
    const gso_light light = {type, .intensity = GSO_GIVEN(type == GSO_LIGHT_DIRECTIONAL ? 0.7f : 4),
                             .direction = {0.5f - 0.4f * (float)index, -0.3f, -1},
                             .shadows = shadows};
    assert_ok(game->set.ctx, gso_node_set_light(game->set.ctx, game->lights[index], &light));
}

static void happen(level *game, event what)
{
    gso_context *ctx = game->set.ctx;
    gso_render_desc *render = &game->set.render;
    const bool lit = what < NO_LIGHTS;
    set_light(game, 0, lit && what >= A_SUN ? GSO_LIGHT_DIRECTIONAL : 0, what >= ITS_SHADOW);
    set_light(game, 1, lit && what >= A_SECOND_SUN ? GSO_LIGHT_DIRECTIONAL : 0, false);
    set_light(game, 2, lit && what >= A_LAMP ? GSO_LIGHT_SPOT : 0, what >= A_SPOT_SHADOW);
    assert_ok(ctx, gso_node_set_hidden(ctx, game->skinned, what < A_SKINNED_NODE));
    assert_ok(ctx, gso_node_set_hidden(ctx, game->masked, what < A_MASKED_CASTER));
    assert_ok(ctx, gso_node_set_casts_shadow(ctx, game->masked, what >= A_MASKED_CASTER));
    assert_ok(ctx, gso_node_set_hidden(ctx, game->glass, what < GLASS));
    const bool outdoors = what >= AN_ENVIRONMENT && what < NO_ENVIRONMENT;
    render->environment = outdoors ? game->environment : (gso_environment){0};
    render->shadows.disabled = what >= NO_SHADOWS;
    render->depth_prepass = what == THE_PREPASS ? GSO_DEPTH_PREPASS_ON : GSO_DEPTH_PREPASS_OFF;
    if (what == A_LINE) {
        assert_ok(ctx, gso_scene_add_line(ctx, game->set.scene, (gso_vec3){-1, 0, 2},
                                          (gso_vec3){1, 1, 2}, (gso_color){1, 0, 0, 1}));
    }
}

static uint64_t programs_made(const gso_context *ctx)
{
    const gso_stats stats = gso_context_stats(ctx);
    return stats.programs_compiled + stats.programs_from_cache;
}

static void play_compiles_nothing_and_looks_as_it_would_have(void **state)
{
    static stage pictures[EVENT_COUNT];
    gso_context *ctx = test_context(state);
    level game;
    level_open(&game, ctx);
    assert_ok(ctx, gso_scene_prepare(ctx, game.set.scene, &game.set.render, NULL));
    const uint64_t prepared = programs_made(ctx);
    int failures = 0;
    for (event what = 0; what < EVENT_COUNT; what++) {
        happen(&game, what);
        stage_draw(&game.set);
        pictures[what] = game.set;
        check_that(failures, programs_made(ctx) == prepared, "event %d compiles", what);
    }
    level_open(&game, ctx);
    for (event what = 0; what < EVENT_COUNT; what++) {
        happen(&game, what);
        stage_draw(&game.set);
        check_that(failures, stage_count_differing(&game.set, &pictures[what], 1) == 0,
                   "event %d looks different in a scene that is not prepared", what);
        const bool shows =
            what == NOTHING || stage_count_differing(&game.set, &pictures[what - 1], 2);
        check_that(failures, shows == (what != THE_PREPASS), "event %d shows, or fails to", what);
    }
    assert_true(programs_made(ctx) > prepared);
    assert_int_equal(failures, 0);
}

static void every_way_to_the_target_is_prepared(void **state)
{
    const gso_render_desc ways[] = {
        {.samples = 4},
        {.render_scale = 0.5f, .keep_depth = true, .background = GSO_BACKGROUND_KEEP},
        {.background = GSO_BACKGROUND_ENVIRONMENT, .tone_map = GSO_TONE_MAP_ACES},
        {.view = GSO_VIEW_NORMAL, .depth_prepass = GSO_DEPTH_PREPASS_ON},
        {.hdr_buffer = gso_context_capabilities(test_context(state))->half_float_targets},
    };
    stage set;
    stage_open(&set, state);
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = stage_unlit(&set, 1, 0, 0)});
    const gso_target target = set.render.target;
    for (int i = 0; i < GSO_COUNT(ways); i++) {
        set.render = ways[i];
        set.render.target = target;
        assert_ok(set.ctx, gso_scene_prepare(set.ctx, set.scene, &set.render, NULL));
        const uint64_t prepared = programs_made(set.ctx);
        stage_draw(&set);
        assert_int_equal(programs_made(set.ctx), prepared);
    }
}

static void glass_over_kept_samples_is_prepared(void **state)
{
    level game;
    level_open(&game, test_context(state));
    stage *set = &game.set;
    const gso_target_desc target = {16, 16, .depth.format = GSO_FORMAT_DEPTH24, .samples = 4};
    set->render.target = gso_target_create(set->ctx, &target);
    assert_ok(set->ctx, gso_scene_render(set->ctx, set->scene, &set->render));
    set->render.keep_depth = true;
    assert_ok(set->ctx, gso_scene_prepare(set->ctx, set->scene, &set->render, NULL));
    const uint64_t prepared = programs_made(set->ctx);
    happen(&game, GLASS);
    assert_ok(set->ctx, gso_scene_render(set->ctx, set->scene, &set->render));
    assert_int_equal(programs_made(set->ctx), prepared);
}

static void progress_rises_until_it_is_done(void **state)
{
    gso_context *ctx = test_context(state);
    level game;
    level_open(&game, ctx);
    gso_prepare_progress progress = {0};
    int calls = 0;
    for (; !progress.done; calls++) {
        const gso_prepare_progress before = progress;
        assert_ok(ctx, gso_scene_prepare(ctx, game.set.scene, &game.set.render, &progress));
        assert_in_range(progress.ready, before.ready, progress.total);
        assert_true(calls == 0 || progress.total == before.total);
        assert_int_equal(progress.done, progress.ready == progress.total);
        assert_ok(ctx, gso_frame_end(ctx));
    }
    assert_true(calls > 1);
    const uint64_t prepared = programs_made(ctx);
    const int total = progress.total;
    assert_ok(ctx, gso_scene_prepare(ctx, game.set.scene, &game.set.render, &progress));
    assert_true(progress.done);
    happen(&game, GLASS);
    stage_draw(&game.set);
    assert_int_equal(programs_made(ctx), prepared);

    stage_add(&game.set,
              (gso_node_desc){.mesh = game.set.quad, .material = stage_unlit(&game.set, 1, 0, 0)});
    assert_ok(ctx, gso_scene_prepare(ctx, game.set.scene, &game.set.render, &progress));
    const bool also_in_compute =
        gso_context_capabilities(ctx)->rasterizer == GSO_RASTERIZER_COMPUTE;
    assert_int_equal(progress.total, total + 1 + also_in_compute);
}

static void a_render_need_not_wait_for_the_end(void **state)
{
    stage set;
    stage_open(&set, state);
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = stage_unlit(&set, 1, 0, 0)});
    gso_prepare_progress progress;
    assert_ok(set.ctx, gso_scene_prepare(set.ctx, set.scene, &set.render, &progress));
    assert_pixel(stage_draw(&set), 255, 0, 0, 255, 0);
}

static void bad_arguments_are_refused(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_context *ctx = set.ctx;
    gso_prepare_progress progress = {.total = 7};
    gso_render_desc desc = set.render;
    assert_refused(ctx, gso_scene_prepare(ctx, set.scene, NULL, &progress),
                   GSO_ERROR_INVALID_ARGUMENT, "desc");
    desc.reserved_word = 1;
    assert_refused(ctx, gso_scene_prepare(ctx, set.scene, &desc, &progress),
                   GSO_ERROR_INVALID_ARGUMENT, "not initialised");
    desc = set.render;
    desc.depth_prepass = (gso_depth_prepass)(GSO_DEPTH_PREPASS_ON + 1);
    assert_refused(ctx, gso_scene_prepare(ctx, set.scene, &desc, &progress),
                   GSO_ERROR_INVALID_ARGUMENT, "depth_prepass");
    assert_refused(ctx, gso_scene_prepare(ctx, set.scene, &(gso_render_desc){0}, &progress),
                   GSO_ERROR_INVALID_ARGUMENT, "target");
    assert_ok(ctx, gso_scene_destroy(ctx, set.scene));
    assert_refused(ctx, gso_scene_prepare(ctx, set.scene, &set.render, &progress),
                   GSO_ERROR_STALE_HANDLE, "scene");
    assert_int_equal(progress.total, 7);
    assert_int_equal(programs_made(ctx), 0);
}

/* With an HDR buffer it is drawn once more, after the render has taken its memory. A lamp of the
 * default intensity shows a matte surface a metre away in its own colour. */
static void the_first_render_lights_what_is_not_tone_mapped(void **state)
{
    stage set;
    stage_open(&set, state);
    if (!gso_context_capabilities(set.ctx)->half_float_targets) {
        skip();
    }
    const gso_material_desc label = {GSO_SHADING_LAMBERT, .base_color = {{0.5f, 0.5f, 0.5f, 1}},
                                     .no_tone_map = true};
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = stage_material(&set, label)});
    for (int index = 0; index < 20; index++) {
        const gso_light lamp = {GSO_LIGHT_POINT, .range = 20};
        stage_add(&set, (gso_node_desc){.light = lamp, .position = {100.0f * (float)index, 0, 1}});
    }
    set.render.hdr_buffer = true;
    assert_ok(set.ctx, gso_scene_prepare(set.ctx, set.scene, &set.render, NULL));
    assert_grey(stage_draw(&set), 0.5, 2);
}

/* An outline is drawn without the material, where that does not shape the node. */
static void the_outline_of_any_material_is_prepared(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_material label =
        stage_material(&set, (gso_material_desc){GSO_SHADING_UNLIT, .no_tone_map = true});
    const gso_node node = stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = label});
    set.render.outlines = &(gso_outline){&node, 1};
    set.render.outline_count = 1;
    assert_ok(set.ctx, gso_scene_prepare(set.ctx, set.scene, &set.render, NULL));
    const uint64_t prepared = gso_context_stats(set.ctx).programs_compiled;
    stage_draw(&set);
    assert_int_equal(gso_context_stats(set.ctx).programs_compiled, prepared);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(play_compiles_nothing_and_looks_as_it_would_have),
        GPU_TEST(every_way_to_the_target_is_prepared),
        GPU_TEST(glass_over_kept_samples_is_prepared),
        GPU_TEST(progress_rises_until_it_is_done),
        GPU_TEST(a_render_need_not_wait_for_the_end),
        GPU_TEST(the_first_render_lights_what_is_not_tone_mapped),
        GPU_TEST(the_outline_of_any_material_is_prepared),
        GPU_TEST(bad_arguments_are_refused),
    };
    return RUN_GPU_TESTS(tests);
}
