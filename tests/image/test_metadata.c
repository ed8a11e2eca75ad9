/* Keeping colour profiles, creators and copyright notices. */
#include "icc_profile.h"
#include "jpeg_segment.h"

#include <gesso/svg.h>

#define GAMMA 1.75

static const gso_image_codec codecs[] = {GSO_CODEC_PNG, GSO_CODEC_JPEG, GSO_CODEC_WEBP,
                                         GSO_CODEC_AVIF};
static gso_error error;

/* More than a JPEG segment holds. */
static gso_image_metadata wide_gamut(void)
{
    static uint8_t profile[70001];
    write_p3_profile(profile, sizeof profile, GAMMA);
    return (gso_image_metadata){profile, sizeof profile};
}

static gso_image reload(const gso_image *image, gso_image_save_desc save, gso_image_load_desc load)
{
    gso_encoded_image file;
    gso_image loaded = {0};
    gso_image_file_info info = {0};
    assert_int_equal(gso_image_encode(image, &save, &file, &error), GSO_OK);
    load.data = file.data;
    load.size = file.size;
    if (gso_image_probe(&load, &info, &error) != GSO_OK ||
        gso_image_load(&load, &loaded, &error) != GSO_OK) {
        fail_msg("%s", error.message);
    }
    assert_int_equal(info.format, loaded.format);
    gso_encoded_image_free(&file);
    return loaded;
}

static void each_codec_carries_the_metadata_on_request(void **state)
{
    (void)state;
    gso_image_metadata given = wide_gamut();
    given.creator = "<&>";
    given.copyright = "\xC2\xA9 \xE6\x97\xA5 ]]>";
    uint8_t pixel[] = {200, 100, 60, 255};
    for (int index = 0; index < 4 * GSO_COUNT(codecs); index++) {
        const gso_image_save_desc save = {codecs[index / 4], 99 + index % 2, .metadata = &given};
        if (!gso_image_decoder_name(save.codec)) {
            continue;
        }
        const bool keeps = index & 2;
        pixel[3] = keeps ? 128 : 255;
        gso_image_metadata kept;
        gso_image loaded =
            reload(&(gso_image){1, 1, .pixels = pixel}, save,
                   (gso_image_load_desc){
                       .metadata = &kept, .keep_profile = keeps, .keep_copyright = keeps});
        if (keeps) {
            assert_int_equal(kept.profile_size, given.profile_size);
            assert_memory_equal(kept.profile, given.profile, given.profile_size);
            assert_string_equal(kept.creator, given.creator);
            assert_string_equal(kept.copyright, given.copyright);
        } else {
            assert_true(!kept.profile && !kept.creator && !kept.copyright);
        }
        gso_image_metadata_free(&kept);
        gso_image_free(&loaded);
    }
}

static double srgb_encode(double light)
{
    return light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
}

static void a_kept_profile_has_srgbs_curve_only_in_memory(void **state)
{
    (void)state;
    if (!gso_image_converts_profiles()) {
        skip();
    }
    uint8_t greens[256][4];
    for (int level = 0; level < 256; level++) {
        memcpy(greens[level], (uint8_t[]){0, (uint8_t)level, 0, (uint8_t)(255 - level)}, 4);
    }
    const gso_image_metadata given = wide_gamut();
    gso_image_metadata kept;
    gso_image loaded =
        reload(&(gso_image){256, 1, .color_space = GSO_COLOR_SPACE_DATA, .pixels = greens},
               (gso_image_save_desc){.metadata = &given},
               (gso_image_load_desc){.metadata = &kept, .keep_profile = true});
    assert_int_equal(loaded.format, GSO_FORMAT_RGBA16);
    const uint16_t *pixel = loaded.pixels;
    for (int level = 0; level < 256; level++, pixel += 4) {
        assert_near(pixel[1], 65535 * srgb_encode(pow(level / 255.0, GAMMA)), 1);
    }
    gso_image stored = reload(&loaded, (gso_image_save_desc){.metadata = &kept},
                              (gso_image_load_desc){.ignore_profile = true});
    assert_memory_equal(stored.pixels, greens, sizeof greens);
    gso_image_free(&stored);
    gso_image_free(&loaded);
    gso_image_metadata_free(&kept);
}

