/* Image files made here: each codec, each orientation, and what must be refused. */
#include "jpeg_segment.h"
#include "small_pngs.h"

#include <stdio.h>

enum {
    WIDTH = 32,
    HEIGHT = 16,
    PNG_END_SIZE = 12 /* test_damage.c has files without it */
};

static gso_error error;

/* Red on the left and blue on the right, with green added to the lower half. */
static gso_image quarters(void)
{
    static uint8_t pixels[HEIGHT][WIDTH][4];
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const uint8_t red = x < WIDTH / 2 ? 255 : 0;
            memcpy(pixels[y][x], (uint8_t[]){red, y < HEIGHT / 2 ? 0 : 255, 255 - red, 255}, 4);
        }
    }
    return (gso_image){WIDTH, HEIGHT, .pixels = pixels};
}

static gso_result load_bytes(const void *data, size_t size, gso_image *image)
{
    return gso_image_load(&(gso_image_load_desc){"sample", data, size}, image, &error);
}

static void check_pixels(const void *data, size_t size, const uint8_t *expected, int count)
{
    gso_image image;
    assert_int_equal(load_bytes(data, size, &image), GSO_OK);
    assert_int_equal(image.width * image.height, count);
    assert_memory_equal(image.pixels, expected, 4 * (size_t)count);
    gso_image_free(&image);
}

static void palettes_keys_and_greys_become_straight_rgba(void **state)
{
    (void)state;
    const uint8_t red_and_green[] = {255, 0, 0, 0, 0, 255, 0, 255};
    check_pixels(paletted_png, sizeof paletted_png - 1, red_and_green, 2);
    check_pixels(keyed_png, sizeof keyed_png - 1, red_and_green, 2);
    check_pixels(grey_png, sizeof grey_png - 1, (uint8_t[]){200, 200, 200, 255}, 1);
    check_pixels(grey_alpha_png, sizeof grey_alpha_png - 1, (uint8_t[]){200, 200, 200, 128}, 1);
}

static void bmp_and_tga_store_their_last_row_first(void **state)
{
    (void)state;
    const uint8_t red_over_blue[] = {255, 0, 0, 255, 0, 0, 255, 255};
    const uint8_t tga[] = {[2] = 2, [12] = 1, [14] = 2, [16] = 24, [18] = 255, [23] = 255};
    const uint8_t bmp[62] = {'B',      'M',      62,        [10] = 54,  [14] = 40, [18] = 1,
                             [22] = 2, [26] = 1, [28] = 24, [54] = 255, [60] = 255};
    gso_image image;
    check_pixels(tga, sizeof tga, red_over_blue, 2);
    check_pixels(bmp, sizeof bmp, red_over_blue, 2);
    assert_error(&error, load_bytes(tga, sizeof tga - 2, &image), GSO_ERROR_FORMAT, "sample");
    assert_error(&error, load_bytes(bmp, sizeof bmp - 4, &image), GSO_ERROR_FORMAT, "sample");
}

static void each_orientation_is_turned_upright(void **state)
{
    (void)state;
    /* From EXIF's table: the stored corner that is shown at the top left, and at the top right. */
    static const char *const corners[] = {"RB", "BR", "CY", "YC", "RY", "YR", "CB", "BC"};
    const gso_image stored = quarters();
    for (int orientation = 1; orientation <= 8; orientation++) {
        char exif[] = "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0?\0\0\0\0\0\0";
        exif[25] = (char)orientation;
        gso_image image =
            reload_with_segment(&stored, 0xE1, exif, sizeof exif - 1, (gso_image_load_desc){0});
        assert_int_equal(image.width, orientation < 5 ? WIDTH : HEIGHT);
        for (int side = 0; side < 2; side++) {
            const char corner = corners[orientation - 1][side];
            const int red = corner == 'R' || corner == 'Y' ? 255 : 0;
            const int green = corner == 'Y' || corner == 'C' ? 255 : 0;
            assert_pixel(test_pixel_at(&image, side * (image.width - 1), 0), red, green, 255 - red,
                         255, 3);
        }
        gso_image_free(&image);
    }
}

