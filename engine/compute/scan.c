/* Prefix scans: reduce to a shorter array, scan that, and finish each part from its prefix. */
#include "base/error.h"
#include "base/numbers.h"
#include "compute/primitive.h"

static const gso_kernel_desc narrow_kernel =
    GSO_TILE_KERNEL("scan_tiles.glsl", 128, 16, "scan tiles");
static const gso_kernel_desc wide_kernel = GSO_TILE_KERNEL("scan_tiles.glsl", 256, 8, "scan tiles");

static const gso_kernel_desc level_kernel = {
    .kind = GSO_KERNEL_ELEMENTS,
    .source = GSO_STEP_SOURCE("scan_level.glsl"),
    .inputs = {{"source", GSO_VALUE_UVEC4}, {"prefixes", GSO_VALUE_UINT}},
    .element = GSO_VALUE_UVEC4,
    .label = "scan runs",
};

/* The exclusive scan of the totals of the input's tiles or runs. */
static gso_array find_prefixes(gso_job *job, gso_array input, gso_operator combining)
{
    const gso_array totals = gso_reduce_level(job, input, combining);
    const gso_array prefixes = gso_job_scratch(job, totals.words);
    combining.counted_bits = 0;
    gso_scan_array(job, totals, prefixes, combining, false);
    return prefixes;
}

void gso_scan_array(gso_job *job, gso_array input, gso_array output, gso_operator combining,
                    bool inclusive)
{
    const bool by_tiles = job->lowering == GSO_LOWERING_COMPUTE;
    const bool is_one_part = input.words <= (by_tiles ? GSO_TILE_SIZE : GSO_PYRAMID_FAN);
    /* The first part reads no prefix, so with just one anything can stand in. */
    const gso_array prefixes = is_one_part ? input : find_prefixes(job, input, combining);
    const gso_step tiles = {
        .kernel = gso_job_is_wide(job) ? &wide_kernel : &narrow_kernel,
        .by_subgroups = by_tiles && gso_job_trusts_subgroups(job),
        .groups = gso_divide_up(input.words, GSO_TILE_SIZE),
        .bindings = {gso_bind_array("source_block", input, GSO_ACCESS_READ),
                     gso_bind_array("prefix_block", prefixes, GSO_ACCESS_READ),
                     gso_bind_array("result_block", output, GSO_ACCESS_WRITE),
                     gso_bind_count("count", input.words), gso_bind_int("inclusive", inclusive)},
    };
    const gso_step runs = {
        .kernel = &level_kernel,
        .inputs = {gso_array_padded(input), prefixes},
        .output = gso_array_padded(output),
        .bindings = {gso_bind_int("inclusive", inclusive)},
    };
    gso_run_with_operator(job, by_tiles ? tiles : runs, combining);
}

gso_result gso_scan(gso_context *ctx, const gso_scan_desc *desc)
{
    GSO_TRY(GSO_CHECK_CALL(ctx, "scan", desc));
    const gso_primitive_call call = {
        .name = "scan",
        .type = desc->type,
        .operation = desc->operation,
        .lowering = desc->lowering,
        .operands = {{"input", desc->input, desc->count}, {"output", desc->output, desc->count}},
    };
    gso_job job;
    GSO_TRY(gso_primitive_begin(ctx, &call, &job));
    if (desc->count > 0) {
        const gso_array input = gso_job_import(&job, desc->input, 0, desc->count);
        const gso_array output = gso_job_output(&job, desc->output, 0, desc->count);
        gso_scan_array(&job, input, output, (gso_operator){desc->type, desc->operation},
                       desc->inclusive);
        gso_job_export(&job, output, desc->output, 0);
    }
    return gso_job_end(&job);
}