/* The numbers are of CSS Color 4's conversions between Display P3 and sRGB. */
static void colours_move_between_gamuts(void **state)
{
    (void)state;
    const gso_image_metadata wide = wide_gamut();
    float rows[3][3];
    assert_false(gso_image_gamut_matrix(&wide, &wide, rows));
    if (!gso_image_converts_profiles()) {
        skip();
    }
    const double to_p3[] = {0.8225, 0.1775, 0, 0.0332, 0.9668, 0, 0.0171, 0.0724, 0.9105};
    assert_true(gso_image_gamut_matrix(NULL, &wide, rows));
    for (int index = 0; index < 9; index++) {
        assert_near(rows[index / 3][index % 3], to_p3[index], 0.001);
    }

    uint8_t clear[4] = {0};
    gso_image loaded = reload(
        &(gso_image){1, 1, .pixels = clear},
        (gso_image_save_desc){GSO_CODEC_JPEG, 100, {{0.8f, 0.4f, 0.2f, 1}}, .metadata = &wide},
        (gso_image_load_desc){0});
    assert_pixel(loaded.pixels, 204, 102, 51, 255, 2);
    gso_image_free(&loaded);

    if (gso_image_decoder_name(GSO_CODEC_EXR)) {
        uint8_t red[] = {255, 0, 0, 255};
        loaded = reload(&(gso_image){1, 1, .pixels = red},
                        (gso_image_save_desc){GSO_CODEC_EXR, .metadata = &wide},
                        (gso_image_load_desc){0});
        assert_near(((float *)loaded.pixels)[0], 1.2249, 0.002);
        assert_near(((float *)loaded.pixels)[1], -0.0421, 0.001);
        gso_image_free(&loaded);
    }
}

static void count_warning(void *count, gso_log_level level, const char *message)
{
    *(int *)count += level == GSO_LOG_WARNING && strstr(message, "colour profile");
}

static void only_a_profile_for_rgb_is_kept_or_written(void **state)
{
    (void)state;
    uint8_t segment[14 + ICC_PROFILE_SIZE] = "ICC_PROFILE\0\1\1";
    write_p3_profile(segment + 14, ICC_PROFILE_SIZE, GAMMA);
    memcpy(segment + 14 + 16, "GRAYXYZ ", 9);
    uint8_t grey[] = {90, 90, 90, 255};
    const gso_image image = {1, 1, .pixels = grey};
    gso_image_metadata kept;
    int warnings = 0;
    gso_image_load_desc desc = {
        .logger = {count_warning, &warnings}, .metadata = &kept, .keep_profile = true};
    gso_image loaded = reload_with_segment(&image, 0xE2, segment, sizeof segment, desc);
    assert_null(kept.profile);
    assert_int_equal(warnings, 1);
    gso_image_free(&loaded);

    gso_encoded_image file;
    const gso_image_save_desc save = {.metadata =
                                          &(gso_image_metadata){segment + 14, ICC_PROFILE_SIZE}};
    assert_error(&error, gso_image_encode(&image, &save, &file, &error), GSO_ERROR_INVALID_ARGUMENT,
                 "not for RGB");
    desc = (gso_image_load_desc){"a.png", .keep_copyright = true};
    assert_error(&error, gso_image_load(&desc, &loaded, &error), GSO_ERROR_INVALID_ARGUMENT,
                 "metadata");
}

static bool contains(const gso_encoded_image *file, const char *text)
{
    for (size_t offset = 0; offset + strlen(text) <= file->size; offset++) {
        if (memcmp((char *)file->data + offset, text, strlen(text)) == 0) {
            return true;
        }
    }
    return false;
}

/* Each segment also holds a "secret". A segment that is cut anywhere must still load. */
static void check_credits(uint8_t marker, const char *segment, size_t size, const char *creator)
{
    uint8_t pixels[8] = {0};
    const gso_image image = {2, 1, .pixels = pixels};
    gso_image_metadata kept = {0};
    gso_image loaded = {0};
    const gso_image_load_desc desc = {.metadata = &kept, .keep_copyright = true};
    for (size_t length = 0; length <= size; length++) {
        gso_image_metadata_free(&kept);
        gso_image_free(&loaded);
        loaded = reload_with_segment(&image, marker, segment, length, desc);
    }
    assert_string_equal(kept.creator, creator);
    assert_string_equal(kept.copyright, "\xC2\xA9 Studio");

    gso_encoded_image file;
    gso_image_file_info info;
    assert_int_equal(gso_image_encode(&loaded,
                                      &(gso_image_save_desc){GSO_CODEC_JPEG, .metadata = &kept},
                                      &file, &error),
                     GSO_OK);
    assert_int_equal(
        gso_image_probe(&(gso_image_load_desc){NULL, file.data, file.size}, &info, &error), GSO_OK);
    assert_true(info.orientation == 1 && info.width == loaded.width);
    assert_true(contains(&file, "Studio") && !contains(&file, "secret"));
    gso_encoded_image_free(&file);
    gso_image_metadata_free(&kept);
    gso_image_free(&loaded);
}

