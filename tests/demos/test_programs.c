/* Runs the main demo, `gesso info` and the examples of hosts, and looks at what they give. */
#include "shell.h"

#include <stdio.h>
#include <string.h>

static bool is_orange(const uint8_t *pixel)
{
    return pixel[0] > pixel[1] + 20 && pixel[1] > pixel[2] + 20;
}

static void info_reports_the_driver_and_refuses_what_it_does_not_know(void **state)
{
    const gso_profile profile = test_floor_profile();
    const char *name = gso_profile_name(profile);
    gso_context *ctx = test_recreate_context(state, (gso_context_desc){.profile = profile});
    char expected[512];
    snprintf(expected, sizeof expected, "\"profile\": \"%s\", \"renderer\": \"%s\"", name,
             gso_context_capabilities(ctx)->renderer);
    char command[64];
    snprintf(command, sizeof command, "\"$BIN/gesso\" info --json --profile=%s", name);
    assert_int_equal(run(command), 0);
    assert_non_null(strstr(printed(), expected));
    assert_int_equal(run("\"$BIN/gesso\" info --help"), 0);
    assert_non_null(strstr(printed(), "--device"));
    assert_int_equal(run("\"$BIN/gesso\" info --device 99"), 2);
    assert_non_null(strstr(printed(), "no device \"99\""));
    assert_int_equal(run("\"$BIN/gesso\" info --profile vulkan"), 2);
    assert_int_equal(run("\"$BIN/gesso\" paint"), 2);
}

static void environment_saves_a_sky_box_that_render_takes(void **state)
{
    (void)state;
    uint8_t pixels[16 * 16][4];
    const char empty[] = "{\"asset\": {\"version\": \"2.0\"}}";
    test_write_file("empty.gltf", empty, sizeof empty - 1);
    for (int blue = 0; blue < 2; blue++) {
        for (int i = 0; i < GSO_COUNT(pixels); i++) {
            memcpy(pixels[i], blue ? "\x00\x00\x64\xFF" : "\xC8\x00\x00\xFF", 4);
        }
        const test_path path = test_temporary_path(blue ? "b.png" : "r.png");
        assert_int_equal(
            gso_image_save(&(gso_image){16, 16, .pixels = pixels}, path.text, NULL, NULL), GSO_OK);
    }
    gso_image image = run_and_load(
        "gesso environment r.png r.png r.png r.png b.png r.png -o sky.gsoenv && "
        "gesso render empty.gltf --env sky.gsoenv --background env --tone-map none --size 8x8 "
        "--eye 0,0,1 --target 0,0,0 -o sky.png",
        "sky.png");
    assert_pixel(test_pixel_at(&image, 4, 4), 0, 0, 100, 255, 1);
    gso_image_free(&image);
    expect(2, "six faces", "gesso environment r.png b.png -o sky.gsoenv");
    expect(2, "absent.exr", "gesso environment absent.exr -o sky.gsoenv");
}

static void the_readmes_program_draws_a_gold_ring(void **state)
{
    (void)state;
    gso_image image = run_and_load("\"$BIN/examples/first_picture\"", "ring.png");
    assert_pixel(test_pixel_at(&image, 0, 0), 0, 0, 0, 0, 0);
    assert_true(is_orange(test_pixel_at(&image, 320, 300)));
    gso_image_free(&image);
}

static void without_a_display_the_demo_saves_a_frame(void **state)
{
    (void)state;
    gso_image image = run_and_load("DISPLAY= WAYLAND_DISPLAY= \"$BIN/gesso-demo\" --size 320x180",
                                   "gesso-demo.png");
    assert_non_null(strstr(printed(), "/gesso-demo.png\n"));
    const uint8_t *sky = test_pixel_at(&image, 160, 20);
    assert_true(sky[0] > sky[2] && sky[3] == 255);
    assert_pixel(test_pixel_at(&image, 17, 162), 237, 115, 64, 255, 1); /* the overlay's emblem */
    gso_image_free(&image);
}

static void check_host(const char *command)
{
    gso_image image = run_and_load(command, "host.png");
    assert_pixel(test_pixel_at(&image, 5, 5), 255, 204, 51, 255, 1); /* drawn after Gesso */
    assert_pixel(test_pixel_at(&image, 5, 160), 26, 31, 51, 255, 1); /* and before */
    assert_pixel(test_pixel_at(&image, 240, 80), 51, 153, 153, 255,
                 1);                                         /* the post hides the far side */
    assert_true(is_orange(test_pixel_at(&image, 240, 240))); /* and the near side hides it */
    gso_image_free(&image);
}

static void need(const char *program)
{
    char command[256];
    snprintf(command, sizeof command, "command -v Xvfb && test -x \"$BIN/examples/%s\"", program);
    if (run(command) != 0) {
        skip();
    }
}

static void the_tutorials_game_throws_sparks_at_its_first_ring(void **state)
{
    (void)state;
    need("test_marble");
    if (!gso_system_fonts_are_supported()) {
        skip();
    }
    gso_image image =
        run_and_load("GESSO_UPDATE_GOLDENS=1 GESSO_GOLDEN_DIR=. \"$BIN/examples/test_marble\"",
                     "first_ring.png");
    assert_true(is_orange(test_pixel_at(&image, 600, 60)));            /* the horizon */
    assert_pixel(test_pixel_at(&image, 41, 56), 255, 204, 77, 255, 1); /* the panel's ring */
    int turquoise = 0;
    int sparkling = 0;
    for (int y = 230; y < 350; y++) {
        for (int x = 330; x < 470; x++) {
            const uint8_t *pixel = test_pixel_at(&image, x, y);
            turquoise += pixel[1] > pixel[0] + 40 && pixel[1] > 150;
            sparkling += is_orange(pixel);
        }
    }
    assert_true(turquoise > 100 && sparkling > 100);
    gso_image_free(&image);
}

static void a_glfw_host_draws_before_and_after_gesso(void **state)
{
    (void)state;
    need("host_glfw");
    check_host("\"$WITH_DISPLAY\" \"$BIN/examples/host_glfw\" host.png");
}

static void an_sdl_host_draws_before_and_after_gesso(void **state)
{
    (void)state;
    need("host_sdl");
    check_host("\"$WITH_DISPLAY\" \"$BIN/examples/host_sdl\" host.png");
}

static void imgui_shows_a_target_upright_and_in_the_right_colour(void **state)
{
    (void)state;
    need("host_imgui");
    gso_image image =
        run_and_load("\"$WITH_DISPLAY\" \"$BIN/examples/host_imgui\" host.png", "host.png");
    assert_pixel(test_pixel_at(&image, 80, 90), 128, 128, 128, 255, 1); /* beside the cone's tip */
    assert_true(is_orange(test_pixel_at(&image, 80, 215)));             /* its base */
    gso_image_free(&image);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(environment_saves_a_sky_box_that_render_takes),
        GPU_TEST(info_reports_the_driver_and_refuses_what_it_does_not_know),
        cmocka_unit_test(the_readmes_program_draws_a_gold_ring),
        cmocka_unit_test(without_a_display_the_demo_saves_a_frame),
        cmocka_unit_test(the_tutorials_game_throws_sparks_at_its_first_ring),
        cmocka_unit_test(a_glfw_host_draws_before_and_after_gesso),
        cmocka_unit_test(an_sdl_host_draws_before_and_after_gesso),
        cmocka_unit_test(imgui_shows_a_target_upright_and_in_the_right_colour),
    };
    return RUN_GPU_TESTS(tests);
}
