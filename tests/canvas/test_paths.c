/* Fills, against exact area. */
#include "exact_area.h"

#include <math.h>
#include <string.h>

enum {
    WIDTH = 136, /* wide enough to be cut into blocks */
    HEIGHT = 52
};

/* A curve's polygon strays by up to a tenth of a pixel. */
#define CURVED 26.0

/* A row or a column of the 16 x 16 samples that a tangle gets, twice. */
#define SAMPLED 32.0

static const gso_optional_color clear = CLEAR;

static gso_affine random_transform(uint64_t *seed)
{
    gso_affine turn = {between(seed, -1.5f, 1.5f), between(seed, -0.5f, 0.5f),
                       between(seed, -1.5f, 1.5f), between(seed, -1.0f, 1.0f)};
    turn.e = 0.5f * (WIDTH - turn.a * WIDTH - turn.c * HEIGHT);
    turn.f = 0.5f * (HEIGHT - turn.b * WIDTH - turn.d * HEIGHT);
    return turn;
}

/* On a coarse lattice, edges lie along each other, and many meet in one point. */
static gso_vec2 random_point(uint64_t *seed, int kind)
{
    if (kind == 1) {
        return (gso_vec2){(float)(test_random(seed) % 5) * 30.25f + 4.0f,
                          (float)(test_random(seed) % 5) * 10.5f + 2.0f};
    }
    const float reach = kind == 2 ? 9000.0f : 10.0f;
    const float spread = kind == 3 ? 0.05f : 1.0f;
    return (gso_vec2){spread * between(seed, -reach, WIDTH + reach) + 14.0f * (kind == 3),
                      spread * between(seed, -reach, HEIGHT + reach) + 6.0f * (kind == 3)};
}

static void random_polygons_have_their_exact_area(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, WIDTH, HEIGHT);
    const gso_path path = path_from(ctx, NULL);
    for (uint64_t round = 0; round < 48; round++) {
        uint64_t seed = round;
        const gso_affine transform = round % 3 == 2 ? random_transform(&seed) : IDENTITY;
        exact_shape shape = {.is_even_odd = round / 4 % 2};
        gso_path_clear(ctx, path);
        gso_path_set_fill_rule(ctx, path, (gso_fill_rule)shape.is_even_odd);
        for (uint32_t contour = test_random(&seed) % 3; contour < 3; contour++) {
            gso_vec2 points[12];
            const size_t count = 3 + test_random(&seed) % 10;
            for (size_t index = 0; index < count; index++) {
                points[index] = random_point(&seed, (int)(round % 4));
            }
            gso_path_add_polyline(ctx, path, points, count, contour % 2);
            exact_add_polygon(&shape, points, count, transform);
        }
        fill_alone(&page, path, transform);
        uint8_t first[WIDTH * HEIGHT * 4];
        memcpy(first, sheet_pixel(&page, 0, 0), sizeof first);
        const double worst = exact_worst_difference(&shape, &page);
        if (worst > EXACT) {
            fail_msg("round %d is off by %.1f", (int)round, worst);
        }
        /* By the third time, it is drawn from its cells. */
        fill_alone(&page, path, transform);
        fill_alone(&page, path, transform);
        for (size_t index = 0; index < sizeof first; index += 4) {
            assert_near(sheet_pixel(&page, 0, 0)[index], first[index], 1.0);
        }
    }
}

static gso_vec2 on_cubic(const gso_vec2 points[4], double t)
{
    const double weights[] = {pow(1.0 - t, 3.0), 3.0 * t * (1.0 - t) * (1.0 - t),
                              3.0 * t * t * (1.0 - t), t * t * t};
    double x = 0.0;
    double y = 0.0;
    for (int index = 0; index < 4; index++) {
        x += weights[index] * points[index].x;
        y += weights[index] * points[index].y;
    }
    return (gso_vec2){(float)x, (float)y};
}

