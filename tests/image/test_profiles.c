/* Embedded colour profiles. Little CMS only writes the profile; the answer is arithmetic. */
#include "jpeg_segment.h"

#include <lcms2.h>
#include <math.h>

typedef struct segment {
    uint8_t bytes[4096];
    size_t size;
} segment;

static segment display_p3(void)
{
    static const char header[] = "ICC_PROFILE\0\1\1";
    const double srgb_curve[] = {2.4, 1.0 / 1.055, 0.055 / 1.055, 1.0 / 12.92, 0.04045};
    const cmsCIExyYTRIPLE primaries = {{0.680, 0.320, 1}, {0.265, 0.690, 1}, {0.150, 0.060, 1}};
    cmsToneCurve *curve = cmsBuildParametricToneCurve(NULL, 4, srgb_curve);
    cmsHPROFILE profile = cmsCreateRGBProfile(&(cmsCIExyY){0.3127, 0.3290, 1}, &primaries,
                                              (cmsToneCurve *[]){curve, curve, curve});
    segment result = {.size = sizeof header - 1};
    memcpy(result.bytes, header, result.size);
    cmsUInt32Number size = 4000;
    assert_true(cmsSaveProfileToMem(profile, result.bytes + result.size, &size));
    result.size += size;
    cmsCloseProfile(profile);
    cmsFreeToneCurve(curve);
    return result;
}

static void count_warning(void *count, gso_log_level level, const char *message)
{
    *(int *)count += level == GSO_LOG_WARNING && strstr(message, "colour profile is ignored");
}

static void check(segment profile, bool ignore, bool converts, int expected_warnings)
{
    uint8_t pixel[] = {200, 100, 60, 255};
    const gso_image image = {1, 1, .pixels = pixel};
    int warnings = 0;
    const gso_image_load_desc desc = {.ignore_profile = ignore,
                                      .logger = {count_warning, &warnings}};
    gso_image loaded = reload_with_segment(&image, 0xE2, profile.bytes, profile.size, desc);
    if (converts) {
        /* In linear light, by the matrix from Display P3 to sRGB in CSS Color 4. */
        assert_pixel(loaded.pixels, 215, 93, 46, 255, 2);
    } else {
        assert_pixel(loaded.pixels, 200, 100, 60, 255, 1);
    }
    assert_int_equal(warnings, expected_warnings);
    gso_image_free(&loaded);
}

static void display_p3_is_converted_or_warned_about(void **state)
{
    (void)state;
    check(display_p3(), false, gso_image_converts_profiles(), !gso_image_converts_profiles());
    check(display_p3(), true, false, 0);
    segment damaged = display_p3();
    damaged.size = 60;
    check(damaged, false, false, 1);
}

static uint8_t *put_big_endian(uint8_t *bytes, uint32_t value)
{
    for (int index = 0; index < 4; index++) {
        bytes[index] = (uint8_t)(value >> (24 - 8 * index));
    }
    return bytes + 4;
}

/* Writes a PNG chunk that holds the profile in one stored block of zlib's. Returns its end. */
static uint8_t *put_profile(uint8_t *chunk, cmsHPROFILE profile)
{
    static const uint8_t start[] = {'i', 'C', 'C', 'P', 'a', 0, 0, 0x78, 1, 1};
    uint8_t *data = chunk + 4 + sizeof start + 4;
    cmsUInt32Number size = 2000;
    assert_true(cmsSaveProfileToMem(profile, data, &size));
    memcpy(chunk + 4, start, sizeof start);
    memcpy(data - 4,
           (uint8_t[]){(uint8_t)size, (uint8_t)(size >> 8), (uint8_t)~size, (uint8_t)(~size >> 8)},
           4);
    uint32_t low = 1;
    uint32_t high = 0;
    for (size_t index = 0; index < size; index++) {
        low = (low + data[index]) % 65521;
        high = (high + low) % 65521;
    }
    uint8_t *end = put_big_endian(data + size, high << 16 | low);
    uint32_t checksum = UINT32_MAX;
    for (const uint8_t *byte = put_big_endian(chunk, (uint32_t)(end - chunk) - 8); byte < end;
         byte++) {
        checksum ^= *byte;
        for (int bit = 0; bit < 8; bit++) {
            checksum = checksum >> 1 ^ (checksum & 1 ? 0xEDB88320 : 0);
        }
    }
    return put_big_endian(end, ~checksum);
}

