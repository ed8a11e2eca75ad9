/* Tracks: weights, masks, additive animations and sync groups. */
#include "puppet.h"

static void tracks_mix_in_proportion_and_last(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    const gso_animation walk = puppet_slide(&figure, HIPS, 8, 0, 8);
    const gso_animation run = puppet_slide(&figure, HIPS, 8, 100, 100);
    puppet_track(&figure, 0, (gso_track_desc){.animation = walk, .weight = GSO_GIVEN(0.25f)});
    puppet_advance(&figure, 1);
    assert_near(puppet_x(&figure, HIPS), 1, 1e-6);
    puppet_track(&figure, 1, (gso_track_desc){.animation = run, .weight = GSO_GIVEN(0.75f)});
    puppet_advance(&figure, 3);
    assert_near(puppet_x(&figure, HIPS), 76, 1e-5);

    puppet_track(&figure, 0, (gso_track_desc){walk, GSO_GIVEN(6), GSO_GIVEN(2)});
    puppet_track(&figure, 1, (gso_track_desc){run, GSO_GIVEN(2)});
    puppet_advance(&figure, 1);
    assert_near(puppet_x(&figure, HIPS), 0.75 * 6 + 25, 1e-5);
    assert_int_equal(puppet_playback(&figure, 1).animation.id, run.id);
    assert_near(puppet_playback(&figure, 1).weight, 2, 0);

    puppet_track(&figure, 0, (gso_track_desc){walk, .time = GSO_GIVEN(0)});
    assert_ok(figure.ctx, gso_node_set_track(figure.ctx, figure.root, 1, NULL));
    puppet_advance(&figure, 0.5);
    assert_near(puppet_x(&figure, HIPS), 0.5, 1e-6);
    assert_true(puppet_playback(&figure, 1).finished && !puppet_playback(&figure, 1).animation.id);

    puppet_track(&figure, 0, (gso_track_desc){walk, GSO_GIVEN(0)});
    puppet_advance(&figure, 1);
    assert_near(puppet_x(&figure, HIPS), 0, 0);
    assert_near(puppet_playback(&figure, 0).time, 1.5, 0);
}

static void rotations_mix_by_angle_and_a_missing_channel_counts_as_rest(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    puppet_track(&figure, 0, (gso_track_desc){puppet_turn(&figure, ARM, 2, 2), GSO_GIVEN(1)});
    puppet_track(&figure, 7,
                 (gso_track_desc){puppet_turn(&figure, ARM, -0.5f, -0.5f), GSO_GIVEN(2)});
    assert_near(puppet_angle(&figure, ARM), 1.0 / 3, 1e-5);
    puppet_track(&figure, GSO_MAX_TRACKS - 1,
                 (gso_track_desc){puppet_slide(&figure, HAND, 1, 8, 8), GSO_GIVEN(1)});
    assert_near(puppet_angle(&figure, ARM), 0.25, 1e-5);
    assert_near(puppet_x(&figure, HAND), 2, 1e-6);
}

static void of_two_channels_for_one_property_the_last_counts(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    const move moves[] = {{ARM, .from = {9}, .to = {9}}, {HIPS}, {ARM, .from = {4}, .to = {4}}};
    puppet_track(&figure, 0, (gso_track_desc){puppet_animate(&figure, 1, moves, 3)});
    puppet_track(&figure, 1, (gso_track_desc){puppet_slide(&figure, ARM, 1, 2, 2)});
    assert_near(puppet_x(&figure, ARM), 3, 1e-6);
}

static gso_animation hold_all_at(const puppet *figure, float x)
{
    move moves[PUPPET_JOINTS];
    for (int i = 0; i < PUPPET_JOINTS; i++) {
        moves[i] = (move){i, GSO_ANIMATE_POSITION, {x}, {x}};
    }
    return puppet_animate(figure, 1, moves, PUPPET_JOINTS);
}

static void assert_all_x(const puppet *figure, gso_vec4 expected)
{
    assert_near(puppet_x(figure, HIPS), expected.x, 1e-5);
    assert_near(puppet_x(figure, SPINE), expected.y, 1e-5);
    assert_near(puppet_x(figure, ARM), expected.z, 1e-5);
    assert_near(puppet_x(figure, HAND), expected.w, 1e-5);
}

