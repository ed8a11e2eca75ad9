/* The animations. Each is a pose as a function of time, sampled into keyframes. */
#ifndef WICK_ART_CLIPS_H
#define WICK_ART_CLIPS_H

#include <gesso/animation.h>

typedef enum clip {
    CLIP_IDLE,
    CLIP_WALK, /* these two have an event at each footfall, whose value is the foot's joint */
    CLIP_RUN,
    CLIP_LEAP,
    CLIP_DANCE,
    CLIP_CHEER,
    CLIP_WAVE, /* for the right arm alone */
    CLIP_COUNT
} clip;

void clips_create(gso_context *ctx, gso_animation clips[CLIP_COUNT]);

#endif
