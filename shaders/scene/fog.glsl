// Fog whose density falls exponentially with height, integrated along a line of sight.

#include <gesso/scene/frame.glsl>
#include <gesso/scene/indirect/block.glsl>
#ifdef GSO_ENVIRONMENT
#include <gesso/scene/lighting_atlas.glsl>
#endif

// Between two distances along a ray, which starts `height` above the eye and climbs by `rise`.
float gso_fog_thickness(float height, float rise, float from, float to, float falloff) {
    float distance = max(to - from, 0.0);
    float lowest = gso_around.fog_eye_height + height + min(rise * from, rise * to);
    float densest = gso_around.fog_density * exp(min(-gso_around.fog_falloff * lowest, 40.0));
    float thinning = falloff * abs(rise) * distance;
    float mean = thinning > 0.01 ? (1.0 - exp(-thinning)) / thinning : 1.0 - 0.5 * thinning;
    return densest * distance * mean;
}

// Thin fog scatters light from all around, and thick fog has to match the sky behind it.
vec3 gso_fog_color(vec3 direction, float passed) {
#ifdef GSO_ENVIRONMENT
    if (gso_around.fog_from_sky > 0.0) {
        vec3 level = vec3(direction.x, max(direction.y, 0.1), direction.z);
        float blur = mix(0.4, 0.9, passed) * gso_frame.environment_last_level;
        return gso_read_environment(level, blur) * gso_frame.environment_intensity;
    }
#endif
    return gso_around.fog_color;
}

// In a mirror's picture the fog starts at the mirror, whose surface adds that in front of it.
float gso_fog_start(vec3 origin, vec3 direction) {
    vec4 plane = gso_around.fog_plane;
    float crossing = -(dot(plane.xyz, origin) + plane.w) / max(dot(plane.xyz, direction), 1e-6);
    return max(gso_around.fog_start, crossing);
}

// These two give the light that the fog adds, and in alpha the share of what is behind that passes.

vec4 gso_fog_before(vec3 offset) {
    if (gso_around.fog_density <= 0.0) {
        return vec4(0.0, 0.0, 0.0, 1.0);
    }
    bool perspective = gso_frame.perspective > 0.0;
    float distance = perspective ? length(offset) : dot(offset, gso_frame.forward);
    vec3 direction = perspective ? offset / max(distance, 1e-20) : gso_frame.forward;
    vec3 origin = offset - direction * distance;
    float passed = exp(-gso_fog_thickness(origin.y, direction.y, gso_fog_start(origin, direction),
                                          distance, gso_around.fog_falloff));
    return vec4(gso_fog_color(direction, passed) * (1.0 - passed), passed);
}

// Even fog would hide the whole sky, so for the sky it is a shallow layer.
vec4 gso_fog_before_sky(vec3 direction) {
    const float layer_depth = 5.0;
    float falloff = gso_around.fog_falloff > 0.0 ? gso_around.fog_falloff : 1.0 / layer_depth;
    float start = gso_fog_start(vec3(0.0), direction);
    float passed = exp(-gso_fog_thickness(0.0, max(direction.y, 0.0), start, 1e9, falloff));
    return vec4(gso_fog_color(direction, passed) * (1.0 - passed), passed);
}
