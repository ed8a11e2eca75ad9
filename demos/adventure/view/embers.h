/* The five embers: they hover under beams of light, and fly into the hero's lantern when taken. */
#ifndef WICK_VIEW_EMBERS_H
#define WICK_VIEW_EMBERS_H

#include "rules/game.h"
#include "view/stage.h"

typedef struct ember {
    gso_node root;
    gso_node gem; /* what an outline goes around */
    gso_node beam;
    float flight; /* from 0 where it lay to 1 in the lantern */
} ember;

typedef struct embers {
    ember each[EMBER_COUNT];
    gso_node glitter;
} embers;

void embers_create(embers *self, const stage *set);
void embers_update(embers *self, gso_context *ctx, const game *state, gso_vec3 lantern, float time,
                   float seconds);

#endif
