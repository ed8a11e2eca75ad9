/* A jointed figure and its animations, made in code, and the stage that these examples share. */
#ifndef GESSO_ANIMATION_FIGURE_H
#define GESSO_ANIMATION_FIGURE_H

#include "../effects/example.h"

/* clang-format off */
enum {
    HIPS, CHEST, HEAD,
    LEFT_ARM, LEFT_FOREARM, LEFT_HAND, RIGHT_ARM, RIGHT_FOREARM, RIGHT_HAND,
    LEFT_THIGH, LEFT_SHIN, LEFT_FOOT, RIGHT_THIGH, RIGHT_SHIN, RIGHT_FOOT,
    JOINT_COUNT
};
/* clang-format on */

/* It faces +Z. Each joint carries a rounded shape of some size, centred somewhere near it. */
static const struct {
    const char *name;
    int parent;
    gso_vec3 position, center, size;
} figure_joints[JOINT_COUNT] = {
    {"hips", -1, {0, 0.95f, 0}, {0, 0, 0}, {0.22f, 0.24f, 0.2f}},
    {"chest", HIPS, {0, 0.1f, 0}, {0, 0.2f, 0}, {0.34f, 0.5f, 0.22f}},
    {"head", CHEST, {0, 0.45f, 0}, {0, 0.14f, 0}, {0.22f, 0.28f, 0.24f}},
    {"left arm", CHEST, {0.21f, 0.36f, 0}, {0, -0.13f, 0}, {0.1f, 0.36f, 0.1f}},
    {"left forearm", LEFT_ARM, {0, -0.29f, 0}, {0, -0.12f, 0}, {0.08f, 0.3f, 0.08f}},
    {"left hand", LEFT_FOREARM, {0, -0.29f, 0}, {0, 0, 0}, {0.09f, 0.11f, 0.09f}},
    {"right arm", CHEST, {-0.21f, 0.36f, 0}, {0, -0.13f, 0}, {0.1f, 0.36f, 0.1f}},
    {"right forearm", RIGHT_ARM, {0, -0.29f, 0}, {0, -0.12f, 0}, {0.08f, 0.3f, 0.08f}},
    {"right hand", RIGHT_FOREARM, {0, -0.29f, 0}, {0, 0, 0}, {0.09f, 0.11f, 0.09f}},
    {"left thigh", HIPS, {0.1f, -0.03f, 0}, {0, -0.2f, 0}, {0.14f, 0.52f, 0.14f}},
    {"left shin", LEFT_THIGH, {0, -0.43f, 0}, {0, -0.2f, 0}, {0.11f, 0.48f, 0.11f}},
    {"left foot", LEFT_SHIN, {0, -0.43f, 0}, {0, -0.01f, 0.05f}, {0.1f, 0.1f, 0.25f}},
    {"right thigh", HIPS, {-0.1f, -0.03f, 0}, {0, -0.2f, 0}, {0.14f, 0.52f, 0.14f}},
    {"right shin", RIGHT_THIGH, {0, -0.43f, 0}, {0, -0.2f, 0}, {0.11f, 0.48f, 0.11f}},
    {"right foot", RIGHT_SHIN, {0, -0.43f, 0}, {0, -0.01f, 0.05f}, {0.1f, 0.1f, 0.25f}},
};

static inline void figure_add_shape(gso_context *ctx, gso_node joint, gso_vec3 center,
                                    gso_vec3 size, gso_color tint)
{
    const gso_mesh_shape_desc shape = {GSO_MESH_CAPSULE, size, .segments = 16};
    gso_node_create(ctx, joint.scene,
                    &(gso_node_desc){joint, .position = center,
                                     .mesh = gso_mesh_create_shape(ctx, &shape), .tint = {tint}});
}

/* Returns the owner of its rig, which stands as `root` says. `build` scales its bones. */
static inline gso_node figure_add(gso_context *ctx, gso_scene scene, gso_node_desc root,
                                  gso_vec3 build)
{
    const gso_node owner = gso_node_create(ctx, scene, &root);
    gso_node joints[JOINT_COUNT];
    for (int i = 0; i < JOINT_COUNT; i++) {
        const gso_node_desc joint = {i == HIPS ? owner : joints[figure_joints[i].parent],
                                     figure_joints[i].name,
                                     gso_vec3_multiply(figure_joints[i].position, build)};
        joints[i] = gso_node_create(ctx, scene, &joint);
        figure_add_shape(ctx, joints[i], gso_vec3_multiply(figure_joints[i].center, build),
                         gso_vec3_multiply(figure_joints[i].size, build), root.tint.value);
    }
    figure_add_shape(ctx, joints[HEAD], gso_vec3_multiply((gso_vec3){0, 0.17f, 0.08f}, build),
                     gso_vec3_multiply((gso_vec3){0.07f, 0.07f, 0.16f}, build),
                     (gso_color){0.02f, 0.02f, 0.03f, 1});
    gso_node_set_rig(ctx, owner, joints, JOINT_COUNT);
    return owner;
}

