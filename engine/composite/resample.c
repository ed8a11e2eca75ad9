/* Weighted sums along one axis, and the resizes and blurs that are made of them. */
#include "composite/steps.h"

#include <gesso/picture_filters.h>

#include <math.h>

enum {
    BORDER = 2, /* pixels that reducing adds on each side: the outer ones see only the edge */
    MAX_FACTOR = 8
};

/* A blur is done at a lower resolution for as long as its sigma stays above this. */
#define LEAST_SIGMA 2.0
#define GAUSSIAN_RADIUS 4.0
#define SPLINE_RADIUS 1.5
#define SPLINE_VARIANCE 0.25

typedef struct filter_info {
    const char *name;
    double radius;
} filter_info;

static const filter_info filters[] = {
    [GSO_RESAMPLE_LANCZOS3] = {"lanczos3", 3.0},
    [GSO_RESAMPLE_NEAREST] = {"nearest", 0.0},
    [GSO_RESAMPLE_BOX] = {"box", 0.5},
    [GSO_RESAMPLE_BILINEAR] = {"bilinear", 1.0},
    [GSO_RESAMPLE_CATMULL_ROM] = {"catmull-rom", 2.0},
    [GSO_RESAMPLE_MITCHELL] = {"mitchell", 2.0},
};

/* Pixel i of the result is centred at (i + shift + 0.5) x numerator / denominator + input_shift. */
typedef struct sampling {
    bool vertical;
    int length; /* of the result */
    int numerator;
    int denominator;
    int shift;
    int input_shift;
    const char *weight; /* names a function in resample.glsl */
    double radius;      /* these two are in pixels of the input */
    double unit;
    int open_sums;
    bool clamps;   /* where there are no pixels; otherwise the weights are renormalised */
    bool gaussian; /* in place of the spline, for the "smooth" weight */
} sampling;

static gso_rect resample_reads(const gso_picture_node *node, int input, gso_rect area)
{
    (void)input;
    const int32_t *ratio = node->words[0].ints;
    const int32_t *shifts = node->words[1].ints;
    const double scale = (double)ratio[2] / ratio[3];
    const double radius = node->words[2].floats[0] * 1.00001 + 0.5;
    int *start = ratio[1] ? &area.y : &area.x;
    int *length = ratio[1] ? &area.height : &area.width;
    const double first = (*start + shifts[0] + 0.5) * scale + shifts[1];
    const double last = first + (*length - 1) * scale;
    *start = (int)floor(first - radius);
    *length = (int)floor(last + radius) - *start + 1;
    return area;
}

static const gso_operation resample = {
    .name = "resize",
    .kind = GSO_OPERATION_GATHER,
    .file = "resample.glsl",
    .code = "return gso_resample(p, #0, #1, $2);",
    .prologue = "#define GSO_WEIGHT gso_weight_%0",
    .word_count = 3,
    .reads = resample_reads,
    .join = "gso_sum",
};

static const gso_operation nearest = {
    .name = "resize",
    .kind = GSO_OPERATION_LIGHT,
    .file = "centres.glsl",
    .code = "return @0(gso_nearest_pixel(p, #0));",
    .word_count = 1,
    .reads = resample_reads,
};

static gso_picture_node sampling_node(const gso_builder *builder, int input, const sampling *how)
{
    gso_picture_node node = gso_build_derive(builder, how->weight ? &resample : &nearest, input, 0);
    int *length = how->vertical ? &node.height : &node.width;
    node.variants[0] = how->weight;
    node.words[0] =
        (gso_word){.ints = {!how->vertical, how->vertical, how->numerator, how->denominator}};
    node.words[1] = (gso_word){.ints = {how->shift, how->input_shift, *length, how->clamps}};
    node.words[2] = (gso_word){
        .floats = {(float)how->radius, (float)(1.0 / how->unit), how->gaussian ? 1.0f : 0.0f}};
    node.stores_input = how->weight != NULL;
    node.open_sums = how->open_sums;
    *length = how->length;
    return node;
}

static int resize_axis(gso_builder *builder, int input, bool vertical, int length,
                       gso_resample_filter filter)
{
    const gso_picture_node *from = gso_build_node(builder, input);
    const int input_length = vertical ? from->height : from->width;
    if (length == input_length && filter != GSO_RESAMPLE_MITCHELL) {
        return input; /* the other filters pass through every pixel */
    }
    const double scale = (double)input_length / length;
    const bool by_area = filter == GSO_RESAMPLE_BOX;
    const double unit = by_area ? scale : fmax(scale, 1.0);
    const sampling how = {
        .vertical = vertical,
        .length = length,
        .numerator = input_length,
        .denominator = length,
        .weight = filter == GSO_RESAMPLE_NEAREST ? NULL : filters[filter].name,
        .radius = filters[filter].radius * unit + (by_area ? 0.5 : 0.0),
        .unit = unit,
        .open_sums = scale > 1.0 ? (int)(2.0 * filters[filter].radius) + by_area : 0,
    };
    const gso_picture_node node = sampling_node(builder, input, &how);
    return gso_build_add(builder, &node);
}

