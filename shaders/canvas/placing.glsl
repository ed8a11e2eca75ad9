// Places the corners of a piece. Everything is worked out in pixels from the top left.

#include <gesso/canvas/piece.glsl>

#ifdef GSO_VERTEX
#define GSO_ATTRIBUTE in
#else
#define GSO_ATTRIBUTE
#endif

GSO_ATTRIBUTE vec2 origin;
GSO_ATTRIBUTE vec4 axes;   // a sprite's two sides, or the transform of a shape's coordinates
GSO_ATTRIBUTE vec4 source; // two corners in texels, or a gradient's offsets
GSO_ATTRIBUTE vec4 color;
GSO_ATTRIBUTE uint flags;

uniform vec4 gso_view_axes;   // a mat2 that places a recorded batch
uniform vec4 gso_view_origin; // its offset, and the size of the target
uniform vec4 gso_view_grid[3]; // a gso_view_grid, or zeroes outside a batch

#ifdef GSO_CANVAS_SHAPES

GSO_ATTRIBUTE vec4 first_points;
GSO_ATTRIBUTE vec4 last_points;
GSO_ATTRIBUTE vec4 gradient;
GSO_ATTRIBUTE vec2 measures;
GSO_ATTRIBUTE uvec4 stop_colors;

// A corner of a rectangle around the shape, with a pixel to spare for its smooth edge.
vec2 shape_corner(uint kind, vec2 corner, mat2 to_local) {
    vec2 base = vec2(0.0);
    vec2 along = vec2(1.0, 0.0);
    vec4 extent = first_points;
    if (kind != GSO_BOX) {
        base = first_points.zw;
        along = normalize(last_points.xy - base);
    }
    mat2 frame = mat2(along, -along.y, along.x);
    float span = dot(last_points.xy - base, along);
    if (kind == GSO_SEGMENT) {
        extent = vec4(-measures.x, -measures.x, span + measures.y, measures.x);
    } else if (kind == GSO_WEDGE) {
        vec2 center = (measures - base) * frame;
        extent = vec4(min(center, 0.0), max(center, vec2(span, 0.0)));
    }
    vec2 margin = vec2(length(frame[0] * to_local), length(frame[1] * to_local));
#ifdef GSO_CANVAS_BLURS
    margin += (flags & GSO_BLURRED) != 0u ? 3.0 * measures.y : 0.0;
#endif
    return base + frame * mix(extent.xy - margin, extent.zw + margin, bvec2(corner));
}

vec2 place_shape(uint kind, vec2 corner, mat2 to_pixels, vec2 start) {
    mat2 to_local = inverse(to_pixels);
    gso_to_local = vec4(to_local[0], to_local[1]);
    gso_frame = vec4(start, measures);
    gso_first_points = first_points;
    gso_last_points = last_points;
    gso_gradient_line = gradient;
    gso_stop_offsets = source / 65535.0;
    gso_stop_colors = stop_colors;
    vec2 position = start + to_pixels * shape_corner(kind, corner, to_local);
    // Clipping a huge quad loses precision, and an upright one needs none.
    bool upright = kind == GSO_BOX && to_pixels[0].y == 0.0 && to_pixels[1].x == 0.0;
    return upright ? clamp(position, vec2(0.0), gso_view_origin.zw) : position;
}

#endif

// A corner of a batch's tile, at the point that engine/canvas/pixel_grid.h gives a single one.
// Each product is split into whole steps and the rest, since a float cannot hold both.
vec2 corner_on_grid(vec2 corner) {
    float density = gso_view_grid[2].x;
    vec4 along = (origin + mat2(axes.xy, axes.zw) * corner).xxyy - gso_view_grid[0].xxyy;
    vec4 slopes = gso_view_axes * density;
    vec4 whole = trunc(slopes) * along;
    vec4 rest = fract(whole) + (slopes - trunc(slopes)) * along + gso_view_grid[1];
    vec4 parts = floor(whole) + floor(rest + 0.5);
    return (parts.xy + parts.zw) / density + gso_view_grid[0].zw;
}

#ifdef GSO_MIXED_PIECES

void measure_texels(vec2 size, mat2 to_texels) {
    float widest = max(dot(to_texels[0], to_texels[0]), dot(to_texels[1], to_texels[1]));
    gso_level = max(0.5 * log2(widest), 0.0);
#if defined(GSO_CANVAS_CONVERTED) || defined(GSO_CANVAS_GLYPHS)
    gso_texel_scale = vec4(size, sqrt(to_texels[0] * to_texels[0] + to_texels[1] * to_texels[1]));
#endif
}

#endif

