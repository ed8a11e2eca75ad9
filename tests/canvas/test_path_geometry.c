/* Building, reading, measuring and hit-testing paths. Nothing is drawn. */
#include "test.h"

#include <math.h>

#define PI 3.14159265358979

static gso_path path_from(gso_context *ctx, const char *svg)
{
    const gso_path path = gso_path_create(ctx, &(gso_path_desc){svg, .label = "probe"});
    assert_created(ctx, path);
    return path;
}

static void assert_point(gso_vec2 point, double x, double y)
{
    assert_near(point.x, x, 2e-3);
    assert_near(point.y, y, 2e-3);
}

static void assert_same(gso_context *ctx, gso_path first, gso_path second)
{
    gso_path_command commands[2][24];
    size_t counts[2];
    assert_ok(ctx, gso_path_get_commands(ctx, first, commands[0], 24, &counts[0]));
    assert_ok(ctx, gso_path_get_commands(ctx, second, commands[1], 24, &counts[1]));
    assert_int_equal(counts[0], counts[1]);
    assert_in_range(counts[0], 1, 24);
    for (size_t index = 0; index < counts[0]; index++) {
        const gso_path_command *one = &commands[0][index];
        const gso_path_command *other = &commands[1][index];
        assert_int_equal(one->verb, other->verb);
        assert_int_equal(one->continues_arc, other->continues_arc);
        assert_point(one->controls[0], other->controls[0].x, other->controls[0].y);
        assert_point(one->controls[1], other->controls[1].x, other->controls[1].y);
        assert_point(one->end, other->end.x, other->end.y);
    }
}

static void svg_syntax_has_many_spellings(void **state)
{
    static const char *const pairs[][2] = {
        {"m1 2 3 4-1-1", "M1 2L4 6L3 5"},
        {"\r\n\tM+1,.5.25-1e1 , 2E0 3.", "M1 0.5L0.25 -10L2 3"},
        {"M1 1h2v3H0V9zl1 1", "M1 1L3 1L3 4L0 4L0 9ZM1 1L2 2"},
        {"M5 5h1zm1 1h1", "M5 5L6 5ZM6 6L7 6"},
        {"M0 0c1 2 3 4 5 4s3 1 4 0", "M0 0C1 2 3 4 5 4C7 4 8 5 9 4"},
        {"M0 0h3s1 1 2 0", "M0 0L3 0C3 0 4 1 5 0"},
        {"M0 0q3 3 6 0t6 0", "M0 0C2 2 4 2 6 0C8 -2 10 -2 12 0"},
        {"M0 0a5 5 0 0110 0", "M0 0A5,5,0,0,1,10,0"},
        {"M0 0a1-1 0 0 1 10 0", "M0 0A5 5 0 0 1 10 0"},
        {"M0 0a0 5 0 0 1 10 0a5 5 0 0 1 0 0", "M0 0L10 0"},
    };
    gso_context *ctx = test_context(state);
    for (int index = 0; index < GSO_COUNT(pairs); index++) {
        assert_same(ctx, path_from(ctx, pairs[index][0]), path_from(ctx, pairs[index][1]));
    }
}

static void a_fault_in_svg_syntax_is_placed_and_adds_nothing(void **state)
{
    static const char *const faults[][2] = {
        {"L1 1", "byte 0 of its SVG text, it must start with M"},
        {"M1 1L2", "byte 6 of its SVG text, a number is missing"},
        {"M1 1z 3", "byte 6 of its SVG text, a command's letter"},
        {"M1 1a1 1 0 2 0 3 3", "byte 11 of its SVG text, an arc's flag"},
        {"M1 1e39", "a number is too large"},
    };
    gso_context *ctx = test_context(state);
    const gso_path path = path_from(ctx, "M3 3H4z");
    for (int index = 0; index < GSO_COUNT(faults); index++) {
        assert_refused(ctx, gso_path_add_svg(ctx, path, faults[index][0]), GSO_ERROR_FORMAT,
                       faults[index][1]);
    }
    gso_path_line_to(ctx, path, 9, 9);
    assert_same(ctx, path, path_from(ctx, "M3 3H4zL9 9"));
    assert_not_created(ctx, gso_path_create(ctx, &(gso_path_desc){"x", .label = "icon"}),
                       GSO_ERROR_FORMAT, "path \"icon\"");
}

