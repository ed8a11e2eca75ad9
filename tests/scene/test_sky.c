/* An atmosphere's sky and sun, against arithmetic. */
#include "fixtures.h"

/* Of red, green and blue, in micrometres. */
static const double wavelengths[] = {0.610, 0.550, 0.455};

/* Hansen and Travis's formula for all the air above sea level. */
static double rayleigh_depth(int channel)
{
    const double inverse_square = pow(wavelengths[channel], -2);
    return 0.008569 * inverse_square * inverse_square *
           (1 + 0.0113 * inverse_square + 0.00013 * inverse_square * inverse_square);
}

/* 300 Dobson units, by the cross-sections of the Chappuis band. */
static double ozone_depth(int channel)
{
    static const double cross_sections[] = {4.3e-25, 3.5e-25, 0.3e-25};
    return 300 * 2.687e20 * cross_sections[channel];
}

/* Clean air over black ground, with the sun in the direction of +X. */
static gso_atmosphere clean_air(double degrees)
{
    const double angle = degrees * PI / 180;
    return (gso_atmosphere){.sun_direction = {(float)-cos(angle), (float)-sin(angle), 0},
                            .haze = GSO_GIVEN(0),
                            .ground_color = GSO_GIVEN_COLOR(0, 0, 0, 1),
                            .altitude = GSO_GIVEN(0),
                            .sun_intensity = GSO_GIVEN(1)};
}

static double depth_toward_sun(gso_context *ctx, gso_atmosphere air, int channel)
{
    const gso_light sun = gso_atmosphere_sun(ctx, &air);
    const gso_color color = sun.color.value;
    return -log((double)sun.intensity.value * (double[]){color.r, color.g, color.b}[channel]);
}

static void the_sun_is_dimmed_by_the_optical_depth(void **state)
{
    gso_context *ctx = test_context(state);
    for (int channel = 0; channel < 3; channel++) {
        const double depth = rayleigh_depth(channel) + ozone_depth(channel);
        assert_near(depth_toward_sun(ctx, clean_air(90), channel) / depth, 1, 0.01);
        assert_near(depth_toward_sun(ctx, clean_air(30), channel) / depth, 2, 0.03);
        gso_atmosphere high = clean_air(90);
        high.altitude.value = 8000;
        assert_near(depth_toward_sun(ctx, high, channel),
                    rayleigh_depth(channel) / exp(1) + ozone_depth(channel), 0.004);
    }
    gso_atmosphere hazy = clean_air(90);
    hazy.haze.value = 0.3f;
    assert_near(depth_toward_sun(ctx, hazy, 1) - depth_toward_sun(ctx, clean_air(90), 1), 0.3,
                0.003);
}

/* Kasten and Young's air mass, which is 10.3 at 5 degrees. Blue light hardly meets ozone. */
static void a_low_sun_passes_through_a_round_atmosphere(void **state)
{
    gso_context *ctx = test_context(state);
    const double air_mass = 1 / (sin(5 * PI / 180) + 0.50572 * pow(5 + 6.07995, -1.6364));
    assert_near(depth_toward_sun(ctx, clean_air(5), 2) / depth_toward_sun(ctx, clean_air(90), 2),
                air_mass, 0.3);
    const gso_atmosphere set = clean_air(-1);
    const gso_light sun = gso_atmosphere_sun(ctx, &set);
    assert_true(sun.intensity.given && sun.intensity.value == 0);
    assert_vec3(sun.direction, set.sun_direction.x, set.sun_direction.y, 0);
}

static void use_sky(stage *set, gso_atmosphere air, float exposure)
{
    assert_ok(set->ctx, gso_environment_destroy(set->ctx, set->render.environment));
    set->render.environment =
        gso_environment_create(set->ctx, &(gso_environment_desc){.atmosphere = &air});
    assert_created(set->ctx, set->render.environment);
    set->render.background = GSO_BACKGROUND_ENVIRONMENT;
    set->render.exposure.value = exposure;
}

static const uint8_t *look_toward(stage *set, gso_vec3 direction)
{
    set->render.camera = (gso_camera){.look_at = direction, .up = {0, 0, 1}, .fov = 0.05f};
    return stage_draw(set);
}

/* From 20 km up the air above is thin, and that below sends back little red light. So what is seen
 * overhead was scattered once: the optical depth times the phase function. */
static void thin_air_scatters_by_rayleighs_law(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_atmosphere air = clean_air(60);
    air.altitude.value = 20000;
    use_sky(&set, air, 1000);
    const double once = 1000 * rayleigh_depth(0) * exp(-2.5) * 3 / (16 * PI) * (1 + 0.75);
    assert_near(look_toward(&set, (gso_vec3){0, 1, 0})[0] / 255.0 / once, 1.02, 0.06);
}

static void add_floor(stage *set)
{
    stage_add(set, (gso_node_desc){.mesh = stage_shape(set, GSO_MESH_PLANE),
                                   .material = stage_matte(set),
                                   .position = {0, -1, 0}});
}

/* Eddington's approximation for a layer that only scatters. Scattering once gives a fifth less. The
 * sun's own light, were it in the environment, would be five times all of this. */
static void the_sky_lights_the_ground_with_many_scatterings_and_no_sun(void **state)
{
    stage set;
    stage_open(&set, state);
    add_floor(&set);
    use_sky(&set, clean_air(45), 20);
    const double sine = sqrt(0.5);
    const double direct = exp(-rayleigh_depth(2) / sine);
    const double all = (2.0 / 3 + sine + (2.0 / 3 - sine) * direct) / (4.0 / 3 + rayleigh_depth(2));
    const double expected = 20 * (all - direct) * sine / PI;
    assert_near(look_toward(&set, (gso_vec3){0, -1, 0})[2] / 255.0 / expected, 1, 0.08);
}

