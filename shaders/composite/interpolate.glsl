// The input between its pixels, whose centres are at + 0.5.
vec4 gso_interpolate(vec2 at) {
    vec2 corner = floor(at - 0.5);
    vec2 fraction = at - 0.5 - corner;
    ivec2 p = ivec2(corner);
    vec4 top = mix(gso_input(p), gso_input(p + ivec2(1, 0)), fraction.x);
    vec4 bottom = mix(gso_input(p + ivec2(0, 1)), gso_input(p + ivec2(1, 1)), fraction.x);
    return mix(top, bottom, fraction.y);
}
