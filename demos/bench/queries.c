/* Calls that must cost what changed, and not what the scene holds. Each is timed in a scene and in
 * one a tenth as large. A frame is a thousand calls, so its milliseconds are a call's microseconds.
 */
#include "cases.h"

#include <math.h>
#include <stdio.h>

enum {
    CALLS = 1000,
    JOINTS = 18, /* with a root and a mesh, a character has 20 nodes */
    NAME_SIZE = 24
};

typedef struct world {
    gso_context *ctx;
    gso_scene scene;
    gso_node *nodes;
    int count;
    int turn; /* calls so far */
    bool wrong;
} world;

typedef struct query {
    const char *summary;
    int nodes_each;                         /* in the scene, for each that `add` returns */
    gso_node (*add)(world *set, int index); /* also replaces those that a frame destroyed */
    bool (*call)(world *set, int index);    /* whether its answer is right */
} query;

typedef struct queries_case {
    const query *query;
    world worlds[2]; /* the large one and the small one */
} queries_case;

static gso_mesh create_triangle(gso_context *ctx)
{
    static const gso_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    static const uint16_t joints[] = {0, 1, JOINTS - 1};
    static const float weights[] = {1, 1, 1};
    return gso_mesh_create(ctx, &(gso_mesh_desc){.vertex_count = 3,
                                                 .positions = corners,
                                                 .joints = joints,
                                                 .weights = weights,
                                                 .influence_count = 1});
}

static void write_name(int index, char name[NAME_SIZE])
{
    snprintf(name, NAME_SIZE, "prop %d", index);
}

static gso_node add_prop(world *set, int index)
{
    char name[NAME_SIZE];
    write_name(index, name);
    const gso_node_desc desc = {
        .name = name, .position.x = (float)index, .mesh = create_triangle(set->ctx)};
    return gso_node_create(set->ctx, set->scene, &desc);
}

static gso_node add_lamp(world *set, int index)
{
    const gso_node_desc desc = {.position.x = (float)index, .light.type = GSO_LIGHT_POINT};
    return gso_node_create(set->ctx, set->scene, &desc);
}

static gso_node add_rig(world *set, int index)
{
    const gso_node node =
        gso_node_create(set->ctx, set->scene, &(gso_node_desc){.position.x = (float)index});
    return gso_node_set_rig(set->ctx, node, &node, 1) == GSO_OK ? node : (gso_node){0};
}

static gso_node add_link(world *set, int index)
{
    const gso_node_desc desc = {index ? set->nodes[index - 1] : (gso_node){0}, .position.x = 1};
    return gso_node_create(set->ctx, set->scene, &desc);
}

static gso_node add_character(world *set, int index)
{
    gso_context *ctx = set->ctx;
    const gso_node root =
        gso_node_create(ctx, set->scene, &(gso_node_desc){.position.x = (float)index});
    gso_node joints[JOINTS];
    for (int i = 0; i < JOINTS; i++) {
        joints[i] = gso_node_create(ctx, set->scene, &(gso_node_desc){i ? joints[i / 2] : root});
    }
    const gso_node body =
        gso_node_create(ctx, set->scene, &(gso_node_desc){root, .mesh = create_triangle(ctx)});
    const gso_skin_desc skin = {joints, .joint_count = JOINTS};
    return gso_node_set_skin(ctx, body, &skin) == GSO_OK ? root : (gso_node){0};
}

/* Moves a node to a new height, which is returned. */
static float lift(world *set, int index, float x)
{
    const float height = (float)(set->turn % 7);
    gso_node_set_position(set->ctx, set->nodes[index], (gso_vec3){x, height, 0.0f});
    return height;
}

static bool move_and_bound(world *set, int index)
{
    const float middle = lift(set, index, (float)index) + 0.5f;
    gso_bounds box;
    return gso_node_get_bounds(set->ctx, set->nodes[index], &box) == GSO_OK &&
           fabsf(0.5f * (box.min.y + box.max.y) - middle) < 0.25f;
}

static bool move_and_bound_scene(world *set, int index)
{
    const float top = lift(set, index, (float)index) + 1.0f;
    gso_scene_info info;
    return gso_scene_get_info(set->ctx, set->scene, &info) == GSO_OK && info.bounds.max.y >= top;
}

static bool move_and_project(world *set, int index)
{
    const gso_vec3 position = {(float)index, lift(set, index, (float)index), 0.0f};
    gso_vec3 point;
    return gso_camera_project(set->ctx, set->scene, &(gso_camera){.eye.z = 9}, (gso_vec2){64, 64},
                              position, &point) == GSO_OK &&
           fabsf(point.z - 9.0f) < 0.01f;
}

