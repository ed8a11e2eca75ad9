/* The compute rasteriser's own promises. Every other test of scenes also runs with it. */
#include "fixtures.h"

#include <stdlib.h>

enum {
    PIXELS = STAGE_SIZE * STAGE_SIZE
};

static void open_computed(stage *set, void **state)
{
    const gso_capabilities *device = gso_context_capabilities(test_context(state));
    if (device->max_compute_storage_blocks < 16 || strcmp(device->glsl_version, "310 es") == 0) {
        skip();
    }
    stage_open_in(set, test_recreate_context(
                           state, (gso_context_desc){.rasterizer = GSO_RASTERIZER_COMPUTE}));
}

static gso_node add_triangles(stage *set, const gso_vec3 *corners, int count, gso_material material)
{
    const gso_mesh mesh =
        stage_mesh(set, (gso_mesh_desc){.vertex_count = count, .positions = corners});
    return stage_add(set, (gso_node_desc){.mesh = mesh, .material = material});
}

static gso_material two_sided(stage *set, float red, float green)
{
    return stage_material(set,
                          (gso_material_desc){GSO_SHADING_UNLIT, .base_color = {{red, green, 0, 1}},
                                              .double_sided = true});
}

static int count_pixels(const stage *set, int channel, int level)
{
    int count = 0;
    for (int i = 0; i < PIXELS; i++) {
        count += set->pixels[i / STAGE_SIZE][i % STAGE_SIZE][channel] == level;
    }
    return count;
}

static void the_hardware_draws_only_what_compute_cannot(void **state)
{
    stage set;
    open_computed(&set, state);
    const gso_material red = stage_unlit(&set, 1, 0, 0);
    for (int i = 0; i < 10; i++) {
        stage_add(&set,
                  (gso_node_desc){.mesh = set.quad, .material = red, .position.z = (float)-i});
    }
    assert_int_equal(stage_cost(&set).instances, 1); /* the merge */

    /* Each of these slopes through the red quads, so half of it shows. */
    const gso_material_desc others[] = {
        {GSO_SHADING_UNLIT, .base_color = {{0, 1, 0, 0.5f}},
         .transparency = GSO_TRANSPARENCY_BLEND},
        {GSO_SHADING_UNLIT, .surface = {"void gso_surface(inout gso_surface_data surface) {\n"
                                        "    surface.base_color.rgb = vec3(0.0, 0.0, 16.0 * "
                                        "abs(dFdx(surface.position.x)));\n}"}},
    };
    const gso_quat slope = gso_quat_from_axis((gso_vec3){0, 1, 0}, -0.3f);
    for (int i = 0; i < GSO_COUNT(others); i++) {
        stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                        .material = stage_material(&set, others[i]),
                                        .position.y = i == 0 ? 1.0f : -1.0f,
                                        .rotation = slope});
    }
    assert_int_equal(stage_cost(&set).instances, 1 + GSO_COUNT(others));
    stage_draw(&set);
    assert_pixel(stage_at(&set, -0.1, 0.5), 255, 0, 0, 255, 0);
    assert_pixel(stage_at(&set, 0.1, 0.5), 128, 128, 0, 255, 1);
    assert_pixel(stage_at(&set, -0.1, -0.5), 255, 0, 0, 255, 0);
    assert_pixel(stage_at(&set, 0.1, -0.5), 0, 0, 255, 255, 1);
}

/* Its macro is harmless in a fragment shader, but breaks the vertex stage's code. */
static void a_function_that_fails_as_compute_goes_to_the_hardware(void **state)
{
    stage set;
    open_computed(&set, state);
    const gso_material_desc odd = {GSO_SHADING_UNLIT,
                                   .surface = {"#define cofactors 0.2\n"
                                               "void gso_surface(inout gso_surface_data surface) { "
                                               "surface.base_color.rgb = vec3(cofactors); }"}};
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = stage_material(&set, odd)});
    assert_grey(stage_draw(&set), 0.2, 1);
    assert_ok(set.ctx, gso_scene_prepare(set.ctx, set.scene, &set.render, NULL));
    assert_grey(stage_draw(&set), 0.2, 1);
}

