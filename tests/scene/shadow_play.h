/* A lit wall with casters behind the camera, so that a change shows only through their shadows, and
 * every sort of change that can be made to it. */
#ifndef GESSO_TESTS_SCENE_SHADOW_PLAY_H
#define GESSO_TESTS_SCENE_SHADOW_PLAY_H

#include "fixtures.h"

typedef struct play {
    stage set;
    gso_node lamp;
    gso_node group; /* the parent of `solid` */
    gso_node solid;
    gso_mesh solid_mesh;
    gso_material solid_material;
    gso_node masked;
    gso_material masked_material; /* its surface function takes "opacity" and "veil" */
    gso_texture map;
    gso_texture veil;
    gso_node bent; /* skinned, with a morph target */
    gso_node joint;
} play;

typedef struct play_change {
    const char *name;
    gso_result (*apply)(play *act);
} play_change;

void play_open(play *act, void **state, gso_light_type type);
gso_result play_move(play *act);

/* It ends with a null name. */
extern const play_change play_changes[];

#endif
