// Shapes one segment of a ribbon. engine/scene/particles/ribbon.h has the segments' layout.
//
// A vertex's uv says which end it is at, and which side: -1, 1, or 0 for the point itself. uv1.x is
// how far around the rim it is, from the segment's side to where the neighbour takes over. Widths
// are laid out parallel to the picture. Two segments meet along the line that halves their angle,
// and both work its vertices out from the same numbers, so they leave no gap and do not overlap.

#include <gesso/scene/table.glsl>

uniform sampler2D ribbon_segments;
uniform vec4 ribbon_rows[3];
uniform ivec3 ribbon_style; // widths are in pixels; ends are flat; it is blended

vec3 place_point(vec3 point) {
    return vec4(point, 1.0) * mat3x4(ribbon_rows[0], ribbon_rows[1], ribbon_rows[2]);
}

// What the picture divides a point's offset from the eye by.
float divisor_of(vec3 point) {
    return gso_frame.perspective > 0.0 ? dot(point, gso_frame.forward) : 1.0;
}

// A segment as it is seen from one of its ends.
struct arm {
    vec3 direction; // in the picture, away from that end
    float reach;    // how long it looks, at the depth of that end. 0 if it points at the eye
};

arm arm_of(vec3 joint, vec3 step) {
    vec3 sight = gso_frame.perspective > 0.0 ? joint : gso_frame.forward;
    vec3 seen = step * divisor_of(joint) - sight * dot(step, gso_frame.forward);
    float square = dot(seen, seen);
    if (square <= 1e-10 * dot(step, step) * dot(sight, sight)) {
        return arm(gso_frame.right, 0.0);
    }
    return arm(seen * inversesqrt(square), sqrt(square) / max(divisor_of(joint + step), 1e-15));
}

vec3 left_of(vec3 direction) {
    return cross(direction, gso_frame.forward);
}

// On the inside of a turn the edges of two segments cross, and both end there. Where a segment is
// too short for that they overlap, but in a tight curve of short ones they meet at its centre.
vec3 inner_corner(arm before, arm after, vec3 own_edge, vec3 own_direction, vec3 bisector, float radius) {
    float sine = 0.5 * length(before.direction + after.direction); // of half the turn
    float cosine = 0.5 * length(before.direction - after.direction);
    float room = 0.5 * min(before.reach, after.reach);
    if (radius * sine <= room * cosine) {
        return -bisector * (radius / cosine);
    }
    float apart = ribbon_style.z != 0 ? smoothstep(radius, 3.0 * radius, max(before.reach, after.reach)) : 1.0;
    return mix(-bisector * (room / sine), own_edge * radius + own_direction * room, apart);
}

struct corner {
    vec3 offset;
    float across; // its distance from the line, with the sign of its side
};

corner corner_at(arm before, arm after, bool is_end, bool is_tip, float side, float around, float radius) {
    arm own = is_end ? before : after;
    vec3 edge = side * left_of(is_end ? -own.direction : own.direction);
    vec3 bisector = -own.direction;
    if (before.reach > 0.0 && after.reach > 0.0) {
        vec3 both_edges = left_of(after.direction - before.direction);
        vec3 inward = before.direction + after.direction;
        float outer_side = dot(left_of(before.direction), after.direction) > 0.0 ? 1.0 : -1.0;
        bisector = normalize(outer_side * both_edges - inward);
        if (side != outer_side) {
            vec3 offset = inner_corner(before, after, edge, own.direction, bisector, radius);
            return corner(offset, side * dot(offset, edge));
        }
    } else if (is_tip && ribbon_style.y != 0) {
        around = 0.0;
    }
    return corner(radius * (around == 1.0 ? bisector : normalize(mix(edge, bisector, around))), side * radius);
}

void gso_vertex(inout gso_vertex_data vertex) {
    bool is_end = vertex.uv.x > 0.5;
    float side = vertex.uv.y;
    int first = 6 * vertex.copy;
    int own = first + (is_end ? 2 : 1);
    int other = first + (is_end ? 1 : 2);
    vec4 previous = gso_table_read(ribbon_segments, own - 1);
    vec4 here = gso_table_read(ribbon_segments, own);
    vec4 next = gso_table_read(ribbon_segments, own + 1);
    vec3 point = place_point(here.xyz);
    vec3 back = place_point(previous.xyz) - point;
    vec3 on = place_point(next.xyz) - point;
    bool is_tip = (is_end ? next.xyz : previous.xyz) == here.xyz;
    back = is_tip && !is_end ? vec3(0.0) : back;
    on = is_tip && is_end ? vec3(0.0) : on;

    // An end behind the eye is moved up to it, where a pixel has no size. The near plane then cuts
    // a shape whose edges are right.
    float divisor = divisor_of(vertex.from_eye + point);
    vec3 along = is_end ? back : on;
    float share = divisor < 0.0 ? min(-divisor / max(divisor_of(along), 1e-15), 1.0) : 0.0;
    arm before = arm_of(vertex.from_eye + point, divisor < 0.0 && !is_end ? vec3(0.0) : back);
    arm after = arm_of(vertex.from_eye + point, divisor < 0.0 && is_end ? vec3(0.0) : on);
    point += along * share;
    float radius = mix(here.w, gso_table_read(ribbon_segments, other).w, share);
    vec2 us = vec2(gso_table_read(ribbon_segments, first).w, gso_table_read(ribbon_segments, first + 3).w);
    vec4 color = mix(gso_table_read(ribbon_segments, own + 3), gso_table_read(ribbon_segments, other + 3), share);

    // A blended ribbon has half a pixel more on each side, to fade in, and below a pixel in width
    // it gets fainter and no thinner.
    float pixel = gso_frame.pixel_size * max(divisor, 0.0);
    radius *= ribbon_style.x != 0 ? pixel : 1.0;
    if (ribbon_style.z != 0) {
        color.a *= radius < 0.5 * pixel ? radius / (0.5 * pixel) : 1.0;
        radius = max(radius, 0.5 * pixel) + 0.5 * pixel;
    }

    corner placed = corner(vec3(0.0), 0.0);
    if (side != 0.0 && radius > 0.0) {
        placed = corner_at(before, after, is_end, is_tip, side, divisor < 0.0 ? 0.0 : vertex.uv1.x, radius);
    }
    vertex.world_offset = point + placed.offset;
    vertex.color *= color;
    vertex.uv = vec2(is_end ? mix(us.y, us.x, share) : mix(us.x, us.y, share), 0.0);
    vertex.uv1 = vec2(placed.across, radius);
    vertex.data = vec4(placed.offset, 0.0);
}
