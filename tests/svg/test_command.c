/* SVG files in `gesso image`. */
#include "../demos/shell.h"

#include <string.h>

static void write_text(const char *name, const char *text)
{
    test_write_file(name, text, strlen(text));
}

static void check(gso_image image, int width, int height, int x, int y, const int color[4])
{
    assert_int_equal(image.width, width);
    assert_int_equal(image.height, height);
    test_assert_pixel(test_pixel_at(&image, x, y), color, 1, __FILE__, __LINE__);
    gso_image_free(&image);
}

static void a_file_is_drawn_at_its_own_size_or_in_a_viewport(void **state)
{
    (void)state;
    write_text("half.svg", "<svg viewBox='0 0 4 2'><rect width='2' height='2' fill='currentColor' "
                           "opacity='.5'/></svg>");
    write_text("dot.SVG",
               "<svg width='1' height='1'><rect width='1' height='1' fill='red'/></svg>");
    check(run_and_load("gesso image half.svg --svg-color '#00ff00' -o out.png", "out.png"), 4, 2, 1,
          1, (int[]){0, 255, 0, 128});
    check(run_and_load("gesso image half.svg --svg-size 40x40 -o out.png", "out.png"), 40, 40, 19,
          10, (int[]){0, 0, 0, 128});
    check(run_and_load("gesso image half.svg --svg-size x4 --flip horizontal --layer dot.SVG --at "
                       "2,3 -o out.png",
                       "out.png"),
          8, 4, 2, 3, (int[]){255, 0, 0, 255});
}

static void a_batch_shows_warnings_and_goes_on_past_a_bad_file(void **state)
{
    (void)state;
    write_text("dot.svg",
               "<svg width='1' height='1'><rect width='1' height='1' fill='red'/></svg>");
    write_text("link.svg", "<svg width='1' height='1'><image href='dot.svg'/></svg>");
    write_text("bad.svg", "<svg>");
    write_text("huge.svg", "<svg width='1e6' height='1e6'/>");
    expect(2, "2 of 4 files failed", "gesso image bad.svg dot.svg huge.svg link.svg -o all/");
    assert_non_null(strstr(printed(), "\"bad.svg\": line 1"));
    assert_non_null(strstr(printed(), "--max-pixels"));
    assert_non_null(
        strstr(printed(), "\"link.svg\": line 1: the <image> \"dot.svg\" is not drawn"));
    check(test_load_image(test_temporary_path("all/link.png").text), 1, 1, 0, 0,
          (int[]){0, 0, 0, 0});
    check(run_and_load("gesso image link.svg --svg-links folder -o out.png", "out.png"), 1, 1, 0, 0,
          (int[]){255, 0, 0, 255});
    expect(2, "such as 640x480", "gesso image dot.svg --svg-size x -o out.png");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_drawn_at_its_own_size_or_in_a_viewport),
        cmocka_unit_test(a_batch_shows_warnings_and_goes_on_past_a_bad_file),
    };
    return RUN_GPU_TESTS(tests);
}
