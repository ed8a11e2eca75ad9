/* The core's own workload: every kind of transfer, a multisampled pass with a multi-draw, a
 * depth copy and a readback. */
#include "workload.h"

#include <string.h>

#define TRY(call)                                                                                  \
    do {                                                                                           \
        const gso_result outcome = (call);                                                         \
        if (outcome != GSO_OK) {                                                                   \
            return outcome;                                                                        \
        }                                                                                          \
    } while (0)

enum {
    TEXTURE,
    VERTICES,
    INDICES,
    SAMPLER,
    PROGRAM,
    PIPELINE,
    DEPTH,
    DEPTH_COPY,
    TARGET,
    STREAM,
    READBACK
};

enum {
    SIDE = 32,
    PICTURE_SIZE = SIDE * SIDE * 4
};

static const char vertex_code[] =
    "in vec3 position;\n"
    "in vec2 shift;\n"
    "out vec2 uv;\n"
    "flat out float corner;\n"
    "void main() {\n"
    "    uv = position.xy;\n"
    "    corner = float(gl_VertexID) / 4.0;\n"
    "    gl_Position = gso_clip_position(vec4(position + vec3(shift, shift.x), 1.0));\n"
    "}";

static const char fragment_code[] =
    "uniform sampler2D picture;\n"
    "layout(std140) uniform look { vec4 tint; };\n"
    "in vec2 uv;\n"
    "flat in float corner;\n"
    "out vec4 color;\n"
    "void main() { color = texture(picture, uv * 3.0) * tint + vec4(corner, 0.0, 0.0, 0.0); }";

static gso_result keep(gso_context *ctx, uint64_t *handle, uint64_t id)
{
    *handle = id;
    return id ? GSO_OK : gso_last_error(ctx)->code;
}

static gso_result create_contents(gso_context *ctx, uint64_t *handles)
{
    static const char pixels[] = "Nine pixels of three bytes..";
    static const float corners[4][3] = {{-0.8f, -0.7f}, {0.6f, -0.9f}, {-0.7f, 0.8f}, {0.7f, 0.6f}};
    static const uint16_t indices[] = {0, 1, 2, 3};
    const gso_texture_desc texture = {
        0, GSO_FORMAT_RGB8, 3, 3, .level_count = GSO_ALL_LEVELS, .data = pixels, .keep_copy = true};
    const gso_buffer_desc vertices = {GSO_BUFFER_VERTEX, sizeof corners, corners,
                                      .keep_copy = true};
    const gso_buffer_desc index_list = {GSO_BUFFER_INDEX, sizeof indices, indices,
                                        .keep_copy = true};
    TRY(keep(ctx, &handles[TEXTURE], gso_texture_create(ctx, &texture).id));
    TRY(keep(ctx, &handles[VERTICES], gso_buffer_create(ctx, &vertices).id));
    return keep(ctx, &handles[INDICES], gso_buffer_create(ctx, &index_list).id);
}

static gso_result create(gso_context *ctx, uint64_t handles[WORKLOAD_HANDLE_COUNT])
{
    TRY(create_contents(ctx, handles));
    const gso_sampler_desc sampler = {.wrap_u = GSO_WRAP_MIRROR, .wrap_v = GSO_WRAP_REPEAT};
    const gso_program_desc program = {{vertex_code}, {fragment_code}, .label = "workload"};
    const gso_texture_desc depth = {0, GSO_FORMAT_DEPTH24_STENCIL8, SIDE, SIDE};
    TRY(keep(ctx, &handles[SAMPLER], gso_sampler_create(ctx, &sampler).id));
    TRY(keep(ctx, &handles[PROGRAM], gso_program_create(ctx, &program).id));
    TRY(keep(ctx, &handles[DEPTH], gso_texture_create(ctx, &depth).id));
    TRY(keep(ctx, &handles[DEPTH_COPY], gso_texture_create(ctx, &depth).id));
    const gso_pipeline_desc pipeline = {
        .program = {handles[PROGRAM]},
        .attributes = {{"position", GSO_VERTEX_FLOAT, 3}, {"shift", GSO_VERTEX_FLOAT, 2, 1}},
        .layouts[1].per_instance = true,
        .primitive = GSO_PRIMITIVE_TRIANGLE_STRIP,
        .cull = GSO_CULL_BACK,
        .depth_test = GSO_COMPARE_LESS,
        .stencil = {GSO_COMPARE_GREATER, .on_pass = GSO_STENCIL_INCREMENT},
        .blend = gso_blend_state_premultiplied(),
    };
    const gso_target_desc target = {
        .colors[0].format = GSO_FORMAT_RGBA8_SRGB, .depth.texture = {handles[DEPTH]}, .samples = 4};
    TRY(keep(ctx, &handles[PIPELINE], gso_pipeline_create(ctx, &pipeline).id));
    TRY(keep(ctx, &handles[TARGET], gso_target_create(ctx, &target).id));
    TRY(keep(ctx, &handles[STREAM], gso_stream_create(ctx, &(gso_stream_desc){0}).id));
    return keep(ctx, &handles[READBACK], gso_readback_create(ctx, &(gso_readback_desc){0}).id);
}

