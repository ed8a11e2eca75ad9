/* An animation's travel at a time: the rigid motion that takes its root joint from where it starts
 * to where it is, along the ground and about the vertical. */
#include "scene/animation/rig.h"

#include "scene/animation/sampling.h"

/* The part of a rotation that is about a unit axis. */
static gso_quat twist_about(gso_quat rotation, gso_vec3 axis)
{
    const gso_vec3 along =
        gso_vec3_scale(axis, gso_vec3_dot((gso_vec3){rotation.x, rotation.y, rotation.z}, axis));
    return gso_quat_normalize((gso_quat){along.x, along.y, along.z, rotation.w});
}

static void read_travel(const gso_rig_root *root, const gso_channel *channel,
                        gso_root_travel *travel)
{
    gso_quat now;
    gso_lanes_store(&now, gso_channel_sample(channel));
    if (channel->property == GSO_ANIMATE_POSITION) {
        memcpy(&travel->start, gso_channel_first_value(channel), sizeof travel->start);
        const gso_vec3 offset = gso_vec3_subtract((gso_vec3){now.x, now.y, now.z}, travel->start);
        const float rise = root->vertical ? 0.0f : gso_vec3_dot(offset, root->up);
        travel->offset = gso_vec3_add_scaled(offset, root->up, -rise);
    } else {
        gso_quat first;
        memcpy(&first, gso_channel_first_value(channel), sizeof first);
        travel->turn = twist_about(gso_quat_multiply(now, gso_quat_inverse(first)), root->up);
    }
    travel->has_channels = true;
}

gso_root_travel gso_root_travel_at(const gso_rig *rig, const gso_track_entry *entry, double time)
{
    gso_root_travel travel = {.start = rig->rest.transforms[rig->root.node].position};
    gso_keyframes_seek(entry->keyframes, time);
    for (size_t i = 0; i < entry->channels.count; i++) {
        const gso_channel *channel = &entry->channels.items[i];
        if (channel->node == rig->root.node &&
            (channel->property == GSO_ANIMATE_POSITION ||
             (channel->property == GSO_ANIMATE_ROTATION && rig->root.turning))) {
            read_travel(&rig->root, channel, &travel);
        }
    }
    return travel;
}
