/* The air around a planet of the Earth's size, and the sky that it makes. Lengths are in
 * kilometres, and a "sine" is that of an angle above the horizontal. Colours stand for 610, 550 and
 * 455 nm. */
#ifndef GESSO_SCENE_ASSETS_ATMOSPHERE_H
#define GESSO_SCENE_ASSETS_ATMOSPHERE_H

#include "scene/assets/environment.h"
#include "scene/geometry.h"

#include <gesso/sky.h>

#define GSO_PLANET_RADIUS 6360.0f
#define GSO_AIR_HEIGHT 100.0f

/* All that the tables depend on. */
typedef struct gso_air {
    float haze;
    vec3s ground_color;
} gso_air;

/* A gso_atmosphere with no field left at a default. */
typedef struct gso_sky_settings {
    gso_air air;
    vec3s to_sun;
    float height;
    float sun_intensity;
    float sun_radius;
} gso_sky_settings;

gso_result gso_sky_settings_read(gso_context *ctx, const gso_atmosphere *atmosphere,
                                 gso_sky_settings *settings);
gso_sun_disc gso_sky_sun_disc(const gso_sky_settings *settings);

/* Shares of the light, for each kilometre. */
typedef struct gso_air_sample {
    vec3s rayleigh; /* these two scatter */
    vec3s mie;
    vec3s extinction;
} gso_air_sample;

gso_air_sample gso_air_at(const gso_air *air, float height);

/* A straight line from a height, to the ground or out into space. */
typedef struct gso_air_path {
    float height;
    float sine;
    float length;
    bool meets_ground;
} gso_air_path;

float gso_horizon_sine(float height);
gso_air_path gso_air_path_from(float height, float sine);
float gso_air_path_height(const gso_air_path *path, float distance);

/* How far along it a share of its steps reaches. They are shortest where the air is thickest. */
float gso_air_path_distance(const gso_air_path *path, float share);

/* The share of light that passes all along it. */
vec3s gso_air_path_transmittance(const gso_air *air, const gso_air_path *path, int step_count);

/* The share of the sun's disc that is above the horizon. */
float gso_sun_share(float sine, float horizon_sine);

static inline vec3s gso_transmittance_of(vec3s optical_depth)
{
    return (vec3s){{expf(-optical_depth.x), expf(-optical_depth.y), expf(-optical_depth.z)}};
}

/* Paints the sky without the sun's disc. The caller frees the pixels. */
gso_result gso_sky_paint(gso_context *ctx, const gso_sky_settings *settings,
                         gso_panorama *panorama);

#endif
