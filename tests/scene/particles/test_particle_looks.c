/* How particles are drawn, in which order, and at what cost. */
#include "probes.h"

static gso_emitter_desc one_particle(float size)
{
    gso_emitter_desc desc = still_particles();
    desc.bursts[0].count = 1;
    desc.size.min = size;
    return desc;
}

static double disc_at(double x, double y, double size)
{
    return pow(fmax(1 - 4 * (x * x + y * y) / (size * size), 0), 2);
}

static void replace(stage *set, gso_node node, const gso_emitter_desc *desc)
{
    assert_ok(set->ctx, gso_node_set_emitter(set->ctx, node, desc));
}

static void curves_shape_a_soft_disc(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_emitter_desc desc = one_particle(1);
    const gso_size_key sizes[] = {{0.2f, 0.5f}, {0.4f, 2}, {0.8f, 1}};
    const gso_color_key colors[] = {{0, {1, 0, 0, 1}}, {1, {0, 1, 2, 0.5f}}};
    memcpy(desc.size_over_life, sizes, sizeof sizes);
    memcpy(desc.color_over_life, colors, sizeof colors);
    desc.color.value = (gso_color){1, 0.8f, 0.5f, 1};
    const gso_node node = add_emitter(&set, (gso_vec3){0}, &desc);
    const double expected_sizes[] = {0.5, 1.25, 1.75, 1.25, 1};
    for (int step = 0; step < GSO_COUNT(expected_sizes); step++) {
        advance(&set, step ? 2 : 1, 1);
        stage_draw(&set);
        const double life = 0.1 + 0.2 * step;
        for (int column = 0; column < STAGE_SIZE; column++) {
            const double alpha =
                disc_at(stage_x(column), stage_y(14), expected_sizes[step]) * (1 - life / 2);
            const uint8_t *pixel = set.pixels[14][column];
            assert_pixel(pixel, level_of(alpha * (1 - life)), level_of(alpha * life * 0.8),
                         level_of(alpha * life), pixel[3], 2);
        }
    }

    /* Each takes its own mix of two colours, so the mean is half way. */
    desc = dots(&set);
    desc.bursts[0].count = 400;
    desc.shape = GSO_EMITTER_BOX;
    desc.shape_size.x = 1.9f;
    desc.color.value = (gso_color){0.2f, 0, 0, 1};
    desc.other_color.value = (gso_color){0, 0, 0, 1};
    replace(&set, node, &desc);
    assert_near(draw_blot(&set).mass / 400, 0.1, 0.01);
}

static void sheets_play_and_spin(void **state)
{
    static const uint8_t frames[][4] = {
        {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 0}};
    stage set;
    stage_open(&set, state);
    gso_emitter_desc desc = one_particle(1);
    desc.texture =
        gso_texture_create(set.ctx, &(gso_texture_desc){.width = 2, .height = 2, .data = frames});
    desc.sheet = (gso_particle_sheet){2, 2};
    const gso_node node = add_emitter(&set, (gso_vec3){0}, &desc);
    advance(&set, 0.625, 1);
    const uint8_t *center = stage_draw(&set);
    assert_pixel(center, 191, 64, 0, center[3], 1);
    assert_pixel(stage_at(&set, 0.47, -0.47), 191, 64, 0, center[3], 1);
    advance(&set, 5.625, 1);
    stage_draw(&set);
    assert_pixel(center, 0, 0, 128, center[3], 1); /* a clear frame's colour does not show */

    desc.sheet = (gso_particle_sheet){2, 2, .frame_count = 3, .rate = 2};
    replace(&set, node, &desc);
    advance(&set, 2.875, 1);
    stage_draw(&set);
    assert_pixel(center, 191, 0, 64, center[3], 1);
    desc.sheet.no_blending = true;
    replace(&set, node, &desc);
    advance(&set, 2.875, 1);
    stage_draw(&set);
    assert_pixel(center, 0, 0, 255, center[3], 1);

    /* A third of them keep the red frame. */
    gso_emitter_desc many = desc;
    many.sheet.rate = 0;
    many.sheet.random_start = true;
    many.bursts[0].count = 900;
    many.shape = GSO_EMITTER_BOX;
    many.size.min = (float)PIXEL;
    many.color.value = (gso_color){DOT_LEVEL / 255.0f, 0, 0, 1};
    replace(&set, node, &many);
    advance(&set, 9, 1);
    assert_near(count_dots(draw_blot(&set)), 300, 50);

    /* A quarter turn takes the red corner from the top left to the bottom left. */
    desc.sheet = (gso_particle_sheet){0};
    desc.angle.min = (float)PI / 4;
    desc.spin.min = (float)PI / 8;
    replace(&set, node, &desc);
    advance(&set, 2, 1);
    stage_draw(&set);
    assert_pixel(stage_at(&set, -0.4, -0.4), 255, 0, 0, stage_at(&set, -0.4, -0.4)[3], 1);
    assert_pixel(stage_at(&set, -0.4, 0.4), 0, 255, 0, stage_at(&set, -0.4, 0.4)[3], 1);
}

