/* A window's insides. */
#ifndef GESSO_PLATFORM_WINDOW_STATE_H
#define GESSO_PLATFORM_WINDOW_STATE_H

#include <gesso/window.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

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

/* GLFW keeps its own note of the current context, which a headless context's EGL calls make wrong.
 * Where the window's context is EGL's too, EGL is asked directly. */
typedef struct gso_window_egl {
    void *(*get_context)(void);
    void *(*get_display)(void);
    void *(*get_surface)(int32_t which);
    unsigned (*make_current)(void *display, void *draw, void *read, void *context);
    void *context;
    void *remembered[4]; /* the arguments of make_current */
} gso_window_egl;

struct gso_window {
    gso_allocator allocator;
    GLFWwindow *glfw;
    GLFWwindow *remembered;
    gso_window_egl egl;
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
