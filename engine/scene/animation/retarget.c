/* Playing an animation on a rig that it was not made for, by the names of the joints. */
#include "scene/animation/rig.h"

#include "base/error.h"
#include "base/memory.h"
#include "scene/animation/sampling.h"

static bool has_name(const gso_rig *rig, size_t index, uint64_t name)
{
    return index < rig->node_count && rig->node_ids[index] && rig->joints[index].name == name;
}

/* The node for a channel; `node_count` if there is none. Of namesakes, it prefers its own number.
 */
static size_t find_by_name(const gso_rig *rig, const gso_keyframes *keyframes, size_t channel)
{
    const uint64_t name = keyframes->sources[channel].name;
    if (!name) {
        return rig->node_count;
    }
    const size_t own = keyframes->channels.items[channel].node;
    return has_name(rig, own, name) ? own : gso_rig_index_of_name(rig, name);
}

/* A rig leaves null the nodes that are in other scenes of its model. A number alone must not reach
 * one of its values. */
static bool has_same_numbers(const gso_rig *rig, const gso_keyframes *keyframes)
{
    for (size_t i = 0; i < keyframes->channels.count; i++) {
        const size_t node = keyframes->channels.items[i].node;
        const bool is_value = node >= rig->first_value && node < rig->node_count;
        const bool skipped = node < rig->node_count && !rig->node_ids[node] &&
                             !gso_channel_is_for_value(keyframes, i);
        if (keyframes->sources ? !skipped && !has_name(rig, node, keyframes->sources[i].name)
                               : is_value) {
            return false;
        }
    }
    return true;
}

/* A rig of the same size, in which no name has moved, is the same skeleton with some renamed. */
static bool goes_by_name(const gso_rig *rig, const gso_keyframes *keyframes)
{
    const bool same_size = rig->first_value == keyframes->source_count;
    for (size_t i = 0; keyframes->sources && i < keyframes->channels.count; i++) {
        const size_t found = find_by_name(rig, keyframes, i);
        if (found < rig->first_value &&
            (!same_size || found != keyframes->channels.items[i].node)) {
            return true;
        }
    }
    return false;
}

/* The channels of an animation that have a node in a rig. `origins` may be NULL, or receives the
 * index that each had. Both arrays have room for all. */
static size_t renumber(const gso_rig *rig, const gso_keyframes *keyframes, gso_channel *channels,
                       size_t *origins)
{
    const bool nodes_by_name = !has_same_numbers(rig, keyframes) && goes_by_name(rig, keyframes);
    size_t count = 0;
    for (size_t i = 0; i < keyframes->channels.count; i++) {
        gso_channel channel = keyframes->channels.items[i];
        const bool is_for_value = gso_channel_is_for_value(keyframes, i);
        const bool by_name = nodes_by_name || is_for_value;
        channel.node = by_name ? (uint32_t)find_by_name(rig, keyframes, i) : channel.node;
        bool usable = channel.node < rig->node_count && rig->node_ids[channel.node] &&
                      is_for_value == (channel.node >= rig->first_value);
        if (usable && by_name) {
            uint8_t *bound = &rig->joints[channel.node].bound;
            usable = !(*bound & 1U << channel.property);
            *bound |= (uint8_t)(1U << channel.property);
        }
        if (usable && origins) {
            origins[count] = i;
        }
        channels[count] = channel;
        count += usable;
    }
    for (size_t i = 0; i < count; i++) {
        rig->joints[channels[i].node].bound = 0;
    }
    return count;
}

gso_result gso_rig_bind(gso_context *ctx, const gso_rig *rig, gso_keyframes *keyframes,
                        gso_channel_list *channels)
{
    if (has_same_numbers(rig, keyframes)) {
        *channels = keyframes->channels;
        return GSO_OK;
    }
    gso_renumbering *found = keyframes->renumberings;
    while (found && found->skeleton != rig->skeleton) {
        found = found->next;
    }
    if (!found) {
        found = gso_allocate(gso_context_allocator(ctx), 1,
                             sizeof *found + keyframes->channels.count * sizeof(gso_channel));
        if (!found) {
            return gso_scene_out_of_memory(ctx);
        }
        found->skeleton = rig->skeleton;
        found->count = renumber(rig, keyframes, found->channels, NULL);
        found->next = keyframes->renumberings;
        keyframes->renumberings = found;
    }
    *channels = (gso_channel_list){found->channels, found->count};
    return GSO_OK;
}

