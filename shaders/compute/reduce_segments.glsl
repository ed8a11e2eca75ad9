// Adds one level of a pyramid to each segment's total: the elements at the segment's two ends that
// do not fill a run. Whole runs are left to the level above, so no segment takes long.

#include <gesso/compute/operator.glsl>

const uint FAN = 16u;

uniform uint count; // at level 0
uniform uint level;

VALUE combine_range(VALUE total, uint begin, uint end) {
    for (uint position = begin; position < end; position++) {
        total = combine(total, to_value(source(position)));
    }
    return total;
}

// The whole runs within a range, as a range of the level above.
uvec2 runs_within(uvec2 range) {
    return uvec2(range.x + FAN - 1u, range.y) / FAN;
}

uint gso_element(uint segment) {
    uvec2 range = min(uvec2(offsets(segment), offsets(segment + 1u)), count);
    for (uint below = 0u; below < level; below++) {
        range = runs_within(range);
    }
    VALUE total = level == 0u ? IDENTITY : from_partial(totals(segment));
    uvec2 middle = runs_within(range) * FAN;
    if (middle.x >= middle.y) {
        middle = range.yy;
    }
    return to_word(combine_range(combine_range(total, range.x, middle.x), middle.y, range.y));
}