int gso_step_resize(gso_builder *builder, int input, int width, int height,
                    gso_resample_filter filter, gso_color_space space)
{
    const gso_picture_node *from = gso_build_node(builder, input);
    const bool same_size = width == from->width && height == from->height;
    if (builder->failed || (same_size && filter != GSO_RESAMPLE_MITCHELL)) {
        return input;
    }
    /* Columns go first, as memory suits that, unless rows leave much less in between. */
    const bool rows_first = 2.0 * width / from->width < (double)height / from->height;
    const bool filters_values = filter != GSO_RESAMPLE_NEAREST;
    int node = filters_values ? gso_step_for_filter(builder, input, space) : input;
    node = resize_axis(builder, node, !rows_first, rows_first ? width : height, filter);
    node = resize_axis(builder, node, rows_first, rows_first ? height : width, filter);
    return filters_values ? gso_step_settle(builder, node, space) : node;
}

/* Every pass of a blur has the same weight function, so no sigma needs a shader of its own. */
static int smooth(gso_builder *builder, int input, sampling how, int width, int height)
{
    how.weight = "smooth";
    how.clamps = true;
    const bool grows = how.denominator > how.numerator;
    for (int pass = 0; pass < 2; pass++) {
        how.vertical = (pass == 1) == grows;
        how.length = how.vertical ? height : width;
        const gso_picture_node node = sampling_node(builder, input, &how);
        input = gso_build_add(builder, &node);
    }
    return input;
}

int gso_step_reduce(gso_builder *builder, int input, int factor)
{
    const gso_picture_node *from = gso_build_node(builder, input);
    const sampling how = {
        .numerator = factor,
        .denominator = 1,
        .shift = -BORDER,
        .radius = SPLINE_RADIUS * factor,
        .unit = factor,
        .open_sums = (int)(2.0 * SPLINE_RADIUS),
    };
    return smooth(builder, input, how, (from->width + factor - 1) / factor + 2 * BORDER,
                  (from->height + factor - 1) / factor + 2 * BORDER);
}

int gso_step_expand(gso_builder *builder, int input, int factor, int width, int height)
{
    const sampling how = {
        .numerator = 1,
        .denominator = factor,
        .input_shift = BORDER,
        .radius = SPLINE_RADIUS,
        .unit = 1.0,
    };
    return smooth(builder, input, how, width, height);
}

/* Variances add, and a quadratic spline has the same one wherever it is centred. So reducing,
 * blurring by what is left and expanding is very nearly one Gaussian. */
int gso_step_blur(gso_builder *builder, int input, double sigma)
{
    const gso_rect bounds = gso_node_bounds(gso_build_node(builder, input));
    if (builder->failed) {
        return 0;
    }
    const int factor = (int)fmin(sigma / LEAST_SIGMA, MAX_FACTOR);
    if (factor < 2) {
        const sampling how = {
            .numerator = 1,
            .denominator = 1,
            .radius = ceil(GAUSSIAN_RADIUS * sigma) + 0.25,
            .unit = fmax(sigma, 0.01),
            .gaussian = true,
        };
        return smooth(builder, input, how, bounds.width, bounds.height);
    }
    const double rest = sqrt(sigma * sigma / (factor * factor) - 2.0 * SPLINE_VARIANCE);
    const int blurred = gso_step_blur(builder, gso_step_reduce(builder, input, factor), rest);
    return gso_step_expand(builder, blurred, factor, bounds.width, bounds.height);
}

const char *gso_resample_filter_name(gso_resample_filter filter)
{
    return (unsigned)filter < (unsigned)GSO_COUNT(filters) ? filters[filter].name : NULL;
}

gso_picture gso_picture_blur(gso_context *ctx, gso_picture picture, const gso_blur_desc *desc)
{
    const gso_blur_desc blur = desc ? *desc : (gso_blur_desc){0};
    gso_builder builder = gso_build_begin(ctx, picture.graph, "blur");
    int node = gso_build_input(&builder, picture);
    GSO_REQUIRE_DESC(&builder, &blur);
    gso_require_range(&builder, "sigma", blur.sigma, 0.0, GSO_MAX_BLUR_SIGMA);
    const gso_color_space space = gso_working_space(&builder, blur.space, GSO_COLOR_SPACE_LINEAR);
    if (blur.sigma > 0.0f) {
        node = gso_step_blur(&builder, gso_step_for_filter(&builder, node, space), blur.sigma);
    }
    return gso_build_end(&builder, node);
}
