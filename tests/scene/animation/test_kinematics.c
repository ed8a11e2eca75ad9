/* Reaching and looking. The limb is the puppet's spine, arm and hand: two bones of length 1. */
#include "puppet.h"

static gso_vec3 place_of(const puppet *figure, int joint)
{
    return puppet_info(figure, figure->joints[joint]).world_position;
}

static gso_vec3 axis_of(const puppet *figure, int joint, gso_vec3 axis)
{
    return gso_vec3_normalize(
        gso_mat4_transform_direction(puppet_info(figure, figure->joints[joint]).world, axis));
}

static void reach(const puppet *figure, gso_reach_desc desc)
{
    desc.end = figure->joints[HAND];
    assert_ok(figure->ctx, gso_node_reach(figure->ctx, figure->root, &desc));
}

static void look(const puppet *figure, gso_look_desc desc)
{
    desc.joint = figure->joints[HAND];
    assert_ok(figure->ctx, gso_node_look_at(figure->ctx, figure->root, &desc));
}

static gso_vec3 random_vector(uint64_t *seed)
{
    gso_vec3 vector;
    vector.x = 2 * test_random_float(seed) - 1;
    vector.y = 2 * test_random_float(seed) - 1;
    vector.z = 2 * test_random_float(seed) - 1;
    return vector;
}

static void a_limb_bends_the_way_it_is_asked(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    reach(&figure, (gso_reach_desc){.target = {1.2f, 2, 0}, .bend_direction = {0, -3, 0}});
    assert_vec3(place_of(&figure, HAND), 1.2, 2, 0);
    assert_vec3(place_of(&figure, ARM), 0.6, 1.2, 0);
    puppet_advance(&figure, 0);
    assert_vec3(place_of(&figure, HAND), 0, 4, 0);

    reach(&figure, (gso_reach_desc){.target = {0, 3.2f, 0}});
    assert_vec3(place_of(&figure, ARM), 0, 2.6, 0.8);
    reach(&figure, (gso_reach_desc){.target = {30, 2, -40}, .keep_orientation = true});
    assert_vec3(place_of(&figure, HAND), 1.2, 2, -1.6);
    assert_vec3(axis_of(&figure, HAND, (gso_vec3){0, 1, 0}), 0, 0.6, -0.8);

    puppet_play(&figure, (gso_play_desc){puppet_turn(&figure, ARM, 0.1f, 0.1f)});
    reach(&figure, (gso_reach_desc){.target = {0, 3.2f, 0}});
    assert_vec3(place_of(&figure, ARM), 0.8, 2.6, 0);
}

static void a_weight_goes_part_of_the_way_every_frame(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    for (int frame = 0; frame < 3; frame++) {
        puppet_advance(&figure, 0.1);
        reach(&figure, (gso_reach_desc){.target = {9, 2, 0}, .weight = GSO_GIVEN(1 / 3.0f)});
        assert_vec3(place_of(&figure, HAND), 1, 2 + sqrt(3), 0);
    }
    /* A rotation that the program has set since is not undone. */
    assert_ok(figure.ctx, gso_node_set_rotation(figure.ctx, figure.joints[SPINE],
                                                gso_quat_from_axis((gso_vec3){0, 0, 1}, 1)));
    puppet_advance(&figure, 0.1);
    assert_near(puppet_angle(&figure, SPINE), 1, 1e-6);
}

static void a_limb_reaches_however_its_owner_is_placed(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    uint64_t seed = 9;
    puppet_play(&figure, (gso_play_desc){puppet_turn(&figure, ARM, 0, 2)});
    for (int i = 0; i < 300; i++) {
        const gso_vec3 turn = random_vector(&seed);
        const gso_transform owner = {
            random_vector(&seed), {turn.x, turn.y, turn.z, 0.5f}, {i % 2 ? -2.0f : 2.0f, 0.5f, 1}};
        assert_ok(figure.ctx, gso_node_set_transform(figure.ctx, figure.root, owner));
        puppet_advance(&figure, 0.125);
        const gso_vec3 target =
            gso_transform_point(owner, gso_vec3_add((gso_vec3){0, 2, 0}, random_vector(&seed)));
        const gso_vec3 palm = axis_of(&figure, HAND, (gso_vec3){0, 0, 1});
        reach(&figure, (gso_reach_desc){.target = target,
                                        .bend_direction = i % 3 ? turn : (gso_vec3){0},
                                        .keep_orientation = true});
        assert_vec3(place_of(&figure, HAND), target.x, target.y, target.z);
        assert_vec3(axis_of(&figure, HAND, (gso_vec3){0, 0, 1}), palm.x, palm.y, palm.z);

        const gso_vec3 gaze = gso_vec3_normalize(random_vector(&seed));
        look(&figure, (gso_look_desc){.target = gso_vec3_add_scaled(target, gaze, 5)});
        assert_vec3(axis_of(&figure, HAND, (gso_vec3){0, 0, 1}), gaze.x, gaze.y, gaze.z);
    }
}

