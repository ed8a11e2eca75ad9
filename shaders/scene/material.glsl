// A material's maps.
//
// A define such as GSO_BASE_COLOR_MAP is set for each map in use. It stands for the first four
// arguments of gso_read_map().

#include <gesso/scene/material_block.glsl>
#include <gesso/scene/varyings.glsl>

#ifndef GSO_BINDLESS
#if GSO_TEXTURE_COUNT > 0
uniform sampler2D gso_map0;
#endif
#if GSO_TEXTURE_COUNT > 1
uniform sampler2D gso_map1;
#endif
#if GSO_TEXTURE_COUNT > 2
uniform sampler2D gso_map2;
#endif
#if GSO_TEXTURE_COUNT > 3
uniform sampler2D gso_map3;
#endif
#if GSO_TEXTURE_COUNT > 4
uniform sampler2D gso_map4;
#endif
#if GSO_TEXTURE_COUNT > 5
uniform sampler2D gso_map5;
#endif
#if GSO_TEXTURE_COUNT > 6
uniform sampler2D gso_map6;
#endif
#if GSO_TEXTURE_COUNT > 7
uniform sampler2D gso_map7;
#endif
#if GSO_TEXTURE_COUNT > 8
uniform sampler2D gso_map8;
#endif
#if GSO_TEXTURE_COUNT > 9
uniform sampler2D gso_map9;
#endif
#if GSO_TEXTURE_COUNT > 10
uniform sampler2D gso_map10;
#endif
#endif

// A set that the mesh lacks is all zeroes.
vec2 gso_mesh_uv(int uv_set) {
    vec2 uv = vec2(0.0);
#ifdef GSO_HAS_UV0
    uv = uv_set == 0 ? gso_uv0 : uv;
#endif
#ifdef GSO_HAS_UV1
    uv = uv_set == 1 ? gso_uv1 : uv;
#endif
#ifdef GSO_MESH_UV2
    uv = uv_set == 2 ? gso_uv2 : uv;
#endif
#ifdef GSO_MESH_UV3
    uv = uv_set == 3 ? gso_uv3 : uv;
#endif
    return uv;
}

bool gso_has_uv_set(int uv_set) {
    int sets = 0;
#ifdef GSO_HAS_UV0
    sets |= 1;
#endif
#ifdef GSO_HAS_UV1
    sets |= 2;
#endif
#ifdef GSO_MESH_UV2
    sets |= 4;
#endif
#ifdef GSO_MESH_UV3
    sets |= 8;
#endif
    return (sets >> uv_set & 1) != 0;
}

vec2 gso_transform_uv(int map, vec2 mesh_uv) {
    vec3 uv = vec3(mesh_uv, 1.0);
    return vec2(dot(gso_material.uv_rows[2 * map].xyz, uv),
                dot(gso_material.uv_rows[2 * map + 1].xyz, uv));
}

vec2 gso_map_uv(int map, int uv_set) {
    return gso_transform_uv(map, gso_mesh_uv(uv_set));
}

// How a map's UVs, or with a `map` below 0 the mesh's own, change from one pixel to the next.
mat2 gso_uv_steps(int map, int uv_set) {
#ifdef GSO_COMPUTE
    mat2 steps = gso_has_uv_set(uv_set) ? mat2(gso_slot_steps(GSO_UV_SLOT + uv_set)) : mat2(0.0);
    int row = 2 * max(map, 0);
    return map < 0 ? steps : transpose(mat2(gso_material.uv_rows[row].xy, gso_material.uv_rows[row + 1].xy)) * steps;
#else
    vec2 uv = map < 0 ? gso_mesh_uv(uv_set) : gso_map_uv(max(map, 0), uv_set);
    return mat2(dFdx(uv), dFdy(uv));
#endif
}

// Where to read a map without mipmaps. Outside the triangle, that may be another part of an atlas.
vec2 gso_sharp_uv(int map, sampler2D image, int uv_set) {
    vec2 uv = gso_map_uv(map, uv_set);
#if defined(GSO_INNER_UV0) || defined(GSO_INNER_UV1)
    vec2 inner = uv;
#ifdef GSO_INNER_UV0
    inner = uv_set == 0 ? gso_transform_uv(map, gso_inner_uv0) : inner;
#endif
#ifdef GSO_INNER_UV1
    inner = uv_set == 1 ? gso_transform_uv(map, gso_inner_uv1) : inner;
#endif
    vec2 texels_apart = (uv - inner) * vec2(textureSize(image, 0));
    uv = dot(texels_apart, texels_apart) > 0.25 ? inner : uv;
#endif
    return uv;
}

// Every argument is a constant, so the branches are compiled away.
vec4 gso_read_map(int map, sampler2D image, int uv_set, int conversion) {
    bool sharp = (conversion & GSO_NO_MIPMAPS) != 0;
    vec2 uv = sharp ? gso_sharp_uv(map, image, uv_set) : gso_map_uv(map, uv_set);
#ifdef GSO_COMPUTE
    mat2 steps = gso_uv_steps(map, uv_set);
    return gso_convert_texel(textureGrad(image, uv, steps[0], steps[1]), conversion);
#else
    return gso_convert_texel(texture(image, uv), conversion);
#endif
}
