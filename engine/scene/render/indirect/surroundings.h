/* The light of a render that comes from all around, and not straight from a lamp or a sun. */
#ifndef GESSO_SCENE_RENDER_INDIRECT_SURROUNDINGS_H
#define GESSO_SCENE_RENDER_INDIRECT_SURROUNDINGS_H

#include "scene/render/renderer.h"

/* Fills in the job's environment and ambient light. */
gso_result gso_surroundings_choose(gso_render_job *job);

/* Makes the renderer ready for a scene that loses its lights. */
gso_result gso_surroundings_prepare(gso_render_job *job);

/* Gives the job its lighting atlas, if the renderer's programs read one. */
gso_result gso_surroundings_provide(gso_render_job *job);

#endif
