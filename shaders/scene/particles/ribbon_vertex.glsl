// Shapes one segment of a ribbon, whose width is laid out parallel to the picture.
//
// A vertex's uv says which end it is at, and which side: -1, 1, or 0 for the point itself. uv1.x is
// how far around the rim it is, from the segment's side to where the neighbour takes over.

#include <gesso/scene/particles/ribbon_table.glsl>

// A segment as it is seen from one of its ends.
struct arm {
    vec3 direction; // in the picture, away from that end
    float reach;    // how long it looks, at the depth of that end. 0 if it points at the eye
};

arm arm_of(vec3 point, vec3 step, vec3 fallback) {
    vec3 sight = gso_frame.perspective > 0.0 ? point : gso_frame.forward;
    vec3 seen = step * divisor_of(point) - sight * dot(step, gso_frame.forward);
    float square = dot(seen, seen);
    if (square <= 1e-10 * dot(step, step) * dot(sight, sight)) {
        return arm(fallback, 0.0);
    }
    return arm(seen * inversesqrt(square), sqrt(square) / max(divisor_of(point + step), 1e-15));
}

struct joint {
    arm before;
    arm after;
    bool is_end; // of this segment, and not its start
    bool is_tip; // of the whole ribbon
    float radius;
    float pixel;
};

vec3 left_of(vec3 direction) {
    return cross(direction, gso_frame.forward);
}

#ifdef GSO_BLEND
// A box with a pixel to spare around all that ribbon_stroke.glsl can give to the segment. The
// wedge outside a turn goes to the segment before it.
vec4 rim_offset(joint at, vec3 edge, vec3 outward, float around) {
    float radius = max(at.radius, 0.5 * at.pixel) + 1.5 * at.pixel;
    float share = 1.0;
    if (min(at.before.reach, at.after.reach) > 0.05 * at.pixel) {
        bool is_sharp = dot(at.before.direction, at.after.direction) > 0.0;
        float sine = length(cross(at.before.direction, at.after.direction));
        share = !at.is_end ? 0.0 : is_sharp ? 1.0 : sine;
    }
    float overhang = around > 0.0 ? share * radius + 1.5 * at.pixel : 0.0;
    return vec4(outward * overhang + (around < 1.0 ? edge * radius : vec3(0.0)), 0.0);
}
#else
// Two segments meet along the line that halves their angle. Both work its vertices out from the
// same numbers, so they leave no gap. w is the distance from the line.
vec4 rim_offset(joint at, vec3 edge, vec3 outward, float around) {
    vec3 bisector = outward;
    if (at.before.reach > 0.0 && at.after.reach > 0.0) {
        vec3 along = at.after.direction - at.before.direction;
        vec3 inward = at.after.direction + at.before.direction;
        float outer_side = dot(left_of(at.before.direction), at.after.direction) > 0.0 ? 1.0 : -1.0;
        bisector = normalize(outer_side * left_of(along) - inward);

        // Inside the turn their edges end where they cross, or overlap if they are too short.
        if (outer_side * dot(edge, left_of(at.is_end ? outward : -outward)) < 0.0) {
            float room = 0.5 * min(at.before.reach, at.after.reach);
            bool crosses = at.radius * length(inward) <= room * length(along);
            return vec4(crosses ? -bisector * (2.0 * at.radius / length(along))
                                : edge * at.radius - outward * room, at.radius);
        }
    } else if (at.is_tip && ribbon_style.y != 0) {
        around = 0.0;
    }
    return vec4(around == 1.0 ? bisector : normalize(mix(edge, bisector, around)), 1.0) * at.radius;
}
#endif

void gso_vertex(inout gso_vertex_data vertex) {
    bool is_end = vertex.uv.x > 0.5;
    float side = vertex.uv.y;
    int own = is_end ? RIBBON_END : RIBBON_START;
    int other = is_end ? RIBBON_START : RIBBON_END;
    vec3 previous = ribbon_texel(vertex.copy, own - 1).xyz;
    vec4 here = ribbon_texel(vertex.copy, own);
    vec3 next = ribbon_texel(vertex.copy, own + 1).xyz;
    vec3 point = place_point(here.xyz);
    vec3 back = previous == here.xyz ? vec3(0.0) : place_point(previous) - point;
    vec3 on = next == here.xyz ? vec3(0.0) : place_point(next) - point;

    // An end behind the eye is moved up to it, where a pixel has no size. The near plane then cuts
    // a shape whose edges are right.
    float divisor = divisor_of(vertex.from_eye + point);
    bool is_behind = divisor < 0.0;
    vec3 along = is_end ? back : on;
    float share = is_behind ? min(-divisor / max(divisor_of(along), 1e-15), 1.0) : 0.0;
    float pixel = gso_frame.pixel_size * max(divisor, 0.0);
    float radius = mix(here.w, ribbon_texel(vertex.copy, other).w, share);
    joint at = joint(arm_of(vertex.from_eye + point, is_behind && !is_end ? vec3(0.0) : back, -gso_frame.right),
                     arm_of(vertex.from_eye + point, is_behind && is_end ? vec3(0.0) : on, gso_frame.right),
                     is_end, (is_end ? next : previous) == here.xyz,
                     ribbon_style.x != 0 ? radius * pixel : radius, pixel);

    vec3 outward = -(is_end ? at.before.direction : at.after.direction);
    vec3 edge = side * left_of(is_end ? outward : -outward);
    vec4 offset = side == 0.0 ? vec4(0.0) : rim_offset(at, edge, outward, is_behind ? 0.0 : vertex.uv1.x);
    vertex.world_offset = point + along * share + offset.xyz;
#ifdef GSO_BLEND
    vertex.data = vec4(vertex.from_eye, vertex.copy);
#else
    float to_end = is_end ? 1.0 - share : share;
    vertex.color *= mix(ribbon_texel(vertex.copy, RIBBON_START_COLOR),
                        ribbon_texel(vertex.copy, RIBBON_END_COLOR), to_end);
    vertex.uv.x = mix(ribbon_texel(vertex.copy, RIBBON_BEFORE).w,
                      ribbon_texel(vertex.copy, RIBBON_AFTER).w, to_end);
    vertex.uv1 = vec2(side * offset.w, at.radius);
    vertex.data = offset;
#endif
}
