/* From a gso_material_desc to a uniform block, textures to bind and features to compile for. */
#include "scene/assets/material.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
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
    };
}

static gso_result check_reserved(gso_context *ctx, const gso_binding *binding)
{
    return GSO_DESC_IS_VALID(binding) ? GSO_OK
                                      : gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                                         "a binding's reserved space is not zero");
}

static gso_result copy_binding(gso_context *ctx, const gso_binding *given, gso_binding *copy)
{
    GSO_TRY(check_reserved(ctx, given));
    const bool is_value = given->type != GSO_VALUE_NONE || given->data;
    if (!given->name || is_value == (given->texture.id != 0)) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "each binding needs a name, and a value or a texture");
    }
    const gso_allocator *allocator = gso_context_allocator(ctx);
    *copy = *given;
    copy->name = gso_duplicate_string(allocator, given->name);
    copy->data = given->data ? gso_duplicate(allocator, given->data, given->size) : NULL;
    if (is_value) {
        copy->sampler = (gso_sampler){0};
    } else {
        GSO_TRY(gso_material_share_texture(ctx, &copy->texture, &copy->sampler));
    }
    return copy->name && (copy->data || !given->data) ? GSO_OK : gso_scene_out_of_memory(ctx);
}

static gso_result copy_bindings(gso_context *ctx, gso_material_state *state,
                                const gso_material_desc *desc)
{
    if (desc->binding_count == 0) {
        return GSO_OK;
    }
    if ((unsigned)desc->binding_count > GSO_MAX_MATERIAL_BINDINGS || !desc->bindings ||
        !state->features.has_surface) {
        return gso_context_fail(
            ctx, GSO_ERROR_INVALID_ARGUMENT,
            "binding_count is %d: it needs `bindings`, `surface` and at most %d",
            desc->binding_count, GSO_MAX_MATERIAL_BINDINGS);
    }
    state->bindings = gso_allocate_zeroed(gso_context_allocator(ctx), (size_t)desc->binding_count,
                                          sizeof(gso_binding));
    if (!state->bindings) {
        return gso_scene_out_of_memory(ctx);
    }
    state->desc.bindings = state->bindings;
    state->desc.binding_count = desc->binding_count;
    for (int i = 0; i < desc->binding_count; i++) {
        GSO_TRY(copy_binding(ctx, &desc->bindings[i], &state->bindings[i]));
    }
    return GSO_OK;
}

static int count_spare_textures(const gso_material_state *state)
{
    int spare = GSO_MAX_MATERIAL_TEXTURES - state->features.texture_count;
    for (int i = 0; i < state->desc.binding_count; i++) {
        spare -= state->bindings[i].texture.id != 0;
    }
    return spare;
}

/* A file may gain any word when it is reloaded. */
static bool may_mention(gso_shader_source source, const char *word)
{
    return source.code ? strstr(source.code, word) || strstr(source.code, "include")
                       : source.path != NULL;
}

static gso_result copy_surface(gso_context *ctx, gso_material_state *state, gso_shader_source given)
{
    const char *const texts[] = {given.code, given.path};
    const char **const copies[] = {&state->desc.surface.code, &state->desc.surface.path};
    uint64_t hash = 0;
    for (int i = 0; i < GSO_COUNT(texts); i++) {
        if (!texts[i]) {
            continue;
        }
        *copies[i] = gso_duplicate_string(gso_context_allocator(ctx), texts[i]);
        if (!*copies[i]) {
            return gso_scene_out_of_memory(ctx);
        }
        hash = gso_hash(texts[i], strlen(texts[i]), hash + (uint64_t)i);
        state->features.has_surface = true;
    }
    memcpy(state->features.surface_hash, &hash, sizeof hash);
    state->features.may_discard = may_mention(given, "discard");
    state->may_read_view = may_mention(given, "eye") || may_mention(given, "view");
    return GSO_OK;
}

gso_result gso_material_state_build(gso_context *ctx, const gso_material_desc *desc,
                                    gso_material_state *state, gso_material_block *block)
{
    if ((unsigned)desc->shading > GSO_SHADING_UNLIT ||
        (unsigned)desc->transparency > GSO_TRANSPARENCY_BLEND) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "its shading or transparency is not one of the constants");
    }
    if (desc->lightmap_intensity.value < 0.0f) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "its lightmap_intensity is %g, and cannot be negative",
                                (double)desc->lightmap_intensity.value);
    }
    state->desc = *desc;
    state->desc.surface = (gso_shader_source){0};
    state->desc.bindings = NULL;
    state->desc.binding_count = 0;
    const bool layered = desc->shading == GSO_SHADING_PBR;
    state->features = (gso_material_features){
        .shading = (uint8_t)desc->shading,
        .transparency = (uint8_t)desc->transparency,
        .double_sided = desc->double_sided,
        .no_tone_map = desc->no_tone_map,
        .clearcoat = layered && desc->clearcoat > 0.0f,
        .sheen = layered && !gso_vec3_is_zero(desc->sheen_color),
        .transmission = layered && desc->transmission > 0.0f,
    };
    *block = factors_of(desc);
    GSO_TRY(gso_material_add_maps(ctx, state, block));
    if (!gso_all_finite(block, sizeof *block)) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "one of its numbers is not finite");
    }
    GSO_TRY(copy_surface(ctx, state, desc->surface));
    GSO_TRY(copy_bindings(ctx, state, desc));
    const int spare_textures = count_spare_textures(state);
    return spare_textures < 0 ? gso_material_too_many_textures(ctx)
                              : gso_material_premultiply(ctx, state, block, spare_textures);
}

static void release_texture(gso_context *ctx, const gso_binding *binding)
{
    gso_object_destroy_lent(ctx, binding->texture.id);
    gso_object_destroy_lent(ctx, binding->sampler.id);
}

void gso_material_state_free(gso_context *ctx, gso_material_state *state)
{
    for (int i = 0; i < state->features.texture_count; i++) {
        gso_object_destroy_lent(ctx, state->held[i].texture.id);
        gso_object_destroy_lent(ctx, state->held[i].sampler.id);
    }
    gso_premultiplied_release(ctx, state->premultiplied);
    for (int i = 0; i < state->desc.binding_count; i++) {
        release_texture(ctx, &state->bindings[i]);
        gso_scene_free(ctx, state->bindings[i].name);
        gso_scene_free(ctx, state->bindings[i].data);
    }
    gso_scene_free(ctx, state->bindings);
    gso_scene_free(ctx, state->desc.surface.code);
    gso_scene_free(ctx, state->desc.surface.path);
}

gso_result gso_material_state_rebind(gso_context *ctx, gso_material_state *state, gso_binding given)
{
    GSO_TRY(check_reserved(ctx, &given));
    for (int i = 0; given.name && i < state->desc.binding_count; i++) {
        gso_binding *kept = &state->bindings[i];
        if (strcmp(kept->name, given.name) != 0 || kept->type != given.type ||
            kept->size != given.size || !kept->data != !given.data ||
            !kept->texture.id != !given.texture.id) {
            continue;
        }
        if (kept->data && given.data) {
            memmove((void *)kept->data, given.data, given.size);
        }
        kept->value = given.value;
        if (!given.texture.id) {
            return GSO_OK;
        }
        const gso_result result = gso_material_share_texture(ctx, &given.texture, &given.sampler);
        release_texture(ctx, result == GSO_OK ? kept : &given);
        if (result == GSO_OK) {
            kept->texture = given.texture;
            kept->sampler = given.sampler;
        }
        return result;
    }
    return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                            "it has no binding \"%s\" of that type and size",
                            given.name ? given.name : "");
}
