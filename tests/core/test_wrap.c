/* Sharing buffers, textures and framebuffers with a host. */
#include "drawing.h"
#include "gl_spy.h"
#include "host.h"

#include <string.h>

static const char red_over_blue[] =
    "gso_uv.y < 0.5 && gso_fragment_position().y < 1.0 ? vec4(1, 0, 0, 1) : vec4(0, 0, 1, 1)";

static pixel host_read(int x, int y)
{
    pixel color;
    glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, color.bytes);
    return color;
}

static gso_context *enter(void **state)
{
    gso_context *ctx = ((host *)*state)->ctx;
    assert_ok(ctx, gso_context_enter(ctx));
    return ctx;
}

static void a_hosts_buffer_is_used_in_place_and_never_deleted(void **state)
{
    GLuint name = 0;
    glGenBuffers(1, &name);
    glBindBuffer(GL_ARRAY_BUFFER, name);
    glBufferData(GL_ARRAY_BUFFER, 4, "host", GL_STATIC_DRAW);
    gso_context *ctx = enter(state);
    const gso_buffer buffer = gso_buffer_wrap(ctx, &(gso_host_buffer_desc){name});
    assert_ok(ctx, gso_buffer_write(ctx, buffer, 0, "g", 1));
    assert_int_equal(gso_buffer_gl_name(ctx, buffer), name);
    assert_ok(ctx, gso_context_leave(ctx));
    assert_memory_equal(glMapBufferRange(GL_ARRAY_BUFFER, 0, 4, GL_MAP_READ_BIT), "gost", 4);
    glUnmapBuffer(GL_ARRAY_BUFFER);

    glBufferData(GL_ARRAY_BUFFER, 6, "longer", GL_STATIC_DRAW);
    enter(state);
    char read[6];
    assert_ok(ctx, gso_buffer_rewrap(ctx, buffer, &(gso_host_buffer_desc){name}));
    assert_ok(ctx, gso_buffer_read(ctx, buffer, 0, read, 6));
    assert_memory_equal(read, "longer", 6);
    assert_ok(ctx, gso_buffer_destroy(ctx, buffer));
    assert_true(glIsBuffer(name));
}

static void a_bottom_up_texture_is_read_written_and_drawn_upright(void **state)
{
    const GLuint name = host_create_texture(GL_RGBA8, 1, 2);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 2, GL_RGBA, GL_UNSIGNED_BYTE, "foothead");
    host_create_framebuffer(name, 0, 1, 2);
    gso_context *ctx = enter(state);
    const gso_texture texture = gso_texture_wrap(
        ctx, &(gso_host_texture_desc){name, .width = 1, .height = 2, .bottom_up = true});
    char read[8];
    assert_ok(
        ctx, gso_texture_write_region(ctx, texture, &(gso_texture_region){.height = 1}, "HEAD", 4));
    assert_ok(ctx, gso_texture_read(ctx, texture, read, 8));
    assert_memory_equal(read, "HEADfoot", 8);

    /* It has one level, though its own filter wants mipmaps. */
    const gso_draw_desc sampling = {
        create_shading(ctx, "uniform sampler2D source;", "texture(source, vec2(0))"),
        BINDINGS(gso_bind_texture("source", texture, (gso_sampler){0}))};
    assert_color(draw_pixel(ctx, sampling), 'f', 'o', 'o', 't');

    const gso_target target = gso_target_create(ctx, &(gso_target_desc){.colors = {{texture}}});
    draw_once(ctx, target, (gso_draw_desc){create_shading(ctx, "", red_over_blue)});
    assert_color(read_pixel(ctx, target, 0, 0), 255, 0, 0, 255);
    assert_ok(ctx, gso_context_leave(ctx));
    assert_color(host_read(0, 1), 255, 0, 0, 255);
}

static void the_host_can_use_the_name_of_our_texture(void **state)
{
    gso_context *ctx = enter(state);
    const gso_target target = create_target(ctx, 1, 2);
    draw_once(ctx, target, (gso_draw_desc){create_shading(ctx, "", red_over_blue)});
    const GLuint framebuffer = gso_target_gl_name(ctx, target);
    assert_ok(ctx, gso_context_leave(ctx));
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    assert_color(host_read(0, 1), 0, 0, 255, 255);
    host_create_framebuffer(gso_texture_gl_name(ctx, gso_target_texture(ctx, target)), 0, 1, 2);
    assert_color(host_read(0, 0), 255, 0, 0, 255);
}

