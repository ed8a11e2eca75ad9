/* From a material's maps to the textures that it binds, and how its shaders read them. */
#include "scene/assets/material.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "scene/assets/assets.h"

#include <gesso/mesh.h>

#include <math.h>
#include <string.h>

static const char *const texture_names[GSO_MAX_MATERIAL_TEXTURES] = {
    "gso_map0", "gso_map1", "gso_map2", "gso_map3", "gso_map4",  "gso_map5",
    "gso_map6", "gso_map7", "gso_map8", "gso_map9", "gso_map10",
};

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
        MAP(diffuse_transmission_map, DIFFUSE_TRANSMISSION, false),
        MAP(diffuse_transmission_color_map, DIFFUSE_TRANSMISSION_COLOR, true),
        MAP(anisotropy_map, ANISOTROPY, false),
        MAP(iridescence_map, IRIDESCENCE, false),
        MAP(iridescence_thickness_map, IRIDESCENCE_THICKNESS, false),
        MAP(clearcoat_map, CLEARCOAT, false),
        MAP(sheen_color_map, SHEEN_COLOR, true),
        MAP(specular_color_map, SPECULAR_COLOR, true),
        MAP(specular_map, SPECULAR, false),
        MAP(thickness_map, THICKNESS, false),
        MAP(clearcoat_normal_map, CLEARCOAT_NORMAL, false),
        MAP(clearcoat_roughness_map, CLEARCOAT_ROUGHNESS, false),
        MAP(sheen_roughness_map, SHEEN_ROUGHNESS, false),
        [GSO_MAP_LIGHTMAP] = {offsetof(gso_material_desc, lightmap), "lightmap", "GSO_LIGHTMAP",
                              true},
    };
    return &maps[map];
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

uint8_t gso_color_conversion(const gso_texture_info *texture)
{
    const bool encoded =
        texture->color_space == GSO_COLOR_SPACE_SRGB && !gso_format_describe(texture->format)->srgb;
    const bool premultiplied = texture->alpha_mode == GSO_ALPHA_PREMULTIPLIED;
    return (uint8_t)((encoded ? GSO_CONVERT_SRGB : 0) |
                     (premultiplied ? GSO_CONVERT_PREMULTIPLIED : 0));
}

gso_result gso_material_share_texture(gso_context *ctx, gso_texture *texture, gso_sampler *sampler)
{
    const gso_sampler given = *sampler;
    *sampler = (gso_sampler){0};
    texture->id = gso_object_lend(ctx, gso_texture_share(ctx, *texture).id);
    if (texture->id && given.id) {
        sampler->id = gso_object_lend(ctx, gso_sampler_share(ctx, given).id);
    }
    return texture->id && (sampler->id || !given.id) ? GSO_OK : gso_scene_last_result(ctx);
}

gso_result gso_material_too_many_textures(gso_context *ctx)
{
    return gso_context_fail(ctx, GSO_ERROR_LIMIT, "it has more than %d different textures",
                            GSO_MAX_MATERIAL_TEXTURES);
}

static gso_result add_texture(gso_context *ctx, gso_material_state *state, gso_map index)
{
    const gso_material_map *map = gso_material_desc_map(&state->desc, index);
    if (state->features.texture_count == GSO_MAX_MATERIAL_TEXTURES) {
        return gso_material_too_many_textures(ctx);
    }
    gso_sampler sampler = map->sampler;
    if (!sampler.id && index != GSO_MAP_LIGHTMAP) {
        GSO_TRY(gso_assets_repeating_sampler(ctx, &sampler));
    }
    const uint8_t place = state->features.texture_count++;
    gso_held_texture *held = &state->held[place];
    *held = (gso_held_texture){map->texture, sampler};
    GSO_TRY(gso_material_share_texture(ctx, &held->texture, &held->sampler));
    state->textures[place] = gso_bind_texture(texture_names[place], held->texture, held->sampler);
    return GSO_OK;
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
        GSO_TRY(add_texture(ctx, state, map));
        features->texture = state->features.texture_count;
    }
    features->uv_set = (uint8_t)given->uv_set;
    features->conversion = gso_map_describe(map)->is_color ? gso_color_conversion(&texture) : 0;
    features->conversion |= texture.level_count == 1 ? GSO_NO_MIPMAPS : 0;
    if (map == GSO_MAP_BASE_COLOR) {
        block->base_color_last_level = (float)(texture.level_count - 1);
    }
    state->bottom_up_maps |= (uint32_t)texture.bottom_up << map;
    return GSO_OK;
}

