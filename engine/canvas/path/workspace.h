/* The memory that a context's paths are worked on in. It grows to what the largest needs. */
#ifndef GESSO_CANVAS_PATH_WORKSPACE_H
#define GESSO_CANVAS_PATH_WORKSPACE_H

#include "canvas/path/raster.h"
#include "canvas/path/stroke.h"
#include "canvas/path/sweep.h"

typedef struct gso_path_workspace {
    gso_polygons polygons;
    gso_polygons pressed;
    gso_stroker stroker;
    gso_chains loops;
    gso_chains chains;
    gso_chains boundary;
    gso_sweep_memory sweep;
    gso_bins bins;
    gso_tile_grid grid;
    gso_path_data line; /* for a gso_line that is drawn as a path */
} gso_path_workspace;

/* Of a path's stroke, or without a pen, of its fill. */
static inline gso_region_rule gso_region_rule_of(const gso_path_data *path, const gso_pen *pen)
{
    return (gso_region_rule){path->fill_rule, pen != NULL, pen ? pen->align : GSO_STROKE_CENTER};
}

/* NULL, with the error set, if memory runs out. */
gso_path_workspace *gso_path_workspace_get(gso_context *ctx);

/* Sets the error for the failure of some work on a path, and returns it. */
gso_result gso_path_work_fail(gso_context *ctx, gso_result failure);

#endif
