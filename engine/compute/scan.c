/* Prefix scans: in one pass of tiles, or without compute shaders up and down a pyramid. */
#include "base/error.h"
#include "base/numbers.h"
#include "compute/primitive.h"

/* Of tile_tree.glsl, whose levels each take 32 of a group's invocations. */
enum {
    TREE_LEVELS = 4,
    NODE_WORDS = 2
};

static const gso_tile_kernel tile_kernels[GSO_TILE_CLASS_COUNT] = {
    [GSO_TILES_NARROW] = GSO_TILE_KERNEL("scan_tiles.glsl", 128, 16, 1, "scan tiles"),
    [GSO_TILES_SOFTWARE] = GSO_TILE_KERNEL("scan_tiles.glsl", 128, 1, 32, "scan tiles"),
    [GSO_TILES_WIDE] = GSO_TILE_KERNEL("scan_tiles.glsl", 128, 16, 4, "scan tiles"),
};

static const gso_kernel_desc level_kernel = {
    .kind = GSO_KERNEL_ELEMENTS,
    .source = GSO_STEP_SOURCE("scan_level.glsl"),
    .inputs = {{"source", GSO_VALUE_UVEC4}, {"prefixes", GSO_VALUE_UINT}},
    .element = GSO_VALUE_UVEC4,
    .label = "scan runs",
};

static void scan_tiles(gso_job *job, gso_array input, gso_array output, gso_operator combining,
                       bool inclusive)
{
    const gso_tile_class tile_class = gso_job_tile_class(job);
    const gso_tile_kernel *kernel = &tile_kernels[tile_class];
    const size_t tiles = gso_divide_up(input.words, kernel->tile_size);
    const size_t tree_words = (1 + TREE_LEVELS * tiles) * NODE_WORDS;
    const gso_array tree =
        tiles > 1 ? gso_zeroed_scratch(job, tree_words) : gso_job_scratch(job, tree_words);
    gso_step step = {
        .kernel = &kernel->desc,
        .by_subgroups = gso_job_trusts_subgroups(job),
        .groups = tiles,
        .bindings = {gso_bind_array("source_block", input, GSO_ACCESS_READ),
                     gso_bind_array("result_block", output, GSO_ACCESS_WRITE),
                     gso_bind_array("tree_block", tree, GSO_ACCESS_READ_WRITE),
                     gso_bind_count("count", input.words), gso_bind_int("inclusive", inclusive)},
    };
    if (tile_class == GSO_TILES_WIDE) {
        step.bindings[5] = gso_bind_quads(job, "source_quad_block", input, GSO_ACCESS_READ);
        step.bindings[6] = gso_bind_quads(job, "result_quad_block", output, GSO_ACCESS_WRITE);
    }
    gso_run_with_operator(job, step, combining);
}

static void scan_pyramid(gso_job *job, gso_array input, gso_array output, gso_operator combining,
                         bool inclusive)
{
    /* The first run reads no prefix, so with just one anything can stand in. */
    gso_array prefixes = input;
    if (input.words > GSO_PYRAMID_FAN) {
        const gso_array totals = gso_reduce_runs(job, input, combining);
        prefixes = gso_job_scratch(job, totals.words);
        scan_pyramid(job, totals, prefixes, (gso_operator){combining.type, combining.operation},
                     false);
    }
    const gso_step step = {
        .kernel = &level_kernel,
        .inputs = {gso_array_padded(input), prefixes},
        .output = gso_array_padded(output),
        .bindings = {gso_bind_int("inclusive", inclusive)},
    };
    gso_run_with_operator(job, step, combining);
}

void gso_scan_array(gso_job *job, gso_array input, gso_array output, gso_operator combining,
                    bool inclusive)
{
    if (job->lowering == GSO_LOWERING_COMPUTE) {
        scan_tiles(job, input, output, combining, inclusive);
    } else {
        scan_pyramid(job, input, output, combining, inclusive);
    }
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
