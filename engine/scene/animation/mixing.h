/* From the entries of a rig's tracks to one pose. The rigs of a context take turns with one mixer,
 * which so stays in the cache however large a crowd is. */
#ifndef GESSO_SCENE_ANIMATION_MIXING_H
#define GESSO_SCENE_ANIMATION_MIXING_H

#include "scene/animation/rig.h"

/* A layer is the mixed entries, or those of one other track. Its mean is taken first, and then laid
 * over the pose by its total weight. */
typedef struct gso_mixer_node {
    float pose[GSO_ANIMATE_WEIGHTS][4]; /* position, rotation and scale */
    float layer[GSO_ANIMATE_WEIGHTS][4];
    float totals[GSO_PROPERTY_COUNT];
    uint8_t in_pose; /* each has a bit for a property. Those not in the pose are at rest */
    uint8_t in_layer;
} gso_mixer_node;

typedef struct gso_mixer_weights {
    float *items;
    size_t capacity;
} gso_mixer_weights;

struct gso_mixer {
    size_t rig_count;
    gso_mixer_node *nodes;
    size_t node_capacity;
    gso_mixer_weights pose;
    gso_mixer_weights layer;
    gso_mixer_weights sample;
};

/* Gives a rig the context's mixer, with room for it. That is freed when the last rig leaves. */
gso_result gso_mixer_attach(gso_context *ctx, gso_rig *rig);
void gso_mixer_detach(gso_context *ctx, const gso_rig *rig);

/* Leaves the rig's pose in the mixer. */
void gso_rig_mix(const gso_rig *rig);

/* additive.c: the steps of that which add differences to the pose. */
void gso_rig_add_track(const gso_rig *rig, int track);
void gso_rig_add_residue(const gso_rig *rig);

/* The residue becomes the difference between the poses that are mixed at these two calls. */
void gso_rig_start_residue(gso_rig *rig);
void gso_rig_finish_residue(gso_rig *rig, double life);

/* Makes room for one more entry, and leaves the pose as it is. */
void gso_rig_make_room(gso_context *ctx, gso_rig *rig);

/* The floats of a position, rotation or scale. */
static inline void *gso_transform_part(gso_transform *transform, gso_animated_property property)
{
    if (property == GSO_ANIMATE_ROTATION) {
        return &transform->rotation;
    }
    return property == GSO_ANIMATE_POSITION ? &transform->position : &transform->scale;
}

/* The floats of any property of a node, as mixed so far. */
static inline const void *gso_mixed_value(const gso_rig *rig, size_t index,
                                          gso_animated_property property)
{
    const gso_mixer_node *node = &rig->mixer->nodes[index];
    const bool in_pose = node->in_pose >> property & 1;
    if (property == GSO_ANIMATE_WEIGHTS) {
        return (in_pose ? rig->mixer->pose.items : rig->rest.weights) +
               rig->nodes[index].first_weight;
    }
    return in_pose ? node->pose[property]
                   : gso_transform_part(&rig->rest.transforms[index], property);
}

#endif
