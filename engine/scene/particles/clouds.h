/* The noise that makes particles ragged. */
#ifndef GESSO_SCENE_PARTICLES_CLOUDS_H
#define GESSO_SCENE_PARTICLES_CLOUDS_H

#include <gesso/texture.h>

/* An internal texture that tiles, with different clouds in each channel and a mean of a half. */
gso_texture gso_clouds_create(gso_context *ctx);

#endif
