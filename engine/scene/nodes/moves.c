/* Moving nodes, one at a time or in their thousands. */
#include "scene/nodes/graph.h"

#include "base/error.h"
#include "base/prefetch.h"
#include "scene/nodes/deformation.h"

enum {
    LOOK_AHEAD = 24,        /* nodes */
    MOST_LEFT_BEHIND = 1024 /* past this, a list is taken not to name children after parents */
};

static gso_result check_transform(gso_context *ctx, const gso_scene_graph *graph,
                                  const gso_transform *transform)
{
    return gso_all_finite(transform, sizeof *transform)
               ? GSO_OK
               : gso_object_fail(ctx, graph, GSO_ERROR_INVALID_ARGUMENT,
                                 "a node's transform holds a number that is not finite");
}

/* Gives a node its new world now, while it is in the cache, unless it needs more than that. Its
 * children are the caller's to see to. */
static GSO_IN_LINE bool locate_at_once(gso_scene_graph *graph, const gso_node_data *node,
                                       const gso_transform *transform)
{
    const gso_node_data *parent = node->parent == GSO_NO_NODE ? NULL : &graph->nodes[node->parent];
    const bool mirrored = ((node->flags ^ (parent ? parent->flags : 0U)) & GSO_NODE_MIRRORED) != 0;
    if ((node->flags & GSO_NODE_DIRTY) || mirrored != gso_transform_mirrors(transform)) {
        return false;
    }
    gso_world *world = gso_node_world(graph, node);
    const gso_world *above = parent ? gso_node_world(graph, parent) : NULL;
    if (node->batch) {
        gso_node_batch_touch(graph, node->batch, node->instance);
    }
    gso_joints_moved(graph, node);
    gso_world_compose(world, above, transform);
    return true;
}

/* Replaces `size` bytes of a node's transform. */
static gso_result set_part(gso_context *ctx, gso_node node, size_t offset, const void *part,
                           size_t size)
{
    gso_node_place place;
    GSO_TRY(gso_node_resolve(ctx, node, &place));
    gso_transform transform = place.node->local;
    memcpy((char *)&transform + offset, part, size);
    GSO_TRY(check_transform(ctx, place.graph, &transform));
    place.node->local = transform;
    const bool alone = (place.node->parent & place.node->first_child) == GSO_NO_NODE;
    if (!alone || !locate_at_once(place.graph, place.node, &transform)) {
        gso_scene_graph_mark_dirty(place.graph, place.slot);
    }
    return GSO_OK;
}

gso_result gso_node_set_position(gso_context *ctx, gso_node node, gso_vec3 position)
{
    return set_part(ctx, node, offsetof(gso_transform, position), &position, sizeof position);
}

gso_result gso_node_set_rotation(gso_context *ctx, gso_node node, gso_quat rotation)
{
    return set_part(ctx, node, offsetof(gso_transform, rotation), &rotation, sizeof rotation);
}

gso_result gso_node_set_scale(gso_context *ctx, gso_node node, gso_vec3 scale)
{
    return set_part(ctx, node, offsetof(gso_transform, scale), &scale, sizeof scale);
}

gso_result gso_node_set_transform(gso_context *ctx, gso_node node, gso_transform transform)
{
    return set_part(ctx, node, 0, &transform, sizeof transform);
}

static gso_node_data *data_of(const gso_scene_graph *graph, gso_node node)
{
    return &graph->nodes[gso_handle_slot(node.id)];
}

/* Says how many were not left behind already. */
static inline size_t leave_children_behind(gso_node_data *nodes, const gso_node_data *parent)
{
    size_t count = 0;
    for (uint32_t child = parent->first_child; child != GSO_NO_NODE;
         child = nodes[child].next_sibling) {
        count += !(nodes[child].flags & GSO_NODE_LEFT_BEHIND);
        nodes[child].flags |= GSO_NODE_LEFT_BEHIND;
    }
    return count;
}

/* Marks as dirty the `left` children of these nodes that are still left behind. */
static void mark_left_behind(gso_scene_graph *graph, const gso_node *parents, size_t left)
{
    for (size_t i = 0; left > 0; i++) {
        for (uint32_t child = data_of(graph, parents[i])->first_child; child != GSO_NO_NODE;
             child = graph->nodes[child].next_sibling) {
            if (graph->nodes[child].flags & GSO_NODE_LEFT_BEHIND) {
                graph->nodes[child].flags &= ~(uint32_t)GSO_NODE_LEFT_BEHIND;
                gso_scene_graph_mark_dirty(graph, child);
                left--;
            }
        }
    }
}

/* Where children come after their parents, each node is visited once and none is queued. Waiting
 * for memory is much of that visit, so this asks for a node early, and later for its world. */
static void move_nodes(gso_scene_graph *graph, const gso_node *nodes,
                       const gso_transform *transforms, int count)
{
    size_t left_behind = 0;
    for (int i = 0; i < count; i++) {
        if (count - i > 2 * LOOK_AHEAD) {
            GSO_PREFETCH_ENDS(data_of(graph, nodes[i + 2 * LOOK_AHEAD]));
            GSO_PREFETCH_ENDS(gso_node_world(graph, data_of(graph, nodes[i + LOOK_AHEAD])));
        }
        gso_node_data *node = data_of(graph, nodes[i]);
        node->local = transforms[i];
        left_behind -= (node->flags & GSO_NODE_LEFT_BEHIND) != 0;
        node->flags &= ~(uint32_t)GSO_NODE_LEFT_BEHIND;
        if (left_behind <= MOST_LEFT_BEHIND && locate_at_once(graph, node, &transforms[i])) {
            left_behind += leave_children_behind(graph->nodes, node);
        } else {
            gso_scene_graph_mark_dirty(graph, gso_handle_slot(nodes[i].id));
        }
    }
    mark_left_behind(graph, nodes, left_behind);
}

gso_result gso_nodes_set_transforms(gso_context *ctx, const gso_node *nodes,
                                    const gso_transform *transforms, int count)
{
    if (count == 0) {
        return GSO_OK;
    }
    if (count < 0 || !nodes || !transforms) {
        return nodes && count > 0 ? GSO_BAD_ARGUMENT(ctx, transforms)
                                  : GSO_BAD_ARGUMENT(ctx, nodes);
    }
    gso_scene_graph *graph = NULL;
    GSO_TRY(gso_scene_graph_resolve(ctx, nodes[0].scene, &graph));
    for (int i = 0; i < count; i++) {
        if (gso_handle_check(&graph->pool, nodes[i].id) != GSO_OK) {
            return gso_scene_graph_check_node(ctx, graph, nodes[i]);
        }
    }
    if (!gso_all_finite(transforms, (size_t)count * sizeof *transforms)) {
        return gso_object_fail(ctx, graph, GSO_ERROR_INVALID_ARGUMENT,
                               "one of the transforms holds a number that is not finite");
    }
    move_nodes(graph, nodes, transforms, count);
    return GSO_OK;
}
