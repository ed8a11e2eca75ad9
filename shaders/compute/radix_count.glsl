// Counts the digits of every pass. A lane takes TILE_RUN keys at a time, TILE_ROWS times.

#include <gesso/compute/radix.glsl>

const uint GROUP_SIZE = gl_WorkGroupSize.x;
const uint ITEMS = uint(TILE_RUN);
const uint SPAN_SIZE = GROUP_SIZE * ITEMS * uint(TILE_ROWS);

// A digit has a row of counters, with COPIES columns for each pass. Neighbouring lanes take the
// passes in different orders, so with 32 columns no two of them meet in a memory bank.
const uint COPIES = GROUP_SIZE / 128u;
const uint COLUMNS = PASSES * COPIES;
shared uint counts[DIGITS * COLUMNS];

void count_keys(uint first) {
    uint lane = gl_LocalInvocationIndex;
    uint loaded[ITEMS];
    for (uint item = 0u; item < ITEMS; item++) {
        loaded[item] = keys[min(first + item * GROUP_SIZE + lane, count - 1u)];
    }
    for (uint item = 0u; item < ITEMS; item++) {
        uint key = to_ordered(loaded[item]);
        uint weight = uint(first + item * GROUP_SIZE + lane < count);
        for (uint turn = 0u; turn < PASSES; turn++) {
            uint number = (lane + turn) % PASSES;
            uint column = lane / PASSES % COPIES * PASSES + number;
            atomicAdd(counts[digit_in_pass(key, number) * COLUMNS + column], weight);
        }
    }
}

void gso_main(uvec3 id) {
    uint lane = gl_LocalInvocationIndex;
    for (uint counter = lane; counter < DIGITS * COLUMNS; counter += GROUP_SIZE) {
        counts[counter] = 0u;
    }
    barrier();

    uint end = min((gso_group.x + 1u) * SPAN_SIZE, count);
    for (uint first = gso_group.x * SPAN_SIZE; first < end; first += GROUP_SIZE * ITEMS) {
        count_keys(first);
    }
    barrier();

    for (uint entry = lane; entry < PASSES * DIGITS; entry += GROUP_SIZE) {
        uint total = 0u;
        for (uint copy = 0u; copy < COPIES; copy++) {
            total += counts[entry % DIGITS * COLUMNS + (copy + lane) % COPIES * PASSES + entry / DIGITS];
        }
        atomicAdd(digit_starts[entry], total);
    }
}
