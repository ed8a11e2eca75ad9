/* gso_assert and gso_log. */
#include "fixtures.h"

#include <locale.h>
#include <string.h>

static const gso_shader_include checks = {
    "checks",
    {"uniform uint limit;\nvoid check(uint i) { gso_assert(i < limit); }", "checks.glsl"}};

static const gso_kernel_desc checked = {
    .kind = GSO_KERNEL_ELEMENTS,
    .source = {"#include \"checks\"\n"
               "uint gso_element(uint i) {\n"
               "    if (i == 2u) gso_log(vec2(i, -0.5));\n"
               "    if (i == 1u) gso_log(-7);\n"
               "    check(i);\n"
               "    return i;\n"
               "}\n",
               "main.glsl"},
    .includes = &checks,
    .include_count = 1,
    .element = GSO_VALUE_UINT,
    .debug = true,
};

static gso_result run_checked(gso_context *ctx, gso_kernel kernel, size_t count, uint32_t limit)
{
    const gso_run_desc run = {.buffer = {guarded_buffer(ctx, NULL, count), 0, count * 4},
                              BINDINGS(gso_bind_uint("limit", limit))};
    return gso_kernel_run(ctx, kernel, &run);
}

/* Without compute, checks that debugging is refused by name. */
static bool can_debug(gso_context *ctx)
{
    if (!gso_context_capabilities(ctx)->compute) {
        assert_not_created(ctx, gso_kernel_create(ctx, &checked), GSO_ERROR_UNSUPPORTED,
                           "gso_assert and gso_log needs the compute lowering");
    }
    return gso_context_capabilities(ctx)->compute;
}

static void a_failed_assertion_gives_file_line_and_invocation(void **state)
{
    gso_context *ctx = test_context(state);
    if (!can_debug(ctx)) {
        return;
    }
    const gso_kernel kernel = create_kernel(ctx, checked);
    assert_refused(ctx, run_checked(ctx, kernel, 300, 297), GSO_ERROR_CHECK_FAILED,
                   "checks.glsl:2: assertion failed in invocation (297, 0, 0); 3 failed in all");
    assert_int_equal(run_checked(ctx, kernel, 5000, 0), GSO_ERROR_CHECK_FAILED);
    assert_int_equal(kernel_info(ctx, kernel).failed_assertions, 5000);
    assert_int_equal(kernel_info(ctx, kernel).record_count, GSO_MAX_KERNEL_RECORDS + 2);
    assert_ok(ctx, run_checked(ctx, kernel, 300, 300));
    assert_int_equal(kernel_info(ctx, kernel).failed_assertions, 0);
}

static void logged_values_arrive_in_order_of_invocation(void **state)
{
    gso_context *ctx = test_context(state);
    if (!can_debug(ctx)) {
        return;
    }
    const gso_kernel kernel = create_kernel(ctx, checked);
    setlocale(LC_NUMERIC, "de_DE.UTF-8"); /* where it is installed */
    assert_ok(ctx, run_checked(ctx, kernel, 10, 10));
    setlocale(LC_NUMERIC, "C");
    const gso_kernel_info info = kernel_info(ctx, kernel);
    assert_int_equal(info.record_count, 2);
    assert_string_equal(info.records[0].location.file, "main.glsl");
    assert_int_equal(info.records[0].location.line, 4);
    assert_int_equal(info.records[0].type, GSO_VALUE_INT);
    assert_true(info.records[0].value.ints[0] == -7);
    assert_non_null(strstr(test_log(state), "main.glsl:3: invocation (2, 0, 0): vec2(2, -0.5)"));
}

static void a_pixel_is_reported_by_its_position(void **state)
{
    gso_context *ctx = test_context(state);
    if (!can_debug(ctx)) {
        return;
    }
    const gso_kernel_desc desc = {
        .source = {"vec4 gso_pixel(ivec2 p) { gso_assert(p != ivec2(5, 6)); return vec4(0.0); }"},
        .debug = true};
    const gso_kernel kernel = create_kernel(ctx, desc);
    gso_run_desc run = {.texture =
                            gso_texture_create(ctx, &(gso_texture_desc){.width = 8, .height = 8}),
                        .region = {.x = 2, .y = 3}};
    assert_refused(ctx, gso_kernel_run(ctx, kernel, &run), GSO_ERROR_CHECK_FAILED, "(5, 6, 0)");
    run.blend = gso_blend_state_additive();
    assert_refused(ctx, gso_kernel_run(ctx, kernel, &run), GSO_ERROR_UNSUPPORTED, "blending");
}

static void checks_are_compiled_out_unless_asked_for(void **state)
{
    gso_context *ctx = test_context(state);
    gso_kernel_desc desc = checked;
    desc.debug = false;
    const gso_kernel kernel = create_kernel(ctx, desc);
    assert_ok(ctx, run_checked(ctx, kernel, 10, 0));
    assert_int_equal(kernel_info(ctx, kernel).record_count, 0);
    assert_int_equal(gso_context_stats(ctx).bytes_read, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_failed_assertion_gives_file_line_and_invocation),
        GPU_TEST(logged_values_arrive_in_order_of_invocation),
        GPU_TEST(a_pixel_is_reported_by_its_position),
        GPU_TEST(checks_are_compiled_out_unless_asked_for),
    };
    return RUN_GPU_TESTS(tests);
}
