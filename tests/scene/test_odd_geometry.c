/* Directions that have no length, and triangles that are thinner than a pixel. */
#include "fixtures.h"

enum {
    SLIVER_COUNT = 20,
    SLIVER_VERTICES = 3 * SLIVER_COUNT
};

static const float unusable[] = {0, NAN, INFINITY};

static void open_for_normals(stage *set, void **state)
{
    stage_open(set, state);
    set->render.view = GSO_VIEW_NORMAL;
}

#define assert_normal(pixel, x, y, z)                                                              \
    assert_pixel(pixel, level_of(0.5 + 0.5 * (x)), level_of(0.5 + 0.5 * (y)),                      \
                 level_of(0.5 + 0.5 * (z)), 255, 2)

static void a_face_with_unusable_normals_is_flat(void **state)
{
    static const gso_vec3 positions[] = {{-1, -1, 0.75f}, {0, -1, 0}, {-0.5f, 1, 0.375f},
                                         {0, -1, 0},      {1, -1, 0}, {0.5f, 1, 0}};
    for (int i = 0; i < GSO_COUNT(unusable); i++) {
        stage set;
        open_for_normals(&set, state);
        const gso_vec3 bad = {unusable[i], 0, 0};
        const gso_vec3 good = {0, 0.8f, 0.6f};
        const gso_vec3 normals[] = {bad, bad, bad, good, good, bad};
        const gso_mesh_desc mesh = {.vertex_count = 6, .positions = positions, .normals = normals};
        stage_add(&set, (gso_node_desc){.mesh = stage_mesh(&set, mesh)});
        stage_draw(&set);
        assert_normal(stage_at(&set, -0.5, 0), 0.6, 0, 0.8);
        assert_normal(stage_at(&set, 0.5, 0), 0, 0.8, 0.6);
    }
}

static void deformed_faces_without_normals_are_flat_too(void **state)
{
    static const gso_vec3 back[] = {{0, 0, -1}, {0, 0, -1}, {0, 0, -1}, {0, 0, -1}};
    static const gso_vec3 zeroes[4] = {0};
    stage set;
    open_for_normals(&set, state);
    gso_mesh_desc morphed = quad_desc();
    morphed.morph_targets = &(gso_morph_target){.normals = back};
    morphed.morph_target_count = 1;
    const gso_node node = stage_add(&set, (gso_node_desc){.mesh = stage_mesh(&set, morphed)});
    assert_ok(set.ctx, gso_node_set_morph_weights(set.ctx, node, &(float){1}, 1));
    assert_normal(stage_draw(&set), 0, 0, 1);

    open_for_normals(&set, state);
    gso_mesh_desc skinned = skinned_quad_desc();
    skinned.normals = zeroes;
    const gso_node joint =
        stage_add(&set, (gso_node_desc){.rotation = {0, sqrtf(0.1f), 0, sqrtf(0.9f)}});
    stage_add_skinned(&set, (gso_node_desc){.mesh = stage_mesh(&set, skinned)}, joint);
    assert_normal(stage_draw(&set), 0.6, 0, 0.8);
}

static void a_normal_in_the_plane_of_a_flattened_node_stays(void **state)
{
    static const gso_vec3 sideways[] = {{1, 0, 0}, {1, 0, 0}, {1, 0, 0}, {1, 0, 0}};
    stage set;
    open_for_normals(&set, state);
    gso_mesh_desc mesh = quad_desc();
    mesh.normals = sideways;
    stage_add(&set, (gso_node_desc){.mesh = stage_mesh(&set, mesh), .scale = {1, 1, 0}});
    assert_normal(stage_draw(&set), 1, 0, 0);
}

