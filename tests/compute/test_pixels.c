/* Map kernels that write textures and targets. */
#include "fixtures.h"

#include <string.h>

enum {
    WIDTH = 37,
    HEIGHT = 19
};

static const char coordinates[] = "uniform float blue;\n"
                                  "vec4 gso_pixel(ivec2 p) {\n"
                                  "    return vec4(p, blue, 255.0) / 255.0;\n"
                                  "}\n";

static gso_texture create_texture(gso_context *ctx, gso_texture_desc desc)
{
    desc.width = WIDTH;
    desc.height = HEIGHT;
    const gso_texture texture = gso_texture_create(ctx, &desc);
    assert_created(ctx, texture);
    return texture;
}

static void a_region_is_written_and_the_rest_kept(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_kernel kernel = create_kernel(ctx, (gso_kernel_desc){.source = {coordinates}});
    FOR_EACH_LOWERING (ctx, lowering) {
        const gso_run_desc run = {.texture = create_texture(ctx, (gso_texture_desc){0}),
                                  .region = {.x = 3, .y = 2, .width = 17},
                                  BINDINGS(gso_bind_float("blue", 9.0f)),
                                  .lowering = *lowering};
        assert_ok(ctx, gso_kernel_run(ctx, kernel, &run));
        assert_int_equal(kernel_info(ctx, kernel).lowering, *lowering);
        uint8_t pixels[HEIGHT][WIDTH][4];
        assert_ok(ctx, gso_texture_read(ctx, run.texture, pixels, sizeof pixels));
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++) {
                const int inside = x >= 3 && x < 20 && y >= 2;
                assert_pixel(pixels[y][x], inside * x, inside * y, inside * 9, inside * 255, 0);
            }
        }
    }
}

static void the_lowering_follows_the_format(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_kernel kernel = create_kernel(
        ctx, (gso_kernel_desc){.source = {"vec4 gso_pixel(ivec2 p) { return vec4(0.2); }"}});
    const struct {
        gso_format format;
        int stored;
    } cases[] = {{GSO_FORMAT_RGBA8, 51}, {GSO_FORMAT_R8, 51}, {GSO_FORMAT_RGBA8_SRGB, 124}};
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        const gso_format format = cases[index].format;
        gso_run_desc run = {.texture = create_texture(ctx, (gso_texture_desc){.format = format})};
        assert_ok(ctx, gso_kernel_run(ctx, kernel, &run));
        uint8_t pixels[WIDTH * HEIGHT * 4];
        assert_ok(ctx, gso_texture_read(ctx, run.texture, pixels, sizeof pixels));
        assert_near(pixels[0], cases[index].stored, 1);

        const bool storable = gso_format_supports(ctx, format, GSO_FORMAT_CAN_STORE);
        assert_int_equal(kernel_info(ctx, kernel).lowering,
                         storable ? GSO_LOWERING_COMPUTE : GSO_LOWERING_FRAGMENT);
        run.lowering = GSO_LOWERING_COMPUTE;
        assert_int_equal(gso_kernel_run(ctx, kernel, &run),
                         storable ? GSO_OK : GSO_ERROR_UNSUPPORTED);
    }
}

static void voxels_fill_every_kind_of_texture(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_kernel_desc desc = {
        .kind = GSO_KERNEL_VOXELS,
        .source = {"ivec4 gso_voxel(ivec3 p) { return ivec4(p, -int(gso_size.z)); }"},
        .format = GSO_FORMAT_RGBA32I};
    const gso_kernel kernel = create_kernel(ctx, desc);
    FOR_EACH_LOWERING (ctx, lowering) {
        for (gso_texture_kind kind = GSO_TEXTURE_CUBE; kind <= GSO_TEXTURE_3D; kind++) {
            const int depth = kind == GSO_TEXTURE_3D ? 12 : 6;
            const gso_texture_desc volume = {kind, desc.format, 10, 10, depth, .level_count = 2};
            const gso_run_desc run = {.texture = gso_texture_create(ctx, &volume),
                                      .region = {.level = 1, .z = 2},
                                      .lowering = *lowering};
            assert_ok(ctx, gso_kernel_run(ctx, kernel, &run));
            int32_t voxels[6 * 5 * 5][4];
            assert_ok(ctx, gso_texture_read_region(ctx, run.texture, &(gso_texture_region){1},
                                                   voxels, sizeof voxels));
            for (int index = 0; index < GSO_COUNT(voxels); index++) {
                const int32_t written[4] = {index % 5, index / 5 % 5, index / 25, -4};
                assert_memory_equal(voxels[index], index >= 50 ? written : (int32_t[4]){0}, 16);
            }
        }
    }
}

