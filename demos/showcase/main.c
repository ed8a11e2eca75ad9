/* gesso-demo: an animated scene, post-processed by a kernel and composited under an overlay. */
#include "arguments.h"
#include "picture.h"
#include "system_font.h"

#ifdef HAS_HEADLESS
#include <gesso/headless.h>
#endif
#ifdef HAS_WINDOW
#include <gesso/window.h>
#endif

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const char usage[] =
    "usage: gesso-demo [OPTION...]\n\n"
    "Shows the demo in a window: drag to look around, Space pauses and Escape quits. Without a\n"
    "display it saves one frame as gesso-demo.png.\n\n"
    "  -o OUT           save one frame, and open no window\n"
    "  --size WxH       (default 1280x720)\n"
    "  --time SECONDS   where the animation starts\n"
    "  --paused         start with the animation stopped\n"
    "  --font FILE      for the overlay (default: a system font)";

typedef struct demo {
    const char *output_path;
    const char *font_path;
    int width;
    int height;
    double time;
    bool paused;
    float turn;
    float tilt;
    world scenery;
    picture view;
} demo;

static bool set_up(gso_context *ctx, demo *self)
{
    return world_create(ctx, &self->scenery) && picture_create(ctx, &self->view, self->font_path);
}

static bool draw(gso_context *ctx, demo *self, gso_target target)
{
    const gso_camera camera = world_camera(self->time, self->turn, self->tilt);
    return world_animate(ctx, &self->scenery, self->time) &&
           picture_draw(ctx, &self->view, &self->scenery, camera, target);
}

#ifdef HAS_WINDOW
static void steer(demo *self, gso_window *window)
{
    const gso_window_frame *frame = gso_window_get_frame(window);
    self->paused = self->paused != gso_window_key_pressed(window, GSO_KEY_SPACE);
    self->time += self->paused ? 0.0 : frame->delta_time;
    if (gso_window_key_down(window, GSO_MOUSE_LEFT)) {
        self->turn -= frame->mouse_delta.x * 0.005f;
        self->tilt = fminf(fmaxf(self->tilt + frame->mouse_delta.y * 0.005f, -0.1f), 1.1f);
    }
    if (gso_window_key_pressed(window, GSO_KEY_ESCAPE)) {
        gso_window_close(window);
    }
}

/* Returns false if no window can be opened. */
static bool show_in_a_window(arguments *line, demo *self, gso_context_desc context)
{
    gso_window *window = gso_window_create(
        &(gso_window_desc){"Gesso", self->width, self->height, .context = context}, NULL);
    if (!window) {
        return false;
    }
    gso_context *ctx = gso_window_context(window);
    self->view.economical = gso_context_capabilities(ctx)->software;
    bool running = set_up(ctx, self);
    while (running && gso_window_next_frame(window)) {
        steer(self, window);
        running =
            draw(ctx, self, gso_window_target(window)) && gso_window_present(window) == GSO_OK;
        running = running || gso_window_will_recover(window);
    }
    if (!running) {
        arguments_fail(line, "%s", gso_last_error(ctx)->message);
    }
    gso_window_destroy(window);
    return true;
}
#endif

#ifdef HAS_HEADLESS
static void print_full_path(const char *path)
{
#ifdef _WIN32
    char *full = _fullpath(NULL, path, 0);
#else
    char *full = realpath(path, NULL);
#endif
    puts(full ? full : path);
    free(full);
}
#endif

static void save_one_frame(arguments *line, demo *self, gso_context_desc context)
{
#ifdef HAS_HEADLESS
    gso_error error;
    gso_context *ctx = gso_headless_create(&(gso_headless_desc){line->device, context}, &error);
    if (!ctx) {
        arguments_fail(line, "%s", error.message);
        return;
    }
    const char *path = self->output_path ? self->output_path : "gesso-demo.png";
    const gso_target target = gso_target_create(ctx, &(gso_target_desc){self->width, self->height});
    if (target.id && set_up(ctx, self) && draw(ctx, self, target) &&
        gso_target_save(ctx, target, path) == GSO_OK) {
        print_full_path(path);
    } else {
        arguments_fail(line, "%s", gso_last_error(ctx)->message);
    }
    gso_context_destroy(ctx);
#else
    (void)self;
    (void)context;
    arguments_fail(line, "no window can be opened, and this build has no headless contexts");
#endif
}

static void read_options(arguments *line, demo *self)
{
    while (arguments_next(line)) {
        if (arguments_is(line, "-o")) {
            self->output_path = arguments_take_text(line);
        } else if (arguments_is(line, "--font")) {
            self->font_path = arguments_take_text(line);
        } else if (arguments_is(line, "--size")) {
            arguments_take_size(line, &self->width, &self->height);
        } else if (arguments_is(line, "--time")) {
            self->time = arguments_take_number(line, 0.0, 1e9);
        } else if (arguments_is(line, "--paused")) {
            self->paused = true;
        } else {
            arguments_reject(line);
        }
    }
}

int main(int argc, char **argv)
{
    static demo self = {.width = 1280, .height = 720, .time = 4.0};
    self.font_path = system_font_path();
    arguments line = arguments_begin("gesso-demo", usage, argc, argv);
    read_options(&line, &self);
    if (line.finished) {
        return line.status;
    }
    const gso_context_desc context = {.profile = line.profile, .logger = warning_logger()};
#ifdef HAS_WINDOW
    if (!self.output_path && show_in_a_window(&line, &self, context)) {
        return line.status;
    }
#endif
    save_one_frame(&line, &self, context);
    return line.status;
}
