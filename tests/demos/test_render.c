/* `gesso render` for many models, cameras and views. */
#include "../gltf/samples.h"
#include "shell.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The eye is 4 from the quad, and the view there is 4 high. */
#define FROM_THE_FRONT "--size 16x8 --eye 0,0,4 --target 0,0,0 --fov 53.13010235"

enum {
    WIDTH = 16,
    HEIGHT = 8,
    NPY_HEADER_SIZE = 128
};

static void save_sample(sample *file, const char *name)
{
    sample_requote(file->text);
    test_write_file("data.bin", file->data, sizeof file->data);
    test_write_file(name, file->text, strlen(file->text));
}

static void open_red_quad(sample *file)
{
    sample_open(file);
    sample_edit(file, "'name': 'paint'",
                "'pbrMetallicRoughness': {'baseColorFactor': [0.8, 0.05, "
                "0.05, 1], 'metallicFactor': 0}");
}

/* Node 2 is a quad of two primitives, and node 0 one of half its size, 1 nearer and 1 to the right.
 */
static void write_pair(const char *name)
{
    sample file;
    open_red_quad(&file);
    sample_edit(&file, "'nodes': [0]", "'nodes': [1]");
    sample_edit(&file, "[{'mesh': 0}]",
                "[{'mesh': 0, 'translation': [1, 0, 1], 'scale': [0.5, 0.5, 0.5]},"
                "{'children': [0, 2]}, {'mesh': 0}]");
    sample_edit(&file, "'material': 0}",
                "'material': 0}, {'attributes': {'POSITION': 0}, 'indices': 1, 'material': 0}");
    save_sample(&file, name);
}

static void write_text(const char *name, const char *text)
{
    char *quoted = strdup(text);
    sample_requote(quoted);
    test_write_file(name, quoted, strlen(quoted));
    free(quoted);
}

static void read_array(const char *name, const char *type, const char *shape, void *data,
                       size_t size)
{
    size_t file_size = 0;
    char *bytes = test_read_file(test_temporary_path(name).text, &file_size);
    assert_non_null(bytes);
    assert_int_equal(file_size, NPY_HEADER_SIZE + size);
    assert_non_null(strstr(bytes + 10, type));
    assert_non_null(strstr(bytes + 10, shape));
    memcpy(data, bytes + NPY_HEADER_SIZE, size);
    free(bytes);
}

static gso_image load_as_stored(const char *name)
{
    gso_image image;
    const test_path path = test_temporary_path(name);
    assert_int_equal(gso_image_load(&(gso_image_load_desc){path.text}, &image, NULL), GSO_OK);
    return image;
}

static void data_views_hold_distances_and_the_files_node_numbers(void **state)
{
    (void)state;
    write_pair("pair.gltf");
    expect(0, "",
           "gesso render pair.gltf " FROM_THE_FRONT " --view depth,id,normal,motion -o out.npy");
    float depth[HEIGHT][WIDTH];
    uint32_t ids[HEIGHT][WIDTH];
    gso_vec3 normals[HEIGHT][WIDTH];
    gso_vec2 motion[HEIGHT][WIDTH];
    read_array("out.npy", "<f4", "(8, 16)", depth, sizeof depth);
    read_array("out-id.npy", "<u4", "(8, 16)", ids, sizeof ids);
    read_array("out-normal.npy", "<f4", "(8, 16, 3)", normals, sizeof normals);
    read_array("out-motion.npy", "<f4", "(8, 16, 2)", motion, sizeof motion);
    for (int row = 0; row < HEIGHT; row++) {
        for (int column = 0; column < WIDTH; column++) {
            const double x = (column - 7.5) / 8;
            const double y = (3.5 - row) / 8;
            const bool is_near = fabs(3 * x - 1) < 0.5 && fabs(3 * y) < 0.5;
            const bool is_far = !is_near && fabs(4 * x) < 1 && fabs(4 * y) < 1;
            assert_near(depth[row][column], 3 * is_near + 4 * is_far, 1e-4);
            assert_int_equal(ids[row][column], is_near + 3 * is_far);
            assert_near(normals[row][column].z, is_near || is_far, 1e-4);
            assert_near(motion[row][column].x, 0, 1e-4);
        }
    }
}

