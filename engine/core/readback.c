#include "core/readback.h"

#include "base/numbers.h"
#include "core/buffer.h"
#include "core/context.h"
#include "core/texture.h"

#include <gesso/readback.h>

#include <string.h>

enum {
    READ_SLICE_SIZE = 16 << 20 /* bounds the staging memory of gso_buffer_read() */
};

typedef struct readback_data {
    gso_gl_buffer staging;
    gso_gl_fence fence; /* until the bytes have arrived */
    size_t size;        /* of the result; 0 if no transfer was started */
    size_t staged_size;
    bool needs_repacking;
    gso_repacking repacking;
    unsigned char *repacked;
    size_t repacked_capacity;
    const void *result; /* once it has arrived */
} readback_data;

static void forget_transfer(gso_context *ctx, readback_data *readback)
{
    gso_gl_fence_delete(ctx->gl, &readback->fence);
    gso_gl_buffer_unmap(ctx->gl, &readback->staging);
    readback->size = 0;
    readback->result = NULL;
    readback->needs_repacking = false;
}

static void release_readback(gso_context *ctx, void *data)
{
    readback_data *readback = data;
    forget_transfer(ctx, readback);
    gso_gl_buffer_delete(ctx->gl, &readback->staging);
    gso_deallocate(&ctx->allocator, readback->repacked);
    *readback = (readback_data){0};
}

const gso_core_type gso_readback_type = {{"readback", sizeof(readback_data), release_readback},
                                         release_readback};
const gso_core_type gso_buffer_reader_type = {
    {"buffer reader", sizeof(readback_data), release_readback, .trim = release_readback},
    release_readback};

gso_readback gso_readback_create(gso_context *ctx, const gso_readback_desc *desc)
{
    desc = GSO_DESC_OR_DEFAULTS(desc, gso_readback_desc);
    gso_readback handle = {0};
    (void)GSO_OBJECT_FROM_DESC(ctx, &gso_readback_type.base, desc, desc->internal, &handle.id);
    return handle;
}

gso_result gso_readback_destroy(gso_context *ctx, gso_readback readback)
{
    return gso_object_destroy(ctx, &gso_readback_type.base, readback.id);
}

static gso_result prepare_staging(gso_context *ctx, readback_data *readback, size_t size,
                                  bool for_indices)
{
    const bool holds_indices = for_indices && !ctx->capabilities->shared_index_buffers;
    if (readback->staging.size < size || readback->staging.holds_indices != holds_indices) {
        gso_gl_buffer staging = {
            .size = size, .use = GSO_GL_BUFFER_READBACK, .holds_indices = holds_indices};
        const char *label = gso_object_label(readback);
        GSO_TRY(gso_object_outcome(ctx, readback,
                                   gso_gl_buffer_create(ctx->gl, &staging, NULL, label)));
        release_readback(ctx, readback);
        readback->staging = staging;
    }
    forget_transfer(ctx, readback);
    readback->staged_size = size;
    return GSO_OK;
}

static gso_result submit(gso_context *ctx, readback_data *readback, size_t size)
{
    readback->fence = gso_gl_fence_insert(ctx->gl);
    if (!readback->fence) {
        return gso_context_wait_for(ctx, NULL);
    }
    gso_gl_flush(ctx->gl);
    readback->size = size;
    ctx->stats.bytes_read += size;
    return GSO_OK;
}

static gso_result start_buffer(gso_context *ctx, readback_data *readback,
                               const gso_buffer_data *source, size_t offset, size_t size)
{
    GSO_TRY(prepare_staging(ctx, readback, size, source->gl.holds_indices));
    gso_hazard_await(ctx, &source->hazard, GSO_CONSUMER_BUFFER_UPDATE);
    gso_gl_buffer_copy(ctx->gl, &readback->staging, 0, &source->gl, offset, size);
    return submit(ctx, readback, size);
}

gso_result gso_readback_start_buffer(gso_context *ctx, gso_readback readback,
                                     gso_buffer_range range)
{
    readback_data *data = gso_object_use(ctx, &gso_readback_type.base, readback.id);
    const gso_buffer_data *source = data ? gso_buffer_get_range(ctx, &range, 0, "read") : NULL;
    if (!source) {
        return gso_context_failure(ctx);
    }
    if (range.size == 0) {
        return gso_object_fail(ctx, data, GSO_ERROR_INVALID_ARGUMENT, "the range is empty");
    }
    return start_buffer(ctx, data, source, range.offset, range.size);
}