static void a_global_variable_starts_anew_at_each_call(void **state)
{
    static const struct {
        const char *code;
        bool is_computed;
    } cases[] = {
#define SHIFTING "void gso_vertex(inout gso_vertex_data vertex) { vertex.position.x += shift(); }"
        {"float amount = 0.5;\nfloat shift() { return amount *= 2.0; }\n" SHIFTING},
        {"struct pair { float x; float y; } both = pair(0.5, 0.5);\n"
         "float shift() { return both.x += both.y; }\n" SHIFTING},
        {"#define ONE 1.0;\nconst float amount = float(1);\nstruct pair { float x; };\nfloat "
         "shift();\n"
         "float shift() { float own = amount; return own * ONE }\n" SHIFTING,
         true},
#undef SHIFTING
    };
    stage set;
    open_computed(&set, state);
    for (int i = 0; i < GSO_COUNT(cases); i++) {
        const gso_material_desc desc = {GSO_SHADING_UNLIT, .vertex = {cases[i].code},
                                        .bounds_margin = 1};
        const gso_node node = stage_add(
            &set, (gso_node_desc){.mesh = set.quad, .material = stage_material(&set, desc)});
        assert_int_equal(stage_cost(&set).instances, 1);
        assert_int_equal(stage_cost(&set).dispatches > 0, cases[i].is_computed);
        stage_draw(&set);
        assert_int_equal(count_pixels(&set, 0, 255), PIXELS / 2);
        assert_ok(set.ctx, gso_node_destroy(set.ctx, node));
    }
}

static void two_functions_share_a_kernel_unless_they_share_a_name(void **state)
{
    static const char vertex[] =
        "const float amount = float(1);\n"
        "void gso_vertex(inout gso_vertex_data vertex) { vertex.position.x += amount; }";
#define PAINTING(level)                                                                            \
    "void gso_surface(inout gso_surface_data surface) { surface.base_color.rgb = vec3(" level ");" \
    " }"
    static const char *const surfaces[] = {
        "const float level = float(0.2);\n" PAINTING("level"),
        "const float unused = 1.0, amount = 0.2;\n" PAINTING("amount"),
        "# define amount 0.2\n" PAINTING("amount"),
        "float amount (float x) { return x; }\n" PAINTING("amount(0.2)"),
    };
#undef PAINTING
    stage set;
    open_computed(&set, state);
    for (int i = 0; i < GSO_COUNT(surfaces); i++) {
        const gso_material_desc desc = {GSO_SHADING_UNLIT, .vertex = {vertex},
                                        .surface = {surfaces[i]}, .bounds_margin = 1};
        const gso_node node = stage_add(
            &set, (gso_node_desc){.mesh = set.quad, .material = stage_material(&set, desc)});
        assert_int_equal(stage_cost(&set).dispatches > 0, i == 0);
        stage_draw(&set);
        assert_int_equal(count_pixels(&set, 0, level_of(0.2)), PIXELS / 2);
        assert_ok(set.ctx, gso_node_destroy(set.ctx, node));
    }
    assert_int_equal(gso_last_error(set.ctx)->code, GSO_OK);
}

static void a_draw_order_holds_against_what_the_hardware_draws(void **state)
{
    stage set;
    open_computed(&set, state);
    const gso_material_desc floor = {
        GSO_SHADING_UNLIT, .surface = {"void gso_surface(inout gso_surface_data surface) { "
                                       "surface.base_color.r = fwidth(surface.uv.x); }"}};
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = stage_material(&set, floor)});
    stage_add(&set, (gso_node_desc){
                        .mesh = set.quad, .material = stage_unlit(&set, 1, 0, 0), .draw_order = 1});
    assert_pixel(stage_draw(&set), 255, 0, 0, 255, 0);
}

/* A square whose sides and diagonal run through the centres of pixels. */
static void a_centre_on_an_edge_goes_to_the_top_and_left(void **state)
{
    stage set;
    open_computed(&set, state);
    const float left = (float)stage_x(4);
    const float right = (float)stage_x(24);
    const float top = (float)stage_y(4);
    const float bottom = (float)stage_y(24);
    const gso_vec3 halves[2][3] = {{{left, top, 0}, {right, top, 0}, {right, bottom, 0}},
                                   {{left, top, 0}, {left, bottom, 0}, {right, bottom, 0}}};
    add_triangles(&set, halves[0], 3, two_sided(&set, 1, 0));
    const gso_node lower = add_triangles(&set, halves[1], 3, two_sided(&set, 0, 1));
    assert_ok(set.ctx, gso_node_set_position(set.ctx, lower, (gso_vec3){0, 0, 1}));
    stage_draw(&set);
    for (int y = 0; y < STAGE_SIZE; y++) {
        for (int x = 0; x < STAGE_SIZE; x++) {
            const int inside = x >= 4 && x < 24 && y >= 4 && y < 24 ? 255 : 0;
            assert_pixel(set.pixels[y][x], x >= y ? inside : 0, x < y ? inside : 0, 0, inside, 0);
        }
    }
}

