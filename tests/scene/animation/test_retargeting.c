/* Animations on rigs that they were not made for. */
#include "puppet.h"

#include <stdio.h>

/* In another order, twice the size, with a tail and no hand. */
static gso_node add_giant(puppet *figure, gso_node nodes[3])
{
    static const char *const names[] = {"tail", "arm", "hips"};
    const gso_node root = stage_add(&figure->set, (gso_node_desc){0});
    for (int i = 0; i < 3; i++) {
        nodes[i] = stage_add(&figure->set, (gso_node_desc){root, names[i], .position.y = 2});
    }
    assert_ok(figure->ctx, gso_node_set_rig(figure->ctx, root, nodes, 3));
    return root;
}

static const move moves[] = {{HIPS, GSO_ANIMATE_POSITION, {0, 1, 0}, {4, 2, 0}},
                             {ARM, GSO_ANIMATE_SCALE, {1, 1, 1}, {3, 3, 3}},
                             {HAND, GSO_ANIMATE_POSITION, {7, 7, 7}, {7, 7, 7}}};

static void an_animation_finds_its_joints_by_name(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    gso_context *ctx = figure.ctx;
    const gso_play_desc play = {puppet_animate(&figure, 2, moves, 3)};
    gso_node nodes[3];
    const gso_node first = add_giant(&figure, nodes);
    const gso_node second = add_giant(&figure, nodes);
    assert_ok(ctx, gso_node_play(ctx, first, &play));
    test_fail_allocation(state, 0);
    assert_ok(ctx, gso_node_play(ctx, second, &play));
    puppet_play(&figure, play);
    assert_false(test_fail_allocation(state, -1));
    puppet_advance(&figure, 1);
    assert_vec3(puppet_info(&figure, nodes[0]).transform.position, 0, 2, 0);
    assert_vec3(puppet_info(&figure, nodes[1]).transform.scale, 2, 2, 2);
    assert_vec3(puppet_info(&figure, nodes[2]).transform.position, 2, 1.5, 0);
    assert_near(puppet_x(&figure, HAND), 7, 0);

    const gso_node nameless = stage_add(&figure.set, (gso_node_desc){0});
    assert_ok(ctx, gso_node_set_rig(ctx, nameless, &nameless, 1));
    assert_ok(ctx, gso_node_play(ctx, nameless, &(gso_play_desc){play.animation, 1}));
    assert_vec3(puppet_info(&figure, nameless).transform.position, 2, 1.5, 0);
    assert_not_created(ctx, gso_animation_retarget(ctx, play.animation, nameless),
                       GSO_ERROR_INVALID_ARGUMENT, "no node with the name");
}

static void a_skeleton_with_some_joints_renamed_goes_by_number(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    const gso_play_desc play = {puppet_animate(&figure, 2, moves, 3)};
    const gso_node root = stage_add(&figure.set, (gso_node_desc){0});
    gso_node nodes[PUPPET_JOINTS];
    for (int i = 0; i < PUPPET_JOINTS; i++) {
        nodes[i] = stage_add(&figure.set, (gso_node_desc){root, i == HIPS ? "hips" : "renamed"});
    }
    assert_ok(figure.ctx, gso_node_set_rig(figure.ctx, root, nodes, PUPPET_JOINTS));
    assert_ok(figure.ctx, gso_node_play(figure.ctx, root, &play));
    assert_vec3(puppet_info(&figure, nodes[HAND]).transform.position, 7, 7, 7);
}

static void a_retargeted_animation_keeps_the_rigs_proportions(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    gso_context *ctx = figure.ctx;
    const gso_animation original = puppet_animate(&figure, 2, moves, 3);
    assert_ok(ctx, gso_animation_set_events(ctx, original, &(gso_animation_event){1, "step"}, 1));
    gso_node nodes[3];
    const gso_node giant = add_giant(&figure, nodes);
    gso_animation fitted = {0};
    for (int failing = 0; !fitted.id; failing++) {
        test_fail_allocation(state, failing);
        fitted = gso_animation_retarget(ctx, original, giant);
        assert_int_equal(test_fail_allocation(state, -1), !fitted.id);
    }
    assert_ok(ctx, gso_animation_destroy(ctx, original));
    assert_ok(ctx, gso_node_play(ctx, giant, &(gso_play_desc){fitted}));
    puppet_advance(&figure, 1);
    assert_vec3(puppet_info(&figure, nodes[1]).transform.scale, 2, 2, 2);
    assert_vec3(puppet_info(&figure, nodes[2]).transform.position, 4, 3, 0);
    gso_track_event event;
    int count = 0;
    assert_ok(ctx, gso_node_get_events(ctx, giant, &event, 1, &count));
    assert_int_equal(count, 1);
    assert_string_equal(event.name, "step");
}

