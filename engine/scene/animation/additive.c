/* Differences between poses, and adding them to a mixed one. A rotation's is in the joint's own
 * frame, so that a nod stays a nod however the head is turned. */
#include "scene/animation/mixing.h"

#include "base/numbers.h"
#include "scene/animation/sampling.h"

/* The longest that a residue takes to die away, in seconds. */
#define LONGEST_RESIDUE 0.25

static size_t width_of(const gso_rig *rig, size_t index, gso_animated_property property)
{
    if (property == GSO_ANIMATE_WEIGHTS) {
        return rig->nodes[index].weight_count;
    }
    return property == GSO_ANIMATE_ROTATION ? 4 : 3;
}

static float *value_in(const gso_rig *rig, gso_pose pose, size_t index,
                       gso_animated_property property)
{
    return property == GSO_ANIMATE_WEIGHTS ? pose.weights + rig->nodes[index].first_weight
                                           : gso_transform_part(&pose.transforms[index], property);
}

/* Brings a property into the mixer's pose, to be changed there. */
static float *edit_pose(const gso_rig *rig, size_t index, gso_animated_property property)
{
    gso_mixer_node *node = &rig->mixer->nodes[index];
    float *value = property == GSO_ANIMATE_WEIGHTS
                       ? rig->mixer->pose.items + rig->nodes[index].first_weight
                       : node->pose[property];
    if (!(node->in_pose >> property & 1)) {
        memcpy(value, gso_mixed_value(rig, index, property),
               width_of(rig, index, property) * sizeof *value);
        node->in_pose |= (uint8_t)(1 << property);
    }
    return value;
}

static gso_quat load_rotation(const float *floats)
{
    gso_quat rotation;
    memcpy(&rotation, floats, sizeof rotation);
    return rotation;
}

static versors load_unit_rotation(const float *floats)
{
    gso_quat unit;
    gso_lanes_store(&unit, gso_unit_rotation(load_rotation(floats)));
    return gso_versors(unit);
}

/* Takes `reference` out of `value`. */
static void subtract(float *value, const float *reference, gso_animated_property property,
                     size_t count)
{
    if (property == GSO_ANIMATE_ROTATION) {
        const versors difference = glms_quat_mul(glms_quat_conjugate(load_unit_rotation(reference)),
                                                 load_unit_rotation(value));
        memcpy(value, difference.raw, sizeof(gso_quat));
        return;
    }
    for (size_t i = 0; i < count; i++) {
        value[i] -= reference[i];
    }
}

static gso_quat part_of_rotation(gso_quat rotation, float amount)
{
    if (amount > 1.0f) {
        return gso_quat_slerp((gso_quat){0}, rotation, amount);
    }
    const gso_lanes none = GSO_LANES(0.0f, 0.0f, 0.0f, 1.0f);
    const gso_lanes whole = gso_lanes_load(&rotation);
    gso_lanes_store(&rotation, gso_arc_point(none, whole, gso_arc_angle(none, whole), amount));
    return rotation;
}

static void add(float *value, const float *difference, float amount, gso_animated_property property,
                size_t count)
{
    if (property == GSO_ANIMATE_ROTATION) {
        const gso_quat part = part_of_rotation(load_rotation(difference), amount);
        const versors sum = glms_quat_mul(load_unit_rotation(value), gso_versors(part));
        memcpy(value, sum.raw, sizeof(gso_quat));
        return;
    }
    for (size_t i = 0; i < count; i++) {
        value[i] += amount * difference[i];
    }
}

static void add_channel(const gso_rig *rig, const gso_track_entry *entry,
                        const gso_channel *channel, float amount)
{
    const gso_animated_property property = channel->property;
    const size_t count = gso_min_size(width_of(rig, channel->node, property), channel->width);
    float part[4];
    float *difference = part;
    if (property == GSO_ANIMATE_WEIGHTS) {
        difference = rig->mixer->sample.items;
        gso_channel_sample_floats(channel, difference, count);
    } else {
        gso_lanes_store(part, gso_channel_sample(channel));
    }
    const float *reference = entry->blend == GSO_TRACK_ADD
                                 ? value_in(rig, rig->rest, channel->node, property)
                                 : gso_channel_first_value(channel);
    subtract(difference, reference, property, count);
    float *value = edit_pose(rig, channel->node, property);
    /* Scales multiply: twice the reference doubles whatever the pose has. */
    for (size_t i = 0; property == GSO_ANIMATE_SCALE && i < count; i++) {
        difference[i] *= reference[i] != 0.0f ? value[i] / reference[i] : 1.0f;
    }
    add(value, difference, amount, property, count);
}

void gso_rig_add_track(const gso_rig *rig, int track)
{
    for (int i = 0; i < rig->tracks.count; i++) {
        const gso_track_entry *entry = &rig->tracks.entries[i];
        if (entry->track != track || entry->blend < GSO_TRACK_ADD || !(entry->share > 0.0f)) {
            continue;
        }
        gso_keyframes_seek(entry->keyframes, entry->time);
        const gso_channel *end = entry->channels.items + entry->channels.count;
        for (const gso_channel *channel = entry->channels.items; channel < end; channel++) {
            if (channel->node < rig->node_count && gso_entry_mask(entry, channel->node) > 0.0f) {
                add_channel(rig, entry, channel,
                            entry->share * gso_entry_mask(entry, channel->node));
            }
        }
    }
}

void gso_rig_add_residue(const gso_rig *rig)
{
    const float amount = (float)(rig->residue_seconds_left / rig->residue_life);
    for (size_t index = 0; index < rig->node_count; index++) {
        for (unsigned left = rig->nodes[index].in_residue; left; left &= left - 1) {
            const gso_animated_property property = (gso_animated_property)gso_lowest_bit(left);
            add(edit_pose(rig, index, property), value_in(rig, rig->residue, index, property),
                amount, property, width_of(rig, index, property));
        }
    }
}

void gso_rig_start_residue(gso_rig *rig)
{
    for (size_t index = 0; index < rig->node_count; index++) {
        rig->nodes[index].in_residue = rig->mixer->nodes[index].in_pose;
        for (gso_animated_property property = 0; property <= GSO_ANIMATE_WEIGHTS; property++) {
            memcpy(value_in(rig, rig->residue, index, property),
                   gso_mixed_value(rig, index, property),
                   width_of(rig, index, property) * sizeof(float));
        }
    }
}

void gso_rig_finish_residue(gso_rig *rig, double life)
{
    for (size_t index = 0; index < rig->node_count; index++) {
        rig->nodes[index].in_residue |= rig->mixer->nodes[index].in_pose;
        for (gso_animated_property property = 0; property <= GSO_ANIMATE_WEIGHTS; property++) {
            subtract(value_in(rig, rig->residue, index, property),
                     gso_mixed_value(rig, index, property), property,
                     width_of(rig, index, property));
        }
    }
    rig->residue_life = fmin(life, LONGEST_RESIDUE);
    rig->residue_seconds_left = rig->residue_life;
}
