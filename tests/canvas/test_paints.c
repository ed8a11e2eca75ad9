/* Gradients and images, against their definitions. */
#include "fixtures.h"

#include <math.h>

enum {
    SIDE = 40
};

static const gso_optional_color clear = CLEAR;
static const gso_gradient_stop ramp[] = {{0, {0, 0, 0, 1}}, {1, {1, 0, 0, 1}}};

static void paint_all(const sheet *page, const gso_paint *paint, gso_canvas_sampling sampling)
{
    const gso_path all = gso_path_create(page->ctx, &(gso_path_desc){"M0 0h99v99H0z"});
    sheet_begin(page, clear);
    gso_canvas_set_sampling(page->ctx, sampling);
    assert_ok(page->ctx, gso_canvas_fill(page->ctx, all, paint));
    sheet_end(page);
}

/* The largest offset whose circle has a radius and passes through the point, by bisection. */
static double radial_offset(const gso_paint *paint, double x, double y)
{
    double outer = 0.0;
    double step = 1.0 / 16.0;
    for (double offset = 64.0; offset > -64.0;) {
        const double radius = paint->from_radius + offset * (paint->to_radius - paint->from_radius);
        const double gap = hypot(x - paint->from.x - offset * (paint->to.x - paint->from.x),
                                 y - paint->from.y - offset * (paint->to.y - paint->from.y)) -
                           radius;
        outer = offset == 64.0 ? gap : outer;
        if ((gap > 0.0) == (outer > 0.0)) {
            offset -= step;
        } else if (step < 1e-6) {
            return offset;
        } else {
            step *= 0.5;
            offset += step;
        }
    }
    return NAN;
}

static double offset_at(const gso_paint *paint, double x, double y)
{
    const double across = paint->to.x - paint->from.x;
    const double down = paint->to.y - paint->from.y;
    if (paint->kind == GSO_PAINT_RADIAL) {
        return radial_offset(paint, x, y);
    }
    if (paint->kind == GSO_PAINT_CONIC) {
        const double sweep = paint->sweep != 0.0f ? paint->sweep : 2.0 * PI;
        const double turn = atan2(y - paint->from.y, x - paint->from.x) - paint->angle;
        return fmod((sweep < 0.0 ? -turn : turn) + 4.0 * PI, 2.0 * PI) / fabs(sweep);
    }
    return ((x - paint->from.x) * across + (y - paint->from.y) * down) /
           (across * across + down * down);
}

static double spread_offset(double offset, gso_spread spread)
{
    switch (spread) {
    case GSO_SPREAD_REPEAT:
        return offset - floor(offset);
    case GSO_SPREAD_REFLECT:
        return fabs(remainder(offset, 2.0));
    case GSO_SPREAD_NONE:
        return offset >= 0.0 && offset <= 1.0 ? offset : NAN;
    default:
        return isnan(offset) ? offset : fmin(fmax(offset, 0.0), 1.0);
    }
}

