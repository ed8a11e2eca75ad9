/* Putting pixels from the CPU into a texture, and deriving its mipmaps. */
#include "core/buffer.h"
#include "core/context.h"
#include "core/stream.h"
#include "core/texture.h"

#include <string.h>

static bool needs_conversion(gso_format format)
{
    return gso_format_describe(format)->channel_type == GSO_CHANNEL_DEPTH &&
           format != GSO_FORMAT_DEPTH32F;
}

/* Any stencil becomes 0. */
static void convert_depth_row(gso_format format, const unsigned char *from, size_t size,
                              unsigned char *to)
{
    const size_t stored_size = sizeof(uint32_t) * gso_gl_size_factor(format);
    for (size_t index = 0; index < size / sizeof(float); index++) {
        float depth = 0.0f;
        memcpy(&depth, from + index * sizeof depth, sizeof depth);
        const double clamped = depth > 1.0f ? 1.0 : (depth > 0.0f ? depth : 0.0);
        uint32_t words[2] = {0};
        if (format == GSO_FORMAT_DEPTH32F_STENCIL8) {
            memcpy(words, &depth, sizeof depth);
        } else if (format == GSO_FORMAT_DEPTH24_STENCIL8) {
            words[0] = (uint32_t)(clamped * 0xFFFFFF + 0.5) << 8;
        } else {
            words[0] = (uint32_t)(clamped * UINT32_MAX + 0.5);
        }
        memcpy(to + index * stored_size, words, stored_size);
    }
}

static size_t packed_size(const gso_texture_data *texture, const gso_transfer *transfer)
{
    return transfer->row_size * transfer->row_count * (size_t)transfer->region.depth *
           gso_gl_size_factor(texture->gl.format);
}

/* Lays the rows out as GL takes them: packed, in stored order, and with depth converted. */
static void pack_rows(const gso_texture_data *texture, const gso_transfer *transfer,
                      const unsigned char *data, unsigned char *packed)
{
    const gso_format format = texture->gl.format;
    const bool converts = needs_conversion(format);
    if (!converts && !texture->bottom_up && transfer->region.row_stride == transfer->row_size) {
        memcpy(packed, data, transfer->size);
        return;
    }
    for (size_t row = 0; row < transfer->row_count * (size_t)transfer->region.depth; row++) {
        const unsigned char *from =
            data + gso_transfer_row_offset(transfer, row, texture->bottom_up);
        unsigned char *to = packed + row * transfer->row_size * gso_gl_size_factor(format);
        if (converts) {
            convert_depth_row(format, from, transfer->row_size, to);
        } else {
            memcpy(to, from, transfer->row_size);
        }
    }
}

gso_result gso_texture_upload(gso_context *ctx, gso_texture_data *texture,
                              const gso_transfer *transfer, const void *data)
{
    gso_gl_pixels source = {.memory = (void *)data};
    unsigned char *packed = NULL;
    if (!gso_transfer_row_length(texture, transfer, &source.row_length) || texture->bottom_up ||
        needs_conversion(texture->gl.format)) {
        packed = gso_allocate(&ctx->allocator, packed_size(texture, transfer), 1);
        if (!packed) {
            return gso_object_outcome(ctx, texture, GSO_ERROR_OUT_OF_MEMORY);
        }
        pack_rows(texture, transfer, data, packed);
        source = (gso_gl_pixels){.memory = packed};
    }
    const gso_texture_region stored = gso_transfer_stored_region(texture, transfer);
    gso_hazard_await(ctx, &texture->hazard, GSO_CONSUMER_TEXTURE_UPDATE);
    gso_gl_texture_write(ctx->gl, &texture->gl, &stored, source);
    gso_deallocate(&ctx->allocator, packed);
    ctx->stats.bytes_uploaded += packed_size(texture, transfer);
    return GSO_OK;
}

static gso_result upload_through_stream(gso_context *ctx, gso_texture_data *texture,
                                        const gso_transfer *transfer, const void *data)
{
    GSO_TRY(gso_stream_ensure(ctx, &ctx->uploads, GSO_BUFFER_VERTEX, "texture uploads"));
    gso_stream_place place;
    void *staging = gso_stream_open(ctx, ctx->uploads, packed_size(texture, transfer), &place);
    if (!staging) {
        return gso_context_failure(ctx);
    }
    pack_rows(texture, transfer, data, staging);
    gso_stream_close(ctx, ctx->uploads, packed_size(texture, transfer));

    const gso_gl_pixels source = {.buffer = place.buffer, .offset = place.offset};
    const gso_texture_region stored = gso_transfer_stored_region(texture, transfer);
    gso_hazard_await(ctx, &texture->hazard, GSO_CONSUMER_TEXTURE_UPDATE);
    gso_gl_texture_write(ctx->gl, &texture->gl, &stored, source);
    gso_stream_retire(ctx, ctx->uploads);
    return GSO_OK;
}

