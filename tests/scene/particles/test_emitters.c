/* When and where particles are born, how they move, and the box around them. */
#include "probes.h"

static gso_node restart(stage *set, gso_node node, const gso_emitter_desc *desc)
{
    assert_ok(set->ctx, gso_node_destroy(set->ctx, node));
    return add_emitter(set, (gso_vec3){0}, desc);
}

/* By small steps of Newton's law. */
static double integrate(double speed, double gravity, double drag, double wind, double seconds)
{
    const int steps = 20000;
    double position = 0;
    for (int step = 0; step < steps; step++) {
        speed += (gravity + drag * (wind - speed)) * seconds / steps;
        position += (speed + (drag > 0 ? 0 : wind)) * seconds / steps;
    }
    return position;
}

static void forces_follow_newton(void **state)
{
    stage set;
    stage_open(&set, state);
    const float drags[] = {0, 1e-4f, 0.2f, 3, 40};
    gso_node node = {0};
    for (int index = 0; index < GSO_COUNT(drags); index++) {
        gso_emitter_desc desc = still_particles();
        desc.bursts[0].count = 1;
        desc.direction = (gso_vec3){-3, 4, 0};
        desc.speed.min = 1.5f;
        desc.gravity.y = -2;
        desc.wind.x = 0.6f;
        desc.drag = drags[index];
        node = restart(&set, node, &desc);
        advance(&set, 0.9, 3);
        const blot seen = draw_blot(&set);
        assert_near(seen.x, integrate(-0.9, 0, desc.drag, 0.6, 0.9), 0.003);
        assert_near(seen.y, integrate(1.2, -2, desc.drag, 0, 0.9), 0.003);
    }
}

static void particles_stay_or_follow(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_context *ctx = set.ctx;
    gso_emitter_desc desc = still_particles();
    desc.speed.min = 0.25f;
    desc.bursts[0].count = 1;
    gso_node node = {0};
    for (int local = 0; local < 2; local++) {
        desc.local_space = local;
        node = restart(&set, node, &desc);
        advance(&set, 1, 1);
        const gso_transform moved = {
            {0.3f, -0.2f, 0}, gso_quat_from_euler(0, 0, (float)PI / 2), {2, 2, 2}};
        assert_ok(ctx, gso_node_set_transform(ctx, node, moved));
        const blot seen = draw_blot(&set);
        assert_near(seen.x, local ? 0.3 - 0.5 : 0, 0.003);
        assert_near(seen.y, local ? -0.2 : 0.25, 0.003);
        /* A disc of (1 - r^2)^2 holds a third of its area. */
        const double radius = (local ? 0.5 : 0.25) / PIXEL;
        assert_near(seen.mass / (PI * radius * radius / 3), 1, 0.02);

        /* A burst's place and direction are the world's, in either space. */
        assert_ok(ctx, gso_emitter_clear(ctx, node));
        assert_ok(ctx, gso_emitter_burst(ctx, node,
                                         &(gso_burst_desc){1,
                                                           &(gso_vec3){-0.3f, 0.4f, 0},
                                                           {4, -3, 0},
                                                           .tint = {{0.5f, 1, 0, 1}}}));
        advance(&set, 1, 1);
        const blot hit = draw_blot(&set);
        assert_near(hit.x, -0.3 + 0.4, 0.003);
        assert_near(hit.y, 0.4 - 0.3, 0.003);
        assert_near(hit.mass / (PI * 64 / 3), 0.5, 0.01);
    }

    /* Born half way through a step of 0.4, it keeps half of that speed. */
    desc = still_particles();
    desc.bursts[0] = (gso_timed_burst){1, 1.5f};
    desc.inherit_velocity = 0.5f;
    node = restart(&set, node, &desc);
    advance(&set, 1, 1);
    assert_ok(ctx, gso_node_set_position(ctx, node, (gso_vec3){0.4f, 0, 0}));
    advance(&set, 2, 2);
    assert_near(draw_blot(&set).x, 0.2 + 0.2 * 1.5, 0.003);
}

