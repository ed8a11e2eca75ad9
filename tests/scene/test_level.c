/* What the benchmark's level costs in calls, which do not depend on the number of pixels, and
 * which of its nodes are seen. */
#include "fixtures.h"
#include "level.h"

enum {
    WIDTH = 64,
    HEIGHT = 36,
    MOST_DRAWS = 400,
    MOST_STATE_CHANGES = 15000
};

/* GL may round an edge to a sixteenth of a pixel, so that much around the centre will do. */
static bool is_picked_near(const stage *set, int column, int row, gso_node node)
{
    static const gso_vec2 shifts[] = {{0, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    for (int i = 0; i < GSO_COUNT(shifts); i++) {
        const gso_vec2 point = {(float)column + 0.5f + shifts[i].x / 32,
                                (float)row + 0.5f + shifts[i].y / 32};
        gso_pick_desc ray = {0};
        gso_pick pick;
        gso_camera_ray(set->ctx, set->scene, &set->render.camera, (gso_vec2){WIDTH, HEIGHT}, point,
                       &ray.ray);
        assert_ok(set->ctx, gso_scene_pick(set->ctx, set->scene, &ray, &pick));
        if (pick.node.id == node.id) {
            return true;
        }
    }
    return false;
}

static void assert_ids_agree_with_picking(const stage *set)
{
    gso_context *ctx = set->ctx;
    uint32_t ids[HEIGHT][WIDTH];
    const gso_data_outputs outputs = {
        .ids = gso_texture_create(
            ctx, &(gso_texture_desc){GSO_TEXTURE_2D, GSO_FORMAT_R32UI, WIDTH, HEIGHT})};
    const gso_render_desc render = {.camera = set->render.camera, .data_outputs = &outputs};
    assert_ok(ctx, gso_scene_render(ctx, set->scene, &render));
    assert_ok(ctx, gso_texture_read(ctx, outputs.ids, ids, sizeof ids));
    int agreeing = 0;
    int hits = 0;
    for (int row = 0; row < HEIGHT; row++) {
        for (int column = 0; column < WIDTH; column++) {
            const gso_node node = gso_scene_find_data_id(ctx, set->scene, ids[row][column]);
            agreeing += is_picked_near(set, column, row, node);
            hits += node.id != 0;
        }
    }
    assert_in_range(hits, WIDTH * HEIGHT / 3, WIDTH * HEIGHT);
    assert_in_range(agreeing, WIDTH * HEIGHT * 99 / 100, WIDTH * HEIGHT);
}

static void a_level_takes_few_calls(void **state)
{
    static level_content content;
    static level_prop props[LEVEL_PROPS];
    level_generate(&content, props, LEVEL_PROPS);
    stage set = {test_context(state)};
    set.scene = level_create_scene(set.ctx, &content);
    assert_created(set.ctx, set.scene);
    assert_true(level_describe_render(set.ctx, WIDTH, HEIGHT, &set.render));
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
    assert_ids_agree_with_picking(&set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {GPU_TEST(a_level_takes_few_calls)};
    return RUN_GPU_TESTS(tests);
}
