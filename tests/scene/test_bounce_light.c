/* Bounce light against form factors and the sum of a geometric series. */
#include "yard.h"

#include <stdio.h>
#include <stdlib.h>

static const gso_bounds inside = {{-2, 0, -2.5f}, {2, 3, 2.5f}};
static const gso_camera from_inside = {{1, 1.5f, 1.8f}, {-1.5f, 1.3f, -2}, .fov = 1.9f};
static const gso_bounce_light_desc quick = {.spacing = 1, .ray_count = 64, .bounce_count = 3};

static void bake(stage *set, gso_bounce_light_desc desc)
{
    gso_bounce_light_destroy(set->ctx, set->render.bounce_light);
    set->render.bounce_light = gso_bounce_light_create(set->ctx, &desc);
    assert_created(set->ctx, set->render.bounce_light);
    assert_ok(set->ctx, gso_bounce_light_bake(set->ctx, set->scene, &set->render, 0, NULL));
}

static void assert_even(stage *set, double light, int tolerance)
{
    yard_picture expected;
    yard_picture picture;
    memset(&expected, level_of(light), sizeof expected);
    yard_draw(set, &picture);
    assert_in_range(yard_most_difference(&picture, &expected), 0, tolerance);
}

static void add_glowing_room(stage *set)
{
    const gso_material_desc walls = {GSO_SHADING_LAMBERT, .base_color = {{0.6f, 0.6f, 0.6f, 1}},
                                     .emissive = {0.3f, 0.3f, 0.3f}};
    yard_room(set, stage_material(set, walls), inside, 0.3f);
    set->render.camera = from_inside;
}

/* Walls that emit e and reflect a show e (1 + a + ... + a^n) after n bounces. */
static void a_glowing_room_sums_its_bounces(void **state)
{
    stage set;
    yard_open(&set, state);
    add_glowing_room(&set);
    const int counts[] = {1, 2, 12};
    for (int i = 0; i < GSO_COUNT(counts); i++) {
        bake(&set,
             (gso_bounce_light_desc){.spacing = 0.9f, .ray_count = 160, .bounce_count = counts[i]});
        assert_even(&set, 0.3 * (1 - pow(0.6, counts[i] + 1)) / (1 - 0.6), 2);
    }
}

/* In the white furnace nothing absorbs, so everything is as bright as the sky. */
static void white_things_vanish_under_an_even_sky(void **state)
{
    stage set;
    yard_open(&set, state);
    const gso_material white = stage_material(&set, (gso_material_desc){0});
    yard_box(&set, white, (gso_vec3){-3, -0.3f, -3}, (gso_vec3){3, 0, 3});
    yard_box(&set, white, (gso_vec3){-1, 0, -1}, (gso_vec3){0, 2, 1});
    set.render.camera = (gso_camera){{5, 3, 4}};
    set.render.environment = yard_even_sky(&set, (gso_color){40, 40, 40, 1});
    set.render.background = GSO_BACKGROUND_ENVIRONMENT;
    set.render.exposure.value = 0.0125f;
    bake(&set, (gso_bounce_light_desc){.spacing = 0.7f, .ray_count = 64});
    assert_even(&set, 0.5, 3);
}

static void nothing_leaks_into_a_sealed_room(void **state)
{
    stage set;
    yard_open(&set, state);
    const gso_material matte = yard_matte(&set, 0.8f);
    const gso_node room = yard_room(&set, matte, inside, 0.3f);
    yard_box(&set, matte, (gso_vec3){-30, -1, -30}, (gso_vec3){30, -0.1f, 30});
    stage_add(&set, (gso_node_desc){.light = {GSO_LIGHT_DIRECTIONAL, .direction = {0.6f, -1, -0.4f},
                                              .shadows = true}});
    set.render.shadows.resolution = 1024;
    set.render.ambient = (gso_optional_color){{1, 1, 1, 1}};
    set.render.camera = from_inside;
    assert_even(&set, 0.8, 1);
    const float spacings[] = {0.7f, 1, 1.3f};
    for (int i = 0; i < GSO_COUNT(spacings); i++) {
        const float half_angle = 0.2f * (float)i;
        assert_ok(set.ctx,
                  gso_node_set_rotation(set.ctx, room,
                                        (gso_quat){0, sinf(half_angle), 0, cosf(half_angle)}));
        bake(&set, (gso_bounce_light_desc){.spacing = spacings[i], .bounce_count = 4});
        assert_even(&set, 0, 1);
    }
}

