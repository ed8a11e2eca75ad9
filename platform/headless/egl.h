#ifndef GESSO_PLATFORM_HEADLESS_EGL_H
#define GESSO_PLATFORM_HEADLESS_EGL_H

#include "headless/devices.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

/* `list` may be NULL. */
bool gso_egl_lists(const char *list, const char *extension);

/* The device's display, initialised, or EGL_NO_DISPLAY with the error set. A display is shared by
 * all in the process who open that device, so it is never terminated: that would end a host's
 * contexts too. */
EGLDisplay gso_egl_open_display(const gso_device_slot *slot, gso_error *error);

#endif
