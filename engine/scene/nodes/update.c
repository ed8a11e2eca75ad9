/* Bringing what follows from a scene's nodes up to date, at a cost that depends on what changed. */
#include "scene/nodes/graph.h"

#include "base/error.h"
#include "base/inlining.h"
#include "base/prefetch.h"
#include "scene/nodes/deformation.h"
#include "scene/nodes/locate.h"

enum {
    LOOK_AHEAD = 32 /* entries of the queue */
};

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

/* Whether a located node has no pose to work out, and is where it belongs among the batches. */
static inline bool is_finished(const gso_node_data *node)
{
    const gso_node_batch *batch = node->batch;
    return !batch || (!gso_mesh_deforms(batch->key.mesh) && batch->key.layers == node->layers &&
                      batch->key.flags == (node->flags & GSO_NODE_BATCH_FLAGS) &&
                      (node->instance < batch->shown) == !(node->flags & GSO_NODE_UNSEEN));
}

static GSO_OUT_OF_LINE gso_result finish(gso_context *ctx, gso_scene_graph *graph, uint32_t slot)
{
    const gso_node_data *node = &graph->nodes[slot];
    const gso_node_batch *batch = node->batch;
    const bool shown = !(node->flags & GSO_NODE_UNSEEN);
    uint32_t flags = node->flags & GSO_NODE_BATCH_FLAGS;
    if (gso_mesh_deforms(batch->key.mesh)) {
        GSO_TRY(shown ? gso_deformation_update(ctx, graph, slot) : GSO_OK);
        flags = (flags & ~(uint32_t)GSO_NODE_MIRRORED) |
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

static GSO_IN_LINE gso_result update_node(gso_context *ctx, gso_scene_graph *graph, uint32_t slot)
{
    gso_node_data *node = &graph->nodes[slot];
    gso_node_locate(graph, node);
    return is_finished(node) ? GSO_OK : finish(ctx, graph, slot);
}

gso_result gso_scene_graph_update_node(gso_context *ctx, gso_scene_graph *graph, uint32_t slot)
{
    return graph->nodes[slot].flags & GSO_NODE_QUEUED ? update_node(ctx, graph, slot) : GSO_OK;
}

gso_result gso_scene_graph_update(gso_context *ctx, gso_scene_graph *graph)
{
    const gso_skin *last_skin = NULL;
    for (size_t done = 0; done < graph->queue_count; done++) {
        if (graph->queue_count - done > (size_t)2 * LOOK_AHEAD) {
            const uint32_t *ahead = graph->queue + done + LOOK_AHEAD;
            GSO_PREFETCH_ENDS(&graph->nodes[ahead[LOOK_AHEAD]]);
            const gso_node_data *sooner = &graph->nodes[ahead[0]];
            GSO_PREFETCH_ENDS(gso_node_world(graph, sooner));
            if (sooner->batch && sooner->extras) {
                GSO_PREFETCH_BYTES(sooner->extras, 2 * (size_t)GSO_CACHE_LINE)
            } else if (sooner->joint_of && sooner->joint_of != last_skin) {
                last_skin = sooner->joint_of;
                GSO_PREFETCH_BYTES(last_skin, 3 * (size_t)GSO_CACHE_LINE)
            }
        }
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
