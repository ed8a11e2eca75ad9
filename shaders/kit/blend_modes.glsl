// The blend modes of W3C Compositing and Blending Level 1, on straight colours. Those that mean
// nothing past 1 clamp their inputs.

// Dodge and burn jump at 0 and 1, which a colour misses by this much once it has been through a
// multiplication and a division.
const float GSO_ROUNDING = 4e-6;

// The premultiplied source, showing the blend wherever there is a backdrop.
vec4 gso_blended(vec4 above, vec3 blend, float below_alpha, float opacity) {
    float alpha = above.a * opacity;
    return vec4(mix(above.rgb, blend, below_alpha) * alpha, alpha);
}

vec3 gso_unit(vec3 color) {
    return clamp(color, 0.0, 1.0);
}

vec3 gso_mode_multiply(vec3 below, vec3 above) {
    return below * above;
}

vec3 gso_mode_screen(vec3 below, vec3 above) {
    return 1.0 - gso_unit(1.0 - below) * gso_unit(1.0 - above);
}

vec3 gso_mode_hard_light(vec3 below, vec3 above) {
    vec3 base = gso_unit(below);
    vec3 doubled = 2.0 * gso_unit(above) - 1.0;
    return base + doubled * mix(1.0 - base, base, lessThan(doubled, vec3(0.0)));
}

vec3 gso_mode_overlay(vec3 below, vec3 above) {
    return gso_mode_hard_light(above, below);
}

vec3 gso_mode_darken(vec3 below, vec3 above) {
    return min(below, above);
}

vec3 gso_mode_lighten(vec3 below, vec3 above) {
    return max(below, above);
}

vec3 gso_mode_color_dodge(vec3 below, vec3 above) {
    vec3 dodged = gso_unit(below / max(1.0 - above, 1e-20));
    return mix(dodged, vec3(0.0), lessThan(below, vec3(GSO_ROUNDING)));
}

vec3 gso_mode_color_burn(vec3 below, vec3 above) {
    return 1.0 - gso_mode_color_dodge(1.0 - below, 1.0 - above);
}

vec3 gso_mode_soft_light(vec3 below, vec3 above) {
    vec3 base = gso_unit(below);
    vec3 doubled = 2.0 * gso_unit(above) - 1.0;
    vec3 cubic = ((16.0 * base - 12.0) * base + 4.0) * base;
    vec3 lightest = mix(sqrt(base), cubic, lessThanEqual(base, vec3(0.25)));
    return base + doubled * mix(lightest - base, base * (1.0 - base), lessThan(doubled, vec3(0.0)));
}

vec3 gso_mode_difference(vec3 below, vec3 above) {
    return abs(below - above);
}

vec3 gso_mode_exclusion(vec3 below, vec3 above) {
    vec3 base = gso_unit(below);
    return base + gso_unit(above) * (1.0 - 2.0 * base);
}

float gso_lowest(vec3 color) {
    return min(color.r, min(color.g, color.b));
}

float gso_highest(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

float gso_luminosity(vec3 color) {
    return dot(color, vec3(0.3, 0.59, 0.11));
}

// A channel that would leave the range pulls all three toward grey.
vec3 gso_with_luminosity(vec3 color, float luminosity) {
    vec3 chroma = color - gso_luminosity(color);
    float room_below = luminosity / max(-gso_lowest(chroma), 1e-20);
    float room_above = (1.0 - luminosity) / max(gso_highest(chroma), 1e-20);
    return luminosity + chroma * clamp(min(room_below, room_above), 0.0, 1.0);
}

vec3 gso_with_saturation_of(vec3 color, vec3 other) {
    float spread = gso_highest(color) - gso_lowest(color);
    float factor = spread > GSO_ROUNDING ? (gso_highest(other) - gso_lowest(other)) / spread : 0.0;
    return (color - gso_lowest(color)) * factor;
}

vec3 gso_mode_color(vec3 below, vec3 above) {
    return gso_with_luminosity(gso_unit(above), gso_luminosity(gso_unit(below)));
}

vec3 gso_mode_luminosity(vec3 below, vec3 above) {
    return gso_mode_color(above, below);
}

vec3 gso_mode_hue(vec3 below, vec3 above) {
    return gso_mode_color(below, gso_with_saturation_of(gso_unit(above), gso_unit(below)));
}

vec3 gso_mode_saturation(vec3 below, vec3 above) {
    return gso_mode_color(below, gso_with_saturation_of(gso_unit(below), gso_unit(above)));
}
