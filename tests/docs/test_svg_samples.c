/* The samples in docs/svg.md. */
#include "test.h"

#include <string.h>

static void an_icon_and_a_picture(void **state)
{
    static const char file[] =
        "<svg viewBox='0 0 2 1'><path d='M0 0h2v1H0z' fill='currentColor'/></svg>";
    if (!gso_svg_is_supported()) {
        skip();
    }
    gso_context *ctx = test_context(state);
    const test_path written = test_write_file("heart.svg", file, strlen(file));
    const char *path = written.text;
    const gso_color red = {1.0f, 0.0f, 0.0f, 1.0f};
    const gso_target target = gso_target_create(ctx, &(gso_target_desc){64, 64});

    const gso_svg heart = gso_svg_load(ctx, path);

    gso_canvas_begin(ctx, &(gso_canvas_desc){.target = target});
    gso_canvas_svg(ctx, heart, &(gso_svg_draw_desc){.box = {8, 8, 48, 48}, .color.value = red});
    gso_canvas_end(ctx);

    gso_image image;
    assert_ok(ctx, gso_target_to_image(ctx, target, &image));
    assert_pixel(test_pixel_at(&image, 8, 20), 255, 0, 0, 255, 0);
    gso_image_free(&image);

    const gso_graph graph = gso_graph_create(ctx, NULL);
    gso_picture picture =
        gso_picture_from_svg(ctx, graph, heart, &(gso_svg_picture_desc){.width = 512});
    gso_picture_info info;
    assert_ok(ctx, gso_picture_get_info(ctx, picture, &info));
    assert_int_equal(info.height, 256);
}

int main(void)
{
    const struct CMUnitTest tests[] = {GPU_TEST(an_icon_and_a_picture)};
    return RUN_GPU_TESTS(tests);
}
