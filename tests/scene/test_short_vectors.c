/* A direction means the same however short its vector is. */
#include "fixtures.h"

static const float lengths[] = {1.0f, 1e-4f, 1e-8f};

static gso_pick pick_with(const stage *set, gso_ray ray)
{
    gso_pick pick;
    assert_ok(set->ctx, gso_scene_pick(set->ctx, set->scene, &(gso_pick_desc){ray}, &pick));
    return pick;
}

static void small_triangles_are_picked_with_unit_normals(void **state)
{
    for (int i = 0; i < GSO_COUNT(lengths); i++) {
        const float size = lengths[i];
        stage set;
        stage_open(&set, state);
        stage_add(&set, (gso_node_desc){.mesh = set.quad, .scale = {size, size, size}});
        const gso_pick pick = pick_with(&set, (gso_ray){{size / 2, size / 4, size}, {0, 0, -1}});
        assert_near(pick.distance / size, 1, 1e-5);
        assert_vec3(pick.normal, 0, 0, 1);
    }
}

static void a_ray_may_have_a_short_direction(void **state)
{
    stage set;
    stage_open(&set, state);
    stage_add(&set, (gso_node_desc){.mesh = set.quad});
    for (int i = 0; i < GSO_COUNT(lengths); i++) {
        const gso_ray ray = {{0.5f, 0.25f, 5}, {0, 0, -lengths[i]}};
        assert_near(pick_with(&set, ray).distance, 5, 1e-5);
    }
}

/* A quarter turn about Y. */
static void assert_quarter_turn(gso_quat rotation)
{
    assert_vec3(rotation, 0, sqrt(0.5), 0);
    assert_near(rotation.w, sqrt(0.5), 1e-5);
}

static void short_axes_give_the_same_rotation(void **state)
{
    (void)state;
    for (int i = 0; i < GSO_COUNT(lengths); i++) {
        const float size = lengths[i];
        assert_quarter_turn(gso_quat_from_axis((gso_vec3){0, size, 0}, (float)PI / 2));
        assert_quarter_turn(gso_quat_facing((gso_vec3){-size, 0, 0}));
        const gso_mat4 matrix = {{0, 0, -size, 0, 0, size, 0, 0, size, 0, 0, 0, 0, 0, 0, 1}};
        assert_quarter_turn(gso_transform_from_matrix(matrix).rotation);
    }
}

static void a_camera_may_have_a_short_up(void **state)
{
    stage set;
    stage_open(&set, state);
    for (int i = 0; i < GSO_COUNT(lengths); i++) {
        const gso_camera camera = {
            .eye = {0, 0, 4}, .up = {lengths[i], 0, 0}, .fov = (float)PI / 2};
        gso_vec3 point;
        assert_ok(set.ctx, gso_camera_project(set.ctx, set.scene, &camera, (gso_vec2){100, 100},
                                              (gso_vec3){2, 0, 0}, &point));
        assert_vec3(point, 50, 25, 4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(small_triangles_are_picked_with_unit_normals),
        GPU_TEST(a_ray_may_have_a_short_direction),
        cmocka_unit_test(short_axes_give_the_same_rotation),
        GPU_TEST(a_camera_may_have_a_short_up),
    };
    return RUN_GPU_TESTS(tests);
}
