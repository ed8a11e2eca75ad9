/* Values that describe 3D space, and their arithmetic. As in glTF it is right-handed with +Y up, in
 * metres and radians, and cameras and lights face -Z. Any thread may call these functions.
 *
 *     gso_vec3 forward = gso_quat_rotate(hero.rotation, (gso_vec3){0, 0, -1});
 *     hero.position = gso_vec3_add_scaled(hero.position, forward, speed * seconds);
 *
 * A product applies `inner` first and `outer` second, as a parent's transform follows its child's.
 * An interpolation's `amount` is 0 at `from` and 1 at `to`, and may go past either. */
#ifndef GESSO_SPATIAL_H
#define GESSO_SPATIAL_H

#include <gesso/base.h>

GSO_BEGIN_DECLARATIONS

/* A rotation, as a quaternion. It need not have unit length, and all zeroes is no rotation. */
typedef struct gso_quat {
    float x, y, z, w;
} gso_quat;

/* Scales, then rotates, then moves. */
typedef struct gso_transform {
    gso_vec3 position;
    gso_quat rotation;
    gso_vec3 scale;
} gso_transform;

/* A box along the axes. It is empty when min.x > max.x. */
typedef struct gso_bounds {
    gso_vec3 min;
    gso_vec3 max;
} gso_bounds;

typedef struct gso_ray {
    gso_vec3 origin;
    gso_vec3 direction; /* of any length but 0 */
} gso_ray;

#define GSO_PI 3.14159265358979323846f

/* The `amount` by which to interpolate toward a goal, so that half of the gap closes in each
 * `half_life` at any frame rate. A half-life of 0 gives 1. */
GSO_API float gso_damping(float half_life, float seconds);

/* What to add to one angle to reach another the short way round: from -pi to pi. */
GSO_API float gso_angle_difference(float from, float to);

/* A normalised vector has unit length however short it was, but zero stays zero. */
GSO_API gso_vec2 gso_vec2_add(gso_vec2 first, gso_vec2 second);
GSO_API gso_vec2 gso_vec2_subtract(gso_vec2 first, gso_vec2 second);
GSO_API gso_vec2 gso_vec2_scale(gso_vec2 vector, float factor);
GSO_API float gso_vec2_dot(gso_vec2 first, gso_vec2 second);
GSO_API float gso_vec2_length(gso_vec2 vector);
GSO_API float gso_vec2_distance(gso_vec2 first, gso_vec2 second);
GSO_API gso_vec2 gso_vec2_normalize(gso_vec2 vector);
GSO_API gso_vec2 gso_vec2_lerp(gso_vec2 from, gso_vec2 to, float amount);

GSO_API gso_vec3 gso_vec3_add(gso_vec3 first, gso_vec3 second);
GSO_API gso_vec3 gso_vec3_subtract(gso_vec3 first, gso_vec3 second);
GSO_API gso_vec3 gso_vec3_scale(gso_vec3 vector, float factor);
GSO_API gso_vec3 gso_vec3_add_scaled(gso_vec3 start, gso_vec3 step, float factor);
GSO_API float gso_vec3_dot(gso_vec3 first, gso_vec3 second);
GSO_API gso_vec3 gso_vec3_cross(gso_vec3 first, gso_vec3 second);
GSO_API float gso_vec3_length(gso_vec3 vector);
GSO_API float gso_vec3_distance(gso_vec3 first, gso_vec3 second);
GSO_API gso_vec3 gso_vec3_normalize(gso_vec3 vector);
GSO_API gso_vec3 gso_vec3_lerp(gso_vec3 from, gso_vec3 to, float amount);

/* These three work on each component alone. */
GSO_API gso_vec3 gso_vec3_multiply(gso_vec3 first, gso_vec3 second);
GSO_API gso_vec3 gso_vec3_min(gso_vec3 first, gso_vec3 second);
GSO_API gso_vec3 gso_vec3_max(gso_vec3 first, gso_vec3 second);

/* From 0 to pi; 0 if either has no length. */
GSO_API float gso_vec3_angle(gso_vec3 first, gso_vec3 second);

/* Bounces a vector off a plane. The normal may have any length. */
GSO_API gso_vec3 gso_vec3_reflect(gso_vec3 vector, gso_vec3 normal);

/* Goes at most `distance` toward `to`, and stops there. */
GSO_API gso_vec3 gso_vec3_move_toward(gso_vec3 from, gso_vec3 to, float distance);

GSO_API gso_vec4 gso_vec4_add(gso_vec4 first, gso_vec4 second);
GSO_API gso_vec4 gso_vec4_subtract(gso_vec4 first, gso_vec4 second);
GSO_API gso_vec4 gso_vec4_scale(gso_vec4 vector, float factor);
GSO_API float gso_vec4_dot(gso_vec4 first, gso_vec4 second);
GSO_API float gso_vec4_length(gso_vec4 vector);
GSO_API gso_vec4 gso_vec4_normalize(gso_vec4 vector);
GSO_API gso_vec4 gso_vec4_lerp(gso_vec4 from, gso_vec4 to, float amount);

