/* A window's life, and its frames. */
#include "support.h"
#include "window/system.h"

#include <gesso/extension.h>
#include <gesso/host.h>
#include <gesso/recovery.h>

#include <math.h>

#ifdef __EMSCRIPTEN__
#include "window/browser.h"
#endif

static float content_scale(const gso_window *window)
{
    float horizontal = 1.0f;
#ifndef __EMSCRIPTEN__
    glfwGetWindowContentScale(window->glfw, &horizontal, NULL);
#else
    (void)window;
#endif
    return horizontal > 0.0f ? horizontal : 1.0f;
}

/* Logical units in one of GLFW's screen coordinates, which are pixels on some systems. */
static float logical_per_screen_unit(const gso_window *window)
{
    int screen_width = 0;
    int screen_height = 0;
    glfwGetWindowSize(window->glfw, &screen_width, &screen_height);
    const gso_window_frame *frame = &window->frame;
    return screen_width > 0 && frame->pixel_width > 0
               ? (float)frame->pixel_width / frame->scale / (float)screen_width
               : 1.0f;
}

/* Returns whether the size or the scale has changed. */
static bool measure(gso_window *window)
{
    gso_window_frame *frame = &window->frame;
    const gso_window_frame before = *frame;
    glfwGetFramebufferSize(window->glfw, &frame->pixel_width, &frame->pixel_height);
    frame->scale = content_scale(window);
    frame->width = (int)lroundf((float)frame->pixel_width / frame->scale);
    frame->height = (int)lroundf((float)frame->pixel_height / frame->scale);
    return frame->pixel_width != before.pixel_width || frame->pixel_height != before.pixel_height ||
           frame->scale != before.scale;
}

static gso_host_target_desc describe_target(const gso_window *window)
{
    return (gso_host_target_desc){
        .width = window->frame.pixel_width,
        .height = window->frame.pixel_height,
        .scale = window->frame.scale,
        .label = "window",
        .internal = true,
    };
}

gso_window *gso_window_create(const gso_window_desc *desc, gso_error *error)
{
    const gso_window_desc defaults = {0};
    desc = desc ? desc : &defaults;
    if (!PLATFORM_DESC_IS_VALID(desc) || desc->width < 0 || desc->height < 0 || desc->samples < 0) {
        platform_fail(error, GSO_ERROR_INVALID_ARGUMENT,
                      "window: the desc has a negative number, or its hooks or reserved "
                      "space are not zero");
        return NULL;
    }
    gso_window *window = platform_allocate(&desc->context.allocator, sizeof *window);
    if (!window) {
        platform_fail(error, GSO_ERROR_OUT_OF_MEMORY, "window: out of memory");
        return NULL;
    }
    window->allocator = desc->context.allocator;
    if (gso_window_open(window, desc, error) != GSO_OK) {
        platform_free(window->allocator, window);
        return NULL;
    }
    gso_window_listen(window);
    measure(window);
    window->frame.text = "";
    window->start_time = glfwGetTime();
    const gso_host_target_desc target = describe_target(window);
    window->target = gso_target_wrap(window->ctx, &target);
    gso_object_lend(window->ctx, window->target.id);
    const bool ready = window->target.id && gso_window_set_vsync(window, !desc->no_vsync) == GSO_OK;
    if (error) {
        *error = ready ? (gso_error){GSO_OK} : *gso_last_error(window->ctx);
    }
    if (!ready) {
        gso_window_destroy(window);
        return NULL;
    }
    return window;
}

void gso_window_destroy(gso_window *window)
{
    gso_context_destroy(gso_window_context(window));
}

gso_context *gso_window_context(const gso_window *window)
{
    return window ? window->ctx : NULL;
}

gso_target gso_window_target(const gso_window *window)
{
    return window ? window->target : (gso_target){0};
}

const gso_window_frame *gso_window_get_frame(const gso_window *window)
{
    static const gso_window_frame none = {.scale = 1.0f, .text = ""};
    return window ? &window->frame : &none;
}

int gso_window_event_count(const gso_window *window)
{
    return window ? window->current.queue.count : 0;
}

const gso_window_event *gso_window_get_event(const gso_window *window, int index)
{
    const bool exists = index >= 0 && index < gso_window_event_count(window);
    return exists ? &window->current.queue.events[index] : NULL;
}

bool gso_window_is_fullscreen(const gso_window *window)
{
    return window && window->shows_fullscreen;
}

bool gso_window_has_captured_mouse(const gso_window *window)
{
    return window && window->holds_mouse;
}

void *gso_window_glfw(const gso_window *window)
{
    return window ? window->glfw : NULL;
}

static bool is_minimised(const gso_window *window)
{
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window->glfw, &width, &height);
    return width == 0 || height == 0 || glfwGetWindowAttrib(window->glfw, GLFW_ICONIFIED);
}

