/* Contexts without a display, through EGL. Link gesso::headless. */
#ifndef GESSO_HEADLESS_H
#define GESSO_HEADLESS_H

#include <gesso/context.h>

GSO_BEGIN_DECLARATIONS

typedef struct gso_device {
    int index;
    char name[256];    /* the driver's renderer string; "" if the device cannot be used */
    char problem[256]; /* why it cannot be used; otherwise "" */
    bool software;
    uint64_t reserved[8];
} gso_device;

/* Fills in up to `capacity` devices, and sets `*count` to how many there are. Having none is an
 * error that explains the likely cause. Each device is opened briefly to learn its name. */
GSO_API gso_result gso_headless_list_devices(gso_device *devices, int capacity, int *count,
                                             gso_error *error);

typedef struct gso_headless_desc {
    /* An index in the device list such as "0", or "software", or "hardware". No match is an error.
     * Default: GESSO_DEVICE, or else the first hardware device that works, or else software. */
    const char *device;
    /* Leave `hooks` zero. `get_proc_address` defaults to EGL's. */
    gso_context_desc context;
    uint64_t reserved[8];
} gso_headless_desc;

/* Returns NULL on failure. The context makes itself current whenever it is used, and
 * gso_context_destroy() frees it. Any thread may create one. */
GSO_API gso_context *gso_headless_create(const gso_headless_desc *desc, gso_error *error);

/* Loads a GL function for your own calls in a headless context. */
GSO_API gso_gl_function gso_headless_get_proc_address(const char *name);

GSO_END_DECLARATIONS

#endif