vec2 place_sprite(uint kind, inout vec2 corner, mat2 sides, vec2 start) {
    vec2 size = gso_texture_sizes[GSO_CANVAS_TEXTURES > 0 ? 0 : 8];
    vec2 position = start + sides * corner;
    if (gso_view_grid[2].x > 0.0 && kind == GSO_SPRITE && axes.xz * axes.yw == vec2(0.0)) {
        position = corner_on_grid(corner);
    }
#ifdef GSO_CANVAS_CONVERTED
    // Rounding a little off the half keeps two tiles that meet there from rounding apart. A tile
    // on its side snaps its edges likewise, and leaves its texels where they are.
    bool upright = abs(sides[0].y) + abs(sides[1].x) < 0.01;
    bool on_side = abs(sides[0].x) + abs(sides[1].y) < 0.01;
    if ((flags & GSO_PIXEL_ART) != 0u && (upright || on_side)) {
        vec2 snapped = floor(position + 0.4871);
        corner += upright ? vec2(0.0) : inverse(sides) * (snapped - position);
        position = snapped;
    }
#endif
#ifdef GSO_MIXED_PIECES
    size = gso_texture_sizes[kind == GSO_SPRITE ? flags & GSO_UNIT_MASK : 8u];
    mat2 to_texels = mat2(source.z - source.x, 0.0, 0.0, source.w - source.y) * inverse(sides);
    measure_texels(size, to_texels);
#endif
    gso_texture_position = mix(source.xy, source.zw, corner) / size;
#ifdef GSO_PACKED_CROP
    uvec2 last_texel = uvec2(max(source.xy, source.zw)) - 1u;
    gso_packed_crop = uvec2(min(source.xy, source.zw)) | last_texel << 16;
#elif defined(GSO_CANVAS_CROPPED) || defined(GSO_CANVAS_CONVERTED)
    gso_crop = vec4(min(source.xy, source.zw) + 0.5, max(source.xy, source.zw) - 0.5) / size.xyxy;
#endif
    return position;
}

#ifdef GSO_CANVAS_PATHS

#include <gesso/canvas/tiles.glsl>

#ifdef GSO_CANVAS_PAINTS

void place_paint(int paint, vec2 position) {
    mat2 to_paint = mat2(gso_table_floats(paint), gso_table_floats(paint + 1));
    gso_texture_position = to_paint * position + gso_table_floats(paint + 2);
#ifdef GSO_CANVAS_CONVERTED
    vec2 size = gso_texture_sizes[flags & GSO_UNIT_MASK];
    measure_texels(size, mat2(to_paint[0] * size, to_paint[1] * size));
    gso_crop = vec4(-1e9, -1e9, 1e9, 1e9);
#endif
}

#endif

void place_tiles(vec2 position) {
    ivec2 first_tile = ivec2(origin) >> GSO_TILE_SHIFTS;
    int columns = ((int(origin.x + axes.x) - 1) >> GSO_TILE_SHIFTS.x) - first_tile.x + 1;
    ivec2 places = ivec2(source.xz) | ivec2(source.yw) << 16;
    int paint = gso_tile_places.z + places.y;
    gso_block = ivec3(places.x - first_tile.y * columns - first_tile.x, columns, paint);
    if ((flags & GSO_CELLS) != 0u) {
        uvec2 grid = gso_table_texel(gso_tile_places.z + places.x + 1);
        gso_block.xy = ivec2(grid.y & 0xffffffu, grid.y >> 24);
        gso_cell_grid = vec3(gso_table_floats(gso_tile_places.z + places.x), uintBitsToFloat(grid.x));
    }
#ifdef GSO_CANVAS_PAINTS
    place_paint(paint, position);
#endif
}

#endif

vec4 premultiplied_tint() {
    vec4 tint = vec4(color.rgb, color.a * gso_opacity);
#ifdef GSO_CANVAS_LINEAR
    tint.rgb = gso_srgb_to_linear(tint.rgb);
#endif
    tint.rgb *= tint.a;
#ifndef GSO_ADDS_PER_PIXEL
    tint.a = (flags & GSO_ADDITIVE) != 0u ? 0.0 : tint.a;
#endif
    return tint;
}

// Sets the varyings at one of the four corners, which go row by row, and returns where that is.
vec2 gso_place_corner(int index) {
    vec2 corner = vec2(index & 1, index >> 1);
    mat2 view = mat2(gso_view_axes.xy, gso_view_axes.zw);
    mat2 sides = view * mat2(axes.xy, axes.zw);
    vec2 start = view * origin + gso_view_origin.xy;
    uint kind = flags & GSO_KIND_MASK;

    vec2 position = place_sprite(kind, corner, sides, start);
#ifdef GSO_CANVAS_SHAPES
    vec2 shape_position = place_shape(kind, corner, sides, start);
    position = kind >= GSO_BOX && kind <= GSO_WEDGE ? shape_position : position;
#endif
#ifdef GSO_CANVAS_PATHS
    gso_block = ivec3(0);
    gso_cell_grid = vec3(0.0);
    if (kind == GSO_TILES) {
        place_tiles(position);
    }
#endif
#ifdef GSO_MIXED_PIECES
    gso_flags = flags;
#endif
#ifdef GSO_CANVAS_EFFECT
    gso_corner = corner;
#endif
    gso_tint = premultiplied_tint();
    return position;
}
