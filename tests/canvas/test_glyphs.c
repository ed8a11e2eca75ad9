/* Fields, outlines, colour glyphs, spans and batches, in pixels. */
#include "fonts.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const gso_optional_color black = BLACK;
static uint8_t kept[SHEET_MAX_PIXELS * 4];

static void keep(const sheet *page)
{
    memcpy(kept, sheet_pixel(page, 0, 0), (size_t)(page->width * page->height) * 4);
}

/* Pixels whose red is further than this from that of the kept picture. */
static int count_changed(const sheet *page, int tolerance)
{
    const uint8_t *pixels = sheet_pixel(page, 0, 0);
    int count = 0;
    for (int index = 0; index < page->width * page->height; index++) {
        count += abs(pixels[4 * index] - kept[4 * index]) > tolerance;
    }
    return count;
}

/* At its own size a field differs from exact coverage only by the rounding of its corners. */
static void assert_field_is_solid(gso_context *ctx, gso_font font, const char *text)
{
    const sheet page = sheet_create(ctx, 512, 160);
    const gso_path path = gso_path_create(ctx, &(gso_path_desc){0});
    const gso_text_desc desc = {text, .font = font, .size = 64, .wrap_width = 500,
                                .distance_field = true};
    assert_ok(ctx, gso_path_add_text(ctx, path, &desc));
    sheet_begin(&page, black);
    gso_canvas_fill(ctx, path, NULL);
    sheet_end(&page);
    keep(&page);
    const double area = sheet_red_area(&page);
    assert_true(area > 3000.0);
    draw_alone(&page, desc);
    assert_int_equal(count_changed(&page, 128), 0);
    assert_near(sheet_red_area(&page), area, 0.01 * area);

    int creases = 0;
    for (int index = page.width + 1; index < page.width * (page.height - 1) - 1; index++) {
        bool is_inside = true;
        for (int near = 0; near < 9; near++) {
            is_inside &= kept[4 * (index + (near / 3 - 1) * page.width + near % 3 - 1)] == 255;
        }
        creases += is_inside && sheet_pixel(&page, 0, 0)[4 * index] < 255;
    }
    assert_int_equal(creases, 0);
}

static void overlapping_contours_leave_no_holes(void **state)
{
    gso_context *ctx = test_context(state);
    assert_field_is_solid(ctx, dejavu(ctx), "ÇçĄąĘęŞŢĮŲ ØŁđħ₤≠");
    const gso_font_variation heavy = {"wght", 900};
    const gso_font font = font_from(
        ctx, (gso_font_desc){TEST_VARIABLE_FONT, .variations = &heavy, .variation_count = 1});
    assert_field_is_solid(ctx, font, "#&A4etfHKR $€¥Çę+x8BQ");
}

/* The blocks are 50 wide and 10 apart, so an outline of 12 reaches into its neighbour. */
static void an_outline_is_painted_once_and_only_outside(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 160, 100);
    gso_text_desc desc = {"AA", .font = blocks(ctx), .size = 100, .position = {20, 0}};
    for (int round = 0; round < 4; round++) {
        const bool fades_all = round % 2;
        const float alpha = fades_all ? 1.0f : 0.5f;
        desc.color.value = (gso_color){0, 1, 0, alpha};
        desc.outline = (gso_border){round < 2 ? 8.0f : 12.0f, {{1, 0, 0, alpha}}};
        sheet_begin(&page, black);
        gso_canvas_set_opacity(ctx, fades_all ? 0.5f : 1.0f);
        gso_canvas_text(ctx, &desc);
        sheet_end(&page);
        for (int x = 13; x < 137; x++) {
            const bool is_glyph = x >= 20 && x < 130 && (x - 20) % 60 < 50;
            assert_pixel(sheet_pixel(&page, x, 40), is_glyph ? 0 : 128, is_glyph ? 128 : 0, 0, 255,
                         1);
        }
    }
}

static void an_outline_is_as_wide_as_asked(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 100, 100);
    gso_text_desc desc = {"A", .font = blocks(ctx), .size = 20, .position = {45, 41}};
    for (int width = 1; width <= 27; width *= 3) {
        desc.outline = (gso_border){(float)width, RED};
        draw_alone(&page, desc);
        const double area = 10 * 14 + 2 * (10 + 14) * width + 3.14159265 * width * width;
        assert_near(sheet_red_area(&page), area, 0.01 * area);
    }
}

