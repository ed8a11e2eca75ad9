/* Names, extras and XMP packets, from a file, a model and the nodes of an instance. */
#include "staging.h"

#include <stdio.h>
#include <stdlib.h>

/* The extras of each thing name it. The mesh's first primitive is left out. */
static void open_annotated(sample *file)
{
    sample_open(file);
    sample_edit(file, "'2.0'", "'2.0', 'extras': 'asset', 'extensions': {XMP: {'packet': 1}}");
    sample_edit(file, "[0]}", "[0, 1, 2]}, {'name': 'other', 'nodes': [1], 'extras': 'scene'}");
    sample_edit(file, "{'mesh': 0}",
                "{'mesh': 0, 'extras': 'first', 'extensions': {XMP: {'packet': 0}}},"
                "{'mesh': 1, 'extras': 'second'},"
                "{'camera': 1, 'extensions': {'KHR_lights_punctual': {'light': 0}}}");
    sample_edit(file, "'primitives': [", "'extras': 'mesh', 'primitives': [{'attributes': {}}, ");
    sample_edit(file, "'material': 0}]}",
                "'material': 0, 'extras': 'primitive', 'extensions': {'KHR_materials_variants':"
                "{'mappings': [{'material': 1, 'variants': [0]}]}}}]}, {'primitives': ["
                "{'attributes': {'POSITION': 0}}, {'attributes': {'POSITION': 0}, 'extras': 3}]}");
    sample_edit(file, "'paint'}", "'paint', 'extras': 'material'}, {'extras': 'rust'}");
    sample_add(file,
               "'extras': 'file', 'skins': [{'joints': [2], 'extras': 'skin'}],"
               "'cameras': [{'type': 'perspective', 'perspective': {}},"
               "  {'type': 'perspective', 'perspective': {}, 'extras': 'camera'}],"
               "'animations': [{'extras': 'animation'}], 'textures': [{'extras': 'texture'}],"
               "'images': [{'extras': 'image'}], 'samplers': [{'extras': 'sampler'}],"
               "'extensions': {XMP: {'packets': [{'dc:title': 'a'}, {'dc:rights': 'CC0'}]},"
               "  'KHR_lights_punctual': {'lights': [{'type': 'point', 'extras': 'light'}]},"
               "  'KHR_materials_variants': {'variants': [{'name': 'old', 'extras': 'variant'}]}}");
    for (int i = 0; i < 3; i++) {
        sample_edit(file, "XMP", "'KHR_xmp_json_ld'");
    }
}

static void assert_labelled(gso_metadata found, int index, const char *label)
{
    char quoted[32];
    snprintf(quoted, sizeof quoted, "\"%s\"", label);
    assert_int_equal(found.index, index);
    assert_non_null(found.extras);
    assert_string_equal(found.extras, quoted);
}

static void assert_nothing(gso_metadata found)
{
    assert_int_equal(found.index, -1);
    assert_string_equal(found.name, "");
    assert_null(found.extras);
    assert_null(found.xmp);
}

