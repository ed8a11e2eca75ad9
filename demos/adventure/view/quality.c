#include "view/quality.h"

#include <gesso/capabilities.h>

static const quality low = {
    .name = "low",
    .most_rows = 300,

    .shadow_resolution = 768,
    .cascade_count = 1,
    .shadow_distance = 20.0f,
    .coarseness = 4.0f,
    .lod_scale = 0.6f,
    .terrain_stride = 2,
    .grass_blades = 500,
    .probe_spacing = 2.0f,
    .probe_rays = 32,
};

static const quality high = {
    .name = "high",
    .most_rows = 2160,

    .post_effects = true,
    .mirror = true,

    .shadow_resolution = 2048,
    .cascade_count = 3,
    .shadow_distance = 110.0f,
    .coarseness = 1.0f,
    .lod_scale = 1.0f,
    .terrain_stride = 1,
    .grass_blades = 2400,
    .probe_spacing = 1.1f,
    .probe_rays = 128,
};

const quality *quality_choose(const gso_context *ctx, quality_level level)
{
    if (level == QUALITY_AUTOMATIC) {
        level = gso_context_capabilities(ctx)->software ? QUALITY_LOW : QUALITY_HIGH;
    }
    return level == QUALITY_LOW ? &low : &high;
}
