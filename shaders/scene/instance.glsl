// The node that a vertex belongs to. engine/scene/nodes/batch.h has the same layout.

#include <gesso/lib/pack.glsl>
#include <gesso/scene/table.glsl>

struct gso_instance {
    mat3x4 rows;
    uint remainder;
    uint deformation;
    vec4 tint;
};

#ifdef GSO_INSTANCE_TABLE
uniform usampler2D gso_instance_table;

in uint gso_in_instance;

// The four texels of an instance are in one row.
gso_instance gso_read_instance() {
    ivec2 texel = gso_table_texel(4 * int(gso_in_instance));
    mat3x4 rows = mat3x4(uintBitsToFloat(texelFetch(gso_instance_table, texel, 0)),
                         uintBitsToFloat(texelFetch(gso_instance_table, texel + ivec2(1, 0), 0)),
                         uintBitsToFloat(texelFetch(gso_instance_table, texel + ivec2(2, 0), 0)));
    uvec4 words = texelFetch(gso_instance_table, texel + ivec2(3, 0), 0);
    return gso_instance(rows, words.x, words.y, gso_unpack_half4(words.zw));
}
#else
in vec4 gso_in_row0;
in vec4 gso_in_row1;
in vec4 gso_in_row2;
in uvec2 gso_in_words;
in vec4 gso_in_tint;

gso_instance gso_read_instance() {
    return gso_instance(mat3x4(gso_in_row0, gso_in_row1, gso_in_row2), gso_in_words.x,
                        gso_in_words.y, gso_in_tint);
}
#endif

// What rounding took from a position, as engine/scene/nodes/world.h packs it.
vec3 gso_unpack_remainder(uint bits, vec3 position) {
    vec3 steps = vec3(ivec3(uvec3(bits) << uvec3(22u, 12u, 2u)) >> 22);
    return steps * abs(position) * (1.0 / (511.0 * 16777216.0));
}