static void a_png_holds_sixteen_bits_or_says_that_it_cannot(void **state)
{
    (void)state;
    write_pair("pair.gltf");
    expect(0, "", "gesso render pair.gltf " FROM_THE_FRONT " --view depth -o depth.png");
    gso_image image = load_as_stored("depth.png");
    assert_int_equal(image.format, GSO_FORMAT_RGBA16);
    assert_int_equal(((const uint16_t(*)[WIDTH][4])image.pixels)[4][7][0], 4000);
    gso_image_free(&image);
    expect(2, "depth 4 does not fit a 16-bit PNG; lower --depth-scale",
           "gesso render pair.gltf " FROM_THE_FRONT " --view depth --depth-scale 2e4 -o far.png");
    expect(2, "--view id needs .npy, .exr or .png", "gesso render pair.gltf --view id -o id.jpg");

    expect(0, "",
           "gesso render pair.gltf " FROM_THE_FRONT
           " --view base-color --bit-depth 16 -o deep.png");
    image = load_as_stored("deep.png");
    const double encoded = 1.055 * pow(0.8, 1 / 2.4) - 0.055;
    assert_near(((const uint16_t(*)[WIDTH][4])image.pixels)[4][7][0], 65535 * encoded, 20);
    gso_image_free(&image);
}

static void an_exr_holds_floats(void **state)
{
    (void)state;
    if (!gso_image_decoder_name(GSO_CODEC_EXR)) {
        skip();
    }
    write_pair("pair.gltf");
    expect(0, "", "gesso render pair.gltf " FROM_THE_FRONT " --view base-color,depth,id -o a.exr");
    static const struct {
        const char *name;
        double value;
    } files[] = {{"a.exr", 0.8}, {"a-depth.exr", 4}, {"a-id.exr", 3}};
    for (int i = 0; i < GSO_COUNT(files); i++) {
        gso_image image = load_as_stored(files[i].name);
        assert_near(((const gso_color(*)[WIDTH])image.pixels)[4][7].r, files[i].value, 1e-3);
        gso_image_free(&image);
    }
}

static void a_bad_model_is_reported_and_the_rest_go_on(void **state)
{
    (void)state;
    write_pair("a.gltf");
    write_text("broken.gltf", "{");
    expect(
        2, "broken.gltf: its JSON ends early",
        "for i in 1 2 3 4 5 6; do cp a.gltf $i.gltf; done; mkdir -p all/5.png;"
        "gesso render [1-3].gltf broken.gltf missing.glb [4-6].gltf --size 16x8 --jobs 3 -o all/");
    assert_non_null(strstr(printed(), "missing.glb"));
    assert_non_null(strstr(printed(), "3 of 8 models failed"));
    expect(0, "",
           "gesso render a.gltf --size 16x8 -o alone.png &&"
           "for i in 1 2 3 4 6; do cmp alone.png all/$i.png || exit 1; done");
    expect(2, "would both write",
           "mkdir -p other; cp a.gltf other; gesso render a.gltf other/a.gltf -o all/");
    expect(2, "need a folder", "gesso render 1.gltf 2.gltf -o one.png");
}

static void a_picture_does_not_replace_a_texture(void **state)
{
    (void)state;
    sample file;
    sample_open(&file);
    sample_edit(&file, "'name': 'paint'", "'emissiveTexture': {'index': 0}");
    sample_add(&file, "'textures': [{'source': 0}], 'images': [{'uri': 'plain.png'}]");
    save_sample(&file, "textured.gltf");
    write_pair("plain.gltf");
    expect(0, "", "for i in 1 2; do gesso render plain.gltf --size 4x4 -o ./ || exit 1; done");
    expect(2, "textured.gltf uses plain.png, which a picture would replace",
           "cp plain.png kept.png; gesso render plain.gltf textured.gltf --size 8x8 -o ./");
    expect(0, "", "cmp plain.png kept.png");
}

static void one_view_does_not_depend_on_the_others(void **state)
{
    (void)state;
    write_pair("pair.gltf");
    expect(
        0, "",
        "draw() { gesso render pair.gltf --size 16x16 --turntable 3 --thumbnail --exposure auto "
        "\"$@\"; };"
        "draw --view lit,id,base-color -o all.png && draw -o lit.png && draw --view id -o id.npy &&"
        "cmp all-0001.png lit-0001.png && cmp all-0001-id.npy id-0001.npy");
}

