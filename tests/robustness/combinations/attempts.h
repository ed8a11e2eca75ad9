/* Calls that must succeed, if need be at a later attempt while memory is being made short. */
#ifndef GESSO_TESTS_ATTEMPTS_H
#define GESSO_TESTS_ATTEMPTS_H

#include "test.h"

/* `arrange` is called before each attempt, with the number of those that have failed. While there
 * is one, a lack of memory leads to another attempt. NULL ends that. */
void attempts_hinder(void (*arrange)(int failures));

#define INSIST(ctx, call)                                                                          \
    for (int failures = 0; attempt_begin(failures), attempt_failed(ctx, call, failures, #call);)   \
    failures++
#define INSIST_ON(ctx, handle, call)                                                               \
    INSIST(ctx, ((handle) = (call)).id ? GSO_OK : gso_last_error(ctx)->code)

void attempt_begin(int failures);
bool attempt_failed(gso_context *ctx, gso_result result, int failures, const char *call);

#endif
