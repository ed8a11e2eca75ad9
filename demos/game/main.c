/* gesso-game: Prism, a small brick breaker that uses each layer of Gesso. */
#include "arguments.h"
#include "recording.h"
#include "system_font.h"
#include "view.h"

#include <gesso/headless.h>
#include <gesso/window.h>

#include <math.h>

#define TICK_SECONDS (1.0 / TICKS_PER_SECOND)
#define LONGEST_FRAME_SECONDS 0.25
#define STICK_DEAD_ZONE 0.15f

static const char usage[] =
    "Usage: gesso-game [OPTION...]\n"
    "Prism, a brick breaker. Arrows, A and D, or a gamepad's stick move the paddle. Space,\n"
    "Enter or the A button serves and chooses. Escape or Start pauses.\n"
    "\n"
    "  --record FILE     saves the input on quitting\n"
    "  --replay FILE     plays saved input first\n"
    "  -o OUT.png        opens no window, and saves the frame that follows the replay\n"
    "  --size WxH        (default 960x540)\n"
    "  --font FILE       (default: a system font, or else block letters)\n";

typedef struct options {
    const char *record_path;
    const char *replay_path;
    const char *output_path;
    const char *font_path;
    int width;
    int height;
} options;

typedef struct session {
    game state;
    view screen;
    recording tape;
    size_t ticks; /* so far; the tape is replayed while it has more */
} session;

static bool any_pressed(const gso_window *window, int first, int second, int third)
{
    return gso_window_key_pressed(window, first) || gso_window_key_pressed(window, second) ||
           gso_window_key_pressed(window, third);
}

static int any_down(const gso_window *window, int first, int second, int third)
{
    return gso_window_key_down(window, first) || gso_window_key_down(window, second) ||
           gso_window_key_down(window, third);
}

/* Presses add up until a tick takes them, so none is lost in a frame that has no tick. */
static void read_controls(const gso_window *window, game_input *input)
{
    const float stick = gso_window_gamepad_axis(window, GSO_AXIS_LEFT_X);
    const int keys = any_down(window, GSO_KEY_RIGHT, 'D', GSO_GAMEPAD_RIGHT) -
                     any_down(window, GSO_KEY_LEFT, 'A', GSO_GAMEPAD_LEFT);
    const bool uses_stick = keys == 0 && fabsf(stick) > STICK_DEAD_ZONE;
    input->steer = uses_stick ? (int)(stick * FULL_STEER) : keys * FULL_STEER;
    if (any_pressed(window, GSO_KEY_SPACE, GSO_KEY_ENTER, GSO_GAMEPAD_A)) {
        input->pressed |= BUTTON_CONFIRM;
    }
    if (any_pressed(window, GSO_KEY_ESCAPE, GSO_GAMEPAD_START, GSO_GAMEPAD_B)) {
        input->pressed |= BUTTON_BACK;
    }
    if (any_pressed(window, GSO_KEY_UP, 'W', GSO_GAMEPAD_UP)) {
        input->pressed |= BUTTON_UP;
    }
    if (any_pressed(window, GSO_KEY_DOWN, 'S', GSO_GAMEPAD_DOWN)) {
        input->pressed |= BUTTON_DOWN;
    }
}

static bool tick(session *run)
{
    game_tick(&run->state, run->tape.inputs[run->ticks++]);
    return view_tick(&run->screen, &run->state);
}

static bool play(session *run, gso_window *window)
{
    game_input input = {0};
    double owed_seconds = 0.0;
    bool ok = true;
    while (ok && run->state.phase != PHASE_QUIT && gso_window_next_frame(window)) {
        read_controls(window, &input);
        owed_seconds += fmin(gso_window_get_frame(window)->delta_time, LONGEST_FRAME_SECONDS);
        while (ok && owed_seconds >= TICK_SECONDS) {
            ok = (run->ticks < run->tape.count || recording_add(&run->tape, input)) && tick(run);
            input.pressed = 0;
            owed_seconds -= TICK_SECONDS;
        }
        ok = ok && view_draw(&run->screen, &run->state, gso_window_target(window)) &&
             gso_window_present(window) == GSO_OK;
        ok = ok || gso_window_will_recover(window);
    }
    return ok;
}

static bool replay_to_file(session *run, const options *chosen)
{
    gso_context *ctx = run->screen.ctx;
    const gso_target target =
        gso_target_create(ctx, &(gso_target_desc){chosen->width, chosen->height});
    bool ok = target.id != 0;
    while (ok && run->ticks < run->tape.count) {
        ok = tick(run);
    }
    return ok && view_draw(&run->screen, &run->state, target) &&
           gso_target_save(ctx, target, chosen->output_path) == GSO_OK;
}

static void start(arguments *line, const options *chosen, session *run)
{
    gso_error error;
    const gso_context_desc context = {.profile = line->profile, .logger = warning_logger()};
    const gso_window_desc window_desc = {"Prism", chosen->width, chosen->height,
                                         .context = context};
    gso_window *window = NULL;
    gso_context *ctx = NULL;
    if (chosen->output_path) {
#ifdef HAS_HEADLESS
        ctx = gso_headless_create(&(gso_headless_desc){line->device, context}, &error);
#else
        error = (gso_error){GSO_ERROR_UNSUPPORTED, "this build has no headless contexts"};
#endif
    } else {
        window = gso_window_create(&window_desc, &error);
        ctx = window ? gso_window_context(window) : NULL;
    }
    if (!ctx) {
        arguments_fail(line, "%s", error.message);
        return;
    }
    const char *font_path = chosen->font_path ? chosen->font_path : system_font_path();
    const gso_font font = gso_font_create(ctx, &(gso_font_desc){font_path});
    if ((chosen->font_path && !font.id) || !view_create(ctx, font, &run->screen) ||
        !(window ? play(run, window) : replay_to_file(run, chosen))) {
        arguments_fail(line, "%s", gso_last_error(ctx)->message);
    }
    gso_context_destroy(ctx);
}

static options read_options(arguments *line)
{
    options chosen = {.width = 960, .height = 540};
    while (arguments_next(line)) {
        if (arguments_is(line, "--record")) {
            chosen.record_path = arguments_take_text(line);
        } else if (arguments_is(line, "--replay")) {
            chosen.replay_path = arguments_take_text(line);
        } else if (arguments_is(line, "-o")) {
            chosen.output_path = arguments_take_text(line);
        } else if (arguments_is(line, "--font")) {
            chosen.font_path = arguments_take_text(line);
        } else if (arguments_is(line, "--size")) {
            arguments_take_size(line, &chosen.width, &chosen.height);
        } else {
            arguments_reject(line);
        }
    }
    return chosen;
}

int main(int argc, char **argv)
{
    arguments line = arguments_begin("gesso-game", usage, argc, argv);
    const options chosen = read_options(&line);
    if (line.finished) {
        return line.status;
    }
    session run = {.state = game_start()};
    bool ok = !chosen.replay_path || recording_load(&run.tape, chosen.replay_path);
    if (ok) {
        start(&line, &chosen, &run);
    }
    if (chosen.record_path && run.ticks > 0) {
        ok = recording_save(&run.tape, chosen.record_path);
    }
    recording_free(&run.tape);
    return ok ? line.status : STATUS_ERROR;
}
