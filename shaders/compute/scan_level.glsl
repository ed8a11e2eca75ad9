// Scans a level of a pyramid, four elements at a time, given the exclusive scan of the level above.

#include <gesso/compute/operator.glsl>

const uint QUADS_IN_RUN = 4u;

uniform bool inclusive;

uvec4 gso_element(uint index) {
    uint run = index / QUADS_IN_RUN;
    VALUE earlier_runs = run == 0u ? IDENTITY : from_partial(prefixes(run));
    VALUE before = IDENTITY;
    VALUE after = IDENTITY;
    uvec4 sums = uvec4(0u);
    for (uint quad = run * QUADS_IN_RUN; quad <= index; quad++) {
        uvec4 words = source(quad);
        for (int part = 0; part < 4; part++) {
            before = after;
            after = combine(before, to_value(words[part]));
            sums[part] = to_word(combine(earlier_runs, inclusive ? after : before));
        }
    }
    return sums;
}
