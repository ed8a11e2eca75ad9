// Reading the rays of a bake. engine/scene/render/bake/bake.h lays them out.

#include <gesso/scene/bake/hit.glsl>
#include <gesso/scene/indirect/block.glsl>

uniform usampler2D hits;
uniform sampler2D directions;
uniform ivec3 view_axes; // along a view's columns, along its rows, and from plane to plane
uniform int views_in_row;

ivec3 probe_place(int number) {
    ivec3 counts = ivec3(gso_around.grid.counts);
    return gso_probe_place(min(number, counts.x * counts.y * counts.z - 1), counts);
}

ivec3 along_view_axes(ivec3 values) {
    return ivec3(values[view_axes.x], values[view_axes.y], values[view_axes.z]);
}

gso_hit hit_of(ivec3 probe, int ray) {
    ivec3 counts = along_view_axes(ivec3(gso_around.grid.counts));
    ivec3 place = along_view_axes(probe);
    int view = ray * counts.z + place.z;
    ivec2 corner = ivec2(view % views_in_row, view / views_in_row) * counts.xy;
    return gso_unpack_hit(texelFetch(hits, corner + place.xy, 0));
}

vec3 direction_of(int ray) {
    return texelFetch(directions, ivec2(ray % 128, ray / 128), 0).xyz;
}
