// How much of a pixel a shape covers, and its paint. Points are in the shape's own coordinates.
// They come from the pixel's position, so the pieces of one shape agree exactly on who paints it.

#include <gesso/canvas/piece.glsl>
#include <gesso/lib/pack.glsl>

mat2 gso_local_matrix() {
    return mat2(gso_to_local.xy, gso_to_local.zw);
}

vec2 gso_local_position() {
    return gso_local_matrix() * (gso_fragment_position() - gso_frame.xy);
}

// The exact part of the pixel that is inside a straight edge, with its centre `inside` by so much.
float gso_edge(float inside, vec2 normal) {
    vec2 spans = abs(normal * gso_local_matrix());
    float major = max(spans.x, spans.y);
    float minor = min(spans.x, spans.y);
    float corner = max(0.5 * (major + minor) - abs(inside), 0.0);
    float beyond = (corner - 0.5 * minor) / major;
    if (corner < minor) {
        beyond = 0.5 * (corner / major) * (corner / minor);
    }
    return inside > 0.0 ? 1.0 - beyond : beyond;
}

// The same between two parallel edges, however close they are.
float gso_band(float position, float low, float high, vec2 normal) {
    return max(gso_edge(position - low, normal) + gso_edge(high - position, normal) - 1.0, 0.0);
}

float gso_disc(vec2 from_center, float radius) {
    float reach = length(from_center);
    return gso_band(reach, -radius, radius, reach > 0.0 ? from_center / reach : vec2(1.0, 0.0));
}

float gso_round_box(vec2 point, vec4 box, vec4 radii) {
    float coverage = gso_band(point.x, box.x, box.z, vec2(1.0, 0.0)) *
                     gso_band(point.y, box.y, box.w, vec2(0.0, 1.0));
    bvec2 far = greaterThan(point - box.xy, box.zw - point);
    vec2 pair = far.y ? radii.wz : radii.xy;
    float radius = far.x ? pair.y : pair.x;
    vec2 past = max(box.xy + radius - point, point - box.zw + radius);
    if (radius > 0.0 && past.x > 0.0 && past.y > 0.0) {
        coverage = min(coverage, gso_disc(past * (vec2(far) * 2.0 - 1.0), radius));
    }
    return coverage;
}

float gso_cross(vec2 first, vec2 second) {
    return first.x * second.y - first.y * second.x;
}

vec2 gso_turn(vec2 direction) {
    return vec2(-direction.y, direction.x);
}

// An estimate of the part of the pixel that is inside two edges. Edges that face the same way hide
// the same part, opposite edges hide different parts, and edges at right angles are independent.
float gso_overlap(float first, vec2 first_normal, float second, vec2 second_normal) {
    mat2 to_local = gso_local_matrix();
    float agreement = dot(normalize(first_normal * to_local), normalize(second_normal * to_local));
    float parallel = agreement > 0.0 ? min(first, second) : max(first + second - 1.0, 0.0);
    return mix(first * second, parallel, asin(min(abs(agreement), 1.0)) / radians(90.0));
}

// Of two segments that meet at `joint`, the nearer paints a point, and the first paints the join.
bool gso_first_paints(vec2 point, vec2 start, vec2 joint, vec2 end) {
    vec2 offset = point - joint;
    vec2 back = start - joint;
    vec2 ahead = end - joint;
    float behind = dot(offset, back) / dot(back, back);
    float beyond = dot(offset, ahead) / dot(ahead, ahead);
    if (beyond <= 0.0 || behind <= 0.0) {
        return beyond <= 0.0;
    }
    vec2 from_first = offset - back * min(behind, 1.0);
    vec2 from_second = offset - ahead * min(beyond, 1.0);
    return dot(from_first, from_first) <= dot(from_second, from_second);
}

float gso_join(vec2 offset, vec2 along, vec2 onward, float body) {
    float radius = gso_frame.z;
    if ((gso_flags & GSO_ROUND_JOIN) != 0u) {
        return gso_disc(offset, radius);
    }
    float next_body = gso_band(gso_cross(onward, offset), -radius, radius, gso_turn(onward));
    float coverage = gso_overlap(body, gso_turn(along), next_body, gso_turn(onward));
    if ((gso_flags & GSO_BEVEL_JOIN) != 0u) {
        vec2 outward = normalize(along - onward);
        float depth = 0.5 * radius * length(along + onward);
        coverage = min(coverage, gso_edge(depth - dot(offset, outward), outward));
    }
    return coverage;
}

