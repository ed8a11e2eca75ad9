/* The evening's sky, sun and fog, the cave's bounce light, and the render that shows them. */
#ifndef WICK_VIEW_LIGHTING_H
#define WICK_VIEW_LIGHTING_H

#include "view/stage.h"

#include <gesso/render.h>

typedef struct lighting {
    gso_render_desc render; /* all but its target, camera and outlines */
    gso_fog fog;
    gso_planar_mirror mirror;
    gso_reflections reflections;
    gso_bloom bloom;
    gso_camera_effects effects;
    gso_antialiasing antialiasing;
    gso_node sun;
    gso_light sunlight;
    float dusk;     /* it falls once the beacon is lit, from 0 to 1 */
    float darkness; /* that the eye has adapted to, from 0 outdoors to 1 in the cave */
} lighting;

gso_vec3 direction_to_sun(void);

/* Its render points into it, so it must stay where it is. */
void lighting_create(lighting *self, const stage *set);

/* Does a little of the bake, and returns the share that is done. */
float lighting_bake(const lighting *self, const stage *set);

void lighting_update(lighting *self, gso_context *ctx, gso_vec3 eye, float lit_seconds,
                     float seconds);

#endif
