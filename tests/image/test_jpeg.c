/* The public JPEG files, against libjpeg called directly. */
#include "test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>

enum {
    LARGEST_SIDE = 32
};

static void check_row(const char *name, const uint8_t *actual, const uint8_t *row, size_t width,
                      size_t channels)
{
    /* Decoders may round differently, and upsample chroma in their own way. */
    const int tolerance = strstr(name, "2x2_") && strstr(name, "ycbcr") ? 24 : 3;
    for (size_t x = 0; x < width; x++) {
        const uint8_t *pixel = row + x * channels;
        for (size_t channel = 0; channel < 3; channel++) {
            const int expected = channels == 4 ? pixel[channel] * pixel[3] / 255 : pixel[channel];
            if (abs(actual[4 * x + channel] - expected) > tolerance || actual[4 * x + 3] != 255) {
                fail_msg("%s: %d, not %d", name, actual[4 * x + channel], expected);
            }
        }
    }
}

static void check_jpeg(const char *path, const char *name)
{
    gso_image image;
    gso_error error;
    if (strstr(name, "x12_") || strstr(name, "dnl")) {
        assert_error(&error, gso_image_load(&(gso_image_load_desc){path}, &image, &error),
                     GSO_ERROR_UNSUPPORTED, strstr(name, "dnl") ? "DNL" : "12");
        return;
    }
    image = test_load_image(path);
    size_t size = 0;
    char *bytes = test_read_file(path, &size);
    struct jpeg_error_mgr errors;
    struct jpeg_decompress_struct reference = {.err = jpeg_std_error(&errors)};
    jpeg_create_decompress(&reference);
    jpeg_mem_src(&reference, (unsigned char *)bytes, size);
    jpeg_read_header(&reference, TRUE);
    reference.out_color_space = reference.num_components == 4 ? JCS_CMYK : JCS_RGB;
    jpeg_start_decompress(&reference);
    assert_int_equal(image.width, reference.output_width);
    assert_int_equal(image.height, reference.output_height);
    assert_in_range(image.width, 1, LARGEST_SIDE);
    for (int y = 0; y < image.height; y++) {
        uint8_t row[4 * LARGEST_SIDE];
        jpeg_read_scanlines(&reference, (JSAMPROW[]){row}, 1);
        check_row(name, test_pixel_at(&image, 0, y), row, (size_t)image.width,
                  (size_t)reference.output_components);
    }
    jpeg_destroy_decompress(&reference);
    gso_image_free(&image);
    free(bytes);
}

static void baseline_and_progressive_files_decode_as_libjpeg_does(void **state)
{
    (void)state;
    assert_true(test_each_corpus_file("images/jpeg/baseline", ".jpg", check_jpeg) > 30);
    assert_true(test_each_corpus_file("images/jpeg/progressive_huffman", ".jpg", check_jpeg) > 30);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(baseline_and_progressive_files_decode_as_libjpeg_does),
    };
    return RUN_CPU_TESTS(tests);
}
