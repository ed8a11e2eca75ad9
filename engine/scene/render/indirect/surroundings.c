#include "scene/render/indirect/surroundings.h"

#include "base/error.h"
#include "base/numbers.h"
#include "scene/assets/assets.h"

static bool has_ambient(const gso_render_desc *desc)
{
    return gso_color_or(desc->ambient, (gso_color){-1.0f}).r >= 0.0f;
}

static gso_result find_environment(const gso_render_job *job, int light_count,
                                   gso_environment *environment)
{
    const gso_render_desc *desc = job->desc;
    const bool dark = light_count == 0 && !has_ambient(desc) && desc->view == GSO_VIEW_LIT;
    *environment = desc->environment;
    return !environment->id && (dark || desc->background == GSO_BACKGROUND_ENVIRONMENT)
               ? gso_assets_studio(job->ctx, environment)
               : GSO_OK;
}

gso_result gso_surroundings_choose(gso_render_job *job)
{
    const gso_render_desc *desc = job->desc;
    const gso_color ambient = desc->ambient.value;
    job->block.ambient = (gso_vec3){ambient.r, ambient.g, ambient.b};
    gso_environment environment;
    GSO_TRY(find_environment(job, job->graph->light_count, &environment));
    if (!environment.id) {
        return GSO_OK;
    }
    job->environment = gso_object_get(job->ctx, &gso_environment_type, environment.id);
    if (!job->environment) {
        return gso_scene_last_result(job->ctx);
    }
    job->lights |= GSO_LIT_BY_ENVIRONMENT;
    job->lighting_atlas = job->environment->atlas;
    job->block.environment_intensity =
        gso_float_or(desc->environment_intensity, 1.0f) * job->environment->gain;
    job->block.environment_rotation =
        (gso_vec2){cosf(desc->environment_rotation), sinf(desc->environment_rotation)};
    job->block.environment_last_level = (float)job->environment->last_level;
    return GSO_OK;
}

gso_result gso_surroundings_prepare(gso_render_job *job)
{
    gso_environment environment;
    return find_environment(job, 0, &environment);
}

static bool needs_albedo_table(const gso_render_job *job)
{
    return job->desc->view == GSO_VIEW_LIT &&
           (job->renderer->states.any_pbr ||
            (job->renderer->light_features & GSO_LIT_BY_ENVIRONMENT));
}

gso_result gso_surroundings_provide(gso_render_job *job)
{
    if (!job->lighting_atlas.id && needs_albedo_table(job)) {
        GSO_TRY(gso_assets_plain_atlas(job->ctx, &job->lighting_atlas));
    }
    gso_texture_info atlas;
    if (job->lighting_atlas.id) {
        GSO_TRY(gso_texture_get_info(job->ctx, job->lighting_atlas, &atlas));
        job->block.lighting_texel =
            (gso_vec2){1.0f / (float)atlas.width, 1.0f / (float)atlas.height};
    }
    return GSO_OK;
}
