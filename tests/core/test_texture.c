#include "drawing.h"
#include "gl_spy.h"

#include <glad/gl.h>

#include <stdlib.h>
#include <string.h>

static gso_texture create_texture(gso_context *ctx, gso_texture_desc desc)
{
    const gso_texture texture = gso_texture_create(ctx, &desc);
    assert_created(ctx, texture);
    return texture;
}

/* Random contents that the format holds exactly, or for integer depth to within a step. */
static void fill_randomly(gso_format format, unsigned char *bytes, size_t size, uint64_t *seed)
{
    const gso_format_info *info = gso_format_describe(format);
    const bool floats =
        info->channel_type == GSO_CHANNEL_FLOAT || info->channel_type == GSO_CHANNEL_DEPTH;
    const size_t step = floats ? (size_t)(info->block_size / info->channel_count) : 1;
    for (size_t offset = 0; offset < size; offset += step) {
        const float number = 0.01f + test_random_float(seed) * 0.98f;
        const uint16_t half = gso_half_from_float(number);
        const unsigned char byte = (unsigned char)test_random(seed);
        memcpy(bytes + offset,
               step == 4   ? (const void *)&number
               : step == 2 ? (const void *)&half
                           : &byte,
               step);
    }
}

static void assert_same_pixels(gso_format format, const void *actual, const void *expected,
                               size_t size)
{
    if (gso_format_describe(format)->channel_type != GSO_CHANNEL_DEPTH) {
        assert_memory_equal(actual, expected, size);
        return;
    }
    for (size_t index = 0; index < size / sizeof(float); index++) {
        assert_near(((const float *)actual)[index], ((const float *)expected)[index],
                    format == GSO_FORMAT_DEPTH16 ? 0x1p-15 : 0x1p-22);
    }
}

static void check_round_trip(gso_context *ctx, gso_texture_desc desc, uint64_t *seed)
{
    const size_t size = gso_format_size(desc.format, desc.width, desc.height, desc.depth);
    unsigned char *written = test_malloc(size);
    unsigned char *read = test_malloc(size);
    fill_randomly(desc.format, written, size, seed);
    desc.data = written;
    const gso_texture texture = create_texture(ctx, desc);
    assert_ok(ctx, gso_texture_read(ctx, texture, read, size));
    assert_same_pixels(desc.format, read, written, size);

    fill_randomly(desc.format, written, size, seed);
    const gso_readback readback = gso_readback_create(ctx, &(gso_readback_desc){0});
    assert_ok(ctx, gso_texture_write_async(ctx, texture, NULL, written, size));
    assert_ok(ctx, gso_readback_start_texture(ctx, readback, texture, NULL));
    assert_ok(ctx, gso_readback_collect(ctx, readback, read, size));
    assert_same_pixels(desc.format, read, written, size);
    test_free(written);
    test_free(read);
}

static void every_format_and_kind_comes_back_as_written(void **state)
{
    gso_context *ctx = test_context(state);
    uint64_t seed = 1;
    for (gso_format format = GSO_FORMAT_R8; gso_format_describe(format); format++) {
        if (gso_format_describe(format)->compressed ||
            (format == GSO_FORMAT_RGBA16 && !gso_format_supports(ctx, format, 0))) {
            continue;
        }
        check_round_trip(ctx, (gso_texture_desc){GSO_TEXTURE_2D, format, 5, 3, 1}, &seed);
        check_round_trip(ctx, (gso_texture_desc){GSO_TEXTURE_CUBE, format, 3, 3, 6}, &seed);
        check_round_trip(ctx, (gso_texture_desc){GSO_TEXTURE_ARRAY, format, 3, 2, 3}, &seed);
        if (format < GSO_FORMAT_DEPTH16) {
            check_round_trip(ctx, (gso_texture_desc){GSO_TEXTURE_3D, format, 3, 5, 2}, &seed);
        }
    }
}