/* The centre of brightness along each axis, as a part of that side. */
static void find_centre(const gso_image *image, double centre[2])
{
    double total = 0.0;
    centre[0] = centre[1] = 0.0;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            const double value = test_pixel_at(image, x, y)[1];
            centre[0] += value * (x + 0.5) / image->width;
            centre[1] += value * (y + 0.5) / image->height;
            total += value;
        }
    }
    centre[0] /= total;
    centre[1] /= total;
}

static void a_jpeg_that_is_decoded_small_shows_everything_in_its_place(void **state)
{
    (void)state;
    static uint8_t pixels[133][257][4];
    for (int y = 0; y < 133; y++) {
        for (int x = 0; x < 257; x++) {
            const uint8_t grey = x >= 176 && x < 240 && y >= 72 && y < 120 ? 255 : 0;
            memcpy(pixels[y][x], (uint8_t[]){grey, grey, grey, 255}, 4);
        }
    }
    const gso_image stored = {257, 133, .pixels = pixels};
    for (int orientation = 1; orientation <= 8; orientation++) {
        char exif[] = "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0?\0\0\0\0\0\0";
        exif[25] = (char)orientation;
        double centres[4][2];
        for (int halvings = 0; halvings < 4; halvings++) {
            const gso_image_load_desc desc = {.least_width =
                                                  (orientation < 5 ? 257 : 133) >> halvings};
            gso_image image = reload_with_segment(&stored, 0xE1, exif, sizeof exif - 1, desc);
            const bool reduces = strcmp(gso_image_decoder_name(GSO_CODEC_JPEG), "stb_image") != 0;
            assert_true(image.width >= desc.least_width);
            assert_true(!reduces || image.width <= desc.least_width + 1);
            find_centre(&image, centres[halvings]);
            /* A tenth of a small pixel. */
            assert_near(centres[halvings][0], centres[0][0], 0.1 / image.width);
            assert_near(centres[halvings][1], centres[0][1], 0.1 / image.height);
            gso_image_free(&image);
        }
    }
}

static gso_image round_trip(const gso_image *image, const char *name, gso_image_save_desc desc)
{
    const test_path path = test_temporary_path(name);
    gso_image loaded = {0};
    if (gso_image_save(image, path.text, &desc, &error) != GSO_OK ||
        gso_image_load(&(gso_image_load_desc){path.text}, &loaded, &error) != GSO_OK) {
        fail_msg("%s", error.message);
    }
    return loaded;
}

static void each_codec_keeps_what_it_can_hold(void **state)
{
    (void)state;
    uint16_t deep[] = {1, 258, 65534, 30001};
    gso_image image =
        round_trip(&(gso_image){1, 1, GSO_FORMAT_RGBA16, .pixels = deep},
                   "\xC3\xA7 \xE6\x97\xA5.PNG", (gso_image_save_desc){.bit_depth = 16});
    assert_memory_equal(image.pixels, deep, sizeof deep);
    gso_image_free(&image);

    float bright[] = {96.0f, 12.0f, 3.0f, 1.0f};
    image = round_trip(&(gso_image){1, 1, GSO_FORMAT_RGBA32F, .pixels = bright}, "sun.hdr",
                       (gso_image_save_desc){0});
    assert_memory_equal(image.pixels, bright, sizeof bright);
    gso_image_free(&image);

    uint8_t half_red[] = {255, 0, 0, 128};
    const gso_image translucent = {1, 1, .pixels = half_red};
    image = round_trip(&translucent, "flat.jpeg",
                       (gso_image_save_desc){.quality = 100, .background = {{0, 0, 1, 1}}});
    assert_pixel(image.pixels, 128, 0, 127, 255, 2);
    gso_image_free(&image);

    if (gso_image_decoder_name(GSO_CODEC_WEBP)) {
        image = round_trip(&translucent, "exact.webp", (gso_image_save_desc){.quality = 100});
        assert_pixel(image.pixels, 255, 0, 0, 128, 0);
        gso_image_free(&image);
        uint8_t hidden[] = {200, 30, 30, 0, 1, 2, 3, 0, 9, 8, 7, 255, 40, 50, 60, 0};
        image = round_trip(&(gso_image){2, 2, .pixels = hidden}, "hidden.webp",
                           (gso_image_save_desc){.quality = 100});
        assert_memory_equal(image.pixels, hidden, sizeof hidden);
        gso_image_free(&image);
    }
}

