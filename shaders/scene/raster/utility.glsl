// Runs a fragment shader that covers a target, once for each texel of images in the target's place.
// GSO_OUTPUT_0 and so on name its outputs, and GSO_FORMAT_0 their formats.

layout(local_size_x = 16, local_size_y = 8) in;

#include <gesso/scene/raster/stand_ins.glsl>

#define main gso_fragment_stage
#include "gso_fragment_source"
#undef main

#ifdef GSO_INTEGERS
layout(GSO_FORMAT_0, binding = 0) uniform writeonly uimage2D gso_image0;
#define gso_texel uvec4
#else
layout(GSO_FORMAT_0, binding = 0) uniform writeonly image2D gso_image0;

// Storing a half float may cut its last bits off, where drawing rounds them.
vec4 gso_texel(vec4 value) {
    return vec4(unpackHalf2x16(packHalf2x16(value.xy)), unpackHalf2x16(packHalf2x16(value.zw)));
}
#endif
#ifdef GSO_OUTPUT_1
layout(GSO_FORMAT_1, binding = 1) uniform writeonly image2D gso_image1;
#endif
#ifdef GSO_OUTPUT_2
layout(GSO_FORMAT_2, binding = 2) uniform writeonly image2D gso_image2;
#endif

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, imageSize(gso_image0)))) {
        return;
    }
    gso_fragment = vec4(vec2(texel) + 0.5, 0.5, 1.0);
    gso_fragment_stage();
    imageStore(gso_image0, texel, gso_texel(GSO_OUTPUT_0));
#ifdef GSO_OUTPUT_1
    imageStore(gso_image1, texel, gso_texel(GSO_OUTPUT_1));
#endif
#ifdef GSO_OUTPUT_2
    imageStore(gso_image2, texel, gso_texel(GSO_OUTPUT_2));
#endif
}
