#include "scene/animation/keyframes.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "scene/animation/sampling.h"
#include "scene/geometry.h"
#include "scene/storage.h"

#include <stdlib.h>

enum {
    MOST_WEIGHTS = 4096,
    RECENT_TIMELINES = 8 /* that a channel is compared with */
};

static void destroy_animation(gso_context *ctx, void *data)
{
    gso_keyframes *keyframes = data;
    while (keyframes->renumberings) {
        const gso_renumbering *first = keyframes->renumberings;
        keyframes->renumberings = first->next;
        gso_scene_free(ctx, first);
    }
    gso_scene_free(ctx, keyframes->events);
    gso_scene_free(ctx, keyframes->sources);
    gso_scene_free(ctx, keyframes->channels.items);
    gso_scene_free(ctx, keyframes->timelines);
    gso_scene_free(ctx, keyframes->numbers);
}

const gso_object_type gso_animation_type = {
    .name = "animation",
    .size = sizeof(gso_keyframes),
    .destroy = destroy_animation,
};

size_t gso_channel_width(const gso_animation_channel *channel)
{
    if (channel->property == GSO_ANIMATE_WEIGHTS) {
        return (size_t)channel->weight_count;
    }
    return channel->property == GSO_ANIMATE_ROTATION ? 4 : 3;
}

uint64_t gso_joint_name(const char *name)
{
    return name && *name ? gso_hash(name, strlen(name), 0) | 1 : 0;
}

static size_t floats_in_key(const gso_animation_channel *channel)
{
    return gso_channel_width(channel) * (channel->interpolation == GSO_INTERPOLATE_CUBIC ? 3 : 1);
}

static const char *fault_of_channel(const gso_animation_channel *channel)
{
    if (!GSO_DESC_IS_VALID(channel) || (unsigned)channel->property > GSO_ANIMATE_WEIGHTS ||
        (unsigned)channel->interpolation > GSO_INTERPOLATE_CUBIC || channel->node < 0) {
        return "has a node, property or interpolation that is out of range";
    }
    if (channel->key_count <= 0 || !channel->times || !channel->values) {
        return "has no keys";
    }
    if (gso_channel_width(channel) == 0 || gso_channel_width(channel) > MOST_WEIGHTS) {
        return "needs a weight_count from 1 to 4096";
    }
    const size_t time_size = (size_t)channel->key_count * sizeof(float);
    if (!gso_all_finite(channel->times, time_size) ||
        !gso_all_finite(channel->values, time_size * floats_in_key(channel))) {
        return "holds a number that is not finite";
    }
    for (int key = 1; key < channel->key_count; key++) {
        if (channel->times[key] < channel->times[key - 1]) {
            return "has times that decrease";
        }
    }
    return NULL;
}

/* Exporters write a key for every frame, even for what never moves. */
static bool is_constant(const gso_animation_channel *channel)
{
    const size_t width = gso_channel_width(channel);
    return channel->interpolation != GSO_INTERPOLATE_CUBIC &&
           memcmp(channel->values, channel->values + width,
                  (size_t)(channel->key_count - 1) * width * sizeof(float)) == 0;
}

static const gso_timeline *find_or_add_timeline(gso_keyframes *keyframes, const float *times,
                                                size_t key_count)
{
    for (size_t age = 1; age <= RECENT_TIMELINES && age <= keyframes->timeline_count; age++) {
        const gso_timeline *known = &keyframes->timelines[keyframes->timeline_count - age];
        if (known->key_count == key_count &&
            memcmp(known->times, times, key_count * sizeof *times) == 0) {
            return known;
        }
    }
    gso_timeline *added = &keyframes->timelines[keyframes->timeline_count++];
    *added = (gso_timeline){times, key_count};
    return added;
}

static gso_curve curve_of(const gso_animation_channel *channel)
{
    if (channel->interpolation != GSO_INTERPOLATE_LINEAR) {
        return channel->interpolation == GSO_INTERPOLATE_STEP ? GSO_CURVE_STEP : GSO_CURVE_SPLINE;
    }
    return channel->property == GSO_ANIMATE_ROTATION ? GSO_CURVE_ARC : GSO_CURVE_LINE;
}

