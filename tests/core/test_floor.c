/* The floor profiles' counts, which every GPU test is held to. The engine itself refuses no program
 * that the driver takes. */
#include "drawing.h"
#include "gl_spy.h"

#include <stdio.h>
#include <string.h>

static bool is_checked(gso_context *ctx)
{
    assert_ok(ctx, gso_context_check(ctx)); /* makes it current */
    const gso_profile profile = gso_context_capabilities(ctx)->profile;
    return (profile == GSO_PROFILE_GL33 || profile == GSO_PROFILE_GLES30) &&
           gl_spy_checks_the_floor();
}

/* `expected` is NULL for a program within the limits. */
static void assert_excess(gso_context *ctx, const char *vertex, const char *fragment,
                          const char *expected)
{
    const gso_program program = gso_program_create(ctx, &(gso_program_desc){{vertex}, {fragment}});
    const char *excess = gl_spy_take_excess();
    if (!program.id && expected) {
        return; /* this driver has no more than the floor */
    }
    assert_created(ctx, program);
    if (expected) {
        assert_non_null(excess);
        assert_non_null(strstr(excess, expected));
    } else {
        assert_null(excess);
    }
}

static void write_sampling(char *code, size_t size, const char *name, int count, const char *output)
{
    int length = snprintf(code, size,
                          "uniform sampler2D %s[%d];\nout vec4 color;\nvoid main() { %s = vec4(0)",
                          name, count, output);
    for (int index = 0; index < count; index++) {
        length += snprintf(code + length, size - (size_t)length, " + texture(%s[%d], vec2(0))",
                           name, index);
    }
    snprintf(code + length, size - (size_t)length, "; }");
}

static void each_stage_has_sixteen_textures(void **state)
{
    gso_context *ctx = test_context(state);
    if (!is_checked(ctx)) {
        skip();
    }
    static const char *const expected[] = {NULL, "17 vertex textures", "17 fragment textures"};
    for (int index = 0; index < GSO_COUNT(expected); index++) {
        char vertex[1024];
        char fragment[1024];
        write_sampling(vertex, sizeof vertex, "heights", 16 + (index == 1), "gl_Position");
        write_sampling(fragment, sizeof fragment, "maps", 16 + (index == 2), "color");
        assert_excess(ctx, vertex, fragment, expected[index]);
    }
}

/* Passes `count` vectors of a type and `scalars` floats between the stages. */
static void assert_varyings(gso_context *ctx, const char *type, int count, int scalars,
                            const char *expected)
{
    char declarations[1024] = "";
    char writes[1024] = "";
    char reads[1024] = "";
    for (int index = 0; index < count + scalars; index++) {
        const char *own = index < count ? type : "float";
        sprintf(strchr(declarations, '\0'), "PASSED %s v%d;\n", own, index);
        sprintf(strchr(writes, '\0'), "v%d = %s(gl_VertexID * %d);\n", index, own, index + 1);
        sprintf(strchr(reads, '\0'), " + length(v%d)", index);
    }
    char vertex[4096];
    char fragment[4096];
    snprintf(vertex, sizeof vertex,
             "#define PASSED out\n%svoid main() { %s gl_Position = vec4(0); }", declarations,
             writes);
    snprintf(fragment, sizeof fragment,
             "#define PASSED in\n%sout vec4 color;\nvoid main() { color = vec4(0.0%s); }",
             declarations, reads);
    assert_excess(ctx, vertex, fragment, expected);
}

static void varyings_are_counted_as_each_specification_does(void **state)
{
    gso_context *ctx = test_context(state);
    if (!is_checked(ctx)) {
        skip();
    }
    const bool es = gso_context_capabilities(ctx)->profile == GSO_PROFILE_GLES30;
    assert_varyings(ctx, "vec4", 15, 0, NULL);
    assert_varyings(ctx, "vec3", 15, 15, NULL);
    assert_varyings(ctx, "vec2", 29, 2, NULL);
    assert_varyings(ctx, "vec4", 15, 1, es ? "16 varying vectors" : "61 varying components");
    assert_varyings(ctx, "vec3", 16, 0, es ? "16 varying vectors" : NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(each_stage_has_sixteen_textures),
        GPU_TEST(varyings_are_counted_as_each_specification_does),
    };
    return RUN_GPU_TESTS(tests);
}
