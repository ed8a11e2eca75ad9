// The frame around a user's effect, inside a pass that has a gso_pixel() and gso_size of its own.

#include <gesso/composite/interpolate.glsl>

vec4 gso_source(ivec2 p) {
    return gso_input(p);
}

vec4 gso_sample(vec2 p) {
    return gso_interpolate(p);
}

#define gso_pixel gso_pixel_of_effect
#define gso_size GSO_PICTURE_SIZE
#include "gso_effect"
#undef gso_size
#undef gso_pixel
