// Which samples a triangle covers, and at what depth.
//
// Corners are snapped to subpixels, and an edge is a point and a direction in whole numbers, so its
// test is exact. Nothing is clipped. A corner that is behind the eye or far off the view stays in
// homogeneous coordinates and gives its edges only a direction, after Olano and Greer, "Triangle Scan
// Conversion using 2D Homogeneous Coordinates". The near and far planes are tested at each sample.
// An edge depends on its own two corners alone, so neighbours leave no gap and do not overlap.

#include <gesso/scene/raster/view.glsl>

#define GSO_GUARD_BAND 33554432.0 // in subpixels
#define GSO_LONGEST_DIRECTION 268435456.0

struct gso_corner {
    vec3 homogeneous; // x and y are in subpixels
    bool is_snapped;
    ivec2 snapped;
};

struct gso_edge {
    ivec2 point;
    ivec2 direction; // with the inside on its right
};

// The last three are planes: their product with (x, y, 1), from the anchor, is their value there.
struct gso_triangle {
    gso_corner a;
    gso_corner b;
    gso_corner c;
    bool is_snapped;
    float area; // or only its sign, unless it is snapped. Above 0 if it goes clockwise
    ivec2 first_pixel;
    ivec2 last_pixel;
    ivec2 anchor;
    vec3 base_corner; // 1 for the corner that values are best measured from, if any is
    vec2 depth_range;
    vec3 depth;
    mat3 weights; // of the corners, before they are made to sum to 1
};

// Its sign is exact, and so is its value up to 2^24.
float gso_cross(ivec2 first, ivec2 second) {
    ivec2 high;
    ivec2 low;
    imulExtended(first, second.yx, high, low);
    int low_word = int(uint(low.x) - uint(low.y));
    int high_word = high.x - high.y - int(uint(low.x) < uint(low.y)) + int(low_word < 0);
    return float(high_word) * 4294967296.0 + float(low_word);
}

float gso_largest(vec3 values) {
    return max(max(abs(values.x), abs(values.y)), abs(values.z));
}

gso_corner gso_snap(vec4 clip) {
    vec2 place = clip.xy * vec2(1.0, -1.0) * gso_raster.half_viewport;
    bool is_snapped = gso_largest(vec3(place, 0.0)) < GSO_GUARD_BAND * clip.w && abs(clip.z) < 4.0 * clip.w;
    return gso_corner(vec3(place, clip.w), is_snapped, ivec2(roundEven(is_snapped ? place / clip.w : vec2(0.0))));
}

ivec2 gso_whole_direction(vec2 direction) {
    return ivec2(direction / max(gso_largest(vec3(direction, 0.0)), 1e-30) * GSO_LONGEST_DIRECTION);
}

// Through the point of the line that is nearest to the middle of the view.
gso_edge gso_far_edge(vec3 from, vec3 to) {
    vec3 line = cross(from / gso_largest(from), to / gso_largest(to));
    float size = gso_largest(vec3(line.xy, 0.0));
    line = size > 0.0 ? line / size : vec3(1.0, 0.0, line.z * 1e30);
    float along = clamp(-line.z / dot(line.xy, line.xy), -GSO_GUARD_BAND, GSO_GUARD_BAND);
    return gso_edge(ivec2(line.xy * along), gso_whole_direction(vec2(line.y, -line.x)));
}

bool gso_comes_first(gso_corner first, gso_corner second) {
    vec3 a = first.homogeneous;
    vec3 b = second.homogeneous;
    return first.is_snapped != second.is_snapped ? first.is_snapped
           : a.x != b.x                          ? a.x < b.x
           : a.y != b.y                          ? a.y < b.y
                                                 : a.z < b.z;
}

gso_edge gso_edge_between(gso_corner from, gso_corner to, float area) {
    int way = area > 0.0 ? 1 : -1;
    if (from.is_snapped && to.is_snapped) {
        return gso_edge(from.snapped, (to.snapped - from.snapped) * way);
    }
    if (gso_comes_first(to, from)) {
        gso_corner other = from;
        from = to;
        to = other;
        way = -way;
    }
    vec3 far = to.homogeneous;
    gso_edge edge = gso_edge(from.snapped, gso_whole_direction(far.xy - vec2(from.snapped) * far.z));
    if (!from.is_snapped) {
        edge = gso_far_edge(from.homogeneous, far);
    }
    return gso_edge(edge.point, edge.direction * way);
}

// A point on a top or a left edge is inside. If the triangle `is_narrow`, 32 bits hold the test.
bool gso_is_inside(gso_edge edge, ivec2 point, bool is_narrow) {
    bool top_or_left = edge.direction.y < 0 || (edge.direction.y == 0 && edge.direction.x > 0);
    ivec2 offset = point - edge.point;
    if (is_narrow) {
        return edge.direction.x * offset.y - edge.direction.y * offset.x > -int(top_or_left);
    }
    return gso_cross(edge.direction, offset) > (top_or_left ? -0.5 : 0.5);
}

bool gso_is_narrow(gso_triangle triangle) {
    ivec2 sides = max(abs(triangle.b.snapped - triangle.a.snapped), abs(triangle.c.snapped - triangle.a.snapped));
    return triangle.is_snapped && max(sides.x, sides.y) < 60 * GSO_SUBPIXELS;
}

// The corners' coordinates, scaled so that their products fit a float.
mat3 gso_scaled_corners(gso_triangle triangle, out float scale) {
    mat3 corners = mat3(triangle.a.homogeneous, triangle.b.homogeneous, triangle.c.homogeneous);
    scale = 1e4 / max(max(gso_largest(corners[0]), gso_largest(corners[1])), gso_largest(corners[2]));
    return corners * scale;
}

