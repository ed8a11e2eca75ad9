/* Root motion: the travel of a joint, given to the rig's owner. */
#include "puppet.h"

static void follow_hips(const puppet *figure, gso_root_motion_desc desc)
{
    desc.joint = figure->joints[HIPS];
    assert_ok(figure->ctx, gso_node_set_root_motion(figure->ctx, figure->root, &desc));
}

static gso_vec3 place_of(const puppet *figure, gso_node node)
{
    return puppet_info(figure, node).world_position;
}

static void the_owner_travels_lap_after_lap(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    const gso_transform start = {{10, 0, 0}, {0, 1, 0, 1}, {2, 2, 2}}; /* its Z is the world's X */
    assert_ok(figure.ctx, gso_node_set_transform(figure.ctx, figure.root, start));
    const move stride = {HIPS, GSO_ANIMATE_POSITION, {0, 1, 1}, {0, 2, 4}};
    puppet_play(&figure, (gso_play_desc){puppet_animate(&figure, 1, &stride, 1)});
    follow_hips(&figure, (gso_root_motion_desc){0});
    puppet_advance(&figure, 0.5);
    assert_vec3(place_of(&figure, figure.root), 13, 0, 0);
    assert_vec3(place_of(&figure, figure.joints[HIPS]), 15, 3, 0);
    puppet_advance(&figure, 5.25);
    assert_vec3(place_of(&figure, figure.root), 10 + 6 * 5.75, 0, 0);
    puppet_advance(&figure, -3.75);
    assert_vec3(place_of(&figure, figure.root), 22, 0, 0);

    follow_hips(&figure, (gso_root_motion_desc){.vertical = true, .report_only = true});
    puppet_advance(&figure, 0.5);
    gso_root_motion motion;
    assert_ok(figure.ctx, gso_node_get_root_motion(figure.ctx, figure.root, &motion));
    assert_vec3(motion.offset, 3, 1, 0);
    assert_vec3(place_of(&figure, figure.joints[HIPS]), 24, 2, 0);

    assert_ok(figure.ctx, gso_node_set_root_motion(figure.ctx, figure.root, NULL));
    assert_vec3(place_of(&figure, figure.joints[HIPS]), 27, 3, 0);
}

static void travel_is_blended_as_the_pose_is(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    follow_hips(&figure, (gso_root_motion_desc){0});
    const gso_animation run = puppet_slide(&figure, HIPS, 1, 0, 6);
    puppet_track(&figure, 0, (gso_track_desc){puppet_slide(&figure, HIPS, 2, 0, 4), GSO_GIVEN(3)});
    puppet_track(&figure, 1, (gso_track_desc){run, GSO_GIVEN(1)});
    puppet_track(&figure, 2,
                 (gso_track_desc){run, .mask = &(gso_mask_joint){figure.joints[SPINE]}, 1});
    puppet_advance(&figure, 1);
    assert_near(place_of(&figure, figure.root).x, 3, 1e-5);

    /* From 3 to 6 metres a second. */
    puppet_play(&figure, (gso_play_desc){run, .fade = 1});
    puppet_advance(&figure, 0.5);
    puppet_advance(&figure, 0.5);
    assert_near(place_of(&figure, figure.root).x, 7.5, 1e-5);

    puppet_track(&figure, 3,
                 (gso_track_desc){puppet_slide(&figure, HIPS, 1, 0, -2), GSO_GIVEN(0.5f),
                                  .blend = GSO_TRACK_OVER});
    puppet_advance(&figure, 1);
    assert_near(place_of(&figure, figure.root).x, 9.5, 1e-5);
    assert_near(puppet_x(&figure, HIPS), 0, 1e-6);
}

/* The hips' parent has Z up and is in other units, as many exporters leave it. Each lap is one side
 * of a square and the corner after it. */
static void a_turning_walk_closes_its_square(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    const gso_node armature = stage_add(
        &figure.set,
        (gso_node_desc){figure.root, .position = {1, 0, 0}, {-1, 0, 0, 1}, {0.5f, 0.5f, 0.5f}});
    assert_ok(figure.ctx, gso_node_set_parent(figure.ctx, figure.joints[HIPS], armature));
    const move side[] = {{HIPS, GSO_ANIMATE_POSITION, {0, 0, 2}, {0, -8, 2}},
                         {HIPS, GSO_ANIMATE_ROTATION, {0, 0, 0, 1}, {0, 0, 1, 1}}};
    puppet_play(&figure, (gso_play_desc){puppet_animate(&figure, 1, side, 2)});
    puppet_advance(&figure, 0.75);
    const gso_vec3 hand = place_of(&figure, figure.joints[HAND]);
    assert_ok(figure.ctx, gso_node_seek(figure.ctx, figure.root, 0));

    follow_hips(&figure, (gso_root_motion_desc){.turning = true});
    for (int step = 0; step < 3; step++) {
        puppet_advance(&figure, 0.25);
    }
    assert_vec3(place_of(&figure, figure.joints[HAND]), hand.x, hand.y, hand.z);
    assert_near(puppet_angle(&figure, HIPS), 0, 1e-6);
    puppet_advance(&figure, 0.75);
    assert_vec3(place_of(&figure, figure.joints[HIPS]), 3, 1, 4);
    puppet_advance(&figure, 6.5);
    assert_vec3(place_of(&figure, figure.root), 0, 0, 0);
    assert_near(gso_quat_angle(puppet_info(&figure, figure.root).transform.rotation, (gso_quat){0}),
                0, 1e-5);
}

static void a_bad_root_is_refused_and_a_lost_one_ignored(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    gso_context *ctx = figure.ctx;
    assert_refused(ctx, gso_node_set_root_motion(ctx, figure.root, &(gso_root_motion_desc){0}),
                   GSO_ERROR_INVALID_ARGUMENT, "`joint` is the null node");
    const gso_node alone = stage_add(&figure.set, (gso_node_desc){0});
    assert_ok(ctx, gso_node_set_rig(ctx, alone, &alone, 1));
    assert_refused(ctx, gso_node_set_root_motion(ctx, alone, &(gso_root_motion_desc){alone}),
                   GSO_ERROR_INVALID_ARGUMENT, "descendant");
    assert_refused(ctx, gso_node_get_root_motion(ctx, alone, NULL), GSO_ERROR_INVALID_ARGUMENT,
                   "motion");
    follow_hips(&figure, (gso_root_motion_desc){0});
    puppet_play(&figure, (gso_play_desc){puppet_slide(&figure, HIPS, 1, 0, 6)});
    assert_ok(ctx, gso_node_destroy(ctx, figure.joints[HIPS]));
    puppet_advance(&figure, 0.5);
    assert_vec3(place_of(&figure, figure.root), 0, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(the_owner_travels_lap_after_lap),
        GPU_TEST(travel_is_blended_as_the_pose_is),
        GPU_TEST(a_turning_walk_closes_its_square),
        GPU_TEST(a_bad_root_is_refused_and_a_lost_one_ignored),
    };
    return RUN_GPU_TESTS(tests);
}
