/* Text in pixels, and the cache of glyphs. */
#include "fonts.h"

#include <math.h>
#include <string.h>

static const gso_optional_color black = BLACK;

static void glyphs_land_where_they_were_measured(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 200, 100);
    gso_text_desc desc = {"AV?", .font = blocks(ctx), .size = 100, .position = {10, 5}};
    draw_alone(&page, desc);
    assert_ink(&page, 10, 15, 140, 70);
    assert_near(sheet_red_area(&page), 50 * 70 + 50 * 30 + 30 * 10, 0.0);

    desc = (gso_text_desc){"A", .font = desc.font, .size = 10, .position = {3.25f, 0}};
    draw_alone(&page, desc);
    assert_pixel(sheet_pixel(&page, 3, 4), 191, 191, 191, 255, 1);
    assert_pixel(sheet_pixel(&page, 8, 4), 64, 64, 64, 255, 1);
}

static void text_is_rasterised_at_the_targets_scale(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 64, 64);
    const gso_text_desc desc = {"A", .font = blocks(ctx), .size = 10,
                                .color.value = {1, 0, 0, 0.5f}};
    assert_ok(ctx, gso_canvas_begin(ctx, &(gso_canvas_desc){page.target, CLEAR, 4.0f}));
    gso_canvas_text(ctx, &desc);
    sheet_end(&page);
    assert_ink(&page, 0, 4, 20, 28);
    assert_pixel(sheet_pixel(&page, 19, 4), 128, 0, 0, 128, 1);

    sheet_begin(&page, black);
    gso_canvas_translate(ctx, 40, 10);
    gso_canvas_rotate(ctx, QUARTER_TURN);
    gso_canvas_scale(ctx, 4, 4);
    gso_canvas_text(ctx, &desc);
    sheet_end(&page);
    assert_ink(&page, 8, 10, 28, 20);
}

static void a_distance_field_stays_sharp_when_magnified(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 400, 8);
    const gso_text_desc desc = {"A", .font = blocks(ctx), .size = 20, .distance_field = true};
    for (int zoom = 2; zoom <= 32; zoom *= 4) {
        sheet_begin(&page, black);
        gso_canvas_translate(ctx, 20, 0);
        gso_canvas_scale(ctx, (float)zoom, (float)zoom);
        gso_canvas_translate(ctx, 0, -9);
        gso_canvas_text(ctx, &desc);
        sheet_end(&page);
        int soft_count = 0;
        for (int x = 0; x < page.width; x++) {
            soft_count += sheet_pixel(&page, x, 4)[0] % 255 != 0;
        }
        assert_in_range(soft_count, 0, 2);
        assert_near(sheet_red_area(&page) / page.height, 10.0 * zoom, 0.5 + 0.02 * zoom);
    }
}

static void an_outline_lies_outside_the_glyphs(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 80, 100);
    draw_alone(&page, (gso_text_desc){"A", .font = blocks(ctx), .size = 100, .position = {10, 0},
                                      .color = GREEN, .outline = {4, RED}});
    assert_pixel(sheet_pixel(&page, 4, 40), 0, 0, 0, 255, 0);
    assert_pixel(sheet_pixel(&page, 7, 40), 255, 0, 0, 255, 0);
    assert_pixel(sheet_pixel(&page, 11, 40), 0, 255, 0, 255, 0);
}

/* The 95 printable characters of ASCII at 96 pixels, added up in a grid where they overlap. */
static void draw_ascii(const sheet *page, gso_font font, int first, int end)
{
    gso_canvas_set_blend(page->ctx, GSO_CANVAS_ADD);
    for (int index = first; index < end; index++) {
        const char letter = (char)(' ' + index);
        const int row = index / 10;
        const gso_vec2 position = {45.0f * (float)(index % 10), 45.0f * (float)row};
        assert_ok(page->ctx,
                  gso_canvas_text(page->ctx, &(gso_text_desc){&letter, 1, font, 96, position}));
    }
}

static void the_cache_grows_and_evicts_within_a_frame(void **state)
{
    static uint8_t one_by_one[512 * 512 * 4];
    gso_context *ctx = test_context(state);
    const gso_font font = dejavu(ctx);
    const sheet page = sheet_create(ctx, 512, 512);
    assert_ok(ctx, gso_glyph_cache_configure(ctx, &(gso_glyph_cache_desc){.initial_size = 1024}));
    for (int index = 0; index < 95; index++) {
        sheet_begin(&page, index == 0 ? black : (gso_optional_color){0});
        draw_ascii(&page, font, index, index + 1);
        assert_ok(ctx, gso_canvas_end(ctx));
    }
    sheet_read(&page);
    assert_true(sheet_red_area(&page) > 50000.0);
    memcpy(one_by_one, sheet_pixel(&page, 0, 0), sizeof one_by_one);

    for (int max_size = 256; max_size <= 2048; max_size *= 8) {
        assert_ok(ctx, gso_glyph_cache_configure(ctx, &(gso_glyph_cache_desc){256, max_size}));
        const uint64_t draws = runs_in(gso_context_stats(ctx));
        sheet_begin(&page, black);
        draw_ascii(&page, font, 0, 95);
        sheet_end(&page);
        assert_true(memcmp(sheet_pixel(&page, 0, 0), one_by_one, sizeof one_by_one) == 0);
        assert_int_equal(runs_in(gso_context_stats(ctx)) - draws > 1, max_size == 256);
        assert_true(gso_usage_total(ctx, "texture", "glyphs").gpu_bytes <=
                    (uint64_t)(max_size * max_size));
    }

    assert_ok(ctx, gso_glyph_cache_configure(ctx, &(gso_glyph_cache_desc){.max_size = 32}));
    sheet_begin(&page, black);
    gso_canvas_text(ctx, &(gso_text_desc){"W", .font = font, .size = 96});
    assert_refused(ctx, gso_canvas_end(ctx), GSO_ERROR_LIMIT, "glyph cache takes up to");
}

