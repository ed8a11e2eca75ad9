/* Runs that are set from a table of pairs, against HarfBuzz's shaping of each whole run. */
#include "fonts.h"

#include "canvas/text/font.h"
#include "canvas/text/run_shaper.h"

enum {
    RUN_COUNT = 2500,
    MAX_LENGTH = 12
};

/* Words that ligate, kern or change with their context, and characters that HarfBuzz treats apart.
 */
static const uint_least32_t *const words[] = {
    U"AV",  U"To",     U"Wa",      U"Y.",     U"r,",     U" ",      U" ",      U"1",  U"11",
    U"74",  U"0",      U"Level",   U"ill",    U"tt",     U"st",     U"Th",     U"ij", U"f",
    U"ffi", U"->",     U"3x9",     U":",      U"-",      U"...",    U"(",      U"/",  U"www",
    U"é",   U"\u00df", U"l\u00b7", U"\u00ad", U"\u0301", U"\u2044", U"\u00a0", U"Гд", U"Αυ"};

static size_t make_run(uint64_t *seed, uint32_t *code_points)
{
    size_t count = 0;
    for (uint32_t left = 1 + test_random(seed) % 4; left > 0; left--) {
        const uint_least32_t any[] = {' ' + test_random(seed) % 0x160, 0};
        const uint_least32_t ascii[] = {' ' + test_random(seed) % 95, 0};
        const uint32_t choice = test_random(seed) % (2 * GSO_COUNT(words));
        const uint_least32_t *word = choice % 8 ? ascii : any;
        word = choice < GSO_COUNT(words) ? words[choice] : word;
        while (*word && count < MAX_LENGTH) {
            code_points[count++] = *word++;
        }
    }
    return count;
}

static void assert_as_harfbuzz(const gso_run_shaper *shaper, const gso_run_request *request)
{
    const gso_shaping_style *style = &request->style;
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_add_codepoints(buffer, request->code_points, (int)request->count,
                             (unsigned)request->start, (int)(request->end - request->start));
    hb_buffer_set_segment_properties(
        buffer, &(hb_segment_properties_t){HB_DIRECTION_LTR, style->script, style->language});
    hb_feature_t features[GSO_MAX_STYLE_FEATURES];
    hb_shape(style->font, buffer, features, gso_style_features(style, features));
    unsigned count = 0;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
    assert_int_equal(shaper->glyph_count, count);
    for (unsigned index = 0; index < count; index++) {
        const gso_shaped_glyph expected = {infos[index].codepoint, infos[index].cluster,
                                           places[index].x_advance, places[index].x_offset,
                                           places[index].y_offset};
        assert_memory_equal(&shaper->glyphs[index], &expected, sizeof expected);
    }
    hb_buffer_destroy(buffer);
}

/* Returns how many runs came from tables. */
static size_t compare_runs(gso_context *ctx, gso_font handle)
{
    const gso_font_data *font = gso_font_get(ctx, handle);
    const gso_shaping_style styles[] = {
        {font->shaper, NULL, HB_SCRIPT_LATIN, .has_kerning = true, .has_ligatures = true},
        {font->shaper, NULL, HB_SCRIPT_LATIN},
        {font->shaper, NULL, HB_SCRIPT_COMMON, .has_kerning = true, .has_ligatures = true},
        {font->shaper, NULL, HB_SCRIPT_CYRILLIC, .has_kerning = true},
        {font->shaper, hb_language_from_string("ca", -1), HB_SCRIPT_LATIN, .has_kerning = true,
         .has_ligatures = true},
    };
    gso_run_shaper shaper = {0};
    uint64_t seed = 7;
    for (size_t round = 0; round < RUN_COUNT * GSO_COUNT(styles); round++) {
        uint32_t code_points[1 + MAX_LENGTH] = {'A'};
        const size_t end = 1 + make_run(&seed, code_points + 1);
        const gso_run_request request = {
            styles[round % GSO_COUNT(styles)], font->serial, code_points, end, 1, end};
        assert_true(gso_run_shaper_shape(&shaper, NULL, &request));
        assert_as_harfbuzz(&shaper, &request);
    }
    const size_t count = shaper.table_run_count;
    gso_run_shaper_free(&shaper);
    return count;
}

static void tables_give_what_harfbuzz_does(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_font_variation weight = {"wght", 650};
    const gso_font_desc descs[] = {
        {TEST_FONT},
        {TEST_POSTSCRIPT_FONT},
        {TEST_VARIABLE_FONT},
        {TEST_VARIABLE_FONT, .variations = &weight, .variation_count = 1},
    };
    assert_true(compare_runs(ctx, blocks(ctx)) > 0);
    for (size_t index = 0; index < GSO_COUNT(descs); index++) {
        assert_true(compare_runs(ctx, font_from(ctx, descs[index])) > RUN_COUNT / 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(tables_give_what_harfbuzz_does),
    };
    return RUN_GPU_TESTS(tests);
}
