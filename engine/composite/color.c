/* Colour matrices and tone mapping. */
#include "composite/steps.h"

#include <gesso/picture_color.h>

#include <math.h>

static const gso_operation color_matrix = {
    .name = "colour matrix",
    .file = "color.glsl",
    .code = "return gso_clamp_straight(mat4($0, $1, $2, $3) * @0(p) + $4, %0);",
    .word_count = 5,
};

static const gso_operation tone_map = {
    .name = "tone map",
    .file = "color.glsl",
    .code = "vec4 color = @0(p);\n"
            "return vec4(%0(clamp(color.rgb * $0.x, 0.0, 1e18)), color.a);",
    .word_count = 1,
};

static int add_matrix(gso_builder *builder, int input, const gso_color_matrix_desc *desc)
{
    const gso_color_space space = gso_working_space(builder, desc->space, GSO_COLOR_SPACE_SRGB);
    input = gso_step_convert(builder, input, space, false);
    gso_picture_node node = gso_build_derive(builder, &color_matrix, input, 0);
    node.variants[0] = node.bright ? "1e30" : "1.0";
    for (int column = 0; column < 5; column++) {
        for (int row = 0; row < 4; row++) {
            gso_require_range(builder, "a weight", desc->rows[row][column], -GSO_LARGE_NUMBER,
                              GSO_LARGE_NUMBER);
            node.words[column].floats[row] = desc->rows[row][column];
        }
    }
    return gso_build_add(builder, &node);
}

gso_picture gso_picture_color_matrix(gso_context *ctx, gso_picture picture,
                                     const gso_color_matrix_desc *desc)
{
    gso_builder builder = gso_build_begin(ctx, picture.graph, "colour matrix");
    int node = gso_build_input(&builder, picture);
    if (desc && GSO_REQUIRE_DESC(&builder, desc)) {
        node = add_matrix(&builder, node, desc);
    }
    return gso_build_end(&builder, node);
}

/* The matrices of feColorMatrix's "saturate" and "hueRotate" are one family: grey, plus a part
 * that keeps the colour and a part that turns it. */
static float chroma_weight(int row, int column, float keep, float turn)
{
    static const float grey[3] = {0.213f, 0.715f, 0.072f};
    static const float turning[3][3] = {
        {-0.213f, -0.715f, 0.928f},
        {0.143f, 0.140f, -0.283f},
        {-0.787f, 0.715f, 0.072f},
    };
    const float identity = row == column ? 1.0f : 0.0f;
    return grey[column] + keep * (identity - grey[column]) + turn * turning[row][column];
}

static float checked_factor(gso_builder *builder, const char *name, gso_optional_float factor)
{
    const float value = gso_float_or(factor, 1.0f);
    gso_require_range(builder, name, value, 0.0, 1e6);
    return value;
}

gso_picture gso_picture_adjust(gso_context *ctx, gso_picture picture, const gso_adjust_desc *desc)
{
    const gso_adjust_desc adjust = desc ? *desc : (gso_adjust_desc){0};
    gso_builder builder = gso_build_begin(ctx, picture.graph, "adjust");
    const int input = gso_build_input(&builder, picture);
    GSO_REQUIRE_DESC(&builder, &adjust);
    const float brightness = checked_factor(&builder, "brightness", adjust.brightness);
    const float contrast = checked_factor(&builder, "contrast", adjust.contrast);
    const float saturation = checked_factor(&builder, "saturation", adjust.saturation);
    gso_require_range(&builder, "hue", adjust.hue, -1e6, 1e6);

    const float keep = saturation * cosf(adjust.hue);
    const float turn = saturation * sinf(adjust.hue);
    gso_color_matrix_desc matrix = {.space = adjust.space};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            matrix.rows[row][column] =
                brightness * contrast * chroma_weight(row, column, keep, turn);
        }
        matrix.rows[row][4] = 0.5f - 0.5f * contrast;
    }
    matrix.rows[3][3] = fminf(checked_factor(&builder, "opacity", adjust.opacity), 1.0f);
    return gso_build_end(&builder, add_matrix(&builder, input, &matrix));
}

gso_picture gso_picture_tone_map(gso_context *ctx, gso_picture picture,
                                 const gso_tone_map_desc *desc)
{
    static const char *const curves[] = {
        [GSO_TONE_MAP_DEFAULT] = "gso_tone_map_neutral",
        [GSO_TONE_MAP_NEUTRAL] = "gso_tone_map_neutral",
        [GSO_TONE_MAP_ACES] = "gso_tone_map_aces",
        [GSO_TONE_MAP_NONE] = "",
        [GSO_TONE_MAP_AGX] = "gso_tone_map_agx",
    };
    const gso_tone_map_desc settings = desc ? *desc : (gso_tone_map_desc){0};
    gso_builder builder = gso_build_begin(ctx, picture.graph, "tone map");
    int input = gso_build_input(&builder, picture);
    GSO_REQUIRE_DESC(&builder, &settings);
    if (!gso_require(&builder, (unsigned)settings.curve <= GSO_TONE_MAP_AGX,
                     "%d is not a gso_tone_map", (int)settings.curve)) {
        return gso_build_end(&builder, 0);
    }
    input = gso_step_convert(&builder, input, GSO_COLOR_SPACE_LINEAR, false);
    gso_picture_node node = gso_build_derive(&builder, &tone_map, input, 0);
    node.form.space = GSO_COLOR_SPACE_LINEAR;
    node.bright = settings.curve == GSO_TONE_MAP_NONE;
    node.variants[0] = curves[settings.curve];
    node.words[0].floats[0] = checked_factor(&builder, "exposure", settings.exposure);
    return gso_build_end(&builder, gso_build_add(&builder, &node));
}
