/* A prepared scene takes the memory that any view of it can need, so that turning a corner
 * allocates nothing. Others take what each view does need. */
#ifndef GESSO_SCENE_RENDER_RESERVE_H
#define GESSO_SCENE_RENDER_RESERVE_H

#include "scene/render/renderer.h"

/* Once, for the meshes that there are now: what fitting the near plane and picking build. */
gso_result gso_reserve_triangle_trees(const gso_render_job *job);

/* Gives a buffer the attachments that it would have with everything in view. */
void gso_reserve_attachments(gso_render_job *job);

/* After a view has been drawn: grows the scratch arrays to the most that they can need, and takes
 * from the pool what the stages that this view skipped would have. */
gso_result gso_reserve_for_other_views(const gso_render_job *job);

#endif
