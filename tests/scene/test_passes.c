/* What each pass draws, and in what order. */
#include "fixtures.h"

#include <glad/gl.h>

enum {
    SHEETS = 40,
    PIXELS = STAGE_SIZE * STAGE_SIZE
};

/* Sheets that fill the view, made from the farthest to the nearest, each a fifth nearer. */
static void add_sheets(stage *set, bool own_materials)
{
    gso_material material = stage_matte(set);
    for (int i = 0; i < SHEETS; i++) {
        material = own_materials ? stage_matte(set) : material;
        stage_add(set, (gso_node_desc){.mesh = stage_mesh(set, quad_desc()),
                                       .material = material,
                                       .position.z = 5 - powf(1.2f, (float)(SHEETS - i))});
    }
}

/* How many fragments of a render pass the depth test. ES can say only whether any did. */
static GLuint count_fragments(stage *set)
{
    if (gso_context_capabilities(set->ctx)->profile >= GSO_PROFILE_GLES) {
        skip();
    }
    GLuint query = 0;
    GLuint count = 0;
    ((PFNGLGENQUERIESPROC)gso_headless_get_proc_address("glGenQueries"))(1, &query);
    ((PFNGLBEGINQUERYPROC)gso_headless_get_proc_address("glBeginQuery"))(GL_SAMPLES_PASSED, query);
    assert_ok(set->ctx, gso_scene_render(set->ctx, set->scene, &set->render));
    ((PFNGLENDQUERYPROC)gso_headless_get_proc_address("glEndQuery"))(GL_SAMPLES_PASSED);
    ((PFNGLGETQUERYOBJECTUIVPROC)gso_headless_get_proc_address("glGetQueryObjectuiv"))(
        query, GL_QUERY_RESULT, &count);
    ((PFNGLDELETEQUERIESPROC)gso_headless_get_proc_address("glDeleteQueries"))(1, &query);
    return count;
}

static void opaque_nodes_go_front_to_back(void **state)
{
    stage set;
    stage_open_on_hardware(&set, state);
    add_sheets(&set, false);
    set.render.depth_prepass = GSO_DEPTH_PREPASS_OFF;
    assert_int_equal(count_fragments(&set), PIXELS);
}

/* Materials go in the order of their creation, which here is the worst. */
static void after_the_prepass_each_pixel_is_shaded_once(void **state)
{
    stage set;
    stage_open_on_hardware(&set, state);
    add_sheets(&set, true);
    set.render.depth_prepass = GSO_DEPTH_PREPASS_OFF;
    assert_int_equal(count_fragments(&set), SHEETS * PIXELS);
    set.render.depth_prepass = GSO_DEPTH_PREPASS_ON;
    assert_int_equal(count_fragments(&set), 2 * PIXELS);
}

/* The second mesh has no normals, and so is in another arena than the two around it. */
static void of_a_few_meshes_at_one_depth_the_last_shows(void **state)
{
    for (int blended = 0; blended < 2; blended++) {
        stage set;
        stage_open(&set, state);
        const gso_material_desc paint = {GSO_SHADING_UNLIT, blended ? GSO_TRANSPARENCY_BLEND : 0};
        gso_node_desc sheet = {.material = stage_material(&set, paint)};
        for (int i = 0; i < 3; i++) {
            gso_mesh_desc quad = quad_desc();
            quad.normals = i == 1 ? NULL : quad.normals;
            sheet.mesh = stage_mesh(&set, quad);
            sheet.tint.value = (gso_color){i == 0, i == 1, i == 2, 1};
            stage_add(&set, sheet);
            assert_pixel(stage_draw(&set), 255 * (i == 0), 255 * (i == 1), 255 * (i == 2), 255, 0);
        }
    }
}

/* Walls that cut through each other, of every sort that the prepass takes or must leave. */
static int add_maze(stage *set)
{
    static const uint8_t holes[] = {255, 255, 255, 255, 255, 255, 255, 0};
    static const char slits[] = "void gso_surface(inout gso_surface_data surface) {\n"
                                "    if (fract(4.0 * surface.uv.x) < 0.5) discard;\n"
                                "}\n";
    const gso_material_desc materials[] = {
        {GSO_SHADING_LAMBERT},
        {GSO_SHADING_LAMBERT, .double_sided = true},
        {GSO_SHADING_UNLIT, GSO_TRANSPARENCY_MASK, .base_color_map = stage_map(set, holes, 2)},
        {GSO_SHADING_UNLIT, .surface.code = slits},
    };
    const gso_mesh skinned = stage_mesh(set, skinned_quad_desc());
    const int count = 12;
    uint64_t seed = 1;
    for (int i = 0; i < count; i++) {
        const float yaw = test_random_float(&seed) - 0.5f + (i % 5 == 0 ? (float)PI : 0.0f);
        const gso_node joint =
            stage_add(set, (gso_node_desc){.position = {0.1f * (float)i - 0.6f, 0, yaw / 8},
                                           .rotation = gso_quat_from_euler(yaw, 0.1f, (float)i),
                                           .scale = {i % 3 ? 1.5f : -1.5f, 1.5f, 1}});
        const gso_node_desc wall = {
            joint, .mesh = i % 8 ? set->quad : skinned,
            .material = stage_material(set, materials[i % 4]),
            .tint = {{test_random_float(&seed), 0.5f, 0.08f * (float)i, 1}}};
        stage_add_skinned(set, wall, joint);
    }
    stage_add(set, (gso_node_desc){.light = {GSO_LIGHT_POINT, .range = 9}, .position.z = 2});
    set->render.camera = (gso_camera){.eye = {0.3f, 0.2f, 3}};
    return count;
}

