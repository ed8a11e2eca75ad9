#include "reference.h"

#include <math.h>
#include <string.h>

#ifdef HAS_PIXMAN
#include <pixman.h>
#endif

enum {
    MODE_COUNT = 16,
    OPERATOR_COUNT = 13,
    SIDE = 48
};

/* The operators of one mode are stacked in one picture, which spares most of the compiles. */
static void every_mode_and_operator_follows_the_w3c_formulas(void **state)
{
    const studio work = begin(state);
    const gso_image below = noise_image(SIDE, SIDE, 1, false);
    const gso_image above = noise_image(SIDE, SIDE, 2, false);
    const gso_picture backdrop = picture_of(work, below);
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        const plane expected = plane_like((plane){0}, SIDE, SIDE * OPERATOR_COUNT);
        gso_layer_desc layer = {picture_of(work, above), .mode = (gso_layer_mode)mode};
        gso_layer_desc rows[OPERATOR_COUNT];
        for (int op = 0; op < OPERATOR_COUNT; op++) {
            layer.op = (gso_layer_operator)op;
            layer.opacity = (gso_optional_float)GSO_GIVEN((op + mode) % 2 ? 1.0f : 0.7f);
            rows[op] =
                (gso_layer_desc){gso_picture_layer(work.ctx, backdrop, &layer), 0, op * SIDE};
            for (int index = 0; index < SIDE * SIDE; index++) {
                reference_layer(pixel_of(&below, index, 0), pixel_of(&above, index, 0), &layer,
                                plane_at(expected, index % SIDE, op * SIDE + index / SIDE));
            }
        }
        const gso_picture all =
            gso_picture_group(work.ctx, work.graph, SIDE, expected.height, rows, OPERATOR_COUNT);
        assert_matches(work, all, expected, 1.0);
    }
}

static void the_modes_agree_with_pixman(void **state)
{
#ifdef HAS_PIXMAN
    static const pixman_op_t modes[MODE_COUNT] = {
        PIXMAN_OP_OVER,          PIXMAN_OP_MULTIPLY,       PIXMAN_OP_SCREEN,
        PIXMAN_OP_OVERLAY,       PIXMAN_OP_DARKEN,         PIXMAN_OP_LIGHTEN,
        PIXMAN_OP_COLOR_DODGE,   PIXMAN_OP_COLOR_BURN,     PIXMAN_OP_HARD_LIGHT,
        PIXMAN_OP_SOFT_LIGHT,    PIXMAN_OP_DIFFERENCE,     PIXMAN_OP_EXCLUSION,
        PIXMAN_OP_HSL_HUE,       PIXMAN_OP_HSL_SATURATION, PIXMAN_OP_HSL_COLOR,
        PIXMAN_OP_HSL_LUMINOSITY};
    const studio work = begin(state);
    const gso_image images[2] = {noise_image(SIDE, SIDE, 3, false),
                                 noise_image(SIDE, SIDE, 4, false)};
    const plane expected = plane_like((plane){0}, SIDE, SIDE * MODE_COUNT);
    gso_layer_desc rows[MODE_COUNT];
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        float *floats[2];
        pixman_image_t *surfaces[2];
        for (int side = 0; side < 2; side++) {
            const plane exact = plane_of(images[side], false);
            floats[side] = scratch(sizeof(float[SIDE * SIDE * 4]));
            for (int index = 0; index < SIDE * SIDE * 4; index++) {
                floats[side][index] = (float)exact.values[index];
            }
            surfaces[side] = pixman_image_create_bits(PIXMAN_rgba_float, SIDE, SIDE,
                                                      (void *)floats[side], SIDE * 16);
        }
        pixman_image_composite32(modes[mode], surfaces[1], NULL, surfaces[0], 0, 0, 0, 0, 0, 0,
                                 SIDE, SIDE);
        for (int index = 0; index < SIDE * SIDE * 4; index++) {
            plane_at(expected, 0, mode * SIDE)[index] = floats[0][index];
        }
        pixman_image_unref(surfaces[0]);
        pixman_image_unref(surfaces[1]);
        const gso_layer_desc layer = {picture_of(work, images[1]), .mode = (gso_layer_mode)mode};
        rows[mode] = (gso_layer_desc){
            gso_picture_layer(work.ctx, picture_of(work, images[0]), &layer), 0, mode * SIDE};
    }
    assert_matches(work,
                   gso_picture_group(work.ctx, work.graph, SIDE, expected.height, rows, MODE_COUNT),
                   expected, 1.0);
#else
    (void)state;
    skip();
#endif
}

static void names_are_those_of_css(void **state)
{
    (void)state;
    assert_string_equal(gso_layer_mode_name(GSO_MODE_COLOR_DODGE), "color-dodge");
    assert_string_equal(gso_layer_operator_name(GSO_OPERATOR_SOURCE_ATOP), "source-atop");
    assert_null(gso_layer_mode_name((gso_layer_mode)MODE_COUNT));
    assert_null(gso_layer_operator_name((gso_layer_operator)OPERATOR_COUNT));
}

