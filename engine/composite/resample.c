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
#define SPLINE_OPEN_SUMS 3
/* A radius that takes in no pixel but the one at the centre. */
#define ONE_TAP 0.25

static const char smooth_weight[] = "smooth";

typedef struct filter_info {
    const char *name;
    double radius;
    bool has_lobes; /* negative ones, which ring */
} filter_info;

static const filter_info filters[] = {
    [GSO_RESAMPLE_LANCZOS3] = {"lanczos3", 3.0, true},
    [GSO_RESAMPLE_NEAREST] = {"nearest", 0.0},
    [GSO_RESAMPLE_BOX] = {"box", 0.5},
    [GSO_RESAMPLE_BILINEAR] = {"bilinear", 1.0},
    [GSO_RESAMPLE_CATMULL_ROM] = {"catmull-rom", 2.0, true},
    [GSO_RESAMPLE_MITCHELL] = {"mitchell", 2.0, true},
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
    bool anti_ringing;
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

/* Its limit is no sum, so it can neither march nor take its input in stretches. */
static const gso_operation resample_without_ringing = {
    .name = "resize with anti-ringing",
    .kind = GSO_OPERATION_GATHER,
    .file = "resample.glsl",
    .code = "return gso_resample(p, #0, #1, $2);",
    .prologue = "#define GSO_WEIGHT gso_weight_%0\n#define GSO_ANTI_RINGING",
    .word_count = 3,
    .reads = resample_reads,
};

static const gso_operation nearest = {
    .name = "resize",
    .kind = GSO_OPERATION_LIGHT,
    .file = "centres.glsl",
    .code = "return @0(gso_nearest_pixel(p, #0));",
    .word_count = 1,
    .reads = resample_reads,
    .magnifies = true,
};

static gso_picture_node sampling_node(const gso_builder *builder, int input, const sampling *how)
{
    const gso_operation *weighted = how->anti_ringing ? &resample_without_ringing : &resample;
    gso_picture_node node = gso_build_derive(builder, how->weight ? weighted : &nearest, input, 0);
    const double gaussian_radius = how->gaussian ? how->radius / how->unit : 0.0;
    int *length = how->vertical ? &node.height : &node.width;
    node.variants[0] = how->weight;
    node.words[0] =
        (gso_word){.ints = {!how->vertical, how->vertical, how->numerator, how->denominator}};
    node.words[1] = (gso_word){.ints = {how->shift, how->input_shift, *length, how->clamps}};
    node.words[2] = (gso_word){
        .floats = {(float)how->radius, (float)(1.0 / how->unit), (float)gaussian_radius}};
    node.stores_input = how->weight != NULL;
    node.open_sums = how->anti_ringing ? 0 : how->open_sums;
    *length = how->length;
    return node;
}

/* The other filters pass through every pixel. */
static bool changes_axis(gso_resample_filter filter, int input_length, int length)
{
    return length != input_length || filter == GSO_RESAMPLE_MITCHELL;
}

static int resize_axis(gso_builder *builder, int input, bool vertical, const gso_resize_desc *desc)
{
    const gso_picture_node *from = gso_build_node(builder, input);
    const filter_info *filter = &filters[desc->filter];
    const int input_length = vertical ? from->height : from->width;
    const int length = vertical ? desc->height : desc->width;
    const double scale = (double)input_length / length;
    const bool by_area = desc->filter == GSO_RESAMPLE_BOX;
    const double unit = by_area ? scale : fmax(scale, 1.0);
    const double radius = filter->radius * unit + (by_area ? 0.5 : 0.0);
    const sampling how = {
        .vertical = vertical,
        .length = length,
        .numerator = input_length,
        .denominator = length,
        .weight = desc->filter == GSO_RESAMPLE_NEAREST ? NULL : filter->name,
        .radius = changes_axis(desc->filter, input_length, length) ? radius : ONE_TAP,
        .unit = unit,
        .open_sums = (int)(2.0 * filter->radius) + by_area,
        .anti_ringing = desc->anti_ringing && filter->has_lobes,
    };
    const gso_picture_node node = sampling_node(builder, input, &how);
    return gso_build_add(builder, &node);
}

int gso_step_resize(gso_builder *builder, int input, const gso_resize_desc *desc)
{
    const gso_rect from = gso_node_bounds(gso_build_node(builder, input));
    if (builder->failed) {
        return 0;
    }
    /* Memory suits a pass along columns, so that gets the larger picture, unless the other order
     * leaves much less in between. */
    const double across = (double)desc->width / from.width;
    const double down = (double)desc->height / from.height;
    const bool rows_first = across * down > 1.0 ? across < 2.0 * down : 2.0 * across < down;
    const bool filters_values = desc->filter != GSO_RESAMPLE_NEAREST;
    const bool changes = changes_axis(desc->filter, from.width, desc->width) ||
                         changes_axis(desc->filter, from.height, desc->height);
    int node = filters_values ? gso_step_for_filter(builder, input, desc->space) : input;
    node = resize_axis(builder, node, !rows_first, desc);
    node = resize_axis(builder, node, rows_first, desc);
    return filters_values ? gso_step_settle(builder, node, desc->space, changes) : node;
}

/* Every pass of a blur has the same weight function, so no sigma needs a shader of its own. */
static int smooth(gso_builder *builder, int input, sampling how, int width, int height)
{
    how.weight = smooth_weight;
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
        .open_sums = SPLINE_OPEN_SUMS,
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

static sampling gaussian(double sigma)
{
    return (sampling){
        .numerator = 1,
        .denominator = 1,
        .weight = smooth_weight,
        .radius = ceil(GAUSSIAN_RADIUS * sigma) + ONE_TAP,
        .unit = fmax(sigma, 0.01),
        .clamps = true,
        .gaussian = true,
    };
}

static int reduction_for(double sigma)
{
    return (int)fmin(sigma / LEAST_SIGMA, MAX_FACTOR);
}

/* Variances add, and a quadratic spline has the same one wherever it is centred. So reducing,
 * blurring by what is left and expanding is very nearly one Gaussian. */
int gso_step_blur_reduced(gso_builder *builder, int input, double sigma)
{
    const gso_rect bounds = gso_node_bounds(gso_build_node(builder, input));
    if (builder->failed) {
        return 0;
    }
    const int factor = reduction_for(sigma);
    if (factor < 2) {
        return smooth(builder, input, gaussian(sigma), bounds.width, bounds.height);
    }
    const double rest = sqrt(sigma * sigma / (factor * factor) - 2.0 * SPLINE_VARIANCE);
    const int reduced = gso_step_reduce(builder, input, factor);
    return gso_step_expand(builder, gso_step_blur_reduced(builder, reduced, rest), factor,
                           bounds.width, bounds.height);
}

/* A narrow blur takes the first and last kernels of a wide one, and has its other two to spare. */
int gso_step_blur(gso_builder *builder, int input, double sigma)
{
    const gso_rect bounds = gso_node_bounds(gso_build_node(builder, input));
    if (builder->failed || reduction_for(sigma) >= 2) {
        return gso_step_blur_reduced(builder, input, sigma);
    }
    sampling down = gaussian(sigma);
    sampling across = down;
    down.vertical = true;
    down.length = bounds.height;
    down.open_sums = SPLINE_OPEN_SUMS;
    across.length = bounds.width;

    gso_picture_node node = sampling_node(builder, input, &down);
    const int columns = gso_build_add(builder, &node);
    node = sampling_node(builder, columns, &down);
    node = sampling_node(builder, gso_build_add(builder, &node), &across);
    node.stored = true;
    const int spare = gso_build_add(builder, &node);
    node = sampling_node(builder, columns, &across);
    node.spare = spare;
    return gso_build_add(builder, &node);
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
    node = gso_step_blur(&builder, gso_step_for_filter(&builder, node, space), blur.sigma);
    return gso_build_end(&builder, node);
}
