/* What a scene holds: its nodes, in an array indexed by the slots of their handles.
 *
 * A change marks a node and its descendants as dirty, and queues them. A query then works out only
 * the nodes that it reads, and a render empties the queue. So each costs what changed. */
#ifndef GESSO_SCENE_NODES_GRAPH_H
#define GESSO_SCENE_NODES_GRAPH_H

#include "base/cache.h"
#include "base/handle_pool.h"
#include "scene/nodes/batch.h"

#include <gesso/scene.h>

#define GSO_NO_NODE UINT32_MAX

enum {
    GSO_NODE_HIDDEN = 1 << 0,
    GSO_NODE_NO_SHADOW = 1 << 1,
    GSO_NODE_UNSEEN = 1 << 2,   /* it or an ancestor is hidden */
    GSO_NODE_MIRRORED = 1 << 3, /* its world matrix turns faces inside out */
    GSO_NODE_DIRTY = 1 << 4,    /* those two and its world are out of date, and its descendants' */
    GSO_NODE_QUEUED = 1 << 5,   /* its slot is in the queue, which outlasts the node */
    GSO_NODE_SHARED_JOINT = 1 << 6, /* its extras list more than one joint */
    GSO_NODE_LEFT_BEHIND = 1 << 7,  /* only within gso_nodes_set_transforms(): its parent moved */
    GSO_NODE_SHADOW_ONLY = 1 << 8,
    GSO_NODE_HAS_ORIGIN = 1 << 9,
    GSO_NODE_ORDER_SHIFT = 16, /* its draw order is a signed byte there */
    GSO_NODE_ORDER = 0xff << GSO_NODE_ORDER_SHIFT,
    /* Those that the nodes of a batch have in common. */
    GSO_NODE_BATCH_FLAGS =
        GSO_NODE_NO_SHADOW | GSO_NODE_SHADOW_ONLY | GSO_NODE_MIRRORED | GSO_NODE_ORDER
};

static inline int gso_draw_order_in(uint32_t flags)
{
    const int byte = (int)((flags & GSO_NODE_ORDER) >> GSO_NODE_ORDER_SHIFT);
    return byte > INT8_MAX ? byte - (UINT8_MAX + 1) : byte;
}

typedef struct gso_skin gso_skin;
typedef struct gso_node_driver gso_node_driver;
typedef struct gso_node_decal gso_node_decal;
typedef struct gso_node_origin gso_node_origin;

/* What a layer above keeps on a node or a scene. It is the first member of that layer's struct. */
typedef struct gso_attachment_base {
    void (*destroy)(gso_context *ctx, struct gso_attachment_base *attachment);
} gso_attachment_base;

/* What few nodes have. What a pose needs comes first. */
typedef struct gso_node_extras {
    uint32_t slot;
    gso_skin *skin;
    gso_link in_skin;
    gso_range record; /* among the scene's poses */
    float *weights;
    size_t weight_count;
    size_t weight_capacity;
    gso_list joints;        /* those in skins that it is */
    uint32_t name_position; /* among the nodes of its name */
    char *name;
    gso_attachment_base *rig;
    gso_node_driver *driver;
    gso_copies *copies;
    gso_node_decal *decal;
    gso_link in_lights;
    gso_light light;
} gso_node_extras;

typedef struct gso_node_data {
    gso_transform local;
    uint32_t flags;
    uint32_t instance; /* in the batch, or without one in `worlds` */
    uint32_t parent;
    uint32_t first_child;
    uint32_t next_sibling;
    uint32_t previous_sibling; /* the first child's is the last child */
    gso_node_batch *batch;     /* NULL without a mesh */
    gso_skin *joint_of;        /* the skin of the first joint that its extras list, or NULL */
    gso_node_extras *extras;
    uint32_t layers;
} gso_node_data;

/* Of the nodes without a mesh. One that is not in use holds the next such in its `remainder`. */
typedef struct gso_world_array {
    gso_world *items;
    size_t capacity;
    uint32_t count;
    uint32_t first_free;
} gso_world_array;

/* Joint matrices and morph weights, which the GPU mirrors. deformation.h describes them. */
typedef struct gso_pose_array {
    gso_vec4 *texels;
    size_t capacity;
    gso_range_allocator ranges;
    gso_dirty_bits dirty;
} gso_pose_array;

typedef struct gso_line_vertex {
    gso_vec3 position;
    gso_color color;
} gso_line_vertex;

struct gso_scene_graph {
    gso_scene handle;
    gso_handle_pool pool;
    gso_node_data *nodes;
    size_t node_capacity;
    gso_world_array worlds;
    uint32_t *queue; /* these two have room for every node */
    size_t queue_count;
    size_t queue_capacity;
    uint32_t *path; /* scratch */
    size_t path_capacity;
    gso_node_origin *origins; /* by slot, as far as the last node that has had one */
    size_t origin_capacity;

    gso_cache names;
    gso_list lights; /* in the order they were given */
    int light_count;
    gso_list rigs;
    gso_list drivers;
    /* The pixels by which a driven node may reach past its box, in the latest view. */
    float overhang;
    double time;
    gso_list decals; /* in the order they were given */
    size_t decal_count;
    struct gso_decal_image *decal_images;
    size_t decal_image_count;
    size_t decal_image_capacity;