static void a_jpeg_of_noise_is_written_whole(void **state)
{
    (void)state;
    static uint8_t pixels[256 * 256][4];
    uint64_t seed = 5;
    for (int index = 0; index < GSO_COUNT(pixels); index++) {
        const uint8_t grey = (uint8_t)test_random(&seed);
        memcpy(pixels[index], (uint8_t[]){grey, grey, grey, 255}, 4);
    }
    gso_image image = round_trip(&(gso_image){256, 256, .pixels = pixels}, "noise.jpg",
                                 (gso_image_save_desc){.quality = 100});
    for (int index = 0; index < GSO_COUNT(pixels); index++) {
        const uint8_t grey = pixels[index][0];
        assert_pixel(test_pixel_at(&image, index % 256, index / 256), grey, grey, grey, 255, 2);
    }
    gso_image_free(&image);
}

static void the_contents_beat_a_wrong_extension(void **state)
{
    (void)state;
    const test_path path = test_write_file("really-png.JPG", grey_png, sizeof grey_png - 1);
    gso_image_file_info info;
    assert_int_equal(gso_image_probe(&(gso_image_load_desc){path.text}, &info, NULL), GSO_OK);
    assert_int_equal(info.codec, GSO_CODEC_PNG);
    assert_error(&error, gso_image_codec_for_path("out.gif", &info.codec, &error),
                 GSO_ERROR_INVALID_ARGUMENT, "out.gif");
}

static void a_file_cut_short_of_its_pixels_is_refused(void **state)
{
    (void)state;
    const gso_image source = quarters();
    for (gso_image_codec codec = GSO_CODEC_PNG; codec <= GSO_CODEC_WEBP; codec++) {
        gso_encoded_image file = {0};
        if (gso_image_decoder_name(codec)) {
            assert_int_equal(gso_image_encode(&source, &(gso_image_save_desc){codec}, &file, NULL),
                             0);
        }
        const size_t end_marker_size = codec == GSO_CODEC_PNG ? PNG_END_SIZE : 2;
        for (size_t size = 0; size + end_marker_size < file.size; size++) {
            gso_image image;
            if (load_bytes(file.data, size, &image) == GSO_OK) {
                fail_msg("codec %d accepted %d of %d bytes", codec, (int)size, (int)file.size);
            }
            assert_null(image.pixels);
        }
        gso_encoded_image_free(&file);
    }
}

static void any_changed_byte_of_a_png_is_noticed(void **state)
{
    (void)state;
    for (size_t index = 0; index < sizeof paletted_png - 1 - PNG_END_SIZE; index++) {
        char file[sizeof paletted_png];
        memcpy(file, paletted_png, sizeof file);
        file[index] ^= 0x10;
        gso_image image;
        assert_int_not_equal(load_bytes(file, sizeof file - 1, &image), GSO_OK);
    }
}

static void other_kinds_of_file_are_refused_by_name(void **state)
{
    (void)state;
    gso_image image;
    assert_error(&error, load_bytes("\0\0\0\020ftypheic\0\0\0\0", 16, &image),
                 GSO_ERROR_UNSUPPORTED, "HEIC");
    if (!gso_image_decoder_name(GSO_CODEC_AVIF)) {
        assert_error(&error, load_bytes("\0\0\0\020ftypavif\0\0\0\0", 16, &image),
                     GSO_ERROR_UNSUPPORTED, "libavif-dev");
    }
    assert_error(&error, load_bytes("MM\0*", 4, &image), GSO_ERROR_UNSUPPORTED, "TIFF");
    assert_error(&error, load_bytes("<html>", 6, &image), GSO_ERROR_FORMAT, "not a PNG");
    assert_error(&error, load_bytes("", 0, &image), GSO_ERROR_FORMAT, "empty");
    assert_error(&error, gso_image_load(&(gso_image_load_desc){"absent.png"}, &image, &error),
                 GSO_ERROR_FILE, "absent.png");
    const gso_image_load_desc only_jpeg = {
        .data = grey_png, .size = sizeof grey_png - 1, .codecs = 1U << GSO_CODEC_JPEG};
    assert_error(&error, gso_image_load(&only_jpeg, &image, &error), GSO_ERROR_UNSUPPORTED, "PNG");
}

typedef struct budget {
    int allocations_left;
    int live;
} budget;