static void an_update_may_take_normals_away(void **state)
{
    static const gso_vec3 zeroes[4] = {0};
    stage set;
    open_for_normals(&set, state);
    gso_mesh_desc mesh = quad_desc();
    stage_add(&set, (gso_node_desc){.mesh = stage_mesh(&set, mesh), .position.z = -1});
    stage_add(&set, (gso_node_desc){.mesh = set.quad});
    stage_draw(&set);
    mesh.normals = zeroes;
    assert_ok(set.ctx, gso_mesh_update(set.ctx, set.quad, &mesh));
    assert_normal(stage_draw(&set), 0, 0, 1);
}

static void normals_survive_any_scale(void **state)
{
    static const float scales[] = {1e-12f, 1e12f};
    static const gso_vec3 normals[] = {{0.6f, 0, 0.8f}, {0.6f, 0, 0.8f}, {0.6f, 0, 0.8f}};
    for (int i = 0; i < GSO_COUNT(scales); i++) {
        stage set;
        open_for_normals(&set, state);
        const float size = 1 / scales[i];
        const gso_vec3 positions[] = {{-size, -size, 0}, {size, -size, 0}, {0, size, 0}};
        const gso_mesh_desc mesh = {.vertex_count = 3, .positions = positions, .normals = normals};
        stage_add(&set, (gso_node_desc){.mesh = stage_mesh(&set, mesh),
                                        .scale = {scales[i], scales[i], scales[i]}});
        assert_normal(stage_draw(&set), 0.6, 0, 0.8);
    }
}

static void unusable_tangents_come_from_the_uvs(void **state)
{
    static const uint8_t leaning[] = {204, 128, 230, 255};
    static const gso_vec4 cases[] = {{0, 0, 0, 1}, {NAN, NAN, NAN, NAN}, {0, 0, 1, 1}};
    for (int i = 0; i < GSO_COUNT(cases); i++) {
        stage set;
        open_for_normals(&set, state);
        const gso_vec4 tangents[] = {cases[i], cases[i], cases[i], cases[i]};
        gso_mesh_desc mesh = quad_desc();
        mesh.tangents = tangents;
        const gso_material_desc bumpy = {.normal_map = stage_map(&set, leaning, 1)};
        stage_add(&set, (gso_node_desc){.mesh = stage_mesh(&set, mesh),
                                        .material = stage_material(&set, bumpy)});
        assert_normal(stage_draw(&set), 0.6, 0, 0.8);
    }
}

static void a_surface_function_may_leave_no_normal(void **state)
{
    stage set;
    open_for_normals(&set, state);
    const gso_material_desc material = {
        .surface.code = "void gso_surface(inout gso_surface_data s) { s.normal = vec3(0.0); }"};
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = stage_material(&set, material)});
    assert_normal(stage_draw(&set), 0, 0, 1);
}

/* Slanting triangles a tenth of a pixel wide. Their second vertices are the ones to vary. */
static gso_mesh_desc slivers(float second_depth)
{
    static gso_vec3 positions[SLIVER_VERTICES];
    for (size_t i = 0; i < SLIVER_COUNT; i++) {
        const float x = -1 + 0.093f * (float)i;
        positions[3 * i] = (gso_vec3){x, -1, 0};
        positions[3 * i + 1] = (gso_vec3){x + 0.006f, -1, second_depth};
        positions[3 * i + 2] = (gso_vec3){x + 0.2f, 1, 0};
    }
    return (gso_mesh_desc){.vertex_count = SLIVER_VERTICES, .positions = positions};
}

/* Of the red in any pixel, for each unit of its coverage. */
static double brightest_sliver(stage *set, gso_mesh_desc mesh, gso_material_desc material)
{
    if (gso_context_capabilities(set->ctx)->max_samples < 4) {
        skip();
    }
    stage_add(set, (gso_node_desc){.mesh = stage_mesh(set, mesh),
                                   .material = stage_material(set, material)});
    set->render.samples = 4;
    stage_draw(set);
    double brightest = -1;
    for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
        const uint8_t *pixel = set->pixels[i / STAGE_SIZE][i % STAGE_SIZE];
        brightest = pixel[3] ? fmax(brightest, (double)pixel[0] / pixel[3]) : brightest;
    }
    assert_true(brightest >= 0);
    return brightest;
}

