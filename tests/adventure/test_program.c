/* gesso-adventure, run as a user would. */
#include "../demos/shell.h"

#include <string.h>

static void mistakes_are_explained(void **unused)
{
    (void)unused;
    expect(0, "--autopilot", "gesso-adventure --help");
    expect(2, "--frames needs -o", "gesso-adventure --frames 1");
    expect(2, "with commas", "gesso-adventure -o out --frames 1,,2");
    expect(2, "with commas", "gesso-adventure -o out --frames 1,");
    expect(2, "--times needs", "gesso-adventure --times");
    expect(2, "not both", "gesso-adventure --autopilot --replay walk.txt");
    expect(2, "bad.txt:2: RIGHT",
           "printf 'wick-replay 1\\n1 x\\n' >bad.txt && gesso-adventure --replay bad.txt -o out");
    expect(2, "cannot be made", "gesso-adventure -o bad.txt/out");
}

static void a_replay_saves_frames_and_prints_times(void **unused)
{
    (void)unused;
    expect(2, "there is no frame 9: the replay has 3",
           "printf '\\357\\273\\277wick-replay 1\\r\\n1 0 0 0 0 0 0\\r\\n2 0 100 0 0 4 1\\r\\n' "
           ">walk.txt && "
           "gesso-adventure --replay walk.txt --quality low --size 96x54 -o out --frames 1,3,9 "
           "--times");
    assert_non_null(strstr(printed(), "CPU ms a frame: median"));
    assert_non_null(strstr(printed(), "0 allocations and 0 programs"));

    /* The title's chosen entry is a cream plate, from (64, 262) to (254, 300) of 960 x 540. */
    gso_image title = test_load_image(test_temporary_path("out/frame-00001.png").text);
    gso_image playing = test_load_image(test_temporary_path("out/frame-00003.png").text);
    assert_pixel(test_pixel_at(&title, 20, 28), 0xFF, 0xF1, 0xD8, 255, 1);
    assert_true(test_pixel_at(&playing, 20, 28)[0] < 0xF0);
    gso_image_free(&title);
    gso_image_free(&playing);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mistakes_are_explained),
        cmocka_unit_test(a_replay_saves_frames_and_prints_times),
    };
    return RUN_GPU_TESTS(tests);
}
