// A scan in one pass, with decoupled fallback: a group waits a while for the totals of earlier
// tiles, and then works out those that are missing itself. So it needs no other group to run.

#include <gesso/compute/tile.glsl>
#include <gesso/compute/tile_tree.glsl>

#ifdef BY_QUADS
layout(std430, binding = 4) writeonly buffer result_quad_block {
    uvec4 result_quads[];
};
#endif
uniform bool inclusive;

shared uint own_tile;
shared VALUE runs[ROWS * GROUP_SIZE + ROWS * GROUP_SIZE / 32u];

// A gap after every 32 runs keeps the lanes in different memory banks.
uint slot(uint run) {
    return run + run / 32u;
}

// Leaves in `runs` what comes before each in the tile. The last lane returns the tile's total.
VALUE scan_runs() {
    uint lane = group_lane();
    for (uint row = 0u; row < ROWS; row++) {
        runs[slot(row * GROUP_SIZE + lane)] = run_total(row);
    }
    barrier();
    VALUE total = IDENTITY;
    for (uint run = 0u; run < ROWS; run++) {
        total = combine(total, runs[slot(lane * ROWS + run)]);
    }
    VALUE running = group_scan(total);
    for (uint run = 0u; run < ROWS; run++) {
        VALUE value = runs[slot(lane * ROWS + run)];
        runs[slot(lane * ROWS + run)] = running;
        running = combine(running, value);
    }
    barrier();
    return running;
}

// Tiles are handed out as groups start, so only those of running groups can be missing. A lone tile
// never touches the tree.
uint take_tile() {
    if (group_lane() == 0u) {
        own_tile = 0u;
        stalled_tile = NO_TILE;
        if (group_count() > 1u) {
            own_tile = atomicAdd(next_tile, 1u);
        }
    }
    barrier();
    return own_tile;
}

// Ends with the group's own tile loaded and its prefix known. A stalled tile goes through the very
// code that its owner runs, so a float total has the same bits whoever publishes it.
void reach_tile(uint own) {
    for (uint tile = own;;) {
        load_tile(tile);
        VALUE total = scan_runs();
        if (tile + 1u < group_count()) {
            publish_tile(tile, total);
        }
        if (tile == own) {
            find_tile_prefix(tile);
        }
        uint stalled = stalled_tile;
        if (tile == own && stalled == NO_TILE) {
            break;
        }
        tile = stalled == NO_TILE ? own : stalled;
        barrier();
        if (group_lane() == 0u) {
            stalled_tile = NO_TILE;
        }
    }
}

void scan_items() {
    uint lane = group_lane();
    VALUE earlier_tiles = tile_prefix;
    for (uint row = 0u; row < ROWS; row++) {
        VALUE running = runs[slot(row * GROUP_SIZE + lane)];
        for (uint item = 0u; item < RUN; item++) {
            VALUE next = combine(running, items[row * RUN + item]);
            items[row * RUN + item] = combine(earlier_tiles, inclusive ? next : running);
            running = next;
        }
    }
}

void store_words(uint first) {
    for (uint row = 0u; row < ROWS; row++) {
        for (uint item = 0u; item < RUN; item++) {
            uint index = first + row * ROW_SIZE + item;
            if (index < count) {
                result[index] = to_word(items[row * RUN + item]);
            }
        }
    }
}

#ifdef BY_QUADS
void store_quads(uint first) {
    for (uint row = 0u; row < ROWS; row++) {
        uvec4 words;
        for (uint item = 0u; item < 4u; item++) {
            words[item] = to_word(items[row * 4u + item]);
        }
        result_quads[first / 4u + row * GROUP_SIZE] = words;
    }
}
#endif

void gso_main(uvec3 id) {
    uint tile = take_tile();
    reach_tile(tile);
    scan_items();
#ifdef BY_QUADS
    if (is_whole(tile)) {
        store_quads(first_index(tile));
    } else
#endif
    {
        store_words(first_index(tile));
    }
}
