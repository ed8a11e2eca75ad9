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
    const int width = shrunk_length(from.width, hypot(transform->a, transform->b));
    const int height = shrunk_length(from.height, hypot(transform->c, transform->d));
    if (desc->filter == GSO_RESAMPLE_NEAREST || (width == from.width && height == from.height)) {
        return input;
    }
    transform->a *= (double)from.width / width;
    transform->b *= (double)from.width / width;
    transform->c *= (double)from.height / height;
    transform->d *= (double)from.height / height;
    return gso_step_resize(builder, input, width, height, desc->filter, desc->space);
}

static gso_word inverse_row(double x, double y, const matrix *transform, int length)
{
    const double offset = -(x * transform->e + y * transform->f);
    return (gso_word){.floats = {(float)x, (float)y, (float)offset, (float)length}};
}

int gso_step_warp(gso_builder *builder, int input, const gso_warp_desc *desc)
{
    matrix forward = checked_matrix(builder, desc->transform);
    if (builder->failed) {
        return 0;
    }
    input = shrink(builder, gso_step_for_filter(builder, input, desc->space), &forward, desc);
    const double area = forward.a * forward.d - forward.b * forward.c;
    if (fabs(area) < 1e-12) {
        return gso_step_color(builder, desc->width, desc->height, (gso_color){0});
    }
    const bool sharp = desc->filter == GSO_RESAMPLE_NEAREST;
    const bool cubic = !sharp && desc->filter != GSO_RESAMPLE_BILINEAR;
    gso_picture_node node = gso_build_derive(builder, &warp, input, 0);
    node.words[0] = inverse_row(forward.d / area, -forward.c / area, &forward, node.width);
    node.words[1] = inverse_row(-forward.b / area, forward.a / area, &forward, node.height);
    node.variants[0] = cubic ? "cubic" : gso_resample_filter_name(desc->filter);
    node.stores_input = cubic;
    node.width = desc->width;
    node.height = desc->height;
    const int warped = gso_build_add(builder, &node);
    return cubic ? gso_step_settle(builder, warped, desc->space) : warped;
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

static int rotate_freely(gso_builder *builder, int input, double radians, gso_color_space space)
{
    const gso_rect from = gso_node_bounds(gso_build_node(builder, input));
    const double cosine = cos(radians);
    const double sine = sin(radians);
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
        .space = space,
    };
    return gso_step_warp(builder, input, &desc);
}

gso_picture gso_picture_rotate(gso_context *ctx, gso_picture picture, const gso_rotate_desc *desc)
{
    const gso_rotate_desc rotate = desc ? *desc : (gso_rotate_desc){0};
    gso_builder builder = gso_build_begin(ctx, picture.graph, "rotate");
    const int input = gso_build_input(&builder, picture);
    const gso_color_space space = gso_working_space(&builder, rotate.space, GSO_COLOR_SPACE_LINEAR);
    GSO_REQUIRE_DESC(&builder, &rotate);
    if (!gso_require_range(&builder, "the angle", rotate.angle, -1e6, 1e6)) {
        return gso_build_end(&builder, 0);
    }
    const double turns = rotate.angle / QUARTER_TURN;
    const bool is_square = fabs(turns - round(turns)) < 1e-6;
    return gso_build_end(&builder, is_square
                                       ? gso_step_quarter_turns(&builder, input, (int)round(turns))
                                       : rotate_freely(&builder, input, rotate.angle, space));
}
