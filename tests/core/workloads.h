#ifndef GESSO_TESTS_CORE_WORKLOADS_H
#define GESSO_TESTS_CORE_WORKLOADS_H

#include "workload.h"

/* Ends with NULL. */
extern const workload *const workloads[];

/* What a workload gives in a new headless context, with nothing going wrong. */
void run_undisturbed(const workload *work, uint8_t output[WORKLOAD_OUTPUT_SIZE]);

void assert_same_output(const workload *work, const uint8_t *actual, const uint8_t *expected);

#endif
