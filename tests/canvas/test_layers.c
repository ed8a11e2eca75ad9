/* Layers and blurs. Blend modes are checked against cairo, and blurs against the Gaussian. */
#include "fixtures.h"

#include <cairo.h>

#include <math.h>

static const gso_optional_color clear = CLEAR;
static const gso_optional_color red = RED;
static const gso_optional_color green = GREEN;
static const gso_optional_color white = WHITE;
static const gso_box everything = {-1000, -1000, 2000, 2000};

static void a_layer_fades_as_one_thing_under_the_outer_clip(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 32, 32);
    sheet_begin(&page, (gso_optional_color)BLACK);
    gso_canvas_clip_path(ctx, gso_path_create(ctx, &(gso_path_desc){"M4 4H36L4 36z"}));
    gso_canvas_translate(ctx, 4, 4);
    gso_canvas_set_opacity(ctx, 0.8f);
    assert_ok(ctx, gso_canvas_begin_layer(ctx, &(gso_canvas_layer_desc){GSO_GIVEN(0.5f)}));
    assert_near(gso_canvas_size(ctx).x, 32.0, 0.0);
    fill_box(ctx, everything, green);
    gso_canvas_clip_path(ctx, gso_path_create(ctx, &(gso_path_desc){"M0 0H20L0 20z"}));
    fill_box(ctx, everything, red);
    gso_canvas_scale(ctx, 9, 9);
    assert_ok(ctx, gso_canvas_end_layer(ctx));
    fill_box(ctx, (gso_box){-9, 20, 99, 1}, white);
    sheet_end(&page);
    assert_pixel(sheet_pixel(&page, 8, 8), 102, 0, 0, 255, 1);
    assert_pixel(sheet_pixel(&page, 24, 8), 0, 102, 0, 255, 1);
    assert_pixel(sheet_pixel(&page, 3, 8), 0, 0, 0, 255, 0);
    assert_pixel(sheet_pixel(&page, 24, 24), 0, 0, 0, 255, 0);
    assert_pixel(sheet_pixel(&page, 10, 24), 204, 224, 204, 255, 1);
}

static void layers_nest_and_keep_all_that_is_drawn_in_them(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 48, 48);
    const gso_sprite sprite = {make_solid(ctx, 255, 0, 0), .position = {40, 2}, .size = {4, 4}};
    gso_batch_begin(ctx, NULL);
    fill_box(ctx, (gso_box){2, 40, 4, 4}, red);
    const gso_batch batch = gso_batch_end(ctx);
    sheet_begin(&page, clear);
    for (int depth = 0; depth < 30; depth++) {
        gso_canvas_begin_layer(ctx, &(gso_canvas_layer_desc){.bounds = {2, 2, 42, 42}});
        fill_box(ctx, (gso_box){(float)depth + 8, 20, 1, 1}, red);
    }
    gso_canvas_sprite(ctx, &sprite);
    gso_canvas_fill(ctx, gso_path_create(ctx, &(gso_path_desc){"M2 2h4v4H2z"}), NULL);
    for (int depth = 0; depth < 30; depth++) {
        gso_canvas_end_layer(ctx);
        if (depth == 15) {
            gso_canvas_batch(ctx, batch);
        }
    }
    sheet_end(&page);
    assert_ink(&page, 2, 2, 42, 42);
    assert_near(sheet_red_area(&page), 78.0, 0.0);
}

