/* Fog against the Beer-Lambert law. */
#include "yard.h"

static const gso_fog grey = {.color = {0.6f, 0.6f, 0.6f}, .density = 0.2f};

static double fogged(double light, double thickness)
{
    return light * exp(-thickness) + 0.6 * (1 - exp(-thickness));
}

static void every_shading_keeps_its_share(void **state)
{
    stage set;
    stage_open(&set, state);
    set.render.ambient = (gso_optional_color){{0.2f, 0.2f, 0.2f, 1}};
    const gso_material material = stage_matte(&set);
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = material});
    for (gso_shading shading = GSO_SHADING_PBR; shading <= GSO_SHADING_UNLIT; shading++) {
        assert_ok(set.ctx, gso_material_update(set.ctx, material, &(gso_material_desc){shading}));
        set.render.fog = NULL;
        const double clear = stage_draw(&set)[0] / 255.0;
        assert_near(clear, shading == GSO_SHADING_UNLIT ? 1 : 0.2, 0.01);
        set.render.fog = &grey;
        assert_grey(stage_draw(&set), fogged(clear, 0.2 * 5), 1);
    }
}

static void distance_is_from_the_eye_however_far_out(void **state)
{
    stage set;
    stage_open(&set, state);
    const float out = 65536;
    stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                    .material = stage_unlit(&set, 0, 0, 0),
                                    .position = {out, 0, 0},
                                    .scale = {4, 4, 1}});
    set.render.camera = (gso_camera){{out, 0, 3}, {out, 0, 0}, .fov = (float)(PI / 2)};
    gso_fog fog = grey;
    fog.start = 1;
    set.render.fog = &fog;
    stage_draw(&set);
    for (int i = 0; i < STAGE_SIZE; i++) {
        const double distance = 3 * sqrt(1 + 2 * stage_x(i) * stage_x(i));
        assert_grey(set.pixels[i][i], fogged(0, 0.2 * (distance - 1)), 1);
    }
    fog.start = 10;
    assert_grey(stage_draw(&set), 0, 0);
}

static void height_thins_it_as_its_integral_says(void **state)
{
    stage set;
    stage_open(&set, state);
    stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                    .material = stage_unlit(&set, 0, 0, 0),
                                    .position.y = 2,
                                    .scale = {4, 4, 1}});
    set.render.camera = (gso_camera){{0, 2, 3}, {0, 2, 0}, .fov = (float)(PI / 2)};
    gso_fog fog = grey;
    fog.height_falloff = 0.8f;
    fog.height = 1.5f;
    set.render.fog = &fog;
    stage_draw(&set);
    for (int row = 0; row < STAGE_SIZE; row++) {
        const int step_count = 1000;
        const double length = 3 * sqrt(1 + pow(stage_y(row), 2) + pow(stage_x(0), 2));
        double thickness = 0;
        for (int step = 0; step < step_count; step++) {
            const double y = 2 + 3 * stage_y(row) * (step + 0.5) / step_count;
            thickness += 0.2 * exp(-0.8 * (y - 1.5)) * length / step_count;
        }
        assert_grey(set.pixels[row][0], fogged(0, thickness), 1);
    }
}

/* A veil that is lit by the fog in front of it, and lets through half of what is behind it. */
static void blended_surfaces_are_fogged_at_their_own_distance(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_material veil =
        stage_material(&set, (gso_material_desc){GSO_SHADING_UNLIT, GSO_TRANSPARENCY_BLEND,
                                                 .base_color = {{1, 1, 1, 0.5f}}});
    stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                    .material = stage_unlit(&set, 0, 0, 0),
                                    .position.z = -3});
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = veil, .position.z = 3});
    set.render.fog = &grey;
    assert_grey(stage_draw(&set), fogged(0.5 + 0.5 * fogged(0, 0.2 * 6), 0.2 * 2), 2);
}

static void clear_glass_adds_no_fog(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_material glass = stage_material(&set, (gso_material_desc){.transmission = 1,
                                                                        .roughness = GSO_GIVEN(0),
                                                                        .specular = GSO_GIVEN(0)});
    stage_add(&set,
              (gso_node_desc){.mesh = set.quad, .material = stage_unlit(&set, 0.1f, 0.1f, 0.1f)});
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = glass, .position.z = 2});
    set.render.fog = &grey;
    assert_grey(stage_draw(&set), fogged(0.1, 0.2 * 5), 2);
}

