/* The handle pool, the cache, lists, growing text, and half floats. */
#include "base/cache.h"
#include "base/handle_pool.h"
#include "base/list.h"
#include "base/text.h"
#include "test.h"

#include <math.h>
#include <string.h>

static void a_slot_retires_before_its_generation_wraps(void **state)
{
    (void)state;
    gso_handle_pool pool;
    gso_handle_pool_init(&pool, NULL);
    const uint64_t first = gso_handle_acquire(&pool);
    gso_handle_release(&pool, first);
    for (int round = 0; round < 1 << GSO_HANDLE_GENERATION_BITS; round++) {
        const uint64_t id = gso_handle_acquire(&pool);
        assert_int_equal(gso_handle_check(&pool, first), GSO_ERROR_STALE_HANDLE);
        assert_int_equal(gso_handle_check(&pool, id), GSO_OK);
        gso_handle_release(&pool, id);
    }
    assert_int_equal(pool.slot_count, 3);

    gso_handle_pool other;
    gso_handle_pool_init(&other, NULL);
    assert_int_equal(gso_handle_check(&other, first), GSO_ERROR_FOREIGN_HANDLE);
    gso_handle_pool_free(&pool);
}

static void add_up(void *user, void *value)
{
    *(int *)user += *(int *)value;
}

static void a_cache_evicts_the_least_recently_used(void **state)
{
    (void)state;
    int evicted = 0;
    gso_cache cache = {NULL, sizeof(int), 2, add_up, &evicted};
    *(int *)gso_cache_insert(&cache, "one", 3) = 1;
    *(int *)gso_cache_insert(&cache, "ten", 3) = 10;
    assert_int_equal(*(int *)gso_cache_find(&cache, "one", 3), 1);
    *(int *)gso_cache_insert(&cache, "hundred", 7) = 100;
    assert_int_equal(evicted, 10);
    assert_null(gso_cache_find(&cache, "ten", 3));
    gso_cache_clear(&cache);
    assert_int_equal(evicted, 111);
}

static void a_cache_finds_what_is_left_after_any_removals(void **state)
{
    (void)state;
    bool is_kept[200] = {false};
    uint64_t seed = 1;
    gso_cache cache = {NULL, sizeof(uint32_t), SIZE_MAX};
    for (int round = 0; round < 20000; round++) {
        const uint32_t key = test_random(&seed) % GSO_COUNT(is_kept);
        uint32_t *value = gso_cache_find(&cache, &key, sizeof key);
        assert_int_equal(value != NULL, is_kept[key]);
        if (value) {
            assert_int_equal(*value, key);
            gso_cache_remove(&cache, value);
        } else {
            *(uint32_t *)gso_cache_insert(&cache, &key, sizeof key) = key;
        }
        is_kept[key] = !is_kept[key];
    }
    gso_cache_clear(&cache);
}

typedef struct letter {
    char name;
    gso_link link;
} letter;

/* Also checks that the links lead backward the same way. */
static void assert_spells(gso_list list, const char *expected)
{
    const size_t length = strlen(expected);
    size_t count = 0;
    for (gso_link *link = list.first; link; link = link->next, count++) {
        assert_true(count < length);
        assert_int_equal(GSO_LIST_ITEM(link, letter, link)->name, expected[count]);
        assert_int_equal(GSO_LIST_ITEM(link->previous, letter, link)->name,
                         expected[count > 0 ? count - 1 : length - 1]);
    }
    assert_int_equal(count, length);
}

static void a_list_keeps_its_order_whichever_link_goes(void **state)
{
    static const struct {
        char removed;
        const char *left;
    } steps[] = {{'c', "abde"}, {'c', "abde"}, {'e', "abd"}, {'a', "bd"}, {'d', "b"}, {'b', ""}};
    (void)state;
    letter letters[] = {{'a'}, {'b'}, {'c'}, {'d'}, {'e'}};
    gso_list list = {0};
    for (int i = 0; i < GSO_COUNT(letters); i++) {
        gso_list_append(&list, &letters[i].link);
    }
    assert_spells(list, "abcde");
    for (int i = 0; i < GSO_COUNT(steps); i++) {
        gso_list_remove(&list, &letters[steps[i].removed - 'a'].link);
        assert_spells(list, steps[i].left);
    }
    gso_list_append(&list, &letters[2].link);
    gso_list_append(&list, &letters[0].link);
    assert_spells(list, "ca");
}

static void words_are_found_whole(void **state)
{
    (void)state;
    gso_text text = {0};
    gso_text_format(&text, "float gain_%d, %s;", 2, "gain");
    assert_string_equal(gso_text_string(&text), "float gain_2, gain;");
    assert_true(gso_contains_word(text.data, "gain"));
    assert_false(gso_contains_word(text.data, "loat"));
    assert_false(gso_is_identifier("2d"));
    gso_text_free(&text);
}

static void every_half_survives_a_float_and_ties_round_to_even(void **state)
{
    (void)state;
    for (uint32_t bits = 0; bits <= UINT16_MAX; bits++) {
        const float number = gso_half_to_float((uint16_t)bits);
        assert_true(isnan(number) ? isnan(gso_half_to_float(gso_half_from_float(number)))
                                  : gso_half_from_float(number) == bits);
    }
    assert_near(gso_half_to_float(0x0001), 0x1p-24, 0.0);
    assert_near(gso_half_to_float(0x7BFF), 65504.0, 0.0);
    assert_int_equal(gso_half_from_float(1.0f + 0x1p-11f), 0x3C00);
    assert_int_equal(gso_half_from_float(1.0f + 0x3p-11f), 0x3C02);
    assert_int_equal(gso_half_from_float(65520.0f), 0x7C00);
}

static void sizes_count_whole_blocks_and_do_not_overflow(void **state)
{
    (void)state;
    assert_int_equal(gso_format_size(GSO_FORMAT_RGB8, 3, 3, 2), 54);
    assert_int_equal(gso_format_size(GSO_FORMAT_ASTC_6X6, 7, 6, 1), 32);
    assert_int_equal(gso_format_size(GSO_FORMAT_RGBA32F, INT32_MAX, INT32_MAX, INT32_MAX), 0);
    assert_null(gso_format_describe((gso_format)-1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slot_retires_before_its_generation_wraps),
        cmocka_unit_test(a_cache_evicts_the_least_recently_used),
        cmocka_unit_test(a_cache_finds_what_is_left_after_any_removals),
        cmocka_unit_test(a_list_keeps_its_order_whichever_link_goes),
        cmocka_unit_test(words_are_found_whole),
        cmocka_unit_test(every_half_survives_a_float_and_ties_round_to_even),
        cmocka_unit_test(sizes_count_whole_blocks_and_do_not_overflow),
    };
    return RUN_CPU_TESTS(tests);
}
