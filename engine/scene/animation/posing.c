/* From a rig's tracks to the transforms and weights of its nodes. */
#include "scene/animation/rig.h"

#include "base/numbers.h"
#include "scene/animation/sampling.h"
#include "scene/nodes/deformation.h"

static GSO_IN_LINE bool replace(void *field, const void *value, size_t size)
{
    if (memcmp(field, value, size) == 0 || !gso_all_finite(value, size)) {
        return false;
    }
    memcpy(field, value, size);
    return true;
}

/* Whether that changed it. A value that has overflowed is left out. */
static GSO_IN_LINE bool set_part(gso_transform *transform, gso_animated_property property,
                                 const void *value)
{
    if (property == GSO_ANIMATE_ROTATION) {
        return replace(&transform->rotation, value, sizeof(gso_quat));
    }
    return replace(property == GSO_ANIMATE_POSITION ? &transform->position : &transform->scale,
                   value, sizeof(gso_vec3));
}

static GSO_IN_LINE bool sample_part(gso_transform *transform, const gso_channel *channel)
{
    float value[4];
    gso_lanes_store(value, gso_channel_sample(channel));
    return set_part(transform, channel->property, value);
}

static void sample_weights(const gso_rig *rig, const gso_channel *channel, gso_pose pose)
{
    const gso_rig_node *node = &rig->nodes[channel->node];
    gso_channel_sample_floats(channel, pose.weights + node->first_weight,
                              gso_min_size(node->weight_count, channel->width));
}

static void write_weights(const gso_rig *rig, size_t index)
{
    const gso_rig_node *node = &rig->nodes[index];
    const uint32_t slot = gso_handle_slot(rig->node_ids[index]);
    if (node->weight_count > 0 &&
        replace(rig->graph->nodes[slot].extras->weights, rig->mixed.weights + node->first_weight,
                node->weight_count * sizeof(float))) {
        gso_node_weights_changed(rig->graph, slot);
    }
}

static inline bool has_node(const gso_rig *rig, size_t index)
{
    return index < rig->node_count &&
           gso_handle_check(&rig->graph->pool, rig->node_ids[index]) == GSO_OK;
}

static void reset_pose(const gso_rig *rig, gso_pose pose)
{
    memcpy(pose.transforms, rig->rest.transforms, rig->node_count * sizeof *pose.transforms);
    memcpy(pose.weights, rig->rest.weights, rig->weight_count * sizeof *pose.weights);
}

static void sample_track(gso_rig *rig, const gso_track *track, gso_pose pose)
{
    reset_pose(rig, pose);
    if (!track->keyframes) {
        return;
    }
    gso_keyframes_seek(track->keyframes, track->time);
    for (size_t i = 0; i < track->keyframes->channel_count; i++) {
        const gso_channel *channel = &track->keyframes->channels[i];
        if (!has_node(rig, channel->node)) {
            continue;
        }
        if (channel->property == GSO_ANIMATE_WEIGHTS) {
            sample_weights(rig, channel, pose);
        } else {
            sample_part(&pose.transforms[channel->node], channel);
        }
        rig->nodes[channel->node].animated |= (uint8_t)(1 << channel->property);
    }
}

static gso_vec3 mix_vectors(gso_vec3 from, gso_vec3 to, float amount)
{
    return (gso_vec3){glm_lerp(from.x, to.x, amount), glm_lerp(from.y, to.y, amount),
                      glm_lerp(from.z, to.z, amount)};
}

static void mix_node(gso_rig *rig, size_t index, float amount)
{
    gso_transform *mixed = &rig->mixed.transforms[index];
    const gso_transform *sampled = &rig->sampled.transforms[index];
    mixed->position = mix_vectors(mixed->position, sampled->position, amount);
    mixed->rotation = gso_quat_mix(mixed->rotation, sampled->rotation, amount);
    mixed->scale = mix_vectors(mixed->scale, sampled->scale, amount);
    const gso_rig_node *node = &rig->nodes[index];
    for (size_t i = node->first_weight; i < node->first_weight + node->weight_count; i++) {
        rig->mixed.weights[i] = glm_lerp(rig->mixed.weights[i], rig->sampled.weights[i], amount);
    }
}

/* A property that has just stopped being animated is written once more, to return it to rest. */
static void write_node(gso_rig *rig, size_t index)
{
    gso_rig_node *node = &rig->nodes[index];
    const unsigned properties = node->animated | node->was_animated;
    node->was_animated = node->animated;
    node->animated = 0;
    if (!properties || !has_node(rig, index)) {
        return;
    }
    const uint32_t slot = gso_handle_slot(rig->node_ids[index]);
    const gso_transform *mixed = &rig->mixed.transforms[index];
    const void *const parts[] = {[GSO_ANIMATE_POSITION] = &mixed->position,
                                 [GSO_ANIMATE_ROTATION] = &mixed->rotation,
                                 [GSO_ANIMATE_SCALE] = &mixed->scale};
    for (gso_animated_property property = 0; property < GSO_ANIMATE_WEIGHTS; property++) {
        if (properties & 1U << property &&
            set_part(&rig->graph->nodes[slot].local, property, parts[property])) {
            gso_scene_graph_mark_dirty(rig->graph, slot);
        }
    }
    if (properties & 1U << GSO_ANIMATE_WEIGHTS) {
        write_weights(rig, index);
    }
}

static void pose_by_mixing(gso_rig *rig)
{
    if (rig->tracks.items[0].weight < 1.0f) {
        reset_pose(rig, rig->mixed);
    }
    for (int i = 0; i < rig->tracks.count; i++) {
        const gso_track *track = &rig->tracks.items[i];
        const bool partial = track->weight < 1.0f;
        sample_track(rig, track, partial ? rig->sampled : rig->mixed);
        for (size_t node = 0; partial && node < rig->node_count; node++) {
            if (rig->nodes[node].animated) {
                mix_node(rig, node, track->weight);
            }
        }
    }
    for (size_t node = 0; node < rig->node_count; node++) {
        write_node(rig, node);
    }
}

/* With nothing to mix or to return to rest, each channel goes straight to its node. */
static void pose_by_soloist(const gso_rig *rig)
{
    gso_scene_graph *graph = rig->graph;
    gso_keyframes_seek(rig->soloist, rig->tracks.items[0].time);
    const gso_channel *end = rig->soloist->channels + rig->soloist->channel_count;
    for (const gso_channel *channel = rig->soloist->channels; channel < end; channel++) {
        if (!has_node(rig, channel->node)) {
            continue;
        }
        const uint32_t slot = gso_handle_slot(rig->node_ids[channel->node]);
        if (channel->property == GSO_ANIMATE_WEIGHTS) {
            sample_weights(rig, channel, rig->mixed);
            write_weights(rig, channel->node);
        } else if (sample_part(&graph->nodes[slot].local, channel)) {
            gso_scene_graph_mark_dirty(graph, slot);
        }
    }
}

void gso_rig_pose(gso_rig *rig)
{
    assert(rig->tracks.count > 0);
    const gso_track *first = &rig->tracks.items[0];
    const bool alone = rig->tracks.count == 1 && first->weight >= 1.0f;
    if (rig->soloist) {
        assert(alone && rig->soloist == first->keyframes);
        pose_by_soloist(rig);
    } else {
        pose_by_mixing(rig);
        rig->soloist = alone ? first->keyframes : NULL;
    }
}
