// Diffuse shading, with the same three functions as pbr.glsl.

#include <gesso/scene/indirect/surroundings.glsl>
#include <gesso/scene/lights.glsl>

struct gso_response {
    vec3 diffuse;
};

gso_response gso_prepare(gso_surface_data surface) {
    return gso_response(surface.base_color.rgb * (1.0 / GSO_PI));
}

vec3 gso_reflect_light(gso_surface_data surface, gso_response response, gso_incoming_light light) {
    return response.diffuse * light.illuminance * max(dot(surface.normal, light.direction), 0.0);
}

vec4 gso_reflect_surroundings(gso_surface_data surface, gso_response response) {
#ifdef GSO_BAKES
    return vec4(surface.emissive, 1.0);
#else
    vec3 blurred = gso_gather_surroundings(surface, surface.normal).diffuse;
    return vec4(surface.base_color.rgb * blurred + surface.emissive, 1.0);
#endif
}
