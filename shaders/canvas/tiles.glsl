// The exact share of a pixel that a path covers, from its tiles or its cells. tiles.h and cells.c
// in engine/canvas/path describe them.

uniform highp usampler2D gso_tile_table;

// Where the clip's header for the target's first tile would be, its count of columns, and where
// the texels of the draw's own paths start, and those of the clip.
uniform ivec4 gso_tile_places;

const ivec2 GSO_TILE_SHIFTS = ivec2(4, 3);

uvec2 gso_table_texel(int index) {
    ivec2 texel = ivec2(index & ((1 << GSO_TABLE_SHIFT) - 1), index >> GSO_TABLE_SHIFT);
    return texelFetch(gso_tile_table, texel, 0).xy;
}

vec2 gso_table_floats(int index) {
    return uintBitsToFloat(gso_table_texel(index));
}

#ifndef GSO_VERTEX

const uint GSO_TILE_EMPTY = 16u;
const uint GSO_TILE_SOLID = 32u;
const uint GSO_TILE_BYTES = 48u;

// The area on the right of an edge, which is negative if that rises. Its ends are from the pixel's top
// right corner, with x to the left.
float gso_area_beside(vec2 start, vec2 end) {
    vec2 heights = clamp(vec2(start.y, end.y), 0.0, 1.0);
    float slope = (end.x - start.x) / (end.y != start.y ? end.y - start.y : 1.0);
    vec2 widths = start.x + (heights - start.y) * slope;
    float middle = clamp(0.5 * (widths.x + widths.y), -1e4, 1e4);
    vec2 span = middle + max(0.5 * abs(widths.y - widths.x), 2e-3) * vec2(-1.0, 1.0);
    vec2 within = clamp(span, 0.0, 1.0);
    vec2 beyond = max(span, 1.0);
    float integral = 0.5 * (within.y - within.x) * (within.y + within.x) + (beyond.y - beyond.x);
    return (heights.y - heights.x) * integral / (span.y - span.x);
}

// `origin` and `columns` find the header. Indices in the table count from `base`.
float gso_tile_coverage(int origin, int columns, int base) {
    ivec2 pixel = ivec2(gso_fragment_position());
    ivec2 tile = pixel >> GSO_TILE_SHIFTS;
    uvec2 header = gso_table_texel(base + origin + tile.y * columns + tile.x);
    if (header.y == GSO_TILE_EMPTY || header.y == GSO_TILE_SOLID) {
        return float(header.y == GSO_TILE_SOLID);
    }
    ivec2 within = pixel - (tile << GSO_TILE_SHIFTS);
    bool has_bytes = header.y == GSO_TILE_BYTES;
    int first = base + int(header.x);
    int byte_index = has_bytes ? within.y * 16 + within.x : within.y * 2;
    uvec2 words = gso_table_texel(first + (byte_index >> 3));
    uint bits = ((byte_index & 4) == 0 ? words.x : words.y) >> (8 * (byte_index & 3));
    if (has_bytes) {
        return float(bits & 255u) / 255.0;
    }
    float area = float(int(bits << 16) >> 16) / 2048.0;
    vec2 corner = vec2(pixel.x + 1, pixel.y);
    const vec2 mirror = vec2(-1.0, 1.0);
    for (int run_index = int(header.y & 15u); run_index > 0; run_index--) {
        ivec2 run = ivec2(gso_table_texel(first + 1 + run_index));
        int point = base + run.x;
        vec2 start = (gso_table_floats(point) - corner) * mirror;
        float sum = 0.0;
        for (int edge = abs(run.y) & 7; edge > 0; edge--) {
            vec2 end = (gso_table_floats(++point) - corner) * mirror;
            sum += gso_area_beside(start, end);
            start = end;
        }
        area += run.y < 0 ? -sum : sum;
    }
    return clamp(area, 0.0, 1.0);
}

// `grid` is where its corner is, in pixels, and the size of a pixel in it.
float gso_cell_coverage(int first, int columns, vec3 grid) {
    vec2 corner = (floor(gso_fragment_position()) - grid.xy) * grid.z;
    ivec2 cell = ivec2(corner * 0.25);
    ivec2 header = ivec2(gso_table_texel(first + cell.y * columns + cell.x));
    vec2 scale = vec2(-1.0, 1.0) / (8192.0 * grid.z);
    vec2 offset = vec2(1.0, 0.0) - (corner - 4.0 * vec2(cell)) * 8192.0 * scale;
    float area = float(header.y >> 8);
    for (int edge = header.x; edge < header.x + (header.y & 63); edge++) {
        uvec2 ends = gso_table_texel(edge);
        vec2 xs = vec2(ends & 0xffffu) * scale.x + offset.x;
        vec2 ys = vec2(ends >> 16) * scale.y + offset.y;
        area += gso_area_beside(vec2(xs.x, ys.x), vec2(xs.y, ys.y));
    }
    return clamp(area, 0.0, 1.0);
}

#endif
