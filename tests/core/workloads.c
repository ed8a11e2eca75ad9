#include "workloads.h"

#include "test.h"

#include <string.h>

extern const workload canvas_workload;
extern const workload composite_workload;
extern const workload compute_workload;
extern const workload core_workload;
extern const workload data_workload;
extern const workload effects_workload;
extern const workload indirect_workload;
extern const workload particles_workload;
extern const workload paths_workload;
extern const workload scene_workload;
extern const workload svg_workload;

const workload *const workloads[] = {
    &core_workload,      &compute_workload, &composite_workload, &canvas_workload,
    &paths_workload,     &svg_workload,     &scene_workload,     &indirect_workload,
    &particles_workload, &effects_workload, &data_workload,      NULL,
};

void run_undisturbed(const workload *work, uint8_t output[WORKLOAD_OUTPUT_SIZE])
{
    gso_context *ctx = gso_headless_create(&(gso_headless_desc){0}, NULL);
    uint64_t handles[WORKLOAD_HANDLE_COUNT] = {0};
    memset(output, 0, WORKLOAD_OUTPUT_SIZE);
    assert_ok(ctx, gso_context_enter(ctx));
    assert_ok(ctx, work->create(ctx, handles));
    assert_ok(ctx, work->run(ctx, handles, output));
    gso_context_destroy(ctx);
    assert_int_not_equal(memcmp(output, output + 4, WORKLOAD_OUTPUT_SIZE - 4), 0);
}

void assert_same_output(const workload *work, const uint8_t *actual, const uint8_t *expected)
{
    int differences = 0;
    for (int index = 0; index < WORKLOAD_OUTPUT_SIZE; index++) {
        if (actual[index] != expected[index] && differences++ < 8) {
            print_error("byte %d is %d, not %d\n", index, actual[index], expected[index]);
        }
    }
    if (differences > 0) {
        fail_msg("%d bytes of the %s workload differ", differences, work->name);
    }
}