static void random_curves_keep_within_the_flatness(void **state)
{
    enum {
        STEPS = 300
    };
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, WIDTH, HEIGHT);
    const gso_path path = path_from(ctx, NULL);
    for (uint64_t round = 0; round < 8; round++) {
        uint64_t seed = round;
        gso_vec2 controls[7];
        gso_vec2 points[2 * STEPS + 1];
        for (int index = 0; index < GSO_COUNT(controls); index++) {
            controls[index] = random_point(&seed, 0);
        }
        for (int index = 0; index < GSO_COUNT(points); index++) {
            const int curve = index > STEPS;
            points[index] = on_cubic(controls + 3 * curve, (double)index / STEPS - curve);
        }
        gso_path_clear(ctx, path);
        gso_path_move_to(ctx, path, controls[0].x, controls[0].y);
        gso_path_cubic_to(ctx, path, controls[1], controls[2], controls[3]);
        gso_path_cubic_to(ctx, path, controls[4], controls[5], controls[6]);
        const gso_affine transform = round % 2 ? random_transform(&seed) : IDENTITY;
        exact_shape shape = {0};
        exact_add_polygon(&shape, points, GSO_COUNT(points), transform);
        fill_alone(&page, path, transform);
        assert_near(exact_worst_difference(&shape, &page), 0.0, CURVED);
    }
}

static void circles_of_any_size_have_their_area(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 64, 64);
    const gso_path path = path_from(ctx, NULL);
    gso_path_add_ellipse(ctx, path, (gso_vec2){0.0f, 0.0f}, (gso_vec2){1e-9f, 1e-9f});
    const float radii[] = {0.2f, 0.7f, 2.0f, 7.0f, 30.0f};
    for (int index = 0; index < GSO_COUNT(radii); index++) {
        const float scale = radii[index] * 1e9f;
        fill_alone(&page, path, (gso_affine){scale, 0.0f, 0.0f, scale, 32.3f, 31.6f});
        const double area = PI * radii[index] * radii[index];
        assert_near(sheet_red_area(&page), area, 0.015 + 0.03 * radii[index]);
    }
}

static void huge_paths_are_right_where_they_are_seen(void **state)
{
    static const struct {
        const char *svg;
        double area;
    } cases[] = {
        {"M-1e30-1e30H1e30V1e30H-1e30z", 4096.0},
        {"M-1e30-1e30L1e30 1e30H-1e30z", 2048.0},
        {"M0 16L3e38 16 3e38 3e38z", 48.0 * 64.0 - 0.5 * 48.0 * 48.0},
        {"M32 20.5a1e7 1e7 0 0 1 0 2e7a1e7 1e7 0 0 1 0-2e7", 43.5 * 64.0},
        {"M32 0C32 1e30 1e30 1e30 1e30 0z", 2048.0},
        {"M-1e9 32C-1e9-1e9 1e9-1e9 1e9 32z", 2048.0},
    };
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 64, 64);
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        fill_alone(&page, path_from(ctx, cases[index].svg), IDENTITY);
        assert_near(sheet_red_area(&page), cases[index].area,
                    strpbrk(cases[index].svg, "aC") ? 64.0 * CURVED / 255.0 : 0.3);
    }
    /* The parabola y = x * x, about a point a million pixels along it, where its slope is 1. */
    const gso_path parabola = path_from(ctx, "M-1 1Q0-1 1 1z");
    fill_alone(&page, parabola, (gso_affine){0x1p17f, 0, 0, 0x1p17f, 32 - 0x1p16f, 32 - 0x1p15f});
    assert_near(sheet_red_area(&page), 2048.0, 4.0);

    const gso_path far = path_from(ctx, "M8000000 8000000h10v10h-10z");
    fill_alone(&page, far, (gso_affine){2.0f, 0.0f, 0.0f, 2.0f, -15999990.0f, -15999980.0f});
    assert_ink(&page, 10, 20, 20, 20);
    assert_near(sheet_red_area(&page), 400.0, 0.0);
}

static void degenerate_paths_draw_nothing(void **state)
{
    static const char *const cases[] = {"",
                                        "M5 5",
                                        "M5 5z",
                                        "M5 5L30 30",
                                        "M5 5H30z",
                                        "M5 5C5 5 5 5 5 5z",
                                        "M5 5L30 30 17.5 17.5z",
                                        "M5 5h9v9h-9zv9h9v-9z"};
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 32, 32);
    sheet_begin(&page, clear);
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        gso_canvas_fill(ctx, path_from(ctx, cases[index]), NULL);
    }
    const float faults[] = {NAN, INFINITY};
    for (int index = 0; index < GSO_COUNT(faults); index++) {
        const gso_path path = path_from(ctx, "M0 0H30V30");
        gso_canvas_save(ctx);
        gso_canvas_translate(ctx, faults[index], 0.0f);
        gso_canvas_fill(ctx, path, NULL);
        gso_canvas_restore(ctx);
        gso_canvas_stroke(ctx, path, &(gso_stroke){{faults[index]}}, NULL);
        gso_path_line_to(ctx, path, 0.0f, faults[index]);
        gso_canvas_fill(ctx, path, NULL);
        gso_canvas_stroke(ctx, path, NULL, NULL);
    }
    gso_canvas_scale(ctx, 1.0f, 0.0f);
    gso_canvas_stroke(ctx, path_from(ctx, "M0 0H30V30"), NULL, NULL);
    sheet_end(&page);
    assert_filled(&page, 0, 0, 0, 0, 0);
}

