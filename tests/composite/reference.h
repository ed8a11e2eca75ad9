/* The operations in double precision, written from their definitions. */
#ifndef GESSO_TESTS_COMPOSITE_REFERENCE_H
#define GESSO_TESTS_COMPOSITE_REFERENCE_H

#include "fixtures.h"

#define PI 3.14159265358979323846

/* Premultiplied pixels. */
typedef struct plane {
    int width;
    int height;
    bool linear;
    double *values;
} plane;

double srgb_decode(double encoded);
double srgb_encode(double light);

plane plane_like(plane model, int width, int height);
plane plane_of(gso_image image, bool linear);

/* Clamps to the edge. */
double *plane_at(plane source, int x, int y);

/* Within `tolerance` of the unrounded reference, as premultiplied 8-bit sRGB. */
void assert_matches(studio work, gso_picture picture, plane expected, double tolerance);

plane reference_resize(plane source, int width, int height, gso_resample_filter filter);
plane reference_blur(plane source, double sigma);

/* From straight 8-bit colours to a premultiplied one. */
void reference_layer(const uint8_t *backdrop, const uint8_t *source, const gso_layer_desc *layer,
                     double result[4]);

#endif
