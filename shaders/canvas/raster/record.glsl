// What the placing kernel leaves for the painting one, in a buffer of uvec4. The numbers match
// engine/canvas/raster/kernels.h.
//
// Pieces go in blocks of 128, a bit each. Every column of tiles, and then every row, has a list of
// blocks, whose bits are set for the pieces that reach it. So those in a tile are the bits that its
// column and its row share. After the lists comes a record for each piece: its corners, and its
// varyings.

#include <gesso/canvas/piece.glsl>

const int GSO_GROUP_SIZE = 128;
const ivec2 GSO_GROUP_PIXELS = ivec2(16, 8);

uniform ivec4 gso_clip_box; // the first pixel that may be painted, and the one past the last
uniform ivec4 gso_grid;     // the first tile, and the counts of columns and rows
uniform int gso_piece_count;

#if defined(GSO_CANVAS_SHAPES)
const int GSO_RECORD_SIZE = 11;
#elif defined(GSO_CANVAS_PATHS)
const int GSO_RECORD_SIZE = 9;
#elif defined(GSO_CANVAS_CONVERTED) || defined(GSO_CANVAS_GLYPHS)
const int GSO_RECORD_SIZE = 7;
#else
const int GSO_RECORD_SIZE = 6;
#endif

int gso_list_start(int line) {
    return line * ((gso_piece_count + GSO_GROUP_SIZE - 1) / GSO_GROUP_SIZE);
}

int gso_record_start(int piece) {
    return gso_list_start(gso_grid.z + gso_grid.w) + piece * GSO_RECORD_SIZE;
}

// The first pixel whose centre is not before a point.
vec2 gso_first_pixel(vec2 point) {
    return ceil(point - 0.5);
}

void gso_synchronize() {
    memoryBarrierShared();
    barrier();
}

// Each kernel defines this: the first writes a part of a record, and the second reads it.
void gso_carry(int part, inout uvec4 value);

void gso_carry_floats(int part, inout vec4 value) {
    uvec4 bits = floatBitsToUint(value);
    gso_carry(part, bits);
    value = uintBitsToFloat(bits);
}

vec4 gso_corners[2];     // row by row
vec2 gso_texture_start;  // gso_texture_position at the first corner
vec4 gso_texture_slopes; // a mat2, from pixels

void gso_carry_corners() {
    gso_carry_floats(0, gso_corners[0]);
    gso_carry_floats(1, gso_corners[1]);
}

void gso_carry_varyings() {
    uvec4 head = uvec4(gso_flags, floatBitsToUint(vec3(gso_level, gso_texture_start)));
    gso_carry(2, head);
    gso_flags = head.x;
    gso_level = uintBitsToFloat(head.y);
    gso_texture_start = uintBitsToFloat(head.zw);
    gso_carry_floats(3, gso_tint);
#ifdef GSO_CANVAS_SHAPES
    if ((gso_flags & GSO_KIND_MASK) >= GSO_BOX && (gso_flags & GSO_KIND_MASK) <= GSO_WEDGE) {
        gso_carry_floats(4, gso_to_local);
        gso_carry_floats(5, gso_frame);
        gso_carry_floats(6, gso_first_points);
        gso_carry_floats(7, gso_last_points);
        gso_carry_floats(8, gso_gradient_line);
        gso_carry_floats(9, gso_stop_offsets);
        gso_carry(10, gso_stop_colors);
        return;
    }
#endif
    gso_carry_floats(4, gso_texture_slopes);
#if defined(GSO_CANVAS_CROPPED) || defined(GSO_CANVAS_CONVERTED)
    gso_carry_floats(5, gso_crop);
#endif
#if defined(GSO_CANVAS_CONVERTED) || defined(GSO_CANVAS_GLYPHS)
    gso_carry_floats(6, gso_texel_scale);
#endif
#ifdef GSO_CANVAS_PATHS
    uvec4 block = uvec4(gso_block, 0);
    vec4 cell_grid = vec4(gso_cell_grid, 0.0);
    gso_carry(7, block);
    gso_carry_floats(8, cell_grid);
    gso_block = ivec3(block);
    gso_cell_grid = cell_grid.xyz;
#endif
}
