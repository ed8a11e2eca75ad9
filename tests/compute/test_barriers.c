/* The memory barrier between a kernel and each kind of consumer. Many drivers hide a missing one,
 * so these tests look at the GL calls: exactly the consumer's bit, once, and none without need. */
#include "fixtures.h"
#include "gl_spy.h"

/* The values of GL_*_BARRIER_BIT in the GL specification. */
enum {
    VERTEX_ATTRIB_ARRAY = 0x1,
    ELEMENT_ARRAY = 0x2,
    UNIFORM = 0x4,
    TEXTURE_FETCH = 0x8,
    SHADER_IMAGE_ACCESS = 0x20,
    COMMAND = 0x40,
    PIXEL_BUFFER = 0x80,
    TEXTURE_UPDATE = 0x100,
    BUFFER_UPDATE = 0x200,
    FRAMEBUFFER = 0x400,
    SHADER_STORAGE = 0x2000
};

typedef struct fixture {
    gso_context *ctx;
    gso_buffer buffer; /* these two are what the producers write */
    gso_texture texture;
    gso_target target;
} fixture;

static gso_buffer create_buffer(gso_context *ctx, unsigned extra_usage)
{
    const unsigned usage =
        GSO_BUFFER_STORAGE | GSO_BUFFER_VERTEX | GSO_BUFFER_UNIFORM | extra_usage;
    const gso_buffer buffer = gso_buffer_create(ctx, &(gso_buffer_desc){usage, 16});
    assert_created(ctx, buffer);
    return buffer;
}

static gso_texture create_pixel(gso_context *ctx)
{
    return gso_texture_create(ctx, &(gso_texture_desc){.width = 1, .height = 1});
}

/* The words 1, 1, 0, 0 serve as a vertex, an index, and the arguments of a draw. */
static void produce_buffer(const fixture *scene)
{
    const gso_kernel_desc desc = {GSO_KERNEL_ELEMENTS,
                                  {"uint gso_element(uint i) { return uint(i < 2u); }"},
                                  .element = GSO_VALUE_UINT};
    assert_ok(scene->ctx, gso_kernel_run(scene->ctx, create_kernel(scene->ctx, desc),
                                         &(gso_run_desc){.buffer = {scene->buffer}}));
}

static void produce_texture(const fixture *scene)
{
    const gso_kernel_desc desc = {.source = {"vec4 gso_pixel(ivec2 p) { return vec4(0.2); }"}};
    assert_ok(scene->ctx, gso_kernel_run(scene->ctx, create_kernel(scene->ctx, desc),
                                         &(gso_run_desc){.texture = scene->texture}));
}

/* Draws a point with the colour `value`, which `declaration` declares. */
static void draw_point(const fixture *scene, const char *declaration, gso_draw_desc draw)
{
    gso_context *ctx = scene->ctx;
    const gso_program_desc program = {
        .vertex = {"#include \"value\"\n"
                   "out vec4 tint;\n"
                   "void main() {\n"
                   "    tint = vec4(value);\n"
                   "    gl_PointSize = 1.0;\n"
                   "    gl_Position = vec4(0.0, 0.0, 0.0, 1.0);\n"
                   "}\n"},
        .fragment = {"in vec4 tint;\nout vec4 color;\nvoid main() { color = tint; }"},
        .includes = &(gso_shader_include){"value", {declaration}},
        .include_count = 1};
    draw.pipeline = gso_pipeline_create(
        ctx, &(gso_pipeline_desc){.program = gso_program_create(ctx, &program),
                                  .attributes = {{"value", GSO_VERTEX_UINT32, 1}},
                                  .primitive = GSO_PRIMITIVE_POINTS});
    draw.count = draw.indirect.buffer.id ? 0 : 1;
    assert_ok(ctx, gso_pass_begin(ctx, &(gso_pass_desc){.target = scene->target}));
    assert_ok(ctx, gso_draw(ctx, &draw));
    assert_ok(ctx, gso_pass_end(ctx));
    uint8_t pixel[4];
    assert_ok(ctx, gso_target_read(ctx, scene->target, pixel, sizeof pixel));
    assert_pixel(pixel, 255, 255, 255, 255, 0);
}

static void use_as_vertices(const fixture *scene)
{
    draw_point(scene, "in uint value;", (gso_draw_desc){.vertex_buffers = {{scene->buffer}}});
}

static void use_as_indices(const fixture *scene)
{
    draw_point(scene, "#define value gl_VertexID",
               (gso_draw_desc){.index_buffer = {scene->buffer}});
}

