/* Gamepads and cursors. Xvfb has no gamepad and shows no cursor, so this program stands in for
 * GLFW's side of both. */
#include "window_fixture.h"

#include <string.h>

static struct {
    const char *name; /* NULL while it is unplugged */
    GLFWgamepadstate state;
} devices[GLFW_JOYSTICK_LAST + 1];

int glfwGetGamepadState(int jid, GLFWgamepadstate *state)
{
    *state = devices[jid].state;
    return devices[jid].name != NULL;
}

const char *glfwGetGamepadName(int jid)
{
    return devices[jid].name;
}

struct GLFWcursor {
    int shape;
    int x, y;
    uint8_t first_pixel[4];
};

static GLFWcursor cursors[16];
static int created_cursors;
static int destroyed_cursors;
static const GLFWcursor *shown;

GLFWcursor *glfwCreateStandardCursor(int shape)
{
    cursors[created_cursors] = (GLFWcursor){shape};
    return &cursors[created_cursors++];
}

GLFWcursor *glfwCreateCursor(const GLFWimage *image, int xhot, int yhot)
{
    cursors[created_cursors] = (GLFWcursor){.x = xhot, .y = yhot};
    memcpy(cursors[created_cursors].first_pixel, image->pixels, 4);
    return &cursors[created_cursors++];
}

void glfwDestroyCursor(GLFWcursor *cursor)
{
    destroyed_cursors += cursor != NULL;
}

void glfwSetCursor(GLFWwindow *window, GLFWcursor *cursor)
{
    (void)window;
    shown = cursor;
}

static void assert_event(const gso_window *window, int index, gso_window_event_type type,
                         int gamepad, int key)
{
    const gso_window_event *event = gso_window_get_event(window, index);
    assert_non_null(event);
    assert_int_equal(event->type, type);
    assert_int_equal(event->gamepad, gamepad);
    assert_int_equal(event->key, key);
}

static void plug_in_two(gso_window *window)
{
    memset(devices, 0, sizeof devices);
    assert_true(gso_window_next_frame(window));
    devices[3].name = "red";
    devices[9].name = "blue";
    devices[9].state.buttons[GLFW_GAMEPAD_BUTTON_DPAD_LEFT] = GLFW_PRESS;
    devices[3].state.axes[GLFW_GAMEPAD_AXIS_RIGHT_Y] = -0.25f;
    devices[9].state.axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER] = 0.5f;
    assert_true(gso_window_next_frame(window));
}

static void each_gamepad_has_its_own_state(void **state)
{
    gso_window *window = *state;
    plug_in_two(window);
    assert_event(window, 0, GSO_EVENT_GAMEPAD_CONNECTED, 0, 0);
    assert_event(window, 1, GSO_EVENT_GAMEPAD_CONNECTED, 1, 0);
    assert_event(window, 2, GSO_EVENT_KEY_DOWN, 1, GSO_GAMEPAD_LEFT);
    assert_string_equal(gso_gamepad_name(window, 1), "blue");
    assert_true(gso_gamepad_pressed(window, 1, GSO_GAMEPAD_LEFT));
    assert_false(gso_gamepad_down(window, 0, GSO_GAMEPAD_LEFT));
    assert_near(gso_gamepad_get_axis(window, 0, GSO_AXIS_RIGHT_Y), -0.25, 0.0);
    assert_near(gso_gamepad_get_axis(window, 1, GSO_AXIS_LEFT_TRIGGER), 0.75, 0.0);
    assert_near(gso_window_gamepad_axis(window, GSO_AXIS_RIGHT_Y), -0.25, 0.0);
    assert_false(gso_window_key_down(window, GSO_GAMEPAD_LEFT));

    assert_true(gso_window_next_frame(window));
    assert_true(gso_gamepad_down(window, 1, GSO_GAMEPAD_LEFT));
    assert_false(gso_gamepad_pressed(window, 1, GSO_GAMEPAD_LEFT));
    assert_false(gso_gamepad_down(window, 1, GSO_KEY_SPACE));
    assert_false(gso_gamepad_is_connected(window, -1));
    assert_string_equal(gso_gamepad_name(window, GSO_MAX_GAMEPADS), "");
}

