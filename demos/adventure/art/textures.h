/* Textures that are painted by a function of the place in them. */
#ifndef WICK_ART_TEXTURES_H
#define WICK_ART_TEXTURES_H

#include <gesso/texture.h>

/* `at` runs from -1 to 1, with y down. It gives sRGB with straight alpha. */
typedef gso_color (*painter)(gso_vec2 at, const void *user);

gso_texture paint_texture(gso_context *ctx, int side, painter paint, const void *user);

/* `noise_map` of shaders/world.glsl. */
gso_texture create_noise_texture(gso_context *ctx);

#endif
