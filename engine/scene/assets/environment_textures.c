/* An environment's textures, before they are filled by prefiltering or from a file. */
#include "scene/assets/environment.h"

#include "base/error.h"
#include "scene/assets/assets.h"

gso_result gso_environment_create_textures(gso_context *ctx, gso_environment_data *environment,
                                           int width, int height, int face_size)
{
    const gso_texture_desc desc = {
        .format = GSO_FORMAT_RGBA16F,
        .width = width,
        .height = height,
        .level_count = GSO_ALL_LEVELS,
        .uninitialized = true,
        .keep_copy = true,
        .label = gso_object_label(environment),
        .internal = true,
    };
    environment->panorama_height = height;
    environment->panorama = gso_texture_create(ctx, &desc);
    GSO_TRY(gso_scene_created(ctx, environment->panorama.id));
    environment->panorama_sampler =
        gso_sampler_create(ctx, &(gso_sampler_desc){.wrap_u = GSO_WRAP_REPEAT, .internal = true});
    GSO_TRY(gso_scene_created(ctx, environment->panorama_sampler.id));
    const gso_albedo_table *table = gso_assets_albedo_table(ctx);
    if (!table) {
        return gso_scene_last_result(ctx);
    }
    while (face_size >> environment->last_level > GSO_SMALLEST_FACE) {
        environment->last_level++;
    }
    environment->atlas = gso_lighting_atlas_create(ctx, table, face_size, desc.label);
    return gso_scene_created(ctx, environment->atlas.id);
}
