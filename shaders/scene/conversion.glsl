// Reading a texture by its tags. engine/scene/assets/material.h has the same flags.

#include <gesso/lib/color.glsl>

#define GSO_CONVERT_SRGB 1
#define GSO_CONVERT_PREMULTIPLIED 2
#define GSO_NO_MIPMAPS 4
#define GSO_CONVERT_BOTTOM_UP 8

// To linear colour with straight alpha.
vec4 gso_convert_texel(vec4 texel, int conversion) {
    if ((conversion & GSO_CONVERT_PREMULTIPLIED) != 0) {
        texel = gso_unpremultiply(texel);
    }
    if ((conversion & GSO_CONVERT_SRGB) != 0) {
        texel.rgb = gso_srgb_to_linear(texel.rgb);
    }
    return texel;
}
