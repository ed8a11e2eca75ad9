/* For tests of what happens to a picture after it is drawn. */
#ifndef GESSO_TESTS_SCENE_POST_FIXTURES_H
#define GESSO_TESTS_SCENE_POST_FIXTURES_H

#include "fixtures.h"

/* As stage_open(), but skips the test on a device without half-float targets. */
void stage_open_with_floats(stage *set, void **state);

/* The stage as it is now, drawn eight times as large with no effects and averaged on the CPU. */
stage stage_supersampled(const stage *set);

/* Of the differences between the channels of two pictures, in levels. */
double stage_mean_error(const stage *first, const stage *second);
int stage_worst_error(const stage *first, const stage *second);

/* Renders into a half-float target, with no tone mapping. */
typedef struct light_picture {
    float pixels[STAGE_SIZE][STAGE_SIZE][4];
} light_picture;

light_picture stage_draw_light(stage *set);

/* A quad of one light, `width` of the stage's pixels wide and high, around a point. */
gso_node stage_add_square(stage *set, gso_vec3 center, float width, gso_vec3 light);

/* Unlit, with `count` x `count` smoothly filtered blotches between two colours. */
gso_material stage_blotches(stage *set, int count, gso_vec3 from, gso_vec3 to);

#endif
