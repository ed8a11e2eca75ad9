// The node that a vertex belongs to. engine/scene/nodes/batch.h has the same layout.

#include <gesso/scene/stage.glsl>
#include <gesso/scene/table.glsl>

uniform usampler2D gso_instance_table;
uniform sampler2D gso_data_table;

#ifdef GSO_COPIES
uniform uint gso_copied_node;
#else
GSO_INPUT uint gso_in_instance;
#endif

struct gso_instance {
    mat3 rows;
    vec3 position; // these two are a gso_precise_point
    vec3 remainder;
    int deformation;
    vec4 tint;
    vec4 data;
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
gso_instance gso_read_instance(int number) {
    ivec2 texel = gso_table_texel(4 * number);
    mat3x4 rows = mat3x4(uintBitsToFloat(texelFetch(gso_instance_table, texel, 0)),
                         uintBitsToFloat(texelFetch(gso_instance_table, texel + ivec2(1, 0), 0)),
                         uintBitsToFloat(texelFetch(gso_instance_table, texel + ivec2(2, 0), 0)));
    uvec4 words = texelFetch(gso_instance_table, texel + ivec2(3, 0), 0);
    vec3 position = vec3(rows[0].w, rows[1].w, rows[2].w);
#ifdef GSO_READS_DATA
    vec4 data = gso_table_read(gso_data_table, number);
#else
    vec4 data = vec4(0.0);
#endif
    return gso_instance(mat3(rows), position, gso_unpack_remainder(words.x, position), int(words.y),
                        gso_unpack_tint(words.zw), data);
}

// engine/scene/render/detail.h says what else a number holds during a fade.
int gso_instance_number() {
#if defined(GSO_COPIES)
    return int(gso_copied_node);
#elif defined(GSO_CROSS_FADES)
    return int(gso_in_instance & 0x3ffffffu);
#else
    return int(gso_in_instance);
#endif
}

#ifdef GSO_CROSS_FADES
vec2 gso_instance_ranks() {
    float progress = float(gso_in_instance >> 26 & 31u) / 16.0;
    return gso_in_instance >> 31 == 0u ? vec2(0.0, progress) : vec2(progress, 1.0);
}
#endif
