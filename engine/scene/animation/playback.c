/* The calls that play animations on rigs. */
#include "scene/animation/mixing.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"

#define NO_WEIGHT_YET UINT16_MAX

static gso_result check_track_number(gso_context *ctx, const gso_rig *rig, int track)
{
    return track >= 0 && track < GSO_MAX_TRACKS
               ? GSO_OK
               : gso_object_fail(ctx, rig->graph, GSO_ERROR_INVALID_ARGUMENT,
                                 "there is no track %d: they are from 0 to %d", track,
                                 GSO_MAX_TRACKS - 1);
}

static const char *fault_of_track(const gso_track_desc *desc)
{
    if (!gso_is_amount(desc->weight.value)) {
        return "`weight` must be finite, and 0 or more";
    }
    if (!isfinite(desc->speed.value) || !isfinite(desc->time.value) ||
        !isfinite(desc->sync_offset)) {
        return "`speed`, `time` and `sync_offset` must be finite";
    }
    if (!(desc->fade >= 0.0) || !(desc->fade_out >= 0.0) || desc->sync_group < 0) {
        return "`fade`, `fade_out` and `sync_group` must be 0 or more";
    }
    if (desc->fade_out > 0.0 && !desc->once) {
        return "`fade_out` needs `once`";
    }
    if ((unsigned)desc->blend > GSO_TRACK_ADD_MOTION) {
        return "`blend` is out of range";
    }
    return desc->mask_count < 0 || (desc->mask_count > 0) != (desc->mask != NULL)
               ? "`mask` and `mask_count` must be given together"
               : NULL;
}

static gso_result check_track(gso_context *ctx, const gso_rig *rig, int track,
                              const gso_track_desc *desc)
{
    GSO_TRY(check_track_number(ctx, rig, track));
    const char *fault = fault_of_track(desc);
    if (fault) {
        return gso_object_fail(ctx, rig->graph, GSO_ERROR_INVALID_ARGUMENT, "track %d: %s", track,
                               fault);
    }
    for (int i = 0; i < desc->mask_count; i++) {
        size_t index = 0;
        GSO_TRY(gso_rig_find_joint(ctx, rig, desc->mask[i].joint, "mask[].joint", &index));
        const float weight = desc->mask[i].weight.value;
        if (!(weight >= 0.0f && weight <= 1.0f)) {
            return gso_object_fail(ctx, rig->graph, GSO_ERROR_INVALID_ARGUMENT,
                                   "track %d: mask[%d].weight is %g, and not from 0 to 1", track, i,
                                   (double)weight);
        }
    }
    return GSO_OK;
}

static uint16_t *unused_mask(const gso_rig *rig)
{
    uint32_t used = 0;
    for (int i = 0; i < rig->tracks.count; i++) {
        const uint16_t *mask = rig->tracks.entries[i].mask;
        used |= mask ? 1U << (size_t)(mask - rig->masks) / rig->node_count : 0U;
    }
    return rig->masks + gso_lowest_bit(~used) * rig->node_count;
}

/* The weight of the nearest joint at or above a node that has one. The joints on the way get it
 * too, so that no part of the tree is climbed twice. */
static uint16_t inherit_weight(const gso_rig *rig, uint16_t *mask, uint32_t slot)
{
    const gso_node_data *nodes = rig->graph->nodes;
    uint16_t weight = 0;
    uint32_t top = slot;
    for (; top != GSO_NO_NODE; top = nodes[top].parent) {
        const size_t index = gso_rig_index_of(rig, top);
        if (index < rig->node_count && mask[index] != NO_WEIGHT_YET) {
            weight = mask[index];
            break;
        }
    }
    for (; slot != top; slot = nodes[slot].parent) {
        const size_t index = gso_rig_index_of(rig, slot);
        if (index < rig->node_count) {
            mask[index] = weight;
        }
    }
    return weight;
}

static const uint16_t *spread_mask(const gso_rig *rig, const gso_track_desc *desc)
{
    uint16_t *mask = unused_mask(rig);
    for (size_t i = 0; i < rig->node_count; i++) {
        mask[i] = NO_WEIGHT_YET;
    }
    for (int i = 0; i < desc->mask_count; i++) {
        const gso_mask_joint *listed = &desc->mask[i];
        mask[gso_rig_index_of(rig, gso_handle_slot(listed->joint.id))] =
            (uint16_t)lrintf(gso_float_or(listed->weight, 1.0f) * GSO_MASK_WHOLE);
    }
    for (size_t i = 0; i < rig->node_count; i++) {
        mask[i] = gso_rig_has_node(rig, i)
                      ? inherit_weight(rig, mask, gso_handle_slot(rig->node_ids[i]))
                      : 0;
    }
    return mask;
}

