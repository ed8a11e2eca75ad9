/* Clipping by paths. A new clip is multiplied by the one in force, so a shader reads only one. */
#include "canvas/canvas.h"

#include "base/error.h"
#include "canvas/fill.h"

/* The place in the list that no saved state needs. */
static size_t first_free_place(const gso_canvas *canvas)
{
    return canvas->saved_count > 0 ? canvas->saved[canvas->saved_count - 1].path_clip_count : 0;
}

/* It is made in the place after its own, since it may replace the clip that it is multiplied by. */
static bool make_clip(gso_canvas *canvas, gso_path_workspace *work,
                      const gso_placed_outline *outline, gso_rect pixels, size_t place)
{
    gso_tile_table *tiles = &canvas->tiles;
    gso_path_clip *clip = gso_tile_table_clip_at(tiles, place + 1);
    if (!clip) {
        return false;
    }
    clip->texels.count = 0;
    if (!gso_outline_to_tiles(work, outline, pixels, true, &clip->texels)) {
        return false;
    }
    clip->block = work->grid.blocks[0];
    canvas->effort += (double)clip->texels.count;
    const gso_path_clip *outer =
        canvas->state.path_clip ? &tiles->clips[canvas->state.path_clip - 1] : NULL;
    if (outer &&
        !gso_tile_block_intersect(&clip->block, &clip->texels, &outer->block, &outer->texels)) {
        return false;
    }
    const gso_path_clip spare = tiles->clips[place];
    tiles->clips[place] = *clip;
    *clip = spare;
    tiles->uploaded_clip = 0;
    return true;
}

gso_result gso_canvas_clip_path(gso_context *ctx, gso_path path)
{
    gso_canvas *canvas = gso_canvas_get_open(ctx);
    if (!canvas) {
        return gso_canvas_last_code(ctx);
    }
    GSO_TRY(gso_canvas_refuse_in_batch(canvas, "a clip"));
    gso_path_data *data = gso_path_get(ctx, path);
    if (!data) {
        return gso_canvas_note(canvas, gso_canvas_last_code(ctx));
    }
    gso_seen_outline seen;
    GSO_TRY(gso_canvas_find_outline(canvas, data, NULL, &seen));
    gso_canvas_state state = canvas->state;
    state.clip = gso_extent_of_rect(seen.pixels);
    if (seen.pixels.width > 0 && !gso_outline_is_whole_pixels(&seen.outline)) {
        GSO_TRY(gso_queue_flush(canvas));
        const size_t place = first_free_place(canvas);
        if (!make_clip(canvas, seen.work, &seen.outline, seen.pixels, place)) {
            return gso_canvas_refuse(canvas, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
        }
        state.path_clip = place + 1;
        state.path_clip_count = place + 1;
    }
    return gso_canvas_change_state(canvas, &state);
}
