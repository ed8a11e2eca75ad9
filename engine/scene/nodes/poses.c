/* The scene's array of joints' matrices and morph weights. */
#include "scene/nodes/deformation.h"

#include "base/error.h"

enum {
    MOST_TEXELS = 1 << 24 /* a record holds a place in the array as a float */
};

gso_result gso_poses_acquire(gso_context *ctx, gso_scene_graph *graph, size_t count,
                             gso_range *range)
{
    gso_pose_array *poses = &graph->poses;
    if (!gso_ranges_fit(&poses->ranges, count, MOST_TEXELS)) {
        return gso_object_fail(ctx, graph, GSO_ERROR_LIMIT,
                               "its joints and morph weights need more than %d texels",
                               MOST_TEXELS);
    }
    const size_t most = poses->ranges.end + count;
    GSO_TRY(GSO_GROW(ctx, poses->texels, poses->capacity, most));
    GSO_TRY(gso_dirty_bits_reserve(ctx, &poses->dirty, most));
    GSO_TRY(gso_ranges_acquire(ctx, &poses->ranges, count, range));
    memset(poses->texels + range->first, 0, count * sizeof *poses->texels);
    return GSO_OK;
}

void gso_poses_free(gso_context *ctx, gso_pose_array *poses)
{
    gso_scene_free(ctx, poses->texels);
    gso_ranges_free(ctx, &poses->ranges);
    gso_dirty_bits_free(ctx, &poses->dirty);
}
