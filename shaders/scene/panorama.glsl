// Equirectangular pictures: +Y at the top, +X in the middle, +Z three quarters of the way across.

uniform sampler2D gso_panorama;

// atan(y, x) in turns, to within 0.00002 radians. It is much quicker than the built-in, and is
// defined at the poles, where both arguments are zero. The polynomial is Abramowitz and Stegun's.
float gso_turns(float y, float x) {
    float ratio = min(abs(x), abs(y)) / max(max(abs(x), abs(y)), 1e-30);
    float square = ratio * ratio;
    float series = -0.3302995 + square * (0.1801410 + square * (-0.0851330 + square * 0.0208351));
    float turns = ratio * (0.9998660 + square * series) * (1.0 / 6.28318531);
    turns = abs(y) > abs(x) ? 0.25 - turns : turns;
    turns = x < 0.0 ? 0.5 - turns : turns;
    return y < 0.0 ? -turns : turns;
}

// The direction may have any length.
vec3 gso_read_panorama(vec3 direction, float level) {
    vec2 uv = vec2(0.5 + gso_turns(direction.z, direction.x),
                   2.0 * gso_turns(length(direction.xz), direction.y));
    return textureLod(gso_panorama, uv, level).rgb;
}