/* A label with a span is stroked whole. One without is cut into strips. */
static void an_outline_in_strips_is_that_of_the_whole_label(void **state)
{
    static const char *const texts[] = {"7", "-1,408", "AVil.j 11", "To\xcc\x81 f)", "   "};
    static uint8_t whole[256 * 64];
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 256, 64);
    const gso_font font = dejavu(ctx);
    for (size_t round = 0; round < 4 * GSO_COUNT(texts); round++) {
        const gso_text_span span = {texts[round % GSO_COUNT(texts)]};
        const float along = (float)round;
        gso_text_desc desc = {.spans = &span,
                              .span_count = 1,
                              .font = font_from(ctx, (gso_font_desc){.source = font}),
                              .size = 14 + 1.5f * along,
                              .position = {1.3f * along - 4, 5.2f},
                              .color = CLEAR,
                              .outline = {1 + (float)(round % 4), {{1, 0, 0, 0.5f}}}};
        draw_alone(&page, desc);
        for (int pixel = 0; pixel < page.width * page.height; pixel++) {
            whole[pixel] = sheet_pixel(&page, pixel % page.width, pixel / page.width)[0];
        }
        desc.text = span.text;
        desc.span_count = 0;
        for (int repeat = 0; repeat < 3; repeat++) {
            draw_alone(&page, desc);
            for (int pixel = 0; pixel < page.width * page.height; pixel++) {
                const int red = sheet_pixel(&page, pixel % page.width, pixel / page.width)[0];
                assert_near(red, whole[pixel], 3);
            }
        }
    }
}

static void only_a_lasting_number_gets_a_path_of_its_own(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 160, 64);
    gso_text_desc desc = {.font = dejavu(ctx), .size = 24, .outline = {2, {{1, 0, 0, 0.5f}}}};
    static const char *const numbers[] = {"1231", "2312", "3123", "12312312"};
    for (size_t index = 0; index < GSO_COUNT(numbers); index++) {
        desc.text = numbers[index];
        draw_alone(&page, desc);
        assert_int_equal(gso_usage_total(ctx, "path", "text").count, 0);
    }
    const double area = sheet_red_area(&page);
    sheet_begin(&page, black);
    for (int repeat = 0; repeat < 200; repeat++) {
        gso_text_desc unseen = desc;
        unseen.position.y = -100;
        gso_canvas_text(ctx, &unseen);
    }
    gso_canvas_text(ctx, &desc);
    sheet_end(&page);
    assert_int_equal(gso_usage_total(ctx, "path", "text").count, 1);
    assert_near(sheet_red_area(&page), area, 0.002 * area);
}

static void a_field_is_made_once_for_all_sizes_and_outlines(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 64, 64);
    gso_text_desc desc = {"abc", .font = dejavu(ctx), .outline.width = 1};
    draw_alone(&page, desc);
    desc.size = 30;
    desc.outline.width = 3;
    sheet_begin(&page, black);
    const uint64_t before = gso_context_stats(ctx).allocations;
    assert_ok(ctx, gso_canvas_text(ctx, &desc));
    assert_int_equal(gso_context_stats(ctx).allocations, before);
    sheet_end(&page);
}

static void layers_of_colour_fade_as_one(void **state)
{
    gso_context *ctx = test_context(state);
    blocks(ctx);
    const sheet page = sheet_create(ctx, 128, 100);
    const gso_text_desc desc = {"AV", .font = color_block_font_create(ctx), .size = 100,
                                .color.value = {0, 1, 0, 0.5f}, .no_kerning = true};
    draw_alone(&page, desc);
    assert_ink(&page, 0, 10, 50, 40);
    assert_pixel(sheet_pixel(&page, 25, 30), 128, 0, 0, 255, 1);
    assert_pixel(sheet_pixel(&page, 25, 65), 0, 128, 0, 255, 1);
    assert_pixel(sheet_pixel(&page, 85, 65), 0, 128, 0, 255, 1);
}

/* Its ink must shrink by the square of its size, which a filter that skips texels would miss. */
static void an_emoji_shrinks_evenly_and_shares_the_draw(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 160, 160);
    gso_text_desc desc = {"🕸", .font = font_from(ctx, (gso_font_desc){TEST_EMOJI_FONT}),
                          .size = 109, .position = {4, 4}};
    draw_alone(&page, desc);
    const double share = sheet_red_area(&page) / (109 * 109);
    for (int size = 9; size < 30; size += 10) {
        desc.size = (float)size;
        draw_alone(&page, desc);
        assert_near(sheet_red_area(&page) / (size * size), share, 0.01 * share);
    }

    desc = (gso_text_desc){"A🟥A", .font = block_font_create(ctx, desc.font), .size = 40};
    const uint64_t draws = runs_in(gso_context_stats(ctx));
    draw_alone(&page, desc);
    assert_int_equal(runs_in(gso_context_stats(ctx)) - draws, 1);
    const uint8_t *square = sheet_pixel(&page, 49, 20);
    assert_true(square[0] > 200 && square[1] < 100 && square[2] < 100);
    assert_pixel(sheet_pixel(&page, 84, 20), 255, 255, 255, 255, 0);
}

