/* Animation: keyframes that move nodes, and the skins and morph weights that bend meshes. A model
 * from model.h comes with all of this set up:
 *
 *     gso_node fox = gso_model_instantiate(ctx, model, scene, NULL);
 *     gso_animation run = gso_model_find_animation(ctx, model, "Run");
 *     gso_node_play(ctx, fox, &(gso_play_desc){.animation = run, .fade = 0.3});
 *     gso_scene_advance(ctx, scene, delta_time); // once in each frame
 *
 * A rig is the set of nodes that animations move, and its `owner` is the node that you play them
 * on. For a model that is the root, which gso_model_instantiate() returns. Times are in seconds.
 *
 * Tracks blend several animations, and gso_node_reach() and gso_node_look_at() adjust the result.
 * docs/animation.md has an example of each. */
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

/* A node of the rig that an animation was made for. */
typedef struct gso_animation_joint {
    const char *name;
    gso_vec3 rest_position; /* only gso_animation_retarget() needs it */
    uint64_t reserved[4];
} gso_animation_joint;

typedef struct gso_animation_desc {
    const gso_animation_channel *channels;
    int channel_count;
    const char *label;
    bool internal;
    uint64_t reserved[6];
    /* Optional: what the channels' `node` numbers stand for. The animation then moves the nodes of
     * these names on any rig. It goes by number on one that has none of them, or that has as many
     * nodes and none of these names at another number. */
    const gso_animation_joint *joints;
    int joint_count;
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

/* A new animation, with the same events, for a rig of other proportions. Each position is that
 * rig's rest position, plus the original's offset from rest scaled to the rig's size. */
GSO_API gso_animation gso_animation_retarget(gso_context *ctx, gso_animation animation,
                                             gso_node owner);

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
    uint64_t reserved[7];
    int sync_group; /* as a track's */
    /* If this animation is playing already, or holding its last pose, it carries on. So the call
     * can be made every frame. */
    bool unless_playing;
    bool reserved_flags[3];
} gso_play_desc;

/* These pose the rig at once. Properties that no playing animation has a channel for are left for
 * the program to set. They work on track 0, and gso_node_play() also takes over from every other
 * track that is mixed. */
GSO_API gso_result gso_node_play(gso_context *ctx, gso_node owner, const gso_play_desc *desc);
GSO_API gso_result gso_node_seek(gso_context *ctx, gso_node owner, double time);
GSO_API gso_result gso_node_set_speed(gso_context *ctx, gso_node owner, float speed);

#define GSO_MAX_TRACKS 16

/* Each of a rig's tracks plays one animation. The mixed tracks make a pose, such as a walk blended
 * with a run. The others then change it in the order of their numbers, such as a wave of one arm.
 */
typedef enum gso_track_blend {
    GSO_TRACK_MIX = 0,       /* in proportion to the weights. With a mask, as the next */
    GSO_TRACK_OVER = 1,      /* replaces what it has channels for, wholly at a weight of 1 */
    GSO_TRACK_ADD = 2,       /* adds its difference from the rest pose */
    GSO_TRACK_ADD_MOTION = 3 /* adds its difference from its own first keys */
} gso_track_blend;

/* A joint and its descendants, down to any that the mask also lists. */
typedef struct gso_mask_joint {
    gso_node joint;
    gso_optional_float weight; /* from 0 to 1. Default: 1 */
} gso_mask_joint;

typedef struct gso_track_desc {
    gso_animation animation;   /* null empties the track */
    gso_optional_float weight; /* 0 or more. Default: 1 */
    gso_optional_float speed;  /* 0 pauses, and below 0 runs backward. Default: 1 */
    gso_optional_float time;   /* starts it again from there, even if it is playing */
    double fade; /* seconds over which it takes over the track, or goes to a new weight */
    bool once;   /* holds the last pose instead of looping */
    /* With `once`: it fades away over its last seconds instead, and leaves the track empty. */
    double fade_out;
    gso_track_blend blend;
    const gso_mask_joint *mask; /* the joints that it moves. Default: all */
    int mask_count;
    /* Tracks with the same number here, above 0, go through their cycles together, in the weighted
     * mean of their durations. One that joins others starts in step with them. */
    int sync_group;
    float sync_offset; /* how far ahead of the group it runs, as a fraction of a cycle */
    uint64_t reserved[12];
} gso_track_desc;

/* Sets what a track plays until it is set again; NULL empties it. A new animation poses the rig at
 * once. The one that is playing carries on from where it is, with the new settings from the next
 * gso_scene_advance(), so the call can be made every frame. */
GSO_API gso_result gso_node_set_track(gso_context *ctx, gso_node owner, int track,
                                      const gso_track_desc *desc);

