#include "scene/render/post/settings.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "scene/render/post/history.h"

#include <gesso/capabilities.h>

static bool is_within(float value, float least, float most)
{
    return value >= least && value <= most;
}

static const char *fault_of_antialiasing(const gso_antialiasing *antialiasing, gso_history history)
{
    if (!GSO_DESC_IS_VALID(antialiasing)) {
        return "`antialiasing` is not initialised";
    }
    if ((unsigned)antialiasing->accumulated_samples > GSO_MAX_ACCUMULATED_SAMPLES) {
        return "accumulated_samples is not from 0 to 4096";
    }
    if (antialiasing->temporal && antialiasing->accumulated_samples > 1) {
        return "temporal antialiasing does not go with accumulated_samples";
    }
    return antialiasing->temporal && !history.id
               ? "temporal antialiasing needs a `history`, from gso_history_create()"
               : NULL;
}

static const char *fault_of_bloom(const gso_bloom *bloom)
{
    if (!GSO_DESC_IS_VALID(bloom)) {
        return "`bloom` is not initialised";
    }
    if (!is_within(bloom->strength.value, 0.0f, 1.0f) ||
        !is_within(bloom->spread.value, 0.0f, 1.0f)) {
        return "bloom's strength or spread is not from 0 to 1";
    }
    return !gso_is_amount(bloom->threshold) ||
                   (bloom->limit != 0.0f && !is_within(bloom->limit, bloom->threshold, FLT_MAX))
               ? "bloom's threshold is negative or above its limit, or one is not finite"
               : NULL;
}

static const char *fault_of_lens(const gso_depth_of_field *lens, const gso_camera *camera)
{
    if (!GSO_DESC_IS_VALID(lens)) {
        return "`depth_of_field` is not initialised";
    }
    if (!gso_is_amount(lens->focus_distance) || !gso_is_amount(lens->f_number)) {
        return "focus_distance or f_number is negative or not finite";
    }
    if (!is_within(lens->blur.value, 0.0f, GSO_MOST_BLUR)) {
        return "depth of field's blur is not from 0 to 0.1: it is a share of the view's height";
    }
    const bool orthographic = gso_is_zeroed(&camera->projection, sizeof camera->projection)
                                  ? camera->orthographic_height > 0.0f
                                  : gso_mat4s(&camera->projection).m23 == 0.0f;
    return lens->f_number > 0.0f && (orthographic || gso_float_or(lens->blur, -1.0f) >= 0.0f)
               ? "f_number goes with neither `blur` nor an orthographic camera"
               : NULL;
}

static const char *fault_of_metering(const gso_auto_exposure *metering, gso_optional_float exposure)
{
    if (!GSO_DESC_IS_VALID(metering)) {
        return "`auto_exposure` is not initialised";
    }
    if (!is_within(metering->compensation, -32.0f, 32.0f)) {
        return "auto_exposure's compensation is not from -32 to 32 stops";
    }
    if (!gso_is_amount(metering->adaptation_time.value) ||
        !gso_is_amount(metering->elapsed_time.value)) {
        return "a time of auto_exposure is negative or not finite";
    }
    if (!gso_is_amount(metering->min_exposure) ||
        (metering->max_exposure != 0.0f &&
         !is_within(metering->max_exposure, metering->min_exposure, FLT_MAX))) {
        return "`min_exposure` is negative or above `max_exposure`, or one is not finite";
    }
    return gso_float_or(exposure, 1.0f) > 0.0f ? NULL : "auto_exposure needs an exposure above 0";
}

static const char *fault_of_effects(const gso_render_desc *desc)
{
    const gso_camera_effects *effects = desc->effects;
    if (!GSO_DESC_IS_VALID(effects)) {
        return "`effects` is not initialised";
    }
    if (!is_within(effects->lut_strength.value, 0.0f, 1.0f)) {
        return "lut_strength is not from 0 to 1";
    }
    const char *fault = effects->bloom ? fault_of_bloom(effects->bloom) : NULL;
    if (!fault && effects->depth_of_field) {
        fault = fault_of_lens(effects->depth_of_field, &desc->camera);
    }
    if (!fault && effects->auto_exposure) {
        fault = fault_of_metering(effects->auto_exposure, desc->exposure);
    }
    return fault;
}

static void read_antialiasing(const gso_render_desc *desc, const gso_target_info *target,
                              gso_post_settings *settings)
{
    const gso_antialiasing *antialiasing = desc->antialiasing;
    const gso_format_info *format = gso_format_describe(target->color_formats[0]);
    settings->temporal = antialiasing->temporal;
    settings->fxaa = antialiasing->fxaa;
    settings->dither = antialiasing->dither && desc->view == GSO_VIEW_LIT &&
                       (int)format->block_size == format->channel_count;
    settings->accumulated_samples =
        antialiasing->accumulated_samples > 1 ? antialiasing->accumulated_samples : 0;
}

static gso_result read_effects(gso_context *ctx, const gso_camera_effects *effects,
                               gso_post_settings *settings)
{
    settings->bloom = effects->bloom;
    settings->depth_of_field = effects->depth_of_field;
    settings->auto_exposure = effects->auto_exposure;
    settings->lut_strength = gso_float_or(effects->lut_strength, 1.0f);
    if (!effects->lut.id) {
        return GSO_OK;
    }
    settings->lut = gso_object_get(ctx, &gso_lut_type, effects->lut.id);
    return settings->lut ? GSO_OK : gso_scene_last_result(ctx);
}

static gso_result check_device(gso_context *ctx, const gso_scene_graph *graph,
                               const gso_post_settings *settings)
{
    const struct {
        bool asked;
        const char *name;
    } features[] = {
        {settings->temporal, "temporal antialiasing"},
        {settings->dither, "dither"},
        {settings->bloom != NULL, "bloom"},
        {settings->depth_of_field != NULL, "depth_of_field"},
        {settings->auto_exposure != NULL, "auto_exposure"},
    };
    for (int i = 0; i < GSO_COUNT(features); i++) {
        if (features[i].asked && !gso_context_capabilities(ctx)->half_float_targets) {
            return gso_object_fail(ctx, graph, GSO_ERROR_UNSUPPORTED,
                                   "%s needs the half_float_targets capability", features[i].name);
        }
    }
    return GSO_OK;
}

gso_result gso_post_settings_read(gso_context *ctx, const gso_scene_graph *graph,
                                  const gso_render_desc *desc, const gso_target_info *target,
                                  gso_post_settings *settings)
{
    *settings = (gso_post_settings){0};
    const char *fault =
        desc->antialiasing ? fault_of_antialiasing(desc->antialiasing, desc->history) : NULL;
    if (!fault && desc->effects) {
        fault = fault_of_effects(desc);
    }
    if (fault) {
        return gso_object_fail(ctx, graph, GSO_ERROR_INVALID_ARGUMENT, "in a render, %s", fault);
    }
    if (desc->antialiasing) {
        read_antialiasing(desc, target, settings);
    }
    if (desc->effects && desc->view == GSO_VIEW_LIT) {
        GSO_TRY(read_effects(ctx, desc->effects, settings));
    }
    if (desc->history.id) {
        settings->history = gso_object_get(ctx, &gso_history_type, desc->history.id);
        if (!settings->history) {
            return gso_scene_last_result(ctx);
        }
    }
    return check_device(ctx, graph, settings);
}
