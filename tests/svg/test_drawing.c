/* Sizes, the draw call, what it costs, batches and pictures. */
#include "fixtures.h"

#include <math.h>
#include <string.h>

static void a_file_fills_its_box_as_an_image_would(void **state)
{
    static const struct {
        const char *file;
        gso_vec2 size;
        gso_box box;
        gso_rect ink;
    } cases[] = {
        {SVG_FILE(RED_SQUARE), {32, 32}, {0}, {8, 8, 16, 16}},
        {SVG_FILE(RED_SQUARE), {32, 32}, {4, 0, 24, 16}, {12, 4, 8, 8}},
        {SVG_FILE(RED_SQUARE), {32, 32}, {1, 2, 0, 8}, {3, 4, 4, 4}},
        {"<svg width='.25in' viewBox='8 8 16 8'>" RED_SQUARE "</svg>",
         {24, 12},
         {0},
         {0, 0, 24, 12}},
        {"<svg viewBox='8 8 16 16' preserveAspectRatio='xMinYMin slice'>" RED_SQUARE "</svg>",
         {16, 16},
         {2, 3, 20, 5},
         {2, 3, 20, 5}},
        {"<svg " COVER ">" RED_SQUARE "</svg>", {32, 32}, {0, 0, 32, 8}, {8, 2, 16, 4}},
        {"<svg>" RED_SQUARE "</svg>", {24, 24}, {0}, {8, 8, 16, 16}},
        {"<svg width='5' height='6' style='background-color:red'/>", {5, 6}, {0}, {0, 0, 5, 6}},
        {SVG_FILE(RED_SQUARE), {32, 32}, {NAN, 0, 8, 8}, {0}},
    };
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, SIDE, SIDE);
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        const gso_svg svg = try_file(ctx, cases[index].file, (gso_svg_desc){0});
        gso_svg_info info;
        assert_ok(ctx, gso_svg_get_info(ctx, svg, &info));
        assert_memory_equal(&info.size, &cases[index].size, sizeof info.size);
        sheet_begin(&page, (gso_optional_color)CLEAR);
        gso_canvas_svg(ctx, svg, &(gso_svg_draw_desc){cases[index].box});
        sheet_end(&page);
        assert_red_box(&page, cases[index].ink);
    }
    draw_svg(&page,
             try_file(ctx, "<svg><rect x='8' y='8' width='50%' height='16' fill='red'/></svg>",
                      (gso_svg_desc){.viewport = {SIDE, SIDE}}));
    assert_red_box(&page, (gso_rect){8, 8, 16, 16});
}

#define STRIPES                                                                                    \
    "<pattern id='p' width='2' height='2' patternUnits='userSpaceOnUse'><rect width='1' "          \
    "height='2' fill='currentColor'/></pattern>"

static void the_draw_gives_the_current_color(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, SIDE, SIDE);
    const gso_svg svg =
        load_body(ctx, STRIPES "<linearGradient id='g'><stop stop-color='currentColor'/><stop "
                               "offset='1' stop-color='currentColor'/></linearGradient>"
                               "<path d='M0 0h8v4H0z' fill='currentColor'/><path d='M8 0h8v4H8z' "
                               "fill='url(#g)'/><path d='M16 0h8v4h-8z' fill='url(#p)'/>"
                               "<path d='M24 0h8v4h-8z' fill='currentColor' color='blue'/>");
    sheet_begin(&page, (gso_optional_color)CLEAR);
    gso_canvas_svg(ctx, svg, NULL);
    gso_canvas_svg(ctx, svg, &(gso_svg_draw_desc){{0, 8}, GREEN});
    sheet_end(&page);
    for (int x = 2; x < 24; x += 8) {
        assert_pixel(sheet_pixel(&page, x, 1), 0, 0, 0, 255, 0);
        assert_pixel(sheet_pixel(&page, x, 9), 0, 255, 0, 255, 0);
    }
    assert_pixel(sheet_pixel(&page, 26, 9), 0, 0, 255, 255, 0);
}

