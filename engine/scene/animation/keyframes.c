#include "scene/animation/keyframes.h"

#include "base/error.h"
#include "base/memory.h"
#include "scene/geometry.h"
#include "scene/storage.h"

enum {
    MOST_WEIGHTS = 4096
};

static void destroy_animation(gso_context *ctx, void *data)
{
    gso_keyframes *keyframes = data;
    gso_scene_free(ctx, keyframes->channels);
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

static gso_result copy_channels(gso_context *ctx, gso_keyframes *keyframes,
                                const gso_animation_desc *desc)
{
    size_t number_count = 0;
    for (int i = 0; i < desc->channel_count; i++) {
        const char *fault = fault_of_channel(&desc->channels[i]);
        if (fault) {
            return gso_object_fail(ctx, keyframes, GSO_ERROR_INVALID_ARGUMENT, "channels[%d] %s", i,
                                   fault);
        }
        number_count +=
            (size_t)desc->channels[i].key_count * (1 + floats_in_key(&desc->channels[i]));
    }
    const gso_allocator *allocator = gso_context_allocator(ctx);
    keyframes->channel_count = (size_t)desc->channel_count;
    keyframes->channels = gso_allocate(allocator, keyframes->channel_count, sizeof *desc->channels);
    keyframes->numbers = gso_allocate(allocator, number_count, sizeof(float));
    if (!keyframes->channels || !keyframes->numbers) {
        return gso_scene_out_of_memory(ctx);
    }
    float *next = keyframes->numbers;
    for (size_t i = 0; i < keyframes->channel_count; i++) {
        gso_animation_channel channel = desc->channels[i];
        const size_t keys = (size_t)channel.key_count;
        const size_t values = keys * floats_in_key(&channel);
        channel.times = memcpy(next, channel.times, keys * sizeof *next);
        channel.values = memcpy(next + keys, channel.values, values * sizeof *next);
        next += keys + values;
        keyframes->channels[i] = channel;
        keyframes->duration = fmax(keyframes->duration, channel.times[keys - 1]);
    }
    return GSO_OK;
}

gso_animation gso_animation_create(gso_context *ctx, const gso_animation_desc *desc)
{
    if (!GSO_DESC_IS_VALID(desc) || desc->channel_count < 0 ||
        (desc->channel_count > 0 && !desc->channels)) {
        GSO_BAD_ARGUMENT(ctx, desc);
        return (gso_animation){0};
    }
    gso_animation animation = {0};
    gso_keyframes *keyframes =
        gso_object_create(ctx, &gso_animation_type, desc->label, desc->internal, &animation.id);
    if (!keyframes || copy_channels(ctx, keyframes, desc) != GSO_OK) {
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

gso_quat gso_quat_mix(gso_quat from, gso_quat to, float amount)
{
    const versors start = glms_quat_normalize(gso_versors(from));
    versors end = glms_quat_normalize(gso_versors(to));
    /* cglm takes the long way between rotations that are nearly equal but opposite in sign. */
    if (glms_quat_dot(start, end) < 0.0f) {
        glm_vec4_negate(end.raw);
    }
    return gso_from_versors(glms_quat_slerp(start, end, amount));
}

/* The last key at or before `time`, or the first key. */
static size_t key_before(const gso_animation_channel *channel, float time)
{
    size_t low = 0;
    size_t high = (size_t)channel->key_count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        if (channel->times[middle] <= time) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

/* `from` is a key's value: its out-tangent, and the next key's in-tangent and value, follow it. */
static float hermite(const float *from, size_t width, float interval, float amount)
{
    const float square = amount * amount;
    const float cube = square * amount;
    return (2.0f * cube - 3.0f * square + 1.0f) * from[0] +
           (cube - 2.0f * square + amount) * interval * from[width] +
           (cube - square) * interval * from[2 * width] +
           (3.0f * square - 2.0f * cube) * from[3 * width];
}

void gso_channel_sample(const gso_animation_channel *channel, double time, float *value,
                        size_t count)
{
    const float now = (float)fmax(fmin(time, FLT_MAX), -FLT_MAX);
    const size_t key = key_before(channel, now);
    const size_t width = gso_channel_width(channel);
    const bool cubic = channel->interpolation == GSO_INTERPOLATE_CUBIC;
    const float *from = channel->values + key * floats_in_key(channel) + (cubic ? width : 0);
    if (channel->interpolation == GSO_INTERPOLATE_STEP || key + 1 == (size_t)channel->key_count ||
        now <= channel->times[key]) {
        memcpy(value, from, count * sizeof *value);
        return;
    }
    const float interval = channel->times[key + 1] - channel->times[key];
    const float amount = (now - channel->times[key]) / interval;
    if (channel->property == GSO_ANIMATE_ROTATION && !cubic) {
        gso_quat ends[2];
        memcpy(ends, from, sizeof ends);
        const gso_quat rotation = gso_quat_mix(ends[0], ends[1], amount);
        memcpy(value, &rotation, sizeof rotation);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        value[i] = cubic ? hermite(from + i, width, interval, amount)
                         : glm_lerp(from[i], from[width + i], amount);
    }
}
