#include "scene/animation/rig.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "scene/animation/keyframes.h"
#include "scene/nodes/deformation.h"

enum {
    MOST_TRACKS = 4,
    /* A pose holds each node's gso_transform as floats, and then its morph weights. */
    TRANSFORM_FLOATS = sizeof(gso_transform) / sizeof(float),
    PROPERTY_COUNT = GSO_ANIMATE_WEIGHTS + 1
};

/* Each track is mixed over the ones before it, and the first over the rest pose. */
typedef struct rig_track {
    gso_animation animation;
    const gso_keyframes *keyframes; /* NULL for the rest pose */
    double time;
    double fade;
    float weight;
    float speed;
    bool once;
} rig_track;

typedef struct rig_node {
    uint64_t id;
    size_t start; /* in a pose */
    size_t weight_count;
    uint8_t animated; /* a bit for each property that a track has a channel for */
    uint8_t was_animated;
} rig_node;

typedef struct gso_rig {
    gso_attachment_base base;
    gso_scene_graph *graph;
    gso_link in_scene;
    rig_node *nodes;
    size_t node_count;
    size_t pose_size;
    float *rest; /* the start of one allocation for all three poses */
    float *mixed;
    float *sampled;
    rig_track tracks[MOST_TRACKS];
    int track_count;
} gso_rig;

typedef struct pose_span {
    size_t start;
    size_t count;
} pose_span;

/* Where a property is among a node's floats. */
static pose_span span_of(const rig_node *node, gso_animated_property property)
{
    const pose_span spans[PROPERTY_COUNT] = {
        [GSO_ANIMATE_POSITION] = {offsetof(gso_transform, position) / sizeof(float), 3},
        [GSO_ANIMATE_ROTATION] = {offsetof(gso_transform, rotation) / sizeof(float), 4},
        [GSO_ANIMATE_SCALE] = {offsetof(gso_transform, scale) / sizeof(float), 3},
        [GSO_ANIMATE_WEIGHTS] = {TRANSFORM_FLOATS, node->weight_count},
    };
    return spans[property];
}

static void drop_oldest_tracks(gso_context *ctx, gso_rig *rig, int count)
{
    for (int i = 0; i < count; i++) {
        gso_animation_destroy(ctx, rig->tracks[i].animation);
    }
    rig->track_count -= count;
    memmove(rig->tracks, rig->tracks + count, (size_t)rig->track_count * sizeof *rig->tracks);
}

static void destroy_rig(gso_context *ctx, gso_attachment_base *attachment)
{
    gso_rig *rig = (gso_rig *)attachment;
    if (rig) {
        gso_list_remove(&rig->graph->rigs, &rig->in_scene);
        drop_oldest_tracks(ctx, rig, rig->track_count);
        gso_scene_free(ctx, rig->nodes);
        gso_scene_free(ctx, rig->rest);
        gso_scene_free(ctx, rig);
    }
}

static gso_result add_rig_node(gso_context *ctx, gso_scene_graph *graph, gso_rig *rig,
                               gso_node handle)
{
    rig_node *added = &rig->nodes[rig->node_count++];
    *added = (rig_node){.id = handle.id, .start = rig->pose_size};
    if (!handle.id) {
        return GSO_OK;
    }
    GSO_TRY(gso_scene_graph_check_node(ctx, graph, handle));
    gso_node_data *node = &graph->nodes[gso_handle_slot(handle.id)];
    if (node->batch && node->batch->key.mesh->layout.morph_count > 0) {
        GSO_TRY(gso_node_reserve_weights(ctx, graph, gso_handle_slot(handle.id),
                                         node->batch->key.mesh->layout.morph_count));
    }
    added->weight_count = node->extras ? node->extras->weight_count : 0;
    rig->pose_size += TRANSFORM_FLOATS + added->weight_count;
    return GSO_OK;
}

static gso_result build_rig(gso_context *ctx, gso_scene_graph *graph, gso_rig *rig,
                            const gso_node *nodes, size_t count)
{
    rig->nodes = gso_allocate(gso_context_allocator(ctx), count, sizeof *rig->nodes);
    if (!rig->nodes) {
        return gso_scene_out_of_memory(ctx);
    }
    for (size_t i = 0; i < count; i++) {
        GSO_TRY(add_rig_node(ctx, graph, rig, nodes[i]));
    }
    rig->rest = gso_allocate(gso_context_allocator(ctx), rig->pose_size, 3 * sizeof(float));
    if (!rig->rest) {
        return gso_scene_out_of_memory(ctx);
    }
    rig->mixed = rig->rest + rig->pose_size;
    rig->sampled = rig->mixed + rig->pose_size;
    for (size_t i = 0; i < count; i++) {
        if (!nodes[i].id) {
            continue;
        }
        const gso_node_data *node = &graph->nodes[gso_handle_slot(nodes[i].id)];
        float *rest = rig->rest + rig->nodes[i].start;
        memcpy(rest, &node->local, sizeof node->local);
        if (rig->nodes[i].weight_count > 0) {
            memcpy(rest + TRANSFORM_FLOATS, node->extras->weights,
                   rig->nodes[i].weight_count * sizeof *rest);
        }
    }
    return GSO_OK;
}

