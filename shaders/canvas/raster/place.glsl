// The kernel that places pieces. A group takes one block, and fills in that block of each list.

#include <gesso/canvas/placing.glsl>
#include <gesso/canvas/raster/record.glsl>

layout(local_size_x = 128) in;

const int GSO_PIECE_SIZE = 5; // of a gso_piece and a gso_piece_detail, in uvec2
const int GSO_DETAIL_SIZE = 9;

const float GSO_SUBPIXELS = 256.0; // to which rasterisers round a corner

layout(std430, binding = 1) readonly buffer gso_pieces {
    uvec2 piece_words[];
};

layout(std430, binding = 0) writeonly buffer gso_placed {
    uvec4 placed[];
};

shared uvec2 block_words[GSO_GROUP_SIZE * GSO_PIECE_SIZE];
shared uvec2 reaches[2 * GSO_GROUP_SIZE]; // the first column and their count; then the same of rows

void gso_carry(int part, inout uvec4 value) {
    placed[gso_record_start(int(gl_GlobalInvocationID.x)) + part] = value;
}

#ifdef GSO_CANVAS_SHAPES

layout(std430, binding = 2) readonly buffer gso_details {
    uvec2 detail_words[];
};

uvec4 read_detail_bits(int word) {
    return uvec4(detail_words[word], detail_words[word + 1]);
}

void read_detail(int first) {
    first_points = uintBitsToFloat(read_detail_bits(first));
    last_points = uintBitsToFloat(read_detail_bits(first + 2));
    gradient = uintBitsToFloat(read_detail_bits(first + 4));
    measures = uintBitsToFloat(detail_words[first + 6]);
    stop_colors = read_detail_bits(first + 7);
}

#endif

// The pieces may be in the CPU's memory, which is slow unless neighbours read neighbouring words.
void fetch_block(int lane) {
    int first = int(gl_WorkGroupID.x) * GSO_GROUP_SIZE * GSO_PIECE_SIZE;
    for (int turn = 0; turn < GSO_PIECE_SIZE; turn++) {
        int word = turn * GSO_GROUP_SIZE + lane;
        block_words[word] = piece_words[min(first + word, gso_piece_count * GSO_PIECE_SIZE - 1)];
    }
}

void read_piece(int first) {
    axes = uintBitsToFloat(uvec4(block_words[first], block_words[first + 1]));
    origin = uintBitsToFloat(block_words[first + 2]);
    source = vec4(block_words[first + 3].xxyy >> uvec4(0, 16, 0, 16) & 0xffffu);
    color = unpackUnorm4x8(block_words[first + 4].x);
    flags = block_words[first + 4].y;
}

// Finds its corners and varyings, and returns false if it has no area or is not finite.
bool place_piece() {
    vec2 corners[4];
    vec2 reads[4];
    for (int index = 0; index < 4; index++) {
        corners[index] = gso_place_corner(index);
        reads[index] = gso_texture_position;
    }
    mat2 sides = mat2(corners[1] - corners[0], corners[2] - corners[0]);
    mat2 slopes = mat2(reads[1] - reads[0], reads[2] - reads[0]) * inverse(sides);
    gso_corners[0] = roundEven(vec4(corners[0], corners[1]) * GSO_SUBPIXELS) / GSO_SUBPIXELS;
    gso_corners[1] = roundEven(vec4(corners[2], corners[3]) * GSO_SUBPIXELS) / GSO_SUBPIXELS;
    gso_texture_start = reads[0] + slopes * (gso_corners[0].xy - corners[0]);
    gso_texture_slopes = vec4(slopes[0], slopes[1]);
    uvec4 exponents = floatBitsToUint(gso_corners[0] + gso_corners[1]) >> 23 & 255u;
    return determinant(sides) != 0.0 && all(lessThan(exponents, uvec4(255u)));
}

// The first tile of the grid that it reaches, and the counts of columns and rows.
ivec4 find_reach() {
    vec4 least = min(gso_corners[0], gso_corners[1]);
    vec4 most = max(gso_corners[0], gso_corners[1]);
    vec4 box = vec4(gso_first_pixel(min(least.xy, least.zw)), floor(max(most.xy, most.zw) + 0.5));
    ivec4 pixels = ivec4(clamp(box, vec4(gso_clip_box.xyxy), vec4(gso_clip_box.zwzw)));
    if (any(greaterThanEqual(pixels.xy, pixels.zw))) {
        return ivec4(0);
    }
    ivec2 first = pixels.xy / GSO_GROUP_PIXELS;
    return ivec4(first - gso_grid.xy, (pixels.zw - 1) / GSO_GROUP_PIXELS - first + 1);
}

// Which of the 32 reaches from `first` on take in a line. Unrolled, it would triple the time that
// llvmpipe takes to compile the kernel.
uint find_bits(int first, uint line) {
    uint bits = 0u;
    for (int index = first; index < first + 32; index++) {
        uvec2 reach = reaches[index];
        bits = bits >> 1 | (line - reach.x < reach.y ? 0x80000000u : 0u);
    }
    return bits;
}

void fill_lists(int lane) {
    for (int line = lane; line < gso_grid.z + gso_grid.w; line += GSO_GROUP_SIZE) {
        bool is_row = line >= gso_grid.z;
        int first = is_row ? GSO_GROUP_SIZE : 0;
        uint index = uint(is_row ? line - gso_grid.z : line);
        placed[gso_list_start(line) + int(gl_WorkGroupID.x)] =
            uvec4(find_bits(first, index), find_bits(first + 32, index),
                  find_bits(first + 64, index), find_bits(first + 96, index));
    }
}

void main() {
    int lane = int(gl_LocalInvocationIndex);
    int piece = int(gl_GlobalInvocationID.x);
    fetch_block(lane);
    gso_synchronize();

    ivec4 reach = ivec4(0);
    if (piece < gso_piece_count) {
        read_piece(lane * GSO_PIECE_SIZE);
#ifdef GSO_CANVAS_SHAPES
        read_detail(piece * GSO_DETAIL_SIZE);
#endif
        if (place_piece()) {
            reach = find_reach();
            gso_carry_corners();
            gso_carry_varyings();
        }
    }
    reaches[lane] = uvec2(reach.xz);
    reaches[GSO_GROUP_SIZE + lane] = uvec2(reach.yw);
    gso_synchronize();
    fill_lists(lane);
}
