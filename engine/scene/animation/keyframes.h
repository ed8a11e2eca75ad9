/* What an animation holds: its channels, in the form that is quickest to sample. */
#ifndef GESSO_SCENE_ANIMATION_KEYFRAMES_H
#define GESSO_SCENE_ANIMATION_KEYFRAMES_H

#include <gesso/animation.h>
#include <gesso/extension.h>

/* The times of keys, which channels share. The last three are set by gso_keyframes_seek(). */
typedef struct gso_timeline {
    const float *times;
    size_t key_count;
    size_t key;     /* the last at or before the time, or the first */
    float amount;   /* of the way to the next key; 0 if there is none */
    float interval; /* between the two */
} gso_timeline;

typedef enum gso_curve {
    GSO_CURVE_STEP,
    GSO_CURVE_LINE,
    GSO_CURVE_ARC,   /* a key is a unit quaternion, and its gso_arc_angle() to the next */
    GSO_CURVE_SPLINE /* a key is an in-tangent, a value and an out-tangent */
} gso_curve;

enum {
    GSO_ARC_KEY_FLOATS = 5
};

typedef struct gso_channel {
    const gso_timeline *timeline;
    const float *keys; /* one float past the last may be read */
    uint32_t node;
    uint16_t width;  /* floats in a value */
    uint16_t stride; /* floats in a key */
    gso_animated_property property;
    gso_curve curve;
} gso_channel;

/* No two are for the same property of a node. */
typedef struct gso_channel_list {
    gso_channel *items;
    size_t count;
} gso_channel_list;

/* Where a channel's node was in the rig that the animation was made for. */
typedef struct gso_channel_source {
    uint64_t name; /* a gso_joint_name() */
    gso_vec3 rest_position;
} gso_channel_source;

/* The channels again, numbered for rigs whose nodes have other names or another order. */
typedef struct gso_renumbering {
    struct gso_renumbering *next;
    uint64_t skeleton; /* those rigs' */
    size_t count;
    gso_channel channels[];
} gso_renumbering;

typedef struct gso_keyframes {
    gso_timeline *timelines;
    size_t timeline_count;
    double duration;
    gso_channel_list channels;
    float *numbers;              /* what the timelines and channels point into */
    gso_channel_source *sources; /* one for each channel, or NULL */
    size_t source_count; /* of the nodes in the rig that those are of; its values follow them */
    gso_renumbering *renumberings;
    gso_animation_event *events; /* in order; their names are in the same allocation */
    size_t event_count;
} gso_keyframes;

extern const gso_object_type gso_animation_type;

/* As gso_animation_create(). The channels' numbers from `joint_count` on are for a rig's values
 * with these names. */
gso_animation gso_animation_create_with_values(gso_context *ctx, const gso_animation_desc *desc,
                                               const uint64_t *value_names);

static inline bool gso_channel_is_for_value(const gso_keyframes *keyframes, size_t channel)
{
    return keyframes->sources && keyframes->channels.items[channel].node >= keyframes->source_count;
}

/* The number of floats in one value. */
size_t gso_channel_width(const gso_animation_channel *channel);

/* A hash; 0 for NULL or "". */
uint64_t gso_joint_name(const char *name);

/* Fills a new animation with these channels, and with its own copy of what they use of `source`.
 * It is left with no sources and no events. */
gso_result gso_keyframes_copy(gso_context *ctx, gso_keyframes *copy, const gso_keyframes *source,
                              gso_channel_list channels);

#endif
