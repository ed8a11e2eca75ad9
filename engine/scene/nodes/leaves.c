/* The leaves of a scene's tree of boxes: which there are, their boxes and their order. */
#include "scene/nodes/deformation.h"

#include "base/error.h"
#include "base/numbers.h"

enum {
    LEAF_VERTICES = 2048, /* drawing about this many costs as much as one more draw call */
    LARGEST_LEAF_SHIFT = 7,
    SMALL_BATCH = 256,         /* up to this capacity, instances keep the order they came in */
    FEWEST_LEAVES = 64,        /* of a larger batch, so that each is a small part of it */
    MOST_KEPT_PLACES = 1 << 18 /* a larger scratch array is freed after use */
};

static uint32_t leaf_count_of(const gso_node_batch *batch)
{
    return gso_leaf_count(batch->count, batch->leaf_shift);
}

static void log_box(gso_change_log *log, const gso_node_batch *batch, const gso_bounds *box)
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

static void swap_leaves(void *user, uint32_t first, uint32_t second)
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
    swap_leaves(batch->graph, place, last);
    log_box(leaves->log, batch, &leaves->tree.boxes[last]);
    leaves->tree.boxes[last] = gso_bounds_empty();
    gso_box_tree_mark(&leaves->tree, place);
    gso_box_tree_mark(&leaves->tree, last);
}