static void the_ground_is_as_bright_as_a_floor_of_its_colour(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_atmosphere air = clean_air(40);
    air.ground_color.value = (gso_color){1, 1, 1, 1};
    use_sky(&set, air, 3);
    uint8_t ground[4];
    memcpy(ground, look_toward(&set, (gso_vec3){0, -1, 0}), sizeof ground);
    add_floor(&set);
    stage_add(&set, (gso_node_desc){.light = gso_atmosphere_sun(set.ctx, &air)});
    set.render.shadows.disabled = true;
    assert_pixel(stage_draw(&set), ground[0], ground[1], ground[2], 255, 4);
    assert_in_range(ground[1], 140, 175); /* about 3 sin(40) / pi */
}

static void the_disc_holds_the_suns_light_and_is_only_in_the_background(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_atmosphere air = clean_air(30);
    const gso_vec3 to_sun = {-air.sun_direction.x, -air.sun_direction.y, 0};
    const double radiance = exp(-depth_toward_sun(set.ctx, air, 0)) / (PI * 0.00465 * 0.00465);
    use_sky(&set, air, (float)(0.5 / radiance));
    assert_near(look_toward(&set, to_sun)[0], 128, 2);
    assert_int_equal(stage_at(&set, 0.14, 0)[0], set.pixels[STAGE_SIZE / 2][STAGE_SIZE / 2][0]);
    assert_int_equal(stage_at(&set, 0.3, 0)[0], 0);

    set.render.environment_rotation = (float)(PI / 2);
    assert_near(look_toward(&set, (gso_vec3){0, to_sun.y, -to_sun.x})[0], 128, 2);
    set.render.environment_rotation = 0;
    set.render.no_sun_disc = true;
    assert_int_equal(look_toward(&set, to_sun)[0], 0);
}

static void a_capture_leaves_the_sun_out(void **state)
{
    stage set;
    stage_open(&set, state);
    if (!gso_context_capabilities(set.ctx)->half_float_targets) {
        skip();
    }
    use_sky(&set, clean_air(45), 20);
    const gso_environment captured = gso_environment_capture(set.ctx, set.scene, &set.render,
                                                             &(gso_capture_desc){.resolution = 32});
    assert_created(set.ctx, captured);
    add_floor(&set);
    const int by_sky = look_toward(&set, (gso_vec3){0, -1, 0})[2];
    set.render.environment = captured;
    assert_near(stage_draw(&set)[2], by_sky, 6);
}

static void a_day_can_be_seen_at_the_default_exposure(void **state)
{
    static const double elevations[] = {70, 15, 2, -2, -6};
    stage set;
    stage_open(&set, state);
    for (int i = 0; i < GSO_COUNT(elevations); i++) {
        use_sky(&set, (gso_atmosphere){clean_air(elevations[i]).sun_direction}, 1);
        const uint8_t *above = look_toward(&set, (gso_vec3){0, 1, -0.5f});
        assert_in_range(above[2], 10, 120);
        assert_true(above[2] > above[0]);
        const uint8_t *low = look_toward(&set, (gso_vec3){1, 0.02f, -0.4f});
        assert_true(elevations[i] > 10 || low[0] > 2 * low[2]);
    }
    assert_int_equal(stage_cost(&set).programs_compiled, 0);
}

static void running_out_of_memory_is_reported(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_environment_desc desc = {.atmosphere = &(gso_atmosphere){0}};
    for (int i = 0; i < 8; i++) {
        test_fail_allocation(state, i);
        assert_not_created(ctx, gso_environment_create(ctx, &desc), GSO_ERROR_OUT_OF_MEMORY, "");
    }
    test_fail_allocation(state, -1);
    assert_created(ctx, gso_environment_create(ctx, &desc));
}

static void mistakes_are_named(void **state)
{
    gso_context *ctx = test_context(state);
    assert_int_equal(gso_atmosphere_sun(ctx, NULL).type, GSO_LIGHT_DIRECTIONAL);
    gso_atmosphere air = {.haze.value = 3};
    assert_int_equal(gso_atmosphere_sun(ctx, &air).type, GSO_LIGHT_NONE);
    assert_non_null(strstr(gso_last_error(ctx)->message, "haze is 3"));
    gso_environment_desc desc = {.atmosphere = &air};
    air = (gso_atmosphere){.altitude.value = NAN};
    assert_not_created(ctx, gso_environment_create(ctx, &desc), GSO_ERROR_INVALID_ARGUMENT,
                       "altitude");
    air = (gso_atmosphere){.sun_direction.y = INFINITY};
    assert_not_created(ctx, gso_environment_create(ctx, &desc), GSO_ERROR_INVALID_ARGUMENT,
                       "sun_direction");
    desc.path = "sky.hdr";
    assert_not_created(ctx, gso_environment_create(ctx, &desc), GSO_ERROR_INVALID_ARGUMENT,
                       "only one");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(the_sun_is_dimmed_by_the_optical_depth),
        GPU_TEST(a_low_sun_passes_through_a_round_atmosphere),
        GPU_TEST(thin_air_scatters_by_rayleighs_law),
        GPU_TEST(the_sky_lights_the_ground_with_many_scatterings_and_no_sun),
        GPU_TEST(the_ground_is_as_bright_as_a_floor_of_its_colour),
        GPU_TEST(the_disc_holds_the_suns_light_and_is_only_in_the_background),
        GPU_TEST(a_capture_leaves_the_sun_out),
        GPU_TEST(a_day_can_be_seen_at_the_default_exposure),
        GPU_TEST(running_out_of_memory_is_reported),
        GPU_TEST(mistakes_are_named),
    };
    return RUN_GPU_TESTS(tests);
}