static void a_layer_is_transparent_outside_its_rectangle(void **state)
{
    const studio work = begin(state);
    const gso_picture red = solid(work, 8, 8, 1, 0, 0, 1);
    gso_layer_desc layer = {solid(work, 4, 4, 0, 0, 1, 1), -1, 6};
    const gso_image over = render(work, gso_picture_layer(work.ctx, red, &layer));
    assert_pixel(pixel_of(&over, 2, 6), 0, 0, 255, 255, 0);
    assert_pixel(pixel_of(&over, 3, 6), 255, 0, 0, 255, 0);
    assert_pixel(pixel_of(&over, 2, 5), 255, 0, 0, 255, 0);

    layer.op = GSO_OPERATOR_COPY;
    const gso_image copied = render(work, gso_picture_layer(work.ctx, red, &layer));
    assert_pixel(pixel_of(&copied, 0, 7), 0, 0, 255, 255, 0);
    assert_pixel(pixel_of(&copied, 3, 6), 0, 0, 0, 0, 0);

    layer = (gso_layer_desc){picture_of(work, noise_image(4, 4, 1, true)), 1000, -1000};
    assert_images_near(render(work, gso_picture_layer(work.ctx, red, &layer)), render(work, red),
                       0);
}

static void half_white_over_black_stays_opaque_in_either_space(void **state)
{
    const studio work = begin(state);
    const gso_picture black = solid(work, 1, 1, 0, 0, 0, 1);
    gso_layer_desc layer = {solid(work, 1, 1, 1, 1, 1, 1), .opacity = GSO_GIVEN(0.5f)};
    assert_pixel(render(work, gso_picture_layer(work.ctx, black, &layer)).pixels, 128, 128, 128,
                 255, 1);
    layer.space = GSO_COLOR_SPACE_LINEAR;
    assert_pixel(render(work, gso_picture_layer(work.ctx, black, &layer)).pixels, 188, 188, 188,
                 255, 1);
    layer.opacity.value = 0.0f;
    assert_pixel(render(work, gso_picture_layer(work.ctx, black, &layer)).pixels, 0, 0, 0, 255, 0);
}

static void a_magnified_layer_has_no_dark_outline(void **state)
{
    const studio work = begin(state);
    const gso_image two = blank_image(2, 1, GSO_FORMAT_RGBA8);
    fill(&two, (gso_rect){0, 0, 1, 1}, 255, 255, 255, 255);
    const gso_picture white = solid(work, 64, 32, 1, 1, 1, 1);
    const gso_layer_desc layer = {picture_of(work, two), .transform = {.a = 32, .d = 32}};
    assert_images_near(render(work, gso_picture_layer(work.ctx, white, &layer)),
                       render(work, white), 0);
}

static void a_transform_comes_before_the_offset_and_smooths_edges(void **state)
{
    const studio work = begin(state);
    const gso_layer_desc layer = {solid(work, 2, 2, 1, 1, 1, 1), 4, 1, {.a = 3, .d = 2, .e = 0.5f}};
    const gso_image image =
        render(work, gso_picture_layer(work.ctx, solid(work, 12, 6, 0, 0, 0, 1), &layer));
    const int row[12] = {0, 0, 0, 0, 128, 255, 255, 255, 255, 255, 128, 0};
    for (int x = 0; x < 12; x++) {
        assert_pixel(pixel_of(&image, x, 0), 0, 0, 0, 255, 0);
        assert_pixel(pixel_of(&image, x, 1), row[x], row[x], row[x], 255, 1);
        assert_pixel(pixel_of(&image, x, 4), row[x], row[x], row[x], 255, 1);
        assert_pixel(pixel_of(&image, x, 5), 0, 0, 0, 255, 0);
    }
}

static void a_group_is_isolated_from_what_it_is_laid_on(void **state)
{
    const studio work = begin(state);
    const gso_layer_desc member = {solid(work, 1, 1, 0, 1, 0, 1), .mode = GSO_MODE_MULTIPLY};
    const gso_layer_desc group = {gso_picture_group(work.ctx, work.graph, 1, 1, &member, 1)};
    const gso_picture red = solid(work, 1, 1, 1, 0, 0, 1);
    assert_pixel(render(work, gso_picture_layer(work.ctx, red, &member)).pixels, 0, 0, 0, 255, 0);
    assert_pixel(render(work, gso_picture_layer(work.ctx, red, &group)).pixels, 0, 255, 0, 255, 0);
}

