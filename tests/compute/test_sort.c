/* Sorting against qsort(), with each key's first position breaking ties. */
#include "fixtures.h"

#include <math.h>
#include <stdlib.h>

typedef struct entry {
    int64_t rank;
    uint32_t position;
} entry;

/* IEEE total order is that of sign and magnitude, with -0 before +0. */
static int64_t rank_of(gso_scalar_type type, number key)
{
    if (type == GSO_SCALAR_F32) {
        return key.i < 0 ? -1 - (int64_t)(key.u & INT32_MAX) : key.i;
    }
    return type == GSO_SCALAR_I32 ? (int64_t)key.i : key.u;
}

static int compare_entries(const void *first_address, const void *second_address)
{
    const entry *first = first_address;
    const entry *second = second_address;
    if (first->rank != second->rank) {
        return first->rank < second->rank ? -1 : 1;
    }
    return first->position < second->position ? -1 : 1;
}

static void check_sort(gso_context *ctx, gso_sort_desc desc, const number *keys, bool with_values)
{
    const size_t count = desc.count;
    entry *entries = calloc(count + 1, sizeof *entries);
    uint32_t *words = calloc(count + 1, sizeof *words);
    for (uint32_t index = 0; index < count; index++) {
        const int64_t rank = rank_of(desc.type, keys[index]);
        entries[index] = (entry){desc.descending ? -rank : rank, index};
        words[index] = index;
    }
    desc.keys = guarded_buffer(ctx, keys, count);
    desc.values = with_values ? guarded_buffer(ctx, words, count) : (gso_buffer){0};
    assert_ok(ctx, gso_sort(ctx, &desc));

    qsort(entries, count, sizeof *entries, compare_entries);
    for (size_t index = 0; index < count; index++) {
        words[index] = entries[index].position;
    }
    if (with_values) {
        assert_buffer_holds(ctx, desc.values, words, count);
    }
    for (size_t index = 0; index < count; index++) {
        words[index] = keys[words[index]].u;
    }
    assert_buffer_holds(ctx, desc.keys, words, count);
    free(words);
    free(entries);
}

/* Any bits at all, NaNs included. With values, half the keys repeat, to show stability. */
static void check_random(gso_context *ctx, gso_sort_desc desc, bool with_values)
{
    number *keys = random_numbers(GSO_SCALAR_U32, desc.count, desc.count + desc.type);
    for (size_t index = 1; with_values && index < desc.count; index += 2) {
        keys[index] = keys[keys[index].u % index];
    }
    check_sort(ctx, desc, keys, with_values);
    free(keys);
}

static void check_every_size(gso_context *ctx, bool with_values)
{
    for (int index = 0; index < edge_count_total; index++) {
        for (int type = GSO_SCALAR_U32; type <= GSO_SCALAR_F32; type++) {
            const gso_sort_desc desc = {
                .type = (gso_scalar_type)type,
                .count = edge_counts[index],
                .descending = (index + type) % 4 == 3,
            };
            check_random(ctx, desc, with_values);
        }
    }
    const gso_scalar_type type = with_values ? GSO_SCALAR_I32 : GSO_SCALAR_F32;
    /* A large sort takes seconds in software. GL and ES share them, and each has both lowerings. */
    if (with_values == (gso_context_capabilities(ctx)->profile >= GSO_PROFILE_GLES)) {
        check_random(ctx, (gso_sort_desc){.type = type, .count = LARGE_COUNT}, with_values);
    }
}

static void keys_sort_at_every_size(void **state)
{
    check_every_size(test_context(state), false);
}

static void pairs_sort_stably_at_every_size(void **state)
{
    check_every_size(test_context(state), true);
}

static void floats_sort_in_total_order(void **state)
{
    gso_context *ctx = test_context(state);
    const number keys[] = {{0x7fc00000}, {.f = 0.0f},  {.f = INFINITY},  {.f = -0.0f}, {0xffc00000},
                           {1},          {.f = -1.5f}, {.f = -INFINITY}, {.f = 1.5f}};
    const number sorted[] = {keys[4], keys[7], keys[6], keys[3], keys[1],
                             keys[5], keys[8], keys[2], keys[0]};
    FOR_EACH_LOWERING (ctx, lowering) {
        const gso_sort_desc desc = {.keys = guarded_buffer(ctx, keys, 9),
                                    .type = GSO_SCALAR_F32,
                                    .count = 9,
                                    .lowering = *lowering};
        assert_ok(ctx, gso_sort(ctx, &desc));
        assert_buffer_holds(ctx, desc.keys, sorted, 9);
    }
}

/* The highest key is also what fills up a last tile. */
static void equal_and_highest_keys_keep_their_values(void **state)
{
    static number keys[5001];
    for (int index = 0; index < GSO_COUNT(keys); index++) {
        keys[index].u = index % 7 ? UINT32_MAX : 0;
    }
    gso_sort_desc desc = {.count = GSO_COUNT(keys)};
    check_sort(test_context(state), desc, keys, true);
    desc.descending = true;
    check_sort(test_context(state), desc, keys, true);
}

static void keys_cannot_be_their_own_values(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_buffer keys = guarded_buffer(ctx, NULL, 4);
    assert_refused(ctx, gso_sort(ctx, &(gso_sort_desc){keys, keys, .count = 4}),
                   GSO_ERROR_INVALID_ARGUMENT, "must be different buffers");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(keys_sort_at_every_size),
        GPU_TEST(pairs_sort_stably_at_every_size),
        GPU_TEST(floats_sort_in_total_order),
        GPU_TEST(equal_and_highest_keys_keep_their_values),
        GPU_TEST(keys_cannot_be_their_own_values),
    };
    return RUN_GPU_TESTS(tests);
}
