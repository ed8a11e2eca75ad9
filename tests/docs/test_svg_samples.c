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

static void a_button_under_the_mouse(void **state)
{
    static const char file[] = "<svg viewBox='0 0 4 3'><path id='play' d='M1 1h2v1H1z'/></svg>";
    if (!gso_svg_is_supported()) {
        skip();
    }
    gso_context *ctx = test_context(state);
    const gso_svg menu = gso_svg_create(ctx, &(gso_svg_desc){.data = file, .size = strlen(file)});
    const gso_vec2 mouse = {590, 390};

    const gso_svg_draw_desc place = {.box = {0, 0, 800, 600}};
    gso_box play;
    gso_svg_get_box(ctx, menu, "play", &place, &play);
    const bool is_hovered = gso_box_contains(play, mouse);

    assert_true(is_hovered);
}

int main(void)
{
    const struct CMUnitTest tests[] = {GPU_TEST(an_icon_and_a_picture),
                                       GPU_TEST(a_button_under_the_mouse)};
    return RUN_GPU_TESTS(tests);
}