gso_result gso_node_set_rig(gso_context *ctx, gso_node owner, const gso_node *nodes, int count)
{
    gso_node_place place;
    GSO_TRY(gso_node_resolve(ctx, owner, &place));
    if (count < 0 || (count > 0 && !nodes)) {
        return GSO_BAD_ARGUMENT(ctx, nodes);
    }
    GSO_TRY(gso_node_need_extras(ctx, place.graph, place.slot));
    gso_rig *rig = NULL;
    if (count > 0) {
        rig = gso_allocate_zeroed(gso_context_allocator(ctx), 1, sizeof *rig);
        if (!rig) {
            return gso_scene_out_of_memory(ctx);
        }
        *rig = (gso_rig){{destroy_rig}, place.graph};
        gso_list_append(&place.graph->rigs, &rig->in_scene);
        const gso_result result = build_rig(ctx, place.graph, rig, nodes, (size_t)count);
        if (result != GSO_OK) {
            destroy_rig(ctx, &rig->base);
            return result;
        }
    }
    destroy_rig(ctx, place.node->extras->rig);
    place.node->extras->rig = (gso_attachment_base *)rig;
    return GSO_OK;
}

static void sample_track(gso_rig *rig, const rig_track *track, float *pose)
{
    memcpy(pose, rig->rest, rig->pose_size * sizeof *pose);
    for (size_t i = 0; track->keyframes && i < track->keyframes->channel_count; i++) {
        const gso_animation_channel *channel = &track->keyframes->channels[i];
        if ((size_t)channel->node >= rig->node_count || !rig->nodes[channel->node].id) {
            continue;
        }
        rig_node *node = &rig->nodes[channel->node];
        const pose_span span = span_of(node, channel->property);
        gso_channel_sample(channel, track->time, pose + node->start + span.start,
                           gso_min_size(span.count, gso_channel_width(channel)));
        node->animated |= (uint8_t)(1 << channel->property);
    }
}

static void mix_node(gso_rig *rig, const rig_node *node, float amount)
{
    float *mixed = rig->mixed + node->start;
    const float *sampled = rig->sampled + node->start;
    const size_t rotation_start = span_of(node, GSO_ANIMATE_ROTATION).start;
    gso_quat from;
    gso_quat to;
    memcpy(&from, mixed + rotation_start, sizeof from);
    memcpy(&to, sampled + rotation_start, sizeof to);
    for (size_t i = 0; i < TRANSFORM_FLOATS + node->weight_count; i++) {
        mixed[i] = glm_lerp(mixed[i], sampled[i], amount);
    }
    const gso_quat rotation = gso_quat_mix(from, to, amount);
    memcpy(mixed + rotation_start, &rotation, sizeof rotation);
}

/* A property that has just stopped being animated is written once more, to return it to rest. */
static void write_node(gso_scene_graph *graph, const gso_rig *rig, rig_node *node)
{
    const unsigned properties = node->animated | node->was_animated;
    node->was_animated = node->animated;
    node->animated = 0;
    if (!properties || gso_handle_check(&graph->pool, node->id) != GSO_OK) {
        return;
    }
    gso_node_data *data = &graph->nodes[gso_handle_slot(node->id)];
    for (gso_animated_property property = 0; property <= GSO_ANIMATE_WEIGHTS; property++) {
        const pose_span span = span_of(node, property);
        if (!(properties & 1U << property) || span.count == 0) {
            continue;
        }
        const bool weights = property == GSO_ANIMATE_WEIGHTS;
        void *field = weights ? (void *)data->extras->weights
                              : (char *)&data->local + span.start * sizeof(float);
        const float *value = rig->mixed + node->start + span.start;
        const size_t size = span.count * sizeof *value;
        if (memcmp(field, value, size) != 0 && gso_all_finite(value, size)) {
            memcpy(field, value, size);
            (weights ? gso_node_weights_changed
                     : gso_scene_graph_mark_dirty)(graph, gso_handle_slot(node->id));
        }
    }
}

static void pose_rig(gso_context *ctx, gso_scene_graph *graph, gso_rig *rig)
{
    int oldest_seen = 0;
    for (int i = 0; i < rig->track_count; i++) {
        oldest_seen = rig->tracks[i].weight >= 1.0f ? i : oldest_seen;
    }
    drop_oldest_tracks(ctx, rig, oldest_seen);
    memcpy(rig->mixed, rig->rest, rig->pose_size * sizeof(float));
    for (int i = 0; i < rig->track_count; i++) {
        const rig_track *track = &rig->tracks[i];
        const bool partial = track->weight < 1.0f;
        sample_track(rig, track, partial ? rig->sampled : rig->mixed);
        for (size_t node = 0; partial && node < rig->node_count; node++) {
            if (rig->nodes[node].animated) {
                mix_node(rig, &rig->nodes[node], track->weight);
            }
        }
    }
    for (size_t node = 0; node < rig->node_count; node++) {
        write_node(graph, rig, &rig->nodes[node]);
    }
}

