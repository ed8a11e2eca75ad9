/* The two kernels that turn a run into pixels, compiled for each mix of features that is used.
 * shaders/canvas/raster/record.glsl describes what passes between them. */
#ifndef GESSO_CANVAS_RASTER_KERNELS_H
#define GESSO_CANVAS_RASTER_KERNELS_H

#include "canvas/variants.h"

enum {
    GSO_GROUP_WIDTH = 16, /* of the tile that a group paints */
    GSO_GROUP_HEIGHT = 8,
    GSO_BLOCK_PIECES = 128,
    GSO_MAX_BLOCKS = 128, /* that one dispatch paints */
    GSO_BLOCK_BYTES = 16,
    GSO_MAX_RECORD_BYTES = 11 * 16
};

typedef struct gso_tiled_kernels {
    gso_program place;
    gso_program paint;
    int most_blocks; /* for one dispatch of `paint` */
} gso_tiled_kernels;

/* What the kernels store to for a target of this format; GSO_FORMAT_DEFAULT if they cannot blend as
 * it would. */
gso_format gso_tiled_surface_format(gso_format target_format);

/* The programs are the cache's. */
gso_result gso_tiled_kernels_get(gso_context *ctx, gso_variant_cache *cache,
                                 gso_canvas_variant_key variant, gso_canvas_blend blend,
                                 gso_format target_format, gso_tiled_kernels *kernels);

#endif