// On the inside of a bend, the next or previous segment covers some of the pixel too.
float gso_add_neighbor(float coverage, vec2 along, vec2 point, vec2 start, vec2 end) {
    vec2 normal = gso_turn(normalize(end - start));
    float other = gso_band(dot(point - start, normal), -gso_frame.z, gso_frame.z, normal);
    bool is_beside = dot(point - start, end - start) > 0.0 && dot(point - end, end - start) < 0.0;
    return is_beside ? 1.0 - gso_overlap(1.0 - coverage, gso_turn(along), 1.0 - other, normal)
                     : coverage;
}

float gso_segment(vec2 point) {
    vec2 start = gso_first_points.zw;
    vec2 end = gso_last_points.xy;
    bool has_previous = (gso_flags & GSO_HAS_PREVIOUS) != 0u;
    bool has_next = (gso_flags & GSO_HAS_NEXT) != 0u;
    if ((has_previous && gso_first_paints(point, gso_first_points.xy, start, end)) ||
        (has_next && !gso_first_paints(point, start, end, gso_last_points.zw))) {
        return 0.0;
    }
    float radius = gso_frame.z;
    vec2 along = normalize(end - start);
    float after_start = dot(point - start, along);
    float before_end = dot(end - point, along);
    float body = gso_band(gso_cross(along, point - start), -radius, radius, gso_turn(along));
    if (has_next && before_end < 0.0) {
        return gso_join(point - end, along, normalize(gso_last_points.zw - end), body);
    }
    if (has_previous) {
        body = gso_add_neighbor(body, along, point, gso_first_points.xy, start);
    }
    if (has_next) {
        body = gso_add_neighbor(body, along, point, end, gso_last_points.zw);
    }
    if ((gso_flags & GSO_ROUND_CAP) != 0u) {
        bool in_cap = min(after_start, before_end) < 0.0;
        return in_cap ? gso_disc(point - (after_start < 0.0 ? start : end), radius) : body;
    }
    float cap = (gso_flags & GSO_SQUARE_CAP) != 0u ? radius : 0.0;
    float at_start = has_previous ? 1.0 : gso_edge(after_start + cap, along);
    float at_end = has_next ? 1.0 : gso_edge(before_end + cap, along);
    return body * max(at_start + at_end - 1.0, 0.0);
}

// A side of a polygon: its normal, and how much of the pixel is inside it.
vec3 gso_side(vec2 point, vec2 start, vec2 end) {
    vec2 inward = gso_turn(normalize(end - start));
    return vec3(inward, gso_edge(dot(point - start, inward), inward));
}

// Two sides as one, which faces the way of the side that hides more.
vec3 gso_both_sides(vec3 first, vec3 second) {
    vec2 normal = first.z < second.z ? first.xy : second.xy;
    return vec3(normal, gso_overlap(first.z, first.xy, second.z, second.xy));
}

// The part of a convex polygon that one of its sides takes up, as seen from its centre.
float gso_wedge(vec2 point) {
    vec2 center = gso_frame.zw;
    vec2 start = gso_first_points.zw;
    vec2 end = gso_last_points.xy;
    vec2 outward = point == center ? vec2(1.0, 0.0) : point - center;
    if (gso_cross(start - center, outward) < 0.0 || gso_cross(end - center, outward) >= 0.0) {
        return 0.0;
    }
    vec2 previous = gso_first_points.xy;
    vec2 next = gso_last_points.zw;
    vec3 own = gso_side(point, start, end);
    if ((gso_flags & GSO_FOUR_SIDED) != 0u) {
        own = gso_both_sides(own, gso_side(point, next, previous));
    }
    vec3 flanks = gso_both_sides(gso_side(point, previous, start), gso_side(point, end, next));
    return gso_both_sides(own, flanks).z;
}

#ifdef GSO_CANVAS_BLURS

