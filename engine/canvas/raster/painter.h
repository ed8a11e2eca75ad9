/* The second way to turn a run into pixels: by two kernels, in place of a draw. */
#ifndef GESSO_CANVAS_RASTER_PAINTER_H
#define GESSO_CANVAS_RASTER_PAINTER_H

#include "canvas/raster/choice.h"
#include "canvas/raster/kernels.h"
#include "canvas/raster/surface.h"

#define GSO_TILED_RUN_CAPACITY (GSO_MAX_BLOCKS * GSO_BLOCK_PIECES)
#define GSO_TILED_BINDINGS 8

/* Starts zeroed. */
typedef struct gso_tiled_painter {
    gso_variant_cache kernels;
    gso_pool pool;
    gso_buffer placed; /* of the last run */
    gso_stand_in stand_in;
    float total_gain;  /* of all runs, whichever way they went */
    float missed_gain; /* of the latest runs, for want of a stand-in */
    bool
        has_failed; /* to get what it needs, which leaves all to the hardware until it is cleared */
} gso_tiled_painter;

typedef struct gso_tiled_run {
    gso_tiled_destination destination;
    gso_canvas_variant_key variant;
    gso_canvas_blend blend;
    gso_buffer_range pieces;
    gso_buffer_range details;
    gso_run_load load;
    gso_binding *bindings; /* those of its draw, with room for GSO_TILED_BINDINGS more */
    int binding_count;
} gso_tiled_run;

/* Paints a run and sets `*is_painted`, unless it is better left to the hardware. */
gso_result gso_tiled_paint(gso_context *ctx, gso_tiled_painter *painter, const gso_tiled_run *run,
                           bool *is_painted);

/* Brings the target up to date. It must come before anything else uses the target or its pass. */
gso_result gso_tiled_settle(gso_context *ctx, gso_tiled_painter *painter);

void gso_tiled_end_canvas(gso_context *ctx, gso_tiled_painter *painter);
void gso_tiled_clear(gso_context *ctx, gso_tiled_painter *painter);

#endif
