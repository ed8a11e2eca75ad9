// Colours on their way between storage formats, colour spaces and alpha modes.

#include <gesso/lib/color.glsl>
#include <gesso/lib/pack.glsl>

vec4 gso_decode(vec4 straight) {
    return vec4(gso_srgb_to_linear(straight.rgb), straight.a);
}

// The same for values from 0 to 1, within 0.00001 of the result. A polynomial stands in for the
// last 0.4 of the power, which costs a software renderer far less than pow().
vec4 gso_decode_unorm(vec4 straight) {
    vec3 base = straight.rgb * (1.0 / 1.055) + 0.055 / 1.055;
    vec3 t = sqrt(base) - 1.0;
    vec3 tail = -0.11499445 + t * (-0.14967736 + t * -0.11555925);
    vec3 curve = base * base * (1.0 + t * (0.79984923 + t * (-0.08355538 + t * (0.00418331 + t * tail))));
    bvec3 is_dark = lessThanEqual(straight.rgb, vec3(0.04045));
    return vec4(mix(curve, straight.rgb * (1.0 / 12.92), is_dark), straight.a);
}

vec4 gso_encode(vec4 straight) {
    return vec4(gso_linear_to_srgb(straight.rgb), straight.a);
}

vec4 gso_straighten(vec4 premultiplied) {
    float factor = premultiplied.a > 1e-20 ? 1.0 / premultiplied.a : 0.0;
    return vec4(premultiplied.rgb * factor, premultiplied.a);
}

vec4 gso_clamp_straight(vec4 straight, float ceiling) {
    return clamp(straight, vec4(0.0), vec4(vec3(ceiling), 1.0));
}

// An alpha past 1 is divided out, so that the edge of a shape keeps the shape's colour.
vec4 gso_settle(vec4 premultiplied, float ceiling) {
    vec4 color = max(premultiplied, 0.0) / max(premultiplied.a, 1.0);
    return vec4(min(color.rgb, color.a * ceiling), color.a);
}

vec4 gso_load_plain(vec4 texel) {
    return texel;
}

vec4 gso_store_plain(vec4 color) {
    return color;
}

vec4 gso_load_bytes(vec4 texel) {
    return texel;
}

// Some devices look at only a few bits below a byte's last, and round the wrong way near a half.
vec4 gso_store_bytes(vec4 color) {
    return roundEven(color * 255.0) * (1.0 / 255.0);
}

vec4 gso_load_grey(vec4 texel) {
    return vec4(texel.rrr, 1.0);
}

vec4 gso_store_grey(vec4 color) {
    return color;
}

vec4 gso_load_halves(vec4 texel) {
    return texel;
}

// Rounds to nearest. Some devices would cut the bits off, and darken a picture with every pass.
vec4 gso_store_halves(vec4 color) {
    uvec4 bits = floatBitsToUint(clamp(color, -65504.0, 65504.0));
    return uintBitsToFloat((bits + 0x1000u) & 0xffffe000u);
}

vec4 gso_load_half_bits(uvec4 texel) {
    return gso_unpack_half4(texel.xy);
}

uvec4 gso_store_half_bits(vec4 color) {
    return uvec4(gso_pack_half4(gso_store_halves(color)), 0u, 0u);
}

vec4 gso_load_float_bits(uvec4 texel) {
    return uintBitsToFloat(texel);
}

uvec4 gso_store_float_bits(vec4 color) {
    return floatBitsToUint(color);
}

vec4 gso_load_shorts(uvec4 texel) {
    return vec4(texel) / 65535.0;
}

uvec4 gso_store_shorts(vec4 color) {
    return uvec4(clamp(color, 0.0, 1.0) * 65535.0 + 0.5);
}
