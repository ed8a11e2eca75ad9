/* What is meshed from distance fields: rocks, and clouds. */
#ifndef WICK_ART_ROCKS_H
#define WICK_ART_ROCKS_H

#include "art/builder.h"

void add_crag(builder *mesh, int variant);
void add_boulder(builder *mesh, int variant);
void add_standing_stone(builder *mesh, int variant);

/* These two are about a unit in radius. */
void add_far_island(builder *mesh, int variant);
void add_cloud(builder *mesh, int variant);

#endif
