// Moves the keys of each span to their places for one digit. A tile is first sorted in shared
// memory, so that keys with the same digit are written side by side.

#define SUM_INTEGERS
#include <gesso/compute/operator.glsl>
#include <gesso/compute/group_scan.glsl>
#include <gesso/compute/radix.glsl>

// A team of lanes ranks its own part of the tile, TEAM_SIZE keys at a time.
const uint TEAM_SIZE = 32u;
const uint TEAMS = GROUP_SIZE / TEAM_SIZE;
const uint LANE_DIGITS = DIGITS / GROUP_SIZE;

layout(std430, binding = 1) readonly buffer table_block {
    uint table[]; // scanned: where each span's first key with each digit goes
};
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

// Shared memory limits how many groups run at once, so `staging` has two uses. It ends as the
// sorted tile. Before that it has a counter for each team and digit, then as many words of lanes.
const uint COUNTERS = TEAMS * DIGITS;
shared uint staging[max(TILE_SIZE, 2u * COUNTERS)];
shared uint displacements[DIGITS]; // from a place in the sorted tile to one in the output

uint next_outputs[LANE_DIGITS];

uint counter_of(uint key) {
    return group_lane() / TEAM_SIZE * DIGITS + digit_of(key);
}

// Counts the key, and returns how many with its digit the team had before it. Lanes with the same
// digit meet by flipping their bits in one word, and the last of them flips those back.
uint rank_in_team(uint key) {
    uint counter = counter_of(key);
    uint own_bit = 1u << (group_lane() % TEAM_SIZE);
    atomicXor(staging[COUNTERS + counter], own_bit);
    barrier();
    uint peers = staging[COUNTERS + counter];
    uint rank = staging[counter] + uint(bitCount(peers & (own_bit - 1u)));
    barrier();
    if ((peers ^ own_bit) < own_bit) {
        staging[counter] = rank + 1u;
        atomicXor(staging[COUNTERS + counter], peers);
    }
    return rank;
}

// Where a lane's item is in the tile: teams take consecutive parts, so ranking keeps the order.
uint item_position(uint item) {
    uint lane = group_lane();
    return lane / TEAM_SIZE * TEAM_SIZE * ITEMS + item * TEAM_SIZE + lane % TEAM_SIZE;
}

// Turns the teams' counts into starts, and works out the displacements.
void place_digits() {
    uint first_digit = group_lane() * LANE_DIGITS;
    uint total = 0u;
    for (uint own = 0u; own < LANE_DIGITS; own++) {
        for (uint team = 0u; team < TEAMS; team++) {
            total += staging[team * DIGITS + first_digit + own];
        }
    }
    uint start = group_scan(total);
    for (uint own = 0u; own < LANE_DIGITS; own++) {
        uint displacement = next_outputs[own] - start;
        for (uint team = 0u; team < TEAMS; team++) {
            uint counter = team * DIGITS + first_digit + own;
            uint team_count = staging[counter];
            staging[counter] = start;
            start += team_count;
        }
        displacements[first_digit + own] = displacement;
        next_outputs[own] = displacement + start;
    }
}

void sort_tile(uint tile) {
    uint lane = group_lane();
    uint tile_count = count - tile;
    uint items[ITEMS];
    for (uint item = 0u; item < ITEMS; item++) {
        // What fills up the last tile has the last digit, and so stays at its end.
        uint key = keys[min(tile + item_position(item), count - 1u)];
        items[item] = item_position(item) < tile_count ? to_ordered(key) : 0xffffffffu;
    }
    for (uint row = 0u; row < 2u * COUNTERS / GROUP_SIZE; row++) {
        staging[row * GROUP_SIZE + lane] = 0u;
    }
    barrier();

    uint places[ITEMS];
    for (uint item = 0u; item < ITEMS; item++) {
        places[item] = rank_in_team(items[item]);
    }
    barrier();
    place_digits();
    barrier();
    for (uint item = 0u; item < ITEMS; item++) {
        places[item] += staging[counter_of(items[item])];
    }
    barrier();
    for (uint item = 0u; item < ITEMS; item++) {
        staging[places[item]] = items[item];
    }
    barrier();

    uint outputs[ITEMS];
    for (uint item = 0u; item < ITEMS; item++) {
        uint place = item * GROUP_SIZE + lane;
        uint key = staging[place];
        outputs[item] = displacements[digit_of(key)] + place;
        if (place < tile_count) {
            sorted_keys[outputs[item]] = from_ordered(key);
        }
    }
    barrier();

#ifdef WITH_VALUES
    for (uint item = 0u; item < ITEMS; item++) {
        staging[places[item]] = values[min(tile + item_position(item), count - 1u)];
    }
    barrier();
    for (uint item = 0u; item < ITEMS; item++) {
        uint place = item * GROUP_SIZE + lane;
        if (place < tile_count) {
            sorted_values[outputs[item]] = staging[place];
        }
    }
    barrier();
#endif
}

void gso_main(uvec3 id) {
    for (uint own = 0u; own < LANE_DIGITS; own++) {
        next_outputs[own] = table[table_index(group_lane() * LANE_DIGITS + own)];
    }
    for (uint tile = span_begin(); tile < span_end(); tile += TILE_SIZE) {
        sort_tile(tile);
    }
}
