/* Batches: the nodes that one draw command can cover.
 *
 * A scene keeps the instances of all its batches in one array, which the GPU mirrors, and each
 * batch has a range of it. A range is cut into leaves, and one tree of boxes stands on the leaves
 * of every batch. Culling finds leaves and draws their instances where they are, so moving the
 * camera uploads no node, and moving a node uploads only its leaf.
 *
 * In a small batch a leaf is one instance. A large one is kept in spatial order, and its leaves
 * hold about as many vertices as it takes to pay for a command. */
#ifndef GESSO_SCENE_NODES_BATCH_H
#define GESSO_SCENE_NODES_BATCH_H

#include "scene/assets/material.h"
#include "scene/assets/mesh.h"
#include "scene/dirty_bits.h"
#include "scene/nodes/world.h"
#include "scene/spatial_order.h"

#include <gesso/instances.h>

typedef struct gso_scene_graph gso_scene_graph;

/* What the vertex shader reads for each node. */
typedef struct gso_instance {
    gso_world world;
    uint32_t deformation; /* where its record is among the scene's poses */
    uint16_t tint[4];     /* half floats */
} gso_instance;

static_assert(sizeof(gso_instance) == 4 * GSO_TEXEL_SIZE &&
                  offsetof(gso_instance, world.remainder) == 48 &&
                  offsetof(gso_instance, deformation) == 52 && offsetof(gso_instance, tint) == 56,
              "shaders/scene/instance.glsl has this layout");

typedef enum gso_copy_stream {
    GSO_COPY_POSITIONS,
    GSO_COPY_ROTATIONS,
    GSO_COPY_SCALES,
    GSO_COPY_TINTS,
    GSO_COPY_DATA,
    GSO_COPY_STREAM_COUNT
} gso_copy_stream;

/* The copies of a node's mesh that buffers place. Such a node has a batch to itself. */
typedef struct gso_copies {
    uint32_t count;
    uint8_t stride;
    uint8_t stream_bits;
    gso_bounds bounds;
    gso_buffer_range streams[GSO_COPY_STREAM_COUNT]; /* with handles of its own */
} gso_copies;

typedef struct gso_node_batch_key {
    gso_mesh_data *mesh;
    gso_material_data *material; /* NULL for the default */
    const gso_copies *copies;    /* NULL for most */
    uint32_t layers;
    uint32_t flags; /* of GSO_NODE_BATCH_FLAGS; GSO_NODE_MIRRORED if faces are inside out */
} gso_node_batch_key;

static_assert(sizeof(gso_node_batch_key) == 3 * sizeof(void *) + 2 * sizeof(uint32_t),
              "a cache key must have no padding");

/* Says when an order has decayed, by the mean size of the boxes that depend on it. */
typedef struct gso_order_gauge {
    size_t changes;    /* since it was last judged */
    float sorted_size; /* a gso_bounds_log_size(), just after sorting; 0 before the first time */
} gso_order_gauge;

/* How far a batch's nodes reach, at any level of detail, and however their materials move them. */
typedef struct gso_batch_reach {
    gso_bounds bounds; /* in a node's space, before morphing and skinning */
    float margin;      /* that is in those; a skinned node's box needs it too */
    float radius;      /* of the sphere that a billboard turns in, or 0 */
    float depth_bias;  /* in the world's units */
} gso_batch_reach;

typedef struct gso_node_batch {
    gso_node_batch_key key;
    gso_batch_reach reach;
    uint32_t first; /* in the scene's array: the shown instances, then the hidden ones */
    uint32_t shown;
    uint32_t count;
    uint32_t capacity;
    uint64_t revision; /* its scene's `batch_revision`, as of its own last change */
    uint32_t *leaves;  /* where each of its leaves is in the scene's tree */
    int leaf_shift;
    uint32_t list_index; /* among its scene's batches */
    size_t leaf_capacity;
    gso_order_gauge order;
    gso_link in_array;
    gso_link in_changed;
    gso_mesh mesh; /* these two keep the key's pointers alive */
    gso_material material;
    gso_watcher mesh_watcher;
    gso_watcher material_watcher;
    gso_scene_graph *graph;
} gso_node_batch;

typedef struct gso_instance_array {
    gso_instance *items;
    size_t capacity;
    uint32_t *owners; /* the slot of each one's node */
    size_t owner_capacity;
    uint32_t end;     /* of the last batch's range */
    uint32_t in_use;  /* the sum of the ranges' sizes; the rest below `end` is holes */
    gso_list batches; /* in the order of their ranges */
    gso_dirty_bits dirty;
    gso_vec4 *data; /* each one's; NULL until a node has some or a material reads it */
    size_t data_capacity;
    gso_dirty_bits dirty_data;
} gso_instance_array;

