/* What the tests of shadows build their scenes from. */
#ifndef GESSO_TESTS_SCENE_SHADOW_SCENES_H
#define GESSO_TESTS_SCENE_SHADOW_SCENES_H

#include "fixtures.h"

/* A stage whose boxes are white and matte, and lie around `origin`. */
typedef struct yard {
    stage set;
    gso_mesh box;
    gso_material matte;
    gso_vec3 origin;
} yard;

void yard_open(yard *place, void **state, gso_vec3 origin);
gso_vec3 yard_point(const yard *place, gso_vec3 offset);
void yard_look(yard *place, gso_vec3 eye, gso_vec3 look_at, float fov);

gso_node yard_add_box(yard *place, gso_vec3 size, gso_vec3 center);
void yard_add_ground(yard *place, float side);

/* Closed, 6 m square and 3 m high, with walls of 10 cm. It has no floor of its own. */
void yard_add_room(yard *place);

/* The light casts shadows. */
gso_node yard_add_light(yard *place, gso_light light, gso_vec3 position);

/* Draws the stage, and returns a copy that is drawn without shadows. */
stage draw_with_and_without(stage *set);

/* The most that shadows take from a pixel's red, and the most red of any pixel. */
int most_darkening(stage *set);
int brightest_red(stage *set);

/* After a render. */
gso_scene_info info_after_drawing(stage *set);

#endif
