// What a probe's ray met, packed into one texel. All zeroes is the sky.

#include <gesso/lib/pack.glsl>
#include <gesso/scene/indirect/probe_layout.glsl>

#define GSO_HIT_NOTHING 0u
#define GSO_HIT_FRONT 1u
#define GSO_HIT_SECOND_SIDE 2u // the back of a material with two sides
#define GSO_HIT_BACK 3u

struct gso_hit {
    uint kind;
    float distance;
    vec3 normal;
    vec3 albedo;
    vec3 light; // what it emits, and reflects of lamps and suns
};

uvec4 gso_pack_hit(gso_hit hit) {
    uint normal = gso_pack_unorm4x8(vec4(0.0, 0.0, gso_unfold(hit.normal)));
    return uvec4(gso_pack_half2(hit.light.rg), gso_half_bits(hit.light.b) | normal,
                 gso_pack_unorm4x8(vec4(sqrt(hit.albedo), 0.0)) | (hit.kind << 24),
                 floatBitsToUint(hit.distance));
}

gso_hit gso_unpack_hit(uvec4 words) {
    vec3 root = gso_unpack_unorm4x8(words.z).rgb;
    return gso_hit(words.z >> 24, uintBitsToFloat(words.w), gso_fold(gso_unpack_unorm4x8(words.y).zw),
                   root * root, vec3(gso_unpack_half2(words.x), gso_unpack_half2(words.y & 0xffffu).x));
}
