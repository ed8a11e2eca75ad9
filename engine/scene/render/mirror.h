/* The GPU's copies of a scene's instances and poses. */
#ifndef GESSO_SCENE_RENDER_MIRROR_H
#define GESSO_SCENE_RENDER_MIRROR_H

#include "scene/nodes/graph.h"

/* Starts zeroed. */
typedef struct gso_scene_mirror {
    /* The instances; or where those are in the table, their numbers from 0 on. */
    gso_growing_buffer instance_buffer;
    gso_table instance_table;
    gso_table pose_table;
} gso_scene_mirror;

/* Uploads what has changed. The graph must be up to date. */
gso_result gso_mirror_update(gso_context *ctx, gso_scene_graph *graph, gso_scene_mirror *mirror);
void gso_mirror_free(gso_context *ctx, gso_scene_mirror *mirror);

static inline gso_buffer_range gso_mirror_instances(const gso_scene_mirror *mirror)
{
    return (gso_buffer_range){mirror->instance_buffer.handle};
}

#endif
