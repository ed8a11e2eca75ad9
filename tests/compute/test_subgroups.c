/* Primitives on drivers whose subgroups are narrow, oddly laid out or broken. The subgroups are
 * imitated with shared memory, by rewriting each shader on its way to the driver. */
#include "fixtures.h"
#include "gl_spy.h"

#include <glad/gl.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* From KHR_shader_subgroup. */
enum {
    SUBGROUP_SIZE = 0x9532,
    SUBGROUP_SUPPORTED_STAGES = 0x9533,
    SUBGROUP_SUPPORTED_FEATURES = 0x9534
};

enum {
    COUNT = 10000
};

typedef struct imitation {
    int claimed_size;
    int lanes;
    int lanes_in_trial; /* Default: `lanes` */
    bool interleaved;   /* neighbouring invocations are in different subgroups */
    const char *fault;  /* lines that spoil the imitation */
} imitation;

static imitation driver;
static int trial_count;
static int subgroup_shader_count;

static const char imitation_code[] =
    "#define gl_NumSubgroups (gl_WorkGroupSize.x / LANES)\n"
    "#define gl_SubgroupSize CLAIMED_SIZE\n"
    "#define gl_SubgroupID (INTERLEAVED ? gl_LocalInvocationIndex % gl_NumSubgroups "
    ": gl_LocalInvocationIndex / LANES)\n"
    "#define gl_SubgroupInvocationID (INTERLEAVED ? gl_LocalInvocationIndex / gl_NumSubgroups "
    ": gl_LocalInvocationIndex % LANES)\n"
    "shared uint offered[gl_WorkGroupSize.x];\n"
    "uint offer(uint word) {\n"
    "    barrier();\n"
    "    offered[gl_SubgroupID * LANES + gl_SubgroupInvocationID] = word;\n"
    "    barrier();\n"
    "    return gl_SubgroupID * LANES;\n"
    "}\n"
    "#define EXCLUSIVE(type, name, total, word, next) type name(type value) { "
    "uint first = offer(word); type sum = total; "
    "for (uint i = first; i < first + gl_SubgroupInvocationID; i++) { sum = next; } return sum; }\n"
    "EXCLUSIVE(uint, imitated_add, 0u, value, sum + offered[i])\n"
    "EXCLUSIVE(float, imitated_add, 0.0, floatBitsToUint(value), "
    "sum + uintBitsToFloat(offered[i]))\n"
    "EXCLUSIVE(uint, imitated_min, 0xffffffffu, value, min(sum, offered[i]))\n"
    "#define subgroupExclusiveAdd imitated_add\n"
    "#define subgroupExclusiveMin imitated_min\n";

/* GLSL reserves macros that start with gl_, so those names lose their prefix. */
static void replace_all(char *text, const char *old, const char *same_length)
{
    for (char *found = strstr(text, old); found; found = strstr(found + 1, old)) {
        memcpy(found, same_length, strlen(old));
    }
}

static void GLAD_API_PTR shader_source(GLuint shader, GLsizei count, const GLchar *const *texts,
                                       const GLint *lengths)
{
    assert_true(count == 1 && !lengths);
    const char *given = texts[0];
    const char *scan = strstr(given, "const uint GROUP_SIZE");
    const bool is_trial = strstr(given, "odd_sum") != NULL;
    const bool uses_subgroups = scan && strstr(given, "#define SCAN_BY_SUBGROUPS");
    trial_count += is_trial;
    subgroup_shader_count += uses_subgroups && !is_trial;

    const size_t size = strlen(given) + sizeof imitation_code + 1024;
    char *text = malloc(size);
    snprintf(text, size, "%s", given);
    if (uses_subgroups) {
        const size_t start = (size_t)(scan - given);
        snprintf(text + start, size - start,
                 "#define LANES %du\n#define CLAIMED_SIZE %du\n#define INTERLEAVED %s\n%s%s\n%s",
                 is_trial && driver.lanes_in_trial ? driver.lanes_in_trial : driver.lanes,
                 driver.claimed_size, driver.interleaved ? "true" : "false", imitation_code,
                 driver.fault ? driver.fault : "", scan);
    }
    replace_all(text, "gl_Subgroup", "my_Subgroup");
    replace_all(text, "gl_NumSubgroups", "my_NumSubgroups");
    replace_all(text, "#extension GL_KHR_shader_sub", "//xtension GL_KHR_shader_sub");
    DRIVER(PFNGLSHADERSOURCEPROC, glShaderSource)(shader, 1, (const GLchar *[]){text}, NULL);
    free(text);
}

