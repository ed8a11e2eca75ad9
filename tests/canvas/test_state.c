/* Transforms, clips, scale, and calls at the wrong time or with wild numbers. */
#include "fixtures.h"

#include <float.h>
#include <math.h>

static const gso_box everything = {-1000.0f, -1000.0f, 2000.0f, 2000.0f};
static const gso_optional_color black = BLACK;
static const gso_optional_color red = RED;

static void transforms_nest_and_are_restored(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 32, 32);
    sheet_begin(&page, black);
    gso_canvas_translate(ctx, 20, 4);
    for (int depth = 0; depth < 100; depth++) {
        assert_ok(ctx, gso_canvas_save(ctx));
        gso_canvas_translate(ctx, 5, 5);
        gso_canvas_set_opacity(ctx, 0.0f);
    }
    for (int depth = 0; depth < 100; depth++) {
        assert_ok(ctx, gso_canvas_restore(ctx));
    }
    gso_canvas_rotate(ctx, QUARTER_TURN);
    gso_canvas_scale(ctx, 2, 3);
    gso_canvas_transform(ctx, (gso_affine){1, 0, 0, 1, 1, 0});
    fill_box(ctx, (gso_box){0, 0, 4, 2}, red);
    sheet_end(&page);
    assert_ink(&page, 14, 6, 6, 8);
}

static void the_camera_agrees_with_its_conversions(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_camera_2d camera = {{100, 50}, 2.0f, QUARTER_TURN};
    const sheet page = sheet_create(ctx, 40, 20);
    sheet_begin(&page, black);
    const gso_vec2 size = gso_canvas_size(ctx);
    assert_ok(ctx, gso_canvas_camera(ctx, &camera));
    fill_box(ctx, (gso_box){100, 50, 3, 1}, red);
    sheet_end(&page);
    assert_ink(&page, 20, 4, 2, 6);
    const gso_vec2 in_view = gso_camera_2d_to_view(&camera, size, (gso_vec2){103, 51});
    const gso_vec2 in_world = gso_camera_2d_to_world(&camera, size, in_view);
    assert_near(in_view.x, 22.0, 1e-4);
    assert_near(in_view.y, 4.0, 1e-4);
    assert_near(in_world.x, 103.0, 1e-4);
    assert_near(in_world.y, 51.0, 1e-4);
}

static void fill_clipped(const sheet *page, gso_target target)
{
    assert_ok(page->ctx, gso_canvas_begin(page->ctx, &(gso_canvas_desc){target, black}));
    gso_canvas_clip(page->ctx, (gso_box){10, 10, 20, 20});
    fill_box(page->ctx, everything, red);
    sheet_end(page);
}

static sheet wrap(const sheet *page, gso_host_target_desc desc)
{
    desc.name = gso_target_gl_name(page->ctx, page->target);
    const sheet wrapped = {page->ctx, gso_target_wrap(page->ctx, &desc), desc.width, desc.height};
    assert_created(page->ctx, wrapped.target);
    return wrapped;
}

static void a_clip_follows_the_scale_of_its_target(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet pixels = sheet_create(ctx, 200, 200);
    const sheet display = wrap(&pixels, (gso_host_target_desc){0, 200, 200, .scale = 2.0f});
    fill_clipped(&display, display.target);
    assert_ink(&display, 20, 20, 40, 40);
    assert_near(sheet_red_area(&display), 1600.0, 0.0);
    const sheet offscreen = sheet_create(ctx, 100, 100);
    fill_clipped(&offscreen, offscreen.target);
    assert_ink(&offscreen, 10, 10, 20, 20);

    assert_ok(ctx, gso_canvas_begin(ctx, &(gso_canvas_desc){offscreen.target, black, 4.0f}));
    assert_near(gso_canvas_size(ctx).x, 25.0, 0.0);
    fill_box(ctx, (gso_box){1, 2, 3, 4}, red);
    sheet_end(&offscreen);
    assert_ink(&offscreen, 4, 8, 12, 16);
}

