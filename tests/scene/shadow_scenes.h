/* What the tests of shadows build their scenes from. */
#ifndef GESSO_TESTS_SCENE_SHADOW_SCENES_H
#define GESSO_TESTS_SCENE_SHADOW_SCENES_H

#include "fixtures.h"

/* A stage whose boxes are white and matte, and lie around `origin`. */
typedef struct court {
    stage set;
    gso_mesh box;
    gso_material matte;
    gso_vec3 origin;
} court;

void court_open(court *place, void **state, gso_vec3 origin);
gso_vec3 court_point(const court *place, gso_vec3 offset);
void court_look(court *place, gso_vec3 eye, gso_vec3 look_at, float fov);

gso_node court_add_box(court *place, gso_vec3 size, gso_vec3 center);
void court_add_ground(court *place, float side);

/* Closed, 6 m square and 3 m high, with walls of 10 cm. It has no floor of its own. */
void court_add_room(court *place);

/* The light casts shadows. */
gso_node court_add_light(court *place, gso_light light, gso_vec3 position);

/* Draws the stage, and returns a copy that is drawn without shadows. */
stage draw_with_and_without(stage *set);

/* The most that shadows take from a pixel's red, and the most red of any pixel. */
int most_darkening(stage *set);
int brightest_red(stage *set);

/* After a render. */
gso_scene_info info_after_drawing(stage *set);

#endif
