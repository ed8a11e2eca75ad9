/* From UTF-8 to placed glyphs. */
#include "fonts.h"

#define REPLACEMENT "\xef\xbf\xbd"

static void assert_offsets(glyph_list list, const size_t *offsets, int count)
{
    assert_int_equal(list.count, count);
    for (int index = 0; index < count; index++) {
        assert_int_equal(list.items[index].offset, offsets[index]);
    }
}

static void damaged_utf8_becomes_the_replacement_character(void **state)
{
    static const char *const cases[][2] = {
        {"A\xe7"
         "B",
         "A" REPLACEMENT "B"},
        {"\xf0\x9f\x98", REPLACEMENT},
        {"\xc0\xaf", REPLACEMENT REPLACEMENT},
        {"\xed\xa0\x80", REPLACEMENT REPLACEMENT REPLACEMENT},
        {"\xf4\x90"
         "A",
         REPLACEMENT REPLACEMENT "A"},
        {"\xc3\xa7", "c\xcc\xa7"}, /* a c with a cedilla, whole and in two parts */
    };
    gso_context *ctx = test_context(state);
    const gso_font font = dejavu(ctx);
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        const glyph_list actual = glyphs_of(ctx, (gso_text_desc){cases[index][0], .font = font});
        const glyph_list expected = glyphs_of(ctx, (gso_text_desc){cases[index][1], .font = font});
        assert_int_equal(actual.count, expected.count);
        for (int glyph = 0; glyph < actual.count; glyph++) {
            assert_int_not_equal(actual.items[glyph].index, 0);
            assert_int_equal(actual.items[glyph].index, expected.items[glyph].index);
        }
    }
    const gso_text_metrics smile = measure(ctx, (gso_text_desc){"\xf0\x9f\x98\x80", .font = font});
    assert_int_equal(smile.glyph_count, 1);
    assert_int_equal(smile.missing_count, 0);
}

static void a_pair_is_kerned_once(void **state)
{
    gso_context *ctx = test_context(state);
    gso_text_desc desc = {"AV", .font = blocks(ctx), .size = 100};
    assert_near(measure(ctx, desc).width, 110.0, 1e-3);
    desc.no_kerning = true;
    assert_near(measure(ctx, desc).width, 120.0, 1e-3);
}

static void ligatures_and_joining_forms_are_used(void **state)
{
    gso_context *ctx = test_context(state);
    gso_text_desc desc = {"fi", .font = dejavu(ctx), .language = "en"};
    assert_int_equal(measure(ctx, desc).glyph_count, 1);
    desc.no_ligatures = true;
    assert_int_equal(measure(ctx, desc).glyph_count, 2);

    /* Three of the Arabic beh, against the code points of its final, medial and initial forms. */
    desc.text = "\xd8\xa8\xd8\xa8\xd8\xa8";
    const glyph_list word = glyphs_of(ctx, desc);
    const char *const forms[] = {"\xef\xba\x90", "\xef\xba\x92", "\xef\xba\x91"};
    for (int index = 0; index < 3; index++) {
        desc.text = forms[index];
        assert_int_equal(word.items[index].index, glyphs_of(ctx, desc).items[0].index);
    }
}

static void mixed_directions_are_ordered_line_by_line(void **state)
{
    gso_context *ctx = test_context(state);
    gso_text_desc desc = {"a " ALEF BET " 12 b", .font = dejavu(ctx)};
    assert_offsets(glyphs_of(ctx, desc), (size_t[]){0, 1, 7, 8, 6, 4, 2, 9, 10}, 9);
    desc.direction = GSO_DIRECTION_RIGHT_TO_LEFT;
    assert_offsets(glyphs_of(ctx, desc), (size_t[]){10, 9, 7, 8, 6, 4, 2, 1, 0}, 9);

    desc = (gso_text_desc){ALEF BET " " BET ALEF, .font = desc.font, .wrap_width = 30};
    const glyph_list wrapped = glyphs_of(ctx, desc);
    assert_offsets(wrapped, (size_t[]){2, 0, 7, 5}, 4);
    assert_true(wrapped.items[1].right_to_left);
    assert_near(wrapped.items[1].position.x + wrapped.items[1].advance, 30.0, 1e-3);
    assert_int_equal(wrapped.items[2].line, 1);
}

static void missing_characters_go_to_the_fallback_or_glyph_zero(void **state)
{
    gso_context *ctx = test_context(state);
    gso_text_desc desc = {"A\xce\x91", .font = blocks(ctx), .size = 100};
    assert_false(gso_font_has_character(ctx, desc.font, 0x391));
    assert_int_equal(measure(ctx, desc).missing_count, 1);
    assert_near(measure(ctx, desc).width, 100.0, 1e-3);

    const gso_font fallback = dejavu(ctx);
    desc.font = block_font_create(ctx, fallback);
    assert_ok(ctx, gso_font_destroy(ctx, fallback));
    assert_true(gso_font_has_character(ctx, desc.font, 0x391));
    const glyph_list list = glyphs_of(ctx, desc);
    assert_int_equal(list.items[0].fallback, 0);
    assert_int_equal(list.items[1].fallback, 1);
    assert_near(list.items[1].advance, 100.0 * 1401 / 2048, 1e-3); /* from DejaVu's hmtx */
}

