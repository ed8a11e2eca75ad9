// Takes the varyings from a triangle's corners to a pixel, and gives their derivatives. Each has a
// slot, and those that are flat stay as the last corner left them.

#include <gesso/scene/raster/triangle.glsl>
#include <gesso/scene/varyings.glsl>

#ifdef GSO_NEEDS_SURFACE

#define GSO_OFFSET_SLOT 0
#define GSO_NORMAL_SLOT 1
#define GSO_COLOR_SLOT 2
#define GSO_UV_SLOT 3 // and one more for each further set

// First the three corners. Then the plane of how far the value is from its base, times the weights' sum.
mat3x4 gso_slots[12];
vec4 gso_bases[12];

vec3 gso_base_corner;
mat3 gso_weights;
vec2 gso_place; // these two are in subpixels from the anchor
vec2 gso_inner_place;
vec2 gso_quad_sides; // 1 or -1: where the other pixels of its 2 x 2 are
float gso_row_sign;  // -1 where the target's rows go up

#define GSO_KEEP_CORNER 0
#define GSO_FIT_PLANE 1
#define GSO_INTERPOLATE 2

vec3 gso_weight_sum() {
    return vec3(1.0) * gso_weights;
}

vec4 gso_from_base(int slot, vec2 place) {
    vec3 point = vec3(place, 1.0);
    return gso_slots[slot] * (point / dot(gso_weight_sum(), point));
}

// The differences within the pixel's 2 x 2, as dFdx() and dFdy() give them.
mat2x4 gso_slot_steps(int slot) {
    const float pixel = float(GSO_SUBPIXELS);
    vec3 sum = gso_weight_sum();
    vec2 scales = pixel / (dot(sum, vec3(gso_place, 1.0)) + gso_quad_sides * pixel * sum.xy);
    vec4 here = gso_from_base(slot, gso_place);
    return mat2x4((gso_slots[slot][0] - here * sum.x) * scales.x,
                  (gso_slots[slot][1] - here * sum.y) * (scales.y * gso_row_sign));
}

// The action and the slot are constants, so one branch is left.
vec4 gso_carry(int action, int slot, vec4 value, vec2 place) {
    mat3x4 kept = gso_slots[slot];
    if (action == GSO_KEEP_CORNER) {
        gso_slots[slot] = mat3x4(kept[1], kept[2], value);
    } else if (action == GSO_FIT_PLANE) {
        vec4 base = kept * gso_base_corner;
        gso_bases[slot] = base;
        gso_slots[slot] = mat3x4(kept[0] - base, kept[1] - base, kept[2] - base) * gso_weights;
    }
    return action == GSO_INTERPOLATE ? gso_bases[slot] + gso_from_base(slot, place) : value;
}

void gso_carry_uvs(int action) {
#ifdef GSO_HAS_UV0
    gso_uv0 = gso_carry(action, GSO_UV_SLOT, gso_uv0.xyxy, gso_place).xy;
#endif
#ifdef GSO_HAS_UV1
    gso_uv1 = gso_carry(action, GSO_UV_SLOT + 1, gso_uv1.xyxy, gso_place).xy;
#endif
#ifdef GSO_MESH_UV2
    gso_uv2 = gso_carry(action, GSO_UV_SLOT + 2, gso_uv2.xyxy, gso_place).xy;
#endif
#ifdef GSO_MESH_UV3
    gso_uv3 = gso_carry(action, GSO_UV_SLOT + 3, gso_uv3.xyxy, gso_place).xy;
#endif
}

void gso_carry_varyings(int action) {
    gso_offset = gso_carry(action, GSO_OFFSET_SLOT, gso_offset.xyzz, gso_place).xyz;
    gso_carry_uvs(action);
#ifdef GSO_MESH_NORMAL
    gso_normal = gso_carry(action, GSO_NORMAL_SLOT, gso_normal.xyzz, gso_place).xyz;
#endif
#ifdef GSO_COLOR_VARIES
    gso_color = gso_carry(action, GSO_COLOR_SLOT, gso_color, gso_inner_place);
#endif
#ifdef GSO_MESH_TANGENT
    gso_tangent = gso_carry(action, 7, gso_tangent, gso_place);
#endif
#ifdef GSO_CUSTOM_SURFACE
    gso_mesh_position = gso_carry(action, 8, gso_mesh_position.xyzz, gso_place).xyz;
#endif
#if defined(GSO_PASSES_DATA) && defined(GSO_CUSTOM_VERTEX)
    gso_surface_input = gso_carry(action, 9, gso_surface_input, gso_place);
#endif
#ifdef GSO_SMOOTHS_TERMINATOR
    gso_tangent_plane = gso_carry(action, 10, vec4(gso_tangent_plane), gso_place).x;
#endif
#ifdef GSO_TRACKS_MOTION
    gso_past_offset = gso_carry(action, 11, gso_past_offset.xyzz, gso_place).xyz;
#endif
}

vec4 gso_inner_value(int slot) {
    return gso_bases[slot] + gso_from_base(slot, gso_inner_place);
}

void gso_fit_varyings(gso_triangle triangle) {
    gso_base_corner = triangle.base_corner;
    gso_weights = triangle.weights;
    gso_carry_varyings(GSO_FIT_PLANE);
}

// `samples` has a bit for each that the triangle has.
void gso_interpolate(gso_triangle triangle, ivec2 pixel, uint samples) {
    ivec2 corner = gso_pixel_corner(pixel) - triangle.anchor;
    ivec2 sum = ivec2(0);
    for (int i = 0; i < GSO_SAMPLES; i++) {
        sum += gso_sample_place(i) * int(samples >> i & 1u);
    }
    gso_place = vec2(corner + GSO_SUBPIXELS / 2);
    gso_inner_place = GSO_SAMPLES > 1 ? vec2(corner) + vec2(sum) / float(bitCount(samples)) : gso_place;
    gso_quad_sides = vec2(1 - 2 * (pixel + gso_raster.corner & 1));
    gso_row_sign = gso_raster.bottom_up != 0 ? -1.0 : 1.0;
    gso_carry_varyings(GSO_INTERPOLATE);
#ifdef GSO_INNER_OFFSET
    gso_inner_offset = gso_inner_value(GSO_OFFSET_SLOT).xyz;
#endif
#ifdef GSO_INNER_NORMAL
    gso_inner_normal = gso_inner_value(GSO_NORMAL_SLOT).xyz;
#endif
#ifdef GSO_INNER_UV0
    gso_inner_uv0 = gso_inner_value(GSO_UV_SLOT).xy;
#endif
#ifdef GSO_INNER_UV1
    gso_inner_uv1 = gso_inner_value(GSO_UV_SLOT + 1).xy;
#endif
}

// For the derivative of a value that is worked out from the varyings. This gives them the values of the
// pixel's neighbour along an axis, and called again puts them back. It returns what to multiply the
// neighbour's value less the pixel's by.
float gso_swap_with_neighbor(int axis) {
    float side = gso_quad_sides[axis];
    gso_place[axis] += side * float(GSO_SUBPIXELS);
    gso_quad_sides[axis] = -side;
    gso_carry_varyings(GSO_INTERPOLATE);
    return axis == 0 ? side : side * gso_row_sign;
}

#endif
