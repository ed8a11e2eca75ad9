// Reduces each run of 16 elements to one: a level of a pyramid.

#include <gesso/compute/operator.glsl>

const uint FAN = 16u;

uint gso_element(uint index) {
    uint end = min((index + 1u) * FAN, source_count);
    VALUE total = IDENTITY;
    for (uint position = index * FAN; position < end; position++) {
        total = combine(total, to_value(source(position)));
    }
    return to_word(total);
}
