/* Saving buffers and textures as numbers. */
#include "fixtures.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct contents {
    char text[512];
    size_t size;
} contents;

static contents read_file(const test_path *path)
{
    contents file = {0};
    FILE *stream = fopen(path->text, "rb");
    assert_non_null(stream);
    file.size = fread(file.text, 1, sizeof file.text - 1, stream);
    fclose(stream);
    return file;
}

static void csv_has_a_line_for_each_value(void **state)
{
    gso_context *ctx = test_context(state);
    const number words[] = {{.f = 9.0f}, {.f = 0.1f}, {.f = -2.0f}, {.f = 1e20f}, {.f = 0.0f}};
    const gso_buffer_range range = {guarded_buffer(ctx, words, 5), 4, 16};
    const test_path path = test_temporary_path("values.csv");
    setlocale(LC_NUMERIC, "de_DE.UTF-8"); /* where it is installed */
    assert_ok(ctx, gso_buffer_dump(ctx, range, GSO_VALUE_VEC2, path.text));
    setlocale(LC_NUMERIC, "C");
    contents file = read_file(&path);
    assert_string_equal(file.text, "0.100000001,-2\n1.00000002e+20,0\n");
    assert_ok(ctx, gso_buffer_dump(ctx, (gso_buffer_range){range.buffer, 8, 4}, GSO_VALUE_INT,
                                   path.text));
    file = read_file(&path);
    assert_string_equal(file.text, "-1073741824\n");
}

static void npy_has_the_shape_and_the_bytes(void **state)
{
    gso_context *ctx = test_context(state);
    const uint16_t voxels[] = {1, 2, 3, 4, 5, 60000};
    const gso_texture texture = gso_texture_create(
        ctx, &(gso_texture_desc){GSO_TEXTURE_3D, GSO_FORMAT_R16UI, 3, 1, 2, .data = voxels});
    const test_path path = test_temporary_path("volume.npy");
    assert_ok(ctx, gso_texture_dump(ctx, texture, 0, path.text));
    const contents file = read_file(&path);
    const char header[] = "\x93NUMPY\x01\x00\x76\x00"
                          "{'descr': '<u2', 'fortran_order': False, 'shape': (2, 1, 3, 1)} ";
    assert_int_equal(file.size, 128 + sizeof voxels);
    assert_memory_equal(file.text, header, sizeof header - 1);
    assert_int_equal(file.text[127], '\n');
    assert_memory_equal(file.text + 128, voxels, sizeof voxels);
}

static void an_image_keeps_the_channels_asked_for(void **state)
{
    (void)state;
    uint8_t pixels[] = {1, 2, 3, 4, 5, 6, 7, 8};
    const gso_image image = {2, 1, GSO_FORMAT_RGBA8UI, .pixels = pixels};
    const test_path path = test_temporary_path("pixels.csv");
    gso_error error;
    assert_int_equal(gso_image_dump(&image, 3, path.text, &error), GSO_OK);
    size_t size = 0;
    char *text = test_read_file(path.text, &size);
    assert_string_equal(text, "1,2,3\n5,6,7\n");
    free(text);
    assert_error(&error, gso_image_dump(&image, 5, path.text, &error), GSO_ERROR_INVALID_ARGUMENT,
                 "5 channels");
    gso_image stray = image;
    stray.reserved[0] = 1;
    assert_error(&error, gso_image_dump(&stray, 0, path.text, &error), GSO_ERROR_INVALID_ARGUMENT,
                 "initialised");
}

static void bad_paths_are_refused(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_buffer_range range = {guarded_buffer(ctx, NULL, 1)};
    assert_refused(ctx, gso_buffer_dump(ctx, range, GSO_VALUE_INT, "numbers.png"),
                   GSO_ERROR_INVALID_ARGUMENT, ".csv or .npy");
    const test_path path = test_temporary_path("missing/numbers.csv");
    assert_refused(ctx, gso_buffer_dump(ctx, range, GSO_VALUE_INT, path.text), GSO_ERROR_FILE,
                   "numbers.csv");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(csv_has_a_line_for_each_value),
        GPU_TEST(npy_has_the_shape_and_the_bytes),
        GPU_TEST(an_image_keeps_the_channels_asked_for),
        GPU_TEST(bad_paths_are_refused),
    };
    return RUN_GPU_TESTS(tests);
}
