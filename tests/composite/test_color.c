#include "reference.h"

#include <locale.h>
#include <math.h>
#include <string.h>

static const char swap_table[] =
    "LUT_3D_SIZE 2\n0 0 0\n0 1 0\n0 0 1\n0 1 1\n1 0 0\n1 1 0\n1 0 1\n1 1 1\n";

static gso_lut lut_of(gso_context *ctx, const char *text)
{
    const gso_lut_desc desc = {.path = "look.cube", .text = text, .text_size = strlen(text)};
    return gso_lut_create(ctx, &desc);
}

static const uint8_t *graded(studio work, gso_lut lut, float r, float g, float b)
{
    assert_created(work.ctx, lut);
    const gso_picture color = solid(work, 1, 1, r, g, b, 0.6f);
    return render(work, gso_picture_grade(work.ctx, color, &(gso_grade_desc){lut})).pixels;
}

static void a_matrix_works_on_straight_colour_and_clamps(void **state)
{
    const studio work = begin(state);
    const gso_color_matrix_desc desc = {
        {{0, 1, 0, 0, 0}, {-1, 0, 0, 0, 1}, {0, 0, 9, 0, 0}, {0, 0, 0, 0.5f, 0.2f}}};
    const gso_picture color = solid(work, 1, 1, 0.2f, 0.4f, 0.6f, 0.8f);
    assert_pixel(render(work, gso_picture_color_matrix(work.ctx, color, &desc)).pixels, 102, 204,
                 255, 153, 0);
}

static void adjustments_follow_the_css_filter_functions(void **state)
{
    static const struct {
        gso_adjust_desc desc;
        int expected[4];
    } cases[] = {
        {{.hue = 0}, {204, 102, 51, 255}},
        {{.brightness = GSO_GIVEN(0.4f)}, {82, 41, 20, 255}},
        {{.contrast = GSO_GIVEN(1.5f)}, {242, 89, 13, 255}},
        {{.saturation = GSO_GIVEN(0)}, {120, 120, 120, 255}},
        {{.hue = (float)(PI / 2)}, {51, 149, 36, 255}},
        {{.opacity = GSO_GIVEN(0.2f)}, {204, 102, 51, 51}},
    };
    const studio work = begin(state);
    const gso_picture color = solid(work, 1, 1, 0.8f, 0.4f, 0.2f, 1);
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        const int *wanted = cases[index].expected;
        assert_pixel(render(work, gso_picture_adjust(work.ctx, color, &cases[index].desc)).pixels,
                     wanted[0], wanted[1], wanted[2], wanted[3], 0);
    }
}

static void tone_mapping_brings_bright_light_into_range(void **state)
{
    const studio work = begin(state);
    float light[2][4] = {{0.25f, 0.25f, 0.25f, 1}, {4, 4, 4, 1}};
    const gso_image image = {2, 1, GSO_FORMAT_RGBA32F, .pixels = light};
    gso_tone_map_desc desc = {.exposure = GSO_GIVEN(2)};
    const float *mapped =
        render_as(work, gso_picture_tone_map(work.ctx, picture_of(work, image), &desc), image,
                  (gso_output_desc){0})
            .pixels;
    /* PBR Neutral takes off 0.04, and compresses what then lies above 0.76. */
    assert_near(mapped[0], 0.46, 1e-5);
    assert_near(mapped[4], 1.0 - 0.24 * 0.24 / (7.96 + 0.24 - 0.76), 1e-5);

    desc.curve = GSO_TONE_MAP_NONE;
    mapped = render_as(work, gso_picture_tone_map(work.ctx, picture_of(work, image), &desc), image,
                       (gso_output_desc){0})
                 .pixels;
    assert_near(mapped[4], 8.0, 1e-5);

    /* AgX takes middle grey to a half, for a display whose power is 2.2. Its fit is good to 1%. */
    desc = (gso_tone_map_desc){GSO_TONE_MAP_AGX, GSO_GIVEN(0.72f)};
    mapped = render_as(work, gso_picture_tone_map(work.ctx, picture_of(work, image), &desc), image,
                       (gso_output_desc){0})
                 .pixels;
    assert_near(mapped[0], 0.2176, 0.005);
}

