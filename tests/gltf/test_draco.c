/* Draco streams, and what exporters write around them. */
#include "parsed.h"

#include <stdio.h>

/* The sample's quad and its UVs, by draco_encoder 1.5.5: Edgebreaker, and quantised. */
static const unsigned char encoded_quad[] = {
    0x44, 0x52, 0x41, 0x43, 0x4f, 0x02, 0x02, 0x01, 0x01, 0x00, 0x00, 0x00, 0x04, 0x02, 0x01,
    0x02, 0x00, 0x00, 0x01, 0x1f, 0xff, 0x01, 0x11, 0xff, 0x01, 0x11, 0x02, 0xff, 0x00, 0x00,
    0x00, 0x00, 0x00, 0x01, 0x00, 0x09, 0x03, 0x00, 0x00, 0x02, 0x01, 0x03, 0x09, 0x02, 0x00,
    0x01, 0x02, 0x01, 0x01, 0x01, 0x00, 0x03, 0x03, 0x01, 0x30, 0x01, 0x10, 0x03, 0x00, 0x28,
    0x82, 0x98, 0x00, 0x00, 0x00, 0x00, 0x00, 0xff, 0x07, 0x00, 0x00, 0x00, 0x00, 0x80, 0xbf,
    0x00, 0x00, 0x80, 0xbf, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x40, 0x0b, 0x05, 0x01,
    0x01, 0x00, 0x03, 0x03, 0x01, 0x30, 0x01, 0x10, 0x03, 0x00, 0x24, 0x82, 0x26, 0x00, 0x02,
    0x00, 0x00, 0x00, 0x01, 0x01, 0x20, 0x00, 0x00, 0x00, 0x00, 0xff, 0x03, 0x00, 0x00, 0x00,
    0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x80, 0x3f, 0x0a};

static const gso_vec3 corners[] = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};

enum {
    DRACO_INT16 = 3,
    DRACO_UINT8 = 2,
    DRACO_FLOAT = 9,
    FACE_COUNT_AT = 13 /* in `encoded_quad` */
};

typedef struct stream {
    unsigned char bytes[512];
    size_t size;
} stream;

static void append(stream *to, const void *bytes, size_t size)
{
    memcpy(to->bytes + to->size, bytes, size);
    to->size += size;
}

#define APPEND(to, literal) append(to, literal, sizeof(literal) - 1)

/* The format can also list things plainly. `start` runs up to the attributes: the corners with the
 * id 0, and other values with the id 1. */
static stream plain_stream(const char *start, size_t start_size, int type, int components,
                           const void *values, size_t size)
{
    stream made = {0};
    append(&made, start, start_size);
    APPEND(&made, "\1\2\0\11\3\0\0");
    append(&made, (unsigned char[]){4, (unsigned char)type, (unsigned char)components, 0, 1, 0, 0},
           7);
    append(&made, corners, sizeof corners);
    append(&made, values, size);
    return made;
}

#define MESH "DRACO\2\2\1\0\0\0" FACES
#define FACES                                                                                      \
    "\2\4\1"                                                                                       \
    "\0\1\2\0\2\3"
#define CLOUD                                                                                      \
    "DRACO\2\3\0\0\0\0"                                                                            \
    "\4\0\0\0"
#define STREAM(start, type, components, values)                                                    \
    plain_stream(start, sizeof(start) - 1, type, components, values, sizeof(values))

static const float uvs[] = {0, 1, 1, 1, 1, 0, 0, 0};

/* The sample, with accessors that have no data. */
static void open_packed(sample *file, const void *bytes, size_t size)
{
    sample_open(file);
    sample_add(file, "'extensionsRequired': ['KHR_draco_mesh_compression']");
    sample_edit(file, "'bufferView': 0, ", "");
    sample_edit(file, "'bufferView': 1, ", "");
    sample_edit(file, "'bufferView': 2, ", "");
    sample_add_view(file, bytes, size, "");
    sample_edit(file, "'material': 0",
                "'material': 0, 'extensions': {'KHR_draco_mesh_compression':"
                " {'bufferView': 3, 'attributes': {'TEXCOORD_0': 1, 'POSITION': 0}}}");
}

static void open_stream(sample *file, stream made)
{
    open_packed(file, made.bytes, made.size);
}

static void assert_quad(const gso_mesh_desc *mesh)
{
    assert_int_equal(mesh->primitive, GSO_PRIMITIVE_TRIANGLES);
    assert_int_equal(mesh->vertex_count, 4);
    assert_int_equal(mesh->index_count, 6);
    for (int i = 0; i < 4; i++) {
        assert_near(mesh->uvs[0][i].x, 0.5 + 0.5 * mesh->positions[i].x, 1e-6);
        assert_near(mesh->uvs[0][i].y, 0.5 - 0.5 * mesh->positions[i].y, 1e-6);
    }
    for (int i = 0; i < 6; i += 3) {
        const gso_vec3 first = mesh->positions[mesh->indices[i]];
        const gso_vec3 normal =
            gso_vec3_cross(gso_vec3_subtract(mesh->positions[mesh->indices[i + 1]], first),
                           gso_vec3_subtract(mesh->positions[mesh->indices[i + 2]], first));
        assert_near(normal.z, 4, 1e-5);
    }
}

