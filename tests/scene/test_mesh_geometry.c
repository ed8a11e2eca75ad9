/* Reading geometry back, and generating tangents. */
#include "fixtures.h"

static gso_mesh_geometry geometry_of(stage *set, gso_mesh mesh)
{
    gso_mesh_geometry geometry;
    assert_ok(set->ctx, gso_mesh_get_geometry(set->ctx, mesh, &geometry));
    return geometry;
}

static void every_primitive_comes_back_as_given_and_as_triangles(void **state)
{
    static const gso_vec3 positions[5] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}, {0, 2, 0}};
    static const uint32_t reversed[] = {4, 3, 2, 1, 0};
    static const struct {
        gso_primitive primitive;
        int count;
        uint32_t corners[9];
    } cases[] = {
        {GSO_PRIMITIVE_TRIANGLES, 1, {0, 1, 2}},
        {GSO_PRIMITIVE_TRIANGLE_STRIP, 3, {0, 1, 2, 1, 3, 2, 2, 3, 4}},
        {GSO_PRIMITIVE_TRIANGLE_FAN, 3, {0, 1, 2, 0, 2, 3, 0, 3, 4}},
        {GSO_PRIMITIVE_LINE_STRIP, 0},
    };
    stage set;
    stage_open(&set, state);
    for (int i = 0; i < 2 * GSO_COUNT(cases); i++) {
        const bool indexed = i % 2;
        const gso_mesh mesh = stage_mesh(&set, (gso_mesh_desc){cases[i / 2].primitive, 5, positions,
                                                               .indices = indexed ? reversed : NULL,
                                                               .index_count = indexed ? 5 : 0});
        const gso_mesh_geometry geometry = geometry_of(&set, mesh);
        assert_memory_equal(geometry.positions, positions, sizeof positions);
        assert_null(geometry.normals);
        assert_true(indexed ? memcmp(geometry.indices, reversed, sizeof reversed) == 0
                            : !geometry.indices);
        assert_int_equal(geometry.triangle_count, cases[i / 2].count);
        uint32_t corners[9];
        assert_ok(set.ctx, gso_mesh_read_triangles(set.ctx, mesh, corners, 9));
        for (int corner = 0; corner < 3 * geometry.triangle_count; corner++) {
            const uint32_t expected = cases[i / 2].corners[corner];
            assert_int_equal(corners[corner], indexed ? 4 - expected : expected);
        }
    }
    assert_refused(set.ctx, gso_mesh_read_triangles(set.ctx, set.quad, (uint32_t[5]){0}, 5),
                   GSO_ERROR_INVALID_ARGUMENT, "room for 5");
    const gso_mesh_desc own = {.vertex_count = 3,
                               .positions = geometry_of(&set, set.quad).positions};
    assert_refused(set.ctx, gso_mesh_update(set.ctx, set.quad, &own), GSO_ERROR_INVALID_ARGUMENT,
                   "its own arrays");
    assert_null(geometry_of(&set, stage_mesh(&set, (gso_mesh_desc){0})).positions);
}

static void a_tree_lists_its_meshes_and_their_places(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_node root = stage_add(&set, (gso_node_desc){.position = {10, 0, 0}});
    const gso_node first = stage_add(
        &set,
        (gso_node_desc){.parent = root, .mesh = set.quad, .scale = {-2, 2, 2}, .hidden = true});
    const gso_node second =
        stage_add(&set, (gso_node_desc){.parent = first, .mesh = set.quad, .position = {1, 1, 0}});
    stage_add(&set, (gso_node_desc){.mesh = set.quad});
    gso_placed_mesh meshes[3] = {0};
    int count = 0;
    assert_ok(set.ctx, gso_node_list_meshes(set.ctx, root, meshes, 1, &count));
    assert_int_equal(count, 2);
    assert_int_equal(meshes[1].node.id, 0);
    assert_ok(set.ctx, gso_node_list_meshes(set.ctx, root, meshes, 3, &count));
    assert_true(meshes[0].node.id == first.id && meshes[1].node.id == second.id);
    assert_true(meshes[1].hidden && meshes[1].mirrored && !meshes[1].deforms);
    assert_vec3(gso_mat4_transform_point(meshes[1].world, (gso_vec3){1, 0, 0}), 6, 2, 0);

    gso_vec3 placed[4];
    const gso_vec3 corner = geometry_of(&set, meshes[1].mesh).positions[2];
    assert_ok(set.ctx, gso_node_read_positions(set.ctx, second, placed, 4));
    assert_vec3(placed[2], 8 - 2 * corner.x, 2 + 2 * corner.y, 0);
    assert_refused(set.ctx, gso_node_read_positions(set.ctx, second, placed, 3),
                   GSO_ERROR_INVALID_ARGUMENT, "room for 3");
    assert_refused(set.ctx, gso_node_read_positions(set.ctx, root, placed, 4),
                   GSO_ERROR_INVALID_ARGUMENT, "no mesh");
}

