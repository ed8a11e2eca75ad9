/* What the encoders store. The readers, which other tests check, tell the values. */
#include "test.h"

#include <string.h>

static gso_error error;

static void require(gso_image_codec codec)
{
    if (!gso_image_decoder_name(codec)) {
        skip();
    }
}

static gso_encoded_image encode(const gso_image *image, gso_image_save_desc desc)
{
    gso_encoded_image file;
    if (gso_image_encode(image, &desc, &file, &error) != GSO_OK) {
        fail_msg("%s", error.message);
    }
    return file;
}

/* Frees the file. */
static gso_image decode(gso_encoded_image *file)
{
    gso_image image;
    if (gso_image_load(&(gso_image_load_desc){NULL, file->data, file->size}, &image, &error) !=
        GSO_OK) {
        fail_msg("%s", error.message);
    }
    gso_encoded_image_free(file);
    return image;
}

/* The list of channels is the first attribute. Its entries have 18 bytes with one-letter names. */
static void check_exr_channels(const gso_encoded_image *file, const char *names, int depth)
{
    const char *entry = (const char *)file->data + 8;
    assert_memory_equal(entry, "channels\0chlist", 16);
    for (entry += 20; *names; names++, entry += 18) {
        assert_memory_equal(entry, ((char[]){*names, 0, (char)(depth / 16)}), 3);
    }
    assert_int_equal(*entry, 0);
}

/* The reader divides by an alpha between 0 and 1, so `stored` is compared after undoing that. */
static void check_exr(const gso_image *image, int asked_depth, const char *names, int depth,
                      const float stored[4], double tolerance)
{
    gso_encoded_image file =
        encode(image, (gso_image_save_desc){GSO_CODEC_EXR, .bit_depth = asked_depth});
    check_exr_channels(&file, names, depth);
    gso_image loaded = decode(&file);
    const float *pixel = loaded.pixels;
    const float alpha = pixel[3] > 0.0f && pixel[3] < 1.0f ? pixel[3] : 1.0f;
    for (int channel = 0; channel < 4; channel++) {
        assert_near(pixel[channel] * (channel < 3 ? alpha : 1.0f), stored[channel], tolerance);
    }
    gso_image_free(&loaded);
}

static void exr_colour_is_linear_and_premultiplied(void **state)
{
    (void)state;
    require(GSO_CODEC_EXR);
    uint8_t encoded[] = {255, 188, 0, 51};
    check_exr(&(gso_image){1, 1, .pixels = encoded}, 0, "ABGR", 16,
              (float[]){0.2f, 0.2f * 0.50289f, 0.0f, 0.2f}, 1e-4);
    uint16_t deep[] = {65535, 0, 0, 65534};
    check_exr(&(gso_image){1, 1, GSO_FORMAT_RGBA16, .pixels = deep}, 0, "ABGR", 32,
              (float[]){65534 / 65535.0f, 0.0f, 0.0f, 65534 / 65535.0f}, 1e-6);
    float light[] = {4097.0f, -2.0f, 0.25f, 0.5f};
    gso_image image = {1, 1, GSO_FORMAT_RGBA32F, .pixels = light};
    check_exr(&image, 0, "ABGR", 32, (float[]){2048.5f, -1.0f, 0.125f, 0.5f}, 0);
    check_exr(&image, 16, "ABGR", 16, (float[]){2048.0f, -1.0f, 0.125f, 0.5f}, 0);
    image.alpha_mode = GSO_ALPHA_PREMULTIPLIED;
    light[3] = 0.0f;
    check_exr(&image, 0, "ABGR", 32, light, 0);

    const gso_image_save_desc shallow = {GSO_CODEC_EXR, .bit_depth = 8};
    assert_error(&error, gso_image_encode(&image, &shallow, &(gso_encoded_image){0}, &error),
                 GSO_ERROR_INVALID_ARGUMENT, "16 or 32 for OpenEXR");
}

static void exr_data_keeps_its_values_and_channels(void **state)
{
    (void)state;
    require(GSO_CODEC_EXR);
    float values[] = {-1234.5f, 0.1f, 7.0f, 0.25f};
    gso_image image = {1, 1, GSO_FORMAT_RGBA32F, GSO_COLOR_SPACE_DATA, .pixels = values};
    check_exr(&image, 0, "ABGR", 32, values, 0);
    image.format = GSO_FORMAT_RG32F;
    check_exr(&image, 0, "GR", 32, (float[]){-1234.5f, 0.1f, 0.0f, 1.0f}, 0);
    image.format = GSO_FORMAT_R32F;
    check_exr(&image, 0, "Y", 32, (float[]){-1234.5f, -1234.5f, -1234.5f, 1.0f}, 0);
}

/* Three blocks of rows: one that compresses, one of noise that does not, and a short one. */
static void a_saved_exr_is_lossless(void **state)
{
    (void)state;
    require(GSO_CODEC_EXR);
    static float values[37][19][4];
    uint64_t seed = 3;
    for (int i = 0; i < 37 * 19 * 4; i++) {
        const int y = i / (19 * 4);
        values[y][i / 4 % 19][i % 4] =
            i % 4 == 3 ? 1.0f : (float)(y / 16 == 1 ? (int)test_random(&seed) : i / 8);
    }
    const test_path path = test_temporary_path("noise.EXR");
    gso_image loaded;
    const gso_image image = {19, 37, GSO_FORMAT_RGBA32F, .pixels = values};
    assert_int_equal(gso_image_save(&image, path.text, NULL, &error), GSO_OK);
    assert_int_equal(gso_image_load(&(gso_image_load_desc){path.text}, &loaded, &error), GSO_OK);
    assert_memory_equal(loaded.pixels, values, sizeof values);
    gso_image_free(&loaded);
}

