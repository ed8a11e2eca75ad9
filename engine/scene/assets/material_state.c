/* From a gso_material_desc to a uniform block, textures to bind and features to compile for. */
#include "scene/assets/material.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "scene/assets/assets.h"
#include "scene/assets/mesh.h"
#include "scene/geometry.h"

#define MAP(field, name, is_color)                                                                 \
    [GSO_MAP_##name] = {offsetof(gso_material_desc, field), #field, "GSO_" #name "_MAP", is_color}

const gso_map_info *gso_map_describe(gso_map map)
{
    static const gso_map_info maps[GSO_MAP_COUNT] = {
        MAP(base_color_map, BASE_COLOR, true),
        MAP(normal_map, NORMAL, false),
        MAP(metallic_roughness_map, METALLIC_ROUGHNESS, false),
        MAP(emissive_map, EMISSIVE, true),
        MAP(occlusion_map, OCCLUSION, false),
        MAP(transmission_map, TRANSMISSION, false),
        MAP(clearcoat_map, CLEARCOAT, false),
        MAP(sheen_color_map, SHEEN_COLOR, true),
        MAP(specular_color_map, SPECULAR_COLOR, true),
        MAP(specular_map, SPECULAR, false),
        MAP(thickness_map, THICKNESS, false),
        MAP(clearcoat_normal_map, CLEARCOAT_NORMAL, false),
        MAP(clearcoat_roughness_map, CLEARCOAT_ROUGHNESS, false),
        MAP(sheen_roughness_map, SHEEN_ROUGHNESS, false),
    };
    return &maps[map];
}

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
    };
}

/* As KHR_texture_transform has it. */
static void write_uv_rows(const gso_material_map *map, bool bottom_up, gso_vec4 rows[2])
{
    const bool scaled = map->scale.x != 0.0f || map->scale.y != 0.0f;
    const gso_vec2 scale = scaled ? map->scale : (gso_vec2){1.0f, 1.0f};
    const float cosine = cosf(map->rotation);
    const float sine = sinf(map->rotation);
    rows[0] = (gso_vec4){cosine * scale.x, sine * scale.y, map->offset.x, 0.0f};
    rows[1] = (gso_vec4){-sine * scale.x, cosine * scale.y, map->offset.y, 0.0f};
    if (bottom_up) {
        rows[1] = (gso_vec4){-rows[1].x, -rows[1].y, 1.0f - rows[1].z, 0.0f};
    }
}

static uint8_t conversion_of(const gso_texture_info *texture)
{
    const bool encoded =
        texture->color_space == GSO_COLOR_SPACE_SRGB && !gso_format_describe(texture->format)->srgb;
    const bool premultiplied = texture->alpha_mode == GSO_ALPHA_PREMULTIPLIED;
    return (uint8_t)((encoded ? GSO_CONVERT_SRGB : 0) |
                     (premultiplied ? GSO_CONVERT_PREMULTIPLIED : 0));
}

/* Replaces the user's two handles with shared ones, or with null where that fails.
 * gso_material_get_desc() lends them. */
static gso_result share_texture(gso_context *ctx, gso_texture *texture, gso_sampler *sampler)
{
    const gso_sampler given = *sampler;
    *sampler = (gso_sampler){0};
    texture->id = gso_object_lend(ctx, gso_texture_share(ctx, *texture).id);
    if (texture->id && given.id) {
        sampler->id = gso_object_lend(ctx, gso_sampler_share(ctx, given).id);
    }
    return texture->id && (sampler->id || !given.id) ? GSO_OK : gso_scene_last_result(ctx);
}

static gso_result too_many_textures(gso_context *ctx)
{
    return gso_context_fail(ctx, GSO_ERROR_LIMIT, "it has more than %d different textures",
                            GSO_MAX_MATERIAL_TEXTURES);
}

static gso_result add_texture(gso_context *ctx, gso_material_state *state, gso_material_map *map)
{
    static const char *const names[GSO_MAX_MATERIAL_TEXTURES] = {
        "gso_map0", "gso_map1", "gso_map2", "gso_map3", "gso_map4",  "gso_map5",
        "gso_map6", "gso_map7", "gso_map8", "gso_map9", "gso_map10",
    };
    if (state->features.texture_count == GSO_MAX_MATERIAL_TEXTURES) {
        return too_many_textures(ctx);
    }
    gso_sampler sampler = map->sampler;
    if (!sampler.id) {
        GSO_TRY(gso_assets_repeating_sampler(ctx, &sampler));
    }
    const uint8_t index = state->features.texture_count++;
    gso_binding *binding = &state->textures[index];
    *binding = gso_bind_texture(names[index], map->texture, sampler);
    return share_texture(ctx, &binding->texture, &binding->sampler);
}

