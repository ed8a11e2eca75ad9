/* Comparing two images under each kind of tolerance. */
#include "test.h"

#include <math.h>
#include <string.h>

enum {
    SIDE = 10
};

typedef struct sheet {
    uint8_t pixels[SIDE][SIDE][4];
} sheet;

static gso_difference difference;
static gso_error error;

static void paint(sheet *page, gso_rect area, uint8_t grey, uint8_t alpha)
{
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            memcpy(page->pixels[y][x], (uint8_t[]){grey, grey, grey, alpha}, 4);
        }
    }
}

static sheet flat(uint8_t grey, uint8_t alpha)
{
    sheet page;
    paint(&page, (gso_rect){0, 0, SIDE, SIDE}, grey, alpha);
    return page;
}

static bool matches(sheet actual, sheet expected, gso_tolerance tolerance)
{
    const gso_compare_desc desc = {&(gso_image){SIDE, SIDE, .pixels = &actual},
                                   &(gso_image){SIDE, SIDE, .pixels = &expected}, tolerance};
    const gso_result result = gso_image_compare(&desc, &difference, &error);
    assert_true(result == GSO_OK || result == GSO_ERROR_CHECK_FAILED);
    return result == GSO_OK;
}

static void it_is_exact_by_default_but_ignores_hidden_colour(void **state)
{
    (void)state;
    sheet changed = flat(100, 255);
    assert_true(matches(changed, flat(100, 255), (gso_tolerance){0}));
    paint(&changed, (gso_rect){3, 4, 2, 1}, 101, 255);
    assert_false(matches(changed, flat(100, 255), (gso_tolerance){0}));
    assert_int_equal(difference.differing, 2);
    assert_memory_equal(&difference.bounds, (&(gso_rect){3, 4, 2, 1}), sizeof(gso_rect));
    assert_true(matches(flat(0, 0), flat(255, 0), (gso_tolerance){0}));
    assert_false(matches(flat(0, 1), flat(255, 1), (gso_tolerance){0}));
    assert_false(matches(flat(0, 0), flat(0, 1), (gso_tolerance){0}));
}

static void each_tolerance_ends_where_it_says(void **state)
{
    (void)state;
    assert_true(matches(flat(103, 255), flat(100, 255), (gso_tolerance){.channel = 3}));
    assert_int_equal(difference.tolerated, SIDE * SIDE);
    assert_false(matches(flat(104, 255), flat(100, 255), (gso_tolerance){.channel = 3}));

    sheet speckled = flat(0, 255);
    paint(&speckled, (gso_rect){0, 0, 5, 1}, 255, 255);
    assert_true(matches(speckled, flat(0, 255), (gso_tolerance){.share = 0.05f}));
    assert_false(matches(speckled, flat(0, 255), (gso_tolerance){.share = 0.049f}));
    assert_near(difference.largest_perceptual, 1.0, 0.001);

    /* A grey's lightness in Oklab is the cube root of its light: 0.5032 and 0.5208. */
    assert_true(matches(flat(105, 255), flat(100, 255), (gso_tolerance){.perceptual = 0.018f}));
    assert_false(matches(flat(105, 255), flat(100, 255), (gso_tolerance){.perceptual = 0.017f}));
}

static void antialiasing_forgives_an_edge_but_not_a_lost_line(void **state)
{
    (void)state;
    const gso_tolerance forgiving = {.antialiasing = true};
    sheet hard = flat(0, 255);
    paint(&hard, (gso_rect){5, 0, 5, SIDE}, 255, 255);
    sheet soft = hard;
    paint(&soft, (gso_rect){5, 0, 1, SIDE}, 128, 255);
    assert_true(matches(soft, hard, forgiving));
    paint(&soft, (gso_rect){5, 0, 3, SIDE}, 0, 255);
    assert_false(matches(soft, hard, forgiving));
    sheet line = flat(0, 255);
    paint(&line, (gso_rect){5, 0, 1, SIDE}, 255, 255);
    assert_false(matches(flat(0, 255), line, forgiving));
    assert_false(matches(line, flat(0, 255), forgiving));
}

