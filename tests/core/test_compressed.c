/* Compressed blocks, and KTX2 files. The blocks are put together from each format's specification.
 */
#include "drawing.h"

#include <string.h>

/* Each is one flat colour. */
static const uint8_t bc1_red[8] = {0x00, 0xF8, 0x00, 0xF8};
static const uint8_t bc1_green[8] = {0xE0, 0x07, 0xE0, 0x07};
static const uint8_t bc1_blue[8] = {0x1F, 0x00, 0x1F, 0x00};

static pixel sample_level(gso_context *ctx, gso_texture texture, float level)
{
    const gso_pipeline pipeline =
        create_shading(ctx, "uniform sampler2D source; uniform float level;",
                       "textureLod(source, vec2(0.9), level)");
    return draw_pixel(ctx, (gso_draw_desc){pipeline, BINDINGS(gso_bind_texture("source", texture,
                                                                               (gso_sampler){0}),
                                                              gso_bind_float("level", level))});
}

static void blocks_decode_or_their_format_is_named(void **state)
{
    gso_context *ctx = test_context(state);
    static const struct {
        gso_format format;
        uint8_t block[16];
        int color[4];
    } cases[] = {
        {GSO_FORMAT_BC1, {0x00, 0xF8, 0x00, 0xF8}, {255, 0, 0, 255}},
        {GSO_FORMAT_BC3, {90, 90, [8] = 0xE0, 0x07, 0xE0, 0x07}, {0, 255, 0, 90}},
        {GSO_FORMAT_BC5, {40, 40, [8] = 200, 200}, {40, 200, 0, 255}},
        /* Mode 6, with every endpoint bit set. */
        {GSO_FORMAT_BC7,
         {0xC0, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0x01},
         {255, 255, 255, 255}},
        /* Individual mode: each 4-bit colour times 17, plus the smallest modifier, 2. */
        {GSO_FORMAT_ETC2_RGB, {0x11, 0x55, 0xAA}, {19, 87, 172, 255}},
        /* A void-extent block. */
        {GSO_FORMAT_ASTC_6X6,
         {0xFC, 0xFD, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 10, 10, 20, 20, 30, 30, 40, 40},
         {10, 20, 30, 40}},
    };
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        const gso_format_info *info = gso_format_describe(cases[index].format);
        const gso_texture texture = gso_texture_create(
            ctx, &(gso_texture_desc){0, cases[index].format, info->block_width, info->block_height,
                                     .data = cases[index].block});
        if (!gso_format_supports(ctx, cases[index].format, GSO_FORMAT_CAN_SAMPLE)) {
            assert_not_created(ctx, texture, GSO_ERROR_UNSUPPORTED, info->name);
            continue;
        }
        const int *color = cases[index].color;
        assert_color(sample_level(ctx, texture, 0.0f), color[0], color[1], color[2], color[3]);
    }
}

static void need_bc1(gso_context *ctx)
{
    if (!gso_format_supports(ctx, GSO_FORMAT_BC1, GSO_FORMAT_CAN_SAMPLE)) {
        skip();
    }
}

static void writes_follow_the_blocks(void **state)
{
    gso_context *ctx = test_context(state);
    need_bc1(ctx);
    const gso_texture texture =
        gso_texture_create(ctx, &(gso_texture_desc){0, GSO_FORMAT_BC1, 8, 8});
    assert_ok(ctx, gso_texture_write_region(ctx, texture, &(gso_texture_region){.x = 4, .y = 4},
                                            bc1_blue, 8));
    assert_color(sample_level(ctx, texture, 0.0f), 0, 0, 255, 255);
    uint8_t bytes[64] = {0};
    assert_refused(ctx,
                   gso_texture_write_region(ctx, texture, &(gso_texture_region){.x = 2}, bytes, 64),
                   GSO_ERROR_INVALID_ARGUMENT, "4x4 blocks");
    assert_refused(ctx, gso_texture_read(ctx, texture, bytes, 64), GSO_ERROR_UNSUPPORTED,
                   "compressed");
}

typedef struct ktx2 {
    uint8_t identifier[12];
    uint32_t format, type_size, width, height, depth, layer_count, face_count, level_count;
    uint32_t supercompression;
    uint32_t descriptor_offset, descriptor_size, keys_offset, keys_size;
    uint64_t global_offset, global_size;
    uint64_t levels[3][3];
    uint8_t descriptor[32];
    char keys[32];
    uint8_t data[64];
} ktx2;

static ktx2 make_file(uint32_t format, uint32_t width, uint32_t height)
{
    return (ktx2){{0xAB, 'K', 'T', 'X', ' ', '2', '0', 0xBB, '\r', '\n', 0x1A, '\n'},
                  format,
                  1,
                  width,
                  height,
                  .face_count = 1,
                  .level_count = 1,
                  .descriptor_offset = offsetof(ktx2, descriptor),
                  .descriptor_size = 32,
                  .descriptor = {32, [14] = 1}};
}

