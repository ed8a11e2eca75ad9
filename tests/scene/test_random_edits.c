/* However a scene came to be as it is, it draws and answers as one that was built that way.
 * GESSO_WALK_SEED chooses other edits. */
#include "gl_spy.h"
#include "sandbox.h"

#include <stdlib.h>

enum {
    SIZE = 64,
    RAYS = 24,
    /* A tile that was kept has the planes of its day, so its depths may round another way. */
    LEVELS_OF_ROUNDING = 2,
    PIXELS_OF_ROUNDING = 2
};

typedef struct picture {
    uint8_t pixels[SIZE * SIZE][4];
} picture;

typedef struct trial {
    sandbox box;
    scene_copy fresh;
    int round;
    int hits;
} trial;

static picture draw(const sandbox *box, gso_scene scene, bool no_culling)
{
    picture drawn;
    gso_render_desc desc = box->render;
    desc.no_culling = no_culling;
    assert_ok(box->ctx, gso_scene_render(box->ctx, scene, &desc));
    assert_ok(box->ctx, gso_target_read(box->ctx, desc.target, &drawn, sizeof drawn));
    return drawn;
}

static void assert_alike(const trial *test, const picture *first, const picture *second,
                         const char *name)
{
    int count = 0;
    for (int i = 0; i < SIZE * SIZE; i++) {
        bool differs = false;
        for (int channel = 0; channel < 4; channel++) {
            differs |=
                abs(first->pixels[i][channel] - second->pixels[i][channel]) > LEVELS_OF_ROUNDING;
        }
        count += differs;
    }
    if (count > PIXELS_OF_ROUNDING) {
        fail_msg("in round %d, %d pixels differ from %s", test->round, count, name);
    }
}

/* The fresh scene takes the render without culling, which would empty the edited one's tiles. */
static void check_pictures(const trial *test)
{
    const picture edited = draw(&test->box, test->box.edited.scene, false);
    const picture fresh = draw(&test->box, test->fresh.scene, false);
    const picture unculled = draw(&test->box, test->fresh.scene, true);
    assert_alike(test, &edited, &fresh, "a fresh scene's");
    assert_alike(test, &edited, &unculled, "those without culling");
}

static int number_of(const scene_copy *copy, const scene_record *record, gso_node node)
{
    for (int i = 0; i < SANDBOX_NODES; i++) {
        if (record->nodes[i].alive && copy->nodes[i].id == node.id) {
            return i;
        }
    }
    return NONE;
}

static void assert_same_node(const trial *test, gso_node edited, gso_node fresh)
{
    assert_int_equal(edited.id != 0, fresh.id != 0);
    assert_int_equal(number_of(&test->box.edited, &test->box.record, edited),
                     number_of(&test->fresh, &test->box.record, fresh));
}

static void check_actor(const trial *test, int index)
{
    gso_context *ctx = test->box.ctx;
    const gso_node nodes[] = {test->box.edited.nodes[index], test->fresh.nodes[index]};
    gso_bounds bounds[2];
    gso_node_info infos[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(ctx, gso_node_get_bounds(ctx, nodes[i], &bounds[i]));
        assert_ok(ctx, gso_node_get_info(ctx, nodes[i], &infos[i]));
    }
    assert_memory_equal(&bounds[0], &bounds[1], sizeof *bounds);
    assert_memory_equal(&infos[0].world, &infos[1].world, sizeof infos->world);
    assert_memory_equal(&infos[0].tint, &infos[1].tint, sizeof infos->tint);
    for (int name = 0; name < SANDBOX_NAMES; name++) {
        assert_same_node(test, gso_node_find(ctx, nodes[0], sandbox_names[name]),
                         gso_node_find(ctx, nodes[1], sandbox_names[name]));
    }
}

