/* The tree of boxes over a batch, and uploading the leaves that have changed. */
#include "scene/batch.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "scene/deformation.h"
#include "scene/graph.h"

enum {
    BRANCH_SHIFT = 3,
    BRANCHES = 1 << BRANCH_SHIFT,
    LEAF_VERTICES = 2048, /* drawing about this many costs as much as one more draw call */
    LARGEST_LEAF_SHIFT = 7,
    UPLOAD_GAP_BYTES = 16384 /* unchanged bytes that are cheaper to upload than to skip */
};

static int leaf_shift_for(const gso_mesh_data *mesh)
{
    int shift = 0;
    while (shift < LARGEST_LEAF_SHIFT &&
           mesh->layout.vertex_count <= (size_t)LEAF_VERTICES >> (shift + 1)) {
        shift++;
    }
    return shift;
}

void gso_node_batch_invalidate(gso_node_batch *batch, uint8_t state)
{
    for (uint32_t leaf = 0; leaf < batch->level_starts[1]; leaf++) {
        batch->box_states[leaf] |= state;
    }
    batch->state |= state;
}

gso_result gso_node_batch_fit_tree(gso_context *ctx, gso_node_batch *batch)
{
    const int leaf_shift = leaf_shift_for(batch->key.mesh);
    if (batch->tree_capacity == batch->capacity && batch->leaf_shift == leaf_shift) {
        return GSO_OK;
    }
    uint32_t starts[GSO_TREE_MAX_LEVELS + 1] = {0};
    int level_count = 0;
    size_t width = 0;
    do {
        width =
            gso_divide_up(batch->capacity, (size_t)1 << (leaf_shift + BRANCH_SHIFT * level_count));
        starts[level_count + 1] = starts[level_count] + (uint32_t)width;
        level_count++;
    } while (width > 1);

    const size_t box_count = starts[level_count];
    gso_bounds *boxes =
        gso_allocate_zeroed(gso_context_allocator(ctx), box_count, sizeof *boxes + sizeof(uint8_t));
    if (!boxes) {
        return gso_scene_out_of_memory(ctx);
    }
    gso_scene_free(ctx, batch->boxes);
    batch->boxes = boxes;
    batch->box_states = (uint8_t *)(boxes + box_count);
    memcpy(batch->level_starts, starts, sizeof starts);
    batch->level_count = level_count;
    batch->leaf_shift = leaf_shift;
    batch->tree_capacity = batch->capacity;
    gso_node_batch_invalidate(batch, GSO_STALE_BOTH);
    return GSO_OK;
}

gso_bounds gso_node_batch_run_bounds(const gso_graph *graph, const gso_node_batch *batch,
                                     uint32_t first, uint32_t count)
{
    const gso_mesh_data *mesh = batch->key.mesh;
    if (!gso_mesh_deforms(mesh)) {
        return gso_bounds_of_copies(&mesh->bounds, &batch->instances[first].world,
                                    sizeof(gso_instance), count);
    }
    gso_bounds total = gso_bounds_empty();
    for (uint32_t i = first; i < first + count; i++) {
        const gso_bounds posed = gso_deformed_bounds(graph, mesh, &batch->instances[i]);
        gso_bounds_merge(&total, &posed);
    }
    return total;
}

/* The shown instances under a run of boxes, each of which covers 2^shift. */
static uint32_t shown_under(const gso_node_batch *batch, size_t first_box, size_t box_count,
                            int shift)
{
    const size_t first = gso_min_size(first_box << shift, batch->shown);
    return (uint32_t)gso_min_size(box_count << shift, batch->shown - first);
}

static void refit_box(const gso_graph *graph, gso_node_batch *batch, int level, uint32_t index)
{
    gso_bounds *box = &batch->boxes[batch->level_starts[level] + index];
    *box = gso_bounds_empty();
    if (level == 0) {
        const uint32_t count = shown_under(batch, index, 1, batch->leaf_shift);
        if (count > 0) {
            *box = gso_node_batch_run_bounds(graph, batch, index << batch->leaf_shift, count);
        }
        return;
    }
    const uint32_t first = batch->level_starts[level - 1] + index * BRANCHES;
    for (uint32_t child = first; child < first + BRANCHES && child < batch->level_starts[level];
         child++) {
        gso_bounds_merge(box, &batch->boxes[child]);
    }
}

