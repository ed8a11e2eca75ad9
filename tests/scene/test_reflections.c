/* Reflections in a perfect mirror, against a second copy of the scene behind where it was. */
#include "yard.h"

enum {
    THINGS = 1 << 0,
    FLOOR = 1 << 1,
    IMAGES = 1 << 2
};

static void add_with_image(stage *set, gso_material material, gso_vec3 least, gso_vec3 most)
{
    yard_box(set, material, least, most);
    const gso_node image = yard_box(set, material, (gso_vec3){least.x, -most.y, least.z},
                                    (gso_vec3){most.x, -least.y, most.z});
    assert_ok(set->ctx, gso_node_set_layers(set->ctx, image, IMAGES));
}

static void add_floor(stage *set)
{
    const gso_node floor =
        yard_box(set, yard_mirror(set), (gso_vec3){-40, -0.5f, -40}, (gso_vec3){40, 0, 40});
    assert_ok(set->ctx, gso_node_set_layers(set->ctx, floor, FLOOR));
}

static void open_on_mirror(stage *set, void **state)
{
    yard_open(set, state);
    add_floor(set);
    add_with_image(set, stage_unlit(set, 0.9f, 0.1f, 0.1f), (gso_vec3){-1.2f, 0, -1},
                   (gso_vec3){-0.2f, 1.2f, -0.9f});
    add_with_image(set, stage_unlit(set, 0.1f, 0.8f, 0.3f), (gso_vec3){0.3f, 0, -0.5f},
                   (gso_vec3){1, 0.7f, -0.4f});
    set->render.camera = (gso_camera){{0.3f, 1, 3.5f}, {0, 0, -0.7f}, .layers = THINGS | FLOOR};
    set->render.ambient = (gso_optional_color){{0, 0, 0.4f, 1}};
    set->render.background_color = (gso_color){0, 0, (float)encoded_level_of(0.4) / 255, 1};
}

static bool is_like_a_neighbour(const yard_picture *picture, const yard_picture *expected, int row,
                                int column, int reach)
{
    for (int channel = 0; channel < 3; channel++) {
        int least = 255;
        int most = 0;
        for (int y = row - reach; y <= row + reach; y++) {
            for (int x = column - reach; x <= column + reach; x++) {
                const int level = expected->pixels[y][x][channel];
                least = level < least ? level : least;
                most = level > most ? level : most;
            }
        }
        const int level = picture->pixels[row][column][channel];
        if (level < least - 6 || level > most + 6) {
            return false;
        }
    }
    return true;
}

/* Edges may be out by `reach` pixels. */
static int count_unlike_images(stage *set, int reach)
{
    yard_picture reflected;
    yard_picture expected;
    yard_draw(set, &reflected);
    const gso_render_desc render = set->render;
    set->render.reflections = NULL;
    set->render.camera.layers = THINGS | IMAGES;
    yard_draw(set, &expected);
    set->render = render;
    int count = 0;
    for (int row = reach; row < YARD_SIZE - reach; row++) {
        for (int column = reach; column < YARD_SIZE - reach; column++) {
            count += !is_like_a_neighbour(&reflected, &expected, row, column, reach);
        }
    }
    return count;
}

static void assert_shows_images(stage *set, int reach)
{
    const gso_reflections *reflections = set->render.reflections;
    assert_int_equal(count_unlike_images(set, reach), 0);
    set->render.reflections = NULL;
    assert_true(count_unlike_images(set, reach) > 1000);
    set->render.reflections = reflections;
}

static void assert_shows_images_to_any_camera(stage *set, int reach)
{
    assert_shows_images(set, reach);
    set->render.samples = 4;
    set->render.camera.up = (gso_vec3){0.2f, 1, 0};
    assert_shows_images(set, reach);
    set->render.camera.eye = (gso_vec3){1.2f, 4, 16.1f};
    set->render.camera.orthographic_height = 3.2f;
    assert_shows_images(set, reach);
}

static void a_mirror_shows_what_stands_on_it(void **state)
{
    stage set;
    open_on_mirror(&set, state);
    set.render.reflections = &(gso_reflections){.mirror = &(gso_planar_mirror){0}};
    assert_shows_images_to_any_camera(&set, 2);
}

static void a_mirror_shows_what_the_camera_cannot_and_nothing_behind_it(void **state)
{
    stage set;
    open_on_mirror(&set, state);
    add_with_image(&set, stage_unlit(&set, 1, 1, 0), (gso_vec3){-3, 2, -3}, (gso_vec3){3, 2.1f, 0});
    const gso_node sunk = yard_box(&set, stage_unlit(&set, 1, 1, 1), (gso_vec3){-9, -0.9f, -9},
                                   (gso_vec3){9, -0.6f, 9});
    assert_ok(set.ctx, gso_node_set_layers(set.ctx, sunk, FLOOR));
    set.render.camera.look_at.y = -1;
    set.render.exposure.value = 0.9f;
    set.render.background_color.b = (float)encoded_level_of(0.36) / 255;
    set.render.reflections = &(gso_reflections){.mirror = &(gso_planar_mirror){0}};
    assert_shows_images(&set, 2);
}

