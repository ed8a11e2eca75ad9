/* Shows a game. It only reads the state, so nothing here can change how a replay goes. */
#ifndef WICK_VIEW_VIEW_H
#define WICK_VIEW_VIEW_H

#include "hud/hud.h"
#include "view/avatar.h"
#include "view/embers.h"
#include "view/finale.h"
#include "view/lighting.h"
#include "view/props.h"
#include "view/villagers.h"

typedef struct view {
    stage set;
    lighting lighting;
    props props;
    decals decals;
    fires fires;
    embers embers;
    finale finale;
    gso_animation clips[CLIP_COUNT];
    avatar avatar;
    villagers villagers;
    hud hud;
    bool hides_hud;
    float time;
    int cuts; /* the game's, when it was last shown */

    int loading_step;
    float loading_share; /* of that step */
} view;

/* The context must read embedded_files(). It owns what the view makes on the GPU, and `scenery` is
 * kept. The view then has to be loaded. Returns NULL if there is no memory. */
view *view_create(gso_context *ctx, const layout *scenery, quality_level level);
void view_destroy(view *self);

/* Moves everything to where the game has it, `seconds` after the last update. */
gso_result view_update(view *self, const game *state, float seconds);
gso_result view_draw(view *self, const game *state, gso_target target);

/* The next frame takes nothing from those before it. */
void view_cut(const view *self);

/* What view_draw() renders with, less the outline. */
gso_render_desc view_describe_render(const view *self, const game *state, gso_target target);

#endif