static void empty_frames_are_skipped(void **state)
{
    static const int sizes[][2] = {{64, 64}, {0, 0}, {64, 0}, {64, 64}};
    gso_context *ctx = test_context(state);
    const sheet pixels = sheet_create(ctx, 64, 64);
    const sheet window = wrap(&pixels, (gso_host_target_desc){0, 64, 64});
    for (int frame = 0; frame < GSO_COUNT(sizes); frame++) {
        const gso_host_target_desc desc = {gso_target_gl_name(ctx, pixels.target), sizes[frame][0],
                                           sizes[frame][1]};
        assert_ok(ctx, gso_target_rewrap(ctx, window.target, &desc));
        sheet_begin(&window, black);
        assert_near(gso_canvas_size(ctx).y, sizes[frame][1], 0.0);
        fill_box(ctx, (gso_box){0, 0, 3, 4}, red);
        assert_ok(ctx, gso_canvas_end(ctx));
    }
    sheet_read(&window);
    assert_ink(&window, 0, 0, 3, 4);
}

static void clips_intersect_and_end(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 32, 32);
    sheet_begin(&page, black);
    gso_canvas_clip(ctx, (gso_box){4, 4, 20, 20});
    gso_canvas_save(ctx);
    gso_canvas_clip(ctx, (gso_box){28, 28, 2, 2});
    fill_box(ctx, everything, red);
    gso_canvas_restore(ctx);
    gso_canvas_save(ctx);
    gso_canvas_clip(ctx, (gso_box){16, 0, 1e30f, 10});
    fill_box(ctx, everything, red);
    gso_canvas_restore(ctx);
    fill_box(ctx, (gso_box){0, 20, 6, 100}, red);
    sheet_end(&page);
    assert_ink(&page, 4, 4, 20, 20);
    assert_near(sheet_red_area(&page), 8 * 6 + 2 * 4, 0.0);
}

/* Turned about the middle of the page, a half of the plane covers half of it, and so on. */
static void endless_and_huge_boxes_keep_their_near_sides(void **state)
{
    static const struct {
        gso_box box;
        double share;
        bool is_finite;
    } cases[] = {
        {{-INFINITY, -INFINITY, INFINITY, INFINITY}, 1.0},
        {{0, -INFINITY, INFINITY, INFINITY}, 0.5},
        {{0, 0, INFINITY, INFINITY}, 0.25},
        {{-INFINITY, 0, 5, 5}, 0.0},
        {{INFINITY, 0, INFINITY, 5}, 0.0},
        {{NAN, 0, INFINITY, 5}, 0.0},
        {{-1e30f, -1e30f, 2e30f, 2e30f}, 1.0, true},
        {{-1e9f, 0, 2e9f, 1e9f}, 0.5, true},
        {{0, 0, FLT_MAX, FLT_MAX}, 0.25, true},
    };
    static const float angles[] = {0.0f, QUARTER_TURN, 0.4f};
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 32, 32);
    for (int index = 0; index < GSO_COUNT(cases) * GSO_COUNT(angles); index++) {
        const int number = index / GSO_COUNT(angles);
        for (int fills = 0; fills <= cases[number].is_finite; fills++) {
            sheet_begin(&page, black);
            gso_canvas_translate(ctx, 16, 16);
            gso_canvas_rotate(ctx, angles[index % GSO_COUNT(angles)]);
            gso_canvas_scale(ctx, 2, 2);
            if (!fills) {
                assert_ok(ctx, gso_canvas_clip(ctx, cases[number].box));
            }
            fill_box(ctx, fills ? cases[number].box : (gso_box){-50, -50, 100, 100}, red);
            sheet_end(&page);
            assert_near(sheet_red_area(&page), 32 * 32 * cases[number].share, 0.5);
        }
    }
}

