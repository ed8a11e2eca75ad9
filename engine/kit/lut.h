/* Colour look-up tables on the GPU, which shaders/kit/lut.glsl reads. */
#ifndef GESSO_KIT_LUT_H
#define GESSO_KIT_LUT_H

#include "kit/cube.h"

#include <gesso/extension.h>
#include <gesso/lut.h>
#include <gesso/texture.h>

typedef struct gso_lut_data {
    gso_cube_table tables[GSO_CUBE_TABLES];
    gso_texture textures[GSO_CUBE_TABLES];
} gso_lut_data;

extern const gso_object_type gso_lut_type;

/* Takes a colour to its place in a table: the `scale` and `low` of the shader's functions. */
typedef struct gso_lut_domain {
    float scale[4];
    float low[4];
} gso_lut_domain;

gso_lut_domain gso_lut_domain_of(const gso_cube_table *table);

#endif
