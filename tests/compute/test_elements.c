/* Map kernels that write buffers. */
#include "fixtures.h"

#include <stdio.h>
#include <stdlib.h>

static gso_kernel create_reverser(gso_context *ctx, gso_value_type type)
{
    char code[128];
    snprintf(code, sizeof code,
             "%s gso_element(uint index) { return from(from_count - 1u - index); }",
             gso_value_type_name(type));
    return create_kernel(ctx, (gso_kernel_desc){.kind = GSO_KERNEL_ELEMENTS,
                                                .source = {code},
                                                .inputs = {{"from", type}},
                                                .element = type,
                                                .label = "reverse"});
}

/* Both ranges start one element into their buffers, which suits no device's alignment. The output
 * is an element longer than the input, so its last is read from past the end. */
static void check_reversal(gso_context *ctx, gso_value_type type, size_t count)
{
    const gso_kernel kernel = create_reverser(ctx, type);
    const size_t size = gso_value_type_size(type);
    const size_t words = size / sizeof(number);
    number *input = random_numbers(GSO_SCALAR_F32, (count + 1) * words, count);
    number *expected = calloc(count + 2, size);
    for (size_t word = 0; word < (count + 1) * words; word++) {
        const size_t source = (count + 1 - word / words) * words + word % words;
        expected[word].u = word < words ? GUARD_WORD : input[source].u;
    }
    const gso_buffer_range from = {guarded_buffer(ctx, input, (count + 1) * words), size,
                                   count * size};
    FOR_EACH_LOWERING (ctx, lowering) {
        const gso_run_desc run = {
            .buffer = {guarded_buffer(ctx, NULL, (count + 2) * words), size, (count + 1) * size},
            BINDINGS(gso_bind_range("from", from, GSO_ACCESS_READ)),
            .lowering = *lowering};
        assert_ok(ctx, gso_kernel_run(ctx, kernel, &run));
        assert_int_equal(kernel_info(ctx, kernel).lowering, *lowering);
        assert_buffer_holds(ctx, run.buffer.buffer, expected, (count + 2) * words);
    }
    free(expected);
    free(input);
}

static void every_shape_of_element_is_read_and_written_exactly(void **state)
{
    static const gso_value_type types[] = {GSO_VALUE_FLOAT, GSO_VALUE_IVEC2, GSO_VALUE_VEC3,
                                           GSO_VALUE_UVEC4, GSO_VALUE_MAT4};
    for (int index = 0; index < GSO_COUNT(types); index++) {
        check_reversal(test_context(state), types[index], 1);
        check_reversal(test_context(state), types[index], 8209);
    }
}

static void more_groups_than_one_dispatch_allows_are_split(void **state)
{
    enum {
        COUNT = 65535 + 2
    };
    gso_context *ctx = test_context(state);
    const gso_kernel kernel = create_kernel(
        ctx, (gso_kernel_desc){.kind = GSO_KERNEL_ELEMENTS,
                               .source = {"uint gso_element(uint i) { return gso_size.x - i; }"},
                               .element = GSO_VALUE_UINT,
                               .group_size = {1}});
    static uint32_t expected[COUNT];
    for (uint32_t index = 0; index < COUNT; index++) {
        expected[index] = COUNT - index;
    }
    const gso_run_desc run = {.buffer = {guarded_buffer(ctx, NULL, COUNT), 0, sizeof expected}};
    assert_ok(ctx, gso_kernel_run(ctx, kernel, &run));
    assert_buffer_holds(ctx, run.buffer.buffer, expected, COUNT);
}

static void one_half_of_a_buffer_can_feed_the_other(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_buffer buffer = guarded_buffer(ctx, (uint32_t[]){1, 2, 3, 0, 0, 0}, 6);
    const gso_kernel kernel = create_reverser(ctx, GSO_VALUE_UINT);
    gso_run_desc run = {
        .buffer = {buffer, 8, 12},
        BINDINGS(gso_bind_range("from", (gso_buffer_range){buffer, 0, 12}, GSO_ACCESS_READ))};
    assert_refused(ctx, gso_kernel_run(ctx, kernel, &run), GSO_ERROR_INVALID_ARGUMENT, "overlaps");
    run.buffer.offset = 12;
    assert_ok(ctx, gso_kernel_run(ctx, kernel, &run));
    assert_buffer_holds(ctx, buffer, (uint32_t[]){1, 2, 3, 3, 2, 1}, 6);
}

