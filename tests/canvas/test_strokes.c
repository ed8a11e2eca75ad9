/* Strokes: against cairo, against the distance from the curve, and by their areas. */
#include "fixtures.h"

#include <cairo.h>

#include <math.h>

enum {
    SIDE = 80,
    ZOOM = 4, /* cairo draws so much larger, since it samples only 15 rows a pixel */
    /* Of 255. An edge strays by up to a tenth of a pixel along a curve. */
    TOLERANCE = 26
};

static const gso_optional_color clear = CLEAR;

static gso_vec2 random_point(uint64_t *seed)
{
    return (gso_vec2){between(seed, 2.0f, SIDE - 2.0f), between(seed, 2.0f, SIDE - 2.0f)};
}

static void stroke_alone(const sheet *page, gso_path path, const gso_stroke *stroke,
                         gso_affine transform)
{
    sheet_begin(page, clear);
    gso_canvas_transform(page->ctx, transform);
    assert_ok(page->ctx, gso_canvas_stroke(page->ctx, path, stroke, NULL));
    sheet_end(page);
}

/* It must be the same in a mirror. */
static double area_of(const sheet *page, const char *svg, gso_stroke stroke)
{
    const gso_path path = gso_path_create(page->ctx, &(gso_path_desc){svg});
    stroke_alone(page, path, &stroke, (gso_affine){.a = -1.0f, .d = 1.0f, .e = SIDE});
    const double mirrored = sheet_red_area(page);
    stroke_alone(page, path, &stroke, (gso_affine){.a = 1.0f, .d = 1.0f});
    assert_near(sheet_red_area(page), mirrored, 0.1);
    return sheet_red_area(page);
}

static void trace(gso_context *ctx, gso_path path, cairo_t *cairo)
{
    gso_path_command commands[40];
    size_t count = 0;
    assert_ok(ctx, gso_path_get_commands(ctx, path, commands, GSO_COUNT(commands), &count));
    for (const gso_path_command *next = commands; next < commands + count; next++) {
        if (next->verb == GSO_PATH_MOVE) {
            cairo_move_to(cairo, next->end.x, next->end.y);
        } else if (next->verb == GSO_PATH_LINE) {
            cairo_line_to(cairo, next->end.x, next->end.y);
        } else if (next->verb == GSO_PATH_CLOSE) {
            cairo_close_path(cairo);
        } else {
            cairo_curve_to(cairo, next->controls[0].x, next->controls[0].y, next->controls[1].x,
                           next->controls[1].y, next->end.x, next->end.y);
        }
    }
}

static double difference_from_cairo(const sheet *page, gso_path path, const gso_stroke *stroke,
                                    gso_affine transform)
{
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_A8, SIDE * ZOOM, SIDE * ZOOM);
    cairo_t *cairo = cairo_create(surface);
    double dashes[4];
    for (int index = 0; index < stroke->dash_count; index++) {
        dashes[index] = stroke->dashes[index];
    }
    cairo_set_tolerance(cairo, 0.01);
    cairo_scale(cairo, ZOOM, ZOOM);
    cairo_transform(cairo, &(cairo_matrix_t){transform.a, transform.b, transform.c, transform.d,
                                             transform.e, transform.f});
    cairo_set_line_width(cairo, stroke->width.value);
    cairo_set_line_join(cairo, (cairo_line_join_t)stroke->join);
    cairo_set_line_cap(cairo, (cairo_line_cap_t)stroke->cap);
    cairo_set_miter_limit(cairo, stroke->miter_limit);
    cairo_set_dash(cairo, dashes, stroke->dash_count, stroke->dash_offset);
    trace(page->ctx, path, cairo);
    cairo_stroke(cairo);
    cairo_surface_flush(surface);
    const uint8_t *samples = cairo_image_surface_get_data(surface);
    double worst = 0.0;
    for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
        const uint8_t *first = samples + (pixel / SIDE * SIDE * ZOOM + pixel % SIDE) * ZOOM;
        double sum = 0.0;
        for (int sample = 0; sample < ZOOM * ZOOM; sample++) {
            const uint8_t level = first[sample / ZOOM * SIDE * ZOOM + sample % ZOOM];
            sum += level;
        }
        const int alpha = sheet_pixel(page, pixel % SIDE, pixel / SIDE)[3];
        worst = fmax(worst, fabs(sum / (ZOOM * ZOOM) - alpha));
    }
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    return worst;
}

