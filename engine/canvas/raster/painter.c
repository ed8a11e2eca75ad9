#include "canvas/raster/painter.h"

#include "base/error.h"
#include "base/numbers.h"
#include "kit/steady_play.h"

#include <gesso/capabilities.h>
#include <gesso/pass.h>

#define IDLE_CANVASES 240
#define SPARE_BYTES ((uint64_t)64 << 20)

/* What a run is painted with. */
typedef struct tools {
    gso_tiled_kernels kernels;
    gso_tiled_surface surface;
} tools;

/* The tiles that hold these pixels. */
static gso_rect grid_over(gso_rect pixels)
{
    const int left = pixels.x / GSO_GROUP_WIDTH;
    const int top = pixels.y / GSO_GROUP_HEIGHT;
    return (gso_rect){left, top, (pixels.x + pixels.width - 1) / GSO_GROUP_WIDTH - left + 1,
                      (pixels.y + pixels.height - 1) / GSO_GROUP_HEIGHT - top + 1};
}

static gso_rect all_of(const gso_tiled_destination *destination)
{
    return (gso_rect){0, 0, (int)destination->size.x, (int)destination->size.y};
}

/* Runs take turns in two buffers, so that one is placed while the last is still being painted. */
static gso_result acquire_placed(gso_context *ctx, gso_tiled_painter *painter,
                                 const gso_target_info *target)
{
    const gso_rect grid = grid_over((gso_rect){0, 0, target->width, target->height});
    const size_t size = (size_t)(grid.width + grid.height) * GSO_MAX_BLOCKS * GSO_BLOCK_BYTES +
                        (size_t)GSO_TILED_RUN_CAPACITY * GSO_MAX_RECORD_BYTES;
    gso_buffer next;
    GSO_TRY(gso_pool_acquire_buffer(ctx, &painter->pool, size, &next));
    gso_pool_release(&painter->pool, painter->placed.id);
    painter->placed = next;
    return GSO_OK;
}

static gso_result gather_tools(gso_context *ctx, gso_tiled_painter *painter,
                               const gso_tiled_run *run, tools *with)
{
    const gso_target_info *target = &with->surface.target;
    painter->pool.label = "canvas tiles";
    painter->pool.max_idle_rounds = IDLE_CANVASES;
    painter->pool.max_spare_bytes = SPARE_BYTES;
    GSO_TRY(acquire_placed(ctx, painter, target));
    GSO_TRY(gso_tiled_kernels_get(ctx, &painter->kernels, run->variant, run->blend,
                                  target->color_formats[0], &with->kernels));
    return gso_tiled_surface_complete(ctx, &painter->pool, &painter->stand_in, run->destination,
                                      &with->surface);
}

/* Adds the bindings that both kernels have, and returns the new count. */
static int bind_run(const gso_tiled_run *run, gso_rect grid)
{
    const gso_rect clip = gso_rect_of_extent(run->load.reach);
    gso_binding *next = run->bindings + run->binding_count;
    *next++ =
        gso_bind_ivec4("gso_clip_box", clip.x, clip.y, clip.x + clip.width, clip.y + clip.height);
    *next++ = gso_bind_ivec4("gso_grid", grid.x, grid.y, grid.width, grid.height);
    *next++ = gso_bind_int("gso_piece_count", run->load.piece_count);
    return (int)(next - run->bindings);
}

static gso_result place(gso_context *ctx, const gso_tiled_painter *painter,
                        const gso_tiled_run *run, gso_dispatch_desc dispatch)
{
    gso_binding *next = run->bindings + dispatch.binding_count;
    *next++ = gso_bind_buffer("gso_placed", painter->placed, GSO_ACCESS_WRITE);
    *next++ = gso_bind_range("gso_pieces", run->pieces, GSO_ACCESS_READ);
    *next++ = gso_bind_range("gso_details", run->details, GSO_ACCESS_READ);
    dispatch.binding_count = (int)(next - run->bindings);
    return gso_dispatch(ctx, &dispatch);
}

static gso_result paint_blocks(gso_context *ctx, gso_tiled_painter *painter,
                               const gso_tiled_run *run, gso_tiled_surface *surface,
                               gso_dispatch_desc dispatch, int first_block, int block_count)
{
    const gso_rect all = all_of(&run->destination);
    const bool stores_all = surface->backdrop.id != surface->image.id;
    gso_binding *next = run->bindings + dispatch.binding_count;
    *next++ = gso_bind_buffer("gso_placed", painter->placed, GSO_ACCESS_READ);
    *next++ = gso_bind_texture("gso_backdrop", surface->backdrop, (gso_sampler){0});
    *next++ = gso_bind_image("gso_surface", surface->image, 0, GSO_ACCESS_WRITE);
    *next++ = gso_bind_ivec4("gso_surface_shape", all.width, all.height, surface->target.bottom_up,
                             stores_all);
    *next++ = gso_bind_ivec2("gso_blocks", first_block, block_count);
    dispatch.binding_count = (int)(next - run->bindings);
    GSO_TRY(gso_dispatch(ctx, &dispatch));
    if (stores_all) {
        gso_stand_in_begin(&painter->pool, &painter->stand_in, run->destination.size, surface);
    }
    painter->stand_in.painted = gso_extent_union(painter->stand_in.painted, run->load.reach);
    return GSO_OK;
}

