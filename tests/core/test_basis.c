/* Basis Universal as textures. The driver decodes the blocks that it is turned into. */
#include "drawing.h"
#include "uastc_file.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct difference {
    int largest;
    double decibels; /* the peak signal to noise ratio */
} difference;

static gso_texture_info info_of(gso_context *ctx, gso_texture texture)
{
    gso_texture_info info;
    assert_ok(ctx, gso_texture_get_info(ctx, texture, &info));
    return info;
}

static gso_image read_level(gso_context *ctx, gso_texture texture, int level)
{
    const gso_texture_info info = info_of(ctx, texture);
    const gso_target target = create_target(ctx, info.width >> level, info.height >> level);
    const gso_pipeline pipeline =
        create_shading(ctx, "uniform sampler2D source; uniform int level;",
                       "texelFetch(source, ivec2(gl_FragCoord.xy), level)");
    draw_once(
        ctx, target,
        (gso_draw_desc){pipeline, BINDINGS(gso_bind_texture("source", texture, (gso_sampler){0}),
                                           gso_bind_int("level", level))});
    const size_t size = (size_t)(info.width >> level) * (size_t)(info.height >> level) * 4;
    gso_image image = {info.width >> level, info.height >> level, .pixels = malloc(size)};
    assert_ok(ctx, gso_target_read(ctx, target, image.pixels, size));
    return image;
}

static difference compare_level(gso_context *ctx, gso_texture first, gso_texture second, int level)
{
    const gso_image images[] = {read_level(ctx, first, level), read_level(ctx, second, level)};
    const int count = images[0].width * images[0].height * 4;
    difference found = {0};
    double squares = 0;
    for (int i = 0; i < count; i++) {
        const int step = abs(((uint8_t *)images[0].pixels)[i] - ((uint8_t *)images[1].pixels)[i]);
        found.largest = step > found.largest ? step : found.largest;
        squares += step * step;
    }
    found.decibels = 10 * log10(255.0 * 255.0 * count / fmax(squares, 1));
    free(images[0].pixels);
    free(images[1].pixels);
    return found;
}

static gso_texture load_as(gso_context *ctx, gso_ktx2_desc desc, gso_basis_target target)
{
    desc.basis_target = target;
    const gso_texture texture = gso_texture_load_ktx2(ctx, &desc);
    assert_created(ctx, texture);
    return texture;
}

static bool can_sample(gso_context *ctx, gso_format format)
{
    return gso_format_supports(ctx, format, GSO_FORMAT_CAN_SAMPLE);
}

/* ETC1S is a part of ETC2 and UASTC of ASTC, so those are exact, but for ETC2's alpha, which is
 * within a few steps. The other floors are what Basis Universal's own transcoder reaches, less a
 * decibel. */
static void each_target_keeps_the_picture(void **state)
{
    static const struct {
        const char *name;
        gso_basis_target target;
        gso_format format;
        double decibels; /* 0 for exact */
    } cases[] = {
        {"etc1s-opaque", GSO_BASIS_ETC2, GSO_FORMAT_ETC2_RGB, 0},
        {"etc1s-odd", GSO_BASIS_ETC2, GSO_FORMAT_ETC2_RGBA, 45},
        {"etc1s-alpha", GSO_BASIS_ETC2, GSO_FORMAT_ETC2_RGBA, 45},
        {"etc1s-opaque", GSO_BASIS_BC7, GSO_FORMAT_BC7, 36.4},
        {"etc1s-alpha", GSO_BASIS_BC7, GSO_FORMAT_BC7, 37},
        {"etc1s-opaque", GSO_BASIS_BC1_BC3, GSO_FORMAT_BC1_RGB, 36.4},
        {"etc1s-alpha", GSO_BASIS_BC1_BC3, GSO_FORMAT_BC3, 37},
        {"uastc-opaque", GSO_BASIS_ASTC, GSO_FORMAT_ASTC_4X4, 0},
        {"uastc-odd", GSO_BASIS_ASTC, GSO_FORMAT_ASTC_4X4, 0},
        {"uastc-opaque", GSO_BASIS_BC7, GSO_FORMAT_BC7, 48.1},
        {"uastc-opaque", GSO_BASIS_ETC2, GSO_FORMAT_ETC2_RGB, 19.6},
        {"uastc-opaque", GSO_BASIS_BC1_BC3, GSO_FORMAT_BC1_RGB, 27.4},
    };
    gso_context *ctx = test_context(state);
    for (int i = 0; i < GSO_COUNT(cases); i++) {
        char name[64];
        snprintf(name, sizeof name, "extensions/basis/%s.ktx2", cases[i].name);
        const test_path path = test_corpus_path(name);
        const gso_ktx2_desc desc = {path.text, .color_space = GSO_COLOR_SPACE_DATA};
        const gso_texture blocks = load_as(ctx, desc, cases[i].target);
        const gso_texture pixels = load_as(ctx, desc, GSO_BASIS_RGBA8);
        assert_int_equal(info_of(ctx, blocks).format == cases[i].format,
                         can_sample(ctx, cases[i].format));
        if (!can_sample(ctx, cases[i].format)) {
            continue;
        }
        const double decibels = compare_level(ctx, blocks, pixels, 0).decibels;
        if (decibels < cases[i].decibels) {
            fail_msg("%s as %s has %.1f dB", name, gso_format_describe(cases[i].format)->name,
                     decibels);
        }
        for (int level = 0;
             cases[i].decibels == 0 && level < info_of(ctx, blocks).level_count && level < 7;
             level++) {
            /* A driver may round ASTC through half floats. */
            assert_in_range(compare_level(ctx, blocks, pixels, level).largest, 0, 1);
        }
    }
}

