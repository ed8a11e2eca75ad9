/* What a render draws besides meshes. Both draw into the open pass. */
#ifndef GESSO_SCENE_OVERLAYS_H
#define GESSO_SCENE_OVERLAYS_H

#include "scene/renderer.h"

/* The environment, wherever nothing has been drawn. `height` is the pass's, in pixels. */
gso_result gso_sky_draw(const gso_render_job *job, gso_output_features output, int height);

gso_result gso_lines_draw(const gso_render_job *job, gso_output_features output);

#endif