/* Loads, as RGBA16, a PNG of this depth with sRGB's primaries or in grey, and this gamma. */
static gso_image reload_with_gamma(const gso_image *image, int depth, bool grey, double gamma,
                                   int *warnings)
{
    enum {
        HEADER_END = 33
    };
    static uint8_t file[16384];
    const cmsCIExyYTRIPLE primaries = {{0.64, 0.33, 1}, {0.30, 0.60, 1}, {0.15, 0.06, 1}};
    cmsToneCurve *curve = cmsBuildGamma(NULL, gamma);
    cmsHPROFILE profile = grey ? cmsCreateGrayProfile(cmsD50_xyY(), curve)
                               : cmsCreateRGBProfile(&(cmsCIExyY){0.3127, 0.3290, 1}, &primaries,
                                                     (cmsToneCurve *[]){curve, curve, curve});
    gso_encoded_image plain;
    assert_int_equal(
        gso_image_encode(image, &(gso_image_save_desc){.bit_depth = depth}, &plain, NULL), GSO_OK);
    memcpy(file, plain.data, HEADER_END);
    uint8_t *rest = put_profile(file + HEADER_END, profile);
    memcpy(rest, (uint8_t *)plain.data + HEADER_END, plain.size - HEADER_END);
    const gso_image_load_desc desc = {NULL, file, (size_t)(rest - file) + plain.size - HEADER_END,
                                      GSO_FORMAT_RGBA16, .logger = {count_warning, warnings}};
    gso_image loaded;
    assert_int_equal(gso_image_load(&desc, &loaded, NULL), GSO_OK);
    gso_encoded_image_free(&plain);
    cmsCloseProfile(profile);
    cmsFreeToneCurve(curve);
    return loaded;
}

static void every_level_of_a_grey_or_a_linear_profile_is_right(void **state)
{
    (void)state;
    if (!gso_image_converts_profiles()) {
        skip();
    }
    uint8_t ramp[256][4];
    for (int level = 0; level < 256; level++) {
        memset(ramp[level], level, 4);
    }
    for (int kind = 0; kind < 8; kind++) {
        const double gamma = kind & 1 ? 1.0 : 1.75;
        int warnings = 0;
        gso_image loaded = reload_with_gamma(&(gso_image){256, 1, .pixels = ramp},
                                             kind & 2 ? 16 : 8, kind & 4, gamma, &warnings);
        const uint16_t *pixel = loaded.pixels;
        for (int level = 0; level < 256; level++, pixel += 4) {
            const double light = pow(level / 255.0, gamma);
            const double encoded =
                light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
            for (int channel = 0; channel < 3; channel++) {
                assert_near(pixel[channel] / 257.0, 255.0 * encoded, 0.75);
            }
            assert_int_equal(pixel[3], 257 * level);
        }
        assert_int_equal(warnings, 0);
        gso_image_free(&loaded);
    }
}

static void a_grey_profile_leaves_colours_alone(void **state)
{
    (void)state;
    uint16_t color[] = {200 * 257, 100 * 257, 60 * 257, UINT16_MAX};
    int warnings = 0;
    gso_image loaded = reload_with_gamma(&(gso_image){1, 1, GSO_FORMAT_RGBA16, .pixels = color}, 8,
                                         true, 1.0, &warnings);
    assert_memory_equal(loaded.pixels, color, sizeof color);
    assert_int_equal(warnings, 1);
    gso_image_free(&loaded);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(display_p3_is_converted_or_warned_about),
        cmocka_unit_test(every_level_of_a_grey_or_a_linear_profile_is_right),
        cmocka_unit_test(a_grey_profile_leaves_colours_alone),
    };
    return RUN_CPU_TESTS(tests);
}
