// The sRGB transfer function, and premultiplied alpha.

vec3 gso_srgb_to_linear(vec3 encoded) {
    vec3 curve = pow((max(encoded, 0.0) + 0.055) / 1.055, vec3(2.4));
    return mix(curve, encoded / 12.92, lessThanEqual(encoded, vec3(0.04045)));
}

vec3 gso_linear_to_srgb(vec3 light) {
    vec3 curve = 1.055 * pow(max(light, 1e-10), vec3(1.0 / 2.4)) - 0.055;
    return mix(curve, light * 12.92, lessThanEqual(light, vec3(0.0031308)));
}

vec4 gso_premultiply(vec4 straight) {
    return vec4(straight.rgb * straight.a, straight.a);
}

// Transparent pixels come out black.
vec4 gso_unpremultiply(vec4 premultiplied) {
    float alpha = premultiplied.a;
    return alpha > 0.0 ? vec4(premultiplied.rgb / alpha, alpha) : vec4(0.0);
}

// Of linear light with the sRGB primaries.
float gso_luminance(vec3 light) {
    return dot(light, vec3(0.2126, 0.7152, 0.0722));
}
