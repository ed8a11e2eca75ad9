/* A skinned mesh follows its joints and not its own node, so the joints decide which side is its
 * front. Mirrored in x or y, the stage's quad still faces +Z. */
#include "fixtures.h"

static const gso_vec3 plain = {1, 1, 1};
static const gso_vec3 mirrored = {-1, 1, 1};

typedef struct figure {
    gso_node root; /* above both of the others */
    gso_node joint;
    gso_node body;
} figure;

static figure add_figure(stage *set, gso_mesh mesh, gso_material material, gso_vec3 position)
{
    figure made = {stage_add(set, (gso_node_desc){.position = position})};
    made.joint = stage_add(set, (gso_node_desc){made.root});
    made.body = stage_add_skinned(
        set, (gso_node_desc){made.root, .mesh = mesh, .material = material}, made.joint);
    set->render.view = GSO_VIEW_NORMAL;
    return made;
}

static void scale(const stage *set, gso_node node, gso_vec3 factors)
{
    assert_ok(set->ctx, gso_node_set_scale(set->ctx, node, factors));
}

/* Looks and picks from +Z, or with a side of -1 from behind. What shows must face the eye. */
static void assert_seen(stage *set, float x, float side, bool seen)
{
    set->render.camera.eye.z = 5 * side;
    stage_draw(set);
    const uint8_t *pixel = stage_at(set, x * side, 0.1);
    gso_pick pick;
    const gso_pick_desc ray = {{{x, 0.1f, 5 * side}, {0, 0, -side}}};
    assert_ok(set->ctx, gso_scene_pick(set->ctx, set->scene, &ray, &pick));
    if (seen) {
        assert_pixel(pixel, 128, 128, side > 0 ? 255 : 0, 255, 1);
        assert_vec3(pick.normal, 0, 0, side);
    } else {
        assert_empty(pixel);
    }
    assert_int_equal(pick.node.id != 0, seen);
}

static void assert_faces_forward(stage *set, float x)
{
    assert_seen(set, x, 1, true);
    assert_seen(set, x, -1, false);
}

/* Goes through every mix of mirrored root, joint and body, and back to none. */
static void check_each_mirroring(void **state, gso_mesh_desc mesh, bool double_sided)
{
    stage set;
    stage_open(&set, state);
    const gso_material material =
        stage_material(&set, (gso_material_desc){.double_sided = double_sided});
    const figure one = add_figure(&set, stage_mesh(&set, mesh), material, (gso_vec3){0});
    for (int mix = 0; mix <= 8; mix++) {
        scale(&set, one.joint, mix & 1 ? mirrored : plain);
        scale(&set, one.body, mix & 2 ? mirrored : plain);
        scale(&set, one.root, mix & 4 ? (gso_vec3){1, -1, 1} : plain);
        assert_seen(&set, 0.3f, 1, true);
        assert_seen(&set, 0.3f, -1, double_sided);
    }
}

static void a_skin_keeps_its_front_however_it_is_mirrored(void **state)
{
    check_each_mirroring(state, skinned_quad_desc(), false);
}

static void both_sides_of_a_mirrored_skin_face_the_eye(void **state)
{
    check_each_mirroring(state, skinned_quad_desc(), true);
}

static void a_mirrored_skin_without_normals_faces_the_eye(void **state)
{
    gso_mesh_desc flat = skinned_quad_desc();
    flat.normals = NULL;
    check_each_mirroring(state, flat, true);
}

