// Moves each kept element to its place. `ranks` counts those kept, up to and including each.

layout(std430, binding = 0) readonly buffer source_block {
    uint source[];
};
layout(std430, binding = 1) readonly buffer rank_block {
    uint ranks[];
};
layout(std430, binding = 2) writeonly buffer result_block {
    uint result[];
};
uniform uint count;

void gso_main(uvec3 id) {
    uint index = id.x;
    if (index >= count) {
        return;
    }
    uint place = index == 0u ? 0u : ranks[index - 1u];
    if (ranks[index] > place) {
        result[place] = source[index];
    }
    if (index >= ranks[count - 1u]) {
        result[index] = 0u;
    }
}
