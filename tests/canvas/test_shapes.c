/* Shapes against cairo, which draws the same paths by exact area. */
#include "fixtures.h"

#include <cairo.h>

#include <math.h>
#include <stdlib.h>

enum {
    SIDE = 96,
    /* Of 255. Cairo samples 15 rows a pixel, and a pixel with a corner in it is an estimate here.
     */
    EDGE_TOLERANCE = 20,
    CORNER_TOLERANCE = 72
};

static const gso_affine transforms[] = {
    {1.0f, 0.0f, 0.0f, 1.0f, 0.0f, 0.0f},
    {0.8f, 0.35f, -0.35f, 0.8f, 24.3f, -3.6f},
    {-1.1f, 0.1f, 0.2f, 0.55f, 88.0f, 12.0f},
};

typedef struct pair {
    sheet page;
    cairo_t *cairo;
} pair;

static pair begin_pair(const sheet *page, gso_affine transform)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, SIDE, SIDE);
    const pair both = {*page, cairo_create(surface)};
    cairo_surface_destroy(surface);
    cairo_set_tolerance(both.cairo, 0.005);
    cairo_set_source_rgb(both.cairo, 1.0, 1.0, 1.0);
    cairo_transform(both.cairo, &(cairo_matrix_t){transform.a, transform.b, transform.c,
                                                  transform.d, transform.e, transform.f});
    sheet_begin(page, (gso_optional_color)CLEAR);
    gso_canvas_transform(page->ctx, transform);
    return both;
}

/* No more than `corner_pixels` may differ by more than an edge does. */
static void end_pair(pair both, int corner_pixels)
{
    static const int shifts[] = {16, 8, 0, 24};
    sheet_end(&both.page);
    cairo_surface_flush(cairo_get_target(both.cairo));
    const uint32_t *expected = (void *)cairo_image_surface_get_data(cairo_get_target(both.cairo));
    int worst = 0;
    int rough_count = 0;
    double areas[2] = {0.0, 0.0};
    for (int index = 0; index < SIDE * SIDE; index++) {
        const uint8_t *pixel = sheet_pixel(&both.page, index % SIDE, index / SIDE);
        int difference = 0;
        for (int channel = 0; channel < 4; channel++) {
            const int gap = abs(pixel[channel] - (int)(expected[index] >> shifts[channel] & 255));
            difference = gap > difference ? gap : difference;
        }
        worst = difference > worst ? difference : worst;
        rough_count += difference > EDGE_TOLERANCE;
        areas[0] += pixel[3] / 255.0;
        areas[1] += (expected[index] >> 24) / 255.0;
    }
    cairo_destroy(both.cairo);
    assert_true(areas[1] > 10.0);
    assert_in_range(worst, 0, CORNER_TOLERANCE);
    assert_in_range(rough_count, 0, corner_pixels);
    assert_near(areas[0], areas[1], 1.0 + 0.005 * areas[1]);
}

static void trace_box(cairo_t *cairo, gso_box box, const float radii[4], double inset)
{
    cairo_new_sub_path(cairo);
    for (int corner = 0; corner < 4; corner++) {
        const double radius = fmax(radii[corner] - inset, 0.0);
        const double reach = radius + inset;
        const double x = corner == 1 || corner == 2 ? box.x + box.width - reach : box.x + reach;
        const double y = corner >= 2 ? box.y + box.height - reach : box.y + reach;
        const double start = (corner + 2.0) * QUARTER_TURN;
        cairo_arc(cairo, x, y, radius, start, start + QUARTER_TURN);
    }
    cairo_close_path(cairo);
}

static void trace_points(cairo_t *cairo, const gso_vec2 *points, size_t count, bool closed)
{
    for (size_t index = 0; index < count; index++) {
        cairo_line_to(cairo, points[index].x, points[index].y);
    }
    if (closed) {
        cairo_close_path(cairo);
    }
}

static void rectangles_and_circles_match(void **state)
{
    static const gso_rectangle rectangles[] = {
        {{8.3f, 8.6f, 30.2f, 20.5f}},
        {{44.0f, 8.0f, 36.0f, 24.0f}, .radii = {12.0f, 0.0f, 4.0f, 8.0f}},
        {{8.0f, 36.5f, 40.0f, 22.0f}, .radii = {8.0f, 8.0f, 2.0f, 8.0f}, .border = {3.5f}},
        {{8.0f, 64.2f, 70.0f, 0.3f}},
    };
    const gso_circle circles[] = {{{66.2f, 47.7f}, 12.0f},
                                  {{30.0f, 78.0f}, 9.0f, .border = {1.0f}}};
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, SIDE, SIDE);
    for (int view = 0; view < GSO_COUNT(transforms); view++) {
        const pair both = begin_pair(&page, transforms[view]);
        cairo_set_fill_rule(both.cairo, CAIRO_FILL_RULE_EVEN_ODD);
        for (int index = 0; index < GSO_COUNT(rectangles); index++) {
            const gso_rectangle *shape = &rectangles[index];
            gso_canvas_rectangle(ctx, shape);
            trace_box(both.cairo, shape->box, shape->radii, 0.0);
            if (shape->border.width > 0.0f) {
                trace_box(both.cairo, shape->box, shape->radii, shape->border.width);
            }
        }
        for (int index = 0; index < GSO_COUNT(circles); index++) {
            const gso_circle *shape = &circles[index];
            gso_canvas_circle(ctx, shape);
            for (int ring = 0; ring <= index; ring++) {
                cairo_new_sub_path(both.cairo);
                cairo_arc(both.cairo, shape->center.x, shape->center.y, shape->radius - (float)ring,
                          0.0, 4.0 * QUARTER_TURN);
            }
        }
        cairo_fill(both.cairo);
        end_pair(both, 4);
    }
}

