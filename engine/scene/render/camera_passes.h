/* The passes that draw a camera's lists, into its buffer or straight into its target. */
#ifndef GESSO_SCENE_RENDER_CAMERA_PASSES_H
#define GESSO_SCENE_RENDER_CAMERA_PASSES_H

#include "scene/render/pass.h"

gso_result gso_camera_passes_draw(gso_render_job *job);

/* weighted.c: blending in no order. */

/* Fills in its part of the job's block. */
void gso_weighted_choose(gso_render_job *job);

/* Sums the list's surfaces in the buffer's further colours, and copies the sums out. */
gso_result gso_weighted_draw(gso_render_job *job, gso_buffer_range view);

/* Blends their mean over the open pass. */
gso_result gso_weighted_compose(const gso_render_job *job, const gso_scene_pass *pass);
gso_utility_variant gso_weighted_utility(void);

/* custom_draws.c: each calls the desc's function, if it has one. */
gso_result gso_custom_draw_after_opaque(const gso_render_job *job, const gso_scene_pass *pass);
gso_result gso_custom_draw_after_blended(const gso_render_job *job, const gso_scene_pass *pass);

#endif
