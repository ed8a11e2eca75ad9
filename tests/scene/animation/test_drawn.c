/* What tracks, root motion and a reach do to a skinned and morphed mesh, in pixels. */
#include "puppet.h"

/* The quad is 2 across, and must show exactly where its lower left corner is at (x, y). */
static void assert_corner_at(stage *set, double x, double y)
{
    stage_draw(set);
    for (int row = 0; row < STAGE_SIZE; row++) {
        for (int column = 0; column < STAGE_SIZE; column++) {
            assert_int_equal(set->pixels[row][column][3],
                             stage_x(column) > x && stage_y(row) > y ? 255 : 0);
        }
    }
}

static gso_animation hold_weight(const puppet *figure, float weight)
{
    const gso_animation_channel channel = {PUPPET_JOINTS,     GSO_ANIMATE_WEIGHTS,
                                           .key_count = 1,    .times = (const float[]){0},
                                           .values = &weight, .weight_count = 1};
    return gso_animation_create(figure->ctx, &(gso_animation_desc){&channel, 1});
}

static void a_skin_and_its_morph_target_follow_the_mixed_pose(void **state)
{
    static const gso_vec3 up[] = {{0, 1, 0}, {0, 1, 0}, {0, 1, 0}, {0, 1, 0}};
    puppet figure;
    puppet_open(&figure, state);
    gso_context *ctx = figure.ctx;
    stage *set = &figure.set;
    gso_mesh_desc quad = skinned_quad_desc();
    quad.morph_targets = &(gso_morph_target){up};
    quad.morph_target_count = 1;
    gso_node nodes[PUPPET_JOINTS + 1];
    memcpy(nodes, figure.joints, sizeof figure.joints);
    nodes[PUPPET_JOINTS] = stage_add_skinned(
        set, (gso_node_desc){.mesh = stage_mesh(set, quad), .material = stage_unlit(set, 1, 1, 1)},
        figure.joints[HAND]);
    assert_ok(ctx, gso_node_set_rig(ctx, figure.root, nodes, GSO_COUNT(nodes)));
    assert_ok(ctx, gso_node_set_position(ctx, figure.root, (gso_vec3){0, -4, 0}));

    puppet_track(&figure, 0, (gso_track_desc){puppet_slide(&figure, HIPS, 1, 0, 4), GSO_GIVEN(1)});
    puppet_track(&figure, 1, (gso_track_desc){hold_weight(&figure, 1), GSO_GIVEN(3)});
    puppet_advance(&figure, 0.5);
    assert_corner_at(set, -0.5, -0.25);

    puppet_track(
        &figure, 2,
        (gso_track_desc){hold_weight(&figure, 1), GSO_GIVEN(0.5f), .blend = GSO_TRACK_ADD});
    puppet_track(&figure, 3,
                 (gso_track_desc){puppet_slide(&figure, HAND, 1, 0.25f, 0.25f),
                                  .mask = &(gso_mask_joint){figure.joints[ARM]}, 1});
    assert_corner_at(set, -0.25, 0.25);

    assert_ok(ctx, gso_node_set_root_motion(ctx, figure.root,
                                            &(gso_root_motion_desc){figure.joints[HIPS]}));
    puppet_advance(&figure, 1.25);
    assert_corner_at(set, 0.5, 0.25);

    const gso_reach_desc reach = {figure.joints[HAND], {1, -0.75f, 0}, .keep_orientation = true};
    assert_ok(ctx, gso_node_reach(ctx, figure.root, &reach));
    assert_corner_at(set, 0, -0.5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_skin_and_its_morph_target_follow_the_mixed_pose),
    };
    return RUN_GPU_TESTS(tests);
}