/* Turns anticlockwise, as seen from the tip of `axis`. */
GSO_API gso_quat gso_quat_from_axis(gso_vec3 axis, float angle);

/* Rolls about Z, then pitches about X, then yaws about Y. */
GSO_API gso_quat gso_quat_from_euler(float yaw, float pitch, float roll);

/* The reverse: yaw, pitch and roll as x, y and z. Facing straight up or down, the roll is 0. */
GSO_API gso_vec3 gso_quat_to_euler(gso_quat rotation);

/* Turns -Z toward `direction`, keeping +Y as near to straight up as it can. */
GSO_API gso_quat gso_quat_facing(gso_vec3 direction);

/* The least rotation that takes one direction to another; none if either has no length. */
GSO_API gso_quat gso_quat_between(gso_vec3 from, gso_vec3 to);

/* These give quaternions of unit length. The last two go the short way round. */
GSO_API gso_quat gso_quat_normalize(gso_quat rotation);
GSO_API gso_quat gso_quat_multiply(gso_quat outer, gso_quat inner);
GSO_API gso_quat gso_quat_inverse(gso_quat rotation);
GSO_API gso_quat gso_quat_slerp(gso_quat from, gso_quat to, float amount);
GSO_API gso_quat gso_quat_turn_toward(gso_quat from, gso_quat to, float max_angle);

GSO_API gso_vec3 gso_quat_rotate(gso_quat rotation, gso_vec3 vector);

/* Of the rotation from one to the other: from 0 to pi. */
GSO_API float gso_quat_angle(gso_quat from, gso_quat to);

GSO_API gso_mat4 gso_mat4_identity(void);
GSO_API gso_mat4 gso_mat4_multiply(gso_mat4 outer, gso_mat4 inner);
GSO_API gso_mat4 gso_mat4_transpose(gso_mat4 matrix);

/* All zeroes if the determinant is 0. */
GSO_API gso_mat4 gso_mat4_inverse(gso_mat4 matrix);

/* A point is divided by its w, unless that is 0. A direction is scaled and rotated, not moved. */
GSO_API gso_vec4 gso_mat4_transform(gso_mat4 matrix, gso_vec4 vector);
GSO_API gso_vec3 gso_mat4_transform_point(gso_mat4 matrix, gso_vec3 point);
GSO_API gso_vec3 gso_mat4_transform_direction(gso_mat4 matrix, gso_vec3 direction);

/* The box around a box that has been scaled, rotated and moved. */
GSO_API gso_bounds gso_mat4_transform_bounds(gso_mat4 matrix, gso_bounds bounds);

/* A view matrix and two projections, as a gso_camera takes them: depth runs from -1 near to 1 far.
 * An `up` of zero is +Y. `fov` is vertical, `aspect` is width over height, and the far plane of a
 * perspective may be INFINITY. */
GSO_API gso_mat4 gso_mat4_look_at(gso_vec3 eye, gso_vec3 target, gso_vec3 up);
GSO_API gso_mat4 gso_mat4_perspective(float fov, float aspect, float near_plane, float far_plane);
GSO_API gso_mat4 gso_mat4_orthographic(float left, float right, float bottom, float top,
                                       float near_plane, float far_plane);

/* Its scale is (1, 1, 1). In a transform a scale of zero is zero. */
GSO_API gso_transform gso_transform_identity(void);

/* Splits a matrix of scale, rotation and translation. Shear and perspective are dropped. */
GSO_API gso_transform gso_transform_from_matrix(gso_mat4 matrix);
GSO_API gso_mat4 gso_transform_to_matrix(gso_transform transform);

/* A transform cannot hold the shear that comes of an uneven scale after a rotation. Where there
 * would be one, these two drop it, and only matrices are exact. A scale of 0 inverts to 0. */
GSO_API gso_transform gso_transform_multiply(gso_transform outer, gso_transform inner);
GSO_API gso_transform gso_transform_inverse(gso_transform transform);

/* Spherical for the rotation. */
GSO_API gso_transform gso_transform_lerp(gso_transform from, gso_transform to, float amount);

/* The third undoes the first, at any scale but 0. */
GSO_API gso_vec3 gso_transform_point(gso_transform transform, gso_vec3 point);
GSO_API gso_vec3 gso_transform_direction(gso_transform transform, gso_vec3 direction);
GSO_API gso_vec3 gso_transform_inverse_point(gso_transform transform, gso_vec3 point);

/* A box includes its surface. */
GSO_API bool gso_bounds_contain(gso_bounds bounds, gso_vec3 point);
GSO_API bool gso_bounds_overlap(gso_bounds first, gso_bounds second);

/* Whether a ray meets the plane through `point`, from either side, and if so where. `hit` may be
 * NULL. */
GSO_API bool gso_ray_hit_plane(gso_ray ray, gso_vec3 point, gso_vec3 normal, gso_vec3 *hit);

GSO_END_DECLARATIONS

#endif
