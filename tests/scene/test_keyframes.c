/* What animations are compiled into, and the short cut for one that plays alone. */
#include "fixtures.h"

static gso_animation create(const stage *set, const gso_animation_channel *channels, int count)
{
    const gso_animation animation =
        gso_animation_create(set->ctx, &(gso_animation_desc){channels, count});
    assert_created(set->ctx, animation);
    return animation;
}

static void add_rig(stage *set, gso_node *nodes, int count)
{
    for (int i = 0; i < count; i++) {
        nodes[i] = stage_add(set, (gso_node_desc){0});
    }
    assert_ok(set->ctx, gso_node_set_rig(set->ctx, nodes[0], nodes, count));
}

static void play(const stage *set, gso_node node, gso_play_desc desc)
{
    assert_ok(set->ctx, gso_node_play(set->ctx, node, &desc));
}

static gso_transform transform_of(const stage *set, gso_node node)
{
    gso_node_info info;
    assert_ok(set->ctx, gso_node_get_info(set->ctx, node, &info));
    return info.transform;
}

/* A point of a great circle that leaves no component zero. */
static void write_rotation(float rotation[4], double angle, double length)
{
    static const double across[] = {0.5, -0.5, 0.5, -0.5};
    for (int i = 0; i < 4; i++) {
        rotation[i] = (float)(length * (0.5 * cos(angle) + across[i] * sin(angle)));
    }
}

static void rotations_follow_their_arc_whatever_its_keys_lengths_and_signs(void **state)
{
    static const double angles[] = {0, 1e-6, 3e-4, 1e-3, 0.02, 0.4, 1.0, 1.5, 1.5707};
    static const double lengths[] = {1, -1, 3, -0.01};
    stage set;
    stage_open(&set, state);
    gso_node node;
    add_rig(&set, &node, 1);
    for (int i = 0; i < GSO_COUNT(angles) * GSO_COUNT(lengths); i++) {
        const double angle = angles[i / GSO_COUNT(lengths)];
        const double length = lengths[i % GSO_COUNT(lengths)];
        float keys[8];
        write_rotation(keys, 0, fabs(length));
        write_rotation(keys + 4, angle, length);
        const gso_animation_channel turn = {0, GSO_ANIMATE_ROTATION, .key_count = 2,
                                            .times = (const float[]){0, 16}, .values = keys};
        play(&set, node, (gso_play_desc){create(&set, &turn, 1)});
        for (int second = 0; second < 16; second++) {
            float expected[4];
            write_rotation(expected, angle * second / 16, 1);
            const gso_quat rotation = transform_of(&set, node).rotation;
            assert_near(rotation.x, expected[0], 1e-6);
            assert_near(rotation.y, expected[1], 1e-6);
            assert_near(rotation.z, expected[2], 1e-6);
            assert_near(rotation.w, expected[3], 1e-6);
            assert_ok(set.ctx, gso_scene_advance(set.ctx, set.scene, 1));
        }
    }
}

/* Each channel's x is the time, between its first and last key. */
static void channels_keep_their_own_times(void **state)
{
    enum {
        COUNT = 40,
        MOST_KEYS = 7
    };
    stage set;
    stage_open(&set, state);
    gso_node nodes[COUNT];
    add_rig(&set, nodes, COUNT);
    float times[COUNT][MOST_KEYS];
    gso_vec3 values[COUNT][MOST_KEYS];
    gso_animation_channel channels[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const int kind = i % 3 ? i % 13 : 5;
        for (int key = 0; key < MOST_KEYS; key++) {
            times[i][key] = (float)(key * (key + kind) + kind) / 16;
            values[i][key] = (gso_vec3){times[i][key], (float)i, 0};
        }
        channels[i] = (gso_animation_channel){i, .key_count = 1 + kind % MOST_KEYS,
                                              .times = times[i], .values = &values[i][0].x};
    }
    play(&set, nodes[0], (gso_play_desc){create(&set, channels, COUNT), .once = true});
    for (int step = 0; step < 70; step++) {
        for (int i = 0; i < COUNT; i++) {
            const double time =
                fmin(fmax(0.1 * step, times[i][0]), times[i][channels[i].key_count - 1]);
            assert_vec3(transform_of(&set, nodes[i]).position, time, i, 0);
        }
        assert_ok(set.ctx, gso_scene_advance(set.ctx, set.scene, 0.1));
    }
}

