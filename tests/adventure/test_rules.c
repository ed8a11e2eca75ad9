/* Wick's rules, which need no context. */
#include "test.h"

#include "hud/menus.h"
#include "rules/autopilot.h"
#include "rules/crag.h"

static layout scenery;

static game playing_at(gso_vec2 place, float heading)
{
    layout_create(&scenery);
    game state = game_start(&scenery);
    game_tick(&state, (game_input){.pressed = BUTTON_CONFIRM});
    state.hero.position = at_height(place, floor_height(place));
    state.camera = camera_behind(&scenery, state.hero.position, heading);
    return state;
}

static void hold(game *state, game_input input, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        game_tick(state, input);
    }
}

/* The corners of the near plane are 0.21 from the eye in a view of 16:9. */
static void assert_clear_view(const game *state)
{
    const gso_vec3 eye = state->camera.eye;
    const gso_vec3 pivot =
        at_height(on_map(state->hero.position), state->camera.pivot_height + 1.1f);
    assert_true(eye.y > fmaxf(ground_height(on_map(eye)), 0.0f) + 0.21f);
    assert_true(crag_distance(eye) > 0.21f);
    for (int step = 0; step < 16; step++) {
        const gso_vec3 between = gso_vec3_lerp(pivot, eye, (float)step / 16.0f);
        assert_true(crag_distance(between) > 0.0f && between.y > ground_height(on_map(between)));
    }
}

static void the_autopilot_visits_everything_and_wins(void **unused)
{
    (void)unused;
    layout_create(&scenery);
    assert_true(scenery.count < MAX_PROPS);
    game state = game_start(&scenery);
    autopilot pilot = {0};
    game_input input;
    unsigned phases = 0;
    bool waded = false;
    bool leapt = false;
    float shelter = 0.0f;
    while (autopilot_steer(&pilot, &state, &input)) {
        game_tick(&state, input);
        assert_clear_view(&state);
        phases |= 1U << state.phase;
        waded = waded || state.hero.position.y < 0.0f;
        leapt = leapt || state.hero.airborne;
        shelter = fmaxf(shelter, cave_shelter(on_map(state.camera.eye)));
    }
    assert_int_equal(state.phase, PHASE_WON);
    assert_int_equal(state.taken_count, EMBER_COUNT);
    assert_int_equal(phases, (1U << PHASE_QUIT) - 1);
    assert_true(waded && leapt && shelter == 1.0f);
}

static void wild_play_keeps_the_hero_and_the_camera_out_of_the_rock_and_the_sea(void **unused)
{
    (void)unused;
    const gso_vec2 places[] = {cave_place, {22, -17.5f}, {18, -29},   {-27, -26},
                               {-19, 3},   islet_place,  start_place, {8, 6}};
    uint32_t seed = 1;
    for (int index = 0; index < GSO_COUNT(places); index++) {
        game state = playing_at(places[index], 0.0f);
        for (int turn = 0; turn < 60; turn++) {
            const gso_vec2 push = random_place(&seed, FULL_PUSH);
            const gso_vec2 look = random_place(&seed, 50.0f);
            for (int tick = 0; tick < 40; tick++) {
                const int pressed = turn % 3 == 0 ? BUTTON_JUMP : 0;
                game_tick(&state, (game_input){(int)push.x, (int)push.y, (int)look.x, (int)look.y,
                                               pressed});
                assert_clear_view(&state);
                assert_true(state.hero.position.y > -WADING_DEPTH);
                assert_true(state.hero.position.y >= floor_height(on_map(state.hero.position)));
                assert_true(crag_distance(raised(state.hero.position, 0.8f)) > 0.2f);
            }
        }
    }
}

/* Speed closes on its goal with a half-life of 0.09 s, which loses 0.09 / ln 2 seconds of travel.
 */
static void the_hero_runs_the_way_the_camera_faces(void **unused)
{
    (void)unused;
    const gso_vec2 from = {3.0f, 22.0f};
    game state = playing_at(from, 0.5f * GSO_PI);
    hold(&state, (game_input){.forward = FULL_PUSH}, TICKS_PER_SECOND);
    assert_near(state.hero.position.x - from.x, RUN_SPEED * (1.0 - 0.09 / log(2.0)), 0.05);
    assert_near(state.hero.position.z, from.y, 0.001);
    hold(&state, (game_input){.right = FULL_PUSH}, 10);
    assert_true(state.hero.position.z > from.y + 0.2f);
}

static void the_beacon_needs_every_ember(void **unused)
{
    (void)unused;
    game state = playing_at(on_map(beacon_door()), 0.0f);
    state.taken_count = EMBER_COUNT - 1;
    hold(&state, (game_input){.pressed = BUTTON_USE}, 3);
    assert_false(state.beacon_is_lit);
    state.taken_count = EMBER_COUNT;
    hold(&state, (game_input){.pressed = BUTTON_USE}, 3);
    assert_int_equal(state.phase, PHASE_ENDING);
}

static void a_menu_takes_the_mouse_at_any_size(void **unused)
{
    (void)unused;
    game state = playing_at(on_map(ember_position(0)), 0.0f);
    hold(&state, (game_input){.pressed = BUTTON_USE}, 3);
    assert_int_equal(state.taken_count, 1);
    assert_int_equal(menus_entry_at(&state, (gso_vec2){960, 540}, (gso_vec2){100, 325}), 0);

    game_tick(&state, (game_input){.pressed = BUTTON_BACK});
    const gso_vec3 paused_at = state.hero.position;
    hold(&state, (game_input){.forward = FULL_PUSH}, 10);
    assert_near(gso_vec3_distance(state.hero.position, paused_at), 0.0, 0.0);
    assert_int_equal(menus_entry_at(&state, (gso_vec2){960, 540}, (gso_vec2){100, 325}), 2);
    assert_int_equal(menus_entry_at(&state, (gso_vec2){1920, 1080}, (gso_vec2){200, 650}), 2);
    assert_int_equal(menus_entry_at(&state, (gso_vec2){960, 540}, (gso_vec2){300, 325}), 0);

    game_tick(&state, (game_input){.pressed = BUTTON_CONFIRM, .pointed = 2});
    assert_int_equal(state.phase, PHASE_PLAYING);
    assert_int_equal(state.taken_count, 0);
    game_tick(&state, (game_input){.pressed = BUTTON_BACK});
    game_tick(&state, (game_input){.pressed = BUTTON_UP | BUTTON_CONFIRM});
    assert_int_equal(state.phase, PHASE_QUIT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_autopilot_visits_everything_and_wins),
        cmocka_unit_test(wild_play_keeps_the_hero_and_the_camera_out_of_the_rock_and_the_sea),
        cmocka_unit_test(the_hero_runs_the_way_the_camera_faces),
        cmocka_unit_test(the_beacon_needs_every_ember),
        cmocka_unit_test(a_menu_takes_the_mouse_at_any_size),
    };
    return RUN_CPU_TESTS(tests);
}
