/* Finding a texture by its handle, and the calls that need no more than that. */
#include "core/texture.h"

#include "core/context.h"

gso_result gso_texture_destroy(gso_context *ctx, gso_texture texture)
{
    return gso_object_destroy(ctx, &gso_texture_type.base, texture.id);
}

gso_texture gso_texture_share(gso_context *ctx, gso_texture texture)
{
    return (gso_texture){gso_object_share(ctx, &gso_texture_type.base, texture.id)};
}

gso_texture_data *gso_texture_get(gso_context *ctx, gso_texture texture)
{
    gso_texture_data *data = ctx ? gso_object_find(ctx, &gso_texture_type.base, texture.id) : NULL;
    if (data && data->gl.name == 0) {
        gso_object_fail(ctx, data, GSO_ERROR_INVALID_STATE,
                        "the host's texture went with the lost context; call gso_texture_rewrap()");
        return NULL;
    }
    if (data) {
        gso_reload_note_use(&ctx->reload, &data->contents);
    }
    return data;
}

gso_result gso_texture_get_info(gso_context *ctx, gso_texture texture, gso_texture_info *info)
{
    gso_texture_data *data = gso_object_get(ctx, &gso_texture_type.base, texture.id);
    if (!data || !gso_context_require(ctx, info, "the info")) {
        return gso_context_failure(ctx);
    }
    data->contents.revision += data->contents.wrapped || data->contents.exported;
    *info = (gso_texture_info){
        .kind = data->gl.kind,
        .format = data->gl.format,
        .width = data->gl.width,
        .height = data->gl.height,
        .depth = data->gl.depth,
        .level_count = data->gl.level_count,
        .color_space = data->color_space,
        .alpha_mode = data->alpha_mode,
        .label = gso_object_label(data),
        .storage_id = gso_object_of(data)->serial,
        .bottom_up = data->bottom_up,
        .storable = data->features & GSO_FORMAT_CAN_STORE,
        .contents_lost = data->contents.lost,
        .has_own_mipmaps = data->has_own_mipmaps,
        .revision = data->contents.revision,
    };
    return GSO_OK;
}

gso_result gso_texture_retag(gso_context *ctx, gso_texture texture, gso_color_space color_space,
                             gso_alpha_mode alpha_mode)
{
    gso_texture_data *data = gso_object_get(ctx, &gso_texture_type.base, texture.id);
    if (!data) {
        return gso_context_failure(ctx);
    }
    GSO_TRY(gso_check_tags(ctx, data, color_space, alpha_mode));
    data->color_space = color_space ? color_space : data->color_space;
    data->alpha_mode = alpha_mode ? alpha_mode : data->alpha_mode;
    return GSO_OK;
}
