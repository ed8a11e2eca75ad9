/* Flames with their smoke and flickering light, and what else drifts in the air. */
#ifndef WICK_VIEW_FIRES_H
#define WICK_VIEW_FIRES_H

#include "view/stage.h"

#define MAX_FIRES 12

typedef struct fire {
    gso_node root; /* it has the flames, and hides the rest with it */
    gso_node lamp;
    gso_light light;
} fire;

typedef struct fires {
    fire burning[MAX_FIRES];
    int count;
} fires;

/* `size` is the flame's width. */
fire fire_create(const stage *set, gso_vec3 position, float size, bool casts_shadows);
void fire_flicker(const fire *self, gso_context *ctx, float time);

void fires_create(fires *self, const stage *set);
void fires_update(const fires *self, gso_context *ctx, float time);

#endif
