/* What a render's desc asks for of fog, indirect light and reflections. */
#ifndef GESSO_SCENE_RENDER_INDIRECT_SETTINGS_H
#define GESSO_SCENE_RENDER_INDIRECT_SETTINGS_H

#include "scene/nodes/graph.h"

#include <gesso/render.h>

gso_result gso_surroundings_check(gso_context *ctx, const gso_scene_graph *graph,
                                  const gso_render_desc *desc);

/* Its gso_surroundings_features. The desc has been checked. */
unsigned gso_surroundings_features(const gso_render_desc *desc);

/* Only what lights the scene, for drawing it from somewhere else in linear light. `reflections` is
 * where the result keeps its probes. */
gso_render_desc gso_lighting_of(const gso_render_desc *desc, gso_reflections *reflections);

/* The samples that such a picture can have, of those wanted. */
int gso_samples_of_light(const gso_context *ctx, int wanted);

#endif
