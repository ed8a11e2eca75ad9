// Sampling under an affine transform. Each row holds the weights of x and y, the offset, and the
// input's length along the axis that it gives.

#include <gesso/composite/interpolate.glsl>
#include <gesso/composite/weights.glsl>

vec2 gso_warp_position(ivec2 p, vec4 row_x, vec4 row_y) {
    vec3 centre = vec3(vec2(p) + 0.5, 1.0);
    return clamp(vec2(dot(row_x.xyz, centre), dot(row_y.xyz, centre)), -1e9, 1e9);
}

// The area of a pixel that lies inside an edge, when its centre is `depth` inside and a step along
// each of its sides changes that by `steps`.
float gso_area_inside(float depth, vec2 steps) {
    float longer = max(abs(steps.x), abs(steps.y));
    float shorter = max(min(abs(steps.x), abs(steps.y)), 1e-6 * longer);
    float corner = clamp(0.5 * (longer + shorter) - abs(depth), 0.0, shorter);
    float outside = max(0.5 - abs(depth) / longer, 0.5 * corner * corner / (longer * shorter));
    return depth > 0.0 ? 1.0 - outside : outside;
}

float gso_area_between_edges(float at, vec4 row) {
    return max(gso_area_inside(at, row.xy) + gso_area_inside(row.w - at, row.xy) - 1.0, 0.0);
}

// How much of a pixel of the result the input covers.
float gso_warp_coverage(vec2 at, vec4 row_x, vec4 row_y) {
    return gso_area_between_edges(at.x, row_x) * gso_area_between_edges(at.y, row_y);
}

vec4 gso_warp_nearest(vec2 at, vec4 row_x, vec4 row_y) {
    bool inside = all(greaterThanEqual(at, vec2(0.0))) && all(lessThan(at, vec2(row_x.w, row_y.w)));
    return inside ? gso_input(ivec2(at)) : vec4(0.0);
}

vec4 gso_warp_bilinear(vec2 at, vec4 row_x, vec4 row_y) {
    float coverage = gso_warp_coverage(at, row_x, row_y);
    return coverage > 0.0 ? gso_interpolate(at) * coverage : vec4(0.0);
}

vec4 gso_catmull_rom(vec2 at) {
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
    return sum;
}

vec4 gso_warp_cubic(vec2 at, vec4 row_x, vec4 row_y) {
    float coverage = gso_warp_coverage(at, row_x, row_y);
    return coverage > 0.0 ? gso_catmull_rom(at) * coverage : vec4(0.0);
}

// Keeps among the values of the four nearest pixels.
vec4 gso_warp_cubic_without_ringing(vec2 at, vec4 row_x, vec4 row_y) {
    float coverage = gso_warp_coverage(at, row_x, row_y);
    if (coverage <= 0.0) {
        return vec4(0.0);
    }
    ivec2 corner = ivec2(floor(at - 0.5));
    vec4 least = gso_input(corner);
    vec4 most = least;
    for (int index = 1; index < 4; index++) {
        vec4 color = gso_input(corner + ivec2(index & 1, index >> 1));
        least = min(least, color);
        most = max(most, color);
    }
    return clamp(gso_catmull_rom(at), least, most) * coverage;
}