static void positions_are_read_as_they_are_posed(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_mesh_desc mesh = skinned_quad_desc();
    const gso_morph_target swelling = {mesh.positions};
    mesh.morph_targets = &swelling;
    mesh.morph_target_count = 1;
    const gso_node joint = stage_add(&set, (gso_node_desc){0});
    const gso_node node =
        stage_add_skinned(&set, (gso_node_desc){.mesh = stage_mesh(&set, mesh)}, joint);
    assert_ok(set.ctx, gso_node_set_position(set.ctx, joint, (gso_vec3){0, 0, 7}));
    assert_ok(set.ctx, gso_node_set_morph_weights(set.ctx, node, &(float){0.5f}, 1));
    gso_vec3 placed[4];
    assert_ok(set.ctx, gso_node_read_positions(set.ctx, node, placed, 4));
    assert_vec3(placed[1], 1.5 * mesh.positions[1].x, 1.5 * mesh.positions[1].y, 7);
}

static const gso_vec3 forward[6] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1},
                                    {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};

#define assert_tangent(tangent, expected_x, expected_y, expected_z, sign)                          \
    do {                                                                                           \
        assert_vec3(tangent, expected_x, expected_y, expected_z);                                  \
        assert_near((tangent).w, sign, 0);                                                         \
    } while (0)

/* Two quads side by side, as a strip. The right one mirrors the left one's UVs. */
static gso_mesh_desc mirrored_strip(void)
{
    static const gso_vec3 positions[] = {{-1, 1, 0}, {-1, -1, 0}, {0, 1, 0},
                                         {0, -1, 0}, {1, 1, 0},   {1, -1, 0}};
    static const gso_vec2 uvs[] = {{0, 0}, {0, 1}, {1, 0}, {1, 1}, {0, 0}, {0, 1}};
    return (gso_mesh_desc){GSO_PRIMITIVE_TRIANGLE_STRIP,
                           6,
                           positions,
                           forward,
                           .uvs = {[1] = uvs},
                           .tangent_uv_set = 1,
                           .generate_tangents = true};
}

static void a_mirror_splits_its_vertices_with_all_that_they_carry(void **state)
{
    static const gso_vec3 lift[6] = {[2] = {0, 0, 1}, [3] = {0, 0, 2}};
    static const uint16_t joints[] = {0, 0, 1, 1, 0, 0};
    static const float weights[] = {1, 1, 1, 1, 1, 1};
    stage set;
    stage_open(&set, state);
    gso_mesh_desc desc = mirrored_strip();
    desc.morph_targets = &(gso_morph_target){lift};
    desc.morph_target_count = 1;
    desc.joints = joints;
    desc.weights = weights;
    desc.influence_count = 1;
    const gso_mesh mesh = stage_mesh(&set, desc);
    const gso_mesh_geometry geometry = geometry_of(&set, mesh);
    assert_int_equal(geometry.vertex_count, 8);
    assert_int_equal(geometry.index_count, 12);
    assert_memory_equal(geometry.positions, desc.positions, 6 * sizeof(gso_vec3));
    for (int i = 0; i < 12; i++) {
        const double side = i < 6 ? 1 : -1;
        assert_tangent(geometry.tangents[geometry.indices[i]], side, 0, 0, side);
    }

    const gso_node bones[] = {stage_add(&set, (gso_node_desc){0}),
                              stage_add(&set, (gso_node_desc){0})};
    const gso_node node = stage_add(&set, (gso_node_desc){.mesh = mesh});
    assert_ok(set.ctx, gso_node_set_skin(set.ctx, node,
                                         &(gso_skin_desc){.joints = bones, .joint_count = 2}));
    assert_ok(set.ctx, gso_node_set_position(set.ctx, bones[1], (gso_vec3){5, 0, 0}));
    assert_ok(set.ctx, gso_node_set_morph_weights(set.ctx, node, &(float){1}, 1));
    gso_vec3 placed[8];
    assert_ok(set.ctx, gso_node_read_positions(set.ctx, node, placed, 8));
    assert_vec3(placed[6], 5, 1, 1);
    assert_vec3(placed[7], 5, -1, 2);
}

/* Two triangles meet at 90 and 45 degrees, with U along X in one and along (1, -1) in
 * the other. They have no indices, so they meet only once equal vertices are welded. */
static void triangles_count_by_their_angle(void **state)
{
    static const gso_vec3 positions[] = {{0, 0, 0},     {1, 0, 0}, {0, 1, 0},
                                         {-0.0f, 0, 0}, {0, 1, 0}, {-1, 1, 0}};
    static const gso_vec2 uvs[] = {{0, 0}, {1, 0}, {0, -1}, {0, 0}, {0, -1}, {-1, 0}};
    stage set;
    stage_open(&set, state);
    const gso_mesh_geometry geometry =
        geometry_of(&set, stage_mesh(&set, (gso_mesh_desc){.vertex_count = 6,
                                                           .positions = positions,
                                                           .normals = forward,
                                                           .uvs = {uvs},
                                                           .generate_tangents = true}));
    assert_null(geometry.indices);
    const double x = PI / 2 + PI / 4 * sqrt(0.5);
    const double y = -PI / 4 * sqrt(0.5);
    assert_tangent(geometry.tangents[0], x / hypot(x, y), y / hypot(x, y), 0, 1);
    assert_tangent(geometry.tangents[3], x / hypot(x, y), y / hypot(x, y), 0, 1);
    assert_tangent(geometry.tangents[1], 1, 0, 0, 1);
    assert_tangent(geometry.tangents[5], sqrt(0.5), -sqrt(0.5), 0, 1);
}

