/* OpenEXR files, laid out here by the specification. */
#include "test.h"

#include <string.h>

enum {
    WIDTH = 5,
    HEIGHT = 3,
    TILE_SIDE = 2,
    TOP = -7,
    HALF = 1,
    FLOAT = 2
};

typedef struct exr_options {
    const char *channels[6]; /* in the file's order */
    bool halves;
    bool tiled;
    bool last_row_first;
    uint8_t compression;
    uint32_t flags;
    uint32_t sampling;
    int missing_columns; /* that the header claims, beyond those that are stored */
} exr_options;

typedef struct exr_file {
    uint8_t bytes[4096];
    size_t size;
} exr_file;

static gso_error error;

static void put(exr_file *file, const void *data, size_t size)
{
    memcpy(file->bytes + file->size, data, size);
    file->size += size;
}

#define PUT_WORDS(file, ...)                                                                       \
    put(file, (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}))

static void put_attribute(exr_file *file, const char *name, const char *type, const void *value,
                          size_t size)
{
    put(file, name, strlen(name) + 1);
    put(file, type, strlen(type) + 1);
    PUT_WORDS(file, (uint32_t)size);
    put(file, value, size);
}

static void put_header(exr_file *file, const exr_options *options)
{
    exr_file list = {0};
    for (const char *const *name = options->channels; *name; name++) {
        put(&list, *name, strlen(*name) + 1);
        PUT_WORDS(&list, options->halves ? HALF : FLOAT, 0, options->sampling + 1, 1);
    }
    const int32_t window[] = {10, TOP, 10 + WIDTH - 1 + options->missing_columns, TOP + HEIGHT - 1};
    const float floats[] = {0, 0, 1};
    PUT_WORDS(file, 20000630, 2 | options->flags | (options->tiled ? 0x200 : 0));
    put_attribute(file, "channels", "chlist", list.bytes, list.size + 1);
    put_attribute(file, "compression", "compression", &options->compression, 1);
    put_attribute(file, "dataWindow", "box2i", window, sizeof window);
    put_attribute(file, "displayWindow", "box2i", window, sizeof window);
    put_attribute(file, "lineOrder", "lineOrder", &options->last_row_first, 1);
    put_attribute(file, "pixelAspectRatio", "float", floats + 2, 4);
    put_attribute(file, "screenWindowCenter", "v2f", floats, 8);
    put_attribute(file, "screenWindowWidth", "float", floats + 2, 4);
    if (options->tiled) {
        put_attribute(file, "tiles", "tiledesc", (const uint32_t[]){TILE_SIDE, TILE_SIDE, 0}, 9);
    }
    put(file, "", 1);
}

/* Whole numbers, which halves hold exactly. Any alpha is a half. */
static float stored_value(const exr_options *options, int channel, int x, int y)
{
    return strcmp(options->channels[channel], "A") == 0 ? 0.5f
                                                        : (float)(100 * channel + 10 * y + x + 1);
}

static void put_rows(exr_file *file, const exr_options *options, gso_rect area)
{
    exr_file rows = {0};
    for (int y = area.y; y < area.y + area.height && y < HEIGHT; y++) {
        for (int channel = 0; options->channels[channel]; channel++) {
            for (int x = area.x; x < area.x + area.width && x < WIDTH; x++) {
                const float value = stored_value(options, channel, x, y);
                uint32_t bits;
                memcpy(&bits, &value, sizeof bits);
                bits = options->halves ? (bits >> 13) - ((127 - 15) << 10) : bits;
                put(&rows, &bits, options->halves ? 2 : 4);
            }
        }
    }
    PUT_WORDS(file, (uint32_t)rows.size);
    put(file, rows.bytes, rows.size);
}

static exr_file write_exr(exr_options options)
{
    exr_file file = {0};
    put_header(&file, &options);
    const int count = options.tiled ? 3 * 2 : HEIGHT;
    uint8_t *table = file.bytes + file.size;
    file.size += 8 * (size_t)count;
    for (int written = 0; written < count; written++) {
        const int i = options.last_row_first ? count - 1 - written : written;
        memcpy(table + 8 * (size_t)i, &(uint64_t){file.size}, 8);
        if (options.tiled) {
            PUT_WORDS(&file, (uint32_t)i % 3, (uint32_t)i / 3, 0, 0);
            put_rows(&file, &options,
                     (gso_rect){i % 3 * TILE_SIDE, i / 3 * TILE_SIDE, TILE_SIDE, TILE_SIDE});
        } else {
            PUT_WORDS(&file, (uint32_t)(TOP + i));
            put_rows(&file, &options, (gso_rect){0, i, WIDTH, 1});
        }
    }
    return file;
}

static gso_result load(const exr_file *file, uint64_t max_pixels, gso_image *image)
{
    const gso_image_load_desc desc = {"sample", file->bytes, file->size, .max_pixels = max_pixels};
    const gso_result result = gso_image_load(&desc, image, &error);
    if (!gso_image_decoder_name(GSO_CODEC_EXR)) {
        assert_error(&error, result, GSO_ERROR_UNSUPPORTED, "libtinyexr-dev");
        skip();
    }
    return result;
}

