/* Stream compaction: a scan ranks the elements that are kept, and they move to their ranks. */
#include "base/error.h"
#include "base/numbers.h"
#include "compute/element_type.h"
#include "compute/primitive.h"

enum {
    SCATTER_GROUP_SIZE = 128
};

static const gso_kernel_desc scatter_kernel = {
    .kind = GSO_KERNEL_FULL,
    .source = GSO_STEP_SOURCE("compact_scatter.glsl"),
    .group_size = {SCATTER_GROUP_SIZE},
    .label = "compact",
};

static const gso_kernel_desc gather_kernel = {
    .kind = GSO_KERNEL_ELEMENTS,
    .source = GSO_STEP_SOURCE("compact_gather.glsl"),
    .inputs = {{"source", GSO_VALUE_UINT}, {"sorted", GSO_VALUE_UINT}},
    .element = GSO_VALUE_UINT,
    .label = "compact",
};

static void compact(gso_job *job, const gso_compact_desc *desc)
{
    const size_t count = desc->count;
    const gso_array input = gso_job_import(job, desc->input, 0, count);
    const gso_array flags = desc->flags.id ? gso_job_import(job, desc->flags, 0, count) : input;
    const bool has_signed_zero = !desc->flags.id && desc->type == GSO_SCALAR_F32;
    const gso_operator counting = {.counted_bits = has_signed_zero ? INT32_MAX : UINT32_MAX};
    const gso_array ranks = gso_job_scratch(job, count);
    gso_scan_array(job, flags, ranks, counting, true);

    const gso_array output = gso_job_output(job, desc->output, 0, count);
    const gso_step scatter = {
        .kernel = &scatter_kernel,
        .groups = gso_divide_up(count, SCATTER_GROUP_SIZE),
        .bindings = {gso_bind_array("source_block", input, GSO_ACCESS_READ),
                     gso_bind_array("rank_block", ranks, GSO_ACCESS_READ),
                     gso_bind_array("result_block", output, GSO_ACCESS_WRITE),
                     gso_bind_count("count", count)},
    };
    const gso_step gather = {.kernel = &gather_kernel, .inputs = {input, ranks}, .output = output};
    gso_job_run(job, job->lowering == GSO_LOWERING_COMPUTE ? &scatter : &gather);
    gso_job_export(job, output, desc->output, 0);
    if (desc->kept_count.id) {
        gso_pick_words(job, ranks, count - 1, 1, desc->kept_count, 1);
    }
}

gso_result gso_compact(gso_context *ctx, const gso_compact_desc *desc)
{
    GSO_TRY(GSO_CHECK_CALL(ctx, "compact", desc));
    const gso_primitive_call call = {
        .name = "compact",
        .type = desc->type,
        .lowering = desc->lowering,
        .operands = {{"input", desc->input, desc->count},
                     {"flags", desc->flags, desc->flags.id ? desc->count : 0},
                     {"output", desc->output, desc->count, .exclusive = true},
                     {"kept_count", desc->kept_count, desc->kept_count.id ? 1 : 0,
                      .exclusive = true}},
    };
    gso_job job;
    GSO_TRY(gso_primitive_begin(ctx, &call, &job));
    if (desc->count > 0) {
        compact(&job, desc);
    } else if (desc->kept_count.id) {
        gso_job_note(&job,
                     gso_buffer_clear(ctx, (gso_buffer_range){desc->kept_count, 0, GSO_WORD_SIZE}));
    }
    return gso_job_end(&job);
}
