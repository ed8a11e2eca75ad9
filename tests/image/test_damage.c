/* Files as careless programs write them: the picture and a warning, unless pixels are lost. */
#include "small_pngs.h"
#include "test.h"

#include <stdlib.h>
#include <string.h>

#ifdef HAS_REFERENCE_JPEG
#include <stdio.h>

#include <jpeglib.h>
#endif

enum {
    WIDTH = 37,
    HEIGHT = 21,
    PNG_HEADER_END = 33,
    PNG_END_SIZE = 12
};

typedef struct file {
    uint8_t bytes[16384];
    size_t size;
} file;

static gso_error error;
static char warning[256];

static void keep_warning(void *user, gso_log_level level, const char *message)
{
    (void)user;
    assert_int_equal(level, GSO_LOG_WARNING);
    strncpy(warning, message, sizeof warning - 1);
}

static gso_result load(const file *source, gso_image *image)
{
    warning[0] = '\0';
    const gso_image_load_desc desc = {"sample", source->bytes, source->size,
                                      .logger = {keep_warning}};
    return gso_image_load(&desc, image, &error);
}

static void insert(file *into, size_t place, const void *bytes, size_t size)
{
    assert_true(into->size + size <= sizeof into->bytes);
    memmove(into->bytes + place + size, into->bytes + place, into->size - place);
    memcpy(into->bytes + place, bytes, size);
    into->size += size;
}

static file file_of(const void *bytes, size_t size)
{
    file made = {0};
    insert(&made, 0, bytes, size);
    return made;
}

static gso_image noise(void)
{
    static uint32_t pixels[HEIGHT * WIDTH];
    uint64_t seed = 3;
    for (int index = 0; index < GSO_COUNT(pixels); index++) {
        pixels[index] = test_random(&seed);
    }
    return (gso_image){WIDTH, HEIGHT, .pixels = pixels};
}

static file encode_noise(gso_image_codec codec)
{
    const gso_image image = noise();
    gso_encoded_image encoded;
    assert_int_equal(gso_image_encode(&image, &(gso_image_save_desc){codec}, &encoded, NULL),
                     GSO_OK);
    const file made = file_of(encoded.data, encoded.size);
    gso_encoded_image_free(&encoded);
    return made;
}

static void assert_harmless(const file *damaged, const file *sound, const char *cause)
{
    gso_image expected;
    gso_image actual;
    assert_int_equal(load(sound, &expected), GSO_OK);
    assert_string_equal(warning, "");
    if (load(damaged, &actual) != GSO_OK || !strstr(warning, cause) || !strstr(warning, "sample")) {
        fail_msg("expected a picture and \"%s\", but: %s%s", cause, warning, error.message);
    }
    assert_int_equal(actual.width * actual.height, expected.width * expected.height);
    assert_memory_equal(actual.pixels, expected.pixels, 4 * (size_t)(actual.width * actual.height));
    gso_image_free(&expected);
    gso_image_free(&actual);
}

static void assert_lost(const file *damaged, const char *cause)
{
    gso_image image;
    assert_error(&error, load(damaged, &image), GSO_ERROR_FORMAT, cause);
    assert_string_equal(warning, "");
}

/* The last bits of a scan may be too few to change a pixel, so a decoder need not miss them. */
static void check_cuts(const file *sound, size_t end_size, size_t doubtful, const char *cause)
{
    file cut = *sound;
    for (cut.size = sound->size - 1; cut.size >= sound->size - end_size; cut.size--) {
        assert_harmless(&cut, sound, cause);
    }
    for (gso_image image; cut.size >= sound->size - end_size - doubtful; cut.size--) {
        if (load(&cut, &image) == GSO_OK) {
            gso_image_free(&image);
            assert_harmless(&cut, sound, cause);
        }
    }
    for (; cut.size > PNG_HEADER_END; cut.size--) {
        assert_lost(&cut, "truncated");
    }
}

static void a_file_may_lose_its_end_marker_but_no_more(void **state)
{
    (void)state;
    const file jpeg = encode_noise(GSO_CODEC_JPEG);
    const file png = encode_noise(GSO_CODEC_PNG);
    check_cuts(&jpeg, 2, 1, "no end marker");
    check_cuts(&png, PNG_END_SIZE, 0, "no end chunk");
}

static void zeroes_do_not_stand_in_for_the_rest_of_a_jpeg(void **state)
{
    (void)state;
    const file sound = encode_noise(GSO_CODEC_JPEG);
    file padded = sound;
    memset(padded.bytes + sound.size - 2, 0, 2);
    padded.size = sizeof padded.bytes;
    assert_harmless(&padded, &sound, "no end marker");
    memset(padded.bytes + sound.size - 300, 0, 300);
    assert_lost(&padded, "truncated");
}

static void stray_bytes_may_come_between_the_segments_of_a_jpeg(void **state)
{
    (void)state;
    const file sound = encode_noise(GSO_CODEC_JPEG);
    for (size_t place = 2; sound.bytes[place + 1] != 0xDA;) {
        place += 2 + (size_t)sound.bytes[place + 2] * 256 + sound.bytes[place + 3];
        file damaged = sound;
        insert(&damaged, place, "\0x\xFF\0\xFF\xD0", 6);
        assert_harmless(&damaged, &sound, "stray bytes");
    }
}

#ifdef HAS_REFERENCE_JPEG
static void do_nothing(j_compress_ptr codec)
{
    (void)codec;
}

