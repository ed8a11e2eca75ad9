/* Reductions of a whole buffer, and of its segments. */
#include "base/error.h"
#include "base/numbers.h"
#include "compute/primitive.h"

/* Tiles as large as a scan's, and ones that reduce 2^26 elements in two passes. */
#define WIDE_TILE_SIZE 8192
static const gso_kernel_desc tile_kernel =
    GSO_TILE_KERNEL("reduce_tiles.glsl", 128, 16, "reduce tiles");
static const gso_kernel_desc wide_kernel =
    GSO_TILE_KERNEL("reduce_tiles.glsl", 512, 16, "reduce tiles");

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

/* How many elements become one. */
static size_t level_fan(const gso_job *job)
{
    return job->lowering == GSO_LOWERING_COMPUTE ? GSO_TILE_SIZE : GSO_PYRAMID_FAN;
}

static void reduce_into(gso_job *job, gso_array input, gso_array output, gso_operator combining,
                        size_t fan)
{
    if (job->lowering == GSO_LOWERING_FRAGMENT || input.words == 0) {
        fold(job, input, output, combining);
        return;
    }
    const gso_step step = {
        .kernel = fan == WIDE_TILE_SIZE ? &wide_kernel : &tile_kernel,
        .by_subgroups = gso_job_trusts_subgroups(job),
        .groups = output.words,
        .bindings = {gso_bind_array("source_block", input, GSO_ACCESS_READ),
                     gso_bind_array("result_block", output, GSO_ACCESS_WRITE),
                     gso_bind_count("count", input.words)},
    };
    gso_run_with_operator(job, step, combining);
}

static gso_array reduce_by(gso_job *job, gso_array input, gso_operator combining, size_t fan)
{
    const gso_array output = gso_job_scratch(job, gso_divide_up(input.words, fan));
    reduce_into(job, input, output, combining, fan);
    return output;
}

gso_array gso_reduce_level(gso_job *job, gso_array input, gso_operator combining)
{
    return reduce_by(job, input, combining, level_fan(job));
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
    const size_t fan = gso_job_is_wide(&job) ? WIDE_TILE_SIZE : level_fan(&job);
    while (level.words > fan) {
        level = reduce_by(&job, level, combining, fan);
    }
    const gso_array output = gso_job_output(&job, desc->output, 0, 1);
    reduce_into(&job, level, output, combining, fan);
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