static void a_mirror_may_stand_anywhere_and_others_are_not_in_it(void **state)
{
    stage set;
    yard_open(&set, state);
    const float x = 30000;
    yard_box(&set, yard_mirror(&set), (gso_vec3){x - 1, -1, -2}, (gso_vec3){x, 1, 0});
    yard_box(&set, yard_mirror(&set), (gso_vec3){x - 2, -1, 0}, (gso_vec3){x - 1, 1, 2});
    yard_box(&set, stage_unlit(&set, 1, 0.5f, 0), (gso_vec3){x + 6, -9, -9},
             (gso_vec3){x + 7, 9, 9});
    set.render.camera = (gso_camera){{x + 5, 0, 0}, {x, 0, 0}};
    gso_planar_mirror mirror = {{x, 0, 0}, {2, 0, 0}, .render_scale = 0.5f};
    set.render.reflections = &(gso_reflections){.mirror = &mirror};
    yard_picture picture;
    yard_draw(&set, &picture);
    assert_pixel(yard_at(&set, &picture, (gso_vec3){x, 0, -1}), 255, 128, 0, 255, 2);
    assert_grey(yard_at(&set, &picture, (gso_vec3){x - 1, 0, 1}), 0, 0);
    mirror.layers = 2;
    yard_draw(&set, &picture);
    assert_grey(yard_at(&set, &picture, (gso_vec3){x, 0, -1}), 0, 0);
    mirror = (gso_planar_mirror){{x, 0, 0}, {-1, 0, 0}};
    yard_draw(&set, &picture);
    assert_grey(yard_at(&set, &picture, (gso_vec3){x, 0, -1}), 0, 0);
}

/* The camera sees only the image of a wall, which is all in the shadow of another. */
static void a_mirror_may_leave_out_shadows(void **state)
{
    stage set;
    yard_open(&set, state);
    add_floor(&set);
    yard_box(&set, stage_matte(&set), (gso_vec3){-9, 0, -3.1f}, (gso_vec3){9, 9, -3});
    yard_box(&set, stage_matte(&set), (gso_vec3){-20, 0, 5}, (gso_vec3){20, 20, 5.1f});
    stage_add(&set, (gso_node_desc){.light = {GSO_LIGHT_DIRECTIONAL, .shadows = true}});
    set.render.camera = (gso_camera){{0, 2, 2}, {0, 0, 0}};
    gso_planar_mirror mirror = {0};
    set.render.reflections = &(gso_reflections){.mirror = &mirror};
    yard_picture shadowed;
    yard_picture spared;
    yard_picture unshadowed;
    yard_draw(&set, &shadowed);
    mirror.no_shadows = true;
    yard_draw(&set, &spared);
    mirror.no_shadows = false;
    set.render.shadows.disabled = true;
    yard_draw(&set, &unshadowed);
    const int middle = YARD_SIZE / 2;
    assert_int_equal(spared.pixels[middle][middle][0], unshadowed.pixels[middle][middle][0]);
    assert_true(spared.pixels[middle][middle][0] > shadowed.pixels[middle][middle][0] + 50);
}

static void fog_follows_the_whole_way_through_a_mirror(void **state)
{
    stage set;
    open_on_mirror(&set, state);
    set.render.reflections = &(gso_reflections){.mirror = &(gso_planar_mirror){0}};
    set.render.fog = &(gso_fog){{0.5f, 0.5f, 0.5f}, 0.15f};
    yard_picture picture;
    yard_draw(&set, &picture);
    const double passed = exp(-0.15 * sqrt(1 + 1.6 * 1.6 + 4.4 * 4.4));
    assert_near(yard_at(&set, &picture, (gso_vec3){-0.7f, -0.6f, -0.9f})[0],
                level_of(0.9 * passed + 0.5 * (1 - passed)), 2);
}

static void the_screen_shows_what_stands_on_a_floor(void **state)
{
    stage set;
    open_on_mirror(&set, state);
    set.render.reflections =
        &(gso_reflections){.screen = &(gso_screen_reflections){.step_count = 128}};
    assert_shows_images_to_any_camera(&set, 3);
    set.render.reflections = &(gso_reflections){0};
    set.render.samples = 0;
    set.render.keep_depth = true;
    assert_ok(set.ctx, gso_pass_begin(set.ctx, &(gso_pass_desc){set.render.target}));
    assert_ok(set.ctx, gso_pass_end(set.ctx));
    yard_picture picture;
    yard_draw(&set, &picture);
    assert_pixel(yard_at(&set, &picture, (gso_vec3){-0.7f, -0.6f, -0.9f}), level_of(0.9),
                 level_of(0.1), level_of(0.1), 255, 3);
}