static void rows_of_one_channel_are_not_padded(void **state)
{
    gso_context *ctx = test_context(state);
    uint8_t bytes[25];
    for (int index = 0; index < 25; index++) {
        bytes[index] = (uint8_t)index;
    }
    const gso_texture texture = create_texture(
        ctx, (gso_texture_desc){.format = GSO_FORMAT_R8, .width = 5, .height = 5, .data = bytes});
    const gso_draw_desc draw = {
        create_shading(ctx, "uniform sampler2D source;", "texelFetch(source, ivec2(0, 1), 0)"),
        BINDINGS(gso_bind_texture("source", texture, (gso_sampler){0}))};
    assert_color(draw_pixel(ctx, draw), 5, 0, 0, 255);
}

static void regions_honour_their_corner_and_stride(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_texture texture = create_texture(
        ctx, (gso_texture_desc){GSO_TEXTURE_ARRAY, GSO_FORMAT_RG8, 3, 3, 2, .level_count = 2});
    const gso_texture_region even = {.x = 1, .y = 1, .z = 1, .row_stride = 6};
    const gso_texture_region odd = {.z = 1, .width = 1, .height = 2, .row_stride = 3};
    assert_ok(ctx, gso_texture_write_region(ctx, texture, &even, "abcd..efgh", 10));
    assert_ok(ctx, gso_texture_write_region(ctx, texture, &odd, "12.34", 5));
    assert_ok(ctx, gso_texture_write_region(ctx, texture, &(gso_texture_region){1}, "wxyz", 4));

    char read[18];
    assert_ok(ctx, gso_texture_read_region(ctx, texture, &(gso_texture_region){.z = 1}, read, 18));
    assert_memory_equal(read, "12\0\0\0\00034abcd\0\0efgh", 18);
    memset(read, '-', sizeof read);
    assert_ok(ctx, gso_texture_read_region(ctx, texture, &even, read, 10));
    assert_memory_equal(read, "abcd--efgh-", 11);
    assert_ok(ctx, gso_texture_read_region(ctx, texture, &(gso_texture_region){1}, read, 4));
    assert_memory_equal(read, "wxyz", 4);

    assert_refused(ctx, gso_texture_write_region(ctx, texture, &even, read, 9),
                   GSO_ERROR_INVALID_ARGUMENT, "takes 10 bytes, and 9 were given");
    assert_refused(
        ctx,
        gso_texture_write_region(ctx, texture, &(gso_texture_region){.x = 2, .width = 2}, read, 18),
        GSO_ERROR_INVALID_ARGUMENT, "passes level 0's size of 3x3x2");
}

static void mipmaps_average_in_linear_light(void **state)
{
    gso_context *ctx = test_context(state);
    const uint8_t checker[4][4] = {
        {255, 255, 255, 255}, {0, 0, 0, 255}, {0, 0, 0, 255}, {255, 255, 255, 255}};
    gso_texture_desc desc = {
        .width = 2, .height = 2, .level_count = GSO_ALL_LEVELS, .data = checker};
    const gso_texture_region last = {.level = 1};
    uint8_t read[4];
    assert_ok(ctx, gso_texture_read_region(ctx, create_texture(ctx, desc), &last, read, 4));
    assert_pixel(read, 128, 128, 128, 255, 1);
    desc.format = GSO_FORMAT_RGBA8_SRGB;
    assert_ok(ctx, gso_texture_read_region(ctx, create_texture(ctx, desc), &last, read, 4));
    assert_pixel(read, 188, 188, 188, 255, 1);
    desc.format = GSO_FORMAT_RGBA8UI;
    assert_refused(ctx, gso_texture_generate_mipmaps(ctx, create_texture(ctx, desc)),
                   GSO_ERROR_UNSUPPORTED, "RGBA8UI");
}

enum {
    MOST_TEXELS = 160 * 160
};

