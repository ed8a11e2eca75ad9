#include "scene/shared.h"

#include "scene/storage.h"

#include <gesso/pipeline.h>

enum {
    MOST_PROGRAMS = 512,
    MOST_PIPELINES = 1024
};

static void trim_shared(gso_context *ctx, void *data)
{
    gso_shared *shared = data;
    gso_cache_clear(&shared->pipelines);
    gso_cache_clear(&shared->programs);
    gso_sampler_destroy(ctx, shared->repeating_sampler);
    gso_sampler_destroy(ctx, shared->shadow_sampler);
    gso_texture_destroy(ctx, shared->albedo_table);
    gso_material_destroy(ctx, shared->default_material);
    gso_environment_destroy(ctx, shared->studio);
    *shared = (gso_shared){.material_count = shared->material_count};
}

static const gso_object_type shared_type = {
    .name = "scene cache",
    .size = sizeof(gso_shared),
    .destroy = trim_shared,
    .trim = trim_shared,
};

static void evict_program(void *user, void *value)
{
    gso_program_destroy(user, *(gso_program *)value);
}

static void evict_pipeline(void *user, void *value)
{
    gso_pipeline_destroy(user, *(gso_pipeline *)value);
}

gso_shared *gso_shared_get(gso_context *ctx)
{
    gso_shared *shared = gso_object_singleton(ctx, &shared_type);
    if (shared && !shared->programs.evict) {
        const gso_allocator *allocator = gso_context_allocator(ctx);
        shared->programs =
            (gso_cache){allocator, sizeof(gso_program), MOST_PROGRAMS, evict_program, ctx};
        shared->pipelines =
            (gso_cache){allocator, sizeof(gso_pipeline), MOST_PIPELINES, evict_pipeline, ctx};
    }
    return shared;
}

gso_material_data *gso_shared_default_material(gso_context *ctx)
{
    gso_shared *shared = gso_shared_get(ctx);
    if (shared && !shared->default_material.id) {
        shared->default_material =
            gso_material_create(ctx, &(gso_material_desc){.label = "default", .internal = true});
    }
    return shared && shared->default_material.id
               ? gso_object_get(ctx, &gso_material_type, shared->default_material.id)
               : NULL;
}

gso_result gso_shared_repeating_sampler(gso_context *ctx, gso_sampler *sampler)
{
    const gso_sampler_desc desc = {.wrap_u = GSO_WRAP_REPEAT,
                                   .wrap_v = GSO_WRAP_REPEAT,
                                   .label = "material",
                                   .internal = true};
    gso_shared *shared = gso_shared_get(ctx);
    if (shared && !shared->repeating_sampler.id) {
        shared->repeating_sampler = gso_sampler_create(ctx, &desc);
    }
    *sampler = shared ? shared->repeating_sampler : (gso_sampler){0};
    return gso_scene_created(ctx, sampler->id);
}

gso_result gso_shared_shadow_sampler(gso_context *ctx, gso_sampler *sampler)
{
    const gso_sampler_desc desc = {.no_mipmaps = true,
                                   .compare = GSO_COMPARE_LESS_EQUAL,
                                   .label = "shadows",
                                   .internal = true};
    gso_shared *shared = gso_shared_get(ctx);
    if (shared && !shared->shadow_sampler.id) {
        shared->shadow_sampler = gso_sampler_create(ctx, &desc);
    }
    *sampler = shared ? shared->shadow_sampler : (gso_sampler){0};
    return gso_scene_created(ctx, sampler->id);
}

gso_result gso_shared_albedo_table(gso_context *ctx, gso_texture *texture)
{
    gso_shared *shared = gso_shared_get(ctx);
    if (shared && !shared->albedo_table.id) {
        shared->albedo_table = gso_albedo_table_create(ctx);
    }
    *texture = shared ? shared->albedo_table : (gso_texture){0};
    return gso_scene_created(ctx, texture->id);
}

gso_result gso_shared_studio(gso_context *ctx, gso_environment *environment)
{
    gso_shared *shared = gso_shared_get(ctx);
    if (shared && !shared->studio.id) {
        shared->studio = gso_environment_create(
            ctx, &(gso_environment_desc){.label = "studio", .internal = true});
    }
    *environment = shared ? shared->studio : (gso_environment){0};
    return gso_scene_created(ctx, environment->id);
}