static void the_screen_falls_back_to_probes_and_spares_rough_surfaces(void **state)
{
    stage set;
    open_on_mirror(&set, state);
    const gso_reflection_probe probe = {yard_even_sky(&set, (gso_color){0.5f, 0.5f, 0, 1}),
                                        .box = {{-9, -1, -9}, {9, 9, 9}}};
    set.render.reflections =
        &(gso_reflections){&probe, 1, .screen = &(gso_screen_reflections){.step_count = 64}};
    const gso_vec3 image = {-0.7f, -0.6f, -0.9f};
    yard_picture picture;
    yard_draw(&set, &picture);
    assert_pixel(yard_at(&set, &picture, image), level_of(0.9), level_of(0.1), level_of(0.1), 255,
                 3);
    assert_pixel(yard_at(&set, &picture, (gso_vec3){0.3f, 0, 1.5f}), 128, 128, 0, 255, 2);
    const gso_material rough =
        stage_material(&set, (gso_material_desc){.metallic = 1, .roughness = {0.6f}});
    yard_box(&set, rough, (gso_vec3){-9, 0, -9}, (gso_vec3){9, 0.01f, 9});
    set.render.ambient.value.b = 0;
    yard_draw(&set, &picture);
    assert_in_range(yard_at(&set, &picture, image)[2], 0, 1);
}

/* Every wall has a colour of its own. */
static void add_coloured_walls(stage *set)
{
    add_with_image(set, stage_unlit(set, 0.9f, 0.1f, 0.1f), (gso_vec3){-2.1f, 0, -3},
                   (gso_vec3){-2, 2, 3});
    add_with_image(set, stage_unlit(set, 0.1f, 0.9f, 0.1f), (gso_vec3){2, 0, -3},
                   (gso_vec3){2.1f, 2, 3});
    add_with_image(set, stage_unlit(set, 0.1f, 0.1f, 0.9f), (gso_vec3){-2, 0, -3.1f},
                   (gso_vec3){2, 2, -3});
    add_with_image(set, stage_unlit(set, 0.9f, 0.9f, 0.1f), (gso_vec3){-2, 0, 3},
                   (gso_vec3){2, 2, 3.1f});
    add_with_image(set, stage_unlit(set, 0.5f, 0.5f, 0.5f), (gso_vec3){-2, 2, -3},
                   (gso_vec3){2, 2.1f, 3});
}

static void a_probe_projects_a_room_onto_its_box(void **state)
{
    stage set;
    yard_open(&set, state);
    add_floor(&set);
    add_coloured_walls(&set);
    set.render.camera =
        (gso_camera){{1, 1.2f, 2.5f}, {-0.5f, -0.3f, -2}, .fov = 1.3f, .layers = THINGS | FLOOR};
    const gso_vec3 position = {-0.3f, 1, 0.4f};
    gso_render_desc capture = set.render;
    capture.camera.layers = THINGS | IMAGES;
    const gso_reflection_probe probe = {
        gso_environment_capture(set.ctx, set.scene, &capture, &(gso_capture_desc){position}),
        position,
        {{-2, 0, -3}, {2, 2, 3}}};
    assert_created(set.ctx, probe.environment);
    set.render.reflections = &(gso_reflections){&probe, 1};
    assert_shows_images(&set, 6);
    set.render.camera.eye.z = -2.5f;
    set.render.camera.look_at.z = 2;
    assert_shows_images(&set, 6);
}

static void a_capture_holds_the_light_whatever_the_exposure(void **state)
{
    stage set;
    stage_open(&set, state);
    yard_box(&set, stage_unlit(&set, 0.9f, 0.1f, 0.1f), (gso_vec3){-9, 9, -9},
             (gso_vec3){9, 10, 9});
    set.render.ambient = (gso_optional_color){{0.1f, 0.2f, 0.7f, 1}};
    set.render.exposure.value = 0.01f;
    const gso_environment seen = gso_environment_capture(set.ctx, set.scene, &set.render,
                                                         &(gso_capture_desc){.resolution = 16});
    assert_created(set.ctx, seen);
    stage_open(&set, state);
    set.render.environment = seen;
    set.render.background = GSO_BACKGROUND_ENVIRONMENT;
    set.render.camera = (gso_camera){.look_at = {0, 1, 0.1f}};
    assert_pixel(stage_draw(&set), level_of(0.9), level_of(0.1), level_of(0.1), 255, 1);
    set.render.camera.look_at.y = -1;
    assert_pixel(stage_draw(&set), level_of(0.1), level_of(0.2), level_of(0.7), 255, 1);
}

