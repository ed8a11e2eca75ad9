/* Files that are damaged, hostile or past a limit. None of this needs a context. */
#include "samples.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define assert_rejected(file, expected_code, text)                                                 \
    do {                                                                                           \
        assert_null(sample_parse(file));                                                           \
        assert_error(&(file)->error, (file)->error.code, expected_code, text);                     \
    } while (0)

static void assert_accepted(sample *file)
{
    gso_gltf *gltf = sample_parse(file);
    if (!gltf) {
        fail_msg("%s", file->error.message);
    }
    gso_gltf_free(gltf);
}

typedef struct fault {
    const char *old;
    const char *replacement;
    const char *message;
} fault;

static void assert_faults(const fault *faults, int count, gso_result code)
{
    for (int i = 0; i < count; i++) {
        sample file;
        sample_open(&file);
        sample_edit(&file, faults[i].old, faults[i].replacement);
        assert_rejected(&file, code, faults[i].message);
        assert_non_null(strstr(file.error.message, "pack/model.gltf: "));
    }
}

static void bad_ranges_are_reported_at_their_path(void **state)
{
    (void)state;
    static const fault faults[] = {
        {"'count': 4", "'count': 5", "accessors[0].count: 5 elements of 12 bytes"},
        {"'count': 4", "'count': 4000000000", "accessors[0].count"},
        {"4, 'type': 'VEC2'", "0, 'type': 'VEC2'", "accessors[2].count"},
        {"'count': 6", "'count': -6", "accessors[1].count: expected a whole number"},
        {"'count': 6", "'count': 5.5", "accessors[1].count"},
        {"'count': 6", "'count': '6'", "found \"6\""},
        {"'count': 4", "'count': 3", "meshes[0].primitives[0].indices: the index 3"},
        {"'count': 4, 'type': 'VEC2'", "'count': 3, 'type': 'VEC2'",
         "attributes.TEXCOORD_0: accessors[2].count"},
        {"'count': 4", "'count': 4, 'byteOffset': 48", "accessors[0].byteOffset"},
        {"'bufferView': 2", "'bufferView': 3", "accessors[2].bufferView: the index 3"},
        {"5123", "5124", "accessors[1].componentType"},
        {"5123", "5122", "unsigned"},
        {"'VEC3'", "'VEC5'", "accessors[0].type"},
        {"'VEC3'", "'VEC2'", "attributes.POSITION: accessors[0].type must be VEC3"},
        {"'byteLength': 48", "'byteLength': 48, 'byteStride': 8", "byteStride of 8"},
        {"'byteLength': 48", "'byteLength': 48, 'byteStride': 256", "bufferViews[0].byteStride"},
        {"'byteOffset': 48", "'byteOffset': 4090", "bufferViews[1].byteLength"},
        {"'byteOffset': 48", "'byteOffset': 1e15", "bufferViews[1].byteOffset"},
        {"'uri': 'data.bin', ", "", "bufferViews[0].buffer"},
        {"data.bin", "data:;base64,a*b", "buffers[0].uri"},
        {"'count': 4",
         "'count': 4, 'sparse': {'count': 1, 'values': {'bufferView': 0},"
         "'indices': {'bufferView': 0, 'componentType': 5125}}",
         "accessors[0].sparse.indices"},
    };
    assert_faults(faults, GSO_COUNT(faults), GSO_ERROR_FORMAT);
}

