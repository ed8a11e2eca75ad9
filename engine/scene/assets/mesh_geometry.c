/* Handing a mesh's geometry back. */
#include "scene/assets/mesh.h"

#include "base/error.h"

gso_result gso_mesh_get_geometry(gso_context *ctx, gso_mesh mesh, gso_mesh_geometry *geometry)
{
    const gso_mesh_data *data = gso_object_get(ctx, &gso_mesh_type, mesh.id);
    if (!data) {
        return gso_scene_last_result(ctx);
    }
    if (!geometry) {
        return GSO_BAD_ARGUMENT(ctx, geometry);
    }
    const gso_mesh_layout *layout = &data->layout;
    const void *arrays[GSO_ATTRIBUTE_COUNT] = {0};
    for (gso_attribute attribute = 0; attribute < GSO_ATTRIBUTE_COUNT; attribute++) {
        if (layout->vertex_count > 0 && (layout->attributes >> attribute & 1)) {
            arrays[attribute] = data->bytes + layout->offsets[attribute];
        }
    }
    *geometry = (gso_mesh_geometry){
        .primitive = layout->primitive,
        .vertex_count = (int)layout->vertex_count,
        .positions = arrays[GSO_ATTRIBUTE_POSITION],
        .normals = arrays[GSO_ATTRIBUTE_NORMAL],
        .tangents = arrays[GSO_ATTRIBUTE_TANGENT],
        .colors = arrays[GSO_ATTRIBUTE_COLOR],
        .indices = layout->index_count > 0 ? gso_mesh_indices(data) : NULL,
        .index_count = (int)layout->index_count,
        .triangle_count = (int)gso_mesh_triangle_count(layout),
    };
    for (int set = 0; set < GSO_MAX_UV_SETS; set++) {
        geometry->uvs[set] = arrays[GSO_ATTRIBUTE_UV0 + set];
    }
    return GSO_OK;
}

gso_result gso_mesh_read_triangles(gso_context *ctx, gso_mesh mesh, uint32_t *indices,
                                   size_t capacity)
{
    const gso_mesh_data *data = gso_object_get(ctx, &gso_mesh_type, mesh.id);
    if (!data) {
        return gso_scene_last_result(ctx);
    }
    const size_t count = gso_mesh_triangle_count(&data->layout);
    if (count > (indices ? capacity / 3 : 0)) {
        return gso_object_fail(
            ctx, data, GSO_ERROR_INVALID_ARGUMENT,
            "its %zu triangles need three indices each, and there is room for %zu", count,
            indices ? capacity : 0);
    }
    for (size_t triangle = 0; triangle < count; triangle++) {
        gso_mesh_triangle(data, triangle, indices + 3 * triangle);
    }
    return GSO_OK;
}