/* `first` and `count` are as of the last update. */
typedef struct gso_leaf {
    uint32_t batch;  /* its list_index */
    uint32_t number; /* among the batch's leaves */
    uint32_t first;  /* in the scene's array */
    uint32_t count;  /* of the shown instances */
} gso_leaf;

enum {
    GSO_MOST_LOGGED_BOXES = 256
};

/* Where things that cast shadows were, and are, that have changed. */
typedef struct gso_change_log {
    gso_bounds boxes[GSO_MOST_LOGGED_BOXES]; /* once it is full, the last grows */
    int count;
} gso_change_log;

typedef struct gso_leaf_tree {
    gso_box_tree tree;
    gso_leaf *items;
    size_t capacity;
    uint32_t count;
    gso_order_gauge order;
    gso_place *places; /* scratch for sorting */
    size_t place_capacity;
    gso_change_log *log; /* optional; its owner reads and empties it */
} gso_leaf_tree;

/* batch.c */

void gso_node_batches_init(gso_context *ctx, gso_scene_graph *graph);
void gso_node_batches_free(gso_context *ctx, gso_scene_graph *graph);

/* Moves a node into the batch for these two, its layers and these flags, keeping its instance.
 * Nothing changes on failure. The node's old `instance` is the caller's to release. */
gso_result gso_node_batch_assign(gso_context *ctx, gso_scene_graph *graph, uint32_t slot,
                                 gso_mesh mesh, gso_material material, uint32_t flags);
void gso_node_batch_remove(gso_scene_graph *graph, uint32_t slot);
void gso_node_batch_set_shown(gso_scene_graph *graph, uint32_t slot, bool shown);

/* Follows a change to its mesh, its material or the layout of its copies. */
void gso_node_batch_follow(gso_node_batch *batch);

/* The indices count from the batch's first instance. */
void gso_node_batch_swap(gso_node_batch *batch, uint32_t first, uint32_t second);

/* instance_array.c */

/* Gives a batch a larger range, which may move it and other batches. */
gso_result gso_instances_grow(gso_context *ctx, gso_node_batch *batch, uint32_t capacity);
gso_result gso_instances_need_data(gso_context *ctx, gso_instance_array *array);

static inline gso_vec4 gso_instance_data(const gso_instance_array *array, uint32_t instance)
{
    return array->data ? array->data[instance] : (gso_vec4){0};
}

/* Without room for data, it must be zero. */
static inline void gso_instance_set_data(gso_instance_array *array, uint32_t instance,
                                         gso_vec4 data)
{
    if (array->data) {
        array->data[instance] = data;
        gso_dirty_bits_mark(&array->dirty_data, instance, 1);
    }
}

void gso_instances_release(gso_node_batch *batch);

/* Closes the holes, if they have become a large part of the array. */
void gso_instances_tidy(gso_context *ctx, gso_instance_array *array);
void gso_instances_free(gso_context *ctx, gso_instance_array *array);

/* reach.c */

gso_batch_reach gso_batch_reach_measure(const gso_node_batch_key *key);

/* copies.c */

/* NULL is ignored. */
void gso_copies_free(gso_context *ctx, gso_copies *copies);

/* leaves.c */

static inline uint32_t gso_leaf_count(uint32_t instance_count, int leaf_shift)
{
    return (instance_count + (1U << leaf_shift) - 1) >> leaf_shift;
}

enum {
    GSO_FEWEST_LEAVES = 64 /* of a large batch, so that each is a small part of it */
};

/* Cuts a batch into leaves that suit its capacity, with room for one more instance. */
gso_result gso_leaves_reserve(gso_context *ctx, gso_node_batch *batch);

/* These follow a rise and a fall of the batch's count by one. */
void gso_leaves_add_instance(gso_node_batch *batch);
void gso_leaves_remove_instance(gso_node_batch *batch);

void gso_leaves_touch_all(const gso_node_batch *batch);
void gso_leaves_free(gso_context *ctx, gso_leaf_tree *leaves);

/* Tells the shadows, if they keep a log, that a caster has left or entered `box`. */
void gso_leaves_log_box(gso_change_log *log, const gso_node_batch *batch, const gso_bounds *box);

/* Exchanges two leaves of the graph that is `user`. */
void gso_leaves_swap(void *user, uint32_t first, uint32_t second);

/* leaf_update.c */

/* Makes room to put any batch back in order, unless the scene is vast. */
gso_result gso_leaves_reserve_sorting(gso_context *ctx, gso_scene_graph *graph);

/* Brings the touched leaves and the boxes above them up to date, and the orders if they decayed. */
gso_result gso_leaves_update(gso_context *ctx, gso_scene_graph *graph);

#endif
