#include "test.h"

#include "kit/defines.h"
#include "kit/programs.h"

/* A negative key gives a define that is refused. */
static uint64_t build(gso_context *ctx, const void *key, void *build_count)
{
    const int level = *(const int *)key;
    ++*(int *)build_count;
    gso_define_list defines = {0};
    gso_define_as(&defines, "LEVEL", "%d", level);
    gso_define_if(&defines, level < 0, "not a name");
    const gso_program_desc desc = {
        .fragment.code = "out vec4 color; void main() { color = vec4(LEVEL); }",
        .asynchronous = true,
        .internal = true,
    };
    return gso_define_list_compile(ctx, &defines, &desc).id;
}

static const gso_variant_type two_programs = {build, gso_variant_destroy_program, 2};

static void variants_are_built_once_and_the_oldest_goes(void **state)
{
    gso_context *ctx = test_context(state);
    gso_variant_cache cache = {0};
    int builds = 0;
    const int keys[] = {1, 2, 1, 3};
    uint64_t ids[GSO_COUNT(keys)];
    assert_int_equal(gso_variant_cache_find(&cache, keys, sizeof(int)), 0);
    for (int index = 0; index < GSO_COUNT(keys); index++) {
        assert_ok(ctx, gso_variant_cache_get(ctx, &cache, &two_programs, &keys[index], sizeof(int),
                                             &builds, &ids[index]));
    }
    assert_int_equal(builds, 3);
    assert_int_equal(ids[0], ids[2]);
    assert_int_equal(gso_variant_cache_find(&cache, &keys[0], sizeof(int)), ids[0]);
    assert_int_equal(gso_variant_cache_find(&cache, &keys[1], sizeof(int)), 0);
    assert_false(gso_object_is_alive(ctx, ids[1]));
    assert_ok(ctx, gso_program_wait(ctx, (gso_program){ids[3]}));
    gso_variant_cache_clear(&cache);
    assert_int_equal(gso_usage_total(ctx, "program", NULL).count, 0);
}

static int builds_for_round(gso_context *ctx, gso_variant_cache *cache, int first, int count)
{
    int builds = 0;
    for (int key = first; key < first + count; key++) {
        uint64_t id;
        assert_ok(ctx,
                  gso_variant_cache_get(ctx, cache, &two_programs, &key, sizeof key, &builds, &id));
    }
    return builds;
}

static void the_cache_grows_only_for_variants_that_come_back(void **state)
{
    gso_context *ctx = test_context(state);
    gso_variant_cache cache = {0};
    assert_int_equal(builds_for_round(ctx, &cache, 100, 8), 8);
    assert_int_equal(gso_usage_total(ctx, "program", NULL).count, 2);

    assert_int_equal(builds_for_round(ctx, &cache, 0, 5), 5);
    assert_int_equal(builds_for_round(ctx, &cache, 0, 5), 3);
    assert_int_equal(builds_for_round(ctx, &cache, 0, 5), 0);
    assert_int_equal(gso_usage_total(ctx, "program", NULL).count, 5);

    gso_variant_cache_clear(&cache);
    assert_int_equal(builds_for_round(ctx, &cache, 0, 5), 5);
    assert_int_equal(gso_usage_total(ctx, "program", NULL).count, 2);
    gso_variant_cache_clear(&cache);
}

static void a_failure_is_not_remembered(void **state)
{
    gso_context *ctx = test_context(state);
    gso_variant_cache cache = {0};
    int builds = 0;
    const int key = -1;
    for (int attempt = 1; attempt <= 2; attempt++) {
        uint64_t id = 1;
        assert_refused(
            ctx, gso_variant_cache_get(ctx, &cache, &two_programs, &key, sizeof key, &builds, &id),
            GSO_ERROR_INVALID_ARGUMENT, "define");
        assert_int_equal(id, 0);
        assert_int_equal(builds, attempt);
    }
    gso_variant_cache_clear(&cache);
}

static void a_define_list_refuses_what_does_not_fit(void **state)
{
    gso_context *ctx = test_context(state);
    gso_define_list many = {0};
    for (int index = 0; index < GSO_MAX_DEFINES; index++) {
        gso_define_if(&many, false, "NEVER");
        gso_define_as(&many, "NUMBER", "%d", index);
    }
    assert_ok(ctx, gso_define_list_check(ctx, &many));
    assert_string_equal(many.items[42].value, "42");
    gso_define_if(&many, true, "ONE_MORE");
    assert_refused(ctx, gso_define_list_check(ctx, &many), GSO_ERROR_LIMIT, "ONE_MORE");

    gso_define_list wide = {0};
    gso_define_as(&wide, "FULL", "%*d", (int)sizeof wide.text - 1, 7);
    assert_ok(ctx, gso_define_list_check(ctx, &wide));
    gso_define_as(&wide, "OVER", "%d", 7);
    assert_not_created(ctx, gso_define_list_compile(ctx, &wide, &(gso_program_desc){0}),
                       GSO_ERROR_LIMIT, "OVER");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(variants_are_built_once_and_the_oldest_goes),
        GPU_TEST(the_cache_grows_only_for_variants_that_come_back),
        GPU_TEST(a_failure_is_not_remembered),
        GPU_TEST(a_define_list_refuses_what_does_not_fit),
    };
    return RUN_GPU_TESTS(tests);
}
