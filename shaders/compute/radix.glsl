// What the two kernels of a radix sort's pass share. A work group takes a span of whole tiles, and
// the table has an entry for each digit in each span, in the order that they are written out.

#include <gesso/compute/order.glsl>

const uint DIGIT_BITS = 8u;
const uint DIGITS = 1u << DIGIT_BITS;
const uint TILE_SIZE = gl_WorkGroupSize.x * ITEMS; // the engine defines ITEMS

layout(std430, binding = 0) readonly buffer key_block {
    uint keys[];
};
uniform uint count;
uniform uint span_size;
uniform uint digit_shift;

uint digit_of(uint ordered_key) {
    return (ordered_key >> digit_shift) & (DIGITS - 1u);
}

uint table_index(uint digit) {
    return digit * (gso_size.x / gl_WorkGroupSize.x) + gso_group.x;
}

uint span_begin() {
    return gso_group.x * span_size;
}

uint span_end() {
    return min(span_begin() + span_size, count);
}
