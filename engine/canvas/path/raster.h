/* From an outline to tiles, in one of two ways. */
#ifndef GESSO_CANVAS_PATH_RASTER_H
#define GESSO_CANVAS_PATH_RASTER_H

#include "canvas/path/chains.h"
#include "canvas/path/tiles.h"

/* Chains, and where they go: a point is at `offset` plus `scale` times itself. */
typedef struct gso_placed_outline {
    gso_chains chains; /* borrowed */
    gso_xy_box box;    /* in pixels; empty if there is nothing */
    double scale;
    gso_xy offset;
    bool is_resolved; /* by the sweep. If not, the chains are sorted, and the rule applies */
    gso_region_rule rule;
} gso_placed_outline;

/* binning.c */

/* Memory that lasts from one outline to the next. Starts zeroed. */
typedef struct gso_bins {
    struct gso_bin *tiles; /* all zeroes between outlines, unless `is_dirty` */
    size_t tile_capacity;
    struct gso_band_span *spans;
    size_t span_capacity;
    struct gso_binned_run *runs;
    size_t run_capacity;
    bool is_dirty;
} gso_bins;

/* Lists a resolved outline's edges in the tiles that they touch. False if memory runs out. */
bool gso_bin_outline(gso_bins *bins, const gso_placed_outline *outline, gso_tile_grid *grid);

/* scanline.c */

/* About how many nanoseconds gso_scan_outline() takes, for chains of this height in all. */
double gso_scan_cost(double height);

/* Gives each tile bytes, from 16 x 16 samples a pixel. Crossings cost it nothing, so it takes what
 * is too tangled to sweep or too long to bin. False if memory runs out. */
bool gso_scan_outline(const gso_placed_outline *outline, gso_tile_grid *grid);

#endif
