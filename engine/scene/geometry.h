/* cglm, conversions between its types and the public ones, and the two types it lacks: 3x4
 * matrices, and boxes that can be empty. cglm's matrices may need more alignment than an allocator
 * gives, so they live on the stack only. */
#ifndef GESSO_SCENE_GEOMETRY_H
#define GESSO_SCENE_GEOMETRY_H

#include "base/numbers.h"

#include <gesso/spatial.h>

#define CGLM_ALL_UNALIGNED
#include <cglm/struct.h>

#include <float.h>
#include <math.h>
#include <string.h>

/* The way that cameras and lights face. */
#define GSO_FORWARD ((vec3s){{0.0f, 0.0f, -1.0f}})

static inline vec3s gso_vec3s(gso_vec3 vector)
{
    return (vec3s){{vector.x, vector.y, vector.z}};
}

static inline gso_vec3 gso_from_vec3s(vec3s vector)
{
    return (gso_vec3){vector.x, vector.y, vector.z};
}

static inline gso_vec4 gso_extend(gso_vec3 vector, float w)
{
    return (gso_vec4){vector.x, vector.y, vector.z, w};
}

static inline versors gso_versors(gso_quat rotation)
{
    return (versors){{rotation.x, rotation.y, rotation.z, rotation.w}};
}

static inline gso_quat gso_from_versors(versors rotation)
{
    return (gso_quat){rotation.x, rotation.y, rotation.z, rotation.w};
}

static inline mat4s gso_mat4s(const gso_mat4 *matrix)
{
    mat4s result;
    memcpy(&result, matrix, sizeof *matrix);
    return result;
}

static inline gso_mat4 gso_from_mat4s(mat4s matrix)
{
    gso_mat4 result;
    memcpy(&result, &matrix, sizeof result);
    return result;
}

static inline bool gso_vec3_is_zero(gso_vec3 vector)
{
    return vector.x == 0.0f && vector.y == 0.0f && vector.z == 0.0f;
}

/* Of unit length, or zero for zero. cglm's own gives zero for any vector under 1e-7 long. */
vec3s gso_normalize(vec3s vector);

/* Of unit length, however short the vector is; -Z for one of no length. */
vec3s gso_direction_of(vec3s vector);

/* Finite, and not negative. */
static inline bool gso_is_amount(float value)
{
    return value >= 0.0f && value <= FLT_MAX;
}

/* Whether `size` bytes of floats hold no infinity or NaN. */
static inline bool gso_all_finite(const void *floats, size_t size)
{
    const uint32_t exponent_bits = 0x7F800000U;
    uint32_t carries = 0;
    for (size_t offset = 0; offset < size; offset += sizeof(float)) {
        uint32_t bits = 0;
        memcpy(&bits, (const char *)floats + offset, sizeof bits);
        /* Only an exponent of all ones carries into the sign. */
        carries |= (bits & exponent_bits) + 0x00800000U;
    }
    return !(carries >> 31);
}

/* The top three rows of a matrix whose last row is (0, 0, 0, 1). */
typedef struct gso_mat3x4 {
    float rows[3][4];
} gso_mat3x4;

gso_mat3x4 gso_mat3x4_from_transform(const gso_transform *transform);
gso_mat3x4 gso_mat3x4_multiply(const gso_mat3x4 *outer, const gso_mat3x4 *inner);

/* `w` is 1 for a point and 0 for a direction. */
static inline vec3s gso_mat3x4_apply(const gso_mat3x4 *matrix, vec3s vector, float w)
{
    vec3s result;
    for (int row = 0; row < 3; row++) {
        const float *factors = matrix->rows[row];
        result.raw[row] =
            factors[0] * vector.x + factors[1] * vector.y + factors[2] * vector.z + factors[3] * w;
    }
    return result;
}

static inline vec3s gso_mat3x4_position(const gso_mat3x4 *matrix)
{
    return (vec3s){{matrix->rows[0][3], matrix->rows[1][3], matrix->rows[2][3]}};
}

/* The length of its longest axis. */
static inline float gso_mat3x4_largest_scale(const gso_mat3x4 *matrix)
{
    float most = 0.0f;
    for (int axis = 0; axis < 3; axis++) {
        const vec3s column = {
            {matrix->rows[0][axis], matrix->rows[1][axis], matrix->rows[2][axis]}};
        most = gso_max_float(most, glms_vec3_norm2(column));
    }
    return sqrtf(most);
}

gso_mat3x4 gso_mat3x4_from_mat4(mat4s matrix);
mat4s gso_mat3x4_to_mat4(const gso_mat3x4 *matrix);

