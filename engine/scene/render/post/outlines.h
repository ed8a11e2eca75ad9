/* Outlines. Each one's nodes are drawn again as a mask, which is widened along the rows and then
 * the columns, within the part of the view that they cover. All go into one layer of the target's
 * size. */
#ifndef GESSO_SCENE_RENDER_POST_OUTLINES_H
#define GESSO_SCENE_RENDER_POST_OUTLINES_H

#include "scene/render/pass.h"

gso_result gso_outlines_check(gso_context *ctx, const gso_scene_graph *graph,
                              const gso_render_desc *desc);

/* Gives the job the layer, in sRGB, if any is in view. */
gso_result gso_outlines_draw(gso_render_job *job);

void gso_outlines_list_utilities(gso_utility_list *list);

#endif
