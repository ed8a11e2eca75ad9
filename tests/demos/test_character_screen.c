/* Runs the example of a game's UI, and looks at one spot of each kind of thing in it. */
#include "shell.h"

static void the_screen_is_drawn_without_a_window(void **state)
{
    (void)state;
    if (!gso_text_is_supported() || !gso_svg_is_supported() ||
        run("test -x \"$BIN/examples/character_screen\"") != 0) {
        skip();
    }
    gso_image image = run_and_load("\"$BIN/examples/character_screen\" ui.png", "ui.png");
    assert_pixel(test_pixel_at(&image, 190, 180), 255, 237, 194, 255, 1); /* the moon */
    assert_true(test_pixel_at(&image, 62, 114)[2] < 70);    /* the sky is clipped to its arch */
    assert_true(test_pixel_at(&image, 135, 480)[0] == 255); /* the first star is lit, */
    assert_true(test_pixel_at(&image, 245, 480)[0] < 90);   /* and the last is not */
    assert_pixel(test_pixel_at(&image, 786, 174), 89, 178, 255, 255, 1); /* an icon's colour */
    gso_image_free(&image);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_screen_is_drawn_without_a_window)};
    return RUN_GPU_TESTS(tests);
}
