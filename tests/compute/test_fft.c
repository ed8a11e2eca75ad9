/* The FFT against the definition of the DFT, summed in doubles. */
#include "fixtures.h"

#include <complex.h>
#include <math.h>
#include <stdlib.h>

#define TAU 6.283185307179586

/* No output may be further off than this share of the outputs' root mean square. */
#define MAX_ERROR 1e-5

static double complex element(const number *numbers, size_t index)
{
    return numbers[2 * index].f + I * (double)numbers[2 * index + 1].f;
}

/* exp(-2 pi i k / length) for every k. The caller frees them. */
static double complex *roots_of_unity(size_t length, bool inverse)
{
    double complex *roots = calloc(length + 1, sizeof *roots);
    for (size_t index = 0; index < length; index++) {
        roots[index] = cexp((inverse ? I : -I) * TAU * (double)index / (double)length);
    }
    return roots;
}

static double complex dft(const gso_fft_desc *desc, const number *input, size_t index,
                          const double complex *across, const double complex *down)
{
    const size_t area = desc->width * desc->height;
    const size_t u = index % desc->width;
    const size_t v = index % area / desc->width;
    double complex sum = 0.0;
    for (size_t y = 0; y < desc->height; y++) {
        double complex row = 0.0;
        for (size_t x = 0; x < desc->width; x++) {
            row += element(input, index / area * area + y * desc->width + x) *
                   across[u * x % desc->width];
        }
        sum += row * down[v * y % desc->height];
    }
    return desc->inverse ? sum / (double)area : sum;
}

static double root_mean_square(const number *numbers, size_t count)
{
    double sum = 0.0;
    for (size_t index = 0; index < 2 * count; index++) {
        sum += (double)numbers[index].f * numbers[index].f;
    }
    return sqrt(sum / (double)count);
}

/* Small transforms are checked in full, and large ones at a spread of outputs. */
static void assert_spectrum(const gso_fft_desc *desc, const number *input, const number *output)
{
    const size_t area = desc->width * desc->height;
    const size_t count = area * desc->batch_count;
    const double gain = pow((double)area, desc->inverse ? -0.5 : 0.5);
    const double tolerance = MAX_ERROR * root_mean_square(input, count) * gain;
    double complex *across = roots_of_unity(desc->width, desc->inverse);
    double complex *down = roots_of_unity(desc->height, desc->inverse);
    const size_t step = count * area / 300000 | 1;
    for (size_t index = count > 0 ? (count - 1) % step : 0; index < count; index += step) {
        const double error = cabs(element(output, index) - dft(desc, input, index, across, down));
        if (!(error <= tolerance)) {
            fail_msg("%zu x %zu: output %zu is off by %g, not %g", desc->width, desc->height, index,
                     error, tolerance);
        }
    }
    free(down);
    free(across);
}

/* Transforms into a second buffer, and back in place, which checks every output. */
static void check_fft(gso_context *ctx, gso_fft_desc desc)
{
    const size_t count = desc.width * desc.height * desc.batch_count;
    number *input = random_numbers(GSO_SCALAR_F32, 2 * count, count + 1);
    for (size_t index = 0; index < 2 * count; index++) {
        input[index].f *= index % 3 ? 1.0f : -2.0f; /* no constant term to tower over the rest */
    }
    desc.input = guarded_buffer(ctx, input, 2 * count);
    desc.output = guarded_buffer(ctx, NULL, 2 * count);
    assert_ok(ctx, gso_fft(ctx, &desc));
    number *output = take_numbers(ctx, desc.output, 2 * count);
    assert_spectrum(&desc, input, output);
    assert_buffer_holds(ctx, desc.input, input, 2 * count);

    desc.input = desc.output = guarded_buffer(ctx, output, 2 * count);
    desc.inverse = !desc.inverse;
    assert_ok(ctx, gso_fft(ctx, &desc));
    number *again = take_numbers(ctx, desc.output, 2 * count);
    const double tolerance = 2.0 * MAX_ERROR * root_mean_square(input, count);
    for (size_t index = 0; index < 2 * count; index++) {
        assert_near(again[index].f, input[index].f, tolerance);
    }
    free(again);
    free(output);
    free(input);
}

static void rows_match_the_definition(void **state)
{
    static const size_t widths[] = {0,  1,   2,   3,   4,    5,    7,    8,    9,    11,  16,
                                    60, 127, 128, 129, 1009, 2047, 2048, 2049, 4096, 4097};
    for (int index = 0; index < GSO_COUNT(widths); index++) {
        const gso_fft_desc desc = {.width = widths[index],
                                   .height = 1,
                                   .batch_count = widths[index] < 200 ? 3 : 1,
                                   .inverse = index % 2};
        check_fft(test_context(state), desc);
    }
}

static void planes_match_the_definition(void **state)
{
    static const size_t sizes[][3] = {
        {1, 8, 1}, {16, 16, 1}, {64, 2, 2}, {30, 13, 3}, {256, 128, 1}};
    gso_context *ctx = test_context(state);
    FOR_EACH_LOWERING (ctx, lowering) {
        for (int index = 0; index < GSO_COUNT(sizes); index++) {
            const size_t *size = sizes[index];
            check_fft(ctx, (gso_fft_desc){.width = size[0],
                                          .height = size[1],
                                          .batch_count = size[2],
                                          .lowering = *lowering});
        }
    }
}

static void a_row_of_over_a_million_matches_the_definition(void **state)
{
    check_fft(test_context(state), (gso_fft_desc){.width = 1080000, .height = 1, .batch_count = 1});
}

static void bad_lengths_are_refused(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_buffer buffer = guarded_buffer(ctx, NULL, 2 * 4099);
    assert_refused(ctx, gso_fft(ctx, &(gso_fft_desc){buffer, buffer, .width = 4099}),
                   GSO_ERROR_LIMIT, "prime factor");
    assert_refused(ctx, gso_fft(ctx, &(gso_fft_desc){buffer, buffer, SIZE_MAX / 2, 8}),
                   GSO_ERROR_LIMIT, "max_element_count");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(rows_match_the_definition),
        GPU_TEST(planes_match_the_definition),
        GPU_TEST(a_row_of_over_a_million_matches_the_definition),
        GPU_TEST(bad_lengths_are_refused),
    };
    return RUN_GPU_TESTS(tests);
}
