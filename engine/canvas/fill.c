#include "canvas/fill.h"

#include "base/error.h"
#include "base/memory.h"
#include "canvas/paint.h"

/* The CPU's steps on an outline that take about as long as llvmpipe does to paint a pixel. */
#define STEPS_OF_PIXEL 8.0

gso_result gso_canvas_find_outline(gso_canvas *canvas, gso_path_data *path, const gso_pen *pen,
                                   gso_seen_outline *seen)
{
    seen->pixels = (gso_rect){0};
    seen->work = gso_path_workspace_get(canvas->ctx);
    if (!seen->work) {
        return gso_canvas_note(canvas, gso_canvas_last_code(canvas->ctx));
    }
    const gso_rect clip = gso_rect_of_extent(canvas->state.clip);
    const gso_result result = gso_path_outline(
        seen->work, path, pen, gso_canvas_wide_transform(canvas), clip, &seen->outline);
    if (result != GSO_OK) {
        return gso_canvas_note(canvas, gso_path_work_fail(canvas->ctx, result));
    }
    seen->pixels = gso_outline_pixels(&seen->outline, clip);
    canvas->effort += (seen->outline.making_steps + seen->outline.tiling_steps) / STEPS_OF_PIXEL;
    return GSO_OK;
}

static gso_result add_blocks(gso_canvas *canvas, const gso_tile_block *blocks, size_t count,
                             const gso_paint *paint, gso_piece painted)
{
    for (size_t index = 0; index < count; index++) {
        if (index == 0 || !gso_queue_has_room(canvas)) {
            canvas->tiles.is_held = true;
            const gso_result result = gso_paint_make_room(canvas, paint, &painted);
            canvas->tiles.is_held = false;
            GSO_TRY(result);
        }
        const gso_tile_block *block = &blocks[index];
        gso_piece piece = painted;
        piece.place = (gso_affine){.a = (float)block->pixels.width,
                                   .d = (float)block->pixels.height,
                                   .e = (float)block->pixels.x,
                                   .f = (float)block->pixels.y};
        piece.flags |= block->is_solid ? GSO_PIECE_SOLID : 0;
        gso_piece_set_index(piece.source, block->headers);
        gso_queue_add(canvas, piece);
        canvas->effort += piece.place.a * piece.place.d;
    }
    return GSO_OK;
}

/* In place of headers, its block has where the grid's corner is in pixels, the size of a pixel in
 * the grid, and where the grid is in the table, with its count of columns. */