static void it_comes_before_exposure_and_tone_mapping(void **state)
{
    stage set;
    stage_open(&set, state);
    const float light = (float)fogged(3, 0.2 * 5);
    stage_add(&set, (gso_node_desc){
                        .mesh = set.quad, .material = stage_unlit(&set, 3, 3, 3), .layers = 1});
    stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                    .material = stage_unlit(&set, light, light, light),
                                    .layers = 2});
    set.render.tone_map = GSO_TONE_MAP_ACES;
    set.render.exposure.value = 0.3f;
    set.render.camera.layers = 2;
    const double expected = stage_draw(&set)[0] / 255.0;
    set.render.camera.layers = 1;
    set.render.fog = &grey;
    assert_grey(stage_draw(&set), expected, 1);
}

static void it_can_take_the_colour_of_the_sky(void **state)
{
    stage set;
    stage_open(&set, state);
    stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                    .material = stage_unlit(&set, 0, 0, 0),
                                    .position.x = -1});
    set.render.environment = yard_even_sky(&set, (gso_color){0.2f, 0.4f, 0.8f, 1});
    set.render.background = GSO_BACKGROUND_ENVIRONMENT;
    gso_fog fog = grey;
    fog.sky_color = true;
    set.render.fog = &fog;
    stage_draw(&set);
    const double share = 1 - exp(-0.2 * 5);
    assert_pixel(stage_at(&set, -0.5, 0), level_of(0.2 * share), level_of(0.4 * share),
                 level_of(0.8 * share), 255, 1);
    assert_pixel(stage_at(&set, 0.5, 0), level_of(0.2), level_of(0.4), level_of(0.8), 255, 1);

    fog = (gso_fog){0};
    stage_draw(&set);
    assert_near(stage_at(&set, -0.5, 0)[2], level_of(0.8 * (1 - exp(-0.005 * 5))), 1);

    fog = (gso_fog){.density = 0.2f};
    stage_draw(&set);
    assert_near(stage_at(&set, -0.5, 0)[2], level_of(0.8 * share), 1);
    set.render.background = GSO_BACKGROUND_COLOR;
    stage_draw(&set);
    assert_pixel(stage_at(&set, -0.5, 0), 0, 0, 0, 255, 0);
}

static void the_horizon_fades_into_it_and_a_background_colour_does_not(void **state)
{
    stage set;
    stage_open(&set, state);
    set.render.camera = (gso_camera){.look_at = {0, 0, -1}, .fov = (float)(PI / 2)};
    set.render.fog = &grey;
    assert_empty(stage_draw(&set));
    set.render.environment = yard_even_sky(&set, (gso_color){0, 0, 0, 1});
    set.render.background = GSO_BACKGROUND_ENVIRONMENT;
    gso_fog fog = grey;
    fog.height_falloff = 0.5f;
    set.render.fog = &fog;
    stage_draw(&set);
    for (int row = 0; row < STAGE_SIZE; row++) {
        const double rise = stage_y(row) / sqrt(1 + pow(stage_y(row), 2) + pow(stage_x(0), 2));
        assert_grey(set.pixels[row][0], rise > 0 ? fogged(0, 0.2 / (0.5 * rise)) : 0.6, 1);
    }
}

static void it_comes_and_goes_without_compiling(void **state)
{
    stage set;
    stage_open(&set, state);
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = stage_unlit(&set, 0, 0, 0)});
    assert_ok(set.ctx, gso_scene_prepare(set.ctx, set.scene, &set.render, NULL));
    set.render.fog = &grey;
    assert_int_equal(stage_cost(&set).programs_compiled, 0);
    set.render.fog = NULL;
    assert_int_equal(stage_cost(&set).programs_compiled, 0);
    assert_grey(stage_draw(&set), 0, 0);
}

static void bad_settings_are_refused(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_fog bad[] = {{.density = -1},        {.color.y = NAN}, {.start = INFINITY},
                           {.height_falloff = -1}, {.height = NAN},  {.reserved[0] = 1}};
    for (int i = 0; i < GSO_COUNT(bad); i++) {
        set.render.fog = &bad[i];
        assert_refused(set.ctx, gso_scene_render(set.ctx, set.scene, &set.render),
                       GSO_ERROR_INVALID_ARGUMENT, "fog");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(every_shading_keeps_its_share),
        GPU_TEST(distance_is_from_the_eye_however_far_out),
        GPU_TEST(height_thins_it_as_its_integral_says),
        GPU_TEST(blended_surfaces_are_fogged_at_their_own_distance),
        GPU_TEST(clear_glass_adds_no_fog),
        GPU_TEST(it_comes_before_exposure_and_tone_mapping),
        GPU_TEST(it_can_take_the_colour_of_the_sky),
        GPU_TEST(the_horizon_fades_into_it_and_a_background_colour_does_not),
        GPU_TEST(it_comes_and_goes_without_compiling),
        GPU_TEST(bad_settings_are_refused),
    };
    return RUN_GPU_TESTS(tests);
}
