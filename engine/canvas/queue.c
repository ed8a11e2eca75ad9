/* The queue's textures, and its way to the GPU. */
#include "canvas/canvas.h"

#include "base/error.h"

#include <gesso/capabilities.h>

/* Each advance of a stream costs a fence, so small runs share one. */
#define BYTES_BETWEEN_ADVANCES (128 * 1024)

void gso_run_release_textures(gso_context *ctx, gso_canvas_run *run)
{
    for (int slot = 0; slot < run->slot_count; slot++) {
        gso_texture_destroy(ctx, run->slots[slot].texture);
    }
    run->slot_count = 0;
}

static gso_result stream_out(gso_canvas *canvas, const void *data, size_t element_size,
                             gso_buffer_range *range)
{
    const size_t size = (size_t)canvas->run.piece_count * element_size;
    if (!canvas->stream.id) {
        const gso_stream_desc desc = {.label = "canvas", .internal = true};
        canvas->stream = gso_stream_create(canvas->ctx, &desc);
        if (!canvas->stream.id) {
            return gso_canvas_last_code(canvas->ctx);
        }
    }
    canvas->streamed_bytes += size;
    return gso_stream_write(canvas->ctx, canvas->stream, data, size, range);
}

static gso_result draw_stretches(gso_canvas *canvas, const int *counts, int stretch_count,
                                 gso_run_placement placement)
{
    gso_canvas_run part = canvas->run;
    part.slot_count = 1;
    for (int stretch = 0; stretch < stretch_count; stretch++) {
        if (counts[stretch] > 0) {
            part.slots[0] = canvas->run.slots[stretch % GSO_CANVAS_TEXTURES];
            part.piece_count = counts[stretch];
            placement.pieces.size = (size_t)part.piece_count * sizeof(gso_piece);
            GSO_TRY(gso_run_draw(canvas, &part, &placement));
            placement.pieces.offset += placement.pieces.size;
        }
    }
    return GSO_OK;
}

static gso_result draw_queue(gso_canvas *canvas)
{
    const bool is_software = gso_context_capabilities(canvas->ctx)->software;
    const int *counts = NULL;
    const int stretch_count = is_software ? gso_queue_regroup(canvas, &counts) : 0;
    gso_run_placement placement = {.view = GSO_AFFINE_IDENTITY, .opacity = 1.0f};
    GSO_TRY(stream_out(canvas, canvas->pieces, sizeof *canvas->pieces, &placement.pieces));
    if (canvas->run.features & GSO_FEATURE_SHAPES) {
        GSO_TRY(stream_out(canvas, canvas->details, sizeof *canvas->details, &placement.details));
    }
    GSO_TRY(counts ? draw_stretches(canvas, counts, stretch_count, placement)
                   : gso_run_draw(canvas, &canvas->run, &placement));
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
    gso_run_release_textures(canvas->ctx, &canvas->run);
    canvas->run = (gso_canvas_run){.blend = canvas->state.blend};
    return result;
}

gso_result gso_queue_make_room(gso_canvas *canvas)
{
    gso_queue_place_sprites(canvas);
    return gso_queue_has_room(canvas) ? GSO_OK : gso_queue_flush(canvas);
}

static uint32_t flags_for(gso_context *ctx, const gso_texture_info *info)
{
    const gso_format_info *format = gso_format_describe(info->format);
    uint32_t flags = 0;
    if (format->channel_count == 4 && info->alpha_mode == GSO_ALPHA_STRAIGHT) {
        flags |= GSO_PIECE_STRAIGHT;
    }
    if (format->srgb || info->color_space == GSO_COLOR_SPACE_LINEAR) {
        flags |= GSO_PIECE_LINEAR;
    } else if (info->color_space == GSO_COLOR_SPACE_SRGB) {
        flags |= GSO_PIECE_ENCODED;
    }
    if (format->channel_count == 1) {
        flags |= GSO_PIECE_GREY;
    }
    if (!gso_format_supports(ctx, info->format, GSO_FORMAT_CAN_FILTER)) {
        flags |= GSO_PIECE_UNFILTERED;
    }
    return flags;
}

/* Why a texture cannot be a sprite, or NULL. */
static const char *find_fault(const gso_canvas *canvas, const gso_texture_info *info)
{
    const gso_channel_type type = gso_format_describe(info->format)->channel_type;
    if (info->kind != GSO_TEXTURE_2D) {
        return "is not 2D";
    }
    if (type != GSO_CHANNEL_UNORM && type != GSO_CHANNEL_FLOAT) {
        return "holds integers or depth, not colour";
    }
    if (info->width > UINT16_MAX || info->height > UINT16_MAX) {
        return "has a side of more than 65535 texels";
    }
    return info->storage_id == canvas->target_storage ? "is the one being drawn to" : NULL;
}

static gso_result add_slot(gso_canvas *canvas, gso_texture texture)
{
    gso_context *ctx = canvas->ctx;
    gso_texture_info info;
    GSO_TRY(gso_canvas_note(canvas, gso_texture_get_info(ctx, texture, &info)));
    const char *fault = find_fault(canvas, &info);
    if (fault) {
        return gso_canvas_refuse(canvas, GSO_ERROR_INVALID_ARGUMENT, "texture \"%s\" %s",
                                 info.label, fault);
    }
    gso_canvas_run *run = &canvas->run;
    if (run->slot_count == GSO_CANVAS_TEXTURES) {
        GSO_TRY(gso_queue_flush(canvas));
    }
    const uint16_t height = (uint16_t)info.height;
    run->slots[run->slot_count] = (gso_texture_slot){
        .given_id = texture.id,
        .texture = gso_texture_share(ctx, texture),
        .width = info.width,
        .height = info.height,
        .flags = flags_for(ctx, &info) | (uint32_t)run->slot_count,
        .bottom_up = info.bottom_up,
        .size = {(float)info.width, (float)info.height},
        .whole = {0, info.bottom_up ? height : 0, (uint16_t)info.width,
                  info.bottom_up ? 0 : height},
    };
    if (!run->slots[run->slot_count].texture.id) {
        return gso_canvas_note(canvas, gso_canvas_last_code(ctx));
    }
    run->slot_count++;
    return GSO_OK;
}

gso_result gso_queue_find_slot(gso_canvas *canvas, gso_texture texture,
                               const gso_texture_slot **slot)
{
    GSO_TRY(gso_queue_make_room(canvas));
    gso_canvas_run *run = &canvas->run;
    int index = 0;
    while (index < run->slot_count && run->slots[index].given_id != texture.id) {
        index++;
    }
    if (index == run->slot_count || !gso_object_is_alive(canvas->ctx, texture.id)) {
        GSO_TRY(add_slot(canvas, texture));
        index = run->slot_count - 1;
    }
    canvas->slot_guesses[(uint8_t)texture.id] = (uint8_t)index;
    canvas->stale_count = gso_object_stale_count(canvas->ctx);
    run->slots[index].alive_at = *canvas->stale_count;
    *slot = &run->slots[index];
    return GSO_OK;
}
