/* A render's own buffer: what goes into it from the target, what glass copies from it, and its way
 * out to the target. */
#ifndef GESSO_SCENE_RENDER_OUTPUT_H
#define GESSO_SCENE_RENDER_OUTPUT_H

#include "scene/render/pass.h"

/* Whether samples of light are resolved a second time, each held to white. */
bool gso_output_clamps_samples(const gso_render_job *job);

/* Whether the buffer is drawn to again after the camera's passes, and so must keep its samples. */
bool gso_output_keeps_samples(const gso_render_job *job);

/* Whether the picture is tone mapped in a pass of its own, before it is presented. */
bool gso_output_tone_maps_apart(const gso_render_job *job);

/* Acquires what the plan needs, and fills in its part of the job's block. */
gso_result gso_output_acquire(gso_render_job *job);

/* Where the opaque nodes are drawn, and if the plan copies light, where the rest are. */
gso_pass_desc gso_output_first_pass(const gso_render_job *job);
gso_pass_desc gso_output_second_pass(const gso_render_job *job);

/* Draws the depth that the target held into the buffer, if it is to be kept. */
gso_result gso_output_restore_depth(const gso_render_job *job, const gso_scene_pass *pass);

/* Makes the backdrop, with its mipmaps, from the light that has been drawn. */
gso_result gso_output_copy_light(gso_render_job *job);

/* Copies the finished picture and the buffer's depth to the target. */
gso_result gso_output_present(const gso_render_job *job, gso_texture picture);

void gso_output_list_utilities(const gso_render_job *job, gso_utility_list *list);

#endif
