/* A draw skips what is the same as in the last one. Each test here repeats a draw after something
 * has changed that its desc does not show. */
#include "drawing.h"
#include "gl_spy.h"

#include <string.h>

static const gso_sampler no_sampler = {0};

static gso_texture create_texel(gso_context *ctx, uint8_t red)
{
    const uint8_t texel[4] = {red, 0, 0, 255};
    return gso_texture_create(ctx, &(gso_texture_desc){.width = 1, .height = 1, .data = texel});
}

static gso_pipeline create_sampling(gso_context *ctx)
{
    return create_shading(ctx, "uniform sampler2D source;", "texture(source, vec2(0.5))");
}

static void a_name_may_be_rewritten_in_place(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_pipeline pipeline =
        create_shading(ctx, "uniform sampler2D one, two;",
                       "vec4(texture(one, gso_uv).r, texture(two, gso_uv).r, 0, 1)");
    char names[2][8] = {"one", "two"};
    const gso_draw_desc draw = {
        pipeline, BINDINGS(gso_bind_texture(names[0], create_texel(ctx, 10), no_sampler),
                           gso_bind_texture(names[1], create_texel(ctx, 20), no_sampler))};
    const gso_target target = create_target(ctx, 1, 1);
    draw_once(ctx, target, draw);
    memcpy(names[0], "two", 4);
    memcpy(names[1], "one", 4);
    draw_once(ctx, target, draw);
    assert_color(read_pixel(ctx, target, 0, 0), 20, 10, 0, 255);
    memcpy(names[1], "two", 4);
    assert_refused(ctx, try_draw(ctx, draw), GSO_ERROR_INVALID_ARGUMENT, "\"one\" has no binding");
    assert_refused(ctx, try_draw(ctx, draw), GSO_ERROR_INVALID_ARGUMENT, "\"one\" has no binding");
    names[1][0] = '\0';
    assert_refused(ctx, try_draw(ctx, draw), GSO_ERROR_INVALID_ARGUMENT, "no such name");
}

#define LONG_NAME "a_name_that_is_longer_than_any_that_a_draw_remembers_"

static void long_names_are_told_apart(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_pipeline pipeline =
        create_shading(ctx, "uniform float " LONG_NAME "r, " LONG_NAME "g;",
                       "vec4(" LONG_NAME "r, " LONG_NAME "g, 0, 1)");
    const gso_binding red = gso_bind_float(LONG_NAME "r", 0.2f);
    const gso_binding green = gso_bind_float(LONG_NAME "g", 0.4f);
    assert_color(draw_pixel(ctx, (gso_draw_desc){pipeline, BINDINGS(red, green)}), 51, 102, 0, 255);
    assert_color(draw_pixel(ctx, (gso_draw_desc){pipeline, BINDINGS(green, red)}), 51, 102, 0, 255);
}

static void a_destroyed_handle_is_still_refused(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_pipeline pipeline =
        create_shading(ctx, "uniform sampler2D source; layout(std140) uniform look { vec4 tint; };",
                       "texture(source, gso_uv) + tint");
    const gso_target target = create_target(ctx, 1, 1);
    for (int kind = 0; kind < 3; kind++) {
        const gso_texture texture = create_texel(ctx, 1);
        const gso_sampler sampler = gso_sampler_create(ctx, &(gso_sampler_desc){0});
        const gso_buffer buffer = create_buffer(ctx, GSO_BUFFER_UNIFORM, NULL, 16);
        const gso_draw_desc draw = {pipeline,
                                    BINDINGS(gso_bind_texture("source", texture, sampler),
                                             gso_bind_buffer("look", buffer, GSO_ACCESS_READ))};
        draw_once(ctx, target, draw);
        assert_ok(ctx, gso_texture_destroy(ctx, kind == 0 ? texture : (gso_texture){0}));
        assert_ok(ctx, gso_sampler_destroy(ctx, kind == 1 ? sampler : no_sampler));
        assert_ok(ctx, gso_buffer_destroy(ctx, kind == 2 ? buffer : (gso_buffer){0}));
        assert_refused(ctx, try_draw(ctx, draw), GSO_ERROR_STALE_HANDLE, "stale");
    }
}

