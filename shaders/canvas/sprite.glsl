// Reading a sprite's texture, as premultiplied colour in the space of the blending.

#include <gesso/canvas/piece.glsl>

#if GSO_CANVAS_TEXTURES > 0

uniform sampler2D gso_textures[GSO_CANVAS_TEXTURES];

#ifdef GSO_MIXED_PIECES

// An array of samplers takes constant indices only, and a branch has no derivatives.
vec4 gso_read_unit(vec2 position, float level) {
    uint unit = gso_flags & GSO_UNIT_MASK;
#if GSO_CANVAS_TEXTURES > 4
    if (unit >= 6u) {
        return unit == 6u ? textureLod(gso_textures[6], position, level)
                          : textureLod(gso_textures[7], position, level);
    }
    if (unit >= 4u) {
        return unit == 4u ? textureLod(gso_textures[4], position, level)
                          : textureLod(gso_textures[5], position, level);
    }
#endif
#if GSO_CANVAS_TEXTURES > 1
    if (unit >= 2u) {
        return unit == 2u ? textureLod(gso_textures[2], position, level)
                          : textureLod(gso_textures[3], position, level);
    }
    if (unit == 1u) {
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

vec4 gso_read_cropped(vec2 texel) {
    float level = (gso_flags & GSO_NEAREST) != 0u ? 0.0 : gso_level;
    return gso_read_unit(clamp(texel / gso_texel_scale.xy, gso_crop.xy, gso_crop.zw), level);
}

#ifdef GSO_CANVAS_MANUAL_FILTER

// The GPU's filter would mix straight colours before their alpha is applied, so where it matters
// the four texels are read one by one.
vec4 gso_filter(vec2 texel) {
    bool straight = (gso_flags & GSO_STRAIGHT) != 0u;
    bool by_hand = straight || (gso_flags & GSO_UNFILTERED) != 0u;
#if GSO_CANVAS_TEXTURES == 1
    if (!by_hand) {
        return gso_read_cropped(texel);
    }
    const int tap_count = 4;
#else
    int tap_count = by_hand ? 4 : 1; // unrolled for several textures, it is slow to compile
#endif
    vec2 first = by_hand ? floor(texel - 0.5) + 0.5 : texel;
    vec2 fraction = texel - first;
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < tap_count; tap++) {
        vec2 offset = vec2(tap & 1, tap >> 1);
        vec4 value = gso_read_cropped(first + offset);
        vec2 weights = mix(1.0 - fraction, fraction, offset);
        sum += (straight ? gso_premultiply(value) : value) * weights.x * weights.y;
    }
    return sum;
}

#else

// A recorded sprite that is flagged as straight comes here with a premultiplied copy bound.
vec4 gso_filter(vec2 texel) {
    return gso_read_cropped(texel);
}

#endif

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
#ifdef GSO_PACKED_CROP
    uvec4 texels = uvec4(gso_packed_crop & 0xffffu, gso_packed_crop >> 16);
    vec4 crop = (vec4(texels) + 0.5) / gso_texture_sizes[0].xyxy;
    position = clamp(position, crop.xy, crop.zw);
#elif defined(GSO_CANVAS_CROPPED)
    position = clamp(position, gso_crop.xy, gso_crop.zw);
#endif
#ifdef GSO_MIXED_PIECES
    return gso_read_unit(position, gso_level);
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
