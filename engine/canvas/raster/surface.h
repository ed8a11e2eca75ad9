/* The image that the kernels paint on. That is the target's own texture if they can store to it.
 * Otherwise it is a stand-in, which starts as a copy of the target and is later drawn back into it.
 */
#ifndef GESSO_CANVAS_RASTER_SURFACE_H
#define GESSO_CANVAS_RASTER_SURFACE_H

#include "canvas/geometry.h"
#include "kit/pool.h"

#include <gesso/pipeline.h>

/* Where the open pass draws. */
typedef struct gso_tiled_destination {
    gso_target target;
    gso_vec2 size;  /* of the part in use, at the top left */
    bool owns_pass; /* otherwise the pass may have an area, which only a draw respects */
} gso_tiled_destination;

typedef struct gso_tiled_surface {
    gso_target_info target;
    gso_texture backdrop; /* holds the pixels so far; null if only the target does */
    gso_texture image;    /* null if a stand-in is yet to be made */
} gso_tiled_surface;

/* Starts zeroed. */
typedef struct gso_stand_in {
    gso_texture texture; /* from the pool; null unless it holds what its target does not */
    gso_vec2 size;
    gso_extent painted;
    gso_pipeline pipeline;
} gso_stand_in;

/* Makes nothing. False if the kernels cannot give the hardware's picture there. */
bool gso_tiled_surface_find(gso_context *ctx, const gso_stand_in *stand_in,
                            gso_tiled_destination destination, gso_tiled_surface *surface);

/* Gives it a backdrop and an image, from the pool, where it has none. If those two then differ, the
 * first dispatch must store every pixel, and gso_stand_in_begin() follows. */
gso_result gso_tiled_surface_complete(gso_context *ctx, gso_pool *pool, gso_stand_in *stand_in,
                                      gso_tiled_destination destination,
                                      gso_tiled_surface *surface);

void gso_stand_in_begin(gso_pool *pool, gso_stand_in *stand_in, gso_vec2 size,
                        gso_tiled_surface *surface);

/* Draws it into the open pass, if there is one to draw. */
gso_result gso_stand_in_return(gso_context *ctx, gso_pool *pool, gso_stand_in *stand_in);

#endif
