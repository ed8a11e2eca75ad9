/* Which GL context a thread has current. GLFW knows only of the changes that it made itself, not of
 * a host's or a headless context's, so the system is asked too. */
#ifndef GESSO_PLATFORM_WINDOW_CURRENT_H
#define GESSO_PLATFORM_WINDOW_CURRENT_H

#include <gesso/context.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

typedef enum gso_context_api {
    GSO_CONTEXT_API_NATIVE, /* GLX, WGL or CGL */
    GSO_CONTEXT_API_EGL,
    GSO_CONTEXT_API_COUNT
} gso_context_api;

/* All NULL for an API that is absent. Their types differ from one API to the next. */
typedef struct gso_context_functions {
    gso_gl_function get_context;
    gso_gl_function get_display;
    gso_gl_function get_draw;
    gso_gl_function get_read;
    gso_gl_function make_current;
} gso_context_functions;

typedef struct gso_context_apis {
    gso_context_functions functions[GSO_CONTEXT_API_COUNT];
} gso_context_apis;

/* The arguments that make a context current. WGL's device context stands for the display. */
typedef struct gso_context_binding {
    void *context;
    void *display;
    uintptr_t draw;
    uintptr_t read;
} gso_context_binding;

typedef struct gso_current {
    GLFWwindow *glfw;
    gso_context_binding bindings[GSO_CONTEXT_API_COUNT];
} gso_current;

/* glfwInit(), which must succeed before any gso_current_ function is called. */
bool gso_glfw_start(void);

gso_context_apis gso_context_apis_find(void);

gso_current gso_current_get(const gso_context_apis *apis);

/* Whether all that was current in `wanted` is so now. */
bool gso_current_includes(const gso_context_apis *apis, const gso_current *wanted);

/* Makes a window's context current in place of any other; with NULL, none. */
void gso_current_replace(const gso_context_apis *apis, GLFWwindow *window);

void gso_current_restore(const gso_context_apis *apis, const gso_current *before);

#endif
