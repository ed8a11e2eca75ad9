/* How often text is laid out again. Each new layout takes two allocations. */
#include "fonts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void measure_labels(gso_context *ctx, gso_font font, int first, int count)
{
    for (int index = first; index < first + count; index++) {
        char label[16];
        snprintf(label, sizeof label, "%d", index);
        measure(ctx, (gso_text_desc){label, .font = font});
    }
}

static uint64_t allocations(gso_context *ctx)
{
    return gso_context_stats(ctx).allocations;
}

/* The least budget holds about 10,000 of these. */
static void any_number_of_labels_is_kept(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_font font = blocks(ctx);
    const int counts[] = {4200, 12000, 40000};
    for (int index = 0; index < GSO_COUNT(counts); index++) {
        assert_ok(ctx, gso_context_trim(ctx));
        for (int frame = 0; frame < 4; frame++) {
            const uint64_t before = allocations(ctx);
            measure_labels(ctx, font, 0, counts[index]);
            measure_labels(ctx, font, 100000 + 100 * frame, 100);
            assert_true(frame < 3 || allocations(ctx) - before <= 2 * 100 + 1);
        }
    }
}

static void long_texts_are_kept_beside_a_counter(void **state)
{
    const size_t length = 230000;
    gso_context *ctx = test_context(state);
    const gso_font font = blocks(ctx);
    char *page = malloc(length);
    memset(page, 'A', length);
    for (int frame = 0; frame < 4; frame++) {
        const uint64_t before = allocations(ctx);
        measure(ctx, (gso_text_desc){page, length, font});
        measure(ctx, (gso_text_desc){page, length - 1, font});
        measure_labels(ctx, font, frame, 1);
        assert_true(frame < 3 || allocations(ctx) - before == 2);
    }
    free(page);
}

static void text_that_is_gone_is_forgotten(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_font font = blocks(ctx);
    measure_labels(ctx, font, 100000, 12000);
    const long held = test_live_allocations(state);
    measure_labels(ctx, font, 200000, 12000);
    assert_in_range(test_live_allocations(state), 0, held + 2);

    measure_labels(ctx, font, 200000, 12000);
    measure_labels(ctx, font, 200000, 12000);
    assert_true(test_live_allocations(state) > 2 * 12000);
    const sheet page = sheet_create(ctx, 1, 1);
    const long with_canvas = test_live_allocations(state);
    for (int frame = 0; frame < 300; frame++) {
        sheet_begin(&page, (gso_optional_color){0});
        assert_ok(ctx, gso_canvas_end(ctx));
    }
    measure_labels(ctx, font, 300000, 1);
    assert_true(test_live_allocations(state) < (held + with_canvas) / 2);
}

static void colours_and_sizes_share_a_layout(void **state)
{
    gso_context *ctx = test_context(state);
    gso_text_span span = {"V", .size = 20};
    gso_text_desc desc = {"A", .font = blocks(ctx), .size = 10, .spans = &span, .span_count = 1};
    assert_near(measure(ctx, desc).width, 18.0, 1e-3);
    const uint64_t before = allocations(ctx);
    span = (gso_text_span){"V", .size = 40, .color = RED, .underline = true};
    desc.size = 20;
    assert_near(measure(ctx, desc).width, 36.0, 1e-3);
    assert_int_equal(allocations(ctx), before);
    span.size = 10;
    assert_near(measure(ctx, desc).width, 18.0, 1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(any_number_of_labels_is_kept),
        GPU_TEST(long_texts_are_kept_beside_a_counter),
        GPU_TEST(text_that_is_gone_is_forgotten),
        GPU_TEST(colours_and_sizes_share_a_layout),
    };
    return RUN_GPU_TESTS(tests);
}