static void a_limb_may_have_joints_between_its_own(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    reach(&figure, (gso_reach_desc){.target = {2, 2, 0},
                                    .bend_direction = {0, 1, 0},
                                    .middle = figure.joints[SPINE]});
    assert_vec3(place_of(&figure, HAND), 2, 2, 0);
    assert_vec3(place_of(&figure, SPINE), 0, 2, 0);
}

static void a_head_turns_without_tilting_whatever_its_own_axes(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    gso_context *ctx = figure.ctx;
    /* At rest its -X looks along the owner's +Z, and its Z is to the side. */
    assert_ok(ctx, gso_node_set_rotation(ctx, figure.joints[HAND], (gso_quat){0, 1, 0, 1}));
    assert_ok(ctx, gso_node_set_rig(ctx, figure.root, figure.joints, PUPPET_JOINTS));
    look(&figure, (gso_look_desc){.target = {4, 7, 0}});
    assert_vec3(axis_of(&figure, HAND, (gso_vec3){-1, 0, 0}), 0.8, 0.6, 0);
    assert_vec3(axis_of(&figure, HAND, (gso_vec3){0, 0, 1}), 0, 0, -1);

    puppet_advance(&figure, 0);
    look(&figure, (gso_look_desc){.target = {4, 4, 0}, .weight = GSO_GIVEN(0.5f), .max_angle = 1});
    assert_vec3(axis_of(&figure, HAND, (gso_vec3){-1, 0, 0}), sin(0.5), 0, cos(0.5));
    look(&figure, (gso_look_desc){.target = {4, 4, 0}, .forward = {0, 0, -2}});
    assert_vec3(axis_of(&figure, HAND, (gso_vec3){1, 0, 0}), 1, 0, 0);
}

static void bad_aims_are_refused_and_odd_ones_are_harmless(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    gso_context *ctx = figure.ctx;
    const gso_node *joints = figure.joints;
    const struct {
        gso_reach_desc desc;
        const char *text;
    } cases[] = {{{{0}}, "`end` is the null node"},
                 {{joints[SPINE]}, "`start` is not a node of the owner's rig"},
                 {{joints[ARM], .middle = joints[HAND]}, "`middle` must be an ancestor"},
                 {{joints[HAND], {NAN}}, "finite"},
                 {{joints[HAND], .weight = GSO_GIVEN(1.5f)}, "`weight` is 1.5"}};
    for (int i = 0; i < GSO_COUNT(cases); i++) {
        assert_refused(ctx, gso_node_reach(ctx, figure.root, &cases[i].desc),
                       GSO_ERROR_INVALID_ARGUMENT, cases[i].text);
    }
    assert_refused(ctx,
                   gso_node_look_at(ctx, figure.root, &(gso_look_desc){joints[0], .max_angle = -1}),
                   GSO_ERROR_INVALID_ARGUMENT, "max_angle");
    assert_refused(ctx, gso_node_look_at(ctx, figure.root, NULL), GSO_ERROR_INVALID_ARGUMENT,
                   "desc");
    look(&figure, (gso_look_desc){.target = {0, 4, 0}});
    assert_vec3(axis_of(&figure, HAND, (gso_vec3){0, 0, 1}), 0, 0, 1);
    reach(&figure, (gso_reach_desc){.target = {0, 2, 0}, .bend_direction = {1, 0, 0}});
    assert_vec3(place_of(&figure, HAND), 0, 2, 0);
    puppet_advance(&figure, 0);
    assert_ok(ctx, gso_node_set_scale(ctx, figure.root, (gso_vec3){0}));
    reach(&figure, (gso_reach_desc){.target = {1, 0, 0}});
    assert_near(puppet_angle(&figure, SPINE), 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_limb_bends_the_way_it_is_asked),
        GPU_TEST(a_weight_goes_part_of_the_way_every_frame),
        GPU_TEST(a_limb_reaches_however_its_owner_is_placed),
        GPU_TEST(a_limb_may_have_joints_between_its_own),
        GPU_TEST(a_head_turns_without_tilting_whatever_its_own_axes),
        GPU_TEST(bad_aims_are_refused_and_odd_ones_are_harmless),
    };
    return RUN_GPU_TESTS(tests);
}
