/* `gesso inspect`, and the JSON and named tolerances of `gesso compare`. */
#include "../gltf/samples.h"
#include "shell.h"

#include <stdio.h>
#include <string.h>

static void write_model(sample *file)
{
    sample_requote(file->text);
    test_write_file("data.bin", file->data, sizeof file->data);
    test_write_file("model.gltf", file->text, strlen(file->text));
}

/* In `wanted`, ' stands for ". */
static void assert_printed(const char *wanted)
{
    char text[1024];
    snprintf(text, sizeof text, "%s", wanted);
    sample_requote(text);
    if (!strstr(printed(), text)) {
        fail_msg("%s is not in %s", text, printed());
    }
}

static void what_is_drawn_is_counted_and_measured(void **state)
{
    (void)state;
    static const float places[] = {0, 0, 0, 0, 0, -7, 0, 0, -2};
    sample file;
    sample_open(&file);
    SAMPLE_ADD_ARRAY(&file, places, "'componentType': 5126, 'count': 3, 'type': 'VEC3'");
    sample_edit(&file, "[{'nodes': [0]}]", "[{'nodes': [0, 2, 3]}, {'nodes': [4]}]");
    sample_edit(&file, "[{'mesh': 0}]",
                "[{'name': 'arm', 'children': [1], 'translation': [10, 0, 0]},"
                " {'name': 'hand', 'mesh': 0, 'scale': [2, 3, 1]},"
                " {'mesh': 0, 'extensions': {'EXT_mesh_gpu_instancing':"
                "    {'attributes': {'TRANSLATION': 3}}}},"
                " {'mesh': 0, 'scale': [50, 50, 50],"
                "    'extensions': {'KHR_node_visibility': {'visible': false}}},"
                " {'mesh': 0, 'translation': [0, 100, 0]}]");
    write_model(&file);
    assert_int_equal(run("gesso inspect model.gltf --json"), 0);
    assert_printed("'triangles': 8, 'vertices': 16, 'primitives': 4, "
                   "'bounds': {'min': [-1, -3, -7], 'max': [12, 3, 0]}");
    assert_printed("{'index': 0, 'name': 'arm', 'parent': null, 'mesh': null, 'triangles': 0");
    assert_printed("{'index': 1, 'name': 'hand', 'parent': 0, 'mesh': 0, 'triangles': 2, "
                   "'bounds': {'min': [8, -3, 0], 'max': [12, 3, 0]}}");
    assert_printed("{'index': 2, 'name': '', 'parent': null, 'mesh': 0, 'triangles': 6");
    assert_int_equal(run("cp model.gltf nameless && gesso inspect nameless --scene 1 --json"), 0);
    assert_printed("'bounds': {'min': [-1, 99, 0], 'max': [1, 101, 0]}, 'counts'");
    expect(0, "index 1, name hand, parent 0, mesh 0, triangles 2", "gesso inspect model.gltf");
}

static void bounds_follow_morphing_and_leave_out_unused_vertices(void **state)
{
    (void)state;
    static const float offsets[] = {0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 90};
    sample file;
    sample_open(&file);
    SAMPLE_ADD_ARRAY(&file, offsets, "'componentType': 5126, 'count': 4, 'type': 'VEC3'");
    sample_edit(&file, "'count': 6", "'count': 3");
    sample_edit(&file, "'material': 0}]", "'targets': [{'POSITION': 3}]}], 'weights': [0.5]");
    write_model(&file);
    assert_int_equal(run("gesso inspect model.gltf --json"), 0);
    assert_printed("'bounds': {'min': [-1, -1, 0], 'max': [1, 1, 2]}, 'counts'");
}

