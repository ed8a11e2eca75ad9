/* The public arithmetic, against values worked out on paper. */
#include "test.h"

#include <math.h>

#define assert_floats(type, actual, ...)                                                           \
    compare_floats((const type[]){actual}, &(const type){__VA_ARGS__}, sizeof(type), __LINE__)

static void compare_floats(const void *actual, const void *expected, size_t size, int line)
{
    for (size_t i = 0; i < size / sizeof(float); i++) {
        test_assert_near(((const float *)actual)[i], ((const float *)expected)[i], 1e-5, __FILE__,
                         line);
    }
}

static const gso_vec3 x_axis = {1, 0, 0};
static const gso_vec3 y_axis = {0, 1, 0};
static const gso_vec3 z_axis = {0, 0, 1};
static const gso_vec3 zero = {0, 0, 0};
static const gso_quat none = {0, 0, 0, 0};

/* Quarter turns, which are not of unit length. */
static const gso_quat about_x = {3, 0, 0, 3};
static const gso_quat about_y = {0, 0.25f, 0, 0.25f};

static void numbers_ease_and_wrap(void **state)
{
    (void)state;
    assert_near(gso_damping(0.5f, 1), 0.75, 1e-6);
    assert_near(gso_damping(0, 0), 1, 0);
    assert_near(gso_angle_difference(3, -3), 2 * GSO_PI - 6, 1e-6);
    assert_near(gso_angle_difference(1, 0.5f + 4 * GSO_PI), -0.5, 1e-5);
}

static void vectors_of_two_and_four(void **state)
{
    (void)state;
    const gso_vec2 a = {3, 4};
    const gso_vec2 b = {-2, 16};
    assert_floats(gso_vec2, gso_vec2_add(a, b), 1, 20);
    assert_floats(gso_vec2, gso_vec2_subtract(a, b), 5, -12);
    assert_floats(gso_vec2, gso_vec2_normalize(gso_vec2_scale(a, 1e-30f)), 0.6f, 0.8f);
    assert_floats(gso_vec2, gso_vec2_lerp(a, b, 0.25f), 1.75f, 7);
    assert_near(gso_vec2_dot(a, b), 58, 0);
    assert_near(gso_vec2_length(a), 5, 0);
    assert_near(gso_vec2_distance(a, b), 13, 0);

    const gso_vec4 c = {1, 2, -2, 4};
    const gso_vec4 d = {5, 6, 7, 8};
    assert_floats(gso_vec4, gso_vec4_add(c, d), 6, 8, 5, 12);
    assert_floats(gso_vec4, gso_vec4_subtract(c, d), -4, -4, -9, -4);
    assert_floats(gso_vec4, gso_vec4_normalize(gso_vec4_scale(c, 1e30f)), 0.2f, 0.4f, -0.4f, 0.8f);
    assert_floats(gso_vec4, gso_vec4_lerp(c, d, 2), 9, 10, 16, 12);
    assert_near(gso_vec4_dot(c, d), 35, 0);
    assert_near(gso_vec4_length(c), 5, 0);
}

static void vectors_of_three(void **state)
{
    (void)state;
    const gso_vec3 a = {2, 3, 6};
    const gso_vec3 b = {3, -1, 14};
    assert_floats(gso_vec3, gso_vec3_add(a, b), 5, 2, 20);
    assert_floats(gso_vec3, gso_vec3_subtract(a, b), -1, 4, -8);
    assert_floats(gso_vec3, gso_vec3_add_scaled(a, b, 2), 8, 1, 34);
    assert_floats(gso_vec3, gso_vec3_multiply(a, b), 6, -3, 84);
    assert_floats(gso_vec3, gso_vec3_min(a, b), 2, -1, 6);
    assert_floats(gso_vec3, gso_vec3_max(a, b), 3, 3, 14);
    assert_floats(gso_vec3, gso_vec3_cross(a, b), 48, -10, -11);
    assert_floats(gso_vec3, gso_vec3_normalize(gso_vec3_scale(a, 1e-30f)), 2 / 7.0f, 3 / 7.0f,
                  6 / 7.0f);
    assert_floats(gso_vec3, gso_vec3_normalize(zero), 0, 0, 0);
    assert_floats(gso_vec3, gso_vec3_lerp(a, b, 0.75f), 2.75f, 0, 12);
    assert_floats(gso_vec3, gso_vec3_reflect(a, (gso_vec3){0, -5, 0}), 2, -3, 6);
    assert_floats(gso_vec3, gso_vec3_move_toward(a, b, 4.5f), 2.5f, 1, 10);
    assert_floats(gso_vec3, gso_vec3_move_toward(a, b, 100), 3, -1, 14);
    assert_near(gso_vec3_dot(a, b), 87, 0);
    assert_near(gso_vec3_length(a), 7, 0);
    assert_near(gso_vec3_distance(a, b), 9, 0);
    assert_near(gso_vec3_angle(x_axis, (gso_vec3){1, 1e-5f, 0}), 1e-5, 1e-10);
    assert_near(gso_vec3_angle(zero, (gso_vec3){-1, -1, -1}), 0, 0);
}

