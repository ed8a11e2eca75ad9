/* A reference for coverage: polygons cut by many scanlines, in doubles, with no care for speed. */
#ifndef GESSO_TESTS_CANVAS_EXACT_AREA_H
#define GESSO_TESTS_CANVAS_EXACT_AREA_H

#include "fixtures.h"

/* Of 255. Rounding takes a half, and the reference's scanlines a half at each level edge. */
#define EXACT 2.0

typedef struct exact_edge {
    double from_x, from_y, to_x, to_y;
} exact_edge;

/* Starts zeroed. */
typedef struct exact_shape {
    exact_edge *edges;
    size_t count;
    bool is_even_odd;
} exact_shape;

void exact_add_polygon(exact_shape *shape, const gso_vec2 *points, size_t count,
                       gso_affine transform);

/* The largest difference, of 255, between the shape's coverage and the alpha that was last read.
 * Frees the shape. */
double exact_worst_difference(exact_shape *shape, const sheet *page);

#endif
