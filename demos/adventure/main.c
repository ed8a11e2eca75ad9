/* gesso-adventure: Wick, a small third-person game. docs/adventure.md says which file shows what.
 */
#include "arguments.h"
#include "session.h"
#include "view/embedded.h"

#include <stdlib.h>

static const char usage[] =
    "Usage: gesso-adventure [OPTION...]\n"
    "Wick: gather five embers, and light the island's beacon. W, A, S and D run, Shift walks, the\n"
    "mouse or the arrows look, Space jumps, E takes and Escape pauses. A gamepad works too.\n"
    "\n"
    "  --quality auto|low|high   (default auto: low on a software renderer)\n"
    "  --size WxH                (default 1280x720)\n"
    "  --fullscreen\n"
    "  --no-hud                  leaves out the menus, labels and minimap\n"
    "  --record FILE             saves the input on quitting\n"
    "  --replay FILE             plays saved input first\n"
    "  --autopilot               plays the whole game first\n"
    "\n"
    "Either of these opens no window, and stops when the replay or the autopilot does:\n"
    "  -o FOLDER                 saves the last frame there, as frame-NUMBER.png\n"
    "  --frames N,N,...          with -o, saves those in its place. There are 60 a second\n"
    "  --times                   draws every frame, and prints how long they took\n";

static void take_frames(arguments *line, options *chosen)
{
    const char *value = arguments_take_text(line);
    char *end = NULL;
    for (const char *next = value; !line->finished && (!end || *end); next = end + 1) {
        const long frame = strtol(next, &end, 10);
        if (frame < 1 || frame > INT32_MAX - 1 || (*end && *end != ',') ||
            chosen->frame_count == MAX_SAVED_FRAMES) {
            arguments_refuse_value(line, value,
                                   "up to 256 numbers from 1, with commas between them");
        } else {
            chosen->frames[chosen->frame_count++] = (int)frame;
        }
    }
}

static void read_options(arguments *line, options *chosen)
{
    static const char *const qualities[] = {"auto", "low", "high"};
    *chosen = (options){.width = 1280, .height = 720};
    while (arguments_next(line)) {
        if (arguments_is(line, "--quality")) {
            chosen->quality =
                (quality_level)arguments_take_choice(line, qualities, GSO_COUNT(qualities));
        } else if (arguments_is(line, "--size")) {
            arguments_take_size(line, &chosen->width, &chosen->height);
        } else if (arguments_is(line, "--fullscreen")) {
            chosen->fullscreen = true;
        } else if (arguments_is(line, "--no-hud")) {
            chosen->hides_hud = true;
        } else if (arguments_is(line, "--record")) {
            chosen->record_path = arguments_take_text(line);
        } else if (arguments_is(line, "--replay")) {
            chosen->replay_path = arguments_take_text(line);
        } else if (arguments_is(line, "--autopilot")) {
            chosen->uses_autopilot = true;
        } else if (arguments_is(line, "-o")) {
            chosen->output_folder = arguments_take_text(line);
        } else if (arguments_is(line, "--frames")) {
            take_frames(line, chosen);
        } else if (arguments_is(line, "--times")) {
            chosen->prints_times = true;
        } else {
            arguments_reject(line);
        }
    }
    chosen->device = line->device;
    chosen->context = (gso_context_desc){
        .profile = line->profile, .logger = warning_logger(), .files = embedded_files()};
}

static void check_options(arguments *line, const options *chosen)
{
    if (chosen->frame_count > 0 && !chosen->output_folder) {
        arguments_fail(line, "--frames needs -o, to say where they go");
    } else if (chosen->replay_path && chosen->uses_autopilot) {
        arguments_fail(line, "give --replay or --autopilot, not both");
    } else if (chosen->prints_times && !chosen->replay_path && !chosen->uses_autopilot) {
        arguments_fail(line, "--times needs --replay or --autopilot");
    }
}

static bool run(session *self)
{
    if (self->options.output_folder || self->options.prints_times) {
#ifdef HAS_HEADLESS
        return session_run_headless(self);
#else
        return session_fail(self, "this build has no headless contexts");
#endif
    }
#ifdef HAS_WINDOW
    return session_run_in_window(self);
#else
    return session_fail(self, "this build has no windows: give -o or --times");
#endif
}

int main(int argc, char **argv)
{
    static session self;
    arguments line = arguments_begin("gesso-adventure", usage, argc, argv);
    read_options(&line, &self.options);
    if (!line.finished) {
        check_options(&line, &self.options);
    }
    if (line.finished) {
        return line.status;
    }
    if (!session_start(&self) || !run(&self)) {
        arguments_fail(&line, "%s", self.error.message);
    }
    if (!session_finish(&self)) {
        arguments_fail(&line, "%s", self.error.message);
    }
    return line.status;
}