/* Leaves it at time 0, with no channels, and keeping nothing alive. */
static gso_result describe_entry(gso_context *ctx, const gso_rig *rig, int track,
                                 const gso_track_desc *desc, gso_track_entry *entry)
{
    const bool can_mix = desc->animation.id && !desc->mask;
    *entry = (gso_track_entry){
        .speed = gso_float_or(desc->speed, 1.0f),
        .once = desc->once,
        .given = desc->animation,
        .track = track,
        .blend = desc->blend == GSO_TRACK_MIX && !can_mix ? GSO_TRACK_OVER : desc->blend,
        .mask = desc->mask ? spread_mask(rig, desc) : NULL,
        .sync_group = desc->sync_group,
        .sync_offset = desc->sync_offset,
        .fade = desc->fade,
        .fade_out = desc->fade_out,
        .faded_in = desc->fade > 0.0 ? 0.0f : 1.0f,
        .staying = 1.0f,
    };
    gso_entry_set_weight(entry, gso_float_or(desc->weight, 1.0f), 0.0);
    if (desc->animation.id) {
        entry->keyframes = gso_object_get(ctx, &gso_animation_type, desc->animation.id);
        return entry->keyframes ? GSO_OK : gso_scene_last_result(ctx);
    }
    return GSO_OK;
}

static gso_result start(gso_context *ctx, gso_rig *rig, gso_track_entry *entry, double time)
{
    if (entry->keyframes) {
        GSO_TRY(gso_rig_bind(ctx, rig, entry->keyframes, &entry->channels));
        entry->kept.id = gso_object_share(ctx, &gso_animation_type, entry->given.id);
        GSO_TRY(gso_scene_created(ctx, entry->kept.id));
    }
    gso_entry_set_time(entry, time);
    gso_tracks_join_group(&rig->tracks, entry);
    gso_rig_make_room(ctx, rig);
    gso_tracks_push(ctx, &rig->tracks, entry);
    if (entry->takes_over && entry->faded_in >= 1.0f) {
        rig->residue_seconds_left = 0.0;
    }
    gso_rig_pose(rig);
    return GSO_OK;
}

/* A new entry of the animation that `current` plays, from where that is. */
static gso_result carry_on(gso_context *ctx, gso_rig *rig, gso_track_entry *entry,
                           const gso_track_entry *current)
{
    entry->has_moved = current->has_moved;
    return start(ctx, rig, entry, current->time);
}

/* Whether one can become the other with no jump but that of its weight. */
static bool blends_alike(const gso_rig *rig, const gso_track_entry *first,
                         const gso_track_entry *second)
{
    const bool same_mask =
        first->mask && second->mask
            ? memcmp(first->mask, second->mask, rig->node_count * sizeof *first->mask) == 0
            : first->mask == second->mask;
    return same_mask && first->blend == second->blend && first->sync_group == second->sync_group &&
           first->sync_offset == second->sync_offset;
}

static void adjust(gso_rig *rig, gso_track_entry *current, const gso_track_entry *wanted)
{
    current->given = wanted->given;
    current->speed = wanted->speed;
    current->once = wanted->once;
    if (current->weight != wanted->goal || current->goal != wanted->goal ||
        current->fade_out != wanted->fade_out) {
        current->fade_out = wanted->fade_out;
        gso_entry_set_weight(current, wanted->goal, wanted->fade);
        gso_tracks_weigh(&rig->tracks);
        rig->is_solo = false;
    }
}

