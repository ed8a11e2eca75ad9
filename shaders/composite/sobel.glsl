// The Sobel operator, as a straight colour.

vec3 gso_across(ivec2 p, ivec2 direction) {
    return gso_input(p + direction).rgb - gso_input(p - direction).rgb;
}

vec4 gso_sobel(ivec2 p, float ceiling) {
    vec3 falling = gso_across(p, ivec2(1, 1));
    vec3 rising = gso_across(p, ivec2(1, -1));
    vec3 x = 2.0 * gso_across(p, ivec2(1, 0)) + falling + rising;
    vec3 y = 2.0 * gso_across(p, ivec2(0, 1)) + falling - rising;
    return vec4(min(0.25 * sqrt(x * x + y * y), ceiling), gso_input(p).a);
}