static void refit_stale_boxes(const gso_graph *graph, gso_node_batch *batch)
{
    for (int level = 0; level < batch->level_count; level++) {
        const uint32_t start = batch->level_starts[level];
        const uint32_t end = batch->level_starts[level + 1];
        for (uint32_t index = 0; index < end - start; index++) {
            if (!(batch->box_states[start + index] & GSO_STALE_BOUNDS)) {
                continue;
            }
            refit_box(graph, batch, level, index);
            batch->box_states[start + index] &= GSO_STALE_BUFFER;
            if (level + 1 < batch->level_count) {
                batch->box_states[end + index / BRANCHES] = GSO_STALE_BOUNDS;
            }
        }
    }
    batch->state &= GSO_STALE_BUFFER;
}

static float spread_of(const gso_node_batch *batch)
{
    float spread = 0.0f;
    for (uint32_t i = 0; i < batch->level_starts[batch->level_count]; i++) {
        if (!gso_bounds_is_empty(&batch->boxes[i])) {
            spread += glms_vec3_max(gso_bounds_extent(&batch->boxes[i]));
        }
    }
    return spread;
}

gso_result gso_node_batch_refit(gso_context *ctx, gso_graph *graph, gso_node_batch *batch)
{
    if (!(batch->state & GSO_STALE_BOUNDS)) {
        return GSO_OK;
    }
    refit_stale_boxes(graph, batch);
    const bool several_leaves = batch->shown > 2U << batch->leaf_shift && batch->shown > BRANCHES;
    if (!several_leaves || batch->changes < batch->shown / 32) {
        return GSO_OK;
    }
    batch->changes = 0;
    if (spread_of(batch) > 2.0f * batch->sorted_spread) {
        GSO_TRY(gso_node_batch_reorder(ctx, graph, batch));
        refit_stale_boxes(graph, batch);
        batch->sorted_spread = spread_of(batch);
    }
    return GSO_OK;
}

static gso_result upload_leaves(gso_context *ctx, gso_node_batch *batch, uint32_t first,
                                uint32_t end)
{
    const size_t count = shown_under(batch, first, end - first, batch->leaf_shift);
    if (count > 0) {
        const size_t start = (size_t)first << batch->leaf_shift;
        GSO_TRY(gso_buffer_write(ctx, batch->buffer.handle, start * sizeof(gso_instance),
                                 batch->instances + start, count * sizeof(gso_instance)));
    }
    for (uint32_t leaf = first; leaf < end; leaf++) {
        batch->box_states[leaf] &= GSO_STALE_BOUNDS;
    }
    return GSO_OK;
}

gso_result gso_node_batch_upload(gso_context *ctx, gso_node_batch *batch)
{
    if (!(batch->state & GSO_STALE_BUFFER)) {
        return GSO_OK;
    }
    GSO_TRY(gso_growing_buffer_fit(ctx, &batch->buffer, GSO_BUFFER_VERTEX,
                                   batch->tree_capacity * sizeof(gso_instance), "scene instances"));
    const uint32_t gap = (uint32_t)(UPLOAD_GAP_BYTES / sizeof(gso_instance)) >> batch->leaf_shift;
    uint32_t first = 0;
    uint32_t end = 0;
    for (uint32_t leaf = 0; leaf < batch->level_starts[1]; leaf++) {
        if (!(batch->box_states[leaf] & GSO_STALE_BUFFER)) {
            continue;
        }
        if (first == end || leaf - end > gap) {
            GSO_TRY(upload_leaves(ctx, batch, first, end));
            first = leaf;
        }
        end = leaf + 1;
    }
    GSO_TRY(upload_leaves(ctx, batch, first, end));
    batch->state &= GSO_STALE_BOUNDS;
    return GSO_OK;
}

static gso_result walk_box(const gso_node_batch *batch, const gso_node_batch_visitor *visitor,
                           int level, uint32_t index)
{
    const int shift = batch->leaf_shift + BRANCH_SHIFT * level;
    const uint32_t count = shown_under(batch, index, 1, shift);
    if (count == 0) {
        return GSO_OK;
    }
    const gso_overlap overlap =
        visitor->test(visitor->user, &batch->boxes[batch->level_starts[level] + index]);
    if (overlap == GSO_OUTSIDE) {
        return GSO_OK;
    }
    if (overlap == GSO_INSIDE || level == 0) {
        return visitor->visit(visitor->user, batch, index << shift, count);
    }
    for (uint32_t child = 0; child < BRANCHES; child++) {
        GSO_TRY(walk_box(batch, visitor, level - 1, index * BRANCHES + child));
    }
    return GSO_OK;
}

gso_result gso_node_batch_walk(const gso_node_batch *batch, const gso_node_batch_visitor *visitor)
{
    return walk_box(batch, visitor, batch->level_count - 1, 0);
}
