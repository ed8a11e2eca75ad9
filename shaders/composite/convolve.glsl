// Any convolution. The second input holds the weights.

vec4 gso_convolve(ivec2 p, ivec2 size) {
    ivec2 corner = p - size / 2;
    vec4 sum = vec4(0.0);
    for (int y = 0; y < size.y; y++) {
        for (int x = 0; x < size.x; x++) {
            sum += gso_second_input(ivec2(x, y)).x * gso_input(corner + ivec2(x, y));
        }
    }
    return sum;
}

vec4 gso_finish_premultiplied(vec4 sum, ivec2 p, float bias, float ceiling) {
    float alpha = clamp(sum.a, 0.0, 1.0);
    return vec4(clamp(sum.rgb + bias * alpha, 0.0, ceiling * alpha), alpha);
}

vec4 gso_finish_straight(vec4 sum, ivec2 p, float bias, float ceiling) {
    return vec4(clamp(sum.rgb + bias, 0.0, ceiling), gso_input(p).a);
}

vec4 gso_finish_data(vec4 sum, ivec2 p, float bias, float ceiling) {
    return vec4(sum.rgb + bias, sum.a);
}

vec4 gso_finish_data_channels(vec4 sum, ivec2 p, float bias, float ceiling) {
    return vec4(sum.rgb + bias, gso_input(p).a);
}
