// Scans each tile, starting from the combined tiles before it. No group waits for another, since
// GL does not promise that the other is running.

#include <gesso/compute/tile.glsl>

layout(std430, binding = 2) readonly buffer prefix_block {
    uint prefixes[]; // the exclusive scan of the tiles' totals; unused if there is one tile
};
uniform bool inclusive;

shared VALUE tile[TILE_SIZE + TILE_SIZE / 32u];

// A gap after every 32 elements keeps the lanes' runs in different memory banks.
uint slot(uint position) {
    return position + position / 32u;
}

void gso_main(uvec3 id) {
    VALUE values[ITEMS];
    for (uint item = 0u; item < ITEMS; item++) {
        values[item] = load_item(gso_group.x, item);
    }
    VALUE earlier_tiles = gso_group.x == 0u ? IDENTITY : from_partial(prefixes[gso_group.x]);
    for (uint item = 0u; item < ITEMS; item++) {
        tile[slot(striped(item))] = values[item];
    }
    barrier();

    uint run = slot(group_lane() * ITEMS);
    VALUE total = IDENTITY;
    for (uint item = 0u; item < ITEMS; item++) {
        values[item] = tile[run + item];
        total = combine(total, values[item]);
    }
    VALUE running = group_scan(total);
    for (uint item = 0u; item < ITEMS; item++) {
        VALUE next = combine(running, values[item]);
        tile[run + item] = combine(earlier_tiles, inclusive ? next : running);
        running = next;
    }
    barrier();

    for (uint item = 0u; item < ITEMS; item++) {
        uint index = gso_group.x * TILE_SIZE + striped(item);
        if (index < count) {
            result[index] = to_word(tile[slot(striped(item))]);
        }
    }
}
