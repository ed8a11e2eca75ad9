/* Moving many nodes in one call, in any order, and the skins that follow them. */
#include "fixtures.h"

enum {
    COUNT = 4000
};

/* No node is rotated, so a world is a position and a scale along x. */
typedef struct forest {
    stage set;
    gso_node nodes[COUNT];
    int parents[COUNT]; /* each comes before its children, or is -1 */
    gso_transform locals[COUNT];
} forest;

typedef int (*index_fn)(int index);

static int small_trees(int index)
{
    return index % 40 ? index - index % 40 + (index % 40 - 1) / 3 : -1;
}

static int one_wide_tree(int index)
{
    return index < COUNT / 2 ? (index ? 0 : -1) : index - COUNT / 2;
}

static int chains(int index)
{
    return index % 100 ? index - 1 : -1;
}

static int forward(int index)
{
    return index;
}

static int backward(int index)
{
    return COUNT - 1 - index;
}

static int scattered_and_repeated(int index)
{
    return index * index % COUNT;
}

static int every_other(int index)
{
    return index - index % 2;
}

static void plant(forest *all, void **state, index_fn parent_of)
{
    stage_open(&all->set, state);
    for (int i = 0; i < COUNT; i++) {
        const int parent = all->parents[i] = parent_of(i);
        all->locals[i] = (gso_transform){.scale = {1, 1, 1}};
        all->nodes[i] =
            stage_add(&all->set, (gso_node_desc){parent < 0 ? (gso_node){0} : all->nodes[parent],
                                                 .mesh = i % 5 ? all->set.quad : (gso_mesh){0}});
    }
}

static void move_in_order(forest *all, index_fn order, int round)
{
    static gso_node nodes[COUNT];
    static gso_transform transforms[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const bool mirrored = (i + round) % 97 == 96;
        nodes[i] = all->nodes[order(i)];
        transforms[i] = all->locals[order(i)] = (gso_transform){
            {(float)((7 * i + round) % 23), 0, 0}, .scale = {mirrored ? -1 : 1, 1, 1}};
    }
    assert_ok(all->set.ctx, gso_nodes_set_transforms(all->set.ctx, nodes, transforms, COUNT));
}

static void assert_worlds(const forest *all)
{
    static float places[COUNT];
    static float scales[COUNT];
    gso_context *ctx = all->set.ctx;
    gso_scene_info scene;
    assert_ok(ctx, gso_scene_get_info(ctx, all->set.scene, &scene));
    float rightmost = -INFINITY;
    for (int i = 0; i < COUNT; i++) {
        const int parent = all->parents[i];
        const float outer_scale = parent < 0 ? 1 : scales[parent];
        places[i] = (parent < 0 ? 0 : places[parent]) + outer_scale * all->locals[i].position.x;
        scales[i] = outer_scale * all->locals[i].scale.x;
        rightmost = i % 5 ? fmaxf(rightmost, places[i] + 1) : rightmost;
        gso_node_info info;
        assert_ok(ctx, gso_node_get_info(ctx, all->nodes[i], &info));
        assert_near(info.world_position.x, places[i], 0);
    }
    assert_near(scene.bounds.max.x, rightmost, 0);
}

static void any_order_gives_the_same_worlds(void **state)
{
    static const index_fn shapes[] = {small_trees, one_wide_tree, chains};
    static const index_fn orders[] = {forward, backward, scattered_and_repeated, every_other};
    static forest all;
    for (int shape = 0; shape < GSO_COUNT(shapes); shape++) {
        plant(&all, state, shapes[shape]);
        assert_worlds(&all);
        for (int round = 0; round < 3 * GSO_COUNT(orders); round++) {
            move_in_order(&all, orders[round % GSO_COUNT(orders)], round / 2);
            if (round % 3) {
                assert_worlds(&all);
            }
        }
    }
}

static void a_mesh_that_a_move_mirrors_is_still_drawn(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_node nodes[2] = {stage_add(&set, (gso_node_desc){0})};
    nodes[1] = stage_add(
        &set, (gso_node_desc){nodes[0], .mesh = set.quad, .material = stage_unlit(&set, 1, 1, 1)});
    for (int signs = 0; signs < 8; signs++) {
        const gso_transform transforms[] = {{.scale = {signs & 1 ? -1 : 1, 1, 1}},
                                            {.scale = {1, signs & 2 ? -1 : 1, 1}}};
        assert_ok(set.ctx, gso_nodes_set_transforms(set.ctx, nodes, transforms, 2));
        assert_grey(stage_draw(&set), 1, 0);
    }
}

static void assert_right_edge(const stage *set, gso_node node, double x)
{
    gso_bounds bounds;
    assert_ok(set->ctx, gso_node_get_bounds(set->ctx, node, &bounds));
    assert_near(bounds.max.x, x, 1e-5);
}

/* The first two skins have the same inverse bind matrix. */
static void skins_that_share_a_joint_follow_it_as_others_go(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_node joint = stage_add(&set, (gso_node_desc){0});
    const gso_mesh mesh = stage_mesh(&set, skinned_quad_desc());
    const float shifts[] = {10, 10, 20};
    gso_node bodies[GSO_COUNT(shifts)];
    for (int i = 0; i < GSO_COUNT(bodies); i++) {
        const gso_mat4 bind = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, shifts[i], 0, 0, 1}};
        bodies[i] = stage_add(&set, (gso_node_desc){.mesh = mesh});
        assert_ok(set.ctx,
                  gso_node_set_skin(set.ctx, bodies[i], &(gso_skin_desc){&joint, &bind, 1}));
    }
    for (int gone = 0; gone < GSO_COUNT(bodies); gone++) {
        stage_draw(&set);
        const gso_transform moved = {{(float)gone + 1, 0, 0}, .scale = {1, 1, 1}};
        assert_ok(set.ctx, gso_nodes_set_transforms(set.ctx, &joint, &moved, 1));
        for (int i = gone; i < GSO_COUNT(bodies); i++) {
            assert_right_edge(&set, bodies[i], moved.position.x + shifts[i] + 1);
        }
        assert_ok(set.ctx, gso_node_destroy(set.ctx, bodies[gone]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(any_order_gives_the_same_worlds),
        GPU_TEST(a_mesh_that_a_move_mirrors_is_still_drawn),
        GPU_TEST(skins_that_share_a_joint_follow_it_as_others_go),
    };
    return RUN_GPU_TESTS(tests);
}
