/* What GLFW does on a desktop, and has to be asked of the browser on the web, where Emscripten's
 * GLFW lacks it. */
#ifndef GESSO_PLATFORM_WINDOW_SYSTEM_H
#define GESSO_PLATFORM_WINDOW_SYSTEM_H

#include "window/state.h"

#define GSO_SYSTEM_GAMEPAD_DEVICES 16

void gso_system_listen(void);

int gso_system_layout_key(int key);

/* Returns false if that device is not a gamepad with a known layout. */
bool gso_system_read_gamepad(int device, gso_gamepad_reading *reading);

bool gso_system_is_fullscreen(const gso_window *window);
bool gso_system_set_fullscreen(gso_window *window, bool fullscreen);

/* NULL if it holds no text. */
const char *gso_system_get_clipboard(void);
void gso_system_set_clipboard(const char *text);

bool gso_system_has_captured_mouse(const gso_window *window);

/* Applies `captures_mouse`, and hides the cursor if that is its shape. */
void gso_system_apply_cursor_mode(gso_window *window);
void gso_system_show_cursor(gso_window *window, gso_cursor cursor);

/* The image is RGBA8, in sRGB with straight alpha. */
bool gso_system_show_cursor_image(gso_window *window, const gso_image *image, int x, int y);
void gso_system_free_cursors(gso_window *window);

#endif
