/* Losing the GL context, for real, and getting everything back. */
#include "drawing.h"
#include "gl_spy.h"
#include "host.h"
#include "workloads.h"

#include <string.h>

static gso_restore_report lose_and_restore(host *game)
{
    host_destroy_gl_context(game);
    gso_context_report_loss(game->ctx);
    assert_refused(game->ctx, gso_context_enter(game->ctx), GSO_ERROR_CONTEXT_LOST, "lost");
    host_create_gl_context(game);
    gso_restore_report report;
    assert_ok(game->ctx, gso_context_restore(game->ctx, &report));
    assert_false(gso_context_is_lost(game->ctx));
    return report;
}

static void every_workload_gives_the_same_frame_after_each_of_two_losses(void **state)
{
    host *game = *state;
    static uint8_t expected[WORKLOAD_OUTPUT_SIZE];
    static uint8_t actual[WORKLOAD_OUTPUT_SIZE];
    for (int index = 0; workloads[index]; index++) {
        run_undisturbed(workloads[index], expected);
        gso_context *ctx = host_adopt(game, (gso_context_desc){0});
        uint64_t handles[WORKLOAD_HANDLE_COUNT] = {0};
        for (int round = 0; round < 3; round++) {
            if (round > 0) {
                lose_and_restore(game);
            }
            memset(actual, 0, sizeof actual);
            assert_ok(ctx, gso_context_enter(ctx));
            assert_ok(ctx, round == 0 ? workloads[index]->create(ctx, handles) : GSO_OK);
            assert_ok(ctx, workloads[index]->run(ctx, handles, actual));
            assert_ok(ctx, gso_context_leave(ctx));
            assert_same_output(workloads[index], actual, expected);
        }
    }
}

static gso_result reload_texture(gso_context *ctx, gso_texture texture, void *user)
{
    return gso_texture_write(ctx, texture, user, 4);
}

static gso_result fail_to_reload(gso_context *ctx, gso_buffer buffer, void *user)
{
    (void)buffer;
    (void)user;
    return gso_context_fail(ctx, GSO_ERROR_FILE, "the archive is gone");
}

static void contents_come_back_or_are_reported_lost(void **state)
{
    host *game = *state;
    gso_context *ctx = game->ctx;
    assert_ok(ctx, gso_context_enter(ctx));
    const gso_buffer kept =
        gso_buffer_create(ctx, &(gso_buffer_desc){0, 4, "kept", .keep_copy = true});
    const gso_buffer gone =
        gso_buffer_create(ctx, &(gso_buffer_desc){0, 4, "gone", .reload = fail_to_reload});
    const gso_texture reloaded = gso_texture_create(
        ctx, &(gso_texture_desc){
                 .width = 1, .height = 1, .reload = reload_texture, .reload_user = "file"});
    const gso_target target = gso_target_create(ctx, &(gso_target_desc){1, 1, .label = "mirror"});
    assert_ok(ctx, gso_buffer_write(ctx, kept, 1, "E", 1));
    assert_ok(ctx, gso_context_leave(ctx));

    const gso_restore_report report = lose_and_restore(game);
    assert_int_equal(report.restored, 2);
    assert_int_equal(report.lost, 2);
    assert_non_null(strstr(game->log, "target \"mirror\": its contents were lost"));
    char read[12];
    assert_ok(ctx, gso_context_enter(ctx));
    assert_ok(ctx, gso_buffer_read(ctx, kept, 0, read, 4));
    assert_ok(ctx, gso_buffer_read(ctx, gone, 0, read + 4, 4));
    assert_ok(ctx, gso_texture_read(ctx, reloaded, read + 8, 4));
    assert_memory_equal(read, "kEpt\0\0\0\0file", 12);

    gso_texture_info info;
    assert_ok(ctx, gso_texture_get_info(ctx, gso_target_texture(ctx, target), &info));
    assert_true(info.contents_lost);
    draw_once(ctx, target, (gso_draw_desc){create_shading(ctx, "", "vec4(1)")});
    assert_ok(ctx, gso_texture_get_info(ctx, gso_target_texture(ctx, target), &info));
    assert_false(info.contents_lost);
}

static void wrapped_objects_wait_to_be_rewrapped(void **state)
{
    host *game = *state;
    gso_context *ctx = game->ctx;
    gso_host_texture_desc desc = {host_create_texture(GL_RGBA8, 1, 1), .width = 1, .height = 1};
    assert_ok(ctx, gso_context_enter(ctx));
    const gso_texture texture = gso_texture_wrap(ctx, &desc);
    const gso_pass_desc pass = {gso_target_create(ctx, &(gso_target_desc){.colors = {{texture}}}),
                                .colors[0].clear = {1, 0, 0, 1}};
    assert_ok(ctx, gso_context_leave(ctx));

    assert_int_equal(lose_and_restore(game).lost, 1);
    desc.name = host_create_texture(GL_RGBA8, 1, 1);
    assert_ok(ctx, gso_context_enter(ctx));
    assert_refused(ctx, gso_texture_write(ctx, texture, "abcd", 4), GSO_ERROR_INVALID_STATE,
                   "rewrap");
    assert_refused(ctx, gso_pass_begin(ctx, &pass), GSO_ERROR_INVALID_STATE, "was lost");
    assert_ok(ctx, gso_texture_rewrap(ctx, texture, &desc));
    assert_ok(ctx, gso_pass_begin(ctx, &pass));
    assert_ok(ctx, gso_pass_end(ctx));
    assert_color(read_pixel(ctx, pass.target, 0, 0), 255, 0, 0, 255);
}

