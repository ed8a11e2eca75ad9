/* The game in demos/game: its rules, its recordings, and a replay against a golden picture. */
#include "fonts.h"

#include "recording.h"
#include "view.h"

#include <string.h>

static void press(game *state, unsigned buttons)
{
    game_tick(state, (game_input){.pressed = buttons});
}

/* Meets the ball off centre, at a point that wanders, so that it reaches every brick. */
static game_input follow_ball(const game *state, int tick)
{
    const float aim = state->ball.x + 0.2f * (float)(tick / 97 % 11 - 5);
    const float steer = 400.0f * (aim - state->paddle);
    const int sign = steer < 0.0f ? -1 : 1;
    return (game_input){steer * (float)sign > FULL_STEER ? sign * FULL_STEER : (int)steer,
                        BUTTON_CONFIRM};
}

static void the_game_can_be_won_lost_paused_and_left(void **state)
{
    (void)state;
    game played = game_start();
    for (int tick = 0; tick < 3600 * TICKS_PER_SECOND && played.phase != PHASE_WON; tick++) {
        game_tick(&played, follow_ball(&played, tick));
    }
    assert_int_equal(played.phase, PHASE_WON);
    assert_int_equal(played.level, LEVEL_COUNT - 1);

    press(&played, BUTTON_CONFIRM);
    press(&played, BUTTON_CONFIRM);
    press(&played, BUTTON_CONFIRM);
    press(&played, BUTTON_BACK);
    const gso_vec2 ball = played.ball;
    press(&played, 0);
    assert_int_equal(played.phase, PHASE_PAUSED);
    assert_memory_equal(&played.ball, &ball, sizeof ball);
    for (int tick = 0; tick < 600 * TICKS_PER_SECOND && played.phase != PHASE_LOST; tick++) {
        game_tick(&played, (game_input){-FULL_STEER, BUTTON_CONFIRM});
    }
    assert_int_equal(played.lives, 0);

    press(&played, BUTTON_CONFIRM);
    press(&played, BUTTON_DOWN);
    press(&played, BUTTON_DOWN | BUTTON_CONFIRM);
    assert_int_equal(played.phase, PHASE_QUIT);
}

static void recordings_survive_saving_and_editing(void **state)
{
    (void)state;
    static const char edited[] = "\xef\xbb\xbf# a note\r\n\r\n 2\t-35 0 \r\n1 0 3";
    static const game_input expected[] = {{-35, 0}, {-35, 0}, {0, 3}};
    const test_path path = test_write_file("input.txt", edited, strlen(edited));
    for (int round = 0; round < 2; round++) {
        recording tape = {0};
        assert_true(recording_load(&tape, path.text));
        assert_int_equal(tape.count, GSO_COUNT(expected));
        assert_memory_equal(tape.inputs, expected, sizeof expected);
        assert_true(recording_save(&tape, path.text));
        recording_free(&tape);
    }
    recording tape = {0};
    assert_false(recording_load(&tape, test_write_file("wild.txt", "1 101 0", 7).text));
}

static void a_replay_matches_its_golden_and_levels_leave_nothing(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_font font = dejavu(ctx);
    const sheet page = sheet_create(ctx, 384, 216);
    game played = game_start();
    recording tape = {0};
    view screen;
    assert_true(view_create(ctx, font, &screen));
    assert_true(stage_update(ctx, &screen.set, &played));
    const gso_scene first_scene = screen.set.scene;
    const size_t mesh_count = gso_usage_total(ctx, "mesh", NULL).count;

    assert_true(recording_load(&tape, GAME_FOLDER "/play.txt"));
    for (size_t tick = 0; tick < tape.count; tick++) {
        game_tick(&played, tape.inputs[tick]);
        assert_true(view_tick(&screen, &played));
    }
    recording_free(&tape);
    assert_true(view_draw(&screen, &played, page.target));
    assert_true(played.score > 0);
    assert_false(gso_object_is_alive(ctx, first_scene.id));
    assert_int_equal(gso_usage_total(ctx, "mesh", NULL).count, mesh_count);

    const gso_golden_desc golden = {
        "play", GAME_FOLDER, {.channel = 6.0f, .antialiasing = true, .share = 0.005f}};
    assert_ok(ctx, gso_golden_check_target(ctx, page.target, &golden));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_game_can_be_won_lost_paused_and_left),
        cmocka_unit_test(recordings_survive_saving_and_editing),
        GPU_TEST(a_replay_matches_its_golden_and_levels_leave_nothing),
    };
    return RUN_GPU_TESTS(tests);
}