/* Its arcs are wider than the pen, where every stroker agrees. */
static void make_random_path(gso_context *ctx, gso_path path, uint64_t *seed, bool has_arcs)
{
    gso_path_clear(ctx, path);
    for (uint32_t count = 2 + test_random(seed) % 5; count > 0; count--) {
        const gso_vec2 point = random_point(seed);
        if (has_arcs && test_random(seed) % 2) {
            const float radius = between(seed, 12.0f, 30.0f);
            const float start = between(seed, 0.0f, 6.0f);
            gso_path_arc(ctx, path, point, radius, start, between(seed, -3.0f, 3.0f));
        } else {
            gso_path_line_to(ctx, path, point.x, point.y);
        }
    }
    if (test_random(seed) % 2) {
        gso_path_close(ctx, path);
    }
}

/* Cairo dashes a curve's chords, so only lines are dashed here. It measures a solid line's miters
 * after the transform, and SVG before, so the transform that squashes gets none. */
static void random_strokes_match_cairo(void **state)
{
    static const gso_affine transforms[] = {{1.0f, 0.0f, 0.0f, 1.0f, 0.0f, 0.0f},
                                            {0.8f, 0.35f, -0.35f, 0.8f, 24.3f, -3.6f},
                                            {-1.1f, 0.1f, 0.2f, 0.55f, 78.0f, 12.0f}};
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, SIDE, SIDE);
    const gso_path path = gso_path_create(ctx, NULL);
    for (int round = 0; round < 54; round++) {
        uint64_t seed = (uint64_t)round;
        float dashes[3];
        for (int index = 0; index < GSO_COUNT(dashes); index++) {
            dashes[index] = between(&seed, 2.0f, 25.0f);
        }
        gso_stroke stroke = {.join = (gso_line_join)(round % 3),
                             .cap = (gso_line_cap)(round / 3 % 3),
                             .dashes = dashes};
        stroke.width.value = between(&seed, 0.3f, 14.0f);
        stroke.miter_limit = between(&seed, 1.0f, 9.0f);
        stroke.dash_offset = between(&seed, 0.0f, 60.0f);
        stroke.dash_count = round % 2 ? 1 + (int)(test_random(&seed) % 3) : 0;
        make_random_path(ctx, path, &seed, stroke.dash_count == 0);
        const gso_affine transform = transforms[round / 9 % 3];
        stroke.miter_limit = transform.a < 0.0f && !stroke.dash_count ? 1.0f : stroke.miter_limit;
        stroke_alone(&page, path, &stroke, transform);
        const double worst = difference_from_cairo(&page, path, &stroke, transform);
        if (worst > TOLERANCE) {
            fail_msg("round %d is off by %.1f", round, worst);
        }
    }
}

static double distance_from(const gso_vec2 *points, int count, double x, double y)
{
    double least = INFINITY;
    for (int index = 0; index < count; index++) {
        const double squared = (points[index].x - x) * (points[index].x - x) +
                               (points[index].y - y) * (points[index].y - y);
        least = squared < least ? squared : least;
    }
    return sqrt(least);
}