static void patterns_are_sharp_at_any_size(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, SIDE, SIDE);
    const gso_svg svg = load_body(ctx, STRIPES "<rect " COVER " fill='url(#p)'/>");
    for (int scale = 1; scale <= 4096; scale *= 4) {
        sheet_begin(&page, (gso_optional_color)CLEAR);
        gso_canvas_svg(
            ctx, svg, &(gso_svg_draw_desc){{(float)(16 - 2 * scale), 0, (float)(32 * scale)}, RED});
        sheet_end(&page);
        for (int x = 14; x < SIDE; x++) {
            const int level = (x - 16 + 2 * scale) / scale % 2 == 0 ? 255 : 0;
            assert_pixel(sheet_pixel(&page, x, 5), level, 0, 0, level, 1);
        }
    }
}

static void draw_icons(const sheet *page, gso_svg svg)
{
    sheet_begin(page, (gso_optional_color)CLEAR);
    for (int index = 0; index < 100; index++) {
        gso_canvas_svg(page->ctx, svg, &(gso_svg_draw_desc){{(float)(index % 16), 3, 16, 16}, RED});
    }
    sheet_end(page);
}

static void plain_icons_share_one_draw_and_allocate_nothing(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, SIDE, SIDE);
    const gso_svg svg = load_body(
        ctx,
        "<clipPath id='c'><path d='M0 0h32v32H0z'/></clipPath><g clip-path='url(#c)'>"
        "<g opacity='.5'><g transform='translate(1)'><circle cx='9' cy='9' r='4'/></g></g>"
        "<g opacity='.5'><rect width='4' height='4'/><rect x='9' width='4' height='4'/></g>"
        "<svg " COVER
        "><path d='M1 1h30v30H1z' fill='none' stroke='currentColor' stroke-width='2'/></svg></g>");
    draw_icons(&page, svg);
    draw_icons(&page, svg);
    const gso_stats before = gso_context_stats(ctx);
    draw_icons(&page, svg);
    const gso_stats after = gso_context_stats(ctx);
    assert_int_equal(runs_in(after) - runs_in(before), 1);
    assert_int_equal(after.allocations, before.allocations);
}

static void blend_modes_stay_inside_the_file(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, SIDE, SIDE);
    sheet_begin(&page, (gso_optional_color)GREEN);
    gso_canvas_svg(ctx, load_body(ctx, "<g style='mix-blend-mode:multiply'>" RED_SQUARE "</g>"),
                   NULL);
    sheet_end(&page);
    assert_pixel(sheet_pixel(&page, 9, 9), 255, 0, 0, 255, 0);
}

static void a_batch_keeps_a_file_and_draws_it_at_any_zoom(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, SIDE, SIDE);
    const gso_svg svg =
        load_body(ctx, "<svg " SQUARE "><rect " COVER " fill='currentColor'/></svg>");
    assert_ok(ctx, gso_batch_begin(ctx, NULL));
    gso_canvas_svg(ctx, svg, &(gso_svg_draw_desc){{0, 0, 2, 2}, RED});
    const gso_batch batch = gso_batch_end(ctx);
    assert_ok(ctx, gso_svg_destroy(ctx, svg));
    sheet_begin(&page, (gso_optional_color)CLEAR);
    gso_canvas_scale(ctx, 16, 16);
    gso_canvas_batch(ctx, batch);
    sheet_end(&page);
    assert_red_box(&page, (gso_rect){8, 8, 16, 16});

    assert_refused(ctx, gso_canvas_svg(ctx, svg, NULL), GSO_ERROR_INVALID_STATE, "none is open");
    sheet_begin(&page, (gso_optional_color)CLEAR);
    gso_canvas_svg(ctx, svg, NULL);
    assert_refused(ctx, gso_canvas_end(ctx), GSO_ERROR_STALE_HANDLE, "");
}

