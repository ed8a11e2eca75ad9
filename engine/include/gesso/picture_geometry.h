/* Resizing, cropping and turning pictures, and resizing volumes. See graph.h. */
#ifndef GESSO_PICTURE_GEOMETRY_H
#define GESSO_PICTURE_GEOMETRY_H

#include <gesso/graph.h>

GSO_BEGIN_DECLARATIONS

typedef enum gso_resample_filter {
    GSO_RESAMPLE_LANCZOS3 = 0,
    GSO_RESAMPLE_NEAREST = 1,
    GSO_RESAMPLE_BOX = 2, /* weighs each pixel by the area it covers */
    GSO_RESAMPLE_BILINEAR = 3,
    GSO_RESAMPLE_CATMULL_ROM = 4,
    GSO_RESAMPLE_MITCHELL = 5
} gso_resample_filter;

/* Such as "catmull-rom". NULL for a value past the last. */
GSO_API const char *gso_resample_filter_name(gso_resample_filter filter);

typedef enum gso_resize_mode {
    GSO_RESIZE_EXACT = 0,
    GSO_RESIZE_FIT = 1, /* the largest size with the picture's aspect that fits inside */
    GSO_RESIZE_FILL = 2 /* the smallest that covers it, cropped about the centre */
} gso_resize_mode;

typedef struct gso_resize_desc {
    int width; /* either may be 0, to keep the aspect: it is rounded, and at least 1 */
    int height;
    gso_resample_filter filter;
    gso_resize_mode mode;
    bool never_enlarge;    /* the result is then smaller than was asked for */
    gso_color_space space; /* Default: linear */
    uint64_t reserved[7];
    /* Keeps each value among those under the filter's main lobe, so that Lanczos and the cubics
     * leave no dark ring around a highlight. It is slower, and refuses a shrink in which one pixel
     * reads more than a texture can hold. */
    bool anti_ringing;
} gso_resize_desc;

/* Pixel centres are aligned. The filter is widened when shrinking, and renormalised at the edges.
 */
GSO_API gso_picture gso_picture_resize(gso_context *ctx, gso_picture picture,
                                       const gso_resize_desc *desc);

/* `area` must lie within the picture. */
GSO_API gso_picture gso_picture_crop(gso_context *ctx, gso_picture picture, gso_rect area);

/* A transparent picture of the canvas's width and height, with this one at its x and y. */
GSO_API gso_picture gso_picture_place(gso_context *ctx, gso_picture picture, gso_rect canvas);

GSO_API gso_picture gso_picture_flip(gso_context *ctx, gso_picture picture, bool left_right,
                                     bool top_bottom);

typedef struct gso_rotate_desc {
    float angle;           /* clockwise, in radians */
    gso_color_space space; /* Default: linear */
    uint64_t reserved[7];
    bool anti_ringing; /* as for a resize */
} gso_rotate_desc;

/* Into a picture just large enough. Quarter turns move pixels without filtering. */
GSO_API gso_picture gso_picture_rotate(gso_context *ctx, gso_picture picture,
                                       const gso_rotate_desc *desc);

typedef struct gso_warp_desc {
    gso_affine transform; /* from the picture to the result */
    int width;            /* of the result. Default: the picture's */
    int height;
    /* Nearest, bilinear, or Catmull-Rom for any other. A picture that shrinks much is first resized
     * with this filter, so that it does not alias. */
    gso_resample_filter filter;
    gso_color_space space; /* Default: linear */
    uint64_t reserved[7];
    bool anti_ringing; /* as for a resize */
} gso_warp_desc;

/* The edges are antialiased, and the rest is transparent. */
GSO_API gso_picture gso_picture_warp(gso_context *ctx, gso_picture picture,
                                     const gso_warp_desc *desc);

typedef struct gso_volume_resize_desc {
    gso_texture source; /* both are 3D textures, and both hold floats, or integers of one sign */
    gso_texture destination; /* all of its level 0 is written */
    gso_filter filter;       /* trilinear, or nearest, which integers need */
    uint64_t reserved[8];
} gso_volume_resize_desc;

/* Voxel centres are aligned, edges clamped, and values taken as they are. It runs at once. */
GSO_API gso_result gso_volume_resize(gso_context *ctx, const gso_volume_resize_desc *desc);

GSO_END_DECLARATIONS

#endif
