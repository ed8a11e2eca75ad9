/* Clips by paths. */
#include "exact_area.h"

enum {
    WIDTH = 136,
    HEIGHT = 52
};

static const gso_optional_color clear = CLEAR;

static void clips_nest_to_any_depth(void **state)
{
    enum {
        DEPTH = 200
    };
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, WIDTH, HEIGHT);
    const gso_vec2 diamond[] = {{68.3f, 1.0f}, {130.0f, 26.2f}, {68.0f, 50.5f}, {4.5f, 26.0f}};
    const gso_path outer = path_from(ctx, NULL);
    gso_path_add_polyline(ctx, outer, diamond, 4, true);
    const gso_path cut = gso_path_create(ctx, &(gso_path_desc){.fill_rule = GSO_FILL_EVEN_ODD});
    exact_shape shape = {.is_even_odd = true};
    exact_add_polygon(&shape, diamond, 4, IDENTITY);

    sheet_begin(&page, clear);
    gso_canvas_clip_path(ctx, outer);
    for (int depth = 0; depth < DEPTH; depth++) {
        const int row = depth / 20;
        const gso_vec2 at = {48.0f + 2.0f * (float)(depth % 20), 16.0f + 2.0f * (float)row};
        const gso_vec2 hole[] = {at, {at.x + 1.7f, at.y + 0.4f}, {at.x + 0.5f, at.y + 1.9f}};
        gso_path_clear(ctx, cut);
        gso_path_add_rectangle(ctx, cut, (gso_box){0, 0, WIDTH, HEIGHT}, (gso_vec2){0, 0});
        gso_path_add_polyline(ctx, cut, hole, 3, true);
        exact_add_polygon(&shape, hole, 3, IDENTITY);
        if (depth % 2) {
            gso_canvas_save(ctx);
        }
        assert_ok(ctx, gso_canvas_clip_path(ctx, cut));
    }
    gso_canvas_sprite(ctx, &(gso_sprite){make_solid(ctx, 9, 9, 9), .size = {WIDTH, HEIGHT}});
    for (int depth = 0; depth < DEPTH / 2; depth++) {
        gso_canvas_restore(ctx);
    }
    sheet_end(&page);
    assert_near(exact_worst_difference(&shape, &page), 0.0, EXACT);
}

static void a_restore_brings_back_the_outer_clip(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 32, 32);
    const gso_path all = path_from(ctx, "M0 0h32v32H0z");
    sheet_begin(&page, clear);
    gso_canvas_clip_path(ctx, path_from(ctx, "M0 0h32L0 32z"));
    gso_canvas_fill(ctx, all, &(gso_paint){GSO_GIVEN_COLOR(0, 0, 1, 1)});
    const char *const inner[] = {"M0 0h32v32z", "M2 20h3v3h-3z", "M40 40h9v9z", ""};
    for (int index = 0; index < GSO_COUNT(inner); index++) {
        gso_canvas_save(ctx);
        gso_canvas_clip_path(ctx, path_from(ctx, inner[index]));
        gso_canvas_fill(ctx, all, &(gso_paint){GREEN});
        gso_canvas_restore(ctx);
    }
    gso_canvas_set_blend(ctx, GSO_CANVAS_ADD);
    gso_canvas_fill(ctx, all, &(gso_paint){RED});
    sheet_end(&page);
    assert_near(sheet_red_area(&page), 512.0, 0.2);
    assert_pixel(sheet_pixel(&page, 16, 4), 255, 255, 0, 255, 0);
    assert_pixel(sheet_pixel(&page, 4, 16), 255, 0, 255, 255, 0);
    assert_pixel(sheet_pixel(&page, 3, 21), 255, 255, 0, 255, 0);
    assert_pixel(sheet_pixel(&page, 28, 16), 0, 0, 0, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(clips_nest_to_any_depth),
        GPU_TEST(a_restore_brings_back_the_outer_clip),
    };
    return RUN_GPU_TESTS(tests);
}
