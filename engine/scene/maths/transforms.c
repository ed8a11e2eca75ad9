/* The public arithmetic of matrices and transforms. */
#include "scene/geometry.h"

gso_mat4 gso_mat4_identity(void)
{
    return gso_from_mat4s(glms_mat4_identity());
}

gso_mat4 gso_mat4_multiply(gso_mat4 outer, gso_mat4 inner)
{
    return gso_from_mat4s(glms_mat4_mul(gso_mat4s(&outer), gso_mat4s(&inner)));
}

gso_mat4 gso_mat4_transpose(gso_mat4 matrix)
{
    return gso_from_mat4s(glms_mat4_transpose(gso_mat4s(&matrix)));
}

gso_mat4 gso_mat4_inverse(gso_mat4 matrix)
{
    const mat4s inverse = glms_mat4_inv(gso_mat4s(&matrix));
    return gso_all_finite(&inverse, sizeof matrix) ? gso_from_mat4s(inverse) : (gso_mat4){{0}};
}

gso_vec4 gso_mat4_transform(gso_mat4 matrix, gso_vec4 vector)
{
    const vec4s product =
        glms_mat4_mulv(gso_mat4s(&matrix), (vec4s){{vector.x, vector.y, vector.z, vector.w}});
    return (gso_vec4){product.x, product.y, product.z, product.w};
}

gso_vec3 gso_mat4_transform_point(gso_mat4 matrix, gso_vec3 point)
{
    const gso_vec4 product = gso_mat4_transform(matrix, gso_extend(point, 1.0f));
    const float w = product.w != 0.0f ? product.w : 1.0f;
    return (gso_vec3){product.x / w, product.y / w, product.z / w};
}

gso_vec3 gso_mat4_transform_direction(gso_mat4 matrix, gso_vec3 direction)
{
    return gso_from_vec3s(glms_mat4_mulv3(gso_mat4s(&matrix), gso_vec3s(direction), 0.0f));
}

gso_bounds gso_mat4_transform_bounds(gso_mat4 matrix, gso_bounds bounds)
{
    const gso_mat3x4 affine = gso_mat3x4_from_mat4(gso_mat4s(&matrix));
    return gso_bounds_transform(&bounds, &affine);
}

gso_mat4 gso_mat4_look_at(gso_vec3 eye, gso_vec3 target, gso_vec3 up)
{
    const mat4s view = gso_look_along(gso_vec3s(gso_vec3_subtract(target, eye)),
                                      gso_vec3_is_zero(up) ? GLMS_YUP : gso_vec3s(up));
    return gso_from_mat4s(glms_translate(view, glms_vec3_negate(gso_vec3s(eye))));
}

gso_mat4 gso_mat4_perspective(float fov, float aspect, float near_plane, float far_plane)
{
    mat4s projection = glms_perspective(fov, aspect, near_plane, far_plane);
    if (isinf(far_plane)) {
        projection.raw[2][2] = -1.0f;
        projection.raw[3][2] = -2.0f * near_plane;
    }
    return gso_from_mat4s(projection);
}

gso_mat4 gso_mat4_orthographic(float left, float right, float bottom, float top, float near_plane,
                               float far_plane)
{
    return gso_from_mat4s(glms_ortho(left, right, bottom, top, near_plane, far_plane));
}

gso_transform gso_transform_identity(void)
{
    return (gso_transform){.rotation = {0.0f, 0.0f, 0.0f, 1.0f}, .scale = {1.0f, 1.0f, 1.0f}};
}

gso_mat4 gso_transform_to_matrix(gso_transform transform)
{
    const gso_mat3x4 affine = gso_mat3x4_from_transform(&transform);
    return gso_from_mat4s(gso_mat3x4_to_mat4(&affine));
}

static bool is_even(gso_vec3 scale)
{
    return scale.x == scale.y && scale.y == scale.z;
}

/* An uneven scale does not commute with a rotation, so there these two go by way of a matrix. */
gso_transform gso_transform_multiply(gso_transform outer, gso_transform inner)
{
    if (!is_even(outer.scale)) {
        return gso_transform_from_matrix(
            gso_mat4_multiply(gso_transform_to_matrix(outer), gso_transform_to_matrix(inner)));
    }
    return (gso_transform){gso_transform_point(outer, inner.position),
                           gso_quat_multiply(outer.rotation, inner.rotation),
                           gso_vec3_multiply(outer.scale, inner.scale)};
}

static gso_vec3 reciprocals(gso_vec3 scale)
{
    return (gso_vec3){scale.x != 0.0f ? 1.0f / scale.x : 0.0f,
                      scale.y != 0.0f ? 1.0f / scale.y : 0.0f,
                      scale.z != 0.0f ? 1.0f / scale.z : 0.0f};
}

gso_transform gso_transform_inverse(gso_transform transform)
{
    const gso_quat back = gso_quat_inverse(transform.rotation);
    const gso_transform unturn = {
        gso_quat_rotate(back, gso_vec3_scale(transform.position, -1.0f)), back, {1.0f, 1.0f, 1.0f}};
    return gso_transform_multiply((gso_transform){.scale = reciprocals(transform.scale)}, unturn);
}

gso_transform gso_transform_lerp(gso_transform from, gso_transform to, float amount)
{
    return (gso_transform){gso_vec3_lerp(from.position, to.position, amount),
                           gso_quat_slerp(from.rotation, to.rotation, amount),
                           gso_vec3_lerp(from.scale, to.scale, amount)};
}

gso_vec3 gso_transform_point(gso_transform transform, gso_vec3 point)
{
    return gso_vec3_add(transform.position, gso_transform_direction(transform, point));
}

gso_vec3 gso_transform_direction(gso_transform transform, gso_vec3 direction)
{
    return gso_quat_rotate(transform.rotation, gso_vec3_multiply(transform.scale, direction));
}

gso_vec3 gso_transform_inverse_point(gso_transform transform, gso_vec3 point)
{
    const gso_vec3 offset = gso_vec3_subtract(point, transform.position);
    return gso_vec3_multiply(reciprocals(transform.scale),
                             gso_quat_rotate(gso_quat_inverse(transform.rotation), offset));
}