static void an_inverse_bind_matrix_can_mirror(void **state)
{
    stage set;
    stage_open(&set, state);
    const figure one =
        add_figure(&set, stage_mesh(&set, skinned_quad_desc()), (gso_material){0}, (gso_vec3){0});
    const gso_mat4 flip = {{-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
    assert_ok(set.ctx,
              gso_node_set_skin(set.ctx, one.body, &(gso_skin_desc){&one.joint, &flip, 1}));
    assert_faces_forward(&set, 0.3f);
    scale(&set, one.joint, mirrored);
    assert_faces_forward(&set, 0.3f);
}

static void mirrored_and_plain_copies_of_one_mesh_stand_together(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_mesh mesh = stage_mesh(&set, skinned_quad_desc());
    const figure left = add_figure(&set, mesh, (gso_material){0}, (gso_vec3){-1, 0, 0});
    const figure right = add_figure(&set, mesh, (gso_material){0}, (gso_vec3){1, 0, 0});
    for (int turn = 0; turn < 2; turn++) {
        scale(&set, left.joint, turn ? plain : mirrored);
        scale(&set, right.joint, turn ? mirrored : plain);
        assert_faces_forward(&set, -0.5f);
        assert_faces_forward(&set, 0.5f);
    }
}

static void a_shared_skin_mirrors_and_a_removed_one_does_not(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_mesh mesh = stage_mesh(&set, skinned_quad_desc());
    const figure one = add_figure(&set, mesh, (gso_material){0}, (gso_vec3){0});
    const gso_node coat = stage_add(&set, (gso_node_desc){.mesh = mesh});
    assert_ok(set.ctx, gso_node_set_skin(set.ctx, coat, &(gso_skin_desc){.same_as = one.body}));
    assert_ok(set.ctx, gso_node_set_hidden(set.ctx, one.body, true));
    assert_faces_forward(&set, 0.3f);
    scale(&set, one.joint, mirrored);
    assert_faces_forward(&set, 0.3f);
    assert_ok(set.ctx, gso_node_set_skin(set.ctx, coat, NULL));
    assert_faces_forward(&set, 0.3f);
}

/* The quad follows the first joint alone. */
static void a_skin_with_half_its_joints_mirrored_is_not(void **state)
{
    stage set;
    stage_open(&set, state);
    const figure one =
        add_figure(&set, stage_mesh(&set, skinned_quad_desc()), (gso_material){0}, (gso_vec3){0});
    const gso_node joints[] = {one.joint, stage_add(&set, (gso_node_desc){.scale = mirrored})};
    assert_ok(set.ctx,
              gso_node_set_skin(set.ctx, one.body, &(gso_skin_desc){joints, .joint_count = 2}));
    for (int turn = 0; turn < 3; turn++) {
        scale(&set, one.joint, turn == 1 ? mirrored : plain);
        assert_faces_forward(&set, 0.3f);
    }
}

static void an_animation_can_mirror_a_skin(void **state)
{
    stage set;
    stage_open(&set, state);
    const figure one =
        add_figure(&set, stage_mesh(&set, skinned_quad_desc()), (gso_material){0}, (gso_vec3){0});
    const gso_animation_channel flip = {.property = GSO_ANIMATE_SCALE,
                                        .interpolation = GSO_INTERPOLATE_STEP,
                                        .key_count = 3,
                                        .times = (const float[]){0, 1, 2},
                                        .values = (const float[]){1, 1, 1, -1, 1, 1, 1, 1, 1}};
    const gso_play_desc play = {gso_animation_create(set.ctx, &(gso_animation_desc){&flip, 1}),
                                0.5};
    assert_ok(set.ctx, gso_node_set_rig(set.ctx, one.root, &one.joint, 1));
    assert_ok(set.ctx, gso_node_play(set.ctx, one.root, &play));
    for (int second = 0; second < 3; second++) {
        assert_faces_forward(&set, 0.3f);
        assert_ok(set.ctx, gso_scene_advance(set.ctx, set.scene, 1));
    }
}

/* The map leans the normal to (0.48, 0.6, 0.64), of which a mirror in x changes only x. */
static void a_normal_map_is_mirrored_with_its_skin(void **state)
{
    static const gso_vec4 tangents[] = {{1, 0, 0, 1}, {1, 0, 0, 1}, {1, 0, 0, 1}, {1, 0, 0, 1}};
    for (int has_tangents = 0; has_tangents < 2; has_tangents++) {
        stage set;
        stage_open(&set, state);
        gso_mesh_desc quad = skinned_quad_desc();
        quad.tangents = has_tangents ? tangents : NULL;
        const gso_material_desc bumpy = {
            .normal_map = stage_map(&set, (const uint8_t[]){189, 204, 209, 255}, 1)};
        const figure one =
            add_figure(&set, stage_mesh(&set, quad), stage_material(&set, bumpy), (gso_vec3){0});
        assert_pixel(stage_draw(&set), 189, 204, 209, 255, 1);
        scale(&set, one.body, mirrored);
        assert_pixel(stage_draw(&set), 189, 204, 209, 255, 1);
        scale(&set, one.joint, mirrored);
        assert_pixel(stage_draw(&set), 66, 204, 209, 255, 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_skin_keeps_its_front_however_it_is_mirrored),
        GPU_TEST(both_sides_of_a_mirrored_skin_face_the_eye),
        GPU_TEST(a_mirrored_skin_without_normals_faces_the_eye),
        GPU_TEST(an_inverse_bind_matrix_can_mirror),
        GPU_TEST(mirrored_and_plain_copies_of_one_mesh_stand_together),
        GPU_TEST(a_shared_skin_mirrors_and_a_removed_one_does_not),
        GPU_TEST(a_skin_with_half_its_joints_mirrored_is_not),
        GPU_TEST(an_animation_can_mirror_a_skin),
        GPU_TEST(a_normal_map_is_mirrored_with_its_skin),
    };
    return RUN_GPU_TESTS(tests);
}
