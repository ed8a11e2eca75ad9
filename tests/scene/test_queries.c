/* Queries answer from indexes and from what they remember. Under random edits they must agree with
 * a plain model of the scene. gesso-bench's `queries` times them. */
#include "fixtures.h"

#include <stdio.h>

enum {
    NODES = 60,
    NAMES = 40,
    NO_PARENT = -1
};

typedef struct model_node {
    gso_node node; /* null while it is destroyed */
    int parent;
    int name;
    float x;
    bool hidden;
    bool has_light;
} model_node;

typedef struct model {
    stage set;
    model_node nodes[NODES];
    uint64_t seed;
} model;

static int choose(model *world, int count)
{
    return (int)(test_random(&world->seed) % (uint32_t)count);
}

static bool is_within(const model *world, int index, int ancestor)
{
    while (index != NO_PARENT && index != ancestor) {
        index = world->nodes[index].parent;
    }
    return index == ancestor;
}

static gso_node node_at(const model *world, int index)
{
    return index == NO_PARENT ? (gso_node){0} : world->nodes[index].node;
}

static void create(model *world, int index, int parent)
{
    model_node *made = &world->nodes[index];
    *made =
        (model_node){.parent = parent, .name = choose(world, NAMES), .has_light = index % 3 == 0};
    char name[16];
    snprintf(name, sizeof name, "%d", made->name);
    const gso_node_desc desc = {node_at(world, parent), name, .mesh = world->set.quad,
                                .light.type = made->has_light ? GSO_LIGHT_POINT : GSO_LIGHT_NONE};
    made->node = stage_add(&world->set, desc);
    assert_ok(world->set.ctx, gso_node_set_rig(world->set.ctx, made->node, &made->node, index % 2));
}

static void destroy(model *world, int index)
{
    assert_ok(world->set.ctx, gso_node_destroy(world->set.ctx, world->nodes[index].node));
    for (int i = 0; i < NODES; i++) {
        if (world->nodes[i].node.id && is_within(world, i, index)) {
            world->nodes[i].node = (gso_node){0};
        }
    }
}

static void edit(model *world)
{
    gso_context *ctx = world->set.ctx;
    const int index = choose(world, NODES);
    const int other = choose(world, NODES);
    const int parent = world->nodes[other].node.id ? other : NO_PARENT;
    model_node *chosen = &world->nodes[index];
    const int action = choose(world, 16);
    if (!chosen->node.id) {
        create(world, index, parent);
    } else if (action == 0) {
        destroy(world, index);
    } else if (action < 3) {
        chosen->hidden = action == 1 && !chosen->hidden;
        assert_ok(ctx, gso_node_set_hidden(ctx, chosen->node, chosen->hidden));
    } else if (action < 9) {
        const bool is_cycle = is_within(world, parent, index);
        assert_int_equal(gso_node_set_parent(ctx, chosen->node, node_at(world, parent)) != GSO_OK,
                         is_cycle);
        chosen->parent = is_cycle ? chosen->parent : parent;
    } else {
        chosen->x = (float)(choose(world, 41) - 20);
        assert_ok(ctx, gso_node_set_position(ctx, chosen->node, (gso_vec3){chosen->x, 0, 0}));
    }
}

static float world_x(const model *world, int index, bool *shown)
{
    float x = 0;
    *shown = true;
    for (; index != NO_PARENT; index = world->nodes[index].parent) {
        x += world->nodes[index].x;
        *shown &= !world->nodes[index].hidden;
    }
    return x;
}

/* Of a node and its descendants, or with NO_PARENT of the scene. */
static void assert_bounds(const model *world, int root, gso_bounds actual)
{
    float least = INFINITY;
    float most = -INFINITY;
    for (int i = 0; i < NODES; i++) {
        bool shown = false;
        const bool counts = world->nodes[i].node.id && is_within(world, i, root);
        const float x = counts ? world_x(world, i, &shown) : 0;
        least = shown ? fminf(least, x - 1) : least;
        most = shown ? fmaxf(most, x + 1) : most;
    }
    if (least > most) {
        assert_true(actual.min.x > actual.max.x);
    } else {
        assert_near(actual.min.x, least, 0.5);
        assert_near(actual.max.x, most, 0.5);
    }
}

static void assert_finds(model *world, int root)
{
    const int wanted = choose(world, NAMES);
    char name[16];
    snprintf(name, sizeof name, "%d", wanted);
    const gso_node found = root == NO_PARENT
                               ? gso_scene_find(world->set.ctx, world->set.scene, name)
                               : gso_node_find(world->set.ctx, node_at(world, root), name);
    bool exists = false;
    bool is_one = false;
    for (int i = 0; i < NODES; i++) {
        const model_node *next = &world->nodes[i];
        const bool fits = next->node.id && next->name == wanted && is_within(world, i, root);
        exists |= fits;
        is_one |= fits && next->node.id == found.id;
    }
    assert_true(exists ? is_one : found.id == 0);
}

static void check_node(model *world, int index)
{
    gso_context *ctx = world->set.ctx;
    bool shown;
    gso_node_info info;
    gso_bounds bounds;
    assert_ok(ctx, gso_node_get_info(ctx, node_at(world, index), &info));
    assert_near(info.world_position.x, world_x(world, index, &shown), 0);
    assert_ok(ctx, gso_node_get_bounds(ctx, node_at(world, index), &bounds));
    assert_bounds(world, index, bounds);
    assert_finds(world, index);
}

static void check_scene(model *world)
{
    gso_scene_info info;
    assert_ok(world->set.ctx, gso_scene_get_info(world->set.ctx, world->set.scene, &info));
    assert_bounds(world, NO_PARENT, info.bounds);
    assert_finds(world, NO_PARENT);
    int light_count = 0;
    for (int i = 0; i < NODES; i++) {
        light_count += world->nodes[i].node.id && world->nodes[i].has_light;
    }
    assert_int_equal(info.light_count, light_count);
}

/* Only some edits are followed by a query, so that changes pile up in different ways. */
static void queries_follow_random_edits(void **state)
{
    model world = {.seed = 5};
    stage_open(&world.set, state);
    for (int step = 0; step < 30000; step++) {
        edit(&world);
        const int index = choose(&world, NODES);
        const int query = choose(&world, 600);
        if (query == 0) {
            assert_ok(world.set.ctx, gso_scene_advance(world.set.ctx, world.set.scene, 0.1));
            stage_draw(&world.set);
        } else if (query < 60) {
            check_scene(&world);
        } else if (query < 300 && world.nodes[index].node.id) {
            check_node(&world, index);
        }
    }
}

static void of_equal_names_the_first_is_found(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_node twins[5];
    for (int i = 0; i < GSO_COUNT(twins); i++) {
        twins[i] = stage_add(&set, (gso_node_desc){.name = "twin"});
    }
    assert_ok(set.ctx, gso_node_destroy(set.ctx, twins[2]));
    for (int i = 0; i < GSO_COUNT(twins); i += i == 1 ? 2 : 1) {
        assert_int_equal(gso_scene_find(set.ctx, set.scene, "twin").id, twins[i].id);
        assert_ok(set.ctx, gso_node_destroy(set.ctx, twins[i]));
    }
    assert_int_equal(gso_scene_find(set.ctx, set.scene, "twin").id, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(queries_follow_random_edits),
        GPU_TEST(of_equal_names_the_first_is_found),
    };
    return RUN_GPU_TESTS(tests);
}
