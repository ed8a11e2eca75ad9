/* Whether the engine's own kernels may scan with subgroup operations. */
#ifndef GESSO_COMPUTE_SUBGROUPS_H
#define GESSO_COMPUTE_SUBGROUPS_H

#include "compute/job.h"

/* The first call in a context that has them runs a small trial, and waits for its result. If that
 * cannot be run, the job fails. */
bool gso_job_trusts_subgroups(gso_job *job);

#endif
