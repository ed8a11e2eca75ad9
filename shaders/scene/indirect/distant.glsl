// The light that comes from far away: the ambient light and the environment.

#include <gesso/scene/lighting_atlas.glsl>

// The ambient and environment light that a matte white surface facing this way reflects.
vec3 gso_distant_irradiance(vec3 direction) {
    vec3 light = gso_frame.ambient;
#ifdef GSO_ENVIRONMENT
    if (gso_frame.environment_intensity > 0.0) {
        light += gso_read_irradiance(direction) * gso_frame.environment_intensity;
    }
#endif
    return light;
}

// The same light from one direction, blurred for a roughness.
vec3 gso_distant_light(vec3 direction, float roughness) {
    vec3 light = gso_frame.ambient;
#ifdef GSO_ENVIRONMENT
    if (gso_frame.environment_intensity > 0.0) {
        float level = gso_cube_blur(roughness) * gso_frame.environment_last_level;
        light += gso_read_environment(direction, level) * gso_frame.environment_intensity;
    }
#endif
    return light;
}
