/* Keeping the leaves' boxes up to date, and the leaves and their instances in a compact order. */
#include "scene/nodes/deformation.h"

#include "base/error.h"
#include "base/numbers.h"

enum {
    MOST_KEPT_PLACES = 1 << 18 /* a larger scratch array is freed after use */
};

static void refit_leaf(gso_scene_graph *graph, gso_node_batch *batch, uint32_t place)
{
    gso_leaf *leaf = &graph->leaves.items[place];
    gso_bounds *box = &graph->leaves.tree.boxes[place];
    const uint32_t start = leaf->number << batch->leaf_shift;
    leaf->first = batch->first + start;
    leaf->count = (uint32_t)gso_min_size((size_t)1 << batch->leaf_shift,
                                         batch->shown > start ? batch->shown - start : 0);
    gso_leaves_log_box(graph->leaves.log, batch, box);
    *box = gso_instances_bounds(batch, leaf->first, leaf->count);
    gso_leaves_log_box(graph->leaves.log, batch, box);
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
    if (leaves->count <= GSO_FEWEST_LEAVES || !is_due(&leaves->order, leaves->count) ||
        mean_branch_size(leaves) <= leaves->order.sorted_size + 1) {
        return GSO_OK;
    }
    GSO_TRY(GSO_GROW(ctx, leaves->places, leaves->place_capacity, (size_t)leaves->count));
    for (uint32_t i = 0; i < leaves->count; i++) {
        leaves->places[i] =
            place_of(&graph->instances.items[leaves->items[i].first], &leaves->tree.boxes[i], i);
    }
    gso_order_places(leaves->places, leaves->count, GSO_TREE_BRANCHES);
    gso_apply_order(leaves->places, leaves->count, gso_leaves_swap, graph);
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
