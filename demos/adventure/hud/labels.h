/* Words that hang in the world: villagers' names, what they say, and what can be done here. */
#ifndef WICK_HUD_LABELS_H
#define WICK_HUD_LABELS_H

#include "art/letters.h"
#include "rules/game.h"

#include <gesso/render.h>

void labels_draw(gso_context *ctx, const typeface *face, const game *state, const gso_camera *shot,
                 gso_scene scene);

#endif
