/* Reading a target, which may be a window or a host's framebuffer. */
#include "core/context.h"
#include "core/target.h"

static gso_result read_host_framebuffer(gso_context *ctx, const gso_target_data *target, void *data,
                                        size_t size)
{
    const gso_gl_framebuffer *framebuffer = &target->gl;
    const gso_format format = framebuffer->attachments[0].format;
    const size_t row_size = gso_format_size(format, framebuffer->width, 1, 1);
    const size_t needed = row_size * (size_t)framebuffer->height;
    if (!data || size < needed) {
        return gso_object_fail(ctx, target, GSO_ERROR_INVALID_ARGUMENT,
                               "%dx%d %s takes %zu bytes, and %zu were given", framebuffer->width,
                               framebuffer->height, gso_format_describe(format)->name, needed,
                               data ? size : 0);
    }
    if (needed == 0) {
        return GSO_OK;
    }
    const bool floats = gso_format_describe(format)->channel_type == GSO_CHANNEL_FLOAT;
    const gso_repacking repacking = {
        .transfer = {.region = {.width = framebuffer->width, .depth = 1, .row_stride = row_size},
                     .row_size = row_size,
                     .row_count = (size_t)framebuffer->height},
        .delivered = floats ? GSO_FORMAT_RGBA32F : format,
        .format = format,
        .bottom_up = framebuffer->bottom_up,
    };
    GSO_TRY(gso_context_wait(ctx));
    void *stored = gso_allocate(
        &ctx->allocator,
        gso_format_size(repacking.delivered, framebuffer->width, framebuffer->height, 1), 1);
    const gso_result result =
        stored ? gso_gl_framebuffer_read(ctx->gl, framebuffer, repacking.delivered, stored)
               : GSO_ERROR_OUT_OF_MEMORY;
    if (result == GSO_OK) {
        gso_repack(&repacking, stored, data);
        ctx->stats.bytes_read += needed;
    }
    gso_deallocate(&ctx->allocator, stored);
    return gso_object_outcome(ctx, target, result);
}

gso_result gso_target_read(gso_context *ctx, gso_target target, void *data, size_t size)
{
    GSO_TRY(gso_context_check(ctx));
    const gso_target_data *source = gso_target_get(ctx, target);
    if (!source) {
        return gso_context_failure(ctx);
    }
    if (source->gl.color_count == 0) {
        return gso_object_fail(ctx, source, GSO_ERROR_INVALID_ARGUMENT, "it has no colour to read");
    }
    if (source->gl.from_host) {
        return read_host_framebuffer(ctx, source, data, size);
    }
    const gso_gl_attachment *first = &source->gl.attachments[0];
    const gso_texture_region layer = {.level = first->level, .z = first->layer, .depth = 1};
    return gso_texture_read_region(ctx, source->handles[0], &layer, data, size);
}
