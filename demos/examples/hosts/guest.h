/* Gesso's part in the host examples: a turning ring, drawn into the host's frame. */
#ifndef GESSO_EXAMPLES_GUEST_H
#define GESSO_EXAMPLES_GUEST_H

#include <gesso/gesso.h>

typedef struct guest {
    gso_context *ctx;
    gso_target window;
    gso_scene scene;
    gso_node ring;
} guest;

/* The host's GL context is current for all of these. Failures are printed. */
bool guest_create(guest *self, gso_get_proc_address_fn get_proc_address);

/* The host's camera is orthographic, from z = -2 to 2: depth 0.5 is the middle of the ring. */
bool guest_draw(const guest *self, int width, int height, double time);

/* Saves the whole frame, the host's drawing included. */
bool guest_save_frame(const guest *self, const char *path);

#endif
