/* The queue's way to the GPU. */
#include "canvas/canvas.h"

#include "base/error.h"
#include "canvas/recording.h"

#include <gesso/capabilities.h>

/* Each advance of a stream costs a fence, so small runs share one. */
#define BYTES_BETWEEN_ADVANCES (128 * 1024)

/* A run of this many pieces that mixes textures is worth the sprite atlas. */
#define PIECES_WORTH_ATLAS 256

/* A driver may hold draws back until their chunk is fenced, so short chunks start the GPU early.
 * One that is not mapped is fastest when it is written just once. */
static size_t chunk_size_for(const gso_context *ctx, bool for_long_runs)
{
    const size_t run_count = gso_context_capabilities(ctx)->persistent_mapping ? 2 : 1;
    return (for_long_runs ? (size_t)GSO_TILED_RUN_CAPACITY : run_count * GSO_RUN_CAPACITY) *
           sizeof(gso_piece);
}

/* A long run would push the program's own data out of the cache, and wait for each line of a chunk
 * to be read before it is overwritten. `to` is aligned, as a stream's ranges are. */
static void copy_past_cache(void *to, const void *from, size_t size)
{
    size_t done = 0;
#ifdef GSO_HAS_SSE2
    for (; done + sizeof(__m128i) <= size; done += sizeof(__m128i)) {
        const size_t index = done / sizeof(__m128i);
        _mm_stream_si128((__m128i *)to + index, _mm_loadu_si128((const __m128i *)from + index));
    }
    _mm_sfence();
#endif
    memcpy((char *)to + done, (const char *)from + done, size - done);
}

static bool is_long(const gso_canvas *canvas)
{
    return canvas->run.piece_count > GSO_RUN_CAPACITY;
}

static gso_result stream_out(gso_canvas *canvas, const void *data, size_t element_size,
                             gso_buffer_range *range)
{
    gso_context *ctx = canvas->ctx;
    const size_t size = (size_t)canvas->run.piece_count * element_size;
    gso_stream *stream = is_long(canvas) ? &canvas->long_stream : &canvas->stream;
    if (!stream->id) {
        const gso_stream_desc desc = {gso_queue_buffer_usage(canvas),
                                      chunk_size_for(ctx, is_long(canvas)), .label = "canvas",
                                      .internal = true};
        *stream = gso_stream_create(ctx, &desc);
        if (!stream->id) {
            return gso_canvas_last_code(ctx);
        }
    }
    if (!is_long(canvas)) {
        canvas->streamed_bytes += size;
        return gso_stream_write(ctx, *stream, data, size, range);
    }
    void *mapped = gso_stream_map(ctx, *stream, size, range);
    if (!mapped) {
        return gso_canvas_last_code(ctx);
    }
    copy_past_cache(mapped, data, size);
    return gso_stream_commit(ctx, *stream, size);
}

/* Notes what would be drawn faster from copies of the textures. */
static void note_slow_work(gso_canvas *canvas)
{
    const gso_canvas_run *run = &canvas->run;
    canvas->atlas.is_wanted |= run->unit_count > 1 && run->piece_count >= PIECES_WORTH_ATLAS;
    if ((run->sprite_flags & GSO_PIECE_STRAIGHT) &&
        canvas->copies.slow_pixels < GSO_SLOW_PIXELS_WORTH_COPIES) {
        canvas->copies.slow_pixels += gso_queue_area(canvas);
    }
}

/* Shapes are noted as they are added. */
static void touch_quads(gso_canvas *canvas)
{
    gso_extent extent = GSO_EXTENT_NOWHERE;
    for (int index = 0; index < canvas->run.piece_count; index++) {
        if (!gso_piece_is_shape(&canvas->pieces[index])) {
            extent = gso_extent_union(extent, gso_extent_of_square(canvas->pieces[index].place));
        }
    }
    gso_canvas_touch(canvas, extent);
}

static gso_result draw_queue(gso_canvas *canvas)
{
    note_slow_work(canvas);
    if (canvas->layers.count > 0) {
        touch_quads(canvas);
    }
    gso_run_placement placement = {.view = GSO_AFFINE_IDENTITY, .opacity = 1.0f};
    if (canvas->has_kernels) {
        placement.load = gso_run_load_of(canvas->pieces, canvas->details, canvas->run.piece_count,
                                         canvas->state.clip);
    }
    GSO_TRY(stream_out(canvas, canvas->pieces, sizeof *canvas->pieces, &placement.pieces));
    if (canvas->run.features & GSO_FEATURE_SHAPES) {
        GSO_TRY(stream_out(canvas, canvas->details, sizeof *canvas->details, &placement.details));
    }
    GSO_TRY(gso_run_draw(canvas, &canvas->run, &placement));
    if (gso_tile_table_is_ready_early(&canvas->tiles)) {
        GSO_TRY(gso_context_flush(canvas->ctx));
    }
    if (is_long(canvas)) {
        return gso_stream_advance(canvas->ctx, canvas->long_stream);
    }
    if (canvas->streamed_bytes < BYTES_BETWEEN_ADVANCES) {
        return GSO_OK;
    }
    canvas->streamed_bytes = 0;
    return gso_stream_advance(canvas->ctx, canvas->stream);
}

gso_result gso_queue_flush(gso_canvas *canvas)
{
    gso_result result = GSO_OK;
    gso_queue_place_sprites(canvas);
    if (canvas->run.piece_count > 0) {
        const bool is_recording = canvas->mode == GSO_CANVAS_RECORDING;
        result = is_recording ? gso_batch_take_queue(canvas) : draw_queue(canvas);
    }
    gso_canvas_note(canvas, result);
    gso_queue_discard(canvas);
    return result;
}

gso_result gso_queue_settle(gso_canvas *canvas)
{
    const gso_result flushed = gso_queue_flush(canvas);
    const gso_result settled =
        gso_canvas_note(canvas, gso_tiled_settle(canvas->ctx, &canvas->tiled));
    return gso_first_failure(flushed, settled);
}

void gso_queue_discard(gso_canvas *canvas)
{
    gso_run_release_textures(canvas->ctx, &canvas->run);
    canvas->run = (gso_canvas_run){.blend = canvas->state.blend};
    canvas->slot_epoch++;
    gso_tile_table_end_run(&canvas->tiles);
}

gso_result gso_queue_make_room(gso_canvas *canvas)
{
    gso_queue_place_sprites(canvas);
    return gso_queue_has_room(canvas) ? GSO_OK : gso_queue_flush(canvas);
}