/* Beside a long black wall, the open share of the sky is (1 + cos(its elevation)) / 2. */
static void a_wall_hides_its_share_of_the_sky_however_far_out(void **state)
{
    for (int far = 0; far < 2; far++) {
        stage set;
        yard_open(&set, state);
        const float x = far ? 20000 : 0;
        const float height = 3;
        yard_box(&set, yard_matte(&set, 1), (gso_vec3){x - 90, -1, -1}, (gso_vec3){x + 90, 0, 90});
        yard_box(&set, yard_matte(&set, 0), (gso_vec3){x - 90, 0, -1},
                 (gso_vec3){x + 90, height, 0});
        set.render.ambient = (gso_optional_color){{1, 1, 1, 1}};
        set.render.camera = (gso_camera){{x, 9, 4}, {x, 0, 3}};
        bake(&set,
             (gso_bounce_light_desc){{{x - 1, 0, 0}, {x + 1, 1, 6}}, 0.4f, .bounce_count = 1});
        yard_picture picture;
        yard_draw(&set, &picture);
        for (int distance = 1; distance < 6; distance++) {
            const double open = (1 + distance / hypot(distance, height)) / 2;
            assert_near(yard_at(&set, &picture, (gso_vec3){x, 0, (float)distance})[0] / 255.0, open,
                        0.03);
        }
    }
}

/* A white face that looks down on endless ground is as bright as the ground. Under a lamp of
 * intensity i at height h it gets, from a small way above the ground, nearly i / (pi h^2). */
static void sunlit_and_lamplit_ground_light_a_node_that_comes_later(void **state)
{
    stage set;
    yard_open(&set, state);
    const gso_material ground =
        stage_material(&set, (gso_material_desc){.base_color = {{0.8f, 0.4f, 0.1f, 1}}});
    yard_box(&set, ground, (gso_vec3){-500, -1, -500}, (gso_vec3){500, 0, 500});
    const gso_node_desc lights[] = {
        {.light = {GSO_LIGHT_DIRECTIONAL, .direction = {0, -1, 0}}},
        {.position.y = 100, .light = {GSO_LIGHT_POINT, .intensity = {(float)(PI * 1e4)}}},
    };
    set.render.camera = (gso_camera){{0, 0.5f, 0}, {0, 2, 0.1f}};
    for (int i = 0; i < GSO_COUNT(lights); i++) {
        const gso_node light = stage_add(&set, lights[i]);
        bake(&set, (gso_bounce_light_desc){{{-1, 0, -1}, {1, 2, 1}}, 0.7f, 128, 1});
        const gso_node lid =
            yard_box(&set, yard_matte(&set, 1), (gso_vec3){-1, 1, -1}, (gso_vec3){1, 1.1f, 1});
        yard_picture picture;
        yard_draw(&set, &picture);
        assert_pixel(yard_at(&set, &picture, (gso_vec3){0, 1, 0}), level_of(0.8), level_of(0.4),
                     level_of(0.1), 255, 4);
        assert_ok(set.ctx, gso_node_destroy(set.ctx, lid));
        assert_ok(set.ctx, gso_node_destroy(set.ctx, light));
    }
}

static void a_budget_changes_only_when_the_result_comes(void **state)
{
    stage set;
    yard_open(&set, state);
    add_glowing_room(&set);
    stage_add(&set, (gso_node_desc){
                        .position = {1, 2, 0},
                        .light = {GSO_LIGHT_SPOT, .direction = {-1, -1, 0}, .shadows = true}});
    yard_picture before;
    yard_picture at_once;
    yard_picture picture;
    yard_draw(&set, &before);
    bake(&set, quick);
    yard_draw(&set, &at_once);

    set.render.bounce_light = gso_bounce_light_create(set.ctx, &quick);
    for (int round = 0; round < 2; round++) {
        gso_bake_progress progress = {0};
        for (int call = 1; !progress.done; call++) {
            yard_draw(&set, &picture);
            assert_in_range(yard_most_difference(&picture, round ? &at_once : &before), 0, 1);
            assert_ok(set.ctx,
                      gso_bounce_light_bake(set.ctx, set.scene, &set.render, 70, &progress));
            assert_int_equal(progress.steps_done, progress.done ? progress.step_count : 70 * call);
        }
        assert_true(progress.step_count > 3 * 70);
    }
    yard_draw(&set, &picture);
    assert_int_equal(yard_most_difference(&picture, &at_once), 0);
}

