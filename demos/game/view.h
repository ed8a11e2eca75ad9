/* All that shows the game: the scene and its sparks in linear light, bloom, then the HUD. A call
 * that returns false leaves the cause in the context's last error. */
#ifndef PRISM_VIEW_H
#define PRISM_VIEW_H

#include "sparks.h"
#include "stage.h"

typedef struct view {
    gso_context *ctx;
    gso_font font;
    gso_graph graph;
    stage set;
    sparks swarm;
    gso_target light; /* the scene, before bloom and tone mapping */
    int width;
    int height;
} view;

/* What it creates is freed with the context. */
bool view_create(gso_context *ctx, gso_font font, view *screen);

/* Call it after each tick of the game. */
bool view_tick(view *screen, const game *state);

bool view_draw(view *screen, const game *state, gso_target target);

#endif
