/* A mesh's levels of detail. A change to any of them is passed on to the mesh's watchers. */
#ifndef GESSO_SCENE_ASSETS_MESH_LEVELS_H
#define GESSO_SCENE_ASSETS_MESH_LEVELS_H

#include "scene/assets/material.h"
#include "scene/assets/mesh.h"

#include <gesso/lod.h>

typedef struct gso_mesh_level {
    gso_mesh_data *mesh;         /* NULL draws nothing */
    gso_material_data *material; /* NULL for the node's */
    gso_lod held;                /* keeps those alive. Its mesh is null for the full mesh itself */
    gso_watcher mesh_watcher;
    gso_watcher material_watcher;
} gso_mesh_level;

typedef struct gso_mesh_levels {
    int count;
    gso_mesh_level items[GSO_MAX_LODS];
} gso_mesh_levels;

/* Whether the pose of a node with the full mesh also serves this one. An update may end that. */
bool gso_mesh_can_stand_in(const gso_mesh_data *level, const gso_mesh_data *full);

/* NULL is ignored. */
void gso_mesh_levels_free(gso_context *ctx, gso_mesh_levels *levels);

#endif