static void the_grid_fits_the_things_and_not_the_ground(void **state)
{
    stage set;
    yard_open(&set, state);
    yard_box(&set, yard_matte(&set, 1), (gso_vec3){-900, -1, -900}, (gso_vec3){900, 0, 900});
    yard_box(&set, yard_matte(&set, 1), (gso_vec3){10, 0, 0}, (gso_vec3){14, 2, 4});
    gso_bounce_light_info info;
    set.render.bounce_light = gso_bounce_light_create(set.ctx, NULL);
    assert_ok(set.ctx, gso_bounce_light_get_info(set.ctx, set.render.bounce_light, &info));
    assert_false(info.baked);
    bake(&set, (gso_bounce_light_desc){.ray_count = 32, .bounce_count = 1});
    assert_ok(set.ctx, gso_bounce_light_get_info(set.ctx, set.render.bounce_light, &info));
    assert_true(info.baked);
    assert_near(info.bounds.min.x, 8, info.spacing);
    assert_near(info.bounds.max.x, 16, info.spacing);
    assert_near(info.bounds.max.y, 2, info.spacing);
    assert_in_range(info.probe_counts[0] * info.probe_counts[1] * info.probe_counts[2], 4000, 7000);

    set.scene = gso_scene_create(set.ctx, NULL);
    bake(&set, (gso_bounce_light_desc){0});
}

static void a_saved_result_gives_the_same_picture(void **state)
{
    stage set;
    yard_open(&set, state);
    add_glowing_room(&set);
    yard_box(&set, stage_unlit(&set, 2, 0, 0), (gso_vec3){-1, 0, -1}, (gso_vec3){0, 1, 0});
    const test_path path = test_temporary_path("room.probes");
    assert_refused(
        set.ctx, gso_bounce_light_save(set.ctx, gso_bounce_light_create(set.ctx, NULL), path.text),
        GSO_ERROR_INVALID_STATE, "until a bake is done");
    bake(&set, quick);
    yard_picture baked;
    yard_picture picture;
    yard_draw(&set, &baked);
    assert_ok(set.ctx, gso_bounce_light_save(set.ctx, set.render.bounce_light, path.text));
    set.render.bounce_light = gso_bounce_light_load(set.ctx, path.text);
    assert_created(set.ctx, set.render.bounce_light);
    yard_draw(&set, &picture);
    assert_int_equal(yard_most_difference(&picture, &baked), 0);

    gso_bounce_light_info loaded;
    gso_bounce_light_info again;
    assert_ok(set.ctx, gso_bounce_light_get_info(set.ctx, set.render.bounce_light, &loaded));
    yard_box(&set, yard_matte(&set, 1), (gso_vec3){20, 0, 0}, (gso_vec3){21, 1, 1});
    assert_ok(set.ctx, gso_bounce_light_bake(set.ctx, set.scene, &set.render, 0, NULL));
    assert_ok(set.ctx, gso_bounce_light_get_info(set.ctx, set.render.bounce_light, &again));
    assert_memory_equal(&loaded.bounds, &again.bounds, sizeof again.bounds);
}

/* Version 1, as docs/lighting.md lays it out. */
typedef struct stored_file {
    char magic[8];
    uint32_t version;
    float origin[3];
    float spacing;
    int32_t counts[3];
    float gain;
    int32_t ray_count;
    int32_t bounce_count;
    uint16_t harmonics[176][9][4];
    uint8_t distances[11][176][11][2];
} stored_file;

/* Eight probes in even light, whose first harmonic is (1, 0.5, 0.25). */
static stored_file *create_stored_file(void)
{
    stored_file *file = calloc(1, sizeof *file);
    assert_non_null(file);
    *file = (stored_file){{0}, 1, {-2, -2, -2}, 4, {2, 2, 2}, 2};
    memcpy(file->magic, "GSOPROBE", sizeof file->magic);
    memset(file->distances, 255, sizeof file->distances);
    for (int probe = 0; probe < 8; probe++) {
        memcpy(file->harmonics[probe][0], (const uint16_t[]){0x3C00, 0x3800, 0x3400, 0}, 8);
    }
    return file;
}

static void a_file_of_version_1_opens(void **state)
{
    stage set;
    stage_open(&set, state);
    stored_file *file = create_stored_file();
    set.render.bounce_light =
        gso_bounce_light_load(set.ctx, test_write_file("one.probes", file, sizeof *file).text);
    free(file);
    assert_created(set.ctx, set.render.bounce_light);
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = stage_matte(&set)});
    const double light = 2 / sqrt(4 * PI);
    assert_pixel(stage_draw(&set), level_of(light), level_of(light / 2), level_of(light / 4), 255,
                 1);
}

