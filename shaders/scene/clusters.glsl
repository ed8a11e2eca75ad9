// The lists of what reaches each cell of the view. engine/scene/render/clusters.c describes them.

#include <gesso/scene/frame.glsl>
#include <gesso/scene/table.glsl>

uniform usampler2D gso_light_table;

// The list of the lights that reach the pixel's cluster, or with a `kind` of 1 the decals. It is empty
// when x is 0. The slice is that of `offset`, which is where they will be applied.
uvec4 gso_cluster_list(int kind, vec3 offset) {
    const ivec3 grid = ivec3(GSO_CLUSTER_GRID);
    vec3 slicing = gso_frame.cluster_slicing;
    float depth = dot(offset, gso_frame.forward);
    float slice = log2(max((depth - slicing.x) * slicing.y, 0.0) + 1.0) * slicing.z;
#ifdef GSO_BAKES
    vec2 place = max(gso_drawn_position(gso_offset), 0.0) * vec2(grid.xy);
#else
    vec2 place = (gso_fragment_position() - gso_frame.cluster_grid.xy) * gso_frame.cluster_grid.zw;
#endif
    ivec3 cell = ivec3(min(vec3(place, slice), vec3(grid - 1)));
    int cluster = ((kind * grid.z + cell.z) * grid.y + cell.y) * grid.x + cell.x;
    return texelFetch(gso_light_table, gso_table_texel(cluster), 0);
}

int gso_take_number(inout uvec4 list) {
    const uint bits = 19u;
    int number = int(list.x & ((1u << bits) - 1u)) - 1;
    list.xyz = (list.xyz >> bits) | (uvec3(list.yz, 0u) << (32u - bits));
    if (list.x == 0u && list.w != 0u) {
        list = texelFetch(gso_light_table, gso_table_texel(int(list.w)), 0);
    }
    return number;
}
