/* What an animation holds, and its value at a time. */
#ifndef GESSO_SCENE_ANIMATION_KEYFRAMES_H
#define GESSO_SCENE_ANIMATION_KEYFRAMES_H

#include <gesso/animation.h>
#include <gesso/extension.h>

typedef struct gso_keyframes {
    gso_animation_channel *channels;
    size_t channel_count;
    float *numbers; /* what the channels point into */
    double duration;
} gso_keyframes;

extern const gso_object_type gso_animation_type;

/* The number of floats in one value. */
size_t gso_channel_width(const gso_animation_channel *channel);

/* Writes the first `count` floats of the value. Before and after its keys a channel holds still. */
void gso_channel_sample(const gso_animation_channel *channel, double time, float *value,
                        size_t count);

/* Spherical, and the short way round. */
gso_quat gso_quat_mix(gso_quat from, gso_quat to, float amount);

#endif
