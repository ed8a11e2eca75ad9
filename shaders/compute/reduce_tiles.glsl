// Reduces each tile to one element. The last tiles go first: they are the likeliest to be in the
// cache already.

#include <gesso/compute/tile.glsl>

void gso_main(uvec3 id) {
    uint tile = tile_count() - 1u - gso_group.x;
    load_tile(tile);
    VALUE total = IDENTITY;
    for (uint row = 0u; row < ROWS; row++) {
        total = combine(total, run_total(row));
    }
    VALUE before = group_scan(total);
    if (group_lane() == GROUP_SIZE - 1u) {
        result[tile] = to_word(combine(before, total));
    }
}
