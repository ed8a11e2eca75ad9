/* Geometry that strays from the specification, but has one plain meaning. */
#include "parsed.h"

#include <math.h>

#define FLOATS "'componentType': 5126, 'count': 4, "

/* Gives the sample's primitive a further attribute. */
#define OPEN_WITH(file, attribute, array, members)                                                 \
    do {                                                                                           \
        sample_open(file);                                                                         \
        SAMPLE_ADD_ARRAY(file, array, members);                                                    \
        sample_edit(file, "'POSITION': 0", "'POSITION': 0, " attribute);                           \
    } while (0)

#define assert_floats(actual, ...)                                                                 \
    assert_memory_equal(actual, ((const float[]){__VA_ARGS__}),                                    \
                        sizeof((const float[]){__VA_ARGS__}))

static void numbers_that_are_not_finite_get_defaults(void **state)
{
    (void)state;
    static const float broken[16] = {0.5f, NAN, 0.25f, INFINITY};
    sample file;
    OPEN_WITH(&file, "'TANGENT': 3", broken, FLOATS "'type': 'VEC4'");
    gso_gltf_free(parse_forgiven(&file, "attributes.TANGENT: it holds a number that is not"));
    OPEN_WITH(&file, "'NORMAL': 3", broken, FLOATS "'type': 'VEC3'");
    gso_gltf_free(parse_forgiven(&file, "attributes.NORMAL: it holds a number that is not"));
    OPEN_WITH(&file, "'TEXCOORD_1': 3", broken, FLOATS "'type': 'VEC2'");
    gso_gltf *gltf = parse_forgiven(&file, "attributes.TEXCOORD_1: it holds");
    assert_floats(gltf->meshes->uvs[1], 0.5f, 0, 0.25f, 0);
    gso_gltf_free(gltf);
    OPEN_WITH(&file, "'COLOR_0': 3", broken, FLOATS "'type': 'VEC4'");
    gltf = parse_forgiven(&file, "attributes.COLOR_0: it holds");
    assert_floats(gltf->meshes->colors, 0.5f, 1, 0.25f, 1, 0);
    gso_gltf_free(gltf);
}

static void vectors_are_cut_or_filled(void **state)
{
    (void)state;
    static const float counted[20] = {1, 2, 3, 4, 5, 6, 7, 8};
    sample file;
    OPEN_WITH(&file, "'TANGENT': 3, 'TEXCOORD_1': 3", counted, FLOATS "'type': 'VEC3'");
    gso_gltf *gltf = parse_forgiven(&file, "TANGENT: accessors[3].type must be VEC4");
    assert_floats(gltf->meshes->tangents, 1, 2, 3, 1, 4, 5, 6, 1);
    assert_floats(gltf->meshes->uvs[1], 1, 2, 4, 5);
    gso_gltf_free(gltf);
    OPEN_WITH(&file, "'TANGENT': 3", counted, FLOATS "'type': 'VEC4'");
    sample_edit(&file, "'indices'", "'targets': [{'TANGENT': 3}], 'indices'");
    gltf = parse_forgiven(&file, "targets[0].TANGENT: accessors[3].type must be VEC3");
    assert_floats(gltf->meshes->morph_targets->tangents, 1, 2, 3, 5, 6, 7);
    gso_gltf_free(gltf);
    OPEN_WITH(&file, "'NORMAL': 3", counted, "'componentType': 5126, 'count': 5, 'type': 'VEC3'");
    gltf = parse_forgiven(&file, "NORMAL: accessors[3].count is 5, and must be 4");
    assert_floats(gltf->meshes->normals, 1, 2, 3, 4);
    gso_gltf_free(gltf);
}

static void colours_of_integers_are_fractions(void **state)
{
    (void)state;
    static const uint8_t colors[16] = {255, 0, 51, 255};
    sample file;
    OPEN_WITH(&file, "'COLOR_0': 3", colors, "'componentType': 5121, 'count': 4, 'type': 'VEC4'");
    gso_gltf *gltf = parse_forgiven(&file, "COLOR_0: its integers are not normalized");
    assert_floats(gltf->meshes->colors, 1, 0, 0.2f, 1);
    gso_gltf_free(gltf);
}

static void influences_and_weights_are_mended(void **state)
{
    (void)state;
    static const float values[16] = {1, -0.001f};
    sample file;
    OPEN_WITH(&file, "'JOINTS_0': 3, 'WEIGHTS_0': 3", values, FLOATS "'type': 'VEC4'");
    gso_gltf *gltf = parse_forgiven(&file, "WEIGHTS_0: a weight is negative");
    assert_floats(gltf->meshes->weights, 1, 0);
    gso_gltf_free(gltf);
    sample_edit(&file, ", 'WEIGHTS_0': 3", "");
    gltf = parse_forgiven(&file, "WEIGHTS_0: it is missing");
    assert_null(gltf->meshes->joints);
    gso_gltf_free(gltf);

    sample_open(&file);
    sample_edit(&file, "'indices'", "'targets': [{'POSITION': 0}, {'POSITION': 0}], 'indices'");
    sample_edit(&file, "'primitives'", "'weights': [0.5], 'primitives'");
    gltf = parse_forgiven(&file, "meshes[0].weights: expected 2 numbers, found 1");
    assert_floats(gltf->blueprint.nodes->weights, 0.5f, 0);
    gso_gltf_free(gltf);
}

