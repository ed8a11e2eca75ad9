/* The camera of each moment: the title's view, the one that follows the hero, and the ending's. */
#ifndef WICK_VIEW_SHOTS_H
#define WICK_VIEW_SHOTS_H

#include "rules/game.h"

#include <gesso/render.h>

gso_camera shot_of(const game *state);

#endif
