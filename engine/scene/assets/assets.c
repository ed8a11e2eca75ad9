#include "scene/assets/assets.h"

#include "base/error.h"
#include "base/memory.h"

static void trim_assets(gso_context *ctx, void *data)
{
    gso_assets *assets = data;
    gso_variant_cache_clear(&assets->surface_trials);
    gso_pipeline_destroy(ctx, assets->prefilter);
    gso_pipeline_destroy(ctx, assets->premultiplier);
    gso_sampler_destroy(ctx, assets->repeating_sampler);
    gso_scene_free(ctx, assets->albedo_table);
    gso_scene_free(ctx, assets->scattering);
    gso_texture_destroy(ctx, assets->plain_atlas);
    gso_object_destroy(ctx, &gso_material_type, assets->default_material.id);
    gso_object_destroy(ctx, &gso_environment_type, assets->studio.id);
    *assets = (gso_assets){assets->arenas, assets->premultiplied_copies, assets->materials,
                           assets->material_count, assets->geometry_count};
}

static const gso_object_type assets_type = {
    .name = "scene cache",
    .size = sizeof(gso_assets),
    .destroy = trim_assets,
    .trim = trim_assets,
};

gso_assets *gso_assets_get(gso_context *ctx)
{
    return gso_object_singleton(ctx, &assets_type);
}

const gso_albedo_table *gso_assets_albedo_table(gso_context *ctx)
{
    gso_assets *assets = gso_assets_get(ctx);
    if (assets && !assets->albedo_table) {
        assets->albedo_table =
            gso_allocate(gso_context_allocator(ctx), 1, sizeof(gso_albedo_table));
        if (assets->albedo_table) {
            gso_albedo_table_integrate(assets->albedo_table);
        } else {
            gso_scene_out_of_memory(ctx);
        }
    }
    return assets ? assets->albedo_table : NULL;
}

gso_result gso_assets_repeating_sampler(gso_context *ctx, gso_sampler *sampler)
{
    const gso_sampler_desc desc = {.wrap_u = GSO_WRAP_REPEAT,
                                   .wrap_v = GSO_WRAP_REPEAT,
                                   .label = "material",
                                   .internal = true};
    gso_assets *assets = gso_assets_get(ctx);
    if (assets && !assets->repeating_sampler.id) {
        assets->repeating_sampler = gso_sampler_create(ctx, &desc);
    }
    *sampler = assets ? assets->repeating_sampler : (gso_sampler){0};
    return gso_scene_created(ctx, sampler->id);
}

/* For a fragment shader that covers its target. */
static gso_result keep_pipeline(gso_context *ctx, const char *fragment, const char *label,
                                gso_pipeline *kept, gso_pipeline *pipeline)
{
    if (!kept->id) {
        const gso_program program = gso_program_create(
            ctx, &(gso_program_desc){.fragment.code = fragment, .label = label, .internal = true});
        GSO_TRY(gso_scene_created(ctx, program.id));
        *kept = gso_pipeline_create(
            ctx, &(gso_pipeline_desc){.program = program, .label = label, .internal = true});
        gso_program_destroy(ctx, program);
    }
    *pipeline = *kept;
    return gso_scene_created(ctx, pipeline->id);
}

gso_result gso_assets_prefilter(gso_context *ctx, gso_pipeline *pipeline)
{
    gso_assets *assets = gso_assets_get(ctx);
    return assets ? keep_pipeline(ctx, "#include <gesso/scene/prefilter.frag>", "scene prefilter",
                                  &assets->prefilter, pipeline)
                  : gso_scene_last_result(ctx);
}

gso_result gso_assets_premultiplier(gso_context *ctx, gso_pipeline *pipeline)
{
    gso_assets *assets = gso_assets_get(ctx);
    return assets ? keep_pipeline(ctx, "#include <gesso/scene/premultiply.frag>",
                                  "scene premultiplier", &assets->premultiplier, pipeline)
                  : gso_scene_last_result(ctx);
}

gso_result gso_assets_plain_atlas(gso_context *ctx, gso_texture *atlas)
{
    gso_assets *assets = gso_assets_get(ctx);
    const gso_albedo_table *table = assets ? gso_assets_albedo_table(ctx) : NULL;
    if (table && !assets->plain_atlas.id) {
        assets->plain_atlas = gso_lighting_atlas_create(ctx, table, 0, "albedo table");
    }
    *atlas = table ? assets->plain_atlas : (gso_texture){0};
    return gso_scene_created(ctx, atlas->id);
}
