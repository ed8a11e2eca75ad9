/* Targets and passes. */
#include "drawing.h"
#include "gl_spy.h"

static void run_pass(gso_context *ctx, gso_pass_desc pass, gso_pipeline pipeline)
{
    assert_ok(ctx, gso_pass_begin(ctx, &pass));
    if (pipeline.id) {
        assert_ok(ctx, gso_draw(ctx, &(gso_draw_desc){pipeline, .count = 3}));
    }
    assert_ok(ctx, gso_pass_end(ctx));
}

static void clear(gso_context *ctx, gso_target target, gso_color color)
{
    run_pass(ctx, (gso_pass_desc){target, .colors[0].clear = color}, (gso_pipeline){0});
}

static gso_target copy_through(gso_context *ctx, gso_target source, gso_target_desc desc)
{
    const gso_target target = gso_target_create(ctx, &desc);
    const gso_texture texture = gso_target_texture(ctx, source);
    draw_once(
        ctx, target,
        (gso_draw_desc){create_shading(ctx, "uniform sampler2D source;", "texture(source, gso_uv)"),
                        BINDINGS(gso_bind_texture("source", texture, (gso_sampler){0}))});
    return target;
}

static void the_top_row_stays_on_top_through_any_number_of_passes(void **state)
{
    gso_context *ctx = test_context(state);
    gso_target target = create_target(ctx, 1, 2);
    run_pass(ctx, (gso_pass_desc){target},
             create_shading(ctx, "",
                            "gso_fragment_position().y < 1.0 && gso_uv.y < 0.5 ? vec4(1, 0, 0, 1) "
                            ": vec4(0, 0, 1, 1)"));
    for (int pass = 0; pass <= 3; pass++) {
        assert_color(read_pixel(ctx, target, 0, 0), 255, 0, 0, 255);
        assert_color(read_pixel(ctx, target, 0, 1), 0, 0, 255, 255);
        target = copy_through(ctx, target, (gso_target_desc){1, 2});
    }
}

static void srgb_is_decoded_and_encoded_once(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_target_desc srgb = {1, 1, .colors[0].format = GSO_FORMAT_RGBA8_SRGB};
    const gso_target first = gso_target_create(ctx, &srgb);
    assert_ok(ctx, gso_texture_write(ctx, gso_target_texture(ctx, first), "\x80\x80\x80\xFF", 4));
    const gso_target second = copy_through(ctx, copy_through(ctx, first, srgb), srgb);
    assert_color(read_pixel(ctx, second, 0, 0), 128, 128, 128, 255);
    assert_color(read_pixel(ctx, copy_through(ctx, second, (gso_target_desc){1, 1}), 0, 0), 55, 55,
                 55, 255);
}

static void a_pass_keeps_to_its_area(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_target target = create_target(ctx, 4, 4);
    assert_color(read_pixel(ctx, target, 3, 3), 0, 0, 0, 0);
    clear(ctx, target, (gso_color){1, 0, 0, 1});
    run_pass(ctx, (gso_pass_desc){target, {-5, 0, 6, 1}, {{.clear = {0, 1, 0, 1}}}},
             (gso_pipeline){0});
    run_pass(ctx, (gso_pass_desc){target, {2, 1, 2, 2}, {{GSO_LOAD_KEEP}}},
             create_shading(ctx, "", "vec4(gso_uv, 0, 1)"));
    run_pass(ctx, (gso_pass_desc){target, {9, 9, 1, 1}}, create_shading(ctx, "", "vec4(1)"));
    assert_color(read_pixel(ctx, target, 0, 0), 0, 255, 0, 255);
    assert_color(read_pixel(ctx, target, 1, 0), 255, 0, 0, 255);
    assert_color(read_pixel(ctx, target, 3, 1), 191, 64, 0, 255);
    assert_color(read_pixel(ctx, target, 3, 3), 255, 0, 0, 255);
}

