/* `gesso render`, run as a user would run it. */
#include "samples.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

enum {
    SIZE = 16
};

typedef struct picture {
    uint8_t pixels[SIZE][SIZE][4];
} picture;

/* A red quad that slides 1 to the right in a second. */
static void write_model(void)
{
    static const float times[] = {0, 1};
    static const float moves[] = {0, 0, 0, 1, 0, 0};
    sample file;
    sample_open(&file);
    SAMPLE_ADD_ARRAY(&file, times, "'componentType': 5126, 'count': 2, 'type': 'SCALAR'");
    SAMPLE_ADD_ARRAY(&file, moves, "'componentType': 5126, 'count': 2, 'type': 'VEC3'");
    sample_edit(&file, "'name': 'paint'",
                "'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 1]}");
    sample_add(&file,
               "'animations': [{'samplers': [{'input': 3, 'output': 4}],"
               "'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]}]");
    sample_requote(file.text);
    test_write_file("data.bin", file.data, sizeof file.data);
    test_write_file("a quad.gltf", file.text, strlen(file.text));
}

/* Runs in the test's folder, with standard error going to errors.txt. Returns the exit status. */
static int render(const char *arguments)
{
    char command[4096];
    snprintf(command, sizeof command, "cd '%s' && '%s' render --size %dx%d %s 2> errors.txt",
             test_temporary_path("").text, TEST_GESSO_COMMAND, SIZE, SIZE, arguments);
    const int status = system(command);
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status);
}

static picture read_picture(const char *name)
{
    const test_path path = test_temporary_path(name);
    gso_image image;
    assert_int_equal(
        gso_image_load(&(gso_image_load_desc){.path = path.text, .format = GSO_FORMAT_RGBA8},
                       &image, NULL),
        GSO_OK);
    assert_int_equal(image.width * image.height, SIZE * SIZE);
    picture result;
    memcpy(result.pixels, image.pixels, sizeof result.pixels);
    gso_image_free(&image);
    return result;
}

static void with_no_flags_the_model_is_framed_and_lit(void **state)
{
    (void)state;
    write_model();
    assert_int_equal(render("'a quad.gltf' -o out.png"), 0);
    const picture shown = read_picture("out.png");
    assert_in_range(shown.pixels[8][8][0], 150, 255);
    assert_int_equal(shown.pixels[8][8][3], 255);
    assert_int_equal(shown.pixels[0][0][3], 0);
}

static void flags_place_the_camera_and_pose_the_model(void **state)
{
    (void)state;
    write_model();
    assert_int_equal(render("'a quad.gltf' -o out.png --eye 0,-1,2 --target 0,-1,0 --fov 90 "
                            "--view base-color --background '#0080ff' --animation 0 --time 7"),
                     0);
    const picture shown = read_picture("out.png");
    for (int i = 0; i < SIZE * SIZE; i++) {
        const bool covered = i / SIZE < SIZE / 2 && i % SIZE >= SIZE / 2;
        assert_pixel(shown.pixels[i / SIZE][i % SIZE], covered ? 255 : 0, covered ? 0 : 128,
                     covered ? 0 : 255, 255, 0);
    }
}

static void a_turntable_goes_all_the_way_round(void **state)
{
    (void)state;
    write_model();
    assert_int_equal(render("'a quad.gltf' -o turn.png --turntable 2 --view normal"), 0);
    assert_pixel(read_picture("turn-0000.png").pixels[8][8], 128, 128, 255, 255, 1);
    assert_pixel(read_picture("turn-0001.png").pixels[8][8], 0, 0, 0, 0, 0);
}

static void flags_turn_on_the_cameras_effects(void **state)
{
    (void)state;
    static const char swap[] =
        "LUT_3D_SIZE 2\n0 0 0\n0 1 0\n1 0 0\n1 1 0\n0 0 1\n0 1 1\n1 0 1\n1 1 1\n";
    write_model();
    test_write_file("swap.cube", swap, strlen(swap));
    assert_int_equal(render("'a quad.gltf' -o out.png --exposure auto --tone-map none"), 0);
    /* A red whose luminance is 0.18 is 0.85, less the white that the surface reflects. */
    assert_in_range(read_picture("out.png").pixels[8][8][0], 200, 238);

    assert_int_equal(render("'a quad.gltf' -o out.png --accumulate 4 --fxaa --dither --bloom "
                            "--focus-blur 0.1 --focus 0.1 --tone-map agx --lut swap.cube"),
                     0);
    const picture shown = read_picture("out.png");
    assert_true(shown.pixels[8][8][1] > shown.pixels[8][8][0] + 50);
    assert_int_equal(render("'a quad.gltf' -o out.png --taa --view base-color"), 0);
    assert_pixel(read_picture("out.png").pixels[8][8], 255, 0, 0, 255, 1);
}

