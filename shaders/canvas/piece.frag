// Paints one pixel of a sprite, a glyph or a shape, premultiplied.

#include <gesso/canvas/sprite.glsl>

out vec4 gso_output;

#ifdef GSO_CANVAS_SHAPES
#include <gesso/canvas/shape.glsl>
#endif

#ifdef GSO_CANVAS_GLYPHS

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

#endif

#ifdef GSO_CANVAS_TURNED_CLIPS

// Four sides a clip. With a pixel's position, each gives its distance inside that side.
uniform vec3 gso_clip_sides[16];
uniform int gso_clip_side_count;

float gso_clip_coverage() {
    vec3 position = vec3(gso_fragment_position(), 1.0);
    float coverage = 1.0;
    for (int side = 0; side < gso_clip_side_count; side++) {
        coverage *= clamp(dot(gso_clip_sides[side], position) + 0.5, 0.0, 1.0);
    }
    return coverage;
}

#endif

#ifdef GSO_CANVAS_EFFECT

vec2 gso_canvas_uv() {
#ifdef GSO_CANVAS_SHAPES
    if ((gso_flags & GSO_KIND_MASK) == GSO_BOX) {
        vec4 box = gso_first_points;
        return (gso_local_position() - box.xy) / (box.zw - box.xy);
    }
#endif
    return gso_corner;
}

vec2 gso_sprite_texel() {
    return gso_texture_position * gso_texel_scale.xy;
}

vec4 gso_sprite_sample(vec2 texel) {
    bool is_sprite = (gso_flags & GSO_KIND_MASK) == GSO_SPRITE;
    return is_sprite ? gso_read_sprite(texel / gso_texel_scale.xy) : vec4(0.0);
}

vec4 gso_shade(vec4 color);

#endif

vec4 gso_piece_color(out float coverage) {
    coverage = 1.0;
#ifdef GSO_CANVAS_SHAPES
    if ((gso_flags & GSO_KIND_MASK) >= GSO_BOX) {
        return gso_shape(gso_flags & GSO_KIND_MASK, coverage);
    }
#endif
#ifdef GSO_CANVAS_GLYPHS
    if ((gso_flags & GSO_KIND_MASK) != GSO_SPRITE) {
        coverage = gso_glyph_coverage(gso_flags & GSO_KIND_MASK);
        return gso_tint;
    }
#endif
    return gso_read_sprite(gso_texture_position) * gso_tint;
}

void main() {
    float coverage;
    vec4 color = gso_piece_color(coverage);
#ifdef GSO_CANVAS_EFFECT
    color = gso_shade(color);
#endif
#ifdef GSO_CANVAS_TURNED_CLIPS
    coverage *= gso_clip_coverage();
#endif
#ifdef GSO_ADDS_PER_PIXEL
    color.a = (gso_flags & GSO_ADDITIVE) != 0u ? 0.0 : color.a;
#endif
    gso_output = color * coverage;
}
