/* Reflections from the screen. They read the light of the opaque nodes, so those of them that are
 * glossy are drawn a second time, once that has been copied. */
#ifndef GESSO_SCENE_RENDER_INDIRECT_SCREEN_REFLECTIONS_H
#define GESSO_SCENE_RENDER_INDIRECT_SCREEN_REFLECTIONS_H

#include "scene/render/renderer.h"

/* Fills the renderer's glossy list, and their part of the job's block. Its lists must be built. */
gso_result gso_screen_reflections_choose(gso_render_job *job);

#endif
