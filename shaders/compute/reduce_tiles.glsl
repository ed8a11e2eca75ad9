// A reduction in one pass. Each group reduces its share of the tiles, and whichever finishes last
// reduces the groups' totals, in an order that timing does not change.

#include <gesso/compute/tile.glsl>

layout(std430, binding = 2) coherent buffer tally_block {
    uint finished_groups; // 0 between reductions
    uint totals[];
};

shared bool is_last_group;

// The last lane returns the total.
VALUE group_total(VALUE value) {
    VALUE before = group_scan(value);
    return combine(before, value);
}

VALUE reduce_own_tiles() {
    VALUE total = IDENTITY;
    uint tile = gso_group.x;
    do {
        load_tile(tile);
        VALUE in_tile = IDENTITY;
        for (uint row = 0u; row < ROWS; row++) {
            in_tile = combine(in_tile, run_total(row));
        }
        total = combine(total, in_tile);
        tile += group_count();
    } while (tile * TILE_SIZE < count);
    return group_total(total);
}

VALUE reduce_totals() {
    VALUE total = IDENTITY;
    for (uint group = group_lane(); group < group_count(); group += GROUP_SIZE) {
        total = combine(total, from_partial(totals[group]));
    }
    return group_total(total);
}

void gso_main(uvec3 id) {
    bool has_total = group_lane() == GROUP_SIZE - 1u;
    VALUE total = reduce_own_tiles();
    if (has_total) {
        totals[gso_group.x] = to_word(total);
        memoryBarrierBuffer();
        is_last_group = atomicAdd(finished_groups, 1u) == group_count() - 1u;
    }
    barrier();
    if (is_last_group) {
        memoryBarrierBuffer();
        total = reduce_totals();
        if (has_total) {
            result[0] = to_word(total);
            finished_groups = 0u;
        }
    }
}
