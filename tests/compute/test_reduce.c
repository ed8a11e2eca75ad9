/* Reduce, scan and segmented reduce against a serial loop. */
#include "fixtures.h"

#include <math.h>
#include <stdlib.h>

/* The bound that primitives.h states for float sums, as a share of the sum of the magnitudes. */
#define SUM_ERROR 0x1p-16

typedef struct tally {
    gso_scalar_type type;
    gso_reduction operation;
    double value;
    double magnitude;
    uint32_t wrapped;
} tally;

static double value_of(gso_scalar_type type, number element)
{
    if (type == GSO_SCALAR_F32) {
        return element.f;
    }
    return type == GSO_SCALAR_I32 ? (double)element.i : element.u;
}

static tally begin_tally(gso_scalar_type type, gso_reduction operation)
{
    static const double identities[][3] = {
        [GSO_SCALAR_U32] = {0.0, UINT32_MAX, 0.0},
        [GSO_SCALAR_I32] = {0.0, INT32_MAX, INT32_MIN},
        [GSO_SCALAR_F32] = {0.0, INFINITY, -INFINITY},
    };
    return (tally){type, operation, identities[type][operation]};
}

static void add(tally *total, number element)
{
    const double value = value_of(total->type, element);
    total->wrapped += element.u;
    total->magnitude += fabs(value);
    if (total->operation == GSO_REDUCE_SUM) {
        total->value += value;
    } else {
        total->value = (total->operation == GSO_REDUCE_MIN ? fmin : fmax)(total->value, value);
    }
}

static void assert_tally(const tally *total, number actual, size_t index, size_t count)
{
    const double value = value_of(total->type, actual);
    bool right = value == total->value;
    if (total->operation == GSO_REDUCE_SUM) {
        right = total->type == GSO_SCALAR_F32
                    ? fabs(value - total->value) <= total->magnitude * SUM_ERROR
                    : actual.u == total->wrapped;
    }
    if (!right) {
        fail_msg("type %d, operation %d: result %zu of %zu is %.10g, not %.10g (wrapped: %u)",
                 total->type, total->operation, index, count, value, total->value, total->wrapped);
    }
}

static void check_reduce(gso_context *ctx, gso_scalar_type type, gso_reduction operation,
                         const number *numbers, size_t count)
{
    const gso_reduce_desc desc = {guarded_buffer(ctx, numbers, count), guarded_buffer(ctx, NULL, 1),
                                  type, count, operation};
    assert_ok(ctx, gso_reduce(ctx, &desc));
    tally total = begin_tally(type, operation);
    for (size_t index = 0; index < count; index++) {
        add(&total, numbers[index]);
    }
    number *result = take_numbers(ctx, desc.output, 1);
    assert_tally(&total, *result, 0, count);
    free(result);
    assert_buffer_holds(ctx, desc.input, numbers, count);
}

/* Odd counts are scanned in place. */
static void check_scan_as(gso_context *ctx, gso_scan_desc desc, const number *numbers)
{
    desc.input = guarded_buffer(ctx, numbers, desc.count);
    desc.output = desc.count % 2 ? desc.input : guarded_buffer(ctx, NULL, desc.count);
    assert_ok(ctx, gso_scan(ctx, &desc));
    number *results = take_numbers(ctx, desc.output, desc.count);
    tally total = begin_tally(desc.type, desc.operation);
    for (size_t index = 0; index < desc.count; index++) {
        const tally before = total;
        add(&total, numbers[index]);
        assert_tally(desc.inclusive ? &total : &before, results[index], index, desc.count);
    }
    free(results);
    if (desc.input.id != desc.output.id) {
        assert_buffer_holds(ctx, desc.input, numbers, desc.count);
    }
}

static void check_scan(gso_context *ctx, gso_scalar_type type, gso_reduction operation,
                       const number *numbers, size_t count)
{
    gso_scan_desc desc = {.type = type, .count = count, .operation = operation};
    check_scan_as(ctx, desc, numbers);
    desc.inclusive = true;
    check_scan_as(ctx, desc, numbers);
}