static void a_3d_table_has_red_changing_fastest(void **state)
{
    const studio work = begin(state);
    const gso_lut lut = lut_of(work.ctx, swap_table);
    const gso_image image = noise_image(16, 16, 1, true);
    const plane source = plane_of(image, false);
    const plane expected = plane_of(image, false);
    for (int index = 0; index < 16 * 16 * 4; index++) {
        const int from = index % 4 == 3 ? index : index - index % 4 + (index % 4 + 2) % 3;
        expected.values[index] = 0.75 * source.values[from] + 0.25 * source.values[index];
    }
    const gso_grade_desc desc = {lut, GSO_GIVEN(0.75f)};
    const gso_picture picture = gso_picture_grade(work.ctx, picture_of(work, image), &desc);
    assert_ok(work.ctx, gso_lut_destroy(work.ctx, lut));
    assert_matches(work, picture, expected, 0.51);
}

static void a_3d_table_is_interpolated_tetrahedrally(void **state)
{
    const studio work = begin(state);
    const gso_vec3 entries[8] = {[1] = {1, 0, 0}, [3] = {0, 1, 0}, [7] = {0, 0, 1}};
    const gso_lut lut =
        gso_lut_create(work.ctx, &(gso_lut_desc){.entries = entries, .size = 2, .is_3d = true});
    assert_pixel(graded(work, lut, 1.0f, 0.6f, 0.4f), 102, 51, 102, 153, 0);
    assert_pixel(graded(work, lut, 0.4f, 0.4f, 0.4f), 0, 0, 102, 153, 0);
}

static void a_long_1d_table_treats_the_channels_apart(void **state)
{
    const studio work = begin(state);
    gso_vec3 *entries = scratch(1000 * sizeof *entries);
    for (int index = 0; index < 1000; index++) {
        const float input = (float)index / 999.0f;
        entries[index] = (gso_vec3){input * input, 1.0f - input, input};
    }
    const gso_lut_desc desc = {.entries = entries, .size = 1000, .domain_max = {1, 1, 2}};
    assert_pixel(graded(work, gso_lut_create(work.ctx, &desc), 0.6f, 1.0f, 0.8f), 92, 0, 102, 153,
                 0);
}

static void a_shaper_comes_before_its_3d_table(void **state)
{
    const studio work = begin(state);
    const gso_lut lut =
        lut_of(work.ctx, "LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE 0 2\nLUT_3D_SIZE 2\n0 0 0\n2 1 0\n"
                         "0 0 0\n0 1 0\n0 0 1\n0 1 1\n1 0 0\n1 1 0\n1 0 1\n1 1 1\n");
    assert_pixel(graded(work, lut, 0.2f, 0.8f, 1.0f), 0, 51, 102, 153, 0);
}

static void cube_files_load_as_people_save_them(void **state)
{
    static const char *const spellings[] = {
        "LUT_1D_SIZE 2\n0.2 0.2 0.2\n1 0.6 0.2\n",
        "\xEF\xBB\xBFLUT_1D_SIZE 2\r\n0.2 0.2 0.2\r\n1 0.6 0.2",
        "LUT_1D_SIZE 2\r0.2 0.2 0.2\r1 0.6 0.2\r",
        "# made by\nTITLE \"No. #1 \xC3\xA9t\xC3\xA9\"\n\n lut_1d_size\t2 \n.2 .2 .2\n1 .6 .2\n",
        "LUT_1D_SIZE 2\n.2 2e-1 +0.20 # dark\n1. 6E-01 0.2\n\n",
        "DOMAIN_MAX 1 1 1\nLUT_1D_SIZE 2\nDOMAIN_MIN 0.0 -0 0\n0.2 0.2 0.2\n1 0.6 0.2\n",
    };
    const studio work = begin(state);
    for (int pass = 0; pass < 2; pass++) {
        setlocale(LC_NUMERIC, pass == 0 ? "de_DE.UTF-8" : "C"); /* where it is installed */
        for (int index = 0; index < GSO_COUNT(spellings); index++) {
            const test_path path = test_write_file("caf\xC3\xA9 look.CUBE", spellings[index],
                                                   strlen(spellings[index]));
            const gso_lut lut = gso_lut_create(work.ctx, &(gso_lut_desc){.path = path.text});
            assert_pixel(graded(work, lut, 0.5f, 0.5f, 0.5f), 153, 102, 51, 153, 0);
        }
    }
}

