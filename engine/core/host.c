/* Wrapping a host's GL objects, and handing out the names of ours. */
#include "core/buffer.h"
#include "core/context.h"
#include "core/target.h"

#include <gesso/host.h>

static gso_result describe_buffer(gso_context *ctx, gso_buffer_data *buffer,
                                  const gso_host_buffer_desc *desc)
{
    gso_buffer_data described = {
        .gl.name = desc->name, .usage = desc->usage, .contents.wrapped = true};
    GSO_TRY(gso_buffer_resolve_usage(ctx, buffer, &described.usage));
    described.gl.holds_indices = described.usage & GSO_BUFFER_INDEX;
    gso_hazard_await(ctx, &buffer->hazard, GSO_CONSUMER_HOST);
    if (!gso_gl_buffer_inspect(ctx->gl, &described.gl) || described.gl.size == 0) {
        return gso_object_fail(ctx, buffer, GSO_ERROR_INVALID_ARGUMENT,
                               "GL name %u is not a buffer with storage in this GL context",
                               (unsigned)desc->name);
    }
    gso_gl_fence_delete(ctx->gl, &buffer->gl.copied);
    *buffer = described;
    ctx->rewrap_count++;
    return GSO_OK;
}

static gso_result describe_texture(gso_context *ctx, gso_texture_data *texture,
                                   const gso_host_texture_desc *desc)
{
    const gso_texture_desc shape = {
        .kind = desc->kind,
        .format = desc->format,
        .width = desc->width,
        .height = desc->height,
        .depth = desc->depth,
        .level_count = desc->level_count,
        .color_space = desc->color_space,
        .alpha_mode = desc->alpha_mode,
    };
    gso_texture_data described = {
        .bottom_up = desc->bottom_up,
        .wrap_count = texture->wrap_count + 1,
        .contents = {.wrapped = true, .revision = texture->contents.revision},
    };
    GSO_TRY(gso_texture_take_shape(ctx, texture, &shape, &described));
    described.gl.name = desc->name;
    if (desc->bottom_up && gso_format_describe(described.gl.format)->compressed) {
        return gso_object_fail(ctx, texture, GSO_ERROR_INVALID_ARGUMENT,
                               "compressed blocks cannot be turned upright");
    }
    bool storable = false;
    gso_hazard_await(ctx, &texture->hazard, GSO_CONSUMER_HOST);
    if (!gso_gl_texture_inspect(ctx->gl, &described.gl, &storable)) {
        return gso_object_fail(ctx, texture, GSO_ERROR_INVALID_ARGUMENT,
                               "GL name %u is not a texture of that kind in this GL context",
                               (unsigned)desc->name);
    }
    described.features &= storable ? ~0U : ~(unsigned)GSO_FORMAT_CAN_STORE;
    *texture = described;
    ctx->rewrap_count++;
    return GSO_OK;
}

static gso_result describe_target(gso_context *ctx, gso_target_data *target,
                                  const gso_host_target_desc *desc)
{
    GSO_TRY(gso_check_tags(ctx, target, desc->color_space, desc->alpha_mode));
    const int most = 1 << 16;
    if (desc->width < 0 || desc->height < 0 || desc->width > most || desc->height > most ||
        !(desc->scale >= 0.0f && desc->scale <= (float)most)) {
        return gso_object_fail(ctx, target, GSO_ERROR_INVALID_ARGUMENT,
                               "its size of %dx%d or its scale is out of range", desc->width,
                               desc->height);
    }
    gso_gl_framebuffer framebuffer = {
        .name = desc->name,
        .width = desc->width,
        .height = desc->height,
        .bottom_up = !desc->top_down,
        .reversed_depth = desc->reversed_depth,
        .from_host = true,
    };
    const char *problem = gso_gl_framebuffer_inspect(ctx->gl, &framebuffer);
    if (problem) {
        return gso_object_fail(ctx, target, GSO_ERROR_INVALID_ARGUMENT, "GL name %u %s",
                               (unsigned)desc->name, problem);
    }
    const gso_format format = framebuffer.attachments[0].format;
    *target = (gso_target_data){
        .gl = framebuffer,
        .scale = desc->scale > 0.0f ? desc->scale : 1.0f,
        .color_space = desc->color_space ? desc->color_space : gso_default_color_space(format),
        .alpha_mode = desc->alpha_mode ? desc->alpha_mode : GSO_ALPHA_PREMULTIPLIED,
    };
    return GSO_OK;
}

