/* The demo's scene: a tide of columns at sunset, around a turning armillary sphere. */
#ifndef GESSO_SHOWCASE_WORLD_H
#define GESSO_SHOWCASE_WORLD_H

#include <gesso/gesso.h>

enum {
    FIELD_RINGS = 40,
    COLUMN_COUNT = 1 + 3 * FIELD_RINGS * (FIELD_RINGS + 1),
    HOOP_COUNT = 3,
    LANTERN_COUNT = 36
};

typedef struct world {
    gso_scene scene;
    gso_environment sky;
    gso_node columns[COLUMN_COUNT];
    gso_transform column_places[COLUMN_COUNT];
    gso_node hoops[HOOP_COUNT];
    gso_node lanterns[LANTERN_COUNT];
} world;

/* On failure these leave the cause in gso_last_error(). */
bool world_create(gso_context *ctx, world *self);
bool world_animate(gso_context *ctx, world *self, double time);

/* `turn` and `tilt` are the viewer's, in radians. */
gso_camera world_camera(double time, float turn, float tilt);

#endif