static inline gso_node figure_add_at(gso_context *ctx, gso_scene scene, float x, float yaw,
                                     gso_color tint)
{
    const gso_node_desc root = {
        .position = {x, 0, 0}, .rotation = gso_quat_from_euler(yaw, 0, 0), .tint = {tint}};
    return figure_add(ctx, scene, root, (gso_vec3){1, 1, 1});
}

/* A joint's angle about an axis, as a wave whose phase is in cycles. */
typedef struct figure_swing {
    int joint;
    gso_vec3 axis;
    float mean, amplitude, phase;
} figure_swing;

/* One cycle, in which the hips move on by `stride`. */
static inline gso_animation figure_animate(gso_context *ctx, float duration, float stride,
                                           const figure_swing *swings, int count)
{
    enum {
        KEYS = 17
    };
    float times[KEYS];
    gso_vec3 path[KEYS];
    gso_quat turns[JOINT_COUNT][KEYS];
    for (int key = 0; key < KEYS; key++) {
        const float cycle = (float)key / (KEYS - 1);
        times[key] = duration * cycle;
        path[key] = (gso_vec3){0, 0.93f + 0.02f * cosf(4 * GSO_PI * cycle), stride * cycle};
        for (int i = 0; i < count; i++) {
            const float wave = sinf(2 * GSO_PI * (cycle + swings[i].phase));
            turns[i][key] =
                gso_quat_from_axis(swings[i].axis, swings[i].mean + swings[i].amplitude * wave);
        }
    }
    gso_animation_channel channels[JOINT_COUNT + 1] = {
        {HIPS, GSO_ANIMATE_POSITION, .key_count = KEYS, .times = times, .values = &path->x}};
    for (int i = 0; i < count; i++) {
        channels[i + 1] =
            (gso_animation_channel){swings[i].joint, GSO_ANIMATE_ROTATION, .key_count = KEYS,
                                    .times = times, .values = &turns[i]->x};
    }
    gso_animation_joint joints[JOINT_COUNT];
    for (int i = 0; i < JOINT_COUNT; i++) {
        joints[i] = (gso_animation_joint){figure_joints[i].name, figure_joints[i].position};
    }
    return gso_animation_create(ctx, &(gso_animation_desc){channels, count + 1, .joints = joints,
                                                           .joint_count = JOINT_COUNT});
}

/* An `effort` of 0 is a walk, and 1 a run. The left foot lands a quarter of the way through. */
static inline gso_animation figure_gait(gso_context *ctx, float effort, float stride)
{
    const gso_vec3 side = {1, 0, 0};
    const float leg = 0.4f + 0.4f * effort;
    const float knee = 0.35f + 0.5f * effort;
    const float elbow = -0.25f - 1.2f * effort;
    const figure_swing swings[] = {
        {CHEST, side, 0.3f * effort},
        {LEFT_THIGH, side, -0.5f * knee, leg, 0.5f},
        {RIGHT_THIGH, side, -0.5f * knee, leg, 0},
        {LEFT_SHIN, side, knee, knee, 0.35f},
        {RIGHT_SHIN, side, knee, knee, 0.85f},
        {LEFT_ARM, side, 0, leg, 0},
        {RIGHT_ARM, side, 0, leg, 0.5f},
        {LEFT_FOREARM, side, elbow},
        {RIGHT_FOREARM, side, elbow},
    };
    return figure_animate(ctx, 1.1f - 0.45f * effort, stride, swings, GSO_COUNT(swings));
}

static inline gso_scene stage_create(gso_context *ctx)
{
    const gso_scene scene = gso_scene_create(ctx, NULL);
    example_add_ground(ctx, scene, example_matte(ctx, 0.42f, 0.42f, 0.4f));
    const gso_light sun = {GSO_LIGHT_DIRECTIONAL, .direction = {-0.5f, -1, -0.7f}, .shadows = true};
    gso_node_create(ctx, scene, &(gso_node_desc){.light = sun});
    return scene;
}

static inline int stage_finish(gso_context *ctx, gso_scene scene, gso_vec3 eye, const char *path)
{
    const gso_render_desc render = {
        .target = example_target(ctx),
        .camera = {.eye = eye, .look_at = {0, 0.85f, 0}, .fov = 0.4f},
        .ambient = {{0.3f, 0.33f, 0.4f, 1}},
        .background_color = {0.66f, 0.74f, 0.8f, 1},
        .samples = 4,
    };
    return example_finish(ctx, scene, &render, path);
}

#endif