static void check_scene(const trial *test)
{
    const sandbox *box = &test->box;
    gso_scene_info edited;
    gso_scene_info fresh;
    assert_ok(box->ctx, gso_scene_get_info(box->ctx, box->edited.scene, &edited));
    assert_ok(box->ctx, gso_scene_get_info(box->ctx, test->fresh.scene, &fresh));
    assert_int_equal(edited.node_count, fresh.node_count);
    assert_int_equal(edited.light_count, fresh.light_count);
    assert_memory_equal(&edited.bounds, &fresh.bounds, sizeof fresh.bounds);
    for (int name = 0; name < SANDBOX_NAMES; name++) {
        const gso_node found = gso_scene_find(box->ctx, box->edited.scene, sandbox_names[name]);
        const int index = number_of(&box->edited, &box->record, found);
        assert_int_equal(found.id != 0,
                         gso_scene_find(box->ctx, test->fresh.scene, sandbox_names[name]).id != 0);
        assert_true(!found.id || (index != NONE && box->record.nodes[index].name == name));
    }
}

static gso_vec3 in_world(const sandbox *box, gso_vec3 point)
{
    const gso_vec3 origin = box->record.origin;
    return (gso_vec3){origin.x + point.x, origin.y + point.y, origin.z + point.z};
}

static void check_pick(trial *test)
{
    sandbox *box = &test->box;
    const gso_vec3 start = sandbox_point(box, 5);
    const gso_vec3 end = sandbox_point(box, 2);
    const gso_pick_desc desc = {
        {in_world(box, start), {end.x - start.x, end.y - start.y, end.z - start.z}},
        .layers = (uint32_t)sandbox_below(box, 4)};
    gso_pick edited;
    gso_pick fresh;
    assert_ok(box->ctx, gso_scene_pick(box->ctx, box->edited.scene, &desc, &edited));
    assert_ok(box->ctx, gso_scene_pick(box->ctx, test->fresh.scene, &desc, &fresh));
    assert_same_node(test, edited.node, fresh.node);
    assert_near(edited.distance, fresh.distance, 0);
    test->hits += number_of(&box->edited, &box->record, edited.node) != NONE;
}

/* Returns the scope that owns it. */
static gso_scope build_fresh(trial *test)
{
    const sandbox *box = &test->box;
    const gso_scope scope = gso_scope_create(box->ctx, &(gso_scope_desc){0});
    assert_ok(box->ctx, gso_scope_use(box->ctx, scope));
    sandbox_build(box->ctx, &box->record, &test->fresh);
    return scope;
}

/* Whichever comes first meets the edits that are still pending. */
static void check(trial *test)
{
    sandbox *box = &test->box;
    const gso_scope scope = build_fresh(test);
    for (int turn = 0; turn < 4; turn++) {
        const int part = (turn + test->round) % 4;
        for (int i = 0; part == 0 && i < SANDBOX_ACTORS; i++) {
            if (box->record.nodes[i].alive) {
                check_actor(test, i);
            }
        }
        for (int i = 0; part == 1 && i < RAYS; i++) {
            check_pick(test);
        }
        if (part >= 2) {
            (part == 2 ? check_scene : check_pictures)(test);
        }
    }
    assert_ok(box->ctx, gso_scope_destroy(box->ctx, scope));
}

static void move_camera(sandbox *box)
{
    gso_vec3 eye = sandbox_point(box, 8);
    eye.y = fabsf(eye.y);
    box->render.camera =
        (gso_camera){.eye = in_world(box, eye), .look_at = in_world(box, sandbox_point(box, 2))};
    box->render.camera.orthographic_height = sandbox_below(box, 5) == 0 ? 8.0f : 0.0f;
    box->render.camera.layers =
        (uint32_t)sandbox_below(box, 2) * 3 | (uint32_t)sandbox_below(box, 2);
    box->render.shadows.cascade_count = 1 + sandbox_below(box, 3);
    box->render.depth_prepass = (gso_depth_prepass)sandbox_below(box, 3);
}

static void move_sun(sandbox *box)
{
    box->record.sun_direction = sandbox_point(box, 1);
    box->record.sun_direction.y = -1;
    const gso_light sun = sandbox_sun(box->record.sun_direction);
    assert_ok(box->ctx, gso_node_set_light(box->ctx, box->edited.sun, &sun));
}

static void render_short_of_memory(sandbox *box)
{
    test_fail_allocation(box->state, sandbox_below(box, 8));
    const gso_result result = gso_scene_render(box->ctx, box->edited.scene, &box->render);
    test_fail_allocation(box->state, -1);
    assert_ok(box->ctx, result == GSO_ERROR_OUT_OF_MEMORY ? GSO_OK : result);
}

