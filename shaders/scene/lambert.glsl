// Diffuse shading, with the same three functions as pbr.glsl.

#include <gesso/scene/lights.glsl>
#include <gesso/scene/surroundings.glsl>

struct gso_response {
    vec3 diffuse;
};

gso_response gso_prepare(gso_surface_data surface) {
    return gso_response(surface.base_color.rgb / GSO_PI);
}

vec3 gso_reflect_light(gso_surface_data surface, gso_response response, gso_incoming_light light) {
    return response.diffuse * light.illuminance * max(dot(surface.normal, light.direction), 0.0);
}

vec4 gso_reflect_surroundings(gso_surface_data surface, gso_response response) {
    vec3 blurred = gso_diffuse_light(surface.normal) * surface.occlusion;
    return vec4(surface.base_color.rgb * blurred + surface.emissive, 1.0);
}
