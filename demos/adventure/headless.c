/* A replay without a display, at a frame for each tick. */
#include "session.h"
#include "system.h"
#include "timing.h"
#include "view/loading.h"

#include <gesso/capabilities.h>
#include <gesso/headless.h>
#include <gesso/texture_image.h>

#include <stdio.h>

#define STILL_SAMPLES 8

typedef struct replay {
    session *session;
    view *screen;
    gso_context *ctx;
    gso_target target;
    timing times;
} replay;

static bool is_chosen(const options *chosen, int frame)
{
    for (int index = 0; index < chosen->frame_count; index++) {
        if (chosen->frames[index] == frame) {
            return true;
        }
    }
    return false;
}

static bool draw(replay *self)
{
    return view_draw(self->screen, &self->session->state, self->target) == GSO_OK &&
           gso_frame_end(self->ctx) == GSO_OK;
}

/* A frame without those before it is drawn several times, for temporal antialiasing to settle. */
static bool draw_still(replay *self)
{
    const int count = self->screen->lighting.render.history.id ? STILL_SAMPLES : 1;
    bool ok = true;
    view_cut(self->screen);
    for (int sample = 0; ok && sample < count; sample++) {
        ok = draw(self);
    }
    return ok;
}

static bool save(replay *self)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/frame-%05d.png", self->session->options.output_folder,
             self->session->ticks);
    return gso_target_save(self->ctx, self->target, path) == GSO_OK;
}

static bool run_frame(replay *self, game_input input)
{
    session *run = self->session;
    const bool saves = is_chosen(&run->options, run->ticks + 1);
    const gso_stats before = gso_context_stats(self->ctx);
    const double start = system_seconds();
    if (!session_tick(run, input)) {
        return false;
    }
    bool ok = view_update(self->screen, &run->state, TICK_SECONDS) == GSO_OK &&
              (run->options.prints_times ? draw(self) : !saves || draw_still(self));
    const double given = system_seconds();
    if (ok && run->options.prints_times) {
        ok = gso_context_finish(self->ctx) == GSO_OK;
        timing_add(&self->times, given - start, system_seconds() - start, before,
                   gso_context_stats(self->ctx));
    }
    return (ok && (!saves || save(self))) || session_fail_as(run, self->ctx);
}

static bool load(replay *self)
{
    const options *chosen = &self->session->options;
    const double start = system_seconds();
    self->screen->hides_hud = chosen->hides_hud;
    self->target = gso_target_create(self->ctx, &(gso_target_desc){chosen->width, chosen->height});
    bool ok = self->target.id != 0;
    while (ok && !view_is_loaded(self->screen)) {
        ok = view_load_some(self->screen, self->target) == GSO_OK;
    }
    ok = ok && gso_frame_end(self->ctx) == GSO_OK && gso_context_finish(self->ctx) == GSO_OK;
    if (ok && chosen->prints_times) {
        printf("%s, %dx%d, %s quality: loaded in %.1f s\n",
               gso_context_capabilities(self->ctx)->renderer, chosen->width, chosen->height,
               self->screen->set.quality->name, system_seconds() - start);
    }
    return ok || session_fail_as(self->session, self->ctx);
}

static bool conclude(replay *self)
{
    session *run = self->session;
    printf("%d frames; %d of %d embers; the beacon is %s\n", run->ticks, run->state.taken_count,
           EMBER_COUNT, run->state.beacon_is_lit ? "lit" : "dark");
    if (run->options.prints_times) {
        timing_print(&self->times);
    }
    for (int index = 0; index < run->options.frame_count; index++) {
        if (run->options.frames[index] > run->ticks) {
            return session_fail(run, "there is no frame %d: the replay has %d",
                                run->options.frames[index], run->ticks);
        }
    }
    const bool saves_last = run->options.output_folder && run->options.frame_count == 0;
    return !saves_last || (draw_still(self) && save(self)) || session_fail_as(run, self->ctx);
}

bool session_run_headless(session *self)
{
    const options *chosen = &self->options;
    const char *folder = chosen->output_folder;
    if (folder && !system_is_folder(folder) && !system_make_folder(folder)) {
        return session_fail(self, "%s: this folder cannot be made", folder);
    }
    replay run = {self, .ctx = gso_headless_create(
                            &(gso_headless_desc){chosen->device, chosen->context}, &self->error)};
    if (!run.ctx) {
        return false;
    }
    run.screen = view_create(run.ctx, &self->scenery, chosen->quality);
    bool ok = run.screen ? load(&run) : session_fail(self, "there is not enough memory");
    game_input input;
    while (ok && self->state.phase != PHASE_QUIT && session_take_scripted_input(self, &input)) {
        ok = run_frame(&run, input);
    }
    ok = ok && conclude(&run);
    view_destroy(run.screen);
    gso_context_destroy(run.ctx);
    return ok;
}