/* `sources` are the file's channels that must give red, green and blue. */
static void check(exr_options options, const int sources[3], float alpha)
{
    const exr_file file = write_exr(options);
    gso_image image;
    assert_int_equal(load(&file, 0, &image), GSO_OK);
    assert_true(image.width == WIDTH && image.height == HEIGHT);
    assert_true(image.format == GSO_FORMAT_RGBA32F && image.color_space == GSO_COLOR_SPACE_LINEAR);
    const float *pixel = image.pixels;
    for (int i = 0; i < WIDTH * HEIGHT; i++, pixel += 4) {
        for (int channel = 0; channel < 3; channel++) {
            assert_near(pixel[channel] * alpha,
                        stored_value(&options, sources[channel], i % WIDTH, i / WIDTH), 0);
        }
        assert_near(pixel[3], alpha, 0);
    }
    gso_image_free(&image);
}

static void every_layout_gives_the_same_picture(void **state)
{
    (void)state;
    for (int layout = 0; layout < 8; layout++) {
        const exr_options options = {{"B", "G", "R"}, layout & 1, layout & 2, layout & 4};
        check(options, (const int[]){2, 1, 0}, 1);
    }
}

static void colours_are_found_among_the_channels(void **state)
{
    (void)state;
    check((exr_options){{"A", "B", "G", "R", "Z"}}, (const int[]){3, 2, 1}, 0.5f);
    check((exr_options){{"A", "Y"}}, (const int[]){1, 1, 1}, 0.5f);
    check((exr_options){{"Z"}}, (const int[]){0, 0, 0}, 1);
    check((exr_options){{"V.AO.R", "V.Combined.B", "V.Combined.G", "V.Combined.R"}},
          (const int[]){3, 2, 1}, 1);
    check((exr_options){{"depth.Z", "left.B", "left.G", "left.R"}}, (const int[]){3, 2, 1}, 1);
}

static void what_cannot_be_read_is_refused_by_name(void **state)
{
    (void)state;
    const struct {
        exr_options options;
        const char *cause;
    } cases[] = {
        {{{"Y"}, .compression = 8}, "DWAA"},        {{{"Y"}, .compression = 5}, "PXR24"},
        {{{"Y"}, .flags = 0x1000}, "multi-part"},   {{{"Y"}, .sampling = 1}, "subsampled"},
        {{{"U", "V"}}, "no channel named R, G, B"},
    };
    gso_image image;
    for (int i = 0; i < GSO_COUNT(cases); i++) {
        const exr_file file = write_exr(cases[i].options);
        assert_error(&error, load(&file, 0, &image), GSO_ERROR_UNSUPPORTED, cases[i].cause);
    }
    const exr_file layers = write_exr((exr_options){{"A", "B", "G", "R", "Z"}});
    assert_error(&error, load(&layers, (uint64_t)WIDTH * HEIGHT, &image), GSO_ERROR_LIMIT,
                 "5 channels");
}

static void a_file_that_is_cut_anywhere_is_refused(void **state)
{
    (void)state;
    for (int tiled = 0; tiled < 2; tiled++) {
        exr_file file = write_exr((exr_options){{"B", "G", "R"}, .tiled = tiled});
        gso_image image;
        while (--file.size >= 4) {
            assert_error(&error, load(&file, 0, &image), GSO_ERROR_FORMAT, "truncated");
        }
    }
}

/* The rows are plain, but they claim to be ZIPS or PIZ and lack their last byte. */
static void rows_that_do_not_inflate_are_refused(void **state)
{
    (void)state;
    const exr_options cases[] = {{{"Y"}, .compression = 2},
                                 {{"Y"}, .tiled = true, .compression = 2},
                                 {{"Y"}, .tiled = true, .compression = 4}};
    for (int i = 0; i < GSO_COUNT(cases); i++) {
        exr_file file = write_exr(cases[i]);
        gso_image image;
        assert_int_equal(load(&file, 0, &image), GSO_OK);
        gso_image_free(&image);
        const size_t last_chunk_size = sizeof(float) * (cases[i].tiled ? 1 : WIDTH);
        file.bytes[file.size - last_chunk_size - 4]--;
        assert_error(&error, load(&file, 0, &image), GSO_ERROR_FORMAT, "damaged");
    }
}

static void a_size_is_checked_before_it_is_believed(void **state)
{
    (void)state;
    gso_image image;
    exr_file file = write_exr((exr_options){{"Y"}, .compression = 2, .missing_columns = 1 << 19});
    assert_error(&error, load(&file, 0, &image), GSO_ERROR_FORMAT, "pixel data is truncated");
    file = write_exr((exr_options){{"Y"}, .missing_columns = 1 << 20});
    assert_error(&error, load(&file, 0, &image), GSO_ERROR_LIMIT, "limit of 1048576");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_gives_the_same_picture),
        cmocka_unit_test(colours_are_found_among_the_channels),
        cmocka_unit_test(what_cannot_be_read_is_refused_by_name),
        cmocka_unit_test(a_file_that_is_cut_anywhere_is_refused),
        cmocka_unit_test(rows_that_do_not_inflate_are_refused),
        cmocka_unit_test(a_size_is_checked_before_it_is_believed),
    };
    return RUN_CPU_TESTS(tests);
}
