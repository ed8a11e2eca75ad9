/* Runs under Xvfb, and is given real input by xdotool. */
#include "colors.h"
#include "window_fixture.h"

static void clear_with_a_red_top_row(gso_window *window)
{
    gso_context *ctx = gso_window_context(window);
    gso_pass_desc pass = {gso_window_target(window), .colors[0].clear = {0, 0, 0.5f, 1}};
    assert_ok(ctx, gso_pass_begin(ctx, &pass));
    assert_ok(ctx, gso_pass_end(ctx));
    pass.area = (gso_rect){0, 0, 1000, 1};
    pass.colors[0].clear = (gso_color){1, 0, 0, 1};
    assert_ok(ctx, gso_pass_begin(ctx, &pass));
    assert_ok(ctx, gso_pass_end(ctx));
}

static void check_picture(gso_window *window, int width, int height)
{
    static uint8_t pixels[128 * 128][4];
    gso_context *ctx = gso_window_context(window);
    clear_with_a_red_top_row(window);
    assert_ok(ctx, gso_target_read(ctx, gso_window_target(window), pixels, sizeof pixels));
    assert_pixel(pixels[width - 1], 255, 0, 0, 255, 0);
    assert_pixel(pixels[width * height - 1], 0, 0, 128, 255, 1);
    assert_ok(ctx, gso_window_present(window));
}

static void the_target_is_upright_and_follows_the_size(void **state)
{
    gso_window *window = *state;
    const gso_window_frame *frame = gso_window_get_frame(window);
    assert_true(frame->resized);
    assert_ok(gso_window_context(window), gso_window_set_vsync(window, false));
    assert_int_equal(gso_target_destroy(gso_window_context(window), gso_window_target(window)),
                     GSO_ERROR_INVALID_ARGUMENT);
    check_picture(window, 64, 48);
    gso_window_set_title(window, "larger");
    gso_window_set_size(window, 100, 80);
    await(window, frame->width == 100);
    assert_true(frame->resized);
    assert_ok(gso_window_context(window), gso_window_present(window));
    check_picture(window, 100, 80);
    gso_window_close(window);
    assert_false(gso_window_next_frame(window));
}

static void a_headless_context_can_alternate_with_it(void **state)
{
    const uint8_t green[4] = {0, 255, 0, 255};
    const color_job job =
        color_job_create(gso_headless_create(&(gso_headless_desc){0}, NULL), green);
    for (int round = 0; round < 2; round++) {
        check_picture(*state, 64, 48);
        assert_true(color_job_gives(&job, green));
    }
    gso_context_destroy(job.ctx);
    check_picture(*state, 64, 48);
}

static void keys_and_the_mouse_arrive(void **state)
{
    gso_window *window = *state;
    const gso_window_frame *frame = gso_window_get_frame(window);
    xdotool(window, "search --sync --name gesso-test windowfocus --sync "
                    "mousemove --window %1 10 20");
    await(window, frame->mouse.x == 10.0f && frame->mouse.y == 20.0f);
    xdotool(window, "keydown w");
    await(window, gso_window_key_pressed(window, 'W'));
    assert_true(gso_window_key_down(window, 'w'));
    assert_int_equal(frame->text[0], 'w');
    xdotool(window, "keyup w");
    await(window, gso_window_key_released(window, 'W'));

    xdotool(window, "click 1 mousemove_relative 5 0 click 4");
    await(window, frame->scroll.y == 1.0f);
    assert_true(gso_window_key_pressed(window, GSO_MOUSE_LEFT));
    assert_false(gso_window_key_down(window, GSO_MOUSE_LEFT));
    assert_near(frame->mouse_delta.x, 5.0, 0.0);
    assert_near(gso_window_gamepad_axis(window, GSO_AXIS_LEFT_TRIGGER), 0.0, 0.0);

    gso_window_capture_mouse(window, true);
    assert_int_equal(glfwGetInputMode(gso_window_glfw(window), GLFW_CURSOR), GLFW_CURSOR_DISABLED);
    gso_context_report_loss(gso_window_context(window));
    assert_false(gso_window_will_recover(window));
}

static void a_null_desc_gives_the_defaults(void **state)
{
    (void)state;
    gso_window *window = gso_window_create(NULL, NULL);
    assert_non_null(window);
    assert_true(gso_window_next_frame(window));
    assert_true(gso_window_get_frame(window)->width > 0);
    gso_window_destroy(window);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(the_target_is_upright_and_follows_the_size),
        WINDOW_TEST(a_headless_context_can_alternate_with_it),
        WINDOW_TEST(keys_and_the_mouse_arrive),
        cmocka_unit_test(a_null_desc_gives_the_defaults),
    };
    return RUN_GPU_TESTS(tests);
}
