#include "scene/geometry.h"

#include "scene/rows.h"

gso_mat3x4 gso_mat3x4_from_transform(const gso_transform *transform)
{
    gso_mat3x4 matrix;
    gso_rows_store(&matrix, gso_rows_from_transform(transform));
    return matrix;
}

gso_mat3x4 gso_mat3x4_multiply(const gso_mat3x4 *outer, const gso_mat3x4 *inner)
{
    gso_mat3x4 product;
    gso_rows_store(&product, gso_rows_multiply(gso_rows_load(outer), gso_rows_load(inner)));
    return product;
}

gso_mat3x4 gso_mat3x4_from_mat4(mat4s matrix)
{
    const mat4s transposed = glms_mat4_transpose(matrix);
    gso_mat3x4 affine;
    memcpy(&affine, &transposed, sizeof affine);
    return affine;
}

mat4s gso_mat3x4_to_mat4(const gso_mat3x4 *matrix)
{
    mat4s transposed = GLMS_MAT4_IDENTITY_INIT;
    memcpy(&transposed, matrix, sizeof *matrix);
    return glms_mat4_transpose(transposed);
}

/* The last lane of each is unused. */
typedef struct box_lanes {
    gso_lanes least;
    gso_lanes most;
} box_lanes;

static inline box_lanes load_box(const gso_bounds *bounds)
{
    const gso_lanes last = gso_lanes_load((const char *)(bounds + 1) - sizeof(gso_lanes));
    return (box_lanes){gso_lanes_load(bounds), GSO_LANES_SWIZZLE(last, 1, 2, 3, 3)};
}

static inline box_lanes empty_box(void)
{
    return (box_lanes){gso_lanes_all(FLT_MAX), gso_lanes_all(-FLT_MAX)};
}

static inline gso_bounds bounds_of(box_lanes box)
{
    float least[4];
    float most[4];
    gso_lanes_store(least, box.least);
    gso_lanes_store(most, box.most);
    return (gso_bounds){{least[0], least[1], least[2]}, {most[0], most[1], most[2]}};
}

static GSO_IN_LINE box_lanes add_box(box_lanes sum, const void *matrix, box_lanes box)
{
    const gso_lanes half = gso_lanes_all(0.5f);
    const gso_lanes center = gso_lanes_multiply(gso_lanes_add(box.least, box.most), half);
    const gso_lanes extent = gso_lanes_multiply(gso_lanes_subtract(box.most, box.least), half);
    const gso_rows rows = gso_rows_load(matrix);
    const gso_lanes left = GSO_LANES_PICK(rows.x, rows.y, 0, 1, 0, 1);
    const gso_lanes right = GSO_LANES_PICK(rows.x, rows.y, 2, 3, 2, 3);
    const gso_lanes x_axis = GSO_LANES_PICK(left, rows.z, 0, 2, 0, 0);
    const gso_lanes y_axis = GSO_LANES_PICK(left, rows.z, 1, 3, 1, 1);
    const gso_lanes z_axis = GSO_LANES_PICK(right, rows.z, 0, 2, 2, 2);
    gso_lanes middle = GSO_LANES_PICK(right, rows.z, 1, 3, 3, 3);
    middle = gso_lanes_add_product(middle, x_axis, GSO_LANES_SPREAD(center, 0));
    middle = gso_lanes_add_product(middle, y_axis, GSO_LANES_SPREAD(center, 1));
    middle = gso_lanes_add_product(middle, z_axis, GSO_LANES_SPREAD(center, 2));
    gso_lanes reach = gso_lanes_multiply(gso_lanes_abs(x_axis), GSO_LANES_SPREAD(extent, 0));
    reach = gso_lanes_add_product(reach, gso_lanes_abs(y_axis), GSO_LANES_SPREAD(extent, 1));
    reach = gso_lanes_add_product(reach, gso_lanes_abs(z_axis), GSO_LANES_SPREAD(extent, 2));
    return (box_lanes){gso_lanes_min(gso_lanes_subtract(middle, reach), sum.least),
                       gso_lanes_max(gso_lanes_add(middle, reach), sum.most)};
}

gso_bounds gso_bounds_of_copies(const gso_bounds *bounds, const gso_mat3x4 *matrices, size_t stride,
                                size_t count)
{
    if (gso_bounds_is_empty(bounds)) {
        return gso_bounds_empty();
    }
    const box_lanes box = load_box(bounds);
    box_lanes sum = empty_box();
    for (size_t i = 0; i < count; i++) {
        sum = add_box(sum, (const char *)matrices + i * stride, box);
    }
    return bounds_of(sum);
}

