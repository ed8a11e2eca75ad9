/* Fitting the two endpoints between which most block formats interpolate, by least squares. */
#ifndef GESSO_IMAGE_BASIS_LINE_FIT_H
#define GESSO_IMAGE_BASIS_LINE_FIT_H

#include "image/basis/texels.h"

/* The normal equations, for colours that each have a weight w from 0 to 1. Start from zeroes. */
typedef struct gso_line_sums {
    float first_first;   /* of (1 - w)^2 */
    float first_second;  /* of (1 - w) w */
    float second_second; /* of w^2 */
    float first[4];      /* of (1 - w) colour */
    float second[4];     /* of w colour */
} gso_line_sums;

typedef struct gso_color_line {
    uint8_t ends[2][4];
    float error; /* squared, less a constant of the colours, which is fine for comparing fits */
} gso_color_line;

/* What a format keeps of each channel. */
typedef struct gso_line_precision {
    float to_code[4];
    float from_code[4]; /* rounded down, this repeats a code's top bits */
} gso_line_precision;

#define GSO_TO_CODE(bits) ((float)((1 << (bits)) - 1) / 255.0f)
#define GSO_FROM_CODE(bits) (256.0f / (1 << (bits)) + 256.0f / (1 << 2 * (bits)))
#define GSO_LINE_PRECISION(red, green, blue)                                                       \
    {                                                                                              \
        {GSO_TO_CODE(red), GSO_TO_CODE(green), GSO_TO_CODE(blue), 1.0f},                           \
        {                                                                                          \
            GSO_FROM_CODE(red), GSO_FROM_CODE(green), GSO_FROM_CODE(blue), 1.0f                    \
        }                                                                                          \
    }

/* The second end makes up for the rounding of the first, so colours that all have one weight
 * between the ends come out finer than either. The weights must not all be 0. */
gso_color_line gso_solve_line(const gso_line_sums *sums, const gso_line_precision *precision);

/* Gives each texel one of `index_count` even steps along the principal axis of the first
 * `channel_count` channels, and fits the ends to those. */
gso_color_line gso_fit_line(const gso_texels *texels, int channel_count, int index_count,
                            const gso_line_precision *precision, uint8_t indices[16]);

/* For one channel, whose ends are its range. */
static GSO_IN_LINE void gso_index_within(const uint8_t values[16], gso_byte_range range,
                                         int index_count, uint8_t indices[16])
{
    const int span = range.most > range.least ? range.most - range.least : 1;
    const float scale = (float)(index_count - 1) / (float)span;
    GSO_AS_VECTORS
    for (int i = 0; i < 16; i++) {
        indices[i] = (uint8_t)(int)((float)(values[i] - range.least) * scale + 0.5f);
    }
}

#endif
