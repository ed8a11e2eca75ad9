/* Wick's controls, with real input from xdotool and a stand-in for GLFW's gamepads. */
#include "../platform/window_fixture.h"

#include "controls.h"

static GLFWgamepadstate second_pad;

int glfwGetGamepadState(int jid, GLFWgamepadstate *state)
{
    *state = jid == 1 ? second_pad : (GLFWgamepadstate){0};
    return jid < 2;
}

static game_input next_input(controls *player, gso_window *window, phase now)
{
    assert_true(gso_window_next_frame(window));
    controls_read(player, window, &(game){.phase = now});
    return controls_take(player);
}

static void any_gamepad_plays(void **state)
{
    controls player = {0};
    second_pad.axes[GLFW_GAMEPAD_AXIS_LEFT_X] = 0.1f;
    assert_int_equal(next_input(&player, *state, PHASE_TITLE).right, 0);

    second_pad.axes[GLFW_GAMEPAD_AXIS_LEFT_X] = 0.6f;
    second_pad.axes[GLFW_GAMEPAD_AXIS_LEFT_Y] = -0.8f;
    second_pad.buttons[GLFW_GAMEPAD_BUTTON_X] = GLFW_PRESS;
    const game_input input = next_input(&player, *state, PHASE_TITLE);
    assert_true(input.right == 60 && input.forward == 80);
    assert_int_equal(input.pressed, BUTTON_USE | BUTTON_UP);
    assert_int_equal(next_input(&player, *state, PHASE_TITLE).pressed, 0);
    second_pad = (GLFWgamepadstate){0};
}

static void the_mouse_chooses_in_a_menu_and_looks_in_play(void **state)
{
    gso_window *window = *state;
    controls player = {0};
    gso_window_set_size(window, 960, 540);
    await(window, gso_window_get_frame(window)->width == 960);
    xdotool(window,
            "search --sync --name gesso-test windowfocus --sync mousemove --window %1 100 325");
    xdotool(window, "click 1 mousemove_relative 0 46");
    game_input input = next_input(&player, window, PHASE_TITLE);
    assert_true(input.pointed == 2 && input.pressed == BUTTON_CONFIRM && input.look_down == 0);

    next_input(&player, window, PHASE_PLAYING);
    xdotool(window, "mousemove_relative 1 0");
    next_input(&player, window, PHASE_PLAYING);
    assert_true(gso_window_has_captured_mouse(window));
    xdotool(window, "mousemove_relative 100 50 keydown shift keydown w");
    input = next_input(&player, window, PHASE_PLAYING);
    xdotool(window, "keyup w keyup shift");
    assert_true(input.look_right == 280 && input.look_down == 140);
    assert_int_equal(input.forward, lroundf(FULL_PUSH * WALK_SPEED / RUN_SPEED));

    next_input(&player, window, PHASE_PAUSED);
    assert_true(gso_window_next_frame(window));
    assert_false(gso_window_has_captured_mouse(window));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(any_gamepad_plays),
        WINDOW_TEST(the_mouse_chooses_in_a_menu_and_looks_in_play),
    };
    return RUN_GPU_TESTS(tests);
}
