// Counts a bin, in bin numbers that are sorted within each run.

#include <gesso/compute/search.glsl>

uniform uint run_length;

uint gso_element(uint bin) {
    uint total = 0u;
    for (uint begin = 0u; begin < sorted_count; begin += run_length) {
        uint end = min(begin + run_length, sorted_count);
        uint first = lower_bound(begin, end, bin);
        total += lower_bound(first, end, bin + 1u) - first;
    }
    return total;
}
