/* The window and the keys of the game in docs/tutorial.md. */
#include "game.h"

#include <gesso/window.h>

#include <math.h>
#include <stdio.h>

static float held(const gso_window *window, int letter, int arrow)
{
    return gso_window_key_down(window, letter) || gso_window_key_down(window, arrow) ? 1.0f : 0.0f;
}

int main(void)
{
    const gso_window_desc desc = {.title = "Marble", .context.logger = gso_logger_stderr()};
    gso_error error;
    gso_window *window = gso_window_create(&desc, &error);
    if (!window) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    game_start(gso_window_context(window));

    while (gso_window_next_frame(window) && !gso_window_key_pressed(window, GSO_KEY_ESCAPE)) {
        const controls input = {
            .right = held(window, 'D', GSO_KEY_RIGHT) - held(window, 'A', GSO_KEY_LEFT),
            .forward = held(window, 'W', GSO_KEY_UP) - held(window, 'S', GSO_KEY_DOWN),
            .jump = gso_window_key_pressed(window, GSO_KEY_SPACE),
        };
        const float seconds = (float)gso_window_get_frame(window)->delta_time;
        game_update(input, fminf(seconds, 0.05f));
        game_draw(gso_window_target(window));
        gso_window_present(window);
    }
    gso_window_destroy(window);
    return 0;
}
