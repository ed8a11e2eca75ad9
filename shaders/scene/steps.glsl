// How the varyings change from one pixel to the next. A fragment shader asks its neighbours, and a
// compute shader works it out from the triangle.

#include <gesso/scene/varyings.glsl>

vec3 gso_unit(vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 1e-36));
}

#ifdef GSO_COMPUTE

mat2x3 gso_offset_steps() {
    return mat2x3(gso_slot_steps(GSO_OFFSET_SLOT));
}

// Of the surface's geometric normal.
mat2x3 gso_normal_steps(vec3 normal) {
#ifdef GSO_MESH_NORMAL
    mat2x3 steps = mat2x3(gso_slot_steps(GSO_NORMAL_SLOT));
    vec2 sides = gso_quad_sides * vec2(1.0, gso_row_sign);
    vec3 here = gso_unit(gso_normal);
    return mat2x3((gso_unit(gso_normal + steps[0] * sides.x) - here) * sides.x,
                  (gso_unit(gso_normal + steps[1] * sides.y) - here) * sides.y);
#else
    return mat2x3(0.0);
#endif
}

// Of the vertices' alpha times a factor.
vec2 gso_alpha_steps(float factor) {
#ifdef GSO_COLOR_VARIES
    return factor * transpose(gso_slot_steps(GSO_COLOR_SLOT))[3];
#else
    return vec2(0.0);
#endif
}

#else

mat2x3 gso_offset_steps() {
    return mat2x3(dFdx(gso_offset), dFdy(gso_offset));
}

mat2x3 gso_normal_steps(vec3 normal) {
    return mat2x3(dFdx(normal), dFdy(normal));
}

vec2 gso_alpha_steps(float factor) {
    return vec2(dFdx(factor * gso_color.a), dFdy(factor * gso_color.a));
}

#endif