static double duration_of(const rig_track *track)
{
    return track->keyframes ? track->keyframes->duration : 0.0;
}

static void set_time(rig_track *track, double time)
{
    const double duration = duration_of(track);
    if (track->once || duration <= 0.0 || !isfinite(time)) {
        track->time = fmin(fmax(time, 0.0), duration);
    } else {
        track->time = time - duration * floor(time / duration);
    }
}

static gso_result resolve_rig(gso_context *ctx, gso_node owner, gso_scene_graph **graph,
                              gso_rig **rig)
{
    gso_node_place place;
    GSO_TRY(gso_node_resolve(ctx, owner, &place));
    *graph = place.graph;
    *rig = place.node->extras ? (gso_rig *)place.node->extras->rig : NULL;
    if (!*rig) {
        gso_object_fail(ctx, place.graph, GSO_ERROR_INVALID_STATE,
                        "the node has no rig: use the root of an animated model");
        return GSO_ERROR_INVALID_STATE;
    }
    return GSO_OK;
}

gso_result gso_rig_get_node(gso_context *ctx, gso_node owner, size_t index, gso_node *node)
{
    gso_scene_graph *graph = NULL;
    gso_rig *rig = NULL;
    GSO_TRY(resolve_rig(ctx, owner, &graph, &rig));
    *node = (gso_node){index < rig->node_count ? rig->nodes[index].id : 0, graph->handle};
    return GSO_OK;
}

gso_result gso_node_play(gso_context *ctx, gso_node owner, const gso_play_desc *desc)
{
    gso_scene_graph *graph = NULL;
    gso_rig *rig = NULL;
    GSO_TRY(resolve_rig(ctx, owner, &graph, &rig));
    if (!GSO_DESC_IS_VALID(desc) || !isfinite(desc->time) || !isfinite(desc->speed.value) ||
        !(desc->fade >= 0.0)) {
        return GSO_BAD_ARGUMENT(ctx, desc);
    }
    rig_track track = {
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
    set_time(&track, desc->time);
    if (rig->track_count == MOST_TRACKS) {
        drop_oldest_tracks(ctx, rig, 1);
        rig->tracks[0].weight = 1.0f;
    }
    rig->tracks[rig->track_count++] = track;
    pose_rig(ctx, graph, rig);
    return GSO_OK;
}

gso_result gso_node_seek(gso_context *ctx, gso_node owner, double time)
{
    gso_scene_graph *graph = NULL;
    gso_rig *rig = NULL;
    GSO_TRY(resolve_rig(ctx, owner, &graph, &rig));
    if (!isfinite(time)) {
        return GSO_BAD_ARGUMENT(ctx, time);
    }
    if (rig->track_count > 0) {
        set_time(&rig->tracks[rig->track_count - 1], time);
        pose_rig(ctx, graph, rig);
    }
    return GSO_OK;
}

gso_result gso_node_set_speed(gso_context *ctx, gso_node owner, float speed)
{
    gso_scene_graph *graph = NULL;
    gso_rig *rig = NULL;
    GSO_TRY(resolve_rig(ctx, owner, &graph, &rig));
    if (!isfinite(speed)) {
        return GSO_BAD_ARGUMENT(ctx, speed);
    }
    if (rig->track_count > 0) {
        rig->tracks[rig->track_count - 1].speed = speed;
    }
    return GSO_OK;
}

gso_result gso_node_get_playback(gso_context *ctx, gso_node owner, gso_playback *playback)
{
    gso_scene_graph *graph = NULL;
    gso_rig *rig = NULL;
    GSO_TRY(resolve_rig(ctx, owner, &graph, &rig));
    if (!playback) {
        return GSO_BAD_ARGUMENT(ctx, playback);
    }
    const rig_track track = rig->track_count ? rig->tracks[rig->track_count - 1] : (rig_track){0};
    const bool at_end = track.speed < 0.0f ? track.time <= 0.0 : track.time >= duration_of(&track);
    *playback = (gso_playback){
        .time = track.time,
        .duration = duration_of(&track),
        .speed = track.speed,
        .weight = track.weight,
        .finished = !track.keyframes || (track.once && at_end),
    };
    return GSO_OK;
}

gso_result gso_scene_advance(gso_context *ctx, gso_scene scene, double seconds)
{
    gso_scene_graph *graph = NULL;
    GSO_TRY(gso_scene_graph_resolve(ctx, scene, &graph));
    if (!isfinite(seconds)) {
        return GSO_BAD_ARGUMENT(ctx, seconds);
    }
    for (gso_link *link = graph->rigs.first; link; link = link->next) {
        gso_rig *rig = GSO_LIST_ITEM(link, gso_rig, in_scene);
        for (int index = 0; index < rig->track_count; index++) {
            rig_track *track = &rig->tracks[index];
            set_time(track, track->time + seconds * track->speed);
            if (track->weight < 1.0f) {
                track->weight = (float)fmin(track->weight + fabs(seconds) / track->fade, 1.0);
            }
        }
        if (rig->track_count > 0) {
            pose_rig(ctx, graph, rig);
        }
    }
    return GSO_OK;
}
