/* All that is drawn over the scene, on the canvas. */
#ifndef WICK_HUD_HUD_H
#define WICK_HUD_HUD_H

#include "art/letters.h"
#include "rules/game.h"

#include <gesso/render.h>

typedef struct hud {
    typeface face;
    gso_texture map;
} hud;

gso_result hud_draw(const hud *self, gso_context *ctx, const game *state, gso_scene scene,
                    const gso_render_desc *render);
gso_result hud_draw_loading(const hud *self, gso_context *ctx, gso_target target,
                            const char *activity, float progress);

#endif
