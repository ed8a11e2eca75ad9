/* Animation: keyframes that move nodes, and the skins and morph weights that bend meshes. A model
 * from model.h comes with all of this set up:
 *
 *     gso_node_play(ctx, fox, &(gso_play_desc){.animation = run, .fade = 0.3});
 *     gso_scene_advance(ctx, scene, delta_time);
 */
#ifndef GESSO_ANIMATION_H
#define GESSO_ANIMATION_H

#include <gesso/scene.h>

GSO_BEGIN_DECLARATIONS

/* Keyframes, which any number of rigs can play at their own times. */
typedef struct gso_animation {
    uint64_t id;
} gso_animation;

typedef enum gso_animated_property {
    GSO_ANIMATE_POSITION = 0, /* 3 floats in a value */
    GSO_ANIMATE_ROTATION = 1, /* 4 */
    GSO_ANIMATE_SCALE = 2,    /* 3 */
    GSO_ANIMATE_WEIGHTS = 3   /* `weight_count` */
} gso_animated_property;

typedef enum gso_interpolation {
    GSO_INTERPOLATE_LINEAR = 0, /* spherical for rotations */
    GSO_INTERPOLATE_STEP = 1,
    GSO_INTERPOLATE_CUBIC = 2 /* each key has an in-tangent, a value and an out-tangent */
} gso_interpolation;

typedef struct gso_animation_channel {
    int node; /* an index into the rig; a channel whose node is missing does nothing */
    gso_animated_property property;
    gso_interpolation interpolation;
    int key_count;
    const float *times; /* seconds, never decreasing */
    const float *values;
    int weight_count;
    uint64_t reserved[2];
} gso_animation_channel;

typedef struct gso_animation_desc {
    const gso_animation_channel *channels;
    int channel_count;
    const char *label;
    bool internal;
    uint64_t reserved[8];
} gso_animation_desc;

typedef struct gso_animation_info {
    double duration;   /* the time of its last key */
    const char *label; /* its name in a model; valid while the animation lives */
    uint64_t reserved[8];
} gso_animation_info;

GSO_API gso_animation gso_animation_create(gso_context *ctx, const gso_animation_desc *desc);

/* Makes the handle stale at once. Rigs that are playing it keep it alive. */
GSO_API gso_result gso_animation_destroy(gso_context *ctx, gso_animation animation);
GSO_API gso_result gso_animation_get_info(gso_context *ctx, gso_animation animation,
                                          gso_animation_info *info);

/* Lets `owner` play animations on these nodes of its scene; null nodes are skipped. Their present
 * transforms and weights become the rest pose. A count of 0 removes the rig. */
GSO_API gso_result gso_node_set_rig(gso_context *ctx, gso_node owner, const gso_node *nodes,
                                    int count);

typedef struct gso_play_desc {
    gso_animation animation;  /* null returns to the rest pose */
    double time;              /* where to start */
    gso_optional_float speed; /* 0 pauses, and below 0 runs backward. Default: 1 */
    double fade;              /* seconds over which it takes over from what was playing */
    bool once;                /* holds the last pose instead of looping */
    uint64_t reserved[8];
} gso_play_desc;

/* These act on the node that owns a rig, and pose it at once. Properties that no playing animation
 * has a channel for are left for the program to set. */
GSO_API gso_result gso_node_play(gso_context *ctx, gso_node owner, const gso_play_desc *desc);
GSO_API gso_result gso_node_seek(gso_context *ctx, gso_node owner, double time);
GSO_API gso_result gso_node_set_speed(gso_context *ctx, gso_node owner, float speed);

/* Of the animation played last. */
typedef struct gso_playback {
    double time;
    double duration;
    float speed;
    float weight;  /* rises to 1 as it fades in */
    bool finished; /* it was played once and has reached its end, or nothing is playing */
    uint64_t reserved[4];
} gso_playback;

GSO_API gso_result gso_node_get_playback(gso_context *ctx, gso_node owner, gso_playback *playback);

/* Moves every animation in the scene on by `seconds`. */
GSO_API gso_result gso_scene_advance(gso_context *ctx, gso_scene scene, double seconds);

typedef struct gso_skin_desc {
    const gso_node *joints; /* what the mesh's joint numbers stand for */
    /* For each joint, from the mesh's space to the joint's. Default: no change. */
    const gso_mat4 *inverse_bind_matrices;
    int joint_count;
    gso_node same_as; /* instead of the above: shares this node's skin, which is posed just once */
    uint64_t reserved[4];
} gso_skin_desc;

/* A skinned mesh follows its joints, and not its own node. NULL removes the skin. */
GSO_API gso_result gso_node_set_skin(gso_context *ctx, gso_node node, const gso_skin_desc *desc);

/* Weights for the morph targets of the node's mesh, and of its children that have no weights of
 * their own. Targets past `count` have weight 0. */
GSO_API gso_result gso_node_set_morph_weights(gso_context *ctx, gso_node node, const float *weights,
                                              int count);

GSO_END_DECLARATIONS

#endif