static void a_mask_goes_by_alpha_or_by_brightness(void **state)
{
    static const int alphas[] = {128, 91}; /* the second is 0.7152 of the first */
    gso_context *ctx = test_context(state);
    for (int index = 0; index < 4; index++) {
        const gso_format format = index < 2 ? GSO_FORMAT_RGBA8 : GSO_FORMAT_RGBA8_SRGB;
        const sheet page =
            sheet_create_with(ctx, (gso_target_desc){16, 16, .colors[0].format = format});
        sheet_begin(&page, clear);
        gso_canvas_begin_layer(ctx, NULL);
        gso_canvas_translate(ctx, 5, 5);
        fill_box(ctx, (gso_box){0, 0, 8, 8}, red);
        assert_ok(ctx, gso_canvas_begin_mask(ctx, (gso_mask_kind)(index % 2)));
        fill_box(ctx, (gso_box){0, 0, 9, 10}, (gso_optional_color)GSO_GIVEN_COLOR(0, 1, 0, 0.5f));
        gso_canvas_end_layer(ctx);
        gso_canvas_begin_layer(ctx, NULL);
        fill_box(ctx, everything, red);
        gso_canvas_begin_mask(ctx, GSO_MASK_ALPHA);
        gso_canvas_end_layer(ctx);
        sheet_end(&page);
        assert_ink(&page, 5, 5, 4, 5);
        assert_near(sheet_pixel(&page, 6, 6)[3], alphas[index % 2], 1.0);
    }
}

static uint32_t blend_with_cairo(int mode, gso_color below, gso_color above)
{
    uint32_t pixel = 0;
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data((uint8_t *)&pixel, CAIRO_FORMAT_ARGB32, 1, 1, 4);
    cairo_t *cairo = cairo_create(surface);
    cairo_set_source_rgba(cairo, below.r, below.g, below.b, below.a);
    cairo_paint(cairo);
    cairo_set_operator(cairo, mode ? (cairo_operator_t)(CAIRO_OPERATOR_MULTIPLY + mode - 1)
                                   : CAIRO_OPERATOR_OVER);
    cairo_set_source_rgba(cairo, above.r, above.g, above.b, above.a);
    cairo_paint(cairo);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    return pixel;
}

/* Each row has a backdrop of its own, so one that is read upside down shows. */
static void assert_modes_blend(const sheet *page, int mode_step, bool in_layer)
{
    static const gso_color belows[] = {{0.8f, 0.2f, 0.4f, 1}, {0.2f, 0.6f, 1, 0.6f}, {0, 0, 0, 0}};
    static const gso_color above = {0.2f, 0.8f, 0.6f, 0.8f};
    gso_context *ctx = page->ctx;
    sheet_begin(page, clear);
    if (in_layer) {
        gso_canvas_begin_layer(ctx, NULL);
    }
    for (int row = 0; row < 3; row++) {
        fill_box(ctx, (gso_box){0, (float)row, 16, 1}, (gso_optional_color){belows[row], true});
    }
    for (int mode = 0; mode < 16; mode += mode_step) {
        gso_canvas_begin_layer(ctx, &(gso_canvas_layer_desc){.mode = (gso_layer_mode)mode});
        fill_box(ctx, (gso_box){(float)mode, 0, 1, 3}, (gso_optional_color){above});
        gso_canvas_end_layer(ctx);
    }
    if (in_layer) {
        gso_canvas_end_layer(ctx);
    }
    sheet_end(page);
    for (int mode = 0; mode < 16; mode += mode_step) {
        for (int row = 0; row < 3; row++) {
            const uint32_t expected = blend_with_cairo(mode, belows[row], above);
            assert_pixel(sheet_pixel(page, mode, row), (int)(expected >> 16 & 255),
                         (int)(expected >> 8 & 255), (int)(expected & 255), (int)(expected >> 24),
                         2);
        }
    }
}

static void every_mode_blends_with_any_target(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 16, 5);
    assert_modes_blend(&page, 1, false);
    assert_modes_blend(&page, 5, true);
    const gso_host_target_desc upside_down = {gso_target_gl_name(ctx, page.target), 16, 5};
    assert_modes_blend(&(sheet){ctx, gso_target_wrap(ctx, &upside_down), 16, 5}, 5, false);
    if (gso_context_capabilities(ctx)->max_samples >= 4) {
        const sheet smooth = sheet_create_with(ctx, (gso_target_desc){16, 5, .samples = 4});
        assert_modes_blend(&smooth, 5, false);
    }
}