/* How much larger the rig is, by the lengths of the bones that the animation moves. */
static float size_ratio(const gso_rig *rig, const gso_keyframes *copy)
{
    double own = 0.0;
    double original = 0.0;
    for (size_t i = 0; i < copy->channels.count; i++) {
        own += gso_vec3_length(rig->rest.transforms[copy->channels.items[i].node].position);
        original += gso_vec3_length(copy->sources[i].rest_position);
    }
    return own > 0.0 && original > 0.0 ? (float)(own / original) : 1.0f;
}

static void move_keys(float *keys, const gso_channel *channel, gso_vec3 from, gso_vec3 to,
                      float ratio)
{
    const size_t count = channel->timeline->key_count * channel->stride / 3;
    for (size_t i = 0; i < count; i++) {
        gso_vec3 value;
        memcpy(&value, keys + 3 * i, sizeof value);
        const bool is_tangent = channel->curve == GSO_CURVE_SPLINE && i % 3 != 1;
        value = is_tangent ? gso_vec3_scale(value, ratio)
                           : gso_vec3_add_scaled(to, gso_vec3_subtract(value, from), ratio);
        memcpy(keys + 3 * i, &value, sizeof value);
    }
}

/* The copy's sources are the original's until this makes them the rig's. */
static void fit_positions(const gso_rig *rig, gso_keyframes *copy)
{
    const float ratio = size_ratio(rig, copy);
    copy->source_count = rig->first_value;
    for (size_t i = 0; i < copy->channels.count; i++) {
        const gso_channel *channel = &copy->channels.items[i];
        const gso_vec3 rest = rig->rest.transforms[channel->node].position;
        if (channel->property == GSO_ANIMATE_POSITION) {
            move_keys(copy->numbers + (channel->keys - copy->numbers), channel,
                      copy->sources[i].rest_position, rest, ratio);
        }
        copy->sources[i] = (gso_channel_source){rig->joints[channel->node].name, rest};
    }
}

static gso_result fill_copy(gso_context *ctx, const gso_rig *rig, const gso_keyframes *source,
                            gso_keyframes *copy)
{
    const gso_allocator *allocator = gso_context_allocator(ctx);
    gso_channel_list channels = {
        gso_allocate(allocator, source->channels.count, sizeof(gso_channel))};
    size_t *origins = gso_allocate(allocator, source->channels.count, sizeof *origins);
    copy->sources = gso_allocate(allocator, source->channels.count, sizeof *copy->sources);
    gso_result result = GSO_OK;
    if (channels.items && origins && copy->sources) {
        channels.count = renumber(rig, source, channels.items, origins);
        for (size_t i = 0; i < channels.count; i++) {
            copy->sources[i] = source->sources[origins[i]];
        }
        result = gso_keyframes_copy(ctx, copy, source, channels);
    } else {
        result = gso_scene_out_of_memory(ctx);
    }
    gso_scene_free(ctx, channels.items);
    gso_scene_free(ctx, origins);
    if (result == GSO_OK) {
        fit_positions(rig, copy);
    }
    return result;
}

gso_animation gso_animation_retarget(gso_context *ctx, gso_animation animation, gso_node owner)
{
    gso_rig *rig = NULL;
    const gso_keyframes *source = gso_object_get(ctx, &gso_animation_type, animation.id);
    if (!source || gso_rig_resolve(ctx, owner, &rig) != GSO_OK) {
        return (gso_animation){0};
    }
    bool shares_a_name = false;
    for (size_t i = 0; source->sources && !shares_a_name && i < source->channels.count; i++) {
        shares_a_name = find_by_name(rig, source, i) < rig->node_count;
    }
    if (!shares_a_name) {
        gso_object_fail(ctx, source, GSO_ERROR_INVALID_ARGUMENT, "%s",
                        source->sources ? "the rig has no node with the name of one that it moves"
                                        : "it was created without `joints`");
        return (gso_animation){0};
    }
    gso_animation handle = {0};
    gso_keyframes *copy =
        gso_object_create(ctx, &gso_animation_type, gso_object_label(source), false, &handle.id);
    if (!copy || fill_copy(ctx, rig, source, copy) != GSO_OK ||
        gso_animation_set_events(ctx, handle, source->events, (int)source->event_count) != GSO_OK) {
        gso_animation_destroy(ctx, handle);
        return (gso_animation){0};
    }
    return handle;
}
