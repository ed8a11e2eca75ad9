// Reduces each tile to one element.

#include <gesso/compute/tile.glsl>

void gso_main(uvec3 id) {
    VALUE total = IDENTITY;
    for (uint item = 0u; item < ITEMS; item++) {
        total = combine(total, load_item(item));
    }
    VALUE before = group_scan(total);
    if (group_lane() == GROUP_SIZE - 1u) {
        result[gso_group.x] = to_word(combine(before, total));
    }
}
