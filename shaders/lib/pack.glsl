// Floats packed into integers, on every profile. The first component takes the lowest bits.

// Rounds to nearest even. What is too large becomes infinity.
uint gso_half_bits(float value) {
    uint bits = floatBitsToUint(value);
    uint sign_bit = (bits >> 16) & 0x8000u;
    uint magnitude = bits & 0x7fffffffu;
    if (magnitude > 0x7f800000u) {
        return sign_bit | 0x7e00u;
    }
    if (magnitude < 0x38800000u) { // below 2^-14, halves are whole multiples of 2^-24
        return sign_bit | uint(roundEven(abs(value) * 16777216.0));
    }
    uint rebiased = magnitude - 0x38000000u;
    uint rounded = (rebiased + 0xfffu + ((rebiased >> 13) & 1u)) >> 13;
    return sign_bit | min(rounded, 0x7c00u);
}

// packHalf2x16() rounds as each driver likes, and on SwiftShader garbles infinity.
uint gso_pack_half2(vec2 value) {
    return gso_half_bits(value.x) | (gso_half_bits(value.y) << 16);
}

#ifdef GSO_HAS_PACKING

vec2 gso_unpack_half2(uint bits) {
    return unpackHalf2x16(bits);
}

#else

float gso_half_value(uint bits) {
    uint sign_bit = (bits & 0x8000u) << 16;
    uint magnitude = bits & 0x7fffu;
    if (magnitude < 0x400u) {
        return uintBitsToFloat(sign_bit | floatBitsToUint(float(magnitude) / 16777216.0));
    }
    uint bias = magnitude >= 0x7c00u ? 0x70000000u : 0x38000000u;
    return uintBitsToFloat(sign_bit | ((magnitude << 13) + bias));
}

vec2 gso_unpack_half2(uint bits) {
    return vec2(gso_half_value(bits), gso_half_value(bits >> 16));
}

#endif

uvec2 gso_pack_half4(vec4 value) {
    return uvec2(gso_pack_half2(value.xy), gso_pack_half2(value.zw));
}

vec4 gso_unpack_half4(uvec2 bits) {
    return vec4(gso_unpack_half2(bits.x), gso_unpack_half2(bits.y));
}

// The unorm functions clamp to [0, 1], and round halves up on every device.

uint gso_pack_unorm4x8(vec4 value) {
    uvec4 bytes = uvec4(clamp(value, 0.0, 1.0) * 255.0 + 0.5);
    return bytes.x | (bytes.y << 8) | (bytes.z << 16) | (bytes.w << 24);
}

vec4 gso_unpack_unorm4x8(uint bits) {
    return vec4((uvec4(bits) >> uvec4(0u, 8u, 16u, 24u)) & 0xffu) / 255.0;
}

uint gso_pack_unorm2x16(vec2 value) {
    uvec2 halves = uvec2(clamp(value, 0.0, 1.0) * 65535.0 + 0.5);
    return halves.x | (halves.y << 16);
}

vec2 gso_unpack_unorm2x16(uint bits) {
    return vec2(uvec2(bits & 0xffffu, bits >> 16)) / 65535.0;
}
