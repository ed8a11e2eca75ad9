/* Basis Universal as images. The corpus's PNGs were decoded by its own tool. */
#include "uastc_file.h"

#include <stdio.h>
#include <stdlib.h>

static gso_error error;

static gso_result load(const void *data, size_t size, gso_image *image)
{
    return gso_image_load(&(gso_image_load_desc){"sample", data, size}, image, &error);
}

static void compare_with_png(const char *path, const char *name)
{
    gso_image ours;
    if (gso_image_load(&(gso_image_load_desc){path}, &ours, &error) != GSO_OK) {
        assert_non_null(strstr(name, "zstd"));
        assert_error(&error, error.code, GSO_ERROR_UNSUPPORTED, "libzstd-dev");
        return;
    }
    test_path png;
    snprintf(png.text, sizeof png.text, "%.*spng", (int)(strlen(path) - strlen("ktx2")), path);
    gso_image theirs = test_load_image(png.text);
    assert_int_equal(ours.width, theirs.width);
    assert_int_equal(ours.height, theirs.height);
    assert_memory_equal(ours.pixels, theirs.pixels, (size_t)ours.width * (size_t)ours.height * 4);
    gso_image_free(&ours);
    gso_image_free(&theirs);
}

static void level_0_matches_the_reference_exactly(void **state)
{
    (void)state;
    assert_int_equal(test_each_corpus_file("extensions/basis", ".ktx2", compare_with_png), 6);
}

/* Level 0 is stored last, so no cut spares it. */
static void damage(const char *path, const char *name)
{
    (void)name;
    size_t size = 0;
    char *bytes = test_read_file(path, &size);
    gso_image image = {0};
    for (size_t cut = 12; cut < size; cut += 97) {
        assert_error(&error, load(bytes, cut, &image), GSO_ERROR_FORMAT, "sample: ");
    }
    uint64_t seed = size;
    for (int i = 0; i < 200; i++) {
        char *byte = bytes + 80 + test_random(&seed) % (size - 80);
        const char before = *byte;
        *byte = (char)test_random(&seed);
        if (load(bytes, size, &image) == GSO_OK) {
            assert_in_range(image.width, 75, 128);
        } else {
            assert_non_null(strstr(error.message, "sample: "));
        }
        gso_image_free(&image);
        *byte = before;
    }
    free(bytes);
}

static void damage_gives_an_error_or_a_picture(void **state)
{
    (void)state;
    assert_int_equal(test_each_corpus_file("extensions/basis", ".ktx2", damage), 6);
}

static void channels_and_orientation_follow_the_file(void **state)
{
    (void)state;
    static uastc_file file;
    uastc_open_halves(&file, 8, (uint8_t[]){10, 20, 30, 40}, (uint8_t[]){50, 60, 70, 80});
    gso_image image;
    assert_int_equal(load(&file, sizeof file, &image), GSO_OK);
    assert_pixel(test_pixel_at(&image, 3, 7), 10, 20, 30, 40, 0);
    assert_pixel(test_pixel_at(&image, 4, 0), 50, 60, 70, 80, 0);
    gso_image_free(&image);
    file.channels = UASTC_RED_AND_GREEN;
    file.keys_offset = offsetof(uastc_file, keys);
    file.keys_size = 24;
    memcpy(file.keys, "\22\0\0\0KTXorientation\0ld", 22);
    assert_int_equal(load(&file, sizeof file, &image), GSO_OK);
    assert_pixel(test_pixel_at(&image, 0, 0), 50, 60, 0, 255, 0);
    gso_image_free(&image);
}

static void a_size_is_checked_before_it_is_believed(void **state)
{
    (void)state;
    static uastc_file file;
    uastc_open(&file, 8, 8);
    gso_image image;
    const gso_image_load_desc small = {"sample", &file, sizeof file, .max_pixels = 63};
    assert_error(&error, gso_image_load(&small, &image, &error), GSO_ERROR_LIMIT, "8x8");
    uastc_open(&file, 8192, 8192);
    assert_error(&error, load(&file, sizeof file, &image), GSO_ERROR_FORMAT, "truncated");
    file.supercompression = 2;
    file.levels[0][1] = 100;
    assert_error(&error, load(&file, sizeof file, &image), GSO_ERROR_FORMAT, "cannot hold");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(level_0_matches_the_reference_exactly),
        cmocka_unit_test(damage_gives_an_error_or_a_picture),
        cmocka_unit_test(channels_and_orientation_follow_the_file),
        cmocka_unit_test(a_size_is_checked_before_it_is_believed),
    };
    return RUN_CPU_TESTS(tests);
}
