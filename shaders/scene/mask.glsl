// What a mask covers when its texels are smaller than a pixel.
//
// A mipmap holds the mean of alpha, and cutting the mean is not the mean of the cut: thin bars fall
// below the cutoff and vanish, and thin gaps close. So wherever the mipmap has blurred the mask, a
// pixel takes alpha from one point of the full-size texture. That covers the right share for any
// pattern, cutoff and tint.

#include <gesso/scene/material.glsl>
#include <gesso/scene/steps.glsl>

// Four points of a pixel, on a rotated grid.
const vec4 gso_samples_x = vec4(-0.125, 0.375, -0.375, 0.125);
const vec4 gso_samples_y = vec4(-0.375, -0.125, 0.125, 0.375);

// A value that changes evenly across the pixel, at its four points.
vec4 gso_at_samples(float value, vec2 steps) {
    return value + steps.x * gso_samples_x + steps.y * gso_samples_y;
}

// How a map's `filtered` alpha changes from one pixel to the next.
vec2 gso_filtered_steps(int map, sampler2D image, int uv_set, int conversion, float filtered) {
#ifdef GSO_COMPUTE
    vec2 steps;
    for (int axis = 0; axis < 2; axis++) {
        float side = gso_swap_with_neighbor(axis);
        steps[axis] = (gso_read_map(map, image, uv_set, conversion).a - filtered) * side;
        gso_swap_with_neighbor(axis);
    }
    return steps;
#else
    return vec2(dFdx(filtered), dFdy(filtered));
#endif
}

// Within this of the filtered alpha, a point shows no more than a soft edge's slope. Such an edge is
// cleaner by the filtered one.
float gso_soft_margin(float edge) {
    return min(edge + 0.008, 0.1);
}

bool gso_is_blurred(float alpha) {
    return abs(alpha - 0.5) < 0.498;
}

// Roughly the mean over a few pixels. Derivatives alone miss a line in the middle of their four.
float gso_alpha_around(sampler2D image, vec2 uv, vec2 footprint) {
    ivec2 size = textureSize(image, 0);
    vec2 texels = footprint * vec2(size);
    int pixel_level = (floatBitsToInt(max(texels.x, texels.y)) >> 23) - 127;
    int level = clamp(pixel_level + 3, 0, int(gso_material.base_color_last_level));
    ivec2 level_size = max(size >> level, 1);
    return texelFetch(image, min(ivec2(fract(uv) * vec2(level_size)), level_size - 1), level).a;
}

// A point near `uv` that is fixed to the texture, so that a moving camera keeps finding it. There is
// one in each cell of about a pixel, placed by a sequence that is in step with no pattern. Where the
// mipmap still shows an edge or a line, `uv` itself draws a cleaner one.
vec2 gso_mask_point(sampler2D image, vec2 uv, vec2 footprint, float filtered, float edge) {
#ifdef GSO_JITTERED_MASK
    return uv; // it moves from one picture to the next, and their mean is right
#else
    float contrast = max(edge, 1.5 * abs(filtered - gso_alpha_around(image, uv, footprint)));
    const uint exponent_bits = 0x7f800000u; // which leave the power of 2 below a number
    vec2 cell_size = uintBitsToFloat(floatBitsToUint(max(footprint * 1.4142, 1e-9)) & exponent_bits);
    vec2 cell = floor(uv / cell_size);
    vec2 within = fract(cell * mat2(0.7548777, 0.5698403, 0.4322653, 0.6774042));
    return mix((cell + within) * cell_size, uv, smoothstep(0.05, 0.2, contrast));
#endif
}

// The alpha to cut by, in place of the `filtered` one.
float gso_mask_alpha(int map, sampler2D image, int uv_set, int conversion, float filtered) {
    vec2 uv = gso_map_uv(map, uv_set);
    mat2 steps = gso_uv_steps(map, uv_set);
    vec2 footprint = max(abs(steps[0]), abs(steps[1]));
    vec2 texels = footprint * vec2(textureSize(image, 0));
    vec2 change = gso_filtered_steps(map, image, uv_set, conversion, filtered);
    float edge = abs(change.x) + abs(change.y);
    float shrunk = min(max(texels.x, texels.y) - 1.0, 1.0);
    if (shrunk <= 0.0 || !gso_is_blurred(filtered)) {
        return filtered;
    }
    vec2 point = gso_mask_point(image, uv, footprint, filtered, edge);
    float detail = textureLod(image, point, 0.0).a - filtered;
    return abs(detail) < gso_soft_margin(edge) ? filtered : filtered + detail * shrunk;
}

// The same at four points of the pixel.
vec4 gso_mask_alphas(int map, sampler2D image, int uv_set, int conversion, float filtered) {
    vec2 uv = gso_map_uv(map, uv_set);
    mat2 steps = gso_uv_steps(map, uv_set);
    vec2 footprint = max(abs(steps[0]), abs(steps[1]));
    vec2 texels = footprint * vec2(textureSize(image, 0));
    vec2 change = gso_filtered_steps(map, image, uv_set, conversion, filtered);
    float edge = abs(change.x) + abs(change.y);
    vec4 slope = gso_at_samples(filtered, change);
    vec4 alphas = slope;
    if (edge > 0.0 || gso_is_blurred(filtered)) {
        float shrunk = clamp(max(texels.x, texels.y) / 4.0 - 1.0, 0.0, 1.0);
        vec2 center = mix(uv, gso_mask_point(image, uv, footprint, filtered, edge), shrunk);
        for (int i = 0; i < 4; i++) {
            vec2 point = center + steps * vec2(gso_samples_x[i], gso_samples_y[i]);
            alphas[i] = textureLod(image, point, 0.0).a;
        }
    }
    return mix(alphas, slope, lessThan(abs(alphas - slope), vec4(gso_soft_margin(edge))));
}

// The share of the pixel that the mask covers, for a surface with this alpha. It is a whole number
// of quarters, which every driver turns into the same number of samples.
float gso_mask_coverage(float alpha) {
#ifdef GSO_CUSTOM_SURFACE
    vec4 alphas = gso_at_samples(alpha, vec2(dFdx(alpha), dFdy(alpha)));
#else
    float factor = gso_material.base_color.a;
    vec4 alphas = gso_at_samples(factor * gso_color.a, gso_alpha_steps(factor));
#ifdef GSO_BASE_COLOR_MAP
    alphas *= gso_mask_alphas(GSO_BASE_COLOR_MAP, gso_read_map(GSO_BASE_COLOR_MAP).a);
#endif
#endif
    return dot(step(gso_material.alpha_cutoff, alphas), vec4(0.25));
}
