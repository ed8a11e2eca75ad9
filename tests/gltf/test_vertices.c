/* Morphed colours and UVs, and generated tangents, as the parser leaves them. */
#include "parsed.h"

#include <math.h>
#include <stdlib.h>

static void targets_have_colours_and_all_uvs(void **state)
{
    (void)state;
    sample file;
    sample_open(&file);
    sample_edit(&file, "'TEXCOORD_0': 2}",
                "'TEXCOORD_3': 2, 'COLOR_0': 0}, 'targets': [{'POSITION': 0}, {'COLOR_0': 0, "
                "'TEXCOORD_3': 2}]");
    gso_gltf *gltf = parse_accepted(&file);
    const gso_morph_target *targets = gltf->meshes->morph_targets;
    assert_string_equal(file.log, "");
    assert_null(targets[0].attributes);
    assert_memory_equal(&targets[1].attributes->colors[1], (&(gso_color){1, -1, 0, 0}),
                        sizeof(gso_color));
    assert_memory_equal(targets[1].attributes->uvs[3], gltf->meshes->uvs[3], 4 * sizeof(gso_vec2));
    gso_gltf_free(gltf);
}

/* In its second set of UVs, U runs up the quad and V to the left: a mirror image. */
static void open_bumpy(sample *file)
{
    static const float normals[] = {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1};
    static const float uvs[] = {0, 1, 0, 0, 1, 0, 1, 1};
    sample_open(file);
    SAMPLE_ADD_ARRAY(file, normals, "'componentType': 5126, 'count': 4, 'type': 'VEC3'");
    SAMPLE_ADD_ARRAY(file, uvs, "'componentType': 5126, 'count': 4, 'type': 'VEC2'");
    sample_edit(file, "'POSITION': 0", "'POSITION': 0, 'NORMAL': 3, 'TEXCOORD_1': 4");
    sample_add(file, "'images': [{'uri': '" SAMPLE_PNG_URI "'}], 'textures': [{'source': 0}]");
    sample_edit(file, "'name': 'paint'", "'normalTexture': {'index': 0, 'texCoord': 1}");
    file->desc.generate_tangents = true;
}

static void assert_tangents(sample *file, const gso_vec4 *expected)
{
    gso_gltf *gltf = parse_accepted(file);
    const gso_vec4 *tangents = gltf->meshes->tangents;
    assert_int_equal(tangents != NULL, expected != NULL);
    for (int i = 0; tangents && expected && i < 4; i++) {
        assert_near(tangents[i].x, expected->x, 1e-6);
        assert_near(tangents[i].y, expected->y, 1e-6);
        assert_near(tangents[i].w, expected->w, 0);
    }
    gso_gltf_free(gltf);
}

static void tangents_follow_the_normal_maps_uvs_on_request(void **state)
{
    (void)state;
    sample file;
    open_bumpy(&file);
    assert_tangents(&file, &(gso_vec4){0, 1, 0, -1});
    sample_edit(&file, "'texCoord': 1", "'texCoord': 0");
    assert_tangents(&file, &(gso_vec4){1, 0, 0, 1});
    file.desc.generate_tangents = false;
    assert_tangents(&file, NULL);
    open_bumpy(&file);
    sample_edit(&file, "normalTexture", "emissiveTexture");
    assert_tangents(&file, NULL);
    open_bumpy(&file);
    sample_edit(&file, "'NORMAL': 3, ", "");
    assert_tangents(&file, NULL);
}

static void generating_counts_against_the_limit(void **state)
{
    (void)state;
    sample file;
    open_bumpy(&file);
    sample_edit(&file, "{'bufferView': 1, 'componentType': 5123, 'count': 6",
                "{'componentType': 5123, 'count': 300000");
    file.desc.limits.max_decoded_size = 10 << 20;
    assert_rejected(&file, GSO_ERROR_LIMIT, "meshes[0].primitives[0]: ");
    file.desc.generate_tangents = false;
    assert_tangents(&file, NULL);
}

/* Blender has the real MikkTSpace. The file's own tangents are hidden by spoiling their name. */
static void tangents_match_blenders(void **state)
{
    (void)state;
    const test_path path =
        test_corpus_path("gltf/models/NormalTangentMirrorTest/NormalTangentMirrorTest.glb");
    size_t size = 0;
    char *bytes = test_read_file(path.text, &size);
    gso_gltf_desc desc = {path.text, bytes, size, .generate_tangents = true};
    gso_gltf *theirs = gso_gltf_parse(&desc, NULL);
    *strstr(bytes + 20, "TANGENT") = '_';
    gso_gltf *ours = gso_gltf_parse(&desc, NULL);
    assert_int_equal(ours->meshes->index_count, theirs->meshes->index_count);
    int mirrored = 0;
    for (int i = 0; i < ours->meshes->index_count; i++) {
        const gso_vec4 made = ours->meshes->tangents[ours->meshes->indices[i]];
        const gso_vec4 given = theirs->meshes->tangents[theirs->meshes->indices[i]];
        assert_near(fabsf(made.x - given.x) + fabsf(made.y - given.y) + fabsf(made.z - given.z), 0,
                    1e-3);
        assert_near(made.w, given.w, 0);
        mirrored += made.w < 0;
    }
    assert_in_range(mirrored, 1, ours->meshes->index_count - 1);
    gso_gltf_free(ours);
    gso_gltf_free(theirs);
    free(bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(targets_have_colours_and_all_uvs),
        cmocka_unit_test(tangents_follow_the_normal_maps_uvs_on_request),
        cmocka_unit_test(generating_counts_against_the_limit),
        cmocka_unit_test(tangents_match_blenders),
    };
    return RUN_CPU_TESTS(tests);
}
