// Into and out of the planes that a frequency filter transforms. GSO_SIZES holds the size of a
// plane, then that of the picture, which lies in the plane's top left corner.

#ifdef GSO_KERNEL_ELEMENTS

// The first half of the margin mirrors the picture's end, and the second, which wraps round to
// lie before the picture, mirrors its start.
ivec2 gso_mirrored(ivec2 p) {
    ivec2 size = GSO_SIZES.zw;
    ivec2 after = min(p, 2 * size - 1 - p);
    ivec2 before = GSO_SIZES.xy - 1 - p;
    ivec2 middle = (GSO_SIZES.xy + size) / 2;
    return ivec2(p.x < middle.x ? after.x : before.x, p.y < middle.y ? after.y : before.y);
}

vec2 gso_element(uint index) {
    uvec2 plane = uvec2(GSO_SIZES.xy);
    uint row = index / plane.x;
    vec4 color = gso_input(gso_mirrored(ivec2(index % plane.x, row % plane.y)));
    return row < plane.y ? color.rg : color.ba;
}

vec4 gso_low_pass(ivec2 p) {
    return vec4(0.0);
}

#else

vec4 gso_low_pass(ivec2 p) {
    uvec2 plane = uvec2(GSO_SIZES.xy);
    uint index = uint(p.y) * plane.x + uint(p.x);
    return vec4(gso_filtered(index), gso_filtered(index + plane.x * plane.y));
}

#endif