// The pixels with a sample between two points.
void gso_bound_pixels(inout gso_triangle triangle, ivec2 least, ivec2 most) {
    const int inset = GSO_SAMPLES > 1 ? 32 : GSO_SUBPIXELS / 2;
    triangle.first_pixel = max((least + gso_raster.center + (inset - 1)) >> 8, 0);
    triangle.last_pixel = min((most + gso_raster.center - inset) >> 8, gso_raster.size - 1);
}

void gso_measure_far(inout gso_triangle triangle) {
    float scale;
    mat3 corners = gso_scaled_corners(triangle, scale);
    triangle.area = dot(corners[0], cross(corners[1] - corners[0], corners[2] - corners[0]));
    vec2 least = vec2(-GSO_GUARD_BAND);
    vec2 most = vec2(GSO_GUARD_BAND);
    if (min(min(corners[0].z, corners[1].z), corners[2].z) > 0.0) {
        mat3x2 seen = mat3x2(corners[0].xy / corners[0].z, corners[1].xy / corners[1].z, corners[2].xy / corners[2].z);
        least = clamp(min(min(seen[0], seen[1]), seen[2]), least, most);
        most = clamp(max(max(seen[0], seen[1]), seen[2]), least, most);
    }
    gso_bound_pixels(triangle, ivec2(least) - GSO_SUBPIXELS, ivec2(most) + GSO_SUBPIXELS);
}

// Fills in all but the planes, from corners in clip space.
gso_triangle gso_measure_triangle(mat3x4 clip) {
    gso_triangle triangle;
    triangle.a = gso_snap(clip[0]);
    triangle.b = gso_snap(clip[1]);
    triangle.c = gso_snap(clip[2]);
    triangle.is_snapped = triangle.a.is_snapped && triangle.b.is_snapped && triangle.c.is_snapped;
    ivec2 a = triangle.a.snapped;
    ivec2 b = triangle.b.snapped;
    ivec2 c = triangle.c.snapped;
    if (triangle.is_snapped) {
        triangle.area = gso_cross(b - a, c - a);
        gso_bound_pixels(triangle, min(min(a, b), c), max(max(a, b), c));
    } else {
        gso_measure_far(triangle);
    }
    return triangle;
}

// 1 in the place of the least.
vec3 gso_pick_least(vec3 values) {
    bool first = values.x <= min(values.y, values.z);
    bool second = !first && values.y <= values.z;
    return vec3(first, second, !first && !second);
}

// Planes are most precise at their anchor, so that is the corner nearest to the middle of the view.
// Values are most precise near their base, so that is the corner nearest to the eye.
void gso_fit_snapped_planes(inout gso_triangle triangle, vec3 z, vec3 w) {
    ivec2 a = triangle.a.snapped;
    ivec2 b = triangle.b.snapped;
    ivec2 c = triangle.c.snapped;
    vec3 anchored = gso_pick_least(vec3(abs(ivec3(a.x, b.x, c.x)) + abs(ivec3(a.y, b.y, c.y))));
    triangle.anchor = anchored.x > 0.0 ? a : anchored.y > 0.0 ? b : c;
    triangle.base_corner = gso_pick_least(w);
    mat3 shares = mat3(vec3(b.y - c.y, c.y - a.y, a.y - b.y) / triangle.area,
                       vec3(c.x - b.x, a.x - c.x, b.x - a.x) / triangle.area, anchored);
    vec3 depths = z / w;
    float there = dot(depths, anchored);
    triangle.depth = 0.5 * vec3(((depths - there) * shares).xy, there + 1.0);
    triangle.depth_range = 0.5 + 0.5 * vec2(min(min(depths.x, depths.y), depths.z), max(max(depths.x, depths.y), depths.z));
    vec3 nearness = dot(w, anchored) / w;
    triangle.weights = mat3(shares[0] * nearness, shares[1] * nearness, shares[2]);
}

// Depths count from the farthest corner's, so a plane that faces the eye keeps exactly one.
void gso_fit_far_planes(inout gso_triangle triangle, vec3 z, vec3 w) {
    float scale;
    mat3 corners = gso_scaled_corners(triangle, scale);
    triangle.anchor = ivec2(0);
    triangle.base_corner = vec3(0.0);
    triangle.weights = transpose(mat3(cross(corners[1], corners[2] - corners[1]),
                                      cross(corners[2], corners[0] - corners[2]),
                                      cross(corners[0], corners[1] - corners[0]))) / triangle.area;
    float farthest = w.x >= max(w.y, w.z) ? z.x / w.x : w.y >= w.z ? z.y / w.y : z.z / w.z;
    farthest = clamp(farthest, -1.0, 1.0);
    triangle.depth = 0.5 * (((z - farthest * w) * scale) * triangle.weights + vec3(0.0, 0.0, farthest + 1.0));
    triangle.depth_range = vec2(-1.0, 2.0);
}

void gso_fit_planes(inout gso_triangle triangle, mat3x4 clip) {
    mat4x3 rows = transpose(clip);
    if (triangle.is_snapped) {
        gso_fit_snapped_planes(triangle, rows[2], rows[3]);
    } else {
        gso_fit_far_planes(triangle, rows[2], rows[3]);
    }
}

// For a subpixel, along the steeper axis.
float gso_depth_slope(gso_triangle triangle) {
    return max(abs(triangle.depth.x), abs(triangle.depth.y));
}

// From 0 at the near plane to 1 at the far one.
float gso_depth_at(gso_triangle triangle, ivec2 point) {
    float depth = dot(triangle.depth.xy, vec2(point - triangle.anchor)) + triangle.depth.z;
    return clamp(depth, triangle.depth_range.x, triangle.depth_range.y);
}