/* The host has drawn something halfway into the scene in the left column, and nothing in the right.
 */
static void check_depth_against_the_host(void **state, bool reversed)
{
    const GLuint name =
        host_create_framebuffer(host_create_texture(GL_RGBA8, 2, 2), GL_DEPTH_COMPONENT24, 2, 2);
    glDisable(GL_SCISSOR_TEST);
    glClearBufferfv(GL_COLOR, 0, (GLfloat[]){0, 1, 0, 1});
    glClearBufferfv(GL_DEPTH, 0, (GLfloat[]){reversed ? 0.0f : 1.0f});
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 1, 2);
    glClearBufferfv(GL_DEPTH, 0, (GLfloat[]){reversed ? 0.7f : 0.3f});

    gso_context *ctx = enter(state);
    const gso_target target =
        gso_target_wrap(ctx, &(gso_host_target_desc){name, 2, 2, .reversed_depth = reversed});
    const gso_pipeline pipeline = create_pipeline(
        ctx,
        "void main() {\n"
        "    vec2 corners[3] = vec2[3](vec2(-1, -1), vec2(3, -1), vec2(-1, 3));\n"
        "    gl_Position = gso_clip_position(vec4(corners[gl_VertexID], -0.2, 1.0));\n"
        "}",
        "out vec4 color;\nvoid main() { color = vec4(1, 0, gso_fragment_depth(), 1); }",
        (gso_pipeline_desc){.depth_test = GSO_COMPARE_LESS, .cull = GSO_CULL_BACK});
    assert_ok(ctx, gso_pass_begin(ctx, &(gso_pass_desc){target, .colors = {{GSO_LOAD_KEEP}},
                                                        .depth = {GSO_LOAD_KEEP}}));
    assert_ok(ctx, gso_draw(ctx, &(gso_draw_desc){pipeline, .count = 3, .scissor = {0, 0, 2, 1}}));
    assert_ok(ctx, gso_pass_end(ctx));
    assert_color(read_pixel(ctx, target, 1, 0), 255, 0, 102, 255);
    assert_ok(ctx, gso_context_leave(ctx));
    assert_color(host_read(0, 1), 0, 255, 0, 255);
    assert_color(host_read(1, 1), 255, 0, 102, 255);
    assert_color(host_read(1, 0), 0, 255, 0, 255);
}

static void draws_are_depth_tested_against_the_hosts(void **state)
{
    check_depth_against_the_host(state, false);
    check_depth_against_the_host(state, true);
}

static void grey_128_is_stored_as_128_in_an_srgb_framebuffer(void **state)
{
    const host *game = *state;
    const GLuint name =
        host_create_framebuffer(host_create_texture(GL_SRGB8_ALPHA8, 1, 1), 0, 1, 1);
    const bool can_switch = !game->is_es || GLAD_GL_EXT_sRGB_write_control;
    for (int enabled = !can_switch; enabled < 2; enabled++) {
        if (can_switch) {
            (enabled ? glEnable : glDisable)(GL_FRAMEBUFFER_SRGB);
        }
        gso_context *ctx = enter(state);
        const gso_target target = gso_target_wrap(ctx, &(gso_host_target_desc){name, 1, 1});
        gso_target_info info;
        assert_ok(ctx, gso_target_get_info(ctx, target, &info));
        const bool wants_light = gso_format_describe(info.color_formats[0])->srgb;
        draw_once(ctx, target,
                  (gso_draw_desc){create_shading(
                      ctx, "", wants_light ? "vec4(vec3(0.2159), 1)" : "vec4(vec3(0.502), 1)")});
        assert_color(read_pixel(ctx, target, 0, 0), 128, 128, 128, 255);
        assert_ok(ctx, gso_context_leave(ctx));
        assert_true(!can_switch || glIsEnabled(GL_FRAMEBUFFER_SRGB) == enabled);
    }
}

