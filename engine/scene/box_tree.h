/* A bounding volume hierarchy over an array of boxes, its leaves. It has no pointers: a box covers
 * eight that follow each other on the level below. So it is as good as the leaves' order, which
 * spatial_order.h improves. */
#ifndef GESSO_SCENE_BOX_TREE_H
#define GESSO_SCENE_BOX_TREE_H

#include "scene/geometry.h"

enum {
    GSO_TREE_BRANCH_SHIFT = 3,
    GSO_TREE_BRANCHES = 1 << GSO_TREE_BRANCH_SHIFT,
    GSO_TREE_MAX_LEVELS = 12
};

/* Starts zeroed. */
typedef struct gso_box_tree {
    gso_bounds *boxes; /* the leaves, then each level above them; those not in use are empty */
    uint8_t *stale;    /* for each box */
    uint32_t *stale_leaves;
    uint32_t stale_count;
    uint32_t level_starts[GSO_TREE_MAX_LEVELS + 1]; /* so [1] is how many leaves it has room for */
    int level_count;
} gso_box_tree;

/* Keeps the leaves, and their marks. */
gso_result gso_box_tree_reserve(gso_context *ctx, gso_box_tree *tree, size_t leaf_count);
void gso_box_tree_free(gso_context *ctx, gso_box_tree *tree);

/* Lists a leaf in `stale_leaves`, once. The owner sets those boxes, and then refits. */
static inline void gso_box_tree_mark(gso_box_tree *tree, uint32_t leaf)
{
    if (!tree->stale[leaf]) {
        tree->stale[leaf] = true;
        tree->stale_leaves[tree->stale_count++] = leaf;
    }
}

/* Brings the boxes above the marked leaves up to date, and clears the marks. */
void gso_box_tree_refit(gso_box_tree *tree);

/* The same for every box. It leaves the marks. */
void gso_box_tree_refit_all(gso_box_tree *tree);

gso_bounds gso_box_tree_bounds(const gso_box_tree *tree);

typedef struct gso_box_visitor {
    gso_overlap (*test)(void *user, const gso_bounds *box); /* never given an empty box */
    void (*visit)(void *user, uint32_t first_leaf, uint32_t count);
    void *user;
} gso_box_visitor;

/* Visits, in order, those of the first `leaf_count` leaves that are not outside. Under a box that
 * is inside, empty leaves are visited too. */
void gso_box_tree_walk(const gso_box_tree *tree, uint32_t leaf_count,
                       const gso_box_visitor *visitor);

/* For assertions: whether every box is that of the boxes under it. */
bool gso_box_tree_is_valid(const gso_box_tree *tree);

#endif
