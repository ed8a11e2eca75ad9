/* What lighting the beacon sets off: its fire, fireworks, and lanterns that rise from the village.
 */
#ifndef WICK_VIEW_FINALE_H
#define WICK_VIEW_FINALE_H

#include "rules/game.h"
#include "view/fires.h"

typedef struct finale {
    fire beacon;
    gso_node fireworks;
    gso_node lanterns;
    bool has_begun;
    int fireworks_shown;
} finale;

void finale_create(finale *self, const stage *set);
void finale_update(finale *self, gso_context *ctx, const game *state, float time);

#endif