// The share of a Gaussian that lies below so many deviations, to 2e-4.
vec2 gso_normal_share(vec2 deviations) {
    vec2 bounded = clamp(deviations, -6.0, 6.0);
    return 1.0 / (1.0 + exp(-bounded * (1.5976 + 0.070566 * bounded * bounded)));
}

// What rounding takes from the top and bottom `radius` of a box is summed over slices, each of which
// is blurred exactly. `point` is from the middle, and all is in deviations.
float gso_blurred_box(vec2 point, vec2 half_size, float radius) {
    const int slice_count = 12;
    vec2 shares = gso_normal_share(half_size - point) - gso_normal_share(-half_size - point);
    float coverage = shares.x * shares.y;
    bool is_near_corner = radius > 0.0 && abs(point.x) > half_size.x - radius - 3.5;
    for (float side = -1.0; side <= 1.0 && is_near_corner; side += 2.0) {
        float height = side * point.y - (half_size.y - radius);
        vec2 angles = asin(clamp(vec2(height - 3.5, height + 3.5) / radius, 0.0, 1.0));
        float turn = (angles.y - angles.x) / float(slice_count);
        for (int slice = 0; slice < slice_count && turn > 0.0; slice++) {
            float angle = angles.x + turn * float(slice);
            vec2 ends = gso_normal_share(radius * sin(vec2(angle, angle + turn)) - height);
            float half_width = half_size.x - radius * (1.0 - cos(angle + 0.5 * turn));
            vec2 sides = gso_normal_share(vec2(-half_width, half_width) - point.x);
            coverage -= (ends.y - ends.x) * (shares.x - (sides.y - sides.x));
        }
    }
    return max(coverage, 0.0);
}

// A pixel's own width blurs too, by a twelfth of its square.
float gso_blurred_coverage(vec2 point) {
    vec4 box = gso_first_points;
    float deviation = sqrt(gso_frame.w * gso_frame.w + abs(determinant(gso_local_matrix())) / 12.0);
    return gso_blurred_box((point - 0.5 * (box.xy + box.zw)) / deviation,
                           0.5 * (box.zw - box.xy) / deviation, gso_last_points.x / deviation);
}

#endif

vec4 gso_stop_color(int stop) {
    return gso_premultiply(gso_unpack_unorm4x8(gso_stop_colors[stop]));
}

vec4 gso_paint(vec2 point) {
    vec4 color = gso_stop_color(0);
    if ((gso_flags & (GSO_LINEAR_GRADIENT | GSO_RADIAL_GRADIENT)) != 0u) {
        vec2 from_start = point - gso_gradient_line.xy;
        bool radial = (gso_flags & GSO_RADIAL_GRADIENT) != 0u;
        float offset = radial ? length(from_start) * gso_gradient_line.z
                              : dot(from_start, gso_gradient_line.zw);
        vec3 widths = max(gso_stop_offsets.yzw - gso_stop_offsets.xyz, 1e-6);
        vec3 progress = clamp((offset - gso_stop_offsets.xyz) / widths, 0.0, 1.0);
        color = mix(color, gso_stop_color(1), progress.x);
        color = mix(color, gso_stop_color(2), progress.y);
        color = mix(color, gso_stop_color(3), progress.z);
    }
#ifdef GSO_CANVAS_LINEAR
    color = gso_decode_premultiplied(color);
#endif
    return color * gso_opacity;
}

vec4 gso_shape(uint kind, out float coverage) {
    vec2 point = gso_local_position();
    vec4 color = gso_paint(point);
    if (kind != GSO_BOX) {
        coverage = kind == GSO_SEGMENT ? gso_segment(point) : gso_wedge(point);
        return color;
    }
#ifdef GSO_CANVAS_BLURS
    if ((gso_flags & GSO_BLURRED) != 0u) {
        coverage = gso_blurred_coverage(point);
        return color;
    }
#endif
    coverage = gso_round_box(point, gso_first_points, gso_last_points);
    float border = gso_frame.z;
    if (border > 0.0 && coverage > 0.0) {
        vec4 inner_box = gso_first_points + vec4(border, border, -border, -border);
        float inner = gso_round_box(point, inner_box, gso_last_points - border);
        color = mix(gso_tint, color, min(inner / coverage, 1.0));
    }
    return color;
}