static gso_result draw_instances(gso_context *ctx, const uint64_t *handles)
{
    static const float shifts[3][2] = {{0.2f, 0.1f}, {0.0f, 0.0f}, {-0.2f, -0.15f}};
    static const float tint[4] = {0.7f, 0.6f, 0.5f, 0.75f};
    const gso_stream stream = {handles[STREAM]};
    const gso_binding bindings[] = {
        gso_bind_texture("picture", (gso_texture){handles[TEXTURE]},
                         (gso_sampler){handles[SAMPLER]}),
        gso_bind_block("look", tint, sizeof tint),
    };
    gso_draw_desc draw = {
        .pipeline = {handles[PIPELINE]},
        .vertex_buffers = {{{handles[VERTICES]}}},
        .index_buffer = {{handles[INDICES]}},
        .index_type = GSO_INDEX_UINT16,
        .count = 4,
        .instance_count = 3,
        .bindings = bindings,
        .binding_count = GSO_COUNT(bindings),
        .stencil_reference = 2,
    };
    TRY(gso_stream_write(ctx, stream, shifts, sizeof shifts, &draw.vertex_buffers[1]));
    TRY(gso_draw(ctx, &draw));
    static const gso_draw_command commands[] = {{3, 1, 0, 1, 2}, {3, 2, 1, 0, 1}};
    draw.commands = commands;
    draw.command_count = GSO_COUNT(commands);
    draw.viewport = (gso_rect){SIDE / 2, 0, SIDE / 2, SIDE / 2};
    TRY(gso_draw(ctx, &draw));
    return gso_stream_advance(ctx, stream);
}

static gso_result run(gso_context *ctx, const uint64_t handles[WORKLOAD_HANDLE_COUNT],
                      uint8_t output[WORKLOAD_OUTPUT_SIZE])
{
    const gso_target target = {handles[TARGET]};
    const gso_readback readback = {handles[READBACK]};
    const gso_texture_region corner = {.x = 1, .y = 1};
    TRY(gso_texture_write_async(ctx, (gso_texture){handles[TEXTURE]}, &corner, "four pixels.", 12));
    TRY(gso_texture_generate_mipmaps(ctx, (gso_texture){handles[TEXTURE]}));
    TRY(gso_pass_begin(ctx, &(gso_pass_desc){target, .colors[0].clear = {0.1f, 0.2f, 0.3f, 1.0f},
                                             .label = "workload"}));
    const gso_result drawn = draw_instances(ctx, handles);
    const gso_result ended = gso_pass_end(ctx);
    TRY(drawn != GSO_OK ? drawn : ended);

    memset(output, 0, WORKLOAD_OUTPUT_SIZE);
    TRY(gso_readback_start_texture(ctx, readback, gso_target_texture(ctx, target), NULL));
    TRY(gso_readback_collect(ctx, readback, output, PICTURE_SIZE));
    const gso_texture depth = {handles[DEPTH_COPY]};
    TRY(gso_target_copy_depth(ctx, depth, target, (gso_rect){0}));
    TRY(gso_texture_read(ctx, depth, output + PICTURE_SIZE, PICTURE_SIZE));
    return gso_buffer_read(ctx, (gso_buffer){handles[VERTICES]}, 0, output + 2 * PICTURE_SIZE, 48);
}

const workload core_workload = {"core", create, run};
