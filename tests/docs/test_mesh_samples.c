/* The samples in docs/meshes.md. */
#include "test.h"

#include <stdlib.h>

static int collider_triangles;

static void add_collider(const gso_vec3 *positions, const uint32_t *indices, int triangle_count,
                         gso_mat4 world)
{
    for (int i = 0; i < 3 * triangle_count; i++) {
        assert_near(gso_mat4_transform_point(world, positions[indices[i]]).y, 2, 1e-6);
    }
    collider_triangles += triangle_count;
}

static void a_level_gives_its_colliders(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_mesh ground = gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_PLANE});
    const gso_node level = gso_node_create(ctx, gso_scene_create(ctx, NULL),
                                           &(gso_node_desc){.mesh = ground, .position = {0, 2, 0}});

    int count = 0;
    gso_node_list_meshes(ctx, level, NULL, 0, &count);
    gso_placed_mesh *parts = calloc((size_t)count, sizeof *parts);
    gso_node_list_meshes(ctx, level, parts, count, &count);
    for (int i = 0; i < count; i++) {
        gso_mesh_geometry geometry;
        gso_mesh_get_geometry(ctx, parts[i].mesh, &geometry);
        const size_t index_count = 3 * (size_t)geometry.triangle_count;
        uint32_t *indices = calloc(index_count, sizeof *indices);
        gso_mesh_read_triangles(ctx, parts[i].mesh, indices, index_count);
        add_collider(geometry.positions, indices, geometry.triangle_count, parts[i].world);
        free(indices);
    }
    free(parts);

    assert_int_equal(collider_triangles, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {GPU_TEST(a_level_gives_its_colliders)};
    return RUN_GPU_TESTS(tests);
}
