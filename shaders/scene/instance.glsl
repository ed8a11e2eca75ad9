// The node that a vertex belongs to. engine/scene/nodes/batch.h has the same layout.

#include <gesso/scene/table.glsl>

uniform usampler2D gso_instance_table;

in uint gso_in_instance;

struct gso_instance {
    mat3 rows;
    vec3 position; // these two are a gso_precise_point
    vec3 remainder;
    int deformation;
    vec4 tint;
};

// What rounding took from a position, as engine/scene/nodes/world.h packs it.
vec3 gso_unpack_remainder(uint bits, vec3 position) {
    vec3 steps = vec3(ivec3(uvec3(bits) << uvec3(22u, 12u, 2u)) >> 22);
    return steps * abs(position) * (1.0 / (511.0 * 16777216.0));
}

// Half floats that are finite and not negative. GL 3.3 has no unpackHalf2x16().
vec4 gso_unpack_tint(uvec2 words) {
    uvec4 halves = (words.xxyy >> uvec4(0u, 16u, 0u, 16u)) & 0x7fffu;
    return mix(uintBitsToFloat((halves << 13) + 0x38000000u), vec4(halves) / 16777216.0,
               lessThan(halves, uvec4(0x400u)));
}

// The four texels of an instance are in one row.
gso_instance gso_instance_in(usampler2D table, int number) {
    ivec2 texel = gso_table_texel(4 * number);
    mat3x4 rows = mat3x4(uintBitsToFloat(texelFetch(table, texel, 0)),
                         uintBitsToFloat(texelFetch(table, texel + ivec2(1, 0), 0)),
                         uintBitsToFloat(texelFetch(table, texel + ivec2(2, 0), 0)));
    uvec4 words = texelFetch(table, texel + ivec2(3, 0), 0);
    vec3 position = vec3(rows[0].w, rows[1].w, rows[2].w);
    return gso_instance(mat3(rows), position, gso_unpack_remainder(words.x, position), int(words.y),
                        gso_unpack_tint(words.zw));
}

gso_instance gso_read_instance() {
    return gso_instance_in(gso_instance_table, int(gso_in_instance));
}
