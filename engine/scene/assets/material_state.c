/* From a gso_material_desc to a uniform block, textures to bind and features to compile for. */
#include "scene/assets/material.h"

#include "base/error.h"
#include "base/numbers.h"
#include "scene/assets/assets.h"
#include "scene/geometry.h"

static gso_vec3 rgb_or_white(gso_optional_color optional)
{
    const gso_color color = gso_color_or(optional, (gso_color){1.0f, 1.0f, 1.0f, 1.0f});
    return (gso_vec3){color.r, color.g, color.b};
}

/* The coefficients of Beer's law. */
static gso_vec3 absorption_of(const gso_material_desc *desc)
{
    vec3s absorption = gso_vec3s(rgb_or_white(desc->attenuation_color));
    for (int i = 0; i < 3; i++) {
        const float optical_depth = -logf(glm_clamp(absorption.raw[i], 1e-12f, 1.0f));
        absorption.raw[i] = desc->attenuation_distance > 0.0f
                                ? optical_depth / fmaxf(desc->attenuation_distance, 1e-12f)
                                : 0.0f;
    }
    return gso_from_vec3s(absorption);
}

static gso_material_block factors_of(const gso_material_desc *desc)
{
    return (gso_material_block){
        .base_color = gso_color_or(desc->base_color, (gso_color){1.0f, 1.0f, 1.0f, 1.0f}),
        .emissive = desc->emissive,
        .alpha_cutoff = gso_float_or(desc->alpha_cutoff, 0.5f),
        .specular_color = rgb_or_white(desc->specular_color),
        .specular = gso_float_or(desc->specular, 1.0f),
        .sheen_color = desc->sheen_color,
        .sheen_roughness = desc->sheen_roughness,
        .absorption = absorption_of(desc),
        .thickness = desc->thickness,
        .metallic = desc->metallic,
        .roughness = gso_float_or(desc->roughness, 0.5f),
        .normal_scale = gso_float_or(desc->normal_scale, 1.0f),
        .occlusion_strength = gso_float_or(desc->occlusion_strength, 1.0f),
        .clearcoat = desc->clearcoat,
        .clearcoat_roughness = desc->clearcoat_roughness,
        .clearcoat_normal_scale = gso_float_or(desc->clearcoat_normal_scale, 1.0f),
        .ior = gso_float_or(desc->ior, 1.5f),
        .transmission = desc->transmission,
        .lightmap_intensity = gso_float_or(desc->lightmap_intensity, 1.0f),
        .anisotropy_direction = {cosf(desc->anisotropy_rotation), sinf(desc->anisotropy_rotation)},
        .anisotropy = desc->anisotropy,
        .dispersion = desc->dispersion,
        .iridescence = desc->iridescence,
        .iridescence_ior = gso_float_or(desc->iridescence_ior, 1.3f),
        .iridescence_thickness_min = gso_float_or(desc->iridescence_thickness_min, 100.0f),
        .iridescence_thickness = gso_float_or(desc->iridescence_thickness, 400.0f),
        .diffuse_transmission_color = rgb_or_white(desc->diffuse_transmission_color),
        .diffuse_transmission = desc->diffuse_transmission,
        .soft_distance = desc->soft_distance,
        .depth_bias = desc->depth_bias,
    };
}

int gso_material_spare_textures(const gso_material_state *state)
{
    int spare = GSO_MAX_MATERIAL_TEXTURES - state->features.texture_count;
    for (int i = 0; i < state->desc.binding_count; i++) {
        spare -= state->bindings[i].texture.id != 0;
    }
    return spare;
}

static gso_result check_settings(gso_context *ctx, const gso_material_desc *desc)
{
    if ((unsigned)desc->shading > GSO_SHADING_UNLIT ||
        (unsigned)desc->transparency > GSO_TRANSPARENCY_DITHER ||
        (unsigned)desc->billboard > GSO_BILLBOARD_UPRIGHT ||
        (unsigned)desc->depth_write > GSO_DEPTH_WRITE_OFF) {
        return gso_context_fail(
            ctx, GSO_ERROR_INVALID_ARGUMENT,
            "its shading or transparency, billboard or depth_write is not one of the constants");
    }
    const bool is_unlit =
        desc->shading == GSO_SHADING_UNLIT || desc->transparency == GSO_TRANSPARENCY_MULTIPLY;
    if (is_unlit && (desc->light.code || desc->light.path)) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "it is unlit or multiplied, so it cannot have a light function");
    }
    const struct {
        const char *name;
        float value;
    } amounts[] = {{"lightmap_intensity", desc->lightmap_intensity.value},
                   {"bounds_margin", desc->bounds_margin},
                   {"soft_distance", desc->soft_distance},
                   {"depth_bias", desc->depth_bias}};
    for (int i = 0; i < GSO_COUNT(amounts); i++) {
        if (amounts[i].value < 0.0f) {
            return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                    "its %s is %g, and cannot be negative", amounts[i].name,
                                    (double)amounts[i].value);
        }
    }
    return GSO_OK;
}

