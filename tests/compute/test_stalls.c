/* Scans and sorts on devices where a work group waits in vain. Groups are run one at a time, and
 * each shader is edited on its way to the driver, so the fallback is certain to be taken. */
#include "fixtures.h"
#include "gl_spy.h"

#include <glad/gl.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct edit {
    const char *old; /* NULL ends the list */
    const char *replacement;
    bool is_made;
} edit;

/* Each 40 tiles are taken last to first, so a group finds up to 39 that have not even begun. */
#define BACKWARDS(ticket)                                                                          \
    {                                                                                              \
        ticket, ticket "; own_tile = min(own_tile / 40u * 40u + 40u, gso_size.x / GROUP_SIZE)"     \
                       " - 1u - own_tile % 40u"                                                    \
    }

static edit *edits;
static int posed_group_size; /* unless 0, the device claims to be a GPU with at most this */

static void GLAD_API_PTR shader_source(GLuint shader, GLsizei count, const GLchar *const *texts,
                                       const GLint *lengths)
{
    assert_true(count == 1 && !lengths);
    char *text = strdup(texts[0]);
    for (edit *next = edits; next->old; next++) {
        const char *found = strstr(text, next->old);
        if (found) {
            const size_t size = strlen(text) + strlen(next->replacement) + 1;
            char *edited = malloc(size);
            snprintf(edited, size, "%.*s%s%s", (int)(found - text), text, next->replacement,
                     found + strlen(next->old));
            free(text);
            text = edited;
            next->is_made = true;
        }
    }
    DRIVER(PFNGLSHADERSOURCEPROC, glShaderSource)(shader, 1, (const GLchar *[]){text}, NULL);
    free(text);
}

static void GLAD_API_PTR get_indexed(GLenum name, GLuint index, GLint *value)
{
    DRIVER(PFNGLGETINTEGERI_VPROC, glGetIntegeri_v)(name, index, value);
    *value = name == GL_MAX_COMPUTE_WORK_GROUP_COUNT ? 1 : *value;
    if (name == GL_MAX_COMPUTE_WORK_GROUP_SIZE && posed_group_size && *value > posed_group_size) {
        *value = posed_group_size;
    }
}

static const GLubyte *GLAD_API_PTR get_string(GLenum name)
{
    return name == GL_RENDERER && posed_group_size ? (const GLubyte *)"a GPU"
                                                   : DRIVER(PFNGLGETSTRINGPROC, glGetString)(name);
}

static gso_gl_function intercept(const char *name)
{
    if (strcmp(name, "glShaderSource") == 0) {
        return (gso_gl_function)shader_source;
    }
    if (strcmp(name, "glGetString") == 0) {
        return (gso_gl_function)get_string;
    }
    return strcmp(name, "glGetIntegeri_v") == 0 ? (gso_gl_function)get_indexed : NULL;
}

static gso_context *stalling_context(void **state, edit *wanted, int group_size)
{
    edits = wanted;
    posed_group_size = group_size;
    gl_spy_intercept(intercept);
    gso_context *ctx = test_recreate_context(state, (gso_context_desc){0});
    gl_spy_intercept(NULL);
    if (!gso_context_capabilities(ctx)->compute) {
        skip();
    }
    assert_int_equal(gso_context_capabilities(ctx)->max_group_count[0], 1);
    return ctx;
}

static void assert_edits_were_made(void)
{
    for (const edit *next = edits; next->old; next++) {
        assert_true(next->is_made);
    }
}

static number *scanned_in_place(gso_context *ctx, gso_scalar_type type, const number *numbers,
                                size_t count)
{
    const gso_buffer buffer = guarded_buffer(ctx, numbers, count);
    assert_ok(ctx, gso_scan(ctx, &(gso_scan_desc){buffer, buffer, type, count}));
    return take_numbers(ctx, buffer, count);
}

static void check_sums(gso_context *ctx, size_t count)
{
    number *numbers = random_numbers(GSO_SCALAR_U32, count, 1);
    number *sums = scanned_in_place(ctx, GSO_SCALAR_U32, numbers, count);
    uint32_t sum = 0;
    for (size_t index = 0; index < count; index++) {
        if (sums[index].u != sum) {
            fail_msg("sum %zu is %u, not %u", index, sums[index].u, sum);
        }
        sum += numbers[index].u;
    }
    const gso_reduce_desc reduce = {guarded_buffer(ctx, numbers, count),
                                    guarded_buffer(ctx, NULL, 1), .count = count};
    assert_ok(ctx, gso_reduce(ctx, &reduce));
    assert_buffer_holds(ctx, reduce.output, &sum, 1);
    free(sums);
    free(numbers);
}