static void a_kernel_reads_textures_buffers_and_blocks(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_kernel_desc desc = {
        .source = {"#include \"shift\"\n"
                   "uniform sampler2D picture;\n"
                   "layout(std140) uniform settings { uvec4 offset; };\n"
                   "uvec4 gso_pixel(ivec2 p) {\n"
                   "    uint red = uint(texelFetch(picture, p, 0).r * 255.0 + 0.5);\n"
                   "    return uvec4(shifted(table(red)) + offset.y);\n"
                   "}\n"},
        .defines = &(gso_define){"SHIFT", "8"},
        .define_count = 1,
        .includes = &(gso_shader_include){"shift", {"uint shifted(uint x) { return x << SHIFT; }"}},
        .include_count = 1,
        .inputs = {{"table", GSO_VALUE_UINT}},
        .format = GSO_FORMAT_R32UI};
    const gso_kernel kernel = create_kernel(ctx, desc);
    const gso_texture picture = gso_texture_create(
        ctx, &(gso_texture_desc){
                 .format = GSO_FORMAT_R8, .width = 1, .height = 2, .data = (uint8_t[]){2, 0}});
    const gso_buffer table = guarded_buffer(ctx, (uint32_t[]){0x111111, 0, 0xffffff}, 3);
    const uint32_t offset[4] = {0, 5};
    FOR_EACH_LOWERING (ctx, lowering) {
        const gso_texture_desc output = {.format = desc.format, .width = 1, .height = 2};
        const gso_run_desc run = {.texture = gso_texture_create(ctx, &output),
                                  BINDINGS(gso_bind_texture("picture", picture, (gso_sampler){0}),
                                           gso_bind_buffer("table", table, GSO_ACCESS_READ),
                                           gso_bind_block("settings", offset, sizeof offset)),
                                  .lowering = *lowering};
        assert_ok(ctx, gso_kernel_run(ctx, kernel, &run));
        uint32_t pixels[2];
        assert_ok(ctx, gso_texture_read(ctx, run.texture, pixels, sizeof pixels));
        assert_int_equal(pixels[0], 0xffffff05);
        assert_int_equal(pixels[1], 0x11111105);
    }
}

static void a_target_is_written_and_blended_into(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_kernel kernel = create_kernel(ctx, (gso_kernel_desc){.source = {coordinates}});
    for (int samples = 1; samples <= gso_context_capabilities(ctx)->max_samples && samples <= 4;
         samples *= 4) {
        gso_run_desc run = {
            .target = gso_target_create(ctx, &(gso_target_desc){WIDTH, HEIGHT, .samples = samples}),
            BINDINGS(gso_bind_float("blue", 50.0f))};
        assert_ok(ctx, gso_kernel_run(ctx, kernel, &run));
        run.blend = gso_blend_state_additive();
        run.region.y = 10;
        assert_ok(ctx, gso_kernel_run(ctx, kernel, &run));
        assert_int_equal(kernel_info(ctx, kernel).lowering, GSO_LOWERING_FRAGMENT);
        uint8_t pixels[HEIGHT][WIDTH][4];
        assert_ok(ctx, gso_target_read(ctx, run.target, pixels, sizeof pixels));
        assert_pixel(pixels[9][30], 30, 9, 50, 255, 0);
        assert_pixel(pixels[10][30], 60, 20, 100, 255, 0);
    }
}