static gso_result reserve_kept_level(gso_context *ctx, gso_texture_data *texture, int level)
{
    if (!texture->copy || texture->copy->levels[level]) {
        return GSO_OK;
    }
    const gso_texture_region whole = gso_gl_texture_level(&texture->gl, level);
    const size_t size = gso_format_size(texture->gl.format, whole.width, whole.height, whole.depth);
    texture->copy->levels[level] = gso_allocate_zeroed(&ctx->allocator, size, 1);
    return gso_object_outcome(ctx, texture,
                              texture->copy->levels[level] ? GSO_OK : GSO_ERROR_OUT_OF_MEMORY);
}

static void update_kept_level(gso_texture_data *texture, const gso_transfer *transfer,
                              const unsigned char *data)
{
    const gso_format format = texture->gl.format;
    const gso_texture_region *box = &transfer->region;
    const gso_texture_region whole = gso_gl_texture_level(&texture->gl, box->level);
    const size_t row_size = gso_format_size(format, whole.width, 1, 1);
    const size_t layer_size = gso_format_size(format, whole.width, whole.height, 1);
    unsigned char *corner = texture->copy->levels[box->level] + (size_t)box->z * layer_size +
                            gso_format_size(format, whole.width, box->y, 1) +
                            gso_format_size(format, box->x, 1, 1);
    for (size_t row = 0; row < transfer->row_count * (size_t)box->depth; row++) {
        memcpy(corner + row / transfer->row_count * layer_size +
                   row % transfer->row_count * row_size,
               data + row * box->row_stride, transfer->row_size);
    }
}

typedef gso_result (*upload_fn)(gso_context *ctx, gso_texture_data *texture,
                                const gso_transfer *transfer, const void *data);

static gso_result write_with(gso_context *ctx, gso_texture handle, const gso_texture_region *region,
                             const void *data, size_t size, upload_fn upload)
{
    GSO_TRY(gso_context_check(ctx));
    gso_texture_data *texture = gso_texture_get(ctx, handle);
    if (!texture) {
        return gso_context_failure(ctx);
    }
    gso_transfer transfer;
    GSO_TRY(gso_transfer_resolve(ctx, texture, region, "write", &transfer));
    GSO_TRY(gso_transfer_check_memory(ctx, texture, &transfer, data, size));
    const gso_texture_region *box = &transfer.region;
    GSO_TRY(reserve_kept_level(ctx, texture, box->level));
    GSO_TRY(upload(ctx, texture, &transfer, data));
    if (texture->copy) {
        update_kept_level(texture, &transfer, data);
    }
    texture->has_own_mipmaps |= box->level > 0;
    const gso_gl_texture *shape = &texture->gl;
    gso_contents_note_cpu_write(&texture->contents, box->width == shape->width &&
                                                        box->height == shape->height &&
                                                        box->depth == shape->depth);
    return GSO_OK;
}

gso_result gso_texture_write(gso_context *ctx, gso_texture texture, const void *data, size_t size)
{
    return write_with(ctx, texture, NULL, data, size, gso_texture_upload);
}

gso_result gso_texture_write_region(gso_context *ctx, gso_texture texture,
                                    const gso_texture_region *region, const void *data, size_t size)
{
    return write_with(ctx, texture, region, data, size, gso_texture_upload);
}

gso_result gso_texture_write_async(gso_context *ctx, gso_texture texture,
                                   const gso_texture_region *region, const void *data, size_t size)
{
    return write_with(ctx, texture, region, data, size, upload_through_stream);
}

gso_result gso_texture_generate_mipmaps(gso_context *ctx, gso_texture texture)
{
    GSO_TRY(gso_context_check(ctx));
    gso_texture_data *data = gso_texture_get(ctx, texture);
    if (!data) {
        return gso_context_failure(ctx);
    }
    const unsigned needed = GSO_FORMAT_CAN_RENDER | GSO_FORMAT_CAN_FILTER;
    if ((data->features & needed) != needed) {
        return gso_object_fail(ctx, data, GSO_ERROR_UNSUPPORTED,
                               "making mipmaps needs %s to be both drawn to and filtered, and it "
                               "is not on this driver",
                               gso_format_describe(data->gl.format)->name);
    }
    if (data->gl.level_count == 1) {
        return GSO_OK;
    }
    /* Drivers do this by sampling and drawing, or by reading and writing. */
    gso_hazard_await(ctx, &data->hazard, GSO_CONSUMER_HOST);
    data->contents.revision++;
    data->has_own_mipmaps = false;
    /* A host's texture may have no levels until GL makes them. */
    const bool loaded =
        !data->has_generated_mipmaps && !data->contents.gpu_written && !data->contents.wrapped;
    GSO_TRY(
        gso_object_outcome(ctx, data, gso_gl_texture_generate_mipmaps(ctx->gl, &data->gl, loaded)));
    data->has_generated_mipmaps = true;
    for (int level = 1; data->copy && level < data->gl.level_count; level++) {
        gso_deallocate(&ctx->allocator, data->copy->levels[level]);
        data->copy->levels[level] = NULL;
        data->copy->mipmaps_generated = true;
    }
    return GSO_OK;
}