/* Corners on a grid of eighths of a pixel meet samples all the time. Each triangle of the sheet is
 * given a depth of its own, nearer in turn and then farther: an overlap would show as a change. */
static void a_crumpled_sheet_has_no_gap_and_no_overlap(void **state)
{
    enum {
        SIDE = 20,
        CORNERS = 6 * SIDE * SIDE
    };
    static gso_vec3 grid[SIDE + 1][SIDE + 1];
    static gso_vec3 corners[CORNERS];
    static gso_color colors[CORNERS];
    uint64_t seed = 5;
    for (int i = 0; i < (SIDE + 1) * (SIDE + 1); i++) {
        const int row = i / (SIDE + 1);
        const int column = i % (SIDE + 1);
        const int x = 16 * (column - SIDE / 2) + 2 * (int)(test_random(&seed) % 3);
        const int y = 16 * (row - SIDE / 2) + 2 * (int)(test_random(&seed) % 3);
        grid[row][column] = (gso_vec3){(float)x / 128, (float)y / 128, 0};
    }
    for (int i = 0; i < CORNERS; i++) {
        static const int steps[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
        const int triangle = i / 3;
        corners[i] = grid[i / 6 / SIDE + steps[i % 6][1]][i / 6 % SIDE + steps[i % 6][0]];
        corners[i].z = (float)triangle / CORNERS;
        colors[i] = (gso_color){(float)(triangle % 7) / 6, (float)(triangle % 11) / 10, 0, 1};
    }
    stage set;
    open_computed(&set, state);
    const gso_mesh mesh = stage_mesh(
        &set, (gso_mesh_desc){.vertex_count = CORNERS, .positions = corners, .colors = colors});
    const gso_node sheet =
        stage_add(&set, (gso_node_desc){.mesh = mesh, .material = two_sided(&set, 1, 1)});
    for (set.render.samples = 1; set.render.samples <= 4; set.render.samples += 3) {
        assert_ok(set.ctx, gso_node_set_scale(set.ctx, sheet, (gso_vec3){1, 1, 1}));
        stage_draw(&set);
        assert_int_equal(count_pixels(&set, 3, 255), PIXELS);
        stage reversed = set;
        assert_ok(set.ctx, gso_node_set_scale(set.ctx, sheet, (gso_vec3){1, 1, -1}));
        stage_draw(&reversed);
        assert_memory_equal(set.pixels, reversed.pixels, sizeof set.pixels);
    }
}

/* From inside, triangles pass behind the eye and far off the view. */
static void a_closed_shape_hides_all_from_inside(void **state)
{
    stage set;
    open_computed(&set, state);
    set.render.samples = 4;
    uint64_t seed = 9;
    const gso_mesh_shape_desc shapes[] = {{GSO_MESH_BOX, .size.x = 4},
                                          {GSO_MESH_SPHERE, .size.x = 4, .segments = 8}};
    for (int shape = 0; shape < GSO_COUNT(shapes); shape++) {
        const gso_node room =
            stage_add(&set, (gso_node_desc){.mesh = gso_mesh_create_shape(set.ctx, &shapes[shape]),
                                            .material = two_sided(&set, 1, 1)});
        for (int view = 0; view < 60; view++) {
            float numbers[6];
            for (int i = 0; i < GSO_COUNT(numbers); i++) {
                numbers[i] = 1.6f * test_random_float(&seed) - 0.8f;
            }
            set.render.camera = (gso_camera){{numbers[0], numbers[1], numbers[2]},
                                             {numbers[3], numbers[4], numbers[5]},
                                             .fov = view % 3 ? 2.8f : 1e-4f,
                                             .near_plane = 0.01f,
                                             .far_plane = 10};
            stage_draw(&set);
            assert_int_equal(count_pixels(&set, 3, 255), PIXELS);
        }
        assert_ok(set.ctx, gso_node_destroy(set.ctx, room));
    }
}

/* A vertex is placed anew for each of its triangles. If those rounded differently, some of these
 * million samples would fall between them. */
static void a_fine_mesh_has_no_crack(void **state)
{
    enum {
        SIDE = 512
    };
    static uint8_t pixels[SIDE * SIDE][4];
    stage set;
    open_computed(&set, state);
    const gso_mesh_shape_desc ball = {GSO_MESH_SPHERE, .size.x = 4, .segments = 400};
    stage_add(&set, (gso_node_desc){.mesh = gso_mesh_create_shape(set.ctx, &ball),
                                    .material = two_sided(&set, 1, 1),
                                    .rotation = gso_quat_from_axis((gso_vec3){3, 1, 2}, 0.7f)});
    set.render.target = gso_target_create(set.ctx, &(gso_target_desc){SIDE, SIDE});
    set.render.samples = 4;
    set.render.camera = (gso_camera){{0.3f, 0.2f, 0.9f}, .fov = 2};
    assert_ok(set.ctx, gso_scene_render(set.ctx, set.scene, &set.render));
    assert_ok(set.ctx, gso_target_read(set.ctx, set.render.target, pixels, sizeof pixels));
    for (int i = 0; i < SIDE * SIDE; i++) {
        assert_int_equal(pixels[i][3], 255);
    }
}

/* From a height of 1 with a right angle of view, a row at y below the middle shows a depth of -1 /
 * y. */
static void a_floor_of_any_size_lies_between_the_planes(void **state)
{
    stage set;
    open_computed(&set, state);
    const gso_texture depth = gso_texture_create(
        set.ctx, &(gso_texture_desc){.format = GSO_FORMAT_R32F, STAGE_SIZE, STAGE_SIZE});
    const gso_node floor =
        stage_add(&set, (gso_node_desc){.mesh = stage_shape(&set, GSO_MESH_PLANE)});
    set.render.camera = (gso_camera){
        {0.3f, 1, 0}, {0.3f, 1, -1}, .fov = (float)PI / 2, .near_plane = 1.5f, .far_plane = 8};
    set.render.data_outputs = &(gso_data_outputs){depth};
    for (int power = 2; power <= 5; power++) {
        const float side = powf(10, (float)power);
        float depths[STAGE_SIZE][STAGE_SIZE];
        assert_ok(set.ctx, gso_node_set_scale(set.ctx, floor, (gso_vec3){side, 1, side}));
        stage_draw(&set);
        assert_ok(set.ctx, gso_texture_read(set.ctx, depth, depths, sizeof depths));
        for (int i = 0; i < PIXELS; i++) {
            const double seen = -1 / stage_y(i / STAGE_SIZE);
            const double expected = seen > 1.5 && seen < 8 ? seen : 0;
            assert_near(depths[i / STAGE_SIZE][i % STAGE_SIZE], expected, 1e-3 + 2e-7 * side);
            assert_int_equal(set.pixels[i / STAGE_SIZE][i % STAGE_SIZE][3], expected > 0 ? 255 : 0);
        }
    }
}

/* Its edge x = y + 0.03 crosses the view, and its corners are up to a million pixels off. */
static void a_vast_triangle_keeps_its_edge(void **state)
{
    stage set;
    open_computed(&set, state);
    const gso_material red = two_sided(&set, 1, 0);
    for (int power = 4; power <= 16; power += 4) {
        const float far = ldexpf(1, power);
        const gso_vec3 corners[] = {
            {0.03125f - far, -far, 0}, {far, -far, 0}, {far + 0.03125f, far, 0}};
        const gso_node node = add_triangles(&set, corners, 3, red);
        stage_draw(&set);
        for (int i = 0; i < PIXELS; i++) {
            const bool inside = stage_x(i % STAGE_SIZE) > stage_y(i / STAGE_SIZE) + 0.03125;
            assert_int_equal(set.pixels[i / STAGE_SIZE][i % STAGE_SIZE][0], inside ? 255 : 0);
        }
        assert_ok(set.ctx, gso_node_destroy(set.ctx, node));
    }
}

/* More large triangles than can be queued, all at one depth: the last must win every pixel. */
static void a_full_queue_loses_no_triangle(void **state)
{
    enum {
        QUADS = 3000
    };
    static gso_vec3 corners[6 * QUADS];
    static gso_color colors[6 * QUADS];
    const gso_mesh_desc quad = quad_desc();
    for (int i = 0; i < 6 * QUADS; i++) {
        corners[i] = quad.positions[quad.indices[i % 6]];
        colors[i] = (gso_color){i / 6 == QUADS - 1 ? 1.0f : 0.0f, 0, 0, 1};
    }
    stage set;
    open_computed(&set, state);
    const gso_mesh mesh = stage_mesh(
        &set, (gso_mesh_desc){.vertex_count = 6 * QUADS, .positions = corners, .colors = colors});
    stage_add(&set, (gso_node_desc){.mesh = mesh, .material = two_sided(&set, 1, 1)});
    stage_draw(&set);
    assert_int_equal(count_pixels(&set, 0, 255), PIXELS);
}

/* A key has room for 255 runs. A material with its own bindings is a run, and one with a map is
 * unless textures are bindless. */
static void each_of_many_materials_shades_its_own_pixel(void **state)
{
    stage set;
    open_computed(&set, state);
    for (int i = 0; i < PIXELS; i++) {
        const uint8_t texel[] = {(uint8_t)(i % 256), (uint8_t)(i / 256), 0, 255};
        const gso_binding tint =
            gso_bind_vec3("tint", (float)texel[0] / 255, (float)texel[1] / 255, 0);
        const gso_material_desc own = {
            GSO_SHADING_UNLIT, .bindings = &tint, .binding_count = 1,
            .surface = {"uniform vec3 tint;\nvoid gso_surface(inout gso_surface_data surface) { "
                        "surface.base_color.rgb = tint; }"}};
        const gso_material_desc mapped = {GSO_SHADING_UNLIT,
                                          .base_color_map = stage_map(&set, texel, 1)};
        const float half = 1.0f / STAGE_SIZE;
        stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                        .material = stage_material(&set, i % 2 ? own : mapped),
                                        .position = {(float)stage_x(i % STAGE_SIZE),
                                                     (float)stage_y(i / STAGE_SIZE), 0},
                                        .scale = {half, half, 1}});
    }
    assert_int_equal(stage_cost(&set).instances, 1);
    stage_draw(&set);
    for (int i = 0; i < PIXELS; i++) {
        assert_pixel(set.pixels[i / STAGE_SIZE][i % STAGE_SIZE], i % 256, i / 256, 0, 255, 0);
    }
}

