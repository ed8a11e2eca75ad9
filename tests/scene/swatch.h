/* The stage's quad with one material, which a test replaces for each picture. */
#ifndef GESSO_TESTS_SCENE_SWATCH_H
#define GESSO_TESTS_SCENE_SWATCH_H

#include "fixtures.h"

typedef struct swatch {
    stage set;
    gso_material material;
    gso_node node;
} swatch;

stage *swatch_open(swatch *sample, void **state);

/* Returns the pixel at the centre. */
const uint8_t *swatch_draw(swatch *sample, gso_material_desc desc);

gso_node add_sun(stage *set, float lux, gso_vec3 direction);

/* Black on the left and 0.8 on the right, 1 behind the swatch. */
void add_backing(stage *set);

/* GGX times the Smith visibility, with the light and the eye along the normal. */
double head_on_lobe(double roughness);

#endif
