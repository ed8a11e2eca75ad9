/* The decals' textures, resampled into one array, since a program has one unit for them all. */
#include "scene/render/decals.h"

#include "base/error.h"
#include "base/numbers.h"

enum {
    LARGEST_SIDE = 1024
};

typedef struct gso_decal_layer {
    gso_target target;
    uint64_t storage_id; /* these three are of what it shows */
    uint64_t revision;
    bool is_normal_map;
} gso_decal_layer;

static const char label[] = "scene decals";

gso_utility_variant gso_decal_atlas_utility(void)
{
    static const gso_utility resample = {label, "#include <gesso/scene/decal_layer.frag>"};
    return gso_utility_variant_of(&resample, 0, (gso_output_features){0});
}

void gso_decal_atlas_free(gso_context *ctx, gso_decal_atlas *atlas)
{
    for (int i = 0; i < atlas->layer_count; i++) {
        gso_target_destroy(ctx, atlas->layers[i].target);
    }
    gso_texture_destroy(ctx, atlas->texture);
    gso_scene_free(ctx, atlas->layers);
    *atlas = (gso_decal_atlas){0};
}

static gso_result create_layers(gso_context *ctx, gso_decal_atlas *atlas, int side, int count)
{
    GSO_TRY(GSO_GROW(ctx, atlas->layers, atlas->layer_capacity, (size_t)count));
    atlas->texture = gso_texture_create(ctx, &(gso_texture_desc){
                                                 .kind = GSO_TEXTURE_ARRAY,
                                                 .format = GSO_FORMAT_RGBA8_SRGB,
                                                 .width = side,
                                                 .height = side,
                                                 .depth = count,
                                                 .level_count = GSO_ALL_LEVELS,
                                                 .alpha_mode = GSO_ALPHA_PREMULTIPLIED,
                                                 .label = label,
                                                 .internal = true,
                                             });
    GSO_TRY(gso_scene_created(ctx, atlas->texture.id));
    for (int i = 0; i < count; i++) {
        const gso_target_desc target = {
            .colors = {{.texture = atlas->texture, .layer = i}}, .label = label, .internal = true};
        atlas->layers[atlas->layer_count++] = (gso_decal_layer){gso_target_create(ctx, &target)};
        GSO_TRY(gso_scene_created(ctx, atlas->layers[i].target.id));
    }
    atlas->side = side;
    return GSO_OK;
}

/* It only grows, and by doubling. */
static gso_result fit_atlas(gso_context *ctx, const gso_scene_graph *graph, gso_decal_atlas *atlas)
{
    int side = gso_max_int(atlas->side, 1);
    int count = gso_max_int(atlas->layer_count, 1);
    for (size_t i = 0; i < graph->decal_image_count; i++) {
        gso_texture_info info = {0};
        const gso_decal_image *image = &graph->decal_images[i];
        GSO_TRY(image->user_count ? gso_texture_get_info(ctx, image->texture, &info) : GSO_OK);
        while (side < gso_min_int(gso_max_int(info.width, info.height), LARGEST_SIDE)) {
            side *= 2;
        }
        count = (int)i < count ? count : gso_min_int(2 * count, GSO_MOST_DECAL_IMAGES);
    }
    if (side == atlas->side && count == atlas->layer_count) {
        return GSO_OK;
    }
    gso_decal_atlas_free(ctx, atlas);
    return create_layers(ctx, atlas, side, count);
}

static gso_result draw_layer(gso_context *ctx, const gso_decal_image *image,
                             const gso_texture_info *info, const gso_decal_atlas *atlas,
                             gso_target target)
{
    const int flip = info->bottom_up ? GSO_CONVERT_BOTTOM_UP : 0;
    const gso_binding bindings[] = {
        gso_bind_texture("image", image->texture, (gso_sampler){0}),
        gso_bind_int("conversion", flip | (image->is_normal_map ? 0 : gso_color_conversion(info))),
        gso_bind_int("is_normal_map", image->is_normal_map),
        gso_bind_float("side", (float)atlas->side),
    };
    return gso_utility_run(ctx, gso_decal_atlas_utility(), target, bindings, GSO_COUNT(bindings));
}

gso_result gso_decal_atlas_update(gso_context *ctx, const gso_scene_graph *graph,
                                  gso_decal_atlas *atlas)
{
    GSO_TRY(fit_atlas(ctx, graph, atlas));
    bool changed = false;
    for (size_t i = 0; i < graph->decal_image_count; i++) {
        const gso_decal_image *image = &graph->decal_images[i];
        gso_decal_layer *layer = &atlas->layers[i];
        gso_texture_info info;
        if (image->user_count == 0) {
            continue;
        }
        GSO_TRY(gso_texture_get_info(ctx, image->texture, &info));
        if (layer->storage_id != info.storage_id || layer->revision != info.revision ||
            layer->is_normal_map != image->is_normal_map) {
            GSO_TRY(draw_layer(ctx, image, &info, atlas, layer->target));
            *layer = (gso_decal_layer){layer->target, info.storage_id, info.revision,
                                       image->is_normal_map};
            changed = true;
        }
    }
    return changed ? gso_texture_generate_mipmaps(ctx, atlas->texture) : GSO_OK;
}
