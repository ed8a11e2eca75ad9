#include "window/system.h"

#include <emscripten.h>
#include <stdlib.h>

/* clang-format off */
EM_JS(void, gso_browser_listen, (void), {
    const canvas = Module['canvas'];
    if (canvas.gessoClipboard !== undefined) {
        return;
    }
    canvas.gessoClipboard = "";
    document.addEventListener('paste', (event) => {
        canvas.gessoClipboard = event.clipboardData.getData('text/plain');
    });
    let windowed = null;
    const resize = (size) => {
        [canvas.width, canvas.height] = size;
        if (GLFW.active) {
            [GLFW.active.width, GLFW.active.height] = size;
        }
    };
    document.addEventListener('fullscreenchange', () => {
        if (document.fullscreenElement === canvas) {
            windowed = windowed || [canvas.width, canvas.height];
            resize([screen.width, screen.height]);
        } else if (windowed) {
            resize(windowed);
            windowed = null;
        }
    });
})

/* The numbers are those of the W3C's standard gamepad, in the order of gso_key. Returns the buttons
 * as bits, or -1. */
EM_JS(int, gso_browser_read_gamepad, (int device, float *axes, char *name, int name_size), {
    const pad = navigator.getGamepads ? navigator.getGamepads()[device] : null;
    if (!pad || !pad.connected || pad.mapping !== 'standard') {
        return -1;
    }
    const button = (number) => pad.buttons[number] || {pressed: false, value: 0};
    const sticks = [0, 1, 2, 3].map((number) => pad.axes[number] || 0);
    HEAPF32.set([...sticks, button(6).value, button(7).value], axes >> 2);
    stringToUTF8(pad.id, name, name_size);
    return [0, 1, 2, 3, 4, 5, 8, 9, 16, 10, 11, 12, 15, 13, 14].reduce(
        (bits, number, place) => bits | button(number).pressed << place, 0);
})

EM_JS(bool, gso_browser_is_fullscreen, (void), {
    return document.fullscreenElement === Module['canvas'];
})

/* A refusal comes later, and shows as a window that stays as it was. */
EM_JS(bool, gso_browser_set_fullscreen, (bool fullscreen), {
    if (!document.fullscreenEnabled) {
        return false;
    }
    (fullscreen ? Module['canvas'].requestFullscreen() : document.exitFullscreen()).catch(() => {});
    return true;
})

/* Returns the size that the text needs. */
EM_JS(int, gso_browser_copy_clipboard, (char *text, int size), {
    stringToUTF8(Module['canvas'].gessoClipboard, text, size);
    return lengthBytesUTF8(Module['canvas'].gessoClipboard) + 1;
})

EM_JS(void, gso_browser_set_clipboard, (const char *text), {
    Module['canvas'].gessoClipboard = UTF8ToString(text);
    if (navigator.clipboard) {
        navigator.clipboard.writeText(UTF8ToString(text)).catch(() => {});
    }
})

EM_JS(bool, gso_browser_has_pointer_lock, (void), {
    return document.pointerLockElement === Module['canvas'];
})

/* A browser may refuse until the next click. GLFW's own request leaves that refusal unhandled. */
EM_JS(void, gso_browser_lock_pointer, (bool locked), {
    const canvas = Module['canvas'];
    canvas.gessoLock = canvas.gessoLock || (() => {
        if (document.pointerLockElement !== canvas && canvas.requestPointerLock) {
            Promise.resolve(canvas.requestPointerLock()).catch(() => {});
        }
    });
    if (locked) {
        canvas.addEventListener('click', canvas.gessoLock, true);
        canvas.gessoLock();
    } else {
        canvas.removeEventListener('click', canvas.gessoLock, true);
        if (document.pointerLockElement === canvas) {
            document.exitPointerLock();
        }
    }
})

EM_JS(void, gso_browser_show_cursor, (const char *name), {
    Module['canvas'].style.cursor = UTF8ToString(name);
})

EM_JS(void, gso_browser_show_cursor_image, (const void *pixels, int width, int height, int x, int y), {
    const picture = Object.assign(document.createElement('canvas'), {width, height});
    const bytes = new Uint8ClampedArray(HEAPU8.subarray(pixels, pixels + 4 * width * height));
    picture.getContext('2d').putImageData(new ImageData(bytes, width, height), 0, 0);
    Module['canvas'].style.cursor = 'url(' + picture.toDataURL() + ') ' + x + ' ' + y + ', auto';
})
/* clang-format on */

void gso_system_listen(void)
{
    gso_browser_listen();
}

/* Emscripten names a key by the user's layout already. */
int gso_system_layout_key(int key)
{
    return key;
}

bool gso_system_read_gamepad(int device, gso_gamepad_reading *reading)
{
    const int buttons =
        gso_browser_read_gamepad(device, reading->axes, reading->name, sizeof reading->name);
    reading->buttons = buttons < 0 ? 0 : (unsigned)buttons;
    return buttons >= 0;
}

bool gso_system_is_fullscreen(const gso_window *window)
{
    (void)window;
    return gso_browser_is_fullscreen();
}

bool gso_system_set_fullscreen(gso_window *window, bool fullscreen)
{
    (void)window;
    return gso_browser_set_fullscreen(fullscreen);
}

const char *gso_system_get_clipboard(void)
{
    static char *text; /* one for the page, as GLFW keeps one for a process */
    const int size = gso_browser_copy_clipboard(NULL, 0);
    free(text);
    text = malloc((size_t)size);
    if (text) {
        gso_browser_copy_clipboard(text, size);
    }
    return text;
}

void gso_system_set_clipboard(const char *text)
{
    gso_browser_set_clipboard(text);
}

bool gso_system_has_captured_mouse(const gso_window *window)
{
    (void)window;
    return gso_browser_has_pointer_lock();
}

void gso_system_apply_cursor_mode(gso_window *window)
{
    gso_browser_lock_pointer(window->captures_mouse);
}

void gso_system_show_cursor(gso_window *window, gso_cursor cursor)
{
    static const char *const names[GSO_CURSOR_COUNT] = {
        "default", "text", "crosshair", "pointer", "ew-resize", "ns-resize", "none"};
    (void)window;
    gso_browser_show_cursor(names[cursor]);
}

bool gso_system_show_cursor_image(gso_window *window, const gso_image *image, int x, int y)
{
    (void)window;
    gso_browser_show_cursor_image(image->pixels, image->width, image->height, x, y);
    return true;
}

void gso_system_free_cursors(gso_window *window)
{
    gso_system_show_cursor(window, GSO_CURSOR_ARROW);
}
