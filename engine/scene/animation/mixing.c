#include "scene/animation/mixing.h"

#include "base/error.h"
#include "base/numbers.h"
#include "scene/animation/sampling.h"

void gso_mixer_detach(gso_context *ctx, const gso_rig *rig)
{
    gso_mixer *mixer = rig->mixer;
    if (mixer && --mixer->rig_count == 0) {
        gso_scene_free(ctx, mixer->nodes);
        gso_scene_free(ctx, mixer->pose.items);
        gso_scene_free(ctx, mixer->layer.items);
        gso_scene_free(ctx, mixer->sample.items);
        *mixer = (gso_mixer){0};
    }
}

gso_result gso_mixer_attach(gso_context *ctx, gso_rig *rig)
{
    static const gso_object_type type = {.name = "animation mixer", .size = sizeof(gso_mixer)};
    gso_mixer *mixer = gso_object_singleton(ctx, &type);
    if (!mixer) {
        return gso_scene_last_result(ctx);
    }
    rig->mixer = mixer;
    mixer->rig_count++;
    GSO_TRY(GSO_GROW(ctx, mixer->nodes, mixer->node_capacity, rig->node_count));
    GSO_TRY(GSO_GROW(ctx, mixer->pose.items, mixer->pose.capacity, rig->weight_count + 1));
    GSO_TRY(GSO_GROW(ctx, mixer->layer.items, mixer->layer.capacity, rig->weight_count + 1));
    return GSO_GROW(ctx, mixer->sample.items, mixer->sample.capacity, rig->weight_count + 1);
}

static gso_quat quat_of(gso_lanes lanes)
{
    gso_quat rotation;
    gso_lanes_store(&rotation, lanes);
    return rotation;
}

/* A rotation comes out of unit length. */
static GSO_IN_LINE gso_lanes load_part(const void *floats, gso_animated_property property)
{
    if (property == GSO_ANIMATE_ROTATION) {
        return gso_unit_rotation(quat_of(gso_lanes_load(floats)));
    }
    gso_vec3 vector;
    memcpy(&vector, floats, sizeof vector);
    return GSO_LANES(vector.x, vector.y, vector.z, 0.0f);
}

static GSO_IN_LINE gso_lanes mixed_part(const gso_rig *rig, size_t index,
                                        gso_animated_property property)
{
    return load_part(gso_mixed_value(rig, index, property), property);
}

static GSO_IN_LINE gso_lanes blend_parts(gso_lanes from, gso_lanes to, float amount,
                                         gso_animated_property property)
{
    return property == GSO_ANIMATE_ROTATION
               ? gso_arc_point(from, to, gso_arc_angle(from, to), amount)
               : gso_lanes_add_product(from, gso_lanes_all(amount), gso_lanes_subtract(to, from));
}

static void blend_floats(float *result, const float *from, const float *to, float amount,
                         size_t count)
{
    for (size_t i = 0; i < count; i++) {
        result[i] = amount >= 1.0f ? to[i] : glm_lerp(from[i], to[i], amount);
    }
}

static GSO_IN_LINE gso_lanes sample_part(const gso_channel *channel)
{
    const gso_lanes value = gso_channel_sample(channel);
    return channel->property == GSO_ANIMATE_ROTATION && channel->curve != GSO_CURVE_ARC
               ? gso_unit_rotation(quat_of(value))
               : value;
}

/* Holds the root joint where its animation starts. */
static gso_lanes without_travel(gso_lanes value, gso_animated_property property,
                                const gso_root_travel *travel)
{
    if (property == GSO_ANIMATE_ROTATION) {
        const gso_quat held = gso_quat_multiply(gso_quat_inverse(travel->turn), quat_of(value));
        return gso_lanes_load(&held);
    }
    return property == GSO_ANIMATE_POSITION
               ? gso_lanes_subtract(value, load_part(&travel->offset, property))
               : value;
}

/* Counts a share into a property's total, and returns its part of that. A layer starts with
 * `head_start` of the pose beneath it. */
static GSO_IN_LINE float count_share(gso_mixer_node *node, gso_animated_property property,
                                     float share, float head_start)
{
    const float before = node->in_layer >> property & 1 ? node->totals[property] : head_start;
    node->in_layer |= (uint8_t)(1 << property);
    node->totals[property] = before + share;
    return before > 0.0f ? share / (before + share) : 1.0f;
}

static GSO_IN_LINE void layer_part(const gso_rig *rig, const gso_channel *channel, gso_lanes value,
                                   float share, float head_start)
{
    const gso_animated_property property = channel->property;
    gso_mixer_node *node = &rig->mixer->nodes[channel->node];
    const bool started = node->in_layer >> property & 1;
    const float amount = count_share(node, property, share, head_start);
    if (amount < 1.0f) {
        const gso_lanes mean = started ? gso_lanes_load(node->layer[property])
                                       : mixed_part(rig, channel->node, property);
        value = blend_parts(mean, value, amount, property);
    }
    gso_lanes_store(node->layer[property], value);
}

