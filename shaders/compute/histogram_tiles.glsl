// Adds a tile of the source to a histogram. Counting in shared memory first spares the slow global
// atomics, where there are few enough bins.

#include <gesso/compute/bin.glsl>

const uint GROUP_SIZE = gl_WorkGroupSize.x;
const uint ITEMS = 64u;
const uint SHARED_BINS = 2048u;

layout(std430, binding = 0) readonly buffer source_block {
    uint source[];
};
layout(std430, binding = 1) buffer result_block {
    uint result[];
};
uniform uint count;

shared uint bins[SHARED_BINS];

void gso_main(uvec3 id) {
    uint lane = gl_LocalInvocationIndex;
    uint shared_count = min(bin_count, SHARED_BINS);
    for (uint bin = lane; bin < shared_count; bin += GROUP_SIZE) {
        bins[bin] = 0u;
    }
    barrier();

    uint begin = gso_group.x * GROUP_SIZE * ITEMS;
    uint end = min(begin + GROUP_SIZE * ITEMS, count);
    for (uint index = begin + lane; index < end; index += GROUP_SIZE) {
        uint bin = find_bin(source[index]);
        if (bin < SHARED_BINS) {
            atomicAdd(bins[bin], 1u);
        } else if (bin != NO_BIN) {
            atomicAdd(result[bin], 1u);
        }
    }
    barrier();

    for (uint bin = lane; bin < shared_count; bin += GROUP_SIZE) {
        if (bins[bin] != 0u) {
            atomicAdd(result[bin], bins[bin]);
        }
    }
}