void gso_material_refresh_uvs(gso_material_state *state, gso_material_block *block)
{
    for (gso_map map = 0; map < GSO_MAP_COUNT; map++) {
        if (state->features.maps[map].texture) {
            write_uv_rows(gso_material_desc_map(&state->desc, map),
                          state->bottom_up_maps >> map & 1, block->uv_rows[map]);
        }
    }
}

gso_result gso_material_add_maps(gso_context *ctx, gso_material_state *state,
                                 gso_material_block *block)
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
    gso_material_refresh_uvs(state, block);
    return GSO_OK;
}

static bool shows_alpha(const gso_material_state *state)
{
    const gso_material_desc *desc = &state->desc;
    const bool cuts =
        desc->transparency == GSO_TRANSPARENCY_MASK &&
        (gso_float_or(desc->alpha_cutoff, 0.5f) > 0.0f || state->varying & GSO_VARIES_CUTOFF);
    return desc->base_color_map.texture.id &&
           (cuts || desc->transparency >= GSO_TRANSPARENCY_BLEND);
}

/* A surface function that sets alpha may show the colour of transparent texels. */
static bool sets_alpha(gso_shader_source surface)
{
    return surface.code &&
           (strstr(surface.code, "base_color.a =") || strstr(surface.code, "base_color.a="));
}

/* Whether two maps read the same texels at each pixel. */
static bool are_alike(const gso_material_state *state, const gso_material_block *block,
                      gso_map first, gso_map second)
{
    const struct gso_map_features *maps = state->features.maps;
    const void *first_rows = block->uv_rows[first];
    return !(state->varying & GSO_VARIES_UVS) && maps[first].texture == maps[second].texture &&
           maps[first].uv_set == maps[second].uv_set &&
           memcmp(first_rows, block->uv_rows[second], sizeof block->uv_rows[0]) == 0;
}

/* The place among the textures for a copy that these maps read: the original's, unless another map
 * needs that. */
static int place_for_copy(const gso_material_state *state, unsigned readers)
{
    const struct gso_map_features *maps = state->features.maps;
    for (gso_map map = 0; map < GSO_MAP_COUNT; map++) {
        if (!(readers & 1U << map) && maps[map].texture == maps[GSO_MAP_BASE_COLOR].texture) {
            return state->features.texture_count;
        }
    }
    return maps[GSO_MAP_BASE_COLOR].texture - 1;
}

gso_result gso_material_premultiply(gso_context *ctx, gso_material_state *state,
                                    const gso_material_block *block, int spare_textures)
{
    const gso_material_map *given = &state->desc.base_color_map;
    if (!shows_alpha(state) || sets_alpha(state->desc.surface)) {
        return GSO_OK;
    }
    gso_texture_info texture;
    GSO_TRY(gso_texture_get_info(ctx, given->texture, &texture));
    const bool glows = are_alike(state, block, GSO_MAP_BASE_COLOR, GSO_MAP_EMISSIVE);
    const unsigned readers = 1U << GSO_MAP_BASE_COLOR | (glows ? 1U << GSO_MAP_EMISSIVE : 0);
    const int place = place_for_copy(state, readers);
    const bool adds = place == state->features.texture_count;
    if (!gso_premultiplied_suits(ctx, &texture) || (adds && spare_textures == 0)) {
        return GSO_OK;
    }
    GSO_TRY(gso_premultiplied_acquire(ctx, given->texture, &state->premultiplied));
    state->textures[place] =
        gso_bind_texture(texture_names[place], state->premultiplied->texture, given->sampler);
    state->features.texture_count += adds;
    for (gso_map map = 0; map < GSO_MAP_COUNT; map++) {
        if (readers & 1U << map) {
            state->features.maps[map].texture = (uint8_t)(place + 1);
            state->features.maps[map].conversion |= GSO_CONVERT_PREMULTIPLIED;
        }
    }
    return GSO_OK;
}
