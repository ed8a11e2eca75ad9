/* AVIF files, made here without loss by libavif's encoder. */
#include "test.h"

#include <avif/avif.h>
#include <string.h>

enum {
    WIDTH = 6,
    HEIGHT = 4,
    UNMIRRORED = -1
};

static gso_error error;

static int stored_value(int x, int y, int channel)
{
    const int values[] = {40 * x, 60 * y, 200, 255 - 20 * x};
    return values[channel];
}

static avifRWData encode(uint32_t depth, int turns, int mirror)
{
    uint8_t pixels[HEIGHT * WIDTH * 4];
    for (int i = 0; i < GSO_COUNT(pixels); i++) {
        pixels[i] = (uint8_t)stored_value(i / 4 % WIDTH, i / 4 / WIDTH, i % 4);
    }
    avifImage *image = avifImageCreate(WIDTH, HEIGHT, depth, AVIF_PIXEL_FORMAT_YUV444);
    image->matrixCoefficients = AVIF_MATRIX_COEFFICIENTS_IDENTITY;
    image->transformFlags = AVIF_TRANSFORM_IROT | (mirror == UNMIRRORED ? 0 : AVIF_TRANSFORM_IMIR);
    image->irot.angle = (uint8_t)turns;
    image->imir = (avifImageMirror){mirror == 1};
    avifRGBImage source;
    avifRGBImageSetDefaults(&source, image);
    source.depth = 8;
    source.pixels = pixels;
    source.rowBytes = 4 * WIDTH;
    assert_int_equal(avifImageRGBToYUV(image, &source), AVIF_RESULT_OK);

    avifEncoder *encoder = avifEncoderCreate();
    encoder->minQuantizer = encoder->maxQuantizer = AVIF_QUANTIZER_LOSSLESS;
    encoder->speed = AVIF_SPEED_FASTEST;
    avifRWData file = AVIF_DATA_EMPTY;
    assert_int_equal(avifEncoderWrite(encoder, image, &file), AVIF_RESULT_OK);
    avifEncoderDestroy(encoder);
    avifImageDestroy(image);
    return file;
}

static gso_result load(avifRWData file, uint64_t max_pixels, gso_image *image)
{
    const gso_image_load_desc desc = {"sample", file.data, file.size, .max_pixels = max_pixels};
    return gso_image_load(&desc, image, &error);
}

/* HEIF turns the picture anticlockwise, and then exchanges top and bottom, or left and right. */
static void check_orientation(const gso_image *image, int turns, int mirror)
{
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        gso_rect place = {i % WIDTH, i / WIDTH, WIDTH, HEIGHT};
        for (int turn = 0; turn < turns; turn++) {
            place = (gso_rect){place.y, place.width - 1 - place.x, place.height, place.width};
        }
        assert_true(image->width == place.width && image->height == place.height);
        const uint8_t *pixel =
            test_pixel_at(image, mirror == 1 ? place.width - 1 - place.x : place.x,
                          mirror == 0 ? place.height - 1 - place.y : place.y);
        for (int channel = 0; channel < 4; channel++) {
            assert_int_equal(pixel[channel], stored_value(i % WIDTH, i / WIDTH, channel));
        }
    }
}

static void pictures_are_turned_upright(void **state)
{
    (void)state;
    for (int i = 0; i < 12; i++) {
        avifRWData file = encode(8, i % 4, i / 4 - 1);
        gso_image image;
        assert_int_equal(load(file, 0, &image), GSO_OK);
        check_orientation(&image, i % 4, i / 4 - 1);
        gso_image_free(&image);
        avifRWDataFree(&file);
    }
}

static void ten_bits_become_sixteen(void **state)
{
    (void)state;
    avifRWData file = encode(10, 0, UNMIRRORED);
    gso_image image;
    assert_int_equal(load(file, 0, &image), GSO_OK);
    assert_true(image.format == GSO_FORMAT_RGBA16 && image.color_space == GSO_COLOR_SPACE_SRGB);
    const uint16_t *values = image.pixels;
    for (int i = 0; i < WIDTH * HEIGHT * 4; i++) {
        assert_near(values[i] / 65535.0, stored_value(i / 4 % WIDTH, i / 4 / WIDTH, i % 4) / 255.0,
                    0.5 / 1023 + 0.5 / 65535);
    }
    gso_image_free(&image);
    avifRWDataFree(&file);
}

static void large_and_cut_files_are_refused(void **state)
{
    (void)state;
    avifRWData file = encode(8, 0, UNMIRRORED);
    gso_image image;
    assert_error(&error, load(file, WIDTH * HEIGHT - 1, &image), GSO_ERROR_LIMIT, "6x4");
    for (size_t size = 16; size < file.size; size++) {
        assert_error(&error, load((avifRWData){file.data, size}, 0, &image), GSO_ERROR_FORMAT,
                     "AVIF");
    }
    for (size_t at = 0; at + 16 <= file.size; at++) {
        if (memcmp(file.data + at, "ispe", 4) == 0) {
            file.data[at + 10] = file.data[at + 14] = 0x50; /* sides of over 20,000 */
        }
    }
    assert_error(&error, load(file, 0, &image), GSO_ERROR_LIMIT, "268435456 pixels");
    avifRWDataFree(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pictures_are_turned_upright),
        cmocka_unit_test(ten_bits_become_sixteen),
        cmocka_unit_test(large_and_cut_files_are_refused),
    };
    return RUN_CPU_TESTS(tests);
}
