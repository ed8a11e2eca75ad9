/* After its first two frames, a prepared scene allocates and compiles nothing in any view.
 */
#include "effects_yard.h"
#include "fixtures.h"

/* It starts by looking at two plain shapes, and then walks up to each exhibit. */
static void walk_around(void **state, gso_render_desc render)
{
    stage set;
    stage_open(&set, state);
    gso_node nodes[YARD_EXHIBITS];
    assert_ok(set.ctx, effects_yard_build(set.ctx, set.scene, nodes));
    const gso_material plain = stage_unlit(&set, 1, 1, 1);
    for (gso_mesh_shape shape = GSO_MESH_BOX; shape <= GSO_MESH_SPHERE; shape++) {
        stage_add(&set, (gso_node_desc){.mesh = stage_shape(&set, shape),
                                        .material = plain,
                                        .position = {5, 25, 0}});
    }
    gso_outline outline = {nodes};
    render.target = set.render.target;
    render.camera = (gso_camera){.eye.y = 20, .look_at = {1, 21, 0}, .fov = 0.5f};
    render.shadows.resolution = 128;
    render.outlines = &outline;
    set.render = render;
    assert_ok(set.ctx, gso_scene_prepare(set.ctx, set.scene, &set.render, NULL));
    stage_cost(&set);
    stage_cost(&set);
    int failures = 0;
    for (int frame = 0; frame < 3 * YARD_EXHIBITS; frame++) {
        gso_node_info exhibit;
        gso_node_get_info(set.ctx, nodes[frame / 3], &exhibit);
        const float shares[] = {-2, 0.3f, 0.85f};
        set.render.camera.eye = gso_vec3_scale(exhibit.world_position, shares[frame % 3]);
        set.render.camera.look_at = exhibit.world_position;
        outline = (gso_outline){&nodes[frame / 3], 1};
        gso_scene_advance(set.ctx, set.scene, 0.1);
        gso_node_set_scale(set.ctx, nodes[frame / 3],
                           (gso_vec3){1, 1 + 0.1f * (float)(frame % 3), 1});
        gso_node_set_data(set.ctx, nodes[frame / 3], (gso_vec4){0.1f});
        const gso_stats cost = stage_cost(&set);
        check_that(failures,
                   cost.allocations + cost.programs_compiled + cost.programs_from_cache == 0,
                   "frame %d allocates %d times", frame, (int)cost.allocations);
    }
    assert_int_equal(failures, 0);
}

static void straight_into_the_target(void **state)
{
    walk_around(state, (gso_render_desc){0});
}

static void with_everything_on(void **state)
{
    walk_around(state, (gso_render_desc){
                           .antialiasing = &(gso_antialiasing){.temporal = true},
                           .history = gso_history_create(test_context(state), NULL),
                           .outline_count = 1,
                           .order_independent = true,
                           .occlusion_culling = true,
                       });
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(straight_into_the_target),
        GPU_TEST(with_everything_on),
    };
    return RUN_GPU_TESTS(tests);
}
