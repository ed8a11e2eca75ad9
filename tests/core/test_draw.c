/* Vertices, indices, instances and fixed-function state. */
#include "drawing.h"

static const char flat_vertex[] =
    "in vec3 position;\n"
    "void main() { gl_Position = gso_clip_position(vec4(position, 1.0)); }";
static const char flat_fragment[] =
    "uniform vec4 tint;\nout vec4 color;\nvoid main() { color = tint; }";

static gso_pipeline create_flat(gso_context *ctx, gso_pipeline_desc desc)
{
    desc.attributes[0] = (gso_vertex_attribute){"position", GSO_VERTEX_FLOAT, 3};
    return create_pipeline(ctx, flat_vertex, flat_fragment, desc);
}

/* A triangle that covers the viewport, counter-clockwise in the picture. */
static gso_buffer_range cover_at(gso_context *ctx, float depth)
{
    const float corners[3][3] = {{-1, -1, depth}, {3, -1, depth}, {-1, 3, depth}};
    return (gso_buffer_range){create_buffer(ctx, 0, corners, sizeof corners)};
}

static void fill(gso_context *ctx, gso_pipeline_desc desc, float depth, gso_color tint,
                 gso_draw_desc draw)
{
    const gso_binding binding = gso_bind_vec4("tint", tint.r, tint.g, tint.b, tint.a);
    draw.pipeline = create_flat(ctx, desc);
    draw.vertex_buffers[0] = cover_at(ctx, depth);
    draw.count = 3;
    draw.bindings = &binding;
    draw.binding_count = 1;
    assert_ok(ctx, gso_draw(ctx, &draw));
}

static const gso_color red = {1, 0, 0, 1};
static const gso_color green = {0, 1, 0, 1};
static const gso_color blue = {0, 0, 1, 1};

static gso_target begin_with_depth(gso_context *ctx, int width)
{
    const gso_target target = gso_target_create(
        ctx, &(gso_target_desc){width, 1, .depth.format = GSO_FORMAT_DEPTH24_STENCIL8});
    assert_ok(ctx, gso_pass_begin(ctx, &(gso_pass_desc){target, .colors[0].clear = {0, 0, 0, 1}}));
    return target;
}

static gso_draw_desc in_column(int x)
{
    return (gso_draw_desc){.scissor = {x, 0, 1, 1}};
}

static void faces_are_culled_as_seen_in_the_picture(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_target target = begin_with_depth(ctx, 3);
    fill(ctx, (gso_pipeline_desc){.cull = GSO_CULL_BACK}, 0, red, in_column(0));
    fill(ctx, (gso_pipeline_desc){.cull = GSO_CULL_FRONT}, 0, red, in_column(1));
    fill(ctx, (gso_pipeline_desc){.cull = GSO_CULL_FRONT, .front_is_clockwise = true}, 0, red,
         in_column(2));
    assert_ok(ctx, gso_pass_end(ctx));
    assert_color(read_pixel(ctx, target, 0, 0), 255, 0, 0, 255);
    assert_color(read_pixel(ctx, target, 1, 0), 0, 0, 0, 255);
    assert_color(read_pixel(ctx, target, 2, 0), 255, 0, 0, 255);
}

static void depth_keeps_the_nearest(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_pipeline_desc tested = {.depth_test = GSO_COMPARE_LESS};
    const gso_target target = begin_with_depth(ctx, 3);
    fill(ctx, tested, 0.0f, red, (gso_draw_desc){0});
    fill(ctx, tested, 0.5f, green, (gso_draw_desc){0});
    fill(ctx, (gso_pipeline_desc){.depth_test = GSO_COMPARE_LESS, .depth_read_only = true}, -0.9f,
         green, in_column(1));
    fill(ctx, tested, -0.5f, blue, in_column(1));
    fill(ctx, (gso_pipeline_desc){.depth_test = GSO_COMPARE_LESS, .depth_bias = -64}, 0.0f, green,
         in_column(2));
    assert_ok(ctx, gso_pass_end(ctx));
    assert_color(read_pixel(ctx, target, 0, 0), 255, 0, 0, 255);
    assert_color(read_pixel(ctx, target, 1, 0), 0, 0, 255, 255);
    assert_color(read_pixel(ctx, target, 2, 0), 0, 255, 0, 255);
}