static void check_segments_at(gso_context *ctx, gso_segmented_reduce_desc desc,
                              const number *numbers, const uint32_t *offsets)
{
    desc.input = guarded_buffer(ctx, numbers, desc.count);
    desc.offsets = guarded_buffer(ctx, offsets, desc.segment_count + 1);
    desc.output = guarded_buffer(ctx, NULL, desc.segment_count);
    assert_ok(ctx, gso_segmented_reduce(ctx, &desc));
    number *results = take_numbers(ctx, desc.output, desc.segment_count);
    for (size_t segment = 0; segment < desc.segment_count; segment++) {
        tally total = begin_tally(desc.type, desc.operation);
        for (size_t index = offsets[segment]; index < offsets[segment + 1] && index < desc.count;
             index++) {
            add(&total, numbers[index]);
        }
        assert_tally(&total, results[segment], segment, desc.count);
    }
    free(results);
    gso_buffer_destroy(ctx, desc.input);
    gso_buffer_destroy(ctx, desc.offsets);
}

/* Segments of every magnitude, empty ones, one that falls, the whole input, and one past it. */
static void check_segments(gso_context *ctx, gso_scalar_type type, gso_reduction operation,
                           const number *numbers, size_t count)
{
    enum {
        RISING = 150
    };
    uint32_t offsets[RISING + 4] = {[RISING + 1] = (uint32_t)count, [RISING + 3] = UINT32_MAX};
    uint64_t seed = count;
    for (int index = 1; index < RISING; index++) {
        const uint32_t length = test_random(&seed) % ((uint32_t)count / 4 + 2);
        offsets[index] = offsets[index - 1] + (length >> test_random(&seed) % 16);
    }
    const gso_segmented_reduce_desc desc = {
        .type = type, .count = count, .segment_count = RISING + 3, .operation = operation};
    check_segments_at(ctx, desc, numbers, offsets);
}

typedef void (*check_fn)(gso_context *, gso_scalar_type, gso_reduction, const number *, size_t);

static void check_random(gso_context *ctx, check_fn check, int type, int operation, size_t count)
{
    number *numbers = random_numbers((gso_scalar_type)type, count, count + 1);
    check(ctx, (gso_scalar_type)type, (gso_reduction)operation, numbers, count);
    free(numbers);
}

static void check_every_size(gso_context *ctx, check_fn check)
{
    for (int type = GSO_SCALAR_U32; type <= GSO_SCALAR_F32; type++) {
        for (int index = 0; index < edge_count_total; index++) {
            for (int operation = GSO_REDUCE_SUM; operation <= GSO_REDUCE_MAX; operation++) {
                check_random(ctx, check, type, operation, edge_counts[index]);
            }
        }
        const int operation = type == GSO_SCALAR_I32 ? GSO_REDUCE_MAX : GSO_REDUCE_SUM;
        check_random(ctx, check, type, operation, LARGE_COUNT);
    }
}

static void reduce_matches_a_loop(void **state)
{
    check_every_size(test_context(state), check_reduce);
}

static void scan_matches_a_loop(void **state)
{
    check_every_size(test_context(state), check_scan);
}

static void segmented_reduce_matches_a_loop(void **state)
{
    check_every_size(test_context(state), check_segments);
}

static void tiles_of_tiles_are_reduced_and_scanned(void **state)
{
    gso_context *ctx = test_context(state);
    const size_t count = gso_context_capabilities(ctx)->compute ? 2048 * 2048 + 1 : 65536 + 1;
    number *numbers = random_numbers(GSO_SCALAR_U32, count, 3);
    check_reduce(ctx, GSO_SCALAR_U32, GSO_REDUCE_SUM, numbers, count);
    check_scan_as(ctx, (gso_scan_desc){.count = count}, numbers);
    free(numbers);
}

/* There are more tiles than a reduction has groups. Then it must leave nothing for the next. */
static void groups_of_a_reduction_take_several_tiles(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_capabilities *device = gso_context_capabilities(ctx);
    if (!device->compute) {
        skip();
    }
    const size_t count = (size_t)4100 * (device->software ? 4096 : 8192) + 1;
    number *numbers = random_numbers(GSO_SCALAR_U32, count, 5);
    check_reduce(ctx, GSO_SCALAR_U32, GSO_REDUCE_SUM, numbers, count);
    check_reduce(ctx, GSO_SCALAR_U32, GSO_REDUCE_SUM, numbers, 10007);
    free(numbers);
}

static void min_and_max_pass_over_nan(void **state)
{
    const number numbers[] = {
        {0xffc00000}, {.f = 2.0f}, {0x7fc00000}, {.f = -INFINITY}, {.f = 7.0f}};
    for (int operation = GSO_REDUCE_MIN; operation <= GSO_REDUCE_MAX; operation++) {
        check_reduce(test_context(state), GSO_SCALAR_F32, (gso_reduction)operation, numbers, 5);
        check_scan(test_context(state), GSO_SCALAR_F32, (gso_reduction)operation, numbers, 5);
    }
}