static void bad_structure_is_reported_at_its_path(void **state)
{
    (void)state;
    static const fault faults[] = {
        {"{'mesh': 0}", "{'mesh': 1}", "nodes[0].mesh"},
        {"{'mesh': 0}", "{'mesh': 0, 'skin': 0}", "nodes[0].skin"},
        {"{'mesh': 0}", "{}, {'children': [2]}, {'children': [1]}",
         "nodes[1].children: the node is its own ancestor"},
        {"{'mesh': 0}", "{'children': [0]}", "cycle"},
        {"{'mesh': 0}", "{'children': [2]}, {'children': [2]}, {}", "nodes[1].children[0]"},
        {"{'mesh': 0}", "{'scale': [1, 1e99, 1]}", "nodes[0].scale[1]"},
        {"{'mesh': 0}", "{'scale': [1, nan, 1]}", "nodes[0].scale[1]"},
        {"{'mesh': 0}", "{'scale': [1,5, 1,5, 1,5]}", "nodes[0].scale: expected 3 numbers"},
        {"{'mesh': 0}", "7", "nodes[0]: expected an object"},
        {"'material': 0", "'mode': 7", "primitives[0].mode"},
        {"'name': 'paint'", "'alphaMode': 'CLEAR'", "materials[0].alphaMode"},
        {"'name': 'paint'", "'normalTexture': {'index': 0}", "materials[0].normalTexture.index"},
        {"'asset'", "'scene': 1, 'asset'", "scene: the index 1"},
        {"'asset'", "'assets'", "asset: it is missing"},
        {"'asset'",
         "'animations': [{'samplers': [{'input': 1, 'output': 0}], 'channels':"
         "[{'sampler': 0, 'target': {'node': 0, 'path': 'scale'}}]}], 'asset'",
         "animations[0].samplers[0]"},
        {"{'mesh': 0}", "{'mesh' 0}", "line 3"},
        {"{'mesh': 0}", "{'mesh'}", "line 3"},
        {"{'mesh': 0}", "{} {}", "line 3"},
        {"{'mesh': 0}", "{'extras': [{'a': 1}:, 'b': 2]}", "line 3"},
        {"{'mesh': 0}", "{'mesh': NaN}", "line 3"},
        {"]}\n", "]} {}", "line 9"},
        {"]}\n", "]}}", "line 9"},
    };
    assert_faults(faults, GSO_COUNT(faults), GSO_ERROR_FORMAT);
    sample file;
    sample_open(&file);
    memcpy(file.data, &(float){NAN}, sizeof(float));
    assert_rejected(&file, GSO_ERROR_FORMAT, "accessors[0]: it holds a number that is not finite");
}

static void unknown_extensions_are_refused_or_warned_of(void **state)
{
    (void)state;
    static const fault faults[] = {
        {"'asset'", "'extensionsRequired': ['KHR_materials_ior', 'ACME_fur'], 'asset'",
         "extensionsRequired[1]: ACME_fur"},
        {"'2.0'", "'1.0'", "asset.version"},
        {"'2.0'", "'2.1', 'minVersion': '2.1'", "asset.minVersion"},
    };
    assert_faults(faults, GSO_COUNT(faults), GSO_ERROR_UNSUPPORTED);
    sample file;
    sample_open(&file);
    assert_accepted(&file);
    assert_string_equal(file.log, "");
    sample_add(&file, "'extensionsUsed': ['ACME_fur']");
    assert_accepted(&file);
    assert_non_null(strstr(file.log, "ACME_fur"));
}

static void uris_are_decoded_exactly_once(void **state)
{
    (void)state;
    static const char *const spellings[][2] = {
        {"c%25.bin", "pack/c%.bin"},
        {"a%20b.bin", "pack/a b.bin"},
        {"a b.bin", "pack/a b.bin"},
        {"a%2520b.bin", "pack/a%20b.bin"},
        {"100%.bin", "pack/100%.bin"},
        {"%E2%9D%A4\\u267b\\ud83d\\ude00.bin", "pack/\xE2\x9D\xA4\xE2\x99\xBB\xF0\x9F\x98\x80.bin"},
        {"sub\\\\data.bin", "pack/sub/data.bin"},
        {".\\/sub/..//data.bin", "pack/data.bin"},
    };
    for (int i = 0; i < GSO_COUNT(spellings); i++) {
        sample file;
        sample_open(&file);
        sample_edit(&file, "data.bin", spellings[i][0]);
        file.files[0].path = spellings[i][1];
        assert_accepted(&file);
    }
}

static void uris_stay_in_the_models_folder(void **state)
{
    (void)state;
    static const fault outside[] = {
        {"data.bin", "../data.bin", "outside"},
        {"data.bin", "a/../../data.bin", "outside"},
        {"data.bin", "%2e%2e%2fdata.bin", "outside"},
        {"data.bin", "..\\\\data.bin", "outside"},
        {"data.bin", "/pack/data.bin", "outside"},
        {"data.bin", "C:\\\\data.bin", "outside"},
        {"data.bin", "absent.bin", "buffers[0].uri: pack/absent.bin"},
    };
    static const fault no_paths[] = {
        {"data.bin", "scheme://data.bin", "neither a path nor"},
        {"data.bin", "data.bin%00.png", "neither a path nor"},
    };
    assert_faults(outside, GSO_COUNT(outside), GSO_ERROR_FILE);
    assert_faults(no_paths, GSO_COUNT(no_paths), GSO_ERROR_FORMAT);
    sample file;
    sample_open(&file);
    sample_edit(&file, "data.bin", "../data.bin");
    file.files[0].path = "pack/../data.bin";
    file.desc.allow_outside_folder = true;
    assert_accepted(&file);
    file.desc.path = NULL;
    assert_rejected(&file, GSO_ERROR_FILE, "`path`");
}

