#include "scene/render/indirect/surroundings.h"

#include "base/error.h"
#include "base/numbers.h"
#include "scene/assets/assets.h"
#include "scene/render/indirect/screen_map.h"

static bool has_ambient(const gso_render_desc *desc)
{
    return gso_color_or(desc->ambient, (gso_color){-1.0f}).r >= 0.0f;
}

gso_result gso_surroundings_environment(gso_context *ctx, const gso_render_desc *desc,
                                        int light_count, gso_environment *environment)
{
    const bool dark = light_count == 0 && !has_ambient(desc) && desc->view == GSO_VIEW_LIT;
    *environment = desc->environment;
    return !environment->id && (dark || desc->background == GSO_BACKGROUND_ENVIRONMENT)
               ? gso_assets_studio(ctx, environment)
               : GSO_OK;
}

static gso_result choose_environment(gso_render_job *job)
{
    const gso_render_desc *desc = job->desc;
    gso_environment environment;
    GSO_TRY(gso_surroundings_environment(job->ctx, desc, job->graph->light_count, &environment));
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

static void choose_fog(gso_render_job *job, const gso_fog *fog)
{
    static const gso_fog haze = {{0.6f, 0.65f, 0.7f}, .density = 0.005f, .sky_color = true};
    if (gso_vec3_is_zero(fog->color) && fog->density == 0.0f && fog->start == 0.0f &&
        fog->height_falloff == 0.0f && fog->height == 0.0f && !fog->sky_color) {
        fog = &haze;
    }
    const gso_precise_point eye = job->camera.eye;
    gso_surroundings_block *around = &job->around;
    around->fog_color = fog->color;
    around->fog_density = fog->density;
    around->fog_start = fog->start;
    around->fog_falloff = fog->height_falloff;
    around->fog_eye_height = eye.position.y - fog->height + eye.remainder.y;
    const bool is_from_sky =
        fog->sky_color ||
        (gso_vec3_is_zero(fog->color) && job->desc->background == GSO_BACKGROUND_ENVIRONMENT);
    around->fog_from_sky = is_from_sky && job->environment ? 1.0f : 0.0f;
}

/* One that is yet to be baked is put far away, so that its programs need not change once it is. */
static void choose_bounce_light(gso_render_job *job, const gso_bounce_light_data *light)
{
    job->bounce = gso_bounce_light_is_baked(light) ? light : NULL;
    job->around.bounce_gain = light->result.gain;
    job->around.grid = job->bounce
                           ? gso_probe_grid_record(&light->result.grid, job->camera.eye)
                           : (gso_grid_record){{1e15f, 1e15f, 1e15f}, 1.0f, {2.0f, 2.0f, 2.0f}};
}

gso_result gso_surroundings_choose(gso_render_job *job)
{
    const gso_render_desc *desc = job->desc;
    const gso_color ambient = desc->ambient.value;
    job->block.ambient = (gso_vec3){ambient.r, ambient.g, ambient.b};
    GSO_TRY(choose_environment(job));
    job->around.pixels_in_radian =
        0.5f * fabsf(job->camera.projection.m11) * (float)job->plan.buffer.height;
    if (desc->fog) {
        choose_fog(job, desc->fog);
    }
    if (job->surroundings & GSO_BOUNCE_LIGHT) {
        choose_bounce_light(
            job, gso_object_get(job->ctx, &gso_bounce_light_type, desc->bounce_light.id));
    }
    return GSO_OK;
}

static bool needs_atlas(const gso_render_job *job)
{
    return job->desc->view == GSO_VIEW_LIT &&
           (gso_scene_has(job, GSO_HAS_PBR) || (job->surroundings & GSO_INDIRECT_FEATURES) ||
            (job->renderer->light_features & GSO_LIT_BY_ENVIRONMENT));
}

gso_result gso_surroundings_provide(gso_render_job *job)
{
    if (!job->lighting_atlas.id && needs_atlas(job)) {
        GSO_TRY(gso_assets_plain_atlas(job->ctx, &job->lighting_atlas));
    }
    if (job->bounce || (job->surroundings & GSO_REFLECTION_PROBES)) {
        GSO_TRY(gso_combined_atlas_provide(job));
    }
    gso_texture_info atlas;
    if (job->lighting_atlas.id) {
        GSO_TRY(gso_texture_get_info(job->ctx, job->lighting_atlas, &atlas));
        job->block.lighting_texel =
            (gso_vec2){1.0f / (float)atlas.width, 1.0f / (float)atlas.height};
    }
    return gso_screen_map_draw(job);
}

void gso_surroundings_list_utilities(const gso_render_job *job, gso_utility_list *list)
{
    if (job->surroundings & GSO_BOUNCE_LIGHT) {
        gso_utility_list_add(list, gso_probe_page_utility());
    }
    gso_screen_map_list_utilities(job, list);
}
