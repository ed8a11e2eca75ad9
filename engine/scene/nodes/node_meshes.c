/* The meshes under a node, and where they are. */
#include "scene/nodes/deformation.h"

#include "base/error.h"

static gso_placed_mesh placed_mesh(gso_context *ctx, const gso_scene_graph *graph, uint32_t slot)
{
    const gso_node_data *node = &graph->nodes[slot];
    return (gso_placed_mesh){
        .node = gso_scene_graph_node(graph, slot),
        .mesh = {gso_object_lend(ctx, node->batch->mesh.id)},
        .world = gso_from_mat4s(gso_mat3x4_to_mat4(&gso_node_world(graph, node)->matrix)),
        .hidden = (node->flags & GSO_NODE_UNSEEN) != 0,
        .mirrored = gso_deformation_mirrors(node),
        .deforms = gso_mesh_deforms(node->batch->key.mesh),
    };
}

gso_result gso_node_list_meshes(gso_context *ctx, gso_node root, gso_placed_mesh *meshes,
                                int capacity, int *count)
{
    gso_node_place place;
    GSO_TRY(gso_node_resolve(ctx, root, &place));
    if (capacity < 0 || (capacity > 0 && !meshes)) {
        return GSO_BAD_ARGUMENT(ctx, meshes);
    }
    if (!count) {
        return GSO_BAD_ARGUMENT(ctx, count);
    }
    int found = 0;
    for (uint32_t slot = place.slot; slot != GSO_NO_NODE;
         slot = gso_scene_graph_next(place.graph, place.slot, slot)) {
        GSO_TRY(gso_scene_graph_update_node(ctx, place.graph, slot));
        if (place.graph->nodes[slot].batch && found++ < capacity) {
            meshes[found - 1] = placed_mesh(ctx, place.graph, slot);
        }
    }
    *count = found;
    return GSO_OK;
}

gso_result gso_node_read_positions(gso_context *ctx, gso_node node, gso_vec3 *positions,
                                   size_t capacity)
{
    gso_node_place place;
    GSO_TRY(gso_node_resolve(ctx, node, &place));
    GSO_TRY(gso_scene_graph_update_node(ctx, place.graph, place.slot));
    const gso_node_batch *batch = place.node->batch;
    if (!batch) {
        return gso_object_fail(ctx, place.graph, GSO_ERROR_INVALID_ARGUMENT,
                               "the node has no mesh");
    }
    const gso_mesh_data *mesh = batch->key.mesh;
    if (mesh->layout.vertex_count > (positions ? capacity : 0)) {
        return gso_object_fail(ctx, mesh, GSO_ERROR_INVALID_ARGUMENT,
                               "it has %zu vertices, and there is room for %zu",
                               mesh->layout.vertex_count, positions ? capacity : 0);
    }
    const uint32_t instance = batch->first + place.node->instance;
    for (uint32_t vertex = 0; vertex < mesh->layout.vertex_count; vertex++) {
        positions[vertex] = gso_from_vec3s(
            gso_deformed_position(place.graph, mesh, instance, vertex, (gso_precise_point){0}));
    }
    return GSO_OK;
}