/* The channel and its timeline still point to the caller's numbers. */
static void add_channel(gso_keyframes *keyframes, const gso_animation_channel *given)
{
    const size_t key_count = is_constant(given) ? 1 : (size_t)given->key_count;
    const gso_curve curve = curve_of(given);
    keyframes->channels.items[keyframes->channels.count++] = (gso_channel){
        .timeline = find_or_add_timeline(keyframes, given->times, key_count),
        .keys = given->values,
        .node = (uint32_t)given->node,
        .width = (uint16_t)gso_channel_width(given),
        .stride = (uint16_t)(curve == GSO_CURVE_ARC ? GSO_ARC_KEY_FLOATS : floats_in_key(given)),
        .property = given->property,
        .curve = curve,
    };
}

static void write_arcs(float *keys, const float *rotations, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        float *key = keys + i * GSO_ARC_KEY_FLOATS;
        gso_quat rotation;
        memcpy(&rotation, rotations + 4 * i, sizeof rotation);
        gso_lanes_store(key, gso_unit_rotation(rotation));
        if (i > 0) {
            key[-1] = gso_arc_angle(gso_lanes_load(key - GSO_ARC_KEY_FLOATS), gso_lanes_load(key));
        }
    }
}

/* Rotations are as a desc gives them, unless they `are_arcs` already. */
static gso_result copy_numbers(gso_context *ctx, gso_keyframes *keyframes, bool are_arcs)
{
    size_t count = 1; /* for reading past the last key */
    for (size_t i = 0; i < keyframes->timeline_count; i++) {
        count += keyframes->timelines[i].key_count;
    }
    for (size_t i = 0; i < keyframes->channels.count; i++) {
        count +=
            keyframes->channels.items[i].timeline->key_count * keyframes->channels.items[i].stride;
    }
    keyframes->numbers = gso_allocate_zeroed(gso_context_allocator(ctx), count, sizeof(float));
    if (!keyframes->numbers) {
        return gso_scene_out_of_memory(ctx);
    }
    float *next = keyframes->numbers;
    for (size_t i = 0; i < keyframes->timeline_count; i++) {
        gso_timeline *timeline = &keyframes->timelines[i];
        timeline->times = memcpy(next, timeline->times, timeline->key_count * sizeof *next);
        next += timeline->key_count;
    }
    for (size_t i = 0; i < keyframes->channels.count; i++) {
        gso_channel *channel = &keyframes->channels.items[i];
        const size_t key_count = channel->timeline->key_count;
        if (channel->curve == GSO_CURVE_ARC && !are_arcs) {
            write_arcs(next, channel->keys, key_count);
        } else {
            memcpy(next, channel->keys, key_count * channel->stride * sizeof *next);
        }
        channel->keys = next;
        next += key_count * channel->stride;
    }
    return GSO_OK;
}

static gso_result reserve_channels(gso_context *ctx, gso_keyframes *keyframes, size_t count)
{
    const gso_allocator *allocator = gso_context_allocator(ctx);
    keyframes->channels.items = gso_allocate(allocator, count, sizeof(gso_channel));
    keyframes->timelines = gso_allocate(allocator, count, sizeof(gso_timeline));
    return keyframes->channels.items && keyframes->timelines ? GSO_OK
                                                             : gso_scene_out_of_memory(ctx);
}

gso_result gso_keyframes_copy(gso_context *ctx, gso_keyframes *copy, const gso_keyframes *source,
                              gso_channel_list channels)
{
    GSO_TRY(reserve_channels(ctx, copy, channels.count));
    for (size_t i = 0; i < channels.count; i++) {
        gso_channel channel = channels.items[i];
        channel.timeline =
            find_or_add_timeline(copy, channel.timeline->times, channel.timeline->key_count);
        copy->channels.items[copy->channels.count++] = channel;
    }
    copy->duration = source->duration;
    return copy_numbers(ctx, copy, true);
}

typedef struct channel_rank {
    uint64_t target; /* its node and property */
    int index;
} channel_rank;

static int compare_ranks(const void *first, const void *second)
{
    const channel_rank *one = first;
    const channel_rank *other = second;
    if (one->target != other->target) {
        return one->target < other->target ? -1 : 1;
    }
    return one->index - other->index;
}

/* In the order of their nodes. Of several for one property, the last counts. */
static gso_result add_channels(gso_context *ctx, gso_keyframes *keyframes,
                               const gso_animation_desc *desc)
{
    const size_t count = (size_t)desc->channel_count;
    channel_rank *ranks = gso_allocate(gso_context_allocator(ctx), count, sizeof *ranks);
    if (!ranks) {
        return gso_scene_out_of_memory(ctx);
    }
    for (int i = 0; i < desc->channel_count; i++) {
        const gso_animation_channel *given = &desc->channels[i];
        ranks[i] = (channel_rank){(uint64_t)given->node << 2 | given->property, i};
        keyframes->duration = fmax(keyframes->duration, given->times[given->key_count - 1]);
    }
    qsort(ranks, count, sizeof *ranks, compare_ranks);
    for (size_t i = 0; i < count; i++) {
        if (i + 1 == count || ranks[i + 1].target != ranks[i].target) {
            add_channel(keyframes, &desc->channels[ranks[i].index]);
        }
    }
    gso_scene_free(ctx, ranks);
    return GSO_OK;
}

