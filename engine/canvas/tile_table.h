/* The one texture from which a draw reads coverage and paints. First come the cells of kept paths,
 * which stay; then the tiles of the path that clips it, which stay while that does; and then those
 * of its own paths. */
#ifndef GESSO_CANVAS_TILE_TABLE_H
#define GESSO_CANVAS_TILE_TABLE_H

#include "canvas/path/raster.h"
#include "kit/table.h"

#include <gesso/binding.h>

#define GSO_TILE_TABLE_BINDINGS 2
#define GSO_TEXELS_OF_RUN 65536
#define GSO_PATHS_OF_RUN 512

/* It holds all the path clips that were in force as it was made. */
typedef struct gso_path_clip {
    gso_texel_list texels;
    gso_tile_block block;
} gso_path_clip;

/* Cells are only added, until so few are in use that all are dropped. */
typedef struct gso_kept_cells {
    gso_texel_list texels;
    size_t uploaded_count;
    uint64_t generation; /* rises when they are dropped */
    uint64_t canvas_count;
    size_t count_at_start; /* of this canvas */
    uint64_t period;       /* a count of some canvases */
    size_t used_count;     /* in this period */
} gso_kept_cells;

/* Starts zeroed. */
typedef struct gso_tile_table {
    gso_table table;
    gso_kept_cells cells;
    gso_texel_list queued;
    int path_count; /* in the queue */
    bool is_held;   /* a path is being added, so its texels must outlast a flush */
    gso_path_clip *clips;
    size_t clip_capacity;
    size_t uploaded_clip; /* a place in the list, plus 1; or 0 */
} gso_tile_table;

void gso_tile_table_begin_canvas(gso_tile_table *tiles, const gso_allocator *allocator);

/* Whether the queue's paths are work enough to give to the GPU, while the program makes more. */
static inline bool gso_tile_table_is_busy(const gso_tile_table *tiles)
{
    return tiles->queued.count > GSO_TEXELS_OF_RUN || tiles->path_count >= GSO_PATHS_OF_RUN;
}

/* Whether the GPU should be told to start on the queue at once. Kept paths take the CPU less time
 * than the GPU. After a large upload, a flush costs NVIDIA's driver more than it gains. */
static inline bool gso_tile_table_is_ready_early(const gso_tile_table *tiles)
{
    return tiles->path_count >= GSO_PATHS_OF_RUN && tiles->queued.count < GSO_TEXELS_OF_RUN / 8;
}

static inline void gso_tile_table_end_run(gso_tile_table *tiles)
{
    tiles->path_count = 0;
    tiles->queued.count = tiles->is_held ? tiles->queued.count : 0;
}

/* Finds or makes a kept outline's cells, and sets `*has_cells` if that worked. It makes only so
 * many in one canvas, and none once the room for them is full. False if memory runs out. */
bool gso_tile_table_find_cells(gso_tile_table *tiles, const gso_placed_outline *outline,
                               bool *has_cells);

/* The clip at a place in the list, which grows to hold it; or NULL if memory runs out. */
gso_path_clip *gso_tile_table_clip_at(gso_tile_table *tiles, size_t place);

/* Writes what a draw needs, and fills in its bindings. `clip` is as `uploaded_clip`. */
gso_result gso_tile_table_upload(gso_context *ctx, gso_tile_table *tiles, size_t clip,
                                 bool with_queued, gso_binding bindings[GSO_TILE_TABLE_BINDINGS]);

/* It can be used again, and no path then finds its old cells. */
void gso_tile_table_free(gso_context *ctx, gso_tile_table *tiles);

#endif
