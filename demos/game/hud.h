/* The score, lives and menus, over whatever the target holds. */
#ifndef PRISM_HUD_H
#define PRISM_HUD_H

#include "rules.h"

#include <gesso/gesso.h>

bool hud_draw(gso_context *ctx, gso_font font, const game *state, gso_target target);

#endif