static file encode_with_libjpeg(bool progressive, unsigned restart_interval)
{
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct codec = {.err = jpeg_std_error(&errors)};
    file made = {0};
    struct jpeg_destination_mgr into = {made.bytes, sizeof made.bytes, do_nothing, NULL,
                                        do_nothing};
    jpeg_create_compress(&codec);
    codec.dest = &into;
    codec.image_width = WIDTH;
    codec.image_height = HEIGHT;
    codec.input_components = 3;
    codec.in_color_space = JCS_RGB;
    jpeg_set_defaults(&codec);
    codec.restart_interval = restart_interval;
    if (progressive) {
        jpeg_simple_progression(&codec);
    }
    jpeg_start_compress(&codec, TRUE);
    for (size_t y = 0; y < HEIGHT; y++) {
        jpeg_write_scanlines(&codec, (JSAMPROW[]){(JSAMPROW)noise().pixels + y * WIDTH * 4}, 1);
    }
    jpeg_finish_compress(&codec);
    made.size = sizeof made.bytes - into.free_in_buffer;
    jpeg_destroy_compress(&codec);
    return made;
}

static void a_jpeg_that_ends_between_scans_or_restarts_is_truncated(void **state)
{
    (void)state;
    for (unsigned kind = 1; kind < 4; kind++) {
        const file sound = encode_with_libjpeg(kind & 1, kind & 2);
        check_cuts(&sound, 2, 1, "no end marker");
    }
}
#endif

static void a_bad_checksum_matters_only_where_pixels_are(void **state)
{
    (void)state;
    static const char *const chunks[] = {"\0\0\0\4tEXta\0bc????", "\0\0\0\4gAMA\0\0\0\1????",
                                         "\0\0\0\4prVtdata????"};
    const file sound = file_of(paletted_png, sizeof paletted_png - 1);
    for (int index = 0; index < 2 * GSO_COUNT(chunks); index++) {
        file damaged = sound;
        insert(&damaged, index % 2 ? PNG_HEADER_END : sound.size - PNG_END_SIZE, chunks[index / 2],
               16);
        assert_harmless(&damaged, &sound, "bad checksum");
    }
    file damaged = sound;
    damaged.bytes[damaged.size - 1] ^= 1;
    assert_harmless(&damaged, &sound, "bad checksum");
    damaged = sound;
    insert(&damaged, PNG_HEADER_END, "\0\0\0\4CRITdata????", 16);
    assert_lost(&damaged, "bad checksum");
}

static void check_tga(int type, int depth, int descriptor, const char *data, size_t size,
                      const uint8_t expected[16])
{
    const uint8_t header[18] = {
        [2] = (uint8_t)type, [12] = 2, [14] = 2, [16] = (uint8_t)depth, (uint8_t)descriptor};
    file tga = file_of(header, sizeof header);
    insert(&tga, tga.size, data, size);
    gso_image image;
    assert_int_equal(load(&tga, &image), GSO_OK);
    assert_memory_equal(image.pixels, expected, 16);
    gso_image_free(&image);
}

static void a_tga_starts_in_any_corner(void **state)
{
    (void)state;
    /* By bits 4 and 5 of the descriptor: from the bottom left, bottom right, top left, top right.
     */
    static const uint8_t shown[4][4] = {{3, 4, 1, 2}, {4, 3, 2, 1}, {1, 2, 3, 4}, {2, 1, 4, 3}};
    for (int corner = 0; corner < 4; corner++) {
        uint8_t expected[16];
        for (int index = 0; index < 16; index++) {
            expected[index] = index % 4 == 3 ? 255 : shown[corner][index / 4];
        }
        check_tga(3, 8, corner << 4, "\1\2\3\4", 4, expected);
        check_tga(10, 24, corner << 4, "\3\1\1\1\2\2\2\3\3\3\4\4\4", 13, expected);
    }
}

#define FOUR(...) ((const uint8_t[]){__VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__})

static void a_tga_has_the_alpha_that_its_descriptor_gives(void **state)
{
    (void)state;
    check_tga(10, 32, 0x20, "\x83\x1E\x1E\xC8\0", 5, FOUR(200, 30, 30, 255));
    check_tga(10, 32, 0x20, "\x83\x1E\x1E\xC8\x40", 5, FOUR(200, 30, 30, 255));
    check_tga(10, 32, 0x28, "\x83\x1E\x1E\xC8\0", 5, FOUR(200, 30, 30, 0));
    check_tga(11, 16, 0x20, "\x83\x09\0", 3, FOUR(9, 9, 9, 255));
    check_tga(10, 16, 0x20, "\x81\0\xFC\x81\0\x7C", 6, FOUR(255, 0, 0, 255));
    check_tga(10, 16, 0x21, "\x83\x1F\0", 3, FOUR(0, 0, 255, 255));
    const uint8_t half_hidden[] = {255, 0, 0, 255, 255, 0, 0, 255, 0, 255, 0, 0, 0, 255, 0, 0};
    check_tga(2, 16, 0x21, "\0\xFC\0\xFC\xE0\x03\xE0\x03", 8, half_hidden);
    assert_string_equal(warning, "");
    check_tga(10, 32, 0x20, "\x81\0\0\xFF\xFF\x81\0\xFF\0\0", 10, half_hidden);
    assert_non_null(strstr(warning, "has alpha"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_may_lose_its_end_marker_but_no_more),
        cmocka_unit_test(zeroes_do_not_stand_in_for_the_rest_of_a_jpeg),
        cmocka_unit_test(stray_bytes_may_come_between_the_segments_of_a_jpeg),
#ifdef HAS_REFERENCE_JPEG
        cmocka_unit_test(a_jpeg_that_ends_between_scans_or_restarts_is_truncated),
#endif
        cmocka_unit_test(a_bad_checksum_matters_only_where_pixels_are),
        cmocka_unit_test(a_tga_starts_in_any_corner),
        cmocka_unit_test(a_tga_has_the_alpha_that_its_descriptor_gives),
    };
    return RUN_CPU_TESTS(tests);
}
