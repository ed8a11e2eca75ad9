/* Where Gesso chooses compute by itself. The driver is made to give other GPUs' names. */
#include "fixtures.h"
#include "gl_spy.h"

#include <glad/gl.h>

static const char h100[] = "NVIDIA H100 80GB HBM3/PCIe/SSE2";
static const char *renderer;

static const GLubyte *GLAD_API_PTR get_string(GLenum name)
{
    return name == GL_RENDERER ? (const GLubyte *)renderer
                               : DRIVER(PFNGLGETSTRINGPROC, glGetString)(name);
}

static gso_gl_function intercept(const char *name)
{
    return strcmp(name, "glGetString") == 0 ? (gso_gl_function)get_string : NULL;
}

static gso_context *context_on(void **state, const char *name, gso_context_desc desc)
{
    if (gso_context_capabilities(test_context(state))->max_compute_storage_blocks < 16) {
        skip();
    }
    renderer = name;
    test_set_variable("GESSO_RASTER", NULL);
    gl_spy_intercept(intercept);
    gso_context *ctx = test_recreate_context(state, desc);
    gl_spy_intercept(NULL);
    return ctx;
}

static gso_rasterizer chosen_on(void **state, const char *name, gso_context_desc desc)
{
    return gso_context_capabilities(context_on(state, name, desc))->rasterizer;
}

static void only_gpus_that_gain_get_compute(void **state)
{
    const gso_context_desc plain = {0};
    const char *const others[] = {"NVIDIA GeForce RTX 4090/PCIe/SSE2", "NVIDIA L40S/PCIe/SSE2",
                                  "Mali-G78", "SwiftShader Device"};
    for (int i = 0; i < GSO_COUNT(others); i++) {
        assert_int_equal(chosen_on(state, others[i], plain), GSO_RASTERIZER_HARDWARE);
    }
    assert_int_equal(chosen_on(state, h100, plain), GSO_RASTERIZER_COMPUTE);
    assert_int_equal(chosen_on(state, "NVIDIA H200/PCIe/SSE2", plain), GSO_RASTERIZER_COMPUTE);
    assert_int_equal(chosen_on(state, h100, (gso_context_desc){.memory_budget = 1 << 30}),
                     GSO_RASTERIZER_HARDWARE);
    assert_int_equal(chosen_on(state, h100, (gso_context_desc){.profile = test_floor_profile()}),
                     GSO_RASTERIZER_HARDWARE);
}

static void only_views_that_gain_are_computed(void **state)
{
    stage set;
    stage_open_in(&set, context_on(state, h100, (gso_context_desc){0}));
    const gso_mesh_shape_desc shape = {GSO_MESH_SPHERE, .segments = 100};
    const gso_node_desc ball = {.mesh = gso_mesh_create_shape(set.ctx, &shape),
                                .material = stage_unlit(&set, 1, 0, 0)};
    stage_add(&set, ball);
    assert_int_equal(stage_cost(&set).dispatches, 0);
    for (int i = 0; i < 10; i++) {
        stage_add(&set, ball);
    }
    assert_int_not_equal(stage_cost(&set).dispatches, 0);
    assert_pixel(stage_draw(&set), 255, 0, 0, 255, 0);

    /* What is kept may be the hardware's depth of the same meshes. */
    set.render.keep_depth = true;
    assert_int_equal(stage_cost(&set).dispatches, 0);
}

/* Without bindless textures each would be a dispatch, which costs more still. */
static void very_many_textures_are_computed_where_they_share_a_dispatch(void **state)
{
    stage set;
    stage_open_in(&set, context_on(state, h100, (gso_context_desc){0}));
    const uint8_t red[] = {255, 0, 0, 255};
    for (int count = 1; count <= 1100; count++) {
        const gso_material_desc mapped = {GSO_SHADING_UNLIT,
                                          .base_color_map = stage_map(&set, red, 1)};
        stage_add(&set,
                  (gso_node_desc){.mesh = set.quad, .material = stage_material(&set, mapped)});
        if (count == 300) {
            assert_int_equal(stage_cost(&set).dispatches, 0);
        }
    }
    assert_int_equal(stage_cost(&set).dispatches > 0,
                     gso_context_capabilities(set.ctx)->bindless_textures);
    assert_pixel(stage_draw(&set), 255, 0, 0, 255, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(only_gpus_that_gain_get_compute),
        GPU_TEST(only_views_that_gain_are_computed),
        GPU_TEST(very_many_textures_are_computed_where_they_share_a_dispatch),
    };
    return RUN_GPU_TESTS(tests);
}