static void a_hosts_multisampled_framebuffer_is_resolved_for_reading(void **state)
{
    GLuint storage = 0;
    GLuint name = 0;
    glGenRenderbuffers(1, &storage);
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4, GL_RGBA8, 1, 2);
    glGenFramebuffers(1, &name);
    glBindFramebuffer(GL_FRAMEBUFFER, name);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, storage);
    gso_context *ctx = enter(state);
    const gso_target target = gso_target_wrap(ctx, &(gso_host_target_desc){name, 1, 2});
    gso_target_info info;
    assert_ok(ctx, gso_target_get_info(ctx, target, &info));
    assert_true(info.samples >= 4);
    draw_once(ctx, target, (gso_draw_desc){create_shading(ctx, "", red_over_blue)});
    assert_color(read_pixel(ctx, target, 0, 0), 255, 0, 0, 255);
    assert_color(read_pixel(ctx, target, 0, 1), 0, 0, 255, 255);
    assert_ok(ctx, gso_context_leave(ctx));
}

static void frames_of_no_size_are_skipped(void **state)
{
    const GLuint name = host_create_framebuffer(host_create_texture(GL_RGBA8, 64, 64), 0, 64, 64);
    gso_context *ctx = enter(state);
    const gso_target target = gso_target_wrap(ctx, &(gso_host_target_desc){name});
    const gso_draw_desc draw = {create_shading(ctx, "", "vec4(gso_uv, 0, 1)")};
    const int sizes[4][2] = {{64, 64}, {0, 0}, {64, 0}, {64, 64}};
    for (int index = 0; index < 4; index++) {
        assert_ok(
            ctx, gso_target_rewrap(
                     ctx, target, &(gso_host_target_desc){name, sizes[index][0], sizes[index][1]}));
        draw_once(ctx, target, draw);
    }
    assert_int_equal(gso_context_stats(ctx).draws, 2);
    assert_color(read_pixel(ctx, target, 63, 0), 253, 2, 0, 255);
}

static void the_hosts_other_attachments_are_left_alone(void **state)
{
    const GLuint name = host_create_framebuffer(host_create_texture(GL_RGBA8, 1, 1), 0, 1, 1);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_TEXTURE_2D,
                           host_create_texture(GL_RGBA8, 1, 1), 0);
    glDrawBuffers(2, (GLenum[]){GL_NONE, GL_COLOR_ATTACHMENT1});
    glReadBuffer(GL_COLOR_ATTACHMENT1);
    glClearBufferfv(GL_COLOR, 1, (GLfloat[]){0, 1, 0, 1});
    host_snapshot *before = host_take_snapshot();
    gso_context *ctx = enter(state);
    const gso_target target = gso_target_wrap(ctx, &(gso_host_target_desc){name, 1, 1});
    draw_once(ctx, target, (gso_draw_desc){create_shading(ctx, "", "vec4(1)")});
    assert_color(read_pixel(ctx, target, 0, 0), 255, 255, 255, 255);
    assert_ok(ctx, gso_context_leave(ctx));
    host_assert_state_unchanged(before);
    assert_color(host_read(0, 0), 0, 255, 0, 255);
}

static void a_kernel_inside_a_pass_leaves_both_lists_of_draw_buffers(void **state)
{
    GLuint names[2];
    for (int index = 0; index < 2; index++) {
        names[index] = host_create_framebuffer(host_create_texture(GL_RGBA8, 1, 1), 0, 1, 1);
        glDrawBuffers(1, (GLenum[]){index == 0 ? GL_NONE : GL_COLOR_ATTACHMENT0});
    }
    gso_context *ctx = enter(state);
    const gso_target outer = gso_target_wrap(ctx, &(gso_host_target_desc){names[0], 1, 1});
    const gso_target inner = gso_target_wrap(ctx, &(gso_host_target_desc){names[1], 1, 1});
    const gso_kernel kernel = gso_kernel_create(
        ctx,
        &(gso_kernel_desc){.source.code = "vec4 gso_pixel(ivec2 p) { return vec4(0, 1, 0, 1); }"});
    assert_ok(ctx, gso_pass_begin(ctx, &(gso_pass_desc){outer}));
    assert_ok(ctx, gso_kernel_run(ctx, kernel, &(gso_run_desc){.target = inner}));
    assert_ok(ctx, gso_draw(ctx, &(gso_draw_desc){create_shading(ctx, "", "vec4(1)"), .count = 3}));
    assert_ok(ctx, gso_pass_end(ctx));
    assert_color(read_pixel(ctx, outer, 0, 0), 255, 255, 255, 255);
    assert_color(read_pixel(ctx, inner, 0, 0), 0, 255, 0, 255);
    assert_ok(ctx, gso_context_leave(ctx));
    for (int index = 0; index < 2; index++) {
        GLint buffer = 0;
        glBindFramebuffer(GL_FRAMEBUFFER, names[index]);
        glGetIntegerv(GL_DRAW_BUFFER0, &buffer);
        assert_int_equal(buffer, index == 0 ? GL_NONE : GL_COLOR_ATTACHMENT0);
    }
}

