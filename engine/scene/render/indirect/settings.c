#include "scene/render/indirect/settings.h"

#include "base/error.h"
#include "base/memory.h"
#include "scene/assets/environment.h"
#include "scene/render/indirect/bounce_light.h"
#include "scene/render/variants.h"

#include <gesso/capabilities.h>

enum {
    MOST_DIRECTIONS = 16,
    MOST_TRACE_STEPS = 256
};

static const char *fault_of_fog(const gso_fog *fog)
{
    const bool valid = GSO_DESC_IS_VALID(fog) && gso_is_amount(fog->color.x) &&
                       gso_is_amount(fog->color.y) && gso_is_amount(fog->color.z) &&
                       gso_is_amount(fog->density) && gso_is_amount(fog->start) &&
                       gso_is_amount(fog->height_falloff) && isfinite(fog->height);
    return valid ? NULL : "a setting of its fog is negative, not finite or not initialised";
}

static const char *fault_of_occlusion(const gso_ambient_occlusion *occlusion)
{
    if (!GSO_DESC_IS_VALID(occlusion) || !gso_is_amount(occlusion->radius) ||
        !gso_is_amount(occlusion->strength.value)) {
        return "a setting of its ambient_occlusion is negative, not finite or not initialised";
    }
    return (unsigned)occlusion->direction_count > MOST_DIRECTIONS
               ? "its ambient_occlusion needs a direction_count from 0 to 16"
               : NULL;
}

static const char *fault_of_mirror(const gso_planar_mirror *mirror)
{
    if (!GSO_DESC_IS_VALID(mirror) || !gso_all_finite(&mirror->point, sizeof mirror->point) ||
        !gso_all_finite(&mirror->normal, sizeof mirror->normal) ||
        !gso_is_amount(mirror->tolerance)) {
        return "its mirror has a negative tolerance, or is not finite or not initialised";
    }
    return mirror->render_scale >= 0.0f && mirror->render_scale <= 1.0f
               ? NULL
               : "its mirror needs a render_scale from 0 to 1";
}

static const char *fault_of_reflections(const gso_reflections *reflections)
{
    if (!GSO_DESC_IS_VALID(reflections) || reflections->probe_count < 0 ||
        (reflections->probe_count > 0 && !reflections->probes)) {
        return "its reflections are not initialised, or lack the probes that they count";
    }
    const gso_screen_reflections *screen = reflections->screen;
    if (screen && (!GSO_DESC_IS_VALID(screen) || !gso_is_amount(screen->max_roughness) ||
                   (unsigned)screen->step_count > MOST_TRACE_STEPS)) {
        return "its screen reflections need a max_roughness of 0 or more, and 0 to 256 steps";
    }
    return reflections->mirror ? fault_of_mirror(reflections->mirror) : NULL;
}

static gso_result check_probe(gso_context *ctx, const gso_scene_graph *graph,
                              const gso_reflection_probe *probe, int index)
{
    if (!GSO_DESC_IS_VALID(probe) || !gso_all_finite(&probe->position, sizeof probe->position) ||
        !gso_all_finite(&probe->box, sizeof probe->box) ||
        !gso_is_amount(probe->blend_distance.value) ||
        !(glms_vec3_min(gso_bounds_extent(&probe->box)) > 0.0f)) {
        return gso_object_fail(ctx, graph, GSO_ERROR_INVALID_ARGUMENT,
                               "in a render, reflection probe %d has an empty box or a negative "
                               "blend_distance, or is not finite or not initialised",
                               index);
    }
    return gso_object_get(ctx, &gso_environment_type, probe->environment.id)
               ? GSO_OK
               : gso_object_fail(ctx, graph, gso_scene_last_result(ctx),
                                 "in a render, reflection probe %d: %s", index,
                                 gso_last_error(ctx)->message);
}

gso_result gso_surroundings_check(gso_context *ctx, const gso_scene_graph *graph,
                                  const gso_render_desc *desc)
{
    const gso_reflections *reflections = desc->reflections;
    const char *fault = desc->fog ? fault_of_fog(desc->fog) : NULL;
    fault = fault || !desc->ambient_occlusion ? fault : fault_of_occlusion(desc->ambient_occlusion);
    fault = fault || !reflections ? fault : fault_of_reflections(reflections);
    if (fault) {
        return gso_object_fail(ctx, graph, GSO_ERROR_INVALID_ARGUMENT, "in a render, %s", fault);
    }
    for (int i = 0; reflections && i < reflections->probe_count; i++) {
        GSO_TRY(check_probe(ctx, graph, &reflections->probes[i], i));
    }
    if (desc->bounce_light.id &&
        !gso_object_get(ctx, &gso_bounce_light_type, desc->bounce_light.id)) {
        return gso_scene_last_result(ctx);
    }
    if ((gso_surroundings_features(desc) & (GSO_REFLECTION_PROBES | GSO_PLANAR_MIRROR)) &&
        !gso_context_capabilities(ctx)->half_float_targets) {
        return gso_object_fail(
            ctx, graph, GSO_ERROR_UNSUPPORTED,
            "reflection probes and mirrors need the half_float_targets capability");
    }
    return GSO_OK;
}

static unsigned features_of_reflections(const gso_reflections *reflections)
{
    const bool zeroed = !reflections->probes && !reflections->mirror;
    return (reflections->probe_count > 0 ? GSO_REFLECTION_PROBES : 0U) |
           (reflections->mirror ? GSO_PLANAR_MIRROR : 0U) |
           (reflections->screen || zeroed ? GSO_SCREEN_REFLECTIONS : 0U);
}

unsigned gso_surroundings_features(const gso_render_desc *desc)
{
    if (desc->view != GSO_VIEW_LIT) {
        return 0;
    }
    return (desc->fog ? GSO_FOG : 0U) | (desc->bounce_light.id ? GSO_BOUNCE_LIGHT : 0U) |
           (desc->ambient_occlusion ? GSO_AMBIENT_OCCLUSION : 0U) |
           (desc->reflections ? features_of_reflections(desc->reflections) : 0U);
}

gso_render_desc gso_lighting_of(const gso_render_desc *desc, gso_reflections *reflections)
{
    const bool has_probes = desc->reflections && desc->reflections->probe_count > 0;
    if (has_probes) {
        *reflections = (gso_reflections){desc->reflections->probes, desc->reflections->probe_count};
    }
    return (gso_render_desc){
        .camera.layers = desc->camera.layers,
        .environment = desc->environment,
        .ambient = desc->ambient,
        .environment_intensity = desc->environment_intensity,
        .environment_rotation = desc->environment_rotation,
        .shadows = desc->shadows,
        .lod_scale = desc->lod_scale,
        .background = desc->background == GSO_BACKGROUND_ENVIRONMENT ? GSO_BACKGROUND_ENVIRONMENT
                                                                     : GSO_BACKGROUND_COLOR,
        .exposure = desc->exposure,
        .tone_map = GSO_TONE_MAP_NONE,
        .bounce_light = desc->bounce_light,
        .reflections = has_probes ? reflections : NULL,
        .discard_depth = true,
        .no_sun_disc = true, /* its light already makes a highlight */
    };
}

int gso_samples_of_light(const gso_context *ctx, int wanted)
{
    return gso_format_supports(ctx, GSO_FORMAT_RGBA16F, GSO_FORMAT_CAN_MULTISAMPLE) ? wanted : 1;
}
