/* Collecting what gso_assert() and gso_log() recorded. */
#ifndef GESSO_COMPUTE_DEBUG_H
#define GESSO_COMPUTE_DEBUG_H

#include "compute/kernel.h"

/* Empties the kernel's report, and readies its buffer. */
gso_result gso_debug_begin(gso_context *ctx, gso_kernel_data *kernel);

/* Waits for the run, fills in the report and logs its values. A failed assertion is an error. */
gso_result gso_debug_end(gso_context *ctx, gso_kernel_data *kernel, gso_program program);

#endif
