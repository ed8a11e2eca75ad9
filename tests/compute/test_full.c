/* Full kernels. Without compute, each test checks the refusal instead. */
#include "fixtures.h"

/* Counts its invocations, and sums each component of their ids. */
static const gso_kernel_desc census = {
    .kind = GSO_KERNEL_FULL,
    .source = {"layout(std430, binding = 0) buffer totals_block { uint totals[4]; };\n"
               "void gso_main(uvec3 id) {\n"
               "    for (int axis = 0; axis < 4; axis++) {\n"
               "        atomicAdd(totals[axis], uvec4(id, 1u)[axis]);\n"
               "    }\n"
               "}\n"},
    .group_size = {2, 2},
};

static void check_census(gso_context *ctx, gso_kernel kernel, gso_run_desc run,
                         const uint32_t size[3])
{
    const gso_buffer totals = guarded_buffer(ctx, (uint32_t[4]){0}, 4);
    const gso_binding binding = gso_bind_buffer("totals_block", totals, GSO_ACCESS_READ_WRITE);
    run.bindings = &binding;
    run.binding_count = 1;
    assert_ok(ctx, gso_kernel_run(ctx, kernel, &run));
    uint32_t expected[4] = {[3] = size[0] * size[1] * size[2]};
    for (int axis = 0; axis < 3; axis++) {
        expected[axis] = (uint32_t)((uint64_t)expected[3] * (size[axis] - 1) / 2);
    }
    assert_buffer_holds(ctx, totals, expected, 4);
}

/* Remainders, nothing at all, and one group more than 65,535 on each axis. */
static const uint32_t sizes[][3] = {
    {5, 3, 7}, {0, 1, 1}, {131071, 1, 1}, {1, 131071, 1}, {1, 1, 65536}};

static void every_point_of_any_size_runs_once(void **state)
{
    gso_context *ctx = test_context(state);
    if (!has_compute(ctx)) {
        return;
    }
    const gso_kernel kernel = create_kernel(ctx, census);
    for (int index = 0; index < GSO_COUNT(sizes); index++) {
        const uint32_t *size = sizes[index];
        check_census(ctx, kernel, (gso_run_desc){.size = {size[0], size[1], size[2]}}, size);
    }
    check_census(ctx, kernel, (gso_run_desc){.size = {9}}, (uint32_t[]){9, 1, 1});
}

static void a_size_on_the_gpu_works_the_same(void **state)
{
    gso_context *ctx = test_context(state);
    if (!has_compute(ctx)) {
        return;
    }
    const gso_kernel kernel = create_kernel(ctx, census);
    const gso_buffer buffer = guarded_buffer(ctx, sizes, sizeof sizes / 4);
    for (size_t index = 0; index < GSO_COUNT(sizes); index++) {
        check_census(ctx, kernel, (gso_run_desc){.indirect = {buffer, index * 12, 12}},
                     sizes[index]);
    }
    check_census(ctx, kernel, (gso_run_desc){.indirect = {buffer, 8, 4}}, (uint32_t[]){7, 1, 1});
    assert_refused(ctx, gso_kernel_run(ctx, kernel, &(gso_run_desc){.indirect = {buffer}}),
                   GSO_ERROR_INVALID_ARGUMENT, "1, 2 or 3");
}

static void whole_groups_share_memory_past_the_end(void **state)
{
    gso_context *ctx = test_context(state);
    if (!has_compute(ctx)) {
        return;
    }
    gso_kernel_desc desc = {
        .kind = GSO_KERNEL_FULL,
        .source = {"layout(std430, binding = 0) buffer result_block { uint result[]; };\n"
                   "shared uint ids[4];\n"
                   "void gso_main(uvec3 id) {\n"
                   "    ids[gl_LocalInvocationIndex] = id.x + 100u * gso_group.x;\n"
                   "    barrier();\n"
                   "    if (id.x < gso_size.x) {\n"
                   "        result[id.x] = ids[3u - gl_LocalInvocationIndex];\n"
                   "    }\n"
                   "}\n"},
        .group_size = {4}};
    assert_not_created(ctx, gso_kernel_create(ctx, &desc), GSO_ERROR_SHADER, "whole_groups");
    desc.whole_groups = true;
    const gso_buffer result = guarded_buffer(ctx, NULL, 6);
    const gso_run_desc run = {.size = {6},
                              BINDINGS(gso_bind_buffer("result_block", result, GSO_ACCESS_WRITE))};
    assert_ok(ctx, gso_kernel_run(ctx, create_kernel(ctx, desc), &run));
    assert_buffer_holds(ctx, result, (uint32_t[]){3, 2, 1, 0, 107, 106}, 6);
}

static void what_cannot_be_launched_is_refused(void **state)
{
    gso_context *ctx = test_context(state);
    if (!has_compute(ctx)) {
        return;
    }
    gso_kernel_desc desc = census;
    desc.group_size[0] = gso_context_capabilities(ctx)->max_group_invocations;
    assert_not_created(ctx, gso_kernel_create(ctx, &desc), GSO_ERROR_LIMIT, "group size");
    const gso_kernel kernel = create_kernel(ctx, census);
    assert_refused(ctx, gso_kernel_run(ctx, kernel, &(gso_run_desc){.size = {1}}),
                   GSO_ERROR_INVALID_ARGUMENT, "totals_block");
    assert_refused(ctx,
                   gso_kernel_run(ctx, kernel, &(gso_run_desc){.lowering = GSO_LOWERING_FRAGMENT}),
                   GSO_ERROR_UNSUPPORTED, "a full kernel needs the compute lowering");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(every_point_of_any_size_runs_once),
        GPU_TEST(a_size_on_the_gpu_works_the_same),
        GPU_TEST(whole_groups_share_memory_past_the_end),
        GPU_TEST(what_cannot_be_launched_is_refused),
    };
    return RUN_GPU_TESTS(tests);
}
