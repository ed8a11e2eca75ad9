// How the groups of a pass learn where their keys go: a chained scan for each digit, with decoupled
// fallback. A tile publishes its count, adds up those of the tiles before it as far as one that has
// a prefix, and publishes its own. No wait is without end: the group counts a stalled tile itself.

// The top two bits of a tile's state. They count on from pass to pass, so that what one pass leaves
// as a prefix is nothing to the next.
const uint HAS_COUNT = 1u << 30;
const uint HAS_PREFIX = 2u << 30;

const uint WINDOW = 4u; // states that a lane asks for at once

// From a place in the sorted tile to one in the output. It also holds a stalled tile's counts.
shared uint displacements[DIGITS];
shared uint stalled_end; // one past the latest tile that a lane gave up on

// What a lane knows of one of its digits.
struct digit_link {
    uint digit;
    uint in_tile;
    uint shift; // from where the digit starts in the sorted tile to where it does in the output
    uint before;
    uint tiles_left; // those whose keys are not yet in `before`
};

digit_link links[LANE_DIGITS];
uint polls_left = 64u;

void publish(uint tile, uint digit, uint state) {
    tile_states[tile * DIGITS + digit] = state + pass_number * HAS_PREFIX;
}

uint state_of(uint tile, uint digit) {
    return tile_states[tile * DIGITS + digit] - pass_number * HAS_PREFIX;
}

// Returns whether it got any further.
bool look_back(inout digit_link link) {
    uint states[WINDOW];
    for (uint back = 0u; back < WINDOW; back++) {
        states[back] = state_of(max(link.tiles_left, back + 1u) - back - 1u, link.digit);
    }
    bool goes_on = true;
    for (uint back = 0u; back < WINDOW; back++) {
        goes_on = goes_on && link.tiles_left > 0u && states[back] >= HAS_COUNT;
        if (goes_on) {
            link.before += states[back] % HAS_COUNT;
            link.tiles_left = states[back] >= HAS_PREFIX ? 0u : link.tiles_left - 1u;
        }
    }
    return states[0] >= HAS_COUNT;
}

void follow_chain(uint tile, inout digit_link link) {
    while (link.tiles_left > 0u) {
        if (!look_back(link)) {
            if (polls_left == 0u) {
                break;
            }
            polls_left--;
        }
    }
    if (link.tiles_left > 0u) {
        atomicMax(stalled_end, link.tiles_left);
    } else {
        publish(tile, link.digit, HAS_PREFIX + link.before + link.in_tile);
        displacements[link.digit] = link.shift + link.before;
    }
}

// A tile that has another after it is whole, and a pass does not write what it reads.
void count_stalled_tile(uint tile) {
    for (uint own = 0u; own < LANE_DIGITS; own++) {
        displacements[links[own].digit] = 0u;
    }
    barrier();
    stalled_end = 0u;
    for (uint place = lane; place < TILE_SIZE; place += GROUP_SIZE) {
        atomicAdd(displacements[digit_of(to_ordered(keys[tile * TILE_SIZE + place]))], 1u);
    }
    barrier();
    for (uint own = 0u; own < LANE_DIGITS; own++) {
        if (links[own].tiles_left == tile + 1u) {
            links[own].before += displacements[links[own].digit];
            links[own].tiles_left = tile;
        }
    }
}

// Ends with a barrier.
void find_displacements(uint tile) {
    for (;;) {
        for (uint own = 0u; own < LANE_DIGITS; own++) {
            follow_chain(tile, links[own]);
        }
        barrier();
        uint end = stalled_end;
        if (end == 0u) {
            break;
        }
        count_stalled_tile(end - 1u);
    }
}
