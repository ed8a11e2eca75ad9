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

typedef struct gso_keyframes {
    gso_channel *channels;
    size_t channel_count;
    gso_timeline *timelines;
    size_t timeline_count;
    float *numbers; /* what both point into */
    double duration;
} gso_keyframes;

extern const gso_object_type gso_animation_type;

/* The number of floats in one value. */
size_t gso_channel_width(const gso_animation_channel *channel);

#endif
