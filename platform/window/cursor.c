/* How the pointer looks, and whether the window holds it. */
#include "window/system.h"

#include <gesso/extension.h>

void gso_window_capture_mouse(gso_window *window, bool captured)
{
    if (window) {
        window->captures_mouse = captured;
        gso_system_apply_cursor_mode(window);
        window->knows_pointer = false;
    }
}

static void note_cursor(gso_window *window, gso_cursor cursor, bool is_image)
{
    const bool was_hidden = window->cursor == GSO_CURSOR_HIDDEN;
    window->cursor = cursor;
    window->has_cursor_image = is_image;
    if (was_hidden != (cursor == GSO_CURSOR_HIDDEN)) {
        gso_system_apply_cursor_mode(window);
    }
}

gso_result gso_window_set_cursor(gso_window *window, gso_cursor cursor)
{
    if (!window) {
        return GSO_ERROR_INVALID_ARGUMENT;
    }
    if ((unsigned)cursor >= GSO_CURSOR_COUNT) {
        return gso_context_fail(window->ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "window: %d is not a gso_cursor", (int)cursor);
    }
    if (cursor != window->cursor || window->has_cursor_image) {
        gso_system_show_cursor(window, cursor);
        note_cursor(window, cursor, false);
    }
    return GSO_OK;
}

static gso_result check_image(gso_context *ctx, const gso_image *image, int x, int y)
{
    if (!image) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT, "cursor: the image is NULL");
    }
    if (image->width > GSO_MAX_CURSOR_SIZE || image->height > GSO_MAX_CURSOR_SIZE) {
        return gso_context_fail(ctx, GSO_ERROR_LIMIT,
                                "cursor: the image is %d x %d, and a side may be at most %d",
                                image->width, image->height, GSO_MAX_CURSOR_SIZE);
    }
    if (x < 0 || y < 0 || x >= image->width || y >= image->height) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "cursor: (%d, %d) is not in its image of %d x %d", x, y,
                                image->width, image->height);
    }
    return GSO_OK;
}

gso_result gso_window_set_cursor_image(gso_window *window, const gso_image *image, int x, int y)
{
    const gso_result result =
        window ? check_image(window->ctx, image, x, y) : GSO_ERROR_INVALID_ARGUMENT;
    if (result != GSO_OK) {
        return result;
    }
    const gso_image_desc wanted = {.format = GSO_FORMAT_RGBA8,
                                   .color_space = GSO_COLOR_SPACE_SRGB,
                                   .alpha_mode = GSO_ALPHA_STRAIGHT,
                                   .allocator = window->allocator};
    gso_image converted;
    gso_error error;
    if (gso_image_convert(image, &wanted, &converted, &error) != GSO_OK) {
        return gso_context_fail(window->ctx, error.code, "cursor: %s", error.message);
    }
    const bool shown = gso_system_show_cursor_image(window, &converted, x, y);
    gso_image_free(&converted);
    if (!shown) {
        return gso_context_fail(window->ctx, GSO_ERROR_PLATFORM, "cursor: the system refused it");
    }
    note_cursor(window, GSO_CURSOR_ARROW, true);
    return GSO_OK;
}
