/* A clear sky, worked out from how air, haze and ozone scatter and absorb sunlight, after Hillaire,
 * "A Scalable and Production Ready Sky and Atmosphere Rendering Technique".
 *
 *     const gso_atmosphere air = {.sun_direction = {1, -0.3f, -0.5f}};
 *     const gso_environment_desc sky = {.atmosphere = &air};
 *     render.environment = gso_environment_create(ctx, &sky);
 *     gso_node_create(ctx, scene, &(gso_node_desc){.light = gso_atmosphere_sun(ctx, &air)});
 *
 * The environment lights a scene with all but the sun itself, whose disc is only in the background.
 */
#ifndef GESSO_SKY_H
#define GESSO_SKY_H

#include <gesso/light.h>

GSO_BEGIN_DECLARATIONS

struct gso_atmosphere {
    /* The way its light travels, so y is above 0 after sunset. Default: 45 degrees up, and from the
     * left of and behind a camera that faces -Z. */
    gso_vec3 sun_direction;
    /* The optical depth of dust and droplets, straight up, for green light: 0.01 in mountain air
     * and 0.4 over a summer city. At most 1. Default: 0.03 */
    gso_optional_float haze;
    gso_optional_color ground_color; /* linear, from 0 to 1. Default: a brownish grey */
    gso_optional_float altitude;     /* metres above the ground, at most 50,000. Default: 200 */
    /* Lux above the atmosphere; the real sun gives 128,000. Default: what suits an exposure of 1.
     * That rises as the sun sinks, as an eye adapts, so that dusk can still be seen. */
    gso_optional_float sun_intensity;
    gso_optional_float sun_radius; /* of the disc, in radians, at most 0.5. Default: 0.00465 */
    uint64_t reserved[8];
};

/* The sunlight that is left after the atmosphere, as a directional light with shadows. Its
 * intensity is 0 after sunset. `atmosphere` may be NULL. On failure its type is GSO_LIGHT_NONE. It
 * is cheap enough for every frame. */
GSO_API gso_light gso_atmosphere_sun(gso_context *ctx, const gso_atmosphere *atmosphere);

GSO_END_DECLARATIONS

#endif