/* The first has far more edges in a tile than a shader reads. The second crosses itself 200,000
 * times, and is sampled. */
static void crowded_and_tangled_paths_are_right(void **state)
{
    enum {
        COUNT = 1400
    };
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, WIDTH, 12);
    for (int is_tangled = 0; is_tangled < 2; is_tangled++) {
        uint64_t seed = 5;
        gso_vec2 points[COUNT];
        for (int index = 0; index < COUNT; index++) {
            const float x = is_tangled ? between(&seed, -9.0f, 140.0f) : (float)index * 0.03f;
            points[index] = (gso_vec2){x, between(&seed, -2.0f, 14.0f)};
        }
        const gso_path path = path_from(ctx, NULL);
        gso_path_add_polyline(ctx, path, points, COUNT, true);
        exact_shape shape = {0};
        exact_add_polygon(&shape, points, COUNT, IDENTITY);
        fill_alone(&page, path, IDENTITY);
        assert_near(exact_worst_difference(&shape, &page), 0.0, is_tangled ? SAMPLED : EXACT);
    }
}

/* Loops that go round one point take a short cut, which must give what the sweep does. */
static void nested_loops_follow_the_fill_rule(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 48, 48);
    const gso_path path = path_from(ctx, NULL);
    for (uint64_t round = 0; round < 32; round++) {
        uint64_t seed = round;
        exact_shape shape = {.is_even_odd = round % 2};
        gso_path_clear(ctx, path);
        gso_path_set_fill_rule(ctx, path, (gso_fill_rule)shape.is_even_odd);
        for (uint64_t loop = 0; loop <= round / 2 % 4; loop++) {
            const float turn = (test_random(&seed) % 2 ? 2.0f : -2.0f) * (float)PI / 9.0f;
            const float radius = between(&seed, 2.0f, 23.0f);
            gso_vec2 points[9];
            for (int index = 0; index < GSO_COUNT(points); index++) {
                const float angle = turn * (float)(index * (round % 7 == 6 ? 2 : 1));
                const float reach = radius * between(&seed, 0.9f, 1.0f);
                points[index] =
                    (gso_vec2){24.0f + reach * cosf(angle), 24.0f + reach * sinf(angle)};
            }
            gso_path_add_polyline(ctx, path, points, GSO_COUNT(points), true);
            exact_add_polygon(&shape, points, GSO_COUNT(points), IDENTITY);
        }
        fill_alone(&page, path, IDENTITY);
        assert_near(exact_worst_difference(&shape, &page), 0.0, EXACT);
    }
}

static void an_aliased_path_has_whole_pixels(void **state)
{
    gso_context *ctx = test_context(state);
    const sheet page = sheet_create(ctx, 16, 16);
    sheet_begin(&page, clear);
    gso_canvas_fill(ctx, path_from(ctx, "M2.2 2.7H9.6V9.1H2.2z"), &(gso_paint){.aliased = true});
    sheet_end(&page);
    assert_ink(&page, 2, 3, 8, 6);
    assert_near(sheet_red_area(&page), 48.0, 0.0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(random_polygons_have_their_exact_area),
        GPU_TEST(random_curves_keep_within_the_flatness),
        GPU_TEST(circles_of_any_size_have_their_area),
        GPU_TEST(huge_paths_are_right_where_they_are_seen),
        GPU_TEST(degenerate_paths_draw_nothing),
        GPU_TEST(crowded_and_tangled_paths_are_right),
        GPU_TEST(nested_loops_follow_the_fill_rule),
        GPU_TEST(an_aliased_path_has_whole_pixels),
    };
    return RUN_GPU_TESTS(tests);
}