static void add_tilted_ball(stage *set, gso_material material)
{
    const gso_mesh_shape_desc ball = {GSO_MESH_SPHERE, .size.x = 3, .segments = 12};
    stage_add(set, (gso_node_desc){.mesh = gso_mesh_create_shape(set->ctx, &ball),
                                   .material = material,
                                   .rotation = gso_quat_from_axis((gso_vec3){1, 2, 3}, 1)});
    set->render.camera = (gso_camera){.eye = {0.2f, 0.5f, 4}};
}

static void the_hardware_can_draw_on_a_computed_surface(void **state)
{
    stage set;
    open_computed(&set, state);
    add_tilted_ball(&set, stage_unlit(&set, 1, 0, 0));
    stage_draw(&set);
    const int covered = count_pixels(&set, 0, 255);
    assert_in_range(covered, PIXELS / 2, PIXELS - 1);
    const gso_material_desc glow = {GSO_SHADING_UNLIT, .base_color = {{0, 1, 0, 1}},
                                    .transparency = GSO_TRANSPARENCY_ADD};
    add_tilted_ball(&set, stage_material(&set, glow));
    stage_draw(&set);
    assert_int_equal(count_pixels(&set, 1, 255), covered);
}

/* The hardware clips its triangles, which rounds their depth further. */
static void the_hardware_can_draw_on_a_vast_floor(void **state)
{
    enum {
        SIDE = 512
    };
    static uint8_t pixels[SIDE * SIDE][4];
    stage set;
    open_computed(&set, state);
    set.render.target = gso_target_create(set.ctx, &(gso_target_desc){SIDE, SIDE});
    const gso_material_desc glow = {GSO_SHADING_UNLIT, .base_color = {{0, 1, 0, 1}},
                                    .transparency = GSO_TRANSPARENCY_ADD};
    const gso_mesh plane =
        gso_mesh_create_shape(set.ctx, &(gso_mesh_shape_desc){GSO_MESH_PLANE, .segments = 4});
    const gso_node floor =
        stage_add(&set, (gso_node_desc){.mesh = plane, .material = stage_unlit(&set, 1, 0, 0)});
    stage_add(&set, (gso_node_desc){
                        .parent = floor, .mesh = plane, .material = stage_material(&set, glow)});
    const float sides[] = {20, 130, 500, 2000, 5000};
    for (int view = 0; view < 2 * GSO_COUNT(sides); view++) {
        assert_ok(set.ctx, gso_node_set_scale(set.ctx, floor,
                                              (gso_vec3){sides[view / 2], 1, sides[view / 2]}));
        set.render.camera =
            (gso_camera){{0.7f, 1.7f, 3}, {-2, 0, -6}, .near_plane = view % 2 ? 0.1f : 0};
        assert_ok(set.ctx, gso_scene_render(set.ctx, set.scene, &set.render));
        assert_ok(set.ctx, gso_target_read(set.ctx, set.render.target, pixels, sizeof pixels));
        int bare = 0;
        for (int i = 0; i < SIDE * SIDE; i++) {
            bare += pixels[i][0] > pixels[i][1];
        }
        assert_in_range(bare, 0, 8); /* along its outline */
        assert_pixel(pixels[SIDE * SIDE - 1], 255, 255, 0, 255, 0);
    }
}

