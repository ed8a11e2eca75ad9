/* Headless contexts where there is no EGL, as on Windows and macOS: each is a window that is never
 * shown. There is one device, which the system chooses. */
#include "headless/devices.h"
#include "window/current.h"

#include <gesso/extension.h>
#include <gesso/window.h>

gso_result gso_devices_find(gso_device_slot slots[GSO_MAX_DEVICES], int *count, gso_error *error)
{
    (void)error;
    slots[0] = (gso_device_slot){0};
    *count = 1;
    return GSO_OK;
}

gso_context *gso_device_open(const gso_device_slot *slot, const gso_context_desc *desc,
                             gso_error *error)
{
    (void)slot;
    const gso_context_apis apis = gso_context_apis_find();
    const bool started = gso_glfw_start(); /* if not, creating the window says why */
    const gso_current before = started ? gso_current_get(&apis) : (gso_current){0};
    const gso_window_desc window = {.width = 16, .height = 16, .hidden = true, .context = *desc};
    const gso_window *hidden = gso_window_create(&window, error);
    gso_context *ctx = gso_window_context(hidden);
    if (ctx) {
        gso_object_destroy_lent(ctx, gso_window_target(hidden).id);
    }
    if (started) {
        gso_current_restore(&apis, &before);
    }
    return ctx;
}

gso_gl_function gso_headless_get_proc_address(const char *name)
{
    return glfwGetProcAddress(name);
}