static void streaks_lie_behind(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_emitter_desc desc = one_particle(0.5f);
    desc.direction.x = 1;
    desc.speed.min = 0.5f;
    desc.stretch = 0.75f;
    const gso_node node = add_emitter(&set, (gso_vec3){0}, &desc);
    advance(&set, 1, 1);
    blot seen = draw_blot(&set);
    assert_near(seen.x, 0.5 - 0.375 / 2, 0.003);
    assert_near(sqrt(seen.xx / seen.yy), (0.5 + 0.375) / 0.5, 0.02);

    /* Seen end on, it is round. */
    set.render.camera.eye = (gso_vec3){5, 0, 0};
    seen = draw_blot(&set);
    assert_near(seen.mass / (PI * 16 / 3), 1, 0.02);
    assert_near(seen.xx / seen.yy, 1, 0.02);

    /* A mesh is solid, and is stretched by its scale. */
    set.render.camera.eye = (gso_vec3){0, 0, 5};
    desc.additive = false;
    desc.mesh = stage_shape(&set, GSO_MESH_BOX);
    desc.material = stage_unlit(&set, 1, 1, 1);
    replace(&set, node, &desc);
    advance(&set, 1, 1);
    seen = draw_blot(&set);
    assert_near(seen.mass, 14 * 8, 1e-6);
    assert_near(seen.left, -0.125 + PIXEL / 2, 1e-6);
    assert_true(emitter_info(&set, node).bounds.min.x <= -0.125f);
}

static void smoke_is_soft_lit_and_fogged(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_emitter_desc desc = one_particle(20);
    desc.additive = false;
    desc.lit = true;
    desc.soft_distance.value = 2;
    stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                    .material = stage_unlit(&set, 0, 0, 0),
                                    .position = {1, 0, -0.5f}});
    const gso_light sun = {GSO_LIGHT_DIRECTIONAL, .intensity = {(float)PI / 2},
                           .direction = {0, 0, -1}};
    stage_add(&set, (gso_node_desc){.light = sun});
    set.render.ambient.value = (gso_color){0.25f, 0.25f, 0.25f, 1};
    set.render.fog = &(gso_fog){{0, 0, 1e-6f}, 0.1f};
    add_emitter(&set, (gso_vec3){0}, &desc);
    stage_draw(&set);
    const double light = (0.5 + 0.25) * exp(-0.5);
    assert_near(stage_at(&set, -0.1, 0)[0], level_of(light), 2);
    assert_near(stage_at(&set, 0.1, 0)[0], level_of(light * 0.25), 2);
}

/* The wall is a quarter of the scaled distance behind the particle. */
static void softness_follows_the_nodes_scale(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_emitter_desc desc = one_particle(2000);
    desc.soft_distance.value = 200;
    stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                    .material = stage_unlit(&set, 0, 0, 0),
                                    .position.z = -0.5f});
    const gso_node node = stage_add(&set, (gso_node_desc){.scale = {0.01f, 0.01f, 0.01f}});
    replace(&set, node, &desc);
    set.render.camera.eye.z = 50;
    stage_draw(&set);
    assert_near(stage_at(&set, 0, 0)[0], level_of(0.25), 2);
}

static void a_particle_is_culled_by_its_mesh_as_it_is_now(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_emitter_desc desc = one_particle(1);
    desc.additive = false;
    desc.mesh = stage_mesh(&set, quad_desc());
    add_emitter(&set, (gso_vec3){90, 0, 0}, &desc);
    desc.material = stage_unlit(&set, 1, 0, 0);
    add_emitter(&set, (gso_vec3){9, 0, 0}, &desc);
    assert_near(draw_blot(&set).mass, 0, 0);
    gso_mesh_desc wide = quad_desc();
    wide.positions = (gso_vec3[]){{-11, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-11, 1, 0}};
    assert_ok(set.ctx, gso_mesh_update(set.ctx, desc.mesh, &wide));
    assert_near(draw_blot(&set).mass, STAGE_SIZE * STAGE_SIZE, 0.5);
}

