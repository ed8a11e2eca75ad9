/* Penumbras, against the part of a disc of light that an edge hides; and shadows that fade. */
#include "shadow_scenes.h"

/* The part of a disc of radius 1 that lies to the left of x. */
static double disc_left_of(double x)
{
    x = fmin(fmax(x, -1), 1);
    return 0.5 + (x * sqrt(1 - x * x) + asin(x)) / PI;
}

/* A wall at z = 0, and a sheet that cameras do not see over the left half of it. */
static gso_node build_edge(court *place, void **state, float height)
{
    court_open(place, state, (gso_vec3){0});
    court_add_box(place, (gso_vec3){12, 12, 0.1f}, (gso_vec3){0, 0, -0.05f});
    place->set.render.shadows.resolution = 1024;
    return stage_add(&place->set, (gso_node_desc){.mesh = place->set.quad,
                                                  .position = {-3, 0, height},
                                                  .scale = {3, 6, 1},
                                                  .shadow_only = true});
}

/* The share of the light that arrives in a column, as the mean of some rows. */
static double lit_share(const stage *set, const stage *plain, int column)
{
    double lit = 0;
    double whole = 0;
    for (int row = 8; row < STAGE_SIZE - 8; row++) {
        lit += set->pixels[row][column][0];
        whole += plain->pixels[row][column][0];
    }
    return lit / whole;
}

/* The caster's distance is found to a tenth or so, and the search may miss a penumbra's last part.
 */
static void assert_penumbra(stage *set, double radius)
{
    const stage plain = draw_with_and_without(set);
    for (int column = 0; column < STAGE_SIZE; column++) {
        const double x = stage_x(column) / radius;
        assert_near(lit_share(set, &plain, column), disc_left_of(x), fabs(x) > 1.3 ? 0.004 : 0.06);
    }
}

static void a_suns_penumbra_grows_with_the_casters_distance(void **state)
{
    static const float heights[] = {0.05f, 1.5f, 4};
    for (int i = 0; i < GSO_COUNT(heights); i++) {
        court place;
        build_edge(&place, state, heights[i]);
        place.set.render.shadows.cascade_count = 1;
        court_add_light(&place, (gso_light){GSO_LIGHT_DIRECTIONAL, .size = 0.1f}, (gso_vec3){0});
        assert_penumbra(&place.set, heights[i] * tan(0.05));
    }
}

static void a_lamps_penumbra_follows_its_size(void **state)
{
    static const float heights[] = {0.03f, 1, 2.5f};
    for (int i = 0; i < 2 * GSO_COUNT(heights); i++) {
        court place;
        const float height = heights[i / 2];
        build_edge(&place, state, height);
        gso_light light = {i % 2 ? GSO_LIGHT_SPOT : GSO_LIGHT_POINT, .intensity = {45},
                           .inner_angle = 0.6f, .shadows = true, .size = 0.8f};
        const gso_node lamp = court_add_light(&place, light, (gso_vec3){0, 0, 4});
        assert_penumbra(&place.set, 0.4 * height / (4 - height));
        light.size = 0;
        assert_ok(place.set.ctx, gso_node_set_light(place.set.ctx, lamp, &light));
        assert_penumbra(&place.set, 0.02);
        assert_ok(place.set.ctx, gso_scene_destroy(place.set.ctx, place.set.scene));
    }
}

/* The lamp is at 45 degrees along the edge, so the view spans two faces of its cube. */
static void a_penumbra_crosses_a_cubes_seam(void **state)
{
    court place;
    build_edge(&place, state, 2);
    court_add_light(&place, (gso_light){GSO_LIGHT_POINT, .intensity = {120}, .size = 0.8f},
                    (gso_vec3){0, 4, 4});
    assert_penumbra(&place.set, 0.4);
}

static void a_large_light_neither_leaks_nor_shades_open_ground(void **state)
{
    static const gso_light lights[] = {
        {GSO_LIGHT_DIRECTIONAL, .direction = {0.5f, -0.4f, 1}, .size = 0.05f},
        {GSO_LIGHT_POINT, .intensity = {400}, .size = 0.5f},
    };
    for (int i = 0; i < GSO_COUNT(lights); i++) {
        court place;
        court_open(&place, state, (gso_vec3){0});
        court_add_ground(&place, 40);
        court_add_light(&place, lights[i], (gso_vec3){-4, 4, -7});
        court_look(&place, (gso_vec3){0, 1.5f, 2}, (gso_vec3){-1, 0.8f, -3}, 1.3f);
        assert_in_range(most_darkening(&place.set), 0, 2);
        court_add_room(&place);
        assert_in_range(brightest_red(&place.set), 0, 2);
        assert_ok(place.set.ctx, gso_scene_destroy(place.set.ctx, place.set.scene));
    }
}

static void a_fading_node_fades_its_shadow_if_asked(void **state)
{
    for (gso_light_type type = GSO_LIGHT_DIRECTIONAL; type <= GSO_LIGHT_SPOT; type++) {
        court place;
        const gso_node sheet = build_edge(&place, state, 1);
        stage *set = &place.set;
        set->render.shadows.resolution = 128;
        const gso_material_desc veil = {GSO_SHADING_UNLIT, GSO_TRANSPARENCY_BLEND};
        assert_ok(set->ctx, gso_node_set_material(set->ctx, sheet, stage_material(set, veil)));
        court_add_light(
            &place, (gso_light){type, .intensity = {type == GSO_LIGHT_DIRECTIONAL ? 3.0f : 45.0f}},
            (gso_vec3){0, 0, 4});
        for (int step = 0; step <= 10; step++) {
            const float alpha = (float)step / 10;
            assert_ok(set->ctx, gso_node_set_tint(set->ctx, sheet, (gso_color){1, 1, 1, alpha}));
            for (int fading = 0; fading < 2; fading++) {
                set->render.shadows.fading = fading;
                const stage plain = draw_with_and_without(set);
                const double lit = fading ? 1 - alpha : alpha < 0.5f;
                for (int i = 0; i < 8 * STAGE_SIZE; i++) {
                    const int row = i / 8;
                    assert_near(set->pixels[row][i % 8][0], lit * plain.pixels[row][i % 8][0],
                                255.0 / 32 + 2);
                }
            }
        }
    }
}

static void preparing_covers_the_size_of_a_hidden_light(void **state)
{
    court place;
    build_edge(&place, state, 1);
    stage *set = &place.set;
    const gso_light light = {GSO_LIGHT_POINT, .shadows = true, .size = 0.3f};
    const gso_node lamp =
        stage_add(set, (gso_node_desc){.position.z = 3, .light = light, .hidden = true});
    assert_ok(set->ctx, gso_scene_prepare(set->ctx, set->scene, &set->render, NULL));
    assert_ok(set->ctx, gso_node_set_hidden(set->ctx, lamp, false));
    assert_int_equal(stage_cost(set).programs_compiled, 0);
    assert_refused(set->ctx,
                   gso_node_set_light(set->ctx, lamp, &(gso_light){GSO_LIGHT_POINT, .size = -1}),
                   GSO_ERROR_INVALID_ARGUMENT, "size");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_suns_penumbra_grows_with_the_casters_distance),
        GPU_TEST(a_lamps_penumbra_follows_its_size),
        GPU_TEST(a_penumbra_crosses_a_cubes_seam),
        GPU_TEST(a_large_light_neither_leaks_nor_shades_open_ground),
        GPU_TEST(a_fading_node_fades_its_shadow_if_asked),
        GPU_TEST(preparing_covers_the_size_of_a_hidden_light),
    };
    return RUN_GPU_TESTS(tests);
}
