/* The shadow stage: the sun's cascades, and then the lamps. */
#include "scene/render/lighting.h"

#include "base/error.h"
#include "base/numbers.h"
#include "scene/render/shadows/lamp_shadows.h"

#include <gesso/capabilities.h>

enum {
    DEFAULT_RESOLUTION = 2048
};

#define DEFAULT_BIAS 1.5f
#define FADING_BIAS 1.5f /* times that, since its filter gives more weight to far texels */

gso_result gso_shadows_draw(gso_render_job *job)
{
    const gso_shadow_settings *settings = &job->desc->shadows;
    const int limit = gso_context_capabilities(job->ctx)->max_texture_size;
    const int resolution =
        settings->resolution ? settings->resolution : gso_min_int(DEFAULT_RESOLUTION, limit);
    const gso_cascade_splits splits =
        job->lights & GSO_SUN_SHADOWS ? gso_cascades_split(job) : (gso_cascade_splits){0};
    /* Another view may add one for its foreground. */
    const bool may_add = job->renderer->prepared && splits.count > 0 && !settings->cascade_count;
    GSO_TRY(gso_shadow_atlas_fit(
        job, (gso_shadow_atlas_size){resolution, may_add ? GSO_MAX_CASCADES : splits.count,
                                     gso_lamp_tiles_layers(job, resolution)}));
    gso_shadow_atlas_advance(job);
    job->block.shadow_texel = 1.0f / (float)resolution;
    job->block.shadow_bias =
        gso_float_or(settings->bias, DEFAULT_BIAS) * (settings->fading ? FADING_BIAS : 1.0f);
    job->block.shadows_fade = settings->fading ? 1.0f : 0.0f;
    if (job->plan.buffer.samples > 1) {
        job->block.sample_spread = 1.0f / job->around.pixels_in_radian;
    }
    GSO_TRY(splits.count > 0 ? gso_cascades_draw(job, &splits) : GSO_OK);
    return job->lights & GSO_LAMP_SHADOWS ? gso_lamp_shadows_draw(job) : GSO_OK;
}
