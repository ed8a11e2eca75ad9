/* From what the camera's passes drew to the finished picture:
 *
 *     exposure, depth of field, bloom -> tone map -> TAA or accumulation -> FXAA -> present
 *
 * Antialiasing comes after tone mapping, so that it averages what a display shows. */
#ifndef GESSO_SCENE_RENDER_POST_POST_H
#define GESSO_SCENE_RENDER_POST_POST_H

#include "scene/render/renderer.h"
#include "scene/render/utility.h"

/* Has `draw` fill the job's buffer, once for each sample, and takes the result to the target. */
gso_result gso_post_render(gso_render_job *job, gso_result (*draw)(gso_render_job *job));

/* Moves the job's camera to its sample's place within a pixel. It comes after the shadows, whose
 * views would otherwise change with every sample. */
void gso_post_jitter(gso_render_job *job);

void gso_post_list_utilities(const gso_render_job *job, gso_utility_list *list);

#endif
