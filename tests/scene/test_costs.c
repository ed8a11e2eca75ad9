/* A frame uploads what changed, and not what the scene holds. */
#include "fixtures.h"

enum {
    CHARACTERS = 400,
    JOINTS = 16,
    CHARACTER_BYTES = (JOINTS + 1) * sizeof(gso_mat4),
    /* Room for the rest of the rows of a table that a character shares. It is 1% of the crowd. */
    ALLOWED_BYTES = 4 * CHARACTER_BYTES
};

typedef struct crowd {
    stage set;
    gso_node roots[CHARACTERS];
    gso_node bodies[CHARACTERS];
    gso_node joints[CHARACTERS][JOINTS];
    uint64_t still_bytes; /* that a frame uploads when nothing has changed */
} crowd;

static void crowd_open(crowd *all, void **state)
{
    static const uint16_t joint_numbers[] = {0, 1, 2, JOINTS - 1};
    static const gso_vec3 offsets[] = {{0.1f, 0, 0}, {0, 0, 0}, {0, 0, 0}, {0, 0, 0}};
    stage *set = &all->set;
    stage_open(set, state);
    const gso_morph_target target = {offsets};
    gso_mesh_desc quad = skinned_quad_desc();
    quad.joints = joint_numbers;
    quad.morph_targets = &target;
    quad.morph_target_count = 1;
    gso_node_desc body = {.mesh = stage_mesh(set, quad), .material = stage_unlit(set, 1, 1, 1)};
    for (int i = 0; i < CHARACTERS; i++) {
        const int row = i / 20;
        const gso_vec3 place = {0.09f * (float)(i % 20) - 0.85f, 0.09f * (float)row - 0.85f, 0};
        all->roots[i] =
            stage_add(set, (gso_node_desc){.position = place, .scale = {0.03f, 0.03f, 0.03f}});
        gso_node *joints = all->joints[i];
        for (int joint = 0; joint < JOINTS; joint++) {
            joints[joint] =
                stage_add(set, (gso_node_desc){joint ? joints[joint / 2] : all->roots[i]});
        }
        body.parent = all->roots[i];
        all->bodies[i] = stage_add(set, body);
        assert_ok(set->ctx, gso_node_set_skin(set->ctx, all->bodies[i],
                                              &(gso_skin_desc){joints, .joint_count = JOINTS}));
        assert_ok(set->ctx,
                  gso_node_set_morph_weights(set->ctx, all->bodies[i], (const float[]){0.5f}, 1));
        assert_ok(set->ctx, gso_node_set_rig(set->ctx, all->roots[i], joints, JOINTS));
    }
    stage_draw(set);
    all->still_bytes = stage_cost(set).bytes_uploaded;
    assert_in_range(all->still_bytes, 1, 8192);
}

static void assert_uploads_characters(crowd *all, uint64_t count)
{
    assert_in_range(stage_cost(&all->set).bytes_uploaded, 1,
                    all->still_bytes + count * ALLOWED_BYTES);
}

static void changing_one_character_uploads_one(void **state)
{
    static crowd all;
    crowd_open(&all, state);
    gso_context *ctx = all.set.ctx;
    assert_ok(ctx, gso_node_set_position(ctx, all.roots[210], (gso_vec3){0.01f, 0.02f, 0}));
    assert_uploads_characters(&all, 1);
    assert_ok(ctx, gso_node_set_position(ctx, all.joints[77][2], (gso_vec3){0.1f, 0, 0}));
    assert_uploads_characters(&all, 1);
    assert_ok(ctx, gso_node_set_morph_weights(ctx, all.bodies[301], (const float[]){1}, 1));
    assert_uploads_characters(&all, 1);
    assert_uploads_characters(&all, 0);
}

static void moving_the_first_and_the_last_uploads_none_between(void **state)
{
    static crowd all;
    crowd_open(&all, state);
    gso_context *ctx = all.set.ctx;
    assert_ok(ctx, gso_node_set_position(ctx, all.joints[0][0], (gso_vec3){0.1f, 0, 0}));
    assert_ok(ctx, gso_node_set_position(ctx, all.joints[CHARACTERS - 1][0], (gso_vec3){0.1f}));
    assert_uploads_characters(&all, 2);
}

static void a_camera_or_a_prop_that_moves_uploads_no_character(void **state)
{
    static crowd all;
    crowd_open(&all, state);
    all.set.render.camera.eye.x = 0.05f;
    assert_uploads_characters(&all, 0);
    const gso_node prop = stage_add(&all.set, (gso_node_desc){.mesh = all.set.quad});
    stage_draw(&all.set);
    assert_ok(all.set.ctx, gso_node_set_position(all.set.ctx, prop, (gso_vec3){0.1f, 0, 0}));
    assert_uploads_characters(&all, 1);
}

/* The others are paused, or have played to their end. */
static void advancing_uploads_only_those_that_play(void **state)
{
    static crowd all;
    crowd_open(&all, state);
    gso_context *ctx = all.set.ctx;
    const gso_animation_channel sway = {.key_count = 2,
                                        .times = (const float[]){0, 1},
                                        .values = (const float[]){0, 0, 0, 0.2f, 0, 0}};
    const gso_animation animation = gso_animation_create(ctx, &(gso_animation_desc){&sway, 1});
    for (int i = 0; i < CHARACTERS; i++) {
        const gso_play_desc play = {animation, .speed = GSO_GIVEN(i % 2 ? 0.0f : 1.0f),
                                    .once = i != 100};
        assert_ok(ctx, gso_node_play(ctx, all.roots[i], &play));
    }
    assert_ok(ctx, gso_scene_advance(ctx, all.set.scene, 1.5));
    stage_draw(&all.set);
    assert_ok(ctx, gso_scene_advance(ctx, all.set.scene, 0.1));
    assert_uploads_characters(&all, 1);
}

static void a_character_that_moved_alone_is_drawn_where_it_went(void **state)
{
    static crowd all;
    crowd_open(&all, state);
    stage *set = &all.set;
    for (int i = 0; i < CHARACTERS; i += 57) {
        const float x = (float)stage_x(i / 57 * 4);
        assert_empty(stage_at(set, x, 0.97));
        assert_ok(set->ctx, gso_node_set_position(set->ctx, all.roots[i], (gso_vec3){x, 0.97f, 0}));
        stage_draw(set);
        assert_grey(stage_at(set, x, 0.97), 1, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(changing_one_character_uploads_one),
        GPU_TEST(moving_the_first_and_the_last_uploads_none_between),
        GPU_TEST(a_camera_or_a_prop_that_moves_uploads_no_character),
        GPU_TEST(advancing_uploads_only_those_that_play),
        GPU_TEST(a_character_that_moved_alone_is_drawn_where_it_went),
    };
    return RUN_GPU_TESTS(tests);
}
