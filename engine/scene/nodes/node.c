/* Adding and destroying nodes, and their places in the tree. */
#include "scene/nodes/graph.h"

#include "base/error.h"
#include "scene/nodes/decals.h"
#include "scene/nodes/deformation.h"
#include "scene/nodes/drivers.h"
#include "scene/nodes/names.h"
#include "scene/nodes/origins.h"

void gso_node_free_extras(gso_context *ctx, gso_scene_graph *graph, uint32_t slot)
{
    gso_node_extras *extras = graph->nodes[slot].extras;
    if (!extras) {
        return;
    }
    graph->light_count -= extras->light.type != GSO_LIGHT_NONE;
    gso_list_remove(&graph->lights, &extras->in_lights);
    if (extras->rig) {
        extras->rig->destroy(ctx, extras->rig);
    }
    gso_node_set_driver(ctx, graph, slot, NULL);
    gso_node_decal_free(ctx, graph, extras->decal);
    gso_copies_free(ctx, extras->copies);
    gso_skin_detach(ctx, graph, extras);
    gso_joints_release(&graph->nodes[slot]);
    gso_ranges_release(&graph->poses.ranges, &extras->record);
    gso_names_remove(ctx, graph, extras);
    gso_scene_free(ctx, extras->weights);
    gso_scene_free(ctx, extras);
    graph->nodes[slot].extras = NULL;
}

static gso_result reserve_world(gso_context *ctx, gso_world_array *worlds)
{
    return GSO_GROW(ctx, worlds->items, worlds->capacity, (size_t)worlds->count + 1);
}

static uint32_t add_world(gso_world_array *worlds, gso_world world)
{
    uint32_t index = worlds->first_free;
    if (index == GSO_NO_NODE) {
        index = worlds->count++;
    } else {
        worlds->first_free = worlds->items[index].remainder;
    }
    worlds->items[index] = world;
    return index;
}

static void release_world(gso_world_array *worlds, uint32_t index)
{
    worlds->items[index].remainder = worlds->first_free;
    worlds->first_free = index;
}

gso_result gso_scene_graph_set_mesh(gso_context *ctx, gso_scene_graph *graph, uint32_t slot,
                                    gso_mesh mesh, gso_material material)
{
    gso_node_data *node = &graph->nodes[slot];
    const gso_node_data before = *node;
    if (mesh.id) {
        const uint32_t flags =
            before.batch ? before.batch->key.flags : node->flags & GSO_NODE_BATCH_FLAGS;
        GSO_TRY(gso_node_batch_assign(ctx, graph, slot, mesh, material, flags));
        if (!before.batch) {
            release_world(&graph->worlds, before.instance);
        }
    } else if (before.batch) {
        GSO_TRY(reserve_world(ctx, &graph->worlds));
        const uint32_t world = add_world(&graph->worlds, *gso_node_world(graph, node));
        gso_node_batch_remove(graph, slot);
        node->instance = world;
    }
    return GSO_OK;
}

static void link_to_parent(gso_scene_graph *graph, uint32_t slot, uint32_t parent)
{
    gso_node_data *node = &graph->nodes[slot];
    node->parent = parent;
    node->next_sibling = GSO_NO_NODE;
    node->previous_sibling = slot;
    if (parent == GSO_NO_NODE) {
        return;
    }
    const uint32_t first = graph->nodes[parent].first_child;
    if (first == GSO_NO_NODE) {
        graph->nodes[parent].first_child = slot;
        return;
    }
    node->previous_sibling = graph->nodes[first].previous_sibling;
    graph->nodes[node->previous_sibling].next_sibling = slot;
    graph->nodes[first].previous_sibling = slot;
}

static void unlink_from_parent(gso_scene_graph *graph, uint32_t slot)
{
    const gso_node_data *node = &graph->nodes[slot];
    if (node->parent == GSO_NO_NODE) {
        return;
    }
    gso_node_data *parent = &graph->nodes[node->parent];
    const uint32_t follower =
        node->next_sibling == GSO_NO_NODE ? parent->first_child : node->next_sibling;
    graph->nodes[follower].previous_sibling = node->previous_sibling;
    if (parent->first_child == slot) {
        parent->first_child = node->next_sibling;
    } else {
        graph->nodes[node->previous_sibling].next_sibling = node->next_sibling;
    }
}

