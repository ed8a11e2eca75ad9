// Sampling under an affine transform. Each row holds the weights of x and y, the offset, and the
// input's length along the axis that it gives.

#include <gesso/composite/interpolate.glsl>
#include <gesso/composite/weights.glsl>

vec2 gso_warp_position(ivec2 p, vec4 row_x, vec4 row_y) {
    vec3 centre = vec3(vec2(p) + 0.5, 1.0);
    return clamp(vec2(dot(row_x.xyz, centre), dot(row_y.xyz, centre)), -1e9, 1e9);
}

// How much of a pixel of the result the input covers.
float gso_warp_coverage(vec2 at, vec4 row_x, vec4 row_y) {
    vec2 pixel = vec2(length(row_x.xy), length(row_y.xy));
    vec2 past_start = clamp(at / pixel + 0.5, 0.0, 1.0);
    vec2 before_end = clamp((vec2(row_x.w, row_y.w) - at) / pixel + 0.5, 0.0, 1.0);
    vec2 covered = max(past_start + before_end - 1.0, 0.0);
    return covered.x * covered.y;
}

vec4 gso_warp_nearest(vec2 at, vec4 row_x, vec4 row_y) {
    bool inside = all(greaterThanEqual(at, vec2(0.0))) && all(lessThan(at, vec2(row_x.w, row_y.w)));
    return inside ? gso_input(ivec2(at)) : vec4(0.0);
}

vec4 gso_warp_bilinear(vec2 at, vec4 row_x, vec4 row_y) {
    float coverage = gso_warp_coverage(at, row_x, row_y);
    return coverage > 0.0 ? gso_interpolate(at) * coverage : vec4(0.0);
}

vec4 gso_warp_cubic(vec2 at, vec4 row_x, vec4 row_y) {
    float coverage = gso_warp_coverage(at, row_x, row_y);
    if (coverage <= 0.0) {
        return vec4(0.0);
    }
    vec2 corner = floor(at - 0.5);
    vec2 fraction = at - 0.5 - corner;
    vec4 sum = vec4(0.0);
    for (int y = -1; y <= 2; y++) {
        vec4 row = vec4(0.0);
        for (int x = -1; x <= 2; x++) {
            row += gso_cubic(float(x) - fraction.x, 0.0, 0.5) * gso_input(ivec2(corner) + ivec2(x, y));
        }
        sum += gso_cubic(float(y) - fraction.y, 0.0, 0.5) * row;
    }
    return sum * coverage;
}