static void quaternions_of_any_length_rotate(void **state)
{
    (void)state;
    assert_floats(gso_quat, gso_quat_normalize(none), 0, 0, 0, 1);
    assert_floats(gso_vec3, gso_quat_rotate(none, z_axis), 0, 0, 1);
    assert_floats(gso_vec3, gso_quat_rotate(about_y, z_axis), 1, 0, 0);
    assert_floats(gso_vec3, gso_quat_rotate(gso_quat_inverse(about_y), z_axis), -1, 0, 0);
    assert_floats(gso_vec3, gso_quat_rotate(gso_quat_multiply(about_y, about_x), y_axis), 1, 0, 0);
    assert_floats(gso_quat, gso_quat_multiply(none, about_x), sqrtf(0.5f), 0, 0, sqrtf(0.5f));
    assert_near(gso_quat_angle(about_x, about_y), 2 * GSO_PI / 3, 1e-6);
}

static void rotations_are_interpolated_the_short_way(void **state)
{
    (void)state;
    const gso_quat negated = {0, -2, 0, -2};
    assert_floats(gso_quat, gso_quat_slerp(none, negated, 1 / 3.0f), 0, sinf(GSO_PI / 12), 0,
                  cosf(GSO_PI / 12));
    assert_floats(gso_quat, gso_quat_slerp(about_y, negated, 0.5f), 0, sqrtf(0.5f), 0, sqrtf(0.5f));
    assert_near(gso_quat_slerp(none, gso_quat_from_axis(x_axis, 4e-4f), 0.5f).x, 1e-4, 1e-9);
    assert_floats(gso_quat, gso_quat_turn_toward(none, negated, 0.2f), 0, sinf(0.1f), 0,
                  cosf(0.1f));
    assert_near(gso_quat_angle(gso_quat_turn_toward(about_x, about_y, 3), about_y), 0, 1e-6);
}

static void rotations_are_found_from_directions_and_angles(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 200; i++) {
        const gso_vec3 angles = {6 * test_random_float(&seed) - 3,
                                 3 * test_random_float(&seed) - 1.5f,
                                 6 * test_random_float(&seed) - 3};
        const gso_quat rotation = gso_quat_from_euler(angles.x, angles.y, angles.z);
        assert_floats(gso_vec3, gso_quat_to_euler(rotation), angles.x, angles.y, angles.z);
        /* Ever nearer to opposite. */
        const gso_vec3 from = gso_quat_rotate(rotation, z_axis);
        const gso_vec3 to = gso_vec3_normalize(
            gso_vec3_subtract(gso_vec3_scale(angles, powf(0.9f, (float)i)), from));
        assert_floats(gso_vec3, gso_quat_rotate(gso_quat_between(from, to), from), to.x, to.y,
                      to.z);
    }
    assert_floats(gso_vec3, gso_quat_to_euler(gso_quat_from_euler(1, GSO_PI / 2, 0)), 1, GSO_PI / 2,
                  0);
    assert_floats(gso_quat, gso_quat_between(z_axis, (gso_vec3){0, 0, -2}), 0, 1, 0, 0);
    assert_floats(gso_quat, gso_quat_between(zero, x_axis), 0, 0, 0, 1);
}

static void transforms_and_matrices_agree(void **state)
{
    (void)state;
    const gso_transform outer = {{1, 2, 3}, about_y, {2, 3, 4}};
    const gso_transform inner = {{0, 1, 0}, about_x, {1, 1, 2}};
    const gso_vec3 point = {1, 1, 1};
    const gso_mat4 matrix = gso_transform_to_matrix(outer);
    assert_floats(gso_mat4, matrix, {0, 0, -2, 0, 0, 3, 0, 0, 4, 0, 0, 0, 1, 2, 3, 1});
    assert_floats(gso_mat4, gso_mat4_transpose(matrix),
                  {0, 0, 4, 1, 0, 3, 0, 2, -2, 0, 0, 3, 0, 0, 0, 1});
    assert_floats(gso_vec3, gso_transform_point(outer, point), 5, 5, 1);
    assert_floats(gso_vec3, gso_mat4_transform_point(matrix, point), 5, 5, 1);
    assert_floats(gso_vec3, gso_transform_direction(outer, point), 4, 3, -2);
    assert_floats(gso_vec3, gso_mat4_transform_direction(matrix, point), 4, 3, -2);
    assert_floats(gso_vec4, gso_mat4_transform(matrix, (gso_vec4){1, 1, 1, 2}), 6, 7, 4, 2);

    const gso_mat4 product = gso_mat4_multiply(matrix, gso_transform_to_matrix(inner));
    assert_floats(gso_vec3, gso_mat4_transform_point(product, point), 5, -1, 1);
    assert_floats(gso_vec3, gso_transform_point(gso_transform_multiply(outer, inner), point), 5, -1,
                  1);
    const gso_transform even = {{1, 2, 3}, about_y, {2, 2, 2}};
    assert_floats(gso_vec3, gso_transform_point(gso_transform_multiply(even, inner), point), 3, 0,
                  1);
    const gso_transform half = gso_transform_lerp(gso_transform_identity(), outer, 0.5f);
    assert_floats(gso_transform, half, {0.5f, 1, 1.5f}, {0, sinf(GSO_PI / 8), 0, cosf(GSO_PI / 8)},
                  {1.5f, 2, 2.5f});
}

