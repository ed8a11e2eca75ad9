/* Fails each allocation of each workload in turn, on the CPU and on the GPU. */
#include "gl_spy.h"
#include "test.h"
#include "workloads.h"

#include <execinfo.h>
#include <string.h>

typedef bool (*fault_fn)(void **state, int index);

static bool fail_gpu_allocation(void **state, int index)
{
    (void)state;
    return gl_spy_fail_allocation(index);
}

/* Returns whether the fault was reached. The work must then have failed for lack of memory, or else
 * have done without and still be right. */
static bool attempt(void **state, const workload *work, fault_fn fault, int index,
                    const uint8_t *expected)
{
    static uint8_t actual[WORKLOAD_OUTPUT_SIZE];
    gso_context *ctx = test_context(state);
    const gso_scope scope = gso_scope_create(ctx, &(gso_scope_desc){0});
    assert_ok(ctx, gso_scope_use(ctx, scope));
    uint64_t handles[WORKLOAD_HANDLE_COUNT] = {0};
    memset(actual, 0, sizeof actual);
    fault(state, index);
    gso_result result = work->create(ctx, handles);
    result = result == GSO_OK ? work->run(ctx, handles, actual) : result;
    const bool reached = fault(state, -1);
    if (result == GSO_OK) {
        assert_same_output(work, actual, expected);
    } else if (result != GSO_ERROR_OUT_OF_MEMORY || !reached) {
        fail_msg("%s, fault %d: %s", work->name, index, gso_last_error(ctx)->message);
    }
    assert_ok(ctx, gso_scope_destroy(ctx, scope));
    return reached;
}

static void fail_each(void **state, const workload *work, fault_fn fault, bool from_cold)
{
    static uint8_t expected[WORKLOAD_OUTPUT_SIZE];
    run_undisturbed(work, expected);
    gso_context *ctx = test_recreate_context(state, (gso_context_desc){0});
    int index = 0;
    while (attempt(state, work, fault, index, expected)) {
        assert_ok(ctx, from_cold ? gso_context_trim(ctx) : GSO_OK);
        index++;
    }
    assert_int_not_equal(index, 0);
}

static void each_allocation_of_the_core_may_fail(void **state)
{
    fail_each(state, workloads[0], test_fail_allocation, true);
}

static void each_gpu_allocation_may_fail(void **state)
{
    for (int kind = 0; workloads[kind]; kind++) {
        fail_each(state, workloads[kind], fail_gpu_allocation, true);
    }
}

/* The upper layers allocate thousands of times from the same few hundred places, and each attempt
 * compiles shaders. So there, an allocation fails the first time its chain of callers is seen. */
enum {
    CALLERS_COMPARED = 10,
    MAX_CHAINS = 1 << 14
};

static void *chains[MAX_CHAINS][CALLERS_COMPARED];
static int chain_count;
static bool is_armed;

static bool comes_from_a_new_place(void)
{
    void *callers[CALLERS_COMPARED] = {0};
    if (!is_armed || backtrace(callers, CALLERS_COMPARED) == 0 || chain_count == MAX_CHAINS) {
        return false;
    }
    for (int index = 0; index < chain_count; index++) {
        if (memcmp(chains[index], callers, sizeof callers) == 0) {
            return false;
        }
    }
    memcpy(chains[chain_count++], callers, sizeof callers);
    is_armed = false;
    return true;
}

static bool fail_at_a_new_place(void **state, int index)
{
    test_fail_allocations_when(state, comes_from_a_new_place);
    is_armed = index >= 0;
    return test_fail_allocation(state, -1);
}

static void each_place_that_allocates_may_fail(void **state)
{
    for (int kind = 1; workloads[kind]; kind++) {
        fail_each(state, workloads[kind], fail_at_a_new_place, false);
    }
    assert_in_range(chain_count, 100, MAX_CHAINS - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(each_allocation_of_the_core_may_fail),
        GPU_TEST(each_place_that_allocates_may_fail),
        GPU_TEST(each_gpu_allocation_may_fail),
    };
    return RUN_GPU_TESTS(tests);
}
