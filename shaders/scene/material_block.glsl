// A material's factors. engine/scene/assets/material.h has the same layout.

#include <gesso/scene/conversion.glsl>

#ifdef GSO_COMPUTE
struct gso_material_values {
#else
layout(std140) uniform gso_material_block {
#endif
    vec4 base_color;
    vec3 emissive;
    float alpha_cutoff;
    vec3 specular_color;
    float specular;
    vec3 sheen_color;
    float sheen_roughness;
    vec3 absorption;
    float thickness;
    float metallic;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    float clearcoat;
    float clearcoat_roughness;
    float clearcoat_normal_scale;
    float ior;
    float transmission;
    float lightmap_intensity;
    float base_color_last_level;
    vec2 anisotropy_direction;
    float anisotropy;
    float dispersion;
    float iridescence;
    float iridescence_ior;
    float iridescence_thickness_min;
    float iridescence_thickness;
    vec3 diffuse_transmission_color;
    float diffuse_transmission;
    vec4 uv_rows[40];
    float soft_distance;
    float depth_bias;
    uvec2 binding_tags;
#ifndef GSO_COMPUTE
} gso_material;
#else
#if GSO_MATERIAL_PADDING > 0
    vec4 padding[GSO_MATERIAL_PADDING];
#endif
};

// One dispatch has many materials.
layout(std430, binding = 5) restrict readonly buffer gso_material_block {
    gso_material_values gso_materials[];
};
#define gso_material gso_materials[gso_material_row]
#endif

// What gso_color_of_NAME(uv) stands for, with the place of NAME among the material's bindings.
vec4 gso_read_tagged(sampler2D image, vec2 uv, int binding) {
    int tags = int(gso_material.binding_tags[binding / 8] >> uint(binding % 8 * 4) & 15u);
    uv.y = (tags & GSO_CONVERT_BOTTOM_UP) != 0 ? 1.0 - uv.y : uv.y;
    return gso_convert_texel(texture(image, uv), tags);
}