static void expect_count(stage *set, gso_node node, int count, bool running)
{
    assert_int_equal(count_dots(draw_blot(set)), count);
    assert_int_equal(emitter_info(set, node).particle_count, count);
    assert_int_equal(emitter_info(set, node).running, running);
}

static void births_follow_the_schedule(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_context *ctx = set.ctx;
    gso_emitter_desc desc = dots(&set);
    desc.shape = GSO_EMITTER_BOX;
    desc.rate.value = 30;
    desc.lifetime.min = 1.995f;
    gso_node node = add_emitter(&set, (gso_vec3){0}, &desc);
    expect_count(&set, node, 0, true);
    advance(&set, 1, 60);
    expect_count(&set, node, 30, true);
    advance(&set, 1e6, 1);
    expect_count(&set, node, 60, true);
    assert_ok(ctx, gso_emitter_set_rate(ctx, node, 100));
    advance(&set, 1, 7);
    expect_count(&set, node, 30 + 100, true);
    assert_ok(ctx, gso_emitter_stop(ctx, node));
    advance(&set, 1, 1);
    expect_count(&set, node, 100, false);
    assert_ok(ctx, gso_emitter_start(ctx, node));
    assert_ok(ctx, gso_emitter_set_rate(ctx, node, 1e9f));
    advance(&set, 0.1, 1);
    expect_count(&set, node, 256, true);

    desc.rate.value = 0;
    desc.duration = 1.5f;
    desc.bursts[0] = (gso_timed_burst){.count = 7, .interval = 0.5f};
    desc.bursts[1] = (gso_timed_burst){.count = 100, .time = 0.7f};
    desc.stopped = true;
    node = restart(&set, node, &desc);
    advance(&set, 5, 1);
    expect_count(&set, node, 0, false);
    for (int again = 0; again < 2; again++) {
        assert_ok(ctx, gso_emitter_start(ctx, node));
        expect_count(&set, node, 7, true);
        advance(&set, 0.6, 2);
        expect_count(&set, node, 14, true);
        advance(&set, 1.2, 1);
        expect_count(&set, node, 121, false);
        advance(&set, 2, 1);
        expect_count(&set, node, 0, false);
    }

    /* Lifetimes are spread evenly, so half are left at the middle of their range. */
    desc = dots(&set);
    desc.shape = GSO_EMITTER_BOX;
    desc.bursts[0].count = 2000;
    desc.lifetime = (gso_random_range){1, 3};
    restart(&set, node, &desc);
    advance(&set, 2, 1);
    assert_near(count_dots(draw_blot(&set)), 1000, 80);
}

/* A step leaves an even row, and no clump. Steps too short for a cohort each still keep the path.
 */
static void a_moving_emitter_leaves_an_even_row(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_emitter_desc desc = dots(&set);
    desc.rate.value = 16;
    const int step_counts[] = {1, 5, 3000};
    for (int index = 0; index < GSO_COUNT(step_counts); index++) {
        const float y = (float)stage_y(4 + index);
        const gso_node node = add_emitter(&set, (gso_vec3){(float)stage_x(3), y, 0}, &desc);
        advance(&set, 1e-9, 1);
        for (int step = 1; step <= step_counts[index]; step++) {
            const float x = (float)(stage_x(3) + (double)step / step_counts[index]);
            assert_ok(set.ctx, gso_node_set_position(set.ctx, node, (gso_vec3){x, y, 0}));
            advance(&set, 1.0 / step_counts[index], 1);
        }
        stage_draw(&set);
        for (int column = 0; column < STAGE_SIZE; column++) {
            assert_int_equal(set.pixels[4 + index][column][0],
                             column >= 4 && column < 20 ? DOT_LEVEL : 0);
        }
        assert_ok(set.ctx, gso_node_destroy(set.ctx, node));
    }
}

