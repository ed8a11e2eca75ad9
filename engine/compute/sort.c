/* Sorting: a radix sort of four passes where the device can scatter, and otherwise a merge sort. */
#include "base/error.h"
#include "base/numbers.h"
#include "compute/primitive.h"

#include <gesso/capabilities.h>

/* As in radix.glsl. */
enum {
    DIGITS = 256,
    PASSES = 4,
    BLOCKS_FOR_PAIRS = 5
};

typedef struct radix_kernels {
    gso_tile_kernel count;
    gso_tile_kernel scatter;
} radix_kernels;

static const radix_kernels narrow_kernels = {
    GSO_TILE_KERNEL("radix_count.glsl", 128, 32, 4, "count digits"),
    GSO_TILE_KERNEL("radix_scatter.glsl", 128, 16, 1, "scatter keys"),
};
/* A scattering group stays within 24 KiB of shared memory. An H100 was slower with more. */
static const radix_kernels wide_kernels = {
    GSO_TILE_KERNEL("radix_count.glsl", 512, 16, 8, "count digits"),
    GSO_TILE_KERNEL("radix_scatter.glsl", 256, 21, 1, "scatter keys"),
};

/* Keys, and values if there are any. */
typedef struct items {
    gso_array keys;
    gso_array values;
} items;

typedef struct radix_plan {
    const radix_kernels *kernels;
    gso_array table;
    gso_binding order;
} radix_plan;

static radix_plan plan_radix_sort(gso_job *job, const gso_sort_desc *desc)
{
    radix_plan plan = {
        .kernels = gso_job_tile_class(job) == GSO_TILES_WIDE ? &wide_kernels : &narrow_kernels,
        .order = gso_bind_order(desc->type, desc->descending),
    };
    const size_t tiles = gso_divide_up(desc->count, plan.kernels->scatter.tile_size);
    plan.table = gso_zeroed_scratch(job, (PASSES + tiles) * DIGITS + PASSES);
    return plan;
}

static gso_step step_over_keys(const radix_plan *plan, const gso_tile_kernel *kernel,
                               gso_array keys)
{
    return (gso_step){
        .kernel = &kernel->desc,
        .groups = gso_divide_up(keys.words, kernel->tile_size),
        .bindings = {gso_bind_array("table_block", plan->table, GSO_ACCESS_READ_WRITE),
                     gso_bind_array("key_block", keys, GSO_ACCESS_READ),
                     gso_bind_count("count", keys.words), plan->order},
    };
}

static void find_digit_starts(gso_job *job, const radix_plan *plan, gso_array keys)
{
    const gso_step step = step_over_keys(plan, &plan->kernels->count, keys);
    gso_job_run(job, &step);
    gso_array starts = plan->table;
    starts.words = (size_t)PASSES * DIGITS;
    gso_scan_array(job, starts, starts, (gso_operator){0}, false);
}

static void sort_by_digit(gso_job *job, const radix_plan *plan, uint32_t pass, items from, items to)
{
    gso_step step = step_over_keys(plan, &plan->kernels->scatter, from.keys);
    step.by_subgroups = gso_job_trusts_subgroups(job);
    step.bindings[4] = gso_bind_uint("pass_number", pass);
    step.bindings[5] = gso_bind_array("sorted_key_block", to.keys, GSO_ACCESS_WRITE);
    if (from.values.words > 0) {
        step.variant = "WITH_VALUES";
        step.bindings[6] = gso_bind_array("value_block", from.values, GSO_ACCESS_READ);
        step.bindings[7] = gso_bind_array("sorted_value_block", to.values, GSO_ACCESS_WRITE);
    }
    gso_job_run(job, &step);
}

static void radix_sort(gso_job *job, const gso_sort_desc *desc, items given)
{
    const radix_plan plan = plan_radix_sort(job, desc);
    items spare = {.keys = gso_job_scratch(job, desc->count)};
    if (desc->values.id) {
        spare.values = gso_job_scratch(job, desc->count);
    }
    find_digit_starts(job, &plan, given.keys);
    for (uint32_t pass = 0; pass < PASSES; pass += 2) {
        sort_by_digit(job, &plan, pass, given, spare);
        sort_by_digit(job, &plan, pass + 1, spare, given);
    }
}

static void merge_sort(gso_job *job, const gso_sort_desc *desc, items given)
{
    const gso_binding order = gso_bind_order(desc->type, desc->descending);
    const gso_array *values = desc->values.id ? &given.values : NULL;
    gso_array sorted = gso_merge_sort(job, given.keys, values, order, desc->count);
    if (values) {
        gso_pick_words(job, sorted, 0, 2, desc->keys, desc->count);
        gso_pick_words(job, sorted, 1, 2, desc->values, desc->count);
    } else {
        sorted.words = desc->count;
        gso_job_export(job, sorted, desc->keys, 0);
    }
}

gso_result gso_sort(gso_context *ctx, const gso_sort_desc *desc)
{
    GSO_TRY(GSO_CHECK_CALL(ctx, "sort", desc));
    const gso_primitive_call call = {
        .name = "sort",
        .type = desc->type,
        .lowering = desc->lowering,
        .operands = {{"keys", desc->keys, desc->count},
                     {"values", desc->values, desc->values.id ? desc->count : 0,
                      .exclusive = true}},
    };
    gso_job job;
    GSO_TRY(gso_primitive_begin(ctx, &call, &job));
    if (desc->count < 2) {
        return gso_job_end(&job);
    }
    items given = {.keys = gso_job_import(&job, desc->keys, 0, desc->count)};
    if (desc->values.id) {
        given.values = gso_job_import(&job, desc->values, 0, desc->count);
    }
    const int blocks = gso_context_capabilities(ctx)->max_compute_storage_blocks;
    if (job.lowering == GSO_LOWERING_COMPUTE && (!desc->values.id || blocks >= BLOCKS_FOR_PAIRS)) {
        radix_sort(&job, desc, given);
    } else {
        merge_sort(&job, desc, given);
    }
    return gso_job_end(&job);
}
