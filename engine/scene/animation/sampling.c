#include "scene/animation/sampling.h"

#include "scene/geometry.h"

#include <assert.h>

/* The steps do not depend on the times, so that the processor has no branch to guess. */
static size_t key_before(const gso_timeline *timeline, float time)
{
    size_t key = 0;
    for (size_t left = timeline->key_count; left > 1; left -= left / 2) {
        key += timeline->times[key + left / 2] <= time ? left / 2 : 0;
    }
    return key;
}

void gso_keyframes_seek(gso_keyframes *keyframes, double time)
{
    assert(time >= 0.0 && time <= FLT_MAX);
    const float now = (float)time;
    for (size_t i = 0; i < keyframes->timeline_count; i++) {
        gso_timeline *timeline = &keyframes->timelines[i];
        timeline->key = key_before(timeline, now);
        timeline->amount = 0.0f;
        const float *times = timeline->times + timeline->key;
        if (timeline->key + 1 < timeline->key_count && now > times[0]) {
            timeline->interval = times[1] - times[0];
            timeline->amount = (now - times[0]) / timeline->interval;
        }
    }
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

void gso_channel_sample_floats(const gso_channel *channel, float *value, size_t count)
{
    assert(channel->curve != GSO_CURVE_ARC && count <= channel->width);
    const gso_timeline timeline = *channel->timeline;
    const size_t width = channel->width;
    const bool spline = channel->curve == GSO_CURVE_SPLINE;
    const float *from = channel->keys + timeline.key * channel->stride + (spline ? width : 0);
    if (channel->curve == GSO_CURVE_STEP || !(timeline.amount > 0.0f)) {
        memcpy(value, from, count * sizeof *value);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        value[i] = spline ? hermite(from + i, width, timeline.interval, timeline.amount)
                          : glm_lerp(from[i], from[width + i], timeline.amount);
    }
}

gso_lanes gso_unit_rotation(gso_quat rotation)
{
    const gso_lanes given = gso_lanes_load(&rotation);
    const float square = gso_lanes_x(gso_lanes_dot(given, given));
    if (fabsf(square - 1.0f) <= 4.0f * FLT_EPSILON) {
        return given;
    }
    return square > 0.0f ? gso_lanes_divide(given, gso_lanes_all(sqrtf(square)))
                         : GSO_LANES(0.0f, 0.0f, 0.0f, 1.0f);
}

float gso_arc_angle(gso_lanes from, gso_lanes to)
{
    const float cosine = gso_lanes_x(gso_lanes_dot(from, to));
    const float angle = acosf(gso_min_float(fabsf(cosine), 1.0f));
    /* A zero would lose the sign, and the square of a far smaller number would be slow. */
    return cosine < 0.0f ? -gso_max_float(angle, FLT_EPSILON) : angle;
}
