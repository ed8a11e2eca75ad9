// Averages each pixel's samples into the texture of a target.

layout(local_size_x = 32, local_size_y = 4) in;

#include <gesso/scene/raster/colors.glsl>
#include <gesso/scene/raster/keys.glsl>

#if defined(GSO_WHOLE_WORDS)
layout(rgba32f, binding = 0) uniform writeonly image2D picture;
#elif defined(GSO_HALVES)
layout(rgba16f, binding = 0) uniform writeonly image2D picture;
#else
layout(rgba8, binding = 0) uniform writeonly image2D picture;
#endif

uniform bool flips;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, gso_raster.size))) {
        return;
    }
#ifdef GSO_HAS_SKY
    uint empty = 0u;
#else
    uint empty = gso_samples_of_run(pixel, GSO_NO_RUN);
#endif
    vec4 sum = vec4(0.0);
    for (int i = 0; i < GSO_SAMPLES; i++) {
        sum += (empty >> i & 1u) != 0u ? gso_raster.backgrounds[0] : gso_load_color(0, gso_first_sample(pixel) + i);
    }
    pixel.y = flips ? gso_raster.size.y - 1 - pixel.y : pixel.y;
    imageStore(picture, gso_raster.corner + pixel, sum / float(GSO_SAMPLES));
}
