// What the kernels of a radix sort share. One counts the keys' digits for all passes, and then each
// pass scatters the keys by one digit, a tile to a work group.

#include <gesso/compute/order.glsl>

const uint DIGIT_BITS = 8u;
const uint DIGITS = 1u << DIGIT_BITS;
const uint PASSES = 4u;

layout(std430, binding = 0) readonly buffer key_block {
    uint keys[];
};
layout(std430, binding = 1) coherent volatile buffer table_block { // all zeroes at first
    uint digit_starts[PASSES * DIGITS]; // counts, until they are scanned as one sequence
    uint next_tiles[PASSES];
    uint tile_states[]; // see radix_chain.glsl
};
uniform uint count;

uint digit_in_pass(uint ordered_key, uint number) {
    return (ordered_key >> (number * DIGIT_BITS)) & (DIGITS - 1u);
}
