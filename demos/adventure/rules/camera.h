/* A camera on a boom behind the hero, which shortens so that nothing comes between them. */
#ifndef WICK_RULES_CAMERA_H
#define WICK_RULES_CAMERA_H

#include "rules/layout.h"

typedef struct camera {
    gso_vec3 eye;
    gso_vec3 look_at;
    float heading;
    float pitch; /* downward */
    float boom;
    float pivot_height; /* it trails the hero's, which smooths jumps and steps */
} camera;

camera camera_behind(const layout *scenery, gso_vec3 hero_position, float heading);

/* `look` is in radians, to the right and downward. */
void camera_tick(camera *self, const layout *scenery, gso_vec3 hero_position, gso_vec2 look);

#endif