/* Most rounds make a few edits under the same camera and sun, so that shadow tiles are kept. */
static void play_rounds(trial *test, int count)
{
    sandbox *box = &test->box;
    for (const int end = test->round + count; test->round < end; test->round++) {
        const int edit_count = sandbox_below(box, 4) == 0 ? 60 : 1 + sandbox_below(box, 3);
        for (int i = 0; i < edit_count; i++) {
            sandbox_edit(box);
        }
        const int event = sandbox_below(box, 12);
        if (event < 3) {
            (event == 0 ? move_sun : move_camera)(box);
        }
        if (box->short_of_memory) {
            render_short_of_memory(box);
        }
        check(test);
    }
}

static trial *open_trial(void **state, uint64_t seed, gso_vec3 origin)
{
    static trial test;
    memset(&test, 0, sizeof test);
    sandbox *box = &test.box;
    const char *offset = getenv("GESSO_WALK_SEED");
    box->state = state;
    box->ctx = test_context(state);
    box->seed = seed + (offset ? 100 * strtoull(offset, NULL, 10) : 0);
    box->record.origin = origin;
    box->render = (gso_render_desc){
        .target = gso_target_create(
            box->ctx, &(gso_target_desc){SIZE, SIZE, .depth.format = GSO_FORMAT_DEPTH24}),
        .ambient = GSO_GIVEN_COLOR(0.1f, 0.1f, 0.1f, 1),
        .shadows.resolution = 128,
    };
    sandbox_open(box);
    move_camera(box);
    for (int i = 0; i < 3 * SANDBOX_ACTORS; i++) {
        sandbox_edit(box);
    }
    return &test;
}

static void an_edited_scene_is_like_a_fresh_one(void **state)
{
    trial *test = open_trial(state, 1, (gso_vec3){0});
    play_rounds(test, 40);
    assert_ok(test->box.ctx, gso_context_trim(test->box.ctx));
    play_rounds(test, 4);
    assert_in_range(test->hits, test->round, test->round * RAYS);
}

/* The camera is under the nodes, and sees little but their shadows. */
static void so_are_its_shadows_after_each_edit(void **state)
{
    trial *test = open_trial(state, 4, (gso_vec3){0});
    sandbox *box = &test->box;
    box->render.camera =
        (gso_camera){.eye = {2, 3 - FLOOR_DEPTH, 5}, .look_at = {2, -FLOOR_DEPTH, 2}, .fov = 1.4f};
    box->render.shadows = (gso_shadow_settings){128, .cascade_count = 2, .distance = 12};
    for (; test->round < 200; test->round++) {
        sandbox_edit(box);
        const gso_scope scope = build_fresh(test);
        check_pictures(test);
        assert_ok(box->ctx, gso_scope_destroy(box->ctx, scope));
    }
}

static void so_it_is_as_a_crowd_grows_and_shrinks(void **state)
{
    static const int sizes[] = {200, 300, 700, SANDBOX_CROWD, 1000, 3, 0, 280};
    trial *test = open_trial(state, 2, (gso_vec3){0});
    for (int i = 0; i < GSO_COUNT(sizes); i++) {
        sandbox_resize_crowd(&test->box, sizes[i]);
        play_rounds(test, 3);
    }
}

static void so_it_is_far_away_and_short_of_memory(void **state)
{
    trial *test = open_trial(state, 3, (gso_vec3){9000, 300, -4000});
    test->box.short_of_memory = true;
    play_rounds(test, 30);
    gso_context_report_loss(test->box.ctx);
    gl_spy_reset();
    const gso_result restored = gso_context_restore(test->box.ctx, NULL);
    if (restored == GSO_ERROR_UNSUPPORTED) {
        skip(); /* a hidden window cannot be made again */
    }
    assert_ok(test->box.ctx, restored);
    play_rounds(test, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(an_edited_scene_is_like_a_fresh_one),
        GPU_TEST(so_are_its_shadows_after_each_edit),
        GPU_TEST(so_it_is_as_a_crowd_grows_and_shrinks),
        GPU_TEST(so_it_is_far_away_and_short_of_memory),
    };
    return RUN_GPU_TESTS(tests);
}
