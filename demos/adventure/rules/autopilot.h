/* A player that visits every place, takes every ember and lights the beacon. It has only the
 * controls that a person has. */
#ifndef WICK_RULES_AUTOPILOT_H
#define WICK_RULES_AUTOPILOT_H

#include "rules/game.h"

/* It starts zeroed, with a new game. */
typedef struct autopilot {
    int waypoint;
    int ticks;
} autopilot;

/* Returns false once it has won, or has taken so long that it must be stuck. */
bool autopilot_steer(autopilot *self, const game *state, game_input *input);

#endif
