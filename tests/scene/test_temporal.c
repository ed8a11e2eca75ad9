/* Temporal antialiasing, against supersampled renders: at rest, in motion and across cuts. */
#include "post_fixtures.h"

#include <stdlib.h>

static const gso_antialiasing temporal = {.temporal = true};
static const gso_vec3 white = {1, 1, 1};
static const gso_quat tilted = {0, 0, 0.149438f, 0.988771f}; /* by 0.3 about z */

static void open_temporal(stage *set, void **state)
{
    stage_open_with_floats(set, state);
    set->render.antialiasing = &temporal;
    set->render.history = gso_history_create(set->ctx, NULL);
    assert_created(set->ctx, set->render.history);
}

static void play(stage *set, int frames)
{
    for (int frame = 1; frame < frames; frame++) {
        assert_ok(set->ctx, gso_scene_render(set->ctx, set->scene, &set->render));
    }
    stage_draw(set);
}

static stage without_antialiasing(const stage *set)
{
    stage plain = *set;
    plain.render.antialiasing = NULL;
    plain.render.history = (gso_history){0};
    plain.render.samples = 0;
    stage_draw(&plain);
    return plain;
}

/* Greys, so that a trail of anything else shows, and is within what neighbours make plausible. */
static void add_backdrop(stage *set, gso_vec3 position)
{
    stage_add(set, (gso_node_desc){.mesh = set->quad,
                                   .material = stage_blotches(set, 32, (gso_vec3){0}, white),
                                   .position = position,
                                   .scale = {2, 2, 1}});
}

static void a_still_picture_becomes_the_supersampled_one_and_stays(void **state)
{
    stage set;
    open_temporal(&set, state);
    const gso_node square = stage_add_square(&set, (gso_vec3){-0.3f, 0, 0}, 13, white);
    assert_ok(set.ctx, gso_node_set_rotation(set.ctx, square, tilted));
    /* A wire, which two samples in three miss. */
    stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                    .material = stage_unlit(&set, 1, 1, 0),
                                    .position.x = 0.65f,
                                    .rotation = {0, 0, 0.02f, 1},
                                    .scale = {0.33f / STAGE_SIZE, 0.8f, 1}});
    const stage reference = stage_supersampled(&set);
    play(&set, 80);
    const stage plain = without_antialiasing(&set);
    assert_true(stage_mean_error(&set, &reference) < 0.2 * stage_mean_error(&plain, &reference));
    /* Sixteen samples and 8 x 8 can differ by about an eighth of a pixel's area. */
    assert_in_range(stage_worst_error(&set, &reference), 0, 40);
    for (int frame = 0; frame < 16; frame++) {
        const stage before = set;
        stage_draw(&set);
        assert_in_range(stage_worst_error(&set, &before), 0, 255 / 64 + 2);
    }
}

typedef enum way {
    BY_NODE,
    BY_PARENT,
    BY_SKIN,
    BY_MORPH,
    BY_DATA, /* these two through a vertex function */
    BY_TIME,
    WITH_LEVELS,
    BY_CAMERA,
    MULTISAMPLED,
    FAR_AWAY,
    WAY_COUNT
} way;

typedef struct journey {
    stage set;
    way how;
    gso_vec3 origin;
    gso_node moved;
} journey;

static void bend(stage *set, gso_material material)
{
    gso_material_desc desc;
    assert_ok(set->ctx, gso_material_get_desc(set->ctx, material, &desc));
    desc.vertex.code =
        "void gso_vertex(inout gso_vertex_data vertex) {"
        "    vertex.position.xy += (vertex.data.x + vertex.time) * vec2(1.0, 0.3); }";
    desc.bounds_margin = 2;
    assert_ok(set->ctx, gso_material_update(set->ctx, material, &desc));
}

