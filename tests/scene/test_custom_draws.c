/* What glue code needs of a render: the camera's matrices, and a place for draws of its own. */
#include "fixtures.h"

/* A sheet at z = 0 over the top half of the view. Its green is the gap behind it, over 4. */
static gso_pipeline create_sheet(gso_context *ctx, const char *green)
{
    const gso_program program = gso_program_create(
        ctx, &(gso_program_desc){
                 .vertex.code =
                     "#include <gesso/scene/custom.glsl>\n"
                     "out float depth;\n"
                     "void main() {\n"
                     "    vec3 corner = vec3((gl_VertexID & 1) * 2 - 1, gl_VertexID >> 1, 0);\n"
                     "    depth = gso_scene_depth_of(corner);\n"
                     "    gl_Position = gso_scene_clip_position(corner);\n"
                     "}\n",
                 .fragment.code =
                     "#include <gesso/scene/custom.glsl>\n"
                     "in float depth; out vec4 color;\n"
                     "void main() { color = gso_scene_output(vec3(0.4, GREEN, 0), 1.0); }\n",
                 .defines = &(gso_define){"GREEN", green},
                 .define_count = 1});
    return gso_pipeline_create(ctx, &(gso_pipeline_desc){.program = program,
                                                         .primitive = GSO_PRIMITIVE_TRIANGLE_STRIP,
                                                         .depth_test = GSO_COMPARE_LESS});
}

static gso_result draw_sheet(gso_context *ctx, const gso_custom_view *view, void *user)
{
    return gso_draw(ctx, &(gso_draw_desc){.pipeline = *(gso_pipeline *)user,
                                          .count = 4,
                                          .bindings = view->bindings,
                                          .binding_count = view->binding_count});
}

static gso_node add_quad(stage *set, gso_material material, gso_vec3 position)
{
    return stage_add(
        set, (gso_node_desc){.mesh = set->quad, .material = material, .position = position});
}

static void its_draws_meet_the_scenes_depth_on_every_path(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_material blue = stage_unlit(&set, 0, 0, 0.5f);
    add_quad(&set, blue, (gso_vec3){-1, 0, 1});
    add_quad(&set, blue, (gso_vec3){0, 1, -1});
    add_quad(&set, blue, (gso_vec3){0, -1, -3});
    const gso_node glass =
        add_quad(&set, stage_material(&set, (gso_material_desc){.transmission = 1}),
                 (gso_vec3){0, -1.8f, 2});
    gso_pipeline sheet = create_sheet(set.ctx, "(gso_scene_depth() - depth) / 4.0");
    set.render.custom_draws = &(gso_custom_draws){draw_sheet, .user = &sheet, .reads_depth = true};
    set.render.exposure = (gso_optional_float)GSO_GIVEN(2.0f);
    for (int path = 0; path < 4; path++) {
        set.render.samples = path == 1 ? 4 : 0;
        set.render.order_independent = path == 2;
        gso_node_set_hidden(set.ctx, glass, path != 3);
        stage_draw(&set);
        assert_pixel(stage_at(&set, 0.5, 0.5), level_of(0.8), level_of(0.5), 0, 255, 1);
        assert_pixel(stage_at(&set, -0.5, 0.5), 0, 0, 255, 255, 0);
        assert_pixel(stage_at(&set, 0.5, -0.5), 0, 0, 255, 255, 0);
    }
}

static void its_colours_are_mapped_as_a_meshs_are(void **state)
{
    stage set;
    stage_open(&set, state);
    stage_retarget(&set, (gso_target_desc){.depth.format = GSO_FORMAT_DEPTH24,
                                           .color_space = GSO_COLOR_SPACE_SRGB});
    add_quad(&set, stage_unlit(&set, 0.4f, 3, 0), (gso_vec3){0, -1, 0});
    gso_pipeline sheet = create_sheet(set.ctx, "3.0");
    set.render.custom_draws = &(gso_custom_draws){draw_sheet, .user = &sheet};
    for (gso_tone_map curve = GSO_TONE_MAP_DEFAULT; curve <= GSO_TONE_MAP_AGX; curve++) {
        set.render.tone_map = curve;
        stage_draw(&set);
        const uint8_t *mesh = stage_at(&set, 0, -0.5);
        assert_pixel(stage_at(&set, 0, 0.5), mesh[0], mesh[1], mesh[2], 255, 1);
    }
}

static gso_result fail_to_draw(gso_context *ctx, const gso_custom_view *view, void *user)
{
    (void)view;
    (void)user;
    return gso_context_fail(ctx, GSO_ERROR_LIMIT, "too many sheets");
}