/* Returns the seconds slept. */
static double sleep_while_minimised(gso_window *window)
{
    const double start = glfwGetTime();
    bool slept = false;
    while (is_minimised(window) && !glfwWindowShouldClose(window->glfw)) {
        gso_window_wait(window, 1.0);
        slept = true;
    }
    return slept ? glfwGetTime() - start : 0.0;
}

static gso_vec2 scaled(gso_vec2 vector, float factor)
{
    return (gso_vec2){vector.x * factor, vector.y * factor};
}

static void describe_input(gso_window *window)
{
    const float factor = logical_per_screen_unit(window);
    gso_window_poll_gamepads(window);
    gso_window_take_events(window, factor);
    gso_window_frame *frame = &window->frame;
    const gso_window_events *events = &window->current;
    frame->damaged = events->damaged || frame->resized;
    frame->focused = glfwGetWindowAttrib(window->glfw, GLFW_FOCUSED);
    frame->mouse = scaled(window->pointer, factor);
    frame->mouse_delta = scaled(events->mouse_delta, factor);
    frame->scroll = events->scroll;
    frame->text = events->text;
    frame->dropped_paths = (const char *const *)events->dropped_paths;
    frame->dropped_count = events->dropped_count;
    window->shows_fullscreen = gso_system_is_fullscreen(window);
    window->holds_mouse = gso_system_has_captured_mouse(window);
}

bool gso_window_next_frame(gso_window *window)
{
    if (!window) {
        return false;
    }
#ifdef __EMSCRIPTEN__
    gso_browser_await_frame(window->ctx);
#endif
    glfwPollEvents();
    const double slept = sleep_while_minimised(window);
    gso_window_frame *frame = &window->frame;
    const double now = glfwGetTime() - window->start_time;
    frame->delta_time = window->has_begun ? fmax(now - frame->time - slept, 0.0) : 0.0;
    frame->time = now;
    frame->resized = measure(window) || !window->has_begun;
    window->has_begun = true;
    if (frame->resized && !gso_context_is_lost(window->ctx)) {
        const gso_host_target_desc target = describe_target(window);
        gso_target_rewrap(window->ctx, window->target, &target);
    }
    describe_input(window);
    return !glfwWindowShouldClose(window->glfw);
}

gso_result gso_window_present(gso_window *window)
{
    const gso_result result = gso_frame_end(gso_window_context(window));
    if (result == GSO_OK) {
        glfwSwapBuffers(window->glfw);
    }
    return result;
}

bool gso_window_will_recover(const gso_window *window)
{
#ifdef __EMSCRIPTEN__
    return window && gso_context_is_lost(window->ctx);
#else
    (void)window;
    return false;
#endif
}

void gso_window_wait(gso_window *window, double seconds)
{
    if (!window || !(seconds > 0.0)) {
        return;
    }
#ifdef __EMSCRIPTEN__
    gso_browser_await_frame(window->ctx);
#else
    glfwWaitEventsTimeout(fmin(seconds, 1e6));
#endif
}

void gso_window_close(gso_window *window)
{
    if (window) {
        glfwSetWindowShouldClose(window->glfw, GLFW_TRUE);
    }
}

void gso_window_set_title(gso_window *window, const char *title)
{
    if (window) {
        glfwSetWindowTitle(window->glfw, title ? title : "");
    }
}

void gso_window_set_size(gso_window *window, int width, int height)
{
    if (window && width > 0 && height > 0) {
        const double factor = logical_per_screen_unit(window);
        glfwSetWindowSize(window->glfw, (int)lround(fmin(width / factor, INT16_MAX)),
                          (int)lround(fmin(height / factor, INT16_MAX)));
    }
}

gso_result gso_window_set_vsync(gso_window *window, bool enabled)
{
    const gso_result result = gso_context_check(gso_window_context(window));
#ifdef __EMSCRIPTEN__ /* the browser sets the pace */
    (void)enabled;
#else
    if (result == GSO_OK) {
        glfwSwapInterval(enabled);
    }
#endif
    return result;
}

gso_result gso_window_set_fullscreen(gso_window *window, bool fullscreen)
{
    if (!window) {
        return GSO_ERROR_INVALID_ARGUMENT;
    }
    if (fullscreen == gso_system_is_fullscreen(window)) {
        return GSO_OK;
    }
    window->knows_pointer = false;
    return gso_system_set_fullscreen(window, fullscreen)
               ? GSO_OK
               : gso_context_fail(window->ctx, GSO_ERROR_PLATFORM,
                                  "window: there is no monitor that it may fill");
}

const char *gso_window_get_clipboard(gso_window *window)
{
    const char *text = window ? gso_system_get_clipboard() : NULL;
    return text ? text : "";
}

void gso_window_set_clipboard(gso_window *window, const char *text)
{
    if (window) {
        gso_system_set_clipboard(text ? text : "");
    }
}