/* There are more than 1,024 tiles, so nodes of three levels are missed. */
static void a_scan_needs_no_earlier_group_to_run(void **state)
{
    static edit backwards[] = {BACKWARDS("atomicAdd(next_tile, 1u)"), {0}};
    gso_context *ctx = stalling_context(state, backwards, 0);
    check_sums(ctx, (gso_context_capabilities(ctx)->software ? 4096 : 8192) * 1030 + 3);
    assert_edits_were_made();
}

/* Each group misses the totals at first, and so reduces a tile that holds results by then. */
static void a_scan_in_place_survives_a_late_fallback(void **state)
{
    static edit blind[] = {
        {"bool is_missing(uvec2 halves) {\n    return ",
         "bool is_blind = true;\nbool is_missing(uvec2 halves) { return is_blind || "},
        {"uint stalled = stalled_tile;", "uint stalled = stalled_tile; is_blind = false;"},
        {0},
    };
    check_sums(stalling_context(state, blind, 0), 300007);
    assert_edits_were_made();
}

static void stalls_change_no_bit_of_a_float_scan(void **state)
{
    static edit backwards[] = {BACKWARDS("atomicAdd(next_tile, 1u)"), {0}};
    const size_t count = 600011;
    number *numbers = random_numbers(GSO_SCALAR_F32, count, 2);
    number *calm = scanned_in_place(test_context(state), GSO_SCALAR_F32, numbers, count);
    number *stalled =
        scanned_in_place(stalling_context(state, backwards, 0), GSO_SCALAR_F32, numbers, count);
    assert_int_equal(memcmp(stalled, calm, count * sizeof *calm), 0);
    assert_edits_were_made();
    free(stalled);
    free(calm);
    free(numbers);
}

/* Each key comes twice, and every byte of them varies. The values tell the two apart. */
static void check_sort(gso_context *ctx)
{
    enum {
        HALF = 15013,
        COUNT = 2 * HALF
    };
    static uint32_t keys[2][COUNT];
    static uint32_t values[2][COUNT];
    for (uint32_t index = 0; index < COUNT; index++) {
        const uint32_t rank = index * 7919 % HALF;
        const uint32_t place = 2 * rank + index / HALF;
        keys[0][index] = keys[1][place] = ~(rank * (UINT32_MAX / HALF));
        values[0][index] = values[1][place] = index;
    }
    const gso_sort_desc desc = {guarded_buffer(ctx, keys[0], COUNT),
                                guarded_buffer(ctx, values[0], COUNT), .count = COUNT,
                                .descending = true};
    assert_ok(ctx, gso_sort(ctx, &desc));
    assert_buffer_holds(ctx, desc.keys, keys[1], COUNT);
    assert_buffer_holds(ctx, desc.values, values[1], COUNT);
}

static void a_sort_needs_no_earlier_group_to_run(void **state)
{
    static edit backwards[] = {BACKWARDS("atomicAdd(next_tiles[pass_number], 1u)"), {0}};
    check_sort(stalling_context(state, backwards, 0));
    assert_edits_were_made();
}

/* A third of the states are never seen, and in the last pass no prefix cuts a walk short. */
static void each_digit_of_a_sort_may_stall_at_another_tile(void **state)
{
    static edit lossy[] = {
        {"return tile_states[", "return (tile + digit) % 3u == 0u ? 0u : tile_states["},
        {"publish(tile, link.digit, HAS_PREFIX",
         "if (pass_number < 3u) publish(tile, link.digit, HAS_PREFIX"},
        {0},
    };
    check_sort(stalling_context(state, lossy, 0));
    assert_edits_were_made();
}

/* A software renderer has tiles of its own, so it would never run these. They are slow to compile,
 * and desktop GL adds nothing to ES unless it has subgroups. */
static void the_tiles_of_small_and_large_gpus_survive_stalls(void **state)
{
    static edit backwards[] = {BACKWARDS("atomicAdd(next_tile, 1u)"),
                               BACKWARDS("atomicAdd(next_tiles[pass_number], 1u)"),
                               {0}};
    const gso_capabilities *device = gso_context_capabilities(test_context(state));
    if (device->profile == GSO_PROFILE_GL && !device->subgroups) {
        skip();
    }
    check_sums(stalling_context(state, backwards, 128), 70001);
    gso_context *ctx = stalling_context(state, backwards, 512);
    check_sums(ctx, 300007);
    check_sums(ctx, 3);
    check_sort(ctx);
    assert_edits_were_made();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_scan_needs_no_earlier_group_to_run),
        GPU_TEST(a_scan_in_place_survives_a_late_fallback),
        GPU_TEST(stalls_change_no_bit_of_a_float_scan),
        GPU_TEST(a_sort_needs_no_earlier_group_to_run),
        GPU_TEST(each_digit_of_a_sort_may_stall_at_another_tile),
        GPU_TEST(the_tiles_of_small_and_large_gpus_survive_stalls),
    };
    return RUN_GPU_TESTS(tests);
}
