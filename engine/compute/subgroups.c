#include "compute/subgroups.h"

#include "compute/step.h"

#include <gesso/capabilities.h>
#include <gesso/extension.h>

enum {
    TRIAL_LANES = 128 /* what every device allows in a group */
};

typedef enum verdict {
    UNTRIED,
    TRUSTED,
    DISTRUSTED
} verdict;

/* The new GL context may be on another GPU. */
static gso_result forget_verdict(gso_context *ctx, void *data)
{
    (void)ctx;
    *(verdict *)data = UNTRIED;
    return GSO_OK;
}

static const gso_object_type verdict_type = {
    .name = "subgroup trial",
    .size = sizeof(verdict),
    .restore_early = forget_verdict,
};

static const gso_kernel_desc trial_kernel = {
    .kind = GSO_KERNEL_FULL,
    .source = GSO_STEP_SOURCE("subgroup_trial.glsl"),
    .group_size = {TRIAL_LANES},
    .whole_groups = true,
    .label = "subgroup trial",
};

static gso_result run_trial(gso_context *ctx, uint32_t results[TRIAL_LANES])
{
    const gso_buffer_desc desc = {.usage = GSO_BUFFER_STORAGE,
                                  .size = TRIAL_LANES * sizeof *results,
                                  .label = trial_kernel.label,
                                  .internal = true};
    const gso_buffer buffer = gso_buffer_create(ctx, &desc);
    if (!buffer.id) {
        return gso_last_error(ctx)->code;
    }
    const gso_step step = {
        .kernel = &trial_kernel,
        .groups = 1,
        .bindings = {gso_bind_buffer("result_block", buffer, GSO_ACCESS_WRITE)},
    };
    gso_job job = gso_job_begin(ctx, GSO_LOWERING_COMPUTE);
    gso_job_run(&job, &step);
    gso_result result = gso_job_end(&job);
    if (result == GSO_OK) {
        result = gso_buffer_read(ctx, buffer, 0, results, desc.size);
    }
    gso_buffer_destroy(ctx, buffer);
    return result;
}

static verdict judge(gso_job *job)
{
    uint32_t results[TRIAL_LANES] = {0};
    const gso_result result = run_trial(job->ctx, results);
    if (result != GSO_ERROR_SHADER && !gso_job_note(job, result)) {
        return UNTRIED;
    }
    for (int lane = 0; lane < TRIAL_LANES; lane++) {
        if (results[lane] != 1) {
            gso_context_log(
                job->ctx, GSO_LOG_INFO,
                "the driver's subgroups failed a trial, so primitives use shared memory");
            return DISTRUSTED;
        }
    }
    return TRUSTED;
}

bool gso_job_trusts_subgroups(gso_job *job)
{
    if (job->result != GSO_OK || !gso_context_capabilities(job->ctx)->subgroups) {
        return false;
    }
    verdict *known = gso_object_singleton(job->ctx, &verdict_type);
    if (!known) {
        job->result = GSO_ERROR_OUT_OF_MEMORY;
        return false;
    }
    if (*known == UNTRIED) {
        *known = judge(job);
    }
    return *known == TRUSTED;
}