static void a_convex_polygon_far_from_the_origin_is_drawn(void **state)
{
    static const float distances[] = {0.0f, 1e3f, 1e5f, -1e6f};
    static gso_vec2 points[1000];
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 64, 64);
    for (int index = 0; index < 2 * GSO_COUNT(distances); index++) {
        const float far = distances[index / 2];
        const size_t count = index % 2 ? 1000 : 100;
        for (size_t point = 0; point < count; point++) {
            const float angle =
                (index % 2 ? 4.0f : -4.0f) * QUARTER_TURN * (float)point / (float)count;
            points[point] = (gso_vec2){far + 20.0f * cosf(angle), far + 20.0f * sinf(angle)};
        }
        sheet_begin(&page, black);
        gso_canvas_translate(ctx, 32.0f - far, 32.0f - far);
        assert_ok(ctx, gso_canvas_polygon(ctx, &(gso_polygon){points, count, red}));
        sheet_end(&page);
        assert_near(sheet_red_area(&page), 800.0 * QUARTER_TURN, 6.0);

        points[0].x -= 2.0f;
        sheet_begin(&page, black);
        gso_canvas_polygon(ctx, &(gso_polygon){points, count});
        assert_refused(ctx, gso_canvas_end(ctx), GSO_ERROR_INVALID_ARGUMENT, "not convex");
    }
}

static void turned_clips_keep_their_shape(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 64, 64);
    const gso_box square = {-15, -15, 30, 30};
    sheet_begin(&page, black);
    gso_canvas_translate(ctx, 32, 32);
    gso_canvas_rotate(ctx, 0.3f);
    gso_canvas_clip(ctx, square);
    gso_canvas_rotate(ctx, 0.5f * QUARTER_TURN);
    gso_canvas_scale(ctx, -1, 1);
    gso_canvas_clip(ctx, square);
    fill_box(ctx, everything, red);
    sheet_end(&page);
    assert_near(sheet_red_area(&page), 2.0 * (sqrt(2.0) - 1.0) * 900.0, 2.0); /* an octagon */

    sheet_begin(&page, black);
    gso_canvas_rotate(ctx, 0.3f);
    for (int count = 0; count < GSO_MAX_TURNED_CLIPS; count++) {
        assert_ok(ctx, gso_canvas_clip(ctx, square));
    }
    gso_canvas_clip(ctx, square);
    assert_refused(ctx, gso_canvas_end(ctx), GSO_ERROR_LIMIT, "turned clips");
}

static void wild_coordinates_harm_nothing_else(void **state)
{
    static const float wild[] = {NAN, INFINITY, -INFINITY, 3e38f, -1e30f, 1e12f};
    gso_context *ctx = test_context(state);
    const gso_texture texture = make_solid(ctx, 255, 0, 0);
    const sheet page = sheet_create(ctx, 16, 16);
    sheet_begin(&page, black);
    fill_box(ctx, (gso_box){2, 2, 1, 1}, red);
    for (int index = 0; index < GSO_COUNT(wild); index++) {
        const gso_vec2 points[] = {{wild[index], 1}, {wild[index], 5}, {wild[index] * 2.0f, 9}};
        gso_canvas_sprite(ctx, &(gso_sprite){texture, .position = points[0]});
        gso_canvas_sprite(ctx, &(gso_sprite){texture, .rotation = NAN});
        gso_canvas_sprite(ctx, &(gso_sprite){texture, .size = {INFINITY, 4}});
        gso_canvas_circle(ctx, &(gso_circle){points[0], 3});
        gso_canvas_line(ctx, &(gso_line){.points = points, .point_count = 3});
        gso_canvas_polygon(ctx, &(gso_polygon){points, 3});
        gso_canvas_save(ctx);
        gso_canvas_translate(ctx, wild[index], 0);
        gso_canvas_clip(ctx, (gso_box){0, 0, 8, 8});
        fill_box(ctx, (gso_box){0, 0, 8, 8}, red);
        gso_canvas_restore(ctx);
    }
    fill_box(ctx, (gso_box){10, 12, 1e30f, 1e30f}, red);
    sheet_end(&page);
    assert_near(sheet_red_area(&page), 1 + 6 * 4, 0.0);
}