static gso_result add_sources(gso_context *ctx, gso_keyframes *keyframes,
                              const gso_animation_desc *desc, const uint64_t *value_names)
{
    keyframes->sources = gso_allocate(gso_context_allocator(ctx), keyframes->channels.count,
                                      sizeof *keyframes->sources);
    if (!keyframes->sources) {
        return gso_scene_out_of_memory(ctx);
    }
    keyframes->source_count = (size_t)desc->joint_count;
    for (size_t i = 0; i < keyframes->channels.count; i++) {
        const int node = (int)keyframes->channels.items[i].node;
        if (node >= desc->joint_count && value_names) {
            keyframes->sources[i] = (gso_channel_source){value_names[node - desc->joint_count]};
            continue;
        }
        if (node >= desc->joint_count) {
            return gso_object_fail(ctx, keyframes, GSO_ERROR_INVALID_ARGUMENT,
                                   "a channel is for node %d, but joint_count is %d", node,
                                   desc->joint_count);
        }
        const gso_animation_joint *joint = &desc->joints[node];
        if (!GSO_DESC_IS_VALID(joint) || !gso_all_finite(&joint->rest_position, sizeof(gso_vec3))) {
            return gso_object_fail(ctx, keyframes, GSO_ERROR_INVALID_ARGUMENT,
                                   "joints[%d] is not finite, or not initialised", node);
        }
        keyframes->sources[i] =
            (gso_channel_source){gso_joint_name(joint->name), joint->rest_position};
    }
    return GSO_OK;
}

static gso_result compile(gso_context *ctx, gso_keyframes *keyframes,
                          const gso_animation_desc *desc, const uint64_t *value_names)
{
    for (int i = 0; i < desc->channel_count; i++) {
        const char *fault = fault_of_channel(&desc->channels[i]);
        if (fault) {
            return gso_object_fail(ctx, keyframes, GSO_ERROR_INVALID_ARGUMENT, "channels[%d] %s", i,
                                   fault);
        }
    }
    GSO_TRY(reserve_channels(ctx, keyframes, (size_t)desc->channel_count));
    GSO_TRY(add_channels(ctx, keyframes, desc));
    GSO_TRY(desc->joint_count > 0 || value_names ? add_sources(ctx, keyframes, desc, value_names)
                                                 : GSO_OK);
    return copy_numbers(ctx, keyframes, false);
}

gso_animation gso_animation_create(gso_context *ctx, const gso_animation_desc *desc)
{
    if (!GSO_DESC_IS_VALID(desc) || desc->channel_count < 0 ||
        (desc->channel_count > 0 && !desc->channels) || desc->joint_count < 0 ||
        (desc->joint_count > 0 && !desc->joints)) {
        GSO_BAD_ARGUMENT(ctx, desc);
        return (gso_animation){0};
    }
    return gso_animation_create_with_values(ctx, desc, NULL);
}

gso_animation gso_animation_create_with_values(gso_context *ctx, const gso_animation_desc *desc,
                                               const uint64_t *value_names)
{
    gso_animation animation = {0};
    gso_keyframes *keyframes =
        gso_object_create(ctx, &gso_animation_type, desc->label, desc->internal, &animation.id);
    if (!keyframes || compile(ctx, keyframes, desc, value_names) != GSO_OK) {
        gso_animation_destroy(ctx, animation);
        return (gso_animation){0};
    }
    return animation;
}

gso_result gso_animation_destroy(gso_context *ctx, gso_animation animation)
{
    return gso_object_destroy(ctx, &gso_animation_type, animation.id);
}

gso_result gso_animation_get_info(gso_context *ctx, gso_animation animation,
                                  gso_animation_info *info)
{
    const gso_keyframes *keyframes = gso_object_get(ctx, &gso_animation_type, animation.id);
    if (!keyframes) {
        return gso_scene_last_result(ctx);
    }
    if (!info) {
        return GSO_BAD_ARGUMENT(ctx, info);
    }
    *info =
        (gso_animation_info){.duration = keyframes->duration, .label = gso_object_label(keyframes)};
    return GSO_OK;
}
