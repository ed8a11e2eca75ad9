/* The entries of a rig's tracks, and each one's share of the pose. */
#include "scene/animation/tracks.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <string.h>

static bool covers(const gso_track_entry *newer, const gso_track_entry *older)
{
    return newer->track == older->track || (newer->takes_over && older->blend == GSO_TRACK_MIX);
}

gso_track_entry *gso_tracks_current(gso_tracks *tracks, int track)
{
    for (int i = tracks->count - 1; i >= 0; i--) {
        if (tracks->entries[i].track == track && !tracks->entries[i].replaced) {
            return &tracks->entries[i];
        }
    }
    return NULL;
}

static void drop(gso_context *ctx, gso_tracks *tracks, int index)
{
    gso_track_entry *entry = &tracks->entries[index];
    gso_animation_destroy(ctx, entry->kept);
    tracks->count--;
    memmove(entry, entry + 1, (size_t)(tracks->count - index) * sizeof *entry);
}

void gso_tracks_clear(gso_context *ctx, gso_tracks *tracks)
{
    while (tracks->count > 0) {
        drop(ctx, tracks, tracks->count - 1);
    }
}

double gso_tracks_evict(gso_context *ctx, gso_tracks *tracks)
{
    int oldest = 0;
    while (!tracks->entries[oldest].replaced) {
        oldest++;
        assert(oldest < tracks->count);
    }
    double seconds_left = 0.0;
    for (int i = oldest + 1; i < tracks->count && tracks->entries[oldest].staying > 0.0f; i++) {
        gso_track_entry *heir = &tracks->entries[i];
        if (covers(heir, &tracks->entries[oldest])) {
            seconds_left = (1.0 - heir->faded_in) * heir->fade;
            heir->faded_in = 1.0f;
            break;
        }
    }
    drop(ctx, tracks, oldest);
    gso_tracks_weigh(tracks);
    gso_tracks_prune(ctx, tracks);
    return seconds_left;
}

/* How much of an entry the newer ones leave. */
static float uncovered_part(const gso_tracks *tracks, int index)
{
    float part = 1.0f;
    for (int i = index + 1; i < tracks->count; i++) {
        if (covers(&tracks->entries[i], &tracks->entries[index])) {
            part *= 1.0f - tracks->entries[i].faded_in;
        }
    }
    return part;
}

static bool matters(const gso_tracks *tracks, int index)
{
    const gso_track_entry *entry = &tracks->entries[index];
    /* The rest pose that gso_node_play() was asked for goes on being reported. */
    if ((entry->staying > 0.0f && (entry->keyframes || entry->takes_over)) ||
        gso_entry_is_heard(entry)) {
        return true;
    }
    for (int i = 0; i < index; i++) {
        if (tracks->entries[i].staying > 0.0f && covers(entry, &tracks->entries[i])) {
            return true;
        }
    }
    return false;
}

/* The mixed entries share the pose in proportion, but for what their fades leave to rest. */
static void share_out(gso_tracks *tracks, double total, float presence)
{
    presence = presence > 0.999999f ? 1.0f : presence;
    tracks->rest_share = 1.0f - presence;
    tracks->mixed_total = total;
    for (int i = 0; i < tracks->count; i++) {
        gso_track_entry *entry = &tracks->entries[i];
        if (entry->blend == GSO_TRACK_MIX && entry->share > 0.0f) {
            entry->share = (float)(entry->share / total) * presence;
        }
    }
}

void gso_tracks_weigh(gso_tracks *tracks)
{
    double total = 0.0;
    float presence = 0.0f;
    for (int i = 0; i < tracks->count; i++) {
        gso_track_entry *entry = &tracks->entries[i];
        const float uncovered = uncovered_part(tracks, i);
        entry->staying = uncovered > 0.0f ? entry->staying : 0.0f;
        const float part = entry->keyframes ? entry->faded_in * entry->staying * uncovered : 0.0f;
        entry->share =
            part * (entry->blend == GSO_TRACK_OVER ? fminf(entry->weight, 1.0f) : entry->weight);
        if (entry->blend == GSO_TRACK_MIX) {
            total += entry->share;
            presence += part * entry->presence;
        }
    }
    share_out(tracks, total, presence);
}

void gso_tracks_prune(gso_context *ctx, gso_tracks *tracks)
{
    for (int i = tracks->count - 1; i >= 0; i--) {
        if (!matters(tracks, i)) {
            drop(ctx, tracks, i);
        }
    }
}

/* Makes the mixed weights add up to 1, which leaves the pose as it is. An entry of weight 1 then
 * takes over from them at an even pace, whatever their scale was. */
static void normalize_weights(gso_tracks *tracks)
{
    const double factor = (1.0 - tracks->rest_share) / fmax(tracks->mixed_total, FLT_MIN);
    for (int i = 0; i < tracks->count && tracks->mixed_total > 0.0; i++) {
        gso_track_entry *entry = &tracks->entries[i];
        if (entry->blend == GSO_TRACK_MIX) {
            entry->weight = (float)fmin(entry->weight * factor, FLT_MAX);
            entry->goal = (float)fmin(entry->goal * factor, FLT_MAX);
        }
    }
}

void gso_tracks_push(gso_context *ctx, gso_tracks *tracks, const gso_track_entry *entry)
{
    assert(tracks->count < GSO_MOST_ENTRIES);
    if (entry->takes_over) {
        normalize_weights(tracks);
    }
    for (int i = 0; i < tracks->count; i++) {
        tracks->entries[i].replaced |= covers(entry, &tracks->entries[i]);
    }
    tracks->entries[tracks->count++] = *entry;
    gso_tracks_weigh(tracks);
    gso_tracks_prune(ctx, tracks);
}

void gso_entry_set_weight(gso_track_entry *entry, float weight, double fade)
{
    if (!(fade > 0.0)) {
        entry->weight = weight;
        entry->presence = weight > 0.0f ? 1.0f : 0.0f;
        entry->seconds_to_goal = 0.0;
    } else if (weight != entry->goal) {
        entry->seconds_to_goal = fade;
    }
    entry->goal = weight;
}

gso_playback gso_entry_playback(const gso_track_entry *entry)
{
    const double duration = gso_entry_duration(entry);
    const bool at_end = entry->speed < 0.0f ? entry->time <= 0.0 : entry->time >= duration;
    return (gso_playback){
        .time = entry->time,
        .duration = duration,
        .speed = entry->speed,
        .weight = entry->faded_in * entry->staying * entry->weight,
        .finished = !entry->keyframes || (entry->once && at_end),
        .animation = entry->given,
    };
}
