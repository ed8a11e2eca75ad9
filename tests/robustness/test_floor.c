/* ES 3.0 with no float targets: scenes, the canvas and layers draw, and the rest says why not. */
#include "gl_spy.h"
#include "test.h"

static gso_context *without_float_targets(void **state)
{
    gl_spy_hide_extension("GL_EXT_color_buffer_float GL_EXT_color_buffer_half_float");
    gso_context *ctx = test_recreate_context(state, (gso_context_desc){0});
    assert_false(gso_context_capabilities(ctx)->float_targets);
    assert_false(gso_context_capabilities(ctx)->half_float_targets);
    return ctx;
}

static void assert_middle(gso_context *ctx, gso_target target, int red, int green, int blue)
{
    uint8_t pixels[8][8][4];
    assert_ok(ctx, gso_target_read(ctx, target, pixels, sizeof pixels));
    assert_pixel(pixels[4][4], red, green, blue, 255, 2);
}

static void a_scene_lit_by_its_environment_draws(void **state)
{
    gso_context *ctx = without_float_targets(state);
    const gso_scene scene = gso_scene_create(ctx, NULL);
    const gso_mesh ball = gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_SPHERE});
    assert_created(ctx, gso_node_create(ctx, scene, &(gso_node_desc){.mesh = ball}));
    /* White under even light of a half shows a half, which is 188. */
    const gso_sky even = {{0.5f, 0.5f, 0.5f}, {0.5f, 0.5f, 0.5f}, {0.5f, 0.5f, 0.5f}};
    gso_render_desc render = {
        .target = gso_target_create(ctx, &(gso_target_desc){8, 8}),
        .environment = gso_environment_create(ctx, &(gso_environment_desc){.sky = &even}),
        .tone_map = GSO_TONE_MAP_NONE,
    };
    assert_ok(ctx, gso_scene_render(ctx, scene, &render));
    assert_middle(ctx, render.target, 188, 188, 188);
    render.fog = &(gso_fog){0};
    render.ambient_occlusion = &(gso_ambient_occlusion){0};
    render.reflections = &(gso_reflections){0};
    assert_ok(ctx, gso_scene_render(ctx, scene, &render));
    assert_middle(ctx, render.target, 188, 188, 188);

    render.reflections = &(gso_reflections){.mirror = &(gso_planar_mirror){0}};
    assert_refused(ctx, gso_scene_render(ctx, scene, &render), GSO_ERROR_UNSUPPORTED,
                   "half_float_targets");
    render.reflections = NULL;
    assert_not_created(ctx, gso_bounce_light_create(ctx, NULL), GSO_ERROR_UNSUPPORTED,
                       "half_float_targets");
    assert_not_created(ctx, gso_environment_capture(ctx, scene, &render, NULL),
                       GSO_ERROR_UNSUPPORTED, "half_float_targets");
    render.hdr_buffer = true;
    assert_refused(ctx, gso_scene_render(ctx, scene, &render), GSO_ERROR_UNSUPPORTED,
                   "half_float_targets");

    render.hdr_buffer = false;
    render.antialiasing = &(gso_antialiasing){.fxaa = true, .accumulated_samples = 3};
    assert_ok(ctx, gso_scene_render(ctx, scene, &render));
    assert_middle(ctx, render.target, 188, 188, 188);
    render.effects = &(gso_camera_effects){.bloom = &(gso_bloom){0}};
    assert_refused(ctx, gso_scene_render(ctx, scene, &render), GSO_ERROR_UNSUPPORTED,
                   "bloom needs the half_float_targets");
}

static void a_canvas_is_blurred_and_laid_on_another_picture(void **state)
{
    gso_context *ctx = without_float_targets(state);
    const gso_target drawing = gso_target_create(ctx, &(gso_target_desc){8, 8});
    const gso_target result = gso_target_create(ctx, &(gso_target_desc){8, 8});
    assert_ok(ctx, gso_canvas_begin(ctx, &(gso_canvas_desc){drawing}));
    gso_canvas_circle(ctx, &(gso_circle){{4, 4}, 20, .color = {{1.0f, 0.6f, 0.2f, 1.0f}}});
    assert_ok(ctx, gso_canvas_end(ctx));

    const gso_graph graph = gso_graph_create(ctx, NULL);
    const gso_picture drawn =
        gso_picture_from_texture(ctx, graph, gso_target_texture(ctx, drawing));
    const gso_layer_desc layer = {gso_picture_blur(ctx, drawn, &(gso_blur_desc){2}),
                                  .mode = GSO_MODE_MULTIPLY};
    const gso_picture grey =
        gso_picture_from_color(ctx, graph, 8, 8, (gso_color){0.4f, 0.4f, 0.4f, 1});
    assert_ok(ctx, gso_picture_render(ctx, gso_picture_layer(ctx, grey, &layer),
                                      &(gso_output_desc){.target = result}));
    assert_middle(ctx, result, 102, 61, 20);

    const gso_target_desc floats = {8, 8, .colors[0].format = GSO_FORMAT_RGBA32F};
    assert_not_created(ctx, gso_target_create(ctx, &floats), GSO_ERROR_UNSUPPORTED,
                       "float_targets");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_scene_lit_by_its_environment_draws),
        GPU_TEST(a_canvas_is_blurred_and_laid_on_another_picture),
    };
    return RUN_GPU_TESTS(tests);
}
