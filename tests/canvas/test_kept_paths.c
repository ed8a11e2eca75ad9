/* What paths reuse and share: kept outlines, draws, memory and batches. */
#include "fixtures.h"

#include <math.h>
#include <string.h>

static const gso_optional_color clear = CLEAR;

static void zoom_and_draw(const sheet *page, gso_path path, float zoom, uint8_t *copy)
{
    const float dashes[] = {5.0f, 2.0f};
    sheet_begin(page, clear);
    gso_canvas_translate(page->ctx, zoom, 0.3f);
    gso_canvas_scale(page->ctx, zoom, zoom);
    gso_canvas_fill(page->ctx, path, &(gso_paint){RED});
    gso_canvas_stroke(page->ctx, path, &(gso_stroke){.dashes = dashes, .dash_count = 2}, NULL);
    sheet_end(page);
    memcpy(copy, sheet_pixel(page, 0, 0), 48 * 48 * 4);
}

/* Its blocks fill several draws, which must all find its tiles and its paint. */
static void a_path_may_outlast_a_draw(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 128, 256);
    const gso_path path = path_from(ctx, "M0 0L128 256H0z");
    const gso_gradient_stop stops[] = {{0, {1, 0, 0, 1}}, {1, {1, 1, 0, 1}}};
    sheet_begin(&page, clear);
    for (int index = 0; index < 4090; index++) {
        fill_box(ctx, (gso_box){0, 255, 1, 1}, clear);
    }
    gso_canvas_fill(
        ctx, path,
        &(gso_paint){.kind = GSO_PAINT_LINEAR, .to.y = 255, .stops = stops, .stop_count = 2});
    sheet_end(&page);
    assert_near(sheet_red_area(&page), 128.0 * 128.0, 1.0);
    assert_pixel(sheet_pixel(&page, 3, 200), 255, 200, 0, 255, 1);
}

static void a_kept_path_draws_as_a_new_one_does(void **state)
{
    static const char svg[] = "M2 2C30 2 30 20 12 20S0 8 20 10z";
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 48, 48);
    const gso_path kept = path_from(ctx, svg);
    uint8_t pictures[2][48 * 48 * 4];
    for (int step = 0; step < 30; step++) {
        const float zoom = 0.3f * powf(1.13f, (float)(step % 15));
        const gso_path fresh = path_from(ctx, svg);
        if (step == 20) {
            gso_path_add_svg(ctx, kept, "M0 0h5v5z");
        }
        gso_path_add_svg(ctx, fresh, step >= 20 ? "M0 0h5v5z" : "");
        zoom_and_draw(&page, kept, zoom, pictures[0]);
        zoom_and_draw(&page, fresh, zoom, pictures[1]);
        for (int index = 0; index < GSO_COUNT(pictures[0]); index++) {
            assert_near(pictures[0][index], pictures[1][index], 1.0);
        }
    }
}

static void a_kept_path_stays_on_the_gpu_as_it_moves_and_zooms(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 64, 64);
    const gso_path path = path_from(ctx, NULL);
    gso_path_add_ellipse(ctx, path, (gso_vec2){0, 0}, (gso_vec2){20, 12});
    for (int frame = 0; frame < 12; frame++) {
        if (frame == 6) {
            gso_context_trim(ctx);
        }
        const uint64_t uploaded = gso_context_stats(ctx).bytes_uploaded;
        const float zoom = 1.02f + 0.03f * (float)frame;
        fill_alone(&page, path, (gso_affine){zoom, 0, 0, zoom, 30.0f + 0.3f * (float)frame, 31.5f});
        assert_near(sheet_red_area(&page), PI * 240.0 * zoom * zoom, 0.5);
        assert_int_equal(gso_context_stats(ctx).bytes_uploaded - uploaded <= 64, frame % 6 > 2);
    }
}

static void paths_share_a_draw_and_allocate_nothing_once_warm(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 32, 32);
    const gso_path path = path_from(ctx, NULL);
    const gso_sprite sprite = {make_solid(ctx, 0, 0, 255), .size = {20, 20}};
    for (int frame = 0; frame < 3; frame++) {
        const uint64_t draws = runs_in(gso_context_stats(ctx));
        sheet_begin(&page, clear);
        test_fail_allocation(state, frame == 2 ? 0 : -1);
        for (int index = 0; index < 50; index++) {
            gso_path_clear(ctx, path);
            gso_path_add_rectangle(ctx, path, (gso_box){0, 0, 24, 24}, (gso_vec2){2, 2});
            gso_canvas_fill(ctx, path, &(gso_paint){GREEN});
            gso_canvas_sprite(ctx, &sprite);
            gso_canvas_stroke(ctx, path, &(gso_stroke){{2}}, &(gso_paint){RED});
            fill_box(ctx, (gso_box){0, 0, 4, 32}, (gso_optional_color)WHITE);
        }
        assert_false(test_fail_allocation(state, -1));
        sheet_end(&page);
        assert_int_equal(runs_in(gso_context_stats(ctx)) - draws, 1);
    }
    assert_pixel(sheet_pixel(&page, 10, 10), 0, 0, 255, 255, 0);
    assert_pixel(sheet_pixel(&page, 21, 10), 0, 255, 0, 255, 0);
    assert_pixel(sheet_pixel(&page, 10, 0), 255, 0, 0, 255, 0);
    assert_pixel(sheet_pixel(&page, 2, 23), 255, 255, 255, 255, 0);
}

static void a_batch_keeps_its_own_paths_and_draws_them_sharp(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 64, 64);
    const gso_path path = path_from(ctx, NULL);
    gso_gradient_stop stops[] = {{0, {1, 0, 0, 1}}, {1, {1, 0, 0, 1}}};
    gso_path_add_ellipse(ctx, path, (gso_vec2){0, 0}, (gso_vec2){1, 1});
    assert_ok(ctx, gso_batch_begin(ctx, NULL));
    fill_box(ctx, (gso_box){0, 0, 1, 1}, (gso_optional_color)GREEN);
    gso_canvas_translate(ctx, 1, 1);
    gso_canvas_fill(ctx, path,
                    &(gso_paint){.kind = GSO_PAINT_CONIC, .stops = stops, .stop_count = 2});
    fill_box(ctx, (gso_box){0, 0, 1, 1}, (gso_optional_color)GREEN);
    const gso_batch batch = gso_batch_end(ctx);
    assert_created(ctx, batch);
    memset(stops, 0, sizeof stops);
    assert_ok(ctx, gso_path_destroy(ctx, path));

    sheet_begin(&page, clear);
    gso_canvas_scale(ctx, 30, 30);
    gso_canvas_batch(ctx, batch);
    sheet_end(&page);
    assert_near(sheet_red_area(&page), 0.75 * PI * 900.0, 1.0);
    assert_pixel(sheet_pixel(&page, 20, 20), 255, 0, 0, 255, 0);
    assert_pixel(sheet_pixel(&page, 2, 2), 0, 255, 0, 255, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_path_may_outlast_a_draw),
        GPU_TEST(a_kept_path_draws_as_a_new_one_does),
        GPU_TEST(a_kept_path_stays_on_the_gpu_as_it_moves_and_zooms),
        GPU_TEST(paths_share_a_draw_and_allocate_nothing_once_warm),
        GPU_TEST(a_batch_keeps_its_own_paths_and_draws_them_sharp),
    };
    return RUN_GPU_TESTS(tests);
}
