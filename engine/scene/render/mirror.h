/* The GPU's copies of a scene's instances and poses. */
#ifndef GESSO_SCENE_RENDER_MIRROR_H
#define GESSO_SCENE_RENDER_MIRROR_H

#include "scene/nodes/graph.h"

enum {
    GSO_STAMPED_INSTANCES = 16
};

/* Starts zeroed. */
typedef struct gso_scene_mirror {
    gso_table instance_table;
    gso_table data_table; /* empty while the scene has no data */
    gso_table pose_table;
    /* 0, 1, 2 and on, as a vertex buffer. Through it a draw's base instance reaches the shader, and
     * a device that has none need move only one attribute. */
    gso_growing_buffer numbers;

    /* These two count uploads, so that a reader can tell what has changed since it last looked. */
    uint64_t instance_stamp;
    uint64_t pose_stamp;
    uint64_t *stamps; /* of the last upload to each run of GSO_STAMPED_INSTANCES */
    size_t stamp_capacity;
} gso_scene_mirror;

/* Uploads what has changed. The graph must be up to date. */
gso_result gso_mirror_update(gso_context *ctx, gso_scene_graph *graph, gso_scene_mirror *mirror);
void gso_mirror_free(gso_context *ctx, gso_scene_mirror *mirror);

#endif
