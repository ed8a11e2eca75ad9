/* Events in order, fullscreen and the clipboard, under Xvfb with real input from xdotool. */
#include "window_fixture.h"

#include <string.h>

/* Everything that it sends arrives in one frame. */
static const gso_window_frame *send(gso_window *window, const char *commands)
{
    xdotool(window, "search --sync --name gesso-test windowfocus --sync mousemove --window %1 1 1");
    assert_true(gso_window_next_frame(window));
    xdotool(window, commands);
    assert_true(gso_window_next_frame(window));
    return gso_window_get_frame(window);
}

/* Applies a frame to ASCII text, as an editor would. Returns how many keys were repeats. */
static int edit(const gso_window *window, char *text)
{
    int repeats = 0;
    for (int index = 0; index < gso_window_event_count(window); index++) {
        const gso_window_event *event = gso_window_get_event(window, index);
        const size_t length = strlen(text);
        if (event->type == GSO_EVENT_TEXT) {
            memcpy(text + length, event->text, strlen(event->text) + 1);
        } else if (event->type == GSO_EVENT_KEY_DOWN && event->key == GSO_KEY_BACKSPACE && length) {
            text[length - 1] = '\0';
            repeats += event->repeat;
        }
    }
    return repeats;
}

static const gso_window_event *find(const gso_window *window, gso_window_event_type type, int key)
{
    int index = 0;
    while (index < gso_window_event_count(window) &&
           (gso_window_get_event(window, index)->type != type ||
            gso_window_get_event(window, index)->key != key)) {
        index++;
    }
    assert_true(index < gso_window_event_count(window));
    return gso_window_get_event(window, index);
}

static void keys_and_text_keep_their_order_within_a_frame(void **state)
{
    const gso_window_frame *frame = send(*state, "key --delay 0 a b BackSpace c");
    char text[16] = "";
    assert_int_equal(edit(*state, text), 0);
    assert_string_equal(text, "ac");
    assert_string_equal(frame->text, "abc");
    assert_true(find(*state, GSO_EVENT_KEY_DOWN, 'A') < find(*state, GSO_EVENT_KEY_UP, 'A'));
    assert_true(gso_window_next_frame(*state));
    assert_int_equal(gso_window_event_count(*state), 0);
    assert_null(gso_window_get_event(*state, 0));
}

static void a_held_backspace_repeats(void **state)
{
    gso_window *window = *state;
    char text[16] = "hello";
    send(window, "keydown BackSpace");
    assert_true(gso_window_key_pressed(window, GSO_KEY_BACKSPACE));
    int repeats = edit(*state, text);
    for (int waits = 0; text[0] && waits < 3000; waits++) {
        gso_window_wait(window, 0.01);
        assert_true(gso_window_next_frame(window));
        assert_false(gso_window_key_pressed(window, GSO_KEY_BACKSPACE));
        repeats += edit(*state, text);
    }
    xdotool(window, "keyup BackSpace");
    assert_string_equal(text, "");
    assert_int_equal(repeats, 4);
    await(window, gso_window_key_released(window, GSO_KEY_BACKSPACE));
}

/* Clicks, as GLFW drops a key that comes twice within one of the server's milliseconds. */
static void no_event_of_a_busy_frame_is_lost(void **state)
{
    const gso_window *window = *state;
    send(*state, "click --repeat 300 --delay 0 1");
    assert_int_equal(gso_window_event_count(window), 600);
    for (int index = 0; index < gso_window_event_count(window); index++) {
        assert_int_equal(gso_window_get_event(window, index)->type,
                         index % 2 ? GSO_EVENT_KEY_UP : GSO_EVENT_KEY_DOWN);
    }
}

static void a_shortcut_has_its_modifiers_and_types_nothing(void **state)
{
    const gso_window_frame *frame = send(*state, "key --delay 0 ctrl+shift+z");
    const gso_window_event *event = find(*state, GSO_EVENT_KEY_DOWN, 'Z');
    assert_int_equal(event->modifiers, GSO_MODIFIER_CONTROL | GSO_MODIFIER_SHIFT);
    assert_int_equal(event->layout_key, 'Z');
    assert_string_equal(frame->text, "");
}

