/* The short samples that open pages of the manual. */
#include "test.h"
#include "uastc_file.h"

#include <stdio.h>

static void a_desc_and_an_error(void **state)
{
    gso_context *ctx = test_context(state);

    const gso_material_desc chrome = {.metallic = 1, .roughness = GSO_GIVEN(0)};
    const gso_material material = gso_material_create(ctx, &chrome);
    if (!material.id) {
        fprintf(stderr, "%s\n", gso_last_error(ctx)->message);
    }

    gso_material_desc kept;
    assert_ok(ctx, gso_material_get_desc(ctx, material, &kept));
    assert_true(kept.roughness.given);
    assert_near(kept.roughness.value, 0, 0);
}

static void a_ball_in_a_scene(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_target target = gso_target_create(ctx, &(gso_target_desc){16, 16});

    const gso_scene scene = gso_scene_create(ctx, NULL);
    const gso_mesh ball = gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_SPHERE});
    gso_node_create(ctx, scene, &(gso_node_desc){.mesh = ball, .position = {0, 1, 0}});

    const gso_camera camera = {.eye = {0, 2, 3}, .look_at = {0, 1, 0}};
    gso_scene_render(ctx, scene, &(gso_render_desc){.target = target, .camera = camera});

    uint8_t pixels[16][16][4];
    assert_ok(ctx, gso_target_read(ctx, target, pixels, sizeof pixels));
    assert_int_equal(pixels[8][8][3], 255);
    assert_int_equal(pixels[0][0][3], 0);
}

static void a_panel_on_the_canvas(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_target target = gso_target_create(ctx, &(gso_target_desc){64, 64});

    const gso_rectangle panel = {.box = {8, 8, 48, 32}, .radius = 6, .color = {{0, 0, 1, 1}}};
    gso_canvas_begin(ctx, &(gso_canvas_desc){.target = target, .clear = {{1, 1, 1, 1}}});
    gso_canvas_rectangle(ctx, &panel);
    gso_canvas_circle(ctx, &(gso_circle){.center = {32, 24}, .radius = 10});
    const gso_result result = gso_canvas_end(ctx);

    assert_ok(ctx, result);
    uint8_t pixels[64][64][4];
    assert_ok(ctx, gso_target_read(ctx, target, pixels, sizeof pixels));
    assert_pixel(pixels[24][12], 0, 0, 255, 255, 0);
    assert_pixel(pixels[24][32], 255, 255, 255, 255, 0);
}

static void a_mesh_from_arrays(void **state)
{
    gso_context *ctx = test_context(state);

    const gso_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    const gso_mesh_desc square = {.positions = corners,
                                  .vertex_count = GSO_COUNT(corners),
                                  .indices = indices,
                                  .index_count = GSO_COUNT(indices)};
    const gso_mesh mesh = gso_mesh_create(ctx, &square);

    gso_mesh_info info;
    assert_ok(ctx, gso_mesh_get_info(ctx, mesh, &info));
    assert_int_equal(info.triangle_count, 2);
}

static void a_compressed_texture(void **state)
{
    gso_context *ctx = test_context(state);
    static const uint8_t red[4] = {255, 0, 0, 255};
    static uastc_file file;
    uastc_open_halves(&file, 8, red, red);
    const test_path written = test_write_file("bricks.ktx2", &file, sizeof file);
    const char *path = written.text;

    const gso_texture bricks = gso_texture_load_ktx2(ctx, &(gso_ktx2_desc){.path = path});

    gso_texture_info info;
    assert_ok(ctx, gso_texture_get_info(ctx, bricks, &info));
    assert_int_equal(info.width, 8);
}

static void a_panorama_as_the_background(void **state)
{
    gso_context *ctx = test_context(state);
    const test_path written = test_temporary_path("garden.png");
    const char *path = written.text;
    const gso_image green = {2, 1, .pixels = (uint8_t[]){0, 128, 0, 255, 0, 128, 0, 255}};
    assert_int_equal(gso_image_save(&green, path, NULL, NULL), GSO_OK);
    gso_render_desc render = {gso_target_create(ctx, &(gso_target_desc){1, 1}),
                              .tone_map = GSO_TONE_MAP_NONE};

    render.environment = gso_environment_create(ctx, &(gso_environment_desc){.path = path});
    render.background = GSO_BACKGROUND_ENVIRONMENT;

    uint8_t pixel[4];
    assert_ok(ctx, gso_scene_render(ctx, gso_scene_create(ctx, NULL), &render));
    assert_ok(ctx, gso_target_read(ctx, render.target, pixel, sizeof pixel));
    assert_pixel(pixel, 0, 128, 0, 255, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_desc_and_an_error),   GPU_TEST(a_ball_in_a_scene),
        GPU_TEST(a_panel_on_the_canvas), GPU_TEST(a_mesh_from_arrays),
        GPU_TEST(a_compressed_texture),  GPU_TEST(a_panorama_as_the_background)};
    return RUN_GPU_TESTS(tests);
}
