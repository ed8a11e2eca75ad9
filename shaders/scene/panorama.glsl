// Equirectangular pictures: +Y at the top, +X in the middle, +Z three quarters of the way across.

uniform sampler2D gso_panorama;

vec3 gso_read_panorama(vec3 direction, float level) {
    const float pi = 3.14159265;
    // atan() is undefined at the poles, where both its arguments are zero.
    float x = direction.x == 0.0 ? 1e-12 : direction.x;
    vec2 uv = vec2(0.5 + atan(direction.z, x) / (2.0 * pi), atan(length(direction.xz), direction.y) / pi);
    return textureLod(gso_panorama, uv, level).rgb;
}
