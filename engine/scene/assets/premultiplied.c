#include "scene/assets/premultiplied.h"

#include "base/error.h"
#include "base/memory.h"
#include "scene/assets/assets.h"

#include <gesso/capabilities.h>
#include <gesso/pass.h>

bool gso_premultiplied_suits(const gso_context *ctx, const gso_texture_info *original)
{
    return original->alpha_mode == GSO_ALPHA_STRAIGHT && !original->has_own_mipmaps &&
           gso_format_describe(original->format)->channel_count == 4 &&
           gso_format_supports(ctx, original->format,
                               GSO_FORMAT_CAN_RENDER | GSO_FORMAT_CAN_FILTER);
}

static gso_premultiplied_copy *find_copy(const gso_list *copies, uint64_t storage_id)
{
    for (gso_link *link = copies->first; link; link = link->next) {
        gso_premultiplied_copy *copy = GSO_LIST_ITEM(link, gso_premultiplied_copy, link);
        if (copy->storage_id == storage_id) {
            return copy;
        }
    }
    return NULL;
}

static gso_result draw_copy(gso_context *ctx, const gso_premultiplied_copy *copy)
{
    gso_pipeline pipeline = {0};
    GSO_TRY(gso_assets_premultiplier(ctx, &pipeline));
    const gso_target target = gso_texture_target(ctx, copy->texture);
    GSO_TRY(gso_scene_created(ctx, target.id));
    const gso_binding original = gso_bind_texture("original", copy->original, (gso_sampler){0});
    GSO_TRY(gso_pass_begin(
        ctx, &(gso_pass_desc){target, .colors[0].load = GSO_LOAD_DISCARD, .interrupts = true}));
    const gso_result drawn = gso_draw(
        ctx, &(gso_draw_desc){
                 .pipeline = pipeline, .count = 3, .bindings = &original, .binding_count = 1});
    GSO_TRY(gso_pass_end(ctx));
    GSO_TRY(drawn);
    return gso_texture_generate_mipmaps(ctx, copy->texture);
}

static gso_result set_up(gso_context *ctx, gso_premultiplied_copy *copy, gso_texture original,
                         const gso_texture_info *info)
{
    copy->storage_id = info->storage_id;
    copy->original = gso_texture_share(ctx, original);
    GSO_TRY(gso_scene_created(ctx, copy->original.id));
    copy->texture = gso_texture_create(ctx, &(gso_texture_desc){
                                                .format = info->format,
                                                .width = info->width,
                                                .height = info->height,
                                                .level_count = info->level_count,
                                                .color_space = info->color_space,
                                                .alpha_mode = GSO_ALPHA_PREMULTIPLIED,
                                                .uninitialized = true,
                                                .label = info->label,
                                                .internal = true,
                                            });
    GSO_TRY(gso_scene_created(ctx, copy->texture.id));
    copy->revision = info->revision;
    return draw_copy(ctx, copy);
}

gso_result gso_premultiplied_acquire(gso_context *ctx, gso_texture original,
                                     gso_premultiplied_copy **copy)
{
    gso_assets *assets = gso_assets_get(ctx);
    if (!assets) {
        return gso_scene_last_result(ctx);
    }
    gso_texture_info info;
    GSO_TRY(gso_texture_get_info(ctx, original, &info));
    *copy = find_copy(&assets->premultiplied_copies, info.storage_id);
    if (*copy) {
        (*copy)->user_count++;
        return GSO_OK;
    }
    gso_premultiplied_copy *made = gso_allocate(gso_context_allocator(ctx), 1, sizeof *made);
    if (!made) {
        return gso_scene_out_of_memory(ctx);
    }
    *made = (gso_premultiplied_copy){.list = &assets->premultiplied_copies, .user_count = 1};
    gso_list_append(made->list, &made->link);
    const gso_result result = set_up(ctx, made, original, &info);
    if (result != GSO_OK) {
        gso_premultiplied_release(ctx, made);
        return result;
    }
    *copy = made;
    return GSO_OK;
}

void gso_premultiplied_release(gso_context *ctx, gso_premultiplied_copy *copy)
{
    if (!copy || --copy->user_count > 0) {
        return;
    }
    gso_list_remove(copy->list, &copy->link);
    gso_texture_destroy(ctx, copy->original);
    gso_texture_destroy(ctx, copy->texture);
    gso_scene_free(ctx, copy);
}

/* A context loss raises the original's revision too. */
gso_result gso_premultiplied_update(gso_context *ctx, gso_premultiplied_copy *copy)
{
    gso_texture_info original;
    GSO_TRY(gso_texture_get_info(ctx, copy->original, &original));
    if (copy->revision == original.revision) {
        return GSO_OK;
    }
    GSO_TRY(draw_copy(ctx, copy));
    copy->revision = original.revision;
    return GSO_OK;
}
