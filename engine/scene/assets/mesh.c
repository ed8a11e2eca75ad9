#include "scene/assets/mesh.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "scene/assets/assets.h"
#include "scene/assets/mesh_levels.h"
#include "scene/assets/tangents.h"

static void destroy_mesh(gso_context *ctx, void *data)
{
    gso_mesh_data *mesh = data;
    gso_mesh_levels_free(ctx, mesh->levels);
    gso_geometry_release(ctx, &mesh->place);
    gso_table_free(ctx, &mesh->table);
    gso_box_tree_free(ctx, &mesh->triangle_tree);
    gso_scene_free(ctx, mesh->bytes);
    gso_scene_free(ctx, mesh->texels);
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
    .restore_early = upload_afresh,
};

static gso_result find_place(gso_context *ctx, gso_mesh_data *mesh, const gso_mesh_layout *layout)
{
    const gso_geometry_place *old = &mesh->place;
    if (old->arena && old->arena->attributes == layout->attributes &&
        layout->vertex_count <= old->vertices.count && layout->index_count <= old->indices.count) {
        return GSO_OK;
    }
    gso_geometry_place place;
    /* Even an empty mesh takes a vertex, which keeps its arena alive. */
    GSO_TRY(gso_geometry_acquire(ctx, layout->attributes, gso_max_size(layout->vertex_count, 1),
                                 layout->index_count, &place));
    gso_geometry_release(ctx, &mesh->place);
    mesh->place = place;
    return GSO_OK;
}

static gso_result replace_data(gso_context *ctx, gso_mesh_data *mesh, const gso_mesh_desc *desc,
                               const gso_mesh_layout *layout)
{
    GSO_TRY(GSO_GROW(ctx, mesh->bytes, mesh->byte_capacity,
                     layout->vertex_bytes + layout->index_count * sizeof(uint32_t)));
    GSO_TRY(GSO_GROW(ctx, mesh->part_bounds, mesh->part_capacity,
                     layout->joint_count + layout->morph_count));
    mesh->uploaded = 0;
    GSO_TRY(gso_table_fit(ctx, &mesh->table, GSO_FORMAT_RGBA32F, layout->table_texels,
                          gso_object_label(mesh)));
    GSO_TRY(GSO_GROW(ctx, mesh->texels, mesh->texel_capacity, layout->table_texels));
    GSO_TRY(find_place(ctx, mesh, layout));
    gso_box_tree_free(ctx, &mesh->triangle_tree);
    mesh->layout = *layout;
    gso_mesh_pack(mesh, desc);
    return GSO_OK;
}

static gso_result replace_with_tangents(gso_context *ctx, gso_mesh_data *mesh,
                                        const gso_mesh_desc *desc)
{
    const gso_allocator *allocator = gso_context_allocator(ctx);
    gso_tangent_groups groups;
    void *memory = NULL;
    if (gso_tangent_groups_find(allocator, desc, desc->tangent_uv_set, &groups)) {
        const uint64_t size = gso_describe_with_tangents(&groups, NULL, NULL);
        memory = size < SIZE_MAX ? gso_allocate(allocator, (size_t)size, 1) : NULL;
    }
    gso_mesh_desc generated;
    if (memory) {
        gso_describe_with_tangents(&groups, memory, &generated);
    }
    gso_tangent_groups_free(allocator, &groups);
    gso_mesh_layout layout;
    gso_result result = memory ? gso_mesh_plan(ctx, &generated, gso_object_label(mesh), &layout)
                               : gso_scene_out_of_memory(ctx);
    if (memory && result == GSO_OK) {
        result = replace_data(ctx, mesh, &generated, &layout);
    }
    gso_deallocate(allocator, memory);
    return result;
}

static bool is_within(const gso_mesh_data *mesh, const void *array)
{
    return (uintptr_t)array - (uintptr_t)mesh->bytes < mesh->byte_capacity;
}

/* An update overwrites the arrays that gso_mesh_get_geometry() lends, so it cannot read them. */
static bool uses_own_arrays(const gso_mesh_data *mesh, const gso_mesh_desc *desc)
{
    bool uses = is_within(mesh, desc->positions) || is_within(mesh, desc->normals) ||
                is_within(mesh, desc->tangents) || is_within(mesh, desc->colors) ||
                is_within(mesh, desc->indices);
    for (int set = 0; set < GSO_MAX_UV_SETS; set++) {
        uses |= is_within(mesh, desc->uvs[set]);
    }
    return uses;
}

/* If this fails, the mesh still has its old data, which is uploaded again when it is drawn. */
static gso_result replace_geometry(gso_context *ctx, gso_mesh_data *mesh, const gso_mesh_desc *desc)
{
    gso_mesh_layout layout;
    GSO_TRY(gso_mesh_plan(ctx, desc, gso_object_label(mesh), &layout));
    GSO_TRY(gso_context_check(ctx));
    if (layout.vertex_count == 0 && mesh->place.arena) {
        layout.attributes = mesh->layout.attributes; /* its place is kept for the next update */
    }
    const gso_result result = desc->generate_tangents && layout.vertex_count > 0
                                  ? replace_with_tangents(ctx, mesh, desc)
                                  : replace_data(ctx, mesh, desc, &layout);
    gso_watchers_notify(&mesh->watchers);
    return result;
}

static gso_mesh create_mesh(gso_context *ctx, const gso_mesh_desc *desc, bool deferred)
{
    gso_mesh handle = {0};
    gso_assets *assets = gso_assets_get(ctx);
    gso_mesh_data *mesh =
        assets ? gso_object_create(ctx, &gso_mesh_type, desc->label, desc->internal, &handle.id)
               : NULL;
    if (!mesh) {
        return (gso_mesh){0};
    }
    mesh->serial = assets->geometry_count++;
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
    if (!GSO_FLAGGED_DESC_IS_VALID(desc)) {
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
    if (!GSO_FLAGGED_DESC_IS_VALID(desc)) {
        return GSO_BAD_ARGUMENT(ctx, desc);
    }
    if (uses_own_arrays(data, desc)) {
        return gso_object_fail(ctx, data, GSO_ERROR_INVALID_ARGUMENT,
                               "it cannot be updated from its own arrays: copy them first");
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
