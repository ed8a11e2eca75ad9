/* A merge sort made of map kernels, for devices that cannot scatter. */
#include "base/numbers.h"
#include "compute/primitive.h"

static const gso_kernel_desc start_kernel = {
    .kind = GSO_KERNEL_ELEMENTS,
    .source = GSO_STEP_SOURCE("merge_start.glsl"),
    .inputs = {{"keys", GSO_VALUE_UINT}, {"values", GSO_VALUE_UINT}},
    .element = GSO_VALUE_UVEC4,
    .label = "start merging",
};

static const gso_kernel_desc merge_keys_kernel = {
    .kind = GSO_KERNEL_ELEMENTS,
    .source = GSO_STEP_SOURCE("merge.glsl"),
    .inputs = {{"items", GSO_VALUE_UINT}},
    .element = GSO_VALUE_UVEC4,
    .label = "merge keys",
};

static const gso_kernel_desc merge_pairs_kernel = {
    .kind = GSO_KERNEL_ELEMENTS,
    .source = GSO_STEP_SOURCE("merge.glsl"),
    .inputs = {{"items", GSO_VALUE_UVEC2}},
    .element = GSO_VALUE_UVEC4,
    .label = "merge pairs",
};

gso_array gso_merge_sort(gso_job *job, gso_array keys, const gso_array *values, gso_binding order,
                         size_t run_length)
{
    const char *variant = values ? "WITH_VALUES" : NULL;
    const size_t words = gso_round_up(keys.words * (values ? 2 : 1), 4);
    gso_array sorted = gso_job_scratch(job, words);
    gso_array spare = gso_job_scratch(job, words);
    const gso_step start = {
        .kernel = &start_kernel,
        .variant = variant,
        .inputs = {keys, values ? *values : keys},
        .output = sorted,
        .bindings = {order},
    };
    gso_job_run(job, &start);

    for (size_t length = values ? 1 : 2; length < run_length; length *= 2) {
        const gso_step merge = {
            .kernel = values ? &merge_pairs_kernel : &merge_keys_kernel,
            .variant = variant,
            .inputs = {sorted},
            .output = spare,
            .bindings = {order, gso_bind_count("run_length", length)},
        };
        gso_job_run(job, &merge);
        spare = sorted;
        sorted = merge.output;
    }
    return sorted;
}
