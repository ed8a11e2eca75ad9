/* The smaller things. Those that say so are built in the world's space. */
#ifndef WICK_ART_FURNITURE_H
#define WICK_ART_FURNITURE_H

#include "art/builder.h"

#define TORCH_HEIGHT 1.45f

void add_bonfire(builder *mesh, int variant);
void add_torch(builder *mesh, int variant);
void add_crystals(builder *mesh, int variant);
void add_ember(builder *mesh, int variant);
void add_sky_lantern(builder *mesh, int variant);
void add_gull(builder *mesh, int variant); /* with its wings up */
void add_boat(builder *mesh, int variant);

void add_jetty(builder *mesh, int variant);   /* in the world */
void add_bunting(builder *mesh, int variant); /* in the world, around the plaza */

#endif
