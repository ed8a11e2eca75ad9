/* Tables in textures, against a plain array. */
#include "test.h"

#include "kit/table.h"

enum {
    WIDTH = 2048,
    TEXELS = 4 * WIDTH
};

typedef struct texel {
    uint32_t words[4];
} texel;

static gso_result fit(gso_context *ctx, gso_table *table, size_t needed)
{
    return gso_table_fit(ctx, table, GSO_FORMAT_RGBA32UI, needed, "numbers");
}

static void a_write_may_start_and_end_anywhere_in_a_row(void **state)
{
    static const size_t spans[][2] = {
        {0, TEXELS},        {5, 1},         {WIDTH - 1, 2},  {WIDTH, WIDTH}, {WIDTH, 2 * WIDTH + 3},
        {7, 3 * WIDTH + 9}, {9, WIDTH - 9}, {TEXELS - 1, 1}, {TEXELS, 0},
    };
    static texel expected[TEXELS];
    static texel actual[TEXELS];
    gso_context *ctx = test_context(state);
    gso_table table = {0};
    uint64_t seed = 1;
    assert_int_equal(1 << gso_table_shift(ctx), WIDTH);
    assert_ok(ctx, fit(ctx, &table, TEXELS));
    for (int i = 0; i < 2 * GSO_COUNT(spans); i++) {
        const size_t first = spans[i / 2][0];
        const size_t count = spans[i / 2][1];
        for (size_t word = 4 * first; word < 4 * (first + count); word++) {
            expected[word / 4].words[word % 4] = test_random(&seed);
        }
        assert_ok(ctx, (i % 2 ? gso_table_write_async : gso_table_write)(ctx, &table, first, count,
                                                                         expected + first));
        assert_ok(ctx, gso_texture_read(ctx, table.texture, actual, sizeof actual));
        assert_memory_equal(actual, expected, sizeof actual);
    }
    gso_table_free(ctx, &table);
}

static void it_grows_by_half_and_then_by_whole_rows(void **state)
{
    static const size_t steps[][3] = {
        {10, 10, 10}, {4, 10, 10}, {11, 15, 15}, {WIDTH + 1, 2 * WIDTH, WIDTH}};
    gso_context *ctx = test_context(state);
    gso_table table = {0};
    for (int i = 0; i < GSO_COUNT(steps); i++) {
        assert_ok(ctx, fit(ctx, &table, steps[i][0]));
        assert_int_equal(table.capacity, steps[i][1]);
        assert_int_equal(table.width, steps[i][2]);
    }
    const size_t limit = WIDTH * (size_t)gso_context_capabilities(ctx)->max_texture_size;
    assert_refused(ctx, fit(ctx, &table, limit + 1), GSO_ERROR_LIMIT, "numbers");
    assert_int_equal(table.capacity, 2 * WIDTH);
    assert_int_equal(gso_usage_total(ctx, "texture", "numbers").count, 1);
    gso_table_free(ctx, &table);
    assert_int_equal(gso_usage_total(ctx, "texture", "numbers").count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_write_may_start_and_end_anywhere_in_a_row),
        GPU_TEST(it_grows_by_half_and_then_by_whole_rows),
    };
    return RUN_GPU_TESTS(tests);
}
