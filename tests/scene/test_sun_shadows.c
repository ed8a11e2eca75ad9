/* Cascades in large worlds and at their seams, and the edge of a curved mesh's own shadow. */
#include "shadow_scenes.h"

static const gso_vec3 origins[] = {{0, 0, 0}, {20000, 0, -30000}};

static void a_closed_room_is_dark_on_any_ground(void **state)
{
    static const float sides[] = {100, 600, 2000, 20000};
    static const gso_vec3 suns[] = {{0.3f, -0.6f, 1}, {-1, -0.25f, 0.4f}, {0.2f, -1, -0.3f}};
    int failures = 0;
    for (int i = 0; i < GSO_COUNT(sides); i++) {
        court place;
        court_open(&place, state, origins[i % 2]);
        stage *set = &place.set;
        court_add_ground(&place, sides[i]);
        court_add_room(&place);
        set->render.render_scale = 4;
        for (int sun = 0; sun < GSO_COUNT(suns); sun++) {
            const gso_node light = court_add_light(
                &place, (gso_light){GSO_LIGHT_DIRECTIONAL, .direction = suns[sun]}, (gso_vec3){0});
            court_look(&place, (gso_vec3){0, 1.5f, 2}, (gso_vec3){(float)sun - 1, 1.25f, -3}, 1.4f);
            check_that(failures, brightest_red(set) == 0, "sun %d leaks on %g m", sun, sides[i]);
            assert_ok(set->ctx, gso_node_destroy(set->ctx, light));
        }
        assert_ok(set->ctx, gso_scene_destroy(set->ctx, set->scene));
    }
    assert_int_equal(failures, 0);
}

/* The pixel that shows a point. */
static const uint8_t *pixel_at(const court *place, gso_vec3 offset)
{
    const stage *set = &place->set;
    gso_vec3 point;
    assert_ok(set->ctx, gso_camera_project(set->ctx, set->scene, &set->render.camera,
                                           (gso_vec2){STAGE_SIZE, STAGE_SIZE},
                                           court_point(place, offset), &point));
    return set->pixels[(int)point.y][(int)point.x];
}

/* Under a sun at 45 degrees, with the horizon in view: a leg of 12 cm, and eaves 200 m off. */
static void a_large_world_has_shadows_near_and_far(void **state)
{
    for (int i = 0; i < GSO_COUNT(origins); i++) {
        court place;
        court_open(&place, state, origins[i]);
        court_add_ground(&place, 8000);
        court_add_box(&place, (gso_vec3){0.12f, 1, 0.12f}, (gso_vec3){0, 0.5f, 0});
        court_add_box(&place, (gso_vec3){60, 90, 1}, (gso_vec3){70, 45, -210});
        court_add_light(&place, (gso_light){GSO_LIGHT_DIRECTIONAL, .direction = {0, -1, -1}},
                        (gso_vec3){0});
        court_look(&place, (gso_vec3){0.5f, 0.5f, -1.5f}, (gso_vec3){0, 0.125f, -0.5f}, 1);
        stage_draw(&place.set);
        assert_grey(pixel_at(&place, (gso_vec3){0, 0, -0.75f}), 0, 8);
        assert_grey(pixel_at(&place, (gso_vec3){0.25f, 0, -0.75f}), sqrt(0.5), 2);
        assert_grey(pixel_at(&place, (gso_vec3){-0.25f, 0, -0.75f}), sqrt(0.5), 2);

        court_add_box(&place, (gso_vec3){60, 1, 40}, (gso_vec3){70, 90, -190});
        court_look(&place, (gso_vec3){0, 1.5f, 2}, (gso_vec3){0.25f, 1.5f, 1}, 1);
        stage_draw(&place.set);
        assert_grey(pixel_at(&place, (gso_vec3){80, 70, -209.5f}), 0, 0);
        assert_grey(pixel_at(&place, (gso_vec3){80, 25, -209.5f}), sqrt(0.5), 2);
        assert_ok(place.set.ctx, gso_scene_destroy(place.set.ctx, place.set.scene));
    }
}

/* Bars that are finer than the second cascade's texels shade a wall. The eye backs away through the
 * seam, zooming in to keep the picture, which must lose its bars by degrees. */
static void one_cascade_gives_way_to_the_next_by_degrees(void **state)
{
    enum {
        STEPS = 40
    };
    court place;
    court_open(&place, state, origins[0]);
    stage *set = &place.set;
    court_add_box(&place, (gso_vec3){60, 60, 0.1f}, (gso_vec3){0, 0, -0.05f});
    court_add_box(&place, (gso_vec3){1, 1, 1}, (gso_vec3){0, 0, -200});
    court_add_box(&place, (gso_vec3){1, 1, 1}, (gso_vec3){20, 0, 40});
    for (int bar = -4; bar < 4; bar++) {
        stage_add(set, (gso_node_desc){.mesh = set->quad,
                                       .position = {0.5f * (float)bar, 0, 3},
                                       .scale = {0.125f, 3, 1},
                                       .shadow_only = true});
    }
    court_add_light(&place, (gso_light){GSO_LIGHT_DIRECTIONAL}, (gso_vec3){0});
    set->render.shadows = (gso_shadow_settings){256, .cascade_count = 2, .distance = 100};
    stage first = *set;
    stage before = *set;
    /* The seam is at 0.3 x 50.5 + 0.7 x 10 m. */
    for (int step = 0; step <= STEPS; step++) {
        const float distance = 18 + 5.0f * (float)step / STEPS;
        set->render.camera =
            (gso_camera){.eye.z = distance, .fov = 2 * atanf(1 / distance), .near_plane = 1};
        stage_draw(set);
        first = step == 0 ? *set : first;
        assert_int_equal(step > 0 ? stage_count_differing(set, &before, 20) : 0, 0);
        before = *set;
    }
    assert_in_range(stage_count_differing(set, &first, 60), 100, 1024);
}