static void listed_cameras_are_drawn_and_written_back(void **state)
{
    (void)state;
    write_pair("pair.gltf");
    write_text("list.json",
               "\xEF\xBB\xBF[{'name': 'caf\\u00e9', 'eye': [0, 0, 4], 'target': [0, 0, 0],"
               "'fov': 5.313010235E1},\r\n{'direction': [-1, 0, -1]}]");
    expect(
        0, "",
        "gesso render pair.gltf --size 16x8 --cameras list.json --write-cameras --view id -o a/ &&"
        "gesso render pair.gltf " FROM_THE_FRONT " --view id -o front.npy &&"
        "cmp front.npy a/pair-caf\xC3\xA9.npy && ! cmp front.npy a/pair-0001.npy &&"
        "gesso render pair.gltf --size 16x8 --cameras a/pair.cameras.json --view id -o b/ &&"
        "cmp front.npy b/pair-caf\xC3\xA9.npy && cmp a/pair-0001.npy b/pair-0001.npy");
    expect(0, ", -4], [0, 0, 0, 1]], \"projection\"", "cat a/pair.cameras.json");
    assert_non_null(strstr(printed(), "\"intrinsics\": [[8, 0, 8], [0, 8, 4], [0, 0, 1]]"));

    write_text("list.json", "[{'name': 'same'}, {'name': 'same'}]");
    expect(2, "two cameras would both write", "gesso render pair.gltf --cameras list.json -o c/");
    write_text("list.json", "[{'name': '../up'}]");
    expect(2, "cannot have a slash", "gesso render pair.gltf --cameras list.json -o c/");
}

static void tiles_give_the_whole_picture(void **state)
{
    (void)state;
    write_pair("pair.gltf");
    expect(0, "",
           "gesso render pair.gltf --size 75x50 --view lit,id -o whole.png &&"
           "gesso render pair.gltf --size 75x50 --view lit,id --tile-size 32 -o tiled.png &&"
           "gesso compare whole.png tiled.png --tolerance 1 --share 0.002 &&"
           "cmp whole-id.npy tiled-id.npy");
    gso_image wide = run_and_load("gesso render pair.gltf --size 40000x8 -o wide.png", "wide.png");
    assert_int_equal(test_pixel_at(&wide, 20000, 4)[3], 255);
    assert_int_equal(test_pixel_at(&wide, 39999, 4)[3], 0);
    gso_image_free(&wide);
    expect(2, "--bloom needs the whole picture",
           "gesso render pair.gltf --size 75x50 --tile-size 32 --bloom -o tiled.png");
}

static gso_rect covered_part(const gso_image *image)
{
    gso_rect part = {image->width, image->height};
    for (int i = 0; i < image->width * image->height; i++) {
        const int x = i % image->width;
        const int y = i / image->width;
        if (test_pixel_at(image, x, y)[3] > 0) {
            part = (gso_rect){x < part.x ? x : part.x, y < part.y ? y : part.y,
                              x >= part.width ? x + 1 : part.width, y + 1};
        }
    }
    return (gso_rect){part.x, part.y, part.width - part.x, part.height - part.y};
}

/* A second quad, far off and facing away, makes the box large and is not seen. */
static void tight_framing_fits_what_is_seen(void **state)
{
    (void)state;
    sample file;
    open_red_quad(&file);
    sample_edit(&file, "'nodes': [0]", "'nodes': [0, 1]");
    sample_edit(&file, "[{'mesh': 0}]",
                "[{'mesh': 0}, {'mesh': 0, 'translation': [30, 0, 0], 'rotation': [0, 1, 0, 0]}]");
    save_sample(&file, "speck.gltf");
    static const char *const commands[] = {
        "gesso render speck.gltf --frame tight --size 200x100 -o tight.png",
        "gesso render speck.gltf --frame tight --size 100x200 --eye 0,9,9 -o tight.png",
        "echo '[{\"name\": \"t\", \"orthographic_height\": 1}]' > flat.json && gesso render "
        "speck.gltf --frame tight --size 100x100 --cameras flat.json -o a.png && mv a-t.png "
        "tight.png",
    };
    for (int i = 0; i < GSO_COUNT(commands); i++) {
        gso_image image = run_and_load(commands[i], "tight.png");
        const gso_rect part = covered_part(&image);
        assert_in_range(fmax(100.0 * part.width / image.width, 100.0 * part.height / image.height),
                        90, 98);
        assert_near(part.x + 0.5 * part.width, 0.5 * image.width, 1.5);
        assert_near(part.y + 0.5 * part.height, 0.5 * image.height, 1.5);
        gso_image_free(&image);
    }
}

