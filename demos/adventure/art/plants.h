/* Trees, bushes and grass. Leaves are dyed, and their uv1.x is how far they flutter. */
#ifndef WICK_ART_PLANTS_H
#define WICK_ART_PLANTS_H

#include "art/builder.h"

#define GRASS_PATCH_SIDE 4.0f

void add_broadleaf(builder *mesh, int variant);
void add_pine(builder *mesh, int variant);
void add_bush(builder *mesh, int variant);
void add_loose_leaf(builder *mesh, int variant);

/* A flat square of blades and flowers, for shaders/grass.glsl to plant. A patch with fewer has the
 * first of the same blades, made wider. */
void add_grass_patch(builder *mesh, int blade_count, bool curved);

#endif
