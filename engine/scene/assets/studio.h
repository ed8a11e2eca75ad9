/* The studio's cube, already prefiltered: compiling and running the prefilter would be much of a
 * first frame on llvmpipe. The build embeds it from studio_cube.bin, which has a little-endian half
 * float for each texel, as the light is grey. tests/scene/test_studio.c holds that file to the
 * prefilter, and can write it anew. */
#ifndef GESSO_SCENE_ASSETS_STUDIO_H
#define GESSO_SCENE_ASSETS_STUDIO_H

#include "scene/assets/lighting_atlas.h"

enum {
    GSO_STUDIO_FACE = 64,
    GSO_STUDIO_TEXELS = GSO_CUBE_FACES * (64 * 64 + 32 * 32 + 16 * 16 + 8 * 8)
};

/* From the largest level to the smallest, each as six faces in GL's order. */
extern const uint16_t gso_studio_cube[GSO_STUDIO_TEXELS];

#endif