/* Alike but for their wisps, which leave the outside of the disc clear. */
static void ragged_particles_differ(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_emitter_desc desc = one_particle(2);
    desc.raggedness = 1;
    const gso_node node = add_emitter(&set, (gso_vec3){0}, &desc);
    assert_near(draw_blot(&set).mass / (PI * 256 / 3), 1.2, 0.6);
    const stage first = set;
    desc.seed = 2;
    replace(&set, node, &desc);
    stage_draw(&set);
    assert_true(stage_count_differing(&first, &set, 8) > 200);
    assert_int_equal(stage_at(&set, 0.8, 0.8)[0], 0);
}

/* The sun is 45 degrees up, so a box that is out of view at y = 3 shades the wall at y = 0. */
static void solid_particles_cast_shadows(void **state)
{
    stage set;
    stage_open(&set, state);
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = stage_matte(&set)});
    const gso_light sun = {GSO_LIGHT_DIRECTIONAL, .intensity = {(float)PI},
                           .direction = {0, -1, -1}, .shadows = true};
    stage_add(&set, (gso_node_desc){.light = sun});
    set.render.shadows.resolution = 128;
    gso_emitter_desc desc = one_particle(0.5f);
    desc.additive = false;
    desc.mesh = stage_shape(&set, GSO_MESH_BOX);
    desc.material = stage_matte(&set);
    desc.wind.x = 0.6f;
    add_emitter(&set, (gso_vec3){0, 3, 3}, &desc);
    assert_grey(stage_draw(&set), 0, 1);
    advance(&set, 1, 1);
    assert_grey(stage_draw(&set), sqrt(0.5), 2);
    assert_grey(stage_at(&set, 0.6, 0), 0, 1);
}

static gso_emitter_desc panes(stage *set, int count)
{
    gso_emitter_desc desc = still_particles();
    desc.additive = false;
    desc.max_particles = count;
    desc.material =
        stage_material(set, (gso_material_desc){GSO_SHADING_UNLIT, GSO_TRANSPARENCY_BLEND,
                                                .billboard = GSO_BILLBOARD_FLAT});
    return desc;
}

static double shade_of(int layer)
{
    return (double)(layer * 7 % 11) / 10;
}

/* They are born out of order, in eight stacks. */
static void stack_panes(stage *set, gso_node node, int count, float y)
{
    for (int index = 0; index < count; index++) {
        const int layer = index * 37 % count;
        const gso_vec3 place = {(float)stage_x(2 + layer % 8 * 4), y, (float)layer / (float)count};
        const gso_burst_desc pane = {1, &place, .tint = {{(float)shade_of(layer), 0, 0, 0.5f}}};
        assert_ok(set->ctx, gso_emitter_burst(set->ctx, node, &pane));
    }
}

static void expect_stacks(stage *set, int count, float y, bool from_behind)
{
    for (int stack = 0; stack < 8; stack++) {
        double red = 0;
        for (int index = 0; index < count; index++) {
            const int layer = from_behind ? count - 1 - index : index;
            red = layer % 8 == stack ? 0.5 * (red + shade_of(layer)) : red;
        }
        const double x = stage_x(2 + stack * 4);
        assert_near(stage_at(set, from_behind ? -x : x, y)[0], level_of(red), 2);
    }
}

static void blended_particles_are_sorted_for_each_view(void **state)
{
    stage set;
    stage_open(&set, state);
    const int counts[] = {27, 101, 701}; /* the last is too many to sort by comparing all pairs */
    for (int emitter = 0; emitter < GSO_COUNT(counts); emitter++) {
        gso_emitter_desc desc = panes(&set, counts[emitter]);
        desc.size.min = 3 * (float)PIXEL;
        const gso_node node = add_emitter(&set, (gso_vec3){0}, &desc);
        stack_panes(&set, node, counts[emitter], (float)stage_y(4 + 8 * emitter));
        for (int from_behind = 0; from_behind < 2; from_behind++) {
            set.render.camera.eye.z = from_behind ? -5 : 5;
            stage_draw(&set);
            for (int shown = 0; shown <= emitter; shown++) {
                expect_stacks(&set, counts[shown], (float)stage_y(4 + 8 * shown), from_behind);
            }
        }
    }
}

