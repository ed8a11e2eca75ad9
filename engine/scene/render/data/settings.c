#include "scene/render/data/settings.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <gesso/capabilities.h>

#define DEFAULT_ALPHA_CUTOFF 0.5f

static const struct {
    const char *name;
    gso_format formats[2];
    const char *format_names;
} kinds[GSO_DATA_KIND_COUNT] = {
    {"depth", {GSO_FORMAT_R32F, GSO_FORMAT_R16F}, "R32F or R16F"},
    {"ids", {GSO_FORMAT_R32UI, GSO_FORMAT_R32UI}, "R32UI"},
    {"normals", {GSO_FORMAT_RGBA32F, GSO_FORMAT_RGBA16F}, "RGBA32F or RGBA16F"},
    {"motion", {GSO_FORMAT_RG32F, GSO_FORMAT_RG16F}, "RG32F or RG16F"},
};

static gso_result add_texture(gso_context *ctx, const gso_scene_graph *graph, gso_data_kind kind,
                              gso_data_settings *settings)
{
    const char *name = kinds[kind].name;
    const gso_format *formats = kinds[kind].formats;
    gso_texture_info info;
    GSO_TRY(gso_texture_get_info(ctx, settings->textures[kind], &info));
    if (info.kind != GSO_TEXTURE_2D || (info.format != formats[0] && info.format != formats[1])) {
        return gso_object_fail(ctx, graph, GSO_ERROR_INVALID_ARGUMENT,
                               "data_outputs.%s needs a 2D texture of %s", name,
                               kinds[kind].format_names);
    }
    if (!gso_format_supports(ctx, info.format, GSO_FORMAT_CAN_RENDER)) {
        return gso_object_fail(ctx, graph, GSO_ERROR_UNSUPPORTED,
                               "data_outputs.%s needs the %s capability", name,
                               info.format == formats[0] ? "float_targets" : "half_float_targets");
    }
    if (settings->kinds && (info.width != settings->width || info.height != settings->height)) {
        return gso_object_fail(ctx, graph, GSO_ERROR_INVALID_ARGUMENT,
                               "data_outputs.%s is %dx%d, and another of them %dx%d", name,
                               info.width, info.height, settings->width, settings->height);
    }
    settings->width = info.width;
    settings->height = info.height;
    settings->kinds |= 1U << kind;
    return GSO_OK;
}

gso_result gso_data_settings_read(gso_context *ctx, const gso_scene_graph *graph,
                                  const gso_data_outputs *outputs, bool has_history,
                                  gso_data_settings *settings)
{
    if (!outputs) {
        *settings = (gso_data_settings){0};
        return GSO_OK;
    }
    *settings = (gso_data_settings){
        .textures = {outputs->depth, outputs->ids, outputs->normals, outputs->motion},
        .alpha_cutoff = gso_float_or(outputs->alpha_cutoff, DEFAULT_ALPHA_CUTOFF),
    };
    if (!GSO_DESC_IS_VALID(outputs) ||
        !(settings->alpha_cutoff >= 0.0f && settings->alpha_cutoff <= 1.0f)) {
        return gso_object_fail(ctx, graph, GSO_ERROR_INVALID_ARGUMENT,
                               "data_outputs is not initialised, or its alpha_cutoff is not from 0 "
                               "to 1");
    }
    if (outputs->motion.id && !has_history) {
        return gso_object_fail(ctx, graph, GSO_ERROR_INVALID_ARGUMENT,
                               "data_outputs.motion needs the render's `history`");
    }
    for (gso_data_kind kind = 0; kind < GSO_DATA_KIND_COUNT; kind++) {
        GSO_TRY(settings->textures[kind].id ? add_texture(ctx, graph, kind, settings) : GSO_OK);
    }
    return GSO_OK;
}