static void open_furnished(sample *file)
{
    static const float times[] = {0, 1.5f};
    static const float moves[] = {0, 0, 0, 1, 0, 0};
    sample_open(file);
    SAMPLE_ADD_ARRAY(file, times, "'componentType': 5126, 'count': 2, 'type': 'SCALAR'");
    SAMPLE_ADD_ARRAY(file, moves, "'componentType': 5126, 'count': 2, 'type': 'VEC3'");
    sample_edit(file, "'2.0'", "'2.0', 'copyright': 'CC0', 'generator': 7");
    sample_edit(file, "[{'mesh': 0}]",
                "[{'mesh': 0, 'children': [1]}, {'camera': 0, 'translation': [0, 0, 5],"
                " 'extensions': {'KHR_lights_punctual': {'light': 0}}}]");
    sample_edit(file, "'paint'", "'paint', 'alphaMode': 'MASK', 'emissiveTexture': {'index': 1}");
    sample_add(file,
               "'images': [{'uri': '" SAMPLE_PNG_URI "', 'name': 'flag'}],"
               "'textures': [{'source': 0}, {'source': 0}],"
               "'cameras': [{'type': 'orthographic', 'orthographic':"
               "  {'xmag': 2, 'ymag': 2, 'znear': 1, 'zfar': 9}}],"
               "'animations': [{'name': 'slide', 'samplers': [{'input': 3, 'output': 4}],"
               "  'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]}],"
               "'extensionsUsed': ['KHR_lights_punctual', 'X_unknown'],"
               "'extensions': {'KHR_materials_variants': {'variants': [{'name': 'red'}]},"
               "  'KHR_lights_punctual': {'lights': [{'type': 'point', 'intensity': 40}]}}");
}

static void the_things_in_a_file_are_listed(void **state)
{
    (void)state;
    sample file;
    open_furnished(&file);
    write_model(&file);
    assert_int_equal(run("gesso inspect model.gltf --json"), 0);
    assert_printed("'generator': null, 'copyright': 'CC0'");
    assert_printed("'name': 'paint', 'alpha_mode': 'MASK', 'double_sided': false, 'unlit': false, "
                   "'base_color': [1, 1, 1, 1], 'metallic': 1, 'roughness': 1");
    assert_printed("{'index': 0, 'name': '', 'image': null");
    assert_printed("'image': 0, 'image_name': 'flag', 'codec': 'png', 'width': 2, 'height': 1, "
                   "'bytes': 70");
    assert_printed("'name': 'slide', 'duration': 1.5");
    assert_printed("'node': 1, 'position': [0, 0, 5], 'type': 'orthographic', 'height': 4, "
                   "'near': 1, 'far': 9");
    assert_printed("'type': 'point', 'color': [1, 1, 1], 'intensity': 40");
    assert_printed("'variants': [{'index': 0, 'name': 'red'}]");
    assert_printed("'extensions_used': ['KHR_lights_punctual', 'X_unknown'], "
                   "'extensions_required': []");
    assert_printed("X_unknown is not supported, so it is ignored']}");
}

static void the_api_gives_nothing_for_what_is_not_there(void **state)
{
    (void)state;
    sample file;
    open_furnished(&file);
    gso_gltf *gltf = sample_parse(&file);
    assert_int_equal(gso_gltf_get_info(gltf).extensions_used_count, 2);
    assert_null(gso_gltf_get_info(NULL).copyright);
    assert_int_equal(gso_gltf_get_texture_info(gltf, 1).width, 2);
    assert_int_equal(gso_gltf_get_texture_info(gltf, 2).image, -1);
    assert_int_equal(gso_gltf_get_texture_info(gltf, -1).image, -1);
    assert_int_equal(gso_gltf_get_texture_info(NULL, 0).image, -1);
    assert_int_equal(gso_gltf_metadata(gltf, GSO_GLTF_MESH, 0).parent, -1);
    gso_gltf_free(gltf);
}

static void odd_names_and_numbers_leave_the_json_valid(void **state)
{
    (void)state;
    sample file;
    sample_open(&file);
    sample_edit(&file, "[{'mesh': 0}]",
                "[{'name': 'a\\'b\\\\\\n\\u001b\xc3\xa9\xff\xed\xa0\x80', 'mesh': 0,"
                " 'scale': [3e38, 0.1, 1], 'translation': [3e38, 0, 0]}]");
    write_model(&file);
    assert_int_equal(run("gesso inspect model.gltf --json"), 0);
    assert_printed("'a\\'b\\\\\\u000a\\u001b\xc3\xa9\\ufffd\\ufffd\\ufffd\\ufffd'");
    assert_printed("'max': [null, 0.1, 0]");
    expect(0, "a\"b\\\\x0a\\x1b", "gesso inspect model.gltf");

    assert_int_equal(
        run("echo '{\"asset\": {\"version\": \"2.0\"}}' > e.gltf; gesso inspect e.gltf --json"), 0);
    assert_printed("'triangles': 0, 'vertices': 0, 'primitives': 0, "
                   "'bounds': {'min': [0, 0, 0], 'max': [0, 0, 0]}");
}

