/* A mesh's triangles, whatever its primitive, and the tree of boxes over them. */
#include "scene/assets/mesh.h"

#include "base/error.h"
#include "base/numbers.h"

size_t gso_mesh_element_count(const gso_mesh_layout *layout)
{
    return layout->index_count ? layout->index_count : layout->vertex_count;
}

size_t gso_primitive_triangle_count(gso_primitive primitive, size_t element_count)
{
    if (!gso_primitive_has_faces(primitive) || element_count < 3) {
        return 0;
    }
    return primitive == GSO_PRIMITIVE_TRIANGLES ? element_count / 3 : element_count - 2;
}

size_t gso_mesh_triangle_count(const gso_mesh_layout *layout)
{
    return gso_primitive_triangle_count(layout->primitive, gso_mesh_element_count(layout));
}

static uint32_t vertex_of_element(const uint32_t *indices, size_t element)
{
    return indices ? indices[element] : (uint32_t)element;
}

void gso_primitive_triangle(gso_primitive primitive, const uint32_t *indices, size_t triangle,
                            uint32_t corners[3])
{
    const size_t first = primitive == GSO_PRIMITIVE_TRIANGLES ? 3 * triangle : triangle;
    const size_t swapped = primitive == GSO_PRIMITIVE_TRIANGLE_STRIP ? triangle % 2 : 0;
    corners[0] = vertex_of_element(indices, primitive == GSO_PRIMITIVE_TRIANGLE_FAN ? 0 : first);
    corners[1] = vertex_of_element(indices, first + 1 + swapped);
    corners[2] = vertex_of_element(indices, first + 2 - swapped);
}

void gso_mesh_triangle(const gso_mesh_data *mesh, size_t triangle, uint32_t corners[3])
{
    gso_primitive_triangle(mesh->layout.primitive,
                           mesh->layout.index_count > 0 ? gso_mesh_indices(mesh) : NULL, triangle,
                           corners);
}

static size_t count_triangle_leaves(const gso_mesh_data *mesh)
{
    return gso_divide_up(gso_mesh_triangle_count(&mesh->layout), GSO_TRIANGLES_IN_LEAF);
}

gso_result gso_mesh_build_triangle_tree(gso_context *ctx, gso_mesh_data *mesh)
{
    gso_box_tree *tree = &mesh->triangle_tree;
    if (tree->boxes) {
        return GSO_OK;
    }
    GSO_TRY(gso_box_tree_reserve(ctx, tree, count_triangle_leaves(mesh)));
    const size_t triangle_count = gso_mesh_triangle_count(&mesh->layout);
    for (size_t triangle = 0; triangle < triangle_count; triangle++) {
        uint32_t corners[3];
        gso_mesh_triangle(mesh, triangle, corners);
        for (int i = 0; i < GSO_COUNT(corners); i++) {
            gso_bounds_add_point(&tree->boxes[triangle / GSO_TRIANGLES_IN_LEAF],
                                 gso_from_vec3s(gso_mesh_position(mesh, corners[i])));
        }
    }
    gso_box_tree_refit_all(tree);
    return GSO_OK;
}

gso_result gso_mesh_walk_triangles(gso_context *ctx, gso_mesh_data *mesh,
                                   const gso_box_visitor *visitor)
{
    GSO_TRY(gso_mesh_build_triangle_tree(ctx, mesh));
    gso_box_tree_walk(&mesh->triangle_tree, (uint32_t)count_triangle_leaves(mesh), visitor);
    return GSO_OK;
}
