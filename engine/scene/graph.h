/* What a scene holds: its nodes, in arrays indexed by the slots of their handles. */
#ifndef GESSO_SCENE_GRAPH_H
#define GESSO_SCENE_GRAPH_H

#include "base/cache.h"
#include "base/handle_pool.h"
#include "scene/batch.h"

#include <gesso/scene.h>

#define GSO_NO_NODE UINT32_MAX

enum {
    GSO_NODE_HIDDEN = 1 << 0,
    GSO_NODE_NO_SHADOW = 1 << 1,
    GSO_NODE_JOINT = 1 << 2,    /* it is or was in a skin */
    GSO_NODE_UNSEEN = 1 << 3,   /* it or an ancestor is hidden */
    GSO_NODE_MIRRORED = 1 << 4, /* its world matrix turns faces inside out */
    GSO_NODE_DIRTY = 1 << 5,    /* those two and its world matrix are out of date */
    GSO_NODE_QUEUED = 1 << 6,   /* its slot is in the dirty list, which outlasts the node */
    GSO_NODE_BATCH_FLAGS = GSO_NODE_NO_SHADOW | GSO_NODE_MIRRORED
};

typedef struct gso_place gso_place;
typedef struct gso_skin gso_skin;
typedef struct gso_rig gso_rig;
typedef struct gso_renderer gso_renderer;

/* What few nodes have. */
typedef struct gso_node_extras {
    char *name;
    gso_light light;
    gso_skin *skin;
    gso_rig *rig;
    float *weights;
    size_t weight_count;
    size_t weight_capacity;
} gso_node_extras;

typedef struct gso_node_data {
    gso_transform local;
    uint32_t parent;
    uint32_t first_child;
    uint32_t next_sibling;
    uint32_t previous_sibling; /* the first child's is the last child */
    gso_node_batch *batch;     /* NULL without a mesh */
    gso_node_extras *extras;
    uint32_t instance; /* in the batch */
    uint32_t layers;
    uint32_t flags;
    uint32_t update_stamp; /* of the last update that left it and its ancestors clean */
} gso_node_data;

typedef struct gso_slot_list {
    uint32_t *slots;
    size_t count;
    size_t capacity;
} gso_slot_list;

typedef struct gso_line_vertex {
    gso_vec3 position;
    gso_color color;
} gso_line_vertex;

struct gso_graph {
    gso_scene handle;
    gso_handle_pool pool;
    gso_node_data *nodes;
    size_t node_capacity;
    gso_mat3x4 *worlds; /* of nodes without a mesh; the others' are in their instances */
    size_t world_capacity;
    gso_slot_list dirty; /* has room for every node */
    uint32_t update_stamp;
    gso_slot_list lights;
    gso_slot_list rigs;

    gso_cache batch_map; /* owns the batches */
    gso_node_batch **batches;
    size_t batch_count;
    size_t batch_capacity;
    gso_place *places; /* scratch for ordering a batch */
    size_t place_capacity;
    gso_bounds bounds;

    bool pose_stale;  /* a joint, a weight or a deformed mesh has changed */
    bool table_stale; /* and `deformations` does not show it yet */
    uint32_t pose_stamp;
    gso_table deformations;

    gso_line_vertex *lines;
    size_t line_vertex_count;
    size_t line_capacity;
    gso_bounds line_bounds;

    gso_renderer *renderer; /* NULL until the scene is drawn */
    uint64_t drawn_nodes;
    uint64_t drawn_triangles;
};

extern const gso_object_type gso_scene_type;

/* A node behind a checked handle. `node` moves when another node is created. */
typedef struct gso_node_place {
    gso_graph *graph;
    gso_node_data *node;
    uint32_t slot;
} gso_node_place;

gso_result gso_graph_resolve(gso_context *ctx, gso_scene scene, gso_graph **graph);
gso_result gso_node_resolve(gso_context *ctx, gso_node node, gso_node_place *place);

/* Checks that a node is alive and in this scene. */
gso_result gso_graph_check_node(gso_context *ctx, const gso_graph *graph, gso_node node);

/* The null node for GSO_NO_NODE. */
gso_node gso_graph_node(const gso_graph *graph, uint32_t slot);

static inline gso_mat3x4 *gso_graph_world(const gso_graph *graph, uint32_t slot)
{
    const gso_node_data *node = &graph->nodes[slot];
    return node->batch ? &node->batch->instances[node->instance].world : &graph->worlds[slot];
}

/* The node after `slot` among `root` and its descendants, parents first; GSO_NO_NODE at the end. */
uint32_t gso_graph_next(const gso_graph *graph, uint32_t root, uint32_t slot);

static inline void gso_graph_mark_dirty(gso_graph *graph, uint32_t slot)
{
    gso_node_data *node = &graph->nodes[slot];
    if (!(node->flags & GSO_NODE_QUEUED)) {
        graph->dirty.slots[graph->dirty.count++] = slot;
    }
    node->flags |= GSO_NODE_DIRTY | GSO_NODE_QUEUED;
}

static inline bool gso_scale_mirrors(gso_vec3 scale)
{
    return (scale.x < 0.0f) ^ (scale.y < 0.0f) ^ (scale.z < 0.0f);
}

/* Brings world matrices and flags up to date; the second also poses skins and refits every box.
 * Neither does GPU work. */
gso_result gso_graph_update_nodes(gso_context *ctx, gso_graph *graph);
gso_result gso_graph_update(gso_context *ctx, gso_graph *graph);

/* Gives a node extras if it has none. */
gso_result gso_node_need_extras(gso_context *ctx, gso_node_data *node);
void gso_node_free_extras(gso_context *ctx, gso_node_data *node);

gso_result gso_slot_list_add(gso_context *ctx, gso_slot_list *list, uint32_t slot);
void gso_slot_list_remove(gso_slot_list *list, uint32_t slot);

#endif
