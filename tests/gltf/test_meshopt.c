/* The meshopt codecs. The streams are meshoptimizer 1.0's, and the rest is from the specification.
 */
#include "parsed.h"

#include "gltf/geometry/meshopt.h"

#include <stdlib.h>

static const unsigned char version_1[] = {
    0xa1, 0x4d, 0x99, 0xba, 0x00, 0x80, 0x40, 0x02, 0x02, 0x20, 0x10, 0x02, 0x02, 0x08, 0x00, 0x02,
    0x00, 0x02, 0x06, 0x0a, 0x0e, 0x12, 0x16, 0x1a, 0x1e, 0x22, 0x26, 0x2a, 0x2e, 0x32, 0x36, 0x3a,
    0x3e, 0x42, 0x46, 0x4a, 0x4e, 0x52, 0x56, 0x5a, 0x5e, 0x62, 0x66, 0x6a, 0x6e, 0x72, 0x76, 0x7a,
    0x7e, 0x82, 0x86, 0x8a, 0x8e, 0x92, 0x96, 0x9a, 0x01, 0x00, 0x06, 0xff, 0xff, 0x15, 0x26, 0x66,
    0x66, 0x66, 0x66, 0x66, 0x66, 0x66, 0x66, 0x66, 0x00, 0x00, 0x2a, 0x03, 0x45, 0x61, 0x23, 0x45,
    0x61, 0x23, 0x45, 0x61, 0x23, 0x45, 0x61, 0x23, 0x45, 0x61, 0x23, 0x45, 0x61, 0x23, 0x45, 0x00,
    0x00, 0x00, 0x00, 0x15, 0x19, 0x99, 0x99, 0x99, 0x99, 0x99, 0x99, 0x99, 0x99, 0x99, 0x00, 0x00,
    0x00, 0x4d, 0x3f, 0x35, 0xd8, 0xc8, 0x15, 0x7a, 0x29, 0xb1, 0x62, 0x8d, 0x55, 0xec, 0x33, 0x9f,
    0xd2, 0xa4, 0x35, 0x3e, 0x09, 0x28, 0x84, 0xfd, 0xaf, 0x82, 0x81, 0xe6, 0x73, 0x98, 0x04, 0xc8,
    0x46, 0x29, 0x18, 0xba, 0x17, 0x3b, 0xce, 0x49, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,
    0x00, 0x00, 0x00, 0x00, 0x00, 0x01, 0x01, 0x00, 0x04, 0x00, 0x00, 0x80, 0x3f, 0x00, 0x01, 0x32};
static const unsigned char triangles[] = {
    0xe1, 0xf0, 0x10, 0x00, 0x13, 0xf0, 0x1f, 0x0e, 0x1f, 0xfe, 0xfe, 0xfe, 0x10,
    0x88, 0x0e, 0x03, 0xf9, 0xda, 0xb7, 0x08, 0x96, 0x00, 0x00, 0x76, 0x87, 0x56,
    0x67, 0x78, 0xa9, 0x86, 0x65, 0x89, 0x68, 0x98, 0x01, 0x69, 0x00, 0x00};
static const unsigned char sequence[] = {0xd1, 0x14, 0x04, 0xc1, 0x8b, 0x11, 0x04,
                                         0x05, 0x0e, 0x0a, 0x00, 0x00, 0x00, 0x00};

/* From a block of just its size, so that a sanitizer sees any read past it. */
static bool decode(gso_meshopt_stream stream, void *elements)
{
    unsigned char *copy = malloc(stream.bytes.size + (stream.bytes.size == 0));
    stream.bytes.data = memcpy(copy, stream.bytes.data, stream.bytes.size);
    assert_true(gso_meshopt_is_consistent(&stream));
    const bool decoded = gso_meshopt_decode(&stream, elements);
    free(copy);
    return decoded;
}

static const gso_meshopt_stream streams[] = {
    {{version_1, sizeof version_1}, GSO_MESHOPT_ATTRIBUTES, .count = 40, .stride = 12},
    {{triangles, sizeof triangles}, GSO_MESHOPT_TRIANGLES, .count = 36, .stride = 4},
    {{sequence, sizeof sequence}, GSO_MESHOPT_INDICES, .count = 7, .stride = 4},
};

