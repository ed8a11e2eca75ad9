#include "composite/frequency.h"

#include "base/error.h"
#include "composite/resources.h"
#include "composite/steps.h"

#include <gesso/capabilities.h>
#include <gesso/picture_filters.h>
#include <gesso/primitives.h>

#include <inttypes.h>
#include <math.h>

enum {
    PLANES = 2,
    MAX_ORDER = 32,
    LEAST_MARGIN = 32
};

#define PI 3.14159265358979323846

/* Word 0 holds the size of a plane and of the picture, and word 1 the cutoff and the order. */
static const gso_operation low_pass = {
    .name = "frequency filter",
    .kind = GSO_OPERATION_GATHER,
    .file = "frequency.glsl",
    .code = "return gso_low_pass(p);",
    .prologue = "#define GSO_SIZES #0",
    .word_count = 1,
    .uses_spectrum = true,
};

static const gso_operation high_pass = {
    .name = "high pass",
    .file = "color.glsl",
    .code = "vec4 color = @0(p);\n"
            "vec3 detail = color.rgb - @1(p).rgb;\n"
            "return gso_clamp_straight(vec4(detail + $0.x, color.a), $0.y);",
    .word_count = 1,
};

static const gso_kernel_desc attenuate = {
    .kind = GSO_KERNEL_ELEMENTS,
    .source.code = "#include <gesso/composite/butterworth.glsl>",
    .inputs = {{"spectrum", GSO_VALUE_VEC2}},
    .element = GSO_VALUE_VEC2,
    .label = "frequency filter",
};

static uint64_t float_count(const gso_picture_node *node)
{
    return (uint64_t)node->words[0].ints[0] * (uint64_t)node->words[0].ints[1] * PLANES * 2;
}

/* The spectrum, its filtered copy, and the transform's own two. */
uint64_t gso_spectrum_peak_bytes(const gso_picture_node *node)
{
    return 4 * float_count(node) * sizeof(float);
}

gso_result gso_spectrum_create(gso_context *ctx, const gso_picture_node *node, gso_buffer *spectrum)
{
    const size_t limit = gso_context_capabilities(ctx)->max_element_count;
    if (float_count(node) > limit) {
        return gso_context_fail(ctx, GSO_ERROR_LIMIT,
                                "frequency filter: it needs the whole picture and cannot be tiled, "
                                "but %dx%d takes %" PRIu64 " numbers and the limit is %zu",
                                node->width, node->height, float_count(node), limit);
    }
    const gso_buffer_desc desc = {
        .usage = GSO_BUFFER_STORAGE,
        .size = (size_t)float_count(node) * sizeof(float),
        .uninitialized = true,
        .label = "spectrum",
        .internal = true,
    };
    *spectrum = gso_buffer_create(ctx, &desc);
    return spectrum->id ? GSO_OK : gso_last_error(ctx)->code;
}

static gso_result filter_through(gso_context *ctx, const gso_picture_node *node,
                                 gso_buffer spectrum, gso_buffer spare, gso_lowering lowering)
{
    const int32_t *size = node->words[0].ints;
    gso_fft_desc transform = {spectrum,        spectrum, (size_t)size[0],
                              (size_t)size[1], PLANES,   .lowering = lowering};
    GSO_TRY(gso_fft(ctx, &transform));

    gso_kernel kernel;
    GSO_TRY(gso_resources_kernel(ctx, gso_resources_get(ctx), &attenuate, &kernel));
    const gso_binding bindings[] = {
        gso_bind_buffer("spectrum", spectrum, GSO_ACCESS_READ),
        gso_bind_ivec2("plane_size", size[0], size[1]),
        gso_bind_float("cutoff", node->words[1].floats[0]),
        gso_bind_float("order", node->words[1].floats[1]),
    };
    const gso_run_desc run = {
        .buffer = {spare},
        .bindings = bindings,
        .binding_count = GSO_COUNT(bindings),
        .lowering = lowering,
    };
    GSO_TRY(gso_kernel_run(ctx, kernel, &run));

    transform.input = spare;
    transform.inverse = true;
    return gso_fft(ctx, &transform);
}

