/* Convolutions, and the filters that are built on a blur. */
#include "composite/steps.h"

#include <gesso/picture_filters.h>

#include <math.h>

static gso_rect convolve_reads(const gso_picture_node *node, int input, gso_rect area)
{
    const int width = node->words[0].ints[0];
    const int height = node->words[0].ints[1];
    if (input == 1) {
        return (gso_rect){0, 0, width, height};
    }
    return (gso_rect){area.x - width / 2, area.y - height / 2, area.width + width - 1,
                      area.height + height - 1};
}

/* Its second input is an image of the weights. */
static const gso_operation convolve = {
    .name = "convolve",
    .kind = GSO_OPERATION_GATHER,
    .file = "convolve.glsl",
    .code = "return gso_finish_%0(gso_convolve(p, #0.xy), p, $1.x, $1.y);",
    .word_count = 2,
    .reads = convolve_reads,
};

static gso_rect sobel_reads(const gso_picture_node *node, int input, gso_rect area)
{
    (void)node;
    (void)input;
    return gso_rect_grow(area, 1, 1);
}

static const gso_operation sobel = {
    .name = "Sobel",
    .kind = GSO_OPERATION_GATHER,
    .file = "sobel.glsl",
    .code = "return gso_sobel(p, $0.x);",
    .word_count = 1,
    .reads = sobel_reads,
};

static const gso_operation unsharp_mask = {
    .name = "sharpen",
    .file = "color.glsl",
    .code = "return gso_unsharp(@0(p), @1(p), $0.x, $0.y, $0.z);",
    .word_count = 1,
};

static const gso_operation tint = {
    .name = "drop shadow",
    .code = "return vec4(@1(p).rgb, @1(p).a * @0(p).a);",
};

static const gso_operation bright_part = {
    .name = "bloom",
    .file = "color.glsl",
    .code = "return gso_bright_part(@0(p), $0.x);",
    .word_count = 1,
};

static const gso_operation mix = {
    .name = "bloom",
    .code = "return mix(@0(p), @1(p), $0.x);",
    .word_count = 1,
};

static const gso_operation add_glow = {
    .name = "bloom",
    .file = "color.glsl",
    .code = "return gso_add_glow(@0(p), @1(p).rgb * $0.x);",
    .word_count = 1,
};

static int add_weights(gso_builder *builder, const gso_convolve_desc *desc)
{
    gso_require(builder, desc->weights != NULL, "the weights are NULL");
    gso_require_range(builder, "the width", desc->width, 1, GSO_MAX_CONVOLUTION_SIZE);
    if (!gso_require_range(builder, "the height", desc->height, 1, GSO_MAX_CONVOLUTION_SIZE)) {
        return 0;
    }
    const size_t count = (size_t)desc->width * (size_t)desc->height;
    for (size_t index = 0; index < count; index++) {
        gso_require_range(builder, "a weight", desc->weights[index], -GSO_LARGE_NUMBER,
                          GSO_LARGE_NUMBER);
    }
    const gso_image weights = {
        .width = desc->width,
        .height = desc->height,
        .format = GSO_FORMAT_R32F,
        .pixels = gso_build_copy(builder, desc->weights, count * sizeof(float)),
    };
    return gso_step_image(builder, &weights);
}

gso_picture gso_picture_convolve(gso_context *ctx, gso_picture picture,
                                 const gso_convolve_desc *desc)
{
    const gso_convolve_desc settings = desc ? *desc : (gso_convolve_desc){0};
    gso_builder builder = gso_build_begin(ctx, picture.graph, "convolve");
    int input = gso_build_input(&builder, picture);
    const gso_color_space space =
        gso_working_space(&builder, settings.space, GSO_COLOR_SPACE_LINEAR);
    GSO_REQUIRE_DESC(&builder, &settings);
    gso_require_range(&builder, "the bias", settings.bias, -GSO_LARGE_NUMBER, GSO_LARGE_NUMBER);
    const int weights = add_weights(&builder, &settings);
    input = settings.keep_alpha ? gso_step_convert(&builder, input, space, false)
                                : gso_step_for_filter(&builder, input, space);

    gso_picture_node node = gso_build_derive(&builder, &convolve, input, 0);
    const bool is_data = space == GSO_COLOR_SPACE_DATA || node.form.space == GSO_COLOR_SPACE_DATA;
    const char *const finishes[2][2] = {{"premultiplied", "straight"}, {"data", "data_channels"}};
    node.inputs[1] = weights;
    node.sensitive = true;
    node.stores_input = true;
    node.variants[0] = finishes[is_data][settings.keep_alpha];
    node.words[0] = (gso_word){.ints = {settings.width, settings.height}};
    node.words[1] = (gso_word){.floats = {settings.bias, gso_node_ceiling(&node)}};
    return gso_build_end(&builder, gso_build_add(&builder, &node));
}

