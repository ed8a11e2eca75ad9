#include "compute/step.h"

#include "base/numbers.h"
#include "compute/element_type.h"
#include "compute/launch.h"
#include "kit/programs.h"

#include <gesso/extension.h>

#include <assert.h>

enum {
    MAX_CACHED_KERNELS = 64
};

static void clear_cache(gso_context *ctx, void *cache)
{
    (void)ctx;
    gso_variant_cache_clear(cache);
}

static const gso_object_type cache_type = {
    .name = "built-in kernels",
    .size = sizeof(gso_variant_cache),
    .destroy = clear_cache,
    .trim = clear_cache,
};

typedef struct step_key {
    const gso_kernel_desc *kernel;
    const char *variant;
    const char *scan_variant;
} step_key;

/* A built-in kernel has two defines of its own at most. */
static uint64_t build_kernel(gso_context *ctx, const void *key, void *user)
{
    (void)user;
    const step_key *step = key;
    gso_kernel_desc desc = *step->kernel;
    assert(desc.define_count <= 2);
    gso_define defines[4] = {0};
    for (int index = 0; index < desc.define_count; index++) {
        defines[index] = desc.defines[index];
    }
    if (step->variant) {
        defines[desc.define_count++].name = step->variant;
    }
    if (step->scan_variant) {
        defines[desc.define_count++].name = step->scan_variant;
    }
    desc.defines = defines;
    desc.internal = true;
    return gso_kernel_create(ctx, &desc).id;
}

static void destroy_kernel(gso_context *ctx, uint64_t id)
{
    gso_kernel_destroy(ctx, (gso_kernel){id});
}

/* NULL, with the error set, on failure. */
static gso_kernel_data *find_kernel(gso_context *ctx, const gso_step *step)
{
    static const gso_variant_type type = {build_kernel, destroy_kernel, MAX_CACHED_KERNELS};
    gso_variant_cache *cache = gso_object_singleton(ctx, &cache_type);
    const step_key key = {step->kernel, step->variant,
                          step->by_subgroups ? "SCAN_BY_SUBGROUPS" : NULL};
    gso_kernel kernel;
    if (!cache ||
        gso_variant_cache_get(ctx, cache, &type, &key, sizeof key, NULL, &kernel.id) != GSO_OK) {
        return NULL;
    }
    return gso_kernel_get(ctx, kernel);
}

void gso_job_run(gso_job *job, const gso_step *step)
{
    if (job->result != GSO_OK) {
        return;
    }
    gso_launch launch = {
        .job = job,
        .kernel = find_kernel(job->ctx, step),
        .key.lowering = job->lowering,
        .inputs = step->inputs,
        .bindings = step->bindings,
        .label = step->kernel->label,
    };
    if (!launch.kernel) {
        job->result = gso_last_error(job->ctx)->code;
        return;
    }
    while (launch.binding_count < GSO_COUNT(step->bindings) &&
           step->bindings[launch.binding_count].name) {
        launch.binding_count++;
    }
    if (step->kernel->kind == GSO_KERNEL_FULL) {
        const size_t invocations = step->groups * (size_t)launch.kernel->desc.group_size[0];
        gso_launch_full(&launch, (const uint32_t[3]){(uint32_t)invocations, 1, 1});
    } else {
        gso_launch_elements(&launch, step->output);
    }
}

gso_binding gso_bind_array(const char *name, gso_array array, gso_access access)
{
    const gso_buffer_range range = {array.buffer, 0, array.words * GSO_WORD_SIZE};
    return gso_bind_range(name, range, access);
}

gso_binding gso_bind_count(const char *name, size_t count)
{
    return gso_bind_uint(name, (uint32_t)count);
}
