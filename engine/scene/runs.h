/* Choosing the instances that a pass draws, and drawing them. */
#ifndef GESSO_SCENE_RUNS_H
#define GESSO_SCENE_RUNS_H

#include "scene/renderer.h"

typedef enum gso_run_kind {
    GSO_RUNS_OPAQUE,
    GSO_RUNS_TRANSMISSIVE, /* these two are sorted from far to near */
    GSO_RUNS_BLENDED,
    GSO_RUNS_CASTERS
} gso_run_kind;

static inline const gso_material_data *gso_node_batch_material(const gso_render_job *job,
                                                               const gso_node_batch *batch)
{
    return batch->key.material ? batch->key.material : job->default_material;
}

/* Uploads what has changed in the batches that the camera's layers let through, and orders them. */
gso_result gso_runs_prepare(gso_render_job *job);

/* Replaces the list with what `view_projection` can see. */
gso_result gso_runs_collect(const gso_render_job *job, gso_run_kind kind, mat4s view_projection,
                            gso_run_list *list);

/* Draws into the open pass. `light_matrix` is for shadow maps, and NULL otherwise. */
gso_result gso_runs_draw(const gso_render_job *job, const gso_run_list *list,
                         gso_output_features output, const gso_mat4 *light_matrix);

#endif