static void version_1_has_three_kinds_of_delta(void **state)
{
    (void)state;
    assert_memory_equal(version_1 + sizeof version_1 - 3, "\x00\x01\x32", 3);
    uint32_t words[40][3];
    assert_true(decode(streams[0], words));
    for (uint32_t i = 0; i < 40; i++) {
        assert_int_equal(words[i][0],
                         i / 7 | (i * i << 8 & 0xff00) | (i == 9 ? 1U << 23 : 0) | i % 2 << 24);
        assert_int_equal(words[i][1], i % 2 ? (254 + i % 3) | 0x3ff0000 : 257 | 0x4000000);
        assert_int_equal(words[i][2], 0x3f800000 ^ i * i * i * 77 % 251 << 13);
    }
}

static void version_0_decodes_the_specifications_group(void **state)
{
    (void)state;
    static const unsigned char bytes[1 + 11 + 3 + 32] = {
        0xa0, 2, 0x17, 0x5f, 0xf0, 0xbc, 0x77, 0xa9, 0x21, 0x00, 0x34, 0xb5, [43] = 100, 1, 2, 3};
    static const int deltas[] = {-1, -4, -3, 26, -91, 0, -6, 6, -4, -4, 5, -5, 1, -1, 0, 0};
    uint8_t elements[16][4];
    assert_true(
        decode((gso_meshopt_stream){{bytes, sizeof bytes}, .count = 16, .stride = 4}, elements));
    int value = 100;
    for (int i = 0; i < 16; i++) {
        value += deltas[i];
        assert_pixel(elements[i], value, 1, 2, 3, 0);
    }
}

static void indices_decode_in_both_sizes(void **state)
{
    (void)state;
    static const uint32_t expected[][36] = {{0, 1,     2, 2, 1, 3,   2, 3,   4,   4,   3,   1,
                                             5, 6,     7, 7, 6, 900, 7, 900, 901, 901, 900, 899,
                                             8, 70000, 2, 9, 4, 7,   0, 1,   2,   2,   1,   3},
                                            {5, 6, 70000, 7, 70001, 3, 0}};
    for (int mode = 0; mode < 2; mode++) {
        gso_meshopt_stream stream = streams[1 + mode];
        uint32_t wide[36];
        uint16_t narrow[36];
        assert_true(decode(stream, wide));
        stream.stride = 2;
        assert_true(decode(stream, narrow));
        for (size_t i = 0; i < stream.count; i++) {
            assert_int_equal(wide[i], expected[mode][i]);
            assert_int_equal(narrow[i], expected[mode][i] & 0xffff);
        }
    }
}

static void cut_streams_and_wrong_counts_are_refused(void **state)
{
    (void)state;
    static unsigned char elements[300 * 12];
    for (int i = 0; i < GSO_COUNT(streams); i++) {
        gso_meshopt_stream stream = streams[i];
        while (stream.bytes.size-- > 0) {
            assert_false(decode(stream, elements));
        }
        stream = streams[i];
        for (stream.count = 3; stream.count <= 300; stream.count *= 100) {
            assert_false(decode(stream, elements));
        }
    }
}

static void assert_filtered(gso_meshopt_filter filter, size_t stride, const int input[4],
                            const int output[4])
{
    const size_t size = stride / 4;
    unsigned char element[8];
    for (size_t i = 0; i < 4; i++) {
        gso_meshopt_store(element + i * size, (uint32_t)input[i], size);
    }
    gso_meshopt_unfilter(&(gso_meshopt_stream){.filter = filter, .count = 1, .stride = stride},
                         element);
    for (size_t i = 0; i < 4; i++) {
        assert_int_equal(gso_read_little_endian(element + i * size, size),
                         (uint32_t)output[i] & ((1U << 8 * size) - 1));
    }
}

