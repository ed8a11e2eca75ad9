/* From an outline to tiles, in one of two ways; or to cells. */
#ifndef GESSO_CANVAS_PATH_RASTER_H
#define GESSO_CANVAS_PATH_RASTER_H

#include "canvas/path/chains.h"
#include "canvas/path/tiles.h"

/* Where a kept outline's cells are among the texels that stay on the GPU. Starts zeroed. */
typedef struct gso_cell_grid {
    uint64_t generation; /* of those texels, when it was made */
    uint64_t last_use;
    uint32_t first;       /* the cells' headers, row after row, and then their edges */
    uint32_t texel_count; /* 0 if the outline is too large or too intricate */
    int column_count;
    gso_vec2 corner; /* in the chains' units */
} gso_cell_grid;

/* Chains, and where they go: a point is at `offset` plus `scale` times itself. */
typedef struct gso_placed_outline {
    gso_chains chains; /* borrowed */
    gso_xy_box box;    /* in pixels; empty if there is nothing */
    double scale;
    gso_xy offset;
    bool is_resolved; /* if not, the chains descend and are sorted, and the rule applies */
    gso_region_rule rule;
    gso_cell_grid *cells; /* of a resolved one that was found kept; otherwise NULL */
    double making_steps;  /* as a sweep counts them; 0 for one that was found kept */
    double tiling_steps;  /* of each draw */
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

/* cells.c */

/* Tiles serve one place and scale. Cells take longer to make, but serve wherever an outline goes,
 * at any `scale` down to the root of a half, with no more work for the CPU. False if memory runs
 * out. */
bool gso_cells_make(const gso_chains *chains, gso_texel_list *texels, gso_cell_grid *grid);

/* scanline.c */

/* About how many nanoseconds gso_scan_outline() takes, for chains of this height in all. */
double gso_scan_cost(double height);

/* Gives each tile bytes, from 16 x 16 samples a pixel. Crossings cost it nothing, so it takes what
 * is too tangled to sweep or too long to bin. False if memory runs out. */
bool gso_scan_outline(const gso_placed_outline *outline, gso_tile_grid *grid);

#endif
