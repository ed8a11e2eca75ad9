// A material's own response to a sun or a lamp, and what it is given.

struct gso_light_data {
    vec3 direction;   // toward the light
    vec3 illuminance; // on a surface that faces it: `unshadowed` times `shadow`
    vec3 unshadowed;
    float shadow; // from 0, in full shadow, to 1
};

gso_response gso_own_response;

// What the material's shading would reflect.
vec3 gso_default_light(gso_surface_data surface, gso_light_data light) {
    return gso_reflect_light(surface, gso_own_response,
                             gso_incoming_light(light.direction, light.illuminance, 1.0));
}

#define GSO_OWN_LIGHT
#include "gso_custom_light"
#undef GSO_OWN_LIGHT

vec3 gso_respond(gso_surface_data surface, gso_response response, gso_incoming_light light) {
    gso_own_response = response;
    return gso_light(surface, gso_light_data(light.direction, light.illuminance * light.shadow,
                                             light.illuminance, light.shadow));
}
