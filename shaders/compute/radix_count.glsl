// Counts the digits in each span.

#include <gesso/compute/radix.glsl>

layout(std430, binding = 1) writeonly buffer table_block {
    uint table[];
};

shared uint counts[DIGITS];

void gso_main(uvec3 id) {
    uint lane = gl_LocalInvocationIndex;
    for (uint digit = lane; digit < DIGITS; digit += gl_WorkGroupSize.x) {
        counts[digit] = 0u;
    }
    barrier();

    for (uint tile = span_begin(); tile < span_end(); tile += TILE_SIZE) {
        uint loaded[ITEMS];
        for (uint item = 0u; item < ITEMS; item++) {
            loaded[item] = keys[min(tile + item * gl_WorkGroupSize.x + lane, count - 1u)];
        }
        for (uint item = 0u; item < ITEMS; item++) {
            if (tile + item * gl_WorkGroupSize.x + lane < count) {
                atomicAdd(counts[digit_of(to_ordered(loaded[item]))], 1u);
            }
        }
    }
    barrier();

    for (uint digit = lane; digit < DIGITS; digit += gl_WorkGroupSize.x) {
        table[table_index(digit)] = counts[digit];
    }
}