gso_bounds gso_bounds_of_parts(const gso_bounds *parts, const gso_mat3x4 *matrices, size_t count,
                               const gso_bounds *reach)
{
    const box_lanes growth = load_box(reach);
    box_lanes sum = empty_box();
    for (size_t i = 0; i < count; i++) {
        if (!gso_bounds_is_empty(&parts[i])) {
            const box_lanes part = load_box(&parts[i]);
            sum = add_box(sum, &matrices[i],
                          (box_lanes){gso_lanes_add(part.least, growth.least),
                                      gso_lanes_add(part.most, growth.most)});
        }
    }
    return bounds_of(sum);
}

float gso_bounds_distance(const gso_bounds *bounds, vec3s point)
{
    const vec3s gaps = glms_vec3_maxv(glms_vec3_sub(gso_vec3s(bounds->min), point),
                                      glms_vec3_sub(point, gso_vec3s(bounds->max)));
    return glms_vec3_norm(glms_vec3_maxv(gaps, GLMS_VEC3_ZERO));
}

/* The planes are not normalised, so that a far plane at infinity stays harmless. */
gso_frustum gso_frustum_from_matrix(mat4s view_projection, vec3s origin)
{
    const mat4s rows = glms_mat4_transpose(view_projection);
    gso_frustum frustum = {.origin = origin};
    for (int i = 0; i < GSO_PLANE_COUNT; i++) {
        const vec4s plane = glms_vec4_muladds(rows.col[i / 2], i % 2 ? -1.0f : 1.0f, rows.col[3]);
        const float slack =
            1e-5f * fabsf(plane.w) + gso_rounding_at(origin) * glms_vec3_norm_one(glms_vec3(plane));
        frustum.planes[i] = (gso_vec4){plane.x, plane.y, plane.z, plane.w + slack};
    }
    return frustum;
}

/* Four planes, a coordinate of all of them in each. */
typedef struct plane_lanes {
    gso_lanes x, y, z, w;
} plane_lanes;

static GSO_IN_LINE plane_lanes load_planes(const gso_vec4 *planes)
{
    const gso_lanes rows[] = {gso_lanes_load(&planes[0]), gso_lanes_load(&planes[1]),
                              gso_lanes_load(&planes[2]), gso_lanes_load(&planes[3])};
    const gso_lanes xy[] = {GSO_LANES_PICK(rows[0], rows[1], 0, 1, 0, 1),
                            GSO_LANES_PICK(rows[2], rows[3], 0, 1, 0, 1)};
    const gso_lanes zw[] = {GSO_LANES_PICK(rows[0], rows[1], 2, 3, 2, 3),
                            GSO_LANES_PICK(rows[2], rows[3], 2, 3, 2, 3)};
    return (plane_lanes){
        GSO_LANES_PICK(xy[0], xy[1], 0, 2, 0, 2), GSO_LANES_PICK(xy[0], xy[1], 1, 3, 1, 3),
        GSO_LANES_PICK(zw[0], zw[1], 0, 2, 0, 2), GSO_LANES_PICK(zw[0], zw[1], 1, 3, 1, 3)};
}

static GSO_IN_LINE gso_lanes along_normals(plane_lanes planes, vec3s vector)
{
    gso_lanes sum = gso_lanes_multiply(planes.x, gso_lanes_all(vector.x));
    sum = gso_lanes_add_product(sum, planes.y, gso_lanes_all(vector.y));
    return gso_lanes_add_product(sum, planes.z, gso_lanes_all(vector.z));
}

/* The six planes are two groups of four, which overlap. What is not a number counts as inside. */
static GSO_IN_LINE gso_overlap test_planes(const gso_frustum *frustum, const gso_bounds *bounds,
                                           const vec3s *sweep)
{
    const vec3s center = glms_vec3_sub(gso_bounds_center(bounds), frustum->origin);
    const vec3s extent = glms_vec3_scale(gso_bounds_extent(bounds), 1.0f + 8.0f * FLT_EPSILON);
    const gso_lanes zero = gso_lanes_all(0.0f);
    unsigned crossed = 0;
    for (int first = 0; first + 4 <= GSO_PLANE_COUNT; first += 2) {
        const plane_lanes planes = load_planes(frustum->planes + first);
        const plane_lanes sizes = {gso_lanes_abs(planes.x), gso_lanes_abs(planes.y),
                                   gso_lanes_abs(planes.z)};
        const gso_lanes distance = gso_lanes_add(along_normals(planes, center), planes.w);
        const gso_lanes reach = along_normals(sizes, extent);
        gso_lanes most = gso_lanes_add(distance, reach);
        if (sweep) {
            most = gso_lanes_add(most, gso_lanes_max(along_normals(planes, *sweep), zero));
        }
        if (gso_lanes_negatives(gso_lanes_min(most, zero))) {
            return GSO_OUTSIDE;
        }
        crossed |= gso_lanes_negatives(gso_lanes_min(gso_lanes_subtract(distance, reach), zero));
    }
    return crossed ? GSO_PARTLY_INSIDE : GSO_INSIDE;
}

