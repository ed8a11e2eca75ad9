/* Bringing what follows from a scene's nodes up to date, at a cost that depends on what changed. */
#include "scene/graph.h"

#include "base/error.h"
#include "scene/deformation.h"

uint32_t gso_graph_next(const gso_graph *graph, uint32_t root, uint32_t slot)
{
    if (graph->nodes[slot].first_child != GSO_NO_NODE) {
        return graph->nodes[slot].first_child;
    }
    while (slot != root && graph->nodes[slot].next_sibling == GSO_NO_NODE) {
        slot = graph->nodes[slot].parent;
    }
    return slot == root ? GSO_NO_NODE : graph->nodes[slot].next_sibling;
}

static void inherit_flags(const gso_graph *graph, gso_node_data *node)
{
    const uint32_t inherited_flags = GSO_NODE_UNSEEN | GSO_NODE_MIRRORED;
    uint32_t flags = node->parent == GSO_NO_NODE ? 0 : graph->nodes[node->parent].flags;
    flags |= node->flags & GSO_NODE_HIDDEN ? GSO_NODE_UNSEEN : 0U;
    flags ^= gso_scale_mirrors(node->local.scale) ? GSO_NODE_MIRRORED : 0U;
    node->flags = (node->flags & ~inherited_flags) | (flags & inherited_flags);
}

static gso_result update_membership(gso_context *ctx, gso_graph *graph, uint32_t slot)
{
    const gso_node_data *node = &graph->nodes[slot];
    const gso_node_batch *batch = node->batch;
    if (batch->key.layers != node->layers ||
        batch->key.flags != (node->flags & GSO_NODE_BATCH_FLAGS)) {
        GSO_TRY(gso_node_batch_assign(ctx, graph, slot, batch->mesh, batch->material));
    }
    gso_node_batch_set_shown(graph, slot, !(node->flags & GSO_NODE_UNSEEN));
    gso_node_batch_touch(node->batch, node->instance);
    return GSO_OK;
}

static gso_result update_node(gso_context *ctx, gso_graph *graph, uint32_t slot)
{
    gso_node_data *node = &graph->nodes[slot];
    inherit_flags(graph, node);
    if (node->batch) {
        GSO_TRY(update_membership(ctx, graph, slot));
    }
    const gso_mat3x4 local = gso_mat3x4_from_transform(&node->local);
    *gso_graph_world(graph, slot) =
        node->parent == GSO_NO_NODE
            ? local
            : gso_mat3x4_multiply(gso_graph_world(graph, node->parent), &local);
    graph->pose_stale |= (node->flags & GSO_NODE_JOINT) != 0;
    node->flags &= ~(uint32_t)GSO_NODE_DIRTY;
    return GSO_OK;
}

/* No node is climbed past twice in an update, so a deep tree costs no more than a wide one. */
static uint32_t highest_dirty_ancestor(gso_graph *graph, uint32_t slot)
{
    uint32_t highest = slot;
    while (slot != GSO_NO_NODE && graph->nodes[slot].update_stamp != graph->update_stamp) {
        gso_node_data *node = &graph->nodes[slot];
        highest = node->flags & GSO_NODE_DIRTY ? slot : highest;
        node->update_stamp = graph->update_stamp;
        slot = node->parent;
    }
    return highest;
}

/* After a failure the root is dirty again, so that the next update does it all. */
static gso_result update_subtree(gso_context *ctx, gso_graph *graph, uint32_t root)
{
    for (uint32_t slot = root; slot != GSO_NO_NODE; slot = gso_graph_next(graph, root, slot)) {
        const gso_result result = update_node(ctx, graph, slot);
        if (result != GSO_OK) {
            gso_graph_mark_dirty(graph, root);
            return result;
        }
    }
    return GSO_OK;
}

gso_result gso_graph_update_nodes(gso_context *ctx, gso_graph *graph)
{
    gso_slot_list *dirty = &graph->dirty;
    graph->update_stamp += dirty->count > 0;
    for (size_t i = 0; i < dirty->count; i++) {
        if (graph->nodes[dirty->slots[i]].flags & GSO_NODE_DIRTY) {
            GSO_TRY(update_subtree(ctx, graph, highest_dirty_ancestor(graph, dirty->slots[i])));
        }
    }
    while (dirty->count > 0) {
        graph->nodes[dirty->slots[--dirty->count]].flags &= ~(uint32_t)GSO_NODE_QUEUED;
    }
    return GSO_OK;
}

static gso_result follow_mesh_update(gso_context *ctx, gso_graph *graph, gso_node_batch *batch)
{
    if (batch->mesh_revision != batch->key.mesh->revision ||
        batch->tree_capacity != batch->capacity) {
        GSO_TRY(gso_node_batch_fit_tree(ctx, batch));
        gso_node_batch_invalidate(batch, GSO_STALE_BOUNDS);
        batch->mesh_revision = batch->key.mesh->revision;
        graph->pose_stale |= gso_mesh_deforms(batch->key.mesh);
    }
    return GSO_OK;
}

gso_result gso_graph_update(gso_context *ctx, gso_graph *graph)
{
    GSO_TRY(gso_graph_update_nodes(ctx, graph));
    for (size_t i = 0; i < graph->batch_count; i++) {
        GSO_TRY(follow_mesh_update(ctx, graph, graph->batches[i]));
    }
    gso_deformations_pose(graph);
    graph->bounds = gso_bounds_empty();
    for (size_t i = 0; i < graph->batch_count; i++) {
        GSO_TRY(gso_node_batch_refit(ctx, graph, graph->batches[i]));
        gso_bounds_merge(&graph->bounds, gso_node_batch_bounds(graph->batches[i]));
    }
    return GSO_OK;
}
