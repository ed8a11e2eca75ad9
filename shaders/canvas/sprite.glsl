// Reading a sprite's texture, as premultiplied colour in the space of the blending.

#include <gesso/canvas/piece.glsl>

#if GSO_CANVAS_TEXTURES > 0

uniform sampler2D gso_textures[GSO_CANVAS_TEXTURES];

#ifdef GSO_MIXED_PIECES

// An array of samplers takes constant indices only, and a branch has no derivatives.
vec4 gso_read_slot(vec2 position, float level) {
    uint slot = gso_flags & GSO_SLOT_MASK;
#if GSO_CANVAS_TEXTURES > 4
    if (slot >= 6u) {
        return slot == 6u ? textureLod(gso_textures[6], position, level)
                          : textureLod(gso_textures[7], position, level);
    }
    if (slot >= 4u) {
        return slot == 4u ? textureLod(gso_textures[4], position, level)
                          : textureLod(gso_textures[5], position, level);
    }
#endif
#if GSO_CANVAS_TEXTURES > 1
    if (slot >= 2u) {
        return slot == 2u ? textureLod(gso_textures[2], position, level)
                          : textureLod(gso_textures[3], position, level);
    }
    if (slot == 1u) {
        return textureLod(gso_textures[1], position, level);
    }
#endif
    return textureLod(gso_textures[0], position, level);
}

#endif

#ifdef GSO_CANVAS_CONVERTED

// Moves a position in texels toward the centre of its texel, for the two crisp kinds of sampling.
vec2 gso_sharpen(vec2 texel) {
    if ((gso_flags & GSO_NEAREST) != 0u) {
        return floor(texel) + 0.5;
    }
    if ((gso_flags & GSO_PIXEL_ART) != 0u) {
        vec2 seam = floor(texel + 0.5);
        return seam + clamp((texel - seam) / min(gso_texel_scale.zw, 1.0), -0.5, 0.5);
    }
    return texel;
}

// The GPU's filter would mix straight colours before their alpha is applied, so where it matters
// the four texels are read one by one.
vec4 gso_filter(vec2 texel) {
    bool straight = (gso_flags & GSO_STRAIGHT) != 0u;
    bool by_hand = straight || (gso_flags & GSO_UNFILTERED) != 0u;
    float level = (gso_flags & GSO_NEAREST) != 0u ? 0.0 : gso_level;
    vec2 first = by_hand ? floor(texel - 0.5) + 0.5 : texel;
    vec2 fraction = texel - first;
    int tap_count = by_hand ? 4 : 1;
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < tap_count; tap++) {
        vec2 offset = vec2(tap & 1, tap >> 1);
        vec2 position = clamp((first + offset) / gso_texel_scale.xy, gso_crop.xy, gso_crop.zw);
        vec4 value = gso_read_slot(position, level);
        vec2 weights = mix(1.0 - fraction, fraction, offset);
        sum += (straight ? gso_premultiply(value) : value) * weights.x * weights.y;
    }
    return sum;
}

vec4 gso_read_sprite(vec2 position) {
    vec4 value = gso_filter(gso_sharpen(position * gso_texel_scale.xy));
    value = (gso_flags & GSO_GREY) != 0u ? value.rrra : value;
#ifdef GSO_CANVAS_LINEAR
    if ((gso_flags & GSO_ENCODED) != 0u) {
        value = gso_decode_premultiplied(value);
    }
#else
    if ((gso_flags & GSO_LINEAR) != 0u) {
        value = gso_encode_premultiplied(value);
    }
#endif
    return value;
}

#else

vec4 gso_read_sprite(vec2 position) {
#ifdef GSO_CANVAS_CROPPED
    position = clamp(position, gso_crop.xy, gso_crop.zw);
#endif
#ifdef GSO_MIXED_PIECES
    return gso_read_slot(position, gso_level);
#else
    return texture(gso_textures[0], position);
#endif
}

#endif

#else

vec4 gso_read_sprite(vec2 position) {
    return vec4(0.0);
}

#endif