static void use_as_draw_arguments(const fixture *scene)
{
    draw_point(scene, "#define value 1.0", (gso_draw_desc){.indirect = {scene->buffer}});
}

static void use_as_uniforms(const fixture *scene)
{
    draw_point(scene, "layout(std140) uniform block { uint value; };",
               (gso_draw_desc){BINDINGS(gso_bind_buffer("block", scene->buffer, GSO_ACCESS_READ))});
}

static void use_as_kernel_input(const fixture *scene)
{
    const gso_kernel_desc desc = {.source = {"vec4 gso_pixel(ivec2 p) { return vec4(words(0u)); }"},
                                  .inputs = {{"words", GSO_VALUE_UINT}}};
    const gso_run_desc run = {.texture = create_pixel(scene->ctx),
                              BINDINGS(gso_bind_buffer("words", scene->buffer, GSO_ACCESS_READ))};
    assert_ok(scene->ctx, gso_kernel_run(scene->ctx, create_kernel(scene->ctx, desc), &run));
}

static void use_as_pixels(const fixture *scene)
{
    gso_context *ctx = scene->ctx;
    assert_ok(ctx, gso_texture_copy_from_buffer(ctx, create_pixel(ctx), NULL, scene->buffer, 0));
}

static void read_buffer(const fixture *scene)
{
    uint32_t word = 0;
    assert_ok(scene->ctx, gso_buffer_read(scene->ctx, scene->buffer, 4, &word, sizeof word));
    assert_int_equal(word, 1);
}

static void copy_buffer(const fixture *scene)
{
    gso_context *ctx = scene->ctx;
    assert_ok(ctx,
              gso_buffer_copy(ctx, create_buffer(ctx, 0), 0, (gso_buffer_range){scene->buffer}));
}

static void sample_texture(const fixture *scene)
{
    const gso_binding binding = gso_bind_texture("picture", scene->texture, (gso_sampler){0});
    draw_point(scene, "uniform sampler2D picture;\n#define value texture(picture, vec2(0.5)) * 5.0",
               (gso_draw_desc){BINDINGS(binding)});
}

static void read_texture(const fixture *scene)
{
    uint8_t pixel[4];
    assert_ok(scene->ctx, gso_texture_read(scene->ctx, scene->texture, pixel, sizeof pixel));
    assert_pixel(pixel, 51, 51, 51, 51, 0);
}

static void write_texture(const fixture *scene)
{
    assert_ok(scene->ctx, gso_texture_write(scene->ctx, scene->texture, "rgba", 4));
}

static void draw_into_texture(const fixture *scene)
{
    gso_context *ctx = scene->ctx;
    const gso_target target =
        gso_target_create(ctx, &(gso_target_desc){.colors = {{scene->texture}}});
    assert_ok(ctx, gso_pass_begin(ctx, &(gso_pass_desc){.target = target}));
    assert_ok(ctx, gso_pass_end(ctx));
}

typedef void (*action)(const fixture *scene);

static const struct {
    action produce;
    action consume;
    unsigned bit;
} pairs[] = {
    {produce_buffer, use_as_vertices, VERTEX_ATTRIB_ARRAY},
    {produce_buffer, use_as_indices, ELEMENT_ARRAY},
    {produce_buffer, use_as_uniforms, UNIFORM},
    {produce_buffer, use_as_draw_arguments, COMMAND},
    {produce_buffer, use_as_kernel_input, SHADER_STORAGE},
    {produce_buffer, produce_buffer, SHADER_STORAGE},
    {produce_buffer, use_as_pixels, PIXEL_BUFFER},
    {produce_buffer, read_buffer, BUFFER_UPDATE},
    {produce_buffer, copy_buffer, BUFFER_UPDATE},
    {produce_texture, sample_texture, TEXTURE_FETCH},
    {produce_texture, produce_texture, SHADER_IMAGE_ACCESS},
    {produce_texture, read_texture, FRAMEBUFFER}, /* it is read through a framebuffer */
    {produce_texture, write_texture, TEXTURE_UPDATE},
    {produce_texture, draw_into_texture, FRAMEBUFFER},
    {produce_texture, use_as_pixels, 0},
    {produce_buffer, write_texture, 0},
};