static void a_layer_works_in_a_pass_that_is_already_open(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 4, 4);
    assert_ok(ctx,
              gso_pass_begin(ctx, &(gso_pass_desc){page.target, .colors[0].clear = {1, 1, 0, 1}}));
    assert_ok(ctx, gso_canvas_begin(ctx, &(gso_canvas_desc){page.target, .in_open_pass = true}));
    gso_canvas_begin_layer(ctx, &(gso_canvas_layer_desc){.mode = GSO_MODE_DIFFERENCE});
    fill_box(ctx, everything, green);
    gso_canvas_end_layer(ctx);
    assert_ok(ctx, gso_canvas_end(ctx));
    assert_ok(ctx, gso_pass_end(ctx));
    sheet_read(&page);
    assert_filled(&page, 255, 0, 0, 255, 0);
}

/* What a Gaussian leaves at a place, of all that lies between two others. */
static double blurred_band(double place, double low, double high, double deviation)
{
    const double scale = 1.0 / (fmax(deviation, 1e-6) * sqrt(2.0));
    return 0.5 * (erf((high - place) * scale) - erf((low - place) * scale));
}

/* The box reaches out of view on the left, and what is out there is blurred in. */
static void blurs_are_gaussian_at_any_size(void **state)
{
    static const gso_vec2 blurs[] = {{1.5f, 1.5f}, {5, 5}, {13, 13}, {70, 70}, {25, 0}, {2, 9}};
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 64, 48);
    for (int index = 0; index < GSO_COUNT(blurs); index++) {
        const gso_vec2 blur = blurs[index];
        sheet_begin(&page, clear);
        gso_canvas_scale(ctx, 2, 2);
        gso_canvas_begin_layer(ctx, &(gso_canvas_layer_desc){.blur_xy = {blur.x / 2, blur.y / 2}});
        fill_box(ctx, (gso_box){-50, 5.5f, 65.5f, 60}, white);
        gso_canvas_end_layer(ctx);
        sheet_end(&page);
        for (int y = 0; y < 48; y++) {
            for (int x = 0; x < 64; x++) {
                const double expected = 255.0 * blurred_band(x + 0.5, -100, 31, blur.x) *
                                        blurred_band(y + 0.5, 11, 131, blur.y);
                assert_near(sheet_pixel(&page, x, y)[3], expected, 3.0);
            }
        }
    }
}

static void a_shadow_lies_under_its_layer_and_turns_with_it(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 48, 48);
    const gso_canvas_layer_desc desc = {.shadow = {{1, 0, 0, 0.5f}, {20, 0}, .blur_xy = {3, 0}},
                                        .bounds = {-12, -30, 24, 20}};
    sheet_begin(&page, clear);
    gso_canvas_rotate(ctx, QUARTER_TURN);
    gso_canvas_begin_layer(ctx, &desc);
    fill_box(ctx, desc.bounds, green);
    gso_canvas_end_layer(ctx);
    sheet_end(&page);
    assert_pixel(sheet_pixel(&page, 20, 11), 0, 255, 0, 255, 0);
    assert_pixel(sheet_pixel(&page, 9, 20), 0, 0, 0, 0, 0);
    for (int y = 12; y < 48; y++) {
        const int level = (int)lround(127.5 * blurred_band(y + 0.5, 8, 32, 3));
        assert_pixel(sheet_pixel(&page, 10, y), level, 0, 0, level, 2);
    }
}

static double blurred_round_box(const gso_blurred_rectangle *given, double x, double y)
{
    enum {
        SLICES = 400
    };
    const gso_box box = given->box;
    const double deviation = sqrt(given->blur * given->blur + 1.0 / 12.0);
    const double step = (double)box.height / SLICES;
    double sum = 0.0;
    for (int slice = 0; slice < SLICES; slice++) {
        const double top = box.y + slice * step;
        const double rise = given->radius - fmin(slice + 0.5, SLICES - slice - 0.5) * step;
        const double inset =
            rise > 0.0 ? given->radius - sqrt(given->radius * given->radius - rise * rise) : 0.0;
        sum += blurred_band(y, top, top + step, deviation) *
               blurred_band(x, box.x + inset, box.x + box.width - inset, deviation);
    }
    return sum;
}