static void *allocate_little(void *user, void *memory, size_t size)
{
    (void)user;
    assert_in_range(size, 1, 1 << 20);
    return realloc(memory, size);
}

static void release(void *user, void *memory)
{
    (void)user;
    free(memory);
}

static void limits_refuse_before_allocating(void **state)
{
    (void)state;
    static const struct {
        gso_gltf_limits limits;
        const char *count;
        const char *message;
    } cases[] = {
        {{0}, "'count': 4000000000", "accessors[0].count"},
        {{.max_decoded_size = 1 << 20}, "'count': 4000000", "max_decoded_size"},
        {{.max_elements = 2}, "'count': 4", "max_elements"},
        {{.max_json_depth = 3}, "'count': 4", "max_json_depth"},
        {{.max_file_size = 2000}, "'count': 4", "data.bin"},
        {{.max_file_size = 100}, "'count': 4", "max_file_size"},
        {{.max_image_pixels = 1}, "'count': 4", "images[0]"},
    };
    for (int i = 0; i < GSO_COUNT(cases); i++) {
        sample file;
        sample_open(&file);
        sample_add(&file, "'textures': [{'source': 0}], 'images': [{'uri': '" SAMPLE_PNG_URI "'}]");
        sample_edit(&file, "'name': 'paint'", "'normalTexture': {'index': 0}");
        sample_edit(&file, "'bufferView': 0, ", "");
        sample_edit(&file, "'count': 4", cases[i].count);
        file.desc.limits = cases[i].limits;
        file.desc.allocator = (gso_allocator){allocate_little, release};
        assert_rejected(&file, GSO_ERROR_LIMIT, cases[i].message);
    }
}

static void wrong_kinds_of_file_are_named(void **state)
{
    (void)state;
    static const struct {
        const char *bytes;
        size_t size;
        const char *message;
    } cases[] = {
        {"", 0, "empty"},
        {"\x89PNG\r\n", 6, "not a glTF"},
        {"\xFF\xFE{", 4, "UTF-16"},
        {"{\0}", 4, "UTF-16"},
        {"\0{\0}", 4, "UTF-16"},
        {"{\"asset\": {", 11, "truncated"},
        {"glTF\2\0\0\0\xFF\0\0\0", 12, "truncated"},
        {"glTF\2\0\0\0\x0C\0\0\0", 12, "no JSON chunk"},
        {"glTF\2\0\0\0\x14\0\0\0\x01\0\0\0JSON", 20, "passes the end"},
    };
    sample file;
    sample_open(&file);
    for (int i = 0; i < GSO_COUNT(cases); i++) {
        file.desc.data = cases[i].bytes;
        file.desc.size = cases[i].size;
        assert_rejected(&file, GSO_ERROR_FORMAT, cases[i].message);
    }
    assert_null(gso_gltf_parse(&(gso_gltf_desc){.path = "absent.glb"}, &file.error));
    assert_error(&file.error, file.error.code, GSO_ERROR_FILE, "absent.glb");
}

/* The sanitizers judge this one: any outcome but a crash, a leak or a silent failure will do. */
static void damaged_text_is_parsed_or_explained(void **state)
{
    (void)state;
    static const char replacements[] = "0129-.e,:'[]{}\\ n";
    sample whole;
    sample_open(&whole);
    const size_t length = strlen(whole.text);
    uint64_t seed = 5;
    for (int round = 0; round < 5000; round++) {
        sample file;
        sample_open(&file);
        for (int change = 0; change <= round % 3; change++) {
            file.text[test_random(&seed) % length] =
                replacements[test_random(&seed) % sizeof replacements];
        }
        gso_gltf *gltf = sample_parse(&file);
        assert_true(gltf ||
                    (file.error.code != GSO_OK && strstr(file.error.message, "model.gltf")));
        gso_gltf_free(gltf);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_ranges_are_reported_at_their_path),
        cmocka_unit_test(bad_structure_is_reported_at_its_path),
        cmocka_unit_test(unknown_extensions_are_refused_or_warned_of),
        cmocka_unit_test(uris_are_decoded_exactly_once),
        cmocka_unit_test(uris_stay_in_the_models_folder),
        cmocka_unit_test(limits_refuse_before_allocating),
        cmocka_unit_test(wrong_kinds_of_file_are_named),
        cmocka_unit_test(damaged_text_is_parsed_or_explained),
    };
    return RUN_CPU_TESTS(tests);
}