static void shapes_are_filled_evenly(void **state)
{
    static const struct {
        gso_emitter_shape shape;
        bool on_surface, outward;
        float spread, speed;
        double xx, y, yy;
    } cases[] = {
        {GSO_EMITTER_BOX, false, false, 0, 0, 1.0 / 12, 0, 1.0 / 12},
        {GSO_EMITTER_BOX, true, false, 0, 0, 1.0 / 12 + 1.0 / 18, 0, 1.0 / 12 + 1.0 / 18},
        {GSO_EMITTER_SPHERE, false, false, 0, 0, 0.25 / 5, 0, 0.25 / 5},
        {GSO_EMITTER_SPHERE, true, false, 0, 0, 0.25 / 3, 0, 0.25 / 3},
        {GSO_EMITTER_SPHERE, true, true, 0, 0.4f, 0.81 / 3, 0, 0.81 / 3},
        {GSO_EMITTER_DISC, false, false, 0, 0.3f, 0.25 / 4, 0.3, 0},
        {GSO_EMITTER_DISC, true, false, 0, 0.3f, 0.25 / 2, 0.3, 0},
        {GSO_EMITTER_POINT, false, false, (float)PI / 2, 0.9f, 0.81 / 3, 0.45, 0.81 / 12},
    };
    stage set;
    stage_open(&set, state);
    gso_emitter_desc desc = dots(&set);
    gso_node node = {0};
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        desc.bursts[0].count = cases[index].yy > 0 ? 4000 : 600;
        desc.shape = cases[index].shape;
        desc.on_surface = cases[index].on_surface;
        desc.outward = cases[index].outward;
        desc.spread.value = cases[index].spread;
        desc.speed.min = cases[index].speed;
        node = restart(&set, node, &desc);
        advance(&set, 1, 1);
        const blot seen = draw_blot(&set);
        assert_int_equal(count_dots(seen), desc.bursts[0].count);
        assert_near(seen.xx / cases[index].xx, 1, 0.1);
        assert_near(seen.y, cases[index].y, 0.025);
        assert_near(seen.yy, cases[index].yy, 0.1 * cases[index].yy + 1e-9);
    }
}

static gso_emitter_desc fountain(stage *set)
{
    gso_emitter_desc desc = dots(set);
    desc.rate.value = 2000;
    desc.lifetime.min = 0.7f;
    desc.direction = (gso_vec3){0.3f, 1, 0};
    desc.spread.value = 0.3f;
    desc.speed = (gso_random_range){1.8f, 2};
    desc.gravity.y = -5;
    return desc;
}

static void the_same_seed_gives_the_same_picture(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_emitter_desc desc = fountain(&set);
    desc.turbulence = 0.5f;
    desc.eddy_size = 0.3f;
    gso_node node = add_emitter(&set, (gso_vec3){0}, &desc);
    advance(&set, 2, 64);
    stage_draw(&set);
    const stage first = set;

    node = restart(&set, node, &desc);
    advance(&set, 2, 64);
    assert_ok(set.ctx, gso_context_trim(set.ctx));
    stage_draw(&set);
    assert_int_equal(stage_count_differing(&first, &set, 0), 0);

    /* Other steps round differently, which may take a particle over a pixel's edge. */
    desc.prewarm = 2;
    node = restart(&set, node, &desc);
    stage_draw(&set);
    assert_in_range(stage_count_differing(&first, &set, 0), 0, 4);

    desc.seed = 2;
    node = restart(&set, node, &desc);
    stage_draw(&set);
    assert_true(stage_count_differing(&first, &set, 0) > 50);

    /* Eddies scatter a stream that would be one pixel wide, by no more than their speed allows. */
    desc.spread.value = 0;
    desc.direction = (gso_vec3){0, 1, 0};
    restart(&set, node, &desc);
    const blot stirred = draw_blot(&set);
    assert_true(stirred.right - stirred.left > 2 * PIXEL);
    assert_true(fmax(stirred.right, -stirred.left) < 0.5 * 0.7 + PIXEL);
}

