/* EGL's devices, and their displays. */
#include "headless/egl.h"
#include "support.h"

#ifndef EGL_PLATFORM_SURFACELESS_MESA
#define EGL_PLATFORM_SURFACELESS_MESA 0x31DD
#endif

bool gso_egl_lists(const char *list, const char *extension)
{
    const size_t length = strlen(extension);
    for (const char *at = list ? strstr(list, extension) : NULL; at;
         at = strstr(at + 1, extension)) {
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0')) {
            return true;
        }
    }
    return false;
}

static bool client_has(const char *extension)
{
    return gso_egl_lists(eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS), extension);
}

static int enumerate(gso_device_slot slots[GSO_MAX_DEVICES])
{
    const PFNEGLQUERYDEVICESEXTPROC query_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    const PFNEGLQUERYDEVICESTRINGEXTPROC query_string =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[GSO_MAX_DEVICES];
    EGLint count = 0;
    const bool can_list =
        (client_has("EGL_EXT_device_enumeration") || client_has("EGL_EXT_device_base")) &&
        client_has("EGL_EXT_platform_device") && query_devices && query_string;
    if (!can_list || !query_devices(GSO_MAX_DEVICES, devices, &count)) {
        return 0;
    }
    for (int index = 0; index < count; index++) {
        const char *extensions = query_string(devices[index], EGL_EXTENSIONS);
        slots[index] = (gso_device_slot){devices[index],
                                         gso_egl_lists(extensions, "EGL_MESA_device_software")};
    }
    return count;
}

/* A slot with no handle stands for the one display of an EGL that lists no devices. */
static EGLDisplay get_display(const gso_device_slot *slot)
{
    const PFNEGLGETPLATFORMDISPLAYEXTPROC get_platform_display =
        (PFNEGLGETPLATFORMDISPLAYEXTPROC)eglGetProcAddress("eglGetPlatformDisplayEXT");
    if (get_platform_display && slot->handle) {
        return get_platform_display(EGL_PLATFORM_DEVICE_EXT, slot->handle, NULL);
    }
    if (get_platform_display && client_has("EGL_MESA_platform_surfaceless")) {
        return get_platform_display(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    }
    return eglGetDisplay(EGL_DEFAULT_DISPLAY);
}

gso_result gso_devices_find(gso_device_slot slots[GSO_MAX_DEVICES], int *count, gso_error *error)
{
    *count = enumerate(slots);
    if (*count > 0) {
        return GSO_OK;
    }
    slots[0] = (gso_device_slot){0};
    if (get_display(&slots[0]) != EGL_NO_DISPLAY) {
        *count = 1;
        return GSO_OK;
    }
    return platform_fail(
        error, GSO_ERROR_PLATFORM,
        "EGL lists no devices (eglQueryDevicesEXT), so it has probably found no driver. Install "
        "your GPU's, or libegl-mesa0 and libgl1-mesa-dri to render in software. In an NVIDIA "
        "container, NVIDIA_DRIVER_CAPABILITIES must include \"graphics\". If "
        "__EGL_VENDOR_LIBRARY_FILENAMES or __EGL_VENDOR_LIBRARY_DIRS is set, it must lead to a "
        "vendor file such as 10_nvidia.json");
}

EGLDisplay gso_egl_open_display(const gso_device_slot *slot, gso_error *error)
{
    EGLDisplay display = get_display(slot);
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL)) {
        platform_fail(error, GSO_ERROR_PLATFORM,
                      "eglInitialize failed with 0x%04X: its driver may be missing, or this user "
                      "may not be allowed to open the device",
                      (unsigned)eglGetError());
        return EGL_NO_DISPLAY;
    }
    return display;
}

gso_gl_function gso_headless_get_proc_address(const char *name)
{
    return name ? (gso_gl_function)eglGetProcAddress(name) : NULL;
}
