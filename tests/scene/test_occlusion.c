/* Ambient occlusion against the share of the sky that a surface sees. */
#include "yard.h"

/* Surfaces this dark bounce nothing, and the ambient light shows them as white. */
#define ALBEDO 0.01f

static void open_in_ambient(stage *set, void **state, const gso_ambient_occlusion *occlusion)
{
    yard_open(set, state);
    set->render.ambient = (gso_optional_color){{1 / ALBEDO, 1 / ALBEDO, 1 / ALBEDO, 1}};
    set->render.background_color = (gso_color){1, 1, 1, 1};
    set->render.ambient_occlusion = occlusion;
}

static void add_floor_and_wall(stage *set, float height)
{
    const gso_material matte = yard_matte(set, ALBEDO);
    yard_box(set, matte, (gso_vec3){-20, -1, -20}, (gso_vec3){20, 0, 20});
    yard_box(set, matte, (gso_vec3){-20, 0, -9}, (gso_vec3){20, height, 0});
    set->render.camera = (gso_camera){{0, 4, 4.3f}, {0, 0, 0.3f}, .fov = 0.7f};
}

static int darkest(const yard_picture *picture)
{
    yard_picture white;
    memset(&white, 255, sizeof white);
    return 255 - yard_most_difference(picture, &white);
}

static void flat_and_convex_things_stay_as_they_are(void **state)
{
    stage set;
    open_in_ambient(&set, state, &(gso_ambient_occlusion){0});
    const gso_material matte = yard_matte(&set, ALBEDO);
    stage_add(&set, (gso_node_desc){.mesh = stage_shape(&set, GSO_MESH_SPHERE),
                                    .material = matte,
                                    .layers = 2});
    yard_box(&set, matte, (gso_vec3){-200, -1, -200}, (gso_vec3){200, 0, 200});
    const gso_camera cameras[] = {
        {{0, 5, 0.1f}, .layers = 1},
        {{0, 1, 5}, .layers = 1},
        {{3, 0.2f, 5}, .up = {1, 2, 0}, .fov = 2, .layers = 1},
        {{3, 2, 5}, .orthographic_height = 3, .layers = 1},
        {{0, 0, 1.5f}, .layers = 2},
    };
    for (int i = 0; i < GSO_COUNT(cameras); i++) {
        yard_picture picture;
        set.render.camera = cameras[i];
        yard_draw(&set, &picture);
        assert_in_range(darkest(&picture), 252, 255);
    }
}

/* Beside a long wall, the open share of the cosine-weighted sky is (1 + cos(its elevation)) / 2. */
static void a_wall_hides_its_share_of_the_sky(void **state)
{
    stage set;
    open_in_ambient(&set, state, &(gso_ambient_occlusion){.radius = 5, .direction_count = 8});
    const float height = 0.2f;
    add_floor_and_wall(&set, height);
    for (int orthographic = 0; orthographic < 2; orthographic++) {
        yard_picture picture;
        set.render.camera.orthographic_height = orthographic ? 4 : 0;
        yard_draw(&set, &picture);
        const float distances[] = {0.1f, 0.2f, 0.3f, 1.5f};
        for (int i = 0; i < GSO_COUNT(distances); i++) {
            const double open = (1 + distances[i] / hypotf(distances[i], height)) / 2;
            assert_near(yard_at(&set, &picture, (gso_vec3){0, 0, distances[i]})[0] / 255.0, open,
                        0.07);
        }
        assert_in_range(yard_at(&set, &picture, (gso_vec3){0, height, -0.2f})[0], 253, 255);
    }
}

static void strength_is_a_power_and_pale_creases_are_lighter(void **state)
{
    stage set;
    gso_ambient_occlusion occlusion = {0};
    open_in_ambient(&set, state, &occlusion);
    add_floor_and_wall(&set, 3);
    const gso_vec3 crease = {0, 0, 0.1f};
    yard_picture picture;
    yard_draw(&set, &picture);
    const double open = yard_at(&set, &picture, crease)[0] / 255.0;
    assert_near(open, 0.6, 0.12);
    occlusion.strength.value = 2;
    yard_draw(&set, &picture);
    assert_near(yard_at(&set, &picture, crease)[0] / 255.0, open * open, 0.03);

    occlusion.strength.value = 0;
    yard_box(&set, yard_matte(&set, 0.9f), (gso_vec3){-20, 0, -20}, (gso_vec3){20, 0.01f, 20});
    set.render.ambient = (gso_optional_color){{1, 1, 1, 1}};
    yard_draw(&set, &picture);
    assert_true(yard_at(&set, &picture, crease)[0] / 255.0 / 0.9 > open + 0.15);
}

static void the_light_of_lamps_and_suns_is_untouched(void **state)
{
    stage set;
    yard_open(&set, state);
    add_floor_and_wall(&set, 3);
    stage_add(&set, (gso_node_desc){.light = {GSO_LIGHT_DIRECTIONAL, .intensity = {150},
                                              .direction = {0, -1, -1}}});
    stage_add(&set, (gso_node_desc){.position = {0, 1, 1},
                                    .light = {GSO_LIGHT_POINT, .intensity = {100}}});
    yard_picture plain;
    yard_picture occluded;
    yard_draw(&set, &plain);
    set.render.ambient_occlusion = &(gso_ambient_occlusion){0};
    yard_draw(&set, &occluded);
    assert_in_range(yard_at(&set, &plain, (gso_vec3){0, 0, 0.1f})[0], 60, 200);
    assert_in_range(yard_most_difference(&plain, &occluded), 0, 1);
}

