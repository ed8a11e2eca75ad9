/* A window's insides. */
#ifndef GESSO_PLATFORM_WINDOW_STATE_H
#define GESSO_PLATFORM_WINDOW_STATE_H

#include "window/current.h"

#include <gesso/window.h>

enum {
    GSO_KEY_LIMIT = GSO_GAMEPAD_LEFT + 1,
    GSO_AXIS_COUNT = GSO_AXIS_RIGHT_TRIGGER + 1
};

/* What happened over some span of time. */
typedef struct gso_window_events {
    bool pressed[GSO_KEY_LIMIT];
    bool released[GSO_KEY_LIMIT];
    gso_vec2 mouse_delta;
    gso_vec2 scroll;
    char text[256];
    char **dropped_paths; /* one allocation, with the strings after the pointers */
    int dropped_count;
    bool damaged;
} gso_window_events;

struct gso_window {
    gso_allocator allocator;
    GLFWwindow *glfw;
    gso_context_apis apis;
    gso_current own; /* what is current when this window's context is */
    gso_current remembered;
    gso_context *ctx;
    gso_target target;
    double start_time;
    bool has_begun;
    gso_window_frame frame;

    gso_window_events arriving;
    gso_window_events current; /* those of this frame */
    bool down[GSO_KEY_LIMIT];
    float axes[GSO_AXIS_COUNT];
    gso_vec2 pointer;
    bool knows_pointer;
};

/* Opens the GLFW window and makes `ctx` on it. From then on the context owns `window`. */
gso_result gso_window_open(gso_window *window, const gso_window_desc *desc, gso_error *error);

void gso_window_listen(gso_window *window);

/* Makes the events that have arrived those of the new frame. */
void gso_window_take_events(gso_window *window);

#endif
