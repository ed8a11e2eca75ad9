#include "attempts.h"

#include <string.h>

enum {
    MOST_FAILURES = 200
};

static void (*hindrance)(int failures);

void attempts_hinder(void (*arrange)(int failures))
{
    hindrance = arrange;
}

void attempt_begin(int failures)
{
    if (hindrance) {
        hindrance(failures);
    }
}

bool attempt_failed(gso_context *ctx, gso_result result, int failures, const char *call)
{
    const bool may_fail = hindrance && failures < MOST_FAILURES;
    const bool lacks_memory =
        result == GSO_ERROR_OUT_OF_MEMORY ||
        (result == GSO_ERROR_LIMIT && strstr(gso_last_error(ctx)->message, "memory budget"));
    if (result != GSO_OK && !(may_fail && lacks_memory)) {
        hindrance = NULL;
        fail_msg("%.60s gave %s: %s", call, gso_result_name(result), gso_last_error(ctx)->message);
    }
    return result != GSO_OK;
}
