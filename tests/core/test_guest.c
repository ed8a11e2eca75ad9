/* Gesso in a host's GL context, whatever state that is in. */
#include "drawing.h"
#include "host.h"
#include "workloads.h"

#include <string.h>

static void work_under_random_state(host *game, const workload *work, uint64_t *seed)
{
    static uint8_t expected[WORKLOAD_OUTPUT_SIZE];
    static uint8_t actual[WORKLOAD_OUTPUT_SIZE];
    run_undisturbed(work, expected);
    host_randomize_state(game, seed);
    host_snapshot *before = host_take_snapshot();
    gso_context *ctx = host_adopt(game, (gso_context_desc){0});
    uint64_t handles[WORKLOAD_HANDLE_COUNT] = {0};
    assert_ok(ctx, gso_context_enter(ctx));
    assert_ok(ctx, work->create(ctx, handles));
    assert_ok(ctx, gso_context_leave(ctx));
    host_assert_state_unchanged(before);

    for (int round = 0; round < 3; round++) {
        host_randomize_state(game, seed);
        before = host_take_snapshot();
        memset(actual, 0, sizeof actual);
        assert_ok(ctx, gso_context_enter(ctx));
        assert_ok(ctx, work->run(ctx, handles, actual));
        assert_ok(ctx, gso_context_leave(ctx));
        host_assert_state_unchanged(before);
        assert_same_output(work, actual, expected);
    }
}

static void all_work_is_right_and_leaves_the_state_as_it_was(void **state)
{
    uint64_t seed = 2026;
    for (int index = 0; workloads[index]; index++) {
        work_under_random_state(*state, workloads[index], &seed);
    }
}

static void the_same_holds_in_a_compatibility_context(void **state)
{
    host *game = *state;
    if (game->is_es) {
        return;
    }
    gso_context_destroy(game->ctx);
    game->ctx = NULL;
    host_destroy_gl_context(game);
    game->is_compatibility = true;
    host_create_gl_context(game);
    all_work_is_right_and_leaves_the_state_as_it_was(state);
}

static void an_upload_ignores_the_hosts_pixel_store(void **state)
{
    gso_context *ctx = ((host *)*state)->ctx;
    const char pixels[] = "thirty-six bytes make nine pixels...";
    char read[36];
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 64);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
    assert_ok(ctx, gso_context_enter(ctx));
    const gso_texture texture =
        gso_texture_create(ctx, &(gso_texture_desc){.width = 3, .height = 3, .data = pixels});
    assert_ok(ctx, gso_texture_read(ctx, texture, read, sizeof read));
    assert_ok(ctx, gso_context_leave(ctx));
    assert_memory_equal(read, pixels, sizeof read);
}

static void the_hosts_sampler_is_overridden_and_put_back(void **state)
{
    gso_context *ctx = ((host *)*state)->ctx;
    GLuint sampler = 0;
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glBindSampler(0, sampler);
    assert_ok(ctx, gso_context_enter(ctx));
    const gso_texture red = gso_texture_create(
        ctx, &(gso_texture_desc){.width = 1, .height = 1, .data = "\xFF\0\0\xFF"});
    const gso_draw_desc draw = {
        create_shading(ctx, "uniform sampler2D red;", "texture(red, gso_uv)"),
        BINDINGS(gso_bind_texture("red", red, (gso_sampler){0}))};
    assert_color(draw_pixel(ctx, draw), 255, 0, 0, 255);
    assert_ok(ctx, gso_context_leave(ctx));
    GLint bound = 0;
    glGetIntegerv(GL_SAMPLER_BINDING, &bound);
    assert_int_equal(bound, sampler);
}