static GLenum invalidated[4];

static void GLAD_API_PTR invalidate(GLenum target, GLsizei count, const GLenum *attachments)
{
    assert_true(count <= GSO_COUNT(invalidated));
    memcpy(invalidated, attachments, (size_t)count * sizeof *attachments);
    DRIVER(PFNGLINVALIDATEFRAMEBUFFERPROC, glInvalidateFramebuffer)(target, count, attachments);
}

static gso_gl_function intercept(const char *name)
{
    return strcmp(name, "glInvalidateFramebuffer") == 0 ? (gso_gl_function)invalidate : NULL;
}

static void a_windows_stencil_is_discarded_with_its_depth(void **state)
{
    host *game = *state;
    if (!game->is_es || !host_create_window(game, 4, 4)) {
        skip();
    }
    gl_spy_intercept(intercept);
    host_adopt(game, (gso_context_desc){0});
    gl_spy_intercept(NULL);
    gso_context *ctx = enter(state);
    const gso_target window = gso_target_wrap(ctx, &(gso_host_target_desc){0, 4, 4});
    assert_ok(ctx, gso_pass_begin(ctx, &(gso_pass_desc){window, .depth.store = GSO_STORE_DISCARD}));
    assert_ok(ctx, gso_pass_end(ctx));
    assert_memory_equal(invalidated, ((const GLenum[4]){GL_DEPTH, GL_STENCIL}), sizeof invalidated);
}

static void names_that_are_no_such_object_are_refused(void **state)
{
    const GLuint flat = host_create_texture(GL_RGBA8, 1, 1);
    gso_context *ctx = enter(state);
    assert_not_created(ctx, gso_buffer_wrap(ctx, &(gso_host_buffer_desc){999}),
                       GSO_ERROR_INVALID_ARGUMENT, "GL name 999");
    assert_not_created(ctx, gso_target_wrap(ctx, &(gso_host_target_desc){999, 1, 1}),
                       GSO_ERROR_INVALID_ARGUMENT, "GL name 999");
    assert_not_created(ctx, gso_target_wrap(ctx, &(gso_host_target_desc){0, 1, 1}),
                       GSO_ERROR_INVALID_ARGUMENT, "no window");
    assert_not_created(
        ctx, gso_texture_wrap(ctx, &(gso_host_texture_desc){flat, GSO_TEXTURE_CUBE, 0, 1, 1}),
        GSO_ERROR_INVALID_ARGUMENT, "of that kind");
    assert_refused(ctx,
                   gso_target_rewrap(ctx, create_target(ctx, 1, 1), &(gso_host_target_desc){0}),
                   GSO_ERROR_INVALID_ARGUMENT, "Gesso's own");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_hosts_buffer_is_used_in_place_and_never_deleted),
        HOST_TEST(a_bottom_up_texture_is_read_written_and_drawn_upright),
        HOST_TEST(the_host_can_use_the_name_of_our_texture),
        HOST_TEST(draws_are_depth_tested_against_the_hosts),
        HOST_TEST(grey_128_is_stored_as_128_in_an_srgb_framebuffer),
        HOST_TEST(a_hosts_multisampled_framebuffer_is_resolved_for_reading),
        HOST_TEST(frames_of_no_size_are_skipped),
        HOST_TEST(the_hosts_other_attachments_are_left_alone),
        HOST_TEST(a_kernel_inside_a_pass_leaves_both_lists_of_draw_buffers),
        HOST_TEST(a_windows_stencil_is_discarded_with_its_depth),
        HOST_TEST(names_that_are_no_such_object_are_refused),
    };
    return RUN_GPU_TESTS(tests);
}
