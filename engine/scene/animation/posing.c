/* From a rig's pose to the transforms and weights of its nodes. */
#include "scene/animation/mixing.h"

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
    return replace(gso_transform_part(transform, property), value, sizeof(gso_vec3));
}

static void write_weights(const gso_rig *rig, size_t index, const float *weights)
{
    const size_t count = rig->nodes[index].weight_count;
    const uint32_t slot = gso_handle_slot(rig->node_ids[index]);
    if (index >= rig->first_value) {
        if (gso_all_finite(weights, count * sizeof(float))) {
            rig->writer.write(rig->writer.user, index - rig->first_value, weights);
        }
    } else if (count > 0 &&
               replace(rig->graph->nodes[slot].extras->weights, weights, count * sizeof(float))) {
        gso_node_weights_changed(rig->graph, slot);
    }
}

/* A value outlasts the node that it is masked with. */
static GSO_IN_LINE bool can_write(const gso_rig *rig, size_t index)
{
    return gso_rig_has_node(rig, index) || (index >= rig->first_value && index < rig->node_count);
}

/* A property that has just stopped being animated is written once more, to return it to rest. */
static void write_node(gso_rig *rig, size_t index)
{
    const uint8_t animated = rig->mixer->nodes[index].in_pose;
    unsigned properties = animated | rig->nodes[index].was_animated;
    rig->nodes[index].was_animated = animated;
    if (!properties || !can_write(rig, index)) {
        return;
    }
    const uint32_t slot = gso_handle_slot(rig->node_ids[index]);
    for (; properties; properties &= properties - 1) {
        const gso_animated_property property = (gso_animated_property)gso_lowest_bit(properties);
        const void *value = gso_mixed_value(rig, index, property);
        if (property == GSO_ANIMATE_WEIGHTS) {
            write_weights(rig, index, value);
        } else if (set_part(&rig->graph->nodes[slot].local, property, value)) {
            gso_scene_graph_mark_dirty(rig->graph, slot);
        }
    }
}

static bool plays_alone(const gso_rig *rig)
{
    const gso_track_entry *entry = &rig->tracks.entries[0];
    return rig->tracks.count == 1 && entry->blend == GSO_TRACK_MIX && entry->share >= 1.0f &&
           entry->faded_in >= 1.0f && entry->seconds_to_goal == 0.0 && entry->fade_out == 0.0 &&
           !rig->root.is_on && rig->residue_seconds_left == 0.0;
}

void gso_rig_pose(gso_rig *rig)
{
    if (rig->is_bent) {
        gso_rig_unbend(rig);
    }
    gso_rig_mix(rig);
    for (size_t index = 0; index < rig->node_count; index++) {
        write_node(rig, index);
    }
    rig->is_solo = plays_alone(rig);
}

static void pose_weights_solo(const gso_rig *rig, const gso_channel *channel)
{
    const gso_rig_node *node = &rig->nodes[channel->node];
    float *weights = rig->mixer->sample.items;
    memcpy(weights, rig->rest.weights + node->first_weight, node->weight_count * sizeof *weights);
    gso_channel_sample_floats(channel, weights, gso_min_size(node->weight_count, channel->width));
    write_weights(rig, channel->node, weights);
}

/* With nothing to mix or to return to rest, each channel goes straight to its node. */
void gso_rig_pose_solo(gso_rig *rig)
{
    assert(plays_alone(rig));
    gso_scene_graph *graph = rig->graph;
    const gso_track_entry *entry = &rig->tracks.entries[0];
    gso_keyframes_seek(entry->keyframes, entry->time);
    const gso_channel *end = entry->channels.items + entry->channels.count;
    for (const gso_channel *channel = entry->channels.items; channel < end; channel++) {
        if (!can_write(rig, channel->node)) {
            continue;
        }
        if (channel->property == GSO_ANIMATE_WEIGHTS) {
            pose_weights_solo(rig, channel);
            continue;
        }
        const uint32_t slot = gso_handle_slot(rig->node_ids[channel->node]);
        float value[4];
        gso_lanes_store(value, gso_channel_sample(channel));
        if (set_part(&graph->nodes[slot].local, channel->property, value)) {
            gso_scene_graph_mark_dirty(graph, slot);
        }
    }
}