static void a_constant_channel_counts_for_the_duration_and_holds_its_node(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_node node;
    add_rig(&set, &node, 1);
    const gso_animation_channel still = {.key_count = 3,
                                         .times = (const float[]){1, 2, 5},
                                         .values = (const float[]){1, 2, 3, 1, 2, 3, 1, 2, 3}};
    const gso_animation animation = create(&set, &still, 1);
    gso_animation_info info;
    assert_ok(set.ctx, gso_animation_get_info(set.ctx, animation, &info));
    assert_near(info.duration, 5, 0);
    play(&set, node, (gso_play_desc){animation});
    assert_ok(set.ctx, gso_node_set_transform(set.ctx, node, (gso_transform){.scale = {7, 8, 9}}));
    assert_ok(set.ctx, gso_scene_advance(set.ctx, set.scene, 3));
    assert_vec3(transform_of(&set, node).position, 1, 2, 3);
    assert_vec3(transform_of(&set, node).scale, 7, 8, 9);
}

static void rigs_share_an_animation_at_their_own_times_and_skip_lost_nodes(void **state)
{
    enum {
        RIGS = 9
    };
    stage set;
    stage_open(&set, state);
    const float times[] = {0, 20};
    const float line[] = {0, 0, 0, 20, 0, 0};
    const gso_animation_channel channels[] = {
        {0, .key_count = 2, .times = times, .values = line},
        {1, .key_count = 2, .times = times, .values = line},
        {900, .key_count = 2, .times = times, .values = line}};
    const gso_animation animation = create(&set, channels, GSO_COUNT(channels));
    gso_node nodes[RIGS][2];
    for (int i = 0; i < RIGS; i++) {
        add_rig(&set, nodes[i], 2);
        play(&set, nodes[i][0], (gso_play_desc){animation, i});
        if (i % 2) {
            assert_ok(set.ctx, gso_node_destroy(set.ctx, nodes[i][1]));
            nodes[i][1] = stage_add(&set, (gso_node_desc){0});
        }
    }
    assert_ok(set.ctx, gso_scene_advance(set.ctx, set.scene, 0.5));
    for (int i = 0; i < RIGS; i++) {
        assert_vec3(transform_of(&set, nodes[i][0]).position, i + 0.5, 0, 0);
        assert_vec3(transform_of(&set, nodes[i][1]).position, i % 2 ? 0 : i + 0.5, 0, 0);
    }
}

/* The two targets move the quad along x and y. Only the first has a channel. */
static void weights_advance_and_those_without_a_channel_stay_at_rest(void **state)
{
    static const gso_vec3 right[] = {{1, 0, 0}, {1, 0, 0}, {1, 0, 0}, {1, 0, 0}};
    static const gso_vec3 up[] = {{0, 1, 0}, {0, 1, 0}, {0, 1, 0}, {0, 1, 0}};
    stage set;
    stage_open(&set, state);
    const gso_morph_target targets[] = {{right}, {up}};
    gso_mesh_desc quad = quad_desc();
    quad.morph_targets = targets;
    quad.morph_target_count = 2;
    const gso_node node = stage_add(&set, (gso_node_desc){.mesh = stage_mesh(&set, quad)});
    assert_ok(set.ctx, gso_node_set_morph_weights(set.ctx, node, (const float[]){0, 3}, 2));
    assert_ok(set.ctx, gso_node_set_rig(set.ctx, node, &node, 1));
    const float ramp[] = {0, 8};
    const gso_animation_channel grow = {
        0, GSO_ANIMATE_WEIGHTS, .key_count = 2, .times = ramp, .values = ramp, .weight_count = 1};
    play(&set, node, (gso_play_desc){create(&set, &grow, 1)});
    for (int second = 1; second < 4; second++) {
        assert_ok(set.ctx, gso_scene_advance(set.ctx, set.scene, 1));
        gso_bounds bounds;
        assert_ok(set.ctx, gso_node_get_bounds(set.ctx, node, &bounds));
        assert_vec3(bounds.max, 1 + second, 4, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(rotations_follow_their_arc_whatever_its_keys_lengths_and_signs),
        GPU_TEST(channels_keep_their_own_times),
        GPU_TEST(a_constant_channel_counts_for_the_duration_and_holds_its_node),
        GPU_TEST(rigs_share_an_animation_at_their_own_times_and_skip_lost_nodes),
        GPU_TEST(weights_advance_and_those_without_a_channel_stay_at_rest),
    };
    return RUN_GPU_TESTS(tests);
}
