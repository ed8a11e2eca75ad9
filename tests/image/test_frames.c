/* The first frames of GIF and WebP animations, laid out here by their specifications. */
#include "test.h"

#include <string.h>

typedef struct animation {
    uint8_t bytes[1024];
    size_t size;
} animation;

typedef struct gif_options {
    gso_rect frame;
    bool interlaced;
    bool has_local_palette;
    int transparent; /* an index above 0 */
    int index_shift;
} gif_options;

enum {
    WIDTH = 6,
    HEIGHT = 12,
    COLOR_COUNT = 16
};

static gso_error error;

static void put(animation *file, const void *data, size_t size)
{
    memcpy(file->bytes + file->size, data, size);
    file->size += size;
}

/* Each number takes `size` bytes, the lowest first. */
static void put_numbers(animation *file, int size, const int *numbers, size_t count)
{
    for (size_t index = 0; index < count * (size_t)size; index++) {
        file->bytes[file->size++] =
            (uint8_t)(numbers[index / (size_t)size] >> (8 * (index % (size_t)size)));
    }
}

#define PUT(file, size, ...)                                                                       \
    put_numbers(file, size, (const int[]){__VA_ARGS__},                                            \
                sizeof((const int[]){__VA_ARGS__}) / sizeof(int))

static gso_result load(const animation *file, gso_image_codec codec, uint64_t max_pixels,
                       gso_image *image)
{
    const gso_image_load_desc desc = {"sample", file->bytes, file->size, .max_pixels = max_pixels};
    const gso_result result = gso_image_load(&desc, image, &error);
    if (!gso_image_decoder_name(codec)) {
        assert_error(&error, result, GSO_ERROR_UNSUPPORTED, "libgif-dev");
        skip();
    }
    gso_image_file_info info;
    if (result == GSO_OK) {
        assert_int_equal(gso_image_probe(&desc, &info, &error), GSO_OK);
        assert_true(info.codec == codec && info.width == image->width &&
                    info.height == image->height);
    }
    return result;
}

static void put_palette(animation *file, int blue)
{
    for (int index = 0; index < COLOR_COUNT; index++) {
        PUT(file, 1, 10 * index, 255 - index, blue);
    }
}

/* A pixel's index is x + y. With 7-bit indices and a clear code before each row, a code is a byte.
 */
static void put_gif_frame(animation *file, const gif_options *options)
{
    static const int interlaced_rows[HEIGHT] = {0, 8, 4, 2, 6, 10, 1, 3, 5, 7, 9, 11};
    const gso_rect frame = options->frame;
    PUT(file, 1, 0x21, 0xF9, 4, options->transparent > 0, 0, 0, options->transparent, 0, 0x2C);
    PUT(file, 2, frame.x, frame.y, frame.width, frame.height);
    PUT(file, 1, (options->has_local_palette ? 0x83 : 0) | (options->interlaced ? 0x40 : 0));
    if (options->has_local_palette) {
        put_palette(file, 99);
    }
    PUT(file, 1, 7);
    for (int row = 0; row < frame.height; row++) {
        PUT(file, 1, frame.width + 1, 128);
        for (int x = 0; x < frame.width; x++) {
            const int y = options->interlaced ? interlaced_rows[row] : row;
            PUT(file, 1, (x + y) % COLOR_COUNT + options->index_shift);
        }
    }
    PUT(file, 1, 1, 129, 0);
}

/* The screen, a comment, and the first frame. */
static animation start_gif(gif_options options)
{
    animation file = {"GIF89a", 6};
    PUT(&file, 2, WIDTH, HEIGHT);
    PUT(&file, 1, 0xF3, 5, 0);
    put_palette(&file, 7);
    PUT(&file, 1, 0x21, 0xFE, 1, 'a', 1, 'b', 0);
    put_gif_frame(&file, &options);
    return file;
}

static void check_gif(gif_options options, int width, int height)
{
    animation file = start_gif(options);
    put_gif_frame(&file, &(gif_options){{0, 0, WIDTH, HEIGHT}, .transparent = 1});
    PUT(&file, 1, 0x3B);
    gso_image image;
    assert_int_equal(load(&file, GSO_CODEC_GIF, 0, &image), GSO_OK);
    assert_true(image.width == width && image.height == height);
    for (int i = 0; i < width * height; i++) {
        const uint8_t *pixel = test_pixel_at(&image, i % width, i / width);
        const int x = i % width - options.frame.x;
        const int y = i / width - options.frame.y;
        const int index = (x + y) % COLOR_COUNT;
        if (x < 0 || y < 0 || x >= options.frame.width || y >= options.frame.height ||
            (index > 0 && index == options.transparent)) {
            assert_int_equal(pixel[3], 0);
        } else {
            assert_pixel(pixel, 10 * index, 255 - index, options.has_local_palette ? 99 : 7, 255,
                         0);
        }
    }
    gso_image_free(&image);
}