/* A lone quad hides nothing from itself, and has nothing to reflect. */
static void flags_turn_on_indirect_light_and_fog(void **state)
{
    (void)state;
    write_model();
    assert_int_equal(render("'a quad.gltf' -o out.png --eye 0,0,4"), 0);
    const picture plain = read_picture("out.png");
    const uint8_t *lit = plain.pixels[8][8];
    assert_int_equal(render("'a quad.gltf' -o out.png --eye 0,0,4 --ambient-occlusion "
                            "--bounce-light --reflections --mirror -1"),
                     0);
    assert_pixel(read_picture("out.png").pixels[8][8], lit[0], lit[1], lit[2], 255, 12);
    assert_int_equal(render("'a quad.gltf' -o out.png --eye 0,0,4 --fog 5"), 0);
    const picture foggy = read_picture("out.png");
    assert_in_range(foggy.pixels[8][8][1], foggy.pixels[8][8][0] - 10, foggy.pixels[8][8][0] + 10);
}

static void a_sky_brings_its_sun(void **state)
{
    (void)state;
    write_model();
    const char *const suns[] = {"20,180", "20,0"};
    picture shown[2];
    for (int i = 0; i < GSO_COUNT(suns); i++) {
        char arguments[256];
        snprintf(arguments, sizeof arguments,
                 "'a quad.gltf' -o out.png --eye 0,0,6 --background env --sky %s --haze 0.01 "
                 "--alpha-to-coverage --specular-antialiasing",
                 suns[i]);
        assert_int_equal(render(arguments), 0);
        shown[i] = read_picture("out.png");
        assert_true(shown[i].pixels[0][0][2] > shown[i].pixels[0][0][0]);
    }
    assert_true(shown[0].pixels[8][8][0] > shown[1].pixels[8][8][0] + 50);
}

static void mistakes_are_explained_and_write_nothing(void **state)
{
    (void)state;
    static const char *const mistakes[][2] = {
        {"absent.glb -o none.png", "absent.glb"},
        {"data.bin -o none.png", "not a glTF file"},
        {"'a quad.gltf'", "-o OUT"},
        {"'a quad.gltf' -o none.xyz", "none.xyz"},
        {"'a quad.gltf' -o none.png --animation 1", "no animation 1"},
        {"'a quad.gltf' -o none.png --env absent.hdr", "absent.hdr"},
        {"'a quad.gltf' -o none.png --sky 20,0 --env absent.hdr", "--sky"},
        {"'a quad.gltf' -o none.png --size 0x4", "--size"},
        {"'a quad.gltf' -o none.png --size 100000x100000", "100000"},
        {"'a quad.gltf' -o none.png --background red", "--background"},
        {"'a quad.gltf' -o none.png --eye 1,1,1 --target 1,1,1", "same point"},
        {"'a quad.gltf' -o none.png --exposure bright", "auto, or a number"},
        {"'a quad.gltf' -o none.png --lut absent.cube", "absent.cube"},
        {"'a quad.gltf' -o none.png --taa --accumulate 4", "does not go with"},
    };
    write_model();
    for (int i = 0; i < GSO_COUNT(mistakes); i++) {
        assert_int_equal(render(mistakes[i][0]), 2);
        char message[GSO_ERROR_MESSAGE_SIZE] = "";
        FILE *errors = fopen(test_temporary_path("errors.txt").text, "r");
        assert_non_null(fgets(message, sizeof message, errors));
        fclose(errors);
        assert_non_null(strstr(message, mistakes[i][1]));
        assert_null(fopen(test_temporary_path("none.png").text, "r"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(with_no_flags_the_model_is_framed_and_lit),
        GPU_TEST(flags_place_the_camera_and_pose_the_model),
        GPU_TEST(a_turntable_goes_all_the_way_round),
        GPU_TEST(flags_turn_on_the_cameras_effects),
        GPU_TEST(flags_turn_on_indirect_light_and_fog),
        GPU_TEST(a_sky_brings_its_sun),
        GPU_TEST(mistakes_are_explained_and_write_nothing),
    };
    return RUN_GPU_TESTS(tests);
}