/* Without depth to keep, the samples are averaged straight into the target, within its area alone.
 */
static void a_picture_that_is_all_computed_needs_no_draw(void **state)
{
    stage merged;
    open_computed(&merged, state);
    add_tilted_ball(&merged, stage_matte(&merged));
    stage_add(&merged, (gso_node_desc){.light = {GSO_LIGHT_DIRECTIONAL, .direction = {1, -2, -1}}});
    merged.render.samples = 4;
    merged.render.background_color = (gso_color){0.2f, 0.4f, 0.6f, 0.5f};
    merged.render.area = (gso_rect){0, 0, 25, 21};
    stage_draw(&merged);
    stage whole = merged;
    stage_retarget(&whole, (gso_target_desc){.color_space = GSO_COLOR_SPACE_LINEAR});
    assert_int_equal(stage_cost(&whole).draws, 0);
    stage_draw(&whole);
    assert_int_equal(stage_count_differing(&merged, &whole, 1), 0);
    assert_int_equal(count_pixels(&whole, 3, 0), PIXELS - 25 * 21);
}

static void draw_under_a_sky(stage *set)
{
    add_tilted_ball(set, stage_material(set, (gso_material_desc){.roughness = GSO_GIVEN(0.4f)}));
    set->render.environment =
        gso_environment_create(set->ctx, &(gso_environment_desc){.sky = &(gso_sky){0}});
    set->render.background = GSO_BACKGROUND_ENVIRONMENT;
    set->render.camera.fov = 1.2f;
    set->render.antialiasing = &(gso_antialiasing){.fxaa = true};
    stage_draw(set);
}