/* Levels are stored smallest first, so the offsets are given. */
static void put_level(ktx2 *file, int level, size_t offset, const void *bytes, size_t size)
{
    memcpy(file->data + offset, bytes, size);
    file->levels[level][0] = offsetof(ktx2, data) + offset;
    file->levels[level][1] = size;
    file->levels[level][2] = size;
}

static gso_texture load(gso_context *ctx, const ktx2 *file, size_t size)
{
    return gso_texture_load_ktx2(ctx, &(gso_ktx2_desc){"a.ktx2", file, size});
}

static void a_file_brings_its_mipmaps(void **state)
{
    gso_context *ctx = test_context(state);
    need_bc1(ctx);
    ktx2 file = make_file(133, 4, 4);
    file.level_count = 3;
    put_level(&file, 2, 0, bc1_blue, 8);
    put_level(&file, 1, 8, bc1_green, 8);
    put_level(&file, 0, 16, bc1_red, 8);
    const test_path path = test_write_file("levels.ktx2", &file, sizeof file);
    const gso_texture texture = gso_texture_load_ktx2(ctx, &(gso_ktx2_desc){.path = path.text});
    assert_created(ctx, texture);
    assert_color(sample_level(ctx, texture, 0.0f), 255, 0, 0, 255);
    assert_color(sample_level(ctx, texture, 1.0f), 0, 255, 0, 255);
    assert_color(sample_level(ctx, texture, 2.0f), 0, 0, 255, 255);
}

static void a_file_brings_its_faces_and_tags(void **state)
{
    gso_context *ctx = test_context(state);
    const char faces[] = "aaaabbbbccccddddeeeeffff";
    ktx2 file = make_file(43, 1, 1);
    file.face_count = 6;
    file.descriptor[14] = 2;
    file.descriptor[15] = 1;
    put_level(&file, 0, 0, faces, 24);
    const gso_texture texture = load(ctx, &file, sizeof file);
    gso_texture_info info;
    assert_ok(ctx, gso_texture_get_info(ctx, texture, &info));
    assert_int_equal(info.kind, GSO_TEXTURE_CUBE);
    assert_int_equal(info.format, GSO_FORMAT_RGBA8_SRGB);
    assert_int_equal(info.alpha_mode, GSO_ALPHA_PREMULTIPLIED);
    char read[24];
    assert_ok(ctx, gso_texture_read(ctx, texture, read, 24));
    assert_memory_equal(read, faces, 24);
}

static void a_level_count_of_zero_generates_mipmaps(void **state)
{
    gso_context *ctx = test_context(state);
    ktx2 file = make_file(9, 2, 1);
    file.level_count = 0;
    put_level(&file, 0, 0, (uint8_t[]){40, 80}, 2);
    assert_color(sample_level(ctx, load(ctx, &file, sizeof file), 1.0f), 60, 0, 0, 255);
}

static void bad_files_are_refused_by_name(void **state)
{
    gso_context *ctx = test_context(state);
    ktx2 good = make_file(37, 4, 4);
    put_level(&good, 0, 0, (uint8_t[64]){1}, 64);
    for (size_t size = 0; size < sizeof good; size++) {
        assert_not_created(ctx, load(ctx, &good, size), GSO_ERROR_FORMAT, "a.ktx2: ");
    }
    ktx2 file = good;
    file.supercompression = 3;
    assert_not_created(ctx, load(ctx, &file, sizeof file), GSO_ERROR_UNSUPPORTED, "zlib");
    file.supercompression = 1;
    assert_not_created(ctx, load(ctx, &file, sizeof file), GSO_ERROR_UNSUPPORTED, "BasisLZ");
    file = good;
    file.descriptor[12] = 166;
    assert_not_created(ctx, load(ctx, &file, sizeof file), GSO_ERROR_FORMAT, "UASTC");
    file = good;
    file.width = file.height = 65536;
    assert_not_created(ctx, load(ctx, &file, sizeof file), GSO_ERROR_FORMAT, "65536x65536");
    file = good;
    file.keys_offset = offsetof(ktx2, keys);
    file.keys_size = 24;
    memcpy(file.keys, "\22\0\0\0KTXorientation\0ru", 22);
    assert_not_created(ctx, load(ctx, &file, sizeof file), GSO_ERROR_UNSUPPORTED, "KTXorientation");
    assert_not_created(ctx, gso_texture_load_ktx2(ctx, &(gso_ktx2_desc){"missing.ktx2"}),
                       GSO_ERROR_FILE, "missing.ktx2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(blocks_decode_or_their_format_is_named),
        GPU_TEST(writes_follow_the_blocks),
        GPU_TEST(a_file_brings_its_mipmaps),
        GPU_TEST(a_file_brings_its_faces_and_tags),
        GPU_TEST(a_level_count_of_zero_generates_mipmaps),
        GPU_TEST(bad_files_are_refused_by_name),
    };
    return RUN_GPU_TESTS(tests);
}
