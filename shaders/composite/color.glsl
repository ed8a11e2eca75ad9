// Operations on single pixels.

#include <gesso/lib/tone_map.glsl>

// `by_luminance` and `inverted` are 0 or 1.
float gso_mask_value(vec4 premultiplied, float by_luminance, float inverted) {
    float value = by_luminance > 0.0 ? gso_luminance(premultiplied.rgb) : premultiplied.a;
    return abs(inverted - clamp(value, 0.0, 1.0));
}

vec4 gso_unsharp(vec4 sharp, vec4 blurred, float amount, float threshold, float ceiling) {
    vec3 detail = sharp.rgb - blurred.rgb;
    vec3 added = amount * detail * step(threshold, abs(detail));
    return gso_clamp_straight(vec4(sharp.rgb + added, sharp.a), ceiling);
}

// The light above a threshold, in the colour's own hue. One bad pixel must not spread.
vec4 gso_bright_part(vec4 light, float threshold) {
    vec3 color = clamp(mix(light.rgb, vec3(0.0), isnan(light.rgb)), 0.0, 65504.0);
    float peak = max(color.r, max(color.g, color.b));
    return vec4(color * (max(peak - threshold, 0.0) / max(peak, 1e-6)), 0.0);
}

// Where the picture is see-through, the glow brings the alpha that it needs to show.
vec4 gso_add_glow(vec4 light, vec3 glow) {
    float cover = min(max(glow.r, max(glow.g, glow.b)), 1.0);
    return vec4(light.rgb + glow, mix(light.a, 1.0, cover));
}
