/* How the hero runs, jumps, wades and bumps into things. */
#ifndef WICK_RULES_HERO_H
#define WICK_RULES_HERO_H

#include "rules/layout.h"

#define HERO_RADIUS 0.45f
#define WALK_SPEED 1.3f
#define RUN_SPEED 4.6f
#define WADING_DEPTH 0.45f

typedef struct hero {
    gso_vec3 position;
    gso_vec3 velocity;
    float heading;
    float speed; /* that it really makes over the ground, smoothed */
    bool airborne;
} hero;

/* `push` is a direction on the map, no longer than 1, and `shove` is how far others move it. */
void hero_tick(hero *self, const layout *scenery, gso_vec2 push, gso_vec2 shove, bool jumps);

#endif
