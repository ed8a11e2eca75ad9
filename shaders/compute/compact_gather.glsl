// Finds the element for each place. `sorted` counts those kept, up to and including each.

#include <gesso/compute/search.glsl>

uint gso_element(uint place) {
    bool is_filled = place < sorted(sorted_count - 1u);
    return is_filled ? source(lower_bound(place, sorted_count, place + 1u)) : 0u;
}
