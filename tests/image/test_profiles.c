/* Embedded colour profiles. Little CMS only writes the profile; the answer is arithmetic. */
#include "jpeg_segment.h"

#include <lcms2.h>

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

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(display_p3_is_converted_or_warned_about)};
    return RUN_CPU_TESTS(tests);
}
