// One pass on a layer's picture. With no step defined it resamples. BLUR is a pass of its own;
// SHADOW, MASK and MODE are done together, in that order.

#include <gesso/kit/blend_modes.glsl>
#include <gesso/lib/color.glsl>

// For each input: a scale and an offset from the output's pixels to its texels; the edges of the
// texels that count; and the size of its texture.
uniform vec4 gso_inputs[12];
uniform sampler2D gso_content;

out vec4 gso_output;

vec2 gso_input_position(int index) {
    return gso_fragment_position() * gso_inputs[3 * index].xy + gso_inputs[3 * index].zw;
}

// Filtered as if all beyond its edges were transparent.
vec4 gso_read(sampler2D picture, int index, vec2 texel) {
    vec4 edges = gso_inputs[3 * index + 1];
    vec2 inside = clamp(texel, edges.xy + 0.5, edges.zw - 0.5);
    vec2 weights = max(1.0 - abs(texel - inside), 0.0);
    return textureLod(picture, inside / gso_inputs[3 * index + 2].xy, 0.0) * weights.x * weights.y;
}

#if defined(GSO_LAYER_BLUR) || defined(GSO_LAYER_SHADOW)
uniform vec4 gso_numbers; // a blur's direction and deviation, or a shadow's colour
#endif

#ifdef GSO_LAYER_BLUR

// A tap lies between two texels, and reads both. A long blur spreads its taps out.
vec4 gso_blur(vec2 center) {
    const float most_taps = 64.0;
    float reach = ceil(3.0 * gso_numbers.z);
    float stride = max(reach / (2.0 * most_taps), 1.0);
    float falloff = -0.5 * stride * stride / (gso_numbers.z * gso_numbers.z);
    vec4 sum = gso_read(gso_content, 0, center);
    float total = 1.0;
    for (float near = 1.0; near * stride <= reach; near += 2.0) {
        vec2 pair = vec2(near, near + 1.0);
        vec2 weights = exp(falloff * pair * pair);
        float weight = weights.x + weights.y;
        vec2 offset = gso_numbers.xy * stride * (near + weights.y / weight);
        sum += weight * (gso_read(gso_content, 0, center + offset) +
                         gso_read(gso_content, 0, center - offset));
        total += 2.0 * weight;
    }
    return sum / total;
}

#endif

#ifdef GSO_LAYER_SHADOW
uniform sampler2D gso_shadow;
#endif

#ifdef GSO_LAYER_MASK

uniform sampler2D gso_mask;

float gso_mask_value() {
    vec4 mask = gso_read(gso_mask, 2, gso_input_position(2));
#if !defined(GSO_LAYER_LUMINANCE)
    return mask.a;
#elif defined(GSO_LAYER_LINEAR)
    return gso_luminance(gso_linear_to_srgb(gso_unpremultiply(mask).rgb)) * mask.a;
#else
    return gso_luminance(mask.rgb);
#endif
}

#endif

#if GSO_LAYER_MODE != 0

uniform sampler2D gso_backdrop;

// In the order of gso_layer_mode.
vec3 gso_mix_colors(vec3 below, vec3 above) {
    switch (GSO_LAYER_MODE) {
    case 1: return gso_mode_multiply(below, above);
    case 2: return gso_mode_screen(below, above);
    case 3: return gso_mode_overlay(below, above);
    case 4: return gso_mode_darken(below, above);
    case 5: return gso_mode_lighten(below, above);
    case 6: return gso_mode_color_dodge(below, above);
    case 7: return gso_mode_color_burn(below, above);
    case 8: return gso_mode_hard_light(below, above);
    case 9: return gso_mode_soft_light(below, above);
    case 10: return gso_mode_difference(below, above);
    case 11: return gso_mode_exclusion(below, above);
    case 12: return gso_mode_hue(below, above);
    case 13: return gso_mode_saturation(below, above);
    case 14: return gso_mode_color(below, above);
    }
    return gso_mode_luminosity(below, above);
}

#endif

void main() {
#ifdef GSO_LAYER_BLUR
    vec4 color = gso_blur(gso_input_position(0));
#else
    vec4 color = gso_read(gso_content, 0, gso_input_position(0));
#endif
#ifdef GSO_LAYER_SHADOW
    color += gso_numbers * gso_read(gso_shadow, 1, gso_input_position(1)).a * (1.0 - color.a);
#endif
#ifdef GSO_LAYER_MASK
    color *= gso_mask_value();
#endif
#if GSO_LAYER_MODE != 0
    // Painting this over the backdrop in the usual way completes the mode.
    vec4 below = gso_unpremultiply(texelFetch(gso_backdrop, ivec2(gso_input_position(3)), 0));
    vec4 above = gso_unpremultiply(color);
    color = gso_blended(above, gso_mix_colors(below.rgb, above.rgb), below.a, 1.0);
#endif
    gso_output = color;
}
