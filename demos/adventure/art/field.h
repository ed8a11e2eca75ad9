/* Meshes the surface of a distance field, with surface nets: each cell that the surface crosses has
 * one vertex, and each edge that it crosses has a quad. */
#ifndef WICK_ART_FIELD_H
#define WICK_ART_FIELD_H

#include "art/builder.h"

/* `distance` is negative inside. The surface is white, and open where it leaves `bounds`. */
void add_field(builder *mesh, float (*distance)(gso_vec3 position), gso_bounds bounds, float cell);

#endif
