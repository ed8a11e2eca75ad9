/* Wick from its loading screen to its end, at the quality that the device gets. */
#include "test.h"

#include "rules/autopilot.h"
#include "rules/crag.h"
#include "view/embedded.h"
#include "view/loading.h"

enum {
    WIDTH = 96,
    HEIGHT = 54,
    FRAMES_IN_FLIGHT = 3
};

typedef struct playthrough {
    gso_context *ctx;
    gso_target target;
    view *screen;
    game state;
    gso_stats loaded;
    int frame_count;
} playthrough;

static void load(playthrough *run)
{
    while (!view_is_loaded(run->screen)) {
        assert_ok(run->ctx, view_draw_loading(run->screen, run->target));
        assert_ok(run->ctx, view_load_some(run->screen, run->target));
    }
    assert_ok(run->ctx, gso_frame_end(run->ctx));
    run->loaded = gso_context_stats(run->ctx);
}

/* A window's swap keeps the GPU from falling far behind, which would make streams grow. */
static void draw(playthrough *run)
{
    if (run->frame_count++ % FRAMES_IN_FLIGHT == 0) {
        assert_ok(run->ctx, gso_context_finish(run->ctx));
    }
    assert_ok(run->ctx, view_draw(run->screen, &run->state, run->target));
    assert_ok(run->ctx, gso_frame_end(run->ctx));
}

/* Every tick moves the scene. A software renderer draws only some, and each change of state. */
static void play(playthrough *run)
{
    const int interval = gso_context_capabilities(run->ctx)->software ? 150 : 1;
    autopilot pilot = {0};
    game_input input;
    for (int tick = 0; autopilot_steer(&pilot, &run->state, &input); tick++) {
        const game before = run->state;
        game_tick(&run->state, input);
        assert_ok(run->ctx, view_update(run->screen, &run->state, TICK_SECONDS));
        if (tick % interval == 0 || before.phase != run->state.phase ||
            before.in_reach != run->state.in_reach) {
            draw(run);
        }
        const gso_stats now = gso_context_stats(run->ctx);
        if (now.allocations != run->loaded.allocations ||
            now.programs_compiled != run->loaded.programs_compiled) {
            fail_msg("tick %d made %d allocations and compiled %d programs", tick,
                     (int)(now.allocations - run->loaded.allocations),
                     (int)(now.programs_compiled - run->loaded.programs_compiled));
        }
    }
    assert_int_equal(run->state.phase, PHASE_WON);
}

/* The mean of a narrow view, in sRGB from 0 to 255. */
static gso_vec3 color_seen(const playthrough *run, gso_render_desc render, gso_vec3 eye,
                           gso_vec3 look_at)
{
    static uint8_t pixels[WIDTH * HEIGHT][4];
    render.camera =
        (gso_camera){eye, look_at, .fov = 0.3f, .near_plane = 0.15f, .far_plane = 2000.0f};
    assert_ok(run->ctx, gso_scene_render(run->ctx, run->screen->set.scene, &render));
    assert_ok(run->ctx, gso_target_read(run->ctx, run->target, pixels, sizeof pixels));
    gso_vec3 mean = {0};
    for (int index = 0; index < WIDTH * HEIGHT; index++) {
        const gso_vec3 pixel = {pixels[index][0], pixels[index][1], pixels[index][2]};
        mean = gso_vec3_add_scaled(mean, pixel, 1.0f / (WIDTH * HEIGHT));
    }
    return mean;
}

static void look_around(const playthrough *run)
{
    const gso_render_desc render = view_describe_render(run->screen, &run->state, run->target);
    const gso_vec3 meadow = on_ground((gso_vec2){-5.0f, 15.0f});
    const gso_vec3 grass =
        color_seen(run, render, gso_vec3_add(meadow, (gso_vec3){0, 3, 2}), meadow);
    assert_true(grass.y > grass.x && grass.y > 1.5f * grass.z);
    const gso_vec3 sea = color_seen(run, render, (gso_vec3){-70, 9, 14}, (gso_vec3){-70, 0, 8});
    assert_true(sea.z > 1.5f * sea.x && sea.z > 40.0f);
    const gso_vec3 torchlight =
        color_seen(run, render, at_height(cave_place, 3.0f), cave_wall(cave_place, 2.3f, 2.5f));
    assert_true(torchlight.x > 1.3f * torchlight.z && torchlight.x > 40.0f);
}

static void a_whole_game_allocates_nothing_and_compiles_nothing(void **state)
{
    static layout scenery;
    layout_create(&scenery);
    playthrough run = {test_recreate_context(state, (gso_context_desc){.files = embedded_files()})};
    run.target = gso_target_create(run.ctx, &(gso_target_desc){WIDTH, HEIGHT});
    run.screen = view_create(run.ctx, &scenery, QUALITY_AUTOMATIC);
    run.state = game_start(&scenery);
    assert_non_null(run.screen);
    assert_string_equal(run.screen->set.quality->name,
                        gso_context_capabilities(run.ctx)->software ? "low" : "high");
    load(&run);
    play(&run);

    game_tick(&run.state, (game_input){.pressed = BUTTON_CONFIRM, .pointed = 2}); /* Play again */
    assert_ok(run.ctx, view_update(run.screen, &run.state, TICK_SECONDS));
    draw(&run);
    assert_int_equal(gso_context_stats(run.ctx).allocations, run.loaded.allocations);
    assert_ok(run.ctx, gso_last_error(run.ctx)->code);
    look_around(&run);
    view_destroy(run.screen);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_whole_game_allocates_nothing_and_compiles_nothing)};
    return RUN_GPU_TESTS(tests);
}
