#include "canvas/tile_table.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <gesso/extension.h>

#define LEAST_CAPACITY 16384

/* In texels. The second is a few milliseconds' work. */
#define MOST_CELL_TEXELS ((size_t)1 << 20)
#define CELL_TEXELS_OF_CANVAS 32768

#define CANVASES_OF_PERIOD 256

static void drop_cells(gso_kept_cells *cells)
{
    cells->texels.count = 0;
    cells->uploaded_count = 0;
    cells->generation++;
}

void gso_tile_table_begin_canvas(gso_tile_table *tiles, const gso_allocator *allocator)
{
    tiles->queued.allocator = allocator;
    tiles->queued.count = 0;
    tiles->uploaded_clip = 0;

    gso_kept_cells *cells = &tiles->cells;
    cells->texels.allocator = allocator;
    cells->generation += cells->generation == 0;
    if (cells->canvas_count++ % CANVASES_OF_PERIOD == 0) {
        if (cells->texels.count >= MOST_CELL_TEXELS && cells->used_count < MOST_CELL_TEXELS / 2) {
            drop_cells(cells);
        }
        cells->period++;
        cells->used_count = 0;
    }
    cells->count_at_start = cells->texels.count;
}

bool gso_tile_table_find_cells(gso_tile_table *tiles, const gso_placed_outline *outline,
                               bool *has_cells)
{
    gso_kept_cells *cells = &tiles->cells;
    gso_cell_grid *grid = outline->cells;
    *has_cells = false;
    if (grid->generation != cells->generation) {
        const size_t count = cells->texels.count;
        if (count >= MOST_CELL_TEXELS || count - cells->count_at_start >= CELL_TEXELS_OF_CANVAS) {
            return true;
        }
        if (!gso_cells_make(&outline->chains, &cells->texels, grid)) {
            return false;
        }
        grid->generation = cells->generation;
    }
    cells->used_count += grid->last_use != cells->period ? grid->texel_count : 0;
    grid->last_use = cells->period;
    *has_cells = grid->texel_count > 0;
    return true;
}

gso_path_clip *gso_tile_table_clip_at(gso_tile_table *tiles, size_t place)
{
    const gso_allocator *allocator = tiles->queued.allocator;
    const size_t old_capacity = tiles->clip_capacity;
    if (!GSO_RESERVE(allocator, tiles->clips, tiles->clip_capacity, place + 1)) {
        return NULL;
    }
    for (size_t index = old_capacity; index < tiles->clip_capacity; index++) {
        tiles->clips[index] = (gso_path_clip){.texels.allocator = allocator};
    }
    return &tiles->clips[place];
}

/* Where the header of the target's first tile would be. */
static int32_t origin_of(const gso_tile_block *block)
{
    return (int32_t)block->headers - block->pixels.x / GSO_TILE_WIDTH -
           block->pixels.y / GSO_TILE_HEIGHT * gso_tile_block_columns(block);
}

static gso_result write_from(gso_context *ctx, const gso_tile_table *tiles, size_t place,
                             const gso_texel_list *texels, size_t first)
{
    return first < texels->count
               ? gso_table_write_async(ctx, &tiles->table, place + first, texels->count - first,
                                       texels->items + first)
               : GSO_OK;
}

/* Whole rows go to the GPU in one write. */
static bool fill_last_row(gso_texel_list *texels, size_t row)
{
    const size_t missing =
        texels->count > row ? gso_round_up(texels->count, row) - texels->count : 0;
    if (missing > 0) {
        if (!gso_texel_list_reserve(texels, missing)) {
            return false;
        }
        memset(texels->items + texels->count, 0, missing * sizeof *texels->items);
        texels->count += missing;
    }
    return true;
}

gso_result gso_tile_table_upload(gso_context *ctx, gso_tile_table *tiles, size_t clip,
                                 bool with_queued, gso_binding bindings[GSO_TILE_TABLE_BINDINGS])
{
    gso_kept_cells *cells = &tiles->cells;
    const gso_path_clip *used = clip ? &tiles->clips[clip - 1] : NULL;
    const size_t row = (size_t)1 << gso_table_shift(ctx);
    const size_t first_of_clip = gso_round_up(cells->texels.count, row);
    const size_t first_queued = first_of_clip + (used ? gso_round_up(used->texels.count, row) : 0);
    if (with_queued && !fill_last_row(&tiles->queued, row)) {
        return gso_context_fail(ctx, GSO_ERROR_OUT_OF_MEMORY, "canvas: out of memory");
    }
    const size_t needed =
        gso_max_size(first_queued + (with_queued ? tiles->queued.count : 0), LEAST_CAPACITY);
    cells->uploaded_count = needed <= tiles->table.capacity ? cells->uploaded_count : 0;
    const bool has_clip = clip == tiles->uploaded_clip && needed <= tiles->table.capacity &&
                          cells->uploaded_count == cells->texels.count;
    tiles->uploaded_clip = 0;
    GSO_TRY(gso_table_fit(ctx, &tiles->table, GSO_FORMAT_RG32UI, needed, "canvas paths"));
    GSO_TRY(write_from(ctx, tiles, 0, &cells->texels, cells->uploaded_count));
    cells->uploaded_count = cells->texels.count;
    if (used && !has_clip) {
        GSO_TRY(write_from(ctx, tiles, first_of_clip, &used->texels, 0));
    }
    tiles->uploaded_clip = clip;
    if (with_queued) {
        GSO_TRY(write_from(ctx, tiles, first_queued, &tiles->queued, 0));
    }
    bindings[0] = gso_bind_texture("gso_tile_table", tiles->table.texture, (gso_sampler){0});
    bindings[1] = gso_bind_ivec4("gso_tile_places", used ? origin_of(&used->block) : 0,
                                 used ? gso_tile_block_columns(&used->block) : 0,
                                 (int32_t)first_queued, (int32_t)first_of_clip);
    return GSO_OK;
}

void gso_tile_table_free(gso_context *ctx, gso_tile_table *tiles)
{
    const gso_allocator *allocator = gso_context_allocator(ctx);
    for (size_t index = 0; index < tiles->clip_capacity; index++) {
        gso_deallocate(allocator, tiles->clips[index].texels.items);
    }
    gso_deallocate(allocator, tiles->clips);
    gso_deallocate(allocator, tiles->queued.items);
    gso_table_free(ctx, &tiles->table);
    gso_deallocate(allocator, tiles->cells.texels.items);
    *tiles = (gso_tile_table){.cells.generation = tiles->cells.generation + 1};
}
