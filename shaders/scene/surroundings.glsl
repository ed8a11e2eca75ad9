// The light that comes from all around.

#include <gesso/scene/lighting_atlas.glsl>

// The ambient and environment light that a matte white surface facing this way reflects.
vec3 gso_diffuse_light(vec3 direction) {
    vec3 light = gso_frame.ambient;
#ifdef GSO_ENVIRONMENT
    if (gso_frame.environment_intensity > 0.0) {
        light += gso_read_irradiance(direction) * gso_frame.environment_intensity;
    }
#endif
    return light;
}

// The same light from one direction, blurred for a roughness.
vec3 gso_surrounding_light(vec3 direction, float roughness) {
    vec3 light = gso_frame.ambient;
#ifdef GSO_ENVIRONMENT
    if (gso_frame.environment_intensity > 0.0) {
        float level = roughness * (2.0 - roughness) * gso_frame.environment_last_level;
        light += gso_read_environment(direction, level) * gso_frame.environment_intensity;
    }
#endif
    return light;
}
