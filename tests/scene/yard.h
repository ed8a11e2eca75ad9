/* A stage with a larger picture, for light that depends on what is around. */
#ifndef GESSO_TESTS_SCENE_YARD_H
#define GESSO_TESTS_SCENE_YARD_H

#include "fixtures.h"

enum {
    YARD_SIZE = 128
};

/* Linear light, as the stage's pixels are. */
typedef struct yard_picture {
    uint8_t pixels[YARD_SIZE][YARD_SIZE][4];
} yard_picture;

/* The stage's own pixels are not used afterwards. */
void yard_open(stage *set, void **state);
void yard_draw(stage *set, yard_picture *picture);

/* The pixel that shows a point in the world. */
const uint8_t *yard_at(const stage *set, const yard_picture *picture, gso_vec3 point);

/* The mean and the greatest difference of a colour channel, in levels. */
double yard_mean_difference(const yard_picture *first, const yard_picture *second);
int yard_most_difference(const yard_picture *first, const yard_picture *second);

gso_node yard_box(stage *set, gso_material material, gso_vec3 least, gso_vec3 most);

/* Six slabs of a thickness around an empty box, under one node. */
gso_node yard_room(stage *set, gso_material material, gso_bounds inside, float thickness);

gso_material yard_matte(stage *set, float albedo);
gso_material yard_mirror(stage *set);

/* An environment of one colour. */
gso_environment yard_even_sky(stage *set, gso_color light);

#endif
