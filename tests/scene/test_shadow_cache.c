/* A shadow tile is redrawn when its light, its view or a caster in it has changed, and only then.
 */
#include "gl_spy.h"
#include "shadow_play.h"

static void check_changes(void **state, gso_light_type type)
{
    int failures = 0;
    for (const play_change *change = play_changes; change->name; change++) {
        play used;
        play_open(&used, state, type);
        gso_context *ctx = used.set.ctx;
        stage_draw(&used.set);
        stage_draw(&used.set);
        const stage before = used.set;
        assert_ok(ctx, change->apply(&used));
        stage_draw(&used.set);
        assert_ok(ctx, gso_scene_destroy(ctx, used.set.scene));

        play fresh;
        play_open(&fresh, state, type);
        assert_ok(ctx, change->apply(&fresh));
        stage_draw(&fresh.set);
        assert_ok(ctx, gso_scene_destroy(ctx, fresh.set.scene));
        check_that(failures, stage_count_differing(&used.set, &before, 20) >= 4,
                   "%s changes no shadow", change->name);
        check_that(failures, stage_count_differing(&used.set, &fresh.set, 1) == 0,
                   "%s leaves a picture unlike a fresh scene's", change->name);
    }
    assert_int_equal(failures, 0);
}

static void every_change_reaches_the_suns_tiles(void **state)
{
    check_changes(state, GSO_LIGHT_DIRECTIONAL);
}

static void every_change_reaches_a_spots_tile(void **state)
{
    check_changes(state, GSO_LIGHT_SPOT);
}

static void every_change_reaches_a_point_lights_tiles(void **state)
{
    check_changes(state, GSO_LIGHT_POINT);
}

/* Those of a render, beyond what it takes with no shadows. */
static uint64_t shadow_draws(stage *set, const gso_stats *unshadowed)
{
    const gso_stats cost = stage_cost(set);
    return cost.draws - unshadowed->draws + cost.passes - unshadowed->passes;
}

static gso_stats cost_without_shadows(stage set)
{
    set.render.shadows.disabled = true;
    return stage_cost(&set);
}

static void an_unchanged_view_draws_no_tile(void **state)
{
    for (gso_light_type type = GSO_LIGHT_DIRECTIONAL; type <= GSO_LIGHT_SPOT; type++) {
        play act;
        play_open(&act, state, type);
        stage *set = &act.set;
        const gso_stats unshadowed = cost_without_shadows(*set);
        assert_int_not_equal(shadow_draws(set, &unshadowed), 0);
        assert_int_equal(shadow_draws(set, &unshadowed), 0);
        assert_ok(set->ctx, gso_scene_advance(set->ctx, set->scene, 1));
        set->render.exposure.value = 2;
        assert_int_equal(shadow_draws(set, &unshadowed), 0);
        assert_ok(set->ctx, play_move(&act));
        assert_int_not_equal(shadow_draws(set, &unshadowed), 0);
        assert_int_equal(shadow_draws(set, &unshadowed), 0);
    }
}

static void a_spots_tile_outlasts_changes_elsewhere(void **state)
{
    play act;
    play_open(&act, state, GSO_LIGHT_SPOT);
    stage *set = &act.set;
    const gso_node outside = stage_add(set, (gso_node_desc){.mesh = set->quad, .position.x = 7});
    const gso_node ghost = stage_add(
        set, (gso_node_desc){.mesh = set->quad, .position.z = 6.5f, .casts_no_shadow = true});
    const gso_stats unshadowed = cost_without_shadows(*set);
    stage_draw(set);
    set->render.camera.eye.x = set->render.camera.look_at.x = 0.1f;
    assert_int_equal(shadow_draws(set, &unshadowed), 0);
    assert_ok(set->ctx, gso_node_set_position(set->ctx, ghost, (gso_vec3){0.2f, 0, 6.5f}));
    assert_int_equal(shadow_draws(set, &unshadowed), 0);
    assert_ok(set->ctx, gso_node_set_position(set->ctx, outside, (gso_vec3){7, 1, 0}));
    assert_int_equal(shadow_draws(set, &unshadowed), 0);
}

static void a_light_chooses_the_layers_that_cast_its_shadows(void **state)
{
    for (gso_light_type type = GSO_LIGHT_DIRECTIONAL; type <= GSO_LIGHT_SPOT; type++) {
        play act;
        play_open(&act, state, type);
        stage *set = &act.set;
        gso_context *ctx = set->ctx;
        assert_ok(ctx, gso_node_set_casts_shadow(ctx, act.solid, false));
        stage_draw(set);
        const stage without = *set;

        const gso_material_desc swaying = {
            .vertex.code =
                "void gso_vertex(inout gso_vertex_data v) { v.position.x += 0.01 * v.time; }"};
        assert_ok(ctx, gso_node_set_material(ctx, act.solid, stage_material(set, swaying)));
        assert_ok(ctx, gso_node_set_casts_shadow(ctx, act.solid, true));
        assert_ok(ctx, gso_node_set_layers(ctx, act.solid, 2));
        stage_draw(set);
        assert_true(stage_count_differing(set, &without, 20) >= 4);

        gso_node_info lamp;
        assert_ok(ctx, gso_node_get_info(ctx, act.lamp, &lamp));
        lamp.light.shadow_layers = 1;
        assert_ok(ctx, gso_node_set_light(ctx, act.lamp, &lamp.light));
        stage_draw(set);
        assert_int_equal(stage_count_differing(set, &without, 1), 0);

        const gso_stats unshadowed = cost_without_shadows(*set);
        assert_ok(ctx, gso_scene_advance(ctx, set->scene, 1));
        assert_int_equal(shadow_draws(set, &unshadowed), 0);
    }
}

static void assert_draws_as(stage *set, const stage *expected)
{
    stage_draw(set);
    assert_int_equal(stage_count_differing(set, expected, 0), 0);
}

static void tiles_come_back_after_a_trim_a_loss_and_another_scene(void **state)
{
    for (gso_light_type type = GSO_LIGHT_DIRECTIONAL; type <= GSO_LIGHT_SPOT; type++) {
        play act;
        play other;
        play_open(&act, state, type);
        play_open(&other, state, type);
        gso_context *ctx = act.set.ctx;
        stage_draw(&act.set);
        const stage first = act.set;
        assert_ok(ctx, play_move(&other));
        stage_draw(&other.set);
        assert_draws_as(&act.set, &first);
        assert_ok(ctx, gso_context_trim(ctx));
        assert_draws_as(&act.set, &first);
        gso_context_report_loss(ctx);
        gl_spy_reset();
        const gso_result restored = gso_context_restore(ctx, NULL);
        if (restored == GSO_ERROR_UNSUPPORTED) {
            skip(); /* a hidden window cannot be made again */
        }
        assert_ok(ctx, restored);
        assert_draws_as(&act.set, &first);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(every_change_reaches_the_suns_tiles),
        GPU_TEST(every_change_reaches_a_spots_tile),
        GPU_TEST(every_change_reaches_a_point_lights_tiles),
        GPU_TEST(an_unchanged_view_draws_no_tile),
        GPU_TEST(a_spots_tile_outlasts_changes_elsewhere),
        GPU_TEST(a_light_chooses_the_layers_that_cast_its_shadows),
        GPU_TEST(tiles_come_back_after_a_trim_a_loss_and_another_scene),
    };
    return RUN_GPU_TESTS(tests);
}
