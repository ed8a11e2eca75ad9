/* A piece of work that the embedding tests put through random host state, context loss and failing
 * allocations. Each module lists its own in tests/core/workloads.c. */
#ifndef GESSO_TESTS_WORKLOAD_H
#define GESSO_TESTS_WORKLOAD_H

#include <gesso/gesso.h>

enum {
    WORKLOAD_HANDLE_COUNT = 32,
    WORKLOAD_OUTPUT_SIZE = 64 * 64 * 4
};

/* Neither function asserts: each returns the first failure. The context frees what they create. */
typedef struct workload {
    const char *name;
    /* Creates objects that survive a context loss, and keeps their ids in `handles`. */
    gso_result (*create)(gso_context *ctx, uint64_t handles[WORKLOAD_HANDLE_COUNT]);
    /* Does the work and reads its result into `output`, the same bytes every time. */
    gso_result (*run)(gso_context *ctx, const uint64_t handles[WORKLOAD_HANDLE_COUNT],
                      uint8_t output[WORKLOAD_OUTPUT_SIZE]);
} workload;

/* Draws three times and reads the last. By then a path is drawn from its cells, which round a
 * little differently. */
static inline gso_result
workload_draw_until_settled(gso_context *ctx, const uint64_t handles[WORKLOAD_HANDLE_COUNT],
                            gso_result (*draw)(gso_context *ctx, const uint64_t *handles),
                            gso_target target, uint8_t output[WORKLOAD_OUTPUT_SIZE])
{
    gso_result result = GSO_OK;
    for (int round = 0; round < 3 && result == GSO_OK; round++) {
        result = draw(ctx, handles);
    }
    return result ? result : gso_target_read(ctx, target, output, WORKLOAD_OUTPUT_SIZE);
}

#endif
