// What materials that are not tone mapped add to the picture, premultiplied.

uniform sampler2D unmapped;
uniform bool has_unmapped;

// Past this alpha, nothing is known of the light behind.
const float gso_wholly_unmapped = 0.99;

vec4 gso_unmapped_at(ivec2 texel) {
    return has_unmapped ? texelFetch(unmapped, texel, 0) : vec4(0.0);
}
