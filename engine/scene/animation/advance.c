/* Moving the rigs of a scene on in time. */
#include "scene/animation/rig.h"

#include "base/error.h"
#include "base/numbers.h"
#include "base/prefetch.h"
#include "scene/nodes/drivers.h"

enum {
    MOST_PREFETCHED = 64 /* of a rig's nodes, and of its channels */
};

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
    GSO_PREFETCH_BYTES(&third->in_scene, 3 * (size_t)GSO_CACHE_LINE)
    if (second->tracks.count > 0) {
        GSO_PREFETCH_BYTES(second->node_ids,
                           gso_min_size(second->node_count, MOST_PREFETCHED) * sizeof(uint64_t))
    }
    const gso_channel_list *channels = &next->tracks.entries[0].channels;
    const size_t count = next->tracks.count > 0 ? channels->count : 0;
    for (size_t i = 0; i < gso_min_size(count, MOST_PREFETCHED); i++) {
        const size_t node = channels->items[i].node;
        if (node < next->node_count) {
            GSO_PREFETCH_ENDS(&rig->graph->nodes[gso_handle_slot(next->node_ids[node])]);
        }
    }
    return next;
}

static void advance_rig(gso_context *ctx, gso_rig *rig, double seconds)
{
    rig->step_seconds = fabs(seconds);
    if (rig->is_bent) {
        gso_rig_unbend(rig);
    }
    if (rig->is_solo) {
        gso_entry_advance_alone(&rig->tracks.entries[0], seconds);
        gso_rig_pose_solo(rig);
        return;
    }
    rig->root.taken = (gso_root_motion){0};
    if (rig->tracks.count == 0 && rig->residue_seconds_left == 0.0) {
        return;
    }
    gso_tracks_advance(&rig->tracks, seconds);
    rig->residue_seconds_left = fmax(rig->residue_seconds_left - fabs(seconds), 0.0);
    if (rig->root.is_on) {
        gso_rig_take_root_motion(rig);
    }
    gso_tracks_prune(ctx, &rig->tracks);
    gso_rig_pose(rig);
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
        advance_rig(ctx, rig, seconds);
        rig = next;
    }
    gso_drivers_advance(ctx, graph, seconds);
    return GSO_OK;
}
