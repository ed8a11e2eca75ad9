/* Keyframes, playback, skins and morph targets. */
#include "fixtures.h"

static const float two_keys[] = {0, 2};

static gso_animation animate(const stage *set, gso_animation_channel channel)
{
    channel.key_count = 2;
    channel.times = two_keys;
    const gso_animation animation =
        gso_animation_create(set->ctx, &(gso_animation_desc){&channel, 1, "clip"});
    assert_created(set->ctx, animation);
    return animation;
}

static gso_node add_rigged(stage *set, gso_node_desc desc)
{
    const gso_node node = stage_add(set, desc);
    assert_ok(set->ctx, gso_node_set_rig(set->ctx, node, &node, 1));
    return node;
}

static gso_transform transform_of(const stage *set, gso_node node)
{
    gso_node_info info;
    assert_ok(set->ctx, gso_node_get_info(set->ctx, node, &info));
    return info.transform;
}

static void play(const stage *set, gso_node node, gso_play_desc desc)
{
    assert_ok(set->ctx, gso_node_play(set->ctx, node, &desc));
}

static void advance(const stage *set, double seconds)
{
    assert_ok(set->ctx, gso_scene_advance(set->ctx, set->scene, seconds));
}

static void channels_interpolate_as_gltf_says(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_node node = add_rigged(&set, (gso_node_desc){0});
    const float line[] = {1, 0, 0, 5, 8, 0};
    play(&set, node, (gso_play_desc){animate(&set, (gso_animation_channel){.values = line}), 0.5});
    assert_vec3(transform_of(&set, node).position, 2, 2, 0);
    play(&set, node,
         (gso_play_desc){
             animate(&set, (gso_animation_channel){0, GSO_ANIMATE_SCALE, GSO_INTERPOLATE_STEP,
                                                   .values = line}),
             1.99});
    assert_vec3(transform_of(&set, node).scale, 1, 0, 0);
    assert_vec3(transform_of(&set, node).position, 0, 0, 0);

    /* The spline through t cubed in x, and through t in y. */
    const float spline[] = {9, 9, 9, 0, 0, 0, 0, 1, 0, 12, 1, 0, 8, 2, 0, 9, 9, 9};
    play(&set, node,
         (gso_play_desc){
             animate(&set, (gso_animation_channel){.interpolation = GSO_INTERPOLATE_CUBIC,
                                                   .values = spline}),
             1.5});
    assert_vec3(transform_of(&set, node).position, 3.375, 1.5, 0);

    /* The second key is a turn of 2 radians, written the long way round. */
    const float turn[] = {0, 0, 0, 1, 0, 0, -sinf(1), -cosf(1)};
    play(&set, node,
         (gso_play_desc){
             animate(&set, (gso_animation_channel){0, GSO_ANIMATE_ROTATION, .values = turn}), 0.5});
    const gso_quat rotation = transform_of(&set, node).rotation;
    assert_near(rotation.z / rotation.w, tan(0.25), 1e-5);
}

static void playback_loops_seeks_and_stops(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_node node = add_rigged(&set, (gso_node_desc){0});
    const gso_animation clock =
        animate(&set, (gso_animation_channel){.values = (const float[]){0, 0, 0, 2, 0, 0}});
    gso_animation_info info;
    assert_ok(set.ctx, gso_animation_get_info(set.ctx, clock, &info));
    assert_near(info.duration, 2, 0);
    play(&set, node, (gso_play_desc){clock});
    advance(&set, 2e6 + 0.5);
    assert_near(transform_of(&set, node).position.x, 0.5, 1e-6);
    assert_ok(set.ctx, gso_node_seek(set.ctx, node, 1.25));
    assert_near(transform_of(&set, node).position.x, 1.25, 1e-6);
    assert_ok(set.ctx, gso_node_set_speed(set.ctx, node, -2));
    advance(&set, 0.75);
    assert_near(transform_of(&set, node).position.x, 1.75, 1e-6);

    play(&set, node, (gso_play_desc){clock, .once = true});
    assert_ok(set.ctx, gso_animation_destroy(set.ctx, clock));
    gso_playback playback;
    for (int second = 1; second <= 3; second++) {
        advance(&set, 1);
        assert_ok(set.ctx, gso_node_get_playback(set.ctx, node, &playback));
        assert_int_equal(playback.finished, second >= 2);
    }
    assert_near(transform_of(&set, node).position.x, 2, 0);
}

static void a_fade_mixes_two_animations_and_ends_at_rest(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_node node = add_rigged(&set, (gso_node_desc){.position = {0, 0, 4}});
    play(&set, node,
         (gso_play_desc){
             animate(&set, (gso_animation_channel){.values = (const float[]){8, 0, 0, 8, 0, 0}})});
    play(&set, node,
         (gso_play_desc){
             animate(&set, (gso_animation_channel){.values = (const float[]){0, 8, 0, 0, 8, 0}}),
             .fade = 1});
    advance(&set, 0.25);
    assert_vec3(transform_of(&set, node).position, 6, 2, 0);
    advance(&set, 1);
    play(&set, node, (gso_play_desc){.fade = 1});
    advance(&set, 0.5);
    assert_vec3(transform_of(&set, node).position, 0, 4, 2);
    advance(&set, 0.5);
    assert_vec3(transform_of(&set, node).position, 0, 0, 4);
}

static void bad_animation_is_refused(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_animation_channel backward = {
        .key_count = 2, .times = (const float[]){1, 0}, .values = (const float[6]){0}};
    assert_not_created(set.ctx, gso_animation_create(set.ctx, &(gso_animation_desc){&backward, 1}),
                       GSO_ERROR_INVALID_ARGUMENT, "channels[0] has times that decrease");
    assert_refused(set.ctx, gso_node_seek(set.ctx, stage_add(&set, (gso_node_desc){0}), 0),
                   GSO_ERROR_INVALID_STATE, "no rig");
    assert_refused(set.ctx, gso_scene_advance(set.ctx, set.scene, NAN), GSO_ERROR_INVALID_ARGUMENT,
                   "seconds");
}

