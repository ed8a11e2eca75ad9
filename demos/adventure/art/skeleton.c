#include "art/skeleton.h"

#include <gesso/animation.h>

static const struct {
    joint parent;
    gso_vec3 position;
} rest[JOINT_COUNT] = {
    [HIPS] = {HIPS, {0, 0.38f, 0}},
    [CHEST] = {HIPS, {0, 0.5f, 0}},
    [HEAD] = {CHEST, {0, 0.69f, 0}},
    [EYES] = {HEAD, {0, 0.875f, 0.16f}},
    [TAIL] = {HIPS, {0, 0.36f, -0.1f}},
    [TAIL_TIP] = {TAIL, {0, 0.42f, -0.36f}},
    [LANTERN] = {CHEST, {-0.46f, 1.24f, -0.4f}},
    [LEFT_EAR] = {HEAD, {0.12f, 0.98f, 0}},
    [RIGHT_EAR] = {HEAD, {-0.12f, 0.98f, 0}},
    [LEFT_ARM] = {CHEST, {0.13f, 0.62f, 0}},
    [RIGHT_ARM] = {CHEST, {-0.13f, 0.62f, 0}},
    [LEFT_FOREARM] = {LEFT_ARM, {0.205f, 0.51f, 0}},
    [RIGHT_FOREARM] = {RIGHT_ARM, {-0.205f, 0.51f, 0}},
    [LEFT_THIGH] = {HIPS, {0.08f, 0.37f, 0}},
    [RIGHT_THIGH] = {HIPS, {-0.08f, 0.37f, 0}},
    [LEFT_SHIN] = {LEFT_THIGH, {0.08f, 0.21f, 0.015f}},
    [RIGHT_SHIN] = {RIGHT_THIGH, {-0.08f, 0.21f, 0.015f}},
    [LEFT_FOOT] = {LEFT_SHIN, {0.08f, 0.055f, 0}},
    [RIGHT_FOOT] = {RIGHT_SHIN, {-0.08f, 0.055f, 0}},
};

gso_vec3 joint_position(joint which)
{
    return rest[which].position;
}

void skeleton_attach(gso_context *ctx, gso_node body, gso_node joints[JOINT_COUNT])
{
    gso_mat4 inverse_binds[JOINT_COUNT];
    for (int index = 0; index < JOINT_COUNT; index++) {
        const gso_vec3 position = rest[index].position;
        const joint parent = rest[index].parent;
        const gso_node_desc desc = {
            .parent = index == HIPS ? body : joints[parent],
            .position =
                index == HIPS ? position : gso_vec3_subtract(position, rest[parent].position)};
        joints[index] = gso_node_create(ctx, body.scene, &desc);
        inverse_binds[index] = gso_transform_to_matrix(
            (gso_transform){gso_vec3_scale(position, -1.0f), .scale = {1, 1, 1}});
    }
    gso_node_set_skin(ctx, body, &(gso_skin_desc){joints, inverse_binds, JOINT_COUNT});
    gso_node_set_rig(ctx, body, joints, JOINT_COUNT);
}
