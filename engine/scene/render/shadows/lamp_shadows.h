/* The shadows of point and spot lights: which lamps have one, and what their tiles show. */
#ifndef GESSO_SCENE_RENDER_LAMP_SHADOWS_H
#define GESSO_SCENE_RENDER_LAMP_SHADOWS_H

#include "scene/render/renderer.h"

/* How many tiles a lamp's shadow takes: one if its cone fits in that, and otherwise a cube. */
int gso_lamp_shadow_faces(const gso_light *light);

/* Draws the tiles that have changed, and fills in the lamps' records and those of their shadows. */
gso_result gso_lamp_shadows_draw(gso_render_job *job);

#endif