static void filters_follow_their_formulas(void **state)
{
    (void)state;
    static const struct {
        gso_meshopt_filter filter;
        size_t stride;
        int input[4];
        int output[4];
    } cases[] = {
        /* (3, 0, 4) / 5, and with the fold (-1, 4, -2) / sqrt(21). */
        {GSO_MESHOPT_OCTAHEDRAL, 4, {3, 0, 7, -127}, {76, 0, 102, -127}},
        {GSO_MESHOPT_OCTAHEDRAL, 8, {-3, 6, 7, 9}, {-7150, 28601, -14301, 9}},
        {GSO_MESHOPT_OCTAHEDRAL, 4, {0, 0, 0, 5}, {0, 0, 0, 5}},
        /* The largest is third, and 3 and -6 of 7 follow it, over the root of 2. */
        {GSO_MESHOPT_QUATERNION, 8, {3, -6, 0, 4 | 2}, {-19860, 0, 24097, 9930}},
        /* Of four bits: (10, 9, 4) and an alpha of 5 in three. Then of ten. */
        {GSO_MESHOPT_COLOR, 4, {8, 3, 1, 8 | 5}, {170, 153, 68, 187}},
        {GSO_MESHOPT_COLOR, 8, {682, -341, 0, 1023}, {21845, 43690, 65535, 65535}},
    };
    for (int i = 0; i < GSO_COUNT(cases); i++) {
        assert_filtered(cases[i].filter, cases[i].stride, cases[i].input, cases[i].output);
    }
    union {
        uint32_t bits[2];
        float numbers[2];
    } pair = {{0xfe000005, 0x03fffffd}};
    gso_meshopt_unfilter(
        &(gso_meshopt_stream){.filter = GSO_MESHOPT_EXPONENTIAL, .count = 1, .stride = 8},
        (unsigned char *)&pair);
    assert_near(pair.numbers[0], 1.25, 0);
    assert_near(pair.numbers[1], -24, 0);
}

/* Version 1 spends two bits on a plane of zeroes: far less than version 0. */
static void a_file_may_hold_a_thousandfold_view_within_its_limit(void **state)
{
    (void)state;
    unsigned char bytes[1 + 3 * 200 + 24] = {0xa1};
    memset(bytes + 1, 0xaa, 3 * 200);
    memcpy(bytes + sizeof bytes - 15, &(gso_vec3){1, 2, 3}, sizeof(gso_vec3));
    sample file;
    sample_open(&file);
    sample_add(&file, "'extensionsRequired': ['KHR_meshopt_compression']");
    sample_add_view(&file, bytes, sizeof bytes, "");
    sample_edit(&file, "'byteLength': 48",
                "'byteLength': 614400, 'extensions': {'KHR_meshopt_compression': {'buffer': 0, "
                "'byteOffset': 92,"
                "'byteLength': 625, 'mode': 'ATTRIBUTES', 'count': 51200, 'byteStride': 12}}");
    gso_gltf *gltf = parse_accepted(&file);
    assert_memory_equal(&gltf->meshes[0].positions[3], (&(gso_vec3){1, 2, 3}), sizeof(gso_vec3));
    gso_gltf_free(gltf);
    file.desc.limits.max_decoded_size = 600000;
    assert_rejected(&file, GSO_ERROR_LIMIT, "KHR_meshopt_compression: 614400 more bytes");
    sample_edit(&file, "'byteStride': 12", "'byteStride': 12, 'filter': 'COLOR'");
    file.desc.limits.max_decoded_size = 0;
    assert_rejected(&file, GSO_ERROR_FORMAT, "byteStride: 12 does not suit");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_has_three_kinds_of_delta),
        cmocka_unit_test(version_0_decodes_the_specifications_group),
        cmocka_unit_test(indices_decode_in_both_sizes),
        cmocka_unit_test(cut_streams_and_wrong_counts_are_refused),
        cmocka_unit_test(filters_follow_their_formulas),
        cmocka_unit_test(a_file_may_hold_a_thousandfold_view_within_its_limit),
    };
    return RUN_CPU_TESTS(tests);
}
