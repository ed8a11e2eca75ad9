// Counts the digits of every pass. A lane takes TILE_RUN keys at a time, TILE_ROWS times.

#include <gesso/compute/radix.glsl>

const uint GROUP_SIZE = gl_WorkGroupSize.x;
const uint ITEMS = uint(TILE_RUN);
const uint SPAN_SIZE = GROUP_SIZE * ITEMS * uint(TILE_ROWS);

shared uint counts[PASSES * DIGITS];

void count_keys(uint first) {
    uint loaded[ITEMS];
    for (uint item = 0u; item < ITEMS; item++) {
        loaded[item] = keys[min(first + item * GROUP_SIZE, count - 1u)];
    }
    for (uint item = 0u; item < ITEMS; item++) {
        uint key = to_ordered(loaded[item]);
        if (first + item * GROUP_SIZE < count) {
            for (uint number = 0u; number < PASSES; number++) {
                atomicAdd(counts[number * DIGITS + digit_in_pass(key, number)], 1u);
            }
        }
    }
}

void gso_main(uvec3 id) {
    uint lane = gl_LocalInvocationIndex;
    for (uint counter = lane; counter < PASSES * DIGITS; counter += GROUP_SIZE) {
        counts[counter] = 0u;
    }
    barrier();

    uint end = min((gso_group.x + 1u) * SPAN_SIZE, count);
    for (uint first = gso_group.x * SPAN_SIZE; first < end; first += GROUP_SIZE * ITEMS) {
        count_keys(first + lane);
    }
    barrier();

    for (uint counter = lane; counter < PASSES * DIGITS; counter += GROUP_SIZE) {
        atomicAdd(digit_starts[counter], counts[counter]);
    }
}
