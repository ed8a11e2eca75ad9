/* The many ways in which a file can store the same geometry. */
#include "staging.h"

#include <locale.h>
#include <stdio.h>

#ifdef TEST_HAS_MESHOPT
#include <meshoptimizer.h>
#endif

static const float quad[] = {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0};

/* Turned and textured, so that any wrong vertex shows. */
static void open_turned(sample *file)
{
    sample_open(file);
    paint_sample(file, "'uri': '" SAMPLE_PNG_URI "'");
    sample_edit(file, "{'mesh': 0}",
                "{'mesh': 0, 'rotation': [0, 0, 0.28, 0.96], 'scale': [0.5, 0.5, 0.5]}");
}

static void assert_same_picture(stage *set, sample *file)
{
    sample plain;
    open_turned(&plain);
    draw_sample(set, &plain);
    assert_pixel(stage_at(set, -0.3, 0), 255, 0, 0, 255, 0);
    assert_pixel(stage_at(set, 0.3, 0), 0, 0, 255, 255, 0);
    stage other = *set;
    draw_sample(&other, file);
    assert_memory_equal(set->pixels, other.pixels, sizeof set->pixels);
}

static void interleaved_vertices_match_packed_ones(void **state)
{
    stage set;
    sample file;
    open_both(&set, &file, state);
    open_turned(&file);
    const float vertices[] = {0, 1, 9, -1, -1, 0, 1, 1, 9, 1,  -1, 0,
                              1, 0, 9, 1,  1,  0, 0, 0, 9, -1, 1,  0};
    const int view = sample_add_view(&file, vertices, sizeof vertices, "'byteStride': 24");
    sample_add_accessor(&file, view,
                        "'byteOffset': 12, 'componentType': 5126, 'count': 4, 'type': 'VEC3'");
    sample_add_accessor(&file, view, "'componentType': 5126, 'count': 4, 'type': 'VEC2'");
    sample_edit(&file, "'POSITION': 0, 'TEXCOORD_0': 2", "'POSITION': 3, 'TEXCOORD_0': 4");
    assert_same_picture(&set, &file);
}

static void every_component_type_gives_the_same_quad(void **state)
{
    static const int8_t bytes[] = {-128, -127, 0, 127, -128, 0, 127, 127, 0, -127, 127, 0};
    static const int16_t shorts[] = {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0};
    static const uint8_t byte_uvs[] = {0, 255, 255, 255, 255, 0, 0, 0};
    static const uint16_t short_uvs[] = {0, 65535, 65535, 65535, 65535, 0, 0, 0};
    static const uint8_t byte_indices[] = {0, 1, 2, 0, 2, 3};
    static const uint32_t long_indices[] = {0, 1, 2, 0, 2, 3};
    stage set;
    sample file;
    open_both(&set, &file, state);
    open_turned(&file);
    SAMPLE_ADD_ARRAY(&file, bytes,
                     "'componentType': 5120, 'normalized': true, 'count': 4, 'type': 'VEC3'");
    SAMPLE_ADD_ARRAY(&file, byte_uvs,
                     "'componentType': 5121, 'normalized': true, 'count': 4, 'type': 'VEC2'");
    SAMPLE_ADD_ARRAY(&file, byte_indices, "'componentType': 5121, 'count': 6, 'type': 'SCALAR'");
    SAMPLE_ADD_ARRAY(&file, shorts, "'componentType': 5122, 'count': 4, 'type': 'VEC3'");
    SAMPLE_ADD_ARRAY(&file, short_uvs,
                     "'componentType': 5123, 'normalized': true, 'count': 4, 'type': 'VEC2'");
    SAMPLE_ADD_ARRAY(&file, long_indices, "'componentType': 5125, 'count': 6, 'type': 'SCALAR'");
    sample_edit(&file, "0, 'TEXCOORD_0': 2}, 'indices': 1", "3, 'TEXCOORD_0': 4}, 'indices': 5");
    assert_same_picture(&set, &file);
    sample_edit(&file, "3, 'TEXCOORD_0': 4}, 'indices': 5", "6, 'TEXCOORD_0': 7}, 'indices': 8");
    assert_same_picture(&set, &file);
}

