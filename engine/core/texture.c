/* A texture's life: creation, description, context loss and destruction. */
#include "core/texture.h"

#include "core/context.h"

static void release_texture(gso_context *ctx, void *data)
{
    gso_texture_data *texture = data;
    if (texture->contents.wrapped) {
        texture->gl.name = 0;
    }
    gso_texture_release_bindless(ctx, texture);
    gso_gl_texture_delete(ctx->gl, &texture->gl);
}

static void destroy_texture(gso_context *ctx, void *data)
{
    gso_texture_data *texture = data;
    release_texture(ctx, texture);
    for (int level = 0; texture->copy && level < GSO_MAX_TEXTURE_LEVELS; level++) {
        gso_deallocate(&ctx->allocator, texture->copy->levels[level]);
    }
    gso_deallocate(&ctx->allocator, texture->copy);
    gso_deallocate(&ctx->allocator, texture->bindless);
}

static gso_result create_storage(gso_context *ctx, gso_texture_data *texture)
{
    const gso_gl_texture *shape = &texture->gl;
    const gso_result result =
        gso_gl_texture_create(ctx->gl, &texture->gl, gso_object_label(texture));
    if (result == GSO_ERROR_OUT_OF_MEMORY) {
        return gso_object_fail(ctx, texture, result, "out of GPU memory for %dx%dx%d %s",
                               shape->width, shape->height, shape->depth,
                               gso_format_describe(shape->format)->name);
    }
    return gso_object_outcome(ctx, texture, result);
}

static gso_result zero_levels(gso_context *ctx, const gso_texture_data *texture, int first)
{
    for (int level = first; level < texture->gl.level_count; level++) {
        GSO_TRY(
            gso_object_outcome(ctx, texture, gso_gl_texture_clear(ctx->gl, &texture->gl, level)));
    }
    return GSO_OK;
}

static gso_result upload_kept_levels(gso_context *ctx, gso_texture_data *texture)
{
    for (int level = 0; level < texture->gl.level_count; level++) {
        if (texture->copy->levels[level]) {
            gso_transfer transfer;
            GSO_TRY(gso_transfer_resolve(ctx, texture, &(gso_texture_region){.level = level},
                                         "write", &transfer));
            GSO_TRY(gso_texture_upload(ctx, texture, &transfer, texture->copy->levels[level]));
        }
        if (level == 0 && texture->copy->mipmaps_generated) {
            GSO_TRY(gso_object_outcome(
                ctx, texture, gso_gl_texture_generate_mipmaps(ctx->gl, &texture->gl, true)));
        }
    }
    return GSO_OK;
}

gso_result gso_texture_reset(gso_context *ctx, gso_texture_data *texture)
{
    gso_hazard_await(ctx, &texture->hazard, GSO_CONSUMER_TEXTURE_UPDATE);
    gso_hazard_await(ctx, &texture->hazard, GSO_CONSUMER_FRAMEBUFFER);
    texture->contents.revision++;
    GSO_TRY(zero_levels(ctx, texture, 0));
    return texture->copy ? upload_kept_levels(ctx, texture) : GSO_OK;
}

static gso_result rebuild_texture(gso_context *ctx, void *data)
{
    gso_texture_data *texture = data;
    texture->hazard = (gso_hazard){0};
    texture->contents.revision++;
    texture->contents.lost = !texture->copy || texture->contents.gpu_written;
    if (texture->contents.wrapped) {
        return GSO_OK;
    }
    GSO_TRY(create_storage(ctx, texture));
    return gso_texture_reset(ctx, texture);
}

const gso_core_type gso_texture_type = {
    {"texture", sizeof(gso_texture_data), destroy_texture}, release_texture, rebuild_texture};

static uint64_t count_bytes(const gso_gl_texture *shape)
{
    uint64_t bytes = 0;
    for (int level = 0; level < shape->level_count; level++) {
        const gso_texture_region box = gso_gl_texture_level(shape, level);
        bytes += gso_format_size(shape->format, box.width, box.height, box.depth);
    }
    return bytes * gso_gl_size_factor(shape->format);
}

static gso_result fill(gso_context *ctx, gso_texture handle, const gso_texture_data *texture,
                       const gso_texture_desc *desc)
{
    if (!desc->data) {
        return desc->uninitialized ? GSO_OK : zero_levels(ctx, texture, 0);
    }
    GSO_TRY(
        gso_texture_write(ctx, handle, desc->data, desc->data_size ? desc->data_size : SIZE_MAX));
    const unsigned needed = GSO_FORMAT_CAN_RENDER | GSO_FORMAT_CAN_FILTER;
    if (texture->gl.level_count > 1 && (texture->features & needed) == needed) {
        return gso_texture_generate_mipmaps(ctx, handle);
    }
    return desc->uninitialized ? GSO_OK : zero_levels(ctx, texture, 1);
}

static gso_result set_up(gso_context *ctx, gso_texture handle, gso_texture_data *texture,
                         const gso_texture_desc *desc)
{
    GSO_TRY(gso_texture_take_shape(ctx, texture, desc, texture));
    GSO_TRY(gso_object_charge(ctx, texture, count_bytes(&texture->gl)));
    texture->reload = desc->reload;
    texture->contents.reload_user = desc->reload_user;
    if (desc->keep_copy) {
        texture->copy = gso_allocate_zeroed(&ctx->allocator, 1, sizeof *texture->copy);
        GSO_TRY(gso_object_outcome(ctx, texture, texture->copy ? GSO_OK : GSO_ERROR_OUT_OF_MEMORY));
    }
    GSO_TRY(create_storage(ctx, texture));
    return fill(ctx, handle, texture, desc);
}

gso_texture gso_texture_create(gso_context *ctx, const gso_texture_desc *desc)
{
    gso_texture handle = {0};
    gso_texture_data *texture =
        GSO_OBJECT_FROM_DESC(ctx, &gso_texture_type.base, desc, desc->internal, &handle.id);
    if (texture) {
        handle.id = gso_object_keep_if(ctx, handle.id, set_up(ctx, handle, texture, desc));
    }
    return handle;
}
