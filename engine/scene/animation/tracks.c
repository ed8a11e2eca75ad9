#include "scene/animation/tracks.h"

#include "base/numbers.h"
#include "scene/storage.h"

#include <math.h>
#include <string.h>

static void drop_oldest(gso_context *ctx, gso_track_stack *tracks, int count)
{
    for (int i = 0; i < count; i++) {
        gso_animation_destroy(ctx, tracks->items[i].animation);
    }
    tracks->count -= count;
    memmove(tracks->items, tracks->items + count, (size_t)tracks->count * sizeof *tracks->items);
}

static void drop_replaced(gso_context *ctx, gso_track_stack *tracks)
{
    for (int i = tracks->count - 1; i > 0; i--) {
        if (tracks->items[i].weight >= 1.0f) {
            drop_oldest(ctx, tracks, i);
            return;
        }
    }
}

void gso_tracks_clear(gso_context *ctx, gso_track_stack *tracks)
{
    drop_oldest(ctx, tracks, tracks->count);
}

static double duration_of(const gso_track *track)
{
    return track->keyframes ? track->keyframes->duration : 0.0;
}

void gso_track_set_time(gso_track *track, double time)
{
    const double duration = duration_of(track);
    if (time >= 0.0 && time < duration) {
        track->time = time;
        return;
    }
    const bool loops = !track->once && duration > 0.0 && isfinite(time);
    track->time =
        fmin(fmax(loops ? time - duration * floor(time / duration) : time, 0.0), duration);
}

gso_result gso_tracks_push(gso_context *ctx, gso_track_stack *tracks, const gso_play_desc *desc)
{
    gso_track track = {
        .fade = desc->fade,
        .weight = desc->fade > 0.0 ? 0.0f : 1.0f,
        .speed = gso_float_or(desc->speed, 1.0f),
        .once = desc->once,
    };
    if (desc->animation.id) {
        track.animation.id = gso_object_share(ctx, &gso_animation_type, desc->animation.id);
        if (!track.animation.id) {
            return gso_scene_last_result(ctx);
        }
        track.keyframes = gso_object_get(ctx, &gso_animation_type, track.animation.id);
    }
    gso_track_set_time(&track, desc->time);
    if (tracks->count == GSO_MOST_TRACKS) {
        drop_oldest(ctx, tracks, 1);
        tracks->items[0].weight = 1.0f;
    }
    tracks->items[tracks->count++] = track;
    drop_replaced(ctx, tracks);
    return GSO_OK;
}

void gso_tracks_advance(gso_context *ctx, gso_track_stack *tracks, double seconds)
{
    for (int i = 0; i < tracks->count; i++) {
        gso_track *track = &tracks->items[i];
        gso_track_set_time(track, track->time + seconds * track->speed);
        if (track->weight < 1.0f) {
            track->weight = (float)fmin(track->weight + fabs(seconds) / track->fade, 1.0);
        }
    }
    drop_replaced(ctx, tracks);
}

gso_playback gso_track_playback(const gso_track *track)
{
    const bool at_end =
        track->speed < 0.0f ? track->time <= 0.0 : track->time >= duration_of(track);
    return (gso_playback){
        .time = track->time,
        .duration = duration_of(track),
        .speed = track->speed,
        .weight = track->weight,
        .finished = !track->keyframes || (track->once && at_end),
    };
}