static void sparse_values_replace_zeroes_and_data(void **state)
{
    stage set;
    sample file;
    open_both(&set, &file, state);
    open_turned(&file);
    sample_add_view(&file, (const uint8_t[]){0, 1, 2, 3}, 4, "");
    sample_add_view(&file, quad, sizeof quad, "");
    sample_edit(&file, "'count': 4",
                "'count': 4, 'sparse': {'count': 2, 'values': {'bufferView': 4},"
                "'indices': {'bufferView': 3, 'componentType': 5121}}");
    memset(file.data, 0, 2 * sizeof(gso_vec3));
    assert_same_picture(&set, &file);
    sample_edit(&file, "'bufferView': 0, ", "");
    sample_edit(&file, "'count': 2", "'count': 4");
    assert_same_picture(&set, &file);
}

static void a_primitive_takes_its_part_of_shared_vertices(void **state)
{
    stage set;
    sample file;
    open_both(&set, &file, state);
    sample_edit(&file, "'count': 6", "'count': 3");
    memcpy(file.data + sizeof quad, (const uint16_t[]){1, 2, 3}, 3 * sizeof(uint16_t));
    draw_sample(&set, &file);
    assert_grey(stage_at(&set, 0.5, 0.5), 1, 0);
    assert_empty(stage_at(&set, -0.5, -0.5));
}

static int covered_pixels(const stage *set)
{
    int count = 0;
    for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
        count += set->pixels[i / STAGE_SIZE][i % STAGE_SIZE][3] == 255;
    }
    return count;
}

static void every_primitive_mode_is_drawn(void **state)
{
    /* The corners are at the centres of pixels 15 apart. A strip of these is one triangle and a
     * back face. */
    static const int pixels[] = {4, 30, 60, 45, 112, 112, 225};
    static const int slack[] = {0, 2, 1, 1, 8, 8, 0};
    stage set;
    sample file;
    for (int mode = 0; mode < GSO_COUNT(pixels); mode++) {
        char members[32];
        open_both(&set, &file, state);
        snprintf(members, sizeof members, "'mode': %d", mode);
        sample_edit(&file, "'indices': 1", members);
        sample_edit(&file, "{'mesh': 0}", "{'mesh': 0, 'scale': [0.46875, 0.46875, 1]}");
        draw_sample(&set, &file);
        assert_near(covered_pixels(&set), pixels[mode], slack[mode]);
    }
}

static void a_cube_without_normals_is_flat_shaded(void **state)
{
    static const uint8_t indices[] = {1, 3, 7, 1, 7, 5, 0, 4, 6, 0, 6, 2, 2, 6, 7, 2, 7, 3,
                                      0, 1, 5, 0, 5, 4, 4, 5, 7, 4, 7, 6, 0, 2, 3, 0, 3, 1};
    gso_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = (gso_vec3){i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1};
    }
    stage set;
    sample file;
    open_both(&set, &file, state);
    SAMPLE_ADD_ARRAY(&file, corners, "'componentType': 5126, 'count': 8, 'type': 'VEC3'");
    SAMPLE_ADD_ARRAY(&file, indices, "'componentType': 5121, 'count': 36, 'type': 'SCALAR'");
    sample_edit(&file, "0, 'TEXCOORD_0': 2}, 'indices': 1", "3}, 'indices': 4");
    set.render.view = GSO_VIEW_NORMAL;
    for (int face = 0; face < 6; face++) {
        float normal[3] = {0};
        normal[face / 2] = face % 2 ? -1.0f : 1.0f;
        set.render.camera = (gso_camera){.eye = {2 * normal[0], 2 * normal[1], 2 * normal[2]}};
        draw_sample(&set, &file);
        for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
            assert_pixel(set.pixels[i / STAGE_SIZE][i % STAGE_SIZE],
                         level_of(0.5 + 0.5 * normal[0]), level_of(0.5 + 0.5 * normal[1]),
                         level_of(0.5 + 0.5 * normal[2]), 255, 1);
        }
    }
}

static void spelling_and_locale_change_nothing(void **state)
{
    stage set;
    sample file;
    open_both(&set, &file, state);
    open_turned(&file);
    sample_edit(&file, "{", "\xEF\xBB\xBF\r\n\t{");
    sample_edit(&file, "]}\n", "]}");
    sample_edit(&file, "}],\n", "}]\r\n,\r\n");
    sample_edit(&file, "0.5, 0.5, 0.5", "5e-1, 0.05E+1, 0.500000000000000000000001");
    sample_edit(&file, "'count': 6", "'count': 1, '\\u0063ount': 6.0, 'sparse': null");
    if (!setlocale(LC_NUMERIC, "de_DE.UTF-8")) {
        print_message("no decimal-comma locale is installed: spellings only\n");
    }
    assert_same_picture(&set, &file);
    setlocale(LC_NUMERIC, "C");
}

