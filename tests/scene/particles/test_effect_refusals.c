/* Bad input to emitters, lines and trails is refused by name, and changes nothing. */
#include "../fixtures.h"

#define INVALID GSO_ERROR_INVALID_ARGUMENT

static void bad_emitters_are_refused(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_context *ctx = set.ctx;
    const gso_node node = stage_add(&set, (gso_node_desc){0});
    assert_ok(ctx, gso_node_set_emitter(ctx, node, &(gso_emitter_desc){.prewarm = 1}));
    const gso_texture gone = gso_texture_create(ctx, &(gso_texture_desc){.width = 1, .height = 1});
    assert_ok(ctx, gso_texture_destroy(ctx, gone));
    const struct {
        gso_emitter_desc desc;
        gso_result code;
        const char *text;
    } cases[] = {
        {{.rate = {-1}}, INVALID, "`rate.value` has -1"},
        {{.gravity.y = NAN}, INVALID, "`gravity`"},
        {{.drag = INFINITY}, INVALID, "`drag`"},
        {{.spread = {30}}, INVALID, "`spread.value` has 30"},
        {{.raggedness = 2}, INVALID, "not from 0 to 1"},
        {{.lifetime = {3, 2}}, INVALID, "`lifetime` has a min of 3, above its max of 2"},
        {{.shape = (gso_emitter_shape)9}, INVALID, "9 is not a gso_emitter_shape"},
        {{.bursts = {{-1}}}, INVALID, "burst 0"},
        {{.bursts = {{1, 0, 1e-9f}}}, INVALID, "use `rate`"},
        {{.size_over_life = {{0.5f, 1}, {0.2f, 1}}}, INVALID, "`size_over_life`: key 1 is at 0.2"},
        {{.color_over_life = {{0, {-1, 0, 0, 1}}}}, INVALID, "`color_over_life`: key 0"},
        {{.sheet = {2, 2, 5}}, INVALID, "2 x 2 cannot hold 5 frames"},
        {{.sheet = {1 << 20, 1 << 20}}, INVALID, "a side"},
        {{.mesh = set.quad, .additive = true}, INVALID, "the material gives"},
        {{.mesh = stage_mesh(&set, skinned_quad_desc())}, INVALID, "has joints"},
        {{.max_particles = -1}, INVALID, "`max_particles` is -1"},
        {{.reserved = {1}}, INVALID, "reserved"},
        {{.rate = {1e9f}}, GSO_ERROR_LIMIT, "2000000000 particles"},
        {{.texture = gone}, GSO_ERROR_STALE_HANDLE, "texture"},
    };
    gso_emitter_info info;
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        assert_refused(ctx, gso_node_set_emitter(ctx, node, &cases[index].desc), cases[index].code,
                       cases[index].text);
    }
    assert_refused(ctx, gso_emitter_set_rate(ctx, node, NAN), INVALID, "`rate`");
    assert_refused(ctx, gso_emitter_burst(ctx, node, NULL), INVALID, "burst");
    assert_refused(ctx, gso_emitter_burst(ctx, node, &(gso_burst_desc){-1}), INVALID, "`count`");
    assert_refused(ctx, gso_emitter_burst(ctx, node, &(gso_burst_desc){1, &(gso_vec3){NAN}}),
                   INVALID, "`position`");
    assert_refused(ctx, gso_emitter_get_info(ctx, node, NULL), INVALID, "info");
    assert_refused(ctx, gso_trail_stop(ctx, node), INVALID, "has no trail");
    assert_ok(ctx, gso_node_set_trail(ctx, node, NULL));
    assert_ok(ctx, gso_emitter_get_info(ctx, node, &info));
    assert_int_equal(info.particle_count, 30);

    assert_ok(ctx, gso_node_set_emitter(ctx, node, NULL));
    assert_refused(ctx, gso_emitter_start(ctx, node), INVALID, "has no emitter");
    assert_ok(ctx, gso_node_destroy(ctx, node));
    assert_refused(ctx, gso_emitter_stop(ctx, node), GSO_ERROR_STALE_HANDLE, "destroyed");
    assert_refused(ctx, gso_emitter_clear(ctx, (gso_node){0}), INVALID, "null");
}

