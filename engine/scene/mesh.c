#include "scene/mesh.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"

static void destroy_mesh(gso_context *ctx, void *data)
{
    gso_mesh_data *mesh = data;
    gso_growing_buffer_free(ctx, &mesh->vertices);
    gso_growing_buffer_free(ctx, &mesh->indices);
    gso_table_free(ctx, &mesh->table);
    gso_scene_free(ctx, mesh->bytes);
    gso_scene_free(ctx, mesh->part_bounds);
}

static gso_result upload_afresh(gso_context *ctx, void *data)
{
    gso_mesh_data *mesh = data;
    size_t budget = SIZE_MAX;
    mesh->uploaded = 0;
    return gso_mesh_upload(ctx, mesh, &budget);
}

const gso_object_type gso_mesh_type = {
    .name = "mesh",
    .size = sizeof(gso_mesh_data),
    .destroy = destroy_mesh,
    .restore = upload_afresh,
};

static size_t table_row_size(const gso_mesh_data *mesh)
{
    return mesh->table.width * sizeof(gso_vec4);
}

static size_t upload_size(const gso_mesh_data *mesh)
{
    return mesh->layout.vertex_bytes + mesh->layout.index_bytes +
           gso_table_row_count(&mesh->table) * table_row_size(mesh);
}

bool gso_mesh_is_uploaded(const gso_mesh_data *mesh)
{
    return mesh->uploaded == upload_size(mesh);
}

/* Uploads from the buffer that holds `size` of the mesh's bytes, from `start` on. */
static gso_result upload_bytes(gso_context *ctx, gso_mesh_data *mesh, gso_buffer buffer,
                               size_t start, size_t size, size_t *budget)
{
    if (*budget == 0 || mesh->uploaded >= start + size) {
        return GSO_OK;
    }
    const size_t step = gso_min_size(start + size - mesh->uploaded, *budget);
    GSO_TRY(
        gso_buffer_write(ctx, buffer, mesh->uploaded - start, mesh->bytes + mesh->uploaded, step));
    mesh->uploaded += step;
    *budget -= step;
    return GSO_OK;
}

gso_result gso_mesh_upload(gso_context *ctx, gso_mesh_data *mesh, size_t *budget)
{
    const gso_mesh_layout *layout = &mesh->layout;
    GSO_TRY(upload_bytes(ctx, mesh, mesh->vertices.handle, 0, layout->vertex_bytes, budget));
    GSO_TRY(upload_bytes(ctx, mesh, mesh->indices.handle, layout->vertex_bytes, layout->index_bytes,
                         budget));
    if (*budget == 0 || gso_mesh_is_uploaded(mesh)) {
        return GSO_OK;
    }
    const size_t row_size = table_row_size(mesh);
    const size_t first = (mesh->uploaded - layout->vertex_bytes - layout->index_bytes) / row_size;
    const size_t rows = gso_min_size(gso_table_row_count(&mesh->table) - first, *budget / row_size);
    if (rows > 0) {
        GSO_TRY(gso_table_upload_rows(ctx, &mesh->table, first, rows));
    }
    mesh->uploaded += rows * row_size;
    *budget = gso_mesh_is_uploaded(mesh) ? *budget - rows * row_size : 0;
    return GSO_OK;
}

/* If this fails, the mesh still has its old data, which is uploaded again when it is drawn. */
static gso_result replace_geometry(gso_context *ctx, gso_mesh_data *mesh, const gso_mesh_desc *desc)
{
    const char *label = gso_object_label(mesh);
    gso_mesh_layout layout;
    GSO_TRY(gso_mesh_plan(ctx, desc, label, &layout));
    GSO_TRY(gso_context_check(ctx));
    GSO_TRY(
        GSO_GROW(ctx, mesh->bytes, mesh->byte_capacity, layout.vertex_bytes + layout.index_bytes));
    GSO_TRY(GSO_GROW(ctx, mesh->part_bounds, mesh->part_capacity,
                     layout.joint_count + layout.morph_count));
    mesh->uploaded = 0;
    GSO_TRY(gso_growing_buffer_fit(ctx, &mesh->vertices, GSO_BUFFER_VERTEX, layout.vertex_bytes,
                                   label));
    GSO_TRY(
        gso_growing_buffer_fit(ctx, &mesh->indices, GSO_BUFFER_INDEX, layout.index_bytes, label));
    GSO_TRY(gso_table_reserve(ctx, &mesh->table, layout.table_texels, label));
    mesh->layout = layout;
    mesh->revision++;
    gso_mesh_pack(mesh, desc);
    return GSO_OK;
}

