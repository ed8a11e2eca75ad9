/* Where lines, words and clusters break. It is built with ICU, and again with the rules that stand
 * in for it. The font need not have the characters: each missing one is 4 units wide. */
#include "fonts.h"

#include "canvas/text/breaks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef TEST_HAS_ICU
#include <unicode/uchar.h>
#endif

#define UNICODE_TESTS "/usr/share/unicode/auxiliary/"

static int first_line_length(gso_context *ctx, gso_font font, const char *text, int room)
{
    const gso_text_desc desc = {text, .font = font, .size = 10,
                                .wrap_width = 4.0f * (float)room + 1};
    const glyph_list list = glyphs_of(ctx, desc);
    int length = 0;
    while (length < list.count && list.items[length].line == 0) {
        length++;
    }
    return length;
}

static void marks_stay_with_their_ideographs(void **state)
{
    static const char *const closing[] = {"。", "、", "；", "：", "！", "？", "〕", "］",
                                          "｝", "）", "」", "】", "〗", "〛", "｣",  "％",
                                          "℃",  "ー", "ッ", "ょ", "々", "…"};
    static const char *const opening[] = {"〔", "［", "｛", "（", "「",
                                          "【", "〖", "｢",  "￥", "＄"};
    gso_context *ctx = test_context(state);
    const gso_font font = blocks(ctx);
    char text[32];
    assert_int_equal(first_line_length(ctx, font, "一二三四五", 3), 3);
    for (int index = 0; index < GSO_COUNT(closing); index++) {
        snprintf(text, sizeof text, "一二三%s四", closing[index]);
        assert_int_equal(first_line_length(ctx, font, text, 3), 2);
    }
    for (int index = 0; index < GSO_COUNT(opening); index++) {
        snprintf(text, sizeof text, "一二%s三四", opening[index]);
        assert_int_equal(first_line_length(ctx, font, text, 3), 2);
    }
}

static void a_cluster_is_never_parted(void **state)
{
    static const char *const clusters[] = {
        "e\xcc\x81\xcc\xa3", "👍🏽",           "🇯🇵", "👩\u200d👩\u200d👧",
        "1\ufe0f\u20e3",     "\u1112\u1161\u11ab", "น้ำ"};
    gso_context *ctx = test_context(state);
    char text[128];
    const gso_text_desc desc = {text, .font = blocks(ctx), .wrap_width = 1};
    for (int index = 0; index < GSO_COUNT(clusters); index++) {
        snprintf(text, sizeof text, "%s%s", clusters[index], clusters[index]);
        assert_int_equal(measure(ctx, desc).line_count, 2);
        gso_caret caret = {0};
        assert_ok(ctx, gso_text_move_caret(ctx, &desc, GSO_CARET_NEXT, &caret));
        assert_int_equal(caret.offset, strlen(clusters[index]));
    }
}

static void words_keep_their_apostrophes_and_points(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_text_desc desc = {"don't,  3.14 (snake_case)", .font = blocks(ctx)};
    const size_t ends[] = {5, 12, 24, 25};
    gso_caret caret = {0};
    for (int index = 0; index < GSO_COUNT(ends); index++) {
        assert_ok(ctx, gso_text_move_caret(ctx, &desc, GSO_CARET_NEXT_WORD, &caret));
        assert_int_equal(caret.offset, ends[index]);
    }
}

static void a_soft_hyphen_shows_only_where_it_breaks(void **state)
{
    gso_context *ctx = test_context(state);
    gso_text_desc desc = {"extra\u00adordinary", .font = dejavu(ctx)};
    const float whole = measure(ctx, (gso_text_desc){"extraordinary", .font = desc.font}).width;
    assert_near(measure(ctx, desc).width, whole, 0.01);
    desc.wrap_width = whole - 1.0f;
    const glyph_list list = glyphs_of(ctx, desc);
    assert_int_equal(list.items[5].index,
                     glyphs_of(ctx, (gso_text_desc){"-", .font = desc.font}).items[0].index);
    assert_int_equal(list.items[5].line, 0);
    assert_int_equal(list.items[6].line, 1);
}

#ifdef TEST_HAS_ICU

static void thai_breaks_between_words(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_font font = blocks(ctx);
    assert_int_equal(first_line_length(ctx, font, "ภาษาไทยงาม", 6), 4); /* ภาษา ไทย งาม */
    assert_int_equal(first_line_length(ctx, font, "ภาษาไทยงาม", 9), 7);
}

/* A case is like "÷ 0020 × 0308 ÷ 0020 ÷ # why". */
static bool passes(gso_context *ctx, gso_break_kind kind, char *line)
{
    uint32_t code_points[256];
    bool expected[256];
    size_t count = 0;
    for (char *word = strtok(line, " \t"); word && *word != '#'; word = strtok(NULL, " \t")) {
        if (*word & 0x80) {
            expected[count] = strcmp(word, "÷") == 0;
        } else {
            code_points[count++] = (uint32_t)strtoul(word, NULL, 16);
        }
    }
    uint8_t flags[256] = {0};
    assert_ok(ctx, gso_breaks_find(ctx, kind, NULL, code_points, count, flags));
    for (size_t index = 1; index < count; index++) {
        if ((flags[index] != 0) != expected[index]) {
            return false;
        }
    }
    return true;
}

static int count_failures(gso_context *ctx, gso_break_kind kind, const char *path, int least_count)
{
    size_t size = 0;
    char *file = test_read_file(path, &size);
    if (!file || !strstr(file, "Test-" U_UNICODE_VERSION ".")) {
        free(file);
        skip(); /* Debian's unicode-data is absent, or not of ICU's version */
        return 0;
    }
    int count = 0;
    int failures = 0;
    for (char *line = file, *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        if (*line & 0x80) {
            count++;
            failures += !passes(ctx, kind, line);
        }
    }
    free(file);
    assert_true(count >= least_count);
    return failures;
}

static void unicodes_own_cases_pass(void **state)
{
    gso_context *ctx = test_context(state);
    assert_int_equal(
        count_failures(ctx, GSO_BREAK_CLUSTER, UNICODE_TESTS "GraphemeBreakTest.txt", 600), 0);
    /* ICU departs from the default on purpose in 22 cases of Unicode 15: it does not break after a
     * hyphen that starts a word, or between a point or comma and a digit. */
    assert_in_range(count_failures(ctx, GSO_BREAK_LINE, UNICODE_TESTS "LineBreakTest.txt", 7000), 0,
                    22);
}

#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(marks_stay_with_their_ideographs),
        GPU_TEST(a_cluster_is_never_parted),
        GPU_TEST(words_keep_their_apostrophes_and_points),
        GPU_TEST(a_soft_hyphen_shows_only_where_it_breaks),
#ifdef TEST_HAS_ICU
        GPU_TEST(thai_breaks_between_words),
        GPU_TEST(unicodes_own_cases_pass),
#endif
    };
    return RUN_GPU_TESTS(tests);
}