/* A square of 12 pixels, with a pattern and more red than green, in front of a grey backdrop. */
static void journey_open(journey *trip, void **state, way how)
{
    static const gso_vec3 rightward[] = {{1, 0, 0}, {1, 0, 0}, {1, 0, 0}, {1, 0, 0}};
    static const gso_vec3 corners[] = {
        {-0.25f, -0.47f, 0}, {0.47f, -0.25f, 0}, {0.25f, 0.47f, 0}, {-0.47f, 0.25f, 0}};
    stage *set = &trip->set;
    open_temporal(set, state);
    trip->how = how;
    trip->origin = how == FAR_AWAY ? (gso_vec3){4096, 0, -4096} : (gso_vec3){0};
    const gso_vec3 at = trip->origin;
    set->render.camera = (gso_camera){.eye = {at.x, 0, at.z + 5}, .look_at = at, .fov = 0.395f};
    set->render.samples = how == MULTISAMPLED ? 4 : 0;
    add_backdrop(set, (gso_vec3){at.x, 0, at.z - (how == BY_CAMERA ? 3 : 0.01f)});

    gso_mesh_desc mesh = how == BY_SKIN ? skinned_quad_desc() : quad_desc();
    const gso_morph_target morph = {rightward};
    mesh.positions = corners;
    mesh.morph_targets = how == BY_MORPH ? &morph : NULL;
    mesh.morph_target_count = how == BY_MORPH;
    const gso_node holder = stage_add(set, (gso_node_desc){.position = at});
    const gso_node_desc square = {
        .parent = how == BY_PARENT ? holder : (gso_node){0},
        .mesh = stage_mesh(set, mesh),
        .material = stage_blotches(set, 5, (gso_vec3){0.3f, 0, 0}, (gso_vec3){1, 0.6f, 0.6f}),
        .position = at};
    if (how == BY_DATA || how == BY_TIME) {
        bend(set, square.material);
    } else if (how == WITH_LEVELS) {
        const gso_lod lod = {stage_mesh(set, mesh), .pixels = 1000};
        assert_ok(set->ctx, gso_mesh_set_lods(set->ctx, square.mesh, &lod, 1));
    }
    const gso_node node =
        how == BY_SKIN ? stage_add_skinned(set, square, holder) : stage_add(set, square);
    trip->moved = how == BY_PARENT || how == BY_SKIN ? holder : node;
}

static void journey_go_to(journey *trip, float x)
{
    stage *set = &trip->set;
    if (trip->how == BY_MORPH) {
        assert_ok(set->ctx, gso_node_set_morph_weights(set->ctx, trip->moved, &x, 1));
    } else if (trip->how == BY_DATA) {
        assert_ok(set->ctx, gso_node_set_data(set->ctx, trip->moved, (gso_vec4){x}));
    } else if (trip->how == BY_TIME) {
        gso_scene_info info;
        assert_ok(set->ctx, gso_scene_get_info(set->ctx, set->scene, &info));
        assert_ok(set->ctx, gso_scene_advance(set->ctx, set->scene, x - info.time));
    } else if (trip->how == BY_CAMERA) {
        set->render.camera.eye = (gso_vec3){-x, -0.3f * x, 5};
        set->render.camera.look_at = (gso_vec3){-x, -0.3f * x, 0};
    } else {
        const gso_vec3 place = {trip->origin.x + x, 0.3f * x, trip->origin.z};
        assert_ok(set->ctx, gso_node_set_position(set->ctx, trip->moved, place));
    }
}

static int redness(const stage *set, int row, int column)
{
    return set->pixels[row][column][0] - set->pixels[row][column][1];
}

/* The greatest redness of a pixel where the reference has none, nor in any of its neighbours. */
static int trail_in(const stage *set, const stage *reference)
{
    int worst = 0;
    for (int i = 0; i < (STAGE_SIZE - 2) * (STAGE_SIZE - 2); i++) {
        const int row = 1 + i / (STAGE_SIZE - 2);
        const int column = 1 + i % (STAGE_SIZE - 2);
        int nearby = 0;
        for (int other = 0; other < 9; other++) {
            nearby += redness(reference, row + other / 3 - 1, column + other % 3 - 1);
        }
        worst =
            nearby == 0 && redness(set, row, column) > worst ? redness(set, row, column) : worst;
    }
    return worst;
}

/* The mean error of the pixels that the square covers wholly or in part. */
static double error_on_square(const stage *set, const stage *reference)
{
    double sum = 0;
    int count = 0;
    for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
        const int row = i / STAGE_SIZE;
        const int column = i % STAGE_SIZE;
        if (redness(reference, row, column) > 0) {
            sum += abs(set->pixels[row][column][0] - reference->pixels[row][column][0]);
            count++;
        }
    }
    assert_true(count > 100);
    return sum / count;
}

static void the_past_follows_whatever_moves_and_leaves_no_trail(void **state)
{
    int failures = 0;
    for (way how = 0; how < WAY_COUNT; how++) {
        journey trip;
        journey_open(&trip, state, how);
        for (int frame = 0; frame <= 12; frame++) {
            journey_go_to(&trip, 0.08f * (float)(frame - 6));
            stage_draw(&trip.set);
        }
        const stage reference = stage_supersampled(&trip.set);
        const double error = error_on_square(&trip.set, &reference);
        const int trail = trail_in(&trip.set, &reference);
        /* Patterns this fine lose a little to resampling. Without vectors they are smeared, and the
         * error is four times the plain picture's. */
        const stage plain = without_antialiasing(&trip.set);
        const double most = 2 * error_on_square(&plain, &reference);
        check_that(failures, error < most, "way %d is off by %.1f on the square", how, error);
        check_that(failures, trail <= 4, "way %d leaves a trail of %d", how, trail);
    }
    assert_int_equal(failures, 0);
}

