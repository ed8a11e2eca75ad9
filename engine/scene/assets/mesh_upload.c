/* Moving a mesh to its place on the GPU, as much at a time as a budget allows. */
#include "scene/assets/mesh.h"

#include "base/error.h"
#include "base/numbers.h"

typedef struct mesh_upload {
    gso_context *ctx;
    gso_mesh_data *mesh;
    size_t *budget;
    size_t part_start; /* in the terms of `uploaded` */
} mesh_upload;

bool gso_mesh_is_uploaded(const gso_mesh_data *mesh)
{
    const gso_mesh_layout *layout = &mesh->layout;
    return mesh->uploaded == layout->vertex_bytes + layout->index_count * sizeof(uint32_t) +
                                 layout->table_texels * GSO_TEXEL_SIZE;
}

/* Moves on to the next part of the mesh, and returns the elements of it to upload now. */
static gso_range next_elements(mesh_upload *upload, size_t count, size_t element_size)
{
    const size_t start = upload->part_start;
    const size_t uploaded = upload->mesh->uploaded;
    upload->part_start += count * element_size;
    if (uploaded < start || uploaded >= upload->part_start) {
        return (gso_range){0};
    }
    const size_t first = (uploaded - start) / element_size;
    return (gso_range){(uint32_t)first,
                       (uint32_t)gso_min_size(count - first, *upload->budget / element_size)};
}

static gso_result charge(const mesh_upload *upload, size_t size, gso_result result)
{
    if (result == GSO_OK) {
        upload->mesh->uploaded += size;
        *upload->budget -= size;
    }
    return result;
}

static gso_result upload_attribute(mesh_upload *upload, gso_attribute attribute)
{
    const gso_mesh_data *mesh = upload->mesh;
    const size_t size = gso_attribute_size(attribute);
    const gso_range range = next_elements(upload, mesh->layout.vertex_count, size);
    return charge(
        upload, range.count * size,
        gso_buffer_write(upload->ctx, mesh->place.arena->vertices[attribute].handle,
                         (mesh->place.vertices.first + range.first) * size,
                         mesh->bytes + mesh->layout.offsets[attribute] + range.first * size,
                         range.count * size));
}

static void shift_indices(uint32_t *indices, uint32_t count, uint32_t amount)
{
    for (uint32_t i = 0; i < count; i++) {
        indices[i] += amount;
    }
}

/* They are shifted where they are, since an update that has got this far must not run out of
 * memory: the old geometry is gone. */
static gso_result upload_indices(mesh_upload *upload)
{
    const gso_mesh_data *mesh = upload->mesh;
    const gso_range range = next_elements(upload, mesh->layout.index_count, sizeof(uint32_t));
    if (range.count == 0) {
        return GSO_OK;
    }
    uint32_t *indices = (uint32_t *)(void *)(mesh->bytes + mesh->layout.vertex_bytes) + range.first;
    shift_indices(indices, range.count, mesh->place.vertices.first);
    const size_t size = range.count * sizeof *indices;
    const gso_result result = gso_buffer_write(
        upload->ctx, mesh->place.arena->indices.handle,
        (mesh->place.indices.first + range.first) * sizeof *indices, indices, size);
    shift_indices(indices, range.count, 0U - mesh->place.vertices.first);
    return charge(upload, size, result);
}

static gso_result upload_table(mesh_upload *upload)
{
    const gso_mesh_data *mesh = upload->mesh;
    const gso_range range = next_elements(upload, mesh->layout.table_texels, GSO_TEXEL_SIZE);
    if (range.count == 0) {
        return GSO_OK;
    }
    return charge(upload, (size_t)range.count * GSO_TEXEL_SIZE,
                  gso_table_write(upload->ctx, &mesh->table, range.first, range.count,
                                  mesh->texels + range.first));
}

gso_result gso_mesh_upload(gso_context *ctx, gso_mesh_data *mesh, size_t *budget)
{
    if (mesh->layout.vertex_count == 0) {
        return GSO_OK;
    }
    mesh_upload upload = {ctx, mesh, budget};
    for (gso_attribute attribute = 0; attribute < GSO_ATTRIBUTE_COUNT; attribute++) {
        if (mesh->layout.attributes & 1U << attribute) {
            GSO_TRY(upload_attribute(&upload, attribute));
        }
    }
    GSO_TRY(upload_indices(&upload));
    GSO_TRY(upload_table(&upload));
    *budget = gso_mesh_is_uploaded(mesh) ? *budget : 0;
    return GSO_OK;
}