static gso_result fail_silently(gso_context *ctx, const gso_custom_view *view, void *user)
{
    (void)ctx;
    (void)view;
    (void)user;
    return GSO_ERROR_FILE;
}

static void it_comes_before_or_after_the_blended_nodes(void **state)
{
    stage set;
    stage_open(&set, state);
    add_quad(&set, stage_unlit(&set, 0, 0, 0), (gso_vec3){0, 0, -1});
    add_quad(
        &set,
        stage_material(&set, (gso_material_desc){.shading = GSO_SHADING_UNLIT,
                                                 .transparency = GSO_TRANSPARENCY_BLEND,
                                                 .base_color = GSO_GIVEN_COLOR(0, 0, 1, 0.5f)}),
        (gso_vec3){0, 0, 1});
    gso_pipeline sheet = create_sheet(set.ctx, "0.0");
    set.render.custom_draws = &(gso_custom_draws){.after_opaque = fail_to_draw};
    assert_refused(set.ctx, gso_scene_render(set.ctx, set.scene, &set.render), GSO_ERROR_LIMIT,
                   "too many sheets");
    set.render.custom_draws = &(gso_custom_draws){.after_blended = fail_silently};
    assert_refused(set.ctx, gso_scene_render(set.ctx, set.scene, &set.render), GSO_ERROR_FILE,
                   "a custom draw");
    set.render.custom_draws = &(gso_custom_draws){.after_opaque = draw_sheet, .user = &sheet};
    stage_draw(&set);
    assert_pixel(stage_at(&set, 0, 0.5), 51, 0, 128, 255, 1);
    set.render.custom_draws = &(gso_custom_draws){.after_blended = draw_sheet, .user = &sheet};
    stage_draw(&set);
    assert_pixel(stage_at(&set, 0, 0.5), 102, 0, 0, 255, 1);
}

static void the_matrices_have_the_fitted_planes(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_material white = stage_unlit(&set, 1, 1, 1);
    add_quad(&set, white, (gso_vec3){1, 2, -1});
    add_quad(&set, white, (gso_vec3){1, 2, -7});
    gso_camera camera = {.eye = {1, 2, 3}, .look_at = {1, 2, 0}, .fov = (float)PI / 2};
    gso_camera_matrices found;
    const gso_vec2 size = {200, 100};
    assert_ok(set.ctx, gso_camera_get_matrices(set.ctx, set.scene, &camera, size, &found));
    /* The scene is from 4 to 10 away, and each plane leaves a hundredth of 10. */
    assert_near(found.near_plane, 3.9, 1e-4);
    assert_near(found.far_plane, 10.1, 1e-4);
    assert_vec3(found.forward, 0, 0, -1);
    assert_vec3(gso_mat4_transform_point(found.view, (gso_vec3){2, 2, 0}), 1, 0, -3);
    assert_vec3(gso_mat4_transform_point(found.view_projection, (gso_vec3){8.8f, 5.9f, -0.9f}), 1,
                1, -1);

    camera = (gso_camera){.view = found.view, .projection = found.projection};
    assert_ok(set.ctx, gso_camera_get_matrices(set.ctx, set.scene, &camera, size, &found));
    assert_vec3(found.eye, 1, 2, 3);
    assert_near(found.far_plane, 10.1, 1e-4);
    camera = (gso_camera){
        {1, 2, 3}, {1, 2, 0}, .orthographic_height = 2, .near_plane = -2, .far_plane = 5};
    assert_ok(set.ctx, gso_camera_get_matrices(set.ctx, set.scene, &camera, size, &found));
    assert_near(found.near_plane, -2, 1e-5);
    assert_near(found.far_plane, 5, 1e-5);

    add_quad(&set, white, (gso_vec3){1, 2, 2.98f});
    add_quad(&set, white, (gso_vec3){1, 2, -1e5f});
    camera = (gso_camera){{1, 2, 3}, {1, 2, 0}};
    assert_ok(set.ctx, gso_camera_get_matrices(set.ctx, set.scene, &camera, size, &found));
    assert_true(found.near_plane < 0.02f && isinf(found.far_plane));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(its_draws_meet_the_scenes_depth_on_every_path),
        GPU_TEST(its_colours_are_mapped_as_a_meshs_are),
        GPU_TEST(it_comes_before_or_after_the_blended_nodes),
        GPU_TEST(the_matrices_have_the_fitted_planes),
    };
    return RUN_GPU_TESTS(tests);
}