static void destroy_childless(gso_context *ctx, gso_scene_graph *graph, uint32_t slot)
{
    gso_node_data *node = &graph->nodes[slot];
    unlink_from_parent(graph, slot);
    if (node->batch) {
        gso_node_batch_remove(graph, slot);
    } else {
        release_world(&graph->worlds, node->instance);
    }
    gso_node_free_extras(ctx, graph, slot);
    gso_node_drop_origin(ctx, graph, slot);
    node->flags &= GSO_NODE_QUEUED;
    gso_handle_release(&graph->pool, gso_handle_at(&graph->pool, slot));
}

gso_result gso_node_destroy(gso_context *ctx, gso_node node)
{
    if (!node.id) {
        return GSO_OK;
    }
    gso_node_place root;
    GSO_TRY(gso_node_resolve(ctx, node, &root));
    const gso_node_data *nodes = root.graph->nodes;
    const uint32_t above_root = root.node->parent;
    for (uint32_t slot = root.slot; slot != above_root;) {
        const uint32_t child = nodes[slot].first_child;
        const uint32_t next = child != GSO_NO_NODE ? child : nodes[slot].parent;
        if (child == GSO_NO_NODE) {
            destroy_childless(ctx, root.graph, slot);
        }
        slot = next;
    }
    return GSO_OK;
}

gso_result gso_scene_graph_add_node(gso_context *ctx, gso_scene_graph *graph,
                                    const gso_node_desc *desc, gso_node *handle)
{
    const uint32_t old_slot_count = graph->pool.slot_count;
    const size_t needed = (size_t)old_slot_count + 1;
    GSO_TRY(GSO_GROW(ctx, graph->nodes, graph->node_capacity, needed));
    GSO_TRY(GSO_GROW(ctx, graph->queue, graph->queue_capacity, needed));
    GSO_TRY(GSO_GROW(ctx, graph->path, graph->path_capacity, needed));
    GSO_TRY(reserve_world(ctx, &graph->worlds));
    const uint64_t id = gso_handle_acquire(&graph->pool);
    if (!id) {
        return needed > 1U << GSO_HANDLE_SLOT_BITS
                   ? gso_object_fail(ctx, graph, GSO_ERROR_LIMIT, "it is full, with %u nodes",
                                     (unsigned)graph->pool.live_count)
                   : gso_scene_out_of_memory(ctx);
    }
    const uint32_t slot = gso_handle_slot(id);
    uint32_t flags = slot < old_slot_count ? graph->nodes[slot].flags : 0;
    flags |= desc->hidden ? GSO_NODE_HIDDEN : 0U;
    flags |= desc->casts_no_shadow ? GSO_NODE_NO_SHADOW : 0U;
    flags |= desc->shadow_only ? GSO_NODE_SHADOW_ONLY : 0U;
    graph->nodes[slot] = (gso_node_data){
        .instance = add_world(&graph->worlds, (gso_world){0}),
        .first_child = GSO_NO_NODE,
        .layers = desc->layers ? desc->layers : 1,
        .flags = flags,
    };
    link_to_parent(graph, slot, desc->parent.id ? gso_handle_slot(desc->parent.id) : GSO_NO_NODE);
    gso_scene_graph_mark_dirty(graph, slot);
    *handle = (gso_node){id, graph->handle};
    return GSO_OK;
}

bool gso_node_is_alive(gso_context *ctx, gso_node node)
{
    gso_scene_graph *graph = NULL;
    return ctx && gso_object_is_alive(ctx, node.scene.id) &&
           gso_scene_graph_resolve(ctx, node.scene, &graph) == GSO_OK &&
           gso_handle_check(&graph->pool, node.id) == GSO_OK;
}

gso_result gso_node_set_parent(gso_context *ctx, gso_node node, gso_node parent)
{
    gso_node_place child;
    GSO_TRY(gso_node_resolve(ctx, node, &child));
    uint32_t parent_slot = GSO_NO_NODE;
    if (parent.id) {
        GSO_TRY(gso_scene_graph_check_node(ctx, child.graph, parent));
        parent_slot = gso_handle_slot(parent.id);
    }
    if (gso_scene_graph_is_within(child.graph, parent_slot, child.slot)) {
        return gso_object_fail(ctx, child.graph, GSO_ERROR_INVALID_ARGUMENT,
                               "a node cannot be its own ancestor");
    }
    unlink_from_parent(child.graph, child.slot);
    link_to_parent(child.graph, child.slot, parent_slot);
    gso_scene_graph_mark_dirty(child.graph, child.slot);
    return GSO_OK;
}
