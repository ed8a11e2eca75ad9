/* The values of an animation's channels at a time. Before and after its keys a channel is still. */
#ifndef GESSO_SCENE_ANIMATION_SAMPLING_H
#define GESSO_SCENE_ANIMATION_SAMPLING_H

#include "base/inlining.h"
#include "base/lanes.h"
#include "scene/animation/keyframes.h"

/* Sets the time at which its channels are sampled, for every rig that shares it. */
void gso_keyframes_seek(gso_keyframes *keyframes, double time);

/* Writes the first `count` floats of the value. The curve must not be an arc. */
void gso_channel_sample_floats(const gso_channel *channel, float *value, size_t count);

/* Of unit length. A zeroed quaternion is no rotation. */
gso_lanes gso_unit_rotation(gso_quat rotation);

/* Between two unit quaternions, the short way round: at most pi / 2. It has a minus sign if that
 * way leads to the negative of `to`. */
float gso_arc_angle(gso_lanes from, gso_lanes to);

/* Shoemake's spherical interpolation. Its weights, sin(t angle) / sin(angle), are written with the
 * series of sin(x) / x, which is good to 4e-8 up to pi / 2 and needs no care near 0. */
static GSO_IN_LINE gso_lanes gso_arc_point(gso_lanes from, gso_lanes to, float angle, float amount)
{
    const gso_lanes shares = GSO_LANES(1.0f - amount, amount, 1.0f, 1.0f);
    const gso_lanes angles = gso_lanes_multiply(shares, gso_lanes_all(angle));
    const gso_lanes squares = gso_lanes_multiply(angles, angles);
    gso_lanes series = gso_lanes_all(-1.0f / 39916800.0f);
    series = gso_lanes_add_product(gso_lanes_all(1.0f / 362880.0f), series, squares);
    series = gso_lanes_add_product(gso_lanes_all(-1.0f / 5040.0f), series, squares);
    series = gso_lanes_add_product(gso_lanes_all(1.0f / 120.0f), series, squares);
    series = gso_lanes_add_product(gso_lanes_all(-1.0f / 6.0f), series, squares);
    series = gso_lanes_add_product(gso_lanes_all(1.0f), series, squares);
    const gso_lanes weights =
        gso_lanes_divide(gso_lanes_multiply(shares, series), GSO_LANES_SPREAD(series, 2));
    const gso_lanes start = gso_lanes_multiply(from, GSO_LANES_SPREAD(weights, 0));
    const gso_lanes end = gso_lanes_multiply(to, GSO_LANES_SPREAD(weights, 1));
    return angle < 0.0f ? gso_lanes_subtract(start, end) : gso_lanes_add(start, end);
}

/* Of a position, rotation or scale. The last lane of a vector means nothing. */
static GSO_IN_LINE gso_lanes gso_channel_sample(const gso_channel *channel)
{
    if (channel->curve == GSO_CURVE_SPLINE) {
        float value[4] = {0};
        gso_channel_sample_floats(channel, value, channel->width);
        return gso_lanes_load(value);
    }
    const float amount = channel->timeline->amount;
    const float *key = channel->keys + channel->timeline->key * channel->stride;
    const gso_lanes from = gso_lanes_load(key);
    if (channel->curve == GSO_CURVE_STEP || !(amount > 0.0f)) {
        return from;
    }
    const gso_lanes to = gso_lanes_load(key + channel->stride);
    return channel->curve == GSO_CURVE_ARC
               ? gso_arc_point(from, to, key[GSO_ARC_KEY_FLOATS - 1], amount)
               : gso_lanes_add_product(from, gso_lanes_all(amount), gso_lanes_subtract(to, from));
}

/* The value of its first key, in `width` floats. */
static inline const float *gso_channel_first_value(const gso_channel *channel)
{
    return channel->keys + (channel->curve == GSO_CURVE_SPLINE ? channel->width : 0);
}

#endif
