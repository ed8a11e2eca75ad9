/* The screen map: the depth of the opaque nodes at each pixel, and their ambient occlusion. */
#ifndef GESSO_SCENE_RENDER_INDIRECT_SCREEN_MAP_H
#define GESSO_SCENE_RENDER_INDIRECT_SCREEN_MAP_H

#include "scene/render/pass.h"

/* Draws some of the opaque nodes for their depth, into the buffer if the plan shares that, and
 * otherwise into a target from the pool. */
gso_result gso_opaque_depth_draw(gso_render_job *job, gso_depth_choice choice,
                                 gso_pooled_target *target);
gso_pool_target_key gso_opaque_depth_key(const gso_render_job *job);

/* Gives the job its screen map, if it reads one. Its lists must be built, and its buffer acquired.
 */
gso_result gso_screen_map_draw(gso_render_job *job);

/* Takes from the pool what a map of depth alone would. */
gso_result gso_screen_map_hold(const gso_render_job *job);

/* In any view of the scene. */
bool gso_screen_map_may_be_read(const gso_render_job *job);

void gso_screen_map_list_utilities(const gso_render_job *job, gso_utility_list *list);

#endif
