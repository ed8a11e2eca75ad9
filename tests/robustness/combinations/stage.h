/* A combination's scene: three actors on a floor, with lights and effects around them. Each of the
 * ACTOR_FEATURES goes to one actor, so that they meet in a material or a mesh too. */
#ifndef GESSO_TESTS_STAGE_H
#define GESSO_TESTS_STAGE_H

#include "attempts.h"
#include "combination.h"

enum {
    ACTOR_COUNT = 3,
    SEEN_LAYERS = 1
};

typedef struct stage {
    gso_context *ctx;
    combination mix;
    gso_scene scene;
    gso_vec3 origin;
    gso_node root;     /* at the origin, and the parent of all the rest */
    gso_texture paint; /* colours with holes */
    gso_texture bumps;
    gso_node actors[ACTOR_COUNT];
} stage;

stage stage_build(gso_context *ctx, const combination *mix);

/* Puts what moves where it is in a frame, whichever frame it was in. */
gso_result stage_pose(const stage *self, int frame);

/* For the stage's own files. */
gso_node stage_add(const stage *self, gso_node_desc desc);
bool actor_has(const stage *self, int actor, feature which);
gso_material actor_material(const stage *self, int actor);
gso_node actor_create(const stage *self, int actor);
gso_result actor_pose(const stage *self, int actor, int frame);

#endif