gso_buffer gso_buffer_wrap(gso_context *ctx, const gso_host_buffer_desc *desc)
{
    uint64_t id = 0;
    gso_buffer_data *data = GSO_OBJECT_FROM_DESC(ctx, &gso_buffer_type.base, desc, false, &id);
    return (gso_buffer){data ? gso_object_keep_if(ctx, id, describe_buffer(ctx, data, desc)) : 0};
}

gso_texture gso_texture_wrap(gso_context *ctx, const gso_host_texture_desc *desc)
{
    uint64_t id = 0;
    gso_texture_data *data = GSO_OBJECT_FROM_DESC(ctx, &gso_texture_type.base, desc, false, &id);
    return (gso_texture){data ? gso_object_keep_if(ctx, id, describe_texture(ctx, data, desc)) : 0};
}

gso_target gso_target_wrap(gso_context *ctx, const gso_host_target_desc *desc)
{
    uint64_t id = 0;
    gso_target_data *data =
        GSO_OBJECT_FROM_DESC(ctx, &gso_target_type.base, desc, desc->internal, &id);
    return (gso_target){data ? gso_object_keep_if(ctx, id, describe_target(ctx, data, desc)) : 0};
}

static gso_result refuse_rewrap(gso_context *ctx, const void *data)
{
    if (!data) {
        return gso_context_failure(ctx);
    }
    return gso_object_fail(ctx, data, GSO_ERROR_INVALID_ARGUMENT,
                           "it is Gesso's own, and only a wrapped one can be rewrapped");
}

gso_result gso_buffer_rewrap(gso_context *ctx, gso_buffer buffer, const gso_host_buffer_desc *desc)
{
    GSO_TRY(GSO_CHECK_CALL(ctx, desc, "buffer"));
    gso_buffer_data *data = gso_object_get(ctx, &gso_buffer_type.base, buffer.id);
    return data && data->contents.wrapped ? describe_buffer(ctx, data, desc)
                                          : refuse_rewrap(ctx, data);
}

gso_result gso_texture_rewrap(gso_context *ctx, gso_texture texture,
                              const gso_host_texture_desc *desc)
{
    GSO_TRY(GSO_CHECK_CALL(ctx, desc, "texture"));
    gso_texture_data *data = gso_object_get(ctx, &gso_texture_type.base, texture.id);
    if (data &&
        (gso_pass_attaches(&ctx->pass, data) || gso_pass_attaches(&ctx->interrupted_pass, data))) {
        return gso_object_fail(ctx, data, GSO_ERROR_INVALID_STATE, "a pass is drawing into it");
    }
    if (!data || !data->contents.wrapped) {
        return refuse_rewrap(ctx, data);
    }
    GSO_TRY(describe_texture(ctx, data, desc));
    gso_object_drop_companion(ctx, data); /* its own target, which may no longer fit */
    return GSO_OK;
}

gso_result gso_target_rewrap(gso_context *ctx, gso_target target, const gso_host_target_desc *desc)
{
    GSO_TRY(GSO_CHECK_CALL(ctx, desc, "target"));
    gso_target_data *data = gso_object_get(ctx, &gso_target_type.base, target.id);
    if (data && (data == ctx->pass.target || data == ctx->interrupted_pass.target)) {
        return gso_object_fail(ctx, data, GSO_ERROR_INVALID_STATE, "a pass is drawing into it");
    }
    return data && data->gl.from_host ? describe_target(ctx, data, desc) : refuse_rewrap(ctx, data);
}

/* A host wants names for its own drawing, so these two work outside enter and leave. */
static bool has_names(gso_context *ctx)
{
    if (ctx && gso_gl_is_lost(ctx->gl)) {
        gso_context_fail_lost(ctx);
        return false;
    }
    return ctx != NULL;
}

uint32_t gso_buffer_gl_name(gso_context *ctx, gso_buffer buffer)
{
    gso_buffer_data *data = has_names(ctx) ? gso_buffer_get(ctx, buffer) : NULL;
    if (!data) {
        return 0;
    }
    data->contents.exported = true;
    return data->gl.name;
}

uint32_t gso_texture_gl_name(gso_context *ctx, gso_texture texture)
{
    gso_texture_data *data = has_names(ctx) ? gso_texture_get(ctx, texture) : NULL;
    if (!data) {
        return 0;
    }
    data->contents.exported = true;
    return data->gl.name;
}

uint32_t gso_target_gl_name(gso_context *ctx, gso_target target)
{
    const gso_target_data *data =
        gso_context_check(ctx) == GSO_OK ? gso_target_get(ctx, target) : NULL;
    for (int slot = 0; data && slot < GSO_GL_ATTACHMENT_SLOTS; slot++) {
        if (data->textures[slot]) {
            data->textures[slot]->contents.exported = true;
        }
    }
    return data ? data->gl.name : 0;
}
