/* Copies on the GPU: between two textures, and between a texture and a buffer. */
#include "core/buffer.h"
#include "core/context.h"
#include "core/texture.h"

static bool is_renderable_color(const gso_texture_data *texture)
{
    return (texture->features & GSO_FORMAT_CAN_RENDER) &&
           gso_format_describe(texture->gl.format)->channel_type != GSO_CHANNEL_DEPTH;
}

static gso_result check_pair(gso_context *ctx, const gso_texture_data *destination,
                             const gso_texture_data *source)
{
    const char *name = gso_format_describe(source->gl.format)->name;
    if (destination->gl.format != source->gl.format) {
        return gso_object_fail(ctx, destination, GSO_ERROR_INVALID_ARGUMENT,
                               "it is %s, and a copy from %s cannot convert",
                               gso_format_describe(destination->gl.format)->name, name);
    }
    if (!is_renderable_color(source)) {
        return gso_object_fail(ctx, source, GSO_ERROR_UNSUPPORTED,
                               "copying needs a colour format that can be drawn to, unlike %s",
                               name);
    }
    return GSO_OK;
}

gso_result gso_texture_copy(gso_context *ctx, gso_texture destination, const gso_texture_region *to,
                            gso_texture source, const gso_texture_region *from)
{
    GSO_TRY(gso_context_check(ctx));
    gso_texture_data *written = gso_texture_get(ctx, destination);
    const gso_texture_data *read = written ? gso_texture_get(ctx, source) : NULL;
    if (!read) {
        return gso_context_failure(ctx);
    }
    GSO_TRY(check_pair(ctx, written, read));
    gso_transfer out;
    GSO_TRY(gso_transfer_resolve(ctx, read, from, "copy", &out));
    gso_texture_region box = to ? *to : (gso_texture_region){0};
    box.width = out.region.width;
    box.height = out.region.height;
    box.depth = out.region.depth;
    gso_transfer in;
    GSO_TRY(gso_transfer_resolve(ctx, written, &box, "copy", &in));
    if (written == read && box.level == out.region.level && box.z < out.region.z + box.depth &&
        out.region.z < box.z + box.depth) {
        return gso_object_fail(ctx, read, GSO_ERROR_INVALID_ARGUMENT,
                               "a copy within it must be between different levels or layers");
    }
    gso_hazard_await(ctx, &read->hazard, GSO_CONSUMER_FRAMEBUFFER);
    gso_hazard_await(ctx, &written->hazard, GSO_CONSUMER_FRAMEBUFFER);
    gso_gl_texture_copy(ctx->gl, &written->gl, &in.region, &read->gl, &out.region);
    gso_contents_note_gpu_write(&written->contents);
    written->has_own_mipmaps |= box.level > 0;
    return GSO_OK;
}

typedef struct buffer_copy {
    gso_texture_data *texture;
    gso_buffer_data *buffer;
    gso_transfer transfer;
    gso_gl_pixels pixels;
} buffer_copy;

static gso_result prepare(gso_context *ctx, gso_texture texture, const gso_texture_region *region,
                          gso_buffer buffer, size_t offset, buffer_copy *copy)
{
    GSO_TRY(gso_context_check(ctx));
    copy->texture = gso_texture_get(ctx, texture);
    copy->buffer = copy->texture ? gso_buffer_get(ctx, buffer) : NULL;
    if (!copy->buffer) {
        return gso_context_failure(ctx);
    }
    const gso_format_info *info = gso_format_describe(copy->texture->gl.format);
    if (info->channel_type == GSO_CHANNEL_DEPTH) {
        return gso_object_fail(ctx, copy->texture, GSO_ERROR_INVALID_ARGUMENT,
                               "depth cannot be copied to or from a buffer");
    }
    GSO_TRY(gso_transfer_resolve(ctx, copy->texture, region, "copy", &copy->transfer));
    GSO_TRY(gso_buffer_check_span(ctx, copy->buffer, offset, copy->transfer.size, "copy"));
    GSO_TRY(gso_buffer_check_may_share(ctx, copy->buffer));
    copy->pixels = (gso_gl_pixels){.buffer = &copy->buffer->gl, .offset = offset};
    if (offset % (size_t)info->block_size != 0 ||
        !gso_transfer_row_length(copy->texture, &copy->transfer, &copy->pixels.row_length)) {
        return gso_object_fail(ctx, copy->texture, GSO_ERROR_INVALID_ARGUMENT,
                               "offset %zu and row stride %zu must be multiples of %d, and "
                               "compressed rows must be packed",
                               offset, copy->transfer.region.row_stride, info->block_size);
    }
    return GSO_OK;
}

gso_result gso_texture_copy_from_buffer(gso_context *ctx, gso_texture texture,
                                        const gso_texture_region *region, gso_buffer buffer,
                                        size_t offset)
{
    buffer_copy copy;
    GSO_TRY(prepare(ctx, texture, region, buffer, offset, &copy));
    gso_hazard_await(ctx, &copy.buffer->hazard, GSO_CONSUMER_PIXEL_BUFFER);
    gso_hazard_await(ctx, &copy.texture->hazard, GSO_CONSUMER_TEXTURE_UPDATE);
    gso_gl_texture_write(ctx->gl, &copy.texture->gl, &copy.transfer.region, copy.pixels);
    gso_contents_note_gpu_write(&copy.texture->contents);
    copy.texture->has_own_mipmaps |= copy.transfer.region.level > 0;
    return GSO_OK;
}

gso_result gso_texture_copy_to_buffer(gso_context *ctx, gso_texture texture,
                                      const gso_texture_region *region, gso_buffer buffer,
                                      size_t offset)
{
    buffer_copy copy;
    GSO_TRY(prepare(ctx, texture, region, buffer, offset, &copy));
    GSO_TRY(gso_buffer_check_writable(ctx, copy.buffer));
    gso_format delivered = GSO_FORMAT_DEFAULT;
    GSO_TRY(gso_texture_delivered_format(ctx, copy.texture, &delivered));
    if (delivered != copy.texture->gl.format) {
        return gso_object_fail(ctx, copy.texture, GSO_ERROR_UNSUPPORTED,
                               "this driver copies %s to a buffer only as %s",
                               gso_format_describe(copy.texture->gl.format)->name,
                               gso_format_describe(delivered)->name);
    }
    gso_hazard_await(ctx, &copy.buffer->hazard, GSO_CONSUMER_PIXEL_BUFFER);
    GSO_TRY(gso_texture_deliver(ctx, texture, &copy.transfer.region, delivered, copy.pixels));
    gso_gl_buffer_note_copy(ctx->gl, &copy.buffer->gl);
    gso_contents_note_gpu_write(&copy.buffer->contents);
    return GSO_OK;
}