static void expect_fit(stage *set, gso_node node, gso_vec3 origin, double slack)
{
    const blot seen = draw_blot(set);
    const gso_emitter_info info = emitter_info(set, node);
    const double margins[] = {
        seen.left - (info.bounds.min.x - origin.x), (info.bounds.max.x - origin.x) - seen.right,
        seen.bottom - (info.bounds.min.y - origin.y), (info.bounds.max.y - origin.y) - seen.top};
    assert_near(count_dots(seen), info.particle_count, 1);
    for (int side = 0; side < GSO_COUNT(margins); side++) {
        assert_near(margins[side], slack / 2, slack / 2);
    }
}

static void bounds_are_tight(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_emitter_desc descs[] = {fountain(&set), fountain(&set), fountain(&set), fountain(&set)};
    descs[1].drag = 3;
    descs[1].wind.x = -1;
    descs[2].shape = GSO_EMITTER_DISC;
    descs[2].shape_size.x = 0.4f;
    descs[2].outward = true;
    descs[2].speed = (gso_random_range){0.5f};
    descs[2].gravity.y = -1;
    descs[3].turbulence = 0.3f;
    const gso_vec3 origins[] = {{0}, {20000, -10000, 5000}};
    for (int index = 0; index < 2 * GSO_COUNT(descs); index++) {
        const gso_vec3 origin = origins[index % 2];
        /* The box allows for eddies that push one way all life long. They may push the other. */
        const double slack = 0.17 + 2 * descs[index / 2].turbulence * descs[index / 2].lifetime.min;
        set.render.camera.look_at = origin;
        set.render.camera.eye = (gso_vec3){origin.x, origin.y, origin.z + 5};
        const gso_node parent = stage_add(&set, (gso_node_desc){.position = origin});
        const gso_node node = stage_add(&set, (gso_node_desc){parent});
        assert_ok(set.ctx, gso_node_set_emitter(set.ctx, node, &descs[index / 2]));
        advance(&set, 1, 2);
        expect_fit(&set, node, origin, slack);
        for (int step = 1; step <= 30; step++) {
            const gso_transform moved = {{0.01f * (float)step, 0, 0},
                                         gso_quat_from_euler(0, 0, 0.02f * (float)step),
                                         {1, 1, 1}};
            assert_ok(set.ctx, gso_node_set_transform(set.ctx, node, moved));
            advance(&set, 1.0 / 30, 1);
        }
        expect_fit(&set, node, origin, slack);
        assert_ok(set.ctx, gso_node_destroy(set.ctx, parent));
    }
}

/* 100 km out a float moves in steps of 8 mm, and the view here is 20 mm wide. */
static void particles_are_precise_far_out(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_node far = stage_add(&set, (gso_node_desc){.position = {1e5f, 0, 1e5f}});
    set.render.camera = (gso_camera){.orthographic_height = 0.02f};
    set.render.camera.node = stage_add(&set, (gso_node_desc){far, .position.z = 1});
    gso_emitter_desc desc = still_particles();
    desc.bursts[0].count = 1;
    desc.size.min = 0.005f;
    desc.wind.x = 0.001f;
    const gso_node node = stage_add(&set, (gso_node_desc){far, .position.x = 0.002f});
    assert_ok(set.ctx, gso_node_set_emitter(set.ctx, node, &desc));
    advance(&set, 1, 1);
    assert_near(draw_blot(&set).x, 0.3, 0.005);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(forces_follow_newton),       GPU_TEST(particles_stay_or_follow),
        GPU_TEST(births_follow_the_schedule), GPU_TEST(a_moving_emitter_leaves_an_even_row),
        GPU_TEST(shapes_are_filled_evenly),   GPU_TEST(the_same_seed_gives_the_same_picture),
        GPU_TEST(bounds_are_tight),           GPU_TEST(particles_are_precise_far_out),
    };
    return RUN_GPU_TESTS(tests);
}
