/* One run of the program: its options, its game, and where that game's input comes from. */
#ifndef WICK_SESSION_H
#define WICK_SESSION_H

#include "rules/autopilot.h"
#include "rules/recording.h"
#include "view/quality.h"

#include <gesso/context.h>

#define MAX_SAVED_FRAMES 256

typedef struct options {
    const char *record_path;
    const char *replay_path;
    bool uses_autopilot;
    bool fullscreen;
    bool hides_hud;
    quality_level quality;
    int width;
    int height;
    const char *device;
    gso_context_desc context;

    const char *output_folder; /* either of these two runs it without a window */
    bool prints_times;
    int frames[MAX_SAVED_FRAMES];
    int frame_count;
} options;

typedef struct session {
    options options;
    layout scenery;
    game state;
    game earlier; /* a tick ago */
    recording tape;
    autopilot pilot;
    int ticks;
    gso_error error; /* why a function that takes a session returned false */
} session;

bool session_start(session *self);

/* Gives the next input of the replay or the autopilot. Returns false if they have none left. */
bool session_take_scripted_input(session *self, game_input *input);
bool session_tick(session *self, game_input input);

/* Saves the recording, if one was asked for. */
bool session_finish(session *self);

/* These two always return false. */
bool session_fail(session *self, const char *format, ...) GSO_PRINTF(2, 3);
bool session_fail_as(session *self, const gso_context *ctx);

/* In windowed.c and headless.c. */
bool session_run_in_window(session *self);
bool session_run_headless(session *self);

#endif
