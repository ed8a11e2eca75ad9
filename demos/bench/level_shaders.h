/* The GLSL of the level's baseline: glTF's BRDF with multiple scattering, as Gesso shades it. */
#ifndef GESSO_BENCH_LEVEL_SHADERS_H
#define GESSO_BENCH_LEVEL_SHADERS_H

/* Texture units. The shaders name them by number. */
enum {
    UNIT_BASE_COLOR,
    UNIT_ALBEDO,
    UNIT_ENVIRONMENT,
    UNIT_SHADOW,
    UNIT_CLUSTERS,
    UNIT_SKY
};

extern const char level_mesh_vertex[];
extern const char level_mesh_fragment[];
extern const char level_caster_vertex[];
extern const char level_sky_vertex[];
extern const char level_sky_fragment[];

/* Compute shaders that run once, with groups of 8 x 8, into image unit 0. */
extern const char level_albedo_kernel[];
extern const char level_environment_kernel[];

#endif