static void a_sliver_keeps_within_its_colours(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_color colors[SLIVER_VERTICES];
    for (int i = 0; i < SLIVER_VERTICES; i++) {
        colors[i] = (gso_color){i % 3 == 1 ? 0.2f : 0, 0, 0, 1};
    }
    gso_mesh_desc mesh = slivers(0);
    mesh.colors = colors;
    assert_true(brightest_sliver(&set, mesh, (gso_material_desc){GSO_SHADING_UNLIT}) < 0.22);
}

/* A normal may run on until the square of its length is 1.03, where x is 0.36. */
static void a_sliver_keeps_within_its_normals(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_vec3 normals[SLIVER_VERTICES];
    for (int i = 0; i < SLIVER_VERTICES; i++) {
        normals[i] = i % 3 == 1 ? (gso_vec3){0.28f, 0, 0.96f} : (gso_vec3){0, 0, 1};
    }
    gso_mesh_desc mesh = slivers(0);
    mesh.normals = normals;
    stage_add(&set, (gso_node_desc){.light = {GSO_LIGHT_DIRECTIONAL, .direction = {-1, 0, 0}}});
    assert_true(brightest_sliver(&set, mesh, (gso_material_desc){GSO_SHADING_LAMBERT}) < 0.37);
}

static void a_sliver_keeps_within_its_part_of_an_atlas(void **state)
{
    static const uint8_t palette[][4] = {
        {255, 0, 0, 255}, {0, 0, 0, 255}, {0, 0, 0, 255}, {255, 0, 0, 255}};
    stage set;
    stage_open(&set, state);
    gso_vec2 uvs[SLIVER_VERTICES];
    for (int i = 0; i < SLIVER_VERTICES; i++) {
        uvs[i] = (gso_vec2){i % 3 == 1 ? 0.6f : 0.4f, 0.5f};
    }
    gso_mesh_desc mesh = slivers(0);
    mesh.uvs[0] = uvs;
    const gso_material_desc material = {GSO_SHADING_UNLIT,
                                        .base_color_map = stage_map(&set, palette[0], 4)};
    assert_near(brightest_sliver(&set, mesh, material), 0, 0);
}

/* They reach from z = 0 to -1, and the lamp's light stops short of them. */
static void a_sliver_is_lit_where_it_is(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_vec3 normals[SLIVER_VERTICES];
    for (int i = 0; i < SLIVER_VERTICES; i++) {
        normals[i] = (gso_vec3){0, 0, 1};
    }
    gso_mesh_desc mesh = slivers(-1);
    mesh.normals = normals;
    stage_add(&set,
              (gso_node_desc){.light = {GSO_LIGHT_POINT, .range = 2.4f}, .position = {0, 0, 2.5f}});
    assert_near(brightest_sliver(&set, mesh, (gso_material_desc){GSO_SHADING_LAMBERT}), 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_face_with_unusable_normals_is_flat),
        GPU_TEST(deformed_faces_without_normals_are_flat_too),
        GPU_TEST(a_normal_in_the_plane_of_a_flattened_node_stays),
        GPU_TEST(an_update_may_take_normals_away),
        GPU_TEST(normals_survive_any_scale),
        GPU_TEST(unusable_tangents_come_from_the_uvs),
        GPU_TEST(a_surface_function_may_leave_no_normal),
        GPU_TEST(a_sliver_keeps_within_its_colours),
        GPU_TEST(a_sliver_keeps_within_its_normals),
        GPU_TEST(a_sliver_keeps_within_its_part_of_an_atlas),
        GPU_TEST(a_sliver_is_lit_where_it_is),
    };
    return RUN_GPU_TESTS(tests);
}
