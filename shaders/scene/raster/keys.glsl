// The visibility buffer, once it has been drawn.

#include <gesso/scene/raster/view.glsl>

#ifdef GSO_MOVES_KEYS
layout(std430, binding = 0) restrict buffer gso_key_block {
#else
layout(std430, binding = 0) restrict readonly buffer gso_key_block {
#endif
#ifdef GSO_DEPTH_KEYS
    uint gso_keys[];
#else
    uvec2 gso_keys[];
#endif
};

// A bit for each of a pixel's samples that this dispatch may have to shade.
#ifndef GSO_DEPTH_KEYS
uint gso_samples_of_run(ivec2 pixel, uint run) {
    uint samples = 0u;
    for (int i = 0; i < GSO_SAMPLES && all(lessThan(pixel, gso_raster.size)); i++) {
        samples |= uint(gso_key_run(gso_keys[gso_first_sample(pixel) + i]) == run) << i;
    }
    return samples;
}
#endif
