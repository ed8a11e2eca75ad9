/* PngSuite, and photographs in each EXIF orientation. */
#include "test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check_png(const char *path, const char *name)
{
    if (name[0] == 'x') {
        gso_image refused;
        gso_error error;
        assert_error(&error, gso_image_load(&(gso_image_load_desc){path}, &refused, &error),
                     GSO_ERROR_FORMAT, name);
        return;
    }
    test_path expected_path;
    snprintf(expected_path.text, sizeof expected_path.text, "%.*s.rgba", (int)strlen(path) - 4,
             path);
    size_t size = 0;
    uint8_t *expected = (uint8_t *)test_read_file(expected_path.text, &size);
    gso_image image = test_load_image(path);
    assert_int_equal(size, 4 * image.width * image.height);
    for (size_t index = 0; index < size; index++) {
        const bool hidden = index % 4 != 3 && expected[index | 3] == 0;
        if (!hidden && abs(((uint8_t *)image.pixels)[index] - expected[index]) > 1) {
            fail_msg("%s differs at byte %d", name, (int)index);
        }
    }
    gso_image_free(&image);
    free(expected);
}

static void valid_pngs_decode_and_invalid_ones_are_refused(void **state)
{
    (void)state;
    assert_true(test_each_corpus_file("images/pngsuite", ".png", check_png) > 100);
}

static void check_upright(const char *path, const char *name)
{
    gso_image_file_info info;
    assert_int_equal(gso_image_probe(&(gso_image_load_desc){path}, &info, NULL), GSO_OK);
    assert_int_equal(info.orientation, name[strlen("Landscape_")] - '0');
    assert_int_equal(info.width, 1800);
    gso_image upright = test_load_image(test_corpus_path("images/exif/Landscape_1.jpg").text);
    gso_image image = test_load_image(path);
    /* Each was compressed on its own, and has its own digit. */
    const gso_compare_desc desc = {&image, &upright, {.channel = 24.0f, .share = 0.02f}};
    gso_error error;
    if (gso_image_compare(&desc, NULL, &error) != GSO_OK) {
        fail_msg("%s: %s", name, error.message);
    }
    gso_image_free(&image);
    gso_image_free(&upright);
}

static void photographs_load_upright(void **state)
{
    (void)state;
    assert_int_equal(test_each_corpus_file("images/exif", ".jpg", check_upright), 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(valid_pngs_decode_and_invalid_ones_are_refused),
        cmocka_unit_test(photographs_load_upright),
    };
    return RUN_CPU_TESTS(tests);
}
