/* The first sample in docs/window.md. It needs a display, so it is only compiled. */
#include <gesso/gesso.h>
#include <gesso/window.h>

#include <stdio.h>

int main(void)
{
    gso_error error;
    gso_window *window = gso_window_create(&(gso_window_desc){.title = "Hello"}, &error);
    if (!window) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    gso_context *ctx = gso_window_context(window);

    while (gso_window_next_frame(window)) {
        const gso_canvas_desc canvas = {.target = gso_window_target(window),
                                        .clear = GSO_GIVEN_COLOR(0, 0, 0, 1)};
        const gso_circle disc = {.center = gso_window_get_frame(window)->mouse,
                                 .radius = gso_window_key_down(window, GSO_KEY_SPACE) ? 80 : 40};
        gso_canvas_begin(ctx, &canvas);
        gso_canvas_circle(ctx, &disc);
        gso_canvas_end(ctx);
        gso_window_present(window);
    }
    gso_window_destroy(window);
    return 0;
}
