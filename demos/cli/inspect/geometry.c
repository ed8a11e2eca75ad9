/* Counting and measuring what an instance of a model draws. */
#include "../paths.h"
#include "inspect.h"

#include <stdlib.h>

static void add_point(drawn_geometry *sum, gso_vec3 point)
{
    const gso_bounds old = sum->has_bounds ? sum->bounds : (gso_bounds){point, point};
    sum->has_bounds = true;
    sum->bounds = (gso_bounds){gso_vec3_min(old.min, point), gso_vec3_max(old.max, point)};
}

static void add_geometry(drawn_geometry *sum, const drawn_geometry *part)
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
    add_geometry(sum, &(drawn_geometry){1, mesh.triangle_count, mesh.vertex_count});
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

static gso_node_info info_of(gso_context *ctx, gso_node node)
{
    gso_node_info info = {0};
    gso_node_get_info(ctx, node, &info);
    return info;
}

/* A child that was made for a primitive or a copy belongs to its parent. */
static int file_node_of(gso_context *ctx, gso_node node)
{
    const int index = gso_node_metadata(ctx, node, GSO_GLTF_NODE).index;
    return index >= 0 ? index
                      : gso_node_metadata(ctx, info_of(ctx, node).parent, GSO_GLTF_NODE).index;
}

static bool measure_meshes(model_survey *survey)
{
    gso_context *ctx = survey->ctx;
    int count = 0;
    bool ok = gso_node_list_meshes(ctx, survey->root, NULL, 0, &count) == GSO_OK;
    gso_placed_mesh *meshes = resize_array(NULL, (size_t)count + 1, sizeof *meshes);
    ok = ok && gso_node_list_meshes(ctx, survey->root, meshes, count, &count) == GSO_OK;
    for (int index = 0; ok && index < count; index++) {
        const gso_placed_mesh *placed = &meshes[index];
        ok = placed->hidden ||
             add_mesh(ctx, placed, &survey->nodes[file_node_of(ctx, placed->node)].geometry);
    }
    free(meshes);
    return ok;
}

/* Parents first, and without recursion, since a file may nest its nodes millions deep. */
static gso_node next_node(gso_context *ctx, gso_node node)
{
    gso_node_info info = info_of(ctx, node);
    if (info.first_child.id) {
        return info.first_child;
    }
    while (!info.next_sibling.id && info.parent.id) {
        info = info_of(ctx, info.parent);
    }
    return info.next_sibling;
}

bool survey_model(model_survey *survey)
{
    survey->node_count = gso_gltf_metadata(survey->gltf, GSO_GLTF_NODE, 0).count;
    survey->nodes = resize_array(NULL, (size_t)survey->node_count + 1, sizeof *survey->nodes);
    for (int index = 0; index < survey->node_count; index++) {
        survey->nodes[index] = (node_survey){0};
    }
    for (gso_node node = survey->root; node.id; node = next_node(survey->ctx, node)) {
        const int index = gso_node_metadata(survey->ctx, node, GSO_GLTF_NODE).index;
        if (index >= 0) {
            survey->nodes[index].node = node;
        }
    }
    const bool measured = measure_meshes(survey);
    for (int index = 0; index < survey->node_count; index++) {
        add_geometry(&survey->geometry, &survey->nodes[index].geometry);
    }
    return measured;
}
