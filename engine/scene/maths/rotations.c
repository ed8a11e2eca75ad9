/* The public arithmetic of quaternions. */
#include "scene/geometry.h"

static const gso_quat no_rotation = {0.0f, 0.0f, 0.0f, 1.0f};

static versors unit(gso_quat rotation)
{
    return gso_versors(gso_quat_normalize(rotation));
}

gso_quat gso_quat_normalize(gso_quat rotation)
{
    const gso_vec4 parts =
        gso_vec4_normalize((gso_vec4){rotation.x, rotation.y, rotation.z, rotation.w});
    return gso_vec4_dot(parts, parts) == 0.0f ? no_rotation
                                              : (gso_quat){parts.x, parts.y, parts.z, parts.w};
}

gso_quat gso_quat_multiply(gso_quat outer, gso_quat inner)
{
    return gso_from_versors(glms_quat_mul(unit(outer), unit(inner)));
}

gso_quat gso_quat_inverse(gso_quat rotation)
{
    return gso_from_versors(glms_quat_conjugate(unit(rotation)));
}

gso_vec3 gso_quat_rotate(gso_quat rotation, gso_vec3 vector)
{
    return gso_from_vec3s(glms_quat_rotatev(unit(rotation), gso_vec3s(vector)));
}

/* Its direction is the axis, and its length the angle, which is at most pi. */
static gso_vec3 turn_between(gso_quat from, gso_quat to)
{
    const gso_quat turn = gso_quat_multiply(to, gso_quat_inverse(from));
    const gso_vec3 axis = {turn.x, turn.y, turn.z};
    const float angle = 2.0f * atan2f(gso_vec3_length(axis), fabsf(turn.w));
    return gso_vec3_scale(gso_vec3_normalize(axis), turn.w < 0.0f ? -angle : angle);
}

float gso_quat_angle(gso_quat from, gso_quat to)
{
    return gso_vec3_length(turn_between(from, to));
}

/* cglm's own stands still between rotations that are under a milliradian apart. */
gso_quat gso_quat_slerp(gso_quat from, gso_quat to, float amount)
{
    const gso_vec3 turn = turn_between(from, to);
    return gso_quat_multiply(gso_quat_from_axis(turn, amount * gso_vec3_length(turn)), from);
}

gso_quat gso_quat_turn_toward(gso_quat from, gso_quat to, float max_angle)
{
    const gso_vec3 turn = turn_between(from, to);
    return gso_vec3_length(turn) <= max_angle
               ? gso_quat_normalize(to)
               : gso_quat_multiply(gso_quat_from_axis(turn, max_angle), from);
}

gso_quat gso_quat_between(gso_vec3 from, gso_vec3 to)
{
    const float angle = gso_vec3_angle(from, to);
    const gso_vec3 start = gso_vec3_normalize(from);
    const gso_vec3 end = gso_vec3_normalize(to);
    /* Near a half turn the sum keeps the digits that a plain cross product would lose. */
    gso_vec3 axis = gso_vec3_cross(start, angle > GLM_PI_2f ? gso_vec3_add(start, end) : end);
    if (angle > GLM_PI_2f && gso_vec3_length(axis) < 4.0f * FLT_EPSILON) {
        /* Any axis across them would do. The most upright one keeps a walker on its feet. */
        const gso_vec3 near = fabsf(start.y) < 0.9f ? (gso_vec3){0, 1, 0} : (gso_vec3){1, 0, 0};
        axis = gso_vec3_add_scaled(near, start, -gso_vec3_dot(near, start));
    }
    return gso_quat_from_axis(axis, angle);
}

gso_vec3 gso_quat_to_euler(gso_quat rotation)
{
    const mat3s axes = glms_quat_mat3(unit(rotation));
    const vec3s back = axes.col[2];
    const float level = hypotf(back.x, back.z);
    const float pitch = atan2f(-back.y, level);
    if (level < 3e-4f) {
        return (gso_vec3){atan2f(-axes.col[0].z, axes.col[0].x), pitch, 0.0f};
    }
    return (gso_vec3){atan2f(back.x, back.z), pitch, atan2f(axes.col[0].y, axes.col[1].y)};
}
