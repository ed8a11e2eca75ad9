/* Reductions of a whole buffer, and of its segments. */
#include "base/error.h"
#include "base/numbers.h"
#include "compute/primitive.h"

static const gso_kernel_desc tile_kernel = {
    .kind = GSO_KERNEL_FULL,
    .source = GSO_STEP_SOURCE("reduce_tiles.glsl"),
    .whole_groups = true,
    .label = "reduce tiles",
};

static const gso_kernel_desc fold_kernel = {
    .kind = GSO_KERNEL_ELEMENTS,
    .source = GSO_STEP_SOURCE("fold.glsl"),
    .inputs = {{"source", GSO_VALUE_UINT}},
    .element = GSO_VALUE_UINT,
    .label = "reduce runs",
};

static const gso_kernel_desc segment_kernel = {
    .kind = GSO_KERNEL_ELEMENTS,
    .source = GSO_STEP_SOURCE("reduce_segments.glsl"),
    .inputs = {{"source", GSO_VALUE_UINT}, {"offsets", GSO_VALUE_UINT}, {"totals", GSO_VALUE_UINT}},
    .element = GSO_VALUE_UINT,
    .label = "reduce segments",
};

static void fold(gso_job *job, gso_array input, gso_array output, gso_operator combining)
{
    const gso_step step = {.kernel = &fold_kernel, .inputs = {input}, .output = output};
    gso_run_with_operator(job, step, combining);
}

static size_t reduced_length(const gso_job *job, size_t words)
{
    const bool by_tiles = job->lowering == GSO_LOWERING_COMPUTE;
    return gso_divide_up(words, by_tiles ? GSO_TILE_SIZE : GSO_PYRAMID_FAN);
}

static void reduce_into(gso_job *job, gso_array input, gso_array output, gso_operator combining)
{
    if (job->lowering == GSO_LOWERING_FRAGMENT || input.words == 0) {
        fold(job, input, output, combining);
        return;
    }
    const gso_step step = {
        .kernel = &tile_kernel,
        .groups = output.words,
        .bindings = {gso_bind_array("source_block", input, GSO_ACCESS_READ),
                     gso_bind_array("result_block", output, GSO_ACCESS_WRITE),
                     gso_bind_count("count", input.words)},
    };
    gso_run_with_operator(job, step, combining);
}

gso_array gso_reduce_level(gso_job *job, gso_array input, gso_operator combining)
{
    const gso_array output = gso_job_scratch(job, reduced_length(job, input.words));
    reduce_into(job, input, output, combining);
    return output;
}

gso_result gso_reduce(gso_context *ctx, const gso_reduce_desc *desc)
{
    GSO_TRY(GSO_CHECK_CALL(ctx, "reduce", desc));
    const gso_primitive_call call = {
        .name = "reduce",
        .type = desc->type,
        .operation = desc->operation,
        .lowering = desc->lowering,
        .operands = {{"input", desc->input, desc->count}, {"output", desc->output, 1}},
    };
    gso_job job;
    GSO_TRY(gso_primitive_begin(ctx, &call, &job));

    const gso_operator combining = {desc->type, desc->operation};
    gso_array level = gso_job_import(&job, desc->input, 0, desc->count);
    while (reduced_length(&job, level.words) > 1) {
        level = gso_reduce_level(&job, level, combining);
    }
    const gso_array output = gso_job_output(&job, desc->output, 0, 1);
    reduce_into(&job, level, output, combining);
    gso_job_export(&job, output, desc->output, 0);
    return gso_job_end(&job);
}

/* Each level of a pyramid over the input adds its share to every segment's total. */
static void reduce_segments(gso_job *job, const gso_segmented_reduce_desc *desc)
{
    const gso_operator combining = {desc->type, desc->operation};
    const gso_array offsets = gso_job_import(job, desc->offsets, 0, desc->segment_count + 1);
    const gso_array totals[2] = {gso_job_scratch(job, desc->segment_count),
                                 gso_job_scratch(job, desc->segment_count)};
    gso_array level = gso_job_import(job, desc->input, 0, desc->count);
    for (size_t height = 0;; height++) {
        const gso_step step = {
            .kernel = &segment_kernel,
            .inputs = {level, offsets, totals[(height + 1) % 2]},
            .output = totals[height % 2],
            .bindings = {gso_bind_count("count", desc->count), gso_bind_count("level", height)},
        };
        gso_run_with_operator(job, step, combining);
        if (level.words < GSO_PYRAMID_FAN) {
            gso_job_export(job, step.output, desc->output, 0);
            return;
        }
        const gso_array above = gso_job_scratch(job, level.words / GSO_PYRAMID_FAN);
        fold(job, level, above, combining);
        level = above;
    }
}

gso_result gso_segmented_reduce(gso_context *ctx, const gso_segmented_reduce_desc *desc)
{
    GSO_TRY(GSO_CHECK_CALL(ctx, "segmented reduce", desc));
    const size_t segments = desc->segment_count;
    const gso_primitive_call call = {
        .name = "segmented reduce",
        .type = desc->type,
        .operation = desc->operation,
        .lowering = desc->lowering,
        .operands = {{"input", desc->input, desc->count},
                     {"offsets", desc->offsets, segments > 0 ? segments + 1 : 0},
                     {"output", desc->output, segments, .exclusive = true}},
    };
    gso_job job;
    GSO_TRY(gso_primitive_begin(ctx, &call, &job));
    if (segments > 0) {
        reduce_segments(&job, desc);
    }
    return gso_job_end(&job);
}
