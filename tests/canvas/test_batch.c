/* Recorded batches. */
#include "fixtures.h"

#include <string.h>

enum {
    SIDE = 48
};

static void paint(gso_context *ctx, gso_texture texture)
{
    const gso_vec2 points[] = {{2, 14}, {9, 9}, {14, 15}};
    gso_canvas_sprite(ctx, &(gso_sprite){texture, .size = {8, 8}});
    gso_canvas_circle(ctx, &(gso_circle){{9, 6}, 4.5f, GREEN, .border = {1.0f}});
    gso_canvas_set_blend(ctx, GSO_CANVAS_SCREEN);
    gso_canvas_line(ctx, &(gso_line){.points = points, .point_count = 3, .color = RED});
}

static void begin_zoomed(const sheet *page)
{
    sheet_begin(page, (gso_optional_color)BLACK);
    gso_canvas_camera(page->ctx, &(gso_camera_2d){{8, 8}, 2.7f, 0.4f});
    gso_canvas_set_opacity(page->ctx, 0.8f);
}

static void a_batch_equals_its_calls_and_uploads_nothing(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, SIDE, SIDE);
    const gso_texture texture = make_solid(ctx, 40, 80, 200);
    begin_zoomed(&page);
    paint(ctx, texture);
    sheet_end(&page);
    uint8_t direct[SIDE * SIDE][4];
    memcpy(direct, sheet_pixel(&page, 0, 0), sizeof direct);
    assert_true(sheet_red_area(&page) > 100.0);

    assert_ok(ctx, gso_batch_begin(ctx, &(gso_batch_desc){0}));
    paint(ctx, texture);
    const gso_batch batch = gso_batch_end(ctx);
    assert_created(ctx, batch);
    gso_texture_destroy(ctx, texture);
    const uint64_t uploaded = gso_context_stats(ctx).bytes_uploaded;
    begin_zoomed(&page);
    assert_ok(ctx, gso_canvas_batch(ctx, batch));
    sheet_end(&page);
    assert_int_equal(gso_context_stats(ctx).bytes_uploaded, uploaded);
    for (int index = 0; index < SIDE * SIDE; index++) {
        const uint8_t *expected = direct[index];
        assert_pixel(sheet_pixel(&page, index % SIDE, index / SIDE), expected[0], expected[1],
                     expected[2], expected[3], 1);
    }
    assert_ok(ctx, gso_batch_destroy(ctx, batch));
}

static void a_tile_map_has_no_seams_and_skips_what_is_out_of_view(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 128, 128);
    gso_sprite tile = {make_solid(ctx, 255, 0, 0), .size = {16, 16}, .tint.value = {1, 1, 1, 0.5f}};
    assert_ok(ctx, gso_batch_begin(ctx, &(gso_batch_desc){0}));
    gso_canvas_set_sampling(ctx, GSO_SAMPLING_PIXEL_ART);
    for (int row = 0; row < 256; row++) {
        for (int column = 0; column < 128; column++) {
            tile.position = (gso_vec2){16.0f * (float)column, 16.0f * (float)row};
            gso_canvas_sprite(ctx, &tile);
        }
    }
    const gso_batch map = gso_batch_end(ctx);
    for (int step = 0; step < 8; step++) {
        const uint64_t draws = runs_in(gso_context_stats(ctx));
        sheet_begin(&page, (gso_optional_color)BLACK);
        gso_canvas_camera(ctx, &(gso_camera_2d){{700.25f, 1530.5f}, 0.6f + 0.37f * (float)step});
        gso_canvas_batch(ctx, map);
        sheet_end(&page);
        assert_filled(&page, 128, 0, 0, 255, 1);
        assert_in_range(runs_in(gso_context_stats(ctx)) - draws, 1, 2);
    }
}

static void what_a_batch_cannot_hold_is_refused(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_result wrong_time = GSO_ERROR_INVALID_STATE;
    assert_not_created(ctx, gso_batch_end(ctx), wrong_time, "gso_batch_begin");
    assert_ok(ctx, gso_batch_begin(ctx, &(gso_batch_desc){0}));
    assert_refused(ctx, gso_batch_begin(ctx, &(gso_batch_desc){0}), wrong_time, "do not nest");
    assert_refused(ctx, gso_canvas_end(ctx), wrong_time, "gso_batch_end");
    assert_refused(ctx, gso_canvas_clip(ctx, (gso_box){0, 0, 1, 1}), wrong_time, "a clip");
    assert_refused(ctx, gso_canvas_batch(ctx, (gso_batch){0}), wrong_time, "another batch");
    assert_not_created(ctx, gso_batch_end(ctx), wrong_time, "a clip cannot be recorded");
    assert_int_equal(gso_usage_total(ctx, "batch", NULL).count, 0);
}

static void a_batch_cannot_read_the_target_that_it_is_drawn_to(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 4, 4);
    assert_ok(ctx, gso_batch_begin(ctx, NULL));
    gso_canvas_sprite(ctx, &(gso_sprite){gso_target_texture(ctx, page.target)});
    const gso_batch batch = gso_batch_end(ctx);
    sheet_begin(&page, (gso_optional_color)BLACK);
    assert_refused(ctx, gso_canvas_batch(ctx, batch), GSO_ERROR_INVALID_STATE, "draws into it");
    gso_canvas_end(ctx);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_batch_equals_its_calls_and_uploads_nothing),
        GPU_TEST(a_tile_map_has_no_seams_and_skips_what_is_out_of_view),
        GPU_TEST(what_a_batch_cannot_hold_is_refused),
        GPU_TEST(a_batch_cannot_read_the_target_that_it_is_drawn_to),
    };
    return RUN_GPU_TESTS(tests);
}