/* A few pixels lie on a jump, or on the very edge of a cone. */
static void gradients_follow_their_definitions(void **state)
{
    static const gso_paint paints[] = {
        {.kind = GSO_PAINT_LINEAR, .from = {10.1f, 5}, .to = {22, 12.3f}},
        {.kind = GSO_PAINT_RADIAL, .from = {20, 20}, .to = {20, 20}, .to_radius = 9.1f},
        {.kind = GSO_PAINT_RADIAL,
         .from = {17, 18},
         .to = {20, 21},
         .from_radius = 2,
         .to_radius = 12},
        {.kind = GSO_PAINT_RADIAL,
         .from = {20, 21},
         .to = {17, 18},
         .from_radius = 12,
         .to_radius = 1},
        {.kind = GSO_PAINT_RADIAL,
         .from = {12, 18},
         .to = {26, 22},
         .from_radius = 3,
         .to_radius = 8},
        {.kind = GSO_PAINT_RADIAL,
         .from = {12, 18},
         .to = {26, 22},
         .from_radius = 6,
         .to_radius = 6},
        {.kind = GSO_PAINT_RADIAL, .from = {-4, 20}, .to = {20, 20}, .to_radius = 24},
        {.kind = GSO_PAINT_CONIC, .from = {20.2f, 19.1f}, .angle = 1},
        {.kind = GSO_PAINT_CONIC, .from = {20.2f, 19.1f}, .angle = -2, .sweep = -2.5f},
    };
    const sheet page = sheet_create(test_context(state), SIDE, SIDE);
    for (int index = 0; index < GSO_COUNT(paints) * 4; index++) {
        gso_paint paint = paints[index / 4];
        paint.spread = (gso_spread)(index % 4);
        paint.stops = ramp;
        paint.stop_count = 2;
        paint.transform = index % 2 ? (gso_affine){0, 1, 2, 0, -20, 0} : paint.transform;
        paint_all(&page, &paint, GSO_SAMPLING_SMOOTH);
        int wrong_count = 0;
        for (int pixel = 0; pixel < SIDE * SIDE; pixel += 3) {
            const int row = pixel / SIDE;
            const double x = pixel % SIDE + 0.5;
            const double y = row + 0.5;
            const double offset = spread_offset(index % 2 ? offset_at(&paint, y, 0.5 * (x + 20.0))
                                                          : offset_at(&paint, x, y),
                                                paint.spread);
            const uint8_t *drawn = sheet_pixel(&page, pixel % SIDE, row);
            wrong_count += isnan(offset) ? drawn[3] != 0
                                         : drawn[3] != 255 || fabs(drawn[0] - 255.0 * offset) > 1.0;
        }
        if (wrong_count > 1) {
            fail_msg("case %d has %d wrong pixels", index, wrong_count);
        }
    }
}

static void a_gradient_takes_any_number_of_stops(void **state)
{
    const sheet page = sheet_create(test_context(state), SIDE, 1);
    gso_gradient_stop stops[8000];
    for (int index = 0; index < GSO_COUNT(stops); index++) {
        const int band = index / 2;
        const int edge = (index + 1) / 2;
        stops[index] =
            (gso_gradient_stop){(float)edge / 4000.0f, {(float)(band % 251) / 255.0f, 0, 0, 1}};
    }
    paint_all(&page,
              &(gso_paint){.kind = GSO_PAINT_LINEAR,
                           .from.x = -0.005f,
                           .to.x = SIDE - 0.005f,
                           .stops = stops,
                           .stop_count = GSO_COUNT(stops)},
              GSO_SAMPLING_SMOOTH);
    for (int x = 0; x < SIDE; x++) {
        assert_pixel(sheet_pixel(&page, x, 0), (100 * x + 50) % 251, 0, 0, 255, 0);
    }
}

static void stops_mix_as_in_css_or_as_in_svg(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_gradient_stop stops[] = {{0, {1, 0, 0, 1}}, {1, {0, 0, 1, 0}}};
    gso_paint paint = {.kind = GSO_PAINT_LINEAR, .to.x = 1, .stops = stops, .stop_count = 2};
    const sheet page = sheet_create(ctx, 1, 1);
    paint_all(&page, &paint, GSO_SAMPLING_SMOOTH);
    assert_filled(&page, 128, 0, 0, 128, 1);
    paint.mixes_straight = true;
    paint_all(&page, &paint, GSO_SAMPLING_SMOOTH);
    assert_filled(&page, 64, 0, 64, 128, 1);

    paint = (gso_paint){GSO_GIVEN_COLOR(1, 1, 1, 0.5f), GSO_PAINT_RADIAL, .stops = ramp,
                        .stop_count = 2};
    paint_all(&page, &paint, GSO_SAMPLING_SMOOTH);
    assert_filled(&page, 128, 0, 0, 128, 1);

    const sheet linear =
        sheet_create_with(ctx, (gso_target_desc){1, 1, .colors[0].format = GSO_FORMAT_RGBA8_SRGB});
    paint_all(&linear,
              &(gso_paint){.kind = GSO_PAINT_LINEAR, .to.x = 1, .stops = ramp, .stop_count = 2},
              GSO_SAMPLING_SMOOTH);
    assert_filled(&linear, 128, 0, 0, 255, 1);
}

