/* Bindless handles. Only NVIDIA's driver has them, so elsewhere this checks that they are 0. */
#include "test.h"

#include <glad/gl.h>

static const char reader[] =
    "#extension GL_NV_gpu_shader5 : require\n"
    "#ifdef GL_ES\n"
    "#extension GL_NV_bindless_texture : require\n"
    "#else\n"
    "#extension GL_ARB_bindless_texture : require\n"
    "#endif\n"
    "layout(local_size_x = 2) in;\n"
    "layout(std430, binding = 0) buffer slots { uint64_t handles[2]; float reds[2]; };\n"
    "void main() {\n"
    "    uint i = gl_LocalInvocationIndex;\n"
    "    reds[i] = textureLod(sampler2D(handles[i]), vec2(1.25, 0.5), 0.0).r;\n"
    "}\n";

static gso_texture create_pair(gso_context *ctx)
{
    static const uint8_t texels[] = {51, 0, 0, 255, 204, 0, 0, 255};
    return gso_texture_create(ctx, &(gso_texture_desc){.width = 2, .height = 1, .data = texels});
}

static void each_sampler_has_a_handle_that_outlives_it(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_texture texture = create_pair(ctx);
    const gso_sampler repeating =
        gso_sampler_create(ctx, &(gso_sampler_desc){.wrap_u = GSO_WRAP_REPEAT});
    struct {
        uint64_t handles[2];
        float reds[2];
    } slots = {{1, 1}};
    assert_ok(ctx, gso_texture_bindless_handle(ctx, texture, (gso_sampler){0}, &slots.handles[0]));
    assert_ok(ctx, gso_texture_bindless_handle(ctx, texture, repeating, &slots.handles[1]));
    if (!gso_context_capabilities(ctx)->bindless_textures) {
        assert_int_equal(slots.handles[0] | slots.handles[1], 0);
        return;
    }
    assert_ok(ctx, gso_sampler_destroy(ctx, repeating));

    /* A host may still set the texture's parameters. */
    const GLuint name = gso_texture_gl_name(ctx, texture);
    assert_ok(ctx, gso_context_yield(ctx));
    ((PFNGLBINDTEXTUREPROC)gso_headless_get_proc_address("glBindTexture"))(GL_TEXTURE_2D, name);
    ((PFNGLTEXPARAMETERIPROC)gso_headless_get_proc_address("glTexParameteri"))(
        GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_MIRRORED_REPEAT);

    const gso_buffer buffer =
        gso_buffer_create(ctx, &(gso_buffer_desc){.size = sizeof slots, .data = &slots});
    const gso_binding binding = gso_bind_buffer("slots", buffer, GSO_ACCESS_READ_WRITE);
    const gso_program program = gso_program_create(ctx, &(gso_program_desc){.compute = {reader}});
    assert_ok(ctx, gso_dispatch(ctx, &(gso_dispatch_desc){
                                         program, {1}, .bindings = &binding, .binding_count = 1}));
    assert_ok(ctx, gso_buffer_read(ctx, buffer, 0, &slots, sizeof slots));
    assert_near(slots.reds[0], 0.8, 1e-3);
    assert_near(slots.reds[1], 0.2, 1e-3);
}

static void a_bad_request_is_refused(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_texture texture = create_pair(ctx);
    const gso_sampler comparing =
        gso_sampler_create(ctx, &(gso_sampler_desc){.compare = GSO_COMPARE_LESS});
    uint64_t handle = 0;
    assert_refused(ctx, gso_texture_bindless_handle(ctx, texture, comparing, &handle),
                   GSO_ERROR_INVALID_ARGUMENT, "comparison");
    assert_refused(ctx, gso_texture_bindless_handle(ctx, texture, (gso_sampler){0}, NULL),
                   GSO_ERROR_INVALID_ARGUMENT, "is NULL");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(each_sampler_has_a_handle_that_outlives_it),
        GPU_TEST(a_bad_request_is_refused),
    };
    return RUN_GPU_TESTS(tests);
}