static void assert_one_quad(gso_gltf *gltf)
{
    assert_quad(gltf->meshes);
    gso_gltf_free(gltf);
}

static void both_kinds_of_mesh_give_the_quad(void **state)
{
    (void)state;
    sample file;
    open_packed(&file, encoded_quad, sizeof encoded_quad);
    file.desc.strict = true;
    assert_one_quad(parse_accepted(&file));
    open_stream(&file, STREAM(MESH, DRACO_FLOAT, 2, uvs));
    assert_one_quad(parse_accepted(&file));
    assert_string_equal(file.log, "");
}

static void the_stream_overrules_counts_strips_and_fallbacks(void **state)
{
    (void)state;
    sample file;
    open_packed(&file, encoded_quad, sizeof encoded_quad);
    sample_edit(&file, "'count': 4", "'count': 3");
    assert_one_quad(parse_forgiven(&file, "accessors[0].count: it is 3, but Draco's stream has 4"));
    sample_edit(&file, "'count': 3", "'count': 4, 'bufferView': 0");
    memset(file.data, 0, sizeof corners);
    sample_edit(&file, "'indices': 1", "'mode': 5");
    file.desc.limits.max_elements = 5;
    assert_one_quad(parse_accepted(&file));
    sample_edit(&file, "'mode': 5", "'indices': 1");
    assert_one_quad(parse_accepted(&file));
}

static void integers_are_normalised_as_their_accessor_says(void **state)
{
    (void)state;
    static const uint8_t bytes[] = {0, 255, 255, 255, 255, 0, 0, 0};
    static const int16_t shorts[] = {0, 32767, 32767, 32767, 32767, 0, 0, 0};
    static const int16_t whole[] = {0, 1, 1, 1, 1, 0, 0, 0};
    const char *floats = "5126, 'count': 4, 'type': 'VEC2'";
    sample file;
    open_stream(&file, STREAM(MESH, DRACO_UINT8, 2, bytes));
    sample_edit(&file, floats, "5121, 'normalized': true, 'count': 4, 'type': 'VEC2'");
    assert_one_quad(parse_accepted(&file));
    open_stream(&file, STREAM(MESH, DRACO_INT16, 2, shorts));
    sample_edit(&file, floats, "5122, 'normalized': true, 'count': 4, 'type': 'VEC2'");
    assert_one_quad(parse_accepted(&file));
    open_stream(&file, STREAM(MESH, DRACO_INT16, 2, whole));
    sample_edit(&file, floats, "5122, 'count': 4, 'type': 'VEC2'");
    assert_one_quad(parse_accepted(&file));
}

static void skins_and_morphs_may_lie_on_both_sides_of_the_stream(void **state)
{
    (void)state;
    static const uint8_t joints[16] = {[0] = 2, [4] = 200, [8] = 1};
    static const float weights[16] = {[0] = 1, [4] = 1, [8] = 1, [12] = 1};
    sample file;
    open_stream(&file, STREAM(MESH, DRACO_UINT8, 4, joints));
    SAMPLE_ADD_ARRAY(&file, weights, "'componentType': 5126, 'count': 4, 'type': 'VEC4'");
    SAMPLE_ADD_ARRAY(&file, corners, "'componentType': 5126, 'count': 4, 'type': 'VEC3'");
    sample_edit(&file, "'TEXCOORD_0': 2}",
                "'JOINTS_0': 2, 'WEIGHTS_0': 3}, 'targets': [{'POSITION': 4}]");
    sample_edit(&file, "'TEXCOORD_0': 1", "'JOINTS_0': 1");
    gso_gltf *gltf = parse_accepted(&file);
    assert_int_equal(gltf->meshes->joints[4], 200);
    assert_memory_equal(gltf->meshes->weights, weights, sizeof weights);
    assert_memory_equal(gltf->meshes->morph_targets->positions, corners, sizeof corners);
    gso_gltf_free(gltf);

    sample_edit(&file, "4, 'type': 'VEC3'}]", "3, 'type': 'VEC3'}]");
    gltf = parse_forgiven(&file, "targets[0].POSITION: it has 3 elements");
    assert_null(gltf->meshes->morph_targets->positions);
    gso_gltf_free(gltf);
}

