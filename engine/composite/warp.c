/* Affine transforms and rotation. */
#include "composite/steps.h"

#include <math.h>

#define QUARTER_TURN 1.5707963267948966
/* Interpolation alone aliases below this scale. */
#define LEAST_SCALE 0.75
#define FARTHEST (4.0 * GSO_MAX_PICTURE_SIZE)

typedef struct matrix {
    double a, b, c, d, e, f;
} matrix;

/* The stretch of one axis of the input that an area maps to, with room for the filter and for
 * the shader's rounding. */
static void span_of(const float row[3], gso_rect area, int *start, int *length)
{
    const double across = (double)row[0] * (area.x + 0.5 * area.width);
    const double down = (double)row[1] * (area.y + 0.5 * area.height);
    const double reach =
        0.5 * ((double)fabsf(row[0]) * area.width + (double)fabsf(row[1]) * area.height);
    const double centre = across + down + row[2];
    const double slack = 3.0 + 1e-6 * (fabs(across) + fabs(down) + fabsf(row[2]) + reach);
    *start = (int)fmin(fmax(floor(centre - reach - slack), -FARTHEST), FARTHEST);
    *length = (int)fmin(fmax(floor(centre + reach + slack), -FARTHEST), FARTHEST) - *start + 1;
}

static gso_rect warp_reads(const gso_picture_node *node, int input, gso_rect area)
{
    (void)input;
    gso_rect read;
    span_of(node->words[0].floats, area, &read.x, &read.width);
    span_of(node->words[1].floats, area, &read.y, &read.height);
    return read;
}

static const gso_operation warp = {
    .name = "warp",
    .kind = GSO_OPERATION_GATHER,
    .file = "warp.glsl",
    .code = "vec2 at = gso_warp_position(p, $0, $1);\n"
            "return gso_warp_%0(at, $0, $1);",
    .word_count = 2,
    .reads = warp_reads,
};

static matrix checked_matrix(gso_builder *builder, gso_affine given)
{
    const float values[] = {given.a, given.b, given.c, given.d, given.e, given.f};
    bool all_zero = true;
    for (int index = 0; index < GSO_COUNT(values); index++) {
        gso_require_range(builder, "a number of the transform", values[index], -FARTHEST, FARTHEST);
        all_zero = all_zero && values[index] == 0.0f;
    }
    return all_zero ? (matrix){.a = 1.0, .d = 1.0}
                    : (matrix){given.a, given.b, given.c, given.d, given.e, given.f};
}

static int shrunk_length(int length, double scale)
{
    return scale < LEAST_SCALE ? (int)fmax(ceil(length * scale), 1.0) : length;
}

/* Does most of the shrinking with a resize, and leaves the rest in `transform`. */
static int shrink(gso_builder *builder, int input, matrix *transform, const gso_warp_desc *desc)
{
    const gso_rect from = gso_node_bounds(gso_build_node(builder, input));
    const gso_resize_desc resize = {
        .width = shrunk_length(from.width, hypot(transform->a, transform->b)),
        .height = shrunk_length(from.height, hypot(transform->c, transform->d)),
        .filter = desc->filter,
        .space = desc->space,
        .anti_ringing = desc->anti_ringing,
    };
    transform->a *= (double)from.width / resize.width;
    transform->b *= (double)from.width / resize.width;
    transform->c *= (double)from.height / resize.height;
    transform->d *= (double)from.height / resize.height;
    /* If the resize stores its input, it stores the copy, which is dormant when the resize is. */
    const bool is_source = gso_build_node(builder, input)->format != GSO_FORMAT_DEFAULT;
    const int copy = is_source ? input : gso_step_copy(builder, input, false);
    const int resized = gso_step_copy(builder, gso_step_resize(builder, copy, &resize), true);
    return gso_step_choose(builder, input, resized,
                           resize.width != from.width || resize.height != from.height);
}

static gso_word inverse_row(double x, double y, const matrix *transform, int length)
{
    const double offset = -(x * transform->e + y * transform->f);
    return (gso_word){.floats = {(float)x, (float)y, (float)offset, (float)length}};
}

