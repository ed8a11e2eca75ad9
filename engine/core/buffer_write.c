/* Changing a buffer's contents: from the CPU, to zero, or from another buffer. */
#include "core/buffer.h"
#include "core/context.h"

#include <string.h>

gso_result gso_buffer_check_writable(gso_context *ctx, const gso_buffer_data *buffer)
{
    if (buffer->gl.use == GSO_GL_BUFFER_STREAM) {
        return gso_object_fail(ctx, buffer, GSO_ERROR_INVALID_ARGUMENT,
                               "it belongs to a stream, and is written through that");
    }
    return GSO_OK;
}

gso_result gso_buffer_write(gso_context *ctx, gso_buffer buffer, size_t offset, const void *data,
                            size_t size)
{
    GSO_TRY(gso_context_check(ctx));
    gso_buffer_data *target = gso_buffer_get(ctx, buffer);
    if (!target || (size > 0 && !gso_context_require(ctx, data, "the data to write"))) {
        return gso_context_failure(ctx);
    }
    GSO_TRY(gso_buffer_check_writable(ctx, target));
    GSO_TRY(gso_buffer_check_span(ctx, target, offset, size, "write"));
    if (size == 0) {
        return GSO_OK;
    }
    gso_hazard_await(ctx, &target->hazard, GSO_CONSUMER_BUFFER_UPDATE);
    const bool whole = size == target->gl.size;
    if (whole && !target->contents.wrapped && !target->contents.exported) {
        GSO_TRY(gso_object_outcome(ctx, target, gso_gl_buffer_orphan(ctx->gl, &target->gl, data)));
    } else {
        gso_gl_buffer_write(ctx->gl, &target->gl, offset, data, size);
    }
    if (target->copy) {
        memcpy(target->copy + offset, data, size);
    }
    gso_contents_note_cpu_write(&target->contents, whole);
    ctx->stats.bytes_uploaded += size;
    return GSO_OK;
}

gso_result gso_buffer_clear(gso_context *ctx, gso_buffer_range range)
{
    GSO_TRY(gso_context_check(ctx));
    gso_buffer_data *target = gso_buffer_get_range(ctx, &range, 0, "clear");
    if (!target) {
        return gso_context_failure(ctx);
    }
    GSO_TRY(gso_buffer_check_writable(ctx, target));
    if (range.size == 0) {
        return GSO_OK;
    }
    gso_hazard_await(ctx, &target->hazard, GSO_CONSUMER_BUFFER_UPDATE);
    gso_gl_buffer_clear(ctx->gl, &target->gl, range.offset, range.size);
    if (target->copy) {
        memset(target->copy + range.offset, 0, range.size);
    }
    gso_contents_note_cpu_write(&target->contents, range.size == target->gl.size);
    return GSO_OK;
}

static gso_result check_copy(gso_context *ctx, const gso_buffer_data *to, size_t offset,
                             const gso_buffer_data *from, gso_buffer_range source)
{
    GSO_TRY(gso_buffer_check_writable(ctx, to));
    GSO_TRY(gso_buffer_check_span(ctx, to, offset, source.size, "copy"));
    if (to == from && offset < source.offset + source.size &&
        source.offset < offset + source.size) {
        return gso_object_fail(ctx, to, GSO_ERROR_INVALID_ARGUMENT,
                               "copy of %zu bytes from offset %zu to %zu overlaps itself",
                               source.size, source.offset, offset);
    }
    if (to->gl.holds_indices != from->gl.holds_indices) {
        GSO_TRY(gso_buffer_check_may_share(ctx, to->gl.holds_indices ? to : from));
    }
    return GSO_OK;
}

gso_result gso_buffer_check_may_share(gso_context *ctx, const gso_buffer_data *buffer)
{
    if (buffer->gl.holds_indices && !ctx->capabilities->shared_index_buffers) {
        return gso_object_fail(ctx, buffer, GSO_ERROR_UNSUPPORTED,
                               "copying between indices and other data needs the "
                               "shared_index_buffers capability, which profile %s lacks",
                               gso_profile_name(ctx->capabilities->profile));
    }
    return GSO_OK;
}

gso_result gso_buffer_copy(gso_context *ctx, gso_buffer destination, size_t offset,
                           gso_buffer_range source)
{
    GSO_TRY(gso_context_check(ctx));
    gso_buffer_data *to = gso_buffer_get(ctx, destination);
    const gso_buffer_data *from = to ? gso_buffer_get_range(ctx, &source, 0, "copy") : NULL;
    if (!from) {
        return gso_context_failure(ctx);
    }
    GSO_TRY(check_copy(ctx, to, offset, from, source));
    if (source.size == 0) {
        return GSO_OK;
    }
    gso_hazard_await(ctx, &from->hazard, GSO_CONSUMER_BUFFER_UPDATE);
    gso_hazard_await(ctx, &to->hazard, GSO_CONSUMER_BUFFER_UPDATE);
    gso_gl_buffer_copy(ctx->gl, &to->gl, offset, &from->gl, source.offset, source.size);
    gso_contents_note_gpu_write(&to->contents);
    return GSO_OK;
}