gso_picture gso_picture_sobel(gso_context *ctx, gso_picture picture, const gso_sobel_desc *desc)
{
    const gso_sobel_desc settings = desc ? *desc : (gso_sobel_desc){0};
    gso_builder builder = gso_build_begin(ctx, picture.graph, "Sobel");
    const int input = gso_build_input(&builder, picture);
    const gso_color_space space = gso_working_space(&builder, settings.space, GSO_COLOR_SPACE_SRGB);
    GSO_REQUIRE_DESC(&builder, &settings);
    gso_picture_node node =
        gso_build_derive(&builder, &sobel, gso_step_for_filter(&builder, input, space), 0);
    node.form.premultiplied = false;
    node.words[0].floats[0] = gso_node_ceiling(&node);
    return gso_build_end(&builder, gso_build_add(&builder, &node));
}

gso_picture gso_picture_sharpen(gso_context *ctx, gso_picture picture, const gso_sharpen_desc *desc)
{
    const gso_sharpen_desc sharpen = desc ? *desc : (gso_sharpen_desc){0};
    gso_builder builder = gso_build_begin(ctx, picture.graph, "sharpen");
    const int input = gso_build_input(&builder, picture);
    const gso_color_space space = gso_working_space(&builder, sharpen.space, GSO_COLOR_SPACE_SRGB);
    const float amount = gso_float_or(sharpen.amount, 1.0f);
    GSO_REQUIRE_DESC(&builder, &sharpen);
    gso_require_range(&builder, "sigma", sharpen.sigma, 0.0, GSO_MAX_BLUR_SIGMA);
    gso_require_range(&builder, "the amount", amount, 0.0, 1e6);
    gso_require_range(&builder, "the threshold", sharpen.threshold, 0.0, GSO_LARGE_NUMBER);

    const int sharp = gso_step_for_filter(&builder, input, space);
    const int blurred = gso_step_blur(&builder, sharp, sharpen.sigma > 0.0f ? sharpen.sigma : 1.0f);
    const int first = gso_step_convert(&builder, sharp, space, false);
    const int second = gso_step_convert(&builder, blurred, space, false);
    gso_picture_node node = gso_build_derive(&builder, &unsharp_mask, first, second);
    node.words[0] = (gso_word){.floats = {amount, sharpen.threshold, gso_node_ceiling(&node)}};
    return gso_build_end(&builder, gso_build_add(&builder, &node));
}

/* The blurred shape, where the shadow falls. Around the picture there is nothing to cast one. */
static int shadow_shape(gso_builder *builder, int input, const gso_drop_shadow_desc *desc)
{
    const gso_rect bounds = gso_node_bounds(gso_build_node(builder, input));
    if (builder->failed) {
        return 0;
    }
    const gso_rect seen = {-desc->x, -desc->y, bounds.width, bounds.height};
    const gso_rect room = gso_rect_union(gso_rect_grow(bounds, 1, 1), seen);
    const int padded =
        gso_step_place(builder, input, (gso_rect){-room.x, -room.y, room.width, room.height});
    const gso_rect canvas = {room.x - seen.x, room.y - seen.y, bounds.width, bounds.height};
    return gso_step_place(builder, gso_step_blur(builder, padded, desc->sigma), canvas);
}

