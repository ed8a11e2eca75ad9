/* The sun's shadow: slices of the camera's view, each with a layer of the atlas. */
#ifndef GESSO_SCENE_RENDER_CASCADES_H
#define GESSO_SCENE_RENDER_CASCADES_H

#include "scene/render/plan.h"
#include "scene/render/shadows/tile.h"

typedef struct gso_cascade {
    gso_shadow_tile tile;
    uint64_t last_use;
} gso_cascade;

typedef struct gso_cascade_splits {
    int count;
    float ends[GSO_MAX_CASCADES]; /* depths */
} gso_cascade_splits;

gso_cascade_splits gso_cascades_split(const gso_render_job *job);

/* Draws those that have changed, and fills in their part of the job's block. */
gso_result gso_cascades_draw(gso_render_job *job, const gso_cascade_splits *splits);

#endif