static void a_small_texture_limit_still_works_up_to_the_reported_count(void **state)
{
    gso_context *ctx = test_recreate_context(state, (gso_context_desc){.max_texture_size = 100});
    const size_t limit = gso_context_capabilities(ctx)->max_element_count;
    const size_t count = limit < 20000 ? limit : 20000;
    number *numbers = random_numbers(GSO_SCALAR_U32, count, 4);
    check_scan_as(ctx, (gso_scan_desc){.count = count, .lowering = GSO_LOWERING_FRAGMENT}, numbers);
    free(numbers);

    const gso_buffer buffer = guarded_buffer(ctx, NULL, 1);
    assert_refused(ctx, gso_reduce(ctx, &(gso_reduce_desc){buffer, buffer, .count = limit + 1}),
                   GSO_ERROR_LIMIT, "max_element_count");
}

static void a_repeated_call_allocates_and_compiles_nothing(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_buffer buffer = guarded_buffer(ctx, NULL, 50001);
    const gso_scan_desc desc = {buffer, buffer, .count = 50001};
    assert_ok(ctx, gso_scan(ctx, &desc));
    const gso_stats before = gso_context_stats(ctx);
    const uint64_t bytes = gso_usage_total(ctx, NULL, "kernel scratch").gpu_bytes;
    assert_ok(ctx, gso_scan(ctx, &desc));
    const gso_stats after = gso_context_stats(ctx);
    assert_int_equal(after.programs_compiled, before.programs_compiled);
    assert_int_equal(after.bytes_read, before.bytes_read);
    assert_int_equal(after.bytes_uploaded, before.bytes_uploaded);
    assert_int_equal(gso_usage_total(ctx, NULL, "kernel scratch").gpu_bytes, bytes);
    if (gso_context_capabilities(ctx)->compute) {
        assert_int_equal(after.allocations, before.allocations);
        assert_int_equal(after.dispatches - before.dispatches, 2);
    }
    assert_ok(ctx, gso_context_trim(ctx));
    assert_int_equal(gso_usage_total(ctx, NULL, "kernel scratch").gpu_bytes, 0);
    assert_ok(ctx, gso_scan(ctx, &desc));
}

static void bad_arguments_are_named(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_result invalid = GSO_ERROR_INVALID_ARGUMENT;
    const gso_buffer small =
        gso_buffer_create(ctx, &(gso_buffer_desc){.size = 8, .label = "small"});
    const gso_buffer vertices =
        gso_buffer_create(ctx, &(gso_buffer_desc){.usage = GSO_BUFFER_VERTEX, .size = 8});
    assert_refused(ctx, gso_reduce(ctx, NULL), invalid, "reduce");
    assert_int_not_equal(gso_scan(NULL, NULL), GSO_OK);
    assert_refused(ctx, gso_scan(ctx, &(gso_scan_desc){small, small, .count = 3}), invalid,
                   "\"small\" has 8 bytes, but 12 are needed");
    assert_refused(ctx, gso_scan(ctx, &(gso_scan_desc){small, vertices, .count = 1}), invalid,
                   "GSO_BUFFER_STORAGE");
    assert_refused(ctx, gso_reduce(ctx, &(gso_reduce_desc){small, small, (gso_scalar_type)9}),
                   invalid, "`type`");
    assert_refused(ctx, gso_reduce(ctx, &(gso_reduce_desc){.input = small}), invalid, "`output`");
    assert_ok(ctx, gso_scan(ctx, &(gso_scan_desc){0}));
    gso_buffer_destroy(ctx, small);
    assert_refused(ctx, gso_scan(ctx, &(gso_scan_desc){small, small}), GSO_ERROR_STALE_HANDLE,
                   "`input`");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(reduce_matches_a_loop),
        GPU_TEST(scan_matches_a_loop),
        GPU_TEST(segmented_reduce_matches_a_loop),
        GPU_TEST(tiles_of_tiles_are_reduced_and_scanned),
        GPU_TEST(groups_of_a_reduction_take_several_tiles),
        GPU_TEST(min_and_max_pass_over_nan),
        GPU_TEST(a_small_texture_limit_still_works_up_to_the_reported_count),
        GPU_TEST(a_repeated_call_allocates_and_compiles_nothing),
        GPU_TEST(bad_arguments_are_named),
    };
    return RUN_GPU_TESTS(tests);
}