static void blurred_rectangles_match_the_integral(void **state)
{
    static const gso_blurred_rectangle cases[] = {{{10, 10, 20, 14}, 0, 3},
                                                  {{4, 4, 32, 32}, 16, 0.8f},
                                                  {{8, 12, 24, 16}, 6, 2},
                                                  {{15, 15, 10, 10}, 5, 9}};
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 40, 40);
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        sheet_begin(&page, clear);
        assert_ok(ctx, gso_canvas_blurred_rectangle(ctx, &cases[index]));
        sheet_end(&page);
        for (int y = 0; y < 40; y++) {
            for (int x = y % 3; x < 40; x += 3) {
                assert_near(sheet_pixel(&page, x, y)[3],
                            255.0 * blurred_round_box(&cases[index], x + 0.5, y + 0.5), 2.0);
            }
        }
    }
}

static void layers_that_do_not_match_are_refused(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 4, 4);
    const gso_result wrong_time = GSO_ERROR_INVALID_STATE;
    sheet_begin(&page, clear);
    assert_refused(ctx, gso_canvas_end_layer(ctx), wrong_time, "no gso_canvas_begin_layer()");
    assert_refused(ctx, gso_canvas_begin_mask(ctx, GSO_MASK_ALPHA), wrong_time, "begin_mask()");
    gso_canvas_save(ctx);
    gso_canvas_begin_layer(ctx, NULL);
    assert_refused(ctx, gso_canvas_restore(ctx), wrong_time, "in this layer");
    gso_canvas_begin_mask(ctx, GSO_MASK_ALPHA);
    assert_refused(ctx, gso_canvas_begin_mask(ctx, GSO_MASK_ALPHA), wrong_time, "only one mask");
    gso_canvas_save(ctx);
    assert_refused(ctx, gso_canvas_end_layer(ctx), wrong_time, "1 more calls of gso_canvas_save()");
    assert_ok(ctx, gso_canvas_restore(ctx));
    assert_refused(ctx, gso_canvas_begin_layer(ctx, &(gso_canvas_layer_desc){.blur = -1}),
                   GSO_ERROR_INVALID_ARGUMENT, "negative");
    fill_box(ctx, everything, red);
    assert_ok(ctx, gso_canvas_end_layer(ctx));
    assert_int_equal(gso_canvas_end(ctx), wrong_time);
    sheet_read(&page);
    assert_filled(&page, 0, 0, 0, 0, 0);

    sheet_begin(&page, clear);
    gso_canvas_begin_layer(ctx, NULL);
    assert_refused(ctx, gso_canvas_end(ctx), wrong_time,
                   "1 more calls of gso_canvas_begin_layer()");
    gso_batch_begin(ctx, NULL);
    gso_canvas_begin_layer(ctx, NULL);
    assert_not_created(ctx, gso_batch_end(ctx), wrong_time, "a layer cannot be recorded");
    sheet_begin(&page, green);
    sheet_end(&page);
    assert_filled(&page, 0, 255, 0, 255, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_layer_fades_as_one_thing_under_the_outer_clip),
        GPU_TEST(layers_nest_and_keep_all_that_is_drawn_in_them),
        GPU_TEST(a_mask_goes_by_alpha_or_by_brightness),
        GPU_TEST(every_mode_blends_with_any_target),
        GPU_TEST(a_layer_works_in_a_pass_that_is_already_open),
        GPU_TEST(blurs_are_gaussian_at_any_size),
        GPU_TEST(a_shadow_lies_under_its_layer_and_turns_with_it),
        GPU_TEST(blurred_rectangles_match_the_integral),
        GPU_TEST(layers_that_do_not_match_are_refused),
    };
    return RUN_GPU_TESTS(tests);
}
