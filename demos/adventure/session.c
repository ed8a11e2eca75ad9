#include "session.h"

#include <stdarg.h>
#include <stdio.h>

bool session_start(session *self)
{
    layout_create(&self->scenery);
    self->state = game_start(&self->scenery);
    self->earlier = self->state;
    return !self->options.replay_path ||
           recording_load(&self->tape, self->options.replay_path, &self->error);
}

bool session_take_scripted_input(session *self, game_input *input)
{
    if (self->ticks < self->tape.count) {
        *input = self->tape.inputs[self->ticks];
        return true;
    }
    game_input steered;
    self->options.uses_autopilot =
        self->options.uses_autopilot && autopilot_steer(&self->pilot, &self->state, &steered);
    if (self->options.uses_autopilot) {
        *input = steered;
    }
    return self->options.uses_autopilot;
}

bool session_tick(session *self, game_input input)
{
    const bool records = self->options.record_path && self->ticks == self->tape.count;
    self->earlier = self->state;
    game_tick(&self->state, input);
    self->ticks++;
    return !records || recording_add(&self->tape, input, &self->error);
}

bool session_finish(session *self)
{
    const bool ok = !self->options.record_path || self->ticks == 0 ||
                    recording_save(&self->tape, self->options.record_path, &self->error);
    recording_free(&self->tape);
    return ok;
}

bool session_fail(session *self, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(self->error.message, sizeof self->error.message, format, values);
    va_end(values);
    return false;
}

bool session_fail_as(session *self, const gso_context *ctx)
{
    return session_fail(self, "%s", gso_last_error(ctx)->message);
}
