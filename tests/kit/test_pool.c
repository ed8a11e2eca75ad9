#include "test.h"

#include "kit/pool.h"

static const gso_pool_texture_key square = {GSO_FORMAT_RGBA8, 16, 16};

static gso_texture acquire(gso_context *ctx, gso_pool *pool, gso_pool_texture_key key)
{
    gso_texture texture;
    assert_ok(ctx, gso_pool_acquire_texture(ctx, pool, key, &texture));
    return texture;
}

static gso_buffer acquire_buffer(gso_context *ctx, gso_pool *pool, size_t size)
{
    gso_buffer buffer;
    assert_ok(ctx, gso_pool_acquire_buffer(ctx, pool, size, &buffer));
    return buffer;
}

static void only_idle_entries_that_match_are_reused(void **state)
{
    gso_context *ctx = test_context(state);
    gso_pool pool = {"pooled"};
    const gso_texture first = acquire(ctx, &pool, square);
    assert_false(gso_pool_has_texture(&pool, square));
    assert_int_not_equal(acquire(ctx, &pool, square).id, first.id);
    gso_pool_release(&pool, first.id);
    const gso_pool_texture_key others[] = {{GSO_FORMAT_R8, 16, 16},
                                           {GSO_FORMAT_RGBA8, 8, 16},
                                           {GSO_FORMAT_RGBA8, 16, 8},
                                           {GSO_FORMAT_RGBA8, 16, 16, GSO_ALL_LEVELS},
                                           {GSO_FORMAT_RGBA8, 16, 3, .may_be_taller = true},
                                           {GSO_FORMAT_DEPTH32F, 16, 16}};
    for (int index = 0; index < GSO_COUNT(others); index++) {
        assert_int_not_equal(acquire(ctx, &pool, others[index]).id, first.id);
    }
    assert_true(gso_pool_has_texture(&pool, square));
    const gso_pool_texture_key strip = {GSO_FORMAT_RGBA8, 16, 4, .may_be_taller = true};
    assert_int_equal(acquire(ctx, &pool, strip).id, first.id);
    gso_pool_clear(ctx, &pool);
    assert_int_equal(gso_usage_total(ctx, NULL, "pooled").count, 0);
}

static void the_smallest_buffer_that_fits_is_reused(void **state)
{
    gso_context *ctx = test_context(state);
    gso_pool pool = {"pooled"};
    const gso_buffer small = acquire_buffer(ctx, &pool, 1024);
    const gso_buffer large = acquire_buffer(ctx, &pool, 2048);
    gso_pool_end_round(ctx, &pool);
    acquire_buffer(ctx, &pool, 128);
    assert_int_equal(gso_usage_total(ctx, "buffer", "pooled").count, 3);
    assert_int_equal(acquire_buffer(ctx, &pool, 1000).id, small.id);
    assert_int_equal(acquire_buffer(ctx, &pool, 1000).id, large.id);
    gso_pool_clear(ctx, &pool);
}

static void targets_have_the_attachments_asked_for(void **state)
{
    gso_context *ctx = test_context(state);
    gso_pool pool = {"pooled"};
    const gso_pool_target_key keys[] = {
        {32, 16, 1, {GSO_FORMAT_RGBA8}, GSO_ALL_LEVELS},
        {32, 16, 4, {GSO_FORMAT_RGBA8}, 1, GSO_FORMAT_DEPTH24},
        {32, 16, 1, {GSO_FORMAT_RGBA8, GSO_FORMAT_RG8}, 1, GSO_FORMAT_DEPTH24, true},
        {32, 16, 1, {0}, 1, GSO_FORMAT_DEPTH32F, true},
    };
    for (int index = 0; index < GSO_COUNT(keys); index++) {
        const gso_pool_target_key key = keys[index];
        gso_pooled_target first;
        gso_pooled_target again;
        gso_target_info info;
        assert_ok(ctx, gso_pool_acquire_target(ctx, &pool, key, &first));
        assert_ok(ctx, gso_target_get_info(ctx, first.target, &info));
        assert_int_equal(info.samples, key.samples);
        assert_memory_equal(info.color_formats, key.colors, sizeof key.colors);
        assert_int_equal(info.depth_format, key.depth);
        assert_int_equal(first.depth.id != 0, key.sampled_depth);
        gso_pool_release(&pool, first.target.id);
        assert_ok(ctx, gso_pool_acquire_target(ctx, &pool, key, &again));
        assert_memory_equal(&first, &again, sizeof first);
        gso_pool_release(&pool, first.target.id);
    }
    gso_pool_trim(ctx, &pool, 0);
    assert_int_equal(gso_usage_total(ctx, NULL, "pooled").count, 0);
    gso_pool_clear(ctx, &pool);
}

static void idle_entries_go_after_their_rounds(void **state)
{
    gso_context *ctx = test_context(state);
    gso_pool pool = {"pooled", .max_idle_rounds = 3};
    const gso_texture texture = acquire(ctx, &pool, square);
    gso_pool_end_round(ctx, &pool);
    for (int round = 0; round < 3; round++) {
        assert_true(gso_object_is_alive(ctx, texture.id));
        gso_pool_end_round(ctx, &pool);
    }
    assert_false(gso_object_is_alive(ctx, texture.id));
    gso_pool_clear(ctx, &pool);
}

static void spare_bytes_leave_out_the_latest_round(void **state)
{
    gso_context *ctx = test_context(state);
    gso_pool pool = {"pooled", .max_spare_bytes = 3000};
    const size_t kept[] = {1000, 1000 + 2000, 1000 + 2000 + 4000, 8000};
    for (int round = 0; round < GSO_COUNT(kept); round++) {
        acquire_buffer(ctx, &pool, (size_t)1000 << round);
        gso_pool_end_round(ctx, &pool);
        assert_int_equal(gso_usage_total(ctx, NULL, "pooled").gpu_bytes, kept[round]);
    }
    gso_pool_clear(ctx, &pool);
}

static void idle_entries_make_way_within_a_budget(void **state)
{
    gso_context *ctx = test_recreate_context(state, (gso_context_desc){.memory_budget = 1500});
    gso_pool pool = {"pooled"};
    const gso_texture texture = acquire(ctx, &pool, square);
    gso_buffer buffer;
    assert_refused(ctx, gso_pool_acquire_buffer(ctx, &pool, 1024, &buffer), GSO_ERROR_LIMIT,
                   "budget");
    assert_int_equal(buffer.id, 0);
    gso_pool_release(&pool, texture.id);
    acquire_buffer(ctx, &pool, 1024);
    gso_pool_clear(ctx, &pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(only_idle_entries_that_match_are_reused),
        GPU_TEST(the_smallest_buffer_that_fits_is_reused),
        GPU_TEST(targets_have_the_attachments_asked_for),
        GPU_TEST(idle_entries_go_after_their_rounds),
        GPU_TEST(spare_bytes_leave_out_the_latest_round),
        GPU_TEST(idle_entries_make_way_within_a_budget),
    };
    return RUN_GPU_TESTS(tests);
}
