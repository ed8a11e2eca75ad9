#ifndef WICK_ART_GRASS_H
#define WICK_ART_GRASS_H

#include "art/builder.h"

#define GRASS_PATCH_SIDE 4.0f

/* A flat square of blades and flowers, for shaders/grass.glsl to plant. A patch with fewer has the
 * first of the same blades, made wider. */
void add_grass_patch(builder *mesh, int blade_count, bool curved);

#endif
