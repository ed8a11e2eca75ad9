#include "art/clips.h"

#include "art/skeleton.h"
#include "rules/maths.h"

#define MAX_KEYS 65

/* A positive pitch leans the body forward, swings a limb back and lifts the tail. A positive roll
 * raises the left arm. */
typedef struct angles {
    float yaw, pitch, roll;
} angles;

typedef struct pose {
    angles joints[JOINT_COUNT];
    gso_vec3 hips_offset;
    float blink;
} pose;

/* `side` is 0 for the left and 1 for the right, which is its mirror image. */
static void set_side(pose *self, joint left, int side, angles turn)
{
    const float sign = side ? -1.0f : 1.0f;
    self->joints[(int)left + side] = (angles){sign * turn.yaw, turn.pitch, sign * turn.roll};
}

static float pulse(float at, float width, float cycle)
{
    return smoothstep(width, 0.0f, fabsf(cycle - at));
}

/* In each of these `cycle` runs once round a full turn. */
static pose idle(float cycle)
{
    const float breath = sinf(2.0f * cycle);
    pose self = {.hips_offset = {0, 0.005f * breath - 0.008f, 0},
                 .blink = pulse(2.0f, 0.2f, cycle)};
    self.joints[CHEST] = (angles){0.05f * sinf(cycle), 0.025f * breath};
    self.joints[HEAD] =
        (angles){0.12f * sinf(cycle + 1.0f), -0.06f - 0.03f * breath, 0.06f * sinf(cycle)};
    self.joints[TAIL] = (angles){0.35f * breath, 0.15f};
    self.joints[TAIL_TIP] = (angles){0.4f * sinf(2.0f * cycle - 1.0f), 0.3f};
    self.joints[LANTERN] = (angles){0, 0.06f * sinf(3.0f * cycle), 0.05f * breath};
    for (int side = 0; side < 2; side++) {
        set_side(&self, LEFT_EAR, side,
                 (angles){.roll = -0.45f * pulse(side ? 4.2f : 4.6f, 0.25f, cycle)});
        set_side(&self, LEFT_ARM, side, (angles){0, -0.05f, 0.04f * breath});
        set_side(&self, LEFT_FOREARM, side, (angles){0, -0.3f});
        set_side(&self, LEFT_THIGH, side, (angles){0.15f, -0.15f, 0.04f});
        set_side(&self, LEFT_SHIN, side, (angles){0, 0.28f});
        set_side(&self, LEFT_FOOT, side, (angles){0, -0.13f, -0.04f});
    }
    return self;
}

/* From a walk at an effort of 0 to a run at 1. The left heel lands as the cycle begins. */
static pose gait(float cycle, float effort)
{
    const float bounce =
        mix(-0.014f * cosf(2.0f * cycle), -0.04f * sinf(2.0f * cycle + 0.3f), effort);
    const float lean = mix(0.04f, 0.26f, effort);
    const float twist = mix(0.12f, 0.2f, effort) * cosf(cycle);
    pose self = {.hips_offset = {0, bounce + mix(-0.018f, 0.005f, effort), 0}};
    self.joints[HIPS] = (angles){-twist, lean, 0.05f * sinf(cycle)};
    self.joints[CHEST] = (angles){2.0f * twist, 0.3f * lean, -0.06f * sinf(cycle)};
    self.joints[HEAD] = (angles){-twist, -1.2f * lean + bounce};
    self.joints[TAIL] = (angles){0.3f * sinf(cycle), 0.1f - lean + 4.0f * bounce};
    self.joints[TAIL_TIP] =
        (angles){0.35f * sinf(cycle - 1.2f), 0.2f * cosf(2.0f * cycle) * effort};
    self.joints[LANTERN] =
        (angles){0, 0.6f * lean + 0.2f * sinf(2.0f * cycle), 0.25f * sinf(cycle - 1.0f)};
    for (int side = 0; side < 2; side++) {
        const float phase = cycle + GSO_PI * (float)side;
        const float thigh = -mix(0.55f, 0.95f, effort) * cosf(phase) - 1.3f * lean - 0.1f;
        const float lift = smoothstep(-0.4f, 1.0f, -sinf(phase + 0.5f));
        const float knee = 0.12f + 0.25f * effort + mix(0.9f, 1.5f, effort) * lift;
        set_side(&self, LEFT_THIGH, side, (angles){0, thigh});
        set_side(&self, LEFT_SHIN, side, (angles){0, knee});
        set_side(&self, LEFT_FOOT, side,
                 (angles){0, -(thigh + knee + lean) * mix(0.8f, 0.1f, lift)});
        set_side(&self, LEFT_ARM, side,
                 (angles){0, mix(0.5f, 1.0f, effort) * cosf(phase), 0.1f * effort});
        set_side(&self, LEFT_FOREARM, side, (angles){0, -mix(0.35f, 1.2f, effort)});
        set_side(&self, LEFT_EAR, side, (angles){0, -0.35f * effort + 4.0f * bounce});
    }
    return self;
}

static pose walk(float cycle)
{
    return gait(cycle, 0.0f);
}

static pose run(float cycle)
{
    return gait(cycle, 1.0f);
}