static gso_result add_cells(gso_canvas *canvas, const gso_seen_outline *seen,
                            const gso_paint *paint, gso_piece piece)
{
    gso_texel_list *queued = &canvas->tiles.queued;
    if (!gso_texel_list_reserve(queued, 2)) {
        return gso_canvas_refuse(canvas, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    const gso_placed_outline *outline = &seen->outline;
    const gso_cell_grid *grid = outline->cells;
    const gso_xy corner = gso_xy_step(outline->offset, gso_xy_from(grid->corner), outline->scale);
    const gso_tile_block block = {seen->pixels, (uint32_t)queued->count};
    queued->items[queued->count++] = gso_texel_of_floats((float)corner.x, (float)corner.y);
    queued->items[queued->count++] = gso_texel_of_float_and_bits(
        (float)(1.0 / outline->scale), grid->first | (uint32_t)grid->column_count << 24);
    piece.flags |= GSO_PIECE_CELLS;
    return add_blocks(canvas, &block, 1, paint, piece);
}

/* Under an effect a path is one block, which gso_canvas_uv() then spans. */
gso_result gso_canvas_draw_path_within(gso_canvas *canvas, gso_path_data *path, const gso_pen *pen,
                                       const gso_paint *paint, gso_extent pixels)
{
    gso_seen_outline seen;
    GSO_TRY(gso_canvas_find_outline(canvas, path, pen, &seen));
    pixels = gso_extent_intersect(pixels, gso_extent_of_rect(seen.pixels));
    if (!gso_extent_has_area(pixels)) {
        return GSO_OK;
    }
    seen.pixels = gso_rect_of_extent(pixels);
    gso_tile_table *tiles = &canvas->tiles;
    if (gso_tile_table_is_busy(tiles) || !gso_queue_has_room(canvas)) {
        GSO_TRY(gso_queue_flush(canvas));
    } else if (canvas->unplaced.count > 0) {
        gso_queue_place_sprites(canvas);
    }
    gso_piece piece;
    GSO_TRY(gso_paint_encode(canvas, paint, seen.pixels, &piece));
    bool has_cells = false;
    if ((seen.outline.cells && !gso_tile_table_find_cells(tiles, &seen.outline, &has_cells)) ||
        (!has_cells && !gso_outline_to_tiles(seen.work, &seen.outline, seen.pixels,
                                             canvas->effect.share, &tiles->queued))) {
        return gso_canvas_refuse(canvas, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    const gso_tile_grid *grid = &seen.work->grid;
    tiles->path_count++;
    return has_cells ? add_cells(canvas, &seen, paint, piece)
                     : add_blocks(canvas, grid->blocks, grid->block_count, paint, piece);
}

static gso_result draw_path(gso_canvas *canvas, gso_path_data *path, const gso_pen *pen,
                            const gso_paint *paint)
{
    return gso_canvas_draw_path_within(canvas, path, pen, paint, canvas->state.clip);
}

/* It owns what its pen and its paint point to. */
typedef struct recorded_path {
    gso_path_data path;
    bool is_stroked;
    gso_pen pen;
    gso_paint paint;
} recorded_path;

static gso_result draw_recorded(gso_canvas *canvas, void *data)
{
    recorded_path *step = data;
    return draw_path(canvas, &step->path, step->is_stroked ? &step->pen : NULL, &step->paint);
}

static void release_recorded(gso_context *ctx, void *data)
{
    recorded_path *step = data;
    gso_path_data_free(&step->path);
    gso_deallocate(gso_context_allocator(ctx), step->pen.dashes);
    gso_deallocate(gso_context_allocator(ctx), step->paint.stops);
    gso_texture_destroy(ctx, step->paint.texture);
}

static bool copy_paint(gso_context *ctx, const gso_paint *paint, gso_paint *copy)
{
    *copy = *paint;
    copy->stops = NULL;
    copy->texture = (gso_texture){0};
    if (paint->kind == GSO_PAINT_IMAGE) {
        copy->texture = gso_texture_share(ctx, paint->texture);
    } else if (paint->kind != GSO_PAINT_COLOR) {
        copy->stops = gso_duplicate(gso_context_allocator(ctx), paint->stops,
                                    (size_t)paint->stop_count * sizeof *paint->stops);
    }
    return paint->kind == GSO_PAINT_COLOR || copy->texture.id || copy->stops;
}

static gso_result record_path(gso_canvas *canvas, const gso_path_data *path, const gso_pen *pen,
                              const gso_paint *paint)
{
    static const gso_batch_step_type type = {sizeof(recorded_path), draw_recorded,
                                             release_recorded};
    recorded_path *step = gso_batch_add_step(canvas, &type);
    if (!step) {
        return gso_canvas_last_code(canvas->ctx);
    }
    step->path = (gso_path_data){path->allocator, .fill_rule = path->fill_rule};
    gso_path_data_add_path(&step->path, path, GSO_AFFINE_IDENTITY);
    step->is_stroked = pen != NULL;
    step->pen = pen ? *pen : step->pen;
    if (step->pen.dashes) {
        step->pen.dashes = gso_duplicate(path->allocator, step->pen.dashes,
                                         (size_t)step->pen.dash_count * sizeof *step->pen.dashes);
    }
    if (!copy_paint(canvas->ctx, paint, &step->paint) || step->path.is_out_of_memory ||
        (step->pen.dash_count > 0 && !step->pen.dashes)) {
        return gso_canvas_refuse(canvas, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    return GSO_OK;
}

gso_result gso_canvas_add_path(gso_canvas *canvas, gso_path_data *path, const gso_pen *pen,
                               const gso_paint *paint)
{
    static const gso_paint white = {0};
    paint = paint ? paint : &white;
    GSO_TRY(gso_paint_check(canvas, paint));
    return canvas->mode == GSO_CANVAS_RECORDING ? record_path(canvas, path, pen, paint)
                                                : draw_path(canvas, path, pen, paint);
}

static gso_result add_path_of(gso_canvas *canvas, gso_path path, const gso_pen *pen,
                              const gso_paint *paint)
{
    gso_path_data *data = gso_path_get(canvas->ctx, path);
    return data ? gso_canvas_add_path(canvas, data, pen, paint)
                : gso_canvas_note(canvas, gso_canvas_last_code(canvas->ctx));
}

gso_result gso_canvas_fill(gso_context *ctx, gso_path path, const gso_paint *paint)
{
    gso_canvas *canvas = gso_canvas_get_open(ctx);
    return canvas ? add_path_of(canvas, path, NULL, paint) : gso_canvas_last_code(ctx);
}

gso_result gso_canvas_stroke(gso_context *ctx, gso_path path, const gso_stroke *stroke,
                             const gso_paint *paint)
{
    gso_canvas *canvas = gso_canvas_get_open(ctx);
    if (!canvas) {
        return gso_canvas_last_code(ctx);
    }
    gso_pen pen;
    const char *fault = gso_pen_from(stroke, &pen);
    return fault ? gso_canvas_refuse(canvas, GSO_ERROR_INVALID_ARGUMENT, "%s", fault)
                 : add_path_of(canvas, path, &pen, paint);
}