static bool find(world *set, int index)
{
    char name[NAME_SIZE];
    write_name(index, name);
    return gso_scene_find(set->ctx, set->scene, name).id == set->nodes[index].id;
}

static bool destroy(world *set, int index)
{
    return gso_node_destroy(set->ctx, set->nodes[index]) == GSO_OK;
}

/* The chain's last two links go under the one before them, or the one before that. */
static bool reparent_tip(world *set, int index)
{
    (void)index;
    const int skipped = set->turn % 2;
    const gso_node *end = set->nodes + set->count;
    gso_node_info info;
    return gso_node_set_parent(set->ctx, end[-2], end[-3 - skipped]) == GSO_OK &&
           gso_node_get_info(set->ctx, end[-1], &info) == GSO_OK &&
           info.world_position.x == (float)(set->count - skipped);
}

static bool move_tip_and_read(world *set, int index)
{
    lift(set, set->count - 1, 1.0f);
    gso_node_info info;
    return gso_node_get_info(set->ctx, set->nodes[index], &info) == GSO_OK &&
           info.world_position.x == (float)(index + 1);
}

static const query queries[] = {
    {"move a node and get its bounds", 1, add_prop, move_and_bound},
    {"move a node and get the scene's bounds", 1, add_prop, move_and_bound_scene},
    {"move a node and project it", 1, add_prop, move_and_project},
    {"find a node by name", 1, add_prop, find},
    {"destroy a light", 1, add_lamp, destroy},
    {"destroy a rig", 1, add_rig, destroy},
    {"reparent the tip of a chain and read it", 1, add_link, reparent_tip},
    {"move the tip of a chain and read a link", 1, add_link, move_tip_and_read},
    {"move a character and get its bounds", JOINTS + 2, add_character, move_and_bound},
};

static bool fill(const query *kind, world *set)
{
    for (int index = 0; index < set->count; index++) {
        if (!gso_node_is_alive(set->ctx, set->nodes[index])) {
            set->nodes[index] = kind->add(set, index);
        }
        if (!set->nodes[index].id) {
            return false;
        }
    }
    return true;
}

/* The stride is a prime, so a frame meets no node twice in a scene of at least CALLS. */
static bool make_calls(const query *kind, world *set)
{
    for (int call = 0; call < CALLS; call++) {
        const int index = (int)((int64_t)set->turn++ * 15485863 % set->count);
        set->wrong |= !kind->call(set, index);
    }
    return true;
}

static bool refill(bench *run, void *state)
{
    (void)run;
    queries_case *data = state;
    return fill(data->query, &data->worlds[0]) && fill(data->query, &data->worlds[1]);
}

static bool large_frame(bench *run, void *state)
{
    (void)run;
    queries_case *data = state;
    return make_calls(data->query, &data->worlds[0]);
}

static bool small_frame(bench *run, void *state)
{
    (void)run;
    queries_case *data = state;
    return make_calls(data->query, &data->worlds[1]);
}

static bool verify(bench *run, void *state)
{
    (void)run;
    const queries_case *data = state;
    return !data->worlds[0].wrong && !data->worlds[1].wrong;
}

static bool measure_query(bench *run, const query *kind, int node_count)
{
    gso_context *ctx = bench_context(run);
    queries_case data = {kind};
    for (int i = 0; i < 2; i++) {
        const int count = (i == 0 ? node_count : node_count / 10) / kind->nodes_each;
        data.worlds[i] = (world){ctx, gso_scene_create(ctx, NULL),
                                 bench_allocate(run, (size_t)count, sizeof(gso_node)), count};
        if (!data.worlds[i].scene.id || !data.worlds[i].nodes) {
            return false;
        }
    }
    const bench_function prepare = kind->call == destroy ? refill : NULL;
    const bench_contest contest = {
        .state = &data,
        .gesso = {NULL, BENCH_OTHER, large_frame, prepare},
        .baselines = {{"a-tenth", BENCH_OTHER, small_frame, prepare}},
        .verify = verify,
    };
    bench_describe(run, "1000 x %s, among %d nodes", kind->summary, node_count);
    return refill(run, &data) && bench_measure(run, &contest) &&
           gso_scene_destroy(ctx, data.worlds[0].scene) == GSO_OK &&
           gso_scene_destroy(ctx, data.worlds[1].scene) == GSO_OK;
}

bool bench_queries(bench *run)
{
    const int node_count = (int)fmax((double)bench_count(run, 20000, 20000), 10.0 * CALLS);
    for (int i = 0; i < GSO_COUNT(queries); i++) {
        if (!measure_query(run, &queries[i], node_count)) {
            return false;
        }
    }
    return true;
}
