/* The tree of boxes over a batch, the spatial order that keeps them small, and uploading. */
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
    GRID_CELLS = 1024,
    UPLOAD_GAP_BYTES = 16384,   /* unchanged bytes that are cheaper to upload than to skip */
    LARGEST_KEPT_SORT = 1 << 19 /* items */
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

/* Puts two zero bits after each of the ten bits of a grid coordinate. */
static uint32_t spread_bits(float coordinate)
{
    uint32_t bits = (uint32_t)gso_min_float(GRID_CELLS - 1, gso_max_float(0.0f, coordinate));
    bits = (bits | bits << 16) & 0x030000FFU;
    bits = (bits | bits << 8) & 0x0300F00FU;
    bits = (bits | bits << 4) & 0x030C30C3U;
    return (bits | bits << 2) & 0x09249249U;
}

static void write_morton_keys(const gso_node_batch *batch, gso_sort_item *items)
{
    const gso_bounds *bounds = gso_node_batch_bounds(batch);
    const float scale = 0.5f * GRID_CELLS / fmaxf(glms_vec3_max(gso_bounds_extent(bounds)), 1e-20f);
    const vec3s center = gso_bounds_center(&batch->key.mesh->bounds);
    for (uint32_t i = 0; i < batch->shown; i++) {
        const vec3s position = gso_mat3x4_apply(&batch->instances[i].world, center, 1.0f);
        const vec3s cell = glms_vec3_scale(glms_vec3_sub(position, gso_vec3s(bounds->min)), scale);
        const uint32_t key =
            spread_bits(cell.x) | spread_bits(cell.y) << 1 | spread_bits(cell.z) << 2;
        items[i] = (gso_sort_item){key, i};
    }
}

/* Follows each cycle of the permutation, so that no second array is needed. */
static void reorder(gso_graph *graph, gso_node_batch *batch, gso_sort_item *items)
{
    for (uint32_t start = 0; start < batch->shown; start++) {
        const gso_instance displaced = batch->instances[start];
        for (uint32_t to = start; items[to].index != to;) {
            const uint32_t from = items[to].index;
            batch->instances[to] = from == start ? displaced : batch->instances[from];
            graph->nodes[batch->instances[to].node].instance = to;
            items[to].index = to;
            to = from;
        }
    }
}

static gso_result sort_spatially(gso_context *ctx, gso_graph *graph, gso_node_batch *batch)
{
    GSO_TRY(GSO_GROW(ctx, graph->sort_items, graph->sort_capacity, 2 * (size_t)batch->shown));
    write_morton_keys(batch, graph->sort_items);
    gso_sort_items(graph->sort_items, batch->shown);
    reorder(graph, batch, graph->sort_items);
    if (graph->sort_capacity > LARGEST_KEPT_SORT) {
        gso_scene_free(ctx, graph->sort_items);
        graph->sort_items = NULL;
        graph->sort_capacity = 0;
    }
    gso_node_batch_invalidate(batch, GSO_STALE_BOTH);
    refit_stale_boxes(graph, batch);
    batch->sorted_spread = spread_of(batch);
    return GSO_OK;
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
    const bool decayed = spread_of(batch) > 1.5f * batch->sorted_spread;
    return decayed ? sort_spatially(ctx, graph, batch) : GSO_OK;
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