static gso_mesh create_mesh(gso_context *ctx, const gso_mesh_desc *desc, bool deferred)
{
    gso_mesh handle = {0};
    gso_mesh_data *mesh =
        gso_object_create(ctx, &gso_mesh_type, desc->label, desc->internal, &handle.id);
    if (!mesh) {
        return (gso_mesh){0};
    }
    if (replace_geometry(ctx, mesh, desc) != GSO_OK ||
        (!deferred && upload_afresh(ctx, mesh) != GSO_OK)) {
        gso_mesh_destroy(ctx, handle);
        return (gso_mesh){0};
    }
    return handle;
}

gso_mesh gso_mesh_create_deferred(gso_context *ctx, const gso_mesh_desc *desc)
{
    return create_mesh(ctx, desc, true);
}

gso_mesh gso_mesh_create(gso_context *ctx, const gso_mesh_desc *desc)
{
    if (!GSO_DESC_IS_VALID(desc)) {
        GSO_BAD_ARGUMENT(ctx, desc);
        return (gso_mesh){0};
    }
    return create_mesh(ctx, desc, false);
}

gso_result gso_mesh_update(gso_context *ctx, gso_mesh mesh, const gso_mesh_desc *desc)
{
    gso_mesh_data *data = gso_object_get(ctx, &gso_mesh_type, mesh.id);
    if (!data) {
        return gso_scene_last_result(ctx);
    }
    if (!GSO_DESC_IS_VALID(desc)) {
        return GSO_BAD_ARGUMENT(ctx, desc);
    }
    GSO_TRY(replace_geometry(ctx, data, desc));
    return upload_afresh(ctx, data);
}

gso_result gso_mesh_destroy(gso_context *ctx, gso_mesh mesh)
{
    return gso_object_destroy(ctx, &gso_mesh_type, mesh.id);
}

gso_result gso_mesh_get_info(gso_context *ctx, gso_mesh mesh, gso_mesh_info *info)
{
    const gso_mesh_data *data = gso_object_get(ctx, &gso_mesh_type, mesh.id);
    if (!data) {
        return gso_scene_last_result(ctx);
    }
    if (!info) {
        return GSO_BAD_ARGUMENT(ctx, info);
    }
    *info = (gso_mesh_info){
        .primitive = data->layout.primitive,
        .vertex_count = (int)data->layout.vertex_count,
        .index_count = (int)data->layout.index_count,
        .triangle_count = (int)gso_mesh_triangle_count(&data->layout),
        .joint_count = (int)data->layout.joint_count,
        .morph_target_count = (int)data->layout.morph_count,
        .bounds = data->bounds,
        .label = gso_object_label(data),
    };
    return GSO_OK;
}

size_t gso_mesh_element_count(const gso_mesh_layout *layout)
{
    return layout->index_count ? layout->index_count : layout->vertex_count;
}

size_t gso_mesh_triangle_count(const gso_mesh_layout *layout)
{
    const size_t elements = gso_mesh_element_count(layout);
    if (!gso_primitive_has_faces(layout->primitive) || elements < 3) {
        return 0;
    }
    return layout->primitive == GSO_PRIMITIVE_TRIANGLES ? elements / 3 : elements - 2;
}

static uint32_t vertex_of_element(const gso_mesh_data *mesh, size_t element)
{
    const void *indices = mesh->bytes + mesh->layout.vertex_bytes;
    if (mesh->layout.index_count == 0) {
        return (uint32_t)element;
    }
    return mesh->layout.index_type == GSO_INDEX_UINT16 ? ((const uint16_t *)indices)[element]
                                                       : ((const uint32_t *)indices)[element];
}

void gso_mesh_triangle(const gso_mesh_data *mesh, size_t triangle, uint32_t corners[3])
{
    const gso_primitive primitive = mesh->layout.primitive;
    const size_t first = primitive == GSO_PRIMITIVE_TRIANGLES ? 3 * triangle : triangle;
    const size_t swapped = primitive == GSO_PRIMITIVE_TRIANGLE_STRIP ? triangle % 2 : 0;
    corners[0] = vertex_of_element(mesh, primitive == GSO_PRIMITIVE_TRIANGLE_FAN ? 0 : first);
    corners[1] = vertex_of_element(mesh, first + 1 + swapped);
    corners[2] = vertex_of_element(mesh, first + 2 - swapped);
}
