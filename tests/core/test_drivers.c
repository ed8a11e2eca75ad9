/* What Apple's driver needs, checked by wrapping GL calls. */
#include "drawing.h"
#include "gl_spy.h"

#include <glad/gl.h>

#include <string.h>

static struct {
    int waiting_writes;
    int unsynchronised_maps;
    bool refuses_maps;
} calls;

static void GLAD_API_PTR buffer_sub_data(GLenum target, GLintptr offset, GLsizeiptr size,
                                         const void *data)
{
    calls.waiting_writes++;
    DRIVER(PFNGLBUFFERSUBDATAPROC, glBufferSubData)(target, offset, size, data);
}

static void *GLAD_API_PTR map_buffer_range(GLenum target, GLintptr offset, GLsizeiptr size,
                                           GLbitfield access)
{
    const bool is_unsynchronised = (access & GL_MAP_UNSYNCHRONIZED_BIT) != 0;
    calls.unsynchronised_maps += is_unsynchronised;
    calls.waiting_writes += (access & GL_MAP_WRITE_BIT) && !is_unsynchronised;
    return calls.refuses_maps && is_unsynchronised
               ? NULL
               : DRIVER(PFNGLMAPBUFFERRANGEPROC, glMapBufferRange)(target, offset, size, access);
}

static const GLubyte *GLAD_API_PTR get_string(GLenum name, GLuint index)
{
    const char *string = (const char *)DRIVER(PFNGLGETSTRINGIPROC, glGetStringi)(name, index);
    const bool is_hidden =
        strcmp(string, "GL_EXT_texture_sRGB") == 0 || strstr(string, "s3tc_srgb");
    return (const GLubyte *)(is_hidden ? "GL_hidden" : string);
}

static gso_gl_function intercept(const char *name)
{
    if (strcmp(name, "glGetStringi") == 0) {
        return (gso_gl_function)get_string;
    }
    if (strcmp(name, "glBufferSubData") == 0) {
        return (gso_gl_function)buffer_sub_data;
    }
    return strcmp(name, "glMapBufferRange") == 0 ? (gso_gl_function)map_buffer_range : NULL;
}

/* Each column has a block of its own, which goes through the context's stream of uniforms. */
static void draw_columns(void **state, bool refuses_maps)
{
    gl_spy_intercept(intercept);
    gso_context *ctx = test_recreate_context(state, (gso_context_desc){0});
    gl_spy_intercept(NULL);
    if (gso_context_capabilities(ctx)->persistent_mapping) {
        skip();
    }
    const gso_target target = create_target(ctx, 16, 1);
    const gso_pipeline pipeline =
        create_shading(ctx, "layout(std140) uniform paint { vec4 tint; };", "tint");
    calls.waiting_writes = calls.unsynchronised_maps = 0;
    calls.refuses_maps = refuses_maps;
    assert_ok(ctx, gso_pass_begin(ctx, &(gso_pass_desc){target}));
    for (int column = 0; column < 16; column++) {
        const gso_color tint = {(float)column / 15, 0, 0, 1};
        assert_ok(ctx, gso_draw(ctx, &(gso_draw_desc){
                                         pipeline, .count = 3, .scissor = {column, 0, 1, 1},
                                         BINDINGS(gso_bind_block("paint", &tint, sizeof tint))}));
    }
    assert_ok(ctx, gso_pass_end(ctx));
    assert_int_equal(calls.unsynchronised_maps, 16);
    assert_int_equal(calls.waiting_writes, refuses_maps ? 16 : 0);
    for (int column = 0; column < 16; column++) {
        assert_color(read_pixel(ctx, target, column, 0), 17 * column, 0, 0, 255);
    }
}

static void streams_append_without_waiting_for_the_buffer(void **state)
{
    draw_columns(state, false);
}

static void streams_write_if_the_driver_will_not_map(void **state)
{
    draw_columns(state, true);
}

static void srgb_blocks_need_an_extension_only_on_es(void **state)
{
    static const gso_format formats[] = {GSO_FORMAT_BC1_SRGB, GSO_FORMAT_BC1_RGB_SRGB,
                                         GSO_FORMAT_BC2_SRGB, GSO_FORMAT_BC3_SRGB};
    gl_spy_intercept(intercept);
    gso_context *ctx = test_recreate_context(state, (gso_context_desc){0});
    gl_spy_intercept(NULL);
    const gso_profile profile = gso_context_capabilities(ctx)->profile;
    const bool expected = (profile == GSO_PROFILE_GL || profile == GSO_PROFILE_GL33) &&
                          gso_format_supports(ctx, GSO_FORMAT_BC1, GSO_FORMAT_CAN_SAMPLE);
    for (int index = 0; index < GSO_COUNT(formats); index++) {
        const gso_texture_desc desc = {.format = formats[index], .width = 4, .height = 4};
        assert_int_equal(gso_texture_create(ctx, &desc).id != 0, expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(streams_append_without_waiting_for_the_buffer),
        GPU_TEST(streams_write_if_the_driver_will_not_map),
        GPU_TEST(srgb_blocks_need_an_extension_only_on_es),
    };
    return RUN_GPU_TESTS(tests);
}
