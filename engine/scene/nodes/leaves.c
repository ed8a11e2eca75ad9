/* Which leaves a scene's tree of boxes has. */
#include "scene/nodes/deformation.h"

#include "base/error.h"

enum {
    LEAF_VERTICES = 2048, /* drawing about this many costs as much as one more draw call */
    LARGEST_LEAF_SHIFT = 7,
    SMALL_BATCH = 256 /* up to this capacity, instances keep the order they came in */
};

static uint32_t leaf_count_of(const gso_node_batch *batch)
{
    return gso_leaf_count(batch->count, batch->leaf_shift);
}

void gso_leaves_log_box(gso_change_log *log, const gso_node_batch *batch, const gso_bounds *box)
{
    if (!log || (batch->key.flags & GSO_NODE_NO_SHADOW) || gso_bounds_is_empty(box)) {
        return;
    }
    if (log->count < GSO_MOST_LOGGED_BOXES) {
        log->boxes[log->count++] = *box;
    } else {
        gso_bounds_merge(&log->boxes[log->count - 1], box);
    }
}

static void add_leaf(gso_node_batch *batch, uint32_t number)
{
    gso_leaf_tree *leaves = &batch->graph->leaves;
    assert(leaves->count < leaves->capacity && number < batch->leaf_capacity);
    batch->leaves[number] = leaves->count;
    leaves->items[leaves->count] = (gso_leaf){batch->list_index, number};
    gso_box_tree_mark(&leaves->tree, leaves->count++);
}

void gso_leaves_swap(void *user, uint32_t first, uint32_t second)
{
    gso_scene_graph *graph = user;
    gso_leaf *items = graph->leaves.items;
    gso_bounds *boxes = graph->leaves.tree.boxes;
    const gso_leaf moved = items[first];
    const gso_bounds moved_box = boxes[first];
    items[first] = items[second];
    boxes[first] = boxes[second];
    items[second] = moved;
    boxes[second] = moved_box;
    graph->batches[items[first].batch]->leaves[items[first].number] = first;
    graph->batches[moved.batch]->leaves[moved.number] = second;
}

static void remove_leaf(gso_node_batch *batch, uint32_t number)
{
    gso_leaf_tree *leaves = &batch->graph->leaves;
    const uint32_t place = batch->leaves[number];
    const uint32_t last = --leaves->count;
    gso_leaves_swap(batch->graph, place, last);
    gso_leaves_log_box(leaves->log, batch, &leaves->tree.boxes[last]);
    leaves->tree.boxes[last] = gso_bounds_empty();
    gso_box_tree_mark(&leaves->tree, place);
    gso_box_tree_mark(&leaves->tree, last);
}

static int leaf_shift_for(const gso_node_batch *batch)
{
    int shift = 0;
    while (shift < LARGEST_LEAF_SHIFT && batch->capacity > SMALL_BATCH &&
           batch->capacity >> (shift + 1) >= GSO_FEWEST_LEAVES &&
           batch->key.mesh->layout.vertex_count <= (size_t)LEAF_VERTICES >> (shift + 1)) {
        shift++;
    }
    return shift;
}

gso_result gso_leaves_reserve(gso_context *ctx, gso_node_batch *batch)
{
    gso_leaf_tree *leaves = &batch->graph->leaves;
    const int shift = leaf_shift_for(batch);
    const size_t own_count = gso_leaf_count(batch->count + 1, shift);
    const size_t total = leaves->count - leaf_count_of(batch) + own_count;
    GSO_TRY(GSO_GROW(ctx, batch->leaves, batch->leaf_capacity, own_count));
    GSO_TRY(GSO_GROW(ctx, leaves->items, leaves->capacity, total));
    GSO_TRY(gso_box_tree_reserve(ctx, &leaves->tree, total));
    if (shift != batch->leaf_shift) {
        for (uint32_t number = leaf_count_of(batch); number > 0; number--) {
            remove_leaf(batch, number - 1);
        }
        batch->leaf_shift = shift;
        batch->order.sorted_size = 0.0f;
        gso_node_batch_revise(batch);
        for (uint32_t number = 0; number < leaf_count_of(batch); number++) {
            add_leaf(batch, number);
        }
    }
    return GSO_OK;
}

void gso_leaves_add_instance(gso_node_batch *batch)
{
    if (leaf_count_of(batch) > gso_leaf_count(batch->count - 1, batch->leaf_shift)) {
        add_leaf(batch, leaf_count_of(batch) - 1);
    }
}

void gso_leaves_remove_instance(gso_node_batch *batch)
{
    if (leaf_count_of(batch) < gso_leaf_count(batch->count + 1, batch->leaf_shift)) {
        remove_leaf(batch, leaf_count_of(batch));
    }
}

void gso_leaves_touch_all(const gso_node_batch *batch)
{
    for (uint32_t number = 0; number < leaf_count_of(batch); number++) {
        gso_box_tree_mark(&batch->graph->leaves.tree, batch->leaves[number]);
    }
}

void gso_leaves_free(gso_context *ctx, gso_leaf_tree *leaves)
{
    gso_box_tree_free(ctx, &leaves->tree);
    gso_scene_free(ctx, leaves->items);
    gso_scene_free(ctx, leaves->places);
}