static void save_pair(const char *name, uint8_t red, uint8_t alpha, int bit_depth)
{
    uint8_t pixels[] = {0, 0, 0, 255, red, 0, 0, alpha};
    const gso_image image = {2, 1, GSO_FORMAT_RGBA8, .pixels = pixels};
    assert_int_equal(gso_image_save(&image, test_temporary_path(name).text,
                                    &(gso_image_save_desc){.bit_depth = bit_depth}, NULL),
                     GSO_OK);
}

static void images_are_described_and_a_bad_file_stops_no_other(void **state)
{
    (void)state;
    save_pair("deep.png", 9, 254, 16);
    save_pair("flat.jpg", 9, 255, 0);
    assert_int_equal(run("gesso inspect deep.png missing.glb flat.jpg --json 2>/dev/null"), 2);
    assert_printed("{'path': 'deep.png', 'kind': 'image', 'codec': 'png', 'width': 2, 'height': 1, "
                   "'bit_depth': 16, 'alpha': true, 'profile': false, 'orientation': 1, "
                   "'warnings': []}\n{'path': 'missing.glb', 'kind': null, 'error': '");
    assert_printed("'codec': 'jpeg', 'width': 2, 'height': 1, 'bit_depth': 8, 'alpha': false");
    expect(0, "\"bit_depth\": 16", "cat deep.png | gesso inspect - --json");
    expect(2, "a file is needed", "gesso inspect --json");
}

static void compare_says_in_json_whether_they_are_the_same(void **state)
{
    (void)state;
    assert_int_equal(run("mkdir -p one two"), 0);
    save_pair("one/a.png", 10, 255, 0);
    save_pair("two/a.png", 13, 255, 0);
    assert_int_equal(run("gesso compare one/a.png two/a.png --json"), 1);
    assert_printed("'pixels': 2, 'differing': 1, 'tolerated': 0, 'largest_channel': 3");
    assert_printed("'bounds': {'x': 1, 'y': 0, 'width': 1, 'height': 1}, 'same': false}\n");
    assert_int_equal(run("gesso compare one two --json --tolerance 3"), 0);
    assert_printed("'same': true}], 'same': true}\n");
    save_pair("two/b.png", 0, 255, 0);
    assert_int_equal(run("gesso compare one two --json --tolerance 3"), 1);
    assert_printed("'same': true}, {'name': 'b.png', 'message': 'it is in only one of the "
                   "folders', 'same': false}], 'same': false}\n");
    assert_int_equal(run("gesso compare one two/a.png --json 2>/dev/null"), 2);
    assert_printed("{'error': 'only one of one and two/a.png is a folder', 'same': false}\n");
}

static void compare_takes_a_tolerance_by_name(void **state)
{
    (void)state;
    save_pair("dark.png", 10, 255, 0);
    save_pair("light.png", 15, 255, 0);
    assert_int_equal(run("gesso compare dark.png light.png --tolerance 2d"), 1);
    assert_int_equal(run("gesso compare dark.png light.png --tolerance 3d"), 0);
    assert_int_equal(run("gesso compare dark.png light.png --tolerance 2d --tolerance 5"), 0);
    expect(1, "the patch 2x1+0+0", "gesso compare dark.png light.png --patch 1 --tolerance 3d");
    expect(2, "2d or 3d, not \"4d\"", "gesso compare dark.png light.png --tolerance 4d");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_drawn_is_counted_and_measured),
        cmocka_unit_test(bounds_follow_morphing_and_leave_out_unused_vertices),
        cmocka_unit_test(the_things_in_a_file_are_listed),
        cmocka_unit_test(the_api_gives_nothing_for_what_is_not_there),
        cmocka_unit_test(odd_names_and_numbers_leave_the_json_valid),
        cmocka_unit_test(images_are_described_and_a_bad_file_stops_no_other),
        cmocka_unit_test(compare_says_in_json_whether_they_are_the_same),
        cmocka_unit_test(compare_takes_a_tolerance_by_name),
    };
    return RUN_GPU_TESTS(tests);
}
