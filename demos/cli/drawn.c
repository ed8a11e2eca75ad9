#include "drawn.h"

#include "paths.h"

#include <stdlib.h>

static void add_point(drawn_geometry *sum, gso_vec3 point)
{
    const gso_bounds old = sum->has_bounds ? sum->bounds : (gso_bounds){point, point};
    sum->has_bounds = true;
    sum->bounds = (gso_bounds){gso_vec3_min(old.min, point), gso_vec3_max(old.max, point)};
}

void drawn_add(drawn_geometry *sum, const drawn_geometry *part)
{
    sum->primitives += part->primitives;
    sum->triangles += part->triangles;
    sum->vertices += part->vertices;
    if (part->has_bounds) {
        add_point(sum, part->bounds.min);
        add_point(sum, part->bounds.max);
    }
}

/* This spares reading the vertices of most copies in a crowd. */
static bool is_within(gso_context *ctx, const gso_placed_mesh *placed, const drawn_geometry *sum)
{
    gso_mesh_info info;
    if (!sum->has_bounds || placed->deforms || gso_mesh_get_info(ctx, placed->mesh, &info)) {
        return false;
    }
    const gso_bounds box = gso_mat4_transform_bounds(placed->world, info.bounds);
    return gso_bounds_contain(sum->bounds, box.min) && gso_bounds_contain(sum->bounds, box.max);
}

static bool add_mesh(gso_context *ctx, const gso_placed_mesh *placed, drawn_geometry *sum)
{
    gso_mesh_geometry mesh;
    if (gso_mesh_get_geometry(ctx, placed->mesh, &mesh) != GSO_OK) {
        return false;
    }
    drawn_add(sum, &(drawn_geometry){1, mesh.triangle_count, mesh.vertex_count});
    if (mesh.vertex_count == 0 || is_within(ctx, placed, sum)) {
        return true;
    }
    const size_t capacity = (size_t)mesh.vertex_count;
    gso_vec3 *positions = resize_array(NULL, capacity, sizeof *positions);
    const bool read = gso_node_read_positions(ctx, placed->node, positions, capacity) == GSO_OK;
    const int used_count = mesh.indices ? mesh.index_count : mesh.vertex_count;
    for (int index = 0; read && index < used_count; index++) {
        add_point(sum, positions[mesh.indices ? mesh.indices[index] : (uint32_t)index]);
    }
    free(positions);
    return read;
}

bool drawn_measure(gso_context *ctx, gso_node root,
                   drawn_geometry *(*sum_for)(void *user, gso_node node), void *user)
{
    int count = 0;
    bool ok = gso_node_list_meshes(ctx, root, NULL, 0, &count) == GSO_OK;
    gso_placed_mesh *meshes = resize_array(NULL, (size_t)count, sizeof *meshes);
    ok = ok && gso_node_list_meshes(ctx, root, meshes, count, &count) == GSO_OK;
    for (int index = 0; ok && index < count; index++) {
        const gso_placed_mesh *placed = &meshes[index];
        ok = placed->hidden || add_mesh(ctx, placed, sum_for(user, placed->node));
    }
    free(meshes);
    return ok;
}

int file_node_of(gso_context *ctx, gso_node node)
{
    for (gso_node_info info; node.id; node = info.parent) {
        const int index = gso_node_metadata(ctx, node, GSO_GLTF_NODE).index;
        if (index >= 0 || gso_node_get_info(ctx, node, &info) != GSO_OK) {
            return index;
        }
    }
    return -1;
}
