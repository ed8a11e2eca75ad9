/* Resampling on the CPU, which must give the same with either version of stb's resizer. */
#include "test.h"

/* sRGB's encoding of a half: 1.055 * 0.5^(1 / 2.4) - 0.055. */
#define ENCODED_HALF 0.73536

static const gso_format formats[] = {GSO_FORMAT_R8,     GSO_FORMAT_RG8,    GSO_FORMAT_RGBA8,
                                     GSO_FORMAT_R32F,   GSO_FORMAT_RGBA16, GSO_FORMAT_RGBA16F,
                                     GSO_FORMAT_RGBA32F};

/* Stores two pixels in the form given, shrinks them to one, and returns that with straight alpha.
 */
static gso_color average(gso_color first, gso_color second, gso_image_desc form)
{
    gso_color pixels[] = {first, second};
    const gso_image source = {
        2, 1, GSO_FORMAT_RGBA32F, form.color_space, GSO_ALPHA_STRAIGHT, .pixels = pixels};
    const gso_image_desc single = {1, 1, GSO_FORMAT_RGBA32F, .alpha_mode = GSO_ALPHA_STRAIGHT};
    gso_image stored;
    gso_image small;
    assert_int_equal(gso_image_convert(&source, &form, &stored, NULL), GSO_OK);
    assert_int_equal(gso_image_convert(&stored, &single, &small, NULL), GSO_OK);
    const gso_color result = *(const gso_color *)small.pixels;
    gso_image_free(&small);
    gso_image_free(&stored);
    return result;
}

static void every_format_is_averaged_in_linear_light(void **state)
{
    (void)state;
    const gso_color black = {0, 0, 0, 1};
    const gso_color white = {1, 1, 1, 1};
    for (int i = 0; i < GSO_COUNT(formats); i++) {
        gso_image_desc form = {.format = formats[i], .color_space = GSO_COLOR_SPACE_SRGB};
        assert_near(average(black, white, form).r, ENCODED_HALF, 1.0 / 255);
        form.color_space = GSO_COLOR_SPACE_LINEAR;
        assert_near(average(black, white, form).r, 0.5, 1.0 / 255);
    }
}

static void alpha_weighs_colours_but_not_data(void **state)
{
    (void)state;
    const gso_format with_alpha[] = {GSO_FORMAT_RGBA8, GSO_FORMAT_RGBA16, GSO_FORMAT_RGBA32F};
    const gso_color clear_red = {1, 0, 0, 0};
    const gso_color green = {0, 1, 0, 1};
    for (int i = 0; i < GSO_COUNT(with_alpha); i++) {
        gso_image_desc form = {.format = with_alpha[i], .color_space = GSO_COLOR_SPACE_SRGB};
        const gso_color color = average(clear_red, green, form);
        assert_near(color.r, 0, 1.0 / 255);
        assert_near(color.g, 1, 1.0 / 255);
        assert_near(color.a, 0.5, 1.0 / 255);
        form.color_space = GSO_COLOR_SPACE_DATA;
        assert_near(average(clear_red, green, form).r, 0.5, 1.0 / 255);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_is_averaged_in_linear_light),
        cmocka_unit_test(alpha_weighs_colours_but_not_data),
    };
    return RUN_CPU_TESTS(tests);
}
