/* A window's insides. */
#ifndef GESSO_PLATFORM_WINDOW_STATE_H
#define GESSO_PLATFORM_WINDOW_STATE_H

#include "window/current.h"

#include <gesso/window.h>

enum {
    GSO_KEY_LIMIT = GSO_GAMEPAD_LEFT + 1,
    GSO_AXIS_COUNT = GSO_AXIS_RIGHT_TRIGGER + 1,
    GSO_BUTTON_COUNT = GSO_GAMEPAD_LEFT - GSO_GAMEPAD_A + 1,
    GSO_CURSOR_COUNT = GSO_CURSOR_HIDDEN + 1
};

typedef struct gso_event_queue {
    gso_window_event *events;
    int count;
    int capacity;
} gso_event_queue;

typedef struct gso_gamepad_reading {
    char name[128];
    unsigned buttons; /* a bit for each, from GSO_GAMEPAD_A */
    float axes[GSO_AXIS_COUNT];
} gso_gamepad_reading;

typedef struct gso_gamepad_slot {
    bool connected;
    int device; /* the system's number for it */
    gso_gamepad_reading reading;
    unsigned earlier_buttons;
} gso_gamepad_slot;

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
    gso_event_queue queue; /* its positions are in GLFW's screen coordinates until it is taken */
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
    bool shows_fullscreen; /* these two are as of that frame */
    bool holds_mouse;

    gso_window_events arriving;
    gso_window_events current; /* those of this frame */
    bool down[GSO_KEY_LIMIT];
    float axes[GSO_AXIS_COUNT];
    gso_vec2 pointer;
    bool knows_pointer;
    gso_gamepad_slot gamepads[GSO_MAX_GAMEPADS];

    bool captures_mouse;
    gso_cursor cursor;
    bool has_cursor_image; /* which is shown in place of `cursor` */
    GLFWcursor *standard_cursors[GSO_CURSOR_COUNT];
    GLFWcursor *image_cursor;
    gso_rect windowed; /* where it returns to from fullscreen; empty if it began there */
};

/* Opens the GLFW window and makes `ctx` on it. From then on the context owns `window`. */
gso_result gso_window_open(gso_window *window, const gso_window_desc *desc, gso_error *error);

void gso_window_listen(gso_window *window);

void gso_window_set_key(gso_window *window, int key, bool down);

/* Adds to the arriving events, with the pointer's position. */
void gso_window_queue_event(gso_window *window, gso_window_event event);

/* Makes the events that have arrived those of the new frame. */
void gso_window_take_events(gso_window *window, float logical_per_screen_unit);
void gso_window_free_events(gso_window *window);

void gso_window_poll_gamepads(gso_window *window);

#endif
