/* What headless.c needs from a source of GL contexts: EGL, or else a hidden window. */
#ifndef GESSO_PLATFORM_HEADLESS_DEVICES_H
#define GESSO_PLATFORM_HEADLESS_DEVICES_H

#include <gesso/headless.h>

enum {
    GSO_MAX_DEVICES = 64
};

typedef struct gso_device_slot {
    void *handle;
    bool known_software; /* without opening it */
} gso_device_slot;

/* Finds at least one device, or explains why there is none. */
gso_result gso_devices_find(gso_device_slot slots[GSO_MAX_DEVICES], int *count, gso_error *error);

/* Leaves current whichever GL context was. The desc's profile has been resolved. */
gso_context *gso_device_open(const gso_device_slot *slot, const gso_context_desc *desc,
                             gso_error *error);

#endif