static void each_attachment_has_its_own_actions(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_texture kept =
        gso_texture_create(ctx, &(gso_texture_desc){0, GSO_FORMAT_R8, 2, 1, .data = "kk"});
    const gso_texture depth =
        gso_texture_create(ctx, &(gso_texture_desc){0, GSO_FORMAT_DEPTH24, 2, 1});
    const gso_target target = gso_target_create(
        ctx, &(gso_target_desc){.colors = {{kept}, {.format = GSO_FORMAT_R32I}}, .depth = {depth}});
    const gso_pipeline pipeline = create_pipeline(
        ctx, NULL,
        "layout(location = 0) out float level;\nlayout(location = 1) out int number;\n"
        "void main() { level = 100.0 / 255.0; number = -7; }",
        (gso_pipeline_desc){.depth_test = GSO_COMPARE_ALWAYS});
    assert_ok(ctx,
              gso_pass_begin(ctx, &(gso_pass_desc){
                                      target, .colors = {{GSO_LOAD_KEEP}, {.clear_integers = {42}}},
                                      .depth.clear = GSO_GIVEN(0.0f)}));
    assert_ok(ctx, gso_draw(ctx, &(gso_draw_desc){pipeline, .count = 3, .scissor = {1, 0, 1, 1}}));
    assert_ok(ctx, gso_pass_end(ctx));

    gso_target_info info;
    char levels[2];
    int32_t numbers[2];
    float depths[2];
    assert_ok(ctx, gso_target_get_info(ctx, target, &info));
    assert_ok(ctx, gso_texture_read(ctx, kept, levels, sizeof levels));
    assert_ok(ctx, gso_texture_read(ctx, info.color_textures[1], numbers, sizeof numbers));
    assert_ok(ctx, gso_texture_read(ctx, depth, depths, sizeof depths));
    assert_memory_equal(levels, "kd", 2);
    assert_memory_equal(numbers, ((int32_t[]){42, -7}), sizeof numbers);
    assert_near(depths[0], 0.0, 0.0);
    assert_near(depths[1], 0.5, 1e-6);
}

static void samples_are_resolved_into_every_texture(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_texture depth =
        gso_texture_create(ctx, &(gso_texture_desc){0, GSO_FORMAT_DEPTH24, 2, 1});
    const gso_attachment color = {.format = GSO_FORMAT_RGBA8};
    const gso_target target = gso_target_create(
        ctx, &(gso_target_desc){.colors = {color, color}, .depth = {depth}, .samples = 4});
    assert_created(ctx, target);
    const gso_pipeline left_three_quarters = create_pipeline(
        ctx,
        "void main() {\n"
        "    vec2 corners[3] = vec2[3](vec2(0.5, -9), vec2(0.5, 9), vec2(-9, 0));\n"
        "    gl_Position = vec4(corners[gl_VertexID], 0.0, 1.0);\n"
        "}",
        "layout(location = 0) out vec4 first;\nlayout(location = 1) out vec4 second;\n"
        "void main() { first = vec4(1, 0, 0, 1); second = vec4(0, 1, 0, 1); }",
        (gso_pipeline_desc){.depth_test = GSO_COMPARE_LESS});
    run_pass(ctx, (gso_pass_desc){target, .colors[0].store = GSO_STORE_RESOLVE},
             left_three_quarters);

    gso_target_info info;
    uint8_t second[2][4];
    float depths[2];
    assert_ok(ctx, gso_target_get_info(ctx, target, &info));
    assert_ok(ctx, gso_texture_read(ctx, info.color_textures[1], second, sizeof second));
    assert_ok(ctx, gso_texture_read(ctx, depth, depths, sizeof depths));
    assert_color(read_pixel(ctx, target, 0, 0), 255, 0, 0, 255);
    assert_color(read_pixel(ctx, target, 1, 0), 128, 0, 0, 128);
    assert_pixel(second[1], 0, 128, 0, 128, 1);
    assert_near(depths[0], 0.5, 1e-6);
}

static void a_shadow_sampler_compares_with_a_depth_only_target(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_texture map = gso_texture_create(
        ctx, &(gso_texture_desc){GSO_TEXTURE_ARRAY, GSO_FORMAT_DEPTH16, 2, 2, 2});
    const gso_target target =
        gso_target_create(ctx, &(gso_target_desc){.depth = {map, .layer = 1}, .depth_only = true});
    run_pass(ctx, (gso_pass_desc){target, .depth.clear = {0.5f}}, (gso_pipeline){0});
    const gso_draw_desc draw = {create_shading(ctx, "uniform sampler2DArrayShadow map;",
                                               "vec4(texture(map, vec4(0.5, 0.5, 1, 0.4)), "
                                               "texture(map, vec4(0.5, 0.5, 1, 0.6)), 0, 1)"),
                                BINDINGS(gso_bind_texture("map", map, (gso_sampler){0}))};
    assert_color(draw_pixel(ctx, draw), 255, 0, 0, 255);
}

static void check_float_target(gso_context *ctx, gso_format format, bool supported,
                               const char *capability)
{
    const gso_target target =
        gso_target_create(ctx, &(gso_target_desc){1, 1, .colors[0].format = format});
    if (!supported) {
        assert_not_created(ctx, target, GSO_ERROR_UNSUPPORTED, capability);
        return;
    }
    run_pass(ctx, (gso_pass_desc){target}, create_shading(ctx, "", "vec4(2.5)"));
    union {
        float floats[4];
        uint16_t halves[4];
    } read;
    assert_ok(ctx, gso_target_read(ctx, target, &read, sizeof read));
    assert_near(format == GSO_FORMAT_RGBA32F ? read.floats[3] : gso_half_to_float(read.halves[3]),
                2.5, 0.0);
}

