// Copies a texture that has straight alpha to a premultiplied one of the same size.

#include <gesso/lib/color.glsl>

uniform sampler2D gso_straight;

out vec4 gso_output;

// Some devices truncate what they store as a 16-bit float, which would darken the copy.
vec4 gso_round_to_half(vec4 value) {
    return uintBitsToFloat((floatBitsToUint(value) + 0x1000u) & 0xffffe000u);
}

void main() {
    vec4 straight = texelFetch(gso_straight, ivec2(gl_FragCoord.xy), 0);
    gso_output = gso_round_to_half(gso_premultiply(straight));
}
