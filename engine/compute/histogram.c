/* Histograms: with atomics under the compute lowering, and otherwise by sorting and searching. */
#include "base/error.h"
#include "base/numbers.h"
#include "compute/element_type.h"
#include "compute/primitive.h"

#include <gesso/extension.h>

#include <float.h>
#include <math.h>

enum {
    TILE_SIZE = 8192,
    /* The count of a bin searches each sorted run. This keeps it within llvmpipe's loop limit. */
    MAX_RUNS = 128
};

static const gso_kernel_desc tile_kernel = {
    .kind = GSO_KERNEL_FULL,
    .source = GSO_STEP_SOURCE("histogram_tiles.glsl"),
    .whole_groups = true,
    .label = "histogram",
};

static const gso_kernel_desc bin_kernel = {
    .kind = GSO_KERNEL_ELEMENTS,
    .source = GSO_STEP_SOURCE("histogram_bins.glsl"),
    .inputs = {{"source", GSO_VALUE_UINT}},
    .element = GSO_VALUE_UINT,
    .label = "histogram bins",
};

static const gso_kernel_desc count_kernel = {
    .kind = GSO_KERNEL_ELEMENTS,
    .source = GSO_STEP_SOURCE("histogram_count.glsl"),
    .inputs = {{"sorted", GSO_VALUE_UINT}},
    .element = GSO_VALUE_UINT,
    .label = "histogram counts",
};

static bool is_whole_within(double number, double low, double high)
{
    return number >= low && number <= high && floor(number) == number;
}

/* The uniform of shaders/compute/bin.glsl. */
static gso_result describe_bins(gso_context *ctx, const gso_histogram_desc *desc,
                                gso_binding *binning)
{
    const double width = desc->bin_width == 0.0 ? 1.0 : desc->bin_width;
    if (desc->type == GSO_SCALAR_F32) {
        if (!(fabs(desc->lower) <= FLT_MAX && width >= FLT_MIN && width <= 1.0 / FLT_MIN)) {
            return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                    "histogram: a lower edge of %g and a bin width of %g are not "
                                    "a finite float and a positive one",
                                    desc->lower, width);
        }
        *binning = gso_bind_vec2("binning", (float)desc->lower, (float)(1.0 / width));
        return GSO_OK;
    }
    const bool is_signed = desc->type == GSO_SCALAR_I32;
    const double lowest = is_signed ? (double)INT32_MIN : 0.0;
    if (!is_whole_within(desc->lower, lowest, lowest + UINT32_MAX) ||
        !is_whole_within(width, 1.0, UINT32_MAX)) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "histogram: a lower edge of %g and a bin width of %g are not whole "
                                "numbers that suit the type",
                                desc->lower, width);
    }
    *binning = (gso_binding){
        .name = "binning",
        .type = GSO_VALUE_UVEC3,
        .value.uints = {(uint32_t)(int64_t)desc->lower, (uint32_t)width, is_signed ? 1u << 31 : 0},
    };
    return GSO_OK;
}

static void clear_bins(gso_job *job, const gso_histogram_desc *desc)
{
    if (job->result == GSO_OK) {
        const gso_buffer_range bins = {desc->output, 0, desc->bin_count * GSO_WORD_SIZE};
        job->result = gso_buffer_clear(job->ctx, bins);
    }
}

/* `step` has the binning, and lacks its kernel. */
static void count_with_atomics(gso_job *job, const gso_histogram_desc *desc, gso_step step)
{
    const gso_array output = gso_job_output(job, desc->output, 0, desc->bin_count);
    step.kernel = &tile_kernel;
    step.groups = gso_divide_up(desc->count, TILE_SIZE);
    step.bindings[2] = gso_bind_array("source_block", step.inputs[0], GSO_ACCESS_READ);
    step.bindings[3] = gso_bind_array("result_block", output, GSO_ACCESS_READ_WRITE);
    step.bindings[4] = gso_bind_count("count", desc->count);
    clear_bins(job, desc);
    gso_job_run(job, &step);
}

static void count_by_sorting(gso_job *job, const gso_histogram_desc *desc, gso_step step)
{
    step.kernel = &bin_kernel;
    step.output = gso_job_scratch(job, desc->count);
    gso_job_run(job, &step);

    /* Merging stops once searching every run for every bin is cheaper than another pass. */
    size_t run_length = 2;
    while (run_length < desc->count &&
           (run_length * MAX_RUNS < desc->count || run_length / 8 < desc->bin_count)) {
        run_length *= 2;
    }
    const gso_binding order = gso_bind_order(GSO_SCALAR_U32, false);
    const gso_array sorted = gso_merge_sort(job, step.output, NULL, order, run_length);
    const gso_step count = {
        .kernel = &count_kernel,
        .inputs = {sorted},
        .output = gso_job_output(job, desc->output, 0, desc->bin_count),
        .bindings = {gso_bind_count("run_length", run_length)},
    };
    gso_job_run(job, &count);
    gso_job_export(job, count.output, desc->output, 0);
}

gso_result gso_histogram(gso_context *ctx, const gso_histogram_desc *desc)
{
    GSO_TRY(GSO_CHECK_CALL(ctx, "histogram", desc));
    if (desc->bin_count == 0) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT, "histogram: `bin_count` is 0");
    }
    gso_step step = {
        .variant = desc->type == GSO_SCALAR_F32 ? "BIN_FLOATS" : NULL,
        .bindings = {gso_bind_count("bin_count", desc->bin_count)},
    };
    GSO_TRY(describe_bins(ctx, desc, &step.bindings[1]));
    const gso_primitive_call call = {
        .name = "histogram",
        .type = desc->type,
        .lowering = desc->lowering,
        .operands = {{"input", desc->input, desc->count},
                     {"output", desc->output, desc->bin_count, .exclusive = true}},
    };
    gso_job job;
    GSO_TRY(gso_primitive_begin(ctx, &call, &job));
    step.inputs[0] = gso_job_import(&job, desc->input, 0, desc->count);
    if (desc->count == 0) {
        clear_bins(&job, desc);
    } else if (job.lowering == GSO_LOWERING_COMPUTE) {
        count_with_atomics(&job, desc, step);
    } else {
        count_by_sorting(&job, desc, step);
    }
    return gso_job_end(&job);
}