static void the_prepass_changes_no_pixel(void **state)
{
    enum {
        WIDTH = 640,
        HEIGHT = 480
    };
    static uint8_t pixels[2][HEIGHT][WIDTH][4];
    stage set;
    stage_open_on_hardware(&set, state);
    const int walls = add_maze(&set);
    set.render.target = gso_target_create(
        set.ctx, &(gso_target_desc){WIDTH, HEIGHT, .depth.format = GSO_FORMAT_DEPTH24});
    const gso_depth_prepass choices[] = {GSO_DEPTH_PREPASS_OFF, GSO_DEPTH_PREPASS_ON,
                                         GSO_DEPTH_PREPASS_AUTOMATIC};
    for (int i = 0; i < GSO_COUNT(choices); i++) {
        set.render.depth_prepass = choices[i];
        assert_int_equal(stage_cost(&set).instances, walls + (i > 0 ? walls / 2 : 0));
        assert_ok(set.ctx,
                  gso_target_read(set.ctx, set.render.target, pixels[i > 0], sizeof *pixels));
        assert_true(i == 0 || memcmp(pixels[0], pixels[1], sizeof *pixels) == 0);
    }
    assert_int_equal(pixels[0][HEIGHT / 2][WIDTH / 2][3], 255);

    set.render.area = (gso_rect){0, 0, STAGE_SIZE, STAGE_SIZE};
    assert_int_equal(stage_cost(&set).instances, walls);
}

static void glass_has_the_opaque_nodes_drawn_once(void **state)
{
    stage set;
    stage_open_on_hardware(&set, state);
    const gso_material red = stage_unlit(&set, 1, 0, 0);
    for (int i = 0; i < SHEETS; i++) {
        stage_add(&set,
                  (gso_node_desc){.mesh = set.quad, .material = red, .position.z = (float)-i});
    }
    const gso_material_desc clear = {.transmission = 1, .specular = GSO_GIVEN(0)};
    stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                    .material = stage_material(&set, clear),
                                    .position.z = 1});
    assert_pixel(stage_draw(&set), 255, 0, 0, 255, 1);
    const int copies_out = 2; /* colour and depth */
    assert_int_equal(stage_cost(&set).instances, SHEETS + 1 + copies_out);

    /* A kept depth stays in its target, and the glass has its light from a second render. */
    const gso_pass_desc clear_target = {set.render.target};
    assert_ok(set.ctx, gso_pass_begin(set.ctx, &clear_target));
    assert_ok(set.ctx, gso_pass_end(set.ctx));
    set.render.keep_depth = true;
    assert_pixel(stage_draw(&set), 255, 0, 0, 255, 1);
    assert_int_equal(stage_cost(&set).instances, 2 * SHEETS + 1);
}

static uint64_t tiles_drawn(stage *set)
{
    gso_scene_info info;
    stage_draw(set);
    assert_ok(set->ctx, gso_scene_get_info(set->ctx, set->scene, &info));
    return info.drawn_shadow_tiles;
}

/* Two spot lights, 10 m apart, each shine on a box of their own. */
static void the_tiles_that_are_drawn_are_counted(void **state)
{
    stage set;
    stage_open(&set, state);
    set.render.camera.orthographic_height = 20;
    set.render.shadows = (gso_shadow_settings){.resolution = 32, .cascade_count = 2};
    gso_node_desc box = {.mesh = stage_shape(&set, GSO_MESH_BOX), .material = stage_matte(&set)};
    gso_node_desc lamp = {.light = {GSO_LIGHT_SPOT, .range = 4, .shadows = true}, .position.z = 2};
    gso_node boxes[2];
    for (int i = 0; i < 2; i++) {
        box.position.x = lamp.position.x = i ? 5.0f : -5.0f;
        boxes[i] = stage_add(&set, box);
        stage_add(&set, lamp);
    }
    assert_int_equal(tiles_drawn(&set), 2);
    assert_int_equal(tiles_drawn(&set), 0);
    assert_ok(set.ctx, gso_node_set_position(set.ctx, boxes[0], (gso_vec3){-5, 0.1f, 0}));
    assert_int_equal(tiles_drawn(&set), 1);

    stage_add(&set, (gso_node_desc){.light = {GSO_LIGHT_DIRECTIONAL, .shadows = true}});
    assert_in_range(tiles_drawn(&set), 2, 4);
    assert_int_equal(tiles_drawn(&set), 0);
    set.render.no_culling = true;
    assert_int_equal(tiles_drawn(&set), 4);
    set.render.shadows.disabled = true;
    assert_int_equal(tiles_drawn(&set), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(opaque_nodes_go_front_to_back),
        GPU_TEST(after_the_prepass_each_pixel_is_shaded_once),
        GPU_TEST(of_a_few_meshes_at_one_depth_the_last_shows),
        GPU_TEST(the_prepass_changes_no_pixel),
        GPU_TEST(glass_has_the_opaque_nodes_drawn_once),
        GPU_TEST(the_tiles_that_are_drawn_are_counted),
    };
    return RUN_GPU_TESTS(tests);
}
