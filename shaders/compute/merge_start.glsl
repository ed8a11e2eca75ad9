// Lays out the items of a merge sort, with each half of a uvec4 a sorted run: two keys, or one key
// and its value. The last is filled up with keys that sort to the end.

#include <gesso/compute/order.glsl>

uint ordered_key(uint index) {
    return index < keys_count ? to_ordered(keys(index)) : 0xffffffffu;
}

uvec2 run(uint index) {
#ifdef WITH_VALUES
    return uvec2(from_ordered(ordered_key(index)), values(index));
#else
    uint first = ordered_key(index * 2u);
    uint second = ordered_key(index * 2u + 1u);
    return uvec2(from_ordered(min(first, second)), from_ordered(max(first, second)));
#endif
}

uvec4 gso_element(uint index) {
    return uvec4(run(index * 2u), run(index * 2u + 1u));
}
