/* The bindless handles of a texture: one for each way that it has been sampled. */
#include "core/context.h"
#include "core/sampler.h"

#include <gesso/binding.h>

/* There are few enough of these that a texture can keep a handle for each. */
static uint32_t key_of(const gso_context *ctx, const gso_sampler_desc *desc)
{
    const int most = ctx->capabilities->max_anisotropy;
    const int anisotropy = desc->max_anisotropy < most ? desc->max_anisotropy : most;
    return (uint32_t)desc->min_filter | (uint32_t)desc->mag_filter << 1 |
           (uint32_t)desc->mipmap_filter << 2 | (uint32_t)desc->no_mipmaps << 3 |
           (uint32_t)desc->wrap_u << 4 | (uint32_t)desc->wrap_v << 6 | (uint32_t)anisotropy << 8;
}

static gso_result find_handle(gso_context *ctx, gso_texture_data *texture,
                              const gso_sampler_desc *sampling, uint64_t *handle)
{
    const uint32_t key = key_of(ctx, sampling);
    size_t index = 0;
    while (index < texture->bindless_count && texture->bindless[index].key != key) {
        index++;
    }
    if (index == texture->bindless_count) {
        if (!GSO_RESERVE(&ctx->allocator, texture->bindless, texture->bindless_capacity,
                         index + 1)) {
            return gso_object_outcome(ctx, texture, GSO_ERROR_OUT_OF_MEMORY);
        }
        gso_bindless_texture *added = &texture->bindless[index];
        *added = (gso_bindless_texture){key};
        GSO_TRY(gso_object_outcome(
            ctx, texture, gso_gl_bindless_create(ctx->gl, &texture->gl, sampling, &added->gl)));
        texture->bindless_count++;
    }
    *handle = texture->bindless[index].gl.handle;
    return GSO_OK;
}

gso_result gso_texture_bindless_handle(gso_context *ctx, gso_texture texture, gso_sampler sampler,
                                       uint64_t *handle)
{
    GSO_TRY(gso_context_check(ctx));
    gso_texture_data *data = gso_context_require(ctx, handle, "the place for the handle")
                                 ? gso_texture_get(ctx, texture)
                                 : NULL;
    if (!data) {
        return gso_context_failure(ctx);
    }
    const gso_sampler_desc *sampling = NULL;
    GSO_TRY(gso_sampler_describe(ctx, sampler, data, &sampling));
    *handle = 0;
    if (!ctx->capabilities->bindless_textures || data->contents.wrapped ||
        data->gl.kind != GSO_TEXTURE_2D) {
        return GSO_OK;
    }
    gso_hazard_await(ctx, &data->hazard, GSO_CONSUMER_SAMPLER);
    data->hazard.read_at = ctx->hazards.work + 1;
    return find_handle(ctx, data, sampling, handle);
}

void gso_texture_release_bindless(gso_context *ctx, gso_texture_data *texture)
{
    while (texture->bindless_count > 0) {
        gso_gl_bindless_delete(ctx->gl, &texture->bindless[--texture->bindless_count].gl);
    }
}