/* Returns their size in bytes. */
static size_t read_mipmaps(gso_context *ctx, gso_texture texture, uint8_t *bytes)
{
    gso_texture_info info;
    assert_ok(ctx, gso_texture_get_info(ctx, texture, &info));
    size_t size = 0;
    for (int level = 1; level < info.level_count; level++) {
        const size_t level_size =
            gso_format_size(info.format, (info.width >> level) + !(info.width >> level),
                            (info.height >> level) + !(info.height >> level), 1);
        assert_ok(ctx, gso_texture_read_region(ctx, texture, &(gso_texture_region){.level = level},
                                               bytes + size, level_size));
        size += level_size;
    }
    return size;
}

/* On llvmpipe the CPU makes the first, and the driver the rest. */
static void first_mipmaps_are_as_later_ones(void **state)
{
    static const int sizes[][2] = {{128, 128}, {151, 135}, {1, 70}, {67, 1}, {3, 3}};
    static uint8_t pixels[4 * MOST_TEXELS];
    static uint8_t first[4 * MOST_TEXELS];
    static uint8_t later[4 * MOST_TEXELS];
    gso_context *ctx = test_context(state);
    uint64_t seed = 1;
    fill_randomly(GSO_FORMAT_RGBA8, pixels, sizeof pixels, &seed);
    for (int i = 0; i < GSO_COUNT(sizes); i++) {
        const gso_texture texture =
            create_texture(ctx, (gso_texture_desc){.format = GSO_FORMAT_RGBA8_SRGB,
                                                   .width = sizes[i][0],
                                                   .height = sizes[i][1],
                                                   .level_count = GSO_ALL_LEVELS,
                                                   .data = pixels});
        const size_t size = read_mipmaps(ctx, texture, first);
        assert_ok(ctx, gso_texture_generate_mipmaps(ctx, texture));
        assert_int_equal(read_mipmaps(ctx, texture, later), size);
        for (size_t byte = 0; byte < size; byte++) {
            assert_near(first[byte], later[byte], 1);
        }
    }
}

static void pixels_are_copied_on_the_gpu(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_texture_desc desc = {.width = 2, .height = 2};
    const gso_texture first = create_texture(ctx, desc);
    const gso_texture second = create_texture(ctx, desc);
    const gso_buffer buffer = create_buffer(ctx, 0, "....aaaabbbbccccdddd", 20);
    assert_ok(ctx, gso_texture_copy_from_buffer(ctx, first, NULL, buffer, 4));
    assert_ok(ctx, gso_texture_copy(ctx, second, &(gso_texture_region){.x = 1}, first,
                                    &(gso_texture_region){.width = 1}));
    assert_ok(ctx, gso_texture_copy_to_buffer(ctx, second, NULL, buffer, 0));
    char read[20];
    assert_ok(ctx, gso_buffer_read(ctx, buffer, 0, read, 20));
    assert_memory_equal(read, "\0\0\0\0aaaa\0\0\0\0ccccdddd", 20);

    assert_refused(ctx, gso_texture_copy_to_buffer(ctx, first, NULL, buffer, 8),
                   GSO_ERROR_INVALID_ARGUMENT, "passes its size");
    assert_refused(ctx, gso_texture_copy(ctx, first, NULL, first, NULL), GSO_ERROR_INVALID_ARGUMENT,
                   "different levels or layers");
}