static void damaged_cube_files_are_refused_with_the_cause(void **state)
{
    static const char *const cases[][2] = {
        {"", "no LUT_1D_SIZE"},
        {"0 0 0\n", "line 1: LUT_1D_SIZE or LUT_3D_SIZE must come before"},
        {"LUT_1D_SIZE 2\r\n0 0 0\r\n0,5 1 1\r\n",
         "line 3: \"0,5\" is not a number: decimals take a point"},
        {"LUT_1D_SIZE 2\n0 0 0\n1 1 nan\n", "\"nan\" is not a number"},
        {"LUT_1D_SIZE 2\n0 0 0\n1 1 1e99\n", "too large"},
        {"LUT_1D_SIZE 2\n0.0 0.0 0.0\n1 1\n", "3 numbers are expected, not 2"},
        {"LUT_1D_SIZE 2\n0.0 0.0 0.0\n", "1 of 2 entries"},
        {"LUT_1D_SIZE 2\n0 0 0\n1 1 1\n1 1 1\n", "more than the 2"},
        {"LUT_1D_SIZE 2.5\n", "whole number"},
        {"LUT_1D_SIZE 2\nLUT_1D_SIZE 2\n", "twice"},
        {"LUT_3D_SIZE 256\n0 0 0\n", "too short for 16777216 entries"},
        {"\x89PNG\r\n", "LUT \"look.cube\": line 1: \"?PNG\""},
        {"\xFF\xFEL", "UTF-16"},
    };
    gso_context *ctx = test_context(state);
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        assert_not_created(ctx, lut_of(ctx, cases[index][0]), GSO_ERROR_FORMAT, cases[index][1]);
    }
    assert_not_created(ctx, lut_of(ctx, "LUT_3D_SIZE 4000000000\n"), GSO_ERROR_LIMIT, "256");
    assert_not_created(ctx, lut_of(ctx, "LUT_1D_SIZE 2\nDOMAIN_MIN 0 1 0\n0 0 0\n1 1 1"),
                       GSO_ERROR_INVALID_ARGUMENT, "domain");
    assert_not_created(ctx, gso_lut_create(ctx, &(gso_lut_desc){.path = "absent.cube"}),
                       GSO_ERROR_FILE, "absent.cube");
    assert_not_created(ctx, gso_lut_create(ctx, &(gso_lut_desc){0}), GSO_ERROR_INVALID_ARGUMENT,
                       "entries");
}

static gso_lut corpus_lut(studio work, const char *relative)
{
    const test_path path = test_corpus_path(relative);
    const gso_lut lut = gso_lut_create(work.ctx, &(gso_lut_desc){.path = path.text});
    assert_created(work.ctx, lut);
    return lut;
}

static void the_public_tables_load(void **state)
{
    const studio work = begin(state);
    corpus_lut(work, "images/luts/ACES_Proxy_10_to_ACES.cube");
    corpus_lut(work, "images/luts/Colour_Correct.cube");
    corpus_lut(work, "images/luts/Three_Dimensional_Table.cube");
    corpus_lut(work, "images/luts/eotf_sRGB_3D.cube");
    assert_pixel(graded(work, corpus_lut(work, "images/luts/Unit.cube"), 0.2f, 0.4f, 0.8f), 51, 102,
                 204, 153, 0);
    assert_pixel(
        graded(work, corpus_lut(work, "images/luts/RGB_1_0.5_0.25.cube"), 0.2f, 0.4f, 0.8f), 51, 51,
        51, 153, 0);
    assert_pixel(graded(work, corpus_lut(work, "images/luts/Demo.cube"), 0.2f, 0.4f, 0.8f), 51, 102,
                 204, 153, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_matrix_works_on_straight_colour_and_clamps),
        GPU_TEST(adjustments_follow_the_css_filter_functions),
        GPU_TEST(tone_mapping_brings_bright_light_into_range),
        GPU_TEST(a_3d_table_has_red_changing_fastest),
        GPU_TEST(a_3d_table_is_interpolated_tetrahedrally),
        GPU_TEST(a_long_1d_table_treats_the_channels_apart),
        GPU_TEST(a_shaper_comes_before_its_3d_table),
        GPU_TEST(cube_files_load_as_people_save_them),
        GPU_TEST(damaged_cube_files_are_refused_with_the_cause),
        GPU_TEST(the_public_tables_load),
    };
    return RUN_GPU_TESTS(tests);
}