static void it_draws_over_what_is_there_and_inside_a_pass(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create_with(
        ctx, (gso_target_desc){4, 1, .depth.format = GSO_FORMAT_DEPTH24, .samples = 4});
    const gso_pass_desc pass = {page.target, .colors[0].clear = {0, 0, 1, 1}};
    assert_ok(ctx, gso_pass_begin(ctx, &pass));
    assert_ok(ctx, gso_canvas_begin(ctx, &(gso_canvas_desc){page.target, .in_open_pass = true}));
    fill_box(ctx, (gso_box){0, 0, 1, 1}, red);
    const uint64_t draws = runs_in(gso_context_stats(ctx));
    assert_ok(ctx, gso_canvas_flush(ctx));
    assert_int_equal(runs_in(gso_context_stats(ctx)), draws + 1);
    assert_ok(ctx, gso_canvas_end(ctx));
    assert_ok(ctx, gso_pass_end(ctx));

    sheet_begin(&page, (gso_optional_color){0});
    fill_box(ctx, (gso_box){1, 0, 1, 1}, (gso_optional_color)GREEN);
    assert_ok(ctx, gso_context_trim(ctx));
    sheet_end(&page);
    assert_pixel(sheet_pixel(&page, 0, 0), 255, 0, 0, 255, 0);
    assert_pixel(sheet_pixel(&page, 1, 0), 0, 255, 0, 255, 0);
    assert_pixel(sheet_pixel(&page, 2, 0), 0, 0, 255, 255, 0);
}

static void calls_at_the_wrong_time_are_reported(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_result wrong_time = GSO_ERROR_INVALID_STATE;
    const sheet page = sheet_create(ctx, 4, 4);
    assert_refused(ctx, gso_canvas_save(ctx), wrong_time, "gso_canvas_begin");
    assert_refused(ctx, gso_canvas_end(ctx), wrong_time, "gso_canvas_begin");
    assert_int_equal(gso_canvas_end(NULL), GSO_ERROR_INVALID_ARGUMENT);

    sheet_begin(&page, black);
    assert_refused(ctx, gso_canvas_begin(ctx, &(gso_canvas_desc){page.target}), wrong_time, "nest");
    gso_canvas_save(ctx);
    gso_canvas_clip(ctx, (gso_box){0, 0, 1, 1});
    assert_refused(ctx, gso_canvas_end(ctx), wrong_time, "1 more calls of gso_canvas_save()");

    sheet_begin(&page, black);
    assert_refused(ctx, gso_canvas_restore(ctx), wrong_time, "no gso_canvas_save()");
    fill_box(ctx, everything, red);
    assert_refused(ctx, gso_canvas_end(ctx), wrong_time, "no gso_canvas_save()");
    sheet_read(&page);
    assert_filled(&page, 255, 0, 0, 255, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(transforms_nest_and_are_restored),
        GPU_TEST(the_camera_agrees_with_its_conversions),
        GPU_TEST(a_clip_follows_the_scale_of_its_target),
        GPU_TEST(empty_frames_are_skipped),
        GPU_TEST(clips_intersect_and_end),
        GPU_TEST(endless_and_huge_boxes_keep_their_near_sides),
        GPU_TEST(a_convex_polygon_far_from_the_origin_is_drawn),
        GPU_TEST(turned_clips_keep_their_shape),
        GPU_TEST(wild_coordinates_harm_nothing_else),
        GPU_TEST(it_draws_over_what_is_there_and_inside_a_pass),
        GPU_TEST(calls_at_the_wrong_time_are_reported),
    };
    return RUN_GPU_TESTS(tests);
}
