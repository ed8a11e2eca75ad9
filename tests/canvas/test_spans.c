/* Spans, the ellipsis, and fallback by clusters. */
#include "fonts.h"

#define WITH(list) .spans = (list), .span_count = GSO_COUNT(list)

static uint32_t glyph_for(gso_context *ctx, gso_font font, const char *text)
{
    return glyphs_of(ctx, (gso_text_desc){text, .font = font}).items[0].index;
}

static void spans_of_one_font_and_size_are_shaped_together(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_text_span pair[] = {{"A"}, {""}, {"V", .color = RED}};
    const glyph_list kerned =
        glyphs_of(ctx, (gso_text_desc){.font = blocks(ctx), .size = 100, WITH(pair)});
    assert_near(kerned.items[1].position.x, 50.0, 1e-3);
    assert_int_equal(kerned.items[1].span, 2);

    const gso_font font = dejavu(ctx);
    const gso_text_span beh[] = {{"ب", .color = RED}, {"ب", .size = 30}};
    const glyph_list word = glyphs_of(ctx, (gso_text_desc){"ب", .font = font, WITH(beh)});
    const char *const forms[] = {"\ufe90", "\ufe92", "\ufe91"};
    for (int index = 0; index < 3; index++) {
        assert_int_equal(word.items[index].index, glyph_for(ctx, font, forms[index]));
        assert_int_equal(word.items[index].span, 1 - index);
    }

    const gso_text_span rest[] = {{"i fi", .color = RED}};
    const glyph_list parted = glyphs_of(ctx, (gso_text_desc){"f", .font = font, WITH(rest)});
    assert_int_equal(parted.count, 4);
    assert_int_equal(parted.items[1].index, glyph_for(ctx, font, "i"));
    assert_int_equal(parted.items[3].index, glyph_for(ctx, font, "fi"));
}

static void a_line_is_as_high_as_its_spans(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_text_span spans[] = {{"A", .size = 30}, {"A "}, {"A", .rise = -5}, {"A A"}};
    const gso_text_desc desc = {"AAA ", .font = blocks(ctx), .size = 10, .wrap_width = 25,
                                WITH(spans)};
    const glyph_list list = glyphs_of(ctx, desc);
    const float baselines[] = {8, 8, 8, 34, 34, 53, 48, 48, 48};
    assert_int_equal(list.count, GSO_COUNT(baselines));
    for (int index = 0; index < GSO_COUNT(baselines); index++) {
        assert_near(list.items[index].position.y, baselines[index], 1e-3);
    }
    assert_near(list.items[4].position.x, 18.0, 1e-3);
    assert_near(measure(ctx, desc).box.height, 55.0, 1e-3);
}

static void a_picture_is_one_character(void **state)
{
    static const uint8_t texels[4 * 2 * 4] = {0};
    gso_context *ctx = test_context(state);
    gso_text_span spans[] = {{":coin:", .picture = {make_texture(ctx, 4, 2, texels)}}, {BET}};
    gso_text_desc desc = {ALEF, .font = blocks(ctx), .size = 10, WITH(spans)};
    const glyph_list list = glyphs_of(ctx, desc);
    assert_int_equal(list.count, 3);
    assert_int_equal(list.items[0].offset, 8);
    assert_true(list.items[1].is_picture);
    assert_near(list.items[1].advance, 20.0, 1e-3);
    assert_int_equal(measure(ctx, desc).missing_count, 2);
    gso_caret caret = {2};
    assert_ok(ctx, gso_text_move_caret(ctx, &desc, GSO_CARET_LEFT, &caret));
    assert_int_equal(caret.offset, 8);

    spans[0] = (gso_text_span){.picture.size = {5, 31}};
    assert_int_equal(glyphs_of(ctx, desc).items[0].offset, 5);
    assert_near(measure(ctx, desc).box.height, 31.0, 1e-3);
    assert_near(measure(ctx, desc).ascent, 19.0, 1e-3);
    desc.wrap_width = 6;
    assert_int_equal(measure(ctx, desc).line_count, 3);

    gso_text_metrics metrics;
    spans[0] = (gso_text_span){0};
    assert_refused(ctx, gso_text_measure(ctx, &desc, &metrics), GSO_ERROR_INVALID_ARGUMENT,
                   "span 0: it has no text");
}

