// What the reduction and the scan of tiles share: a work group takes a tile of the source.

#include <gesso/compute/operator.glsl>
#include <gesso/compute/group_scan.glsl>

// The engine defines ITEMS: how many elements each invocation takes.
const uint TILE_SIZE = GROUP_SIZE * ITEMS;

layout(std430, binding = 0) readonly buffer source_block {
    uint source[];
};
layout(std430, binding = 1) writeonly buffer result_block {
    uint result[];
};
uniform uint count;

// Neighbouring lanes take neighbouring elements, so that their accesses merge.
uint striped(uint item) {
    return item * GROUP_SIZE + group_lane();
}

// The load is not under a branch, so an invocation can have all its loads in flight at once.
VALUE load_item(uint tile_number, uint item) {
    uint index = tile_number * TILE_SIZE + striped(item);
    VALUE value = to_value(source[min(index, count - 1u)]);
    return index < count ? value : IDENTITY;
}