static void a_click_is_where_the_pointer_then_was(void **state)
{
    const gso_window *window = *state;
    send(*state,
         "mousemove_relative 4 8 mousemove_relative 5 11 click 1 mousemove_relative 20 20 click 5");
    const gso_window_event *click = find(*state, GSO_EVENT_KEY_DOWN, GSO_MOUSE_LEFT);
    assert_ptr_equal(click, gso_window_get_event(window, 1));
    assert_true(click->mouse.x == 10.0f && click->mouse.y == 20.0f);
    const gso_vec2 moved = gso_window_get_event(window, 0)->delta;
    assert_true(moved.x == 9.0f && moved.y == 19.0f);
    const gso_window_event *scroll = find(*state, GSO_EVENT_SCROLL, 0);
    assert_true(scroll->mouse.x == 30.0f && scroll->delta.y == -1.0f);
}

static void fullscreen_fills_the_screen_and_returns(void **state)
{
    gso_window *window = *state;
    gso_context *ctx = gso_window_context(window);
    const gso_window_frame *frame = gso_window_get_frame(window);
    const GLFWvidmode screen = *glfwGetVideoMode(glfwGetPrimaryMonitor());
    glfwSetWindowPos(gso_window_glfw(window), 70, 50);
    assert_false(gso_window_is_fullscreen(window));
    assert_ok(ctx, gso_window_set_fullscreen(window, true));
    assert_ok(ctx, gso_window_set_fullscreen(window, true));
    await(window, gso_window_is_fullscreen(window) && frame->pixel_width == screen.width);
    gso_target_info target;
    assert_ok(ctx, gso_target_get_info(ctx, gso_window_target(window), &target));
    assert_int_equal(target.height, screen.height);

    assert_ok(ctx, gso_window_set_fullscreen(window, false));
    await(window, !gso_window_is_fullscreen(window) && frame->width == 64 && frame->height == 48);
    int x = 0;
    int y = 0;
    glfwGetWindowPos(gso_window_glfw(window), &x, &y);
    assert_true(x == 70 && y == 50);
}

static void a_window_that_began_fullscreen_can_leave(void **state)
{
    (void)state;
    gso_window *window = gso_window_create(&(gso_window_desc){.fullscreen = true}, NULL);
    assert_true(gso_window_next_frame(window));
    const gso_window_frame *frame = gso_window_get_frame(window);
    const int screen_width = frame->pixel_width;
    assert_true(gso_window_is_fullscreen(window));
    assert_int_equal(gso_window_set_fullscreen(window, false), GSO_OK);
    await(window, !gso_window_is_fullscreen(window) && frame->pixel_width == screen_width * 2 / 3);
    gso_window_destroy(window);
}

static void the_clipboard_holds_text(void **state)
{
    const char text[] = "na\xc3\xafve \xe2\x86\x92\n\xf0\x9f\x8f\xae";
    assert_string_equal(gso_window_get_clipboard(*state), "");
    gso_window_set_clipboard(*state, text);
    assert_string_equal(glfwGetClipboardString(NULL), text);
    gso_window_set_clipboard(*state, gso_window_get_clipboard(*state));
    assert_string_equal(gso_window_get_clipboard(*state), text);
    gso_window_set_clipboard(*state, NULL);
    assert_string_equal(gso_window_get_clipboard(*state), "");
    assert_string_equal(gso_window_get_clipboard(NULL), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(keys_and_text_keep_their_order_within_a_frame),
        WINDOW_TEST(a_held_backspace_repeats),
        WINDOW_TEST(no_event_of_a_busy_frame_is_lost),
        WINDOW_TEST(a_shortcut_has_its_modifiers_and_types_nothing),
        WINDOW_TEST(a_click_is_where_the_pointer_then_was),
        WINDOW_TEST(fullscreen_fills_the_screen_and_returns),
        cmocka_unit_test(a_window_that_began_fullscreen_can_leave),
        WINDOW_TEST(the_clipboard_holds_text),
    };
    return RUN_GPU_TESTS(tests);
}
