#include "core/buffer.h"

#include "core/context.h"

enum {
    ALL_USAGES = GSO_BUFFER_VERTEX | GSO_BUFFER_INDEX | GSO_BUFFER_UNIFORM | GSO_BUFFER_STORAGE |
                 GSO_BUFFER_INDIRECT
};

static void release_buffer(gso_context *ctx, void *data)
{
    gso_buffer_data *buffer = data;
    if (buffer->contents.wrapped) {
        buffer->gl.name = 0;
    }
    gso_gl_buffer_delete(ctx->gl, &buffer->gl);
}

static void destroy_buffer(gso_context *ctx, void *data)
{
    gso_buffer_data *buffer = data;
    release_buffer(ctx, buffer);
    gso_deallocate(&ctx->allocator, buffer->copy);
}

static gso_result create_storage(gso_context *ctx, gso_buffer_data *buffer, const void *data,
                                 bool zeroed)
{
    const char *label = gso_object_label(buffer);
    const gso_result result = gso_gl_buffer_create(ctx->gl, &buffer->gl, data, label);
    if (result == GSO_ERROR_OUT_OF_MEMORY) {
        return gso_object_fail(ctx, buffer, result, "out of GPU memory for %zu bytes",
                               buffer->gl.size);
    }
    GSO_TRY(gso_object_outcome(ctx, buffer, result));
    if (data) {
        ctx->stats.bytes_uploaded += buffer->gl.size;
    } else if (zeroed) {
        gso_gl_buffer_clear(ctx->gl, &buffer->gl, 0, buffer->gl.size);
    }
    return GSO_OK;
}

gso_result gso_buffer_reset(gso_context *ctx, gso_buffer_data *buffer)
{
    gso_hazard_await(ctx, &buffer->hazard, GSO_CONSUMER_BUFFER_UPDATE);
    if (buffer->copy) {
        return gso_object_outcome(ctx, buffer,
                                  gso_gl_buffer_orphan(ctx->gl, &buffer->gl, buffer->copy));
    }
    gso_gl_buffer_clear(ctx->gl, &buffer->gl, 0, buffer->gl.size);
    return GSO_OK;
}

static gso_result rebuild_buffer(gso_context *ctx, void *data)
{
    gso_buffer_data *buffer = data;
    buffer->hazard = (gso_hazard){0};
    buffer->contents.lost = !buffer->copy || buffer->contents.gpu_written;
    if (buffer->contents.wrapped) {
        return GSO_OK;
    }
    return create_storage(ctx, buffer, buffer->copy, true);
}

const gso_core_type gso_buffer_type = {
    {"buffer", sizeof(gso_buffer_data), destroy_buffer}, release_buffer, rebuild_buffer};

gso_result gso_buffer_resolve_usage(gso_context *ctx, const void *object, unsigned *usage)
{
    if (*usage == 0) {
        *usage = ALL_USAGES & ~(unsigned)GSO_BUFFER_INDEX;
    }
    if (*usage & ~(unsigned)ALL_USAGES) {
        return gso_object_fail(ctx, object, GSO_ERROR_INVALID_ARGUMENT,
                               "usage 0x%X has flags that are no gso_buffer_usage", *usage);
    }
    const bool shares_indices = (*usage & GSO_BUFFER_INDEX) && *usage != GSO_BUFFER_INDEX;
    if (shares_indices && !ctx->capabilities->shared_index_buffers) {
        return gso_object_fail(ctx, object, GSO_ERROR_UNSUPPORTED,
                               "indices with another usage need the shared_index_buffers "
                               "capability, which profile %s lacks",
                               gso_profile_name(ctx->capabilities->profile));
    }
    return GSO_OK;
}

static gso_result set_up(gso_context *ctx, gso_buffer_data *buffer, const gso_buffer_desc *desc,
                         gso_gl_buffer_use use)
{
    buffer->usage = desc->usage;
    GSO_TRY(gso_buffer_resolve_usage(ctx, buffer, &buffer->usage));
    if (desc->size == 0) {
        return gso_object_fail(ctx, buffer, GSO_ERROR_INVALID_ARGUMENT, "its size is 0");
    }
    if (desc->size > PTRDIFF_MAX) {
        return gso_object_fail(ctx, buffer, GSO_ERROR_LIMIT, "%zu bytes pass the limit of %zu",
                               desc->size, (size_t)PTRDIFF_MAX);
    }
    GSO_TRY(gso_object_charge(ctx, buffer, desc->size));
    buffer->gl.size = desc->size;
    buffer->gl.use = use;
    buffer->gl.holds_indices = buffer->usage & GSO_BUFFER_INDEX;
    buffer->reload = desc->reload;
    buffer->contents.reload_user = desc->reload_user;
    if (desc->keep_copy) {
        buffer->copy = desc->data ? gso_duplicate(&ctx->allocator, desc->data, desc->size)
                                  : gso_allocate_zeroed(&ctx->allocator, desc->size, 1);
        GSO_TRY(gso_object_outcome(ctx, buffer, buffer->copy ? GSO_OK : GSO_ERROR_OUT_OF_MEMORY));
    }
    return create_storage(ctx, buffer, desc->data, !desc->uninitialized);
}