/* Stripes whose phase goes up by `across` for each pixel to the right, and by `down` downwards. */
static sheet stripes(int across, int down, int period, int phase)
{
    sheet page;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const bool is_light = (across * x + down * y + phase) % period < period / 2;
            paint(&page, (gso_rect){x, y, 1, 1}, is_light ? 160 : 100, 255);
        }
    }
    return page;
}

static sheet speckles(uint64_t seed)
{
    sheet page;
    for (int index = 0; index < SIDE * SIDE; index++) {
        paint(&page, (gso_rect){index % SIDE, index / SIDE, 1, 1},
              test_random(&seed) >> 31 ? 255 : 0, 255);
    }
    return page;
}

static void antialiasing_does_not_take_one_fine_pattern_for_another(void **state)
{
    (void)state;
    const gso_tolerance forgiving = {.antialiasing = true, .share = 0.2f};
    for (int period = 2; period <= 4; period++) {
        assert_false(matches(stripes(1, 0, period, 1), stripes(0, 1, period, 1), forgiving));
        assert_false(matches(stripes(1, 0, period, 1), stripes(1, 1, period, 1), forgiving));
    }
    assert_false(matches(stripes(1, 1, 4, 0), stripes(1, 3, 4, 0), forgiving));
    assert_false(matches(speckles(1), speckles(2), forgiving));
    assert_true(
        matches(stripes(1, 0, 2, 0), stripes(1, 0, 2, 1), (gso_tolerance){.antialiasing = true}));
    assert_true(matches(stripes(1, 3, 4, 0), stripes(1, 3, 4, 1),
                        (gso_tolerance){.antialiasing = true, .share = 0.02f}));
}

/* Rings 4 pixels apart, with so many samples along each side of a pixel. */
static sheet rings(int samples, double shift)
{
    sheet page;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            int covered = 0;
            for (int row = 0; row < samples; row++) {
                for (int column = 0; column < samples; column++) {
                    const double radius = hypot(x + (column + 0.5) / samples + shift - 5.0,
                                                y + (row + 0.5) / samples - 5.0);
                    covered += fmod(radius + 1.0, 4.0) < 2.0;
                }
            }
            paint(&page, (gso_rect){x, y, 1, 1}, (uint8_t)(255 * covered / (samples * samples)),
                  255);
        }
    }
    return page;
}

static void antialiasing_forgives_a_fine_pattern_that_is_sampled_differently(void **state)
{
    (void)state;
    const gso_tolerance forgiving = {.channel = 96, .antialiasing = true};
    assert_true(matches(rings(1, 0.0), rings(4, 0.0), forgiving));
    assert_true(matches(rings(4, 0.5), rings(4, 0.0), forgiving));
    assert_true(matches(rings(1, 0.7), rings(1, 0.0),
                        (gso_tolerance){.antialiasing = true, .share = 0.02f}));
}

static void other_sizes_differ_and_the_diff_shows_where(void **state)
{
    (void)state;
    sheet page = flat(0, 255);
    gso_image diff;
    gso_compare_desc desc = {&(gso_image){SIDE, SIDE - 1, .pixels = &page},
                             &(gso_image){SIDE, SIDE, .pixels = &page},
                             {.share = 1},
                             &diff};
    assert_error(&error, gso_image_compare(&desc, &difference, &error), GSO_ERROR_CHECK_FAILED,
                 "10x9");
    const uint8_t *missing = test_pixel_at(&diff, 0, SIDE - 1);
    assert_true(missing[0] > 200 && missing[1] < 50);
    assert_int_equal(test_pixel_at(&diff, 0, 0)[0], test_pixel_at(&diff, 0, 0)[1]);
    gso_image_free(&diff);
    desc.actual = NULL;
    assert_int_equal(gso_image_compare(&desc, NULL, NULL), GSO_ERROR_INVALID_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_exact_by_default_but_ignores_hidden_colour),
        cmocka_unit_test(each_tolerance_ends_where_it_says),
        cmocka_unit_test(antialiasing_forgives_an_edge_but_not_a_lost_line),
        cmocka_unit_test(antialiasing_does_not_take_one_fine_pattern_for_another),
        cmocka_unit_test(antialiasing_forgives_a_fine_pattern_that_is_sampled_differently),
        cmocka_unit_test(other_sizes_differ_and_the_diff_shows_where),
    };
    return RUN_CPU_TESTS(tests);
}