static void primitives_may_share_a_stream_or_accessors(void **state)
{
    (void)state;
    static const float other_uvs[] = {7, 7, 7, 7, 7, 7, 7, 7};
    const stream other = STREAM(MESH, DRACO_FLOAT, 2, other_uvs);
    sample file;
    open_packed(&file, encoded_quad, sizeof encoded_quad);
    sample_add_view(&file, other.bytes, other.size, "");
    for (int view = 4; view >= 3; view--) {
        char text[256];
        snprintf(text, sizeof text,
                 "'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 2}, 'extensions':"
                 "{'KHR_draco_mesh_compression': {'bufferView': %d, 'attributes': {'POSITION': 0, "
                 "'TEXCOORD_0': 1}}}},",
                 view);
        sample_edit(&file, "'primitives': [", text);
    }
    gso_gltf *gltf = parse_accepted(&file);
    assert_quad(&gltf->meshes[0]);
    assert_memory_equal(gltf->meshes[1].uvs[0], other_uvs, sizeof other_uvs);
    assert_quad(&gltf->meshes[2]);
    gso_gltf_free(gltf);
}

static void a_point_cloud_has_no_indices(void **state)
{
    (void)state;
    sample file;
    open_stream(&file, STREAM(CLOUD, DRACO_FLOAT, 2, uvs));
    sample_edit(&file, "'indices': 1", "'indices': 1, 'mode': 0");
    gso_gltf *gltf = parse_accepted(&file);
    assert_int_equal(gltf->meshes->primitive, GSO_PRIMITIVE_POINTS);
    assert_null(gltf->meshes->indices);
    assert_memory_equal(gltf->meshes->positions, corners, sizeof corners);
    gso_gltf_free(gltf);
}

static void metadata_is_passed_over(void **state)
{
    (void)state;
    sample file;
    /* An attribute's entry a=b, and a group "g" that holds a group "h". */
    open_stream(&file, STREAM("DRACO\2\2\1\0\0\200"
                              "\1\0\1\1a\1b\0"
                              "\0\1\1g\0\1\1h\0\0" FACES,
                              DRACO_FLOAT, 2, uvs));
    assert_one_quad(parse_accepted(&file));
}

static void counts_are_checked_before_draco_allocates(void **state)
{
    (void)state;
    sample file;
    stream made = {0};
    append(&made, encoded_quad, FACE_COUNT_AT);
    APPEND(&made, "\200\200\200\100"); /* 2^27 faces */
    append(&made, encoded_quad + FACE_COUNT_AT + 1, sizeof encoded_quad - FACE_COUNT_AT - 1);
    open_stream(&file, made);
    assert_rejected(&file, GSO_ERROR_LIMIT, "KHR_draco_mesh_compression: 36507222016 more bytes");

    /* A million points, of which the second attribute is 255 wide. */
    open_stream(&file, STREAM("DRACO\2\3\0\0\0\0"
                              "\0\0\20\0",
                              DRACO_FLOAT, 255, uvs));
    file.desc.limits.max_decoded_size = 1 << 26;
    assert_rejected(&file, GSO_ERROR_LIMIT, "KHR_draco_mesh_compression: 4362076160 more bytes");
    open_stream(&file, STREAM("DRACO\2\3\0\0\0\0"
                              "\377\377\377\377",
                              DRACO_FLOAT, 2, uvs));
    assert_rejected(&file, GSO_ERROR_LIMIT, "2^29 points");
}

static void damage_is_reported_at_its_path(void **state)
{
    (void)state;
    sample file;
    for (size_t size = 1; size < sizeof encoded_quad; size++) {
        open_packed(&file, encoded_quad, size);
        assert_rejected(&file, GSO_ERROR_FORMAT,
                        "primitives[0].extensions.KHR_draco_mesh_compression: the compressed data");
    }
    open_stream(&file, STREAM("DRACO\2\2\1\0\0\0"
                              "\2\4\1"
                              "\0\1\2\0\2\4",
                              DRACO_FLOAT, 2, uvs));
    assert_rejected(&file, GSO_ERROR_FORMAT, "indices: the index 4 is past the 4 vertices");
    open_stream(&file, STREAM("DRACO\1\3\1\0\0\0" FACES, DRACO_FLOAT, 2, uvs));
    assert_rejected(&file, GSO_ERROR_UNSUPPORTED, "version 1.3");
    open_packed(&file, encoded_quad, sizeof encoded_quad);
    sample_edit(&file, "'TEXCOORD_0': 1", "'TEXCOORD_0': 5");
    assert_rejected(&file, GSO_ERROR_FORMAT, "attributes.TEXCOORD_0: the stream has no vectors");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_kinds_of_mesh_give_the_quad),
        cmocka_unit_test(the_stream_overrules_counts_strips_and_fallbacks),
        cmocka_unit_test(integers_are_normalised_as_their_accessor_says),
        cmocka_unit_test(skins_and_morphs_may_lie_on_both_sides_of_the_stream),
        cmocka_unit_test(primitives_may_share_a_stream_or_accessors),
        cmocka_unit_test(a_point_cloud_has_no_indices),
        cmocka_unit_test(metadata_is_passed_over),
        cmocka_unit_test(counts_are_checked_before_draco_allocates),
        cmocka_unit_test(damage_is_reported_at_its_path),
    };
    return RUN_CPU_TESTS(tests);
}