static void a_moving_edge_is_smooth_and_stays_sharp(void **state)
{
    const float speeds[] = {0.1f, 0.5f, 1.3f}; /* pixels in a frame */
    for (int i = 0; i < GSO_COUNT(speeds); i++) {
        stage set;
        open_temporal(&set, state);
        const gso_node square = stage_add_square(&set, (gso_vec3){0}, 14, white);
        assert_ok(set.ctx, gso_node_set_rotation(set.ctx, square, tilted));
        for (int frame = -15; frame <= 0; frame++) {
            const gso_vec3 place = {speeds[i] * (float)frame * 2 / STAGE_SIZE, 0, 0};
            assert_ok(set.ctx, gso_node_set_position(set.ctx, square, place));
            stage_draw(&set);
        }
        const stage reference = stage_supersampled(&set);
        const stage plain = without_antialiasing(&set);
        assert_true(stage_mean_error(&set, &reference) <
                    0.7 * stage_mean_error(&plain, &reference));
    }
}

/* Here the node is grey too, so colour alone cannot tell that it has gone. */
static void what_a_node_uncovers_shows_at_once(void **state)
{
    const gso_material_desc materials[] = {
        {GSO_SHADING_UNLIT, .base_color = {{0.5f, 0.5f, 0.5f, 1}}},
        {GSO_SHADING_UNLIT, GSO_TRANSPARENCY_BLEND, .base_color = {{0.5f, 0.5f, 0.5f, 0.9f}}},
        {GSO_SHADING_UNLIT, GSO_TRANSPARENCY_BLEND, .base_color = {{0.5f, 0.5f, 0.5f, 0.45f}}},
        {GSO_SHADING_UNLIT, GSO_TRANSPARENCY_MASK, .base_color = {{0.5f, 0.5f, 0.5f, 1}}},
    };
    int failures = 0;
    for (int i = 0; i < GSO_COUNT(materials); i++) {
        stage set;
        open_temporal(&set, state);
        add_backdrop(&set, (gso_vec3){0});
        const gso_node node =
            stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                            .material = stage_material(&set, materials[i]),
                                            .position.z = 0.001f});
        for (int frame = 0; frame <= 24; frame++) {
            const gso_vec3 place = {0.25f * (float)(frame < 20 ? 0 : frame - 20), 0, 0.001f};
            assert_ok(set.ctx, gso_node_set_position(set.ctx, node, place));
            stage_draw(&set);
        }
        const stage reference = stage_supersampled(&set);
        double error = 0;
        for (int at = 0; at < STAGE_SIZE * 14; at++) {
            error += abs(set.pixels[at / 14][at % 14][0] - reference.pixels[at / 14][at % 14][0]);
        }
        error /= STAGE_SIZE * 14;
        check_that(failures, error < 10, "material %d leaves an error of %.1f", i, error);
    }
    assert_int_equal(failures, 0);
}

static void assert_as_good_as_a_fresh_start(stage *set)
{
    stage fresh = *set;
    fresh.render.history = gso_history_create(set->ctx, NULL);
    play(&fresh, 2);
    play(set, 2);
    const stage reference = stage_supersampled(set);
    assert_true(stage_mean_error(set, &reference) <= stage_mean_error(&fresh, &reference) + 1);
}

static void a_change_of_light_or_a_lost_node_does_not_linger(void **state)
{
    stage set;
    open_temporal(&set, state);
    add_backdrop(&set, (gso_vec3){0});
    const gso_node node =
        stage_add_square(&set, (gso_vec3){0, 0, 1}, 20, (gso_vec3){0.5f, 0.5f, 0.5f});
    play(&set, 32);
    assert_ok(set.ctx, gso_node_destroy(set.ctx, node));
    assert_as_good_as_a_fresh_start(&set);
    play(&set, 32);
    set.render.exposure.value = 0.25f;
    assert_as_good_as_a_fresh_start(&set);
}

static void a_reset_forgets_everything(void **state)
{
    stage set;
    open_temporal(&set, state);
    add_backdrop(&set, (gso_vec3){0});
    const stage first = (play(&set, 2), set);
    set.render.camera.eye.x = set.render.camera.look_at.x = 0.1f;
    play(&set, 5);
    set.render.camera = first.render.camera;
    assert_ok(set.ctx, gso_history_reset(set.ctx, set.render.history));
    play(&set, 2);
    assert_int_equal(stage_worst_error(&set, &first), 0);

    assert_ok(set.ctx, gso_context_trim(set.ctx));
    play(&set, 2);
    assert_int_equal(stage_worst_error(&set, &first), 0);
}