static void destroying_after_a_loss_makes_no_gl_call(void **state)
{
    host *game = *state;
    gso_context *ctx = game->ctx;
    static uint8_t output[WORKLOAD_OUTPUT_SIZE];
    assert_ok(ctx, gso_context_enter(ctx));
    for (int index = 0; workloads[index]; index++) {
        uint64_t handles[WORKLOAD_HANDLE_COUNT] = {0};
        assert_ok(ctx, workloads[index]->create(ctx, handles));
        assert_ok(ctx, workloads[index]->run(ctx, handles, output));
    }
    const gso_texture texture =
        gso_texture_create(ctx, &(gso_texture_desc){.width = 1, .height = 1});
    assert_ok(ctx, gso_context_leave(ctx));
    host_destroy_gl_context(game);
    gso_context_report_loss(ctx);

    const uint64_t calls = gl_spy_call_count();
    assert_refused(ctx, gso_texture_write(ctx, texture, "abcd", 4), GSO_ERROR_CONTEXT_LOST, "lost");
    assert_ok(ctx, gso_texture_destroy(ctx, texture));
    gso_context_destroy(ctx);
    game->ctx = NULL;
    assert_int_equal(gl_spy_call_count(), calls);
}

static void a_restore_that_fails_can_be_repeated(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_buffer buffer =
        gso_buffer_create(ctx, &(gso_buffer_desc){0, 4, "kept", .keep_copy = true});
    create_target(ctx, 1, 1);
    assert_refused(ctx, gso_context_restore(ctx, NULL), GSO_ERROR_INVALID_STATE, "not lost");
    gso_context_report_loss(ctx);
    gl_spy_reset();
    gl_spy_fail_allocation(1);
    assert_refused(ctx, gso_context_restore(ctx, NULL), GSO_ERROR_OUT_OF_MEMORY, "GPU memory");
    assert_true(gso_context_is_lost(ctx));
    assert_ok(ctx, gso_context_restore(ctx, NULL));
    char read[4];
    assert_ok(ctx, gso_buffer_read(ctx, buffer, 0, read, 4));
    assert_memory_equal(read, "kept", 4);
}

static void a_reset_is_an_error_and_not_black_pixels(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_target target = create_target(ctx, 1, 1);
    const gso_draw_desc draw = {create_shading(ctx, "", "vec4(1)")};
    draw_once(ctx, target, draw);
    gl_spy_fake_reset(true);
    pixel color;
    assert_refused(ctx, gso_target_read(ctx, target, &color, 4), GSO_ERROR_CONTEXT_LOST, "lost");
    gl_spy_fake_reset(false);
    gl_spy_reset();
    assert_ok(ctx, gso_context_restore(ctx, NULL));
    draw_once(ctx, target, draw);
    assert_color(read_pixel(ctx, target, 0, 0), 255, 255, 255, 255);
}

static void a_hang_is_a_timeout(void **state)
{
    gso_context *ctx = test_recreate_context(state, (gso_context_desc){.timeout_seconds = 0.25});
    const gso_target target = create_target(ctx, 1, 1);
    const gso_buffer buffer = create_buffer(ctx, 0, NULL, 4);
    gl_spy_fake_hang(true);
    pixel color;
    assert_refused(ctx, gso_context_finish(ctx), GSO_ERROR_TIMEOUT, "250 ms");
    assert_refused(ctx, gso_target_read(ctx, target, &color, 4), GSO_ERROR_TIMEOUT, "250 ms");
    assert_refused(ctx, gso_buffer_read(ctx, buffer, 0, &color, 4), GSO_ERROR_TIMEOUT, "250 ms");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(every_workload_gives_the_same_frame_after_each_of_two_losses),
        HOST_TEST(contents_come_back_or_are_reported_lost),
        HOST_TEST(wrapped_objects_wait_to_be_rewrapped),
        HOST_TEST(destroying_after_a_loss_makes_no_gl_call),
        GPU_TEST(a_restore_that_fails_can_be_repeated),
        GPU_TEST(a_reset_is_an_error_and_not_black_pixels),
        GPU_TEST(a_hang_is_a_timeout),
    };
    return RUN_GPU_TESTS(tests);
}
