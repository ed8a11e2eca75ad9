/* The calls that play animations on rigs. */
#include "scene/animation/rig.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/prefetch.h"
#include "scene/nodes/drivers.h"

enum {
    MOST_PREFETCHED = 64 /* of a rig's nodes, and of its channels */
};

gso_result gso_node_play(gso_context *ctx, gso_node owner, const gso_play_desc *desc)
{
    gso_rig *rig = NULL;
    GSO_TRY(gso_rig_resolve(ctx, owner, &rig));
    if (!GSO_DESC_IS_VALID(desc) || !isfinite(desc->time) || !isfinite(desc->speed.value) ||
        !(desc->fade >= 0.0)) {
        return GSO_BAD_ARGUMENT(ctx, desc);
    }
    GSO_TRY(gso_tracks_push(ctx, &rig->tracks, desc));
    rig->soloist = NULL;
    gso_rig_pose(rig);
    return GSO_OK;
}

gso_result gso_node_seek(gso_context *ctx, gso_node owner, double time)
{
    gso_rig *rig = NULL;
    GSO_TRY(gso_rig_resolve(ctx, owner, &rig));
    if (!isfinite(time)) {
        return GSO_BAD_ARGUMENT(ctx, time);
    }
    gso_track *track = gso_tracks_newest(&rig->tracks);
    if (track) {
        gso_track_set_time(track, time);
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
    gso_track *track = gso_tracks_newest(&rig->tracks);
    if (track) {
        track->speed = speed;
    }
    return GSO_OK;
}

gso_result gso_node_get_playback(gso_context *ctx, gso_node owner, gso_playback *playback)
{
    gso_rig *rig = NULL;
    GSO_TRY(gso_rig_resolve(ctx, owner, &rig));
    if (!playback) {
        return GSO_BAD_ARGUMENT(ctx, playback);
    }
    const gso_track *track = gso_tracks_newest(&rig->tracks);
    *playback = track ? gso_track_playback(track) : (gso_playback){.finished = true};
    return GSO_OK;
}

static gso_rig *rig_at(gso_link *link)
{
    return link ? GSO_LIST_ITEM(link, gso_rig, in_scene) : NULL;
}

static gso_rig *next_rig(const gso_rig *rig)
{
    return rig ? rig_at(rig->in_scene.next) : NULL;
}

/* A crowd does not fit in the cache, so on the way this asks for what the next three will read. */
static gso_rig *move_on_from(const gso_rig *rig)
{
    gso_rig *next = next_rig(rig);
    const gso_rig *second = next_rig(next);
    const gso_rig *third = next_rig(second);
    if (!third) {
        return next;
    }
    GSO_PREFETCH_BYTES(&third->in_scene, 2 * (size_t)GSO_CACHE_LINE)
    GSO_PREFETCH(third);
    if (second->tracks.count > 0) {
        GSO_PREFETCH_BYTES(second->node_ids,
                           gso_min_size(second->node_count, MOST_PREFETCHED) * sizeof(uint64_t))
    }
    const size_t count = next->soloist ? next->soloist->channel_count : 0;
    for (size_t i = 0; i < gso_min_size(count, MOST_PREFETCHED); i++) {
        const size_t node = next->soloist->channels[i].node;
        if (node < next->node_count) {
            GSO_PREFETCH_ENDS(&rig->graph->nodes[gso_handle_slot(next->node_ids[node])]);
        }
    }
    return next;
}

gso_result gso_scene_advance(gso_context *ctx, gso_scene scene, double seconds)
{
    gso_scene_graph *graph = NULL;
    GSO_TRY(gso_scene_graph_resolve(ctx, scene, &graph));
    if (!isfinite(seconds)) {
        return GSO_BAD_ARGUMENT(ctx, seconds);
    }
    for (gso_rig *rig = rig_at(graph->rigs.first); rig;) {
        gso_rig *next = move_on_from(rig);
        if (rig->tracks.count > 0) {
            gso_tracks_advance(ctx, &rig->tracks, seconds);
            gso_rig_pose(rig);
        }
        rig = next;
    }
    return gso_drivers_advance(ctx, graph, seconds);
}