static void bad_ribbons_are_refused(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_context *ctx = set.ctx;
    const gso_vec3 points[] = {{-1, 0, 0}, {1, 0, 0}, {NAN, 0, 0}};
    const gso_node node = stage_add(&set, (gso_node_desc){0});
    assert_ok(ctx, gso_node_set_polyline(ctx, node, &(gso_polyline_desc){points, 2, .width = 1}));
    const struct {
        gso_polyline_desc desc;
        const char *text;
    } lines[] = {
        {{NULL, 2}, "`points` is NULL"},
        {{points, -1}, "`point_count` is -1"},
        {{points, 3}, "`points` has"},
        {{points, 2, .widths = (float[]){1, -2}}, "`widths` has -2"},
        {{points, 2, .softness = 3}, "`softness`"},
        {{points, 2, .transparency = (gso_transparency)77}, "transparency"},
        {{points, 2, .depth_bias = NAN}, "material"},
        {{points, 2, .reserved = {1}}, "reserved"},
    };
    const struct {
        gso_trail_desc desc;
        const char *text;
    } trails[] = {
        {{.lifetime = -1}, "`lifetime`"},
        {{.max_points = 2}, "`max_points` is 2"},
        {{.width_over_life = {{2, 1}}}, "`width_over_life`: key 0 is at 2"},
        {{.reserved = {1}}, "reserved"},
    };
    for (int index = 0; index < GSO_COUNT(lines); index++) {
        assert_refused(ctx, gso_node_set_polyline(ctx, node, &lines[index].desc), INVALID,
                       lines[index].text);
    }
    for (int index = 0; index < GSO_COUNT(trails); index++) {
        assert_refused(ctx, gso_node_set_trail(ctx, node, &trails[index].desc), INVALID,
                       trails[index].text);
    }
    assert_pixel(stage_draw(&set), 255, 255, 255, 255, 0);
}

/* Odd, but allowed. */
static void extremes_are_survived(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_context *ctx = set.ctx;
    const gso_emitter_desc descs[] = {
        {.lifetime = GSO_GIVEN_RANGE(0, 0)},
        {.size = GSO_GIVEN_RANGE(0, 0), .stretch = 1},
        {.gravity = {1e18f}, .lifetime = {1e18f}, .max_particles = 1},
        {.bursts = {{INT32_MAX, 0, 0.001f}}, .max_particles = 3, .size = {1e-9f}, .prewarm = 1e18f},
        {.local_space = true},
    };
    for (int index = 0; index < GSO_COUNT(descs); index++) {
        const gso_node node = stage_add(&set, (gso_node_desc){.position.y = 9});
        assert_ok(ctx, gso_node_set_emitter(ctx, node, &descs[index]));
        if (descs[index].local_space) {
            assert_ok(ctx, gso_node_set_scale(ctx, node, (gso_vec3){0}));
        }
        assert_ok(ctx, gso_emitter_burst(ctx, node, &(gso_burst_desc){5, .direction = {0, -1, 0}}));
    }
    const gso_node trailed = stage_add(&set, (gso_node_desc){0});
    assert_ok(ctx, gso_node_set_trail(ctx, trailed, &(gso_trail_desc){1e-30f, .max_points = 4}));
    const double steps[] = {0, 1e-12, 0.1, 1e15, 0.1};
    for (int index = 0; index < GSO_COUNT(steps); index++) {
        assert_ok(ctx, gso_scene_advance(ctx, set.scene, steps[index]));
        assert_empty(stage_draw(&set));
    }
}

/* The second emitter's layers make its first step allocate. Calls that fail are made again. */
static void play_short_of_memory(stage *set, void **state, int failing, bool *has_failed)
{
    gso_context *ctx = test_context(state);
    stage_open(set, state);
    const gso_node nodes[] = {stage_add(set, (gso_node_desc){0}),
                              stage_add(set, (gso_node_desc){.layers = 2})};
    test_fail_allocation(state, failing);
    for (int index = 0; index < GSO_COUNT(nodes); index++) {
        while (gso_node_set_emitter(ctx, nodes[index], &(gso_emitter_desc){0}) != GSO_OK) {
            assert_int_equal(gso_last_error(ctx)->code, GSO_ERROR_OUT_OF_MEMORY);
        }
    }
    assert_ok(ctx, gso_scene_advance(ctx, set->scene, 0.5));
    *has_failed = test_fail_allocation(state, -1);
    stage_draw(set);
    assert_ok(ctx, gso_scene_destroy(ctx, set->scene));
}

static void a_failed_allocation_changes_neither_seeds_nor_time(void **state)
{
    stage expected;
    stage actual;
    bool has_failed = false;
    play_short_of_memory(&expected, state, -1, &has_failed);
    int failing = 0;
    do {
        play_short_of_memory(&actual, state, failing++, &has_failed);
        assert_int_equal(stage_count_differing(&actual, &expected, 0), 0);
    } while (has_failed);
    assert_true(failing > 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(bad_emitters_are_refused),
        GPU_TEST(bad_ribbons_are_refused),
        GPU_TEST(extremes_are_survived),
        GPU_TEST(a_failed_allocation_changes_neither_seeds_nor_time),
    };
    return RUN_GPU_TESTS(tests);
}
