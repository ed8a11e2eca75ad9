/* A level as a 3D scene. All of it lives in one scope, which goes when the next level comes. */
#ifndef PRISM_STAGE_H
#define PRISM_STAGE_H

#include "rules.h"

#include <gesso/gesso.h>

#define BALL_HEIGHT 0.35f

/* Starts zeroed. */
typedef struct stage {
    int level_serial;
    gso_scope scope;
    gso_scene scene;
    gso_material brick_material;
    gso_node paddle;
    gso_node ball;
    gso_node bricks[BRICK_COUNT];
    int shown_strength[BRICK_COUNT];
} stage;

/* Brings the scene up to date with the game. */
bool stage_update(gso_context *ctx, stage *set, const game *state);

/* Linear. */
gso_color brick_color(int brick);

#endif
