/* The game in a window, on a desktop or in a browser. */
#include "controls.h"
#include "session.h"
#include "system.h"
#include "view/loading.h"

#define LONGEST_FRAME_SECONDS 0.25f
#define LOADING_FRAME_SECONDS 0.05

static bool load(view *screen, gso_window *window)
{
    const gso_target target = gso_window_target(window);
    bool ok = true;
    while (ok && !view_is_loaded(screen) && gso_window_next_frame(window)) {
        ok = view_draw_loading(screen, target) == GSO_OK && gso_window_present(window) == GSO_OK;
        const double deadline = system_seconds() + LOADING_FRAME_SECONDS;
        while (ok && !view_is_loaded(screen) && system_seconds() < deadline) {
            ok = view_load_some(screen, target) == GSO_OK;
        }
    }
    return ok;
}

static bool tick(session *self, gso_window *window, controls *player)
{
    game_input input = controls_take(player);
    session_take_scripted_input(self, &input);
    const bool ok = session_tick(self, input);
    if (self->state.switches_screen) {
        gso_window_set_fullscreen(window, !gso_window_is_fullscreen(window));
    }
    return ok;
}

/* The rules tick at a fixed rate, and each frame shows the moment between the last two ticks. */
static bool play(session *self, view *screen, gso_window *window)
{
    controls player = {0};
    float owed_seconds = 0.0f;
    while (self->state.phase != PHASE_QUIT && gso_window_next_frame(window)) {
        const float seconds =
            fminf((float)gso_window_get_frame(window)->delta_time, LONGEST_FRAME_SECONDS);
        controls_read(&player, window, &self->state);
        owed_seconds += seconds;
        while (owed_seconds >= TICK_SECONDS) {
            owed_seconds -= TICK_SECONDS;
            if (!tick(self, window, &player)) {
                return false;
            }
        }
        const game moment = game_between(&self->earlier, &self->state, owed_seconds / TICK_SECONDS);
        const bool shown = view_update(screen, &moment, seconds) == GSO_OK &&
                           view_draw(screen, &moment, gso_window_target(window)) == GSO_OK &&
                           gso_window_present(window) == GSO_OK;
        if (!shown && !gso_window_will_recover(window)) {
            return session_fail_as(self, gso_window_context(window));
        }
    }
    return true;
}

bool session_run_in_window(session *self)
{
    const options *chosen = &self->options;
    const gso_window_desc desc = {"Wick", chosen->width, chosen->height,
                                  .context = chosen->context};
    gso_window *window = gso_window_create(&desc, &self->error);
    if (!window) {
        return false;
    }
    gso_context *ctx = gso_window_context(window);
    gso_window_set_fullscreen(window, chosen->fullscreen);
    view *screen = view_create(ctx, &self->scenery, chosen->quality);
    bool ok = screen || session_fail(self, "there is not enough memory");
    if (ok) {
        screen->hides_hud = chosen->hides_hud;
        ok = (load(screen, window) || session_fail_as(self, ctx)) &&
             (!view_is_loaded(screen) || play(self, screen, window));
    }
    view_destroy(screen);
    gso_window_destroy(window);
    return ok;
}
