// Merges neighbouring sorted runs. An invocation cannot scatter, so it searches for where the merge
// stands when it reaches this output ("merge path"), and carries on from there.

#include <gesso/compute/order.glsl>

#ifdef WITH_VALUES
#define ITEM uvec2
const uint ITEMS = 2u; // in an output
#else
#define ITEM uint
const uint ITEMS = 4u;
#endif

uniform uint run_length; // a power of two

// Ties go to the left run, which makes the sort stable.
bool goes_first(ITEM left, ITEM right) {
    return to_ordered(uvec2(left).x) <= to_ordered(uvec2(right).x);
}

uvec4 gso_element(uint index) {
    uint position = index * ITEMS;
    uint begin = position & ~(2u * run_length - 1u);
    uint middle = min(begin + run_length, items_count);
    uint end = min(middle + run_length, items_count);

    // The next items of the two runs are at `left` and `sum - left`.
    uint sum = position + middle;
    uint left = max(sum, begin + end) - end;
    uint limit = min(position, middle);
    while (left < limit) {
        uint probe = (left + limit) / 2u;
        bool is_taken = goes_first(items(probe), items(sum - probe - 1u));
        left = is_taken ? probe + 1u : left;
        limit = is_taken ? limit : probe;
    }
    uint right = sum - left;

    ITEM left_item = items(left);
    ITEM right_item = items(right);
    ITEM merged[ITEMS];
    for (uint item = 0u; item < ITEMS; item++) {
        bool takes_left = right >= end || (left < middle && goes_first(left_item, right_item));
        merged[item] = takes_left ? left_item : right_item;
        left += uint(takes_left);
        right += uint(!takes_left);
        ITEM next = items(takes_left ? left : right);
        left_item = takes_left ? next : left_item;
        right_item = takes_left ? right_item : next;
    }
#ifdef WITH_VALUES
    return uvec4(merged[0], merged[1]);
#else
    return uvec4(merged[0], merged[1], merged[2], merged[3]);
#endif
}
