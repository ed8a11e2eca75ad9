/* The window's input in a browser, which has its own code. The page sends itself the events, and
 * stands in for the gamepads and for fullscreen, which needs a person's click. */
#include <gesso/capabilities.h>
#include <gesso/window.h>

#include <emscripten.h>
#include <stdio.h>
#include <string.h>

/* clang-format off */
EM_JS(void, type_and_paste, (void), {
    const key = (type, keyCode) => dispatchEvent(new KeyboardEvent(type, {keyCode}));
    const type = (charCode) => dispatchEvent(new KeyboardEvent('keypress', {charCode}));
    type(0xE9);
    key('keydown', 8);
    key('keydown', 8);
    key('keyup', 8);
    type(99);
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', 'pasted ' + String.fromCodePoint(0x2192));
    document.dispatchEvent(new ClipboardEvent('paste', {clipboardData}));
})

EM_JS(void, plug_in_gamepads, (void), {
    const pad = (id, mapping, held) => ({id, mapping, connected: true, axes: [0, 0, 0, -0.5],
        buttons: [...Array(17).keys()].map((n) => ({pressed: n === held, value: n === held ? 1 : 0}))});
    navigator.getGamepads = () => [null, pad('wheel', "", 0), pad('red', 'standard', 14), pad('blue', 'standard', 7)];
})

EM_JS(void, grant_fullscreen, (void), {
    const show = async (element) => {
        Object.defineProperty(document, 'fullscreenElement', {value: element, configurable: true});
        document.dispatchEvent(new Event('fullscreenchange'));
    };
    Module['canvas'].requestFullscreen = () => show(Module['canvas']);
    document.exitFullscreen = () => show(null);
})

EM_JS(int, screen_width, (void), {
    return screen.width;
})

EM_JS(bool, cursor_has, (const char *text), {
    return getComputedStyle(Module['canvas']).cursor.includes(UTF8ToString(text));
})
/* clang-format on */

static bool passed = true;

static void report(bool holds, const char *condition)
{
    if (!holds) {
        printf("failed: %s\n", condition);
    }
    passed = passed && holds;
}

#define check(condition) report(condition, #condition)

static void check_keys_and_clipboard(gso_window *window)
{
    type_and_paste();
    gso_window_next_frame(window);
    gso_window_event events[5] = {0};
    for (int index = 0; index < GSO_COUNT(events) && gso_window_get_event(window, index); index++) {
        events[index] = *gso_window_get_event(window, index);
    }
    check(gso_window_event_count(window) == 5 && strcmp(events[0].text, "\xc3\xa9") == 0 &&
          events[1].key == GSO_KEY_BACKSPACE && !events[1].repeat && events[2].repeat &&
          events[3].type == GSO_EVENT_KEY_UP && events[4].code_point == 'c');
    check(strcmp(gso_window_get_clipboard(window), "pasted \xe2\x86\x92") == 0);
    gso_window_set_clipboard(window, "copied");
    check(strcmp(gso_window_get_clipboard(window), "copied") == 0);
}

static void check_gamepads(gso_window *window)
{
    plug_in_gamepads();
    gso_window_next_frame(window);
    check(strcmp(gso_gamepad_name(window, 1), "blue") == 0 && !gso_gamepad_is_connected(window, 2));
    check(gso_gamepad_pressed(window, 0, GSO_GAMEPAD_LEFT) &&
          gso_window_key_down(window, GSO_GAMEPAD_LEFT));
    check(gso_gamepad_get_axis(window, 0, GSO_AXIS_RIGHT_Y) == -0.5f);
    check(gso_gamepad_get_axis(window, 1, GSO_AXIS_RIGHT_TRIGGER) == 1.0f);
}

static void check_cursors(gso_window *window)
{
    uint8_t pixels[4 * 4 * 4] = {255, 0, 0, 255};
    check(gso_window_set_cursor(window, GSO_CURSOR_HAND) == GSO_OK && cursor_has("pointer"));
    check(gso_window_set_cursor_image(window, &(gso_image){4, 4, .pixels = pixels}, 1, 3) ==
          GSO_OK);
    check(cursor_has("data:image/png") && cursor_has(") 1 3"));
    check(gso_window_set_cursor(window, GSO_CURSOR_HIDDEN) == GSO_OK && cursor_has("none"));
}

static void check_fullscreen(gso_window *window, const gso_window_frame *frame)
{
    check(gso_window_set_fullscreen(window, true) == GSO_OK && gso_window_next_frame(window));
    check(!gso_window_is_fullscreen(window) && frame->width == 64);
    grant_fullscreen();
    check(gso_window_set_fullscreen(window, true) == GSO_OK && gso_window_next_frame(window));
    check(gso_window_is_fullscreen(window) && frame->resized && frame->width == screen_width());
    check(gso_window_set_fullscreen(window, false) == GSO_OK && gso_window_next_frame(window));
    check(!gso_window_is_fullscreen(window) && frame->width == 64 && frame->height == 48);
}

int main(void)
{
    gso_window *window = gso_window_create(&(gso_window_desc){"Test", 64, 48}, NULL);
    const gso_window_frame *frame = gso_window_get_frame(window);
    check(gso_window_next_frame(window));
    check(gso_context_capabilities(gso_window_context(window))->software); /* SwiftShader */
    check_keys_and_clipboard(window);
    check_gamepads(window);
    check_cursors(window);
    check_fullscreen(window, frame);
    printf("RESULT %s\nFINISHED\n", passed ? "passed" : "failed");
    return !passed;
}