static void probes_blend_with_the_smaller_on_top(void **state)
{
    stage set;
    stage_open(&set, state);
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = yard_mirror(&set)});
    set.render.environment = yard_even_sky(&set, (gso_color){0, 0, 1, 1});
    const gso_reflection_probe probes[] = {
        {yard_even_sky(&set, (gso_color){0, 1, 0, 1}), .box = {{-9, 0, -9}, {9, 9, 9}},
         GSO_GIVEN(0)},
        {yard_even_sky(&set, (gso_color){1, 0, 0, 1}), .box = {{-2, -2, -2}, {-0.5f, 2, 2}}, {1}},
    };
    set.render.reflections = &(gso_reflections){probes, 2};
    stage_draw(&set);
    for (int column = 0; column < STAGE_SIZE; column++) {
        const double nearness = fmin(fmax(0.5 - stage_x(column), 0), 1);
        const double share = nearness * nearness * (3 - 2 * nearness);
        assert_pixel(set.pixels[4][column], level_of(share), level_of(1 - share), 0, 255, 2);
        assert_pixel(set.pixels[27][column], level_of(share), 0, level_of(1 - share), 255, 2);
    }
}

static void a_camera_passes_more_probes_than_there_are_slots(void **state)
{
    enum {
        COUNT = 2 * GSO_MAX_REFLECTION_PROBES + 5,
        SKIES = 3
    };
    stage set;
    stage_open(&set, state);
    stage_add(&set, (gso_node_desc){
                        .mesh = set.quad, .material = yard_mirror(&set), .scale = {99, 9, 1}});
    gso_reflection_probe probes[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const float light = 0.25f * (float)(i + 1);
        probes[i] = (gso_reflection_probe){
            i < SKIES ? yard_even_sky(&set, (gso_color){light, light, light, 1})
                      : probes[i % SKIES].environment,
            .box = {{(float)i - 0.5f, -1, -1}, {(float)i + 0.5f, 1, 1}}};
    }
    set.render.reflections = &(gso_reflections){probes, COUNT};
    set.render.camera.orthographic_height = 24;
    for (int i = 0; i < COUNT; i += 4) {
        set.render.camera.eye.x = set.render.camera.look_at.x = (float)i - 0.375f;
        assert_grey(stage_draw(&set), 0.25 * (i % SKIES + 1), 2);
    }
}

static void bad_settings_are_refused(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_environment sky = yard_even_sky(&set, (gso_color){1, 1, 1, 1});
    const struct {
        gso_reflections reflections;
        const char *message;
    } bad[] = {
        {{.probe_count = 1}, "lack the probes"},
        {{.reserved[0] = 1}, "not initialised"},
        {{&(gso_reflection_probe){sky}, 1}, "probe 0 has an empty box"},
        {{&(gso_reflection_probe){.box.max = {1, 1, 1}}, 1}, "probe 0: "},
        {{.mirror = &(gso_planar_mirror){.normal.x = NAN}}, "mirror"},
        {{.mirror = &(gso_planar_mirror){.render_scale = 2}}, "render_scale"},
        {{.screen = &(gso_screen_reflections){.step_count = 257}}, "256 steps"},
    };
    for (int i = 0; i < GSO_COUNT(bad); i++) {
        set.render.reflections = &bad[i].reflections;
        assert_refused(set.ctx, gso_scene_render(set.ctx, set.scene, &set.render),
                       GSO_ERROR_INVALID_ARGUMENT, bad[i].message);
    }
    assert_not_created(
        set.ctx,
        gso_environment_capture(set.ctx, set.scene, NULL, &(gso_capture_desc){.resolution = 8}),
        GSO_ERROR_INVALID_ARGUMENT, "16 to 1024");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_mirror_shows_what_stands_on_it),
        GPU_TEST(a_mirror_shows_what_the_camera_cannot_and_nothing_behind_it),
        GPU_TEST(a_mirror_may_stand_anywhere_and_others_are_not_in_it),
        GPU_TEST(a_mirror_may_leave_out_shadows),
        GPU_TEST(fog_follows_the_whole_way_through_a_mirror),
        GPU_TEST(the_screen_shows_what_stands_on_a_floor),
        GPU_TEST(the_screen_falls_back_to_probes_and_spares_rough_surfaces),
        GPU_TEST(a_probe_projects_a_room_onto_its_box),
        GPU_TEST(a_capture_holds_the_light_whatever_the_exposure),
        GPU_TEST(probes_blend_with_the_smaller_on_top),
        GPU_TEST(a_camera_passes_more_probes_than_there_are_slots),
        GPU_TEST(bad_settings_are_refused),
    };
    return RUN_GPU_TESTS(tests);
}