static void a_file_and_its_model_give_the_extras_of_every_kind(void **state)
{
    static const struct {
        gso_gltf_kind kind;
        int index;
        int count;
        const char *label;
    } things[] = {
        {GSO_GLTF_FILE, 0, 1, "file"},           {GSO_GLTF_ASSET, 0, 1, "asset"},
        {GSO_GLTF_SCENE, 1, 2, "scene"},         {GSO_GLTF_NODE, 1, 3, "second"},
        {GSO_GLTF_MESH, 0, 2, "mesh"},           {GSO_GLTF_PRIMITIVE, 1, 4, "primitive"},
        {GSO_GLTF_MATERIAL, 0, 2, "material"},   {GSO_GLTF_TEXTURE, 0, 1, "texture"},
        {GSO_GLTF_IMAGE, 0, 1, "image"},         {GSO_GLTF_SAMPLER, 0, 1, "sampler"},
        {GSO_GLTF_SKIN, 0, 1, "skin"},           {GSO_GLTF_CAMERA, 1, 2, "camera"},
        {GSO_GLTF_LIGHT, 0, 1, "light"},         {GSO_GLTF_VARIANT, 0, 1, "variant"},
        {GSO_GLTF_ANIMATION, 0, 1, "animation"},
    };
    stage set;
    sample file;
    stage_open(&set, state);
    open_annotated(&file);
    const gso_model model = load_sample(&set, &file, (gso_model_desc){0});
    gso_gltf *gltf = sample_parse(&file);
    for (int i = 0; i < GSO_COUNT(things); i++) {
        const gso_gltf_kind kind = things[i].kind;
        const int index = things[i].index;
        assert_labelled(gso_gltf_metadata(gltf, kind, index), index, things[i].label);
        assert_labelled(gso_model_metadata(set.ctx, model, kind, index), index, things[i].label);
        assert_int_equal(gso_gltf_metadata(gltf, kind, 0).count, things[i].count);
        assert_nothing(gso_gltf_metadata(gltf, kind, things[i].count));
        assert_nothing(gso_model_metadata(set.ctx, model, kind, -1));
    }
    assert_string_equal(gso_gltf_metadata(gltf, GSO_GLTF_SCENE, 1).name, "other");
    assert_int_equal(gso_gltf_metadata(gltf, GSO_GLTF_PRIMITIVE, 2).mesh, 1);
    assert_int_equal(gso_gltf_metadata(gltf, GSO_GLTF_NODE, 2).mesh, -1);
    assert_null(gso_gltf_metadata(gltf, GSO_GLTF_NODE, 2).extras);
    assert_string_equal(gso_gltf_metadata(gltf, GSO_GLTF_ASSET, 0).xmp, "{\"dc:rights\": \"CC0\"}");
    assert_string_equal(gso_gltf_metadata(gltf, GSO_GLTF_XMP_PACKET, 0).xmp,
                        gso_model_metadata(set.ctx, model, GSO_GLTF_NODE, 0).xmp);
    assert_null(gso_gltf_metadata(gltf, GSO_GLTF_NODE, 1).xmp);
    assert_nothing(gso_gltf_metadata(NULL, GSO_GLTF_FILE, 0));
    gso_gltf_free(gltf);
}

static gso_node_info info_of(const stage *set, gso_node node)
{
    gso_node_info info;
    assert_ok(set->ctx, gso_node_get_info(set->ctx, node, &info));
    return info;
}

static void a_node_knows_what_it_was_made_from(void **state)
{
    stage set;
    sample file;
    stage_open(&set, state);
    gso_context *ctx = set.ctx;
    open_annotated(&file);
    const gso_model model = load_sample(&set, &file, (gso_model_desc){0});
    const gso_node root = place_model(&set, model, NULL);
    const gso_node first = info_of(&set, root).first_child;
    const gso_node second = info_of(&set, first).next_sibling;
    const gso_node third = info_of(&set, second).next_sibling;
    const gso_node part = info_of(&set, info_of(&set, second).first_child).next_sibling;
    assert_nothing(gso_node_metadata(ctx, root, GSO_GLTF_NODE));
    assert_int_equal(gso_node_metadata(ctx, root, GSO_GLTF_SCENE).index, 0);
    assert_labelled(gso_node_metadata(ctx, first, GSO_GLTF_MESH), 0, "mesh");
    assert_labelled(gso_node_metadata(ctx, first, GSO_GLTF_PRIMITIVE), 1, "primitive");
    assert_labelled(gso_node_metadata(ctx, first, GSO_GLTF_MATERIAL), 0, "material");
    assert_nothing(gso_node_metadata(ctx, first, GSO_GLTF_CAMERA));
    assert_labelled(gso_node_metadata(ctx, second, GSO_GLTF_NODE), 1, "second");
    assert_int_equal(gso_node_metadata(ctx, second, GSO_GLTF_MESH).index, 1);
    assert_nothing(gso_node_metadata(ctx, part, GSO_GLTF_NODE));
    assert_nothing(gso_node_metadata(ctx, part, GSO_GLTF_MATERIAL));
    assert_string_equal(gso_node_metadata(ctx, part, GSO_GLTF_PRIMITIVE).extras, "3");
    assert_labelled(gso_node_metadata(ctx, third, GSO_GLTF_CAMERA), 1, "camera");
    assert_labelled(gso_node_metadata(ctx, third, GSO_GLTF_LIGHT), 0, "light");
    assert_ok(ctx, gso_model_set_variant(ctx, model, root, "old"));
    assert_labelled(gso_node_metadata(ctx, first, GSO_GLTF_MATERIAL), 1, "rust");

    const gso_instance_desc other = {.choose_scene = true, .scene_index = 1};
    const gso_node hand = place_model(&set, model, &other);
    assert_ok(ctx, gso_node_set_parent(ctx, first, hand));
    assert_ok(ctx, gso_model_destroy(ctx, model));
    assert_ok(ctx, gso_node_destroy(ctx, root));
    assert_labelled(gso_node_metadata(ctx, first, GSO_GLTF_NODE), 0, "first");
    assert_labelled(gso_node_metadata(ctx, first, GSO_GLTF_FILE), 0, "file");
    assert_labelled(gso_node_metadata(ctx, hand, GSO_GLTF_SCENE), 1, "scene");
    assert_nothing(gso_node_metadata(ctx, stage_add(&set, (gso_node_desc){0}), GSO_GLTF_FILE));
    assert_nothing(gso_node_metadata(ctx, second, GSO_GLTF_NODE));
    assert_int_not_equal(gso_last_error(ctx)->code, GSO_OK);
}