/* The stage's white quad must cover the quarter of the view at the top right, and no more. */
static void assert_top_right_quarter(stage *set, gso_node node)
{
    stage_draw(set);
    for (int row = 0; row < STAGE_SIZE; row++) {
        for (int column = 0; column < STAGE_SIZE; column++) {
            assert_int_equal(set->pixels[row][column][3],
                             stage_x(column) > 0 && stage_y(row) > 0 ? 255 : 0);
        }
    }
    gso_pick pick;
    assert_ok(set->ctx, gso_scene_pick(set->ctx, set->scene,
                                       &(gso_pick_desc){{{0.1f, 0.1f, 5}, {0, 0, -1}}}, &pick));
    assert_int_equal(pick.node.id, node.id);
    assert_ok(set->ctx, gso_scene_pick(set->ctx, set->scene,
                                       &(gso_pick_desc){{{-0.1f, 0.1f, 5}, {0, 0, -1}}}, &pick));
    assert_int_equal(pick.node.id, 0);
}

static void a_skin_has_400_joints_and_8_influences(void **state)
{
    enum {
        JOINTS = 400,
        INFLUENCES = 8
    };
    stage set;
    stage_open(&set, state);
    uint16_t joint_numbers[4 * INFLUENCES];
    float weights[4 * INFLUENCES];
    for (int i = 0; i < 4 * INFLUENCES; i++) {
        joint_numbers[i] = (uint16_t)(JOINTS - INFLUENCES + i % INFLUENCES);
        weights[i] = 3;
    }
    gso_mesh_desc quad = quad_desc();
    quad.joints = joint_numbers;
    quad.weights = weights;
    quad.influence_count = INFLUENCES;
    assert_ok(set.ctx, gso_mesh_update(set.ctx, set.quad, &quad));
    gso_node joints[JOINTS];
    gso_mat4 inverse_binds[JOINTS];
    for (int i = 0; i < JOINTS; i++) {
        joints[i] = stage_add(&set, (gso_node_desc){.position = {0, 0, 30}});
        inverse_binds[i] = (gso_mat4){{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -30, 1}};
    }
    const gso_node node = stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                                          .material = stage_unlit(&set, 1, 1, 1),
                                                          .position.x = 99});
    assert_refused(set.ctx, gso_node_set_skin(set.ctx, node, &(gso_skin_desc){joints, NULL, 399}),
                   GSO_ERROR_INVALID_ARGUMENT, "400 joints");
    assert_ok(set.ctx,
              gso_node_set_skin(set.ctx, node, &(gso_skin_desc){joints, inverse_binds, JOINTS}));
    stage_draw(&set);
    assert_grey(stage_at(&set, -0.9, -0.9), 1, 0);
    assert_ok(set.ctx, gso_node_set_position(set.ctx, joints[JOINTS - 1], (gso_vec3){8, 8, 30}));
    assert_top_right_quarter(&set, node);
    assert_ok(set.ctx, gso_node_set_skin(set.ctx, node, NULL));
    assert_empty(stage_draw(&set));
}

static void instances_weigh_60_morph_targets_separately(void **state)
{
    enum {
        TARGETS = 60
    };
    stage set;
    stage_open(&set, state);
    const gso_vec3 steps[] = {{-1, 0, 0}, {-1, 0, 0}, {-1, 0, 0}, {-1, 0, 0}};
    const gso_vec3 tilts[] = {{0, 0.025f, 0}, {0, 0.025f, 0}, {0, 0.025f, 0}, {0, 0.025f, 0}};
    gso_morph_target targets[TARGETS];
    float weights[2 * TARGETS];
    for (int i = 0; i < TARGETS; i++) {
        targets[i] = (gso_morph_target){steps, tilts};
        weights[i] = 0;
        weights[TARGETS + i] = 1;
    }
    gso_mesh_desc quad = quad_desc();
    quad.morph_targets = targets;
    quad.morph_target_count = TARGETS;
    assert_ok(set.ctx, gso_mesh_update(set.ctx, set.quad, &quad));
    const gso_node other = stage_add(&set, (gso_node_desc){.mesh = set.quad, .position.x = 31});
    const gso_node node =
        add_rigged(&set, (gso_node_desc){.mesh = set.quad, .position = {31, 1, 0}});
    set.render.view = GSO_VIEW_NORMAL;
    play(&set, node,
         (gso_play_desc){
             animate(&set, (gso_animation_channel){0, GSO_ANIMATE_WEIGHTS, .values = weights,
                                                   .weight_count = TARGETS}),
             1});
    assert_top_right_quarter(&set, node);
    assert_pixel(stage_at(&set, 0.5, 0.5), 128, level_of(0.8), level_of(0.9), 255, 1);

    assert_ok(set.ctx, gso_node_set_morph_weights(set.ctx, other, (const float[]){0, 32}, 2));
    stage_draw(&set);
    assert_int_equal(stage_at(&set, -0.5, -0.5)[3], 255);
    assert_empty(stage_at(&set, 0.5, -0.5));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(channels_interpolate_as_gltf_says),
        GPU_TEST(playback_loops_seeks_and_stops),
        GPU_TEST(a_fade_mixes_two_animations_and_ends_at_rest),
        GPU_TEST(bad_animation_is_refused),
        GPU_TEST(a_skin_has_400_joints_and_8_influences),
        GPU_TEST(instances_weigh_60_morph_targets_separately),
    };
    return RUN_GPU_TESTS(tests);
}