/* Curves, corners and rounded corners, at times far smaller than the pen. */
static void add_scribble(gso_context *ctx, gso_path path, uint64_t *seed)
{
    const float reach = between(seed, 4.0f, 36.0f);
    gso_vec2 points[8];
    for (int index = 0; index < GSO_COUNT(points); index++) {
        points[index].x = 40.0f + between(seed, -reach, reach);
        points[index].y = 40.0f + between(seed, -reach, reach);
    }
    gso_path_move_to(ctx, path, points->x, points->y);
    for (int next = 1; next + 3 < GSO_COUNT(points); next++) {
        const uint32_t kind = test_random(seed) % 3;
        if (kind == 0) {
            gso_path_cubic_to(ctx, path, points[next], points[next + 1], points[next + 2]);
            next += 2;
        } else {
            gso_path_round_corner(ctx, path, points[next], points[next + 1], (float)(kind - 1));
        }
    }
    if (test_random(seed) % 2) {
        gso_path_close(ctx, path);
    }
}

/* With round joins and caps, a stroke is all that lies within half its width of the path, at cusps
 * and in bends far tighter than the pen too. */
static void a_round_pen_paints_all_that_it_reaches(void **state)
{
    static const char *const hard[] = {"M15 60C75 15 5 15 65 60", "M20 40C90 40-10 40 60 40",
                                       "M40 40a2 2 0 1 1 0 .1z",  "M10 60Q40 0 11 60",
                                       "M38 38h3v3h-3z",          "M30 30C30 30 50 50 50 50"};
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, SIDE, SIDE);
    for (int round = 0; round < 30; round++) {
        uint64_t seed = (uint64_t)round;
        const gso_path path =
            gso_path_create(ctx, &(gso_path_desc){round < GSO_COUNT(hard) ? hard[round] : NULL});
        if (round >= GSO_COUNT(hard)) {
            add_scribble(ctx, path, &seed);
        }
        const float radius = between(&seed, 1.0f, 16.0f);
        const gso_stroke stroke = {{2.0f * radius}, GSO_JOIN_ROUND, GSO_CAP_ROUND};
        stroke_alone(&page, path, &stroke, (gso_affine){.a = 1.0f, .d = 1.0f});
        gso_path_metrics metrics;
        gso_vec2 points[800];
        gso_path_measure(ctx, path, &metrics);
        for (int index = 0; index < GSO_COUNT(points); index++) {
            gso_path_point point;
            gso_path_point_at(ctx, path, metrics.length * (float)index / 799.0f, &point);
            points[index] = point.position;
        }
        for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
            const int x = pixel % SIDE;
            const int y = pixel / SIDE;
            const double depth =
                radius - distance_from(points, GSO_COUNT(points), x + 0.5, y + 0.5);
            const int alpha = sheet_pixel(&page, x, y)[3];
            if ((depth > 0.8 && alpha < 255) || (depth < -0.9 && alpha > 0)) {
                fail_msg("round %d has %d at %d, %d, which is %.2f inside", round, alpha, x, y,
                         depth);
            }
        }
    }
}

