/* What the benchmark's level costs in calls, which do not depend on the number of pixels. */
#include "fixtures.h"
#include "level.h"

enum {
    MOST_DRAWS = 400,
    MOST_STATE_CHANGES = 15000
};

static void a_level_takes_few_calls(void **state)
{
    static level_content content;
    static level_prop props[LEVEL_PROPS];
    level_generate(&content, props, LEVEL_PROPS);
    stage set = {test_context(state)};
    set.scene = level_create_scene(set.ctx, &content);
    assert_created(set.ctx, set.scene);
    assert_true(level_describe_render(set.ctx, 64, 36, &set.render));
    set.render.shadows.resolution = 256;
    const gso_stats first = stage_cost(&set);
    const gso_stats unchanged = stage_cost(&set);
    set.render.camera = level_camera(50);
    const gso_stats moved = stage_cost(&set);

    gso_scene_info info;
    assert_ok(set.ctx, gso_scene_get_info(set.ctx, set.scene, &info));
    assert_in_range(info.drawn_triangles, 1000000, 1700000);
    assert_in_range(moved.state_changes, 1, MOST_STATE_CHANGES);
    assert_int_equal(moved.programs_compiled, 0);
    if (gso_context_capabilities(set.ctx)->multi_draw) {
        assert_in_range(first.draws, 1, MOST_DRAWS);
        assert_in_range(moved.draws, 1, MOST_DRAWS);
    }
    set.render.camera = level_camera(0);
    set.render.shadows.disabled = true;
    assert_int_equal(unchanged.passes, stage_cost(&set).passes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {GPU_TEST(a_level_takes_few_calls)};
    return RUN_GPU_TESTS(tests);
}
