/* A round map of the island, with the hero, the villagers and what is left to find. */
#ifndef WICK_HUD_MINIMAP_H
#define WICK_HUD_MINIMAP_H

#include "rules/game.h"
#include "view/survey.h"

#include <gesso/texture.h>

gso_texture minimap_create(gso_context *ctx, const survey *ground);
void minimap_draw(gso_context *ctx, gso_texture map, const game *state, gso_vec2 center,
                  float radius);

#endif
