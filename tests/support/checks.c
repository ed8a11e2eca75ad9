/* Assertions about results, pixels and numbers, and the seeded generator. */
#include "test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void test_assert_ok(gso_context *ctx, gso_result result, const char *file, int line)
{
    if (result != GSO_OK) {
        print_error("%s: %s\n", gso_result_name(result), gso_last_error(ctx)->message);
        _fail(file, line);
    }
}

void test_assert_created(gso_context *ctx, uint64_t id, const char *file, int line)
{
    if (id == 0) {
        print_error("not created: %s\n", gso_last_error(ctx)->message);
        _fail(file, line);
    }
}

void test_assert_not_created(gso_context *ctx, uint64_t id, gso_result code, const char *text,
                             const char *file, int line)
{
    const gso_error *error = gso_last_error(ctx);
    test_assert_error(id ? GSO_OK : error->code, error, code, text, file, line);
}

void test_assert_error(gso_result result, const gso_error *error, gso_result code, const char *text,
                       const char *file, int line)
{
    if (result != code || error->code != code || !strstr(error->message, text)) {
        print_error("expected %s with \"%s\", and got %s: %s\n", gso_result_name(code), text,
                    gso_result_name(result), result == GSO_OK ? "" : error->message);
        _fail(file, line);
    }
}

void test_assert_pixel(const uint8_t *pixel, const int expected[4], int tolerance, const char *file,
                       int line)
{
    for (int channel = 0; channel < 4; channel++) {
        if (abs(pixel[channel] - expected[channel]) > tolerance) {
            print_error("pixel (%d, %d, %d, %d) is not within %d of (%d, %d, %d, %d)\n", pixel[0],
                        pixel[1], pixel[2], pixel[3], tolerance, expected[0], expected[1],
                        expected[2], expected[3]);
            _fail(file, line);
        }
    }
}

void test_assert_near(double actual, double expected, double tolerance, const char *file, int line)
{
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%.9g is not within %g of %.9g\n", actual, tolerance, expected);
        _fail(file, line);
    }
}

/* SplitMix64. */
uint32_t test_random(uint64_t *seed)
{
    *seed += UINT64_C(0x9E3779B97F4A7C15);
    uint64_t mixed = *seed;
    mixed = (mixed ^ mixed >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94D049BB133111EB);
    return (uint32_t)((mixed ^ mixed >> 31) >> 32);
}

float test_random_float(uint64_t *seed)
{
    return (float)(test_random(seed) >> 8) * 0x1p-24f;
}
