#include "canvas/tile_table.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <gesso/extension.h>

#define LEAST_CAPACITY 16384

void gso_tile_table_begin_canvas(gso_tile_table *tiles, const gso_allocator *allocator)
{
    tiles->queued.allocator = allocator;
    tiles->queued.count = 0;
    tiles->uploaded_clip = 0;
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

gso_result gso_tile_table_upload(gso_context *ctx, gso_tile_table *tiles, size_t clip,
                                 bool with_queued, gso_binding bindings[GSO_TILE_TABLE_BINDINGS])
{
    const gso_path_clip *used = clip ? &tiles->clips[clip - 1] : NULL;
    const size_t first_queued =
        used ? gso_round_up(used->texels.count, (size_t)1 << gso_table_shift(ctx)) : 0;
    const size_t queued_count = with_queued ? tiles->queued.count : 0;
    const size_t needed = gso_max_size(first_queued + queued_count, LEAST_CAPACITY);
    const bool has_clip = clip == tiles->uploaded_clip && needed <= tiles->table.capacity;
    tiles->uploaded_clip = 0;
    GSO_TRY(gso_table_fit(ctx, &tiles->table, GSO_FORMAT_RG32UI, needed, "canvas paths"));
    if (used && !has_clip) {
        GSO_TRY(
            gso_table_write_async(ctx, &tiles->table, 0, used->texels.count, used->texels.items));
    }
    tiles->uploaded_clip = clip;
    GSO_TRY(
        gso_table_write_async(ctx, &tiles->table, first_queued, queued_count, tiles->queued.items));
    bindings[0] = gso_bind_texture("gso_tile_table", tiles->table.texture, (gso_sampler){0});
    bindings[1] =
        gso_bind_ivec3("gso_tile_places", used ? origin_of(&used->block) : 0,
                       used ? gso_tile_block_columns(&used->block) : 0, (int32_t)first_queued);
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
    *tiles = (gso_tile_table){0};
}