static void *reallocate_little(void *user, void *memory, size_t size)
{
    budget *left = user;
    assert_in_range(size, 1, 1 << 20);
    void *moved = left->allocations_left-- == 0 ? NULL : realloc(memory, size);
    left->live += moved && !memory;
    return moved;
}

static void deallocate_little(void *user, void *memory)
{
    ((budget *)user)->live--;
    free(memory);
}

static void a_small_file_cannot_claim_much_memory(void **state)
{
    (void)state;
    gso_image image;
    gso_image_load_desc desc = {
        .data = enormous_png,
        .size = sizeof enormous_png - 1,
        .allocator = {reallocate_little, deallocate_little, &(budget){-1}},
    };
    assert_error(&error, gso_image_load(&desc, &image, &error), GSO_ERROR_LIMIT, "65535x65535");
    desc.data = hollow_png;
    desc.size = sizeof hollow_png - 1;
    assert_error(&error, gso_image_load(&desc, &image, &error), GSO_ERROR_FORMAT, "truncated");
    desc.max_pixels = 1000;
    assert_error(&error, gso_image_load(&desc, &image, &error), GSO_ERROR_LIMIT, "limit of 1000");
}

static gso_result encode_and_decode(gso_image_codec codec, gso_allocator allocator)
{
    const gso_image source = quarters();
    gso_encoded_image file = {0};
    gso_image image = {0};
    gso_result result = gso_image_encode(
        &source, &(gso_image_save_desc){codec, .allocator = allocator}, &file, NULL);
    if (result == GSO_OK) {
        const gso_image_load_desc desc = {NULL, file.data, file.size, GSO_FORMAT_RGBA16F,
                                          .allocator = allocator};
        result = gso_image_load(&desc, &image, NULL);
    }
    gso_image_free(&image);
    gso_encoded_image_free(&file);
    return result;
}

static void failing_each_allocation_leaks_nothing(void **state)
{
    (void)state;
    for (gso_image_codec codec = GSO_CODEC_PNG; codec <= GSO_CODEC_HDR; codec++) {
        budget left = {-1};
        for (int index = 0; left.allocations_left < 0; index++) {
            left = (budget){index};
            const gso_result result = encode_and_decode(
                codec, (gso_allocator){reallocate_little, deallocate_little, &left});
            assert_int_equal(result, left.allocations_left < 0 ? GSO_ERROR_OUT_OF_MEMORY : GSO_OK);
            assert_int_equal(left.live, 0);
        }
    }
}

static void converting_and_shrinking_work_in_linear_light(void **state)
{
    (void)state;
    uint8_t checker[] = {0, 255, 255, 0};
    const gso_image source = {2, 2, GSO_FORMAT_R8, GSO_COLOR_SPACE_SRGB, .pixels = checker};
    gso_image small;
    const gso_image_desc desc = {1, 1, GSO_FORMAT_RGBA8};
    assert_int_equal(gso_image_convert(&source, &desc, &small, NULL), GSO_OK);
    assert_pixel(small.pixels, 188, 188, 188, 255, 1);
    gso_image_free(&small);
    assert_error(&error, gso_image_create(&(gso_image_desc){0, 5}, &small, &error),
                 GSO_ERROR_INVALID_ARGUMENT, "0x5");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(palettes_keys_and_greys_become_straight_rgba),
        cmocka_unit_test(bmp_and_tga_store_their_last_row_first),
        cmocka_unit_test(each_orientation_is_turned_upright),
        cmocka_unit_test(a_jpeg_that_is_decoded_small_shows_everything_in_its_place),
        cmocka_unit_test(each_codec_keeps_what_it_can_hold),
        cmocka_unit_test(a_jpeg_of_noise_is_written_whole),
        cmocka_unit_test(the_contents_beat_a_wrong_extension),
        cmocka_unit_test(a_file_cut_short_of_its_pixels_is_refused),
        cmocka_unit_test(any_changed_byte_of_a_png_is_noticed),
        cmocka_unit_test(other_kinds_of_file_are_refused_by_name),
        cmocka_unit_test(a_small_file_cannot_claim_much_memory),
        cmocka_unit_test(failing_each_allocation_leaks_nothing),
        cmocka_unit_test(converting_and_shrinking_work_in_linear_light),
    };
    return RUN_CPU_TESTS(tests);
}
