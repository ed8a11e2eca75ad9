/* Batches: the nodes that can be drawn in one call, as an array that mirrors a vertex buffer.
 *
 * The array is kept in spatial order and cut into leaves of a few instances, under a tree of boxes.
 * Culling walks the tree and draws runs of the array where they are, so moving the camera uploads
 * nothing, and moving a node uploads only its leaf. */
#ifndef GESSO_SCENE_BATCH_H
#define GESSO_SCENE_BATCH_H

#include "scene/geometry.h"
#include "scene/material.h"
#include "scene/mesh.h"

typedef struct gso_graph gso_graph;

/* What the vertex shader reads for each node. */
typedef struct gso_instance {
    gso_mat3x4 world;
    uint16_t tint[4];     /* half floats */
    uint32_t deformation; /* where its record is in the scene's table */
    uint32_t node;        /* its slot */
} gso_instance;

typedef struct gso_node_batch_key {
    gso_mesh_data *mesh;
    gso_material_data *material; /* NULL for the default */
    uint32_t layers;
    uint32_t flags; /* GSO_NODE_BATCH_FLAGS */
} gso_node_batch_key;

enum {
    GSO_STALE_BOUNDS = 1,
    GSO_STALE_BUFFER = 2,
    GSO_STALE_BOTH = 3,
    GSO_TREE_MAX_LEVELS = 10
};

typedef struct gso_node_batch {
    gso_node_batch_key key;
    gso_mesh mesh; /* these two keep the key's pointers alive */
    gso_material material;
    size_t list_index; /* in its scene's list */

    gso_instance *instances; /* the shown ones, then the hidden ones */
    size_t capacity;
    uint32_t count;
    uint32_t shown;
    gso_growing_buffer buffer;

    gso_bounds *boxes; /* the leaves, then each level above them */
    uint8_t *box_states;
    uint32_t level_starts[GSO_TREE_MAX_LEVELS + 1];
    int level_count;
    int leaf_shift;
    uint8_t state;        /* all the leaves' states together */
    size_t tree_capacity; /* the two facts that the tree was laid out for */
    uint32_t mesh_revision;
    size_t changes;      /* since the order was last judged */
    float sorted_spread; /* the sum of the boxes' sizes just after sorting */
} gso_node_batch;

/* Notes that an instance has changed. */
static inline void gso_node_batch_touch(gso_node_batch *batch, uint32_t index)
{
    batch->box_states[index >> batch->leaf_shift] = GSO_STALE_BOTH;
    batch->state = GSO_STALE_BOTH;
    batch->changes++;
}

void gso_node_batches_init(gso_context *ctx, gso_graph *graph);
void gso_node_batches_free(gso_context *ctx, gso_graph *graph);

/* Moves a node into the batch for these two and its own flags and layers, keeping its instance.
 * Nothing changes on failure. */
gso_result gso_node_batch_assign(gso_context *ctx, gso_graph *graph, uint32_t slot, gso_mesh mesh,
                                 gso_material material);
void gso_node_batch_remove(gso_graph *graph, uint32_t slot);
void gso_node_batch_set_shown(gso_graph *graph, uint32_t slot, bool shown);

/* Lays the tree out for the batch's capacity and mesh, if it is not already. */
gso_result gso_node_batch_fit_tree(gso_context *ctx, gso_node_batch *batch);

/* Brings the boxes up to date, and the order too if it has decayed. */
gso_result gso_node_batch_refit(gso_context *ctx, gso_graph *graph, gso_node_batch *batch);

/* Puts the shown instances in spatial order, and leaves the boxes stale. */
gso_result gso_node_batch_reorder(gso_context *ctx, gso_graph *graph, gso_node_batch *batch);

/* Marks every instance as changed, with a combination of the GSO_STALE flags. */
void gso_node_batch_invalidate(gso_node_batch *batch, uint8_t state);
gso_result gso_node_batch_upload(gso_context *ctx, gso_node_batch *batch);

/* The box around a run of instances, and around all that are shown. */
gso_bounds gso_node_batch_run_bounds(const gso_graph *graph, const gso_node_batch *batch,
                                     uint32_t first, uint32_t count);
static inline const gso_bounds *gso_node_batch_bounds(const gso_node_batch *batch)
{
    return &batch->boxes[batch->level_starts[batch->level_count - 1]];
}

typedef struct gso_node_batch_visitor {
    gso_overlap (*test)(void *user, const gso_bounds *box);
    gso_result (*visit)(void *user, const gso_node_batch *batch, uint32_t first, uint32_t count);
    void *user;
} gso_node_batch_visitor;

/* Visits, in order, the runs of shown instances whose boxes are not outside. */
gso_result gso_node_batch_walk(const gso_node_batch *batch, const gso_node_batch_visitor *visitor);

#endif
