/* Trees, bushes and flowers. Leaves are dyed, and their uv1.x is how far they flutter. */
#ifndef WICK_ART_PLANTS_H
#define WICK_ART_PLANTS_H

#include "art/builder.h"

void add_broadleaf(builder *mesh, int variant);
void add_pine(builder *mesh, int variant);
void add_bush(builder *mesh, int variant);
void add_lupins(builder *mesh, int variant);
void add_toadstools(builder *mesh, int variant);
void add_loose_leaf(builder *mesh, int variant);

#endif