static void stencil_and_masks_confine_a_draw(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_target target = begin_with_depth(ctx, 2);
    fill(ctx,
         (gso_pipeline_desc){.stencil = {GSO_COMPARE_ALWAYS, .on_pass = GSO_STENCIL_REPLACE},
                             .masked_channels = GSO_COLOR_ALL},
         0, red, (gso_draw_desc){.scissor = {1, 0, 1, 1}, .stencil_reference = 7});
    fill(ctx,
         (gso_pipeline_desc){.stencil = {GSO_COMPARE_EQUAL}, .masked_channels = GSO_COLOR_GREEN}, 0,
         (gso_color){0, 1, 1, 1}, (gso_draw_desc){.stencil_reference = 7});
    assert_ok(ctx, gso_pass_end(ctx));
    assert_color(read_pixel(ctx, target, 0, 0), 0, 0, 0, 255);
    assert_color(read_pixel(ctx, target, 1, 0), 0, 0, 255, 255);
}

static void blending_leaves_an_opaque_target_opaque(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_color half_white = {0.5f, 0.5f, 0.5f, 0.5f};
    const gso_target target = begin_with_depth(ctx, 2);
    fill(ctx, (gso_pipeline_desc){.blend = gso_blend_state_premultiplied()}, 0, half_white,
         (gso_draw_desc){0});
    fill(ctx, (gso_pipeline_desc){.blend = gso_blend_state_additive()}, 0,
         (gso_color){0.2f, 0, 0, 0}, in_column(1));
    assert_ok(ctx, gso_pass_end(ctx));
    assert_color(read_pixel(ctx, target, 0, 0), 128, 128, 128, 255);
    assert_color(read_pixel(ctx, target, 1, 0), 179, 128, 128, 255);
}

static void indices_reach_past_65535(void **state)
{
    gso_context *ctx = test_context(state);
    static float positions[70001][3] = {[0] = {-1, -1}, [1] = {3, -1}, [70000] = {-1, 3}};
    const uint32_t indices[] = {9, 9, 9, 0, 1, 70000};
    const gso_draw_desc draw = {
        .pipeline = create_flat(ctx, (gso_pipeline_desc){.cull = GSO_CULL_NONE}),
        .vertex_buffers = {{create_buffer(ctx, 0, positions, sizeof positions)}},
        .index_buffer = {create_buffer(ctx, GSO_BUFFER_INDEX, indices, sizeof indices)},
        .first = 3,
        BINDINGS(gso_bind_vec4("tint", 1, 1, 0, 1))};
    assert_color(draw_pixel(ctx, draw), 255, 255, 0, 255);
}

static void the_largest_index_restarts_a_strip(void **state)
{
    gso_context *ctx = test_context(state);
    const float corners[8][3] = {{-1, -1},   {-1, 1},   {-0.4f, -1}, {-0.4f, 1},
                                 {0.4f, -1}, {0.4f, 1}, {1, -1},     {1, 1}};
    const uint16_t indices[] = {0, 1, 2, 3, UINT16_MAX, 4, 5, 6, 7};
    const gso_target target = create_target(ctx, 3, 1);
    draw_once(ctx, target,
              (gso_draw_desc){
                  create_flat(ctx, (gso_pipeline_desc){.primitive = GSO_PRIMITIVE_TRIANGLE_STRIP}),
                  {{create_buffer(ctx, 0, corners, sizeof corners)}},
                  {create_buffer(ctx, GSO_BUFFER_INDEX, indices, sizeof indices)},
                  GSO_INDEX_UINT16,
                  .count = 9,
                  BINDINGS(gso_bind_vec4("tint", 1, 1, 1, 1))});
    assert_color(read_pixel(ctx, target, 0, 0), 255, 255, 255, 255);
    assert_color(read_pixel(ctx, target, 1, 0), 0, 0, 0, 0);
    assert_color(read_pixel(ctx, target, 2, 0), 255, 255, 255, 255);
}

static void instances_read_packed_attributes(void **state)
{
    gso_context *ctx = test_context(state);
    const struct {
        uint8_t tint[4];
        int16_t column;
        uint16_t gain;
    } instances[] = {{{0}}, {{10, 20, 30, 40}, 1, 0x4000}, {{50, 60, 70, 80}, 0, 0x3C00}};
    const gso_pipeline pipeline =
        create_pipeline(ctx,
                        "in vec4 tint; in int column; in float gain;\n"
                        "out vec4 shade;\n"
                        "void main() {\n"
                        "    shade = tint * gain;\n"
                        "    gl_PointSize = 1.0;\n"
                        "    gl_Position = vec4(float(column) - 0.5, 0.0, 0.0, 1.0);\n"
                        "}",
                        "in vec4 shade;\nout vec4 color;\nvoid main() { color = shade; }",
                        (gso_pipeline_desc){.attributes = {{"tint", GSO_VERTEX_UNORM8, 4, 1},
                                                           {"column", GSO_VERTEX_INT16, 1, 1, 4},
                                                           {"gain", GSO_VERTEX_HALF, 1, 1, 6}},
                                            .layouts[1].per_instance = true,
                                            .primitive = GSO_PRIMITIVE_POINTS});
    const gso_target target = create_target(ctx, 2, 1);
    gso_draw_desc draw = {pipeline, .count = 1, .instance_count = 2};
    draw.vertex_buffers[1] =
        (gso_buffer_range){create_buffer(ctx, 0, instances, sizeof instances), 8};
    draw_once(ctx, target, draw);
    assert_color(read_pixel(ctx, target, 0, 0), 50, 60, 70, 80);
    assert_color(read_pixel(ctx, target, 1, 0), 20, 40, 60, 80);
    draw.instance_count = 3;
    assert_refused(ctx, try_draw(ctx, draw), GSO_ERROR_INVALID_ARGUMENT, "gives 16 bytes");
}