/* How far a track has come with the animation that it was given last. */
typedef struct gso_playback {
    double time;
    double duration;
    float speed;
    float weight;  /* rises to the track's, or to 1, as it fades in */
    bool finished; /* it was played once and has reached its end, or nothing is playing */
    uint64_t reserved[3];
    gso_animation animation; /* the very handle that was given, or null */
} gso_playback;

/* gso_node_get_playback() is gso_node_get_track() for track 0. */
GSO_API gso_result gso_node_get_playback(gso_context *ctx, gso_node owner, gso_playback *playback);
GSO_API gso_result gso_node_get_track(gso_context *ctx, gso_node owner, int track,
                                      gso_playback *playback);

/* Moves every animation, particle and trail in the scene on by `seconds`. Nothing else does, so
 * call it once in each frame. */
GSO_API gso_result gso_scene_advance(gso_context *ctx, gso_scene scene, double seconds);

/* A moment in an animation that a program wants to hear of, such as a footfall. */
typedef struct gso_animation_event {
    float time; /* from 0 to the duration */
    const char *name;
    int value; /* for the program's own use */
    uint64_t reserved[2];
} gso_animation_event;

/* Replaces an animation's events, a model's too. They may be in any order. */
GSO_API gso_result gso_animation_set_events(gso_context *ctx, gso_animation animation,
                                            const gso_animation_event *events, int count);

typedef struct gso_track_event {
    const char *name; /* valid while the animation lives and keeps these events */
    int value;
    gso_animation animation;
    int track;
    float weight;       /* the animation's share of the pose */
    double seconds_ago; /* before the end of the advance */
    uint64_t reserved[4];
} gso_track_event;

/* The events that the latest gso_scene_advance() passed, in order: the first `capacity` of them.
 * An animation with no weight, or one that has been replaced, has none. Of a sync group, only the
 * heaviest that has events does. */
GSO_API gso_result gso_node_get_events(gso_context *ctx, gso_node owner, gso_track_event *events,
                                       int capacity, int *count);

typedef struct gso_root_motion_desc {
    gso_node joint;   /* the one that travels, such as the hips: a descendant of the owner */
    bool vertical;    /* takes its rise and fall too, and not only its travel along X and Z */
    bool turning;     /* takes its turning about Y too */
    bool report_only; /* leaves the owner for the program to move, as after collisions */
    uint64_t reserved[8];
} gso_root_motion_desc;

/* Takes a joint's travel out of the rig's animations, and moves the owner by it, lap after lap.
 * NULL ends that. */
GSO_API gso_result gso_node_set_root_motion(gso_context *ctx, gso_node owner,
                                            const gso_root_motion_desc *desc);

/* What the latest gso_scene_advance() took. */
typedef struct gso_root_motion {
    gso_vec3 offset; /* to add to the owner's position */
    float turn;      /* radians about the owner's Y */
    uint64_t reserved[4];
} gso_root_motion;

GSO_API gso_result gso_node_get_root_motion(gso_context *ctx, gso_node owner,
                                            gso_root_motion *motion);

typedef struct gso_reach_desc {
    gso_node end;    /* the hand or the foot */
    gso_vec3 target; /* in world space. If it is out of reach, the limb points at it */
    /* In world space: which way the elbow or the knee points. Default: as it is bent now */
    gso_vec3 bend_direction;
    gso_optional_float weight; /* from 0 to 1. Default: 1 */
    bool keep_orientation;     /* `end` stays turned as it is, like a foot flat on the ground */
    gso_node middle;           /* the elbow or the knee. Default: the parent of `end` */
    gso_node start;            /* the shoulder or the hip. Default: the parent of `middle` */
    uint64_t reserved[8];
} gso_reach_desc;

typedef struct gso_look_desc {
    gso_node joint;
    gso_vec3 target; /* in world space */
    /* The way the joint looks in the rest pose, in the owner's space, whatever its own axes are.
     * Default: +Z, the front of a glTF model */
    gso_vec3 forward;
    gso_optional_float weight; /* from 0 to 1. Default: 1 */
    float max_angle;           /* radians from the way it looks now. Default: no limit */
    uint64_t reserved[8];
} gso_look_desc;

/* Two-bone inverse kinematics, and aiming. They turn joints of the rig at once, and its next pose
 * undoes that. So call them every frame, after gso_scene_advance() and after moving the owner. */
GSO_API gso_result gso_node_reach(gso_context *ctx, gso_node owner, const gso_reach_desc *desc);
GSO_API gso_result gso_node_look_at(gso_context *ctx, gso_node owner, const gso_look_desc *desc);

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
