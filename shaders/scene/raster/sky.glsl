// Shades the samples that no triangle has, as sky.frag would.

layout(local_size_x = 8, local_size_y = 8) in;

#define GSO_WRITES_COLORS
#include <gesso/scene/raster/colors.glsl>
#include <gesso/scene/raster/keys.glsl>
#include <gesso/scene/raster/stand_ins.glsl>

#define main gso_fragment_stage
#include <gesso/scene/sky.frag>
#undef main

uniform mat3 sky_rays; // as in sky.vert

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    uint samples = gso_samples_of_run(pixel, GSO_NO_RUN);
    if (samples == 0u) {
        return;
    }
    vec2 place = vec2(gso_pixel_corner(pixel) + GSO_SUBPIXELS / 2) / gso_raster.half_viewport;
    ray = sky_rays * vec3(place.x, -place.y, 1.0);
    gso_fragment_stage();
    gso_store_words(0, pixel, samples, gso_pack_color(gso_output));
#ifdef GSO_WRITES_LIGHT
    gso_store_words(1, pixel, samples, gso_pack_color(gso_light_output));
#endif
}
