/* The range allocator, against a map of which elements are taken. */
#include "test.h"

#include "kit/ranges.h"

#include <string.h>

enum {
    SLOTS = 64,
    LONGEST = 20,
    ELEMENTS = 4 * SLOTS * LONGEST
};

static uint32_t first_fit(const bool *taken, uint32_t count)
{
    uint32_t first = 0;
    while (memchr(taken + first, true, count)) {
        first++;
    }
    return first;
}

static uint32_t end_of(const bool *taken)
{
    uint32_t end = ELEMENTS;
    while (end > 0 && !taken[end - 1]) {
        end--;
    }
    return end;
}

static void each_range_is_the_first_that_fits(void **state)
{
    gso_context *ctx = test_context(state);
    gso_range_allocator ranges = {0};
    gso_range held[SLOTS] = {0};
    bool taken[ELEMENTS] = {0};
    uint64_t seed = 1;
    for (int step = 0; step < 5000; step++) {
        gso_range *range = &held[test_random(&seed) % SLOTS];
        const uint32_t count = 1 + test_random(&seed) % LONGEST;
        if (range->count > 0) {
            memset(taken + range->first, false, range->count);
            gso_ranges_release(&ranges, range);
            assert_int_equal(range->count, 0);
        } else {
            const uint32_t first = first_fit(taken, count);
            assert_int_equal(gso_ranges_fit(&ranges, count, ranges.end), first < ranges.end);
            assert_ok(ctx, gso_ranges_acquire(ctx, &ranges, count, range));
            assert_int_equal(range->first, first);
            assert_int_equal(range->count, count);
            memset(taken + first, true, count);
        }
        assert_int_equal(ranges.end, end_of(taken));
    }
    for (int i = 0; i < SLOTS; i++) {
        gso_ranges_release(&ranges, &held[i]);
    }
    assert_int_equal(ranges.end + ranges.live_count + ranges.gap_count, 0);
    gso_ranges_free(ctx, &ranges);
}

static void an_empty_or_a_refused_range_takes_nothing(void **state)
{
    gso_context *ctx = test_context(state);
    gso_range_allocator ranges = {0};
    gso_range range;
    assert_ok(ctx, gso_ranges_acquire(ctx, &ranges, 0, &range));
    test_fail_allocation(state, 0);
    assert_refused(ctx, gso_ranges_acquire(ctx, &ranges, 5, &range), GSO_ERROR_OUT_OF_MEMORY,
                   "memory");
    assert_int_equal(range.count + ranges.end + ranges.live_count, 0);
    assert_ok(ctx, gso_ranges_acquire(ctx, &ranges, INT32_MAX, &range));
    assert_refused(ctx, gso_ranges_acquire(ctx, &ranges, 1, &range), GSO_ERROR_LIMIT, "2147483647");
    assert_int_equal(ranges.live_count, 1);
    gso_ranges_free(ctx, &ranges);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(each_range_is_the_first_that_fits),
        GPU_TEST(an_empty_or_a_refused_range_takes_nothing),
    };
    return RUN_GPU_TESTS(tests);
}