static void colour_glyphs_in_use_outgrow_their_page(void **state)
{
    gso_context *ctx = test_context(state);
    blocks(ctx);
    const sheet page = sheet_create(ctx, 4, 4);
    gso_text_desc desc = {"A", .font = color_block_font_create(ctx), .pivot = {0.3f, 0.5f}};
    for (int frame = 0; frame < 5; frame++) {
        sheet_begin(&page, black);
        for (int index = 0; index < 240; index++) {
            desc.size = 220.0f + (float)index / 8.0f;
            gso_canvas_text(ctx, &desc);
        }
        sheet_end(&page);
        assert_ok(ctx, gso_frame_end(ctx));
    }
    assert_true(gso_frame_stats(ctx).bytes_uploaded < 1 << 20);
    assert_int_equal(gso_usage_total(ctx, "texture", "colour glyphs").gpu_bytes, 4 * 4096 * 4096);
}

static void the_colour_page_is_replaced_within_a_frame(void **state)
{
    gso_context *ctx = test_context(state);
    blocks(ctx);
    const sheet page = sheet_create(ctx, 32, 4);
    gso_text_desc desc = {"A", .font = color_block_font_create(ctx), .pivot = {0, 0.3f}};
    sheet_begin(&page, black);
    for (int index = 0; index < page.width; index++) {
        desc.size = 220.0f + (float)index;
        desc.position.x = (float)(page.width - index) - floorf(0.5f * desc.size);
        desc.color.value = (gso_color){1, 1, 1, 1.0f / (float)page.width};
        gso_canvas_set_blend(ctx, GSO_CANVAS_ADD);
        gso_canvas_text(ctx, &desc);
    }
    sheet_end(&page);
    assert_int_equal(gso_usage_total(ctx, "texture", "colour glyphs").count, 1);
    for (int x = 0; x < page.width; x++) {
        assert_in_range(sheet_pixel(&page, x, 2)[0], 8 * (page.width - x) - 1,
                        8 * (page.width - x) + 4);
    }
}

/* At 40 units the baseline is at 32, and the block font has the usual lines. */
static void spans_are_painted_and_recorded(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 256, 96);
    char words[] = "AA";
    const gso_text_span spans[] = {
        {words, 1, blocks(ctx), .color = RED, .underline = true},
        {.picture = {make_solid(ctx, 255, 0, 255), .size = {10, 20}}},
        {"", .color = RED},
        {"  ", .background = {0, 0, 1, 1}, .strikethrough = true},
    };
    const gso_text_desc desc = {
        words, 1, blocks(ctx), 40, .color = GREEN, .spans = spans, .span_count = GSO_COUNT(spans)};
    draw_alone(&page, desc);
    assert_pixel(sheet_pixel(&page, 10, 20), 0, 255, 0, 255, 0);
    assert_pixel(sheet_pixel(&page, 10, 36), 0, 0, 0, 255, 0);
    assert_pixel(sheet_pixel(&page, 46, 36), 255, 0, 0, 255, 0);
    assert_pixel(sheet_pixel(&page, 48, 8), 255, 0, 255, 255, 0);
    assert_pixel(sheet_pixel(&page, 60, 39), 0, 0, 255, 255, 0);
    assert_pixel(sheet_pixel(&page, 73, 20), 0, 255, 0, 255, 0);
    assert_ink(&page, 24, 4, 34, 34);

    sheet_begin(&page, black);
    gso_canvas_scale(ctx, 2.3f, 2.3f);
    gso_canvas_text(ctx, &desc);
    sheet_end(&page);
    keep(&page);
    assert_ok(ctx, gso_batch_begin(ctx, NULL));
    gso_canvas_text(ctx, &desc);
    const gso_batch batch = gso_batch_end(ctx);
    words[0] = 'V';
    gso_font_destroy(ctx, desc.font);
    gso_font_destroy(ctx, spans[0].font);
    gso_texture_destroy(ctx, spans[1].picture.texture);
    assert_ok(ctx, gso_context_trim(ctx));
    sheet_begin(&page, black);
    gso_canvas_scale(ctx, 2.3f, 2.3f);
    gso_canvas_batch(ctx, batch);
    sheet_end(&page);
    assert_int_equal(count_changed(&page, 0), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(overlapping_contours_leave_no_holes),
        GPU_TEST(an_outline_is_painted_once_and_only_outside),
        GPU_TEST(an_outline_is_as_wide_as_asked),
        GPU_TEST(an_outline_in_strips_is_that_of_the_whole_label),
        GPU_TEST(only_a_lasting_number_gets_a_path_of_its_own),
        GPU_TEST(a_field_is_made_once_for_all_sizes_and_outlines),
        GPU_TEST(layers_of_colour_fade_as_one),
        GPU_TEST(an_emoji_shrinks_evenly_and_shares_the_draw),
        GPU_TEST(colour_glyphs_in_use_outgrow_their_page),
        GPU_TEST(the_colour_page_is_replaced_within_a_frame),
        GPU_TEST(spans_are_painted_and_recorded),
    };
    return RUN_GPU_TESTS(tests);
}
