/* The one texture from which a draw reads tiles and paints: first those of the path that clips it,
 * which stay while that does, and then those of its own paths. */
#ifndef GESSO_CANVAS_TILE_TABLE_H
#define GESSO_CANVAS_TILE_TABLE_H

#include "canvas/path/tiles.h"
#include "kit/table.h"

#include <gesso/binding.h>

#define GSO_TILE_TABLE_BINDINGS 2

/* It holds all the path clips that were in force as it was made. */
typedef struct gso_path_clip {
    gso_texel_list texels;
    gso_tile_block block;
} gso_path_clip;

/* Starts zeroed. */
typedef struct gso_tile_table {
    gso_table table;
    gso_texel_list queued;
    bool is_held; /* a path is being added, so its texels must outlast a flush */
    gso_path_clip *clips;
    size_t clip_capacity;
    size_t uploaded_clip; /* a place in the list, plus 1; or 0 */
} gso_tile_table;

void gso_tile_table_begin_canvas(gso_tile_table *tiles, const gso_allocator *allocator);

static inline void gso_tile_table_end_run(gso_tile_table *tiles)
{
    tiles->queued.count = tiles->is_held ? tiles->queued.count : 0;
}

/* The clip at a place in the list, which grows to hold it; or NULL if memory runs out. */
gso_path_clip *gso_tile_table_clip_at(gso_tile_table *tiles, size_t place);

/* Writes what a draw needs, and fills in its bindings. `clip` is as `uploaded_clip`. */
gso_result gso_tile_table_upload(gso_context *ctx, gso_tile_table *tiles, size_t clip,
                                 bool with_queued, gso_binding bindings[GSO_TILE_TABLE_BINDINGS]);

void gso_tile_table_free(gso_context *ctx, gso_tile_table *tiles);

#endif
