/* The light in one render: which lights there are, their shadows, and where each reaches. */
#ifndef GESSO_SCENE_RENDER_LIGHTING_H
#define GESSO_SCENE_RENDER_LIGHTING_H

#include "scene/render/renderer.h"

/* The view is cut into this grid, and each cell lists the lights that reach it. */
enum {
    GSO_CLUSTER_COLUMNS = 16,
    GSO_CLUSTER_ROWS = 12,
    GSO_CLUSTER_SLICES = 16
};

/* The block's `cluster_grid`, for a view that is drawn in this part of its pass's target. */
static inline gso_vec4 gso_cluster_grid(gso_rect drawn)
{
    return (gso_vec4){(float)drawn.x, (float)drawn.y, GSO_CLUSTER_COLUMNS / (float)drawn.width,
                      GSO_CLUSTER_ROWS / (float)drawn.height};
}

/* Fills in the job's light features, their part of its block, and the renderer's
 * list of local lights. The features depend on the scene and not on the view, so that moving the
 * camera compiles nothing. */
gso_result gso_lights_gather(gso_render_job *job);

/* The features to compile ahead of time: all, but for soft shadows. Those make every lit pixel
 * dearer, so they wait for a light with a size, hidden or not, or for a desc that fades shadows. */
unsigned gso_lights_foresee(const gso_render_job *job);

/* Gives the sun's cascades and the lamps their tiles, and draws those that have changed. */
gso_result gso_shadows_draw(gso_render_job *job);

/* Builds and uploads the light table and the block of lamps, if the renderer's programs read them.
 * Shadows must have been given their tiles. */
gso_result gso_clusters_upload(gso_render_job *job);

/* Makes room for all the lamps and decals to be in view. The table may lose what it holds, so
 * this comes before the upload. */
gso_result gso_clusters_reserve(const gso_render_job *job);

/* Programs may have code for lights that this render lacks, and their textures must exist. */
gso_result gso_lights_fill_units(gso_render_job *job);

#endif