static void each_view_of_a_split_screen_has_its_own_past(void **state)
{
    journey trip;
    journey_open(&trip, state, BY_SKIN);
    stage *set = &trip.set;
    const gso_target wide =
        gso_target_create(set->ctx, &(gso_target_desc){STAGE_SIZE, 2 * STAGE_SIZE,
                                                       .color_space = GSO_COLOR_SPACE_LINEAR});
    gso_render_desc views[2] = {set->render, set->render};
    for (int i = 0; i < 2; i++) {
        views[i].target = wide;
        views[i].area = (gso_rect){0, i * STAGE_SIZE, STAGE_SIZE, STAGE_SIZE};
        views[i].history = gso_history_create(set->ctx, NULL);
    }
    views[0].camera.eye.x = 2;
    for (int frame = 0; frame < 6; frame++) {
        journey_go_to(&trip, 0.08f * (float)frame);
        stage_draw(set);
        assert_ok(set->ctx, gso_scene_render(set->ctx, set->scene, &views[0]));
        assert_ok(set->ctx, gso_scene_render(set->ctx, set->scene, &views[1]));
    }
    uint8_t both[2][sizeof set->pixels];
    assert_ok(set->ctx, gso_target_read(set->ctx, wide, both, sizeof both));
    stage lower = *set;
    memcpy(lower.pixels, both[1], sizeof lower.pixels);
    assert_in_range(stage_worst_error(&lower, set), 0, 1);
}

static void only_nodes_that_move_are_drawn_again(void **state)
{
    stage set;
    test_recreate_context(state, (gso_context_desc){.rasterizer = GSO_RASTERIZER_HARDWARE});
    open_temporal(&set, state);
    const gso_material material = stage_unlit(&set, 1, 1, 1);
    gso_node node = {0};
    for (int i = 0; i < 200; i++) {
        node = stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                               .material = material,
                                               .position.z = -0.01f * (float)i});
    }
    stage_cost(&set);
    set.render.camera.eye.x = 0.1f;
    const gso_stats still = stage_cost(&set);
    assert_ok(set.ctx, gso_node_set_position(set.ctx, node, (gso_vec3){0.1f, 0, 1}));
    assert_int_equal(stage_cost(&set).instances, still.instances + 1);
    assert_int_equal(stage_cost(&set).instances, still.instances);
    /* The nodes, and a triangle each for motion, the average, the colour and the depth. */
    assert_int_equal(still.instances, 200 + 4);
    assert_int_equal(stage_cost(&set).allocations, 0);
}

static void jitter_draws_no_shadow_again(void **state)
{
    stage set;
    test_recreate_context(state, (gso_context_desc){.rasterizer = GSO_RASTERIZER_HARDWARE});
    open_temporal(&set, state);
    set.render.shadows.resolution = 64;
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = stage_matte(&set)});
    stage_add(&set, (gso_node_desc){.light = {GSO_LIGHT_DIRECTIONAL, .shadows = true}});
    play(&set, 2);
    const uint64_t passes = stage_cost(&set).passes;
    assert_int_equal(passes, 4);
    for (int frame = 0; frame < 16; frame++) {
        assert_int_equal(stage_cost(&set).passes, passes);
    }
}

static void a_missing_or_stale_history_is_refused(void **state)
{
    stage set;
    open_temporal(&set, state);
    gso_context *ctx = set.ctx;
    assert_ok(ctx, gso_history_destroy(ctx, set.render.history));
    assert_refused(ctx, gso_scene_render(ctx, set.scene, &set.render), GSO_ERROR_STALE_HANDLE,
                   "history");
    assert_refused(ctx, gso_history_reset(ctx, set.render.history), GSO_ERROR_STALE_HANDLE,
                   "history");
    set.render.history = (gso_history){0};
    assert_refused(ctx, gso_scene_render(ctx, set.scene, &set.render), GSO_ERROR_INVALID_ARGUMENT,
                   "gso_history_create");
    assert_not_created(ctx, gso_history_create(ctx, &(gso_history_desc){.reserved = {1}}),
                       GSO_ERROR_INVALID_ARGUMENT, "desc");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_still_picture_becomes_the_supersampled_one_and_stays),
        GPU_TEST(the_past_follows_whatever_moves_and_leaves_no_trail),
        GPU_TEST(a_moving_edge_is_smooth_and_stays_sharp),
        GPU_TEST(what_a_node_uncovers_shows_at_once),
        GPU_TEST(a_change_of_light_or_a_lost_node_does_not_linger),
        GPU_TEST(a_reset_forgets_everything),
        GPU_TEST(each_view_of_a_split_screen_has_its_own_past),
        GPU_TEST(only_nodes_that_move_are_drawn_again),
        GPU_TEST(jitter_draws_no_shadow_again),
        GPU_TEST(a_missing_or_stale_history_is_refused),
    };
    return RUN_GPU_TESTS(tests);
}
