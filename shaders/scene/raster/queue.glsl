// The parts of large triangles, on their way from one dispatch to the next. A triangle that finds no
// room is drawn whole by the invocation that has it, so the picture does not depend on who was first.

#include <gesso/scene/raster/view.glsl>

// For each pair of dispatches, eight words: the second's three group counts, its number of parts, and how
// many were asked for. Then the parts.
layout(std430, binding = 3) restrict buffer gso_queue_block {
    uint gso_queue[];
};

uniform uvec2 gso_queue_words; // where this pair's words start, and where the parts do

#define GSO_MOST_PARTS 1024
#define GSO_GROUPS_IN_ROW 64u

struct gso_part {
    uint id; // of its triangle
    int index;
    int count;
};

// The more parts have been asked for, the fewer a triangle gets, so that there is room for very many
// large ones. Those of middling size soon get none, as they hold up one invocation only briefly.
bool gso_queue_parts(uint id, int wanted) {
    uint capacity = gso_raster.queue_capacity;
    uint counter = gso_queue_words.x + 3u;
    uint asked = wanted > 0 ? atomicAdd(gso_queue[counter + 1u], uint(wanted)) : 0u;
    if (wanted == 0 || (wanted <= 16 && asked > capacity / 2u)) {
        return false;
    }
    float plenty = float(capacity / 8u);
    float share = min(plenty / float(max(asked, 1u)), 1.0);
    uint count = uint(max(float(wanted) * share * share, 1.0));
    uint first = min(atomicAdd(gso_queue[counter], count), capacity);
    uint granted = min(count, capacity - first);
    for (uint i = 0u; i < granted; i++) {
        gso_queue[gso_queue_words.y + 2u * (first + i)] = id;
        gso_queue[gso_queue_words.y + 2u * (first + i) + 1u] = i << 16 | granted;
    }
    uint rows = (first + granted + GSO_GROUPS_IN_ROW - 1u) / GSO_GROUPS_IN_ROW;
    if (rows * GSO_GROUPS_IN_ROW >= first + GSO_GROUPS_IN_ROW) {
        atomicMax(gso_queue[gso_queue_words.x + 1u], rows);
    }
    return granted > 0u;
}

bool gso_read_part(uint index, out gso_part part) {
    uint words = gso_queue_words.y + 2u * index;
    part = gso_part(gso_queue[words], int(gso_queue[words + 1u] >> 16), int(gso_queue[words + 1u] & 0xffffu));
    return index < gso_queue[gso_queue_words.x + 3u];
}