static void a_rewrapped_texture_is_checked_again(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_texture integers =
        gso_texture_create(ctx, &(gso_texture_desc){0, GSO_FORMAT_R32UI, 1, 1});
    gso_host_texture_desc desc = {gso_texture_gl_name(ctx, create_texel(ctx, 7)), .width = 1,
                                  .height = 1};
    const gso_texture wrapped = gso_texture_wrap(ctx, &desc);
    const gso_draw_desc draw = {create_sampling(ctx),
                                BINDINGS(gso_bind_texture("source", wrapped, no_sampler))};
    draw_once(ctx, create_target(ctx, 1, 1), draw);
    desc.name = gso_texture_gl_name(ctx, integers);
    desc.format = GSO_FORMAT_R32UI;
    assert_ok(ctx, gso_texture_rewrap(ctx, wrapped, &desc));
    assert_refused(ctx, try_draw(ctx, draw), GSO_ERROR_INVALID_ARGUMENT, "is 2D R32UI");
}

static void a_texture_that_became_the_target_is_refused(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_target target = create_target(ctx, 1, 1);
    const gso_draw_desc draw = {
        create_sampling(ctx), .count = 3,
        BINDINGS(gso_bind_texture("source", gso_target_texture(ctx, target), no_sampler))};
    draw_once(ctx, create_target(ctx, 1, 1), draw);
    assert_ok(ctx, gso_pass_begin(ctx, &(gso_pass_desc){.target = target}));
    assert_refused(ctx, gso_draw(ctx, &draw), GSO_ERROR_INVALID_STATE, "draws into it");
    assert_ok(ctx, gso_pass_end(ctx));
}

static void a_store_between_two_draws_is_awaited(void **state)
{
    gso_context *ctx = test_context(state);
    if (!gso_context_capabilities(ctx)->compute) {
        skip();
    }
    const gso_buffer buffer = create_buffer(ctx, 0, NULL, 16);
    const gso_program_desc kernel = {
        .compute = {"layout(local_size_x = 1) in;\n"
                    "layout(std430, binding = 0) buffer look { vec4 tint; };\n"
                    "void main() { tint += 0.2; }"}};
    const gso_dispatch_desc dispatch = {
        gso_program_create(ctx, &kernel),
        {1},
        BINDINGS(gso_bind_buffer("look", buffer, GSO_ACCESS_READ_WRITE))};
    const gso_draw_desc draw = {
        create_shading(ctx, "layout(std140) uniform look { vec4 tint; };", "tint"),
        BINDINGS(gso_bind_buffer("look", buffer, GSO_ACCESS_READ))};
    const gso_target target = create_target(ctx, 1, 1);
    const unsigned uniform_barrier = 0x4;
    for (int round = 0; round < 3; round++) {
        assert_ok(ctx, gso_dispatch(ctx, &dispatch));
        gl_spy_take_barrier_bits();
        draw_once(ctx, target, draw);
        assert_int_equal(gl_spy_take_barrier_bits(), uniform_barrier);
    }
    assert_color(read_pixel(ctx, target, 0, 0), 153, 153, 153, 153);
}