static void a_picture_is_the_same_when_it_needs_tiles(void **state)
{
    gso_image images[2];
    for (int index = 0; index < 2; index++) {
        gso_context *ctx =
            test_recreate_context(state, (gso_context_desc){.max_texture_size = index ? 256 : 0});
        const gso_graph graph = gso_graph_create(ctx, NULL);
        const gso_svg svg =
            load_body(ctx, "<rect " SQUARE " fill='currentColor' filter='blur(.5px)'/>");
        const gso_picture picture =
            gso_picture_from_svg(ctx, graph, svg, &(gso_svg_picture_desc){340, .color = RED});
        assert_ok(ctx, gso_svg_destroy(ctx, svg));
        gso_image image;
        assert_ok(ctx, gso_picture_to_image(ctx, picture, GSO_FORMAT_RGBA8, &image));
        assert_int_equal(
            gso_image_create(&(gso_image_desc){image.width, image.height}, &images[index], NULL),
            GSO_OK);
        memcpy(images[index].pixels, image.pixels, (size_t)image.width * (size_t)image.height * 4);
        gso_image_free(&image);
        assert_not_created(ctx, gso_picture_from_svg(ctx, graph, svg, NULL), GSO_ERROR_STALE_HANDLE,
                           "");
    }
    assert_int_equal(images[1].height, 340);
    assert_pixel(test_pixel_at(&images[1], 170, 170), 255, 0, 0, 255, 0);
    for (int pixel = 0; pixel < 340 * 340; pixel++) {
        const int x = pixel % 340;
        const int y = pixel / 340;
        assert_near(test_pixel_at(&images[0], x, y)[3], test_pixel_at(&images[1], x, y)[3], 3);
    }
    gso_image_free(&images[0]);
    gso_image_free(&images[1]);
}

static void a_picture_of_a_rounded_size_has_no_margin(void **state)
{
    static const struct {
        const char *file;
        gso_svg_picture_desc desc;
        int width, height;
    } cases[] = {
        {"<svg viewBox='8 8 16 1'>" RED_SQUARE "</svg>", {.width = 55}, 55, 3},
        {"<svg viewBox='8 8 16 1'>" RED_SQUARE "</svg>", {.width = 57}, 57, 4},
        {"<svg viewBox='8 8 1 16'>" RED_SQUARE "</svg>", {.height = 4}, 1, 4},
        {"<svg width='8mm' height='1mm' viewBox='8 8 16 2'>" RED_SQUARE "</svg>", {0}, 30, 4},
    };
    gso_context *ctx = test_context(state);
    const gso_graph graph = gso_graph_create(ctx, NULL);
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        const gso_svg svg = try_file(ctx, cases[index].file, (gso_svg_desc){0});
        const gso_picture picture = gso_picture_from_svg(ctx, graph, svg, &cases[index].desc);
        gso_image image;
        assert_ok(ctx, gso_picture_to_image(ctx, picture, GSO_FORMAT_RGBA8, &image));
        assert_int_equal(image.width, cases[index].width);
        assert_int_equal(image.height, cases[index].height);
        for (int pixel = 0; pixel < image.width * image.height; pixel++) {
            assert_pixel(test_pixel_at(&image, pixel % image.width, pixel / image.width), 255, 0, 0,
                         255, 0);
        }
        gso_image_free(&image);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_file_fills_its_box_as_an_image_would),
        GPU_TEST(the_draw_gives_the_current_color),
        GPU_TEST(patterns_are_sharp_at_any_size),
        GPU_TEST(plain_icons_share_one_draw_and_allocate_nothing),
        GPU_TEST(blend_modes_stay_inside_the_file),
        GPU_TEST(a_batch_keeps_a_file_and_draws_it_at_any_zoom),
        GPU_TEST(a_picture_is_the_same_when_it_needs_tiles),
        GPU_TEST(a_picture_of_a_rounded_size_has_no_margin),
    };
    return RUN_GPU_TESTS(tests);
}