static void credits_are_found_wherever_they_are_and_nothing_else_is_kept(void **state)
{
    (void)state;
    /* The camera, a turn, the artist, and a copyright in Latin-1 whose first part is blank. */
    static const char exif[] = "Exif\0\0II*\0\x08\0\0\0\4\0"
                               "\x10\x01\2\0\7\0\0\0\x3E\0\0\0"
                               "\x12\x01\3\0\1\0\0\0\6\0\0\0"
                               "\x3B\x01\2\0\2\0\0\0A\0\0\0"
                               "\x98\x82\2\0\x0B\0\0\0\x45\0\0\0"
                               "\0\0\0\0secret\0 \0\xA9 Studio";
    check_credits(0xE1, exif, sizeof exif, "A");
    static const char iptc[] =
        "Photoshop 3.0\0008BIM\x03\xED\2ab\0\0\0\0\1x\0008BIM\4\4\0\0\0\0\0\x24"
        "\x1C\2\x50\0\1A\x1C\2\x5A\0\6secret\x1C\2\x50\0\1B\x1C\2\x74\0\x08\xA9 Studio";
    check_credits(0xED, iptc, sizeof iptc, "A; B");
    static const char xmp[] =
        "http://ns.adobe.com/xap/1.0/\0"
        "<r:RDF xmlns:r='http://www.w3.org/1999/02/22-rdf-syntax-ns#'>"
        "<r:Description xmlns:d='http://purl.org/dc/elements/1.1/'>"
        "<d:title>secret</d:title>\n"
        "<d:creator>\n <r:Seq><r:li>A</r:li> <r:li>B &amp; C</r:li></r:Seq></d:creator>"
        "<d:rights>\n <r:Alt><r:li>&#169; Studio</r:li><r:li>Atelier</r:li></r:Alt>"
        "</d:rights></r:Description></r:RDF>";
    if (gso_svg_is_supported()) {
        check_credits(0xE1, xmp, sizeof xmp, "A; B & C");
    }
}

static void *reallocate_until(void *left, void *memory, size_t size)
{
    return (*(int *)left)-- == 0 ? NULL : realloc(memory, size);
}

static void deallocate(void *user, void *memory)
{
    (void)user;
    free(memory);
}

static void a_failed_allocation_loses_no_metadata_silently(void **state)
{
    (void)state;
    gso_image_metadata given = wide_gamut();
    given.copyright = "Studio";
    uint8_t pixel[] = {200, 100, 60, 128};
    for (gso_image_codec codec = GSO_CODEC_PNG; codec <= GSO_CODEC_JPEG; codec++) {
        for (int index = 0, left = -1; left < 0; index++) {
            left = index;
            const gso_allocator allocator = {reallocate_until, deallocate, &left};
            const gso_image_save_desc save = {codec, .allocator = allocator, .metadata = &given};
            gso_encoded_image file;
            gso_image loaded = {0};
            gso_image_metadata kept = {0};
            gso_result result =
                gso_image_encode(&(gso_image){1, 1, .pixels = pixel}, &save, &file, NULL);
            if (result == GSO_OK) {
                const gso_image_load_desc desc = {NULL,
                                                  file.data,
                                                  file.size,
                                                  .allocator = allocator,
                                                  .metadata = &kept,
                                                  .keep_profile = true,
                                                  .keep_copyright = true};
                result = gso_image_load(&desc, &loaded, NULL);
            }
            assert_int_equal(result, left < 0 ? GSO_ERROR_OUT_OF_MEMORY : GSO_OK);
            gso_image_metadata_free(&kept);
            gso_image_free(&loaded);
            gso_encoded_image_free(&file);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_codec_carries_the_metadata_on_request),
        cmocka_unit_test(a_kept_profile_has_srgbs_curve_only_in_memory),
        cmocka_unit_test(colours_move_between_gamuts),
        cmocka_unit_test(only_a_profile_for_rgb_is_kept_or_written),
        cmocka_unit_test(credits_are_found_wherever_they_are_and_nothing_else_is_kept),
        cmocka_unit_test(a_failed_allocation_loses_no_metadata_silently),
    };
    return RUN_CPU_TESTS(tests);
}