gso_result gso_spectrum_filter(gso_context *ctx, const gso_picture_node *node, gso_buffer spectrum,
                               gso_lowering lowering)
{
    gso_buffer spare = {0};
    GSO_TRY(gso_spectrum_create(ctx, node, &spare));
    const gso_result result = filter_through(ctx, node, spectrum, spare, lowering);
    gso_buffer_destroy(ctx, spare);
    return result;
}

static bool has_factors_up_to(int number, int largest)
{
    for (int factor = 2; factor <= largest && number > 1; factor++) {
        while (number % factor == 0) {
            number /= factor;
        }
    }
    return number == 1;
}

/* A quick length with room for the filter to die away in. Twice the length mirrors exactly. */
static int padded_length(int length, double reach)
{
    int padded = length + (int)fmin(2.0 * fmax(reach, LEAST_MARGIN), length);
    if (padded == 2 * length && has_factors_up_to(padded, GSO_FFT_MAX_FACTOR)) {
        return padded;
    }
    while (!has_factors_up_to(padded, 7)) {
        padded++;
    }
    return padded;
}

static int add_low_pass(gso_builder *builder, int input, const gso_frequency_desc *desc)
{
    const int order = desc->order ? desc->order : 2;
    GSO_REQUIRE_DESC(builder, desc);
    gso_require_range(builder, "the cutoff", desc->cutoff, 1e-6, 0.5);
    if (!gso_require_range(builder, "the order", order, 1, MAX_ORDER)) {
        return 0;
    }
    /* Where the slowest of the filter's poles has decayed by e^10. */
    const double reach = 10.0 / (2.0 * PI * desc->cutoff * sin(PI / (2.0 * order)));
    gso_picture_node node = gso_build_derive(builder, &low_pass, input, 0);
    node.whole = true;
    node.words[0] =
        (gso_word){.ints = {padded_length(node.width, reach), padded_length(node.height, reach),
                            node.width, node.height}};
    node.words[1] = (gso_word){.floats = {desc->cutoff, (float)order}};
    return gso_build_add(builder, &node);
}

gso_picture gso_picture_low_pass(gso_context *ctx, gso_picture picture,
                                 const gso_frequency_desc *desc)
{
    const gso_frequency_desc settings = desc ? *desc : (gso_frequency_desc){0};
    gso_builder builder = gso_build_begin(ctx, picture.graph, "low pass");
    int node = gso_build_input(&builder, picture);
    const gso_color_space space =
        gso_working_space(&builder, settings.space, GSO_COLOR_SPACE_LINEAR);
    node = add_low_pass(&builder, gso_step_for_filter(&builder, node, space), &settings);
    return gso_build_end(&builder, gso_step_settle(&builder, node, space, true));
}

gso_picture gso_picture_high_pass(gso_context *ctx, gso_picture picture,
                                  const gso_frequency_desc *desc)
{
    const gso_frequency_desc settings = desc ? *desc : (gso_frequency_desc){0};
    gso_builder builder = gso_build_begin(ctx, picture.graph, "high pass");
    int input = gso_build_input(&builder, picture);
    const gso_color_space space = gso_working_space(&builder, settings.space, GSO_COLOR_SPACE_SRGB);
    input = gso_step_for_filter(&builder, input, space);
    const int low = add_low_pass(&builder, input, &settings);
    const int first = gso_step_convert(&builder, input, space, false);
    const int second = gso_step_convert(&builder, low, space, false);
    gso_picture_node node = gso_build_derive(&builder, &high_pass, first, second);
    node.words[0] = (gso_word){.floats = {0.5f, gso_node_ceiling(&node)}};
    return gso_build_end(&builder, gso_build_add(&builder, &node));
}
