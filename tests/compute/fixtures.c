#include "fixtures.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const size_t edge_counts[] = {0,    1,    2,    3,    4,    5,    15,   16,   17,   31,   32,
                              33,   127,  128,  129,  255,  256,  257,  1009, 2047, 2048, 2049,
                              4095, 4096, 4097, 5375, 5376, 5377, 8191, 8192, 8193, 20011};
const int edge_count_total = GSO_COUNT(edge_counts);

number *random_numbers(gso_scalar_type type, size_t count, uint64_t seed)
{
    number *numbers = malloc((count + 1) * sizeof *numbers);
    assert_non_null(numbers);
    for (size_t index = 0; index < count; index++) {
        numbers[index].u = test_random(&seed);
        if (type == GSO_SCALAR_F32) {
            numbers[index].f = ldexpf(test_random_float(&seed) - 0.25f, numbers[index].i % 4);
        }
    }
    return numbers;
}

gso_buffer guarded_buffer(gso_context *ctx, const void *data, size_t count)
{
    /* Even counts get a buffer of whole uvec4, and odd ones do not. */
    const size_t size = (count + GUARD_COUNT + (count % 2 ? 0 : 3)) * sizeof(uint32_t);
    uint32_t *words = malloc(size);
    assert_non_null(words);
    for (size_t index = 0; index < size / sizeof *words; index++) {
        words[index] = GUARD_WORD;
    }
    if (data) {
        memcpy(words, data, count * sizeof *words);
    }
    const gso_buffer buffer =
        gso_buffer_create(ctx, &(gso_buffer_desc){.size = size, .data = words});
    free(words);
    assert_created(ctx, buffer);
    return buffer;
}

number *take_numbers(gso_context *ctx, gso_buffer buffer, size_t count)
{
    const size_t size = (count + GUARD_COUNT) * sizeof(number);
    number *numbers = malloc(size);
    assert_non_null(numbers);
    assert_ok(ctx, gso_buffer_read(ctx, buffer, 0, numbers, size));
    assert_ok(ctx, gso_buffer_destroy(ctx, buffer));
    for (size_t index = count; index < count + GUARD_COUNT; index++) {
        assert_int_equal(numbers[index].u, GUARD_WORD);
    }
    return numbers;
}

void assert_buffer_holds(gso_context *ctx, gso_buffer buffer, const void *expected, size_t count)
{
    number *actual = take_numbers(ctx, buffer, count);
    for (size_t index = 0; index < count; index++) {
        uint32_t wanted;
        memcpy(&wanted, (const uint32_t *)expected + index, sizeof wanted);
        if (actual[index].u != wanted) {
            fail_msg("word %zu of %zu is 0x%x, not 0x%x", index, count, actual[index].u, wanted);
        }
    }
    free(actual);
}

gso_kernel create_kernel(gso_context *ctx, gso_kernel_desc desc)
{
    const gso_kernel kernel = gso_kernel_create(ctx, &desc);
    assert_created(ctx, kernel);
    return kernel;
}

gso_kernel_info kernel_info(gso_context *ctx, gso_kernel kernel)
{
    gso_kernel_info info;
    assert_ok(ctx, gso_kernel_get_info(ctx, kernel, &info));
    return info;
}

const gso_lowering *lowerings(const gso_context *ctx)
{
    static const gso_lowering all[] = {GSO_LOWERING_COMPUTE, GSO_LOWERING_FRAGMENT,
                                       GSO_LOWERING_AUTOMATIC};
    return gso_context_capabilities(ctx)->compute ? all : all + 1;
}

bool has_compute(gso_context *ctx)
{
    if (gso_context_capabilities(ctx)->compute) {
        return true;
    }
    const gso_kernel_desc desc = {.kind = GSO_KERNEL_FULL,
                                  .source = {"void gso_main(uvec3 id) {}"}};
    assert_not_created(ctx, gso_kernel_create(ctx, &desc), GSO_ERROR_UNSUPPORTED,
                       "compute capability");
    return false;
}