/* The fragment lowering writes through GL's ordered paths, so the floor has no barriers at all. */
static void each_consumer_gets_its_own_barrier_once(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_capabilities *capabilities = gso_context_capabilities(ctx);
    const unsigned usage = (capabilities->shared_index_buffers ? GSO_BUFFER_INDEX : 0u) |
                           (capabilities->indirect ? GSO_BUFFER_INDIRECT : 0u);
    const gso_target target = gso_target_create(ctx, &(gso_target_desc){1, 1});
    for (int index = 0; index < GSO_COUNT(pairs); index++) {
        if ((pairs[index].bit == ELEMENT_ARRAY && !capabilities->shared_index_buffers) ||
            (pairs[index].bit == COMMAND && !capabilities->indirect)) {
            continue;
        }
        const fixture scene = {ctx, create_buffer(ctx, usage), create_pixel(ctx), target};
        gl_spy_take_barrier_bits();
        pairs[index].produce(&scene);
        assert_int_equal(gl_spy_take_barrier_bits(), 0);
        pairs[index].consume(&scene);
        assert_int_equal(gl_spy_take_barrier_bits(), capabilities->compute ? pairs[index].bit : 0);
        if (pairs[index].consume != pairs[index].produce) {
            pairs[index].consume(&scene);
            assert_int_equal(gl_spy_take_barrier_bits(), 0);
        }
    }
}

static void an_indirect_launch_waits_for_its_size(void **state)
{
    gso_context *ctx = test_context(state);
    if (!has_compute(ctx)) {
        return;
    }
    const fixture scene = {ctx, create_buffer(ctx, 0)};
    const gso_kernel_desc desc = {GSO_KERNEL_FULL,
                                  {"layout(std430, binding = 0) buffer block { uint runs; };\n"
                                   "void gso_main(uvec3 id) { atomicAdd(runs, 1u); }"}};
    const gso_buffer runs = guarded_buffer(ctx, &(uint32_t){0}, 1);
    const gso_run_desc run = {.indirect = {scene.buffer, 0, 8},
                              BINDINGS(gso_bind_buffer("block", runs, GSO_ACCESS_READ_WRITE))};
    produce_buffer(&scene);
    gl_spy_take_barrier_bits();
    assert_ok(ctx, gso_kernel_run(ctx, create_kernel(ctx, desc), &run));
    assert_int_equal(gl_spy_take_barrier_bits(), SHADER_STORAGE | UNIFORM | COMMAND);
    assert_buffer_holds(ctx, runs, &(uint32_t){1}, 1);
}

/* A number goes from a buffer through a texture into a second buffer, which is read back. */
static void every_frame_sees_its_own_number(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_kernel_desc descs[] = {
        {GSO_KERNEL_ELEMENTS,
         {"uniform uint frame; uint gso_element(uint i) { return frame; }"},
         .element = GSO_VALUE_UINT},
        {.source = {"uvec4 gso_pixel(ivec2 p) { return uvec4(words(0u)); }"},
         .inputs = {{"words", GSO_VALUE_UINT}},
         .format = GSO_FORMAT_R32UI},
        {GSO_KERNEL_ELEMENTS,
         {"uniform usampler2D picture;\n"
          "uint gso_element(uint i) { return texelFetch(picture, ivec2(0), 0).x; }"},
         .element = GSO_VALUE_UINT},
    };
    const gso_kernel kernels[] = {create_kernel(ctx, descs[0]), create_kernel(ctx, descs[1]),
                                  create_kernel(ctx, descs[2])};
    const gso_buffer first = create_buffer(ctx, 0);
    const gso_buffer last = create_buffer(ctx, 0);
    const gso_texture texture =
        gso_texture_create(ctx, &(gso_texture_desc){GSO_TEXTURE_2D, GSO_FORMAT_R32UI, 1, 1});
    for (uint32_t frame = 1; frame <= 1000; frame++) {
        const gso_run_desc runs[] = {
            {.buffer = {first}, BINDINGS(gso_bind_uint("frame", frame))},
            {.texture = texture, BINDINGS(gso_bind_buffer("words", first, GSO_ACCESS_READ))},
            {.buffer = {last}, BINDINGS(gso_bind_texture("picture", texture, (gso_sampler){0}))},
        };
        for (int index = 0; index < GSO_COUNT(runs); index++) {
            assert_ok(ctx, gso_kernel_run(ctx, kernels[index], &runs[index]));
        }
        uint32_t seen = 0;
        assert_ok(ctx, gso_buffer_read(ctx, last, 0, &seen, sizeof seen));
        assert_int_equal(seen, frame);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(each_consumer_gets_its_own_barrier_once),
        GPU_TEST(an_indirect_launch_waits_for_its_size),
        GPU_TEST(every_frame_sees_its_own_number),
    };
    return RUN_GPU_TESTS(tests);
}