static void text_is_as_written_unless_it_is_not_json(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"{ 'a' :\r\n\t[1.50, -0, 1E+400, 12345678901234567890, true, null] ,'a':{} }"},
        {"'\\u0000 \\' \\/ \\ud83d, \xF0\x9F\x98\x80 \xEF\xBF\xBD ]:'"},
        {"[[], [[]], {}]"},
        {"''"},
        {"false"},
        {"[1, 2, ]", "[1, 2 ]"},
        {"{'a'::[,],, 'b': 2,}", "{'a':[], 'b': 2}"},
        {"[nan, 01, 1., -, tru, 1e]", "[null, null, null, null, null, null]"},
        {"'caf\xE9 \xE2\x82'", "'caf\xEF\xBF\xBD \xEF\xBF\xBD'"},
        {"{'a\tb': 1}", "{'a\\u0009b': 1}"},
    };
    for (int i = 0; i < GSO_COUNT(cases); i++) {
        sample file;
        sample_open(&file);
        sample_add(&file, "'extras': TEXT");
        sample_edit(&file, "TEXT", cases[i][0]);
        char expected[128];
        snprintf(expected, sizeof expected, "%s", cases[i][cases[i][1] != NULL]);
        sample_requote(expected);
        gso_gltf *gltf = sample_parse(&file);
        assert_non_null(gltf);
        assert_string_equal(gso_gltf_metadata(gltf, GSO_GLTF_FILE, 0).extras, expected);
        assert_int_equal(strstr(file.log, "model.gltf: extras: ") != NULL, cases[i][1] != NULL);
        gso_gltf_free(gltf);
        file.desc.strict = true;
        gltf = sample_parse(&file);
        assert_int_equal(gltf == NULL, cases[i][1] != NULL);
        gso_gltf_free(gltf);
    }
}

static void a_missing_packet_is_forgiven(void **state)
{
    (void)state;
    sample file;
    open_annotated(&file);
    sample_edit(&file, "'packet': 1", "'packet': 2");
    gso_gltf *gltf = sample_parse(&file);
    assert_int_equal(gso_gltf_metadata(gltf, GSO_GLTF_ASSET, 0).index, 0);
    assert_null(gso_gltf_metadata(gltf, GSO_GLTF_ASSET, 0).xmp);
    assert_non_null(strstr(file.log, "asset.extensions.KHR_xmp_json_ld.packet"));
    gso_gltf_free(gltf);
}

static void khronos_cube_has_packets_for_its_asset_and_its_mesh(void **state)
{
    (void)state;
    const test_path path =
        test_corpus_path("extensions/models/XmpMetadataRoundedCube/XmpMetadataRoundedCube.gltf");
    gso_gltf *gltf = gso_gltf_parse(&(gso_gltf_desc){path.text, .strict = true}, NULL);
    char *text = test_read_file(path.text, &(size_t){0});
    const char *packets[] = {gso_gltf_metadata(gltf, GSO_GLTF_ASSET, 0).xmp,
                             gso_gltf_metadata(gltf, GSO_GLTF_MESH, 0).xmp};
    assert_ptr_not_equal(packets[0], packets[1]);
    for (int i = 0; i < GSO_COUNT(packets); i++) {
        assert_true(packets[i] && strstr(packets[i], "dc:title") && strstr(text, packets[i]));
    }
    free(text);
    gso_gltf_free(gltf);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_file_and_its_model_give_the_extras_of_every_kind),
        GPU_TEST(a_node_knows_what_it_was_made_from),
        cmocka_unit_test(text_is_as_written_unless_it_is_not_json),
        cmocka_unit_test(a_missing_packet_is_forgiven),
        cmocka_unit_test(khronos_cube_has_packets_for_its_asset_and_its_mesh),
    };
    return RUN_GPU_TESTS(tests);
}
