// Empties the visibility buffer and the queues, and copies the table to where it is quick to search.

layout(local_size_x = 128) in;

#include <gesso/scene/raster/view.glsl>
#include <gesso/scene/raster/queue.glsl>

layout(std430, binding = 0) restrict writeonly buffer gso_key_block {
    uvec4 keys[];
};

layout(std430, binding = 4) restrict readonly buffer gso_upload_block {
    uvec4 uploaded[];
};

layout(std430, binding = 2) restrict writeonly buffer gso_table_block {
    uvec4 table[];
};

uniform uvec3 counts; // of uvec4s: in the keys, in the table, and before the queue's parts

void main() {
    uint index = (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * 128u + gl_LocalInvocationIndex;
    if (index < counts.x) {
        keys[index] = uvec4(GSO_NOTHING);
    }
    if (index < counts.y) {
        table[index] = uploaded[index];
    }
    for (int i = 0; i < 4 && index < counts.z; i++) {
        gso_queue[4u * index + uint(i)] = index % 2u == 0u ? uvec4(GSO_GROUPS_IN_ROW, 0u, 1u, 0u)[i] : 0u;
    }
}