static void errors_give_the_users_file_and_line(void **state)
{
    gso_context *ctx = test_context(state);
    const char code[] = "vec4 gso_pixel(ivec2 p) {\n\n    return missing;\n}\n";
    gso_kernel_desc desc = {.source = {code}, .label = "tint"};
    assert_not_created(ctx, gso_kernel_create(ctx, &desc), GSO_ERROR_SHADER, "tint:3:");
    const test_path path = test_write_file("tint.glsl", code, strlen(code));
    desc.source = (gso_shader_source){.path = path.text};
    assert_not_created(ctx, gso_kernel_create(ctx, &desc), GSO_ERROR_SHADER, "tint.glsl:3:");
    desc.source.path = "no-such-kernel.glsl";
    assert_not_created(ctx, gso_kernel_create(ctx, &desc), GSO_ERROR_FILE, "no-such-kernel.glsl");
    desc.source = (gso_shader_source){"vec4 other(ivec2 p) { return vec4(0.0); }"};
    assert_not_created(ctx, gso_kernel_create(ctx, &desc), GSO_ERROR_SHADER, "gso_pixel");
    assert_not_created(ctx, gso_kernel_create(ctx, &(gso_kernel_desc){0}),
                       GSO_ERROR_INVALID_ARGUMENT, "source");
}

static void bad_runs_are_refused_and_change_nothing(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_result invalid = GSO_ERROR_INVALID_ARGUMENT;
    const gso_kernel kernel = create_kernel(ctx, (gso_kernel_desc){.source = {coordinates}});
    const gso_texture texture = create_texture(ctx, (gso_texture_desc){0});
    const gso_texture integers =
        create_texture(ctx, (gso_texture_desc){.format = GSO_FORMAT_R32UI});
    const struct {
        gso_run_desc run;
        const char *message;
    } cases[] = {
        {{.texture = texture}, "blue"},
        {{.texture = texture, BINDINGS(gso_bind_int("blue", 1))}, "blue"},
        {{.texture = texture, BINDINGS(gso_bind_float("blue", 1), gso_bind_float("bleu", 1))},
         "bleu"},
        {{.texture = texture, BINDINGS(gso_bind_texture("in", texture, (gso_sampler){0}))},
         "cannot read"},
        {{.texture = texture, .region = {.x = 30, .width = 8}}, "not within 37 x 19"},
        {{.texture = texture, .region.level = 1}, "no level 1"},
        {{.texture = texture, .size = {4}}, "`size`"},
        {{.texture = integers}, "takes uvec4"},
        {{.binding_count = 0}, "`texture` or `target`"},
    };
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        assert_refused(ctx, gso_kernel_run(ctx, kernel, &cases[index].run), invalid,
                       cases[index].message);
    }
    uint8_t pixels[WIDTH * HEIGHT * 4];
    assert_ok(ctx, gso_texture_read(ctx, texture, pixels, sizeof pixels));
    assert_memory_equal(pixels, (uint8_t[sizeof pixels]){0}, sizeof pixels);
    assert_ok(ctx, gso_kernel_destroy(ctx, kernel));
    assert_int_equal(gso_kernel_run(ctx, kernel, &cases[0].run), GSO_ERROR_STALE_HANDLE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_region_is_written_and_the_rest_kept),
        GPU_TEST(the_lowering_follows_the_format),
        GPU_TEST(voxels_fill_every_kind_of_texture),
        GPU_TEST(a_kernel_reads_textures_buffers_and_blocks),
        GPU_TEST(a_target_is_written_and_blended_into),
        GPU_TEST(errors_give_the_users_file_and_line),
        GPU_TEST(bad_runs_are_refused_and_change_nothing),
    };
    return RUN_GPU_TESTS(tests);
}
