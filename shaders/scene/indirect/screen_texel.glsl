// A texel of the screen map is a depth along the view's axis, as a float whose lowest byte is
// replaced by how open the surface there is.

#define GSO_NO_DEPTH 1e30

uniform usampler2D gso_screen_map;

uint gso_pack_screen_texel(float depth, float open) {
    return (floatBitsToUint(depth) & 0xffffff00u) | uint(clamp(open, 0.0, 1.0) * 255.0 + 0.5);
}

float gso_texel_depth(uint texel) {
    return uintBitsToFloat(texel & 0xffffff00u);
}

float gso_texel_openness(uint texel) {
    return float(texel & 0xffu) / 255.0;
}

uint gso_screen_texel(usampler2D map, ivec2 texel) {
    return texelFetch(map, clamp(texel, ivec2(0), textureSize(map, 0) - 1), 0).r;
}