static void damaged_files_are_refused(void **state)
{
    gso_context *ctx = test_context(state);
    const size_t whole = sizeof(stored_file);
    const struct {
        size_t offset;
        uint32_t word;
        size_t size;
        const char *message;
    } damages[] = {
        {0, 0, whole, "not a file of bounce light"},
        {0, 0, 0, "not a file of bounce light"},
        {offsetof(stored_file, version), 2, whole, "version 2"},
        {offsetof(stored_file, version), 1, 20, "header is damaged"},
        {offsetof(stored_file, version), 1, whole - 1, "should have"},
        {offsetof(stored_file, counts), 1, whole, "header is damaged"},
        {offsetof(stored_file, counts), INT32_MAX, whole, "header is damaged"},
        {offsetof(stored_file, counts), 100, whole, "should have"},
        {offsetof(stored_file, spacing), 0x7FC00000, whole, "header is damaged"},
        {offsetof(stored_file, gain), 0, whole, "header is damaged"},
        {offsetof(stored_file, ray_count), 1 << 20, whole, "header is damaged"},
        {offsetof(stored_file, harmonics), 0x7C00, whole, "not finite"},
    };
    for (int i = 0; i < GSO_COUNT(damages); i++) {
        stored_file *file = create_stored_file();
        memcpy((char *)file + damages[i].offset, &damages[i].word, sizeof damages[i].word);
        const test_path path = test_write_file("bad.probes", file, damages[i].size);
        free(file);
        assert_not_created(ctx, gso_bounce_light_load(ctx, path.text), GSO_ERROR_FORMAT,
                           damages[i].message);
    }
    assert_not_created(ctx, gso_bounce_light_load(ctx, "missing.probes"), GSO_ERROR_FILE,
                       "missing.probes");
}

static void bad_settings_are_refused(void **state)
{
    stage set;
    yard_open(&set, state);
    add_glowing_room(&set);
    gso_context *ctx = set.ctx;
    const gso_bounce_light_desc bad[] = {{.spacing = -1},      {.bounds.max.x = NAN},
                                         {.bounds.min.y = 1},  {.ray_count = 8},
                                         {.bounce_count = 65}, {.reserved[0] = 1}};
    for (int i = 0; i < GSO_COUNT(bad); i++) {
        assert_not_created(ctx, gso_bounce_light_create(ctx, &bad[i]), GSO_ERROR_INVALID_ARGUMENT,
                           "bounce light");
    }
    assert_refused(ctx, gso_bounce_light_bake(ctx, set.scene, &set.render, 0, NULL),
                   GSO_ERROR_INVALID_ARGUMENT, "bounce light");
    set.render.bounce_light =
        gso_bounce_light_create(ctx, &(gso_bounce_light_desc){.spacing = 0.01f});
    assert_refused(ctx, gso_bounce_light_bake(ctx, set.scene, &set.render, 0, NULL),
                   GSO_ERROR_LIMIT, "the most is 65536");
    assert_refused(ctx, gso_bounce_light_bake(ctx, set.scene, &set.render, -1, NULL),
                   GSO_ERROR_INVALID_ARGUMENT, "max_steps");
    assert_ok(ctx, gso_bounce_light_destroy(ctx, set.render.bounce_light));
    assert_refused(ctx, gso_scene_render(ctx, set.scene, &set.render), GSO_ERROR_STALE_HANDLE,
                   "bounce light");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_glowing_room_sums_its_bounces),
        GPU_TEST(white_things_vanish_under_an_even_sky),
        GPU_TEST(nothing_leaks_into_a_sealed_room),
        GPU_TEST(a_wall_hides_its_share_of_the_sky_however_far_out),
        GPU_TEST(sunlit_and_lamplit_ground_light_a_node_that_comes_later),
        GPU_TEST(a_budget_changes_only_when_the_result_comes),
        GPU_TEST(the_grid_fits_the_things_and_not_the_ground),
        GPU_TEST(a_saved_result_gives_the_same_picture),
        GPU_TEST(a_file_of_version_1_opens),
        GPU_TEST(damaged_files_are_refused),
        GPU_TEST(bad_settings_are_refused),
    };
    return RUN_GPU_TESTS(tests);
}
