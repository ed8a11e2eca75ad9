// How the groups of a scan learn what comes before their tiles. Their totals are the leaves of a
// tree, and a tile that ends a node's FAN children publishes that node too. A prefix is then at
// most FAN - 1 nodes of each level. Unlike a chain of prefixes, the tree adds floats in one order
// however the groups are timed, and with an error that goes by its depth.
//
// No wait is without end. A group that runs out of patience notes the tile that owes the node.

const uint FAN_BITS = 5u;
const uint FAN = 1u << FAN_BITS;
const uint NO_TILE = 0xffffffffu;

// Only a word is written at once, so a node is two halves that each say whether they are there.
const uint PUBLISHED = 0x10000u;

layout(std430, binding = 2) coherent volatile buffer tree_block { // all zeroes at first
    uint next_tile;
    uvec2 nodes[]; // group_count() places for each level
};

shared uint stalled_tile;
shared VALUE tile_prefix;

uint polls_left = 256u;

// The first to come decides. A scan in place relies on that: a tile's total is out before any of
// its results, so a group that has read some of those instead of the source is too late.
void publish(uint level, uint place, VALUE total) {
    uint node = level * group_count() + place;
    uint word = to_word(total);
    atomicCompSwap(nodes[node].x, 0u, PUBLISHED | (word & 0xffffu));
    atomicCompSwap(nodes[node].y, 0u, PUBLISHED | (word >> 16));
    memoryBarrierBuffer();
}

bool is_missing(uvec2 halves) {
    return min(halves.x, halves.y) == 0u;
}

VALUE await(uint level, uint place) {
    uint node = level * group_count() + place;
    uvec2 halves = nodes[node];
    for (; is_missing(halves) && polls_left > 0u; polls_left--) {
        halves = nodes[node];
    }
    if (is_missing(halves)) {
        atomicMin(stalled_tile, ((place + 1u) << (level * FAN_BITS)) - 1u);
    }
    return from_partial((halves.x & 0xffffu) | (halves.y << 16));
}

// Every lane calls these two. The last one has the total.
void publish_tile(uint tile, VALUE total) {
    uint lane = group_lane();
    if (lane == GROUP_SIZE - 1u) {
        publish(0u, tile, total);
    }
    barrier();
    for (uint level = 0u, place = tile; place % FAN == FAN - 1u; level++, place /= FAN) {
        VALUE child = IDENTITY;
        if (lane < FAN) {
            child = await(level, place - (FAN - 1u) + lane);
        }
        VALUE children = group_scan(child);
        if (lane == FAN && stalled_tile == NO_TILE) {
            publish(level + 1u, place / FAN, children);
        }
        barrier();
    }
}

// Each FAN lanes take a level, and the last lane is never needed.
void find_tile_prefix(uint tile) {
    uint lane = group_lane();
    uint level = lane / FAN;
    uint end = tile >> (level * FAN_BITS);
    VALUE part = IDENTITY;
    if (lane % FAN < end % FAN) {
        part = await(level, end - end % FAN + lane % FAN);
    }
    VALUE parts = group_scan(part);
    if (lane == GROUP_SIZE - 1u) {
        tile_prefix = parts;
    }
    barrier();
}