/* These 25 sizes of 26 letters are more than 2048 x 2048 texels. */
static uint64_t uploads_for_many_sizes(gso_context *ctx)
{
    const sheet page = sheet_create(ctx, 8, 8);
    gso_text_desc desc = {.length = 1, .font = dejavu(ctx), .pivot = {0.5f, 0.5f}};
    for (int frame = 0; frame < 5; frame++) {
        sheet_begin(&page, black);
        for (int index = 0; index < 25 * 26; index++) {
            const int size = 130 + index / 26;
            desc.text = &"ABCDEFGHIJKLMNOPQRSTUVWXYZ"[index % 26];
            desc.size = (float)size;
            gso_canvas_text(ctx, &desc);
        }
        assert_ok(ctx, gso_canvas_end(ctx));
        assert_ok(ctx, gso_frame_end(ctx));
    }
    return gso_frame_stats(ctx).bytes_uploaded;
}

static void glyphs_in_use_outgrow_the_cache_unless_its_size_is_given(void **state)
{
    gso_context *ctx = test_context(state);
    const uint64_t page_size = UINT64_C(2048) * 2048;
    assert_true(uploads_for_many_sizes(ctx) < page_size / 4);
    assert_int_equal(gso_usage_total(ctx, "texture", "glyphs").gpu_bytes, 4 * page_size);
    assert_ok(ctx, gso_glyph_cache_configure(ctx, &(gso_glyph_cache_desc){.max_size = 2048}));
    assert_true(uploads_for_many_sizes(ctx) > page_size);
    assert_int_equal(gso_usage_total(ctx, "texture", "glyphs").gpu_bytes, page_size);
    assert_int_equal(gso_context_memory_budget(ctx), 0);
}

static void a_steady_frame_of_everything_is_one_draw_and_no_allocation(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 64, 32);
    const gso_sprite sprite = {make_solid(ctx, 0, 0, 255), .size = {64, 32}};
    gso_text_desc desc = {"AV A", .font = blocks(ctx), .size = 20};
    for (int frame = 0; frame < 4; frame++) {
        sheet_begin(&page, black);
        gso_canvas_sprite(ctx, &sprite);
        gso_canvas_text(ctx, &desc);
        fill_box(ctx, (gso_box){0, 0, 5, 32}, black);
        gso_canvas_text(ctx, &(gso_text_desc){"V", .font = desc.font, .position.x = NAN});
        assert_ok(ctx, gso_canvas_end(ctx));
        assert_ok(ctx, gso_context_finish(ctx));
        assert_ok(ctx, gso_frame_end(ctx));
    }
    assert_int_equal(runs_in(gso_frame_stats(ctx)), 1);
    assert_int_equal(gso_frame_stats(ctx).allocations, 0);
    sheet_read(&page);
    assert_ink(&page, 5, 2, 31, 14);
}

static void text_survives_trimming_and_the_end_of_its_font(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 16, 16);
    for (int frame = 0; frame < 2; frame++) {
        const gso_text_desc desc = {"A", .font = blocks(ctx), .size = 10};
        sheet_begin(&page, black);
        gso_canvas_text(ctx, &desc);
        assert_ok(ctx, gso_font_destroy(ctx, desc.font));
        assert_ok(ctx, gso_context_trim(ctx));
        sheet_end(&page);
        assert_ink(&page, 0, 1, 5, 7);
        assert_ok(ctx, gso_context_trim(ctx));
        assert_int_equal(gso_usage_total(ctx, "texture", "glyphs").count, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(glyphs_land_where_they_were_measured),
        GPU_TEST(text_is_rasterised_at_the_targets_scale),
        GPU_TEST(a_distance_field_stays_sharp_when_magnified),
        GPU_TEST(an_outline_lies_outside_the_glyphs),
        GPU_TEST(the_cache_grows_and_evicts_within_a_frame),
        GPU_TEST(glyphs_in_use_outgrow_the_cache_unless_its_size_is_given),
        GPU_TEST(a_steady_frame_of_everything_is_one_draw_and_no_allocation),
        GPU_TEST(text_survives_trimming_and_the_end_of_its_font),
    };
    return RUN_GPU_TESTS(tests);
}