static gso_result paint(gso_context *ctx, gso_tiled_painter *painter, const gso_tiled_run *run,
                        tools *with)
{
    const bool stores_all = with->surface.backdrop.id != with->surface.image.id;
    const gso_rect grid =
        grid_over(stores_all ? all_of(&run->destination) : gso_rect_of_extent(run->load.reach));
    const int block_count = (run->load.piece_count + GSO_BLOCK_PIECES - 1) / GSO_BLOCK_PIECES;
    gso_dispatch_desc dispatch = {with->kernels.place,
                                  {(uint32_t)block_count},
                                  .bindings = run->bindings,
                                  .binding_count = bind_run(run, grid)};
    GSO_TRY(place(ctx, painter, run, dispatch));
    dispatch.program = with->kernels.paint;
    dispatch.groups[0] = (uint32_t)grid.width;
    dispatch.groups[1] = (uint32_t)grid.height;
    dispatch.in_open_pass = true;
    for (int first = 0; first < block_count; first += with->kernels.most_blocks) {
        GSO_TRY(paint_blocks(ctx, painter, run, &with->surface, dispatch, first,
                             gso_min_int(block_count - first, with->kernels.most_blocks)));
    }
    return GSO_OK;
}

/* The kernels serve many runs, and so does a stand-in. Each is made once the runs that went without
 * it have lost enough. */
static bool is_worth_tools(gso_tiled_painter *painter, const gso_tiled_run *run,
                           const gso_tiled_surface *surface, float gain)
{
    const float cost =
        surface->image.id ? 0.0f : gso_stand_in_cost(run->destination.size, !surface->backdrop.id);
    painter->missed_gain += gain;
    if (painter->missed_gain <= cost) {
        return false;
    }
    painter->total_gain += painter->missed_gain - cost;
    if (painter->total_gain < GSO_GAIN_WORTH_KERNELS) {
        painter->missed_gain = cost;
        return false;
    }
    painter->missed_gain = 0.0f;
    return true;
}

gso_result gso_tiled_paint(gso_context *ctx, gso_tiled_painter *painter, const gso_tiled_run *run,
                           bool *is_painted)
{
    const bool is_forced = gso_context_capabilities(ctx)->rasterizer_forced;
    const float gain = is_forced ? INFINITY : gso_run_load_gain(run->load, run->variant.features);
    tools with;
    *is_painted = false;
    if (painter->has_failed || !gso_extent_has_area(run->load.reach) || !(gain > 0.0f) ||
        (!is_forced && gso_steady_play_has_begun(ctx)) ||
        !gso_tiled_surface_find(ctx, &painter->stand_in, run->destination, &with.surface)) {
        painter->missed_gain = 0.0f;
        return GSO_OK;
    }
    if (!is_worth_tools(painter, run, &with.surface, gain)) {
        return GSO_OK;
    }
    const gso_result gathered = gather_tools(ctx, painter, run, &with);
    if (gathered != GSO_OK) {
        /* Nobody asked for kernels that would pass the memory budget. */
        painter->has_failed = !is_forced || gathered == GSO_ERROR_LIMIT;
        return painter->has_failed ? GSO_OK : gathered;
    }
    *is_painted = true;
    return paint(ctx, painter, run, &with);
}

gso_result gso_tiled_settle(gso_context *ctx, gso_tiled_painter *painter)
{
    return gso_stand_in_return(ctx, &painter->pool, &painter->stand_in);
}

void gso_tiled_end_canvas(gso_context *ctx, gso_tiled_painter *painter)
{
    gso_pool_end_round(ctx, &painter->pool);
    painter->placed = (gso_buffer){0};
    painter->missed_gain = 0.0f;
}

void gso_tiled_clear(gso_context *ctx, gso_tiled_painter *painter)
{
    gso_variant_cache_clear(&painter->kernels);
    gso_pool_clear(ctx, &painter->pool);
    gso_pipeline_destroy(ctx, painter->stand_in.pipeline);
    *painter = (gso_tiled_painter){0};
}