static size_t append_chunk(unsigned char *to, const char *kind, const void *data, size_t size)
{
    for (int i = 0; i < 4; i++) {
        to[i] = (unsigned char)(size >> 8 * i);
        to[4 + i] = (unsigned char)kind[i];
    }
    memcpy(to + 8, data, size);
    return 8 + size;
}

static void a_glb_matches_its_gltf(void **state)
{
    static unsigned char glb[SAMPLE_TEXT_SIZE + SAMPLE_DATA_SIZE] = "glTF\2";
    stage set;
    sample file;
    open_both(&set, &file, state);
    open_turned(&file);
    sample_edit(&file, "'uri': 'data.bin', ", "");
    sample_requote(file.text);
    size_t size = 12;
    size += append_chunk(glb + size, "JSON", file.text, strlen(file.text));
    size += append_chunk(glb + size, "BIN", file.data, sizeof file.data);
    size += append_chunk(glb + size, "MORE", "later", 4);
    glb[8] = (unsigned char)size;
    glb[9] = (unsigned char)(size >> 8);
    file.desc = (gso_gltf_desc){.data = glb, .size = size};
    assert_same_picture(&set, &file);
    assert_created(
        set.ctx, gso_model_load(set.ctx, test_write_file("quad \xE2\x9D\xA4.glb", glb, size).text));
}

#ifdef TEST_HAS_MESHOPT
static void compress_view(sample *file, const char *view, const void *data, size_t size,
                          const char *members)
{
    char text[512];
    snprintf(text, sizeof text,
             "'buffer': 1, 'extensions': {'EXT_meshopt_compression': "
             "{'buffer': 0, 'byteOffset': %zu, 'byteLength': %zu, %s}}",
             file->data_size, size, members);
    sample_add_view(file, data, size, "");
    sample_edit(file, view, text);
}

static void meshopt_streams_match_plain_ones(void **state)
{
    stage set;
    sample file;
    open_both(&set, &file, state);
    open_turned(&file);
    sample_add(&file, "'extensionsRequired': ['EXT_meshopt_compression']");
    sample_edit(
        &file, "4096}",
        "4096}, {'byteLength': 64, 'extensions': {'EXT_meshopt_compression': {'fallback': true}}}");
    unsigned char packed[512];
    uint32_t filtered[12];
#if MESHOPTIMIZER_VERSION >= 200
    meshopt_encodeFilterExp(filtered, 4, sizeof(gso_vec3), 12, quad, meshopt_EncodeExpSharedVector);
#else
    meshopt_encodeFilterExp(filtered, 4, sizeof(gso_vec3), 12, quad);
#endif
    size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, filtered, 4, sizeof(gso_vec3));
    compress_view(&file, "'buffer': 0, 'byteOffset': 0", packed, size,
                  "'mode': 'ATTRIBUTES', 'filter': 'EXPONENTIAL', 'count': 4, 'byteStride': 12");
    const size_t index_start = file.data_size;
    size =
        meshopt_encodeIndexBuffer(packed, sizeof packed, (const unsigned[]){0, 1, 2, 0, 2, 3}, 6);
    compress_view(&file, "'buffer': 0, 'byteOffset': 48", packed, size,
                  "'mode': 'TRIANGLES', 'count': 6, 'byteStride': 2");
    memset(file.data, 0, 60);
    assert_same_picture(&set, &file);

    file.data[index_start] = 0;
    assert_null(sample_parse(&file));
    assert_error(&file.error, file.error.code, GSO_ERROR_FORMAT,
                 "bufferViews[1].extensions.EXT_meshopt_compression");
    sample_edit(&file, "'count': 4, 'byteStride'", "'count': 40000000, 'byteStride'");
    assert_null(sample_parse(&file));
    assert_error(&file.error, file.error.code, GSO_ERROR_FORMAT, "cannot hold");
}
#else
static void meshopt_streams_match_plain_ones(void **state)
{
    (void)state;
    skip();
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(interleaved_vertices_match_packed_ones),
        GPU_TEST(every_component_type_gives_the_same_quad),
        GPU_TEST(sparse_values_replace_zeroes_and_data),
        GPU_TEST(a_primitive_takes_its_part_of_shared_vertices),
        GPU_TEST(every_primitive_mode_is_drawn),
        GPU_TEST(a_cube_without_normals_is_flat_shaded),
        GPU_TEST(spelling_and_locale_change_nothing),
        GPU_TEST(a_glb_matches_its_gltf),
        GPU_TEST(meshopt_streams_match_plain_ones),
    };
    return RUN_GPU_TESTS(tests);
}
