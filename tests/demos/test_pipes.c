/* `gesso image` in a pipe, and with several outputs. A command for one file is the reference. */
#include "../image/icc_profile.h"
#include "shell.h"

#include <gesso/svg.h>

#include <string.h>

static int start_afresh(void **state)
{
    (void)state;
    expect(0, "", "rm -rf ./*");
    static uint32_t pixels[160 * 160];
    uint64_t seed = 1;
    for (int index = 0; index < GSO_COUNT(pixels); index++) {
        pixels[index] = test_random(&seed);
    }
    const gso_image image = {160, 160, .pixels = pixels};
    const gso_image_metadata metadata = {.copyright = "All rights reserved"};
    const gso_image_save_desc desc = {.metadata = &metadata};
    assert_int_equal(gso_image_save(&image, test_temporary_path("a.png").text, NULL, NULL), GSO_OK);
    assert_int_equal(gso_image_save(&image, test_temporary_path("b.jpg").text, &desc, NULL),
                     GSO_OK);
    return 0;
}

static void a_pipe_gives_what_a_file_does(void **state)
{
    (void)state;
    expect(0, "", "cat a.png | gesso image - --format png -o - | cmp - a.png && test ! -e ./-");
    expect(
        0, "",
        "gesso image b.jpg --thumbnail 9x9 --layer a.png -o file.png && mkfifo pipe && "
        "{ cat b.jpg > pipe & } && cat a.png | "
        "gesso image pipe --thumbnail 9x9 --layer - --format png -o /dev/stdout | cmp - file.png");
}

static void svg_is_told_from_a_pipes_first_bytes(void **state)
{
    (void)state;
    if (!gso_svg_is_supported()) {
        skip();
    }
    static const char svg[] = "\n<svg xmlns='http://www.w3.org/2000/svg' width='4' height='2'>"
                              "<rect width='4' height='2' fill='#c86432'/></svg>";
    test_write_file("c.svg", svg, sizeof svg - 1);
    gso_image image = run_and_load("gesso image - --svg-size 8x -o out/ < c.svg", "out/stdin.png");
    assert_true(image.width == 8 && image.height == 4);
    assert_pixel(image.pixels, 200, 100, 50, 255, 0);
    gso_image_free(&image);
    image =
        run_and_load("gzip < c.svg | gesso image a.png --layer /dev/stdin -o out.png", "out.png");
    assert_pixel(image.pixels, 200, 100, 50, 255, 0);
    gso_image_free(&image);

    const gso_vec2 size = gso_svg_picture_size((gso_vec2){3, 2}, &(gso_svg_picture_desc){10});
    assert_true(size.x == 10.0f && size.y == 7.0f);
}

static void streams_that_cannot_work_are_errors(void **state)
{
    (void)state;
    expect(2, "needs --format", "gesso image a.png -o -");
    expect(2, "would both be written to -", "gesso image a.png b.jpg --format png -o -");
    expect(2, "only once", "gesso image - --mask - -o out.png < a.png");
    expect(2, "standard input: the file is empty", "gesso image - -o out.png < /dev/null");
    expect(2, "standard output is closed", "gesso image a.png --format png -o - >&-");
    expect(2, "standard output: cannot write", "gesso image a.png --format png -o - > /dev/full");
    /* The picture is larger than a pipe holds. */
    expect(0, "status 2", "{ gesso image a.png --format png -o -; echo status $? >&2; } | true");
    expect(0, "", "test \"$(ls -A | wc -l)\" = 2");
}

static void each_output_has_the_steps_and_options_before_it(void **state)
{
    (void)state;
    expect(0, "",
           "gesso image a.png b.jpg -o all/ --quality 50 --thumbnail 20x20 -o small/ "
           "--flip both --format jpg -o turned/ && cmp a.png all/a.png && "
           "gesso image b.jpg -o one.jpg && cmp one.jpg all/b.jpg && "
           "gesso image a.png --fit 20x20 -o one.png && cmp one.png small/a.png && "
           "gesso image -o one.jpg b.jpg --fit 20x20 --flip both --quality 50 && "
           "cmp one.jpg turned/b.jpg");
    expect(2, "one.png: it exists already",
           "gesso image a.png --no-overwrite -o one.png --format png -o - -o two.png > three.png");
    expect(0, "", "cmp one.png small/a.png && cmp a.png two.png && cmp a.png three.png");
    expect(2, "two -o would both write x.png", "gesso image a.png -o x.png --sobel -o x.png");
    expect(2, "after the last", "gesso image a.png -o x.png -o y.png --sobel");
}

static void the_copyright_is_kept_on_request(void **state)
{
    (void)state;
    expect(0, "",
           "gesso image b.jpg --keep-copyright --fit 9x9 -o c.png && grep -q 'All rights' c.png");
    expect(1, "", "gesso image b.jpg -o c.png && grep -q 'All rights' c.png");
}

/* Seen through the profile, they have the sRGB colours that they came with. */
static void layers_and_colours_enter_a_kept_profile(void **state)
{
    (void)state;
    if (!gso_image_converts_profiles()) {
        skip();
    }
    uint8_t profile[ICC_PROFILE_SIZE] = {0};
    write_p3_profile(profile, sizeof profile, 1.75);
    uint8_t green[] = {0, 255, 0, 255};
    uint8_t brown[] = {200, 100, 50, 255};
    const gso_image_save_desc wide = {.metadata = &(gso_image_metadata){profile, sizeof profile}};
    assert_int_equal(gso_image_save(&(gso_image){1, 1, .pixels = green},
                                    test_temporary_path("wide.png").text, &wide, NULL),
                     GSO_OK);
    assert_int_equal(gso_image_save(&(gso_image){1, 1, .pixels = brown},
                                    test_temporary_path("logo.png").text, NULL, NULL),
                     GSO_OK);
    gso_image image = run_and_load(
        "gesso image wide.png --keep-profile --canvas 4x1 --shadow 0 --at 1,0 --color '#6699CC' "
        "--layer logo.png --at 2,0 --layer wide.png --at 3,0 -o out.png",
        "out.png");
    assert_pixel(test_pixel_at(&image, 1, 0), 0x66, 0x99, 0xCC, 255, 1);
    assert_pixel(test_pixel_at(&image, 2, 0), 200, 100, 50, 255, 1);
    gso_image_free(&image);

    const test_path path = test_temporary_path("out.png");
    assert_int_equal(
        gso_image_load(&(gso_image_load_desc){path.text, .ignore_profile = true}, &image, NULL),
        GSO_OK);
    assert_memory_equal(test_pixel_at(&image, 0, 0), green, sizeof green);
    assert_memory_equal(test_pixel_at(&image, 3, 0), green, sizeof green);
    gso_image_free(&image);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_pipe_gives_what_a_file_does, start_afresh),
        cmocka_unit_test_setup(svg_is_told_from_a_pipes_first_bytes, start_afresh),
        cmocka_unit_test_setup(streams_that_cannot_work_are_errors, start_afresh),
        cmocka_unit_test_setup(each_output_has_the_steps_and_options_before_it, start_afresh),
        cmocka_unit_test_setup(the_copyright_is_kept_on_request, start_afresh),
        cmocka_unit_test_setup(layers_and_colours_enter_a_kept_profile, start_afresh),
    };
    return RUN_GPU_TESTS(tests);
}
