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

int main(void)
{
    const struct CMUnitTest tests[] = {GPU_TEST(watermark), GPU_TEST(level_as_a_scope)};
    return RUN_GPU_TESTS(tests);
}
