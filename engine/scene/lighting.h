/* The light in one render: which lights there are, their shadows, and where each reaches. */
#ifndef GESSO_SCENE_LIGHTING_H
#define GESSO_SCENE_LIGHTING_H

#include "scene/renderer.h"

/* The view is cut into this grid, and each cell lists the lights that reach it. */
enum {
    GSO_CLUSTER_COLUMNS = 16,
    GSO_CLUSTER_ROWS = 12,
    GSO_CLUSTER_SLICES = 16
};

/* Fills in the job's environment and light features, their part of its block, and the renderer's
 * list of local lights. The features depend on the scene and not on the view, so that moving the
 * camera compiles nothing. */
gso_result gso_lights_gather(gso_render_job *job);

/* Works out the shadow matrices, uploads the job's block and draws the maps. */
gso_result gso_shadows_draw(gso_render_job *job);

/* Builds and uploads the light table. Shadows must have been given their layers. */
gso_result gso_clusters_upload(gso_render_job *job);

#endif
