/* From the scene to the screen: bloom, tone mapping, a lens kernel, and an overlay. */
#ifndef GESSO_SHOWCASE_PICTURE_H
#define GESSO_SHOWCASE_PICTURE_H

#include "world.h"

typedef struct picture {
    gso_graph graph;
    gso_effect lens;
    gso_font font; /* null for an overlay without words */
    gso_target light;
    gso_target overlay;
    bool economical; /* fewer pixels and samples, for a software renderer in a window */
} picture;

/* On failure these leave the cause in gso_last_error(). */
bool picture_create(gso_context *ctx, picture *self, const char *font_path);
bool picture_draw(gso_context *ctx, picture *self, const world *scenery, gso_camera camera,
                  gso_target output);

#endif