static void calls_build_what_svg_does(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_path path = path_from(ctx, NULL);
    gso_path_add_rectangle(ctx, path, (gso_box){0, 0, 10, 4}, (gso_vec2){1, 9});
    assert_same(
        ctx, path,
        path_from(ctx, "M1 0H9a1 2 0 0 1 1 2a1 2 0 0 1-1 2H1a1 2 0 0 1-1-2a1 2 0 0 1 1-2z"));
    gso_path_clear(ctx, path);
    gso_path_add_rectangle(ctx, path, (gso_box){0, 0, 10, 4}, (gso_vec2){1});
    assert_same(
        ctx, path,
        path_from(ctx, "M1 0H9a1 1 0 0 1 1 1V3a1 1 0 0 1-1 1H1a1 1 0 0 1-1-1V1a1 1 0 0 1 1-1z"));
    gso_path_clear(ctx, path);
    gso_path_arc(ctx, path, (gso_vec2){0, 0}, 5, 0, (float)(-1.5 * PI));
    gso_path_quadratic_to(ctx, path, (gso_vec2){3, 5}, (gso_vec2){3, 8});
    gso_path_round_corner(ctx, path, (gso_vec2){3, 20}, (gso_vec2){-9, 20}, 2);
    gso_path_arc_to(ctx, path, &(gso_elliptical_arc){{0, 0}, {30, 20}, (float)(PI / 6), true});
    gso_path_close(ctx, path);
    assert_same(ctx, path,
                path_from(ctx, "M5 0A5 5 0 1 0 0 5Q3 5 3 8V18a2 2 0 0 1-2 2A30 20 30 1 0 0 0z"));
    const gso_path twice = path_from(ctx, "M1 1h2z");
    assert_ok(ctx, gso_path_add_path(ctx, twice, twice, (gso_affine){0, 2, 1, 0, 5, 0}));
    assert_same(ctx, twice, path_from(ctx, "M1 1h2zM6 2v4z"));
}

static void paths_are_measured(void **state)
{
    static const struct {
        const char *svg;
        gso_box bounds;
        double length;
    } cases[] = {
        {"M9 9M0 0h3v4z", {0, 0, 3, 4}, 12.0},
        {"M-1 1Q0-1 1 1", {-1, 0, 2, 1}, 2.95788571}, /* sqrt(5) + asinh(2) / 2 */
        {"M0 0C9 0 9 0 0 0", {0, 0, 6.75f, 0}, 13.5},
        {"M6 8A10 10 0 1 1 8 6",
         {-10, -10, 20, 20},
         59.99391198}, /* 20 pi - 20 asin(sqrt(2) / 10) */
    };
    gso_context *ctx = test_context(state);
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        gso_path_metrics metrics;
        assert_ok(ctx, gso_path_measure(ctx, path_from(ctx, cases[index].svg), &metrics));
        const gso_box box = cases[index].bounds;
        assert_point((gso_vec2){metrics.bounds.x, metrics.bounds.y}, box.x, box.y);
        assert_point((gso_vec2){metrics.bounds.width, metrics.bounds.height}, box.width,
                     box.height);
        assert_near(metrics.length, cases[index].length, 1e-3);
        assert_int_equal(metrics.contour_count, index == 0 ? 2 : 1);
    }
}