gso_result gso_node_set_track(gso_context *ctx, gso_node owner, int track,
                              const gso_track_desc *desc)
{
    gso_rig *rig = NULL;
    GSO_TRY(gso_rig_resolve(ctx, owner, &rig));
    desc = GSO_DESC_OR_DEFAULTS(desc, gso_track_desc);
    if (!GSO_DESC_IS_VALID(desc)) {
        return GSO_BAD_ARGUMENT(ctx, desc);
    }
    GSO_TRY(check_track(ctx, rig, track, desc));
    gso_track_entry entry;
    GSO_TRY(describe_entry(ctx, rig, track, desc, &entry));
    gso_track_entry *current = gso_tracks_current(&rig->tracks, track);
    if (!entry.keyframes) {
        const bool is_emptying = !current || (!current->keyframes && desc->fade > 0.0);
        return is_emptying ? GSO_OK : start(ctx, rig, &entry, 0.0);
    }
    if (desc->time.given || desc->time.value != 0.0f) {
        return start(ctx, rig, &entry, desc->time.value);
    }
    if (!current || current->keyframes != entry.keyframes) {
        const double duration = entry.keyframes->duration;
        return start(ctx, rig, &entry,
                     entry.once && entry.speed < 0.0f ? duration : entry.sync_offset * duration);
    }
    if (!blends_alike(rig, current, &entry)) {
        return carry_on(ctx, rig, &entry, current);
    }
    adjust(rig, current, &entry);
    return GSO_OK;
}

static bool mixes_other_tracks(const gso_tracks *tracks)
{
    for (int i = 0; i < tracks->count; i++) {
        const gso_track_entry *entry = &tracks->entries[i];
        if (entry->track > 0 && entry->blend == GSO_TRACK_MIX && !entry->replaced) {
            return true;
        }
    }
    return false;
}

gso_result gso_node_play(gso_context *ctx, gso_node owner, const gso_play_desc *desc)
{
    gso_rig *rig = NULL;
    GSO_TRY(gso_rig_resolve(ctx, owner, &rig));
    if (!GSO_FLAGGED_DESC_IS_VALID(desc) || !isfinite(desc->time) || !isfinite(desc->speed.value) ||
        !(desc->fade >= 0.0) || desc->sync_group < 0) {
        return GSO_BAD_ARGUMENT(ctx, desc);
    }
    const gso_track_desc track = {.animation = desc->animation,
                                  .speed = desc->speed,
                                  .fade = desc->fade,
                                  .once = desc->once,
                                  .sync_group = desc->sync_group};
    gso_track_entry entry;
    GSO_TRY(describe_entry(ctx, rig, 0, &track, &entry));
    entry.takes_over = true;
    gso_track_entry *current = gso_tracks_current(&rig->tracks, 0);
    if (!desc->unless_playing || !current || current->keyframes != entry.keyframes) {
        return start(ctx, rig, &entry, desc->time);
    }
    if (!blends_alike(rig, current, &entry) || mixes_other_tracks(&rig->tracks)) {
        return carry_on(ctx, rig, &entry, current);
    }
    adjust(rig, current, &entry);
    return GSO_OK;
}

gso_result gso_node_seek(gso_context *ctx, gso_node owner, double time)
{
    gso_rig *rig = NULL;
    GSO_TRY(gso_rig_resolve(ctx, owner, &rig));
    if (!isfinite(time)) {
        return GSO_BAD_ARGUMENT(ctx, time);
    }
    gso_track_entry *entry = gso_tracks_current(&rig->tracks, 0);
    if (entry) {
        gso_tracks_seek(&rig->tracks, entry, time);
        gso_rig_pose(rig);
    }
    return GSO_OK;
}

gso_result gso_node_set_speed(gso_context *ctx, gso_node owner, float speed)
{
    gso_rig *rig = NULL;
    GSO_TRY(gso_rig_resolve(ctx, owner, &rig));
    if (!isfinite(speed)) {
        return GSO_BAD_ARGUMENT(ctx, speed);
    }
    gso_track_entry *entry = gso_tracks_current(&rig->tracks, 0);
    if (entry) {
        entry->speed = speed;
    }
    return GSO_OK;
}

gso_result gso_node_get_track(gso_context *ctx, gso_node owner, int track, gso_playback *playback)
{
    gso_rig *rig = NULL;
    GSO_TRY(gso_rig_resolve(ctx, owner, &rig));
    GSO_TRY(check_track_number(ctx, rig, track));
    if (!playback) {
        return GSO_BAD_ARGUMENT(ctx, playback);
    }
    const gso_track_entry *entry = gso_tracks_current(&rig->tracks, track);
    *playback = entry && (entry->keyframes || entry->takes_over) ? gso_entry_playback(entry)
                                                                 : (gso_playback){.finished = true};
    return GSO_OK;
}

gso_result gso_node_get_playback(gso_context *ctx, gso_node owner, gso_playback *playback)
{
    return gso_node_get_track(ctx, owner, 0, playback);
}