static void a_mask_covers_a_joint_and_its_descendants(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    const gso_animation wave = hold_all_at(&figure, 10);
    const gso_mask_joint mask[] = {{figure.joints[HAND], GSO_GIVEN(0.25f)}, {figure.joints[SPINE]}};
    puppet_track(&figure, 3, (gso_track_desc){hold_all_at(&figure, 2)});
    puppet_track(&figure, 1, (gso_track_desc){wave, .mask = mask, .mask_count = 2});
    assert_all_x(&figure, (gso_vec4){2, 10, 10, 4});
    puppet_track(&figure, 1,
                 (gso_track_desc){wave, GSO_GIVEN(0.5f), .mask = mask, .mask_count = 2});
    puppet_advance(&figure, 0);
    assert_all_x(&figure, (gso_vec4){2, 6, 6, 3});

    /* A change of mask fades too, and the pose beneath does not show through meanwhile. */
    puppet_track(&figure, 1, (gso_track_desc){wave, .mask = mask, .mask_count = 2});
    puppet_track(&figure, 1, (gso_track_desc){wave, .fade = 1, .mask = mask + 1, .mask_count = 1});
    puppet_advance(&figure, 0.5);
    assert_all_x(&figure, (gso_vec4){2, 10, 10, 7});

    puppet_track(&figure, 2,
                 (gso_track_desc){puppet_slide(&figure, ARM, 1, -1, -1), .blend = GSO_TRACK_OVER});
    puppet_play(&figure, (gso_play_desc){hold_all_at(&figure, 6)});
    assert_all_x(&figure, (gso_vec4){6, 10, -1, 8.5f});
}

static void additive_tracks_add_their_difference(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    const float half = sqrtf(0.5f);
    const move base[] = {{ARM, GSO_ANIMATE_POSITION, {5, 2}, {5, 2}},
                         {ARM, GSO_ANIMATE_ROTATION, {0, half, 0, half}, {0, half, 0, half}},
                         {ARM, GSO_ANIMATE_SCALE, {3, 3, 3}, {3, 3, 3}}};
    const move extra[] = {
        {ARM, GSO_ANIMATE_POSITION, {1, 1}, {3, 1}},
        {ARM, GSO_ANIMATE_ROTATION, {0, 0, sinf(0.1f), cosf(0.1f)}, {0, 0, sinf(0.5f), cosf(0.5f)}},
        {ARM, GSO_ANIMATE_SCALE, {2, 1, 1}, {4, 1, 1}}};
    puppet_play(&figure, (gso_play_desc){puppet_animate(&figure, 1, base, 3)});
    const gso_animation added = puppet_animate(&figure, 1, extra, 3);
    static const struct {
        gso_track_blend blend;
        float weight, x, angle, scale;
    } cases[] = {{GSO_TRACK_ADD, 1, 8, 1, 12},
                 {GSO_TRACK_ADD, 0.5f, 6.5f, 0.5f, 7.5f},
                 {GSO_TRACK_ADD_MOTION, 1, 7, 0.8f, 6},
                 {GSO_TRACK_ADD_MOTION, 3, 11, 2.4f, 12}};
    for (int i = 0; i < GSO_COUNT(cases); i++) {
        puppet_track(&figure, 1,
                     (gso_track_desc){added, GSO_GIVEN(cases[i].weight), .once = true,
                                      .blend = cases[i].blend});
        puppet_advance(&figure, 1);
        const gso_transform arm = puppet_info(&figure, figure.joints[ARM]).transform;
        assert_vec3(arm.position, cases[i].x, 2, 0);
        assert_vec3(arm.scale, cases[i].scale, 3, 3);
        /* About the joint's own Z, which the base has turned to X. */
        assert_vec3(gso_quat_rotate(arm.rotation, (gso_vec3){1, 0, 0}), 0, sinf(cases[i].angle),
                    -cosf(cases[i].angle));
    }
}

static void a_sync_group_shares_one_cycle(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    const gso_animation walk = puppet_slide(&figure, HIPS, 2, 0, 1);
    const gso_animation run = puppet_slide(&figure, HIPS, 1, 0, 1);
    puppet_track(&figure, 0, (gso_track_desc){walk, GSO_GIVEN(1), .sync_group = 1});
    puppet_advance(&figure, 0.5);
    puppet_track(&figure, 1, (gso_track_desc){run, GSO_GIVEN(3), .sync_group = 1});
    puppet_track(&figure, 2,
                 (gso_track_desc){run, GSO_GIVEN(0), .sync_group = 1, .sync_offset = 0.5f});
    puppet_track(&figure, 3, (gso_track_desc){walk, GSO_GIVEN(0), .sync_group = 2});
    assert_near(puppet_playback(&figure, 1).time, 0.25, 1e-9);

    /* The cycle takes (1 x 2 + 3 x 1) / 4 seconds. */
    for (int step = 0; step < 1050; step++) {
        puppet_advance(&figure, 0.0125);
    }
    assert_near(puppet_x(&figure, HIPS), 0.75, 1e-6);
    assert_near(puppet_playback(&figure, 0).time, 1.5, 1e-6);
    assert_near(puppet_playback(&figure, 2).time, 0.25, 1e-6);
    assert_near(puppet_playback(&figure, 3).time, 1.125, 1e-6);
    assert_ok(figure.ctx, gso_node_seek(figure.ctx, figure.root, 0.2));
    assert_near(puppet_playback(&figure, 1).time, 0.1, 1e-6);

    puppet_play(&figure, (gso_play_desc){run, .fade = 1, .sync_group = 1});
    assert_near(puppet_playback(&figure, 0).time, 0.1, 1e-6);
}