static void stroke(pair both, gso_line line)
{
    static const cairo_line_join_t joins[] = {CAIRO_LINE_JOIN_MITER, CAIRO_LINE_JOIN_ROUND,
                                              CAIRO_LINE_JOIN_BEVEL};
    static const cairo_line_cap_t caps[] = {CAIRO_LINE_CAP_BUTT, CAIRO_LINE_CAP_ROUND,
                                            CAIRO_LINE_CAP_SQUARE};
    line.color = (gso_optional_color){{1.0f, 1.0f, 1.0f, 0.6f}};
    assert_ok(both.page.ctx, gso_canvas_line(both.page.ctx, &line));
    cairo_set_source_rgba(both.cairo, 1.0, 1.0, 1.0, 0.6);
    cairo_set_line_width(both.cairo, line.width.value);
    cairo_set_line_join(both.cairo, joins[line.join]);
    cairo_set_line_cap(both.cairo, caps[line.cap]);
    cairo_set_miter_limit(both.cairo, line.miter_limit > 0.0f ? line.miter_limit : 4.0);
    trace_points(both.cairo, line.points, line.point_count, line.closed);
    cairo_stroke(both.cairo);
}

/* They are translucent, so a pixel that is painted twice or never would stand out. */
static void lines_match_with_every_join_and_cap(void **state)
{
    static const gso_vec2 zigzag[] = {{10, 40}, {22, 12}, {40, 36}, {40, 36}, {52, 36},
                                      {64, 36}, {64, 12}, {74, 50}, {84, 44}};
    static const gso_vec2 loop[] = {{12.5f, 60.5f}, {40.5f, 60.5f}, {40.5f, 80.5f}};
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, SIDE, SIDE);
    gso_vec2 arc[40];
    for (int index = 0; index < GSO_COUNT(arc); index++) {
        const float angle = 0.12f * (float)index;
        arc[index] = (gso_vec2){66.0f + 11.0f * cosf(angle), 74.0f + 11.0f * sinf(angle)};
    }
    for (int index = 0; index < 3 * GSO_COUNT(transforms); index++) {
        const pair both = begin_pair(&page, transforms[index / 3]);
        gso_line line = {.join = (gso_line_join)(index % 3), .cap = (gso_line_cap)(index % 3)};
        /* Cairo applies the limit to the angles that it draws, so the skewed view keeps clear. */
        line.miter_limit = index / 3 == 2 ? 10.0f : 0.0f;
        line.width.value = 5.0f;
        line.points = zigzag;
        line.point_count = GSO_COUNT(zigzag);
        stroke(both, line);
        line.points = arc;
        line.point_count = GSO_COUNT(arc);
        stroke(both, line);
        stroke(both, (gso_line){.points = loop, 3, true, {4.0f}, line.join, 0, line.miter_limit});
        stroke(both, (gso_line){.points = (gso_vec2[]){{8, 52}, {50, 55}}, 2, .width = {0.4f}});
        end_pair(both, 12);
    }
}

static void convex_polygons_match(void **state)
{
    static const gso_vec2 triangle[] = {{8, 8}, {12, 40}, {44, 14}};
    static const gso_vec2 square[] = {
        {50.5f, 10.5f}, {70.5f, 10.5f}, {70.5f, 30.5f}, {50.5f, 30.5f}};
    static const gso_vec2 sliver[] = {{8, 46}, {80, 40}, {80, 40.5f}, {8, 46.5f}};
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, SIDE, SIDE);
    gso_vec2 oval[30];
    for (int index = 0; index < GSO_COUNT(oval); index++) {
        const float angle = 4.0f * QUARTER_TURN * (float)index / (float)GSO_COUNT(oval);
        oval[index] = (gso_vec2){44.0f + 34.0f * cosf(angle), 68.0f + 13.0f * sinf(angle)};
    }
    const gso_polygon polygons[] = {{triangle, 3}, {square, 4}, {sliver, 4}, {oval, 30}};
    for (int view = 0; view < GSO_COUNT(transforms); view++) {
        const pair both = begin_pair(&page, transforms[view]);
        cairo_set_source_rgba(both.cairo, 1.0, 1.0, 1.0, 0.6);
        gso_canvas_set_opacity(ctx, 0.6f);
        for (int index = 0; index < GSO_COUNT(polygons); index++) {
            assert_ok(ctx, gso_canvas_polygon(ctx, &polygons[index]));
            trace_points(both.cairo, polygons[index].points, polygons[index].point_count, true);
            cairo_fill(both.cairo);
        }
        end_pair(both, 6);
    }
}

