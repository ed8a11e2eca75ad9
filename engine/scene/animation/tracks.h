/* What is playing on a rig. Each time a track is given an animation, that adds an entry, with its
 * own clock and weight. As an entry fades in it covers the older ones of its track, until they are
 * silent and can be dropped. */
#ifndef GESSO_SCENE_ANIMATION_TRACKS_H
#define GESSO_SCENE_ANIMATION_TRACKS_H

#include "scene/animation/keyframes.h"

enum {
    GSO_MOST_ENTRIES = GSO_MAX_TRACKS + 8,
    GSO_MASK_WHOLE = 1 << 15 /* a weight of 1 */
};

/* How a clock moved in the latest advance, for events and root motion. */
typedef struct gso_clock_step {
    double from;
    double to;
    double laps; /* times that it wrapped; negative backward */
    double rate; /* of the animation's seconds to the scene's; 0 if it did not move */
    float heard; /* the weight of its events; 0 if it has none to give */
    bool backward;
    bool is_first; /* so an event at `from` has not been given yet */
} gso_clock_step;

/* What a crowd needs comes first. */
typedef struct gso_track_entry {
    gso_keyframes *keyframes; /* NULL for one that only covers the others */
    gso_channel_list channels;
    double time;
    float speed;
    bool once;
    bool has_moved;
    bool replaced;   /* it is no longer what its track plays */
    bool takes_over; /* it covers the mixed entries of every track too */
    gso_clock_step step;

    gso_animation given;
    gso_animation kept;
    int track;
    gso_track_blend blend; /* never GSO_TRACK_MIX with a mask, or without keyframes */
    const uint16_t *mask;  /* for each node of the rig, or NULL */
    int sync_group;
    float sync_offset;

    double fade;
    double fade_out;
    float faded_in; /* rises to 1 */
    float staying;  /* falls to 0 as it fades out, and is 0 once it is silent */
    /* A weight eases to its goal. The presence eases with it, to 1 for any goal but 0. */
    float weight;
    float presence;
    float goal;
    double seconds_to_goal;

    float share; /* of the pose, from gso_tracks_weigh() */
    float previous_share;
} gso_track_entry;

/* Oldest first. Starts zeroed. */
typedef struct gso_tracks {
    int count;
    float rest_share;   /* what the mixed entries leave */
    double mixed_total; /* of their weights, as faded */
    gso_track_entry entries[GSO_MOST_ENTRIES];
} gso_tracks;

/* What a track plays, or NULL. */
gso_track_entry *gso_tracks_current(gso_tracks *tracks, int track);

/* There must be room. */
void gso_tracks_push(gso_context *ctx, gso_tracks *tracks, const gso_track_entry *entry);

/* Makes room: drops the oldest entry that has been replaced, and ends the fade that was covering
 * it. Returns the seconds that fade had left. */
double gso_tracks_evict(gso_context *ctx, gso_tracks *tracks);

/* The first works out the shares. The second then drops the entries that no longer matter. */
void gso_tracks_weigh(gso_tracks *tracks);
void gso_tracks_prune(gso_context *ctx, gso_tracks *tracks);

void gso_tracks_clear(gso_context *ctx, gso_tracks *tracks);

void gso_entry_set_weight(gso_track_entry *entry, float weight, double fade);
gso_playback gso_entry_playback(const gso_track_entry *entry);

static inline double gso_entry_duration(const gso_track_entry *entry)
{
    return entry->keyframes ? entry->keyframes->duration : 0.0;
}

/* Whether its latest step may have passed events that can still be asked for. */
static inline bool gso_entry_is_heard(const gso_track_entry *entry)
{
    return entry->step.heard > 0.0f && entry->keyframes && entry->keyframes->event_count > 0;
}

static inline float gso_entry_mask(const gso_track_entry *entry, size_t node)
{
    return entry->mask ? (float)entry->mask[node] / GSO_MASK_WHOLE : 1.0f;
}

/* clocks.c */

/* Wraps the time, or holds it at an end. Returns the laps that it wrapped by. */
double gso_entry_set_time(gso_track_entry *entry, double time);

/* Puts an entry that is about to be pushed in step with its group, if that has members. */
void gso_tracks_join_group(const gso_tracks *tracks, gso_track_entry *entry);

/* Sets the time of an entry, and brings its group along. */
void gso_tracks_seek(gso_tracks *tracks, gso_track_entry *entry, double time);

/* The first moves every clock and fade on, and weighs the entries. The second does the same for an
 * entry that plays alone, with no fade. */
void gso_tracks_advance(gso_tracks *tracks, double seconds);
void gso_entry_advance_alone(gso_track_entry *entry, double seconds);

#endif