static void a_new_object_with_an_old_gl_name_is_bound_afresh(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_pipeline pipeline =
        create_pipeline(ctx, flat_vertex,
                        "uniform sampler2D source;\nout vec4 color;\nvoid main() { color = "
                        "texture(source, vec2(0)); }",
                        (gso_pipeline_desc){.attributes = {{"position", GSO_VERTEX_FLOAT, 3}}});
    const gso_target target = create_target(ctx, 1, 1);
    for (uint8_t level = 10; level < 50; level += 10) {
        const gso_buffer_range vertices = cover_at(ctx, 0);
        const gso_texture texture =
            gso_texture_create(ctx, &(gso_texture_desc){0, GSO_FORMAT_R8, 1, 1, .data = &level});
        draw_once(ctx, target,
                  (gso_draw_desc){pipeline,
                                  {vertices},
                                  BINDINGS(gso_bind_texture("source", texture, (gso_sampler){0}))});
        assert_color(read_pixel(ctx, target, 0, 0), level, 0, 0, 255);
        assert_ok(ctx, gso_buffer_destroy(ctx, vertices.buffer));
        assert_ok(ctx, gso_texture_destroy(ctx, texture));
    }
}

static void bad_draws_are_refused(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_draw_desc good = {create_flat(ctx, (gso_pipeline_desc){.cull = GSO_CULL_NONE}),
                                {cover_at(ctx, 0)},
                                .count = 3,
                                BINDINGS(gso_bind_vec4("tint", 1, 1, 1, 1))};
    assert_refused(ctx, gso_draw(ctx, &good), GSO_ERROR_INVALID_STATE, "open pass");
    gso_draw_desc draw = good;
    draw.first = 1;
    assert_refused(ctx, try_draw(ctx, draw), GSO_ERROR_INVALID_ARGUMENT, "reads 48 bytes");
    draw.index_buffer.buffer = create_buffer(ctx, GSO_BUFFER_INDEX, NULL, 12);
    assert_refused(ctx, try_draw(ctx, draw), GSO_ERROR_INVALID_ARGUMENT, "3 indices from index 1");
    draw.index_buffer = good.vertex_buffers[0];
    assert_refused(ctx, try_draw(ctx, draw), GSO_ERROR_INVALID_ARGUMENT, "GSO_BUFFER_INDEX");
    draw = good;
    draw.vertex_buffers[0].buffer.id = 0;
    assert_refused(ctx, try_draw(ctx, draw), GSO_ERROR_INVALID_ARGUMENT, "vertex buffer 0");

    draw = good;
    draw.indirect.buffer = create_buffer(ctx, 0, (uint32_t[]){3, 1, 0, 0}, 16);
    if (gso_context_capabilities(ctx)->indirect) {
        assert_color(draw_pixel(ctx, draw), 255, 255, 255, 255);
    } else {
        assert_refused(ctx, try_draw(ctx, draw), GSO_ERROR_UNSUPPORTED, "indirect capability");
    }

    const gso_program program =
        gso_program_create(ctx, &(gso_program_desc){{flat_vertex}, {flat_fragment}});
    assert_not_created(ctx, gso_pipeline_create(ctx, &(gso_pipeline_desc){program}),
                       GSO_ERROR_INVALID_ARGUMENT, "\"position\" has no attribute");
    assert_ok(ctx, gso_pipeline_destroy(ctx, good.pipeline));
    assert_refused(ctx, try_draw(ctx, good), GSO_ERROR_STALE_HANDLE, "pipeline");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(faces_are_culled_as_seen_in_the_picture),
        GPU_TEST(depth_keeps_the_nearest),
        GPU_TEST(stencil_and_masks_confine_a_draw),
        GPU_TEST(blending_leaves_an_opaque_target_opaque),
        GPU_TEST(indices_reach_past_65535),
        GPU_TEST(the_largest_index_restarts_a_strip),
        GPU_TEST(instances_read_packed_attributes),
        GPU_TEST(a_new_object_with_an_old_gl_name_is_bound_afresh),
        GPU_TEST(bad_draws_are_refused),
    };
    return RUN_GPU_TESTS(tests);
}
