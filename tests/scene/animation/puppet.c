#include "puppet.h"

const char *const puppet_names[PUPPET_JOINTS] = {"hips", "spine", "arm", "hand"};

void puppet_open(puppet *figure, void **state)
{
    stage_open(&figure->set, state);
    figure->ctx = figure->set.ctx;
    figure->root = stage_add(&figure->set, (gso_node_desc){0});
    for (int i = 0; i < PUPPET_JOINTS; i++) {
        figure->joints[i] =
            stage_add(&figure->set, (gso_node_desc){i > 0 ? figure->joints[i - 1] : figure->root,
                                                    puppet_names[i], .position.y = 1});
    }
    assert_ok(figure->ctx,
              gso_node_set_rig(figure->ctx, figure->root, figure->joints, PUPPET_JOINTS));
}

gso_animation puppet_animate(const puppet *figure, float duration, const move *moves, int count)
{
    const float times[] = {0, duration};
    float values[8][8];
    gso_animation_channel channels[8];
    assert_in_range(count, 1, GSO_COUNT(channels));
    for (int i = 0; i < count; i++) {
        const size_t width = moves[i].property == GSO_ANIMATE_ROTATION ? 4 : 3;
        memcpy(values[i], moves[i].from, width * sizeof(float));
        memcpy(values[i] + width, moves[i].to, width * sizeof(float));
        channels[i] = (gso_animation_channel){moves[i].joint, moves[i].property, .key_count = 2,
                                              .times = times, .values = values[i]};
    }
    gso_animation_joint joints[PUPPET_JOINTS];
    for (int i = 0; i < PUPPET_JOINTS; i++) {
        joints[i] = (gso_animation_joint){puppet_names[i], {0, 1, 0}};
    }
    const gso_animation animation =
        gso_animation_create(figure->ctx, &(gso_animation_desc){channels, count, .joints = joints,
                                                                .joint_count = PUPPET_JOINTS});
    assert_created(figure->ctx, animation);
    return animation;
}

gso_animation puppet_slide(const puppet *figure, int joint, float duration, float from_x,
                           float to_x)
{
    return puppet_animate(figure, duration,
                          &(move){joint, GSO_ANIMATE_POSITION, {from_x, 1}, {to_x, 1}}, 1);
}

gso_animation puppet_turn(const puppet *figure, int joint, float from_angle, float to_angle)
{
    const move turn = {joint,
                       GSO_ANIMATE_ROTATION,
                       {0, 0, sinf(from_angle / 2), cosf(from_angle / 2)},
                       {0, 0, sinf(to_angle / 2), cosf(to_angle / 2)}};
    return puppet_animate(figure, 1, &turn, 1);
}

void puppet_track(const puppet *figure, int track, gso_track_desc desc)
{
    assert_ok(figure->ctx, gso_node_set_track(figure->ctx, figure->root, track, &desc));
}

void puppet_play(const puppet *figure, gso_play_desc desc)
{
    assert_ok(figure->ctx, gso_node_play(figure->ctx, figure->root, &desc));
}

void puppet_advance(const puppet *figure, double seconds)
{
    assert_ok(figure->ctx, gso_scene_advance(figure->ctx, figure->set.scene, seconds));
}

gso_playback puppet_playback(const puppet *figure, int track)
{
    gso_playback playback;
    assert_ok(figure->ctx, gso_node_get_track(figure->ctx, figure->root, track, &playback));
    return playback;
}

gso_node_info puppet_info(const puppet *figure, gso_node node)
{
    gso_node_info info;
    assert_ok(figure->ctx, gso_node_get_info(figure->ctx, node, &info));
    return info;
}

float puppet_x(const puppet *figure, int joint)
{
    return puppet_info(figure, figure->joints[joint]).transform.position.x;
}

double puppet_angle(const puppet *figure, int joint)
{
    const gso_quat rotation = puppet_info(figure, figure->joints[joint]).transform.rotation;
    return remainder(2 * atan2((double)rotation.z, rotation.w), 2 * PI);
}
