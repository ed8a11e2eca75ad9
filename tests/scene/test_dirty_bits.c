/* Which changed ranges are uploaded as one. An element has 64 bytes. */
#include "test.h"

#include "scene/dirty_bits.h"

enum {
    WORDS = 256
};

static gso_result add_up(void *user, gso_range range)
{
    *(uint32_t *)user += range.count;
    return GSO_OK;
}

/* Of a run of changed elements, a gap, and one more that changed. */
static uint32_t count_uploaded(uint32_t run, uint32_t gap)
{
    uint64_t words[WORDS] = {0};
    gso_dirty_bits dirty = {words, WORDS};
    gso_dirty_bits_mark(&dirty, 3, run);
    gso_dirty_bits_mark(&dirty, 3 + run + gap, 1);
    uint32_t count = 0;
    assert_int_equal(gso_dirty_bits_flush(&dirty, 64 * WORDS, 64, add_up, &count), GSO_OK);
    return count;
}

static void a_gap_is_crossed_if_it_is_small_or_small_beside_its_run(void **state)
{
    (void)state;
    assert_int_equal(count_uploaded(1, 128), 130);
    assert_int_equal(count_uploaded(1, 129), 2);
    assert_int_equal(count_uploaded(1000, 500), 1501);
    assert_int_equal(count_uploaded(1000, 501), 1001);
    assert_int_equal(count_uploaded(9000, 1024), 10025);
    assert_int_equal(count_uploaded(9000, 1025), 9001);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gap_is_crossed_if_it_is_small_or_small_beside_its_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