static void a_point_is_found_by_its_distance(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_path path = path_from(ctx, "M-50 0h10");
    gso_path_point point;
    assert_ok(ctx, gso_path_point_at(ctx, path, 99.0f, &point));
    assert_point(point.position, -40.0, 0.0);
    gso_path_add_ellipse(ctx, path, (gso_vec2){0, 0}, (gso_vec2){100, 100});
    for (int step = 1; step < 20; step++) {
        const double angle = 0.33 * step;
        assert_ok(ctx, gso_path_point_at(ctx, path, (float)(10.0 + 100.0 * angle), &point));
        assert_point(point.position, 100.0 * cos(angle), 100.0 * sin(angle));
        assert_point(point.direction, -sin(angle), cos(angle));
    }
    assert_ok(ctx, gso_path_point_at(ctx, path, -1.0f, &point));
    assert_point(point.position, -50.0, 0.0);
    assert_refused(ctx, gso_path_point_at(ctx, path_from(ctx, NULL), 0.0f, &point),
                   GSO_ERROR_INVALID_ARGUMENT, "empty");
}

static void points_are_hit_to_a_hair(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_path rings = path_from(ctx, NULL);
    gso_path_add_ellipse(ctx, rings, (gso_vec2){0, 0}, (gso_vec2){100, 100});
    gso_path_add_ellipse(ctx, rings, (gso_vec2){0, 0}, (gso_vec2){50, 50});
    const gso_stroke wide = {{10}};
    const gso_stroke outside = {{10}, .align = GSO_STROKE_OUTSIDE};
    uint64_t seed = 1;
    for (int round = 0; round < 400; round++) {
        static const double edges[] = {45, 50, 55, 95, 100, 105, 110};
        const double radius = edges[round % 7] + (round % 2 ? 0.01 : -0.01);
        const double angle = 7.0 * test_random_float(&seed);
        const gso_vec2 point = {(float)(radius * cos(angle)), (float)(radius * sin(angle))};
        gso_path_set_fill_rule(ctx, rings, GSO_FILL_EVEN_ODD);
        assert_int_equal(gso_path_contains(ctx, rings, point), radius > 50 && radius < 100);
        gso_path_set_fill_rule(ctx, rings, GSO_FILL_NONZERO);
        assert_int_equal(gso_path_contains(ctx, rings, point), radius < 100);
        assert_int_equal(gso_path_stroke_contains(ctx, rings, &wide, point),
                         fabs(radius - 50) < 5 || fabs(radius - 100) < 5);
        assert_int_equal(gso_path_stroke_contains(ctx, rings, &outside, point),
                         radius > 100 && radius < 110);
    }
    const gso_path line = path_from(ctx, "M0 0H1000");
    const gso_stroke dashed = {.dashes = (const float[]){3, 2}, .dash_count = 2};
    assert_true(gso_path_stroke_contains(ctx, line, &dashed, (gso_vec2){502.9f, 0.4f}));
    assert_false(gso_path_stroke_contains(ctx, line, &dashed, (gso_vec2){503.1f, 0.4f}));
    assert_false(gso_path_contains(ctx, rings, (gso_vec2){NAN, 0}));
}

static void a_path_that_lost_a_point_says_so_until_it_is_cleared(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_path path = path_from(ctx, NULL);
    test_fail_allocation(state, 0);
    assert_refused(ctx, gso_path_move_to(ctx, path, 0, 0), GSO_ERROR_OUT_OF_MEMORY, "probe");
    gso_path_metrics metrics;
    assert_refused(ctx, gso_path_measure(ctx, path, &metrics), GSO_ERROR_OUT_OF_MEMORY, "built");
    assert_ok(ctx, gso_path_clear(ctx, path));
    assert_ok(ctx, gso_path_move_to(ctx, path, 0, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(svg_syntax_has_many_spellings),
        GPU_TEST(a_fault_in_svg_syntax_is_placed_and_adds_nothing),
        GPU_TEST(calls_build_what_svg_does),
        GPU_TEST(paths_are_measured),
        GPU_TEST(a_point_is_found_by_its_distance),
        GPU_TEST(points_are_hit_to_a_hair),
        GPU_TEST(a_path_that_lost_a_point_says_so_until_it_is_cleared),
    };
    return RUN_GPU_TESTS(tests);
}
