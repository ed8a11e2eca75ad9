/* The named tolerances. drivers/ has the parts of the examples paths_tour and pond in which
 * llvmpipe (Mesa 22.3) and an NVIDIA H200 (580.178) differ most. */
#include "test.h"

#include <math.h>
#include <stdio.h>

typedef struct pair {
    gso_image actual;
    gso_image expected;
} pair;

static gso_difference difference;
static gso_error error;

static pair load_pair(const char *kind)
{
    test_path paths[2];
    snprintf(paths[0].text, sizeof paths[0].text, DRIVERS_FOLDER "/%s-nvidia.png", kind);
    snprintf(paths[1].text, sizeof paths[1].text, DRIVERS_FOLDER "/%s-llvmpipe.png", kind);
    return (pair){test_load_image(paths[0].text), test_load_image(paths[1].text)};
}

static pair blank_pair(int width, int height, gso_format format)
{
    pair images;
    const gso_image_desc desc = {width, height, format, GSO_COLOR_SPACE_SRGB, GSO_ALPHA_STRAIGHT};
    assert_int_equal(gso_image_create(&desc, &images.actual, NULL), GSO_OK);
    assert_int_equal(gso_image_create(&desc, &images.expected, NULL), GSO_OK);
    return images;
}

static void free_pair(pair *images)
{
    gso_image_free(&images->actual);
    gso_image_free(&images->expected);
}

static void add(const gso_image *image, gso_rect area, int channel, int amount)
{
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            uint8_t *value =
                (uint8_t *)image->pixels + 4 * (size_t)(y * image->width + x) + channel;
            assert_in_range(*value + amount, 0, 255);
            *value = (uint8_t)(*value + amount);
        }
    }
}

static gso_result compare(const pair *images, gso_tolerance tolerance)
{
    return gso_image_compare(&(gso_compare_desc){&images->actual, &images->expected, tolerance},
                             &difference, &error);
}

/* Changes the green of an area, compares, and puts it back. */
static gso_result compare_changed(const pair *images, gso_tolerance tolerance, gso_rect area,
                                  int amount)
{
    add(&images->actual, area, 1, amount);
    const gso_result result = compare(images, tolerance);
    add(&images->actual, area, 1, -amount);
    return result;
}

static void in_2d_drivers_agree_and_faults_do_not(void **state)
{
    (void)state;
    pair images = load_pair("2d");
    const gso_tolerance named = gso_tolerance_2d();
    assert_int_equal(compare(&images, (gso_tolerance){.channel = 2}), GSO_ERROR_CHECK_FAILED);
    assert_int_equal(compare(&images, named), GSO_OK);
    assert_int_equal(compare_changed(&images, named, (gso_rect){9, 9, 1, 1}, 60),
                     GSO_ERROR_CHECK_FAILED);
    assert_int_equal(compare_changed(&images, named, (gso_rect){0, 0, 20, 20}, 8),
                     GSO_ERROR_CHECK_FAILED);
    free_pair(&images);
}

static void in_3d_drivers_agree_and_faults_do_not(void **state)
{
    (void)state;
    pair images = load_pair("3d");
    const gso_tolerance named = gso_tolerance_3d();
    assert_int_equal(compare(&images, gso_tolerance_2d()), GSO_ERROR_CHECK_FAILED);
    assert_int_equal(compare(&images, named), GSO_OK);
    /* This object is within the share of pixels that may differ. */
    assert_error(&error, compare_changed(&images, named, (gso_rect){101, 9, 5, 5}, -70),
                 GSO_ERROR_CHECK_FAILED, "the patch 4x4+102+10");
    assert_int_equal(compare_changed(&images, named, (gso_rect){90, 0, 30, 30}, -10),
                     GSO_ERROR_CHECK_FAILED);
    free_pair(&images);
}

static void premultiplied_colour_counts_as_far_as_it_shows(void **state)
{
    (void)state;
    pair images = blank_pair(1, 1, GSO_FORMAT_RGBA8);
    const gso_rect all = {0, 0, 1, 1};
    add(&images.actual, all, 3, 51);
    add(&images.expected, all, 3, 51);
    assert_int_equal(compare_changed(&images, gso_tolerance_2d(), all, 19), GSO_OK);
    assert_int_equal(compare_changed(&images, gso_tolerance_2d(), all, 21), GSO_ERROR_CHECK_FAILED);
    assert_int_equal(compare_changed(&images, (gso_tolerance){.channel = 4}, all, 19),
                     GSO_ERROR_CHECK_FAILED);
    free_pair(&images);
}

static void a_patch_measures_its_mean_times_its_side(void **state)
{
    (void)state;
    static const struct {
        gso_rect area;
        float measure;
    } cases[] = {
        {{70, 40, 1, 1}, 10.0f / 4}, {{2, 6, 4, 4}, 40},    {{0, 7, 71, 1}, 10},
        {{16, 0, 32, 32}, 320},      {{0, 0, 71, 41}, 320},
    };
    pair images = blank_pair(71, 41, GSO_FORMAT_RGBA8);
    add(&images.actual, (gso_rect){0, 0, 71, 41}, 3, 255);
    add(&images.expected, (gso_rect){0, 0, 71, 41}, 3, 255);
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        gso_tolerance tolerance = {.share = 1, .patch = cases[index].measure};
        assert_int_equal(compare_changed(&images, tolerance, cases[index].area, 10), GSO_OK);
        assert_near(difference.largest_patch, cases[index].measure, 0);
        tolerance.patch -= 0.5f;
        assert_int_equal(compare_changed(&images, tolerance, cases[index].area, 10),
                         GSO_ERROR_CHECK_FAILED);
    }
    assert_int_equal(compare(&images, (gso_tolerance){.patch = -1}), GSO_ERROR_INVALID_ARGUMENT);
    free_pair(&images);
}

static void a_patch_takes_nan_to_equal_only_nan(void **state)
{
    (void)state;
    pair images = blank_pair(2, 2, GSO_FORMAT_RGBA32F);
    float *actual = images.actual.pixels;
    float *expected = images.expected.pixels;
    const gso_tolerance tolerance = {.share = 1, .patch = 1000};
    actual[3] = expected[3] = 1;
    actual[0] = NAN;
    assert_int_equal(compare(&images, tolerance), GSO_ERROR_CHECK_FAILED);
    expected[0] = NAN;
    assert_int_equal(compare(&images, tolerance), GSO_OK);
    free_pair(&images);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_2d_drivers_agree_and_faults_do_not),
        cmocka_unit_test(in_3d_drivers_agree_and_faults_do_not),
        cmocka_unit_test(premultiplied_colour_counts_as_far_as_it_shows),
        cmocka_unit_test(a_patch_measures_its_mean_times_its_side),
        cmocka_unit_test(a_patch_takes_nan_to_equal_only_nan),
    };
    return RUN_CPU_TESTS(tests);
}