static void inverses_undo(void **state)
{
    (void)state;
    const gso_transform transform = {{1, 2, 3}, about_y, {2, 3, 4}};
    const gso_vec3 moved = {5, 5, 1};
    const gso_mat4 inverse = gso_mat4_inverse(gso_transform_to_matrix(transform));
    assert_floats(gso_vec3, gso_mat4_transform_point(inverse, moved), 1, 1, 1);
    assert_floats(gso_vec3, gso_transform_inverse_point(transform, moved), 1, 1, 1);
    assert_floats(gso_vec3, gso_transform_point(gso_transform_inverse(transform), moved), 1, 1, 1);
    gso_mat4 flat = gso_mat4_identity();
    flat.m[5] = 0;
    assert_floats(gso_mat4, gso_mat4_inverse(flat), {0});
    assert_floats(gso_transform, gso_transform_inverse((gso_transform){{1, 2, 3}}), {0, 0, 0},
                  {0, 0, 0, 1}, {0, 0, 0});
}

static void cameras_follow_the_convention_of_gl(void **state)
{
    (void)state;
    const gso_mat4 view = gso_mat4_look_at((gso_vec3){5, 1, 0}, y_axis, zero);
    assert_floats(gso_vec3, gso_mat4_transform_point(view, (gso_vec3){0, 3, -1}), 1, 2, -5);
    assert_floats(gso_vec3, gso_mat4_transform_point(gso_mat4_look_at(y_axis, zero, y_axis), zero),
                  0, 0, -1);
    const gso_mat4 lens = gso_mat4_perspective(GSO_PI / 2, 2, 1, 10);
    assert_floats(gso_vec3, gso_mat4_transform_point(lens, (gso_vec3){2, 1, -1}), 1, 1, -1);
    assert_floats(gso_vec3, gso_mat4_transform_point(lens, (gso_vec3){10, 0, -10}), 0.5f, 0, 1);
    const gso_mat4 endless = gso_mat4_perspective(GSO_PI / 2, 2, 1, INFINITY);
    assert_floats(gso_vec3, gso_mat4_transform_point(endless, (gso_vec3){0, 4, -4}), 0, 1, 0.5f);
    const gso_mat4 box = gso_mat4_orthographic(0, 4, -1, 1, 2, 6);
    assert_floats(gso_vec3, gso_mat4_transform_point(box, (gso_vec3){1, 1, -6}), -0.5f, 1, 1);
}

static void boxes_and_rays_meet(void **state)
{
    (void)state;
    const gso_bounds box = {{0, 0, 0}, {1, 2, 3}};
    const gso_mat4 matrix = gso_transform_to_matrix((gso_transform){x_axis, about_y, {1, 1, 1}});
    assert_floats(gso_bounds, gso_mat4_transform_bounds(matrix, box), {1, 0, -1}, {4, 2, 0});
    assert_true(gso_bounds_contain(box, box.max));
    assert_false(gso_bounds_contain(box, (gso_vec3){0.5f, 1, 3.5f}));
    assert_true(gso_bounds_overlap(box, (gso_bounds){{-1, 1, 1}, {5, 1, 1}}));
    assert_false(gso_bounds_overlap(box, (gso_bounds){{1, 0, 0}, {0, 1, 1}}));

    const gso_ray ray = {{0, 5, 0}, {3, -2, 0}};
    gso_vec3 hit;
    assert_true(gso_ray_hit_plane(ray, y_axis, y_axis, &hit));
    assert_floats(gso_vec3, hit, 6, 1, 0);
    assert_false(gso_ray_hit_plane(ray, (gso_vec3){0, 6, 0}, y_axis, NULL));
    assert_false(gso_ray_hit_plane(ray, z_axis, z_axis, &hit));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_ease_and_wrap),
        cmocka_unit_test(vectors_of_two_and_four),
        cmocka_unit_test(vectors_of_three),
        cmocka_unit_test(quaternions_of_any_length_rotate),
        cmocka_unit_test(rotations_are_interpolated_the_short_way),
        cmocka_unit_test(rotations_are_found_from_directions_and_angles),
        cmocka_unit_test(transforms_and_matrices_agree),
        cmocka_unit_test(inverses_undo),
        cmocka_unit_test(cameras_follow_the_convention_of_gl),
        cmocka_unit_test(boxes_and_rays_meet),
    };
    return RUN_CPU_TESTS(tests);
}
