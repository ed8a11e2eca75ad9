/* The crowd as it is seen. Four meshes and one material serve everyone, and node data dyes their
 * clothes. */
#ifndef WICK_VIEW_VILLAGERS_H
#define WICK_VIEW_VILLAGERS_H

#include "art/clips.h"
#include "art/skeleton.h"
#include "rules/game.h"
#include "view/stage.h"

typedef struct figure {
    gso_node body;
    gso_node joints[JOINT_COUNT];
    float scale;
    float tempo; /* so that no two keep time */
} figure;

typedef struct villagers {
    const gso_animation *clips;
    figure figures[CROWD_SIZE];
} villagers;

/* `clips` is kept. */
void villagers_create(villagers *self, const stage *set, const gso_animation *clips);

/* Call the first before gso_scene_advance(), and the second after it. */
void villagers_animate(const villagers *self, gso_context *ctx, const game *state);
void villagers_adjust(const villagers *self, gso_context *ctx, const game *state);

#endif