static void a_gamepad_keeps_its_number_as_others_come_and_go(void **state)
{
    gso_window *window = *state;
    plug_in_two(window);
    devices[3].name = NULL;
    assert_true(gso_window_next_frame(window));
    assert_event(window, 0, GSO_EVENT_GAMEPAD_DISCONNECTED, 0, 0);
    assert_near(gso_gamepad_get_axis(window, 0, GSO_AXIS_RIGHT_Y), 0.0, 0.0);
    assert_true(gso_gamepad_is_connected(window, 1));
    assert_true(gso_window_key_pressed(window, GSO_GAMEPAD_LEFT));

    devices[12].name = "green";
    devices[9].name = NULL;
    assert_true(gso_window_next_frame(window));
    assert_event(window, 0, GSO_EVENT_KEY_UP, 1, GSO_GAMEPAD_LEFT);
    assert_true(gso_gamepad_released(window, 1, GSO_GAMEPAD_LEFT));
    assert_string_equal(gso_gamepad_name(window, 0), "green");
}

static int cursor_mode(const gso_window *window)
{
    return glfwGetInputMode(gso_window_glfw(window), GLFW_CURSOR);
}

static void standard_cursors_are_made_once(void **state)
{
    gso_window *window = *state;
    gso_context *ctx = gso_window_context(window);
    const int before = created_cursors;
    for (int round = 0; round < 3; round++) {
        assert_ok(ctx, gso_window_set_cursor(window, GSO_CURSOR_HAND));
        assert_int_equal(shown->shape, GLFW_HAND_CURSOR);
        assert_ok(ctx, gso_window_set_cursor(window, GSO_CURSOR_TEXT));
        assert_int_equal(shown->shape, GLFW_IBEAM_CURSOR);
    }
    assert_int_equal(created_cursors - before, 2);
    assert_refused(ctx, gso_window_set_cursor(window, (gso_cursor)7), GSO_ERROR_INVALID_ARGUMENT,
                   "7 is not");

    gso_window_capture_mouse(window, true);
    assert_ok(ctx, gso_window_set_cursor(window, GSO_CURSOR_HIDDEN));
    assert_true(gso_window_next_frame(window));
    assert_true(gso_window_has_captured_mouse(window));
    gso_window_capture_mouse(window, false);
    assert_int_equal(cursor_mode(window), GLFW_CURSOR_HIDDEN);
    assert_ok(ctx, gso_window_set_cursor(window, GSO_CURSOR_ARROW));
    assert_int_equal(cursor_mode(window), GLFW_CURSOR_NORMAL);
}

static void an_image_becomes_straight_srgb(void **state)
{
    gso_window *window = *state;
    gso_context *ctx = gso_window_context(window);
    float pixels[2][4] = {{0.5f, 0.25f, 0.0f, 0.5f}};
    gso_image image = {
        2, 1, GSO_FORMAT_RGBA32F, GSO_COLOR_SPACE_LINEAR, GSO_ALPHA_PREMULTIPLIED, pixels};
    assert_ok(ctx, gso_window_set_cursor_image(window, &image, 0, 0));
    assert_ok(ctx, gso_window_set_cursor_image(window, &image, 1, 0));
    assert_pixel(shown->first_pixel, 255, 188, 0, 128, 1);
    assert_refused(ctx, gso_window_set_cursor_image(window, &image, 2, 0),
                   GSO_ERROR_INVALID_ARGUMENT, "(2, 0)");
    image.width = GSO_MAX_CURSOR_SIZE + 1;
    assert_refused(ctx, gso_window_set_cursor_image(window, &image, 0, 0), GSO_ERROR_LIMIT, "129");
    assert_int_equal(shown->x, 1);
    assert_ok(ctx, gso_window_set_cursor(window, GSO_CURSOR_ARROW));
    assert_null(shown);

    gso_window_destroy(window);
    *state = NULL;
    assert_int_equal(destroyed_cursors, created_cursors);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(each_gamepad_has_its_own_state),
        WINDOW_TEST(a_gamepad_keeps_its_number_as_others_come_and_go),
        WINDOW_TEST(standard_cursors_are_made_once),
        WINDOW_TEST(an_image_becomes_straight_srgb),
    };
    return RUN_GPU_TESTS(tests);
}