static gso_buffer create(gso_context *ctx, const gso_buffer_desc *desc, gso_gl_buffer_use use)
{
    uint64_t id = 0;
    gso_buffer_data *buffer =
        GSO_OBJECT_FROM_DESC(ctx, &gso_buffer_type.base, desc, desc->internal, &id);
    return (gso_buffer){buffer ? gso_object_keep_if(ctx, id, set_up(ctx, buffer, desc, use)) : 0};
}

gso_buffer gso_buffer_create(gso_context *ctx, const gso_buffer_desc *desc)
{
    return create(ctx, desc, desc && desc->dynamic ? GSO_GL_BUFFER_DYNAMIC : GSO_GL_BUFFER_STATIC);
}

gso_buffer gso_buffer_create_chunk(gso_context *ctx, unsigned usage, size_t size, const char *label)
{
    const gso_buffer_desc desc = {
        .usage = usage, .size = size, .uninitialized = true, .label = label, .internal = true};
    return create(ctx, &desc, GSO_GL_BUFFER_STREAM);
}

gso_result gso_buffer_destroy(gso_context *ctx, gso_buffer buffer)
{
    return gso_object_destroy(ctx, &gso_buffer_type.base, buffer.id);
}

gso_buffer gso_buffer_share(gso_context *ctx, gso_buffer buffer)
{
    return (gso_buffer){gso_object_share(ctx, &gso_buffer_type.base, buffer.id)};
}

gso_result gso_buffer_get_info(gso_context *ctx, gso_buffer buffer, gso_buffer_info *info)
{
    const gso_buffer_data *data = gso_object_get(ctx, &gso_buffer_type.base, buffer.id);
    if (!data || !gso_context_require(ctx, info, "the info")) {
        return gso_context_failure(ctx);
    }
    *info = (gso_buffer_info){
        .usage = data->usage,
        .size = data->gl.size,
        .label = gso_object_label(data),
        .contents_lost = data->contents.lost,
    };
    return GSO_OK;
}

gso_buffer_data *gso_buffer_get(gso_context *ctx, gso_buffer buffer)
{
    gso_buffer_data *data = ctx ? gso_object_find(ctx, &gso_buffer_type.base, buffer.id) : NULL;
    if (data && data->gl.name == 0) {
        gso_object_fail(ctx, data, GSO_ERROR_INVALID_STATE,
                        "the host's buffer went with the lost context; call gso_buffer_rewrap()");
        return NULL;
    }
    if (data) {
        gso_reload_note_use(&ctx->reload, &data->contents);
    }
    return data;
}

gso_result gso_buffer_check_span(gso_context *ctx, const gso_buffer_data *buffer, size_t offset,
                                 size_t size, const char *action)
{
    if (offset > buffer->gl.size || size > buffer->gl.size - offset) {
        return gso_object_fail(ctx, buffer, GSO_ERROR_INVALID_ARGUMENT,
                               "%s of %zu bytes at offset %zu passes its size of %zu", action, size,
                               offset, buffer->gl.size);
    }
    return GSO_OK;
}

static const char *usage_name(unsigned usage)
{
    switch (usage) {
    case GSO_BUFFER_VERTEX:
        return "GSO_BUFFER_VERTEX";
    case GSO_BUFFER_INDEX:
        return "GSO_BUFFER_INDEX";
    case GSO_BUFFER_UNIFORM:
        return "GSO_BUFFER_UNIFORM";
    case GSO_BUFFER_STORAGE:
        return "GSO_BUFFER_STORAGE";
    default:
        return "GSO_BUFFER_INDIRECT";
    }
}

gso_buffer_data *gso_buffer_get_range(gso_context *ctx, gso_buffer_range *range, unsigned usage,
                                      const char *action)
{
    gso_buffer_data *buffer = gso_buffer_get(ctx, range->buffer);
    if (!buffer || gso_buffer_check_span(ctx, buffer, range->offset, range->size, action)) {
        return NULL;
    }
    if ((buffer->usage & usage) != usage) {
        gso_object_fail(ctx, buffer, GSO_ERROR_INVALID_ARGUMENT, "this %s needs %s in its usage",
                        action, usage_name(usage));
        return NULL;
    }
    if (range->size == 0) {
        range->size = buffer->gl.size - range->offset;
    }
    return buffer;
}