static void things_far_in_front_leave_no_halo(void **state)
{
    stage set;
    open_in_ambient(&set, state, &(gso_ambient_occlusion){0});
    const gso_material matte = yard_matte(&set, ALBEDO);
    yard_box(&set, matte, (gso_vec3){-9, -9, -3}, (gso_vec3){9, 9, -2});
    yard_box(&set, matte, (gso_vec3){-0.4f, -0.5f, 0}, (gso_vec3){0.3f, 0.6f, 0.5f});
    set.render.camera = (gso_camera){{0.7f, 0.5f, 4}};
    for (set.render.samples = 1; set.render.samples <= 4; set.render.samples *= 4) {
        yard_picture picture;
        yard_picture white;
        memset(&white, 255, sizeof white);
        yard_draw(&set, &picture);
        /* One level along the box's outline would make this 0.01. */
        assert_true(yard_mean_difference(&picture, &white) < 0.005);
    }
}

static void masks_cut_it_and_blended_surfaces_have_none(void **state)
{
    stage set;
    open_in_ambient(&set, state, &(gso_ambient_occlusion){0});
    add_floor_and_wall(&set, 3);
    set.render.hdr_buffer = true; /* whose depth the occlusion shares */
    yard_picture bare;
    yard_picture picture;
    yard_draw(&set, &bare);
    gso_material_desc desc = {GSO_SHADING_LAMBERT, GSO_TRANSPARENCY_MASK,
                              .base_color = {{ALBEDO, ALBEDO, ALBEDO, 0.1f}}};
    const gso_material material = stage_material(&set, desc);
    yard_box(&set, material, (gso_vec3){-0.5f, 0, 0}, (gso_vec3){0.5f, 0.5f, 1});
    yard_draw(&set, &picture);
    assert_int_equal(yard_most_difference(&bare, &picture), 0);

    const gso_vec3 foot = {0, 0.08f, 1};
    desc.base_color.value.a = 1;
    assert_ok(set.ctx, gso_material_update(set.ctx, material, &desc));
    yard_draw(&set, &picture);
    assert_in_range(yard_at(&set, &picture, foot)[0], 100, 220);
    desc.transparency = GSO_TRANSPARENCY_BLEND;
    assert_ok(set.ctx, gso_material_update(set.ctx, material, &desc));
    yard_draw(&set, &picture);
    assert_in_range(yard_at(&set, &picture, foot)[0], 254, 255);
}

/* The scale makes the picture large enough to be searched at half its size. */
static void every_way_of_drawing_gives_the_same(void **state)
{
    stage set;
    open_in_ambient(&set, state, &(gso_ambient_occlusion){.radius = 0.7f});
    add_floor_and_wall(&set, 3);
    set.render.camera.up = (gso_vec3){1, 2, 0};
    yard_picture plain;
    yard_picture picture;
    yard_draw(&set, &plain);
    assert_in_range(darkest(&plain), 100, 190);
    const gso_render_desc first = set.render;
    set.render.samples = 4;
    yard_draw(&set, &picture);
    assert_true(yard_mean_difference(&plain, &picture) < 0.5);
    set.render = first;
    set.render.hdr_buffer = true;
    yard_draw(&set, &picture);
    assert_in_range(yard_most_difference(&plain, &picture), 0, 1);
    set.render = first;
    set.render.render_scale = 6;
    yard_draw(&set, &picture);
    assert_true(yard_mean_difference(&plain, &picture) < 1.5);

    set.render = first;
    set.render.area = (gso_rect){40, 24, YARD_SIZE, YARD_SIZE};
    set.render.target =
        gso_target_create(set.ctx, &(gso_target_desc){200, 200, .depth.format = GSO_FORMAT_DEPTH24,
                                                      .color_space = GSO_COLOR_SPACE_LINEAR});
    assert_ok(set.ctx, gso_scene_render(set.ctx, set.scene, &set.render));
    const gso_texture_region region = {.x = 40, .y = 24, .width = YARD_SIZE, .height = YARD_SIZE};
    assert_ok(set.ctx,
              gso_texture_read_region(set.ctx, gso_target_texture(set.ctx, set.render.target),
                                      &region, &picture, sizeof picture));
    assert_true(yard_mean_difference(&plain, &picture) < 0.05);
}

static void bad_settings_are_refused(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_ambient_occlusion bad[] = {
        {.radius = -1}, {.strength = {NAN}}, {.direction_count = 17}, {.reserved[0] = 1}};
    for (int i = 0; i < GSO_COUNT(bad); i++) {
        set.render.ambient_occlusion = &bad[i];
        assert_refused(set.ctx, gso_scene_render(set.ctx, set.scene, &set.render),
                       GSO_ERROR_INVALID_ARGUMENT, "ambient_occlusion");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(flat_and_convex_things_stay_as_they_are),
        GPU_TEST(a_wall_hides_its_share_of_the_sky),
        GPU_TEST(strength_is_a_power_and_pale_creases_are_lighter),
        GPU_TEST(the_light_of_lamps_and_suns_is_untouched),
        GPU_TEST(things_far_in_front_leave_no_halo),
        GPU_TEST(masks_cut_it_and_blended_surfaces_have_none),
        GPU_TEST(every_way_of_drawing_gives_the_same),
        GPU_TEST(bad_settings_are_refused),
    };
    return RUN_GPU_TESTS(tests);
}