static void cut_text_ends_in_an_ellipsis(void **state)
{
    static const struct {
        const char *text;
        float wrap_width;
        int max_lines;
        size_t shown_length;
        int glyph_count;
    } cases[] = {
        {"AAAA", 24, 1, 4, 4},        {"AAAAA", 24, 1, 3, 4},  {"AA AAAAA", 25, 1, 2, 3},
        {"AAA AAA AAA", 26, 2, 7, 7}, {"A\nA\nA", 0, 2, 3, 3}, {"A\n", 0, 1, 1, 1},
        {"AAAA", 3, 1, 0, 1},         {"\n\n\n", 0, 2, 1, 1},
    };
    gso_context *ctx = test_context(state);
    gso_text_desc desc = {.font = blocks(ctx), .size = 10, .ellipsis = "V"};
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        desc.text = cases[index].text;
        desc.wrap_width = cases[index].wrap_width;
        desc.max_lines = cases[index].max_lines;
        const gso_text_metrics metrics = measure(ctx, desc);
        assert_int_equal(metrics.line_count, desc.max_lines);
        assert_int_equal(metrics.shown_length, cases[index].shown_length);
        assert_int_equal(metrics.glyph_count, cases[index].glyph_count);
    }

    desc = (gso_text_desc){ALEF BET ALEF BET ALEF BET, .font = dejavu(ctx), .wrap_width = 40,
                           .max_lines = 1};
    assert_int_equal(glyphs_of(ctx, desc).items[0].index, glyph_for(ctx, desc.font, "…"));
    assert_true(measure(ctx, desc).width <= 40.0f);
    gso_caret caret = {0};
    assert_ok(ctx, gso_text_move_caret(ctx, &desc, GSO_CARET_TEXT_END, &caret));
    assert_int_equal(caret.offset, measure(ctx, desc).shown_length);
}

static void letters_are_spaced_unless_they_join(void **state)
{
    gso_context *ctx = test_context(state);
    const char *const texts[] = {"fiq\xcc\x81", "ببب"};
    for (int index = 0; index < 2; index++) {
        gso_text_desc desc = {texts[index], .font = dejavu(ctx), .no_ligatures = true};
        const float width = measure(ctx, desc).width;
        desc.letter_spacing = 5;
        desc.no_ligatures = false;
        assert_near(measure(ctx, desc).width, width + (index == 0 ? 15 : 0), 1e-3);
    }
}

static void a_cluster_falls_back_whole(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_font font = block_font_create(ctx, dejavu(ctx));
    const glyph_list list = glyphs_of(ctx, (gso_text_desc){"AV\xcc\x81V", .font = font});
    const int fallbacks[] = {0, 1, 1, 0};
    assert_int_equal(list.count, GSO_COUNT(fallbacks));
    for (int index = 0; index < GSO_COUNT(fallbacks); index++) {
        assert_int_equal(list.items[index].fallback, fallbacks[index]);
    }
}

/* DejaVu has a plain smile, heart and digit of its own. */
static void emoji_prefer_a_font_in_colour(void **state)
{
    static const struct {
        const char *text;
        int fallback;
    } cases[] = {{"😀", 1},        {"❤", 0},  {"❤\ufe0f", 1},        {"1", 0}, {"1\ufe0f\u20e3", 1},
                 {"👍🏽", 1}, {"🇯🇵", 1}, {"👩\u200d👩\u200d👧", 1}};
    gso_context *ctx = test_context(state);
    const gso_font emoji = font_from(ctx, (gso_font_desc){TEST_EMOJI_FONT});
    const gso_font font = font_from(ctx, (gso_font_desc){TEST_FONT, .fallback = emoji});
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        const glyph_list list = glyphs_of(ctx, (gso_text_desc){cases[index].text, .font = font});
        assert_int_equal(list.count, 1);
        assert_int_equal(list.items[0].fallback, cases[index].fallback);
    }
    assert_int_equal(glyphs_of(ctx, (gso_text_desc){"😀\ufe0e", .font = font}).items[0].fallback, 0);

    if (gso_system_fonts_are_supported()) {
        gso_system_font_desc named = {"DejaVu Sans"};
        const gso_text_desc dragon = {"🐉", .font = gso_font_create_system(ctx, &named)};
        assert_int_equal(measure(ctx, dragon).missing_count, 0);
        named.no_system_fallback = true;
        assert_false(gso_font_has_character(ctx, gso_font_create_system(ctx, &named), 0x1f409));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(spans_of_one_font_and_size_are_shaped_together),
        GPU_TEST(a_line_is_as_high_as_its_spans),
        GPU_TEST(a_picture_is_one_character),
        GPU_TEST(cut_text_ends_in_an_ellipsis),
        GPU_TEST(letters_are_spaced_unless_they_join),
        GPU_TEST(a_cluster_falls_back_whole),
        GPU_TEST(emoji_prefer_a_font_in_colour),
    };
    return RUN_GPU_TESTS(tests);
}