static void what_is_empty_or_unused_is_left_out(void **state)
{
    (void)state;
    static const struct {
        const char *old;
        const char *replacement;
        const char *message;
        int part_count;
    } cases[] = {
        {"'count': 4", "'count': 0", "primitives[0]: its positions or its indices have", 0},
        {"'count': 6", "'count': 0", "primitives[0]: its positions or its indices have", 0},
        {"'material': 0", "'material': -1", "material: -1 is no index", 1},
        {"'indices': 1", "'indices': -1", "indices: -1 is no index", 1},
        {"'indices'", "'targets': [{'TANGENT': -1}], 'indices'", "TANGENT: -1 is no index", 1},
        {"'bufferView': 2", "'bufferView': -1", "accessors[2].bufferView: -1 is no index", 1},
        {"'count': 4", "'count': 4, 'sparse': {'count': 0}", "accessors[0].sparse.count", 1},
        {"'VEC2'}", "'VEC2'}, {'bufferView': 0, 'componentType': 5126, 'count': 9, 'type': 'VEC3'}",
         "accessors[3]", 1},
        {"4096", "4099", "buffers[0].byteLength: it is 4099, but the data has 4096", 1},
        {"4096", "90", "bufferViews[2].byteLength: 32 bytes at offset 60", 1},
    };
    for (int i = 0; i < GSO_COUNT(cases); i++) {
        sample file;
        sample_open(&file);
        sample_edit(&file, cases[i].old, cases[i].replacement);
        gso_gltf *gltf = parse_forgiven(&file, cases[i].message);
        assert_int_equal(gltf->blueprint.part_count, cases[i].part_count);
        gso_gltf_free(gltf);
    }
}

static void the_largest_index_restarts_a_chain(void **state)
{
    (void)state;
    static const uint8_t chains[] = {0, 1, 2, 3, 255, 3, 255, 255, 3, 1, 0};
    static const struct {
        const char *members;
        gso_primitive primitive;
        int count;
        uint32_t list[14];
    } cases[] = {
        {"'indices': 3, 'mode': 2",
         GSO_PRIMITIVE_LINES,
         14,
         {0, 1, 1, 2, 2, 3, 3, 0, 3, 1, 1, 0, 0, 3}},
        {"'indices': 3, 'mode': 3", GSO_PRIMITIVE_LINES, 10, {0, 1, 1, 2, 2, 3, 3, 1, 1, 0}},
        {"'indices': 3, 'mode': 5", GSO_PRIMITIVE_TRIANGLES, 9, {0, 1, 2, 1, 3, 2, 3, 1, 0}},
        {"'indices': 3, 'mode': 6", GSO_PRIMITIVE_TRIANGLES, 9, {0, 1, 2, 0, 2, 3, 3, 1, 0}},
    };
    for (int i = 0; i < GSO_COUNT(cases); i++) {
        sample file;
        sample_open(&file);
        SAMPLE_ADD_ARRAY(&file, chains, "'componentType': 5121, 'count': 11, 'type': 'SCALAR'");
        sample_edit(&file, "'indices': 1", cases[i].members);
        gso_gltf *gltf = parse_forgiven(&file, "indices: the index 255 is the largest");
        assert_int_equal(gltf->meshes->primitive, cases[i].primitive);
        assert_int_equal(gltf->meshes->index_count, cases[i].count);
        assert_memory_equal(gltf->meshes->indices, cases[i].list,
                            (size_t)cases[i].count * sizeof(uint32_t));
        gso_gltf_free(gltf);
        sample_edit(&file, cases[i].members, "'indices': 3");
        assert_rejected(&file, GSO_ERROR_FORMAT, "the index 255 is past the 4 vertices");
    }
}

static void mappings_to_what_was_pruned_are_ignored(void **state)
{
    (void)state;
    sample file;
    sample_open(&file);
    sample_add(&file, "'extensions': {'KHR_materials_variants': {'variants': [{'name': 'one'}]}}");
    sample_edit(&file, "'material': 0",
                "'extensions': {'KHR_materials_variants': {'mappings': ["
                "{'material': 1, 'variants': [0]}, {'material': 0, 'variants': [4, 0]}]}}");
    gso_gltf *gltf = parse_forgiven(&file, "mappings[0].material: the index 1 is past a list of 1");
    assert_int_equal(gltf->blueprint.parts->mapping_count, 1);
    assert_int_equal(gltf->blueprint.parts->mappings->material, 0);
    gso_gltf_free(gltf);
}

static void a_buffer_that_is_cut_short_says_so(void **state)
{
    (void)state;
    sample file;
    sample_open(&file);
    file.files[0].size = 70;
    assert_rejected(&file, GSO_ERROR_FORMAT, "buffers[0].byteLength is 4096, but there are 70");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_that_are_not_finite_get_defaults),
        cmocka_unit_test(vectors_are_cut_or_filled),
        cmocka_unit_test(colours_of_integers_are_fractions),
        cmocka_unit_test(influences_and_weights_are_mended),
        cmocka_unit_test(what_is_empty_or_unused_is_left_out),
        cmocka_unit_test(the_largest_index_restarts_a_chain),
        cmocka_unit_test(mappings_to_what_was_pruned_are_ignored),
        cmocka_unit_test(a_buffer_that_is_cut_short_says_so),
    };
    return RUN_CPU_TESTS(tests);
}