static void bad_shapes_are_refused_with_their_numbers(void **state)
{
    gso_context *ctx = test_recreate_context(state, (gso_context_desc){.max_texture_size = 64});
    const struct {
        gso_texture_desc desc;
        gso_result code;
        const char *text;
    } cases[] = {
        {{.width = 0, .height = 4, .label = "flat"},
         GSO_ERROR_INVALID_ARGUMENT,
         "\"flat\": its size of 0x4"},
        {{.width = 65, .height = 2}, GSO_ERROR_LIMIT, "65x2 passes the limit of 64"},
        {{GSO_TEXTURE_ARRAY, 0, 1, 1, INT32_MAX}, GSO_ERROR_LIMIT, "depth"},
        {{GSO_TEXTURE_CUBE, 0, 2, 3}, GSO_ERROR_INVALID_ARGUMENT, "square"},
        {{GSO_TEXTURE_2D, 0, 2, 2, 2}, GSO_ERROR_INVALID_ARGUMENT, "array or 3D"},
        {{GSO_TEXTURE_3D, GSO_FORMAT_DEPTH16, 2, 2}, GSO_ERROR_INVALID_ARGUMENT, "DEPTH16"},
        {{GSO_TEXTURE_2D, (gso_format)999, 2, 2}, GSO_ERROR_INVALID_ARGUMENT, "format 999"},
        {{.width = 4, .height = 4, .level_count = 4}, GSO_ERROR_INVALID_ARGUMENT, "room for 3"},
        {{.width = 1, .height = 1, .data = "ab", .data_size = 2},
         GSO_ERROR_INVALID_ARGUMENT,
         "4 bytes"},
    };
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        assert_not_created(ctx, gso_texture_create(ctx, &cases[index].desc), cases[index].code,
                           cases[index].text);
    }
    assert_int_equal(gso_usage_total(ctx, "texture", NULL).count, 0);
}

static void tags_have_defaults_and_can_change(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_texture texture =
        create_texture(ctx, (gso_texture_desc){.width = 8, .height = 2, .level_count = -1});
    gso_texture_info info;
    assert_ok(ctx, gso_texture_get_info(ctx, texture, &info));
    assert_int_equal(info.level_count, 4);
    assert_int_equal(info.color_space, GSO_COLOR_SPACE_SRGB);
    assert_int_equal(info.alpha_mode, GSO_ALPHA_STRAIGHT);
    assert_ok(ctx, gso_texture_retag(ctx, texture, GSO_COLOR_SPACE_DATA, GSO_ALPHA_DEFAULT));
    assert_ok(ctx, gso_texture_get_info(ctx, texture, &info));
    assert_int_equal(info.color_space, GSO_COLOR_SPACE_DATA);
    assert_int_equal(info.alpha_mode, GSO_ALPHA_STRAIGHT);
}

static pixel sample_at(gso_context *ctx, gso_texture texture, gso_sampler_desc desc, float u)
{
    const gso_sampler sampler = gso_sampler_create(ctx, &desc);
    const gso_sampler shared = gso_sampler_share(ctx, sampler);
    assert_ok(ctx, gso_sampler_destroy(ctx, sampler));
    const gso_pipeline pipeline = create_shading(ctx, "uniform sampler2D source; uniform float u;",
                                                 "texture(source, vec2(u, 0.5))");
    return draw_pixel(
        ctx, (gso_draw_desc){pipeline, BINDINGS(gso_bind_texture("source", texture, shared),
                                                gso_bind_float("u", u))});
}

static void samplers_filter_and_wrap(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_texture ramp = create_texture(
        ctx, (gso_texture_desc){0, GSO_FORMAT_R8, 2, 1, .data = (uint8_t[]){0, 200}});
    const gso_sampler_desc nearest = {GSO_FILTER_NEAREST, GSO_FILTER_NEAREST};
    assert_color(sample_at(ctx, ramp, (gso_sampler_desc){0}, 0.375f), 50, 0, 0, 255);
    assert_color(sample_at(ctx, ramp, nearest, 0.375f), 0, 0, 0, 255);
    assert_color(sample_at(ctx, ramp, (gso_sampler_desc){0}, 1.25f), 200, 0, 0, 255);
    assert_color(sample_at(ctx, ramp, (gso_sampler_desc){.wrap_u = GSO_WRAP_REPEAT}, 1.25f), 0, 0,
                 0, 255);
    assert_color(sample_at(ctx, ramp, (gso_sampler_desc){.wrap_u = GSO_WRAP_MIRROR}, 1.625f), 50, 0,
                 0, 255);

    const gso_texture depth = create_texture(
        ctx, (gso_texture_desc){0, GSO_FORMAT_DEPTH32F, 1, 1, .data = (float[]){0.2f}});
    assert_int_equal(sample_at(ctx, depth, nearest, 0.5f).bytes[0], 51);
}

