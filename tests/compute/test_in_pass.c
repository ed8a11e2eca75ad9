/* Kernels and what is built on them work inside a pass, under every lowering, and it goes on. */
#include "fixtures.h"

enum {
    BAND = 3, /* llvmpipe blurs the edge of a scissor rectangle with multisampling */
    SIZE = 3 * BAND
};

static gso_texture create_texture(gso_context *ctx)
{
    return gso_texture_create(ctx, &(gso_texture_desc){.width = SIZE, .height = SIZE});
}

/* Draws a texture over one band of the open pass. */
static void show(gso_context *ctx, gso_texture texture, int band)
{
    const gso_program program = gso_program_create(
        ctx, &(gso_program_desc){.fragment.code =
                                     "uniform sampler2D shown;\nout vec4 color;\n"
                                     "void main() { color = texelFetch(shown, ivec2(0), 0); }"});
    assert_ok(ctx,
              gso_draw(ctx, &(gso_draw_desc){
                                gso_pipeline_create(ctx, &(gso_pipeline_desc){program}), .count = 3,
                                .scissor = {band * BAND, 0, BAND, SIZE},
                                BINDINGS(gso_bind_texture("shown", texture, (gso_sampler){0}))}));
}

static void run_inside(gso_context *ctx, gso_lowering lowering, int samples)
{
    const gso_target target =
        gso_target_create(ctx, &(gso_target_desc){SIZE, SIZE, .samples = samples});
    const gso_texture texture = create_texture(ctx);
    const gso_kernel green = create_kernel(
        ctx,
        (gso_kernel_desc){.source.code = "vec4 gso_pixel(ivec2 p) { return vec4(0, 1, 0, 1); }"});
    const gso_picture blue = gso_picture_from_color(ctx, gso_graph_create(ctx, NULL), SIZE, SIZE,
                                                    (gso_color){0, 0, 1, 1});
    const gso_buffer keys = guarded_buffer(ctx, (const uint32_t[]){5, 3, 9, 1, 7}, 5);

    assert_ok(ctx, gso_pass_begin(ctx, &(gso_pass_desc){target, .colors[0].clear = {1, 0, 0, 1},
                                                        .label = "outer"}));
    assert_ok(ctx, gso_kernel_run(ctx, green,
                                  &(gso_run_desc){
                                      .texture = texture, .lowering = lowering, .label = "inner"}));
    show(ctx, texture, 1);
    assert_ok(ctx, gso_sort(ctx, &(gso_sort_desc){.keys = keys, .count = 5, .lowering = lowering}));
    assert_ok(ctx,
              gso_scan(ctx, &(gso_scan_desc){
                                .input = keys, .output = keys, .count = 5, .lowering = lowering}));
    assert_ok(ctx, gso_picture_render(
                       ctx, blue, &(gso_output_desc){.texture = texture, .lowering = lowering}));
    show(ctx, texture, 2);
    assert_ok(ctx, gso_pass_end(ctx));
    assert_refused(ctx, gso_pass_end(ctx), GSO_ERROR_INVALID_STATE, "no pass");

    uint8_t pixels[SIZE * SIZE][4];
    assert_ok(ctx, gso_target_read(ctx, target, pixels, sizeof pixels));
    assert_pixel(pixels[SIZE + 1], 255, 0, 0, 255, 0);
    assert_pixel(pixels[SIZE + BAND + 1], 0, 255, 0, 255, 0);
    assert_pixel(pixels[SIZE + 2 * BAND + 1], 0, 0, 255, 255, 0);
    assert_buffer_holds(ctx, keys, (const uint32_t[]){0, 1, 4, 9, 16}, 5);
}

static void kernels_primitives_and_pictures_run_between_draws(void **state)
{
    gso_context *ctx = test_context(state);
    FOR_EACH_LOWERING (ctx, lowering) {
        run_inside(ctx, *lowering, 1);
        run_inside(ctx, *lowering, gso_context_capabilities(ctx)->max_samples > 1 ? 4 : 1);
    }
}

static void a_kernel_cannot_use_the_pass_texture(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_kernel copy = create_kernel(
        ctx,
        (gso_kernel_desc){
            .source.code = "uniform sampler2D source;\n"
                           "vec4 gso_pixel(ivec2 p) { return 1.0 - texelFetch(source, p, 0); }"});
    FOR_EACH_LOWERING (ctx, lowering) {
        const gso_texture attached = create_texture(ctx);
        const gso_texture other = create_texture(ctx);
        const gso_run_desc reading = {
            .texture = other,
            .lowering = *lowering,
            BINDINGS(gso_bind_texture("source", attached, (gso_sampler){0}))};
        const gso_run_desc writing = {
            .texture = attached,
            .lowering = *lowering,
            BINDINGS(gso_bind_texture("source", other, (gso_sampler){0}))};
        assert_ok(ctx, gso_pass_begin(ctx, &(gso_pass_desc){gso_texture_target(ctx, attached)}));
        assert_refused(ctx, gso_kernel_run(ctx, copy, &reading), GSO_ERROR_INVALID_STATE, "pass");
        assert_refused(ctx, gso_kernel_run(ctx, copy, &writing), GSO_ERROR_INVALID_STATE, "pass");
        assert_ok(ctx, gso_pass_end(ctx));
        assert_ok(ctx, gso_kernel_run(ctx, copy, &reading));
    }
}

static void one_pass_can_wait_and_leaving_ends_both(void **state)
{
    gso_context *ctx = test_context(state);
    gso_pass_desc passes[3];
    for (int index = 0; index < GSO_COUNT(passes); index++) {
        passes[index] =
            (gso_pass_desc){gso_texture_target(ctx, create_texture(ctx)), .interrupts = true};
    }
    assert_ok(ctx, gso_context_enter(ctx));
    assert_ok(ctx, gso_pass_begin(ctx, &passes[0]));
    assert_refused(ctx, gso_pass_begin(ctx, &(gso_pass_desc){passes[1].target}),
                   GSO_ERROR_INVALID_STATE, "nest");
    assert_created(ctx, gso_environment_create(ctx, NULL));
    assert_ok(ctx, gso_pass_begin(ctx, &passes[1]));
    assert_refused(ctx, gso_pass_begin(ctx, &passes[2]), GSO_ERROR_INVALID_STATE, "nest");
    assert_refused(ctx, gso_context_leave(ctx), GSO_ERROR_INVALID_STATE, "pass");
    assert_ok(ctx, gso_frame_end(ctx));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(kernels_primitives_and_pictures_run_between_draws),
        GPU_TEST(a_kernel_cannot_use_the_pass_texture),
        GPU_TEST(one_pass_can_wait_and_leaving_ends_both),
    };
    return RUN_GPU_TESTS(tests);
}
