// Turns a problem size that only the GPU knows into what a launch needs: the size in three
// dimensions, then group counts that are within the limit of every device.

uniform uvec3 group_size;

const uint MAX_GROUPS = 65535u;

uvec4 gso_element(uint index) {
    uvec3 size = uvec3(sizes(0u), sizes_count > 1u ? sizes(1u) : 1u, sizes_count > 2u ? sizes(2u) : 1u);
    if (index == 0u) {
        return uvec4(size, 0u);
    }
    if (any(equal(size, uvec3(0u)))) {
        return uvec4(0u);
    }
    uvec3 counts = (size - 1u) / group_size + 1u;
    uint total = counts.x * counts.y * counts.z;
    uint rows = min((total - 1u) / MAX_GROUPS + 1u, MAX_GROUPS);
    return uvec4(min((total - 1u) / rows + 1u, MAX_GROUPS), rows, 1u, 0u);
}