    gso_cache batch_map; /* owns the batches */
    gso_node_batch **batches;
    size_t batch_count;
    size_t batch_capacity;
    /* Rises when a batch comes, goes or grows, or its mesh or its material's features change. */
    uint64_t batch_revision;
    gso_instance_array instances;
    gso_leaf_tree leaves;
    gso_pose_array poses;
    gso_cache bind_poses;

    gso_line_vertex *lines;
    size_t line_vertex_count;
    size_t line_capacity;
    gso_bounds line_bounds;

    gso_attachment_base *renderer; /* NULL until the scene is drawn */
    uint64_t drawn_nodes;
    uint64_t drawn_triangles;
    uint64_t drawn_shadow_tiles;
    int shadowed_lamps;
    int lamps_past_budget;
};

extern const gso_object_type gso_scene_type;

/* A node behind a checked handle. `node` moves when another node is created. */
typedef struct gso_node_place {
    gso_scene_graph *graph;
    gso_node_data *node;
    uint32_t slot;
} gso_node_place;

gso_result gso_scene_graph_resolve(gso_context *ctx, gso_scene scene, gso_scene_graph **graph);
gso_result gso_node_resolve(gso_context *ctx, gso_node node, gso_node_place *place);
gso_result gso_node_resolve_with_mesh(gso_context *ctx, gso_node node, gso_node_place *place);

/* Checks that a node is alive and in this scene. */
gso_result gso_scene_graph_check_node(gso_context *ctx, const gso_scene_graph *graph,
                                      gso_node node);

/* The null node for GSO_NO_NODE. */
gso_node gso_scene_graph_node(const gso_scene_graph *graph, uint32_t slot);

static inline gso_instance *gso_node_instance(const gso_scene_graph *graph,
                                              const gso_node_data *node)
{
    return &graph->instances.items[node->batch->first + node->instance];
}

/* As last worked out. */
static inline gso_world *gso_node_world(const gso_scene_graph *graph, const gso_node_data *node)
{
    return node->batch ? &gso_node_instance(graph, node)->world
                       : &graph->worlds.items[node->instance];
}

static inline void gso_node_batch_revise(gso_node_batch *batch)
{
    batch->revision = ++batch->graph->batch_revision;
}

/* Notes that an instance has changed. The index counts from the batch's first. */
static inline void gso_node_batch_touch(gso_scene_graph *graph, const gso_node_batch *batch,
                                        uint32_t index)
{
    gso_box_tree_mark(&graph->leaves.tree, batch->leaves[index >> batch->leaf_shift]);
}

/* The node after `slot` among `root` and its descendants, parents first; GSO_NO_NODE at the end. */
uint32_t gso_scene_graph_next(const gso_scene_graph *graph, uint32_t root, uint32_t slot);

/* Whether a slot is `root` or one of its descendants. */
bool gso_scene_graph_is_within(const gso_scene_graph *graph, uint32_t slot, uint32_t root);

/* For a node whose pose or batch may have changed, though it has not moved. */
static inline void gso_scene_graph_enqueue(gso_scene_graph *graph, uint32_t slot)
{
    gso_node_data *node = &graph->nodes[slot];
    if (!(node->flags & GSO_NODE_QUEUED)) {
        node->flags |= GSO_NODE_QUEUED;
        graph->queue[graph->queue_count++] = slot;
    }
}

void gso_scene_graph_mark_subtree(gso_scene_graph *graph, uint32_t root);

static inline void gso_scene_graph_mark_dirty(gso_scene_graph *graph, uint32_t slot)
{
    if (!(graph->nodes[slot].flags & GSO_NODE_DIRTY)) {
        gso_scene_graph_mark_subtree(graph, slot);
    }
}

/* The first brings one node's world and flags up to date, and the second its pose and batch too.
 * The third does that for every node, and refits the tree. None does GPU work. */
const gso_world *gso_scene_graph_locate(gso_scene_graph *graph, uint32_t slot);
gso_result gso_scene_graph_update_node(gso_context *ctx, gso_scene_graph *graph, uint32_t slot);
gso_result gso_scene_graph_update(gso_context *ctx, gso_scene_graph *graph);

/* Around every mesh that is not hidden, as of the last update. */
static inline gso_bounds gso_scene_graph_bounds(const gso_scene_graph *graph)
{
    return gso_box_tree_bounds(&graph->leaves.tree);
}

/* A null mesh removes the mesh. */
gso_result gso_scene_graph_set_mesh(gso_context *ctx, gso_scene_graph *graph, uint32_t slot,
                                    gso_mesh mesh, gso_material material);

/* With the parent, layers and flags of `desc`, which must be valid, and nothing else of it. */
gso_result gso_scene_graph_add_node(gso_context *ctx, gso_scene_graph *graph,
                                    const gso_node_desc *desc, gso_node *handle);

/* Gives a node extras if it has none. */
gso_result gso_node_need_extras(gso_context *ctx, gso_scene_graph *graph, uint32_t slot);
void gso_node_free_extras(gso_context *ctx, gso_scene_graph *graph, uint32_t slot);

#endif
