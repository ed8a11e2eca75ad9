/* How the entries of a rig's tracks move through time, alone or in step. */
#include "scene/animation/tracks.h"

#include <math.h>

double gso_entry_set_time(gso_track_entry *entry, double time)
{
    const double duration = gso_entry_duration(entry);
    if (time >= 0.0 && time < duration) {
        entry->time = time;
        return 0.0;
    }
    const bool loops = !entry->once && duration > 0.0 && isfinite(time / duration);
    const double laps = loops ? floor(time / duration) : 0.0;
    entry->time = fmin(fmax(time - duration * laps, 0.0), duration);
    return laps;
}

static bool in_group(const gso_track_entry *entry, int group)
{
    return group > 0 && entry->sync_group == group && entry->staying > 0.0f &&
           gso_entry_duration(entry) > 0.0;
}

void gso_tracks_join_group(const gso_tracks *tracks, gso_track_entry *entry)
{
    for (int i = 0; i < tracks->count; i++) {
        const gso_track_entry *member = &tracks->entries[i];
        if (in_group(member, entry->sync_group)) {
            const double phase = member->time / gso_entry_duration(member) - member->sync_offset;
            gso_entry_set_time(entry, (phase + entry->sync_offset) * gso_entry_duration(entry));
        }
    }
}

void gso_tracks_seek(gso_tracks *tracks, gso_track_entry *entry, double time)
{
    const double before = entry->time;
    gso_entry_set_time(entry, time);
    entry->has_moved = false;
    for (int i = 0; i < tracks->count && in_group(entry, entry->sync_group); i++) {
        gso_track_entry *member = &tracks->entries[i];
        if (member != entry && in_group(member, entry->sync_group)) {
            const double cycles = (entry->time - before) / gso_entry_duration(entry);
            gso_entry_set_time(member, member->time + cycles * gso_entry_duration(member));
            member->has_moved = false;
        }
    }
}

/* The animation's seconds in one of the scene's. */
static double rate_of(const gso_tracks *tracks, const gso_track_entry *entry)
{
    if (!in_group(entry, entry->sync_group)) {
        return entry->speed;
    }
    double speeds = 0.0;
    double durations = 0.0;
    for (int i = 0; i < tracks->count; i++) {
        const gso_track_entry *member = &tracks->entries[i];
        if (in_group(member, entry->sync_group)) {
            const double weight = member->share + 1e-30; /* so a silent group keeps going */
            speeds += weight * member->speed;
            durations += weight * gso_entry_duration(member);
        }
    }
    return speeds / durations * gso_entry_duration(entry);
}

static inline void move_clock(gso_track_entry *entry, double rate, double seconds)
{
    const double travel = rate * seconds;
    entry->step.from = entry->time;
    entry->step.laps = gso_entry_set_time(entry, entry->time + travel);
    entry->step.to = entry->time;
    entry->step.rate = travel != 0.0 ? rate : 0.0;
    entry->step.backward = travel < 0.0;
    entry->step.is_first = !entry->has_moved;
    entry->has_moved |= travel != 0.0;
}

void gso_entry_advance_alone(gso_track_entry *entry, double seconds)
{
    move_clock(entry, entry->speed, seconds);
    entry->step.heard = 1.0f;
}

/* It only ever falls, so that a seek or a change of speed makes no jump. */
static void fade_out(gso_track_entry *entry)
{
    const gso_clock_step *step = &entry->step;
    const double end = step->backward ? 0.0 : gso_entry_duration(entry);
    const double left = fabs(end - step->to);
    const double span = fmin(fabs(end - step->from), entry->fade_out * fabs(step->rate));
    if (left == 0.0) {
        entry->staying = 0.0f;
    } else if (left < span) {
        entry->staying *= (float)(left / span);
    }
}

static void move_fades(gso_track_entry *entry, double seconds)
{
    if (entry->faded_in < 1.0f) {
        entry->faded_in = (float)fmin(entry->faded_in + seconds / entry->fade, 1.0);
    }
    if (seconds >= entry->seconds_to_goal) {
        gso_entry_set_weight(entry, entry->goal, 0.0);
    } else {
        const float amount = (float)(seconds / entry->seconds_to_goal);
        entry->weight += amount * (entry->goal - entry->weight);
        entry->presence += amount * ((entry->goal > 0.0f ? 1.0f : 0.0f) - entry->presence);
        entry->seconds_to_goal -= seconds;
    }
    if (entry->once && entry->fade_out > 0.0 && entry->step.rate != 0.0) {
        fade_out(entry);
    }
}

/* A walk and a run in step have one footfall between them. */
static void choose_who_is_heard(gso_tracks *tracks)
{
    for (int i = 0; i < tracks->count; i++) {
        gso_track_entry *entry = &tracks->entries[i];
        const float weight = entry->share > 0.0f ? entry->share : entry->previous_share;
        /* It began and ended within this one step. */
        const bool is_brief = entry->staying == 0.0f && entry->step.is_first;
        entry->step.heard = entry->replaced ? 0.0f : is_brief ? entry->weight : weight;
        entry->replaced |= entry->staying == 0.0f;
        for (int older = 0; older < i && entry->sync_group > 0 && gso_entry_is_heard(entry);
             older++) {
            gso_track_entry *rival = &tracks->entries[older];
            if (rival->sync_group == entry->sync_group && gso_entry_is_heard(rival)) {
                (rival->step.heard < entry->step.heard ? rival : entry)->step.heard = 0.0f;
            }
        }
    }
}

void gso_tracks_advance(gso_tracks *tracks, double seconds)
{
    for (int i = 0; i < tracks->count; i++) {
        move_clock(&tracks->entries[i], rate_of(tracks, &tracks->entries[i]), seconds);
    }
    for (int i = 0; i < tracks->count; i++) {
        gso_track_entry *entry = &tracks->entries[i];
        entry->previous_share = entry->share;
        move_fades(entry, fabs(seconds));
    }
    gso_tracks_weigh(tracks);
    choose_who_is_heard(tracks);
}