static void gradients_match(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, SIDE, SIDE);
    gso_rectangle shape = {{-200, -200, 500, 500}};
    shape.gradient = (gso_gradient){
        .from = {20, 30},
        .to = {70, 60},
        .radius = 50,
        .stops = {{0.1f, {1, 0, 0, 1}}, {0.4f, {0, 1, 0.4f, 1}}, {1.0f, {0, 0.2f, 1, 1}}}};
    for (int index = 0; index < 2 * GSO_COUNT(transforms); index++) {
        const pair both = begin_pair(&page, transforms[index / 2]);
        shape.gradient.kind = index % 2 ? GSO_GRADIENT_RADIAL : GSO_GRADIENT_LINEAR;
        cairo_pattern_t *pattern = index % 2 ? cairo_pattern_create_radial(20, 30, 0, 20, 30, 50)
                                             : cairo_pattern_create_linear(20, 30, 70, 60);
        for (const gso_gradient_stop *stop = shape.gradient.stops; stop->color.a > 0; stop++) {
            cairo_pattern_add_color_stop_rgb(pattern, stop->offset, stop->color.r, stop->color.g,
                                             stop->color.b);
        }
        cairo_set_source(both.cairo, pattern);
        cairo_pattern_destroy(pattern);
        cairo_paint(both.cairo);
        assert_ok(ctx, gso_canvas_rectangle(ctx, &shape));
        end_pair(both, 0);
    }
}

static void paints_follow_arithmetic(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 16, 16);
    const gso_gradient fade = {GSO_GRADIENT_LINEAR, .to = {16, 0},
                               .stops = {{0, {1, 0, 0, 1}}, {1, {0, 1, 0, 0}}}};
    sheet_begin(&page, (gso_optional_color)CLEAR);
    gso_canvas_rectangle(ctx, &(gso_rectangle){{0, 0, 16, 1}, .gradient = fade});
    gso_canvas_rectangle(ctx,
                         &(gso_rectangle){{0, 2, 8, 8}, .color = RED, .border = {1.5f, GREEN}});
    gso_canvas_line(ctx, &(gso_line){{12, 6}, {12, 6}, .width = {2}, .cap = GSO_CAP_SQUARE});
    gso_canvas_line(ctx, &(gso_line){{0, 12.5f}, {16, 12.5f}});
    sheet_end(&page);
    assert_pixel(sheet_pixel(&page, 7, 0), 135, 0, 0, 135, 1); /* no green leaks in */
    assert_pixel(sheet_pixel(&page, 0, 6), 0, 255, 0, 255, 0);
    assert_pixel(sheet_pixel(&page, 1, 6), 128, 128, 0, 255, 1);
    assert_pixel(sheet_pixel(&page, 2, 6), 255, 0, 0, 255, 0);
    assert_pixel(sheet_pixel(&page, 11, 5), 255, 255, 255, 255, 0);
    assert_pixel(sheet_pixel(&page, 5, 12), 255, 255, 255, 255, 0);
    assert_pixel(sheet_pixel(&page, 5, 13), 0, 0, 0, 0, 0);
}

static void faulty_shapes_are_refused(void **state)
{
    static const gso_vec2 arrow[] = {{0, 0}, {8, 4}, {0, 8}, {3, 4}};
    static const gso_vec2 star[] = {{5, 0}, {8, 9}, {0, 3}, {10, 3}, {2, 9}};
    gso_context *ctx = test_context(state);
    const gso_result invalid = GSO_ERROR_INVALID_ARGUMENT;
    const sheet page = sheet_create(ctx, 8, 8);
    const gso_circle falling = {.gradient = {GSO_GRADIENT_RADIAL, .stops = {{0.5f}, {0.2f}}}};
    sheet_begin(&page, (gso_optional_color)BLACK);
    assert_refused(ctx, gso_canvas_polygon(ctx, &(gso_polygon){arrow, 4}), invalid, "not convex");
    assert_refused(ctx, gso_canvas_polygon(ctx, &(gso_polygon){star, 5}), invalid, "not convex");
    assert_refused(ctx, gso_canvas_circle(ctx, &falling), invalid, "stop 1");
    assert_refused(ctx, gso_canvas_line(ctx, &(gso_line){.point_count = 2}), invalid, "no points");
    assert_refused(ctx, gso_canvas_rectangle(ctx, NULL), invalid, "NULL");
    assert_refused(ctx, gso_canvas_end(ctx), invalid, "4 points");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(rectangles_and_circles_match), GPU_TEST(lines_match_with_every_join_and_cap),
        GPU_TEST(convex_polygons_match),        GPU_TEST(gradients_match),
        GPU_TEST(paints_follow_arithmetic),     GPU_TEST(faulty_shapes_are_refused),
    };
    return RUN_GPU_TESTS(tests);
}
