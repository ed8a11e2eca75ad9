/* How the menus look, and which entry is under the mouse. */
#ifndef WICK_HUD_MENUS_H
#define WICK_HUD_MENUS_H

#include "art/letters.h"
#include "rules/game.h"

void menus_draw(gso_context *ctx, const typeface *face, const game *state);

/* From 1, or 0 for none. `point` is in the units of `size`, which is the window's. */
int menus_entry_at(const game *state, gso_vec2 size, gso_vec2 point);

#endif
