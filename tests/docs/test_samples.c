/* The samples in the docs that are part of no example. */
#include "test.h"

static void watermark(void **state)
{
    gso_context *ctx = test_context(state);
    const test_path photo_file = test_temporary_path("photo.png");
    const test_path output_file = test_temporary_path("thumbnail.png");
    const char *photo_path = photo_file.text;
    const char *logo_path = photo_path;
    const char *output_path = output_file.text;
    const gso_image grey = {1, 1, .pixels = (uint8_t[]){102, 102, 102, 255}};
    assert_int_equal(gso_image_save(&grey, photo_path, NULL, NULL), GSO_OK);

    const gso_graph graph = gso_graph_create(ctx, NULL);
    gso_picture picture = gso_picture_load(ctx, graph, photo_path);
    picture =
        gso_picture_resize(ctx, picture, &(gso_resize_desc){512, 512, .mode = GSO_RESIZE_FIT});
    const gso_layer_desc logo = {
        .source = gso_picture_load(ctx, graph, logo_path),
        .x = 16,
        .y = 16,
        .mode = GSO_MODE_SCREEN,
        .opacity = GSO_GIVEN(0.5f),
    };
    picture = gso_picture_layer(ctx, picture, &logo);
    const gso_result result = gso_picture_save(ctx, picture, output_path, NULL);

    assert_ok(ctx, result);
    gso_image saved = test_load_image(output_path);
    assert_pixel(test_pixel_at(&saved, 16, 16), 133, 133, 133, 255, 1);
    gso_image_free(&saved);
}

static void level_as_a_scope(void **state)
{
    gso_context *ctx = test_context(state);

    const gso_scope level = gso_scope_create(ctx, &(gso_scope_desc){.label = "level 1"});
    gso_scope_use(ctx, level);
    const gso_scene scene = gso_scene_create(ctx, NULL); /* and all else that the level needs */
    gso_scope_destroy(ctx, level);

    assert_false(gso_object_is_alive(ctx, scene.id));
}

static void many_ranges(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_program_desc program = {
        .fragment = {"out vec4 color; void main() { color = vec4(1); }"}};
    gso_draw_desc draw = {
        gso_pipeline_create(ctx, &(gso_pipeline_desc){gso_program_create(ctx, &program)})};

    const gso_draw_command commands[] = {
        {.count = 6, .instance_count = 1},
        {.count = 6, .instance_count = 2, .base_vertex = 4, .base_instance = 1},
    };
    draw.commands = commands;
    draw.command_count = GSO_COUNT(commands);

    gso_pass_begin(ctx, &(gso_pass_desc){gso_target_create(ctx, &(gso_target_desc){1, 1})});
    assert_ok(ctx, gso_draw(ctx, &draw));
    assert_ok(ctx, gso_pass_end(ctx));
    assert_int_equal(gso_context_stats(ctx).instances, 3);
}

static void camera_effects(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_target target = gso_target_create(ctx, &(gso_target_desc){8, 8});
    const gso_scene scene = gso_scene_create(ctx, NULL);
    const gso_material_desc lamp = {GSO_SHADING_UNLIT, .base_color = {{90, 90, 90, 1}}};
    gso_node_create(ctx, scene,
                    &(gso_node_desc){.mesh = gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){0}),
                                     .material = gso_material_create(ctx, &lamp)});

    const gso_history history = gso_history_create(ctx, NULL);
    const gso_render_desc render = {
        .target = target,
        .antialiasing = &(gso_antialiasing){.temporal = true, .dither = true},
        .effects = &(gso_camera_effects){.bloom = &(gso_bloom){0},
                                         .auto_exposure = &(gso_auto_exposure){0}},
        .history = history,
        .tone_map = GSO_TONE_MAP_AGX,
    };
    gso_scene_render(ctx, scene, &render);

    uint8_t pixels[8][8][4];
    assert_ok(ctx, gso_target_read(ctx, target, pixels, sizeof pixels));
    assert_pixel(pixels[4][4], 128, 128, 128, 255, 3);
}

static void baking_over_frames(void **state)
{
    gso_context *ctx = test_context(state);
    const test_path file = test_temporary_path("level.probes");
    const char *path = file.text;
    const gso_scene scene = gso_scene_create(ctx, NULL);
    gso_render_desc render = {
        .target = gso_target_create(ctx, &(gso_target_desc){8, 8}),
        .ambient = {{1, 1, 1, 1}},
        .bounce_light = gso_bounce_light_create(ctx, NULL),
    };

    gso_bake_progress progress = {0};
    while (!progress.done && gso_bounce_light_bake(ctx, scene, &render, 32, &progress) == GSO_OK) {
        gso_scene_render(ctx, scene, &render);
    }
    gso_bounce_light_save(ctx, render.bounce_light, path);
    render.bounce_light = gso_bounce_light_load(ctx, path);

    gso_bounce_light_info info;
    assert_ok(ctx, gso_bounce_light_get_info(ctx, render.bounce_light, &info));
    assert_true(info.baked);
}

int main(void)
{
    const struct CMUnitTest tests[] = {GPU_TEST(watermark), GPU_TEST(level_as_a_scope),
                                       GPU_TEST(many_ranges), GPU_TEST(camera_effects),
                                       GPU_TEST(baking_over_frames)};
    return RUN_GPU_TESTS(tests);
}
