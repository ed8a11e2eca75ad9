// What the reduction and the scan of tiles share: a work group takes a tile of the source. That is
// ROWS rows, in each of which every lane has a run of neighbouring elements.

#include <gesso/compute/operator.glsl>
#include <gesso/compute/group_scan.glsl>

// Runs of four go as uvec4 in the tiles that are whole, through a second binding of the buffer.
#if TILE_RUN == 4
#define BY_QUADS
#endif

const uint ROWS = uint(TILE_ROWS); // the engine defines these two
const uint RUN = uint(TILE_RUN);
const uint ROW_SIZE = GROUP_SIZE * RUN;
const uint TILE_SIZE = ROWS * ROW_SIZE;

layout(std430, binding = 0) readonly buffer source_block {
    uint source[];
};
layout(std430, binding = 1) writeonly buffer result_block {
    uint result[];
};
#ifdef BY_QUADS
layout(std430, binding = 3) readonly buffer source_quad_block {
    uvec4 source_quads[];
};
#endif
uniform uint count;

VALUE items[ROWS * RUN];

uint group_count() {
    return gso_size.x / GROUP_SIZE;
}

bool is_whole(uint tile) {
    return tile < count / TILE_SIZE;
}

// Where the lane's first item is.
uint first_index(uint tile) {
    return tile * TILE_SIZE + group_lane() * RUN;
}

// The loads are not under a branch, so an invocation can have them all in flight at once.
void load_words(uint first) {
    for (uint row = 0u; row < ROWS; row++) {
        for (uint item = 0u; item < RUN; item++) {
            uint index = first + row * ROW_SIZE + item;
            VALUE value = to_value(source[min(index, count - 1u)]);
            items[row * RUN + item] = index < count ? value : IDENTITY;
        }
    }
}

#ifdef BY_QUADS
void load_quads(uint first) {
    for (uint row = 0u; row < ROWS; row++) {
        uvec4 words = source_quads[first / 4u + row * GROUP_SIZE];
        for (uint item = 0u; item < 4u; item++) {
            items[row * 4u + item] = to_value(words[item]);
        }
    }
}
#endif

void load_tile(uint tile) {
#ifdef BY_QUADS
    if (is_whole(tile)) {
        load_quads(first_index(tile));
    } else
#endif
    {
        load_words(first_index(tile));
    }
}

VALUE run_total(uint row) {
    VALUE total = items[row * RUN];
    for (uint item = 1u; item < RUN; item++) {
        total = combine(total, items[row * RUN + item]);
    }
    return total;
}