gso_result gso_readback_start_texture(gso_context *ctx, gso_readback readback, gso_texture texture,
                                      const gso_texture_region *region)
{
    readback_data *data = gso_object_use(ctx, &gso_readback_type.base, readback.id);
    const gso_texture_data *source = data ? gso_texture_get(ctx, texture) : NULL;
    if (!source) {
        return gso_context_failure(ctx);
    }
    gso_texture_region packed = region ? *region : (gso_texture_region){0};
    packed.row_stride = 0;
    gso_repacking repacking = {.format = source->gl.format, .bottom_up = source->bottom_up};
    GSO_TRY(gso_texture_delivered_format(ctx, source, &repacking.delivered));
    GSO_TRY(gso_transfer_resolve(ctx, source, &packed, "read", &repacking.transfer));
    const gso_texture_region box = gso_transfer_stored_region(source, &repacking.transfer);
    const size_t size = gso_format_size(repacking.delivered, box.width, box.height, box.depth);
    GSO_TRY(prepare_staging(ctx, data, size ? size : PTRDIFF_MAX, false));
    GSO_TRY(gso_texture_deliver(ctx, texture, &box, repacking.delivered,
                                (gso_gl_pixels){.buffer = &data->staging}));
    data->repacking = repacking;
    data->needs_repacking = repacking.bottom_up || repacking.delivered != repacking.format;
    return submit(ctx, data, repacking.transfer.size);
}

bool gso_readback_is_ready(gso_context *ctx, gso_readback readback)
{
    const readback_data *data = gso_object_use(ctx, &gso_readback_type.base, readback.id);
    return !data || !data->fence ||
           gso_gl_fence_wait(ctx->gl, data->fence, 0.0) != GSO_ERROR_TIMEOUT;
}

static gso_result receive(gso_context *ctx, readback_data *readback)
{
    if (!readback) {
        return gso_context_failure(ctx);
    }
    if (readback->size == 0) {
        return gso_object_fail(ctx, readback, GSO_ERROR_INVALID_STATE,
                               "no transfer has been started, or a context loss ended it");
    }
    if (readback->result) {
        return GSO_OK;
    }
    GSO_TRY(gso_context_wait_for(ctx, readback->fence));
    GSO_TRY(gso_object_outcome(ctx, readback, gso_gl_check_work(ctx->gl)));
    GSO_TRY(gso_object_outcome(
        ctx, readback, gso_gl_buffer_map(ctx->gl, &readback->staging, readback->staged_size)));
    if (readback->needs_repacking) {
        if (!GSO_RESERVE(&ctx->allocator, readback->repacked, readback->repacked_capacity,
                         readback->size)) {
            return gso_object_outcome(ctx, readback, GSO_ERROR_OUT_OF_MEMORY);
        }
        gso_repack(&readback->repacking, readback->staging.mapped, readback->repacked);
    }
    gso_gl_fence_delete(ctx->gl, &readback->fence);
    readback->result = readback->needs_repacking ? readback->repacked : readback->staging.mapped;
    return GSO_OK;
}

gso_result gso_readback_collect(gso_context *ctx, gso_readback readback, void *data, size_t size)
{
    readback_data *source = gso_object_use(ctx, &gso_readback_type.base, readback.id);
    if (source && (!data || size < source->size)) {
        return gso_object_fail(ctx, source, GSO_ERROR_INVALID_ARGUMENT,
                               "it holds %zu bytes, and there is room for %zu", source->size,
                               data ? size : 0);
    }
    GSO_TRY(receive(ctx, source));
    memcpy(data, source->result, source->size);
    return GSO_OK;
}

const void *gso_readback_view(gso_context *ctx, gso_readback readback, size_t *size)
{
    readback_data *source = gso_object_use(ctx, &gso_readback_type.base, readback.id);
    const bool arrived = receive(ctx, source) == GSO_OK;
    if (size) {
        *size = arrived ? source->size : 0;
    }
    return arrived ? source->result : NULL;
}

gso_result gso_buffer_read(gso_context *ctx, gso_buffer buffer, size_t offset, void *data,
                           size_t size)
{
    GSO_TRY(gso_context_check(ctx));
    const gso_buffer_data *source = gso_buffer_get(ctx, buffer);
    if (!source || (size > 0 && !gso_context_require(ctx, data, "the place to read into"))) {
        return gso_context_failure(ctx);
    }
    GSO_TRY(gso_buffer_check_span(ctx, source, offset, size, "read"));
    readback_data *reader = gso_object_singleton(ctx, &gso_buffer_reader_type.base);
    if (!reader) {
        return gso_context_failure(ctx);
    }
    for (size_t done = 0; done < size; done += READ_SLICE_SIZE) {
        const size_t slice = gso_min_size(size - done, READ_SLICE_SIZE);
        GSO_TRY(start_buffer(ctx, reader, source, offset + done, slice));
        GSO_TRY(receive(ctx, reader));
        memcpy((char *)data + done, reader->result, slice);
    }
    forget_transfer(ctx, reader);
    return GSO_OK;
}
