#include "scene/nodes/bind_pose.h"

#include "base/memory.h"

static void free_pose(void *user, void *value)
{
    gso_scene_free(user, ((gso_bind_pose *)value)->joints);
}

void gso_bind_poses_init(gso_context *ctx, gso_scene_graph *graph)
{
    graph->bind_poses = (gso_cache){
        .allocator = gso_context_allocator(ctx),
        .value_size = sizeof(gso_bind_pose),
        .max_count = SIZE_MAX,
        .evict = free_pose,
        .user = ctx,
    };
}

static gso_joint_bind *create_joints(gso_context *ctx, const gso_mat4 *matrices, size_t count)
{
    gso_joint_bind *joints = gso_allocate(gso_context_allocator(ctx), count, sizeof *joints);
    for (size_t i = 0; joints && i < count; i++) {
        const mat4s inverse = matrices ? gso_mat4s(&matrices[i]) : glms_mat4_identity();
        joints[i] = (gso_joint_bind){gso_mat3x4_from_mat4(inverse),
                                     glms_mat3_det(glms_mat4_pick3(inverse)) < 0.0f};
    }
    return joints;
}

gso_bind_pose *gso_bind_pose_acquire(gso_context *ctx, gso_scene_graph *graph,
                                     const gso_mat4 *matrices, size_t count)
{
    const void *key = matrices ? (const void *)matrices : (const void *)&count;
    const size_t key_size = matrices ? count * sizeof *matrices : sizeof count;
    gso_bind_pose *pose = gso_cache_find(&graph->bind_poses, key, key_size);
    if (!pose) {
        gso_joint_bind *joints = create_joints(ctx, matrices, count);
        pose = joints ? gso_cache_insert(&graph->bind_poses, key, key_size) : NULL;
        if (!pose) {
            gso_scene_free(ctx, joints);
            return NULL;
        }
        pose->joints = joints;
    }
    pose->user_count++;
    return pose;
}

void gso_bind_pose_release(gso_scene_graph *graph, gso_bind_pose *pose)
{
    if (pose && --pose->user_count == 0) {
        gso_cache_remove(&graph->bind_poses, pose);
    }
}
