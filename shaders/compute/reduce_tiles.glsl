// Reduces each tile to one element. The last tiles go first: they are the likeliest to be in the
// cache already, and a scan that follows finds the first ones there.

#include <gesso/compute/tile.glsl>

void gso_main(uvec3 id) {
    uint tile_number = gso_size.x / GROUP_SIZE - 1u - gso_group.x;
    VALUE total = IDENTITY;
    for (uint item = 0u; item < ITEMS; item++) {
        total = combine(total, load_item(tile_number, item));
    }
    VALUE before = group_scan(total);
    if (group_lane() == GROUP_SIZE - 1u) {
        result[tile_number] = to_word(combine(before, total));
    }
}