static void lines_wrap_where_they_may(void **state)
{
    static const struct {
        const char *text;
        float wrap_width;
        int line_count;
        float width;
    } cases[] = {
        {"", 0, 1, 0},
        {"A\r\nAA\n", 0, 3, 12},
        {"A\tA", 0, 1, 20},
        {"AA AA AA", 26, 2, 26},
        {"AA AA AA", 25, 3, 12},
        {"AA     A", 13, 2, 12},
        {"AAAAA", 13, 3, 12},
        {"AA", 1, 2, 6},
        {"A-AAA", 18, 2, 18},
        {"A A\xc2\xa0"
         "A",
         15, 2, 14},                                       /* not at a no-break space */
        {"\xe4\xb8\x80\xe4\xb8\x80\xe3\x80\x82", 9, 2, 8}, /* nor before an ideographic stop */
    };
    gso_context *ctx = test_context(state);
    gso_text_desc desc = {.font = blocks(ctx), .size = 10};
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        desc.text = cases[index].text;
        desc.wrap_width = cases[index].wrap_width;
        assert_int_equal(measure(ctx, desc).line_count, cases[index].line_count);
        assert_near(measure(ctx, desc).width, cases[index].width, 1e-3);
    }
    assert_int_equal(glyphs_of(ctx, desc).items[1].line, 1);
}

static void alignment_and_pivot_place_the_lines(void **state)
{
    gso_context *ctx = test_context(state);
    gso_text_desc desc = {"AAA\nAV", 5, blocks(ctx), 10, {100, 50}, {0.5f, 1}, .line_spacing = 2};
    const gso_text_metrics metrics = measure(ctx, desc);
    assert_near(metrics.box.x, 91.0, 1e-3);
    assert_near(metrics.box.y, 20.0, 1e-3);
    assert_near(metrics.box.height, 30.0, 1e-3);
    assert_near(metrics.ascent, 8.0, 1e-3);
    for (desc.align = GSO_ALIGN_LEFT; desc.align <= GSO_ALIGN_RIGHT; desc.align++) {
        const gso_glyph last = glyphs_of(ctx, desc).items[3];
        assert_near(last.position.x, 91.0 + 6.0 * (desc.align - GSO_ALIGN_LEFT), 1e-3);
        assert_near(last.position.y, 48.0, 1e-3);
    }
}

static void what_is_no_font_is_refused(void **state)
{
    static const char prose[] = "This is not a font, although it is long enough to look into.";
    gso_context *ctx = test_context(state);
    const test_path path = test_write_file("notes.ttf", prose, sizeof prose);
    const gso_font_desc desc = {path.text};
    if (!gso_text_is_supported()) {
        assert_not_created(ctx, gso_font_create(ctx, &desc), GSO_ERROR_UNSUPPORTED, "FreeType");
        return;
    }
    assert_not_created(ctx, gso_font_create(ctx, &desc), GSO_ERROR_FORMAT, "notes.ttf");
    assert_not_created(ctx, gso_font_create(ctx, &(gso_font_desc){.data = prose}), GSO_ERROR_FORMAT,
                       "not a TrueType");
    assert_not_created(ctx, gso_font_create(ctx, &(gso_font_desc){"absent.ttf"}), GSO_ERROR_FILE,
                       "absent.ttf");
    gso_text_metrics metrics;
    const gso_text_desc shrunk = {"A", .font = dejavu(ctx), .size = -1};
    assert_refused(ctx, gso_text_measure(ctx, &shrunk, &metrics), GSO_ERROR_INVALID_ARGUMENT,
                   "negative");
    assert_not_created(ctx, gso_font_create(ctx, &(gso_font_desc){TEST_FONT, .face_index = 1}),
                       GSO_ERROR_INVALID_ARGUMENT, "no face 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(damaged_utf8_becomes_the_replacement_character),
        GPU_TEST(a_pair_is_kerned_once),
        GPU_TEST(ligatures_and_joining_forms_are_used),
        GPU_TEST(mixed_directions_are_ordered_line_by_line),
        GPU_TEST(missing_characters_go_to_the_fallback_or_glyph_zero),
        GPU_TEST(lines_wrap_where_they_may),
        GPU_TEST(alignment_and_pivot_place_the_lines),
        GPU_TEST(what_is_no_font_is_refused),
    };
    return RUN_GPU_TESTS(tests);
}
