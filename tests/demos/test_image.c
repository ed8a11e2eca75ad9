/* The steps of `gesso image`. The compositor's own tests check their arithmetic in depth. */
#include "shell.h"

#include <stdio.h>
#include <string.h>

typedef struct example {
    const char *steps;
    int width;
    int height;
    int x;
    int y;
    int color[4];
} example;

static void save(const char *name, int width, int height, const void *pixels)
{
    const gso_image image = {width, height, .pixels = (void *)pixels};
    assert_int_equal(gso_image_save(&image, test_temporary_path(name).text, NULL, NULL), GSO_OK);
}

static void write_text(const char *name, const char *text)
{
    test_write_file(name, text, strlen(text));
}

static void write_inputs(void)
{
    /* Black and white, over white and black. */
    save("in.png", 2, 2,
         (uint8_t[]){0, 0, 0, 255, 255, 255, 255, 255, 255, 255, 255, 255, 0, 0, 0, 255});
    save("dot.png", 1, 1, (uint8_t[]){200, 100, 50, 255});
    write_text("invert.glsl", "vec4 gso_pixel(ivec2 p) {\n"
                              "    vec4 c = gso_source(p);\n"
                              "    return vec4(c.a - c.rgb, c.a);\n}\n");
    write_text("halve.cube", "LUT_1D_SIZE 2\n0 0 0\n0.5 0.5 0.5\n");
}

static void check_examples(const example *examples, int count)
{
    write_inputs();
    for (const example *next = examples; next < examples + count; next++) {
        char command[512];
        snprintf(command, sizeof command, "gesso image %s -o out.png", next->steps);
        print_message("%s\n", command);
        gso_image image = run_and_load(command, "out.png");
        assert_int_equal(image.width, next->width);
        assert_int_equal(image.height, next->height);
        test_assert_pixel(test_pixel_at(&image, next->x, next->y), next->color, 1, __FILE__,
                          __LINE__);
        gso_image_free(&image);
    }
}

static void the_main_steps_work(void **state)
{
    (void)state;
    static const example examples[] = {
        {"in.png --layer dot.png --at 1,0 --blend multiply --opacity 0.5 --kernel invert.glsl",
         2,
         2,
         1,
         0,
         {27, 77, 102, 255}},
        {"in.png --layer dot.png --op source-in --crop 1x1+1+1", 1, 1, 0, 0, {0, 0, 0, 0}},
        {"in.png --resize 1x:box", 1, 1, 0, 0, {188, 188, 188, 255}},
        {"dot.png --canvas 9x9+1+1 --distance 10", 9, 9, 4, 5, {128, 128, 128, 255}},
    };
    check_examples(examples, GSO_COUNT(examples));
}

static void the_other_steps_work(void **state)
{
    if (gso_context_capabilities(test_context(state))->profile != GSO_PROFILE_GLES30) {
        return; /* Reading them is the same on every profile. */
    }
    static const example examples[] = {
        {"in.png --space srgb --fit 1x5:box", 1, 1, 0, 0, {128, 128, 128, 255}},
        {"in.png --fill 4x2:nearest --thumbnail 9x9", 4, 2, 3, 0, {255, 255, 255, 255}},
        {"dot.png --canvas 3x2+0+0 --flip horizontal --rotate 90", 2, 3, 1, 2, {200, 100, 50, 255}},
        {"dot.png --resize 6x1 --layer in.png --at 5,-1 --resize 24x1 --anti-ringing",
         24,
         1,
         15,
         0,
         {200, 100, 50, 255}},
        {"in.png --warp 1,0,0,1,1,0", 2, 2, 1, 1, {255, 255, 255, 255}},
        {"in.png --group --opacity 0.5 --layer dot.png --layer dot.png --end-group",
         2,
         2,
         0,
         0,
         {100, 50, 25, 255}},
        {"dot.png --mask in.png --at -1,0 --luminance --invert", 1, 1, 0, 0, {0, 0, 0, 0}},
        {"in.png --blur 1000", 2, 2, 0, 0, {188, 188, 188, 255}},
        {"in.png --dilate 1 --erode 1 --sharpen 1 --low-pass 0.1",
         2,
         2,
         0,
         0,
         {255, 255, 255, 255}},
        {"in.png --convolve 3x1:0,0,1", 2, 2, 0, 0, {255, 255, 255, 255}},
        {"dot.png --sobel --high-pass 0.1 --order 3", 1, 1, 0, 0, {128, 128, 128, 255}},
        {"dot.png --canvas 2x1 --shadow 0 --at 1,0 --color '#0000FF80'",
         2,
         1,
         1,
         0,
         {0, 0, 255, 128}},
        {"dot.png --lut halve.cube --brightness 2 --hue 360 --contrast 1 --saturation 0",
         1,
         1,
         0,
         0,
         {118, 118, 118, 255}},
        {"dot.png --matrix 0,0,1,0,0,0,1,0,0,0,1,0,0,0,0,0,0,0,1,0",
         1,
         1,
         0,
         0,
         {50, 100, 200, 255}},
        {"in.png --bloom 1 --tone-map none --exposure 0.5", 2, 2, 1, 0, {188, 188, 188, 255}},
    };
    check_examples(examples, GSO_COUNT(examples));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_main_steps_work),
        GPU_TEST(the_other_steps_work),
    };
    return RUN_GPU_TESTS(tests);
}