static void GLAD_API_PTR get_integer(GLenum name, GLint *value)
{
    if (name == SUBGROUP_SIZE) {
        *value = driver.claimed_size;
    } else if (name == SUBGROUP_SUPPORTED_STAGES || name == SUBGROUP_SUPPORTED_FEATURES) {
        *value = 0xff;
    } else {
        DRIVER(PFNGLGETINTEGERVPROC, glGetIntegerv)(name, value);
        *value += name == GL_NUM_EXTENSIONS;
    }
}

static const GLubyte *GLAD_API_PTR get_string(GLenum name, GLuint index)
{
    return index == 0 ? (const GLubyte *)"GL_KHR_shader_subgroup"
                      : DRIVER(PFNGLGETSTRINGIPROC, glGetStringi)(name, index - 1);
}

static gso_gl_function intercept(const char *name)
{
    if (strcmp(name, "glShaderSource") == 0) {
        return (gso_gl_function)shader_source;
    }
    if (strcmp(name, "glGetIntegerv") == 0) {
        return (gso_gl_function)get_integer;
    }
    return strcmp(name, "glGetStringi") == 0 ? (gso_gl_function)get_string : NULL;
}

static void assert_primitives_are_right(gso_context *ctx)
{
    static uint32_t shuffled[COUNT];
    static uint32_t sorted[COUNT];
    static uint32_t sums[COUNT];
    for (uint32_t index = 0; index < COUNT; index++) {
        shuffled[index] = index * 7919 % COUNT + 1;
        sorted[index] = index + 1;
        sums[index] = index * (index + 1) / 2;
    }
    const gso_buffer keys = guarded_buffer(ctx, shuffled, COUNT);
    assert_ok(ctx, gso_sort(ctx, &(gso_sort_desc){.keys = keys, .count = COUNT}));

    gso_buffer output = guarded_buffer(ctx, NULL, COUNT);
    assert_ok(ctx,
              gso_scan(ctx, &(gso_scan_desc){.input = keys, .output = output, .count = COUNT}));
    assert_buffer_holds(ctx, output, sums, COUNT);

    output = guarded_buffer(ctx, NULL, 1);
    assert_ok(ctx, gso_reduce(ctx, &(gso_reduce_desc){.input = keys,
                                                      .output = output,
                                                      .count = COUNT,
                                                      .operation = GSO_REDUCE_MAX}));
    assert_buffer_holds(ctx, output, &(const uint32_t){COUNT}, 1);
    assert_buffer_holds(ctx, keys, sorted, COUNT);
}

static void try_driver(void **state, imitation imitated, bool is_trusted)
{
    driver = imitated;
    trial_count = 0;
    subgroup_shader_count = 0;
    gl_spy_intercept(intercept);
    gso_context *ctx = test_recreate_context(state, (gso_context_desc){0});
    gl_spy_intercept(NULL);
    if (!gso_context_capabilities(ctx)->compute) {
        skip();
    }
    assert_primitives_are_right(ctx);
    assert_int_equal(trial_count, 1);
    assert_int_equal(subgroup_shader_count > 0, is_trusted);
}

static void honest_subgroups_are_used_in_any_layout(void **state)
{
    try_driver(state, (imitation){32, 32}, true);
    try_driver(state, (imitation){8, 8, .interleaved = true}, true);
}

static void subgroups_narrower_than_they_claim_are_not_used(void **state)
{
    try_driver(state, (imitation){32, 8}, false);
}

static void each_shader_may_have_a_width_of_its_own(void **state)
{
    try_driver(state, (imitation){32, 16, .lanes_in_trial = 32}, true);
}

static void broken_subgroups_fail_the_trial(void **state)
{
    static const char *const faults[] = {
        ("#undef gl_NumSubgroups\n#define gl_NumSubgroups (gl_WorkGroupSize.x / 32u)\n"
         "#undef gl_SubgroupSize\n#define gl_SubgroupSize 32u"),
        "#undef subgroupExclusiveMin\n#define subgroupExclusiveMin(value) (value)",
        "#error the compiler does not know them",
    };
    for (int index = 0; index < GSO_COUNT(faults); index++) {
        try_driver(state, (imitation){16, 16, .fault = faults[index]}, false);
    }
}

static void the_real_driver_passes_if_it_has_subgroups(void **state)
{
    gso_context *ctx = test_context(state);
    if (!gso_context_capabilities(ctx)->subgroups ||
        strstr(gso_context_capabilities(ctx)->vendor, "Intel")) {
        skip();
    }
    assert_primitives_are_right(ctx);
    assert_null(strstr(test_log(state), "failed a trial"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(honest_subgroups_are_used_in_any_layout),
        GPU_TEST(subgroups_narrower_than_they_claim_are_not_used),
        GPU_TEST(each_shader_may_have_a_width_of_its_own),
        GPU_TEST(broken_subgroups_fail_the_trial),
        GPU_TEST(the_real_driver_passes_if_it_has_subgroups),
    };
    return RUN_GPU_TESTS(tests);
}
