/* Filters that read a pixel's neighbours. Each result has its picture's size, and edges are clamped
 * unless it says otherwise. Lengths are in pixels. See graph.h. */
#ifndef GESSO_PICTURE_FILTERS_H
#define GESSO_PICTURE_FILTERS_H

#include <gesso/graph.h>

GSO_BEGIN_DECLARATIONS

#define GSO_MAX_BLUR_SIGMA 100000
#define GSO_MAX_CONVOLUTION_SIZE 127

typedef struct gso_blur_desc {
    float sigma;           /* the standard deviation. 0 changes nothing that shows */
    gso_color_space space; /* Default: linear */
    uint64_t reserved[8];
} gso_blur_desc;

/* A Gaussian blur, whose cost does not grow with sigma. */
GSO_API gso_picture gso_picture_blur(gso_context *ctx, gso_picture picture,
                                     const gso_blur_desc *desc);

typedef struct gso_sharpen_desc {
    float sigma;               /* Default: 1 */
    gso_optional_float amount; /* Default: 1 */
    float threshold;           /* smaller differences are left alone, to spare noise */
    gso_color_space space;     /* Default: sRGB */
    uint64_t reserved[8];
} gso_sharpen_desc;

/* An unsharp mask: picture + amount x (picture - blurred), of straight colour. Keeps alpha. */
GSO_API gso_picture gso_picture_sharpen(gso_context *ctx, gso_picture picture,
                                        const gso_sharpen_desc *desc);

typedef struct gso_convolve_desc {
    /* Rows from the top, laid on the picture as written (not mirrored), with the weight at
     * (width / 2, height / 2) on the pixel itself. They are used as given, not normalised. */
    const float *weights;
    int width;
    int height;
    float bias;            /* added to each colour */
    bool keep_alpha;       /* filters the colours alone, as weights that sum to 0 need */
    gso_color_space space; /* Default: linear */
    uint64_t reserved[8];
} gso_convolve_desc;

GSO_API gso_picture gso_picture_convolve(gso_context *ctx, gso_picture picture,
                                         const gso_convolve_desc *desc);

typedef struct gso_sobel_desc {
    gso_color_space space; /* Default: sRGB */
    uint64_t reserved[8];
} gso_sobel_desc;

/* The strength of edges in each colour, scaled so that a step from 0 to 1 gives 1. Keeps alpha. */
GSO_API gso_picture gso_picture_sobel(gso_context *ctx, gso_picture picture,
                                      const gso_sobel_desc *desc);

typedef struct gso_morphology_desc {
    int radius;            /* the square is 2 x radius + 1 on a side */
    gso_color_space space; /* Default: sRGB */
    uint64_t reserved[8];
} gso_morphology_desc;

/* The largest, or the smallest, of each premultiplied channel within a square. */
GSO_API gso_picture gso_picture_dilate(gso_context *ctx, gso_picture picture,
                                       const gso_morphology_desc *desc);
GSO_API gso_picture gso_picture_erode(gso_context *ctx, gso_picture picture,
                                      const gso_morphology_desc *desc);

typedef struct gso_drop_shadow_desc {
    int x;
    int y;
    float sigma;
    gso_optional_color color; /* sRGB, straight. Default: black at half opacity */
    gso_color_space space;    /* that the picture is laid on its shadow in. Default: sRGB */
    uint64_t reserved[8];
} gso_drop_shadow_desc;

/* The picture over a blurred copy of its shape. gso_picture_place() makes room for the shadow. */
GSO_API gso_picture gso_picture_drop_shadow(gso_context *ctx, gso_picture picture,
                                            const gso_drop_shadow_desc *desc);

typedef struct gso_bloom_desc {
    gso_optional_float threshold; /* only linear light above this glows. Default: 1 */
    gso_optional_float intensity; /* the share of that light that is added as glow. Default: 0.5 */
    float radius; /* about how far the glow reaches. Default: a tenth of the shorter side */
    uint64_t reserved[8];
} gso_bloom_desc;

/* Adds a glow around bright light. Use it before tone mapping. */
GSO_API gso_picture gso_picture_bloom(gso_context *ctx, gso_picture picture,
                                      const gso_bloom_desc *desc);

typedef struct gso_frequency_desc {
    float cutoff; /* in cycles per pixel, up to 0.5: where the Butterworth response is a half */
    int order;    /* higher is steeper, and rings more. Default: 2 */
    gso_color_space space; /* Default: linear for a low pass, sRGB for a high pass */
    uint64_t reserved[8];
} gso_frequency_desc;

/* Filters through a Fourier transform, with mirrored edges. The low pass scales frequency f by
 * 1 / (1 + (f / cutoff)^(2 x order)). The high pass is what that removes, plus mid grey, with the
 * picture's alpha. They need the whole picture, so it must fit the texture size limit. */
GSO_API gso_picture gso_picture_low_pass(gso_context *ctx, gso_picture picture,
                                         const gso_frequency_desc *desc);
GSO_API gso_picture gso_picture_high_pass(gso_context *ctx, gso_picture picture,
                                          const gso_frequency_desc *desc);

typedef struct gso_distance_desc {
    float radius; /* required */
    uint64_t reserved[8];
} gso_distance_desc;

/* Opaque grey data: min(d / radius, 1), where d is the exact Euclidean distance to the nearest
 * pixel whose alpha is a half or more. */
GSO_API gso_picture gso_picture_distance(gso_context *ctx, gso_picture picture,
                                         const gso_distance_desc *desc);

GSO_END_DECLARATIONS

#endif