/* Finds the texture that an earlier map with the same handles was given, or 0. */
static uint8_t texture_in_use(gso_material_state *state, gso_map map)
{
    const gso_material_map *wanted = gso_material_desc_map(&state->desc, map);
    for (gso_map earlier = 0; earlier < map; earlier++) {
        const gso_material_map *other = gso_material_desc_map(&state->desc, earlier);
        if (other->texture.id == wanted->texture.id && other->sampler.id == wanted->sampler.id) {
            return state->features.maps[earlier].texture;
        }
    }
    return 0;
}

static gso_result add_map(gso_context *ctx, gso_material_state *state, gso_material_block *block,
                          gso_map map)
{
    gso_material_map *given = gso_material_desc_map(&state->desc, map);
    gso_texture_info texture;
    GSO_TRY(gso_texture_get_info(ctx, given->texture, &texture));
    const gso_channel_type channels = gso_format_describe(texture.format)->channel_type;
    if (texture.kind != GSO_TEXTURE_2D || channels > GSO_CHANNEL_FLOAT ||
        (unsigned)given->uv_set >= GSO_MAX_UV_SETS) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "%s needs a 2D colour texture, and a uv_set from 0 to %d",
                                gso_map_describe(map)->field, GSO_MAX_UV_SETS - 1);
    }
    struct gso_map_features *features = &state->features.maps[map];
    features->texture = texture_in_use(state, map);
    if (features->texture == 0) {
        GSO_TRY(add_texture(ctx, state, given));
        features->texture = state->features.texture_count;
    }
    features->uv_set = (uint8_t)given->uv_set;
    features->conversion = gso_map_describe(map)->is_color ? conversion_of(&texture) : 0;
    write_uv_rows(given, texture.bottom_up, block->uv_rows[map]);
    return GSO_OK;
}

static gso_result add_maps(gso_context *ctx, gso_material_state *state, gso_material_block *block)
{
    for (gso_map map = 0; map < GSO_MAP_COUNT; map++) {
        const gso_material_map *given = gso_material_desc_map(&state->desc, map);
        if (!GSO_DESC_IS_VALID(given)) {
            return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                    "the reserved space of %s is not zero",
                                    gso_map_describe(map)->field);
        }
        if (given->texture.id) {
            GSO_TRY(add_map(ctx, state, block, map));
        }
    }
    for (gso_map map = 0; map < GSO_MAP_COUNT; map++) {
        const uint8_t texture = state->features.maps[map].texture;
        if (texture) {
            gso_material_map *kept = gso_material_desc_map(&state->desc, map);
            kept->texture = state->textures[texture - 1].texture;
            kept->sampler = state->textures[texture - 1].sampler;
        }
    }
    return GSO_OK;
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
        GSO_TRY(share_texture(ctx, &copy->texture, &copy->sampler));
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
    int texture_count = state->features.texture_count;
    for (int i = 0; i < desc->binding_count; i++) {
        GSO_TRY(copy_binding(ctx, &desc->bindings[i], &state->bindings[i]));
        texture_count += desc->bindings[i].texture.id != 0;
    }
    return texture_count > GSO_MAX_MATERIAL_TEXTURES ? too_many_textures(ctx) : GSO_OK;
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
    GSO_TRY(add_maps(ctx, state, block));
    if (!gso_all_finite(block, sizeof *block)) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "one of its numbers is not finite");
    }
    GSO_TRY(copy_surface(ctx, state, desc->surface));
    return copy_bindings(ctx, state, desc);
}

static void release_texture(gso_context *ctx, const gso_binding *binding)
{
    gso_object_destroy_lent(ctx, binding->texture.id);
    gso_object_destroy_lent(ctx, binding->sampler.id);
}

void gso_material_state_free(gso_context *ctx, gso_material_state *state)
{
    for (int i = 0; i < state->features.texture_count; i++) {
        release_texture(ctx, &state->textures[i]);
    }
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
        const gso_result result = share_texture(ctx, &given.texture, &given.sampler);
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
