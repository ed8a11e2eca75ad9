/* Reflection, bindings and dispatches. */
#include "drawing.h"

static const char block_shader[] = "layout(std140) uniform block {\n"
                                   "    float a; vec2 b; vec3 c; float d; float e[2]; mat3 f;\n"
                                   "};\n"
                                   "out vec4 color;\n"
                                   "void main() {\n"
                                   "    vec4 echoes[3] = vec4[3](vec4(a, b, d), vec4(c, e[0]), "
                                   "vec4(e[1], f[0].x, f[1].y, f[2].z));\n"
                                   "    color = echoes[int(gso_fragment_position().x)] / 255.0;\n"
                                   "}";

static void a_block_has_the_std140_layout(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_program program =
        gso_program_create(ctx, &(gso_program_desc){.fragment = {block_shader}});
    const char *const names[] = {"a", "b", "c", "d", "e", "f"};
    const size_t offsets[] = {0, 8, 16, 28, 32, 64};
    gso_program_input input;
    for (int index = 0; index < 6; index++) {
        assert_true(gso_program_find_input(ctx, program, names[index], &input));
        assert_int_equal(input.offset, offsets[index]);
        assert_string_equal(input.block, "block");
        assert_int_equal(input.array_stride, index == 4 ? 16 : 0);
        assert_int_equal(input.matrix_stride, index == 5 ? 16 : 0);
    }
    assert_ok(ctx, gso_program_get_input(ctx, program, 0, &input));
    assert_int_equal(input.size, 112);
    assert_false(gso_program_find_input(ctx, program, "g", &input));

    float words[28];
    for (int index = 0; index < 28; index++) {
        words[index] = (float)(5 * index + 5);
    }
    const gso_binding sources[] = {
        gso_bind_block("block", words, sizeof words),
        gso_bind_buffer("block", create_buffer(ctx, 0, words, sizeof words), GSO_ACCESS_READ),
    };
    const gso_pipeline pipeline = gso_pipeline_create(ctx, &(gso_pipeline_desc){program});
    for (int index = 0; index < 2; index++) {
        const gso_target target = create_target(ctx, 3, 1);
        draw_once(ctx, target, (gso_draw_desc){pipeline, BINDINGS(sources[index])});
        assert_color(read_pixel(ctx, target, 0, 0), 5, 15, 20, 40);
        assert_color(read_pixel(ctx, target, 1, 0), 25, 30, 35, 45);
        assert_color(read_pixel(ctx, target, 2, 0), 65, 85, 110, 135);
    }
    assert_refused(
        ctx, try_draw(ctx, (gso_draw_desc){pipeline, BINDINGS(gso_bind_block("block", words, 96))}),
        GSO_ERROR_INVALID_ARGUMENT, "takes 112 bytes, and was given 96");
}

static void values_of_every_type_arrive(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_pipeline pipeline = create_shading(
        ctx,
        "uniform vec2 v2; uniform vec3 v3; uniform vec4 v4; uniform int i1; uniform ivec2 i2;"
        "uniform ivec3 i3; uniform ivec4 i4; uniform uint u1; uniform bool on; uniform mat2 m2;"
        "uniform float list[3]; struct lamp { float power; }; uniform lamp lamps[2];",
        "vec4(v2.y + v3.z + v4.w, i1 + i2.y + i3.z + i4.w, on ? float(u1) + lamps[1].power : 0.0,"
        "     m2[1].x + list[2]) / 255.0");
    const gso_draw_desc draw = {
        pipeline,
        BINDINGS(gso_bind_vec2("v2", 0, 10), gso_bind_vec3("v3", 0, 0, 20),
                 gso_bind_vec4("v4", 0, 0, 0, 40), gso_bind_int("i1", -10),
                 gso_bind_ivec2("i2", 0, 20), gso_bind_ivec3("i3", 0, 0, 40),
                 gso_bind_ivec4("i4", 0, 0, 0, 80), gso_bind_uint("u1", 30), gso_bind_uint("on", 1),
                 gso_bind_float("lamps[0].power", 1), gso_bind_float("lamps[1].power", 60),
                 gso_bind_values("m2", GSO_VALUE_MAT2, (float[]){0, 0, 100, 0}, 1),
                 gso_bind_values("list", GSO_VALUE_FLOAT, (float[]){0, 0, 50}, 3))};
    assert_color(draw_pixel(ctx, draw), 70, 130, 90, 150);
    assert_string_equal(gso_value_type_name(GSO_VALUE_UVEC3), "uvec3");
    assert_int_equal(gso_value_type_size(GSO_VALUE_MAT3), 36);
}

static void missing_and_mistyped_bindings_are_errors(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_pipeline pipeline =
        create_shading(ctx, "uniform float gain; uniform float unused; uniform sampler2D source;",
                       "texture(source, gso_uv) * gain");
    const gso_texture_desc white = {.width = 1, .height = 1, .data = "\xFF\xFF\xFF\xFF"};
    const gso_texture_desc integers = {0, GSO_FORMAT_R32UI, 1, 1, .label = "ids"};
    const gso_sampler none = {0};
    const gso_binding source = gso_bind_texture("source", gso_texture_create(ctx, &white), none);
    const gso_binding gain = gso_bind_float("gain", 0.2f);
    const struct {
        gso_binding bindings[2];
        const char *text;
    } cases[] = {
        {{source, gso_bind_float("unused", 1)}, "\"gain\" has no binding"},
        {{source, gso_bind_float("gian", 1)}, "\"gian\" is bound, but"},
        {{source, gso_bind_int("gain", 1)}, "needs float, and was given int"},
        {{gain, gso_bind_float("source", 1)}, "needs a texture"},
        {{gain, gso_bind_texture("source", gso_texture_create(ctx, &integers), none)},
         "\"ids\" is 2D R32UI"},
    };
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        const gso_draw_desc good = {pipeline, BINDINGS(source, gso_bind_float("unused", 1), gain)};
        assert_color(draw_pixel(ctx, good), 51, 51, 51, 51);
        const gso_draw_desc bad = {pipeline, .bindings = cases[index].bindings, .binding_count = 2};
        assert_refused(ctx, try_draw(ctx, bad), GSO_ERROR_INVALID_ARGUMENT, cases[index].text);
    }
}

