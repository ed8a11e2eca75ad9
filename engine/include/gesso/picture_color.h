/* Changing each pixel's colour: matrices, look-up tables and tone mapping. All work on straight
 * colour. See graph.h. */
#ifndef GESSO_PICTURE_COLOR_H
#define GESSO_PICTURE_COLOR_H

#include <gesso/graph.h>
#include <gesso/lut.h>
#include <gesso/tone_map.h>

GSO_BEGIN_DECLARATIONS

typedef struct gso_color_matrix_desc {
    /* As SVG's feColorMatrix: a row each for red, green, blue and alpha, holding the weights of
     * those four and then an offset. */
    float rows[4][5];
    gso_color_space space; /* Default: sRGB */
    uint64_t reserved[8];
} gso_color_matrix_desc;

/* Results are clamped to between 0 and 1, except that colours from float sources may pass 1. */
GSO_API gso_picture gso_picture_color_matrix(gso_context *ctx, gso_picture picture,
                                             const gso_color_matrix_desc *desc);

/* The CSS filter functions, in this order, as one matrix. The factors default to 1. */
typedef struct gso_adjust_desc {
    gso_optional_float brightness;
    gso_optional_float contrast;
    gso_optional_float saturation;
    float hue; /* radians */
    gso_optional_float opacity;
    gso_color_space space; /* Default: sRGB */
    uint64_t reserved[8];
} gso_adjust_desc;

GSO_API gso_picture gso_picture_adjust(gso_context *ctx, gso_picture picture,
                                       const gso_adjust_desc *desc);

typedef struct gso_tone_map_desc {
    gso_tone_map curve;
    gso_optional_float exposure; /* multiplies the light first. Default: 1 */
    uint64_t reserved[8];
} gso_tone_map_desc;

GSO_API gso_picture gso_picture_tone_map(gso_context *ctx, gso_picture picture,
                                         const gso_tone_map_desc *desc);

typedef struct gso_grade_desc {
    gso_lut lut;                 /* the graph keeps it alive */
    gso_optional_float strength; /* 0 changes nothing. Default: 1 */
    gso_color_space space;       /* of the table's inputs and outputs. Default: sRGB */
    uint64_t reserved[8];
} gso_grade_desc;

/* Looks colours up: linearly in a 1D table, tetrahedrally in a 3D one. */
GSO_API gso_picture gso_picture_grade(gso_context *ctx, gso_picture picture,
                                      const gso_grade_desc *desc);

GSO_END_DECLARATIONS

#endif