static void images_spread_and_are_filtered_across_their_seams(void **state)
{
    static const int reds[4][8] = {{0, 0, 0, 100, 200, 200, 200, 200},
                                   {100, 200, 0, 100, 200, 0, 100, 200},
                                   {100, 0, 0, 100, 200, 200, 100, 0},
                                   {0, 0, 0, 100, 200, 0, 0, 0}};
    gso_context *ctx = test_context(state);
    const uint8_t texels[] = {0, 0, 0, 255, 100, 0, 0, 255, 200, 0, 0, 255};
    const sheet page = sheet_create(ctx, 8, 1);
    gso_paint paint = {.kind = GSO_PAINT_IMAGE,
                       .texture = make_texture(ctx, 3, 1, texels),
                       .transform = {1, 0, 0, 1, 2, 0}};
    for (int spread = 0; spread < 4; spread++) {
        paint.spread = (gso_spread)spread;
        paint_all(&page, &paint, spread % 2 ? GSO_SAMPLING_SMOOTH : GSO_SAMPLING_NEAREST);
        for (int x = 0; x < 8; x++) {
            const bool is_painted = paint.spread != GSO_SPREAD_NONE || (x >= 2 && x < 5);
            assert_pixel(sheet_pixel(&page, x, 0), reds[spread][x], 0, 0, 255 * is_painted, 1);
        }
    }
    paint.spread = GSO_SPREAD_REPEAT;
    paint.transform.e = 0.5f - 3e6f;
    paint_all(&page, &paint, GSO_SAMPLING_SMOOTH);
    assert_pixel(sheet_pixel(&page, 3, 0), 100, 0, 0, 255, 1);
    assert_pixel(sheet_pixel(&page, 4, 0), 50, 0, 0, 255, 1);
}

static void bad_paints_and_strokes_are_refused(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 4, 4);
    const gso_path path = gso_path_create(ctx, &(gso_path_desc){"M0 0h4v4z"});
    const gso_gradient_stop falling[] = {{0.5f}, {0.4f}};
    const gso_result wrong = GSO_ERROR_INVALID_ARGUMENT;
    assert_refused(ctx, gso_canvas_fill(ctx, path, NULL), GSO_ERROR_INVALID_STATE, "none is open");
    sheet_begin(&page, clear);
    assert_refused(ctx, gso_canvas_fill(ctx, path, &(gso_paint){.kind = GSO_PAINT_CONIC}), wrong,
                   "1 to 65536 stops, not 0");
    assert_refused(ctx, gso_canvas_fill(ctx, path, &(gso_paint){.stops = falling, .stop_count = 1}),
                   wrong, "needs a `kind`");
    assert_refused(
        ctx,
        gso_canvas_fill(ctx, path,
                        &(gso_paint){.kind = GSO_PAINT_LINEAR, .stops = falling, .stop_count = 2}),
        wrong, "stop 1 falls");
    assert_refused(
        ctx, gso_canvas_fill(ctx, path, &(gso_paint){.kind = GSO_PAINT_RADIAL, .to_radius = -1}),
        wrong, "radius is negative");
    const gso_paint itself = {.kind = GSO_PAINT_IMAGE,
                              .texture = gso_target_texture(ctx, page.target)};
    assert_refused(ctx, gso_canvas_fill(ctx, path, &itself), wrong, "being drawn to");
    const gso_stroke backward = {.dashes = (const float[]){-1}, .dash_count = 1};
    assert_refused(ctx, gso_canvas_stroke(ctx, path, &backward, NULL), wrong, "a dash is negative");
    assert_refused(ctx, gso_canvas_clip_path(ctx, (gso_path){0}), wrong, "path");
    assert_refused(ctx, gso_canvas_end(ctx), wrong, "stops");
    sheet_read(&page);
    assert_filled(&page, 0, 0, 0, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(gradients_follow_their_definitions),
        GPU_TEST(a_gradient_takes_any_number_of_stops),
        GPU_TEST(stops_mix_as_in_css_or_as_in_svg),
        GPU_TEST(images_spread_and_are_filtered_across_their_seams),
        GPU_TEST(bad_paints_and_strokes_are_refused),
    };
    return RUN_GPU_TESTS(tests);
}