static void the_sky_and_screen_effects_match_the_hardware(void **state)
{
    stage computed;
    open_computed(&computed, state);
    draw_under_a_sky(&computed);
    stage drawn;
    stage_open_on_hardware(&drawn, state);
    draw_under_a_sky(&drawn);
    assert_int_equal(count_pixels(&computed, 3, 255), PIXELS);
    assert_in_range(stage_count_differing(&computed, &drawn, 2), 0, PIXELS / 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(the_hardware_draws_only_what_compute_cannot),
        GPU_TEST(a_function_that_fails_as_compute_goes_to_the_hardware),
        GPU_TEST(a_global_variable_starts_anew_at_each_call),
        GPU_TEST(two_functions_share_a_kernel_unless_they_share_a_name),
        GPU_TEST(a_draw_order_holds_against_what_the_hardware_draws),
        GPU_TEST(a_centre_on_an_edge_goes_to_the_top_and_left),
        GPU_TEST(a_crumpled_sheet_has_no_gap_and_no_overlap),
        GPU_TEST(a_closed_shape_hides_all_from_inside),
        GPU_TEST(a_fine_mesh_has_no_crack),
        GPU_TEST(a_floor_of_any_size_lies_between_the_planes),
        GPU_TEST(a_vast_triangle_keeps_its_edge),
        GPU_TEST(a_full_queue_loses_no_triangle),
        GPU_TEST(each_of_many_materials_shades_its_own_pixel),
        GPU_TEST(the_hardware_can_draw_on_a_computed_surface),
        GPU_TEST(the_hardware_can_draw_on_a_vast_floor),
        GPU_TEST(a_picture_that_is_all_computed_needs_no_draw),
        GPU_TEST(the_sky_and_screen_effects_match_the_hardware),
    };
    return RUN_GPU_TESTS(tests);
}