static void a_kernel_may_change_the_open_pass_between_its_draws(void **state)
{
    gso_context *ctx = test_context(state);
    if (!gso_context_capabilities(ctx)->compute) {
        skip();
    }
    const gso_target target = create_target(ctx, 1, 1);
    const gso_texture texture = gso_target_texture(ctx, target);
    const gso_program_desc halving = {
        .compute = {"layout(local_size_x = 1) in;\n"
                    "uniform sampler2D before;\n"
                    "layout(rgba8, binding = 0) writeonly uniform image2D after;\n"
                    "void main() {\n"
                    "    imageStore(after, ivec2(0), texelFetch(before, ivec2(0), 0) * 0.5);\n"
                    "}"}};
    gso_dispatch_desc dispatch = {gso_program_create(ctx, &halving),
                                  {1},
                                  BINDINGS(gso_bind_texture("before", texture, (gso_sampler){0}),
                                           gso_bind_image("after", texture, 0, GSO_ACCESS_WRITE))};
    const gso_program_desc grey = {.fragment = {"out vec4 color;\n"
                                                "void main() { color = vec4(64.0 / 255.0); }"}};
    const gso_pipeline_desc adding = {gso_program_create(ctx, &grey),
                                      .blend = gso_blend_state_additive()};
    const gso_draw_desc draw = {gso_pipeline_create(ctx, &adding), .count = 3};
    assert_ok(ctx, gso_pass_begin(ctx, &(gso_pass_desc){target}));
    for (int round = 0; round < 3; round++) {
        assert_ok(ctx, gso_draw(ctx, &draw));
        dispatch.in_open_pass = true;
        assert_ok(ctx, gso_dispatch(ctx, &dispatch));
        dispatch.in_open_pass = false;
        assert_refused(ctx, gso_dispatch(ctx, &dispatch), GSO_ERROR_INVALID_STATE, "open pass");
    }
    assert_ok(ctx, gso_pass_end(ctx));
    assert_color(read_pixel(ctx, target, 0, 0), 56, 56, 56, 56);
}

/* A clear turns on all channels and depth writes. */
static void masks_come_back_after_a_clear(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_target target =
        gso_target_create(ctx, &(gso_target_desc){1, 1, .depth.format = GSO_FORMAT_DEPTH24});
    const char *adding = "out vec4 color;\nvoid main() { color = vec4(0.2); }";
    for (int masked = 0; masked < 2; masked++) {
        const gso_pipeline_desc desc = {.depth_test = GSO_COMPARE_LESS,
                                        .depth_read_only = !masked,
                                        .blend = gso_blend_state_additive(),
                                        .masked_channels = masked ? GSO_COLOR_GREEN : 0};
        const gso_draw_desc draw = {create_pipeline(ctx, NULL, adding, desc), .count = 3,
                                    .instance_count = 2};
        const int sum = masked ? 51 : 102;
        for (int round = 0; round < 2; round++) {
            draw_once(ctx, target, draw);
            assert_color(read_pixel(ctx, target, 0, 0), sum, masked ? 0 : sum, sum, sum);
        }
    }
}

/* GL gives the name of a deleted buffer to the next. */
static void a_new_vertex_buffer_is_seen(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_pipeline pipeline = create_pipeline(
        ctx,
        "in float red;\nout float shade;\n"
        "void main() { shade = red; gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 1.0; }",
        "in float shade;\nout vec4 color;\nvoid main() { color = vec4(shade, 0, 0, 1); }",
        (gso_pipeline_desc){.attributes = {{"red", GSO_VERTEX_UNORM8, 1}},
                            .primitive = GSO_PRIMITIVE_POINTS});
    const gso_target target = create_target(ctx, 1, 1);
    for (uint8_t red = 50; red <= 150; red += 50) {
        const gso_buffer buffer = create_buffer(ctx, GSO_BUFFER_VERTEX, &red, 1);
        draw_once(ctx, target, (gso_draw_desc){pipeline, {{buffer}}, .count = 1});
        assert_color(read_pixel(ctx, target, 0, 0), red, 0, 0, 255);
        assert_ok(ctx, gso_buffer_destroy(ctx, buffer));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_name_may_be_rewritten_in_place),
        GPU_TEST(long_names_are_told_apart),
        GPU_TEST(a_destroyed_handle_is_still_refused),
        GPU_TEST(a_rewrapped_texture_is_checked_again),
        GPU_TEST(a_texture_that_became_the_target_is_refused),
        GPU_TEST(a_store_between_two_draws_is_awaited),
        GPU_TEST(a_kernel_may_change_the_open_pass_between_its_draws),
        GPU_TEST(masks_come_back_after_a_clear),
        GPU_TEST(a_new_vertex_buffer_is_seen),
    };
    return RUN_GPU_TESTS(tests);
}
