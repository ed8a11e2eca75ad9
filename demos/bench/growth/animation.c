/* Rigs, clips, tracks and morphs. */
#include "growth.h"

#include <stdio.h>

enum {
    JOINTS = 20,
    NAME_SIZE = 24,
    MOST_EVENTS = 16
};

/* A tree of named joints, the first of which owns the rig. */
static void create_rig(growth_world *world, gso_vec3 place, gso_node *joints, int count)
{
    for (int index = 0; index < count; index++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "joint %d", index);
        const gso_node_desc desc = {index ? joints[(index - 1) / 2] : world->root, name,
                                    index ? (gso_vec3){0, 0.2f, 0.1f} : place};
        joints[index] = gso_node_create(world->ctx, world->scene, &desc);
    }
    gso_node_set_rig(world->ctx, joints[0], joints, count);
}

/* It names its joints in reverse, so that they must be matched. */
static gso_animation create_clip(growth_world *world, int count)
{
    static const float times[] = {0, 1};
    static const gso_quat turns[] = {{0, 0, 0, 1}, {0, 0.6f, 0, 0.8f}};
    const size_t size = (size_t)count;
    gso_animation_channel *channels =
        growth_allocate(world, size, sizeof *channels + sizeof(gso_animation_joint) + NAME_SIZE);
    gso_animation_joint *joints = (gso_animation_joint *)(channels + size);
    char(*names)[NAME_SIZE] = (char(*)[NAME_SIZE])(joints + size);
    for (int index = 0; index < count; index++) {
        snprintf(names[index], NAME_SIZE, "joint %d", count - 1 - index);
        joints[index].name = names[index];
        channels[index] = (gso_animation_channel){index, GSO_ANIMATE_ROTATION, .key_count = 2,
                                                  .times = times, .values = &turns[0].x};
    }
    const gso_animation_desc desc = {channels, count, .joints = joints, .joint_count = count};
    return gso_animation_create(world->ctx, &desc);
}

static void make_two_clips(growth_world *world)
{
    world->handles[0] = create_clip(world, JOINTS).id;
    world->handles[1] = create_clip(world, JOINTS).id;
}

static void add_character(growth_world *world, int index)
{
    gso_node joints[JOINTS];
    create_rig(world, growth_place(world, index), joints, JOINTS);
    world->nodes[index] = joints[0];
    for (int track = 0; track < 2; track++) {
        const gso_track_desc desc = {{world->handles[track]}, .sync_group = 1};
        gso_node_set_track(world->ctx, joints[0], track, &desc);
    }
    gso_node_set_root_motion(world->ctx, joints[0], &(gso_root_motion_desc){joints[1]});
}

static void reach(growth_world *world, int index)
{
    const gso_node owner = world->nodes[index];
    const gso_reach_desc desc = {gso_node_find(world->ctx, owner, "joint 19"), {0, 1, 0}};
    gso_node_reach(world->ctx, owner, &desc);
}

static void make_one_rig(growth_world *world)
{
    create_rig(world, (gso_vec3){0}, world->nodes, world->count);
    world->handles[0] = create_clip(world, world->count).id;
    world->handles[1] = create_clip(world, world->count).id;
}

static void change_clip(growth_world *world)
{
    const gso_play_desc desc = {{world->handles[world->turn % 2]}, .fade = 0.05};
    gso_node_play(world->ctx, world->nodes[0], &desc);
}

static void mask_every_joint(growth_world *world)
{
    gso_mask_joint *mask = growth_allocate(world, (size_t)world->count, sizeof *mask);
    for (int index = 0; index < world->count; index++) {
        mask[index] = (gso_mask_joint){world->nodes[index], GSO_GIVEN(growth_random(index, 0))};
    }
    const gso_track_desc desc = {{world->handles[0]}, .mask = mask, .mask_count = world->count};
    gso_node_set_track(world->ctx, world->nodes[0], 1, &desc);
}

static void retarget(growth_world *world)
{
    const gso_animation clip = {world->handles[0]};
    gso_animation_destroy(world->ctx, gso_animation_retarget(world->ctx, clip, world->nodes[0]));
}

static void replace_events(growth_world *world)
{
    gso_animation_event *events = growth_allocate(world, (size_t)world->count, sizeof *events);
    for (int index = 0; index < world->count; index++) {
        events[index] = (gso_animation_event){growth_random(index, 0), "step", index};
    }
    gso_track_event passed[MOST_EVENTS];
    int count = 0;
    gso_node_get_events(world->ctx, world->nodes[0], passed, MOST_EVENTS, &count);
    gso_animation_set_events(world->ctx, (gso_animation){world->handles[0]}, events, world->count);
}

static void make_one_character(growth_world *world)
{
    make_two_clips(world);
    add_character(world, 0);
}

static void make_morphs(growth_world *world)
{
    static const gso_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    gso_morph_target *targets = growth_allocate(world, (size_t)world->count, sizeof *targets);
    for (int index = 0; index < world->count; index++) {
        targets[index].positions = corners;
    }
    const gso_mesh_desc desc = {.vertex_count = 3,
                                .positions = corners,
                                .morph_targets = targets,
                                .morph_target_count = world->count};
    growth_add_node(world, 0, gso_mesh_create(world->ctx, &desc));
}

static void weigh_morphs(growth_world *world)
{
    float *weights = growth_allocate(world, (size_t)world->count, sizeof *weights);
    for (int index = 0; index < world->count; index++) {
        weights[index] = growth_random(index, world->turn) / (float)world->count;
    }
    gso_node_set_morph_weights(world->ctx, world->nodes[0], weights, world->count);
}

const growth_feature growth_animation_features[] = {
    {"rigs that mix, travel and reach", 200, GROWTH_SCENE, make_two_clips, add_character, reach},
    {"joints, with a new clip by name", 500, GROWTH_SCENE, make_one_rig, NULL, NULL, change_clip},
    {"joints in a mask", 500, GROWTH_SCENE, make_one_rig, NULL, NULL, mask_every_joint},
    {"joints retargeted", 500, GROWTH_NO_PICTURE, make_one_rig, NULL, NULL, retarget},
    {"events of a clip", 500, GROWTH_SCENE, make_one_character, NULL, NULL, replace_events},
    {"morph targets", 50, GROWTH_SCENE, make_morphs, NULL, NULL, weigh_morphs},
    {NULL},
};
