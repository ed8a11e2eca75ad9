/* What is playing on a rig: animations, each with its clock and its weight. */
#ifndef GESSO_SCENE_ANIMATION_TRACKS_H
#define GESSO_SCENE_ANIMATION_TRACKS_H

#include "scene/animation/keyframes.h"

enum {
    GSO_MOST_TRACKS = 4
};

typedef struct gso_track {
    gso_animation animation;
    gso_keyframes *keyframes; /* NULL for the rest pose */
    double time;
    double fade;
    float weight;
    float speed;
    bool once;
} gso_track;

/* Each is mixed over the ones before it, and the first over the rest pose. Starts zeroed. */
typedef struct gso_track_stack {
    int count;
    gso_track items[GSO_MOST_TRACKS];
} gso_track_stack;

/* Both drop the tracks that a later one has wholly replaced. The desc must be valid. */
gso_result gso_tracks_push(gso_context *ctx, gso_track_stack *tracks, const gso_play_desc *desc);
void gso_tracks_advance(gso_context *ctx, gso_track_stack *tracks, double seconds);

void gso_tracks_clear(gso_context *ctx, gso_track_stack *tracks);

/* NULL if there is none. */
static inline gso_track *gso_tracks_newest(gso_track_stack *tracks)
{
    return tracks->count > 0 ? &tracks->items[tracks->count - 1] : NULL;
}

/* Wraps the time, or holds it at an end. */
void gso_track_set_time(gso_track *track, double time);
gso_playback gso_track_playback(const gso_track *track);

#endif
