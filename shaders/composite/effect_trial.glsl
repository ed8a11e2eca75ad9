// An effect on its own, compiled only for the errors in it.

#include <gesso/composite/forms.glsl>

uniform uvec3 gso_picture_size;
#define GSO_PICTURE_SIZE gso_picture_size

vec4 gso_input(ivec2 p) {
    return vec4(0.0);
}

#include <gesso/composite/effect.glsl>

vec4 gso_pixel(ivec2 p) {
    return gso_pixel_of_effect(p);
}