static inline gso_bounds gso_bounds_empty(void)
{
    return (gso_bounds){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
}

static inline bool gso_bounds_is_empty(const gso_bounds *bounds)
{
    return bounds->min.x > bounds->max.x;
}

static inline void gso_bounds_merge(gso_bounds *bounds, const gso_bounds *other)
{
    bounds->min.x = gso_min_float(bounds->min.x, other->min.x);
    bounds->min.y = gso_min_float(bounds->min.y, other->min.y);
    bounds->min.z = gso_min_float(bounds->min.z, other->min.z);
    bounds->max.x = gso_max_float(bounds->max.x, other->max.x);
    bounds->max.y = gso_max_float(bounds->max.y, other->max.y);
    bounds->max.z = gso_max_float(bounds->max.z, other->max.z);
}

static inline void gso_bounds_add_point(gso_bounds *bounds, gso_vec3 point)
{
    gso_bounds_merge(bounds, &(gso_bounds){point, point});
}

static inline vec3s gso_bounds_center(const gso_bounds *bounds)
{
    return glms_vec3_center(gso_vec3s(bounds->min), gso_vec3s(bounds->max));
}

/* Half of its size along each axis. */
static inline vec3s gso_bounds_extent(const gso_bounds *bounds)
{
    return glms_vec3_scale(glms_vec3_sub(gso_vec3s(bounds->max), gso_vec3s(bounds->min)), 0.5f);
}

/* Bits 0 to 2 of `corner` choose the greater x, y and z. */
static inline vec3s gso_bounds_corner(const gso_bounds *bounds, int corner)
{
    return (vec3s){{corner & 1 ? bounds->max.x : bounds->min.x,
                    corner & 2 ? bounds->max.y : bounds->min.y,
                    corner & 4 ? bounds->max.z : bounds->min.z}};
}

/* The box around `count` transformed copies of `bounds`. The matrices are `stride` bytes apart. */
gso_bounds gso_bounds_of_copies(const gso_bounds *bounds, const gso_mat3x4 *matrices, size_t stride,
                                size_t count);

/* The box around `count` boxes, each widened by adding `reach` and then given its own transform. */
gso_bounds gso_bounds_of_parts(const gso_bounds *parts, const gso_mat3x4 *matrices, size_t count,
                               const gso_bounds *reach);

static inline gso_bounds gso_bounds_transform(const gso_bounds *bounds, const gso_mat3x4 *matrix)
{
    return gso_bounds_of_copies(bounds, matrix, 0, 1);
}

static inline gso_bounds gso_bounds_shift(const gso_bounds *bounds, vec3s offset)
{
    return (gso_bounds){gso_from_vec3s(glms_vec3_add(gso_vec3s(bounds->min), offset)),
                        gso_from_vec3s(glms_vec3_add(gso_vec3s(bounds->max), offset))};
}

static inline gso_bounds gso_bounds_widen(const gso_bounds *bounds, float margin)
{
    return (gso_bounds){gso_from_vec3s(glms_vec3_subs(gso_vec3s(bounds->min), margin)),
                        gso_from_vec3s(glms_vec3_adds(gso_vec3s(bounds->max), margin))};
}

/* The two must overlap. */
static inline gso_bounds gso_bounds_intersect(const gso_bounds *first, const gso_bounds *second)
{
    return (gso_bounds){
        gso_from_vec3s(glms_vec3_maxv(gso_vec3s(first->min), gso_vec3s(second->min))),
        gso_from_vec3s(glms_vec3_minv(gso_vec3s(first->max), gso_vec3s(second->max)))};
}

/* From a point to the nearest point of a box; 0 inside it. */
float gso_bounds_distance(const gso_bounds *bounds, vec3s point);

typedef struct gso_depth_range {
    float nearest;
    float farthest;
} gso_depth_range;

/* How far a box that is not empty reaches along a direction, measured from `origin`. */
static inline gso_depth_range gso_bounds_depths(const gso_bounds *bounds, vec3s origin,
                                                vec3s direction)
{
    const float middle = glms_vec3_dot(glms_vec3_sub(gso_bounds_center(bounds), origin), direction);
    const float reach = glms_vec3_dot(gso_bounds_extent(bounds), glms_vec3_abs(direction));
    return (gso_depth_range){middle - reach, middle + reach};
}

/* How far off a world-space box near this point may be, by the rounding of its coordinates. */
static inline float gso_rounding_at(vec3s point)
{
    return 4.0f * FLT_EPSILON * glms_vec3_max(glms_vec3_abs(point));
}

typedef enum gso_plane {
    GSO_PLANE_NEAR = 4, /* after the four sides */
    GSO_PLANE_FAR,
    GSO_PLANE_COUNT
} gso_plane;

/* Planes that face inward, around an origin that keeps their numbers small. */
typedef struct gso_frustum {
    gso_vec4 planes[GSO_PLANE_COUNT];
    vec3s origin;
} gso_frustum;

typedef enum gso_overlap {
    GSO_OUTSIDE,
    GSO_PARTLY_INSIDE,
    GSO_INSIDE
} gso_overlap;

/* The matrix takes offsets from `origin` to clip space. */
gso_frustum gso_frustum_from_matrix(mat4s view_projection, vec3s origin);

/* Makes the frustum endless on one side. */
static inline void gso_frustum_open(gso_frustum *frustum, gso_plane plane)
{
    frustum->planes[plane] = (gso_vec4){0.0f, 0.0f, 0.0f, 1.0f};
}

/* The box is in world space, and not empty. */
gso_overlap gso_frustum_test(const gso_frustum *frustum, const gso_bounds *bounds);

/* The same, but the box is outside only if it stays so as it moves by `sweep`. */
gso_overlap gso_frustum_test_swept(const gso_frustum *frustum, const gso_bounds *bounds,
                                   vec3s sweep);

/* The view matrix of an eye at the origin that looks along `direction`, with another up if `up` is
 * parallel to it. */
mat4s gso_look_along(vec3s direction, vec3s up);

#endif