static int leaf_shift_for(const gso_node_batch *batch)
{
    int shift = 0;
    while (shift < LARGEST_LEAF_SHIFT && batch->capacity > SMALL_BATCH &&
           batch->capacity >> (shift + 1) >= FEWEST_LEAVES &&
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

static void refit_leaf(gso_scene_graph *graph, gso_node_batch *batch, uint32_t place)
{
    gso_leaf *leaf = &graph->leaves.items[place];
    gso_bounds *box = &graph->leaves.tree.boxes[place];
    const uint32_t start = leaf->number << batch->leaf_shift;
    leaf->first = batch->first + start;
    leaf->count = (uint32_t)gso_min_size((size_t)1 << batch->leaf_shift,
                                         batch->shown > start ? batch->shown - start : 0);
    log_box(graph->leaves.log, batch, box);
    *box = gso_instances_bounds(batch, leaf->first, leaf->count);
    log_box(graph->leaves.log, batch, box);
    gso_dirty_bits_mark(&graph->instances.dirty, leaf->first, leaf->count);
}

/* Lists in `changed` those batches whose own order matters. */
static void refit_marked_leaves(gso_scene_graph *graph, gso_list *changed)
{
    gso_box_tree *tree = &graph->leaves.tree;
    for (uint32_t i = 0; i < tree->stale_count; i++) {
        const uint32_t place = tree->stale_leaves[i];
        if (place >= graph->leaves.count) {
            continue;
        }
        gso_node_batch *batch = graph->batches[graph->leaves.items[place].batch];
        refit_leaf(graph, batch, place);
        if (changed && batch->leaf_shift > 0) {
            batch->order.changes++;
            if (!batch->in_changed.previous) {
                gso_list_append(changed, &batch->in_changed);
            }
        }
    }
    graph->leaves.order.changes += tree->stale_count;
    gso_box_tree_refit(tree);
}

/* Of `count` boxes: those that `places` name, or without it the first ones. */
static float mean_log_size(const gso_bounds *boxes, const uint32_t *places, size_t count)
{
    double sum = 0.0;
    size_t summed = 0;
    for (size_t i = 0; i < count; i++) {
        const gso_bounds *box = &boxes[places ? places[i] : i];
        if (!gso_bounds_is_empty(box)) {
            sum += gso_bounds_log_size(box);
            summed++;
        }
    }
    return summed > 0 ? (float)(sum / (double)summed) : 0.0f;
}

/* Judging takes as long as there are boxes, so it waits for a share of them to change. */
static bool is_due(gso_order_gauge *gauge, size_t leaf_count)
{
    const bool due = gauge->changes > leaf_count / 16;
    gauge->changes = due ? 0 : gauge->changes;
    return due;
}

static gso_place place_of(const gso_instance *instance, const gso_bounds *box, uint32_t index)
{
    const vec3s center = gso_bounds_is_empty(box) ? gso_mat3x4_position(&instance->world.matrix)
                                                  : gso_bounds_center(box);
    return (gso_place){gso_all_finite(&center, sizeof center) ? center : GLMS_VEC3_ZERO, index};
}

static void swap_instances(void *user, uint32_t first, uint32_t second)
{
    gso_node_batch_swap(user, first, second);
}

static gso_result keep_batch_in_order(gso_context *ctx, gso_node_batch *batch)
{
    gso_scene_graph *graph = batch->graph;
    gso_leaf_tree *leaves = &graph->leaves;
    const uint32_t count = gso_leaf_count(batch->shown, batch->leaf_shift);
    if (!is_due(&batch->order, count) ||
        mean_log_size(leaves->tree.boxes, batch->leaves, count) <= batch->order.sorted_size + 1) {
        return GSO_OK;
    }
    GSO_TRY(GSO_GROW(ctx, leaves->places, leaves->place_capacity, (size_t)batch->shown));
    for (uint32_t i = 0; i < batch->shown; i++) {
        const gso_bounds box = gso_instances_bounds(batch, batch->first + i, 1);
        leaves->places[i] = place_of(&graph->instances.items[batch->first + i], &box, i);
    }
    gso_order_places(leaves->places, batch->shown, (size_t)1 << batch->leaf_shift);
    gso_apply_order(leaves->places, batch->shown, swap_instances, batch);
    refit_marked_leaves(graph, NULL);
    batch->order.sorted_size = mean_log_size(leaves->tree.boxes, batch->leaves, count);
    return GSO_OK;
}

static float mean_branch_size(const gso_leaf_tree *leaves)
{
    return mean_log_size(leaves->tree.boxes + leaves->tree.level_starts[1], NULL,
                         gso_divide_up(leaves->count, GSO_TREE_BRANCHES));
}

static gso_result keep_tree_in_order(gso_context *ctx, gso_scene_graph *graph)
{
    gso_leaf_tree *leaves = &graph->leaves;
    if (leaves->count <= FEWEST_LEAVES || !is_due(&leaves->order, leaves->count) ||
        mean_branch_size(leaves) <= leaves->order.sorted_size + 1) {
        return GSO_OK;
    }
    GSO_TRY(GSO_GROW(ctx, leaves->places, leaves->place_capacity, (size_t)leaves->count));
    for (uint32_t i = 0; i < leaves->count; i++) {
        leaves->places[i] =
            place_of(&graph->instances.items[leaves->items[i].first], &leaves->tree.boxes[i], i);
    }
    gso_order_places(leaves->places, leaves->count, GSO_TREE_BRANCHES);
    gso_apply_order(leaves->places, leaves->count, swap_leaves, graph);
    gso_box_tree_refit_all(&leaves->tree);
    leaves->order.sorted_size = mean_branch_size(leaves);
    return GSO_OK;
}

gso_result gso_leaves_reserve_sorting(gso_context *ctx, gso_scene_graph *graph)
{
    const size_t count = graph->instances.end;
    return GSO_GROW(ctx, graph->leaves.places, graph->leaves.place_capacity,
                    count <= MOST_KEPT_PLACES / 2 ? count : 0);
}

gso_result gso_leaves_update(gso_context *ctx, gso_scene_graph *graph)
{
    gso_leaf_tree *leaves = &graph->leaves;
    if (leaves->tree.stale_count == 0) {
        return GSO_OK;
    }
    gso_instances_tidy(ctx, &graph->instances);
    gso_list changed = {0};
    refit_marked_leaves(graph, &changed);
    gso_result result = GSO_OK;
    while (changed.first) {
        gso_node_batch *batch = GSO_LIST_ITEM(changed.first, gso_node_batch, in_changed);
        gso_list_remove(&changed, &batch->in_changed);
        result = result == GSO_OK ? keep_batch_in_order(ctx, batch) : result;
    }
    result = result == GSO_OK ? keep_tree_in_order(ctx, graph) : result;
    if (leaves->place_capacity > MOST_KEPT_PLACES) {
        gso_scene_free(ctx, leaves->places);
        leaves->places = NULL;
        leaves->place_capacity = 0;
    }
    return result;
}

void gso_leaves_free(gso_context *ctx, gso_leaf_tree *leaves)
{
    gso_box_tree_free(ctx, &leaves->tree);
    gso_scene_free(ctx, leaves->items);
    gso_scene_free(ctx, leaves->places);
}
