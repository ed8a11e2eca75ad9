/* Running the engine's own kernels, which are compiled on first use and then cached. */
#ifndef GESSO_COMPUTE_STEP_H
#define GESSO_COMPUTE_STEP_H

#include "compute/job.h"

#define GSO_STEP_SOURCE(file)                                                                      \
    {                                                                                              \
        .code = "#include <gesso/compute/" file ">"                                                \
    }

typedef struct gso_step {
    /* Both are static constants: their addresses are the cache's key. */
    const gso_kernel_desc *kernel;
    const char *variant; /* a macro to define, or NULL */
    bool by_subgroups;   /* for group_scan.glsl; gso_job_trusts_subgroups() says if it may be set */

    gso_array inputs[3]; /* of an element kernel */
    gso_array output;
    size_t groups;            /* of a full kernel */
    gso_binding bindings[10]; /* ends at the first without a name */
} gso_step;

void gso_job_run(gso_job *job, const gso_step *step);

/* An array as a storage block of a full kernel. It must start its buffer. */
gso_binding gso_bind_array(const char *name, gso_array array, gso_access access);

/* A count or an index, which the limits on arrays keep within 32 bits. */
gso_binding gso_bind_count(const char *name, size_t count);

#endif
