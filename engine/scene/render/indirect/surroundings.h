/* The light of a render that comes from all around, and not straight from a lamp or a sun. */
#ifndef GESSO_SCENE_RENDER_INDIRECT_SURROUNDINGS_H
#define GESSO_SCENE_RENDER_INDIRECT_SURROUNDINGS_H

#include "scene/render/pass.h"

/* The desc's, or else the studio if a scene with this many lights needs it, or else null. */
gso_result gso_surroundings_environment(gso_context *ctx, const gso_render_desc *desc,
                                        int light_count, gso_environment *environment);

/* Fills in the job's environment, ambient light, bounce light and fog. */
gso_result gso_surroundings_choose(gso_render_job *job);

/* Gives the job the textures that the renderer's programs read of these. Its lists must be built.
 */
gso_result gso_surroundings_provide(gso_render_job *job);

void gso_surroundings_list_utilities(const gso_render_job *job, gso_utility_list *list);

#endif
