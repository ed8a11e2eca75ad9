/* Sorting: a radix sort of four passes where the device can scatter, and otherwise a merge sort. */
#include "base/error.h"
#include "base/numbers.h"
#include "compute/primitive.h"

#include <gesso/capabilities.h>

enum {
    DIGIT_BITS = 8,
    DIGITS = 1 << DIGIT_BITS,
    BLOCKS_FOR_PAIRS = 5,
    /* A group takes two tiles once there are this many, which halves the table. With more, the
     * groups that run together would write too far apart for the cache to merge. */
    BUSY_GROUP_COUNT = 8192,
    MAX_TILES_IN_SPAN = 2
};

typedef struct radix_kernels {
    gso_kernel_desc count;
    gso_kernel_desc scatter;
    size_t tile_size;
} radix_kernels;

#define RADIX_KERNELS(invocations, items)                                                          \
    {                                                                                              \
        GSO_TILE_KERNEL("radix_count.glsl", invocations, items, "count digits"),                   \
            GSO_TILE_KERNEL("radix_scatter.glsl", invocations, items, "scatter keys"),             \
            (invocations) * (items)                                                                \
    }

static const radix_kernels narrow_kernels = RADIX_KERNELS(128, 16);
static const radix_kernels wide_kernels = RADIX_KERNELS(256, 20);

/* Keys, and values if there are any. */
typedef struct items {
    gso_array keys;
    gso_array values;
} items;

typedef struct radix_plan {
    const radix_kernels *kernels;
    size_t span_size;
    size_t span_count;
    gso_array table;
    gso_binding order;
} radix_plan;

static radix_plan plan_radix_sort(gso_job *job, const gso_sort_desc *desc)
{
    radix_plan plan = {
        .kernels = gso_job_is_wide(job) ? &wide_kernels : &narrow_kernels,
        .order = gso_bind_order(desc->type, desc->descending),
    };
    const size_t tile_size = plan.kernels->tile_size;
    const size_t tiles_in_span = gso_divide_up(desc->count, tile_size * BUSY_GROUP_COUNT);
    plan.span_size = tile_size * gso_min_size(tiles_in_span, MAX_TILES_IN_SPAN);
    plan.span_count = gso_divide_up(desc->count, plan.span_size);
    plan.table = gso_job_scratch(job, plan.span_count * DIGITS);
    return plan;
}

static void sort_by_digit(gso_job *job, const radix_plan *plan, uint32_t shift, items from,
                          items to)
{
    gso_step step = {
        .kernel = &plan->kernels->count,
        .groups = plan->span_count,
        .bindings = {gso_bind_array("table_block", plan->table, GSO_ACCESS_WRITE),
                     gso_bind_array("key_block", from.keys, GSO_ACCESS_READ),
                     gso_bind_count("count", from.keys.words),
                     gso_bind_count("span_size", plan->span_size),
                     gso_bind_uint("digit_shift", shift), plan->order},
    };
    gso_job_run(job, &step);
    gso_scan_array(job, plan->table, plan->table, (gso_operator){0}, false);

    step.kernel = &plan->kernels->scatter;
    step.by_subgroups = gso_job_trusts_subgroups(job);
    step.bindings[0].access = GSO_ACCESS_READ;
    step.bindings[6] = gso_bind_array("sorted_key_block", to.keys, GSO_ACCESS_WRITE);
    if (from.values.words > 0) {
        step.variant = "WITH_VALUES";
        step.bindings[7] = gso_bind_array("value_block", from.values, GSO_ACCESS_READ);
        step.bindings[8] = gso_bind_array("sorted_value_block", to.values, GSO_ACCESS_WRITE);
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
    for (uint32_t shift = 0; shift < 32; shift += 2 * DIGIT_BITS) {
        sort_by_digit(job, &plan, shift, given, spare);
        sort_by_digit(job, &plan, shift + DIGIT_BITS, spare, given);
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
