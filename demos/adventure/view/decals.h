/* What is painted on the ground and the rock: paving, runes, a mural and the hero's paw prints. */
#ifndef WICK_VIEW_DECALS_H
#define WICK_VIEW_DECALS_H

#include "view/stage.h"

#define PAW_PRINT_COUNT 16

typedef struct decals {
    gso_node prints[PAW_PRINT_COUNT];
    int next_print;
} decals;

void decals_create(decals *self, const stage *set);

/* It takes the place of the oldest. */
void decals_leave_print(decals *self, gso_context *ctx, gso_vec3 position, float heading);

#endif