static void layer_weights(const gso_rig *rig, const gso_channel *channel, float share,
                          float head_start)
{
    gso_mixer *mixer = rig->mixer;
    gso_mixer_node *node = &mixer->nodes[channel->node];
    const size_t count = rig->nodes[channel->node].weight_count;
    const float *beneath = gso_mixed_value(rig, channel->node, GSO_ANIMATE_WEIGHTS);
    memcpy(mixer->sample.items, beneath, count * sizeof(float));
    gso_channel_sample_floats(channel, mixer->sample.items, gso_min_size(count, channel->width));
    float *mean = mixer->layer.items + rig->nodes[channel->node].first_weight;
    const float *from = node->in_layer >> GSO_ANIMATE_WEIGHTS & 1 ? mean : beneath;
    blend_floats(mean, from, mixer->sample.items,
                 count_share(node, GSO_ANIMATE_WEIGHTS, share, head_start), count);
}

static void layer_entry(const gso_rig *rig, const gso_track_entry *entry, float head_start)
{
    const size_t root = rig->root.is_on ? rig->root.node : SIZE_MAX;
    const gso_root_travel travel =
        rig->root.is_on ? gso_root_travel_at(rig, entry, entry->time) : (gso_root_travel){0};
    gso_keyframes_seek(entry->keyframes, entry->time);
    const gso_channel *end = entry->channels.items + entry->channels.count;
    for (const gso_channel *channel = entry->channels.items; channel < end; channel++) {
        if (channel->node >= rig->node_count) {
            continue;
        }
        const float share = entry->share * gso_entry_mask(entry, channel->node);
        if (share > 0.0f && channel->property == GSO_ANIMATE_WEIGHTS) {
            layer_weights(rig, channel, share, head_start);
        } else if (share > 0.0f) {
            const gso_lanes value = sample_part(channel);
            layer_part(rig, channel,
                       channel->node == root ? without_travel(value, channel->property, &travel)
                                             : value,
                       share, head_start);
        }
    }
}

static void lay_over_pose(const gso_rig *rig, size_t index, gso_animated_property property)
{
    gso_mixer *mixer = rig->mixer;
    gso_mixer_node *node = &mixer->nodes[index];
    const float amount = node->totals[property] > 0.999999f ? 1.0f : node->totals[property];
    if (property == GSO_ANIMATE_WEIGHTS) {
        const size_t first = rig->nodes[index].first_weight;
        blend_floats(mixer->pose.items + first, gso_mixed_value(rig, index, property),
                     mixer->layer.items + first, amount, rig->nodes[index].weight_count);
        return;
    }
    const gso_lanes mean = gso_lanes_load(node->layer[property]);
    gso_lanes_store(node->pose[property],
                    amount < 1.0f
                        ? blend_parts(mixed_part(rig, index, property), mean, amount, property)
                        : mean);
}

/* The mixed entries are one layer whatever their tracks are. */
static void mix_layer(const gso_rig *rig, gso_track_blend blend, int track, float head_start)
{
    bool any = false;
    for (int i = 0; i < rig->tracks.count; i++) {
        const gso_track_entry *entry = &rig->tracks.entries[i];
        if (entry->share > 0.0f && entry->blend == blend &&
            (blend == GSO_TRACK_MIX || entry->track == track)) {
            layer_entry(rig, entry, head_start);
            any = true;
        }
    }
    for (size_t index = 0; any && index < rig->node_count; index++) {
        gso_mixer_node *node = &rig->mixer->nodes[index];
        for (unsigned left = node->in_layer; left; left &= left - 1) {
            lay_over_pose(rig, index, (gso_animated_property)gso_lowest_bit(left));
        }
        node->in_pose |= node->in_layer;
        node->in_layer = 0;
    }
}

void gso_rig_mix(const gso_rig *rig)
{
    for (size_t i = 0; i < rig->node_count; i++) {
        rig->mixer->nodes[i].in_pose = 0;
        rig->mixer->nodes[i].in_layer = 0;
    }
    mix_layer(rig, GSO_TRACK_MIX, 0, rig->tracks.rest_share);
    unsigned layered_tracks = 0;
    for (int i = 0; i < rig->tracks.count; i++) {
        const gso_track_entry *entry = &rig->tracks.entries[i];
        layered_tracks |= entry->blend != GSO_TRACK_MIX ? 1U << entry->track : 0U;
    }
    for (; layered_tracks; layered_tracks &= layered_tracks - 1) {
        const int track = (int)gso_lowest_bit(layered_tracks);
        mix_layer(rig, GSO_TRACK_OVER, track, 0.0f);
        gso_rig_add_track(rig, track);
    }
    if (rig->residue_seconds_left > 0.0) {
        gso_rig_add_residue(rig);
    }
}

void gso_rig_make_room(gso_context *ctx, gso_rig *rig)
{
    if (rig->tracks.count < GSO_MOST_ENTRIES) {
        return;
    }
    gso_rig_mix(rig);
    gso_rig_start_residue(rig);
    const double life = fmax(gso_tracks_evict(ctx, &rig->tracks), rig->residue_seconds_left);
    rig->residue_seconds_left = 0.0;
    gso_rig_mix(rig);
    gso_rig_finish_residue(rig, life);
}