static void a_mask_scales_alpha_by_its_alpha_or_its_brightness(void **state)
{
    const studio work = begin(state);
    const gso_picture red = solid(work, 2, 1, 1, 0, 0, 1);
    gso_mask_desc mask = {solid(work, 1, 1, 0, 1, 0, 0.8f), .x = 1};
    gso_image image = render(work, gso_picture_mask(work.ctx, red, &mask));
    assert_int_equal(pixel_of(&image, 0, 0)[3], 0);
    assert_pixel(pixel_of(&image, 1, 0), 255, 0, 0, 204, 0);

    mask.luminance = true;
    mask.invert = true;
    image = render(work, gso_picture_mask(work.ctx, red, &mask));
    assert_pixel(pixel_of(&image, 0, 0), 255, 0, 0, 255, 0);
    assert_pixel(pixel_of(&image, 1, 0), 255, 0, 0, (int)lround(255 * (1 - 0.7152 * 0.8)), 0);
}

static void a_thousand_layers_take_a_few_shaders_and_do_not_drift(void **state)
{
    const studio work = begin(state);
    const gso_image first = noise_image(16, 16, 1, true);
    const plane expected = plane_of(first, false);
    gso_picture picture = picture_of(work, first);
    for (uint64_t index = 0; index < 1000; index++) {
        const gso_image image = noise_image(16, 16, index + 2, false);
        const gso_layer_desc layer = {picture_of(work, image), .opacity = GSO_GIVEN(0.004f)};
        picture = gso_picture_layer(work.ctx, picture, &layer);
        const double *above = plane_of(image, false).values;
        for (int at = 0; at < 16 * 16 * 4; at++) {
            expected.values[at] += 0.004 * (above[at] - above[at | 3] * expected.values[at]);
        }
    }
    assert_in_range(plan_of(work, picture, (gso_output_desc){0}).passes, 63, 72);
    assert_matches(work, picture, expected, 1.0);
    assert_in_range(gso_context_stats(work.ctx).programs_compiled, 0, 3);
}

static void dodge_gets_exact_inputs_from_an_earlier_pass(void **state)
{
    const studio work = begin(state);
    const gso_image below = noise_image(SIDE, SIDE, 5, false);
    const gso_image above = noise_image(SIDE, SIDE, 6, false);
    /* A blur this small changes nothing, but takes its pixels through two textures. */
    const gso_blur_desc nothing = {.sigma = 0.01f, .space = GSO_COLOR_SPACE_SRGB};
    const gso_layer_desc layer = {gso_picture_blur(work.ctx, picture_of(work, above), &nothing),
                                  .mode = GSO_MODE_COLOR_DODGE};
    const plane expected = plane_like((plane){0}, SIDE, SIDE);
    for (int index = 0; index < SIDE * SIDE; index++) {
        reference_layer(pixel_of(&below, index, 0), pixel_of(&above, index, 0), &layer,
                        &expected.values[index * 4]);
    }
    assert_matches(work, gso_picture_layer(work.ctx, picture_of(work, below), &layer), expected,
                   1.0);
}

static void bad_layers_are_refused(void **state)
{
    const studio work = begin(state);
    gso_context *ctx = work.ctx;
    const gso_picture red = solid(work, 1, 1, 1, 0, 0, 1);
    const struct {
        gso_layer_desc layer;
        const char *cause;
    } cases[] = {
        {{.x = 1}, "null"},
        {{red, .mode = (gso_layer_mode)MODE_COUNT}, "gso_layer_mode"},
        {{red, .op = (gso_layer_operator)-1}, "gso_layer_operator"},
        {{red, .opacity = GSO_GIVEN(NAN)}, "opacity"},
        {{red, .x = INT32_MIN}, "offset"},
        {{red, .transform = {.a = INFINITY}}, "transform"},
        {{red, .space = (gso_color_space)9}, "gso_color_space"},
        {{red, .reserved = {1}}, "reserved"},
    };
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        assert_not_created(ctx, gso_picture_layer(ctx, red, &cases[index].layer),
                           GSO_ERROR_INVALID_ARGUMENT, cases[index].cause);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(every_mode_and_operator_follows_the_w3c_formulas),
        GPU_TEST(the_modes_agree_with_pixman),
        GPU_TEST(names_are_those_of_css),
        GPU_TEST(a_layer_is_transparent_outside_its_rectangle),
        GPU_TEST(half_white_over_black_stays_opaque_in_either_space),
        GPU_TEST(a_magnified_layer_has_no_dark_outline),
        GPU_TEST(a_transform_comes_before_the_offset_and_smooths_edges),
        GPU_TEST(a_group_is_isolated_from_what_it_is_laid_on),
        GPU_TEST(a_mask_scales_alpha_by_its_alpha_or_its_brightness),
        GPU_TEST(a_thousand_layers_take_a_few_shaders_and_do_not_drift),
        GPU_TEST(dodge_gets_exact_inputs_from_an_earlier_pass),
        GPU_TEST(bad_layers_are_refused),
    };
    return RUN_GPU_TESTS(tests);
}
