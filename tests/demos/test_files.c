/* How `gesso image` and `gesso compare` treat files, folders and mistakes. */
#include "shell.h"

#include <string.h>

enum {
    SIDE = 64
};

static void save_noise(const char *name, uint64_t seed)
{
    static uint32_t pixels[SIDE * SIDE];
    for (int index = 0; index < SIDE * SIDE; index++) {
        pixels[index] = test_random(&seed);
    }
    const gso_image image = {SIDE, SIDE, .pixels = pixels};
    assert_int_equal(gso_image_save(&image, test_temporary_path(name).text, NULL, NULL), GSO_OK);
}

static int start_afresh(void **state)
{
    (void)state;
    expect(0, "", "rm -rf ./* && mkdir in");
    save_noise("in/a.png", 1);
    save_noise("in/b \xC3\xA7.PNG", 2);
    save_noise("in/c.jpg", 3);
    return 0;
}

static void with_no_steps_the_pixels_stay_the_same(void **state)
{
    (void)state;
    expect(0, "", "gesso image in/a.png -o out.png && cmp in/a.png out.png");
    expect(0, "",
           "gesso image in/a.png --flip both --rotate 180 -o out.png && cmp in/a.png out.png");
    expect(0, "",
           "gesso image in/a.png --thumbnail 99x99 --blur 0 -o out.png && cmp in/a.png out.png");
}

static void a_batch_reports_a_bad_file_and_goes_on(void **state)
{
    (void)state;
    expect(2, "in/bad.png: not a PNG",
           "echo no > in/bad.png && gesso image in/* --resize 8x --max-memory 1 -o out/small");
    assert_non_null(strstr(printed(), "1 of 4 files failed"));
    expect(0, "a.png\nb \xC3\xA7.PNG\nc.jpg\n", "ls -A out/small");
    expect(0, "", "gesso image in/a.png --resize 8x8 -o a.png && cmp a.png out/small/a.png");
    expect(0, "c.hdr", "gesso image in/c.jpg --format hdr -o light && ls light");
}

static void two_inputs_may_not_share_an_output(void **state)
{
    (void)state;
    expect(2, "would both be written to out/a.png",
           "cp in/c.jpg in/a.jpg && gesso image in/* --format png -o out");
    expect(2, "would both be written", "gesso image in/a.png in/c.jpg -o out.png");
    expect(0, "", "test \"$(ls -A)\" = in");
}

static void mistakes_are_named_and_write_nothing(void **state)
{
    (void)state;
    expect(2, "absent.png", "gesso image absent.png -o out.png");
    expect(2, "absent.png", "gesso image in/a.png --layer absent.png -o out.png");
    expect(2, "out.gif", "gesso image in/a.png -o out.gif");
    expect(2, "a size above zero", "gesso image in/a.png --resize 0x5 -o out.png");
    expect(2, "lanczos3", "gesso image in/a.png --resize 5x5:sharp -o out.png");
    expect(2, "--max-pixels", "gesso image in/a.png --resize 999999x999999 -o out.png");
    expect(2, "not within", "gesso image in/a.png --crop 64x64+1+0 -o out.png");
    expect(2, "must follow", "gesso image in/a.png --blur 1 --opacity 1 -o out.png");
    expect(2, "color-dodge", "gesso image in/a.png --layer in/a.png --blend dodge -o out.png");
    expect(2, "--end-group", "gesso image in/a.png --group -o out.png");
    expect(2, "in/k.glsl: it must define",
           ": > in/k.glsl && gesso image in/a.png --kernel in/k.glsl -o out.png");
    assert_null(strstr(printed(), "gesso/"));
    expect(2, "in/k.glsl: it is unfinished",
           "echo 'vec4 gso_pixel(ivec2 p) {' > in/k.glsl && gesso image in/a.png --kernel "
           "in/k.glsl -o out.png");
    assert_null(strstr(printed(), "gesso/"));
    expect(2, "in/k.glsl:2",
           "printf 'vec4 gso_pixel(ivec2 p) {\\nreturn nothing;\\n}' > in/k.glsl && "
           "gesso image in/a.png --kernel in/k.glsl -o out.png");
    expect(0, "", "test \"$(ls -A)\" = in");
}