static void a_gif_gives_its_first_frame_on_its_screen(void **state)
{
    (void)state;
    check_gif((gif_options){{0, 0, WIDTH, HEIGHT}}, WIDTH, HEIGHT);
    check_gif((gif_options){{0, 0, WIDTH, HEIGHT}, .interlaced = true, .transparent = 3}, WIDTH,
              HEIGHT);
    check_gif((gif_options){{1, 2, 3, 4}, .has_local_palette = true}, WIDTH, HEIGHT);
    check_gif((gif_options){{4, 10, 5, 5}}, 9, 15);
}

static void a_damaged_or_enormous_gif_is_refused(void **state)
{
    (void)state;
    gso_image image;
    animation file = start_gif((gif_options){{0, 0, WIDTH, HEIGHT}});
    assert_error(&error, load(&file, GSO_CODEC_GIF, 71, &image), GSO_ERROR_LIMIT, "6x12");
    while (--file.size >= 4) {
        assert_error(&error, load(&file, GSO_CODEC_GIF, 0, &image), GSO_ERROR_FORMAT, "truncated");
    }
    file = start_gif((gif_options){{20000, 20000, 1, 1}});
    assert_error(&error, load(&file, GSO_CODEC_GIF, 0, &image), GSO_ERROR_FORMAT, "cannot hold");
    file = start_gif((gif_options){{0, 0, 2, 2}, .index_shift = 15});
    assert_error(&error, load(&file, GSO_CODEC_GIF, 0, &image), GSO_ERROR_FORMAT, "no colour 16");
    file = start_gif((gif_options){{0, 0, 2, 2}, .index_shift = 129}); /* the code for the end */
    assert_error(&error, load(&file, GSO_CODEC_GIF, 0, &image), GSO_ERROR_FORMAT, "damaged");
    file = start_gif((gif_options){{0, 0, 0, 2}});
    assert_error(&error, load(&file, GSO_CODEC_GIF, 0, &image), GSO_ERROR_FORMAT, "empty");
}

/* A frame of 2x2 pixels holds the chunks of a still file, but for its VP8X. */
static void put_webp_frame(animation *file, int x, int y, const uint8_t color[4], int quality)
{
    uint8_t pixels[4][4];
    for (int i = 0; i < 4; i++) {
        memcpy(pixels[i], color, 4);
    }
    gso_encoded_image still;
    const gso_image_save_desc desc = {GSO_CODEC_WEBP, quality};
    assert_int_equal(gso_image_encode(&(gso_image){2, 2, .pixels = pixels}, &desc, &still, NULL),
                     GSO_OK);
    const size_t start = memcmp((char *)still.data + 12, "VP8X", 4) == 0 ? 30 : 12;
    put(file, "ANMF", 4);
    PUT(file, 4, 16 + (int)(still.size - start));
    PUT(file, 3, x / 2, y / 2, 1, 1, 100);
    PUT(file, 1, 0);
    put(file, (char *)still.data + start, still.size - start);
    gso_encoded_image_free(&still);
}

static animation write_webp(int x, int y, int quality)
{
    animation file = {"RIFF....WEBPVP8X", 16};
    PUT(&file, 4, 10, 0x12);
    PUT(&file, 3, WIDTH - 1, HEIGHT - 1);
    put(&file, "ANIM\6\0\0\0\xFF\xFF\xFF\xFF\0\0", 14);
    put_webp_frame(&file, x, y, (uint8_t[]){200, 100, 50, 128}, quality);
    put_webp_frame(&file, 0, 0, (uint8_t[]){0, 0, 255, 255}, quality);
    memcpy(file.bytes + 4, &(uint32_t){(uint32_t)file.size - 8}, 4);
    return file;
}

static void an_animated_webp_gives_its_first_frame_on_its_canvas(void **state)
{
    (void)state;
    if (!gso_image_decoder_name(GSO_CODEC_WEBP)) {
        skip();
    }
    gso_image image;
    for (int quality = 99; quality <= 100; quality++) {
        const animation file = write_webp(4, 10, quality);
        assert_int_equal(load(&file, GSO_CODEC_WEBP, 0, &image), GSO_OK);
        assert_true(image.width == WIDTH && image.height == HEIGHT);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const uint8_t *pixel = test_pixel_at(&image, i % WIDTH, i / WIDTH);
            if (i % WIDTH >= 4 && i / WIDTH >= 10) {
                assert_pixel(pixel, 200, 100, 50, 128, quality == 100 ? 0 : 2);
            } else {
                assert_pixel(pixel, 0, 0, 0, 0, 0);
            }
        }
        gso_image_free(&image);
    }
    const animation overhanging = write_webp(6, 0, 100);
    assert_error(&error, load(&overhanging, GSO_CODEC_WEBP, 0, &image), GSO_ERROR_FORMAT,
                 "damaged");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gif_gives_its_first_frame_on_its_screen),
        cmocka_unit_test(a_damaged_or_enormous_gif_is_refused),
        cmocka_unit_test(an_animated_webp_gives_its_first_frame_on_its_canvas),
    };
    return RUN_CPU_TESTS(tests);
}
