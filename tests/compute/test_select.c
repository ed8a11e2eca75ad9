/* Compaction and histograms against a serial loop. */
#include "fixtures.h"

#include <math.h>
#include <stdlib.h>

/* Unsigned integers are kept by flags, and the other types by their own values. */
static void check_compact(gso_context *ctx, gso_scalar_type type, size_t count)
{
    number *numbers = random_numbers(type, count, count + 1);
    number *flags = random_numbers(GSO_SCALAR_U32, count, count + 2);
    number *expected = calloc(count + 1, sizeof *expected);
    uint32_t kept = 0;
    for (size_t index = 0; index < count; index++) {
        const bool keeps = flags[index].u % 3 == 0;
        if (!keeps && type != GSO_SCALAR_U32) {
            numbers[index].f = type == GSO_SCALAR_F32 && index % 2 ? -0.0f : 0.0f;
        }
        flags[index].u = keeps ? 1u << index % 32 : 0;
        if (type == GSO_SCALAR_F32 ? numbers[index].f != 0.0f : keeps) {
            expected[kept++] = numbers[index];
        }
    }
    const gso_compact_desc desc = {
        .input = guarded_buffer(ctx, numbers, count),
        .flags = type == GSO_SCALAR_U32 ? guarded_buffer(ctx, flags, count) : (gso_buffer){0},
        .output = guarded_buffer(ctx, NULL, count),
        .kept_count = guarded_buffer(ctx, NULL, 1),
        .type = type,
        .count = count,
    };
    assert_ok(ctx, gso_compact(ctx, &desc));
    assert_buffer_holds(ctx, desc.kept_count, &kept, 1);
    assert_buffer_holds(ctx, desc.output, expected, count);
    assert_buffer_holds(ctx, desc.input, numbers, count);
    gso_buffer_destroy(ctx, desc.flags);
    free(expected);
    free(flags);
    free(numbers);
}

static void compaction_matches_a_loop(void **state)
{
    for (int type = GSO_SCALAR_U32; type <= GSO_SCALAR_F32; type++) {
        for (int index = 0; index < edge_count_total; index++) {
            check_compact(test_context(state), (gso_scalar_type)type, edge_counts[index]);
        }
    }
    check_compact(test_context(state), GSO_SCALAR_U32, LARGE_COUNT);
}

static void compaction_keeps_none_or_all(void **state)
{
    gso_context *ctx = test_context(state);
    const uint32_t inputs[][3] = {{0, 0, 0}, {7, 8, 9}};
    for (int index = 0; index < 2; index++) {
        const gso_compact_desc desc = {.input = guarded_buffer(ctx, inputs[index], 3),
                                       .output = guarded_buffer(ctx, NULL, 3),
                                       .count = 3};
        assert_ok(ctx, gso_compact(ctx, &desc));
        assert_buffer_holds(ctx, desc.output, inputs[index], 3);
    }
}

static double bin_of(const gso_histogram_desc *desc, number element)
{
    if (desc->type == GSO_SCALAR_F32) {
        const float offset = element.f - (float)desc->lower;
        return floorf(offset * (float)(1.0 / desc->bin_width));
    }
    const double value = desc->type == GSO_SCALAR_I32 ? (double)element.i : element.u;
    return floor((value - desc->lower) / desc->bin_width);
}

static void check_histogram(gso_context *ctx, gso_histogram_desc desc, size_t count)
{
    number *numbers = random_numbers(desc.type, count, count + 1);
    uint32_t *expected = calloc(desc.bin_count, sizeof *expected);
    for (size_t index = 0; index < count; index++) {
        const double bin = bin_of(&desc, numbers[index]);
        if (bin >= 0.0 && bin < (double)desc.bin_count) {
            expected[(size_t)bin]++;
        }
    }
    desc.count = count;
    desc.input = guarded_buffer(ctx, numbers, count);
    desc.output = guarded_buffer(ctx, NULL, desc.bin_count);
    assert_ok(ctx, gso_histogram(ctx, &desc));
    assert_buffer_holds(ctx, desc.output, expected, desc.bin_count);
    gso_buffer_destroy(ctx, desc.input);
    free(expected);
    free(numbers);
}

static void histograms_match_a_loop(void **state)
{
    /* Each leaves values out at both ends. The second has more bins than fit in shared memory. */
    const gso_histogram_desc descs[] = {
        {.type = GSO_SCALAR_U32, .bin_count = 7, .lower = 1e9, .bin_width = 400000009},
        {.type = GSO_SCALAR_I32, .bin_count = 3001, .lower = -2e9, .bin_width = 1000003},
        {.type = GSO_SCALAR_F32, .bin_count = 100, .lower = -0.7, .bin_width = 0.03},
    };
    for (int kind = 0; kind < GSO_COUNT(descs); kind++) {
        for (int index = 0; index < edge_count_total; index++) {
            check_histogram(test_context(state), descs[kind], edge_counts[index]);
        }
    }
    check_histogram(test_context(state), descs[2], LARGE_COUNT);
}

static void a_histogram_includes_lower_edges_and_leaves_out_nan(void **state)
{
    gso_context *ctx = test_context(state);
    const float values[] = {0.0f,    -0.0f, 1.0f,     2.999f,    3.0f,
                            -0.001f, NAN,   INFINITY, -INFINITY, 3e38f};
    const gso_histogram_desc desc = {guarded_buffer(ctx, values, 10), guarded_buffer(ctx, NULL, 3),
                                     GSO_SCALAR_F32, .count = 10, .bin_count = 3};
    assert_ok(ctx, gso_histogram(ctx, &desc));
    assert_buffer_holds(ctx, desc.output, (uint32_t[]){2, 1, 1}, 3);
}

static void bad_bins_are_refused(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_result invalid = GSO_ERROR_INVALID_ARGUMENT;
    gso_histogram_desc desc = {.output = guarded_buffer(ctx, NULL, 2)};
    assert_refused(ctx, gso_histogram(ctx, &desc), invalid, "bin_count");
    desc.bin_count = 2;
    desc.bin_width = 0.5;
    assert_refused(ctx, gso_histogram(ctx, &desc), invalid, "whole numbers");
    desc.type = GSO_SCALAR_F32;
    desc.lower = NAN;
    assert_refused(ctx, gso_histogram(ctx, &desc), invalid, "finite");
    assert_buffer_holds(ctx, desc.output, (uint32_t[]){GUARD_WORD, GUARD_WORD}, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(compaction_matches_a_loop),
        GPU_TEST(compaction_keeps_none_or_all),
        GPU_TEST(histograms_match_a_loop),
        GPU_TEST(a_histogram_includes_lower_edges_and_leaves_out_nan),
        GPU_TEST(bad_bins_are_refused),
    };
    return RUN_GPU_TESTS(tests);
}
