// Copies a scene's finished picture into the target. With GSO_TONE_MAPS it holds linear light.

#include <gesso/kit/lut.glsl>
#include <gesso/scene/compile_once.glsl>
#include <gesso/scene/output.glsl>

uniform sampler2D picture;
uniform sampler2D outlines;
uniform bool has_outlines;

uniform sampler2D lut_1d;
uniform sampler3D lut_3d;
uniform vec4 lut_domains[4]; // the scale and the low end of each
uniform float lut_strength;

GSO_VARYING vec2 picture_uv;
flat GSO_VARYING vec4 gso_under;

// Between what this shader outputs and sRGB.
vec3 to_srgb(vec3 color) {
#ifdef GSO_ENCODE_IN_SHADER
    return color;
#else
    return gso_linear_to_srgb(color);
#endif
}

vec3 from_srgb(vec3 color) {
#ifdef GSO_ENCODE_IN_SHADER
    return color;
#else
    return gso_srgb_to_linear(color);
#endif
}

vec4 grade(vec4 premultiplied) {
    vec4 given = vec4(to_srgb(gso_unpremultiply(premultiplied).rgb), premultiplied.a);
    vec4 graded = given;
#ifdef GSO_LUT_1D
    graded = gso_look_up_1d(lut_1d, graded, lut_domains[0], lut_domains[1]);
#endif
#ifdef GSO_LUT_3D
    graded = gso_look_up_3d(lut_3d, graded, lut_domains[2], lut_domains[3]);
#endif
    return gso_premultiply(vec4(from_srgb(max(mix(given, graded, lut_strength).rgb, 0.0)), given.a));
}

// Less than half a step either way, and none for white, which half floats may fall short of. The
// pattern is Martin Roberts's R2 sequence, in which near pixels differ the most.
vec3 dither(vec3 color) {
    uvec2 pixel = uvec2(gso_fragment_position());
    float noise = float((pixel.x * 3242174889u + pixel.y * 2447445414u) >> 8) / 16777216.0;
    vec3 offset = (noise - 0.5) * (0.96 / 255.0) * step(color, vec3(0.999));
#ifdef GSO_ENCODE_IN_TARGET
    return gso_srgb_to_linear(gso_linear_to_srgb(color) + offset);
#else
    return color + offset;
#endif
}

void main() {
    vec4 texel = textureLod(picture, picture_uv, 0.0);
#ifdef GSO_TONE_MAPS
    gso_write_color(gso_tone_map(gso_unpremultiply(texel).rgb), texel.a);
#else
    gso_output = texel;
#endif
    gso_output += gso_under * (1.0 - gso_output.a);
#if defined(GSO_LUT_1D) || defined(GSO_LUT_3D)
    gso_output = grade(gso_output);
#endif
#ifdef GSO_OUTLINES
    vec4 line = has_outlines ? gso_unpremultiply(textureLod(outlines, picture_uv, 0.0)) : vec4(0.0);
    gso_output = mix(gso_output, vec4(from_srgb(line.rgb), 1.0), line.a);
#endif
#ifdef GSO_STRAIGHT_ALPHA
    gso_output = gso_unpremultiply(gso_output);
#endif
#ifdef GSO_DITHER
    gso_output.rgb = dither(gso_output.rgb);
#endif
    gso_compile_once();
}