static void an_emitter_goes_with_its_node(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_context *ctx = set.ctx;
    gso_emitter_desc desc = panes(&set, 1);
    desc.bursts[0].count = 1;
    desc.color.value = (gso_color){0, 1, 0, 1};
    add_emitter(&set, (gso_vec3){0, 0, 1}, &desc);
    desc.color.value = (gso_color){1, 0, 0, 1};
    const gso_node parent = stage_add(&set, (gso_node_desc){0});
    const gso_node node = stage_add(&set, (gso_node_desc){parent});
    replace(&set, node, &desc);
    assert_pixel(stage_draw(&set), 0, 255, 0, 255, 0);
    assert_ok(ctx, gso_node_set_draw_order(ctx, parent, 1));
    assert_pixel(stage_draw(&set), 255, 0, 0, 255, 0);
    for (int away = 1; away >= 0; away--) {
        assert_ok(ctx, gso_node_set_hidden(ctx, parent, away));
        assert_int_equal(stage_draw(&set)[0], away ? 0 : 255);
    }
    assert_ok(ctx, gso_node_set_layers(ctx, parent, 2));
    for (set.render.camera.layers = 1; set.render.camera.layers <= 2; set.render.camera.layers++) {
        assert_int_equal(stage_draw(&set)[0], set.render.camera.layers == 2 ? 255 : 0);
    }
    assert_ok(ctx, gso_node_destroy(ctx, parent));
    assert_pixel(stage_draw(&set), 0, 255, 0, 255, 0);
    gso_scene_info info;
    assert_ok(ctx, gso_scene_get_info(ctx, set.scene, &info));
    assert_int_equal(info.node_count, 2);
}

static uint64_t runs_in(gso_stats stats)
{
    return stats.dispatches + stats.passes;
}

static void many_emitters_cost_the_runs_of_one(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_context *ctx = set.ctx;
    const uint64_t bare = runs_in(stage_cost(&set));
    gso_emitter_desc desc = panes(&set, 400);
    desc.size.min = 0.01f;
    desc.rate.value = 20;
    desc.lifetime.min = 1;
    gso_node nodes[30];
    for (int index = 0; index < GSO_COUNT(nodes); index++) {
        nodes[index] = add_emitter(&set, (gso_vec3){index ? 9.0f : 0.0f, 0, 0}, &desc);
    }
    assert_ok(ctx, gso_scene_prepare(ctx, set.scene, &set.render, NULL));
    assert_int_equal(runs_in(stage_cost(&set)), bare);
    const gso_stats prepared = gso_context_stats(ctx);
    advance(&set, 1, 1);
    assert_int_equal(runs_in(stage_cost(&set)), bare + 4);
    set.render.camera.orthographic_height = 40;
    for (int index = 0; index < GSO_COUNT(nodes); index += 3) {
        assert_ok(ctx, gso_emitter_burst(ctx, nodes[index], &(gso_burst_desc){390}));
        assert_ok(ctx, gso_node_set_position(ctx, nodes[index], (gso_vec3){1, 2, 3}));
        advance(&set, 0.05, 1);
        assert_int_equal(runs_in(stage_cost(&set)), bare + 4);
    }
    set.render.camera.look_at.z = 9;
    assert_int_equal(runs_in(stage_cost(&set)), bare);
    assert_int_equal(gso_context_stats(ctx).allocations, prepared.allocations);
    assert_int_equal(gso_context_stats(ctx).programs_compiled, prepared.programs_compiled);
}

/* The count passes through every size of run, and from one way of sorting to the other. */
static void a_growing_cloud_allocates_nothing(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_emitter_desc desc = panes(&set, 9000);
    desc.size = (gso_random_range)GSO_GIVEN_RANGE(0, 0);
    desc.shape = GSO_EMITTER_BOX;
    desc.bursts[0].count = 35;
    const gso_node node = add_emitter(&set, (gso_vec3){0}, &desc);
    assert_ok(set.ctx, gso_scene_prepare(set.ctx, set.scene, &set.render, NULL));
    stage_cost(&set);
    stage_cost(&set); /* the table of handles settles after the objects of the first render */
    for (int count = 35; count < 9000; count *= 2) {
        assert_ok(set.ctx, gso_emitter_burst(set.ctx, node, &(gso_burst_desc){count}));
        const gso_stats frame = stage_cost(&set);
        assert_int_equal(frame.allocations + frame.programs_compiled, 0);
        assert_true(frame.instances >= (uint64_t)count);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(curves_shape_a_soft_disc),
        GPU_TEST(sheets_play_and_spin),
        GPU_TEST(streaks_lie_behind),
        GPU_TEST(smoke_is_soft_lit_and_fogged),
        GPU_TEST(softness_follows_the_nodes_scale),
        GPU_TEST(a_particle_is_culled_by_its_mesh_as_it_is_now),
        GPU_TEST(ragged_particles_differ),
        GPU_TEST(solid_particles_cast_shadows),
        GPU_TEST(blended_particles_are_sorted_for_each_view),
        GPU_TEST(an_emitter_goes_with_its_node),
        GPU_TEST(many_emitters_cost_the_runs_of_one),
        GPU_TEST(a_growing_cloud_allocates_nothing),
    };
    return RUN_GPU_TESTS(tests);
}