static void a_sphere_runs_east_and_flat_uvs_still_get_a_tangent(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_mesh_geometry ball = geometry_of(
        &set, gso_mesh_create_shape(
                  set.ctx, &(gso_mesh_shape_desc){GSO_MESH_SPHERE, .generate_tangents = true}));
    for (int i = 0; i < ball.vertex_count; i++) {
        const gso_vec3 tangent = {ball.tangents[i].x, ball.tangents[i].y, ball.tangents[i].z};
        assert_near(gso_vec3_length(tangent), 1, 1e-5);
        assert_near(gso_vec3_dot(tangent, ball.normals[i]), 0, 1e-5);
        if (fabsf(ball.normals[i].y) < 0.99f) {
            const gso_vec3 east =
                gso_vec3_normalize(gso_vec3_cross((gso_vec3){0, 1, 0}, ball.normals[i]));
            assert_near(gso_vec3_dot(tangent, east), 1, 0.003);
            assert_near(ball.tangents[i].w, 1, 0);
        }
    }
    gso_mesh_desc desc = mirrored_strip();
    desc.uvs[1] = (const gso_vec2[6]){0};
    assert_tangent(geometry_of(&set, stage_mesh(&set, desc)).tangents[2], 1, 0, 0, 1);
    desc.tangent_uv_set = 0;
    assert_not_created(set.ctx, gso_mesh_create(set.ctx, &desc), GSO_ERROR_INVALID_ARGUMENT,
                       "generate_tangents needs triangles, `normals` and uvs[0]");
}

/* The map leans toward U and toward the texture's top. The target turns the strip a quarter. */
static void a_normal_map_is_right_across_a_mirror_and_a_morph(void **state)
{
    static const uint8_t leaning[] = {204, 189, 209, 255}; /* (0.6, 0.48, 0.64) */
    gso_mesh_desc desc = mirrored_strip();
    gso_vec3 turning[6];
    for (int i = 0; i < 6; i++) {
        const gso_vec3 place = desc.positions[i];
        turning[i] = (gso_vec3){-place.y - place.x, place.x - place.y, 0};
    }
    desc.morph_targets = &(gso_morph_target){turning};
    desc.morph_target_count = 1;
    stage set;
    stage_open(&set, state);
    set.render.view = GSO_VIEW_NORMAL;
    gso_material_desc material = {.normal_map = stage_map(&set, leaning, 1)};
    material.normal_map.uv_set = 1;
    const gso_node node =
        stage_add(&set, (gso_node_desc){.mesh = stage_mesh(&set, desc),
                                        .material = stage_material(&set, material)});
    stage_draw(&set);
    assert_pixel(stage_at(&set, -0.05, 0), 204, 189, 209, 255, 1);
    assert_pixel(stage_at(&set, 0.05, 0), 51, 189, 209, 255, 1);
    assert_ok(set.ctx, gso_node_set_morph_weights(set.ctx, node, &(float){1}, 1));
    stage_draw(&set);
    assert_pixel(stage_at(&set, 0, -0.05), 66, 204, 209, 255, 1);
    assert_pixel(stage_at(&set, 0, 0.05), 66, 51, 209, 255, 1);
}

static void running_out_of_memory_for_tangents_leaves_the_mesh(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_mesh_desc desc = mirrored_strip();
    int failures = 0;
    for (test_fail_allocation(state, 0); gso_mesh_update(set.ctx, set.quad, &desc) != GSO_OK;
         test_fail_allocation(state, ++failures)) {
        assert_int_equal(gso_last_error(set.ctx)->code, GSO_ERROR_OUT_OF_MEMORY);
        assert_int_equal(geometry_of(&set, set.quad).vertex_count, 4);
    }
    test_fail_allocation(state, -1);
    assert_in_range(failures, 11, 100);
    assert_int_equal(geometry_of(&set, set.quad).vertex_count, 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(every_primitive_comes_back_as_given_and_as_triangles),
        GPU_TEST(a_tree_lists_its_meshes_and_their_places),
        GPU_TEST(positions_are_read_as_they_are_posed),
        GPU_TEST(a_mirror_splits_its_vertices_with_all_that_they_carry),
        GPU_TEST(triangles_count_by_their_angle),
        GPU_TEST(a_sphere_runs_east_and_flat_uvs_still_get_a_tangent),
        GPU_TEST(a_normal_map_is_right_across_a_mirror_and_a_morph),
        GPU_TEST(running_out_of_memory_for_tangents_leaves_the_mesh),
    };
    return RUN_GPU_TESTS(tests);
}
