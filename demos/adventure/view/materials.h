/* Every material of the game. Their GLSL is in shaders/. */
#ifndef WICK_VIEW_MATERIALS_H
#define WICK_VIEW_MATERIALS_H

#include "view/survey.h"

#include <gesso/material.h>

typedef struct materials {
    gso_material ground;
    gso_material grass;
    gso_material foliage;
    gso_material paint;
    gso_material rock;
    gso_material water;
    gso_material cloud;
} materials;

materials materials_create(gso_context *ctx, const survey *ground, gso_vec3 to_sun);
void materials_update(gso_context *ctx, const materials *self, gso_vec3 hero_position, gso_vec3 eye,
                      float dusk);

#endif