/* Draws the points that a kernel placed on the pixels of a row, or those of them it indexed. */
static void draw_points(gso_context *ctx, gso_draw_desc draw, uint8_t pixels[4])
{
    const gso_program_desc program = {
        .vertex = {"in vec2 position;\n"
                   "void main() {\n"
                   "    gl_PointSize = 1.0;\n"
                   "    gl_Position = gso_clip_position(vec4(position, 0.0, 1.0));\n"
                   "}\n"},
        .fragment = {"out vec4 color;\nvoid main() { color = vec4(1.0); }"}};
    draw.pipeline = gso_pipeline_create(
        ctx, &(gso_pipeline_desc){.program = gso_program_create(ctx, &program),
                                  .attributes = {{"position", GSO_VERTEX_FLOAT, 2}},
                                  .primitive = GSO_PRIMITIVE_POINTS});
    const gso_target target =
        gso_target_create(ctx, &(gso_target_desc){4, 1, .colors = {{.format = GSO_FORMAT_R8}}});
    assert_ok(ctx, gso_pass_begin(ctx, &(gso_pass_desc){.target = target}));
    assert_ok(ctx, gso_draw(ctx, &draw));
    assert_ok(ctx, gso_pass_end(ctx));
    assert_ok(ctx, gso_target_read(ctx, target, pixels, 4));
}

static void output_feeds_a_draw_as_vertices_and_indices(void **state)
{
    gso_context *ctx = test_context(state);
    gso_kernel_desc desc = {
        .kind = GSO_KERNEL_ELEMENTS,
        .source = {"vec2 gso_element(uint i) { return vec2(float(i) * 0.5 - 0.75, 0.0); }"},
        .element = GSO_VALUE_VEC2};
    gso_run_desc run = {.buffer = {gso_buffer_create(ctx, &(gso_buffer_desc){.size = 32})}};
    assert_ok(ctx, gso_kernel_run(ctx, create_kernel(ctx, desc), &run));
    gso_draw_desc draw = {.vertex_buffers = {run.buffer}, .count = 2};
    uint8_t pixels[4];
    draw_points(ctx, draw, pixels);
    assert_pixel(pixels, 255, 255, 0, 0, 0);

    const gso_buffer_desc indices = {.usage = GSO_BUFFER_INDEX | GSO_BUFFER_STORAGE, .size = 8};
    run.buffer.buffer = gso_buffer_create(ctx, &indices);
    if (!gso_context_capabilities(ctx)->shared_index_buffers) {
        assert_not_created(ctx, run.buffer.buffer, GSO_ERROR_UNSUPPORTED, "shared_index_buffers");
        return;
    }
    desc.source.code = "uint gso_element(uint i) { return 2u * i + 1u; }";
    desc.element = GSO_VALUE_UINT;
    assert_ok(ctx, gso_kernel_run(ctx, create_kernel(ctx, desc), &run));
    draw.index_buffer = run.buffer;
    draw_points(ctx, draw, pixels);
    assert_pixel(pixels, 0, 255, 0, 255, 0);
}

static void bad_inputs_are_named(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_result invalid = GSO_ERROR_INVALID_ARGUMENT;
    const gso_kernel kernel = create_reverser(ctx, GSO_VALUE_VEC4);
    const gso_buffer from = guarded_buffer(ctx, NULL, 8);
    const gso_buffer to = guarded_buffer(ctx, NULL, 8);
    const gso_binding good = gso_bind_buffer("from", from, GSO_ACCESS_READ);
    const struct {
        gso_run_desc run;
        const char *message;
    } cases[] = {
        {{.buffer = {to}}, "kernel \"reverse\": input \"from\" has no binding"},
        {{.buffer = {to}, BINDINGS(gso_bind_float("from", 1.0f))}, "must be bound to a buffer"},
        {{.buffer = {to, 4}, BINDINGS(good)}, "not a multiple of 16"},
        {{.buffer = {to, 16, 64}, BINDINGS(good)}, "64 bytes at offset 16"},
        {{BINDINGS(good)}, "`buffer`"},
    };
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        assert_refused(ctx, gso_kernel_run(ctx, kernel, &cases[index].run), invalid,
                       cases[index].message);
    }
    gso_kernel_desc desc = {.kind = GSO_KERNEL_ELEMENTS,
                            .source = {"\nuint gso_element(uint i) { return i; }", "count.glsl"}};
    assert_not_created(ctx, gso_kernel_create(ctx, &desc), GSO_ERROR_SHADER, "count.glsl:2:");
    desc.inputs[0] = (gso_kernel_input){"x; int y", GSO_VALUE_INT};
    assert_not_created(ctx, gso_kernel_create(ctx, &desc), invalid, "not an identifier");
    desc.inputs[0] = (gso_kernel_input){"x", GSO_VALUE_MAT3};
    assert_not_created(ctx, gso_kernel_create(ctx, &desc), invalid, "a vector or a mat4");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(every_shape_of_element_is_read_and_written_exactly),
        GPU_TEST(more_groups_than_one_dispatch_allows_are_split),
        GPU_TEST(one_half_of_a_buffer_can_feed_the_other),
        GPU_TEST(output_feeds_a_draw_as_vertices_and_indices),
        GPU_TEST(bad_inputs_are_named),
    };
    return RUN_GPU_TESTS(tests);
}