gso_overlap gso_frustum_test(const gso_frustum *frustum, const gso_bounds *bounds)
{
    return test_planes(frustum, bounds, NULL);
}

gso_overlap gso_frustum_test_swept(const gso_frustum *frustum, const gso_bounds *bounds,
                                   vec3s sweep)
{
    return test_planes(frustum, bounds, &sweep);
}

vec3s gso_normalize(vec3s vector)
{
    const float largest = glms_vec3_max(glms_vec3_abs(vector));
    return largest > 0.0f ? glms_vec3_normalize(glms_vec3_divs(vector, largest)) : vector;
}

vec3s gso_direction_of(vec3s vector)
{
    return glms_vec3_max(glms_vec3_abs(vector)) > 0.0f ? gso_normalize(vector) : GSO_FORWARD;
}

mat4s gso_look_along(vec3s direction, vec3s up)
{
    const vec3s forward = gso_direction_of(direction);
    up = gso_normalize(up);
    if (glms_vec3_norm2(glms_vec3_cross(forward, up)) < 1e-10f) {
        const vec3s for_vertical = {{0.0f, 0.0f, forward.y}};
        up = fabsf(forward.y) > 0.5f ? for_vertical : GLMS_YUP;
    }
    return glms_look(GLMS_VEC3_ZERO, forward, up);
}

gso_quat gso_quat_from_axis(gso_vec3 axis, float angle)
{
    return gso_from_versors(glms_quatv(angle, gso_normalize(gso_vec3s(axis))));
}

gso_quat gso_quat_from_euler(float yaw, float pitch, float roll)
{
    const versors tilt = glms_quat_mul(glms_quatv(pitch, GLMS_XUP), glms_quatv(roll, GLMS_ZUP));
    return gso_from_versors(glms_quat_mul(glms_quatv(yaw, GLMS_YUP), tilt));
}

gso_quat gso_quat_facing(gso_vec3 direction)
{
    if (gso_vec3_is_zero(direction)) {
        return (gso_quat){0.0f, 0.0f, 0.0f, 1.0f};
    }
    const mat4s view = gso_look_along(gso_vec3s(direction), GLMS_YUP);
    return gso_from_versors(glms_mat4_quat(glms_mat4_transpose(view)));
}

static vec3s any_perpendicular(vec3s axis)
{
    return glms_vec3_crossn(axis, fabsf(axis.x) < 0.5f ? GLMS_XUP : GLMS_YUP);
}

/* Gives axes that were scaled to nothing a direction at right angles to the others. */
static void complete_axes(vec3s axes[3])
{
    for (int i = 0; i < 3; i++) {
        const vec3s next = axes[(i + 1) % 3];
        const vec3s last = axes[(i + 2) % 3];
        if (glms_vec3_norm2(axes[i]) > 0.0f) {
            continue;
        }
        const vec3s known = glms_vec3_add(next, last);
        axes[i] = glms_vec3_cross(next, last);
        if (glms_vec3_norm2(axes[i]) == 0.0f) {
            axes[i] = glms_vec3_norm2(known) > 0.0f ? any_perpendicular(known) : GLMS_XUP;
        }
    }
}

gso_transform gso_transform_from_matrix(gso_mat4 matrix)
{
    const mat4s columns = gso_mat4s(&matrix);
    vec3s scale;
    vec3s axes[3];
    for (int i = 0; i < 3; i++) {
        scale.raw[i] = glms_vec3_norm(glms_vec3(columns.col[i]));
        axes[i] = gso_normalize(glms_vec3(columns.col[i]));
    }
    if (glms_vec3_dot(axes[0], glms_vec3_cross(axes[1], axes[2])) < 0.0f) {
        scale.x = -scale.x;
        axes[0] = glms_vec3_negate(axes[0]);
    }
    complete_axes(axes);
    const mat3s rotation = {.col = {axes[0], axes[1], axes[2]}};
    return (gso_transform){
        .position = gso_from_vec3s(glms_vec3(columns.col[3])),
        .rotation = gso_from_versors(glms_quat_normalize(glms_mat3_quat(rotation))),
        .scale = gso_from_vec3s(scale),
    };
}