static void strokes_have_the_areas_that_svg_gives_them(void **state)
{
    static const float dots[] = {0.0f, 10.0f};
    static const float halves[] = {10.0f};
    static const float fine[] = {1e-7f, 3e-7f};
    static const char circle[] = "M60 40a20 20 0 0 1-40 0a20 20 0 0 1 40 0z";
    static const char square[] = "M20 20h40v40H20z";
    static const float eighths[] = {(float)PI * 5.0f};
    static const struct {
        const char *svg;
        gso_stroke stroke;
        double area;
    } cases[] = {
        {"M9 9", {{6}, .cap = GSO_CAP_ROUND}, 0.0},
        {"M9 9z", {{6}}, 0.0},
        {"M9 9z", {{6}, .cap = GSO_CAP_ROUND}, 9.0 * PI},
        {"M9 9h0", {{6}, .cap = GSO_CAP_SQUARE}, 36.0},
        {"M9 9h50", {GSO_GIVEN(0.0f)}, 0.0},
        {"M9 9.5h50", {{0.2f}}, 10.0},
        {"M9 9h50H9", {{4}}, 200.0},
        {square, {{4}}, 640.0},
        {square, {{4}, .miter_limit = 1.4f}, 632.0},
        {square, {{60}}, 6400.0},
        {square, {{4}, .align = GSO_STROKE_INSIDE}, 1600.0 - 1024.0},
        {square, {{4}, .align = GSO_STROKE_OUTSIDE}, 2304.0 - 1600.0},
        {circle, {{4}}, 160.0 * PI},
        {circle, {{4}, .dashes = eighths, .dash_count = 1}, 80.0 * PI},
        {"M5 9h45", {{4}, .cap = GSO_CAP_SQUARE, .dashes = dots, .dash_count = 2}, 80.0},
        {"M5 9h40", {{4}, .cap = GSO_CAP_SQUARE, .dashes = halves, .dash_count = 1}, 112.0},
        {"M5 9h40", {{4}, .dashes = fine, .dash_count = 2}, 40.0},
        {"M5 9h12", {{4}, .dashes = halves, .dash_count = 1, .dash_offset = -25}, 28.0},
        {"M-1e9 9H1e9", {{4}, .dashes = halves, .dash_count = 1}, 160.0},
        {"M40 40h1e-3", {{1e9f}, .cap = GSO_CAP_ROUND}, 6400.0},
        /* The last dash joins the first, and the other three corners are within dashes too. */
        {square, {{4}, .dashes = halves, .dash_count = 1, .dash_offset = 5}, 320.0},
    };
    const sheet page = sheet_create(test_context(state), SIDE, SIDE);
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        const double area = area_of(&page, cases[index].svg, cases[index].stroke);
        if (fabs(area - cases[index].area) > 0.1 + 0.002 * cases[index].area) {
            fail_msg("case %d has an area of %.2f, not %.2f", index, area, cases[index].area);
        }
    }
}

static int most_alpha(const sheet *page)
{
    int most = 0;
    for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
        const int alpha = sheet_pixel(page, pixel % SIDE, pixel / SIDE)[3];
        most = alpha > most ? alpha : most;
    }
    return most;
}

static void a_translucent_line_is_painted_once_unless_it_crosses_itself(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, SIDE, SIDE);
    gso_vec2 track[81];
    for (int index = 0; index < GSO_COUNT(track); index++) {
        const float step = (float)index;
        track[index] =
            index <= 40 ? (gso_vec2){8.0f + step, 16.0f} : (gso_vec2){48.0f, step - 24.0f};
    }
    const gso_vec2 hairpin[] = {{10, 30}, {70, 10}, {70, 60}, {10, 36}};
    const gso_vec2 crossed[] = {{10, 10}, {70, 70}, {70, 10}, {10, 70}};
    const gso_gradient fade = {GSO_GRADIENT_RADIAL, .radius = 9.0f,
                               .stops = {{0, {1, 1, 1, 0.4f}}, {1, {1, 0, 0, 0.4f}}}};
    const gso_line lines[] = {
        {.points = track, .point_count = 81, .join = GSO_JOIN_ROUND, .color = {{1, 1, 1, 0.4f}}},
        {.points = track, .point_count = 81, .gradient = fade},
        {.points = hairpin, .point_count = 4, .color = {{1, 1, 1, 0.4f}}},
        {.points = crossed, .point_count = 4, .color = {{1, 1, 1, 0.4f}}},
    };
    for (int index = 0; index < GSO_COUNT(lines); index++) {
        gso_line line = lines[index];
        line.width.value = 16.0f;
        sheet_begin(&page, clear);
        gso_canvas_line(ctx, &line);
        sheet_end(&page);
        assert_near(most_alpha(&page), line.points == crossed ? 163.0 : 102.0, 1.0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(random_strokes_match_cairo),
        GPU_TEST(a_round_pen_paints_all_that_it_reaches),
        GPU_TEST(strokes_have_the_areas_that_svg_gives_them),
        GPU_TEST(a_translucent_line_is_painted_once_unless_it_crosses_itself),
    };
    return RUN_GPU_TESTS(tests);
}