static void filtering_integers_is_refused(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_texture counts = create_texture(ctx, (gso_texture_desc){0, GSO_FORMAT_R32UI, 1, 1});
    const gso_sampler linear = gso_sampler_create(ctx, &(gso_sampler_desc){0});
    const gso_draw_desc draw = {
        create_shading(ctx, "uniform usampler2D counts;", "vec4(texture(counts, gso_uv))"),
        BINDINGS(gso_bind_texture("counts", counts, linear))};
    assert_ok(ctx, gso_pass_begin(ctx, &(gso_pass_desc){create_target(ctx, 1, 1)}));
    assert_refused(ctx, gso_draw(ctx, &draw), GSO_ERROR_INVALID_ARGUMENT, "cannot be filtered");
    assert_ok(ctx, gso_pass_end(ctx));
}

static void texels_far_into_a_wide_texture_are_exact(void **state)
{
    gso_context *ctx = test_context(state);
    static uint8_t stripes[4096];
    for (int index = 0; index < 4096; index++) {
        stripes[index] = index % 2 ? 255 : 0;
    }
    const gso_texture texture =
        create_texture(ctx, (gso_texture_desc){0, GSO_FORMAT_R8, 4096, 1, .data = stripes});
    const gso_target target = create_target(ctx, 8, 1);
    draw_once(ctx, target,
              (gso_draw_desc){
                  create_shading(ctx, "uniform sampler2D source;",
                                 "texture(source, vec2((4000.0 + 8.0 * gso_uv.x) / 4096.0, 0.5))"),
                  BINDINGS(gso_bind_texture("source", texture, (gso_sampler){0}))});
    for (int x = 0; x < 8; x++) {
        assert_color(read_pixel(ctx, target, x, 0), x % 2 ? 255 : 0, 0, 0, 255);
    }
}

/* Otherwise NVIDIA's driver reads in software, which takes seconds for a 4K frame. */
static void a_complete_framebuffer_is_bound_for_drawing_while_pixels_are_read(void **state)
{
    gso_context *ctx = test_context(state);
    const uint8_t written[4] = {1, 2, 3, 4};
    const gso_texture texture =
        create_texture(ctx, (gso_texture_desc){.width = 1, .height = 1, .data = written});
    uint8_t read[4] = {0};
    assert_ok(ctx, gso_texture_read(ctx, texture, read, sizeof read));
    assert_memory_equal(read, written, sizeof read);
    assert_int_equal(gl_spy_draw_status_at_read(), GL_FRAMEBUFFER_COMPLETE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(every_format_and_kind_comes_back_as_written),
        GPU_TEST(rows_of_one_channel_are_not_padded),
        GPU_TEST(regions_honour_their_corner_and_stride),
        GPU_TEST(mipmaps_average_in_linear_light),
        GPU_TEST(first_mipmaps_are_as_later_ones),
        GPU_TEST(pixels_are_copied_on_the_gpu),
        GPU_TEST(bad_shapes_are_refused_with_their_numbers),
        GPU_TEST(tags_have_defaults_and_can_change),
        GPU_TEST(samplers_filter_and_wrap),
        GPU_TEST(filtering_integers_is_refused),
        GPU_TEST(texels_far_into_a_wide_texture_are_exact),
        GPU_TEST(a_complete_framebuffer_is_bound_for_drawing_while_pixels_are_read),
    };
    return RUN_GPU_TESTS(tests);
}