static pose leap(float cycle)
{
    pose self = gait(0.0f, 0.9f);
    self.joints[TAIL].pitch = 0.35f;
    self.joints[LEFT_SHIN].pitch = 1.1f;
    for (int side = 0; side < 2; side++) {
        set_side(&self, LEFT_ARM, side, (angles){0, 0, 1.25f + 0.2f * sinf(cycle)});
        set_side(&self, LEFT_FOREARM, side, (angles){0, -0.2f, 0.3f});
    }
    return self;
}

static pose dance(float cycle)
{
    pose self = gait(cycle, 0.25f);
    self.hips_offset.y += 0.07f * fabsf(sinf(cycle));
    self.joints[HIPS].roll = 0.14f * sinf(cycle);
    self.joints[HEAD] = (angles){0, -0.2f, 0.2f * sinf(cycle - 0.6f)};
    for (int side = 0; side < 2; side++) {
        const float swing = sinf(cycle + GSO_PI * (float)side);
        set_side(&self, LEFT_ARM, side, (angles){0, -0.3f, 1.05f + 0.5f * swing});
        set_side(&self, LEFT_FOREARM, side, (angles){0, 0, 0.4f + 0.3f * swing});
    }
    return self;
}

static pose cheer(float cycle)
{
    const float hop = sinf(0.5f * cycle);
    const float crouch = smoothstep(0.45f, 0.0f, hop);
    pose self = {.hips_offset = {0, 0.2f * hop * hop - 0.04f * crouch, 0}, .blink = 0.7f};
    self.joints[HEAD] = (angles){0, -0.3f};
    self.joints[TAIL] = (angles){0.5f * sinf(cycle), 0.4f};
    for (int side = 0; side < 2; side++) {
        set_side(&self, LEFT_ARM, side, (angles){0, -0.3f, 1.0f + 0.65f * hop});
        set_side(&self, LEFT_FOREARM, side, (angles){0, 0, 0.45f});
        set_side(&self, LEFT_THIGH, side, (angles){0, -0.5f * crouch, 0.25f * hop});
        set_side(&self, LEFT_SHIN, side, (angles){0, crouch + 0.3f * hop});
        set_side(&self, LEFT_FOOT, side, (angles){0, 0.5f * (hop - crouch)});
        set_side(&self, LEFT_EAR, side, (angles){0, 0, 0.3f * cosf(cycle - 1.5f) - 0.1f});
    }
    return self;
}

static pose wave(float cycle)
{
    pose self = {0};
    set_side(&self, LEFT_ARM, 1, (angles){0, -0.4f, 1.3f + 0.15f * sinf(cycle)});
    set_side(&self, LEFT_FOREARM, 1, (angles){0, 0, 0.55f + 0.5f * sinf(cycle - 0.6f)});
    return self;
}

static gso_animation sample(gso_context *ctx, pose (*pose_at)(float), float duration, int key_count)
{
    float times[MAX_KEYS];
    gso_quat rotations[JOINT_COUNT][MAX_KEYS];
    gso_vec3 hips[MAX_KEYS];
    gso_vec3 eyes[MAX_KEYS];
    for (int key = 0; key < key_count; key++) {
        const float share = (float)key / (float)(key_count - 1);
        const pose posed = pose_at(FULL_TURN * share);
        times[key] = duration * share;
        hips[key] = gso_vec3_add(joint_position(HIPS), posed.hips_offset);
        eyes[key] = (gso_vec3){1.0f, 1.0f - 0.9f * posed.blink, 1.0f};
        for (int index = 0; index < JOINT_COUNT; index++) {
            const angles turn = posed.joints[index];
            rotations[index][key] = gso_quat_from_euler(turn.yaw, turn.pitch, turn.roll);
        }
    }
    gso_animation_channel channels[JOINT_COUNT + 1];
    for (int index = 0; index < JOINT_COUNT; index++) {
        channels[index] = (gso_animation_channel){
            index, GSO_ANIMATE_ROTATION, .key_count = key_count, times, &rotations[index][0].x};
    }
    channels[EYES] =
        (gso_animation_channel){EYES, GSO_ANIMATE_SCALE, .key_count = key_count, times, &eyes[0].x};
    channels[JOINT_COUNT] = (gso_animation_channel){HIPS, GSO_ANIMATE_POSITION,
                                                    .key_count = key_count, times, &hips[0].x};
    return gso_animation_create(ctx, &(gso_animation_desc){channels, GSO_COUNT(channels)});
}

static gso_animation sample_gait(gso_context *ctx, pose (*pose_at)(float), float duration)
{
    const gso_animation animation = sample(ctx, pose_at, duration, 25);
    const gso_animation_event footfalls[] = {{0.08f * duration, "footfall", LEFT_FOOT},
                                             {0.58f * duration, "footfall", RIGHT_FOOT}};
    gso_animation_set_events(ctx, animation, footfalls, GSO_COUNT(footfalls));
    return animation;
}

void clips_create(gso_context *ctx, gso_animation clips[CLIP_COUNT])
{
    clips[CLIP_IDLE] = sample(ctx, idle, 4.4f, MAX_KEYS);
    clips[CLIP_WALK] = sample_gait(ctx, walk, 0.62f);
    clips[CLIP_RUN] = sample_gait(ctx, run, 0.46f);
    clips[CLIP_LEAP] = sample(ctx, leap, 0.4f, 9);
    clips[CLIP_DANCE] = sample(ctx, dance, 0.9f, 25);
    clips[CLIP_CHEER] = sample(ctx, cheer, 0.6f, 17);
    clips[CLIP_WAVE] = sample(ctx, wave, 0.55f, 13);
}