static void a_failed_or_killed_write_leaves_the_old_file(void **state)
{
    (void)state;
    expect(0, "", "cp in/c.jpg old && cp old out.png");
    expect(2, "cannot write",
           "trap '' XFSZ; ulimit -f 4; MESA_SHADER_CACHE_DISABLE=true gesso image in/a.png -o "
           "out.png");
    expect(0, "", "cmp old out.png && test \"$(ls -A | wc -l)\" = 3");
    assert_int_not_equal(run("ulimit -c 0; ulimit -f 4; gesso image in/a.png -o out.png"), 0);
    expect(0, "", "cmp old out.png");
}

static void outputs_that_exist_can_be_kept_and_links_stay_links(void **state)
{
    (void)state;
    expect(2, "in/a.png: it exists already",
           "cp in/a.png old && gesso image in/a.png in/c.jpg --flip both --format png "
           "--no-overwrite -o in");
    expect(0, "", "cmp old in/a.png && test -s in/c.png");
    expect(0, "replaces its originals", "gesso image --help");
    expect(0, "",
           "ln -s in/c.png link.png && gesso image in/a.png -o link.png && test -L link.png && cmp "
           "in/a.png in/c.png");
}

static void a_thumbnail_has_the_size_and_the_place_of_a_fit(void **state)
{
    (void)state;
    expect(0, "", "gesso image in/c.jpg --resize 4x4 --resize 1001x333:bilinear -o odd.jpg");
    expect(0, "",
           "gesso image odd.jpg --thumbnail 59x59 -o small.png && "
           "gesso image odd.jpg --fit 59x59 -o fit.png && gesso compare small.png fit.png "
           "--tolerance 3");
    expect(0, "",
           "gesso image odd.jpg --crop 401x20+0+0 -o strip.jpg && gesso image strip.jpg "
           "--thumbnail x1 -o small.png && "
           "gesso image strip.jpg --fit x1 -o fit.png && gesso compare small.png fit.png "
           "--tolerance 8");
}

static void comparisons_can_share_a_report_side_by_side(void **state)
{
    (void)state;
    expect(0, "120\n",
           "for job in 1 2 3; do mkdir $job $job/$job && touch $(seq -f $job/$job/%g.png 40); "
           "done; mkdir none; "
           "for job in 1 2 3; do gesso compare $job none --report report > /dev/null & done; wait; "
           "grep -q 'checks: 120<' report/index.html && grep -c '<h2>' report/index.html");
}

static void compare_tells_same_different_and_broken_apart(void **state)
{
    (void)state;
    expect(0, "", "gesso compare in/a.png in/a.png");
    expect(1, "in/a.png", "gesso compare in/a.png in/c.jpg --diff diff.png");
    expect(0, "", "test -s diff.png && gesso compare in/a.png in/c.jpg --tolerance 255");
    expect(2, "absent.png", "gesso compare in/a.png absent.png");
    expect(2, "only one", "gesso compare in in/a.png");

    expect(0, "",
           "mkdir in/deep && cp in/a.png in/deep && cp -r in other && gesso compare in other");
    save_noise("other/deep/a.png", 9);
    expect(1, "deep/a.png",
           "rm other/c.jpg && gesso compare in other --diff diffs --report report");
    assert_non_null(strstr(printed(), "c.jpg: it is in only one"));
    expect(0, "", "test -s diffs/deep/a.png.diff.png && grep -q 'checks: 2' report/index.html");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(with_no_steps_the_pixels_stay_the_same, start_afresh),
        cmocka_unit_test_setup(a_batch_reports_a_bad_file_and_goes_on, start_afresh),
        cmocka_unit_test_setup(two_inputs_may_not_share_an_output, start_afresh),
        cmocka_unit_test_setup(mistakes_are_named_and_write_nothing, start_afresh),
        cmocka_unit_test_setup(a_failed_or_killed_write_leaves_the_old_file, start_afresh),
        cmocka_unit_test_setup(outputs_that_exist_can_be_kept_and_links_stay_links, start_afresh),
        cmocka_unit_test_setup(a_thumbnail_has_the_size_and_the_place_of_a_fit, start_afresh),
        cmocka_unit_test_setup(comparisons_can_share_a_report_side_by_side, start_afresh),
        cmocka_unit_test_setup(compare_tells_same_different_and_broken_apart, start_afresh),
    };
    return RUN_GPU_TESTS(tests);
}