static void png_data_keeps_its_values(void **state)
{
    (void)state;
    const gso_image_save_desc deep = {GSO_CODEC_PNG, .bit_depth = 16};
    static float ramp[65536];
    for (int i = 0; i < GSO_COUNT(ramp); i++) {
        ramp[i] = (float)i / 65535.0f;
    }
    gso_encoded_image file = encode(&(gso_image){256, 256, GSO_FORMAT_R32F, .pixels = ramp}, deep);
    assert_memory_equal((char *)file.data + 24, "\x10\0", 2); /* 16 bits of grey */
    gso_image loaded = decode(&file);
    for (size_t i = 0; i < GSO_COUNT(ramp); i++) {
        assert_int_equal(((uint16_t *)loaded.pixels)[4 * i], i);
    }
    gso_image_free(&loaded);

    float values[] = {1.0f, 0.2f, 0.4f, 0.0f, 0.2f, 0.4f, 0.8f, 0.6f};
    const uint16_t expected[] = {65535, 13107, 26214, 0, 13107, 26214, 52428, 39321};
    for (gso_alpha_mode mode = GSO_ALPHA_STRAIGHT; mode <= GSO_ALPHA_PREMULTIPLIED; mode++) {
        file = encode(&(gso_image){2, 1, GSO_FORMAT_RGBA32F, GSO_COLOR_SPACE_DATA, mode, values},
                      deep);
        loaded = decode(&file);
        assert_memory_equal(loaded.pixels, expected, sizeof expected);
        gso_image_free(&loaded);
    }
}

/* Every channel varies smoothly. */
static gso_image gradient(void)
{
    static uint8_t pixels[17][33][4];
    for (int y = 0; y < 17; y++) {
        for (int x = 0; x < 33; x++) {
            const int color[] = {7 * x, 15 * y, 250 - 3 * (x + y), 255 - 5 * (x + y)};
            for (int channel = 0; channel < 4; channel++) {
                pixels[y][x][channel] = (uint8_t)color[channel];
            }
        }
    }
    return (gso_image){33, 17, .pixels = pixels};
}

static void a_progressive_jpeg_has_the_pixels_of_a_baseline_one(void **state)
{
    (void)state;
    const gso_image image = gradient();
    const gso_image_save_desc desc = {GSO_CODEC_JPEG, .progressive = true};
    gso_encoded_image file;
    if (strcmp(gso_image_decoder_name(GSO_CODEC_JPEG), "stb_image") == 0) {
        assert_error(&error, gso_image_encode(&image, &desc, &file, &error), GSO_ERROR_UNSUPPORTED,
                     "libjpeg");
        return;
    }
    file = encode(&image, desc);
    const uint8_t *segment = (uint8_t *)file.data + 2;
    while ((segment[1] & 0xF0) != 0xC0) {
        segment += 2 + 256 * segment[2] + segment[3];
    }
    assert_int_equal(segment[1], 0xC2);
    gso_image progressive = decode(&file);
    file = encode(&image, (gso_image_save_desc){GSO_CODEC_JPEG});
    gso_image baseline = decode(&file);
    assert_memory_equal(progressive.pixels, baseline.pixels, sizeof(uint8_t[17][33][4]));
    gso_image_free(&progressive);
    gso_image_free(&baseline);
}

static void avif_loses_no_alpha_and_at_100_nothing(void **state)
{
    (void)state;
    require(GSO_CODEC_AVIF);
    const gso_image image = gradient();
    for (int quality = 0; quality <= 100; quality += 100) {
        gso_encoded_image file = encode(&image, (gso_image_save_desc){GSO_CODEC_AVIF, quality});
        gso_image loaded = decode(&file);
        for (int index = 0; index < 17 * 33 * 4; index++) {
            assert_near(((uint8_t *)loaded.pixels)[index], ((uint8_t *)image.pixels)[index],
                        quality == 100 || index % 4 == 3 ? 0 : 8);
        }
        gso_image_free(&loaded);
    }
    uint16_t deep[] = {1000, 30100, 65000, 40000};
    gso_encoded_image file = encode(&(gso_image){1, 1, GSO_FORMAT_RGBA16, .pixels = deep},
                                    (gso_image_save_desc){GSO_CODEC_AVIF, 100, .bit_depth = 12});
    gso_image loaded = decode(&file);
    for (int channel = 0; channel < 4; channel++) {
        assert_near(((uint16_t *)loaded.pixels)[channel], deep[channel],
                    9); /* half of 12 bits' step */
    }
    gso_image_free(&loaded);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exr_colour_is_linear_and_premultiplied),
        cmocka_unit_test(exr_data_keeps_its_values_and_channels),
        cmocka_unit_test(a_saved_exr_is_lossless),
        cmocka_unit_test(png_data_keeps_its_values),
        cmocka_unit_test(a_progressive_jpeg_has_the_pixels_of_a_baseline_one),
        cmocka_unit_test(avif_loses_no_alpha_and_at_100_nothing),
    };
    return RUN_CPU_TESTS(tests);
}
