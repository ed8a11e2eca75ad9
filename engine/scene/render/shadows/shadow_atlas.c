#include "scene/render/shadows/shadow_atlas.h"

#include "base/error.h"
#include "base/numbers.h"
#include "scene/render/renderer.h"

void gso_shadow_atlas_free(gso_context *ctx, gso_shadow_atlas *atlas)
{
    for (int i = 0; i < GSO_COUNT(atlas->targets); i++) {
        gso_target_destroy(ctx, atlas->targets[i]);
    }
    gso_scene_free(ctx, atlas->lamps.items);
    gso_texture_destroy(ctx, atlas->texture);
    gso_sampler_destroy(ctx, atlas->sampler);
    *atlas = (gso_shadow_atlas){0};
}

static gso_result create_layers(gso_context *ctx, gso_shadow_atlas *atlas, int resolution,
                                int count)
{
    const gso_texture_desc texture = {
        .kind = GSO_TEXTURE_ARRAY,
        .format = GSO_FORMAT_DEPTH24,
        .width = resolution,
        .height = resolution,
        .depth = count,
        .uninitialized = true,
        .label = GSO_SHADOW_LABEL,
        .internal = true,
    };
    atlas->texture = gso_texture_create(ctx, &texture);
    GSO_TRY(gso_scene_created(ctx, atlas->texture.id));
    for (int i = 0; i < count; i++) {
        const gso_target_desc target = {
            .depth = {.texture = atlas->texture, .layer = i},
            .depth_only = true,
            .label = GSO_SHADOW_LABEL,
            .internal = true,
        };
        atlas->targets[i] = gso_target_create(ctx, &target);
        GSO_TRY(gso_scene_created(ctx, atlas->targets[i].id));
    }
    return GSO_OK;
}

gso_result gso_shadow_atlas_fit(const gso_render_job *job, gso_shadow_atlas_size size)
{
    gso_context *ctx = job->ctx;
    gso_shadow_atlas *atlas = &job->renderer->shadows;
    if (atlas->size.resolution == size.resolution) {
        size.cascade_layers = gso_max_int(size.cascade_layers, atlas->size.cascade_layers);
        size.lamp_layers = gso_max_int(size.lamp_layers, atlas->size.lamp_layers);
    }
    if (memcmp(&size, &atlas->size, sizeof size) == 0) {
        return GSO_OK;
    }
    gso_shadow_atlas_free(ctx, atlas);
    const gso_sampler_desc sampler = {.no_mipmaps = true,
                                      .compare = GSO_COMPARE_LESS_EQUAL,
                                      .label = GSO_SHADOW_LABEL,
                                      .internal = true};
    atlas->sampler = gso_sampler_create(ctx, &sampler);
    GSO_TRY(gso_scene_created(ctx, atlas->sampler.id));
    GSO_TRY(create_layers(ctx, atlas, size.resolution, size.cascade_layers + size.lamp_layers));
    atlas->size = size;
    return GSO_OK;
}

void gso_shadow_atlas_advance(const gso_render_job *job)
{
    gso_shadow_atlas *atlas = &job->renderer->shadows;
    gso_change_log *changes = &atlas->changes;
    for (int i = 0; i < atlas->size.cascade_layers; i++) {
        for (int box = 0; box < changes->count; box++) {
            gso_shadow_tile_note_change(&atlas->cascades[i].tile, &changes->boxes[box]);
        }
    }
    gso_lamp_tiles_note_changes(&atlas->lamps, changes);
    changes->count = 0;
    job->graph->leaves.log = changes;
    atlas->now++;
}