static void work_needs_enter_which_does_not_nest(void **state)
{
    gso_context *ctx = ((host *)*state)->ctx;
    assert_not_created(ctx, gso_buffer_create(ctx, &(gso_buffer_desc){.size = 4}),
                       GSO_ERROR_INVALID_STATE, "gso_context_enter");
    assert_refused(ctx, gso_context_leave(ctx), GSO_ERROR_INVALID_STATE, "without");
    assert_refused(ctx, gso_context_release(ctx), GSO_ERROR_INVALID_STATE, "the host");
    host_snapshot *before = host_take_snapshot();
    assert_ok(ctx, gso_context_enter(ctx));
    assert_refused(ctx, gso_context_enter(ctx), GSO_ERROR_INVALID_STATE, "nest");
    assert_ok(ctx,
              gso_pass_begin(ctx, &(gso_pass_desc){create_target(ctx, 1, 1), .label = "open"}));
    assert_refused(ctx, gso_context_leave(ctx), GSO_ERROR_INVALID_STATE, "pass that was open");
    host_assert_state_unchanged(before);
}

static void enter_refuses_what_it_cannot_work_under(void **state)
{
    host *game = *state;
    gso_context *ctx = game->ctx;
    GLuint query = 0;
    glGenQueries(1, &query);
    glBeginQuery(GL_ANY_SAMPLES_PASSED, query);
    assert_refused(ctx, gso_context_enter(ctx), GSO_ERROR_INVALID_STATE, "a query is active");
    glEndQuery(GL_ANY_SAMPLES_PASSED);

    const GLuint program =
        host_create_program(game, "void main() { gl_Position = vec4(0); }", "void main() {}");
    glUseProgram(program);
    glDeleteProgram(program);
    assert_refused(ctx, gso_context_enter(ctx), GSO_ERROR_INVALID_STATE, "has been deleted");
    glUseProgram(0);

    glEnable(GL_TRIANGLES);
    assert_ok(ctx, gso_context_enter(ctx));
    assert_ok(ctx, gso_context_leave(ctx));
    assert_non_null(strstr(game->log, "the host left GL error 0x0500 pending"));
}

static void a_host_that_resets_its_state_is_spared_the_saving(void **state)
{
    host *game = *state;
    static uint8_t expected[WORKLOAD_OUTPUT_SIZE];
    static uint8_t actual[WORKLOAD_OUTPUT_SIZE];
    run_undisturbed(workloads[0], expected);
    gso_context *ctx = host_adopt(game, (gso_context_desc){.host_resets_state = true});
    uint64_t handles[WORKLOAD_HANDLE_COUNT] = {0};
    uint64_t seed = 5;
    for (int round = 0; round < 2; round++) {
        host_randomize_state(game, &seed);
        glViewport(1, 2, 3, 4);
        assert_ok(ctx, gso_context_enter(ctx));
        assert_ok(ctx, round == 0 ? workloads[0]->create(ctx, handles) : GSO_OK);
        assert_ok(ctx, workloads[0]->run(ctx, handles, actual));
        assert_ok(ctx, gso_context_leave(ctx));
        assert_same_output(workloads[0], actual, expected);
    }
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    assert_int_equal(viewport[0], 0);
}

static void a_headless_context_puts_the_hosts_back_on_leaving(void **state)
{
    host *game = *state;
    glViewport(1, 2, 3, 4);
    host_snapshot *before = host_take_snapshot();
    gso_context *other = gso_headless_create(&(gso_headless_desc){0}, NULL);
    assert_ok(other, gso_context_enter(other));
    assert_color(draw_pixel(other, (gso_draw_desc){create_shading(other, "", "vec4(1)")}), 255, 255,
                 255, 255);
    assert_ok(other, gso_context_leave(other));
    gso_context_destroy(other);
    host_assert_state_unchanged(before);
    assert_ok(game->ctx, gso_context_enter(game->ctx));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(all_work_is_right_and_leaves_the_state_as_it_was),
        HOST_TEST(the_same_holds_in_a_compatibility_context),
        HOST_TEST(an_upload_ignores_the_hosts_pixel_store),
        HOST_TEST(the_hosts_sampler_is_overridden_and_put_back),
        HOST_TEST(work_needs_enter_which_does_not_nest),
        HOST_TEST(enter_refuses_what_it_cannot_work_under),
        HOST_TEST(a_host_that_resets_its_state_is_spared_the_saving),
        HOST_TEST(a_headless_context_puts_the_hosts_back_on_leaving),
    };
    return RUN_GPU_TESTS(tests);
}
