// What has been shaded, on its way to the target. A colour takes one word as bytes, two as half floats
// and four as it is. A pass's second colours follow all of its first.

#include <gesso/scene/raster/view.glsl>

#ifndef GSO_COLOR_WORDS
#define GSO_COLOR_WORDS gso_raster.color_words
#endif

#ifdef GSO_WRITES_COLORS
layout(std430, binding = 1) restrict writeonly buffer gso_color_block {
#else
layout(std430, binding = 1) restrict readonly buffer gso_color_block {
#endif
    uint gso_colors[];
};

int gso_color_start(int color, int index) {
    return (color * gso_raster.size.x * gso_raster.size.y * GSO_SAMPLES + index) * GSO_COLOR_WORDS;
}

#ifdef GSO_WRITES_COLORS
uvec4 gso_pack_color(vec4 color) {
    return GSO_COLOR_WORDS == 1   ? uvec4(packUnorm4x8(color))
           : GSO_COLOR_WORDS == 2 ? uvec4(packHalf2x16(color.xy), packHalf2x16(color.zw), 0u, 0u)
                                  : floatBitsToUint(color);
}

// `samples` has a bit for each.
void gso_store_words(int color, ivec2 pixel, uint samples, uvec4 words) {
    for (int i = 0; i < GSO_SAMPLES; i++) {
        if (color < gso_raster.color_count && (samples >> i & 1u) != 0u) {
            int start = gso_color_start(color, gso_first_sample(pixel) + i);
            gso_colors[start] = words.x;
            if (GSO_COLOR_WORDS > 1) {
                gso_colors[start + 1] = words.y;
            }
            if (GSO_COLOR_WORDS > 2) {
                gso_colors[start + 2] = words.z;
                gso_colors[start + 3] = words.w;
            }
        }
    }
}
#else
uvec4 gso_load_words(int color, int index) {
    int start = gso_color_start(color, index);
    return uvec4(gso_colors[start], gso_colors[start + 1], gso_colors[start + 2], gso_colors[start + 3]);
}

vec4 gso_load_color(int color, int index) {
    int start = gso_color_start(color, index);
    if (GSO_COLOR_WORDS == 1) {
        return unpackUnorm4x8(gso_colors[start]);
    }
    if (GSO_COLOR_WORDS == 2) {
        return vec4(unpackHalf2x16(gso_colors[start]), unpackHalf2x16(gso_colors[start + 1]));
    }
    return uintBitsToFloat(gso_load_words(color, index));
}
#endif
