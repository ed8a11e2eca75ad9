/* Values that describe 3D space. As in glTF it is right-handed with +Y up, in metres and radians,
 * and cameras and lights face -Z. Any thread may call these functions. */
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

/* Turns anticlockwise, as seen from the tip of `axis`. */
GSO_API gso_quat gso_quat_from_axis(gso_vec3 axis, float angle);

/* Rolls about Z, then pitches about X, then yaws about Y. */
GSO_API gso_quat gso_quat_from_euler(float yaw, float pitch, float roll);

/* Turns -Z toward `direction`, keeping +Y as near to straight up as it can. */
GSO_API gso_quat gso_quat_facing(gso_vec3 direction);

/* Splits a matrix of scale, rotation and translation. Shear and perspective are dropped. */
GSO_API gso_transform gso_transform_from_matrix(gso_mat4 matrix);

GSO_END_DECLARATIONS

#endif
