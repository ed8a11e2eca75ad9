/* Bringing what follows from a scene's nodes up to date, at a cost that depends on what changed. */
#include "scene/nodes/graph.h"

#include "base/error.h"
#include "base/inlining.h"
#include "scene/nodes/deformation.h"

static inline uint32_t next_after_descendants(const gso_scene_graph *graph, uint32_t root,
                                              uint32_t slot)
{
    while (slot != root && graph->nodes[slot].next_sibling == GSO_NO_NODE) {
        slot = graph->nodes[slot].parent;
    }
    return slot == root ? GSO_NO_NODE : graph->nodes[slot].next_sibling;
}

uint32_t gso_scene_graph_next(const gso_scene_graph *graph, uint32_t root, uint32_t slot)
{
    const uint32_t child = graph->nodes[slot].first_child;
    return child != GSO_NO_NODE ? child : next_after_descendants(graph, root, slot);
}

/* The climb cannot be longer than the root has descendants, so counting those ends it early. */
bool gso_scene_graph_is_within(const gso_scene_graph *graph, uint32_t slot, uint32_t root)
{
    for (uint32_t counted = root; slot != root; slot = graph->nodes[slot].parent) {
        counted = gso_scene_graph_next(graph, root, counted);
        if (slot == GSO_NO_NODE || counted == GSO_NO_NODE) {
            return false;
        }
    }
    return true;
}

void gso_scene_graph_mark_subtree(gso_scene_graph *graph, uint32_t root)
{
    for (uint32_t slot = root; slot != GSO_NO_NODE;) {
        gso_node_data *node = &graph->nodes[slot];
        const bool was_clean = !(node->flags & GSO_NODE_DIRTY);
        if (was_clean) {
            node->flags |= GSO_NODE_DIRTY;
            gso_scene_graph_enqueue(graph, slot);
            gso_joints_moved(graph, node);
        }
        slot = was_clean && node->first_child != GSO_NO_NODE
                   ? node->first_child
                   : next_after_descendants(graph, root, slot);
    }
}

static GSO_IN_LINE void locate_under_parent(gso_scene_graph *graph, gso_node_data *node)
{
    const gso_node_data *parent = node->parent == GSO_NO_NODE ? NULL : &graph->nodes[node->parent];
    const uint32_t inherited = GSO_NODE_UNSEEN | GSO_NODE_MIRRORED;
    uint32_t flags = parent ? parent->flags : 0;
    assert(!(flags & GSO_NODE_DIRTY));
    flags |= node->flags & GSO_NODE_HIDDEN ? GSO_NODE_UNSEEN : 0U;
    flags ^= gso_scale_mirrors(node->local.scale) ? GSO_NODE_MIRRORED : 0U;
    node->flags = (node->flags & ~(inherited | GSO_NODE_DIRTY)) | (flags & inherited);
    gso_world_compose(gso_node_world(graph, node), parent ? gso_node_world(graph, parent) : NULL,
                      &node->local);
    if (node->batch) {
        gso_node_batch_touch(graph, node->batch, node->instance);
    }
}

static inline bool is_dirty(const gso_scene_graph *graph, uint32_t slot)
{
    return slot != GSO_NO_NODE && (graph->nodes[slot].flags & GSO_NODE_DIRTY);
}

static GSO_OUT_OF_LINE void locate_with_ancestors(gso_scene_graph *graph, uint32_t slot)
{
    size_t length = 0;
    for (; is_dirty(graph, slot); slot = graph->nodes[slot].parent) {
        graph->path[length++] = slot;
    }
    while (length > 0) {
        locate_under_parent(graph, &graph->nodes[graph->path[--length]]);
    }
}

static GSO_IN_LINE void locate(gso_scene_graph *graph, gso_node_data *node)
{
    if (node->flags & GSO_NODE_DIRTY) {
        if (is_dirty(graph, node->parent)) {
            locate_with_ancestors(graph, node->parent);
        }
        locate_under_parent(graph, node);
    }
}

const gso_world *gso_scene_graph_locate(gso_scene_graph *graph, uint32_t slot)
{
    locate(graph, &graph->nodes[slot]);
    return gso_node_world(graph, &graph->nodes[slot]);
}

static GSO_IN_LINE gso_result update_node(gso_context *ctx, gso_scene_graph *graph, uint32_t slot)
{
    gso_node_data *node = &graph->nodes[slot];
    locate(graph, node);
    const gso_node_batch *batch = node->batch;
    if (!batch) {
        return GSO_OK;
    }
    const bool shown = !(node->flags & GSO_NODE_UNSEEN);
    uint32_t flags = node->flags & (GSO_NODE_NO_SHADOW | GSO_NODE_MIRRORED);
    if (gso_mesh_deforms(batch->key.mesh)) {
        GSO_TRY(shown ? gso_deformation_update(ctx, graph, slot) : GSO_OK);
        flags = (node->flags & GSO_NODE_NO_SHADOW) |
                (gso_deformation_mirrors(node) ? GSO_NODE_MIRRORED : 0U);
    }
    if (batch->key.layers != node->layers || batch->key.flags != flags) {
        GSO_TRY(gso_node_batch_assign(ctx, graph, slot, batch->mesh, batch->material, flags));
    }
    if (shown != (node->instance < node->batch->shown)) {
        gso_node_batch_set_shown(graph, slot, shown);
    }
    return GSO_OK;
}

gso_result gso_scene_graph_update_node(gso_context *ctx, gso_scene_graph *graph, uint32_t slot)
{
    return graph->nodes[slot].flags & GSO_NODE_QUEUED ? update_node(ctx, graph, slot) : GSO_OK;
}

gso_result gso_scene_graph_update(gso_context *ctx, gso_scene_graph *graph)
{
    for (size_t done = 0; done < graph->queue_count; done++) {
        const uint32_t slot = graph->queue[done];
        const gso_result result = update_node(ctx, graph, slot);
        if (result != GSO_OK) {
            graph->queue_count -= done;
            memmove(graph->queue, graph->queue + done, graph->queue_count * sizeof slot);
            return result;
        }
        graph->nodes[slot].flags &= ~(uint32_t)GSO_NODE_QUEUED;
    }
    graph->queue_count = 0;
    return gso_leaves_update(ctx, graph);
}