static void float_targets_hold_2_5_or_name_their_capability(void **state)
{
    for (int hidden = 0; hidden < 2; hidden++) {
        gl_spy_hide_extension(hidden ? "GL_EXT_color_buffer_float GL_EXT_color_buffer_half_float"
                                     : NULL);
        gso_context *ctx = test_recreate_context(state, (gso_context_desc){0});
        const gso_capabilities *capabilities = gso_context_capabilities(ctx);
        assert_false(hidden && capabilities->profile == GSO_PROFILE_GLES30 &&
                     capabilities->half_float_targets);
        check_float_target(ctx, GSO_FORMAT_RGBA16F, capabilities->half_float_targets,
                           "half_float_targets");
        check_float_target(ctx, GSO_FORMAT_RGBA32F, capabilities->float_targets, "float_targets");

        const uint16_t half = gso_half_from_float(0.5f);
        uint16_t read = 0;
        const gso_texture_desc desc = {0, GSO_FORMAT_R16F, 1, 1, .data = &half};
        assert_ok(ctx, gso_texture_read(ctx, gso_texture_create(ctx, &desc), &read, sizeof read));
        assert_int_equal(read, half);
    }
}

static void other_calls_may_be_made_inside_a_pass(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_target target = create_target(ctx, 1, 1);
    const gso_texture texture = gso_texture_share(ctx, gso_target_texture(ctx, target));
    assert_ok(ctx, gso_pass_begin(ctx, &(gso_pass_desc){target}));
    assert_refused(ctx, gso_pass_begin(ctx, &(gso_pass_desc){target}), GSO_ERROR_INVALID_STATE,
                   "nest");
    assert_ok(ctx, gso_target_destroy(ctx, target));

    float depth = 0.25f;
    const gso_texture_desc desc = {0, GSO_FORMAT_DEPTH32F, 1, 1, .data = &depth};
    assert_ok(ctx, gso_texture_read(ctx, gso_texture_create(ctx, &desc), &depth, sizeof depth));
    const gso_draw_desc feedback = {
        create_shading(ctx, "uniform sampler2D self;", "texture(self, gso_uv)"), .count = 3,
        BINDINGS(gso_bind_texture("self", texture, (gso_sampler){0}))};
    assert_refused(ctx, gso_draw(ctx, &feedback), GSO_ERROR_INVALID_STATE, "draws into it");
    assert_ok(ctx,
              gso_draw(ctx, &(gso_draw_desc){create_shading(ctx, "", "vec4(0.2)"), .count = 3}));
    assert_ok(ctx, gso_pass_end(ctx));
    assert_refused(ctx, gso_pass_end(ctx), GSO_ERROR_INVALID_STATE, "no pass");

    uint8_t read[4];
    assert_ok(ctx, gso_texture_read(ctx, texture, read, sizeof read));
    assert_pixel(read, 51, 51, 51, 51, 0);
}

static void bad_targets_are_refused(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_texture texture =
        gso_texture_create(ctx, &(gso_texture_desc){.width = 2, .height = 2});
    const struct {
        gso_target_desc desc;
        gso_result code;
        const char *text;
    } cases[] = {
        {{0, 5, .label = "thin"}, GSO_ERROR_INVALID_ARGUMENT, "\"thin\": its size of 0x5"},
        {{1 << 20, 1}, GSO_ERROR_LIMIT, "1048576x1"},
        {{1, 1, .samples = 1000}, GSO_ERROR_LIMIT, "1000 samples"},
        {{3, 2, .colors = {{texture}}}, GSO_ERROR_INVALID_ARGUMENT, "is 2x2"},
        {{.colors = {{texture, .level = 1}}}, GSO_ERROR_INVALID_ARGUMENT, "level 1"},
        {{.depth = {texture}}, GSO_ERROR_INVALID_ARGUMENT, "depth attachment"},
        {{1, 1, .depth_only = true}, GSO_ERROR_INVALID_ARGUMENT, "depth_only"},
        {{1, 1, {{.format = GSO_FORMAT_R32UI}}, .samples = 4},
         GSO_ERROR_UNSUPPORTED,
         "multisampled"},
    };
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        assert_not_created(ctx, gso_target_create(ctx, &cases[index].desc), cases[index].code,
                           cases[index].text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(the_top_row_stays_on_top_through_any_number_of_passes),
        GPU_TEST(srgb_is_decoded_and_encoded_once),
        GPU_TEST(a_pass_keeps_to_its_area),
        GPU_TEST(each_attachment_has_its_own_actions),
        GPU_TEST(samples_are_resolved_into_every_texture),
        GPU_TEST(a_shadow_sampler_compares_with_a_depth_only_target),
        GPU_TEST(float_targets_hold_2_5_or_name_their_capability),
        GPU_TEST(other_calls_may_be_made_inside_a_pass),
        GPU_TEST(bad_targets_are_refused),
    };
    return RUN_GPU_TESTS(tests);
}
