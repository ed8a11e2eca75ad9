/* What a context's first picture asks of the driver. On llvmpipe each program, blit and set of
 * mipmaps is a compilation, and those are most of the time. */
#include "fixtures.h"
#include "gl_spy.h"

#include <glad/gl.h>

static int mipmap_calls;
static int blit_calls;

static void GLAD_API_PTR generate_mipmap(GLenum target)
{
    mipmap_calls++;
    DRIVER(PFNGLGENERATEMIPMAPPROC, glGenerateMipmap)(target);
}

static void GLAD_API_PTR blit(GLint left, GLint bottom, GLint right, GLint top, GLint to_left,
                              GLint to_bottom, GLint to_right, GLint to_top, GLbitfield buffers,
                              GLenum filter)
{
    const PFNGLBLITFRAMEBUFFERPROC driver = DRIVER(PFNGLBLITFRAMEBUFFERPROC, glBlitFramebuffer);
    blit_calls++;
    driver(left, bottom, right, top, to_left, to_bottom, to_right, to_top, buffers, filter);
}

static gso_gl_function intercept(const char *name)
{
    if (strcmp(name, "glGenerateMipmap") == 0) {
        return (gso_gl_function)generate_mipmap;
    }
    return strcmp(name, "glBlitFramebuffer") == 0 ? (gso_gl_function)blit : NULL;
}

/* As `gesso render` does by default, with objects of its own, which it then destroys. */
static gso_stats draw_textured_ball(gso_context *ctx)
{
    static const uint8_t yellow[2][4] = {{255, 200, 0, 255}, {255, 200, 0, 255}};
    const gso_texture texture =
        gso_texture_create(ctx, &(gso_texture_desc){.format = GSO_FORMAT_RGBA8_SRGB,
                                                    .width = 2,
                                                    .height = 1,
                                                    .level_count = GSO_ALL_LEVELS,
                                                    .data = yellow});
    const gso_node_desc ball = {
        .mesh = gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){.shape = GSO_MESH_SPHERE}),
        .material =
            gso_material_create(ctx, &(gso_material_desc){.base_color_map.texture = texture}),
    };
    const gso_scene scene = gso_scene_create(ctx, NULL);
    assert_created(ctx, gso_node_create(ctx, scene, &ball));
    const gso_render_desc render = {
        .target = gso_target_create(ctx, &(gso_target_desc){STAGE_SIZE, STAGE_SIZE}),
        .camera.eye = {0, 0, 3},
        .samples = 4,
    };
    uint8_t pixels[STAGE_SIZE][STAGE_SIZE][4];
    assert_ok(ctx, gso_scene_render(ctx, scene, &render));
    assert_ok(ctx, gso_target_read(ctx, render.target, pixels, sizeof pixels));
    assert_in_range(pixels[STAGE_SIZE / 2][STAGE_SIZE / 2][0], 128, 255);
    gso_scene_destroy(ctx, scene);
    gso_material_destroy(ctx, ball.material);
    gso_mesh_destroy(ctx, ball.mesh);
    gso_texture_destroy(ctx, texture);
    gso_target_destroy(ctx, render.target);
    assert_ok(ctx, gso_frame_end(ctx));
    return gso_frame_stats(ctx);
}

static void a_plain_render_has_two_programs_and_later_scenes_share_them(void **state)
{
    gl_spy_intercept(intercept);
    gso_context *ctx =
        test_recreate_context(state, (gso_context_desc){.rasterizer = GSO_RASTERIZER_HARDWARE});
    gl_spy_intercept(NULL);
    const gso_stats first = draw_textured_ball(ctx);
    assert_int_equal(first.programs_compiled + first.programs_from_cache, 2);
    assert_int_equal(first.passes, 2);
    const gso_capabilities *device = gso_context_capabilities(ctx);
    if (strncmp(device->renderer, "llvmpipe", strlen("llvmpipe")) == 0) {
        assert_int_equal(mipmap_calls, 0);
        assert_int_equal(blit_calls, device->compute ? 0 : 1);
    }

    const gso_stats second = draw_textured_ball(ctx);
    assert_int_equal(second.programs_compiled + second.programs_from_cache, 0);
    const uint64_t studio_panorama_size = gso_format_size(GSO_FORMAT_RGBA16F, 256, 128, 1);
    assert_in_range(second.bytes_uploaded, 1, first.bytes_uploaded - studio_panorama_size);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_plain_render_has_two_programs_and_later_scenes_share_them),
    };
    return RUN_GPU_TESTS(tests);
}