/* `input` is ready for a filter. */
static int add_warp(gso_builder *builder, int input, matrix forward, const gso_warp_desc *desc)
{
    if (fabs(forward.a * forward.d - forward.b * forward.c) < 1e-12) {
        forward = (matrix){.a = 1.0, .d = 1.0, .e = FARTHEST}; /* as little is seen of that */
    }
    const double area = forward.a * forward.d - forward.b * forward.c;
    const bool sharp = desc->filter == GSO_RESAMPLE_NEAREST;
    const bool cubic = !sharp && desc->filter != GSO_RESAMPLE_BILINEAR;
    const char *cubic_name = desc->anti_ringing ? "cubic_without_ringing" : "cubic";
    gso_picture_node node = gso_build_derive(builder, &warp, input, 0);
    node.words[0] = inverse_row(forward.d / area, -forward.c / area, &forward, node.width);
    node.words[1] = inverse_row(-forward.b / area, forward.a / area, &forward, node.height);
    node.variants[0] = cubic ? cubic_name : gso_resample_filter_name(desc->filter);
    node.stores_input = cubic;
    node.width = desc->width;
    node.height = desc->height;
    const int warped = gso_build_add(builder, &node);
    return cubic ? gso_step_settle(builder, warped, desc->space, true) : warped;
}

int gso_step_warp(gso_builder *builder, int input, const gso_warp_desc *desc)
{
    matrix forward = checked_matrix(builder, desc->transform);
    if (builder->failed) {
        return 0;
    }
    input = gso_step_for_filter(builder, input, desc->space);
    if (desc->filter != GSO_RESAMPLE_NEAREST) {
        input = shrink(builder, input, &forward, desc);
    }
    return add_warp(builder, input, forward, desc);
}

gso_picture gso_picture_warp(gso_context *ctx, gso_picture picture, const gso_warp_desc *desc)
{
    gso_warp_desc settings = desc ? *desc : (gso_warp_desc){0};
    gso_builder builder = gso_build_begin(ctx, picture.graph, "warp");
    const int input = gso_build_input(&builder, picture);
    const gso_picture_node *node = gso_build_node(&builder, input);
    settings.width = settings.width ? settings.width : node->width;
    settings.height = settings.height ? settings.height : node->height;
    settings.space = gso_working_space(&builder, settings.space, GSO_COLOR_SPACE_LINEAR);
    GSO_REQUIRE_DESC(&builder, &settings);
    gso_require_size(&builder, settings.width, settings.height);
    gso_require(&builder, gso_resample_filter_name(settings.filter) != NULL,
                "%d is not a gso_resample_filter", (int)settings.filter);
    return gso_build_end(&builder, gso_step_warp(&builder, input, &settings));
}

/* The result has the input's form, as that of a quarter turn has. */
static int rotate_freely(gso_builder *builder, int input, const gso_rotate_desc *rotate)
{
    const gso_form form = gso_build_node(builder, input)->form;
    const gso_rect from = gso_node_bounds(gso_build_node(builder, input));
    const double cosine = cos((double)rotate->angle);
    const double sine = sin((double)rotate->angle);
    const double width = ceil(fabs(cosine) * from.width + fabs(sine) * from.height - 1e-3);
    const double height = ceil(fabs(sine) * from.width + fabs(cosine) * from.height - 1e-3);
    if (!gso_require_size(builder, width, height)) {
        return 0;
    }
    const double x = 0.5 * (width - cosine * from.width + sine * from.height);
    const double y = 0.5 * (height - sine * from.width - cosine * from.height);
    const gso_warp_desc desc = {
        .transform = {(float)cosine, (float)sine, (float)-sine, (float)cosine, (float)x, (float)y},
        .width = (int)width,
        .height = (int)height,
        .space = rotate->space,
        .anti_ringing = rotate->anti_ringing,
    };
    const int warped = add_warp(builder, gso_step_for_filter(builder, input, desc.space),
                                checked_matrix(builder, desc.transform), &desc);
    return gso_step_convert(builder, warped, form.space, form.premultiplied);
}

gso_picture gso_picture_rotate(gso_context *ctx, gso_picture picture, const gso_rotate_desc *desc)
{
    gso_rotate_desc rotate = desc ? *desc : (gso_rotate_desc){0};
    gso_builder builder = gso_build_begin(ctx, picture.graph, "rotate");
    const int input = gso_build_input(&builder, picture);
    rotate.space = gso_working_space(&builder, rotate.space, GSO_COLOR_SPACE_LINEAR);
    GSO_REQUIRE_DESC(&builder, &rotate);
    if (!gso_require_range(&builder, "the angle", rotate.angle, -1e6, 1e6)) {
        return gso_build_end(&builder, 0);
    }
    const double turns = rotate.angle / QUARTER_TURN;
    const bool is_square = fabs(turns - round(turns)) < 1e-6;
    rotate.angle = is_square ? 0.0f : rotate.angle;
    const int square = gso_step_quarter_turns(&builder, input, (int)round(turns));
    const int oblique = rotate_freely(&builder, input, &rotate);
    return gso_build_end(&builder, gso_step_choose(&builder, square, oblique, !is_square));
}
