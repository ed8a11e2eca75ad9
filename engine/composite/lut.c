/* Grading pictures with colour look-up tables. */
#include "kit/lut.h"

#include "composite/steps.h"

#include <gesso/picture_color.h>

#include <string.h>

static const gso_operation look_ups[GSO_CUBE_TABLES] = {
    {
        .name = "LUT",
        .file = "lut.glsl",
        .code = "return gso_look_up_1d(~0, @0(p), $0, $1);",
        .word_count = 2,
        .sampler_type = "sampler2D",
    },
    {
        .name = "LUT",
        .file = "lut.glsl",
        .code = "return gso_look_up_3d(~0, @0(p), $0, $1);",
        .word_count = 2,
        .sampler_type = "sampler3D",
    },
};

static const gso_operation fade = {
    .name = "LUT",
    .file = "color.glsl",
    .code = "return gso_clamp_straight(mix(@0(p), @1(p), $0.x), $0.y);",
    .word_count = 1,
};

static int look_up(gso_builder *builder, int input, const gso_lut_data *lut, int table)
{
    const gso_lut_domain domain = gso_lut_domain_of(&lut->tables[table]);
    gso_picture_node node = gso_build_derive(builder, &look_ups[table], input, 0);
    memcpy(node.words[0].floats, domain.scale, sizeof domain.scale);
    memcpy(node.words[1].floats, domain.low, sizeof domain.low);
    node.texture = gso_build_share_texture(builder, lut->textures[table]);
    return gso_build_add(builder, &node);
}

gso_picture gso_picture_grade(gso_context *ctx, gso_picture picture, const gso_grade_desc *desc)
{
    const gso_grade_desc grade = desc ? *desc : (gso_grade_desc){0};
    gso_builder builder = gso_build_begin(ctx, picture.graph, "grade");
    int input = gso_build_input(&builder, picture);
    const gso_color_space space = gso_working_space(&builder, grade.space, GSO_COLOR_SPACE_SRGB);
    const float strength = gso_float_or(grade.strength, 1.0f);
    GSO_REQUIRE_DESC(&builder, &grade);
    gso_require_range(&builder, "the strength", strength, 0.0, 1.0);
    const gso_lut_data *lut =
        builder.failed ? NULL : gso_object_get(ctx, &gso_lut_type, grade.lut.id);
    if (!gso_build_check(&builder, lut != NULL)) {
        return gso_build_end(&builder, 0);
    }
    input = gso_step_convert(&builder, input, space, false);
    int graded = input;
    for (int table = 0; table < GSO_CUBE_TABLES; table++) {
        graded = lut->tables[table].size ? look_up(&builder, graded, lut, table) : graded;
    }
    gso_picture_node node = gso_build_derive(&builder, &fade, input, graded);
    node.words[0] = (gso_word){.floats = {strength, gso_node_ceiling(&node)}};
    return gso_build_end(&builder, gso_build_add(&builder, &node));
}