static gso_model load_text(gso_context *ctx, const char *nodes, const char *animations)
{
    char text[1024];
    const int size = snprintf(
        text, sizeof text,
        "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0,1]}],\"nodes\":[%s]%s}", nodes,
        animations);
    const test_path path = test_write_file("model.gltf", text, (size_t)size);
    const gso_model model = gso_model_load(ctx, path.text);
    assert_created(ctx, model);
    return model;
}

/* The buffer holds the floats 0, and then 1, 2 and 3. */
static void a_models_animation_plays_on_another_model(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    gso_context *ctx = figure.ctx;
    const gso_model source = load_text(
        ctx, "{\"name\":\"arm\"},{\"name\":\"leg\"}",
        ",\"buffers\":[{\"byteLength\":16,\"uri\":\"data:application/octet-stream;base64,"
        "AAAAAAAAgD8AAABAAABAQA==\"}],\"bufferViews\":[{\"buffer\":0,\"byteLength\":16}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":1,\"type\":\"SCALAR\"},"
        "{\"bufferView\":0,\"byteOffset\":4,\"componentType\":5126,\"count\":1,\"type\":\"VEC3\"}],"
        "\"animations\":[{\"samplers\":[{\"input\":0,\"output\":1}],"
        "\"channels\":[{\"sampler\":0,\"target\":{\"node\":0,\"path\":\"translation\"}}]}]");
    const gso_model other = load_text(ctx, "{\"name\":\"leg\"},{\"name\":\"arm\"}", "");
    const gso_node root =
        gso_model_instantiate(ctx, other, figure.set.scene, &(gso_instance_desc){.rigged = true});
    assert_ok(ctx, gso_node_play(ctx, root, &(gso_play_desc){gso_model_animation(ctx, source, 0)}));
    assert_vec3(puppet_info(&figure, gso_node_find(ctx, root, "arm")).world_position, 1, 2, 3);
    assert_vec3(puppet_info(&figure, gso_node_find(ctx, root, "leg")).world_position, 0, 0, 0);
}

static void bad_joints_are_refused(void **state)
{
    puppet figure;
    puppet_open(&figure, state);
    gso_context *ctx = figure.ctx;
    const float zeroes[3] = {0};
    const gso_animation_channel channel = {1, .key_count = 1, .times = zeroes, .values = zeroes};
    const gso_animation_joint joints[] = {{"hips"}, {"arm", {NAN}}};
    gso_animation_desc desc = {&channel, 1};
    assert_not_created(ctx,
                       gso_animation_retarget(ctx, gso_animation_create(ctx, &desc), figure.root),
                       GSO_ERROR_INVALID_ARGUMENT, "without `joints`");
    desc.joint_count = 1;
    assert_not_created(ctx, gso_animation_create(ctx, &desc), GSO_ERROR_INVALID_ARGUMENT, "desc");
    desc.joints = joints;
    assert_not_created(ctx, gso_animation_create(ctx, &desc), GSO_ERROR_INVALID_ARGUMENT,
                       "for node 1, but joint_count is 1");
    desc.joint_count = 2;
    assert_not_created(ctx, gso_animation_create(ctx, &desc), GSO_ERROR_INVALID_ARGUMENT,
                       "joints[1]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(an_animation_finds_its_joints_by_name),
        GPU_TEST(a_skeleton_with_some_joints_renamed_goes_by_number),
        GPU_TEST(a_retargeted_animation_keeps_the_rigs_proportions),
        GPU_TEST(a_models_animation_plays_on_another_model),
        GPU_TEST(bad_joints_are_refused),
    };
    return RUN_GPU_TESTS(tests);
}