/* Random bits reach every mode and pattern, which no encoder's output does. */
static void any_uastc_block_is_the_same_as_astc_and_near_as_bc7(void **state)
{
    gso_context *ctx = test_context(state);
    static uastc_file file;
    uastc_open(&file, 128, 128);
    file.transfer = KTX2_LINEAR;
    uint64_t seed = 5;
    for (int i = 0; i < UASTC_MOST_BLOCKS * 16; i++) {
        file.blocks[i / 16][i % 16] = (uint8_t)test_random(&seed);
    }
    const gso_ktx2_desc desc = {"random", &file, sizeof file};
    const gso_texture pixels = load_as(ctx, desc, GSO_BASIS_RGBA8);
    if (!can_sample(ctx, GSO_FORMAT_ASTC_4X4) && !can_sample(ctx, GSO_FORMAT_BC7)) {
        skip();
    }
    if (can_sample(ctx, GSO_FORMAT_ASTC_4X4)) {
        assert_in_range(compare_level(ctx, load_as(ctx, desc, GSO_BASIS_ASTC), pixels, 0).largest,
                        0, 1);
    }
    if (can_sample(ctx, GSO_FORMAT_BC7)) {
        /* Its coarsest mode has five bits for an endpoint, and its weights differ by 1 in 64. */
        const difference found = compare_level(ctx, load_as(ctx, desc, GSO_BASIS_BC7), pixels, 0);
        assert_in_range(found.largest, 0, 8 + 4);
    }
}

static void the_default_stays_compressed_and_keeps_its_colour_space(void **state)
{
    gso_context *ctx = test_context(state);
    static uastc_file file;
    uastc_open_halves(&file, 8, (uint8_t[]){188, 0, 0, 255}, (uint8_t[]){0, 0, 255, 128});
    const gso_texture texture = load_as(ctx, (gso_ktx2_desc){"halves", &file, sizeof file}, 0);
    const gso_format_info *format = gso_format_describe(info_of(ctx, texture).format);
    assert_true(format->srgb);
    if (can_sample(ctx, GSO_FORMAT_BC7_SRGB) || can_sample(ctx, GSO_FORMAT_ASTC_4X4_SRGB)) {
        assert_true(format->compressed);
        const gso_image image = read_level(ctx, texture, 0);
        assert_pixel(test_pixel_at(&image, 0, 0), 128, 0, 0, 255, 1);
        assert_pixel(test_pixel_at(&image, 7, 7), 0, 0, 255, 128, 1);
        free(image.pixels);
    }
}

static void generated_levels_average_light(void **state)
{
    gso_context *ctx = test_context(state);
    static uastc_file file;
    uastc_open_halves(&file, 8, (uint8_t[]){255, 0, 0, 255}, (uint8_t[]){0, 0, 255, 55});
    file.level_count = 0;
    for (gso_basis_target target = 0; target <= GSO_BASIS_BC1_BC3; target++) {
        const gso_texture texture =
            load_as(ctx, (gso_ktx2_desc){"halves", &file, sizeof file}, target);
        const gso_image last = read_level(ctx, texture, 3);
        const bool coarse = target >= GSO_BASIS_ETC2; /* five bits, near the top of sRGB's curve */
        assert_pixel(last.pixels, 128, 0, 128, 155, coarse ? 6 : 1);
        free(last.pixels);
    }
}

static void two_channels_and_six_faces_are_kept(void **state)
{
    gso_context *ctx = test_context(state);
    static uastc_file file;
    uastc_open(&file, 4, 4);
    file.transfer = KTX2_LINEAR;
    file.channels = UASTC_RED_AND_GREEN;
    file.face_count = 6;
    file.levels[0][1] = file.levels[0][2] = 6 * sizeof *file.blocks;
    for (uint8_t face = 0; face < 6; face++) {
        uastc_fill(file.blocks[face], (uint8_t[]){(uint8_t)(40 * face), 99, 7, 7});
    }
    const gso_pipeline pipeline =
        create_shading(ctx, "uniform samplerCube source;", "texture(source, vec3(0, 0, 1))");
    for (gso_basis_target target = 0; target <= GSO_BASIS_BC1_BC3; target++) {
        const gso_texture cube = load_as(ctx, (gso_ktx2_desc){"cube", &file, sizeof file}, target);
        const gso_draw_desc draw = {pipeline,
                                    BINDINGS(gso_bind_texture("source", cube, (gso_sampler){0}))};
        assert_color(draw_pixel(ctx, draw), 160, 99, 0, 255);
    }
}

static void limits_and_bad_targets_are_refused(void **state)
{
    gso_context *ctx = test_context(state);
    static uastc_file file;
    uastc_open(&file, 128, 128);
    gso_ktx2_desc desc = {"large", &file, sizeof file, .max_decoded_size = sizeof file.blocks};
    assert_not_created(ctx, gso_texture_load_ktx2(ctx, &desc), GSO_ERROR_LIMIT, "max_decoded_size");
    desc = (gso_ktx2_desc){"large", &file, sizeof file, .basis_target = (gso_basis_target)9};
    assert_not_created(ctx, gso_texture_load_ktx2(ctx, &desc), GSO_ERROR_INVALID_ARGUMENT,
                       "basis_target 9");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(each_target_keeps_the_picture),
        GPU_TEST(any_uastc_block_is_the_same_as_astc_and_near_as_bc7),
        GPU_TEST(the_default_stays_compressed_and_keeps_its_colour_space),
        GPU_TEST(generated_levels_average_light),
        GPU_TEST(two_channels_and_six_faces_are_kept),
        GPU_TEST(limits_and_bad_targets_are_refused),
    };
    return RUN_GPU_TESTS(tests);
}
