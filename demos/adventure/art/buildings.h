/* What the villagers have built. Each faces +Z from the origin, and roofs are dyed. */
#ifndef WICK_ART_BUILDINGS_H
#define WICK_ART_BUILDINGS_H

#include "art/builder.h"

extern const gso_vec3 chimney_top;
extern const gso_vec3 windmill_hub;

void add_cottage(builder *mesh, int variant);
void add_windmill(builder *mesh, int variant);
void add_sails(builder *mesh, int variant); /* around the origin */
void add_beacon(builder *mesh, int variant);

#endif
