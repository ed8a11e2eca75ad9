/* Rigs: the nodes that animations move, and their poses.
 *
 * A rig may also have values, such as a colour, which a layer above gives meaning to. They are
 * numbered after its nodes, and each is mixed as a node that has only morph weights. */
#ifndef GESSO_SCENE_ANIMATION_RIG_H
#define GESSO_SCENE_ANIMATION_RIG_H

#include "scene/animation/tracks.h"
#include "scene/nodes/graph.h"

enum {
    GSO_PROPERTY_COUNT = GSO_ANIMATE_WEIGHTS + 1,
    GSO_MOST_MASKS = GSO_MOST_ENTRIES + 1 /* one for each entry, and one to compare with them */
};

typedef struct gso_pose {
    gso_transform *transforms; /* one for each node; the weights are in the same allocation */
    float *weights;
} gso_pose;

typedef struct gso_rig_node {
    uint32_t first_weight; /* in a pose */
    uint32_t weight_count;
    uint8_t was_animated; /* each has a bit for a property */
    uint8_t in_residue;
} gso_rig_node;

/* What a plain frame does not read. */
typedef struct gso_rig_joint {
    uint64_t name; /* a gso_joint_name() */
    uint8_t bound; /* while channels are renumbered, a bit for each property that has one */
    bool is_bent;  /* by a reach or a look, from one rotation to the other */
    gso_quat unbent;
    gso_quat bent;
} gso_rig_joint;

typedef struct gso_rig_root {
    bool is_on;
    bool vertical;
    bool turning;
    bool report_only;
    size_t node;
    gso_vec3 up; /* the owner's Y, in the space of that node's parent */
    gso_root_motion taken;
} gso_rig_root;

typedef struct gso_rig_value {
    uint64_t name;    /* odd, as a gso_joint_name() is. Only channels of this name reach it */
    uint64_t node_id; /* whose weight in a mask it has */
    const float *rest;
    uint32_t width;
} gso_rig_value;

/* It is called as a pose is made, for each value that is animated or has just ceased to be. */
typedef struct gso_value_writer {
    void (*write)(void *user, size_t index, const float *value);
    void *user;
} gso_value_writer;

typedef struct gso_rig_values {
    const gso_rig_value *items;
    size_t count;
    gso_value_writer writer; /* its user must outlive the rig */
} gso_rig_values;

/* Two hash tables, whose slots hold the index of the first node with a key, or `node_count`. */
typedef struct gso_rig_lookup {
    uint32_t *by_id; /* both are in this allocation */
    uint32_t *by_name;
    size_t slot_count;
} gso_rig_lookup;

typedef struct gso_mixer gso_mixer;

typedef struct gso_rig {
    gso_attachment_base base;
    uint32_t owner;
    gso_mixer *mixer;
    gso_rig_node *nodes;
    gso_rig_joint *joints;
    uint16_t *masks;
    gso_rig_lookup lookup;
    uint64_t skeleton; /* a hash of its nodes' names */
    size_t weight_count;
    gso_pose rest;
    /* When fades outnumber the entries, the pose that the oldest leaves behind, as a difference
     * that dies away. */
    gso_pose residue;
    double residue_life;
    double residue_seconds_left;
    gso_rig_root root;
    size_t first_value;
    gso_value_writer writer;

    gso_link in_scene; /* what a crowd needs starts here */
    gso_scene_graph *graph;
    size_t node_count;   /* with its values */
    double step_seconds; /* of the latest advance, without their sign */
    bool is_solo;        /* one entry made its last pose alone, and will until a track is set */
    bool is_bent;
    gso_tracks tracks;
    uint64_t node_ids[]; /* null where one is skipped */
} gso_rig;

/* gso_node_set_rig(), with values. */
gso_result gso_rig_create(gso_context *ctx, gso_node owner, const gso_node *nodes, int count,
                          const gso_rig_values *values);

/* The rig that `owner` has. */
gso_result gso_rig_resolve(gso_context *ctx, gso_node owner, gso_rig **rig);

/* The node at `index` in it. */
gso_result gso_rig_get_node(gso_context *ctx, gso_node owner, size_t index, gso_node *node);

static inline bool gso_rig_has_node(const gso_rig *rig, size_t index)
{
    return index < rig->node_count &&
           gso_handle_check(&rig->graph->pool, rig->node_ids[index]) == GSO_OK;
}

/* lookup.c */

gso_result gso_rig_lookup_create(gso_context *ctx, gso_rig *rig);

/* The index of the first node or value of a name; `node_count` if there is none. */
size_t gso_rig_index_of_name(const gso_rig *rig, uint64_t name);

/* The index of the node in a slot; `node_count` if it is not in the rig. */
size_t gso_rig_index_of(const gso_rig *rig, uint32_t slot);

/* The same for a node that a desc gives as `field`, which is refused unless it is in the rig. */
gso_result gso_rig_find_joint(gso_context *ctx, const gso_rig *rig, gso_node joint,
                              const char *field, size_t *index);

/* rig.c: from a node's space to an ancestor's, or to the world's if it has no such ancestor. */
gso_mat4 gso_matrix_within(const gso_scene_graph *graph, uint32_t slot, uint32_t ancestor);

/* posing.c: these give the nodes the pose of the tracks, and mark those that change. The second is
 * for a rig that `is_solo`. */
void gso_rig_pose(gso_rig *rig);
void gso_rig_pose_solo(gso_rig *rig);

/* kinematics.c: undoes reaches and looks. */
void gso_rig_unbend(gso_rig *rig);

/* retarget.c: the channels of an animation, numbered for this rig. */
gso_result gso_rig_bind(gso_context *ctx, const gso_rig *rig, gso_keyframes *keyframes,
                        gso_channel_list *channels);

/* root_travel.c: what an entry's root joint has travelled and turned by at a time, in the space of
 * its parent. It leaves the keyframes at that time. */
typedef struct gso_root_travel {
    gso_vec3 offset;
    gso_quat turn;
    gso_vec3 start;
    bool has_channels;
} gso_root_travel;

gso_root_travel gso_root_travel_at(const gso_rig *rig, const gso_track_entry *entry, double time);

/* root_motion.c: follows the entries' latest step. */
void gso_rig_take_root_motion(gso_rig *rig);

#endif
