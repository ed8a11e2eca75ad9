/* The plain form of the vector arithmetic, which processors without SSE2 run. The library under
 * test has this processor's form. */
#include "test.h"

#define GSO_PLAIN_LANES
#include "scene/animation/sampling.h"
#include "scene/rows.h"

static gso_transform transform_number(int number)
{
    const float n = (float)number;
    return (gso_transform){
        {sinf(n), 3 * cosf(2 * n), n / 50},
        {sinf(3 * n), cosf(5 * n), sinf(7 * n), 2 * cosf(n)},
        {number & 1 ? -1.5f : 1.5f, number & 2 ? -0.5f : 0.5f, number & 4 ? -2.0f : 2.0f}};
}

static mat4s product_of_parts(gso_transform transform)
{
    const mat4s moved = glms_translate_make(gso_vec3s(transform.position));
    const versors rotation = glms_quat_normalize(gso_versors(transform.rotation));
    return glms_scale(glms_quat_rotate(moved, rotation), gso_vec3s(transform.scale));
}

static void assert_matrix(gso_mat3x4 matrix, mat4s expected)
{
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            assert_near(matrix.rows[row][column], expected.raw[column][row], 4e-6);
        }
    }
}

static void both_forms_compose_transforms_as_cglm_does(void **state)
{
    (void)state;
    for (int i = 0; i < 100; i++) {
        const gso_transform outer = transform_number(i);
        const gso_transform inner = transform_number(3 * i + 1);
        const mat4s expected = glms_mat4_mul(product_of_parts(outer), product_of_parts(inner));
        gso_mat3x4 plain;
        gso_rows_store(&plain, gso_rows_multiply(gso_rows_from_transform(&outer),
                                                 gso_rows_from_transform(&inner)));
        assert_matrix(plain, expected);
        const gso_mat3x4 parts[] = {gso_mat3x4_from_transform(&outer),
                                    gso_mat3x4_from_transform(&inner)};
        assert_matrix(gso_mat3x4_multiply(&parts[0], &parts[1]), expected);
        assert_int_equal(gso_transform_mirrors(&outer), glms_mat4_det(product_of_parts(outer)) < 0);
    }
}

static void a_zeroed_rotation_is_none_at_any_scale(void **state)
{
    (void)state;
    const gso_transform transform = {{1, -700, 3}, .scale = {1e20f, -2, 3}};
    const gso_rows rows = gso_rows_from_transform(&transform);
    gso_mat3x4 matrix;
    gso_rows_store(&matrix, rows);
    assert_matrix(matrix, product_of_parts(transform));
    float distances[4];
    gso_lanes_store(distances, gso_lanes_abs(gso_rows_position(rows)));
    assert_memory_equal(distances, ((const float[]){1, 700, 3, 3}), sizeof distances);
}

static void the_plain_form_follows_an_arc(void **state)
{
    (void)state;
    float point[4];
    gso_lanes_store(point, gso_arc_point(GSO_LANES(0, 0, 0, 1),
                                         GSO_LANES(0, -sinf(1.5f), 0, -cosf(1.5f)), -1.5f, 0.2f));
    assert_near(point[1], sin(0.3), 5e-7);
    assert_near(point[3], cos(0.3), 5e-7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_forms_compose_transforms_as_cglm_does),
        cmocka_unit_test(a_zeroed_rotation_is_none_at_any_scale),
        cmocka_unit_test(the_plain_form_follows_an_arc),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