static bool may_be_on(float factor, unsigned varies)
{
    return factor > 0.0f || varies;
}

static gso_material_features features_of(const gso_material_desc *desc, unsigned varying)
{
    const bool filters = desc->transparency == GSO_TRANSPARENCY_MULTIPLY;
    const bool layered = desc->shading == GSO_SHADING_PBR && !filters;
    gso_material_features features = {
        .billboard = (uint8_t)desc->billboard,
        .biased = desc->depth_bias > 0.0f,
        .no_depth_test = desc->no_depth_test,
        .no_decals = desc->no_decals,
        .shading = (uint8_t)(filters ? GSO_SHADING_UNLIT : desc->shading),
        .transparency = (uint8_t)desc->transparency,
        .double_sided = desc->double_sided,
        .no_tone_map = desc->no_tone_map && !filters,
        .clearcoat = layered && may_be_on(desc->clearcoat, varying & GSO_VARIES_CLEARCOAT),
        .sheen = layered && (!gso_vec3_is_zero(desc->sheen_color) || varying & GSO_VARIES_SHEEN),
        .anisotropy = layered && may_be_on(desc->anisotropy, varying & GSO_VARIES_ANISOTROPY),
        .iridescence = layered && may_be_on(desc->iridescence, varying & GSO_VARIES_IRIDESCENCE),
        .transmission = layered && may_be_on(desc->transmission, varying & GSO_VARIES_TRANSMISSION),
        .diffuse_transmission = layered && may_be_on(desc->diffuse_transmission,
                                                     varying & GSO_VARIES_DIFFUSE_TRANSMISSION),
        .glossiness_in_alpha = desc->glossiness_in_alpha,
    };
    features.dispersion =
        features.transmission && may_be_on(desc->dispersion, varying & GSO_VARIES_DISPERSION);
    const bool blends = gso_material_blends(&features);
    features.soft = blends && desc->soft_distance > 0.0f;
    features.keeps_depth = desc->depth_write ? desc->depth_write == GSO_DEPTH_WRITE_OFF : blends;
    return features;
}

gso_result gso_material_state_build(gso_context *ctx, const gso_material_desc *desc,
                                    gso_material_state *state, gso_material_block *block)
{
    GSO_TRY(check_settings(ctx, desc));
    state->desc = *desc;
    state->desc.surface = state->desc.vertex = state->desc.light = (gso_shader_source){0};
    state->desc.bindings = NULL;
    state->desc.binding_count = 0;
    state->features = features_of(desc, state->varying);
    *block = factors_of(desc);
    GSO_TRY(gso_material_add_maps(ctx, state, block));
    if (!gso_all_finite(block, sizeof *block) || !isfinite(desc->bounds_margin)) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "one of its numbers is not finite");
    }
    GSO_TRY(gso_material_copy_functions(ctx, state, desc, block));
    const int spare_textures = gso_material_spare_textures(state);
    return spare_textures < 0 ? gso_material_too_many_textures(ctx)
                              : gso_material_premultiply(ctx, state, block, spare_textures);
}

void gso_material_refresh_block(gso_material_state *state, gso_material_block *block)
{
    gso_material_block fresh = factors_of(&state->desc);
    fresh.base_color_last_level = block->base_color_last_level;
    memcpy(fresh.binding_tags, block->binding_tags, sizeof fresh.binding_tags);
    gso_material_refresh_uvs(state, &fresh);
    *block = fresh;
}

void gso_material_state_free(gso_context *ctx, gso_material_state *state)
{
    for (int i = 0; i < state->features.texture_count; i++) {
        gso_object_destroy_lent(ctx, state->held[i].texture.id);
        gso_object_destroy_lent(ctx, state->held[i].sampler.id);
    }
    gso_premultiplied_release(ctx, state->premultiplied);
    gso_material_free_functions(ctx, state);
}