/* It is half a pixel wide, and twice as high as the rest. */
static void tight_framing_keeps_a_wire_whole(void **state)
{
    (void)state;
    sample file;
    open_red_quad(&file);
    sample_edit(&file, "'nodes': [0]", "'nodes': [0, 1]");
    sample_edit(&file, "[{'mesh': 0}]",
                "[{'mesh': 0}, {'mesh': 0, 'translation': [0, 3, 0], 'scale': [0.002, 2, 1]}]");
    save_sample(&file, "mast.gltf");
    gso_image image = run_and_load(
        "gesso render mast.gltf --frame tight --eye 0,2,9 --size 800x800 -o mast.png", "mast.png");
    const gso_rect part = covered_part(&image);
    assert_in_range(part.height, 720, 784);
    assert_in_range(part.y, 8, 40);
    gso_image_free(&image);
}

/* A level quad floats over a small one. */
static void write_sunlit(const char *name, const char *lux)
{
    char light[256];
    snprintf(light, sizeof light,
             "'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'directional', "
             "'intensity': %s}]}}",
             lux);
    sample file;
    open_red_quad(&file);
    sample_add(&file, light);
    sample_edit(&file, "[{'mesh': 0}]",
                "[{'mesh': 0, 'rotation': [-0.70710678, 0, 0, 0.70710678], 'children': [1],"
                "'extensions': {'KHR_lights_punctual': {'light': 0}}},"
                "{'mesh': 0, 'translation': [0, 0, -1], 'scale': [0.01, 0.01, 0.01]}]");
    sample_edit(&file, "'metallicFactor': 0}", "'metallicFactor': 0}, 'doubleSided': true");
    save_sample(&file, name);
}

static void harsh_lights_are_warned_of_and_a_thumbnail_mends_them(void **state)
{
    (void)state;
    write_sunlit("noon.gltf", "683");
    write_sunlit("night.gltf", "0.002");
    write_sunlit("mild.gltf", "3");
    expect(0, "noon.gltf: its lights leave the picture nearly white; try --exposure auto",
           "gesso render noon.gltf night.gltf mild.gltf --size 16x16 --background '#ffffff' -o a/");
    assert_non_null(strstr(printed(), "night.gltf: its lights leave the picture nearly black"));
    assert_null(strstr(printed(), "mild"));

    expect(0, "", "gesso render noon.gltf night.gltf --size 64x64 --thumbnail -o b/");
    assert_string_equal(printed(), "");
    static const char *const names[] = {"b/noon.png", "b/night.png"};
    for (int i = 0; i < GSO_COUNT(names); i++) {
        gso_image image = test_load_image(test_temporary_path(names[i]).text);
        const gso_rect part = covered_part(&image);
        const uint8_t *top = test_pixel_at(&image, 32, part.y + part.height / 6);
        const uint8_t *under = test_pixel_at(&image, 32, part.y + part.height * 2 / 3);
        assert_in_range(top[0], 190, 250);
        assert_in_range(top[1], 20, 110);
        assert_pixel(under, 0, 0, 0, 130, 40);
        assert_in_range(part.width, 57, 63);
        gso_image_free(&image);
    }
}

static void the_viewer_exposes_a_model_that_has_lights(void **state)
{
    (void)state;
    if (run("[ -x \"$BIN/gesso-view\" ] && \"$WITH_DISPLAY\" true") != 0) {
        skip();
    }
    write_sunlit("noon.gltf", "683");
    gso_image image = run_and_load(
        "\"$WITH_DISPLAY\" gesso-view noon.gltf --size 64x64 --screenshot shot.png", "shot.png");
    int red = 0;
    for (int y = 0; y < image.height; y++) {
        const uint8_t *pixel = test_pixel_at(&image, image.width / 2, y);
        red += pixel[0] > 150 && pixel[1] < 110;
    }
    assert_true(red > 4);
    gso_image_free(&image);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(data_views_hold_distances_and_the_files_node_numbers),
        cmocka_unit_test(a_png_holds_sixteen_bits_or_says_that_it_cannot),
        cmocka_unit_test(an_exr_holds_floats),
        cmocka_unit_test(a_bad_model_is_reported_and_the_rest_go_on),
        cmocka_unit_test(a_picture_does_not_replace_a_texture),
        cmocka_unit_test(one_view_does_not_depend_on_the_others),
        cmocka_unit_test(listed_cameras_are_drawn_and_written_back),
        cmocka_unit_test(tiles_give_the_whole_picture),
        cmocka_unit_test(tight_framing_fits_what_is_seen),
        cmocka_unit_test(tight_framing_keeps_a_wire_whole),
        cmocka_unit_test(harsh_lights_are_warned_of_and_a_thumbnail_mends_them),
        cmocka_unit_test(the_viewer_exposes_a_model_that_has_lights),
    };
    return RUN_GPU_TESTS(tests);
}
