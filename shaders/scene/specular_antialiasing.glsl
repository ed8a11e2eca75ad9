// A pixel that spans many normals reflects as a rougher surface would. Their variance is added to
// that of the microfacets, which is the square of GGX's alpha.

#include <gesso/scene/material.glsl>

// Of the normals that a map's mipmap has averaged away, from some of the texels around the pixel.
// They are fixed to the texture, so that a moving camera keeps finding the same ones. The length of
// the average would say as much, but rounding and compression spoil it.
float gso_map_variance(int map, sampler2D image, int uv_set, int conversion, float scale) {
    const int count = 8;
    const float finer_levels = 4.0;
    vec2 uv = gso_map_uv(map, uv_set);
    vec2 size = vec2(textureSize(image, 0));
    mat2 steps = gso_uv_steps(map, uv_set);
    vec2 footprint = max(max(abs(steps[0]), abs(steps[1])) * size, 1.0);
    float widest = max(footprint.x, footprint.y);
    if (widest <= 1.0) {
        return 0.0;
    }
    float level = max(floor(log2(widest)) - finer_levels, 0.0);
    float texel_size = exp2(level);
    vec2 cell_size = exp2(floor(log2(footprint)));
    vec2 center = (floor(uv * size / cell_size) + 0.5) * cell_size;
    vec3 sums = vec3(0.0);
    for (int i = 0; i < count; i++) {
        vec2 place = (vec2(i, (3 * i) % count) + 0.5) / float(count) - 0.5;
        vec2 texel = (floor((center + place * footprint) / texel_size) + 0.5) * texel_size;
        vec2 lean = textureLod(image, texel / size, level).xy * 2.0 - 1.0;
        sums += vec3(lean, dot(lean, lean));
    }
    float variance = max(sums.z - dot(sums.xy, sums.xy) / float(count), 0.0) / float(count - 1);
    return variance * scale * scale * min(widest - 1.0, 1.0);
}

// Adds the variance from one pixel to the next, after Tokuyoshi and Kaplanyan, "Improved Geometric
// Specular Antialiasing". The limit keeps a crease from turning matte. Shading goes on to add the
// mesh's `curvature` to the roughness, so only what passes that is added here.
float gso_widen_roughness(float roughness, float change, float map_variance, float curvature) {
    const float pixel_variance = 1.0 / 8.0;
    const float most_variance = 0.18;
    float variance = min(pixel_variance * change, most_variance);
    float alpha = roughness * roughness;
    float widened = sqrt(sqrt(min(alpha * alpha + variance + map_variance, 1.0)));
    return max(widened - curvature, roughness);
}