/* A convex shape has nothing to shade it, so shadows must leave its smooth shading as it is. */
static void a_coarse_curve_does_not_shade_itself(void **state)
{
    static const gso_mesh_shape_desc shapes[] = {
        {GSO_MESH_SPHERE, .segments = 10},  {GSO_MESH_SPHERE, .segments = 16},
        {GSO_MESH_CYLINDER, .segments = 6}, {GSO_MESH_CYLINDER, .segments = 11},
        {GSO_MESH_CAPSULE, .segments = 12},
    };
    static const gso_vec3 scales[] = {{1, 1, 1}, {-1, 0.7f, 1}};
    int failures = 0;
    for (int i = 0; i < 3 * GSO_COUNT(shapes); i++) {
        court place;
        court_open(&place, state, origins[i % 2]);
        stage *set = &place.set;
        const gso_light_type type = (gso_light_type)(GSO_LIGHT_DIRECTIONAL + i % 3);
        stage_add(set, (gso_node_desc){.mesh = gso_mesh_create_shape(set->ctx, &shapes[i / 3]),
                                       .material = place.matte,
                                       .position = place.origin,
                                       .scale = scales[i / 2 % 2]});
        const gso_light light = {type, .intensity = {type == GSO_LIGHT_DIRECTIONAL ? 3.0f : 60.0f},
                                 .direction = {1, -0.5f, -0.25f}, .outer_angle = 0.4f};
        court_add_light(&place, light, (gso_vec3){-4, 2, 1});
        court_look(&place, (gso_vec3){0, 0, 1.625f}, (gso_vec3){0}, 0.7f);
        set->render.shadows.resolution = 1024;
        const int lost = most_darkening(set);
        check_that(failures, lost <= 4, "shape %d under light %d loses %d", i / 3, type, lost);
        assert_ok(set->ctx, gso_scene_destroy(set->ctx, set->scene));
    }
    assert_int_equal(failures, 0);
}

/* Under a sun at 45 degrees, a cube of 1 m shades the metre behind it. */
static void an_orthographic_view_has_shadows_on_both_sides_of_its_eye(void **state)
{
    court place;
    court_open(&place, state, origins[0]);
    court_add_ground(&place, 40);
    court_add_box(&place, (gso_vec3){1, 1, 1}, (gso_vec3){0, 0.5f, -2});
    court_add_box(&place, (gso_vec3){1, 1, 1}, (gso_vec3){0, 0.5f, 2});
    court_add_light(&place, (gso_light){GSO_LIGHT_DIRECTIONAL, .direction = {1, -1, 0}},
                    (gso_vec3){0});
    place.set.render.camera = (gso_camera){
        .look_at = {0, -1, -1}, .orthographic_height = 5, .near_plane = -9, .far_plane = 9};
    stage_draw(&place.set);
    for (int z = -2; z <= 2; z += 4) {
        assert_grey(pixel_at(&place, (gso_vec3){1, 0, (float)z}), 0, 2);
        assert_grey(pixel_at(&place, (gso_vec3){-1, 0, (float)z}), sqrt(0.5), 2);
    }
}

/* A pixel's centre may be so far outside a sliver on a ball's outline that it is in another
 * cascade. That one's tile need not hold the sliver, unless culling is off. */
static void a_multisampled_outline_reads_its_own_cascade(void **state)
{
    for (int turn = 0; turn < 40; turn++) {
        court place;
        court_open(&place, state, origins[0]);
        stage *set = &place.set;
        const gso_mesh_shape_desc coarse = {GSO_MESH_SPHERE, .segments = 16};
        stage_add(set, (gso_node_desc){.mesh = gso_mesh_create_shape(set->ctx, &coarse),
                                       .material = place.matte,
                                       .rotation = gso_quat_from_euler(0.1f * (float)turn,
                                                                       0.07f * (float)turn, 0)});
        court_add_box(&place, (gso_vec3){6, 0.1f, 4}, (gso_vec3){0, -1, 0});
        court_add_light(&place, (gso_light){GSO_LIGHT_DIRECTIONAL, .direction = {1, -1, 0}},
                        (gso_vec3){0});
        set->render.camera = (gso_camera){.eye = {0, 0, 5}, .orthographic_height = 1.2f};
        set->render.samples = 4;
        set->render.shadows = (gso_shadow_settings){256, 4};
        stage whole = *set;
        whole.render.no_culling = true;
        stage_draw(set);
        stage_draw(&whole);
        assert_int_equal(stage_count_differing(set, &whole, 4), 0);
        assert_ok(set->ctx, gso_scene_destroy(set->ctx, set->scene));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_closed_room_is_dark_on_any_ground),
        GPU_TEST(a_large_world_has_shadows_near_and_far),
        GPU_TEST(one_cascade_gives_way_to_the_next_by_degrees),
        GPU_TEST(a_coarse_curve_does_not_shade_itself),
        GPU_TEST(a_multisampled_outline_reads_its_own_cascade),
        GPU_TEST(an_orthographic_view_has_shadows_on_both_sides_of_its_eye),
    };
    return RUN_GPU_TESTS(tests);
}
