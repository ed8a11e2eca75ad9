// How much of a pixel a glyph covers, from its bitmap or its distance field.

#include <gesso/canvas/piece.glsl>

uniform sampler2D gso_glyphs;

// Some devices filter to 8 bits only, which shows as steps in a magnified outline.
float gso_read_field() {
    vec2 texel = gso_texture_position * gso_texel_scale.xy - 0.5;
    vec2 first = (floor(texel) + 0.5) / gso_texel_scale.xy;
    vec2 top = vec2(textureLod(gso_glyphs, first, 0.0).r,
                    textureLodOffset(gso_glyphs, first, 0.0, ivec2(1, 0)).r);
    vec2 bottom = vec2(textureLodOffset(gso_glyphs, first, 0.0, ivec2(0, 1)).r,
                       textureLodOffset(gso_glyphs, first, 0.0, ivec2(1, 1)).r);
    vec2 row = mix(top, bottom, fract(texel.y));
    return mix(row.x, row.y, fract(texel.x));
}

float gso_glyph_coverage(uint kind) {
    if (kind == GSO_GLYPH) {
        return textureLod(gso_glyphs, gso_texture_position, 0.0).r;
    }
    // A field holds 128 on the outline, and 128 more or less at `spread` texels from it.
    float spread = float(GSO_CANVAS_FIELD_SPREAD);
    float outline = float(gso_flags >> 16) / 256.0;
    float inside = (gso_read_field() * 255.0 - 128.0) * spread / 128.0 + outline;
    float pixel = 0.5 * (gso_texel_scale.z + gso_texel_scale.w);
    float softness = min(pixel, 2.0 * (spread - outline));
    return clamp(inside / softness + 0.5, 0.0, 1.0);
}
