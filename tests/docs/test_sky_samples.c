/* The samples in docs/sky.md. */
#include "test.h"

static void a_sky_and_its_sun(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_scene scene = gso_scene_create(ctx, NULL);
    gso_render_desc render = {gso_target_create(ctx, &(gso_target_desc){1, 1}),
                              .camera.look_at = {0, 1, -1}, .shadows.resolution = 16};

    gso_atmosphere air = {.sun_direction = {1, -0.5f, -0.5f}};
    const gso_environment_desc sky = {.atmosphere = &air};
    const gso_node sun =
        gso_node_create(ctx, scene, &(gso_node_desc){.light = gso_atmosphere_sun(ctx, &air)});
    render.environment = gso_environment_create(ctx, &sky);
    render.background = GSO_BACKGROUND_ENVIRONMENT;

    uint8_t day[4];
    assert_ok(ctx, gso_scene_render(ctx, scene, &render));
    assert_ok(ctx, gso_target_read(ctx, render.target, day, sizeof day));

    air.sun_direction.y += 0.6f;
    const gso_light light = gso_atmosphere_sun(ctx, &air);
    gso_node_set_light(ctx, sun, &light);
    gso_environment_destroy(ctx, render.environment);
    render.environment = gso_environment_create(ctx, &sky);

    uint8_t dusk[4];
    assert_ok(ctx, gso_scene_render(ctx, scene, &render));
    assert_ok(ctx, gso_target_read(ctx, render.target, dusk, sizeof dusk));
    assert_true(day[2] > day[0] && dusk[2] < day[2]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {GPU_TEST(a_sky_and_its_sun)};
    return RUN_GPU_TESTS(tests);
}
