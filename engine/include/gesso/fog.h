/* Fog, by distance and height.
 *
 *     const gso_fog fog = {.color = {0.5f, 0.6f, 0.7f}, .density = 0.02f};
 *     gso_scene_render(ctx, scene, &(gso_render_desc){.target = target, .fog = &fog});
 */
#ifndef GESSO_FOG_H
#define GESSO_FOG_H

#include <gesso/spatial.h>

/* A surface keeps exp(-density * distance) of its light, and the fog's colour makes up the rest,
 * before tone mapping. The environment as a background fades into it toward the horizon, and a
 * background colour stays as it is. All zeroes is a haze of density 0.005 in the sky's colour. */
typedef struct gso_fog {
    /* Linear. Default: as `sky_color` if the environment is the background, and otherwise black */
    gso_vec3 color;
    float density; /* for each metre: at 0.02, things 35 metres away are half hidden */
    float start;   /* the distance from the eye where it begins */
    /* For mist that lies low: the density is multiplied by exp(-height_falloff * (y - height)). */
    float height_falloff;
    float height;
    /* With an environment, takes that one's light in each direction in place of `color`. */
    bool sky_color;
    uint64_t reserved[8];
} gso_fog;

#endif
