/* The light that air scatters along a ray, from a sun that gives 1 lux above the atmosphere. */
#ifndef GESSO_SCENE_ASSETS_SCATTERING_H
#define GESSO_SCENE_ASSETS_SCATTERING_H

#include "scene/assets/atmosphere.h"

enum {
    GSO_SCATTERING_HEIGHTS = 24,
    GSO_SCATTERING_SINES = 48,
    GSO_MOST_RAY_STEPS = 40
};

/* By height and by the sun's sine there. Both hold fourth roots, which interpolate well where light
 * falls off steeply. */
typedef struct gso_scattering_tables {
    gso_air air;
    vec3s sunlight[GSO_SCATTERING_HEIGHTS][GSO_SCATTERING_SINES];
    /* The mean radiance from all around, of light that has been scattered any number of times. */
    vec3s skylight[GSO_SCATTERING_HEIGHTS][GSO_SCATTERING_SINES];
} gso_scattering_tables;

/* The context keeps the tables for the latest air. NULL, with the error set, on failure. */
const gso_scattering_tables *gso_scattering_tables_get(gso_context *ctx, const gso_air *air);

/* A point of a ray, with what does not depend on the sun. */
typedef struct gso_ray_step {
    float start_weight; /* the sun's sine here is a sum of that at the ray's start, */
    float angle_weight; /* and of the cosine between the ray and the sun */
    float horizon_sine;
    float row;      /* of the tables */
    vec3s rayleigh; /* these two are the shares of the light here that reach the ray's start */
    vec3s mie;
} gso_ray_step;

typedef struct gso_air_ray {
    gso_ray_step steps[GSO_MOST_RAY_STEPS];
    int step_count;
    gso_ray_step end;
    vec3s ground; /* what reaches its start of each lux on the ground; 0 if it meets none */
} gso_air_ray;

void gso_air_ray_trace(const gso_air *air, gso_air_path path, int step_count, gso_air_ray *ray);

typedef struct gso_scattered_light {
    vec3s rayleigh; /* these two are scattered once, and still lack their phase functions */
    vec3s mie;
    vec3s rest; /* scattered more often, or sunlight from the ground */
} gso_scattered_light;

gso_scattered_light gso_air_ray_gather(const gso_scattering_tables *tables, const gso_air_ray *ray,
                                       float sun_sine, float cosine_to_sun);

#endif