static void arrays_of_samplers_bind_by_element(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_pipeline pipeline =
        create_shading(ctx, "uniform sampler2D pages[2];",
                       "vec4(texture(pages[0], gso_uv).r, texture(pages[1], gso_uv).r, 0, 1)");
    gso_binding pages[2];
    for (int index = 0; index < 2; index++) {
        const uint8_t value = (uint8_t)(100 + 50 * index);
        const gso_texture_desc desc = {0, GSO_FORMAT_R8, 1, 1, .data = &value};
        pages[index] = gso_bind_texture("pages", gso_texture_create(ctx, &desc), (gso_sampler){0});
        pages[index].element = index;
    }
    gso_draw_desc draw = {pipeline, .bindings = pages, .binding_count = 2};
    assert_color(draw_pixel(ctx, draw), 100, 150, 0, 255);
    draw.binding_count = 1;
    assert_refused(ctx, try_draw(ctx, draw), GSO_ERROR_INVALID_ARGUMENT,
                   "\"pages[1]\" has no binding");
}

static void a_repeated_draw_changes_no_state_and_allocates_nothing(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_texture texture =
        gso_texture_create(ctx, &(gso_texture_desc){.width = 1, .height = 1});
    const gso_draw_desc draw = {create_shading(ctx,
                                               "uniform sampler2D source; uniform float gain;"
                                               "layout(std140) uniform block { vec4 tint; };",
                                               "texture(source, gso_uv) + tint * gain"),
                                .count = 3,
                                BINDINGS(gso_bind_texture("source", texture, (gso_sampler){0}),
                                         gso_bind_float("gain", 1),
                                         gso_bind_block("block", (float[]){1, 0, 0, 1}, 16))};
    const gso_target target = create_target(ctx, 1, 1);
    draw_once(ctx, target, draw);
    assert_ok(ctx, gso_frame_end(ctx));
    draw_once(ctx, target, draw);
    assert_ok(ctx, gso_frame_end(ctx));
    const gso_stats stats = gso_frame_stats(ctx);
    assert_int_equal(stats.passes, 1);
    assert_int_equal(stats.draws, 1);
    assert_int_equal(stats.state_changes + stats.bytes_uploaded + stats.allocations, 0);
    assert_color(read_pixel(ctx, target, 0, 0), 255, 0, 0, 255);
}

static gso_program create_counter(gso_context *ctx)
{
    if (!gso_context_capabilities(ctx)->compute) {
        skip();
    }
    const gso_program program = gso_program_create(
        ctx, &(gso_program_desc){
                 .compute = {"layout(local_size_x = 2) in;\n"
                             "layout(std430, binding = 0) buffer tally { uint count; };\n"
                             "void main() { atomicAdd(count, 1u); }"}});
    assert_created(ctx, program);
    return program;
}

static void dispatches_count_their_groups_or_refuse(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_program program = create_counter(ctx);
    gso_program_info info;
    assert_ok(ctx, gso_program_get_info(ctx, program, &info));
    assert_true(info.is_compute);
    assert_int_equal(info.group_size[0], 2);

    const gso_buffer tally = create_buffer(ctx, 0, NULL, 4);
    gso_dispatch_desc dispatch = {
        program, {3, 5}, BINDINGS(gso_bind_buffer("tally", tally, GSO_ACCESS_READ_WRITE))};
    assert_ok(ctx, gso_dispatch(ctx, &dispatch));
    dispatch.groups[0] = 0;
    assert_ok(ctx, gso_dispatch(ctx, &dispatch));
    dispatch.groups[0] = 1;
    dispatch.groups[2] = (uint32_t)gso_context_capabilities(ctx)->max_group_count[2] + 1;
    assert_refused(ctx, gso_dispatch(ctx, &dispatch), GSO_ERROR_LIMIT, "along axis 2");
    dispatch.indirect = (gso_buffer_range){create_buffer(ctx, 0, (uint32_t[]){9, 7, 1, 1}, 16), 4};
    assert_ok(ctx, gso_dispatch(ctx, &dispatch));

    uint32_t count = 0;
    assert_ok(ctx, gso_buffer_read(ctx, tally, 0, &count, 4));
    assert_int_equal(count, 2 * (15 + 7));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_block_has_the_std140_layout),
        GPU_TEST(values_of_every_type_arrive),
        GPU_TEST(missing_and_mistyped_bindings_are_errors),
        GPU_TEST(arrays_of_samplers_bind_by_element),
        GPU_TEST(a_repeated_draw_changes_no_state_and_allocates_nothing),
        GPU_TEST(dispatches_count_their_groups_or_refuse),
    };
    return RUN_GPU_TESTS(tests);
}
