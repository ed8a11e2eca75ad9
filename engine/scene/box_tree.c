#include "scene/box_tree.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "scene/storage.h"

#include <assert.h>

static uint32_t level_width(const gso_box_tree *tree, int level)
{
    return tree->level_starts[level + 1] - tree->level_starts[level];
}

static gso_bounds bounds_of_children(const gso_box_tree *tree, int level, uint32_t index)
{
    const uint32_t first = tree->level_starts[level - 1] + index * GSO_TREE_BRANCHES;
    const size_t end = gso_min_size(first + GSO_TREE_BRANCHES, tree->level_starts[level]);
    gso_bounds bounds = tree->boxes[first];
    for (uint32_t child = first + 1; child < end; child++) {
        gso_bounds_merge(&bounds, &tree->boxes[child]);
    }
    return bounds;
}

void gso_box_tree_refit_all(gso_box_tree *tree)
{
    for (int level = 1; level < tree->level_count; level++) {
        for (uint32_t index = 0; index < level_width(tree, level); index++) {
            tree->boxes[tree->level_starts[level] + index] = bounds_of_children(tree, level, index);
        }
    }
}

gso_result gso_box_tree_reserve(gso_context *ctx, gso_box_tree *tree, size_t leaf_count)
{
    const size_t old_count = tree->level_starts[1];
    if (leaf_count <= old_count) {
        return GSO_OK;
    }
    const size_t capacity = gso_max_size(leaf_count, old_count + old_count / 2);
    gso_box_tree grown = {.stale_count = tree->stale_count};
    for (size_t width = capacity;; width = gso_divide_up(width, GSO_TREE_BRANCHES)) {
        assert(grown.level_count < GSO_TREE_MAX_LEVELS);
        const uint32_t start = grown.level_starts[grown.level_count];
        grown.level_starts[++grown.level_count] = start + (uint32_t)width;
        if (width == 1) {
            break;
        }
    }
    const size_t box_count = grown.level_starts[grown.level_count];
    grown.boxes = gso_allocate_zeroed(gso_context_allocator(ctx), box_count,
                                      sizeof(gso_bounds) + sizeof(uint32_t) + sizeof(uint8_t));
    if (!grown.boxes) {
        return gso_scene_out_of_memory(ctx);
    }
    grown.stale_leaves = (uint32_t *)(grown.boxes + box_count);
    grown.stale = (uint8_t *)(grown.stale_leaves + box_count);
    for (size_t leaf = 0; leaf < capacity; leaf++) {
        grown.boxes[leaf] = leaf < old_count ? tree->boxes[leaf] : gso_bounds_empty();
    }
    for (uint32_t i = 0; i < tree->stale_count; i++) {
        grown.stale_leaves[i] = tree->stale_leaves[i];
        grown.stale[tree->stale_leaves[i]] = true;
    }
    gso_box_tree_free(ctx, tree);
    *tree = grown;
    gso_box_tree_refit_all(tree);
    return GSO_OK;
}

void gso_box_tree_free(gso_context *ctx, gso_box_tree *tree)
{
    gso_scene_free(ctx, tree->boxes);
    *tree = (gso_box_tree){0};
}

/* The list of stale boxes climbs a level at a time, and never grows. */
void gso_box_tree_refit(gso_box_tree *tree)
{
    for (int level = 1; tree->stale_count > 0; level++) {
        const uint32_t start = tree->level_starts[level];
        uint32_t parent_count = 0;
        for (uint32_t i = 0; i < tree->stale_count; i++) {
            const uint32_t parent = tree->stale_leaves[i] / GSO_TREE_BRANCHES;
            tree->stale[tree->level_starts[level - 1] + tree->stale_leaves[i]] = false;
            if (level < tree->level_count && !tree->stale[start + parent]) {
                tree->stale[start + parent] = true;
                tree->boxes[start + parent] = bounds_of_children(tree, level, parent);
                tree->stale_leaves[parent_count++] = parent;
            }
        }
        tree->stale_count = parent_count;
    }
}

gso_bounds gso_box_tree_bounds(const gso_box_tree *tree)
{
    return tree->boxes ? tree->boxes[tree->level_starts[tree->level_count - 1]]
                       : gso_bounds_empty();
}

static void walk_box(const gso_box_tree *tree, uint32_t leaf_count, const gso_box_visitor *visitor,
                     int level, uint32_t index)
{
    const gso_bounds *box = &tree->boxes[tree->level_starts[level] + index];
    const gso_overlap overlap =
        gso_bounds_is_empty(box) ? GSO_OUTSIDE : visitor->test(visitor->user, box);
    if (overlap == GSO_OUTSIDE) {
        return;
    }
    if (overlap == GSO_INSIDE || level == 0) {
        const int shift = GSO_TREE_BRANCH_SHIFT * level;
        const uint32_t first = index << shift;
        assert(first < leaf_count);
        visitor->visit(visitor->user, first,
                       (uint32_t)gso_min_size((size_t)1 << shift, leaf_count - first));
        return;
    }
    const uint32_t first = index * GSO_TREE_BRANCHES;
    const size_t end = gso_min_size(first + GSO_TREE_BRANCHES, level_width(tree, level - 1));
    for (uint32_t child = first; child < end; child++) {
        walk_box(tree, leaf_count, visitor, level - 1, child);
    }
}

void gso_box_tree_walk(const gso_box_tree *tree, uint32_t leaf_count,
                       const gso_box_visitor *visitor)
{
    assert(tree->stale_count == 0);
    if (leaf_count > 0) {
        walk_box(tree, leaf_count, visitor, tree->level_count - 1, 0);
    }
}

bool gso_box_tree_is_valid(const gso_box_tree *tree)
{
    for (int level = 1; level < tree->level_count; level++) {
        for (uint32_t index = 0; index < level_width(tree, level); index++) {
            const gso_bounds expected = bounds_of_children(tree, level, index);
            const gso_bounds *box = &tree->boxes[tree->level_starts[level] + index];
            if (memcmp(box, &expected, sizeof expected) != 0) {
                return false;
            }
        }
    }
    return true;
}
