// The colour of one pixel of a sprite, a glyph, a shape or a path, premultiplied.

#include <gesso/canvas/sprite.glsl>

#ifdef GSO_CANVAS_SHAPES
#include <gesso/canvas/shape.glsl>
#endif

#ifdef GSO_CANVAS_GLYPHS
#include <gesso/canvas/glyph.glsl>
#endif

#if defined(GSO_CANVAS_PATHS) || defined(GSO_CANVAS_PATH_CLIP)
#include <gesso/canvas/tiles.glsl>
#endif

#ifdef GSO_CANVAS_PAINTS
#include <gesso/canvas/paint.glsl>
#endif

#ifdef GSO_CANVAS_PATHS

vec4 gso_path_color(out float coverage) {
    coverage = 1.0;
    if ((gso_flags & GSO_CELLS) != 0u) {
        coverage = gso_cell_coverage(gso_block.x, gso_block.y, gso_cell_grid);
    } else if ((gso_flags & GSO_SOLID) == 0u) {
        coverage = gso_tile_coverage(gso_block.x, gso_block.y, gso_tile_places.z);
    }
    coverage = (gso_flags & GSO_ALIASED) != 0u ? step(0.49, coverage) : coverage;
#ifdef GSO_CANVAS_PAINTS
    return gso_path_paint(gso_block.z) * gso_tint;
#else
    return gso_tint;
#endif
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
#ifdef GSO_CANVAS_PATHS
    if ((gso_flags & GSO_KIND_MASK) == GSO_TILES) {
        return gso_path_color(coverage);
    }
#endif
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

vec4 gso_shade_pixel() {
    float coverage;
    vec4 color = gso_piece_color(coverage);
#ifdef GSO_CANVAS_EFFECT
    color = gso_shade(color);
#endif
#ifdef GSO_CANVAS_TURNED_CLIPS
    coverage *= gso_clip_coverage();
#endif
#ifdef GSO_CANVAS_PATH_CLIP
    coverage *= gso_tile_coverage(gso_tile_places.x, gso_tile_places.y, gso_tile_places.w);
#endif
#ifdef GSO_ADDS_PER_PIXEL
    color.a = (gso_flags & GSO_ADDITIVE) != 0u ? 0.0 : color.a;
#endif
    return color * coverage;
}
