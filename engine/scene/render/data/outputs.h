/* The data outputs. What the camera saw is drawn once more, at the centres of the pixels, into a
 * buffer of integers, which is then unpacked into each of the user's textures. */
#ifndef GESSO_SCENE_RENDER_DATA_OUTPUTS_H
#define GESSO_SCENE_RENDER_DATA_OUTPUTS_H

#include "scene/render/pass.h"

/* Comes after the job's own culling. `camera` is the job's, upright and without jitter. */
gso_result gso_data_outputs_draw(const gso_render_job *job, const gso_camera_view *camera);

void gso_data_outputs_list_utilities(const gso_render_job *job, gso_utility_list *list);

#endif