gso_picture gso_picture_drop_shadow(gso_context *ctx, gso_picture picture,
                                    const gso_drop_shadow_desc *desc)
{
    const gso_drop_shadow_desc shadow = desc ? *desc : (gso_drop_shadow_desc){0};
    gso_builder builder = gso_build_begin(ctx, picture.graph, "drop shadow");
    const int input = gso_build_input(&builder, picture);
    const gso_layer_desc layer = {
        .space = gso_working_space(&builder, shadow.space, GSO_COLOR_SPACE_SRGB)};
    GSO_REQUIRE_DESC(&builder, &shadow);
    gso_require_offset(&builder, shadow.x, shadow.y);
    gso_require_range(&builder, "sigma", shadow.sigma, 0.0, GSO_MAX_BLUR_SIGMA);

    const gso_rect bounds = gso_node_bounds(gso_build_node(&builder, input));
    const int shape = shadow_shape(&builder, input, &shadow);
    const int color = gso_step_color(&builder, bounds.width, bounds.height,
                                     gso_color_or(shadow.color, (gso_color){.a = 0.5f}));
    gso_picture_node node = gso_build_derive(&builder, &tint, shape, color);
    node.form = (gso_form){GSO_COLOR_SPACE_SRGB, false};
    const int backdrop = gso_build_add(&builder, &node);
    return gso_build_end(&builder, gso_step_layer(&builder, backdrop, input, &layer));
}

static int add_with_number(gso_builder *builder, const gso_operation *operation, int first,
                           int second, float number)
{
    gso_picture_node node = gso_build_derive(builder, operation, first, second);
    node.words[0].floats[0] = number;
    return gso_build_add(builder, &node);
}

/* Three Gaussians in equal parts: a bright core with a long tail, as a lens gives. */
static int spread(gso_builder *builder, int input, double sigma)
{
    const gso_rect bounds = gso_node_bounds(gso_build_node(builder, input));
    const int factor = builder->failed ? 1 : (int)fmin(fmax(sigma / 10.0, 1.0), 16.0);
    const int small = gso_step_reduce(builder, input, factor);
    const int core = gso_step_blur_reduced(builder, small, sigma / factor / 9.0);
    const int halo = gso_step_blur_reduced(builder, small, sigma / factor / 3.0);
    const int tail = gso_step_blur_reduced(builder, small, sigma / factor);
    const int inner = add_with_number(builder, &mix, core, halo, 0.5f);
    const int all = add_with_number(builder, &mix, inner, tail, 1.0f / 3.0f);
    return gso_step_expand(builder, all, factor, bounds.width, bounds.height);
}

gso_picture gso_picture_bloom(gso_context *ctx, gso_picture picture, const gso_bloom_desc *desc)
{
    const gso_bloom_desc bloom = desc ? *desc : (gso_bloom_desc){0};
    gso_builder builder = gso_build_begin(ctx, picture.graph, "bloom");
    int input = gso_build_input(&builder, picture);
    const float threshold = gso_float_or(bloom.threshold, 1.0f);
    const float intensity = gso_float_or(bloom.intensity, 0.5f);
    GSO_REQUIRE_DESC(&builder, &bloom);
    gso_require_range(&builder, "the threshold", threshold, 0.0, GSO_LARGE_NUMBER);
    gso_require_range(&builder, "the intensity", intensity, 0.0, 1e6);
    gso_require_range(&builder, "the radius", bloom.radius, 0.0, GSO_MAX_BLUR_SIGMA);

    const gso_rect bounds = gso_node_bounds(gso_build_node(&builder, input));
    const double radius =
        bloom.radius > 0.0f ? bloom.radius : 0.1 * gso_min_int(bounds.width, bounds.height);
    input = gso_step_convert(&builder, input, GSO_COLOR_SPACE_LINEAR, true);
    const int light = add_with_number(&builder, &bright_part, input, 0, threshold);
    gso_picture_node node =
        gso_build_derive(&builder, &add_glow, input, spread(&builder, light, radius / 2.0));
    node.bright = true;
    node.words[0].floats[0] = intensity;
    return gso_build_end(&builder, gso_build_add(&builder, &node));
}
