/* Reductions of a whole buffer, and of its segments. */
#include "base/error.h"
#include "base/numbers.h"
#include "compute/element_type.h"
#include "compute/primitive.h"

#include <gesso/extension.h>

/* With fewer, the longest input's chains of additions could pass the bound on a float sum. */
enum {
    MAX_GROUPS = 4096
};

static const gso_tile_kernel tile_kernels[GSO_TILE_CLASS_COUNT] = {
    [GSO_TILES_NARROW] = GSO_TILE_KERNEL("reduce_tiles.glsl", 128, 16, 1, "reduce tiles"),
    [GSO_TILES_SOFTWARE] = GSO_TILE_KERNEL("reduce_tiles.glsl", 128, 1, 32, "reduce tiles"),
    [GSO_TILES_WIDE] = GSO_TILE_KERNEL("reduce_tiles.glsl", 512, 4, 4, "reduce tiles"),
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

gso_array gso_reduce_runs(gso_job *job, gso_array input, gso_operator combining)
{
    const gso_array output = gso_job_scratch(job, gso_divide_up(input.words, GSO_PYRAMID_FAN));
    fold(job, input, output, combining);
    return output;
}

static void reduce_pyramid(gso_job *job, gso_array level, gso_array output, gso_operator combining)
{
    while (level.words > GSO_PYRAMID_FAN) {
        level = gso_reduce_runs(job, level, combining);
    }
    fold(job, level, output, combining);
}

static void destroy_tally(gso_context *ctx, void *data)
{
    gso_buffer *tally = data;
    gso_buffer_destroy(ctx, *tally);
    *tally = (gso_buffer){0};
}

static const gso_object_type tally_type = {
    .name = "reduction tally",
    .size = sizeof(gso_buffer),
    .destroy = destroy_tally,
    .trim = destroy_tally,
};

/* The context keeps it, and each reduction leaves its counter at 0. Zeroing scratch would take a
 * dispatch of its own. */
static gso_buffer find_tally(gso_job *job)
{
    gso_buffer *tally = job->result == GSO_OK ? gso_object_singleton(job->ctx, &tally_type) : NULL;
    if (tally && !tally->id) {
        const gso_buffer_desc desc = {.usage = GSO_BUFFER_STORAGE,
                                      .size = (1 + MAX_GROUPS) * GSO_WORD_SIZE,
                                      .label = tally_type.name,
                                      .internal = true};
        *tally = gso_buffer_create(job->ctx, &desc);
    }
    if (!tally || !tally->id) {
        gso_job_note(job, gso_last_error(job->ctx)->code);
        return (gso_buffer){0};
    }
    return *tally;
}

static void reduce_tiles(gso_job *job, gso_array input, gso_array output, gso_operator combining)
{
    const gso_tile_class tile_class = gso_job_tile_class(job);
    const gso_tile_kernel *kernel = &tile_kernels[tile_class];
    const gso_buffer tally = find_tally(job);
    gso_step step = {
        .kernel = &kernel->desc,
        .by_subgroups = gso_job_trusts_subgroups(job),
        .groups = gso_min_size(gso_divide_up(input.words, kernel->tile_size), MAX_GROUPS),
        .bindings = {gso_bind_array("source_block", input, GSO_ACCESS_READ),
                     gso_bind_array("result_block", output, GSO_ACCESS_WRITE),
                     gso_bind_buffer("tally_block", tally, GSO_ACCESS_READ_WRITE),
                     gso_bind_count("count", input.words)},
    };
    if (tile_class == GSO_TILES_WIDE) {
        step.bindings[4] = gso_bind_quads(job, "source_quad_block", input, GSO_ACCESS_READ);
    }
    gso_run_with_operator(job, step, combining);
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
    const gso_array input = gso_job_import(&job, desc->input, 0, desc->count);
    const gso_array output = gso_job_output(&job, desc->output, 0, 1);
    if (job.lowering == GSO_LOWERING_COMPUTE && desc->count > 0) {
        reduce_tiles(&job, input, output, combining);
    } else {
        reduce_pyramid(&job, input, output, combining);
    }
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