static void a_frame_of_changes_allocates_nothing(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    const gso_animation clips[] = {hold_all_at(&figure, 1), puppet_turn(&figure, ARM, 0, 1)};
    assert_ok(figure.ctx,
              gso_animation_set_events(figure.ctx, clips[0], &(gso_animation_event){0.5f}, 1));
    assert_ok(figure.ctx, gso_node_set_root_motion(figure.ctx, figure.root,
                                                   &(gso_root_motion_desc){figure.joints[HIPS]}));
    test_fail_allocation(state, 0);
    for (int frame = 0; frame < 200; frame++) {
        const float amount = (float)(frame % 11) / 10;
        const gso_mask_joint mask = {figure.joints[SPINE], GSO_GIVEN(amount)};
        puppet_track(&figure, 0,
                     (gso_track_desc){clips[0], GSO_GIVEN(amount), GSO_GIVEN(1 + amount)});
        puppet_track(&figure, 1, (gso_track_desc){clips[frame / 9 % 2], .fade = 0.2});
        puppet_track(&figure, 2, (gso_track_desc){clips[1], .mask = &mask, .mask_count = 1});
        puppet_advance(&figure, 0.02);
        assert_ok(figure.ctx, gso_node_reach(figure.ctx, figure.root,
                                             &(gso_reach_desc){figure.joints[HAND], {amount, 2}}));
        assert_ok(figure.ctx, gso_node_look_at(figure.ctx, figure.root,
                                               &(gso_look_desc){figure.joints[HAND], {amount}}));
    }
    assert_false(test_fail_allocation(state, -1));
}

static void bad_tracks_are_refused_and_change_nothing(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    gso_context *ctx = figure.ctx;
    const gso_animation clip = puppet_slide(&figure, HIPS, 1, 3, 3);
    const gso_animation gone = puppet_slide(&figure, HIPS, 1, 0, 0);
    assert_ok(ctx, gso_animation_destroy(ctx, gone));
    puppet_track(&figure, 0, (gso_track_desc){clip});
    const gso_mask_joint masks[] = {{{0}}, {figure.root}, {figure.joints[0], GSO_GIVEN(2)}};
    const struct {
        gso_track_desc desc;
        const char *text;
    } cases[] = {
        {{clip, GSO_GIVEN(-1)}, "`weight`"},
        {{clip, GSO_GIVEN(NAN)}, "`weight`"},
        {{clip, .speed = GSO_GIVEN(INFINITY)}, "`speed`"},
        {{clip, .fade = -1}, "`fade`"},
        {{clip, .fade_out = 1}, "needs `once`"},
        {{clip, .blend = (gso_track_blend)4}, "`blend`"},
        {{clip, .mask = masks}, "together"},
        {{clip, .mask_count = 1}, "together"},
        {{clip, .mask = masks, .mask_count = 1}, "the null node"},
        {{clip, .mask = masks + 1, .mask_count = 1}, "not a node of the owner's rig"},
        {{clip, .mask = masks + 2, .mask_count = 1}, "mask[0].weight is 2"},
        {{clip, .reserved = {1}}, "desc"},
    };
    for (int i = 0; i < GSO_COUNT(cases); i++) {
        assert_refused(ctx, gso_node_set_track(ctx, figure.root, 0, &cases[i].desc),
                       GSO_ERROR_INVALID_ARGUMENT, cases[i].text);
    }
    assert_refused(ctx, gso_node_set_track(ctx, figure.root, 0, &(gso_track_desc){gone}),
                   GSO_ERROR_STALE_HANDLE, "");
    assert_refused(ctx, gso_node_set_track(ctx, figure.root, GSO_MAX_TRACKS, NULL),
                   GSO_ERROR_INVALID_ARGUMENT, "no track 16");
    assert_refused(ctx, gso_node_get_track(ctx, figure.root, -1, &(gso_playback){0}),
                   GSO_ERROR_INVALID_ARGUMENT, "no track -1");
    assert_refused(ctx, gso_node_set_track(ctx, figure.joints[0], 0, NULL), GSO_ERROR_INVALID_STATE,
                   "no rig");
    puppet_advance(&figure, 0.5);
    assert_near(puppet_x(&figure, HIPS), 3, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(tracks_mix_in_proportion_and_last),
        GPU_TEST(rotations_mix_by_angle_and_a_missing_channel_counts_as_rest),
        GPU_TEST(of_two_channels_for_one_property_the_last_counts),
        GPU_TEST(a_mask_covers_a_joint_and_its_descendants),
        GPU_TEST(additive_tracks_add_their_difference),
        GPU_TEST(a_sync_group_shares_one_cycle),
        GPU_TEST(a_frame_of_changes_allocates_nothing),
        GPU_TEST(bad_tracks_are_refused_and_change_nothing),
    };
    return RUN_GPU_TESTS(tests);
}
