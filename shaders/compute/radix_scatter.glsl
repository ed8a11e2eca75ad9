// Moves the keys of each tile to their places for one digit. A tile is first sorted in shared
// memory, so that keys with the same digit are written side by side.

#define SUM_INTEGERS
#include <gesso/compute/operator.glsl>
#include <gesso/compute/group_scan.glsl>
#include <gesso/compute/radix.glsl>

const uint ITEMS = uint(TILE_ROWS);
const uint TILE_SIZE = GROUP_SIZE * ITEMS;
const uint LANE_DIGITS = DIGITS / GROUP_SIZE;

// A team of lanes ranks its own part of the tile, TEAM_SIZE keys at a time.
const uint TEAM_SIZE = 32u;
const uint TEAMS = GROUP_SIZE / TEAM_SIZE;

layout(std430, binding = 2) writeonly buffer sorted_key_block {
    uint sorted_keys[];
};
#ifdef WITH_VALUES
layout(std430, binding = 3) readonly buffer value_block {
    uint values[];
};
layout(std430, binding = 4) writeonly buffer sorted_value_block {
    uint sorted_values[];
};
#endif
uniform uint pass_number;

uint lane;

uint digit_of(uint ordered_key) {
    return digit_in_pass(ordered_key, pass_number);
}

#include <gesso/compute/radix_chain.glsl>

// Shared memory limits how many groups run at once, so `staging` has two uses. It ends as the
// sorted tile. Before that it has a counter for each team and digit, then as many words of lanes.
const uint COUNTERS = TEAMS * DIGITS;
shared uint staging[max(TILE_SIZE, 2u * COUNTERS)];
shared uint own_tile;

uint counter_of(uint key) {
    return lane / TEAM_SIZE * DIGITS + digit_of(key);
}

// Returns the key's place in the sorted tile. Lanes with the same digit meet by setting their bits
// in one word, and the last of them moves the counter on.
uint place_key(uint key) {
    uint counter = counter_of(key);
    uint own_bit = 1u << (lane % TEAM_SIZE);
    atomicOr(staging[COUNTERS + counter], own_bit);
    barrier();
    uint peers = staging[COUNTERS + counter];
    uint place = staging[counter] + uint(bitCount(peers & (own_bit - 1u)));
    barrier();
    if ((peers ^ own_bit) < own_bit) {
        staging[counter] = place + 1u;
        staging[COUNTERS + counter] = 0u;
    }
    barrier();
    return place;
}

// Where a lane's item is in the tile: teams take consecutive parts, so ranking keeps the order.
uint item_position(uint item) {
    return lane / TEAM_SIZE * TEAM_SIZE * ITEMS + item * TEAM_SIZE + lane % TEAM_SIZE;
}

// Publishes the tile's counts, and turns those of the teams into starts.
void place_digits(uint tile) {
    uint total = 0u;
    for (uint own = 0u; own < LANE_DIGITS; own++) {
        links[own] = digit_link(lane * LANE_DIGITS + own, 0u, 0u, 0u, tile);
        for (uint team = 0u; team < TEAMS; team++) {
            links[own].in_tile += staging[team * DIGITS + links[own].digit];
        }
        publish(tile, links[own].digit, HAS_COUNT + links[own].in_tile);
        total += links[own].in_tile;
    }
    uint start = group_scan(total);
    for (uint own = 0u; own < LANE_DIGITS; own++) {
        uint first = digit_starts[pass_number * DIGITS + links[own].digit] - pass_number * count;
        links[own].shift = first - start;
        for (uint team = 0u; team < TEAMS; team++) {
            uint counter = team * DIGITS + links[own].digit;
            uint team_count = staging[counter];
            staging[counter] = start;
            start += team_count;
        }
    }
}

// Tiles are handed out as groups start, so only those of running groups can be stalled.
uint take_tile() {
    if (lane == 0u) {
        own_tile = atomicAdd(next_tiles[pass_number], 1u);
        stalled_end = 0u;
    }
    for (uint row = 0u; row < 2u * COUNTERS / GROUP_SIZE; row++) {
        staging[row * GROUP_SIZE + lane] = 0u;
    }
    barrier();
    return own_tile;
}

void gso_main(uvec3 id) {
    lane = group_lane();
    uint tile = take_tile();
    uint first = tile * TILE_SIZE;
    uint tile_count = count - first;
    uint items[ITEMS];
    for (uint item = 0u; item < ITEMS; item++) {
        // What fills up the last tile has the last digit, and so stays at its end.
        uint key = to_ordered(keys[min(first + item_position(item), count - 1u)]);
        items[item] = item_position(item) < tile_count ? key : 0xffffffffu;
    }

    // Counting comes before ranking, so that later tiles have the counts when they look back.
    for (uint item = 0u; item < ITEMS; item++) {
        atomicAdd(staging[counter_of(items[item])], 1u);
    }
    barrier();
    place_digits(tile);
    uint places[ITEMS];
    for (uint item = 0u; item < ITEMS; item++) {
        places[item] = place_key(items[item]);
    }
    for (uint item = 0u; item < ITEMS; item++) {
        staging[places[item]] = items[item];
    }
    find_displacements(tile);

    uint outputs[ITEMS];
    for (uint item = 0u; item < ITEMS; item++) {
        uint place = item * GROUP_SIZE + lane;
        uint key = staging[place];
        outputs[item] = displacements[digit_of(key)] + place;
        if (place < tile_count) {
            sorted_keys[outputs[item]] = from_ordered(key);
        }
    }

#ifdef WITH_VALUES
    barrier();
    for (uint item = 0u; item < ITEMS; item++) {
        staging[places[item]] = values[min(first + item_position(item), count - 1u)];
    }
    barrier();
    for (uint item = 0u; item < ITEMS; item++) {
        uint place = item * GROUP_SIZE + lane;
        if (place < tile_count) {
            sorted_values[outputs[item]] = staging[place];
        }
    }
#endif
}
